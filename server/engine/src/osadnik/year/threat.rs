//! The dangers of a year, as far as a settler can tell them. They stop his orders and shape his plans.

use super::{
    animals::Species,
    calendar::Phase,
    event::{Danger, News, YearEvent},
    houses::{Houses, Shelter},
    numbers::numbers,
    way::steps_apart,
};
use crate::{
    Pos,
    osadnik::{Osadnik, event::Event, settler::Settler},
};
use serde::Serialize;
use strum::Display;
use ts_rs::TS;

/// A wolf this many steps from a settler in the open is a threat.
const CLOSE: u16 = 6;

/// What stops an order. `fire`: the one that warmed him in the night has gone out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Threat {
    Dusk,
    Boars,
    Wolves,
    Hunger,
    Cold,
    Weakness,
    Breach,
    Collapse,
    Fire,
}

impl Osadnik {
    pub(in crate::osadnik) fn threat(&self, event: &Event, settler: &Settler) -> Option<Threat> {
        let event = match *event {
            Event::Year(ref event) => Some(event).filter(|event| event.alarms(settler.id))?,
            Event::BurnedOut { at } if self.is_evening() && self.warms(at, settler.at) => {
                return Some(Threat::Fire);
            }
            _ => return None,
        };
        match *event {
            YearEvent::Announced { what: News::Dusk } => Some(Threat::Dusk),
            YearEvent::Announced { what: News::Boars } => {
                self.year.last_sown.map(|_| Threat::Boars)
            }
            YearEvent::Warned { danger, .. } => Some(match danger {
                Danger::Hungry | Danger::Starving => Threat::Hunger,
                Danger::Cold | Danger::Freezing => Threat::Cold,
                Danger::Weak => Threat::Weakness,
                Danger::Breach => Threat::Breach,
            }),
            YearEvent::Bitten { .. } => Some(Threat::Wolves),
            YearEvent::Broke { .. } => Some(Threat::Breach),
            YearEvent::Collapsed { .. } => Some(Threat::Collapse),
            _ => None,
        }
    }

    /// Whether it is dusk or night.
    pub(in crate::osadnik) fn is_evening(&self) -> bool {
        self.today().is_some_and(|day| day.phase(self.turn) != Phase::Day)
    }

    /// The cells of the wolves that have not turned to leave.
    pub(in crate::osadnik) fn wolves(&self) -> impl Iterator<Item = Pos> {
        let hunting = self.year.animals.iter().filter(|it| it.leaves_in.is_none());
        hunting.filter(|it| it.species == Species::Wolf).map(|it| it.at)
    }

    /// Whether a wolf is close, with no fire or house to keep it off.
    pub(in crate::osadnik) fn is_hunted(&self, at: Pos) -> bool {
        self.wolves().any(|wolf| steps_apart(wolf, at) <= CLOSE)
            && Houses::default().shelter(self, at) == Shelter::Open
    }

    pub(in crate::osadnik) fn has_wolves_tonight(&self) -> bool {
        self.today().is_some_and(|day| day.animals(Species::Wolf, 1) > 0)
    }

    /// Whether the rest of the night would leave him cold, if he had no fire.
    pub(in crate::osadnik) fn would_chill(&self, settler: &Settler, in_house: bool) -> bool {
        self.today().is_some_and(|day| {
            let shelter = if in_house { Shelter::House } else { Shelter::Open };
            let turns = (day.next_dawn - day.night.max(self.turn)).cast_signed();
            let loss = settler.warming(shelter, &day, day.night).0 * turns;
            settler.body.warmth.0 + loss < numbers().body.low.0
        })
    }
}
