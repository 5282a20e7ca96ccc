//! What a cell can hold.

use crate::board::Coded;
use serde::{Deserialize, Serialize};

/// A teleport's target is kept in the level's `Layout`, and a mine's fuse in the game's `Timers`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Cell {
    Plain,
    EternalWall,
    BrickWall,
    Stone,
    Bomb,
    Mine,
    Detonator,
    Teleport,
    Exit,
    Diamond,
    Ruby,
    Sapphire,
    /// Looks and scores like any sapphire, but doesn't count in rankings.
    RegrownSapphire,
    Life,
    HighJump,
    Flight,
    Surprise(Hidden),
}

/// What a surprise can hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Hidden {
    Mine,
    Detonator,
    Teleport,
    Diamond,
    Ruby,
    Sapphire,
    Life,
    HighJump,
    Flight,
}

impl Hidden {
    pub(super) const ALL: [Self; 9] = [
        Self::Mine,
        Self::Detonator,
        Self::Teleport,
        Self::Diamond,
        Self::Ruby,
        Self::Sapphire,
        Self::Life,
        Self::HighJump,
        Self::Flight,
    ];

    pub(super) fn shown(self) -> Cell {
        match self {
            Self::Mine => Cell::Mine,
            Self::Detonator => Cell::Detonator,
            Self::Teleport => Cell::Teleport,
            Self::Diamond => Cell::Diamond,
            Self::Ruby => Cell::Ruby,
            Self::Sapphire => Cell::Sapphire,
            Self::Life => Cell::Life,
            Self::HighJump => Cell::HighJump,
            Self::Flight => Cell::Flight,
        }
    }
}

impl Coded for Cell {
    fn code(self) -> u8 {
        match self {
            Self::Plain => b'_',
            Self::EternalWall => b'M',
            Self::BrickWall => b'S',
            Self::Stone => b'K',
            Self::Bomb => b'B',
            Self::Mine => b'I',
            Self::Detonator => b'D',
            Self::Teleport => b'T',
            Self::Exit => b'E',
            Self::Diamond => b'1',
            Self::Ruby => b'2',
            Self::Sapphire | Self::RegrownSapphire => b'3',
            Self::Life => b'4',
            Self::HighJump => b'5',
            Self::Flight => b'6',
            Self::Surprise(_) => b'N',
        }
    }
}

impl Cell {
    pub(super) fn symbol(self) -> char {
        char::from(self.code())
    }

    /// The cell, or what it hides.
    pub(super) fn content(self) -> Self {
        if let Self::Surprise(hidden) = self { hidden.shown() } else { self }
    }

    pub(super) fn is_solid(self) -> bool {
        matches!(self, Self::EternalWall | Self::BrickWall | Self::Stone | Self::Bomb)
    }

    pub(super) fn is_loose(self) -> bool {
        matches!(self, Self::Stone | Self::Bomb)
    }

    pub(super) fn is_open_to_trolls(self) -> bool {
        matches!(self, Self::Plain | Self::Teleport)
    }

    /// Whether it is, or hides, a trophy that gives only points.
    pub(super) fn is_gem(self) -> bool {
        matches!(
            self.content(),
            Self::Diamond | Self::Ruby | Self::Sapphire | Self::RegrownSapphire
        )
    }

    /// Whether it is, or hides, a gem that never grows back.
    pub(super) fn is_diamond_or_ruby(self) -> bool {
        matches!(self.content(), Self::Diamond | Self::Ruby)
    }

    pub(super) fn is_explosive(self) -> bool {
        matches!(self.content(), Self::Bomb | Self::Mine)
    }

    /// What a blast leaves of it.
    pub(super) fn blasted(self) -> Self {
        match (self, self.content()) {
            (Self::Diamond, _) => Self::Sapphire,
            (_, Self::Diamond) => Self::Surprise(Hidden::Sapphire),
            (_, Self::EternalWall | Self::Detonator | Self::Teleport | Self::Exit) => self,
            _ => Self::Plain,
        }
    }

    /// The number of turns it takes to grow back after it is taken or blown up, if it grows back.
    pub(super) fn regrows_after(self) -> Option<u32> {
        match self.content() {
            Self::BrickWall | Self::Mine => Some(20),
            Self::Sapphire | Self::RegrownSapphire => Some(30),
            _ => None,
        }
    }

    /// What can grow back where the level has this cell. A diamond may have become a sapphire.
    pub(super) fn regrown(self) -> Option<Self> {
        match self.content() {
            regrown @ (Self::BrickWall | Self::Mine) => Some(regrown),
            Self::Diamond | Self::Sapphire | Self::RegrownSapphire => Some(Self::RegrownSapphire),
            _ => None,
        }
    }
}
