//! A settler's health, food and warmth, and what a turn does to them.

use super::{
    calendar::{Day, Phase},
    event::{Danger, YearEvent},
    houses::{Houses, Shelter},
    numbers::numbers,
};
use crate::{
    PlayerId,
    osadnik::{Osadnik, event::Event, item, measure::Quality, names::Kind, settler::Settler},
};
use serde::{Deserialize, Serialize};
use std::ops::{Add, Sub};
use ts_rs::TS;

/// Points of health, food or warmth, or a change in them, exact to a thousandth.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
#[serde(from = "f64", into = "f64")]
#[ts(type = "number")]
pub struct Meter(pub(super) i32);

impl Meter {
    pub(super) const ZERO: Self = Self(0);
    pub(super) const FULL: Self = Self(100_000);

    pub(super) fn percent(self, percent: u32) -> Self {
        Self(self.0 * percent as i32 / 100)
    }

    /// Rounded up, so that only an empty meter shows 0.
    pub(in crate::osadnik) fn points(self) -> u8 {
        self.0.unsigned_abs().div_ceil(1000) as u8
    }

    fn change(&mut self, by: Self) {
        *self = (*self + by).clamp(Self::ZERO, Self::FULL);
    }
}

impl From<f64> for Meter {
    fn from(points: f64) -> Self {
        Self((points * 1000.0).round() as i32)
    }
}

impl From<Meter> for f64 {
    fn from(meter: Meter) -> Self {
        f64::from(meter.0) / 1000.0
    }
}

impl Add for Meter {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Meter {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// What took the last of a settler's health.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Hunger,
    Cold,
    Wolves,
}

/// What a meal or a remedy of quality 100 gives.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Restores {
    pub(in crate::osadnik) health: Meter,
    pub(in crate::osadnik) food: Meter,
    pub(in crate::osadnik) warmth: Meter,
}

/// Outside a year it never changes. Its JSON is a part of a save.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::osadnik) struct Body {
    pub health: Meter,
    pub food: Meter,
    pub warmth: Meter,
    pub asleep: bool,
    /// Why he has collapsed, if he has.
    pub down: Option<Cause>,
}

impl Default for Body {
    fn default() -> Self {
        let food = numbers().body.first_food;
        Self { health: Meter::FULL, food, warmth: Meter::FULL, asleep: false, down: None }
    }
}

impl Body {
    /// Whether a meal or a remedy would do him any good.
    pub fn needs(&self, Restores { health, food, warmth }: Restores) -> bool {
        let meters = [(self.health, health), (self.food, food), (self.warmth, warmth)];
        meters.iter().any(|&(has, gains)| gains > Meter::ZERO && has < numbers().body.full)
    }

    pub(super) fn restore(&mut self, Restores { health, food, warmth }: Restores, of: Quality) {
        let percent = 50 + 50 * of.0 / Quality::BEST.0;
        self.health.change(health.percent(percent));
        self.food.change(food.percent(percent));
        self.warmth.change(warmth.percent(percent));
    }

    /// Gets a friend up. Nothing is gained in all, so two can't keep each other alive for ever.
    pub(super) fn revive(&mut self, friend: &mut Self) {
        let given = self.health.percent(50).min(numbers().body.revival);
        (self.health, friend.health, friend.down) = (self.health - given, given, None);
        let mean = |one: Meter, other: Meter| (one + other).percent(50);
        (self.food, self.warmth) = (mean(self.food, friend.food), mean(self.warmth, friend.warmth));
        (friend.food, friend.warmth) = (self.food, self.warmth);
    }

    pub(super) fn can_revive(&self) -> bool {
        self.health.percent(50) > Meter::ZERO
    }
}

impl Settler {
    /// Whether hunger, cold and wolves can harm him.
    pub(super) fn is_exposed(&self) -> bool {
        !self.away && self.body.down.is_none()
    }

