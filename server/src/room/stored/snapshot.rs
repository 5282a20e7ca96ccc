//! Snapshots: a room's whole state, so that loading it replays only the later inputs.

use super::{Opening, Seat, input::first_round};
use crate::{
    ids::{ReplayId, VersionId},
    level::Medals,
};
use plansza_engine::{Game, PlayerId};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::{borrow::Cow, collections::VecDeque};

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Snapshot<'a, G: Game> {
    pub(in crate::room) format: u32,
    pub(in crate::room) rules: u32,
    pub(in crate::room) opening: Opening<G::Carry>,
    pub(in crate::room) ledger: Ledger,
    pub(in crate::room) world: Box<RawValue>,
    /// The undo history.
    pub(in crate::room) past: Cow<'a, VecDeque<Stretch<G::Move>>>,
}

impl<G: Game> Snapshot<'_, G> {
    pub(in crate::room) const FORMAT: u32 = 1;

    pub fn read(json: &str) -> Result<Self, String> {
        let snapshot: Self = serde_json::from_str(json).map_err(|error| error.to_string())?;
        if snapshot.format > Self::FORMAT || snapshot.rules > G::RULES {
            return Err("the snapshot was written by a newer version".into());
        }
        Ok(snapshot)
    }

    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("snapshots are plain data")
    }

    /// The level that is needed to restore it.
    pub fn version(&self) -> VersionId {
        self.opening.link.version
    }
}

/// The part of a room's state that undo does not rewind.
#[derive(Serialize, Deserialize)]
pub struct Ledger {
    pub first_input: u64,
    pub last_input: u64,
    #[serde(default = "first_round")]
    pub round: u32,
    pub seats: Vec<Seat>,
    pub practice: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hinted: bool,
    pub shared: bool,
    /// The first release did not store it.
    pub played: Option<bool>,
    pub ending: Option<Ending>,
}

#[derive(Serialize, Deserialize)]
pub struct Ending {
    pub input: u64,
    pub player: PlayerId,
    pub result: Outcome,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub replay: ReplayId,
    pub turns: u32,
    pub points: Option<u32>,
    pub ranked: bool,
    #[serde(default, skip_serializing_if = "Medals::is_empty")]
    pub medals: Medals,
}

/// A saved world, and the one or more steps that followed it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stretch<Move> {
    pub world: Box<RawValue>,
    pub steps: Vec<Step<Move>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step<Move> {
    Move(Move),
    Restart,
}
