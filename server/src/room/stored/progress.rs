//! Progress: what can be told of a room without rebuilding its game.

use crate::ids::VersionId;
use plansza_engine::{Clock, Status};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// The level being played.
    pub version: VersionId,
    /// The number of the input that began the attempt.
    pub first_input: u64,
    pub clock: Clock,
    pub turn: u32,
    pub status: Status,
    pub practice: bool,
    /// Someone has made a move in this room that was not refused.
    pub played: bool,
}

impl Progress {
    /// Of a new game that does not come from a save file.
    pub fn at_start(version: VersionId, clock: Clock, practice: bool) -> Self {
        let status = Status::Playing;
        Self { version, first_input: 1, clock, turn: 0, status, practice, played: false }
    }
}
