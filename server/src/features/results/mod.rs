//! Results: the attempts that have ended, their replays, and the rankings made of them.

mod queries;
mod replay;

pub use replay::{ReplayRange, replay};

use super::{ErrorKind, Result, catalogue::LevelRef};
use crate::{
    ids::{ReplayId, RoomId},
    level::visible,
    protocol::LevelInfo,
    runtime::Node,
};
use plansza_engine::{PlayerId, Status, reason};
use queries::Ranking;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

const FINISHED_SHOWN: u32 = 200;

#[derive(Serialize, TS, ToSchema)]
pub struct Scores {
    by_turns: Vec<Score>,
    /// Empty in a game that has no points.
    by_points: Vec<Score>,
}

#[derive(Serialize, Deserialize, TS, ToSchema)]
pub struct Score {
    nickname: String,
    turns: i64,
    points: Option<i64>,
    replay: ReplayId,
    /// In Unix seconds.
    finished: i64,
}

/// The rankings of the level's current board, with up to `most` entries each.
pub async fn scores(node: &Node, level: &LevelRef, most: u32) -> Result<Scores> {
    let version = level.version(node, None).await?;
    let mut by_turns = queries::ranking(&node.store, version, Ranking::FewestTurns, most).await?;
    let mut by_points = queries::ranking(&node.store, version, Ranking::MostPoints, most).await?;
    // Release 0.1.0 stored nicknames as they were sent.
    for score in by_turns.iter_mut().chain(&mut by_points) {
        score.nickname = visible(&score.nickname);
    }
    Ok(Scores { by_turns, by_points })
}

/// Takes an attempt off the rankings. Its replay stays.
pub async fn unrank(node: &Node, replay: &str) -> Result<()> {
    match replay.parse() {
        Ok(replay) if queries::unrank(&node.store, replay).await? => Ok(()),
        _ => Err(ErrorKind::NotFound
            .because(reason!("unknown-score", "the rankings have no such entry"))),
    }
}

#[derive(Serialize, TS, ToSchema)]
pub struct Finished {
    replay: ReplayId,
    level: LevelInfo,
    status: Status,
    turns: i64,
    points: Option<i64>,
    ranked: bool,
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
        player: Some(PlayerId(replay.player as u32)).filter(|owner| *owner != player),
    });
    Ok(finished.collect())
}
