//! Whether a level can be won, and how.

use crate::{
    features::{ErrorKind, Result, catalogue::check_all},
    games::with_game,
    level::{LoadedLevel, PackIndex},
    resources::Use,
    room::{ReplayBuilder, RoomState, stored::Input},
    runtime::{Effort, Node},
};
use bytes::Bytes;
use plansza_engine::{Game, PlayerId, Status, Verdict, reason};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::{sync::Arc, time::Instant};
use ts_rs::TS;
use utoipa::ToSchema;

/// How many seeds are tried to find one on which a lucky line wins.
const SEEDS: u64 = 512;

#[derive(Clone, Copy, Serialize, Deserialize, TS, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    Winnable,
    Unwinnable,
    /// The search ran out of time or memory.
    Unknown,
}

/// The keys after `verdict` are there if it is `winnable`.
#[derive(Serialize, TS, ToSchema)]
#[ts(optional_fields)]
pub struct Solved {
    pub verdict: Finding,
    /// The winning moves, as `plansza run` reads them.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs_luck: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs_death: Option<bool>,
    /// The line played out, as in a replay. Missing if it needs more luck than could be found.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "unknown[]", optional)]
    #[schema(value_type = Option<Vec<Object>>)]
    frames: Option<Vec<Box<RawValue>>>,
}

pub async fn solve<G: Game>(node: &Node, level: Arc<LoadedLevel<G>>) -> Result<Solved> {
    let start = || RoomState::solo(level.clone(), 0);
    let start = node.pool.requests.run(Effort::for_start(&level), start).await?;
    let _memory = node.resources.memory.take(start.memory(), Use::bulk_if(level.heavy))?;
    let verdict = node.search(&level, start.game(), PlayerId::HOST).await.map_err(|_| {
        ErrorKind::Busy.because(reason!("solver-busy", "the solver is busy; try again in a moment"))
    })?;
    let bare = |verdict| Solved {
        verdict,
        line: None,
        shortest: None,
        needs_luck: None,
        needs_death: None,
        frames: None,
    };
    let line = match verdict.ok_or_else(|| reason!("no-solver", "this game has no solver"))? {
        Verdict::Winnable(line) => line,
        Verdict::Unwinnable => return Ok(bare(Finding::Unwinnable)),
        Verdict::Unknown => return Ok(bare(Finding::Unknown)),
    };
    let play = |seed, wanted| {
        let mut replay =
            ReplayBuilder::new(RoomState::solo(level.clone(), seed), PlayerId::HOST, wanted);
        line.moves
            .iter()
            .try_for_each(|action| replay.apply(&Input::Move(PlayerId::HOST, action.clone())))
            .ok()?;
        (replay.state().status() == Status::Won).then(|| replay.finish())
    };
    let frames = || {
        let began = Instant::now();
        let mut seeds = (0..SEEDS).take_while(|_| began.elapsed() < node.limits.solve_time);
        let (total, frames) = play(seeds.find(|seed| play(*seed, 0..0).is_some())?, 0..usize::MAX)?;
        Some(frames).filter(|frames| frames.len() == total)
    };
    let effort = Effort::for_start(&level).max(Effort::for_file(level.file_bytes));
    Ok(Solved {
        frames: node.pool.requests.run(effort, frames).await?,
        shortest: Some(line.shortest),
        needs_luck: Some(line.needs_luck),
        needs_death: Some(line.needs_death),
        line: Some(line.script),
        verdict: Finding::Winnable,
    })
}

pub async fn solve_file(node: &Node, file: Bytes) -> Result<Solved> {
    let files = [("untitled".into(), file)];
    let level = check_all(node, &files, PackIndex::<()>::default()).await?.0.remove(0);
    with_game!(level.summary.game, G => {
        solve(node, node.parse_level::<G>(level.summary, &level.bytes).await?).await
    })
}
