//! Following a recipe of the rulebook, and feeding a fire.

use super::{Checked, CheckedMove, Held, Job, Portion, Spot, Work, expect};
use crate::osadnik::{
    action::{Move, Verb},
    measure::{Mass, Quality},
    names::Kind,
    refusal::Refusal,
    rulebook::{Amount, FireUse, RULEBOOK, Recipe},
};
use std::cmp::Reverse;

impl<'a> Spot<'a> {
    /// Every reason why he can't follow the recipe now.
    pub fn lacks(&self, recipe: &Recipe) -> Vec<Refusal> {
        let terrain = recipe.on.first().filter(|_| !recipe.on.contains(&self.terrain()));
        let skill = recipe.skill.filter(|&skill| self.settler.level(skill) < recipe.level);
        let fire = match (recipe.fire, self.fire()) {
            (Some(FireUse::Needs | FireUse::Douses), None) => Some(Refusal::NeedsFire),
            (Some(FireUse::Lights), Some(_)) => Some(Refusal::FireBurns),
            _ => None,
        };
        let mut lacks = Vec::from_iter(self.year_forbids(recipe));
        lacks.extend(terrain.copied().map(Refusal::NeedsTerrain));
        lacks.extend(recipe.tool.and_then(|tool| self.tool(tool, None).err()));
        lacks.extend(recipe.station.and_then(|station| self.station(station, None).err()));
        lacks.extend(recipe.uses.iter().filter_map(|&amount| self.shortage(amount, recipe)));
        lacks.extend(fire);
        lacks.extend(skill.map(|skill| Refusal::NeedsSkill(skill, recipe.level)));
        lacks
    }

    fn stock(&self, kind: Kind, recipe: &Recipe) -> impl Iterator<Item = &Held<'a>> {
        self.all(kind).filter(|held| !recipe.from_ground || !held.carried && held.is_loose())
    }

    fn shortage(&self, Amount { kg, kind }: Amount, recipe: &Recipe) -> Option<Refusal> {
        let counted: Mass = self.stock(kind, recipe).map(|held| held.item.mass).sum();
        let short = Amount { kg: kg - counted, kind };
        (counted < kg).then(|| {
            let has_more = self.all(kind).count() > self.stock(kind, recipe).count();
            if has_more { Refusal::NeedsOnGround(short) } else { Refusal::NeedsMore(short) }
        })
    }

    fn station(&self, kind: Kind, chosen: Option<&Held>) -> Result<&Held<'a>, Refusal> {
        let rank = |held: &&Held| (chosen.is_some_and(|one| one.is(held)), self.quality(held));
        self.all(kind).min_by_key(|held| Reverse(rank(held))).ok_or(Refusal::NeedsStation(kind))
    }

    /// The chosen item goes first, and a container that holds something goes last.
    fn pick(&self, recipe: &Recipe, chosen: Option<&Held>) -> Vec<(&Held<'a>, Mass)> {
        let mut picked = Vec::new();
        for &Amount { mut kg, kind } in &recipe.uses {
            let mut stock: Vec<_> = self.stock(kind, recipe).collect();
            stock.sort_by_key(|held| {
                (!chosen.is_some_and(|one| one.is(held)), !held.item.contents.is_empty())
            });
            for held in stock {
                if kg == Mass::ZERO {
                    break;
                }
                picked.push((held, held.item.mass.min(kg)));
                kg = kg - held.item.mass;
            }
        }
        picked
    }

    pub fn craft(&self, recipe: &'static Recipe, chosen: Option<&Held>) -> Checked {
        if let Some(&lack) = self.lacks(recipe).first() {
            return Err(lack);
        }
        expect(chosen, |kind| {
            recipe.tool.is_some_and(|tool| kind.serves_as(tool))
                || recipe.station == Some(kind)
                || recipe.uses.iter().any(|amount| amount.kind == kind)
        })?;
        let tool = recipe.tool.map(|tool| self.tool(tool, chosen));
        let station = recipe.station.map(|station| self.station(station, chosen));
        let tools = tool.into_iter().chain(station).collect::<Result<Vec<_>, _>>()?;

        let picked = self.pick(recipe, chosen);
        let used_up = picked.iter().filter(|(held, mass)| *mass == held.item.mass).count();
        let count = |amounts: &[Amount]| amounts.iter().map(|amount| amount.count()).sum::<u64>();
        let made = count(&recipe.gives).max(recipe.spoils.as_deref().map_or(0, count));
        self.check_item_limit(made as usize, used_up)?;

        let material = Quality::mean(picked.iter().map(|&(held, mass)| (mass, self.quality(held))));
        let material = material.unwrap_or(Quality::BEST);
        let means = self.means(tools.first().copied());
        let quality =
            recipe.skill.map_or(material, |skill| self.settler.workmanship(skill, means, material));
        Ok(CheckedMove::Work(Work {
            job: Job::Craft { recipe, quality },
            target: None,
            roll: recipe.skill.map(|skill| self.roll(Some(skill), &tools)),
            uses: picked.iter().map(|&(held, mass)| Portion { item: held.item.id, mass }).collect(),
        }))
    }

    /// The move that feeds the fire with an item, or with an armful of it.
    pub fn feeding(&self, fuel: &Held) -> Move {
        let armful = RULEBOOK.work.fire.armful;
        let kg = (fuel.item.kind.is_divisible() && fuel.item.mass > armful).then_some(armful);
        Move { kg, ..Move::with(Verb::Feed, fuel.item.id) }
    }

    pub fn feed(&self, fuel: &Held<'a>, kg: Option<Mass>) -> Checked {
        let kind = fuel.item.kind;
        let until = self.fire().ok_or(Refusal::NeedsFire)?;
        kind.spec().fuel.ok_or(Refusal::WrongItem(kind))?;
        if !fuel.item.contents.is_empty() {
            return Err(Refusal::NotEmpty(kind));
        }
        let (uses, mass) = (self.portions(fuel, kg)?, kg.unwrap_or(fuel.item.mass));
        let turns = self.game.fuel_turns(self.settler.at, kind, mass);
        if until - self.game.turn + turns > RULEBOOK.work.fire.longest {
            return Err(Refusal::FireRoars);
        }
        let work = Job::Feed { until: until + turns }.on(Amount { kg: mass, kind });
        Ok(CheckedMove::Work(Work { uses, ..work }))
    }
}
