//! An ended attempt, played again from its inputs.

use super::queries::{self, ReplayRow};
use crate::{
    features::{Error, ErrorKind, Result, daily},
    games::with_game,
    ids::ProfileId,
    level::{LoadedLevel, visible},
    protocol::LevelInfo,
    resources::{MIB, Use},
    room::{Occupant, ReplayBuilder, RoomState, stored::Input},
    runtime::{Effort, Node},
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
/// This many inputs could not be played in that time.
const MOST_INPUTS: i64 = 10_000_000;
/// Playing fewer inputs than this takes only some milliseconds.
const MANY_INPUTS: i64 = 5000;
/// The most that a long replay's packed inputs, one bundle and a page of frames take.
const LONG_REPLAY_BYTES: usize = 128 * MIB;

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
pub async fn replay(
    node: &Node,
    id: &str,
    wanted: Range<usize>,
    viewer: Option<ProfileId>,
) -> Result<ReplayRange> {
    let unknown =
        || ErrorKind::NotFound.because(reason!("unknown-replay", "there is no such replay"));
    let id = id.parse().map_err(|_| unknown())?;
    let row = queries::replay(&node.store, id).await?.ok_or_else(unknown)?;
    let level = node.store.summary(row.version).await?;
    if daily::is_closed_to(node, &level, viewer).await? {
        return Err(daily::replay_closed());
    }
    with_game!(level.game, G => {
        read_and_play::<G>(node, row, wanted).await
    })
}

async fn read_and_play<G: Game>(
    node: &Node,
    row: ReplayRow,
    wanted: Range<usize>,
) -> Result<ReplayRange> {
    let least = match row.last_input - row.first_input {
        ..MANY_INPUTS => Effort::Light,
        MANY_INPUTS..MOST_INPUTS => Effort::Heavy(LONG_REPLAY_BYTES),
        _ => return Err(too_long()),
    };
    let level = node.level::<G>(row.version).await?;
    let effort = least.max(Effort::for_start(&level));
    // The permit comes first, so that requests which wait hold no inputs and no connection.
    let mut permit = node.pool.requests.permit(effort).await?;
    // Even a room that was unloaded normally may have inputs that are not folded yet.
    let numbers = row.first_input as u64..=row.last_input as u64;
    let inputs = node.store.inputs(row.room, numbers, true).await?;
    // One input can be large: the world from a save file.
    let needed = Effort::for_file(inputs.packed_bytes());
    if effort == Effort::Light && needed > effort {
        let _memory = node.resources.memory.take(inputs.packed_bytes(), Use::Bulk)?;
        drop(permit);
        permit = node.pool.requests.permit(needed).await?;
    }
    let occupants = node.store.occupants_of(row.room, true).await?;
    permit.run(|| play(row, level, inputs, occupants, wanted))
}

fn play<G: Game>(
    row: ReplayRow,
    level: Arc<LoadedLevel<G>>,
    inputs: PackedInputs,
    occupants: Vec<Occupant>,
    wanted: Range<usize>,
) -> Result<ReplayRange> {
    let (mut lines, from, began) = (inputs.unpack_lazily(), wanted.start, Instant::now());
    let mut next_input = || -> Result<Input<G>> {
        let line = lines.next().unwrap_or_else(|| Err(damaged("a replay's inputs are missing")))?;
        serde_json::from_str(&line).map_err(|_| outdated())
    };
    let Input::Enter(entry) = next_input()? else { return Err(outdated()) };
    let state = RoomState::enter(row.first_input as u64, *entry, level).map_err(|_| outdated())?;
    let player = PlayerId(row.player as u32);
    let owner = occupants.iter().find(|occupant| occupant.player == player);
    let nickname = owner.map(|owner| visible(&owner.nickname)).unwrap_or_default();
    let mut builder = ReplayBuilder::with_occupants(state, player, wanted, occupants);
    for _ in row.first_input..row.last_input {
        builder.apply(&next_input()?).map_err(|_| outdated())?;
        if began.elapsed() > REPLAY_TIME {
            return Err(too_long());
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
    let ReplayRow { turns, points, .. } = row;
    Ok(ReplayRange {
        level,
        nickname,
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

fn too_long() -> Error {
    reason!("replay-too-long", "this attempt takes too long to play again").into()
}

fn outdated() -> Error {
    ErrorKind::Conflict.because(reason!(
        "replay-outdated",
        "this was played under older rules, and today's can't reproduce it"
    ))
}
