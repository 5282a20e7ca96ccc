//! Staying alive in a year: eating, getting through the night, and hunting.

use super::{
    rehearsal::Rehearsal,
    stop::{Planned, Stop},
};
use crate::{
    Pos,
    osadnik::{
        action::{Move, Verb},
        measure::Mass,
        names::Kind,
        refusal::Refusal,
        rulebook::{Amount, RULEBOOK, Recipe},
        year::{cells_apart, steps_apart},
    },
};

/// He sees to his food or warmth when it is under this many points, which is before he is warned.
pub(super) const WANTING: u8 = 40;
/// An order to eat ends with this much food.
const FED: u8 = 75;
/// So many turns after nightfall he wants to be in shelter: before wolves reach him, or else before
/// he is cold.
const WOLVES_ARRIVE: u32 = 8;
const COLD_ARRIVES: u32 = 25;
/// By day he warms himself for this many turns at a time.
const WARMING: u32 = 20;
/// What a meal from the winter's food counts as in autumn, in turns.
const THRIFT: u32 = 60;

impl Recipe {
    /// The points of food that it gives at best.
    pub(super) fn food(&self) -> u32 {
        self.restores.map_or(0, |gains| gains.food.points().into())
    }
}

impl Rehearsal {
    /// Gets and eats one meal, and more of the same if it is at hand.
    pub fn eat(&mut self, is_first: bool) -> Planned {
        self.game.today().ok_or(Refusal::NeedsYear)?;
        if !is_first && self.settler().body.food.points() >= FED {
            return Err(Stop::Done);
        }
        let is_thrifty = self.game.is_autumn() && !self.has_food_for_winter()?;
        let costs = self.costs()?;
        let dearness = |recipe: &Recipe| {
            let thrift = is_thrifty && recipe.uses.iter().any(|it| it.kind.is_made_of_a_crop());
            // A large meal is worth some more work.
            (recipe.food() > 0).then(|| (100 - recipe.food()) / 2 + THRIFT * u32::from(thrift))
        };
        let (_, meal) = costs.best(dearness).ok_or(Stop::NoFood)?;
        if !is_first && !self.has_room_for(meal) {
            return Err(Stop::Done);
        }
        self.craft(meal, 1, None)?;
        self.count_last(1);
        while self.has_room_for(meal) && self.can(Move::new(meal.verb()))? {
            self.play(Move::new(meal.verb()))?;
        }
        Ok(())
    }

    fn has_room_for(&self, meal: &Recipe) -> bool {
        u32::from(self.settler().body.food.points()) + meal.food() <= 105
    }

    /// Sleeps in the nearest house, or else waits for the dawn by a fire.
    pub fn spend_night(&mut self) -> Planned {
        let day = self.game.today().ok_or(Refusal::NeedsYear)?;
        if !self.game.is_evening() {
            return Err(Refusal::NotNight.into());
        }
        let grace = if self.game.has_wolves_tonight() { WOLVES_ARRIVE } else { COLD_ARRIVES };
        let deadline = day.night + grace;
        let house = self.camp()?.house;
        let hearth = self.hearth(&house)?;
        let is_in_time =
            |&(_, steps): &(Pos, u32)| steps <= WOLVES_ARRIVE || self.game.turn + steps <= deadline;
        let Some((bed, _)) = hearth.filter(is_in_time) else {
            let site = self.keep_fire(None, day.next_dawn)?;
            self.sup(site, deadline, |at| cells_apart(at, site) <= 1)?;
            return self.wait_until(day.next_dawn);
        };
        let is_inside = |at| house.contains(&at);
        if self.game.would_chill(self.settler(), true) {
            let light = |me: &mut Self| me.keep_fire(Some(bed), day.next_dawn).map(drop);
            self.if_safe(bed, deadline, is_inside, light)?;
        }
        self.sup(bed, deadline, is_inside)?;
        self.walk(bed)?;
        self.play(Move::new(Verb::Sleep))?;
        self.count_last(1);
        Ok(())
    }

    /// Eats before the night, if he is hungry and it is safe.
    fn sup(&mut self, site: Pos, deadline: u32, is_safe: impl Fn(Pos) -> bool) -> Planned {
        if self.settler().body.food.points() < WANTING {
            let first = self.steps.len();
            self.if_safe(site, deadline, is_safe, |me| me.eat(true))?;
            self.steps[first..].iter_mut().for_each(|step| step.counts = false);
        }
        Ok(())
    }

