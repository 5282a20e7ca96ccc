//! Contests: some levels, a closing time and standings. `docs/contests.md` describes them.
//!
//! Invariant: every change of a contest or of an entrant first raises the contest's revision. That
//! locks the contest, and tells every node that its copy in memory is out of date.

pub mod belongings;
mod copies;
pub mod entrants;
pub mod feed;
pub mod games;
pub mod organising;
pub mod races;
pub mod results;
pub mod view;

pub use copies::{Contest, find};

use super::{Error, ErrorKind, Result};
use crate::{
    ids::ProfileId,
    store::{self, Connection, now_ms},
};
use plansza_engine::reason;
use serde::Serialize;
use std::ops::RangeInclusive;
use ts_rs::TS;
use utoipa::ToSchema;

/// Digits, because they are read aloud without confusion in any language.
const CODES: RangeInclusive<u32> = 100_000_000..=999_999_999;
/// What the rows of a contest take in the database, and those of an entrant or a level.
const ROW_BYTES: usize = 1 << 10;

/// A row of `contests`.
#[derive(Clone, sqlx::FromRow)]
struct Row {
    code: String,
    organiser: Option<ProfileId>,
    title: String,
    seconds: i64,
    undo: i64,
    bots: i64,
    race: i64,
    seed: i64,
    locked: i64,
    starts_ms: Option<i64>,
    ends_ms: Option<i64>,
    rematch: Option<String>,
    revision: i64,
}

#[derive(Clone, Copy, PartialEq, Serialize, TS, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ContestStatus {
    /// It stays so during the countdown.
    Lobby,
    Running,
    Ended,
}

impl Row {
    fn status(&self) -> ContestStatus {
        let has_come = |time: Option<i64>| time.is_some_and(|time| time <= now_ms());
        match (has_come(self.starts_ms), has_come(self.ends_ms)) {
            (_, true) => ContestStatus::Ended,
            (true, false) => ContestStatus::Running,
            (false, false) => ContestStatus::Lobby,
        }
    }

    fn refuse_if_ended(&self) -> Result<()> {
        match self.status() {
            ContestStatus::Ended => Err(ErrorKind::Conflict.because(crate::room::contest_over())),
            _ => Ok(()),
        }
    }
}

/// Raises the contest's revision, and gives its row. Call it first in a transaction.
async fn lock(database: &mut Connection, code: &str) -> Result<Row> {
    let query =
        sqlx::query_as("UPDATE contests SET revision = revision + 1 WHERE code = $1 RETURNING *");
    query.bind(code).fetch_all(database).await?.pop().ok_or_else(unknown_contest)
}

/// A code as people type it, without its spaces and dashes.
fn digits(text: &str) -> String {
    text.replace(|c: char| !c.is_alphanumeric(), "")
}

fn draw_code() -> String {
    rand::random_range(CODES).to_string()
}

/// What a new contest is made of, besides its levels.
struct Rules {
    organiser: Option<ProfileId>,
    title: String,
    seconds: u32,
    undo: bool,
    bots: bool,
}

/// Gives the new contest's code. One without an organiser is a race.
async fn insert(database: &mut Connection, rules: &Rules) -> store::Result<String> {
    loop {
        let code = draw_code();
        let query = sqlx::query(
            "INSERT INTO contests (code, organiser, title, seconds, undo, bots, race, seed, created)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING",
        )
        .bind(&code)
        .bind(rules.organiser)
        .bind(&rules.title)
        .bind(i64::from(rules.seconds))
        .bind(i64::from(rules.undo))
        .bind(i64::from(rules.bots))
        .bind(i64::from(rules.organiser.is_none()))
        .bind(rand::random::<i64>())
        .bind(store::now());
        if query.execute(&mut *database).await?.rows_affected() == 1 {
            return Ok(code);
        }
    }
}

/// Sets the clock going, unless it has been set already.
async fn begin(database: &mut Connection, code: &str, countdown: u32) -> store::Result<()> {
    let query = sqlx::query(
        "UPDATE contests SET starts_ms = $2, ends_ms = $2 + seconds * 1000
         WHERE code = $1 AND starts_ms IS NULL",
    );
    query.bind(code).bind(now_ms() + i64::from(countdown) * 1000).execute(database).await?;
    Ok(())
}

pub fn unknown_contest() -> Error {
    ErrorKind::NotFound.because(reason!("unknown-contest", "no contest has this code"))
}

fn not_entrant() -> Error {
    ErrorKind::Forbidden.because(reason!("not-entrant", "enter the contest first"))
}
