//! A person's contests: their list, and what becomes of them when his profile changes or they grow
//! old.

use super::{ContestStatus, Row};
use crate::{
    features::Result,
    ids::ProfileId,
    runtime::Node,
    store::{self, Connection, PAUSE, ago, now_ms},
};
use serde::Serialize;
use tokio::time::sleep;
use ts_rs::TS;
use utoipa::ToSchema;

const LISTED: i64 = 100;

#[derive(Serialize, TS, ToSchema)]
pub struct OwnContest {
    code: String,
    title: String,
    status: ContestStatus,
    race: bool,
    /// He organised it.
    organiser: bool,
    /// In Unix seconds.
    created: i64,
    level_count: i64,
    entrant_count: i64,
    /// Null if he has not entered.
    place: Option<i64>,
    won: Option<i64>,
}

#[derive(sqlx::FromRow)]
struct OwnRow {
    #[sqlx(flatten)]
    row: Row,
    created: i64,
    level_count: i64,
    entrant_count: i64,
    ahead: i64,
    won: Option<i64>,
}

/// The latest that he has organised or entered, the newest first.
pub async fn list(node: &Node, profile: ProfileId) -> Result<Vec<OwnContest>> {
    let query = sqlx::query_as(
        "SELECT latest.*, own.won,
            (SELECT count(*) FROM contest_levels WHERE contest = code) AS level_count,
            (SELECT count(*) FROM entrants WHERE contest = code) AS entrant_count,
            (SELECT count(*) FROM entrants WHERE contest = code
                AND (-won, turns, reached_ms) < (-own.won, own.turns, own.reached_ms)) AS ahead
         FROM (SELECT * FROM contests WHERE code IN (
                SELECT code FROM (SELECT code FROM contests WHERE organiser = $1
                    ORDER BY created DESC LIMIT $2) AS organised
                UNION SELECT contest FROM (SELECT contest FROM entrants WHERE profile = $1
                    ORDER BY joined_ms DESC LIMIT $2) AS entered
            ) ORDER BY created DESC LIMIT $2) AS latest
         LEFT JOIN entrants AS own ON own.contest = code AND own.profile = $1
         ORDER BY created DESC, code, ahead",
    );
    let query = query.bind(profile).bind(LISTED);
    let mut rows: Vec<OwnRow> = query.fetch_all(&node.store.browsing).await?;
    rows.dedup_by(|one, other| one.row.code == other.row.code);
    let own = |OwnRow { row, created, level_count, entrant_count, ahead, won }| OwnContest {
        status: row.status(),
        race: row.race == 1,
        organiser: row.organiser == Some(profile),
        code: row.code,
        title: row.title,
        created,
        level_count,
        entrant_count,
        place: won.map(|_| ahead + 1),
        won,
    };
    Ok(rows.into_iter().map(own).collect())
}

/// Raises the revisions of his contests and of his entries in them.
async fn lock_all(database: &mut Connection, profile: ProfileId) -> Result<()> {
    for statement in [
        "UPDATE contests SET revision = revision + 1 WHERE code IN
            (SELECT code FROM contests WHERE organiser = $1
             UNION SELECT contest FROM entrants WHERE profile = $1)",
        "UPDATE entrants SET revision = (SELECT revision FROM contests WHERE code = contest)
         WHERE profile = $1",
    ] {
        sqlx::query(statement).bind(profile).execute(&mut *database).await?;
    }
    Ok(())
}

/// For an admin, who may have seen the name in any of these contests. The records must be locked.
pub async fn rename(database: &mut Connection, profile: ProfileId, nickname: &str) -> Result<()> {
    lock_all(database, profile).await?;
    let query = sqlx::query("UPDATE entrants SET nickname = $2, name_key = id WHERE profile = $1");
    query.bind(profile).bind(nickname).execute(database).await?;
    Ok(())
}

pub async fn merge(database: &mut Connection, from: ProfileId, into: ProfileId) -> Result<()> {
    lock_all(database, from).await?;
    for statement in [
        "UPDATE contests SET organiser = $2 WHERE organiser = $1",
        "UPDATE entrants SET profile = $2 WHERE profile = $1",
    ] {
        sqlx::query(statement).bind(from).bind(into).execute(&mut *database).await?;
    }
    Ok(())
}

/// A contest that he has started keeps its entrants' results, and runs to its end. One that has
/// not started is deleted, and so is a race that still waits for him.
pub async fn erase(database: &mut Connection, profile: ProfileId) -> Result<()> {
    lock_all(database, profile).await?;
    for statement in [
        "DELETE FROM contests WHERE race = 1 AND starts_ms IS NULL
            AND code IN (SELECT contest FROM entrants WHERE profile = $1)",
        "DELETE FROM entrants WHERE profile = $1",
        "DELETE FROM contests WHERE organiser = $1 AND starts_ms IS NULL",
        "UPDATE contests SET organiser = NULL, title = '' WHERE organiser = $1",
    ] {
        sqlx::query(statement).bind(profile).execute(&mut *database).await?;
    }
    Ok(())
}

/// A contest that was never started lasts as long as a draft. One that has ended lasts as long as
/// other records do.
pub async fn expire(node: &Node) -> store::Result<()> {
    let (store, limits) = (&node.store, &node.limits);
    let keep_ended = limits.keep_played.filter(|_| !limits.keep_records);
    let ended_before = keep_ended.map_or(0, |age| ago(age).saturating_mul(1000).min(now_ms()));
    loop {
        let query = sqlx::query(
            "DELETE FROM contests WHERE code IN (SELECT code FROM (
                SELECT code FROM contests WHERE ends_ms IS NULL AND created < $1
                UNION ALL SELECT code FROM contests WHERE ends_ms < $2) AS expired LIMIT 1)",
        );
        let query = query.bind(ago(limits.keep_drafts)).bind(ended_before);
        if query.execute(&store.writer).await?.rows_affected() == 0 {
            return Ok(());
        }
        sleep(PAUSE).await;
    }
}
