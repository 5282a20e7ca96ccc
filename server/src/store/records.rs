//! Records: each person's best wins of each board. Rankings, stars and medals are read from them,
//! and they can outlive the games that set them.
//!
//! | kind | the best of | best means |
//! |---|---|---|
//! | `turns` | ranked wins | fewest turns, then most points |
//! | `points` | ranked wins with points | most points, then fewest turns |
//! | `best` | all of a profile's wins | ranked, then without hints, then fewest turns |
//! | `remembered` | what a browser has told of its earlier wins | fewest turns |
//!
//! Invariant: records change only in a transaction that began with [`Store::lock_records`].

use super::{Connection, Result, Store, Transaction};
use crate::ids::{ProfileId, ReplayId, RoomId};
use sqlx::{Any, AssertSqlSafe, Executor, any::AnyArguments, query::Query};

/// A score is `turns * TURN - points` in one ranking, and `turns - points * POINT` in the other.
pub const TURN: i64 = 1 << 32;
pub const POINT: i64 = 1 << 30;

/// The holder of a row of `replays`, written as in the index `replays_by_holder`.
const HOLDER: &str = "coalesce(replays.profile, '~' || replays.nickname)";
/// Whom a row of `profiles` is ranked with.
const LEAGUE: &str =
    "CASE WHEN banned = 1 THEN 'banned' WHEN bot = 1 THEN 'bots' ELSE 'people' END";
/// The columns that describe the best win.
const WIN: [&str; 9] =
    ["score", "version", "room", "replay", "turns", "points", "ranked", "hinted", "finished"];

/// Whose a record is. Those who have no profile are told apart by their nicknames.
#[derive(Clone)]
pub struct Holder(pub String);

impl Holder {
    pub fn named(nickname: &str) -> Self {
        Self(format!("~{nickname}"))
    }
}

impl From<ProfileId> for Holder {
    fn from(profile: ProfileId) -> Self {
        Self(profile.to_string())
    }
}

impl Store {
    /// Begins a transaction that may change records, or who owns a seat.
    pub async fn begin_on_records(&self) -> Result<Transaction> {
        let mut transaction = self.begin().await?;
        self.lock_records(&mut transaction).await?;
        Ok(transaction)
    }

    /// One person's records can be changed from many rooms and nodes. Taking one lock before any
    /// row is locked keeps those transactions from deadlocking, and from missing each other's rows.
    pub async fn lock_records(&self, transaction: &mut Connection) -> Result<()> {
        if self.is_shared() {
            let lock = "SELECT pg_advisory_xact_lock(hashtext('plansza/records'))";
            transaction.execute(lock).await?;
        }
        Ok(())
    }
}

/// Adds the rows of `select`, which has the table's columns. Where a record exists, the better win
/// stays, and the medals of both.
pub fn upsert_records<'q>(select: &str) -> Query<'q, Any, AnyArguments> {
    let is_better = "(excluded.score, excluded.finished) < (records.score, records.finished)";
    let set = |it| format!("{it} = CASE WHEN {is_better} THEN excluded.{it} ELSE records.{it} END");
    sqlx::query(AssertSqlSafe(format!(
        "INSERT INTO records {select} ON CONFLICT (holder, board, kind) DO UPDATE SET {},
            medals = records.medals | excluded.medals,
            first_won = CASE WHEN excluded.first_won < records.first_won
                THEN excluded.first_won ELSE records.first_won END",
        WIN.map(set).join(", ")
    )))
}

/// Counts the wins among the rows of `replays` that meet the condition. Earlier releases stored no
/// medals, but a ranked win always has the first.
fn count_wins<'q>(condition: &str) -> Query<'q, Any, AnyArguments> {
    upsert_records(&format!(
        "SELECT holder, board, kind, league, {}, all_medals, first_won FROM (
            SELECT wins.*, row_number() OVER (same ORDER BY score, finished, replay) AS place,
                max(medals & 1) OVER same | max(medals & 2) OVER same | max(medals & 4) OVER same
                    AS all_medals,
                min(finished) OVER same AS first_won
            FROM (
                SELECT {HOLDER} AS holder, boards.board, column1 AS kind,
                    {LEAGUE} AS league,
                    CASE column1
                        WHEN 'turns' THEN turns * {TURN} - coalesce(points, 0)
                        WHEN 'points' THEN turns - points * {POINT}
                        ELSE turns + (2 * (1 - ranked) + hinted) * {TURN}
                    END AS score,
                    replays.version, room, replays.id AS replay, turns, points, ranked, hinted,
                    finished, medals | ranked AS medals
                FROM replays JOIN boards ON boards.version = replays.version
                LEFT JOIN profiles ON profiles.id = profile
                CROSS JOIN (VALUES ('turns'), ('points'), ('best')) AS kinds
                WHERE won = 1 AND {condition} AND CASE column1
                    WHEN 'turns' THEN ranked = 1
                    WHEN 'points' THEN ranked = 1 AND points IS NOT NULL
                    ELSE profile IS NOT NULL
                END
            ) AS wins WINDOW same AS (PARTITION BY holder, board, kind)
         ) AS placed WHERE place = 1",
        WIN.join(", ")
    ))
}

