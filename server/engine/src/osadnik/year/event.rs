//! What happens only in a year.

use super::{animals::Species, body::Cause, score::Score};
use crate::{
    PlayerId, Pos, Sight,
    osadnik::{
        edges::Between,
        event::Event,
        names::{Kind, Terrain},
        rulebook::Amount,
    },
};
use serde::Serialize;
use ts_rs::TS;

/// Something that happened in a year in the wild.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum YearEvent {
    /// A part of the day has begun, or a danger is on its way.
    Announced { what: News },
    /// A settler is in danger.
    Warned { player: PlayerId, danger: Danger },
    /// A wolf took this much of his health.
    Bitten { player: PlayerId, at: Pos, harm: u8 },
    /// An animal wore a segment down to this quality.
    Gnawed { by: Species, between: Between, kind: Kind, quality: u32 },
    /// An animal destroyed a segment.
    Broke { by: Species, between: Between, kind: Kind },
    /// A boar ate a crop, or some food.
    Raided {
        at: Pos,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        crop: Option<Terrain>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        food: Option<Amount>,
    },
    /// A settler hit an animal on this cell.
    Struck { player: PlayerId, at: Pos, species: Species, killed: bool },
    /// His health has run out.
    Collapsed { player: PlayerId, cause: Cause },
    /// A friend has got him up again.
    Revived { player: PlayerId, by: PlayerId },
    /// The dawn or a danger woke him.
    Woke { player: PlayerId },
    /// The settlers have lived through this year.
    Spring { year: u32, score: Score },
    /// All are down.
    Lost { cause: Cause },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum News {
    Dawn,
    Dusk,
    Night,
    Boars,
    Wolves,
    Frost,
    Winter,
}

/// `breach`: a wall or the gate of the house that he is in will soon give way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Danger {
    Hungry,
    Starving,
    Cold,
    Freezing,
    Weak,
    Breach,
}

impl From<YearEvent> for Event {
    fn from(event: YearEvent) -> Self {
        Self::Year(event)
    }
}

impl YearEvent {
    pub(in crate::osadnik) fn is_visible_to(&self, witness: PlayerId, sight: Sight) -> bool {
        match *self {
            Self::Warned { player, .. } | Self::Woke { player } => player == witness,
            Self::Bitten { at, .. } | Self::Struck { at, .. } => sight.contains(at),
            Self::Gnawed { between: Between(one, other), .. } => {
                sight.contains(one) && sight.contains(other)
            }
            Self::Announced { .. }
            | Self::Broke { .. }
            | Self::Raided { .. }
            | Self::Collapsed { .. }
            | Self::Revived { .. }
            | Self::Spring { .. }
            | Self::Lost { .. } => true,
        }
    }

    /// Whether this player should stop and look. It ends his run, his order and his long wait.
    pub(in crate::osadnik) fn alarms(&self, witness: PlayerId) -> bool {
        match *self {
            Self::Announced { what } => matches!(what, News::Dawn | News::Dusk | News::Boars),
            Self::Warned { player, .. } | Self::Bitten { player, .. } => player == witness,
            Self::Broke { .. } | Self::Collapsed { .. } | Self::Lost { .. } => true,
            _ => false,
        }
    }
}
