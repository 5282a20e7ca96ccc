//! While a puzzle's day lasts, nothing shows its solution to someone who has not found it: not a
//! replay, not a watch link, not a contest, and not the solver's hints.

use super::{Day, day_of, queries};
use crate::{
    features::{Error, ErrorKind, Result, sessions},
    ids::{ProfileId, RoomId},
    level::LevelSummary,
    protocol::CloseReason,
    runtime::Node,
    store::now,
};
use plansza_engine::reason;

fn lasts(day: &Day) -> bool {
    now() < day.end()
}

/// Whether this level is a daily puzzle whose solution the viewer may not see yet.
pub async fn is_closed_to(
    node: &Node,
    level: &LevelSummary,
    viewer: Option<ProfileId>,
) -> Result<bool> {
    match level.pack.as_deref().and_then(|pack| day_of(pack, &level.name)).filter(lasts) {
        Some(day) => Ok(!has_solved(node, day, viewer).await?),
        None => Ok(false),
    }
}

/// A socket gets no cookie, so a watcher shows who he is by any session of his own.
pub async fn may_watch(node: &Node, room: RoomId, own_session: Option<&str>) -> Result<bool> {
    let Some(day) = queries::day_of_room(&node.store, room).await?.filter(lasts) else {
        return Ok(true);
    };
    let session = sessions::look_up(node, own_session.unwrap_or_default()).await?;
    has_solved(node, day, session.ok().and_then(|session| session.profile)).await
}

async fn has_solved(node: &Node, day: Day, viewer: Option<ProfileId>) -> Result<bool> {
    Ok(queries::solved_days(&node.store, viewer).await?.contains_key(&day))
}

pub fn replay_closed() -> Error {
    ErrorKind::Forbidden.because(CloseReason::SolveItFirst.reason())
}

/// For what would show a puzzle's games to people who have not solved it.
pub fn refuse_until_over(day: Option<Day>) -> Result<()> {
    match day.filter(lasts) {
        Some(_) => Err(ErrorKind::Conflict.because(reason!(
            "day-not-over",
            "a daily puzzle can't be listed or put in a contest until its day is over everywhere"
        ))),
        None => Ok(()),
    }
}

pub async fn refuse_room_until_over(node: &Node, room: RoomId) -> Result<()> {
    refuse_until_over(queries::day_of_room(&node.store, room).await?)
}
