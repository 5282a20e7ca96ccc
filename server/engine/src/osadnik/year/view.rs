//! What a year adds to a view.

use super::{
    animals::Species,
    body::{Cause, Meter},
    calendar::{Phase, Season, Setting},
    houses::{Houses, Shelter},
    score::Score,
};
use crate::{
    PlayerId, Pos, Window,
    osadnik::{Osadnik, settler::Settler},
};
use serde::Serialize;
use ts_rs::TS;

/// How a settler is, in points of 100.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "Body")]
pub struct BodyInView {
    health: u8,
    food: u8,
    warmth: u8,
    shelter: Shelter,
    /// He is losing warmth.
    cooling: bool,
}

/// Today, and what it will still bring.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(optional_fields)]
pub struct Calendar {
    setting: Setting,
    /// The year, from 1.
    number: u32,
    /// The day of the year, from 1.
    day: u32,
    season: Season,
    phase: Phase,
    /// The turn on which today began. `dusk`, `night` and `next_dawn` are turns too.
    dawn: u32,
    dusk: u32,
    night: u32,
    next_dawn: u32,
    /// How many are still to come today.
    wolves: u32,
    boars: u32,
    /// Tonight is colder than usual.
    frost: bool,
    /// Of the last spring.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Score>,
    /// Why the level was lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Cause>,
}

/// A boar or a wolf.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "Animal")]
pub struct AnimalInView {
    id: u32,
    species: Species,
    at: Pos,
    health: u8,
    /// It does no more harm, and will soon be gone.
    leaving: bool,
}

/// A settler who is not on his feet.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(optional_fields)]
pub struct Resting {
    player: PlayerId,
    #[ts(type = r#""asleep" | "down""#)]
    state: &'static str,
    /// Why he is down.
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Cause>,
}

impl Osadnik {
    pub(in crate::osadnik) fn body_in_view(&self, settler: &Settler) -> Option<BodyInView> {
        let (day, body) = (self.today()?, settler.body);
        let shelter = Houses::default().shelter(self, settler.at);
        Some(BodyInView {
            health: body.health.points(),
            food: body.food.points(),
            warmth: body.warmth.points(),
            shelter,
            cooling: settler.warming(shelter, &day, self.turn) < Meter::ZERO,
        })
    }

    pub(in crate::osadnik) fn calendar(&self) -> Option<Calendar> {
        let day = self.today()?;
        let to_come = |species| match self.turn < day.arrival(species) {
            true => day.animals(species, self.present()),
            false => 0,
        };
        Some(Calendar {
            setting: day.setting,
            number: day.year,
            day: day.number,
            season: day.season,
            phase: day.phase(self.turn),
            dawn: day.dawn,
            dusk: day.dusk,
            night: day.night,
            next_dawn: day.next_dawn,
            wolves: to_come(Species::Wolf),
            boars: to_come(Species::Boar),
            frost: day.has_frost,
            score: self.year.score.clone(),
            cause: self.year.lost,
        })
    }

    /// Those in a window, or all.
    pub(in crate::osadnik) fn animals_in(&self, window: Option<Window>) -> Vec<AnimalInView> {
        let seen = self.year.animals.iter().filter(|it| window.is_none_or(|w| w.contains(it.at)));
        seen.map(|animal| AnimalInView {
            id: animal.id,
            species: animal.species,
            at: animal.at,
            health: animal.health,
            leaving: animal.leaves_in.is_some(),
        })
        .collect()
    }

    pub(in crate::osadnik) fn resting(&self) -> Vec<Resting> {
        let resting = self.settlers.iter().filter(|it| it.body.asleep || it.body.down.is_some());
        resting
            .map(|&Settler { id: player, body, .. }| Resting {
                player,
                state: if body.asleep { "asleep" } else { "down" },
                cause: body.down,
            })
            .collect()
    }
}

/// The year's types, for the client.
#[cfg(test)]
pub(in crate::osadnik) fn typescript() -> String {
    use super::{
        body::Restores,
        event::{Danger, News, YearEvent},
        score::{Counted, Part},
        threat::Threat,
    };
    #[rustfmt::skip]
    let types = crate::typescript![
        Setting, Season, Phase, Cause, Species, Shelter, Meter, Restores, BodyInView, Calendar,
        Score, Counted, Part, AnimalInView, Resting, YearEvent, News, Danger, Threat,
    ];
    types.split_once('\n').map_or("", |(_, declarations)| declarations).into()
}
