//! Days and seasons, and what each day brings. All of it follows from the level and the turn.

use super::{
    animals::Species,
    numbers::{Dangers, numbers},
};
use crate::{Chance, Dice, osadnik::names::Terrain};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount, EnumString, VariantArray};
use ts_rs::TS;

/// How dangerous a year in the wild is.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    TS,
    Display,
    EnumCount,
    EnumString,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum Setting {
    #[default]
    Gentle,
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS, EnumCount, VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Season {
    Spring,
    Summer,
    Autumn,
    Winter,
}

/// A part of a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Day,
    Dusk,
    Night,
}

/// What a level's `Rok` line asks for.
#[derive(Clone, Copy, Debug)]
pub(in crate::osadnik) struct YearSetup {
    pub setting: Setting,
    /// The day of the year on which the game begins, from 1.
    pub first_day: u32,
    /// Decides on which days animals and frost come. It is a hash of the level's cells.
    pub seed: u64,
}

/// One day of a game.
#[derive(Clone, Copy)]
pub(in crate::osadnik) struct Day {
    pub setting: Setting,
    /// From 1.
    pub year: u32,
    /// The day of its year, from 1.
    pub number: u32,
    pub season: Season,
    /// The turns on which its parts begin.
    pub dawn: u32,
    pub dusk: u32,
    pub night: u32,
    pub next_dawn: u32,
    pub has_frost: bool,
    has_boars: bool,
    has_wolves: bool,
    seed: u64,
}

impl YearSetup {
    pub fn new(setting: Setting, first_day: Option<u32>, cells: &[Terrain]) -> Self {
        // FNV-1a. Stored games depend on it, so it can't be the standard library's hash.
        let mix = |hash: u64, cell: &Terrain| {
            (hash ^ u64::from(cell.symbol())).wrapping_mul(0x0100_0000_01b3)
        };
        let seed = cells.iter().fold(0xcbf2_9ce4_8422_2325, mix);
        Self { setting, first_day: first_day.unwrap_or(1), seed }
    }

    /// The day that a turn is in.
    pub fn day(self, turn: u32) -> Day {
        let lengths = &numbers().calendar;
        let days_before = turn / lengths.day_turns + self.first_day - 1;
        let of_year = days_before % lengths.year_days();
        let season = Season::VARIANTS[(of_year / lengths.season_days) as usize];
        let dawn = turn - turn % lengths.day_turns;
        let night = dawn + lengths.day_turns - lengths.night_turns[season];

        let (dangers, seed) =
            (&numbers().settings[&self.setting], self.seed ^ u64::from(days_before));
        let mut dice = Dice::new(seed);
        let mut comes = |percent| dice.happens(percent, 100) && days_before >= dangers.calm_days;
        Day {
            setting: self.setting,
            year: days_before / lengths.year_days() + 1,
            number: of_year + 1,
            season,
            dawn,
            dusk: night - lengths.dusk_turns,
            night,
            next_dawn: dawn + lengths.day_turns,
            has_frost: comes(dangers.frost_nights[season]),
            has_boars: comes(dangers.boar_days[season]),
            has_wolves: comes(dangers.wolf_nights[season]),
            seed,
        }
    }

    /// The turn by which `turns` turns that are not of winter have passed.
    pub fn after_growing(self, mut turn: u32, mut turns: u32) -> u32 {
        loop {
            let day = self.day(turn);
            if day.season != Season::Winter {
                if turn + turns < day.next_dawn {
                    return turn + turns;
                }
                turns -= day.next_dawn - turn;
            }
            turn = day.next_dawn;
        }
    }
}

impl Day {
    pub fn phase(&self, turn: u32) -> Phase {
        match turn {
            _ if turn >= self.night => Phase::Night,
            _ if turn >= self.dusk => Phase::Dusk,
            _ => Phase::Day,
        }
    }

    pub(super) fn is_eve_of_winter(&self) -> bool {
        self.number == Season::Winter as u32 * numbers().calendar.season_days
    }

    /// The turn on which animals come, if they do.
    pub(super) fn arrival(&self, species: Species) -> u32 {
        match species {
            Species::Boar => self.dawn + numbers().animals.boars_come,
            Species::Wolf => self.night,
        }
    }

    /// How many animals come today, if so many settlers are present.
    pub(super) fn animals(&self, species: Species, settlers: usize) -> u32 {
        let (dangers, more) = (self.dangers(), &numbers().growing_danger);
        let for_one = match species {
            Species::Boar if self.has_boars => dangers.boars[self.season],
            Species::Wolf if self.has_wolves => {
                dangers.wolves[self.season] + self.later(more.wolves)
            }
            _ => 0,
        };
        let percent = 100 + more.company * settlers.saturating_sub(1) as u32;
        (for_one * percent / 100).min(species.breed().most)
    }

    /// Decides where today's animals come from.
    pub(super) fn dice(&self, species: Species) -> Dice {
        Dice::new(self.seed.rotate_left(1 + species as u32))
    }

    /// In percent of the usual, as are `cold` and `blows`.
    pub(super) fn hunger(&self) -> u32 {
        self.dangers().hunger + self.later(numbers().growing_danger.hunger)
    }

    pub(super) fn cold(&self) -> u32 {
        self.dangers().cold + self.later(numbers().growing_danger.cold)
    }

    pub(super) fn blows(&self) -> u32 {
        self.dangers().blows + self.later(numbers().growing_danger.blows)
    }

    fn dangers(&self) -> &'static Dangers {
        &numbers().settings[&self.setting]
    }

    /// What the years after the first have added.
    fn later(&self, each_year: u32) -> u32 {
        each_year * (self.year - 1).min(numbers().growing_danger.years)
    }
}