    /// Does some work and comes back, unless it can't be done or takes him out after the deadline.
    fn if_safe(
        &mut self,
        site: Pos,
        deadline: u32,
        is_safe: impl Fn(Pos) -> bool,
        work: impl FnOnce(&mut Self) -> Planned,
    ) -> Planned {
        // Without wolves, a short errand is safe at any time.
        let errand = if self.game.has_wolves_tonight() { 0 } else { self.game.turn + COLD_ARRIVES };
        let mut me = self.fork()?;
        if work(&mut me).and_then(|()| me.walk(site)).is_ok() {
            let mut steps = me.steps[self.steps.len()..].iter().zip(self.game.turn..);
            if steps.all(|(step, turn)| turn < deadline.max(errand) || is_safe(step.end())) {
                *self = me;
            }
        }
        Ok(())
    }

    /// Sits by a fire for a while, in a house if he has one.
    pub fn warm_up(&mut self) -> Planned {
        let house = self.camp()?.house;
        let hearth = self.hearth(&house)?.map(|(at, _)| at);
        self.keep_fire(hearth, self.game.turn + WARMING)?;
        self.wait_until(self.game.turn + WARMING)
    }

    /// Sees to it that a fire burns until a turn: on this cell, or else near by. Ends on its cell.
    fn keep_fire(&mut self, site: Option<Pos>, until: u32) -> Planned<Pos> {
        let near = self.nearest_fire()?.filter(|&(_, steps)| steps <= WOLVES_ARRIVE);
        let site = match site.or(near.map(|(at, _)| at)) {
            Some(site) => site,
            None => {
                self.craft(Recipe::lighting().ok_or(Refusal::NeedsFire)?, 1, None)?;
                self.at()
            }
        };
        let lit = self.game.turn + RULEBOOK.work.fire.lit_for;
        let short = until.saturating_sub(self.game.fires.get(site).unwrap_or(lit));
        if short > 0 {
            let kind = self.fuel()?;
            let kg = short.div_ceil(self.game.fuel_turns(site, kind, Mass(Mass::KG)).max(1));
            self.burn(Amount { kg: Mass(u64::from(kg) * Mass::KG), kind }, Some(site))?;
        }
        self.kindle(site)?;
        self.walk(site)?;
        Ok(site)
    }

    /// The rehearsal must end with this, as a long wait takes only one of its turns.
    pub fn wait_until(&mut self, turn: u32) -> Planned {
        let turns = turn.saturating_sub(self.game.turn).max(1);
        if self.may_skip_turns && turns > 1 {
            self.play(Move::wait(turns))?;
            self.count_last(1);
            return Ok(());
        }
        (0..turns).try_for_each(|_| self.play(Move::new(Verb::Wait)))?;
        self.count_last(turns as usize);
        Ok(())
    }

    /// Goes for the animal in view that is nearest to a cell, and strikes it once.
    pub fn hunt(&mut self, near: Pos) -> Planned {
        self.game.today().ok_or(Refusal::NeedsYear)?;
        let animals = self.game.year.animals.iter().map(|animal| animal.at);
        let prey = animals.min_by_key(|&at| steps_apart(at, near)).ok_or(Refusal::NoAnimalNear)?;
        self.job(None, [Kind::Spear], |me| me.carry_tool(Kind::Spear))?;
        let in_reach = |me: &Self, at| me.game.is_within_spear(at, prey);
        let site = self.nearest(in_reach)?.ok_or(Stop::NoWay)?;
        self.walk(site)?;
        self.play(Move::new(Verb::Strike))
    }

    /// Makes a spear, and in the night goes for a wolf, if he is fit for that.
    pub fn hunt_wolf(&mut self) -> Planned {
        let day = self.game.today().ok_or(Refusal::NeedsYear)?;
        let first = self.steps.len();
        self.job(None, [Kind::Spear], |me| me.carry_tool(Kind::Spear))?;
        if self.steps.len() > first {
            return Ok(());
        }
        let body = self.settler().body;
        let is_fit = body.health.points().min(body.warmth.points()) >= WANTING;
        let is_due = self.game.is_evening()
            && self.game.has_wolves_tonight()
            && self.game.turn < day.night + 2 * WOLVES_ARRIVE;
        let wolf = self.game.wolves().min_by_key(|&at| steps_apart(at, self.at()));
        match wolf {
            Some(wolf) if is_fit => self.hunt(wolf),
            None if is_fit && is_due => self.wait_until(day.night),
            _ => Err(Stop::NotYet),
        }
    }
}
