//! The moves that only a year has, and what other moves do besides in a year.

use super::{
    Milestone,
    animals::Species,
    calendar::{Phase, Season},
    event::YearEvent,
    houses::stow,
    numbers::numbers,
    way::{cells_apart, steps_apart},
};
use crate::{
    Chance, PlayerId, Pos, Window,
    osadnik::{
        MOVES_PER_TURN, Osadnik,
        action::Move,
        check::{Checked, CheckedMove, Job, Roll, Spot, Work},
        event::Event,
        item,
        measure::Quality,
        names::{Kind, Skill},
        refusal::Refusal,
        rulebook::Recipe,
    },
};
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub(in crate::osadnik) enum YearJob {
    Sleep,
    Strike { animal: u32, harm: u8 },
    Revive(PlayerId),
}

impl YearJob {
    fn checked(self, roll: Option<Roll>) -> Checked {
        Ok(CheckedMove::Work(Work { job: Job::Year(self), target: None, roll, uses: Vec::new() }))
    }
}

impl Spot<'_> {
    /// What the year has against a recipe.
    pub(in crate::osadnik) fn year_forbids(&self, recipe: &Recipe) -> Option<Refusal> {
        let is_needless = recipe.restores.is_some_and(|gains| !self.settler.body.needs(gains));
        self.game.season_forbids(recipe).or(is_needless.then_some(Refusal::NotNeeded))
    }

    pub(in crate::osadnik) fn sleep(&self) -> Checked {
        let day = self.game.today().ok_or(Refusal::NeedsYear)?;
        if self.game.house(self.settler.at).is_none() {
            return Err(Refusal::NeedsHouse);
        }
        if day.phase(self.game.turn) == Phase::Day {
            return Err(Refusal::NotNight);
        }
        YearJob::Sleep.checked(None)
    }

    /// He strikes with his best spear, at the weakest animal that he can reach.
    pub(in crate::osadnik) fn strike(&self) -> Checked {
        self.game.level.year.ok_or(Refusal::NeedsYear)?;
        let at = self.settler.at;
        let near = self.game.year.animals.iter().filter(|it| self.game.is_within_spear(at, it.at));
        let animal = near.min_by_key(|animal| animal.health).ok_or(Refusal::NoAnimalNear)?;
        let carried = self.kinds().flat_map(|kind| self.all(kind)).filter(|held| held.carried);
        let best = carried.max_by_key(|held| (held.item.kind.spec().harm, self.quality(held)));
        let spear = self.tool(Kind::Spear, best)?;
        self.check_item_limit(1, 0)?;
        let harm = spear.item.kind.spec().harm.unwrap_or(0);
        let roll = self.roll(Some(Skill::Hunting), &[spear]);
        YearJob::Strike { animal: animal.id, harm }.checked(Some(roll))
    }

    pub(in crate::osadnik) fn revive(&self) -> Checked {
        self.game.level.year.ok_or(Refusal::NeedsYear)?;
        let mut here = self.game.settlers.iter().filter(|other| other.at == self.settler.at);
        let friend = here.find(|it| it.body.down.is_some() && self.settler.body.can_revive());
        YearJob::Revive(friend.ok_or(Refusal::NobodyDown)?.id).checked(None)
    }
}

impl Osadnik {
    pub(in crate::osadnik) fn is_winter(&self) -> bool {
        self.today().is_some_and(|day| day.season == Season::Winter)
    }

    /// What the level or the season has against a recipe.
    pub(in crate::osadnik) fn season_forbids(&self, recipe: &Recipe) -> Option<Refusal> {
        if !self.level.knows(recipe) {
            return Some(Refusal::NeedsYear);
        }
        (recipe.not_in_winter && self.is_winter()).then_some(Refusal::NotInWinter)
    }

    pub(in crate::osadnik) fn is_autumn(&self) -> bool {
        self.today().is_some_and(|day| day.season == Season::Autumn)
    }

