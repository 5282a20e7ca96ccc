//! The game's nouns. Their numbers are in the rulebook.

use crate::board::Coded;
use crate::{Pos, Size};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount, EnumString, VariantArray};
use ts_rs::TS;

/// An enum whose variants have the same kebab-case name in the rulebook, frames, saves and scripts.
macro_rules! names {
    ($(#[$comment:meta])* $name:ident { $($variant:ident),* $(,)? }) => {
        $(#[$comment])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
        #[derive(Display, EnumCount, EnumString, VariantArray)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
        pub enum $name { $($variant),* }
    };
}

names! {
    /// What an item is.
    Kind {
        Axe, Saw, Toolbox, Pickaxe, Hammer, Flint,
        StoneAxe, StonePickaxe, SteelAxe, SteelSaw, SteelPickaxe,
        Bucket, Chest, Flask,
        Log, Beam, Plank, Shavings, Sand, Water, Clay, Stone, Ore, Charcoal, Iron, Steel,
        Furnace, Anvil, Wall, Fence, Gate,
        Sapling, Mint, Mushroom, LuckElixir, WisdomElixir, MasteryElixir,
        Berries, Fish, Meat, Roast, Seeds, Grain, Turnip, Bread, Stew, Pelt, Coat,
        Spear, IronSpear, Sickle, HealingElixir, GrowthElixir,
    }
}

impl Kind {
    /// What can stand on the edge between two cells.
    pub(super) const SEGMENTS: [Self; 3] = [Self::Fence, Self::Wall, Self::Gate];
}

names! {
    /// What a cell is.
    Terrain {
        Grass, Tree, Sand, Soil, Water, Rock, Ore, Mint, Mushrooms, Sapling, YoungTree,
        PickedMint, PickedMushrooms, WateredSapling, WateredYoungTree,
        BerryBush, Shallows, Field, Wheat, Turnips,
        PickedBerryBush, FishedShallows, YoungWheat, YoungTurnips,
    }
}

impl Coded for Terrain {
    fn code(self) -> u8 {
        self.symbol()
    }
}

impl Terrain {
    /// Terrain that is growing into another has a lower-case letter, which a level file may not
    /// use.
    pub(super) const fn symbol(self) -> u8 {
        match self {
            Self::Grass => b'T',
            Self::Tree => b'D',
            Self::Sand => b'P',
            Self::Soil => b'Z',
            Self::Water => b'W',
            Self::Rock => b'K',
            Self::Ore => b'R',
            Self::Mint => b'L',
            Self::Mushrooms => b'G',
            Self::Sapling => b'M',
            Self::YoungTree => b'N',
            Self::PickedMint => b'l',
            Self::PickedMushrooms => b'g',
            Self::WateredSapling => b'm',
            Self::WateredYoungTree => b'n',
            Self::BerryBush => b'J',
            Self::Shallows => b'F',
            Self::Field => b'O',
            Self::Wheat => b'C',
            Self::Turnips => b'B',
            Self::PickedBerryBush => b'j',
            Self::FishedShallows => b'f',
            Self::YoungWheat => b'c',
            Self::YoungTurnips => b'b',
        }
    }
}

names! {
    /// What a settler gets better at.
    Skill { Woodcutting, Carpentry, Firecraft, Mining, Smithing, Herbalism, Farming, Cooking, Hunting }
}

names! {
    /// What an elixir does.
    Effect { Luck, Wisdom, Mastery }
}

names! {
    /// A side of a cell.
    Dir { Up, Down, Left, Right }
}

impl Dir {
    /// The cell on this side of `at`, if the board goes on there.
    pub(super) fn of(self, at: Pos, board: Size) -> Option<Pos> {
        match self {
            Self::Up => board.offset(at, 0, -1),
            Self::Down => board.offset(at, 0, 1),
            Self::Left => board.offset(at, -1, 0),
            Self::Right => board.offset(at, 1, 0),
        }
    }
}
