//! What an author does: submitting a level that he has won, updating it, and withdrawing it.

use super::{Submission, file, index::index, queries, unknown};
use crate::{
    features::{
        ErrorKind, Result,
        catalogue::{Upload, board_of},
        drafts,
    },
    ids::{ProfileId, ReplayId, ShelfId, VersionId},
    level::{CheckedLevel, Name, Pack},
    limits::ShelfMode,
    resources::{Caller, Use},
    runtime::{Effort, Node},
    store::{self, Connection, Levels, SHELF_PACK, damaged, now},
};
use plansza_engine::{LevelText, reason};
use serde::Deserialize;
use ts_rs::TS;
use utoipa::ToSchema;
use uuid::Uuid;

/// Everyone who browses loads the level's picture, so it must be cheap to open.
const MOST_BYTES: usize = 256 << 10;
/// What a submission's rows take besides its file.
const ROW_BYTES: usize = 4 << 10;
const MOST_IN_A_DAY: i64 = 100;
const MOST_VERSIONS: u32 = 100;
/// Each node holds some 300 bytes of each in memory.
const MOST_ON_SHELF: usize = 200_000;
/// How many of an author's latest wins are compared with a draft.
const WINS_COMPARED: i64 = 20;

#[derive(Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub struct Submitted {
    /// The author's own win of a draft.
    replay: String,
    /// A draft with the same board, to be published in its place. So a new title needs no new win.
    draft: Option<String>,
}

/// The wins that prove a level winnable. A save file can begin anywhere on the board, and a later
/// level of a chain begins with what the player has brought. A contest's level is its organiser's
/// secret, and submitting it would show its file.
macro_rules! wins_of_drafts {
    ($rest:literal) => {
        concat!(
            "SELECT replays.id, replays.version FROM replays JOIN rooms ON rooms.id = room
             JOIN links ON links.chain = rooms.chain AND place = 0 AND links.version = replays.version
             WHERE coalesce(profile, '~' || nickname) = $1 AND won = 1 AND restored = 0
                AND EXISTS (SELECT 1 FROM drafts WHERE chain = rooms.chain)
                AND NOT EXISTS (SELECT 1 FROM contest_games WHERE room = rooms.id) ",
            $rest
        )
    };
}

/// The author's latest win of a draft that has the same board as this one.
pub async fn win_of_draft(node: &Node, author: ProfileId, draft: &str) -> Result<Option<ReplayId>> {
    let wanted = drafts::find(node, draft).await?.1.first().version;
    let board = board(node, &small_file(node, wanted).await?).await?;
    let query = sqlx::query_as(wins_of_drafts!(
        "AND (SELECT length(bytes) FROM files WHERE version = replays.version) <= $2
         ORDER BY replays.version = $3 DESC, finished DESC LIMIT $4"
    ));
    let query = query.bind(author).bind(MOST_BYTES as i32).bind(wanted).bind(WINS_COMPARED);
    let wins: Vec<(ReplayId, VersionId)> = query.fetch_all(&node.store.browsing).await?;
    for (replay, version) in wins {
        if self::board(node, &node.store.file(version).await?).await? == board {
            return Ok(Some(replay));
        }
    }
    Ok(None)
}

async fn own_win(node: &Node, author: ProfileId, replay: &str) -> Result<(ReplayId, VersionId)> {
    let not_won = || ErrorKind::Forbidden.because(not_won());
    let replay: ReplayId = replay.parse().map_err(|_| not_won())?;
    let query = sqlx::query_as(wins_of_drafts!("AND replays.id = $2")).bind(author).bind(replay);
    let win = query.fetch_optional(&node.store.reader).await?;
    win.ok_or_else(not_won)
}

fn not_won() -> plansza_engine::Reason {
    reason!("not-won", "first win this level yourself, as a draft and from its start")
}

