//! What boars and wolves have in common: they come, walk, attack what stops them, and leave.
//!
//! They roll no dice, so a player can learn what they will do. Only those that have come exist, and
//! each looks only at the cells near it.

use super::{
    calendar::Day,
    event::{Danger, YearEvent},
    houses::Houses,
    numbers::numbers,
    way::steps_apart,
};
use crate::{
    Pos,
    osadnik::{
        Osadnik,
        edges::{Between, Segment},
        event::Event,
        measure::Quality,
    },
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// No animal appears nearer than this to a settler.
const NEAREST_ARRIVAL: u16 = 3;
/// How many cells are tried for the arrival of one animal.
const ARRIVAL_TRIES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Species {
    Boar,
    Wolf,
}

/// Its JSON is a part of a save.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::osadnik) struct Animal {
    pub id: u32,
    pub species: Species,
    pub at: Pos,
    pub health: u8,
    /// The turns until it does anything again.
    pub(super) pause: u8,
    /// Where a boar is going, and around which it looks for food.
    pub(super) goal: Pos,
    /// A boar leaves when this is used up.
    pub(super) patience: u8,
    /// The turns until it is gone, once it has turned to leave.
    pub(super) leaves_in: Option<u8>,
}

impl Animal {
    pub(super) fn leave(&mut self) {
        self.leaves_in.get_or_insert(numbers().animals.leaving_turns);
    }
}

/// One animal's turn. `animal` is a copy, which is written back afterwards.
pub(super) struct AnimalTurn<'a> {
    pub game: &'a mut Osadnik,
    pub animal: Animal,
    pub day: &'a Day,
    pub houses: &'a mut Houses,
    pub events: &'a mut Vec<Event>,
}

impl Osadnik {
    /// Brings today's animals of one species, each near one of the places that draw them. The last
    /// ones are gone by now.
    pub(super) fn bring_animals(&mut self, species: Species, day: &Day) {
        let sown = self.year.last_sown.filter(|_| species == Species::Boar);
        let settlers = self.settlers.iter().filter(|settler| settler.is_exposed());
        let lures: Vec<_> = sown.into_iter().chain(settlers.map(|settler| settler.at)).collect();
        let (count, mut dice) = (day.animals(species, self.present()), day.dice(species));
        self.year.animals.clear();
        for (&goal, id) in lures.iter().cycle().zip(self.turn..self.turn + count) {
            let ring = self.ring(goal, numbers().animals.distance);
            let mut tries = (0..ARRIVAL_TRIES).map(|_| ring[dice.below(ring.len())]);
            if let Some(at) = tries.find(|&at| self.is_wild(at)) {
                self.year.animals.push(Animal {
                    id,
                    species,
                    at,
                    health: species.breed().health,
                    pause: species.breed().pace,
                    goal,
                    patience: numbers().animals.patience,
                    leaves_in: None,
                });
            }
        }
    }

    /// Whether an animal may appear on a cell.
    fn is_wild(&self, at: Pos) -> bool {
        self.settlers.iter().all(|settler| steps_apart(settler.at, at) >= NEAREST_ARRIVAL)
            && self.year.animals.iter().all(|animal| animal.at != at)
            && !self.edges.surround(at, self.size(), self.turn)
            && self.edges.enclosure(at, self.size(), self.turn).is_none()
    }

    pub(super) fn move_animals(&mut self, day: &Day, houses: &mut Houses, events: &mut Vec<Event>) {
        for index in 0..self.year.animals.len() {
            let animal = self.year.animals[index];
            let mut turn = AnimalTurn { game: self, animal, day, houses, events };
            turn.play();
            self.year.animals[index] = turn.animal;
        }
        self.year.animals.retain(|animal| animal.leaves_in != Some(0));
    }
}

impl AnimalTurn<'_> {
    fn play(&mut self) {
        if let Some(turns) = &mut self.animal.leaves_in {
            *turns -= 1;
            let settlers = self.game.settlers.iter().map(|settler| settler.at);
            let nearest = settlers.min_by_key(|&at| steps_apart(at, self.animal.at));
            return self.back_away(nearest.unwrap_or(self.animal.goal));
        }
        self.animal.pause = self.animal.pause.saturating_sub(1);
        if self.animal.pause == 0 {
            // It pauses unless it takes a step.
            self.animal.pause = self.animal.species.breed().pause;
            match self.animal.species {
                Species::Boar => self.forage(),
                Species::Wolf => self.hunt(),
            }
        }
    }

    pub(super) fn back_away(&mut self, from: Pos) {
        let Animal { species, at, .. } = self.animal;
        let distance = |to: Pos| {
            let squared = |apart: u16| u32::from(apart).pow(2);
            squared(to.column.abs_diff(from.column)) + squared(to.row.abs_diff(from.row))
        };
        let open = self.game.land_beside(at).filter(|&to| !self.game.stops(species, at, to));
        if let Some(to) =
            open.filter(|&to| distance(to) > distance(at)).max_by_key(|&to| distance(to))
        {
            self.step(to);
        }
    }

    /// The next cell on the way round all segments. If it finds no such way, or `is_closed_in`
    /// says that there is none, the next on the way through them.
    pub(super) fn next_cell(&self, goal: Pos, is_closed_in: bool) -> Option<Pos> {
        let (game, Animal { species, at, .. }) = (&*self.game, self.animal);
        let round = || game.first_step(at, goal, |from, to| !game.stops(species, from, to));
        (!is_closed_in).then(round).flatten().or_else(|| game.first_step(at, goal, |_, _| true))
    }

    /// Steps onto a neighbouring cell, or attacks the segment that is in the way.
    pub(super) fn push_on(&mut self, to: Pos) {
        if self.game.stops(self.animal.species, self.animal.at, to) {
            self.gnaw(Between::of(self.animal.at, to));
        } else {
            self.step(to);
        }
    }

    fn step(&mut self, to: Pos) {
        (self.animal.at, self.animal.pause) = (to, self.animal.species.breed().pace);
    }

    fn gnaw(&mut self, between: Between) {
        let (game, by) = (&mut *self.game, self.animal.species);
        let Some(segment) = game.edges.get(between, game.turn) else { return };
        let (kind, before) = (segment.kind, segment.quality(game.turn));
        let left = Quality(before.0.saturating_sub(by.breed().blow.0 * self.day.blows() / 100));
        self.animal.patience = self.animal.patience.saturating_sub(1);
        if left == Quality::ZERO {
            let houses = game.houses_beside(between);
            game.edges.set(between, None);
            game.restow_beside(between, &houses);
            *self.houses = Houses::default();
            return self.events.push(YearEvent::Broke { by, between, kind }.into());
        }
        game.edges.set(between, Some(Segment::new(kind, left, game.turn)));
        self.events.push(YearEvent::Gnawed { by, between, kind, quality: left.whole() }.into());
        let low = Quality::points(numbers().body.low.points().into());
        if before >= low && left < low {
            let house = game.houses_beside(between);
            for settler in game.settlers.iter_mut().filter(|it| house.contains(&it.at)) {
                settler.warn(Danger::Breach, self.events);
            }
        }
    }
}
