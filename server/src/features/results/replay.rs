//! An ended attempt, played again from its inputs.

use super::queries::{self, ReplayRow};
use crate::{
    features::{Error, ErrorKind, Result},
    games::with_game,
    level::{LoadedLevel, visible},
    protocol::LevelInfo,
    room::{ReplayBuilder, RoomState, stored::Input},
    runtime::Node,
    store::{Levels, Log, PackedInputs, damaged},
};
use plansza_engine::{Clock, Game, PlayerId, Status, reason};
use serde::Serialize;
use serde_json::value::RawValue;
use std::{
    ops::Range,
    sync::Arc,
    time::{Duration, Instant},
};
use ts_rs::TS;
use utoipa::ToSchema;

/// Each request plays the whole attempt, to check its result, and may take this long.
const REPLAY_TIME: Duration = Duration::from_secs(10);

#[derive(Serialize, TS, ToSchema)]
pub struct ReplayRange {
    level: LevelInfo,
    nickname: String,
    clock: Clock,
    status: Status,
    turns: i64,
    points: Option<i64>,
    ranked: bool,
    practice: bool,
    /// How many frames the whole replay has.
    total: usize,
    /// The frame at which the last round began: the last restart that was not undone, or else 0.
    start: usize,
    from: usize,
    /// As on the WebSocket. The first is a `view`, and so is any after an undo or a restart.
    #[ts(type = "unknown[]")]
    #[schema(value_type = Vec<Object>)]
    frames: Vec<Box<RawValue>>,
}

/// The `wanted` frames of a replay.
pub async fn replay(node: &Node, id: &str, wanted: Range<usize>) -> Result<ReplayRange> {
    let unknown =
        || ErrorKind::NotFound.because(reason!("unknown-replay", "there is no such replay"));
    let id = id.parse().map_err(|_| unknown())?;
    let row = queries::replay(&node.store, id).await?.ok_or_else(unknown)?;
    // Even a room that was unloaded normally may have inputs that are not folded yet.
    let numbers = row.first_input as u64..=row.last_input as u64;
    let inputs = node.store.inputs(row.room, numbers, true).await?;
    with_game!(node.store.summary(row.version).await?.game, G => {
        let level = node.level::<G>(row.version).await?;
        node.pool.requests.run(|| play(row, level, inputs, wanted)).await
    })
}

fn play<G: Game>(
    row: ReplayRow,
    level: Arc<LoadedLevel<G>>,
    inputs: PackedInputs,
    wanted: Range<usize>,
) -> Result<ReplayRange> {
    let (lines, from, began) = (inputs.unpack()?, wanted.start, Instant::now());
    if row.first_input + lines.len() as i64 != row.last_input + 1 {
        return Err(damaged("a replay's inputs are missing").into());
    }
    let mut inputs = Input::<G>::read_all(&lines).map_err(|_| outdated())?.into_iter();
    let Some(Input::Enter(entry)) = inputs.next() else { return Err(outdated()) };
    let state = RoomState::enter(row.first_input as u64, *entry, level).map_err(|_| outdated())?;
    let mut builder = ReplayBuilder::new(state, PlayerId(row.player as u32), wanted);
    for input in inputs {
        builder.apply(&input).map_err(|_| outdated())?;
        if began.elapsed() > REPLAY_TIME {
            return Err(
                reason!("replay-too-long", "this attempt takes too long to play again").into()
            );
        }
    }
    let state = builder.state();
    if state.checksum() != row.checksum {
        return Err(outdated());
    }
    let (level, clock, practice) =
        ((&state.level().summary).into(), state.attempt().clock, state.attempt().practice);
    let start = builder.start();
    let (status, ranked, (total, frames)) = (row.status(), row.is_ranked(), builder.finish());
    let ReplayRow { nickname, turns, points, .. } = row;
    Ok(ReplayRange {
        level,
        nickname: visible(&nickname),
        clock,
        status,
        turns,
        points,
        ranked,
        practice,
        total,
        start,
        from,
        frames,
    })
}

fn outdated() -> Error {
    ErrorKind::Conflict.because(reason!(
        "replay-outdated",
        "this was played under older rules, and today's can't reproduce it"
    ))
}
