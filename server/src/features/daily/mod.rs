//! The daily puzzle. It is a level of the pack `zbieracz-daily`, named by its date.
//!
//! Invariant: it is in no list of levels. It has a version, stored when it is first asked for, but
//! no row in the catalogue. Every route finds it through [`version`], which knows no future day.

mod day;
mod queries;
mod secrecy;
mod stock;

pub use secrecy::{
    is_closed_to, may_watch, refuse_room_until_over, refuse_until_over, replay_closed,
};

use super::{
    Error, ErrorKind, Result,
    catalogue::{self, LevelRef, Upload},
};
use crate::{
    ids::{ProfileId, VersionId},
    level::{CheckedLevel, Name, Pack},
    protocol::LevelInfo,
    resources::Use,
    runtime::{Effort, Node},
    store::{Levels, now},
};
use day::Day;
use plansza_engine::reason;
use serde::Serialize;
use std::collections::BTreeMap;
use ts_rs::TS;
use utoipa::ToSchema;

pub const PACK: &str = "zbieracz-daily";
/// What the rows of one day's version take in the database.
const VERSION_BYTES: usize = 4 << 10;

#[derive(Serialize, TS, ToSchema)]
pub struct Daily {
    /// Its name is its date.
    #[serde(flatten)]
    level: LevelInfo,
    /// From 1 on Monday to 7 on Sunday.
    difficulty: i64,
    /// When the day is over everywhere on Earth, in Unix seconds.
    ends: i64,
    /// Its replays are open to the caller: the day is over, or he has solved it.
    open: bool,
    /// How many days in a row the caller has solved in time, up to this day or the one before it.
    streak: usize,
    /// The date on which the calendar begins.
    first: String,
}

pub async fn describe(node: &Node, date: &str, caller: Option<ProfileId>) -> Result<Daily> {
    let day = Day::parse(date).ok_or_else(unknown_day)?;
    let level = (&node.store.summary(version(node, day).await?).await?).into();
    let solved = queries::solved_days(&node.store, caller).await?;
    Ok(Daily {
        level,
        difficulty: day.weekday() + 1,
        ends: day.end(),
        open: now() >= day.end() || solved.contains_key(&day),
        streak: streak(&solved, day),
        first: stock::FIRST_DAY.to_string(),
    })
}

/// `solved` has the time of each day's first win. A streak is not broken while `last` is unsolved.
fn streak(solved: &BTreeMap<Day, i64>, last: Day) -> usize {
    let is_in_time = |day: &Day| solved.get(day).is_some_and(|won| *won < day.end());
    let earlier = std::iter::successors(Some(last.previous()), |day| Some(day.previous()));
    earlier.take_while(is_in_time).count() + usize::from(is_in_time(&last))
}

fn unknown_day() -> Error {
    let reason =
        reason!("unknown-day", "that is not the date, as YYYY-MM-DD, of a day that has begun");
    ErrorKind::NotFound.because(reason)
}

/// The day whose puzzle has this pack and key. An admin of the first release may have made a pack
/// of that name too, so only its dates are daily puzzles.
fn day_of(pack: &str, key: &str) -> Option<Day> {
    Day::parse(key).filter(|_| pack == PACK)
}

impl LevelRef {
    /// It may be a day that has not begun.
    pub fn day(&self) -> Option<Day> {
        day_of(self.pack.as_str(), self.name.key())
    }
}

pub fn refuse_upload(pack: &Pack, name: &str) -> Result<()> {
    match day_of(pack.as_str(), &Name::key_of(name)) {
        Some(_) => Err(reason!("reserved-name", "that is the name of a daily puzzle").into()),
        None => Ok(()),
    }
}

/// The only version of this day's puzzle.
pub async fn version(node: &Node, day: Day) -> Result<VersionId> {
    let file = stock::file_of(day).filter(|_| day.has_begun(now())).ok_or_else(unknown_day)?;
    let (pack, name) = (Pack::new(Some(PACK))?, Name::new(&day.to_string())?);
    if let Some(version) = catalogue::find_version(&node.store, &pack, &name, Some(1)).await? {
        return Ok(version);
    }
    node.resources.storage.spend(VERSION_BYTES, Use::Play)?;
    let check = || {
        Upload::new(&pack, CheckedLevel::new(name, file).expect("tests play every built-in level"))
    };
    let level = node.pool.requests.run(Effort::Light, check).await?;
    let _permit = node.pool.writes.permit().await?;
    Ok(catalogue::store_unlisted(&node.store, &pack, &level).await?)
}

#[test]
fn a_streak_counts_the_days_in_a_row_that_were_solved_in_time() {
    let in_time = |day| (Day(day), Day(day).end() - 1);
    let late = (Day(12), Day(12).end());
    let solved = BTreeMap::from([in_time(10), in_time(11), late, in_time(13), in_time(14)]);
    let streaks = [11, 12, 13, 14, 15, 16].map(|day| streak(&solved, Day(day)));
    assert_eq!(streaks, [2, 2, 1, 2, 2, 0]);
}
