//! The `[year]` tables of the year's rulebook. The file's comments say what each number means.

use super::{
    animals::Species,
    body::Meter,
    calendar::{Season, Setting},
    score::Part,
};
use crate::osadnik::{
    measure::{Mass, Quality},
    names::{Kind, Skill, Terrain},
    rulebook::{Amount, RULEBOOK},
};
use serde::Deserialize;
use std::{collections::BTreeMap, ops::Index};
use strum::EnumCount;

pub(in crate::osadnik) fn numbers() -> &'static Numbers {
    &RULEBOOK.year
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::osadnik) struct Numbers {
    pub smallest_house: usize,
    pub open_fire: u64,
    pub stored_rot: u32,
    /// The terrain that only a year has.
    pub terrain: Vec<Terrain>,
    pub crops: Vec<Terrain>,
    /// The skills that only a year has.
    pub skills: Vec<Skill>,
    pub journal: Vec<String>,
    pub calendar: Lengths,
    pub body: Needs,
    pub(super) warmth: Warmth,
    pub animals: Animals,
    pub(super) settings: BTreeMap<Setting, Dangers>,
    pub(super) growing_danger: GrowingDanger,
    pub(super) score: Scoring,
}

#[derive(Deserialize)]
pub(super) struct BySeason<T>([T; Season::COUNT]);

impl<T> Index<Season> for BySeason<T> {
    type Output = T;

    fn index(&self, season: Season) -> &T {
        &self.0[season as usize]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::osadnik) struct Lengths {
    pub day_turns: u32,
    pub season_days: u32,
    pub dusk_turns: u32,
    pub(super) night_turns: BySeason<u32>,
}

impl Lengths {
    pub fn year_days(&self) -> u32 {
        self.season_days * Season::COUNT as u32
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::osadnik) struct Needs {
    pub low: Meter,
    pub(super) full: Meter,
    pub(super) first_food: Meter,
    pub(super) hunger: Meter,
    pub(super) asleep_hunger: u32,
    pub(super) starving: Meter,
    pub(super) freezing: Meter,
    pub(super) healing: Meter,
    pub(super) revival: Meter,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Warmth {
    pub day: BySeason<Meter>,
    pub night: BySeason<Meter>,
    pub frost: u32,
    pub house: u32,
    pub coat: u32,
    pub fire: Meter,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::osadnik) struct Animals {
    pub(super) distance: u16,
    pub fire_scares: u16,
    pub(super) leaving_turns: u8,
    boar: Breed,
    wolf: Breed,
    pub(super) bite: Meter,
    pub(super) boars_come: u32,
    pub(super) boars_heard: u32,
    pub(super) patience: u8,
    pub(super) mouthful: Mass,
}

/// What all animals of a species have in common.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Breed {
    pub health: u8,
    pub most: u32,
    pub pace: u8,
    pub pause: u8,
    pub blow: Quality,
    /// In kg.
    pub loot: Amount,
}

impl Terrain {
    pub(in crate::osadnik) fn is_of_year(self) -> bool {
        numbers().terrain.contains(&self)
    }
}

impl Species {
    pub(super) fn breed(self) -> &'static Breed {
        match self {
            Self::Boar => &numbers().animals.boar,
            Self::Wolf => &numbers().animals.wolf,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Dangers {
    pub calm_days: u32,
    pub boar_days: BySeason<u32>,
    pub boars: BySeason<u32>,
    pub wolf_nights: BySeason<u32>,
    pub wolves: BySeason<u32>,
    pub frost_nights: BySeason<u32>,
    pub hunger: u32,
    pub cold: u32,
    pub blows: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GrowingDanger {
    pub company: u32,
    pub years: u32,
    pub wolves: u32,
    pub hunger: u32,
    pub cold: u32,
    pub blows: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Scoring {
    pub metal: Vec<Kind>,
    pub points: BTreeMap<Part, u32>,
}

impl Numbers {
    /// Checks what the rules take for granted. `mass_of` gives the mass of an indivisible kind.
    pub fn check(&self, mass_of: impl Fn(Kind) -> Option<Mass>) -> Result<(), String> {
        let Self { calendar, animals, .. } = self;
        let leaves_a_morning = |night: &u32| {
            *night > 0 && animals.boars_come + calendar.dusk_turns + night < calendar.day_turns
        };
        let breeds = [&animals.boar, &animals.wolf];
        let is_whole = |Amount { kg, kind }| mass_of(kind).is_none_or(|mass| mass == kg);
        let checks = [
            ("a season has no days", calendar.season_days > 0),
            ("a night does not fit its day", calendar.night_turns.0.iter().all(leaves_a_morning)),
            ("boars are not heard after dawn", animals.boars_heard < animals.boars_come),
            ("stored food does not rot", (1..=100).contains(&self.stored_rot)),
            ("a setting is missing", self.settings.len() == Setting::COUNT),
            ("a part of the score is missing", self.score.points.len() == Part::COUNT),
            ("an animal takes no time", breeds.iter().all(|it| it.pace > 0 && it.pause > 0)),
            ("loot is not one item", breeds.iter().all(|it| is_whole(it.loot))),
        ];
        checks.iter().find(|(_, passes)| !passes).map_or(Ok(()), |&(fault, _)| Err(fault.into()))
    }
}
