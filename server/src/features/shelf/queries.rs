//! The rows of the shelf, and the JSON that is made of them.

use crate::{
    ids::{ProfileId, ReplayId, ShelfId, VersionId},
    protocol::LevelInfo,
    store::{Connection, Result, Store, damaged, from_json, now, read_summary},
};
use serde::{Deserialize, Serialize};
use sqlx::{Any, AssertSqlSafe, Executor, FromRow};
use ts_rs::TS;
use utoipa::ToSchema;

/// What has become of the version that a level's author sent last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ShelfStatus {
    Waiting,
    Published,
    Refused,
    Withdrawn,
}

impl ShelfStatus {
    fn stored(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Published => "published",
            Self::Refused => "refused",
            Self::Withdrawn => "withdrawn",
        }
    }
}

#[derive(Serialize, TS, ToSchema)]
pub struct ShelfLevel {
    pub id: ShelfId,
    /// Its `author` is his nickname of today.
    #[serde(flatten)]
    pub level: LevelInfo,
    /// The author's.
    profile: ProfileId,
    likes: i64,
    /// Whether the caller likes it.
    liked: bool,
    /// The games that were begun on it.
    plays: i64,
    /// How many in a hundred games on its present board were won. Null before the first.
    win_rate: Option<i64>,
    /// In Unix seconds. Null until it has been on the shelf.
    published: Option<i64>,
    based_on: Option<Credit>,
}

/// The level that another is a remix of.
#[derive(Serialize, TS, ToSchema)]
pub struct Credit {
    id: ShelfId,
    /// Null while it is not on the shelf.
    title: Option<String>,
    author: Option<String>,
}

/// A level as its author and the admin see it: in the version that he sent last.
#[derive(Serialize, TS, ToSchema)]
pub struct Submission {
    #[serde(flatten)]
    pub level: ShelfLevel,
    pub status: ShelfStatus,
    /// This version or an earlier one is on the shelf.
    live: bool,
    /// Why the admin last turned it down. Empty if that came with a ban.
    refusal: Option<String>,
    /// The author's win.
    replay: Option<ReplayId>,
    /// In Unix seconds.
    submitted: i64,
}

#[derive(Serialize, TS, ToSchema)]
pub struct Submissions {
    pub levels: Vec<Submission>,
    /// The `after` of the next page. Null on the last.
    next: Option<String>,
}

/// What decides how a level may change.
#[derive(FromRow)]
pub struct State {
    pub author: Option<ProfileId>,
    pub live: Option<VersionId>,
    pub latest: Option<VersionId>,
    pub status: String,
}

#[derive(FromRow)]
struct Row {
    id: ShelfId,
    info: String,
    author: ProfileId,
    nickname: String,
    live: Option<VersionId>,
    status: String,
    refusal: Option<String>,
    replay: Option<ReplayId>,
    submitted: i64,
    published: Option<i64>,
    likes: i64,
    liked: i64,
    plays: i64,
    tries: i64,
    wins: i64,
    based_on: Option<ShelfId>,
    original: Option<String>,
    original_author: Option<String>,
}

/// The start of a query for [`Row`]s, with the version in this column. `$1` is the caller.
fn select(version: &str) -> String {
    format!(
        "SELECT shelf.*, versions.info, profiles.nickname,
            (SELECT count(*) FROM shelf_likes WHERE level = shelf.id AND profile = $1) AS liked,
            theirs.info AS original, they.nickname AS original_author
         FROM shelf JOIN versions ON versions.id = shelf.{version}
         JOIN profiles ON profiles.id = shelf.author
         LEFT JOIN shelf AS base ON base.id = shelf.based_on
         LEFT JOIN versions AS theirs ON theirs.id = base.live
         LEFT JOIN profiles AS they ON they.id = base.author"
    )
}

impl Row {
    fn read(self) -> Result<Submission> {
        let named = |nickname: Option<String>| nickname.filter(|it| !it.is_empty());
        let mut summary = read_summary(&self.info)?;
        summary.author = named(Some(self.nickname));
        let title = self.original.as_deref().map(read_summary).transpose()?.map(|it| it.title);
        let level = ShelfLevel {
            id: self.id,
            level: (&summary).into(),
            profile: self.author,
            likes: self.likes,
            liked: self.liked > 0,
            plays: self.plays,
            win_rate: (100 * self.wins).checked_div(self.tries).map(|rate| rate.min(100)),
            published: self.published,
            based_on: self.based_on.map(|id| Credit {
                id,
                title,
                author: named(self.original_author),
            }),
        };
        let Self { refusal, replay, submitted, .. } = self;
        let status = from_json(&format!("\"{}\"", self.status))?;
        Ok(Submission { level, status, live: self.live.is_some(), refusal, replay, submitted })
    }
}