async fn small_file(node: &Node, version: VersionId) -> Result<Vec<u8>> {
    let query =
        sqlx::query_scalar("SELECT bytes FROM files WHERE version = $1 AND length(bytes) <= $2");
    let query = query.bind(version).bind(MOST_BYTES as i32);
    let file = query.fetch_optional(&node.store.browsing).await?;
    file.ok_or_else(|| {
        let kib = MOST_BYTES >> 10;
        ErrorKind::TooLarge.because(reason!(
            "too-large-for-shelf",
            "the shelf takes levels of up to {kib} KiB",
            kib = kib
        ))
    })
}

async fn board(node: &Node, file: &[u8]) -> Result<String> {
    Ok(node.pool.requests.run(Effort::for_file(file.len()), || board_of("", "", file)).await?)
}

/// A version that is about to be stored.
struct Sent {
    id: ShelfId,
    author: ProfileId,
    upload: Upload,
    replay: ReplayId,
    based_on: Option<ShelfId>,
}

/// Adds a level, or gives the author's level `update` a new version. Sending again what he has sent
/// last changes nothing, so a request can be repeated.
pub async fn submit(
    node: &Node,
    author: ProfileId,
    update: Option<ShelfId>,
    submitted: Submitted,
) -> Result<Submission> {
    if node.limits.shelf == ShelfMode::Off {
        return Err(ErrorKind::Forbidden.because(reason!("shelf-off", "this server has no shelf")));
    }
    if let Some(id) = update {
        check_author(queries::state(&node.store.reader, id).await?, author)?;
    } else if index(node).await?.read().await.count() >= MOST_ON_SHELF {
        let reason = reason!("shelf-full", "the shelf holds {most} levels", most = MOST_ON_SHELF);
        return Err(ErrorKind::Conflict.because(reason));
    }
    let (replay, won) = own_win(node, author, &submitted.replay).await?;
    let version = match submitted.draft {
        Some(draft) => drafts::find(node, &draft).await?.1.first().version,
        None => won,
    };
    let id = update.unwrap_or_else(|| ShelfId(Uuid::new_v4()));
    let (title, won) = (node.store.summary(version).await?.title, small_file(node, won).await?);
    let file = small_file(node, version).await?;
    let prepare = || -> Result<_> {
        let text = LevelText::decode(&file).map_err(|problem| problem.reason)?;
        let (text, based_on) = file::uncredited(&text, &title);
        if board_of("", "", text.as_bytes()) != board_of("", "", &won) {
            return Err(ErrorKind::Forbidden.because(not_won()));
        }
        let level = CheckedLevel::new(Name::new(&id.to_string())?, text.into());
        let level = level.map_err(|_| damaged("a draft can't be read"))?;
        let upload = Upload::new(&Pack::new(Some(SHELF_PACK))?, level);
        Ok(Sent { id, author, upload, replay, based_on: based_on.filter(|it| *it != id) })
    };
    let sent = node.pool.requests.run(Effort::for_file(file.len() + won.len()), prepare).await??;

    let permit = node.pool.writes.permit().await?;
    let mut transaction = node.store.begin().await?;
    let revision = queries::next_revision(&mut transaction).await?;
    if let Some(same) = sent_before(&mut transaction, &sent, update).await? {
        drop((transaction, permit));
        return Ok(queries::submission(&node.store, same).await?);
    }
    let live = queries::state(&mut *transaction, id).await?.and_then(|state| state.live);
    let was_refused = was_refused(&mut transaction, &sent).await?;
    if Caller::current() != Caller::Trusted
        && submitted_today(&mut transaction, author).await? >= MOST_IN_A_DAY
    {
        let most = MOST_IN_A_DAY;
        let reason =
            reason!("shelf-limit", "one author may submit {most} levels a day", most = most);
        return Err(ErrorKind::Busy.because(reason));
    }
    node.resources.storage.spend(ROW_BYTES + file.len(), Use::Bulk)?;
    let (version, number) = sent.upload.store(&mut transaction, SHELF_PACK).await?;
    if number > MOST_VERSIONS {
        let most = MOST_VERSIONS;
        let reason =
            reason!("too-many-versions", "a level has at most {most} versions", most = most);
        return Err(ErrorKind::Conflict.because(reason));
    }
    insert(&mut transaction, &sent, version, revision).await?;
    // What an admin has turned down comes back only through him. What is on the shelf already needs
    // no second review.
    if node.limits.shelf == ShelfMode::Open && !was_refused || live == Some(version) {
        queries::put_on_shelf(&mut transaction, id, revision).await?;
    }
    transaction.commit().await?;
    Ok(queries::submission(&node.store, id).await?)
}