pub(super) async fn count_win(database: &mut Connection, replay: ReplayId) -> Result<()> {
    count_wins("replays.id = $1").bind(replay).execute(database).await?;
    Ok(())
}

pub(super) async fn count_all_wins(database: &mut Connection) -> Result<()> {
    count_wins("true").execute(database).await?;
    Ok(())
}

/// For a room in which a seat has passed to another holder.
pub async fn count_wins_in(database: &mut Connection, room: RoomId) -> Result<()> {
    count_wins("room = $1").bind(room).execute(database).await?;
    Ok(())
}

/// Records that have been deleted, as their holders and boards.
#[must_use = "the next best wins must take their places"]
pub struct Vacancies(Vec<(String, String)>);

impl Vacancies {
    /// Deletes the records that were set in a room.
    pub async fn of_room(database: &mut Connection, room: RoomId) -> Result<Self> {
        let query = sqlx::query_as("DELETE FROM records WHERE room = $1 RETURNING holder, board");
        Ok(Self(query.bind(room).fetch_all(database).await?))
    }

    /// Takes a win out of the rankings. `room` is nothing if its game is no longer kept.
    pub async fn of_ranked_win(
        database: &mut Connection,
        room: Option<RoomId>,
        replay: ReplayId,
    ) -> Result<Self> {
        let its = "(room = $1 OR room IS NULL) AND replay = $2";
        let best = format!(
            "UPDATE records SET ranked = 0, score = turns + 2 * {TURN} WHERE {its} AND kind = 'best'"
        );
        sqlx::query(AssertSqlSafe(best)).bind(room).bind(replay).execute(&mut *database).await?;
        let others =
            format!("DELETE FROM records WHERE {its} AND kind <> 'best' RETURNING holder, board");
        let query = sqlx::query_as(AssertSqlSafe(others)).bind(room).bind(replay);
        Ok(Self(query.fetch_all(database).await?))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Call it once `replays` is as it will stay.
    pub async fn fill(mut self, database: &mut Connection) -> Result<()> {
        self.0.sort();
        self.0.dedup();
        for (holder, board) in self.0 {
            let query = count_wins(&format!(
                "{HOLDER} = $1 AND replays.version IN (SELECT version FROM boards WHERE board = $2)"
            ));
            query.bind(holder).bind(board).execute(&mut *database).await?;
        }
        Ok(())
    }
}

/// Gives all of one holder's records to another.
pub async fn move_records(database: &mut Connection, from: &Holder, to: &Holder) -> Result<()> {
    if from.0 == to.0 {
        return Ok(());
    }
    let query = upsert_records(&format!(
        "SELECT $2, board, kind, league, {}, medals, first_won FROM records WHERE holder = $1",
        WIN.join(", ")
    ));
    query.bind(&from.0).bind(&to.0).execute(&mut *database).await?;
    delete_records(database, from).await
}

/// Call it after a profile has been banned, has become a bot, or has got another's records.
pub async fn update_league(database: &mut Connection, profile: ProfileId) -> Result<()> {
    let league = format!("(SELECT {LEAGUE} FROM profiles WHERE id = $1)");
    let update =
        format!("UPDATE records SET league = {league} WHERE holder = $1 AND league <> {league}");
    sqlx::query(AssertSqlSafe(update)).bind(profile).execute(database).await?;
    Ok(())
}

pub async fn delete_records(database: &mut Connection, holder: &Holder) -> Result<()> {
    sqlx::query("DELETE FROM records WHERE holder = $1").bind(&holder.0).execute(database).await?;
    Ok(())
}
