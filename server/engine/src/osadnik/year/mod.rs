//! A year in the wild: the rules of a level that has a `Rok` line.
//!
//! Invariant: on any other level nothing here changes the game, rolls its dice, or adds to a view
//! or a save. The numbers, items and recipes are in this folder's `rulebook.toml`.

mod animals;
mod boars;
mod body;
mod calendar;
mod event;
mod generate;
mod houses;
mod moves;
mod numbers;
mod save;
mod score;
mod threat;
mod view;
mod way;
mod wolves;

pub use calendar::Setting;
#[cfg(test)]
pub(super) use view::typescript;
pub(super) use {
    body::{Body, Restores},
    calendar::YearSetup,
    event::YearEvent,
    moves::YearJob,
    numbers::{Numbers, numbers},
    threat::Threat,
    view::{AnimalInView, BodyInView, Calendar, Resting},
    way::{cells_apart, steps_apart},
};

use self::{
    animals::{Animal, Species},
    body::Cause,
    calendar::Day,
    event::News,
    houses::Houses,
    score::Score,
};
use super::{LAST_TURN, Osadnik, event::Event, item::DECAY_TURNS};
use crate::{Game, Pos, Status};
use serde::{Deserialize, Serialize};

/// What a year adds to a game, besides the settlers' bodies. Its JSON is a part of a save.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Year {
    /// The moves made since the last turn, when moves make time pass.
    moves: u32,
    pub animals: Vec<Animal>,
    /// Boars come to this cell first.
    last_sown: Option<Pos>,
    /// Of the last spring.
    score: Option<Score>,
    /// Of all springs together.
    pub points: u32,
    /// What brought the last settler down, once all are.
    pub lost: Option<Cause>,
}

/// An entry of the journal that no single move earns.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Milestone {
    Dawn,
    Spring,
    /// Food lies in a chest in a house.
    Store,
}

impl Osadnik {
    /// Nothing outside a year.
    pub(super) fn today(&self) -> Option<Day> {
        self.level.year.map(|setup| setup.day(self.turn))
    }

    /// The turn on which something is grown that starts now and needs so many turns.
    pub(super) fn after_growing(&self, turns: u32) -> u32 {
        self.level.year.map_or(self.turn + turns, |setup| setup.after_growing(self.turn, turns))
    }

    fn present(&self) -> usize {
        self.settlers.iter().filter(|settler| !settler.away).count()
    }

    /// The turns that pass after a move that would take `turns` alone. With N settlers present, a
    /// turn passes every N moves. The move that meets the last goal always takes its turn.
    pub(super) fn share_of(&mut self, turns: u32) -> u32 {
        self.year.moves += 1;
        if (self.year.moves as usize) < self.present() && !self.goals_are_met() {
            return 0;
        }
        self.year.moves = 0;
        turns
    }

    /// Lets turns pass, but none after an alarm. More pass for as long as everyone sleeps.
    pub(super) fn advance_year(
        &mut self,
        setup: YearSetup,
        mut turns: u32,
        events: &mut Vec<Event>,
    ) {
        let mut houses = Houses::default();
        while self.status() == Status::Playing
            && self.turn < LAST_TURN
            && (turns > 0 || self.all_sleep())
        {
            let earlier = events.len();
            self.pass_a_turn(setup, &mut houses, events);
            let alarms = |event| self.settlers.iter().any(|it| self.stops_run(event, it.id));
            turns = if events[earlier..].iter().any(alarms) { 0 } else { turns.saturating_sub(1) };
        }
    }

    fn all_sleep(&self) -> bool {
        let mut standing = self.settlers.iter().filter(|settler| settler.is_exposed()).peekable();
        standing.peek().is_some() && standing.all(|settler| settler.body.asleep)
    }

    fn pass_a_turn(&mut self, setup: YearSetup, houses: &mut Houses, events: &mut Vec<Event>) {
        self.turn += 1;
        let (day, earlier) = (setup.day(self.turn), events.len());
        if self.turn.is_multiple_of(DECAY_TURNS) {
            self.decay_loads(events);
            *houses = Houses::default();
        }
        self.run_timers(events);
        self.move_animals(&day, houses, events);
        self.tire_settlers(&day, houses, events);
        let last_cause = events[earlier..].iter().rev().find_map(|event| match event {
            Event::Year(YearEvent::Collapsed { cause, .. }) => Some(*cause),
            _ => None,
        });
        self.follow_calendar(&day, events);
        self.won = self.goals_are_met();
        if self.won {
            events.push(Event::Won);
        } else if let Some(cause) = last_cause.filter(|_| self.all_are_down()) {
            self.year.lost = Some(cause);
            events.push(YearEvent::Lost { cause }.into());
        }
    }

    fn all_are_down(&self) -> bool {
        self.settlers.iter().all(|settler| settler.body.down.is_some())
    }

    /// The level is also lost when the last settler who was on his feet leaves for good.
    pub(super) fn after_leaving(&mut self) {
        if self.status() == Status::Playing && self.all_are_down() {
            self.year.lost = self.settlers.first().and_then(|settler| settler.body.down);
        }
    }

    fn follow_calendar(&mut self, day: &Day, events: &mut Vec<Event>) {
        let (turn, present) = (self.turn, self.present());
        let comes = |species| day.animals(species, present) > 0;
        let boars_heard = day.arrival(Species::Boar) - numbers().animals.boars_heard;
        let news = [
            (News::Dawn, turn == day.dawn),
            (News::Winter, turn == day.dawn && day.is_eve_of_winter()),
            (News::Boars, turn == boars_heard && comes(Species::Boar)),
            (News::Dusk, turn == day.dusk),
            (News::Wolves, turn == day.dusk && comes(Species::Wolf)),
            (News::Frost, turn == day.dusk && day.has_frost),
            (News::Night, turn == day.night),
        ];
        let due = news.into_iter().filter(|&(_, is_due)| is_due);
        events.extend(due.map(|(what, _)| Event::from(YearEvent::Announced { what })));

        if turn == day.dawn || turn == day.dusk {
            self.year.animals.iter_mut().for_each(Animal::leave);
        }
        for species in [Species::Boar, Species::Wolf] {
            if turn == day.arrival(species) {
                self.bring_animals(species, day);
            }
        }
        if turn == day.dawn {
            self.greet_dawn(day, events);
        }
    }

    fn greet_dawn(&mut self, day: &Day, events: &mut Vec<Event>) {
        self.settlers.iter_mut().for_each(|settler| settler.wake(events));
        // One who is away is safe from everything, so he can't see a dawn for those who are down.
        if !self.settlers.iter().any(|settler| settler.is_exposed()) {
            return;
        }
        let standing = (0..self.settlers.len()).filter(|&it| self.settlers[it].body.down.is_none());
        let standing: Vec<_> = standing.collect();
        self.reach_milestone(Milestone::Dawn, standing.iter().copied(), events);
        if day.number == 1 {
            self.reach_milestone(Milestone::Spring, standing, events);
            let score = self.score();
            self.year.points = self.year.points.saturating_add(score.total);
            self.year.score = Some(score.clone());
            events.push(YearEvent::Spring { year: day.year - 1, score }.into());
        }
    }
}
