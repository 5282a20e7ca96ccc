//! Inputs: everything that changes a room's state.

use super::Terms;
use crate::{ids::VersionId, level};
use plansza_engine::{Clock, Game, PlayerId};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::sync::Arc;
use uuid::Uuid;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase", bound = "")]
pub enum Input<G: Game> {
    /// An attempt at a level begins.
    Enter(Box<Entry<G>>),
    /// A new player. He is away until he connects. The nickname is as in [`Seat`].
    Join(PlayerId, Arc<str>),
    Leave(PlayerId),
    /// A player connects, from this browser tab.
    Back(PlayerId, String),
    Away(PlayerId),
    /// He has now been away for [`LONG_AWAY`](plansza_engine::LONG_AWAY).
    LongAway(PlayerId),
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
    /// The player whose `seq` this input uses up.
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

    /// Whether the whole world is replaced, so that players need a view and not a diff.
    pub fn replaces_world(&self) -> bool {
        matches!(self, Self::Undo(_) | Self::Restart(_))
    }

    pub fn read_all(lines: &[String]) -> Result<Vec<Self>, String> {
        let read = |json: &String| serde_json::from_str(json).map_err(|error| error.to_string());
        lines.iter().map(read).collect()
    }

    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("inputs are plain data")
    }
}

/// All that is needed to begin an attempt, so that its replay needs no earlier input.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Entry<G: Game> {
    pub opening: Opening<G::Carry>,
    #[serde(default = "first_round")]
    pub round: u32,
    pub seed: u64,
    pub seats: Vec<Seat>,
    /// A world from a save file, which takes the place of the level's start.
    pub resumed: Option<Box<RawValue>>,
}

impl<G: Game> Entry<G> {
    /// The first level of a new game.
    pub fn first(link: level::Link, clock: Clock, host: Seat, luck: Luck) -> Self {
        let opening = Opening {
            link: link.into(),
            stage: 1,
            clock,
            rules: G::RULES,
            carries: Vec::new(),
            salt: luck.salt,
            terms: Terms::default(),
        };
        Self { opening, round: first_round(), seed: luck.seed, seats: vec![host], resumed: None }
    }
}

/// Release 0.1.0 did not number rounds, so its games also count from here.
pub(super) fn first_round() -> u32 {
    1
}

/// The random values that an attempt begins with. A room draws none itself.
#[derive(Clone, Copy)]
pub struct Luck {
    pub seed: u64,
    pub salt: Uuid,
}

/// What stays the same during an attempt.
#[derive(Clone, Serialize, Deserialize)]
pub struct Opening<Carry> {
    pub link: Link,
    /// Counts this game's levels from 1.
    pub stage: u32,
    pub clock: Clock,
    /// The version of the game's rules. The first release did not store it.
    #[serde(default = "first_rules")]
    pub rules: u32,
    /// What the players brought from the previous level.
    pub carries: Vec<(PlayerId, Carry)>,
    /// Replay IDs are made from it. So the same inputs give the same IDs, yet nobody can guess them.
    pub salt: Uuid,
    #[serde(default, skip_serializing_if = "Terms::are_ordinary")]
    pub terms: Terms,
}

fn first_rules() -> u32 {
    1
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Link {
    pub place: u32,
    pub version: VersionId,
    pub next_place: Option<u32>,
}

impl From<level::Link> for Link {
    fn from(level::Link { place, version, next_place }: level::Link) -> Self {
        Self { place, version, next_place }
    }
}

impl From<Link> for level::Link {
    fn from(Link { place, version, next_place }: Link) -> Self {
        Self { place, version, next_place }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Seat {
    pub player: PlayerId,
    /// Empty, except in what earlier releases stored: a nickname must be easy to change and erase.
    pub nickname: Arc<str>,
    pub colour: u8,
    pub ack: u64,
    pub client: Option<String>,
    pub here: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub long_away: bool,
    pub on_level: bool,
}

impl Seat {
    /// A player who has not connected yet.
    pub fn new(player: PlayerId, nickname: Arc<str>) -> Self {
        Self {
            player,
            nickname,
            colour: 0,
            ack: 0,
            client: None,
            here: false,
            long_away: false,
            on_level: true,
        }
    }
}
