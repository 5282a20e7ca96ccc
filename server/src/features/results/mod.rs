//! Results: the attempts that have ended, their replays, and the rankings made of them.

mod queries;
mod rankings;
mod replay;

#[cfg(test)]
pub use rankings::{Bar, Overview, Score};
pub use rankings::{Scores, scores, unrank};
pub use replay::{ReplayRange, replay};

use super::Result;
use crate::{
    ids::{ReplayId, RoomId},
    level::Medals,
    protocol::LevelInfo,
    runtime::Node,
};
use plansza_engine::{PlayerId, Status};
use serde::Serialize;
use ts_rs::TS;
use utoipa::ToSchema;

const FINISHED_SHOWN: u32 = 200;

#[derive(Serialize, TS, ToSchema)]
pub struct Finished {
    replay: ReplayId,
    level: LevelInfo,
    status: Status,
    turns: i64,
    points: Option<i64>,
    ranked: bool,
    hinted: bool,
    medals: Medals,
    /// Present if the session has no result of its own. The replay and points are then this
    /// player's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    player: Option<PlayerId>,
}

/// A room's latest ended attempts with the results of this player, the oldest first.
pub async fn finished_in(node: &Node, room: RoomId, player: PlayerId) -> Result<Vec<Finished>> {
    let rows = queries::replays_of(&node.store, room, player, FINISHED_SHOWN).await?;
    let finished = rows.into_iter().map(|(replay, level)| Finished {
        replay: replay.id,
        level: (&level).into(),
        status: replay.status(),
        turns: replay.turns,
        points: replay.points,
        ranked: replay.is_ranked(),
        hinted: replay.hinted == 1,
        medals: Medals::from_bits(replay.medals),
        player: Some(PlayerId(replay.player as u32)).filter(|owner| *owner != player),
    });
    Ok(finished.collect())
}