    /// What a wolf can bite across, a spear can reach across.
    pub(in crate::osadnik) fn is_within_spear(&self, from: Pos, to: Pos) -> bool {
        to == from || steps_apart(from, to) == 1 && !self.stops(Species::Wolf, from, to)
    }

    /// Carries out a checked move, together with what follows from it in a year.
    pub(in crate::osadnik) fn work_in_year(
        &mut self,
        index: usize,
        action: &Move,
        work: Work,
        chance: &mut impl Chance,
        events: &mut Vec<Event>,
    ) {
        let job = work.job.clone();
        let edge = match job {
            Job::Build { edge, .. } | Job::Demolish { edge, .. } => Some(edge),
            _ => None,
        };
        let houses = edge.map_or_else(BTreeSet::new, |edge| self.houses_beside(edge));
        let success = self.work(index, action, work, chance, events);
        let settler = &mut self.settlers[index];
        let (at, is_timed) = (settler.at, settler.moves > 0);
        stow(&mut settler.load, false, false, self.turn);
        if is_timed && matches!(job, Job::Year(YearJob::Strike { .. })) {
            // In real time he strikes once in a turn, as a wolf steps once.
            settler.moves = MOVES_PER_TURN;
        }
        match job {
            _ if !success => {}
            Job::Year(YearJob::Sleep) => settler.body.asleep = true,
            Job::Year(YearJob::Strike { animal, harm }) => self.hit(index, animal, harm, events),
            Job::Year(YearJob::Revive(friend)) => self.revive(index, friend, events),
            Job::Craft { recipe, quality } => self.follow_up(index, recipe, quality),
            _ => {}
        }
        let beside = edge.is_some_and(|edge| self.restow_beside(edge, &houses));
        if self.restow(at, self.house(at).is_some()) || beside {
            self.reach_milestone(Milestone::Store, [index], events);
        }
    }

    fn follow_up(&mut self, index: usize, recipe: &Recipe, quality: Quality) {
        let settler = &mut self.settlers[index];
        let at = settler.at;
        if let Some(gains) = recipe.restores {
            settler.body.restore(gains, quality);
        }
        if recipe.leaves.is_some_and(|terrain| numbers().crops.contains(&terrain)) {
            self.year.last_sown = Some(at);
        }
        if let Some(reach) = recipe.ripens {
            let rows = Window::around(at, self.size()).rows();
            let growing = rows.flat_map(|row| self.growing.by_cell().range(row)).map(|(&it, _)| it);
            let is_crop = |cell| numbers().crops.contains(&self.board.get(cell));
            let near = growing.filter(|&cell| cells_apart(at, cell) <= reach && is_crop(cell));
            for cell in near.collect::<Vec<_>>() {
                self.growing.set(cell, self.turn + 1);
            }
        }
    }

    /// A boar that lives runs away. What a dead animal leaves falls on the settler's cell.
    fn hit(&mut self, index: usize, id: u32, harm: u8, events: &mut Vec<Event>) {
        let Some(animal) = self.year.animals.iter_mut().find(|it| it.id == id) else { return };
        animal.health = animal.health.saturating_sub(harm);
        let (at, species, killed) = (animal.at, animal.species, animal.health == 0);
        if species == Species::Boar {
            animal.leave();
        }
        let (player, stands_at) = (self.settlers[index].id, self.settlers[index].at);
        events.push(YearEvent::Struck { player, at, species, killed }.into());
        if killed {
            self.year.animals.retain(|animal| animal.id != id);
            let (loot, turn) = (self.new_item(species.breed().loot, Quality::BEST), self.turn);
            self.ground.change(stands_at, turn, |pile| item::add(pile, loot, turn));
        }
    }

    fn revive(&mut self, index: usize, friend: PlayerId, events: &mut Vec<Event>) {
        let (by, mut body) = (self.settlers[index].id, self.settlers[index].body);
        if let Some(friend) = self.settler_mut(friend) {
            body.revive(&mut friend.body);
        }
        self.settlers[index].body = body;
        events.push(YearEvent::Revived { player: friend, by }.into());
    }
}
