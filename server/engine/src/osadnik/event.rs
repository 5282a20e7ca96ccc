//! What happened, for the client to animate and describe.

use super::{
    achievements::AimId,
    action::Verb,
    names::{Dir, Effect, Kind, Skill, Terrain},
    rulebook::Amount,
    year::YearEvent,
};
use crate::{PlayerId, Pos, Sight};
use serde::Serialize;
use ts_rs::TS;

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// A settler took a step.
    Walked { player: PlayerId, from: Pos, to: Pos },
    /// A settler did, or tried, anything but walking and waiting.
    Worked {
        player: PlayerId,
        at: Pos,
        #[serde(rename = "do")]
        #[ts(type = "Verb")]
        verb: Verb,
        success: bool,
        /// What it was done to, unless it was a recipe.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        target: Option<Amount>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        dir: Option<Dir>,
        /// What it produced.
        made: Vec<Amount>,
        /// What was lost in the container that he filled.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        absorbed: Option<Vec<Amount>>,
    },
    /// A container that he filled was too heavy to hold.
    SetDown { player: PlayerId, kind: Kind },
    /// Something that he used or carried is gone.
    WoreOut { player: PlayerId, kind: Kind },
    /// He reached a new level of a skill.
    Learned { player: PlayerId, skill: Skill, level: u8 },
    /// His journal has a new entry.
    Achieved { player: PlayerId, aim: AimId },
    /// His elixir has stopped working.
    Faded { player: PlayerId, effect: Effect },
    /// A fire ran out of fuel.
    BurnedOut { at: Pos },
    /// A plant grew into this terrain.
    Grew { at: Pos, terrain: Terrain },
    /// The level's goals are met.
    Won,
    /// It has a `type` of its own.
    #[serde(untagged)]
    Year(YearEvent),
}

impl Event {
    pub(super) fn is_visible_to(&self, witness: PlayerId, sight: Sight) -> bool {
        match *self {
            Self::Walked { from, to, .. } => sight.contains(from) && sight.contains(to),
            Self::Worked { at, .. } | Self::BurnedOut { at } | Self::Grew { at, .. } => {
                sight.contains(at)
            }
            Self::SetDown { player, .. }
            | Self::WoreOut { player, .. }
            | Self::Learned { player, .. }
            | Self::Achieved { player, .. }
            | Self::Faded { player, .. } => player == witness,
            Self::Won => true,
            Self::Year(ref event) => event.is_visible_to(witness, sight),
        }
    }
}
