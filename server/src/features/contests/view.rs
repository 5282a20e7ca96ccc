//! What one person may know of a contest.

use super::{Contest, ContestStatus, copies::Entrant};
use crate::{
    features::Result,
    ids::{EntrantId, ProfileId, ReplayId, RoomId},
    protocol::LevelInfo,
    runtime::{Effort, Node},
    store::{now_ms, to_json},
};
use serde::Serialize;
use ts_rs::TS;
use utoipa::ToSchema;

/// Writing a table of this many cells is work for the pool.
const MANY_CELLS: usize = 500;

#[derive(Serialize, TS, ToSchema)]
pub struct ContestView {
    /// The server's clock. This and the other times are Unix milliseconds.
    now_ms: i64,
    code: String,
    title: String,
    status: ContestStatus,
    seconds: i64,
    /// Null until the countdown begins.
    starts_ms: Option<i64>,
    ends_ms: Option<i64>,
    undo: bool,
    bots: bool,
    /// Nobody else can enter.
    locked: bool,
    race: bool,
    /// The code of the race that follows this one.
    rematch: Option<String>,
    /// The one who asked is its organiser.
    organiser: bool,
    level_count: usize,
    /// Before the start, only the organiser gets them.
    levels: Vec<LevelInfo>,
    entrant_count: usize,
    /// The best first.
    standings: Vec<Standing>,
    /// The entry of the one who asked.
    you: Option<Standing>,
}

#[derive(Serialize, TS, ToSchema)]
pub struct Standing {
    id: EntrantId,
    /// From 1. Those who have won nothing share the last place.
    place: usize,
    nickname: String,
    bot: bool,
    /// How many levels he has won.
    won: i64,
    /// The sum over his best win of each.
    turns: i64,
    /// When he reached that result.
    reached_ms: Option<i64>,
    /// The number of the level that he opened last, from 1, unless he has won it since.
    on_level: Option<i64>,
    on_since_ms: Option<i64>,
    /// One for each level: null if he has not opened it.
    levels: Vec<Option<LevelStanding>>,
}

#[derive(Serialize, TS, ToSchema)]
pub struct LevelStanding {
    /// Of his best win.
    turns: Option<i64>,
    /// Of that win. Until the end, only he and the organiser get it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    replay: Option<ReplayId>,
    /// Of his latest game of the level. Only he and the organiser get it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    room: Option<RoomId>,
}

impl Contest {
    /// The JSON of a [`ContestView`] with at most `most` standings. It begins with `now_ms`.
    pub async fn json(
        &self,
        node: &Node,
        viewer: Option<ProfileId>,
        most: usize,
    ) -> Result<String> {
        let cells = self.cells().min(most.saturating_mul(self.levels.len() + 1));
        let write = || to_json(&self.view(viewer, most));
        Ok(node.pool.requests.run(Effort::light_if(cells > MANY_CELLS), write).await?)
    }

    fn view(&self, viewer: Option<ProfileId>, most: usize) -> ContestView {
        let (row, status, organiser) = (&self.row, self.row.status(), self.is_organised_by(viewer));
        // A contest that was ended in its lobby was never played, so its levels stay secret.
        let has_begun = status != ContestStatus::Lobby && row.starts_ms.is_some();
        let levels = self.levels.iter().filter(|_| organiser || has_begun);
        let standing = |(index, entrant): (usize, &std::sync::Arc<Entrant>)| {
            let may_watch = organiser || Some(entrant.profile) == viewer;
            self.standing(index, entrant, may_watch, may_watch || status == ContestStatus::Ended)
        };
        ContestView {
            now_ms: now_ms(),
            code: row.code.clone(),
            title: row.title.clone(),
            status,
            seconds: row.seconds,
            starts_ms: row.starts_ms,
            ends_ms: row.ends_ms,
            undo: row.undo == 1,
            bots: row.bots == 1,
            locked: row.locked == 1,
            race: row.race == 1,
            rematch: row.rematch.clone().filter(|_| self.has_member(viewer)),
            organiser,
            level_count: self.levels.len(),
            levels: levels.map(|level| (&level.summary).into()).collect(),
            entrant_count: self.entrants.len(),
            standings: self.entrants.iter().enumerate().take(most).map(standing).collect(),
            you: self.entry_of(viewer).map(standing),
        }
    }

    fn standing(&self, index: usize, entrant: &Entrant, rooms: bool, replays: bool) -> Standing {
        let level = |number| {
            entrant.opened(number).map(|opened| LevelStanding {
                turns: opened.best_turns,
                replay: opened.replay.filter(|_| replays),
                room: opened.room.filter(|_| rooms),
            })
        };
        Standing {
            id: entrant.id,
            place: self.place(index),
            nickname: entrant.nickname.clone(),
            bot: entrant.bot == 1,
            won: entrant.won,
            turns: entrant.turns,
            reached_ms: (entrant.won > 0).then_some(entrant.reached_ms),
            on_level: entrant.on_level,
            on_since_ms: entrant.on_level.and(entrant.on_since_ms),
            levels: (1..=self.levels.len()).map(level).collect(),
        }
    }
}