    pub(super) fn wake(&mut self, events: &mut Vec<Event>) {
        if std::mem::take(&mut self.body.asleep) {
            events.push(YearEvent::Woke { player: self.id }.into());
        }
    }

    pub(super) fn warn(&mut self, danger: Danger, events: &mut Vec<Event>) {
        events.push(YearEvent::Warned { player: self.id, danger }.into());
        if danger != Danger::Hungry {
            self.wake(events);
        }
    }

    pub(super) fn hurt(&mut self, harm: Meter, cause: Cause, events: &mut Vec<Event>) {
        let (before, low) = (self.body.health, numbers().body.low);
        self.body.health.change(Meter::ZERO - harm);
        if self.body.health == Meter::ZERO {
            (self.body.down, self.body.asleep) = (Some(cause), false);
            events.push(YearEvent::Collapsed { player: self.id, cause }.into());
        } else if before >= low && self.body.health < low {
            self.warn(Danger::Weak, events);
        }
    }

    /// The warmth that he gains in this turn; below zero if he loses some.
    pub(super) fn warming(&self, shelter: Shelter, day: &Day, turn: u32) -> Meter {
        let warmth = &numbers().warmth;
        let is_night = day.phase(turn) == Phase::Night;
        let air = if is_night { warmth.night[day.season] } else { warmth.day[day.season] };
        let fire = if shelter.has_fire() { warmth.fire } else { Meter::ZERO };
        if air >= Meter::ZERO {
            return air + fire;
        }
        let factors = [
            (true, day.cold()),
            (is_night && day.has_frost, warmth.frost),
            (shelter.is_house(), warmth.house),
            (item::any(&self.load, &|item| item.kind == Kind::Coat), warmth.coat),
        ];
        let that_apply = factors.into_iter().filter(|&(applies, _)| applies);
        that_apply.fold(air, |cold, (_, percent)| cold.percent(percent)) + fire
    }

    fn live_a_turn(&mut self, shelter: Shelter, day: &Day, turn: u32, events: &mut Vec<Event>) {
        let (needs, before) = (&numbers().body, self.body);
        let hunger = needs.hunger.percent(day.hunger());
        let hunger = if before.asleep { hunger.percent(needs.asleep_hunger) } else { hunger };
        self.body.food.change(Meter::ZERO - hunger);
        let warming = self.warming(shelter, day, turn);
        self.body.warmth.change(warming);

        let Body { food, warmth, .. } = self.body;
        for (was, is, if_low, if_empty) in [
            (before.food, food, Danger::Hungry, Danger::Starving),
            (before.warmth, warmth, Danger::Cold, Danger::Freezing),
        ] {
            if was > Meter::ZERO && is == Meter::ZERO {
                self.warn(if_empty, events);
            } else if was >= needs.low && is < needs.low {
                self.warn(if_low, events);
            }
        }
        if warmth == Meter::ZERO {
            self.hurt(needs.freezing, Cause::Cold, events);
        }
        if food == Meter::ZERO && self.body.down.is_none() {
            self.hurt(needs.starving, Cause::Hunger, events);
        }
        if food.min(warmth) >= needs.low {
            self.body.health.change(needs.healing.percent(if before.asleep { 200 } else { 100 }));
        }
        if !shelter.is_house() {
            self.wake(events);
        }
    }
}

impl Osadnik {
    /// Nothing outside a year.
    pub(in crate::osadnik) fn body(&self, player: PlayerId) -> Option<&Body> {
        self.level.year.and(self.settler(player)).map(|settler| &settler.body)
    }

    pub(super) fn tire_settlers(
        &mut self,
        day: &Day,
        houses: &mut Houses,
        events: &mut Vec<Event>,
    ) {
        for index in 0..self.settlers.len() {
            if self.settlers[index].is_exposed() {
                let shelter = houses.shelter(self, self.settlers[index].at);
                self.settlers[index].live_a_turn(shelter, day, self.turn, events);
            }
        }
    }
}