/// The author's level that waits or is published with this very file.
async fn sent_before(
    database: &mut Connection,
    sent: &Sent,
    update: Option<ShelfId>,
) -> store::Result<Option<ShelfId>> {
    let query = sqlx::query_scalar(
        "SELECT shelf.id FROM shelf JOIN versions ON versions.id = latest
         WHERE author = $1 AND digest = $2 AND status IN ('waiting', 'published')",
    );
    let query = query.bind(sent.author).bind(&sent.upload.level.digest);
    let same: Vec<ShelfId> = query.fetch_all(database).await?;
    Ok(same.into_iter().find(|id| update.is_none_or(|update| update == *id)))
}

/// An admin has turned down this level, or another of the author's that has had this very file.
async fn was_refused(database: &mut Connection, sent: &Sent) -> store::Result<bool> {
    let query = sqlx::query(
        "SELECT 1 FROM shelf JOIN versions ON pack = 'shelf' AND key = shelf.id
         WHERE author = $1 AND refusal IS NOT NULL AND (shelf.id = $2 OR digest = $3)",
    );
    let query = query.bind(sent.author).bind(sent.id).bind(&sent.upload.level.digest);
    Ok(query.fetch_optional(database).await?.is_some())
}

async fn submitted_today(database: &mut Connection, author: ProfileId) -> store::Result<i64> {
    let query =
        sqlx::query_scalar("SELECT count(*) FROM shelf WHERE author = $1 AND submitted > $2");
    Ok(query.bind(author).bind(now() - 24 * 60 * 60).fetch_one(database).await?)
}

async fn insert(
    database: &mut Connection,
    sent: &Sent,
    version: VersionId,
    revision: i64,
) -> store::Result<()> {
    sqlx::query(
        "INSERT INTO shelf (id, author, latest, status, replay, based_on, submitted, revision)
         VALUES ($1, $2, $3, 'waiting', $4, (SELECT id FROM shelf WHERE id = $5 AND number IS NOT NULL), $6, $7)
         ON CONFLICT (id) DO UPDATE SET latest = $3, status = 'waiting', replay = $4, submitted = $6,
            based_on = coalesce(shelf.based_on, excluded.based_on), revision = $7",
    )
    .bind(sent.id)
    .bind(sent.author)
    .bind(version)
    .bind(sent.replay)
    .bind(sent.based_on.map(|id| id.to_string()).unwrap_or_default())
    .bind(now())
    .bind(revision)
    .execute(database)
    .await?;
    Ok(())
}

fn check_author(state: Option<queries::State>, author: ProfileId) -> Result<()> {
    match state.and_then(|state| state.author) {
        Some(owner) if owner == author => Ok(()),
        Some(_) => Err(ErrorKind::Forbidden
            .because(reason!("author-only", "only the level's author may do that"))),
        None => Err(unknown()),
    }
}

/// Takes the level off the shelf, or out of the queue. Games on it go on, and an update brings it
/// back.
pub async fn withdraw(node: &Node, author: ProfileId, id: ShelfId) -> Result<()> {
    check_author(queries::state(&node.store.reader, id).await?, author)?;
    let _permit = node.pool.writes.permit().await?;
    let mut transaction = node.store.begin().await?;
    let revision = queries::next_revision(&mut transaction).await?;
    queries::withdraw(&mut transaction, id, revision).await?;
    Ok(transaction.commit().await?)
}
