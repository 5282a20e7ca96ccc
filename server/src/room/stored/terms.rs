//! Terms: what a room is told when it starts, and keeps on every level.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// Every round begins with this seed, so the same moves always meet the same luck.
    pub seed: Option<u64>,
    /// Every attempt is practice.
    pub practice: bool,
    /// No win is ranked.
    pub unranked: bool,
    pub undo: Undo,
    pub no_hints: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Undo {
    /// It makes the attempt practice, unless the level says that it is free.
    #[default]
    AsLevelSays,
    Free,
    Off,
}

impl Terms {
    /// For a player who has chosen his luck.
    pub fn repeatable(seed: u64) -> Self {
        Self { seed: Some(seed), practice: true, ..Self::default() }
    }

    /// For one of many who play the same level apart. Ranking a win would show its replay to the
    /// others.
    pub fn competing(seed: u64, may_undo: bool) -> Self {
        let undo = if may_undo { Undo::Free } else { Undo::Off };
        Self { seed: Some(seed), practice: false, unranked: true, undo, no_hints: true }
    }

    pub(super) fn are_ordinary(&self) -> bool {
        *self == Self::default()
    }
}
