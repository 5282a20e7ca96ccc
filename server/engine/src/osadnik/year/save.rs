//! Checking the year's part of a save.

use super::{
    Year,
    animals::{Animal, Species},
    body::{Body, Meter},
    calendar::{Day, Phase},
    numbers::numbers,
    score::{Part, Score},
};
use crate::{
    Pos, Reason,
    osadnik::{Osadnik, item, names::Terrain, save::MAX_SETTLERS, settler::Settler},
    reason,
};
use std::collections::BTreeSet;
use strum::EnumCount;

impl Osadnik {
    /// Adds the year to a game whose other parts are restored. There is a body for each settler.
    pub(in crate::osadnik) fn restore_year(
        &mut self,
        year: Option<Year>,
        bodies: Vec<Option<Body>>,
    ) -> Result<(), Reason> {
        let is_year = self.level.year.is_some();
        let is_whole = year.is_some() == is_year && bodies.iter().all(|it| it.is_some() == is_year);
        self.year = year.unwrap_or_default();
        for (settler, body) in self.settlers.iter_mut().zip(bodies) {
            settler.body = body.unwrap_or_default();
        }
        let fault = match self.today() {
            _ if !is_whole => Some("year"),
            Some(day) => self.impossible_key(&day),
            None => self.settlers.iter().any(|it| self.knows_too_much(it)).then_some("settlers"),
        };
        fault.map_or(Ok(()), |key| {
            Err(reason!(
                "save-bad-year",
                "\"{key}\" is impossible for this level's year",
                key = key
            ))
        })
    }

    fn impossible_key(&self, day: &Day) -> Option<&'static str> {
        let Year { moves, animals, last_sown, score, points, lost, .. } = &self.year;
        let is_night = day.phase(self.turn) != Phase::Day;
        let ids = BTreeSet::from_iter(animals.iter().map(|animal| animal.id));
        let are_few = |species: Species| {
            let count = animals.iter().filter(|animal| animal.species == species).count();
            count <= species.breed().most as usize
        };
        let is_lost = !self.won && !self.settlers.is_empty() && self.all_are_down();
        let is_over = self.won || lost.is_some();
        let is_score = |score: &Score| {
            let counts = score.parts.iter().map(|line| line.count);
            score.parts.len() == Part::COUNT && *score == Score::new(counts)
        };
        let checks = [
            ("body", self.settlers.iter().all(|settler| is_possible(&settler.body, is_night))),
            ("stored", !self.settlers.iter().any(|it| item::any(&it.load, &|item| item.stored))),
            ("moves", (*moves as usize) < MAX_SETTLERS),
            (
                "animals",
                ids.len() == animals.len() && animals.iter().all(|it| self.can_be(it, day)),
            ),
            ("animals", are_few(Species::Boar) && are_few(Species::Wolf)),
            ("last_sown", last_sown.is_none_or(|at| self.is_land(at))),
            ("score", score.is_some() == (day.year > 1) || score.is_none() && is_over),
            ("score", score.as_ref().is_none_or(is_score)),
            ("points", score.as_ref().map_or(*points == 0, |last| *points >= last.total)),
            // Someone may have joined, or left, since it was lost.
            ("lost", if lost.is_some() { !self.won } else { !is_lost }),
        ];
        checks.into_iter().find(|&(_, passes)| !passes).map(|(key, _)| key)
    }

    fn is_land(&self, at: Pos) -> bool {
        self.size().contains(at) && self.board.get(at) != Terrain::Water
    }

    fn can_be(&self, animal: &Animal, day: &Day) -> bool {
        let (breed, all) = (animal.species.breed(), &numbers().animals);
        let is_its_time = match animal.species {
            Species::Boar => (day.arrival(Species::Boar)..day.dusk).contains(&self.turn),
            Species::Wolf => self.turn >= day.night,
        };
        self.is_land(animal.at)
            && self.size().contains(animal.goal)
            && (1..=breed.health).contains(&animal.health)
            && animal.pause <= breed.pause.max(breed.pace)
            && animal.patience <= all.patience
            && animal
                .leaves_in
                .map_or(is_its_time, |turns| (1..=all.leaving_turns).contains(&turns))
    }

    /// Whether he has a skill or an entry of the journal that this level, which is no year, lacks.
    fn knows_too_much(&self, settler: &Settler) -> bool {
        settler.practice.keys().any(|skill| numbers().skills.contains(skill))
            || settler
                .achievements
                .iter()
                .any(|it| it.is_of_year() && !self.level.aims.contains(it))
    }
}

fn is_possible(body: &Body, is_night: bool) -> bool {
    let meters = [body.health, body.food, body.warmth];
    meters.iter().all(|meter| (Meter::ZERO..=Meter::FULL).contains(meter))
        && body.down.is_some() == (body.health == Meter::ZERO)
        && (!body.asleep || is_night && body.down.is_none())
}
