//! Everything that changes a room. The JSON of these types is a stored format.

use super::Seat;
use crate::store::Link;
use plansza_engine::{Clock, Game, PlayerId};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::sync::Arc;
use uuid::Uuid;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase", bound = "")]
pub enum Input<G: Game> {
    Enter(Box<Entry<G>>),
    /// A new player, with his nickname. He is away until he sits down.
    Join(PlayerId, Arc<str>),
    Leave(PlayerId),
    /// A player sits down, in this tab.
    Back(PlayerId, String),
    Away(PlayerId),
    Move(PlayerId, G::Move),
    Undo(PlayerId),
    Restart(PlayerId),
    Hint(PlayerId),
    /// A move was refused, which uses up its `seq`.
    Refusal(PlayerId),
    /// A turn of the real-time clock.
    Tick,
    /// Someone has downloaded a save file.
    Saved,
}

impl<G: Game> Input<G> {
    /// Whose `seq` this uses up.
    pub fn mover(&self) -> Option<PlayerId> {
        match *self {
            Self::Move(player, _)
            | Self::Undo(player)
            | Self::Restart(player)
            | Self::Hint(player)
            | Self::Refusal(player) => Some(player),
            _ => None,
        }
    }

    /// Whether the world jumps to another state, so that a diff would make no sense.
    pub fn is_leap(&self) -> bool {
        matches!(self, Self::Undo(_) | Self::Restart(_))
    }

    pub fn read_all(lines: &[String]) -> Result<Vec<Self>, String> {
        lines
            .iter()
            .map(|json| serde_json::from_str(json).map_err(|error| error.to_string()))
            .collect()
    }

    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("inputs are plain data")
    }
}

/// All that is needed to begin an attempt, so that its replay needs no earlier input.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Entry<G: Game> {
    pub opening: Opening<G::Carry>,
    pub seed: u64,
    pub seats: Vec<Seat>,
    /// A world out of a save file, in place of the level's start.
    pub resumed: Option<Box<RawValue>>,
}

impl<G: Game> Entry<G> {
    pub fn new(opening: Opening<G::Carry>, seats: Vec<Seat>) -> Self {
        Self { opening, seed: rand::random(), seats, resumed: None }
    }
}

impl<G: Game> Clone for Entry<G> {
    fn clone(&self) -> Self {
        let Self { opening, seed, seats, resumed } = self;
        Self {
            opening: opening.clone(),
            seed: *seed,
            seats: seats.clone(),
            resumed: resumed.clone(),
        }
    }
}

/// What holds for a whole attempt.
#[derive(Clone, Serialize, Deserialize)]
pub struct Opening<Carry> {
    pub link: Link,
    /// Counts this game's levels from 1.
    pub stage: u32,
    pub clock: Clock,
    /// What the players brought from the level before.
    pub carries: Vec<(PlayerId, Carry)>,
    /// Replay IDs are made from it, so that they are as repeatable as the rest, yet can't be guessed.
    pub salt: Uuid,
}

impl<Carry: Clone + Default> Opening<Carry> {
    pub fn new(link: Link, clock: Clock) -> Self {
        Self { link, stage: 1, clock, carries: Vec::new(), salt: Uuid::new_v4() }
    }

    pub(super) fn carry(&self, player: PlayerId) -> Carry {
        let brought = self.carries.iter().find(|(owner, _)| *owner == player);
        brought.map(|(_, carry)| carry.clone()).unwrap_or_default()
    }
}
