//! While a puzzle's day lasts, nothing shows its solution to someone who has not found it: not a
//! replay, not a watch link, and not the solver's hints.

use super::{Day, PACK, queries};
use crate::{
    features::{Error, ErrorKind, Result},
    ids::{ProfileId, RoomId},
    level::LevelSummary,
    protocol::CloseReason,
    runtime::Node,
    store::now,
};

/// Whether this level is a daily puzzle whose solution the viewer may not see yet.
pub async fn is_closed_to(
    node: &Node,
    level: &LevelSummary,
    viewer: Option<ProfileId>,
) -> Result<bool> {
    let day = Day::parse(&level.name).filter(|_| level.pack.as_deref() == Some(PACK));
    is_closed(node, day, viewer).await
}

pub async fn may_watch(node: &Node, room: RoomId, viewer: Option<ProfileId>) -> Result<bool> {
    Ok(!is_closed(node, queries::day_of_room(&node.store, room).await?, viewer).await?)
}

async fn is_closed(node: &Node, day: Option<Day>, viewer: Option<ProfileId>) -> Result<bool> {
    let Some(day) = day.filter(|day| now() < day.end()) else { return Ok(false) };
    Ok(!queries::solved_days(&node.store, viewer).await?.contains_key(&day))
}

pub fn replay_closed() -> Error {
    ErrorKind::Forbidden.because(CloseReason::SolveItFirst.reason())
}