/// Those of these levels that are on the shelf, in the same order.
pub async fn levels(
    store: &Store,
    ids: &[ShelfId],
    viewer: Option<ProfileId>,
) -> Result<Vec<ShelfLevel>> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    // With only a few lengths of the list, each statement is prepared once.
    let count = ids.len().next_power_of_two();
    let list: Vec<_> = (2..count + 2).map(|n| format!("${n}")).collect();
    let sql = format!("{} WHERE shelf.id IN ({})", select("live"), list.join(","));
    let query = sqlx::query_as(AssertSqlSafe(sql));
    let query = query.bind(viewer.map(|it| it.to_string()).unwrap_or_default());
    let query = ids.iter().cycle().take(count).fold(query, |query, id| query.bind(*id));
    let mut rows: Vec<Row> = query.fetch_all(&store.browsing).await?;
    rows.sort_by_key(|row| ids.iter().position(|id| *id == row.id));
    rows.into_iter().map(|row| Ok(row.read()?.level)).collect()
}

pub async fn submission(store: &Store, id: ShelfId) -> Result<Submission> {
    let sql = format!("{} WHERE shelf.id = $2", select("latest"));
    let query = sqlx::query_as(AssertSqlSafe(sql)).bind("").bind(id);
    let row: Option<Row> = query.fetch_optional(&store.reader).await?;
    row.ok_or_else(|| damaged("a level of the shelf is missing"))?.read()
}

pub enum Whose {
    Author(ProfileId),
    Status(ShelfStatus),
}

/// Where a page of submissions ended.
pub struct After(i64, String);

impl After {
    pub fn parse(text: &str) -> Option<Self> {
        let (time, id) = text.split_once('.')?;
        Some(Self(time.parse().ok()?, id.parse::<ShelfId>().ok()?.to_string()))
    }
}

/// The newest first, but for those that wait for review: they keep their order.
pub async fn submissions(
    database: impl Executor<'_, Database = Any>,
    whose: Whose,
    after: Option<After>,
    most: usize,
) -> Result<Submissions> {
    let (beyond, order, start) = match whose {
        Whose::Status(ShelfStatus::Waiting) => (">", "", 0),
        _ => ("<", "DESC", i64::MAX),
    };
    let (column, value) = match whose {
        Whose::Author(author) => ("author", author.to_string()),
        Whose::Status(status) => ("status", status.stored().into()),
    };
    let sql = format!(
        "{} WHERE shelf.{column} = $2 AND (shelf.submitted, shelf.id) {beyond} ($3, $4)
         ORDER BY shelf.submitted {order}, shelf.id {order} LIMIT $5",
        select("latest")
    );
    let After(time, id) = after.unwrap_or(After(start, String::new()));
    let query = sqlx::query_as(AssertSqlSafe(sql)).bind(&value).bind(&value).bind(time).bind(id);
    let mut rows: Vec<Row> = query.bind(most as i64 + 1).fetch_all(database).await?;
    let more = rows.len() > most;
    rows.truncate(most);
    let next = rows.last().filter(|_| more).map(|last| format!("{}.{}", last.submitted, last.id));
    Ok(Submissions { levels: rows.into_iter().map(Row::read).collect::<Result<_>>()?, next })
}

pub async fn state(
    database: impl Executor<'_, Database = Any>,
    id: ShelfId,
) -> Result<Option<State>> {
    let query = sqlx::query_as("SELECT author, live, latest, status FROM shelf WHERE id = $1");
    Ok(query.bind(id).fetch_optional(database).await?)
}

/// Makes other changes of the shelf wait until this transaction ends, so that revisions are
/// committed in their order. Gives the revision for the levels that this transaction changes.
pub async fn next_revision(transaction: &mut Connection) -> Result<i64> {
    let query = sqlx::query_scalar(
        "INSERT INTO settings VALUES ('shelf-revision', '1') ON CONFLICT (name)
         DO UPDATE SET value = CAST(CAST(settings.value AS BIGINT) + 1 AS TEXT) RETURNING value",
    );
    let revisions: Vec<String> = query.fetch_all(transaction).await?;
    revisions.concat().parse().map_err(damaged)
}

/// Puts the latest version on the shelf. With another board, its win rate starts afresh.
pub async fn put_on_shelf(transaction: &mut Connection, id: ShelfId, revision: i64) -> Result<()> {
    let query = sqlx::query(
        "UPDATE shelf SET tries = 0, wins = 0, board = new.board FROM boards AS new
         WHERE id = $1 AND new.version = latest AND new.board <> coalesce(shelf.board, '')",
    );
    query.bind(id).execute(&mut *transaction).await?;
    let query = sqlx::query(
        "UPDATE shelf SET live = latest, status = 'published', refusal = NULL, revision = $2,
            number = coalesce(number, $2), published = coalesce(published, $3) WHERE id = $1",
    );
    query.bind(id).bind(revision).bind(now()).execute(transaction).await?;
    Ok(())
}

pub async fn withdraw(transaction: &mut Connection, id: ShelfId, revision: i64) -> Result<()> {
    let query = sqlx::query(
        "UPDATE shelf SET live = NULL, status = 'withdrawn', revision = $2 WHERE id = $1",
    );
    query.bind(id).bind(revision).execute(transaction).await?;
    Ok(())
}
