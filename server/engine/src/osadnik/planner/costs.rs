//! Rough guesses of how many turns it takes to get each thing, for choosing between ways to get it.
//! Amounts are not counted.

use super::{
    rehearsal::Rehearsal,
    stop::{Planned, Stop},
};
use crate::osadnik::{
    item::Item,
    names::{Kind, Terrain},
    refusal::Refusal,
    rulebook::{FireUse, RULEBOOK, Recipe},
};
use strum::{EnumCount, VariantArray};

/// A piece of work, with the handling that goes with it.
pub(super) const WORK: u32 = 4;
/// Practising for one level of a skill.
const LEVEL: u32 = 60;
/// What one round over all recipes takes from the budget.
const ROUND_COST: usize = 300;
/// In a year he does not stand and wait for a plant that takes longer than this to grow.
const PATIENCE: u32 = 40;

/// Nothing stands for what he can't get at all.
pub(super) struct Costs {
    kinds: [Option<u32>; Kind::COUNT],
    terrain: [Option<u32>; Terrain::COUNT],
    fire: Option<u32>,
    patience: u32,
    is_winter: bool,
    /// The recipes that he may follow, each with the cost of the practice that it needs first.
    recipes: Vec<(&'static Recipe, u32)>,
}

impl Recipe {
    /// Whether it may be followed just to get its products, or for practice. An elixir is never
    /// drunk for its flask.
    pub(super) fn is_a_means(&self) -> bool {
        !self.is_used_on_oneself() && self.fire != Some(FireUse::Douses) && self.ripens.is_none()
    }

    pub(super) fn is_used_on_oneself(&self) -> bool {
        self.grants.is_some() || self.restores.is_some()
    }

    /// The terrain that it leaves, and what that grows into, each with the turns to wait for it.
    pub(super) fn terrain_made(&self) -> impl Iterator<Item = (Terrain, u32)> + use<> {
        let grown = self.leaves.and_then(|left| RULEBOOK.growth.get(&left));
        let left = self.leaves.filter(|_| self.gives.is_empty()).map(|left| (left, 0));
        left.into_iter().chain(grown.map(|growth| (growth.into, growth.turns)))
    }
}

impl Rehearsal {
    /// The most turns that he waits for a plant.
    pub fn patience(&self) -> u32 {
        self.game.level.year.map_or(u32::MAX, |_| PATIENCE)
    }

    /// Refuses a recipe that this level or this season does not have.
    pub fn check_season(&self, recipe: &Recipe) -> Planned {
        self.game.season_forbids(recipe).map_or(Ok(()), |refusal| Err(refusal.into()))
    }

    pub fn costs(&mut self) -> Planned<Costs> {
        let ways = self.ways()?;
        let is_begun = |recipe| {
            self.jobs.iter().any(|job| job.recipe.is_some_and(|own| std::ptr::eq(own, recipe)))
        };
        let recipes =
            RULEBOOK.recipes.iter().filter(|&it| !is_begun(it) && self.check_season(it).is_ok());
        let with_practice = |recipe: &'static Recipe| {
            let level = recipe.skill.map_or(0, |skill| self.settler().level(skill));
            (recipe, LEVEL * u32::from(recipe.level.saturating_sub(level)))
        };
        let distance = |at| self.chart.distance(&ways, at);
        let mut costs = Costs {
            kinds: [None; Kind::COUNT],
            terrain: ways.nearest.map(|at| distance(at?)),
            fire: self.game.fires.by_cell().keys().filter_map(|&at| distance(at)).min(),
            is_winter: self.game.is_winter(),
            patience: self.patience(),
            recipes: recipes.map(with_practice).collect(),
        };
        self.spend(self.game.fires.by_cell().len())?;
        costs.add_items(&self.settler().load, 0);
        for &at in &ways.piles {
            costs.add_items(&self.pile(at)?, distance(at).unwrap_or(0) + 1);
        }
        let patience = costs.patience;
        for (&growing, growth) in RULEBOOK.growth.iter().filter(|(_, it)| it.turns <= patience) {
            let cost = costs.terrain[growing as usize].map(|cost| cost + growth.turns);
            lower(&mut costs.terrain[growth.into as usize], cost);
        }
        while costs.follow_recipes() {
            self.spend(ROUND_COST)?;
        }
        Ok(costs)
    }
}

impl Costs {
    fn add_items(&mut self, items: &[Item], cost: u32) {
        for item in items {
            lower(&mut self.kinds[item.kind as usize], Some(cost));
            self.add_items(&item.contents, cost);
        }
    }

    /// Returns whether anything has become cheaper.
    fn follow_recipes(&mut self) -> bool {
        let filling = self.filling();
        let mut is_cheaper = lower(&mut self.kinds[Kind::Water as usize], filling);
        for index in 0..self.recipes.len() {
            let (recipe, practice) = self.recipes[index];
            let Some(cost) = self.needs(recipe).filter(|_| recipe.is_a_means()) else { continue };
            let cost = cost + practice;
            for amount in &recipe.gives {
                is_cheaper |= lower(&mut self.kinds[amount.kind as usize], Some(cost));
            }
            // Sowing is never a means: the terrain that it leaves would be taken for a crop.
            let is_soon =
                |&(_, wait): &(Terrain, u32)| wait <= self.patience && !recipe.is_sowing();
            for (terrain, wait) in recipe.terrain_made().filter(is_soon).collect::<Vec<_>>() {
                is_cheaper |= lower(&mut self.terrain[terrain as usize], Some(cost + wait));
            }
            if recipe.fire == Some(FireUse::Lights) {
                is_cheaper |= lower(&mut self.fire, Some(cost));
            }
        }
        is_cheaper
    }

    pub fn kind(&self, kind: Kind) -> Option<u32> {
        self.kinds[kind as usize]
    }

    /// The cheapest of the kinds that pass the test.
    pub fn cheapest(&self, test: impl Fn(Kind) -> bool) -> Option<(u32, Kind)> {
        let kinds = Kind::VARIANTS.iter().filter(|&&kind| test(kind));
        kinds.filter_map(|&kind| Some((self.kind(kind)?, kind))).min()
    }

    /// Of filling a bucket.
    pub fn filling(&self) -> Option<u32> {
        Some(WORK + self.kind(Kind::Bucket)? + self.terrain[Terrain::Water as usize]?)
    }

    fn terrain(&self, any_of: &[Terrain]) -> Option<u32> {
        any_of.iter().filter_map(|&terrain| self.terrain[terrain as usize]).min()
    }

    fn tool(&self, tool: Kind) -> Option<u32> {
        self.cheapest(|kind| kind.serves_as(tool)).map(|(cost, _)| cost)
    }

    fn needs(&self, recipe: &Recipe) -> Option<u32> {
        let things = recipe.uses.iter().map(|amount| amount.kind).chain(recipe.station);
        let things: u32 = things.map(|kind| self.kind(kind)).sum::<Option<_>>()?;
        let place = if recipe.on.is_empty() { 0 } else { self.terrain(&recipe.on)? };
        let fire = if recipe.needs_fire() { self.fire? } else { 0 };
        Some(WORK + things + place + fire + recipe.tool.map_or(Some(0), |tool| self.tool(tool))?)
    }

    /// The cheapest recipe. `extra` gives what it costs besides its needs, or nothing if it won't do.
    pub fn best(&self, extra: impl Fn(&Recipe) -> Option<u32>) -> Option<(u32, &'static Recipe)> {
        let cost = |&(recipe, practice): &(&'static Recipe, u32)| {
            Some((extra(recipe)?.saturating_add(practice + self.needs(recipe)?), recipe))
        };
        self.recipes.iter().filter_map(cost).min_by_key(|&(cost, _)| cost)
    }

    /// Why he can't get more of a kind: the terrain or the tool that its first recipe comes down to.
    pub fn lack_of(&self, mut kind: Kind) -> Stop {
        for _ in 0..Kind::COUNT {
            let makes = |recipe: &&Recipe| recipe.is_a_means() && recipe.yield_of(kind).is_some();
            let lack = match RULEBOOK.recipes.iter().find(makes) {
                _ if kind.is_tool() => None,
                Some(recipe) if recipe.not_in_winter && self.is_winter => {
                    Some(Refusal::NotInWinter.into())
                }
                Some(recipe) => self.first_lack(recipe),
                None if kind != Kind::Water => None,
                None if self.kind(Kind::Bucket).is_none() => Some(Stop::Lacks(Kind::Bucket)),
                None => Some(Stop::LacksTerrain(Terrain::Water)),
            };
            match lack {
                Some(Stop::Lacks(needed)) => kind = needed,
                Some(stop) => return stop,
                None => break,
            }
        }
        Stop::Lacks(kind)
    }

    /// Why he can't follow a recipe, if it is plain that he can't.
    pub fn lack_for(&self, recipe: &Recipe) -> Option<Stop> {
        self.first_lack(recipe).map(|lack| match lack {
            Stop::Lacks(kind) => self.lack_of(kind),
            other => other,
        })
    }

    fn first_lack(&self, recipe: &Recipe) -> Option<Stop> {
        let terrain = recipe.on.first().filter(|_| self.terrain(&recipe.on).is_none());
        let tool = recipe.tool.filter(|&tool| self.tool(tool).is_none());
        let mut things = recipe.uses.iter().map(|amount| amount.kind).chain(recipe.station);
        let thing = tool.or_else(|| things.find(|&kind| self.kind(kind).is_none()));
        let fire = || {
            let is_lacking = recipe.needs_fire() && self.fire.is_none();
            self.first_lack(Recipe::lighting().filter(|_| is_lacking)?)
        };
        let lack_of = |&terrain: &Terrain| {
            let mut young = RULEBOOK.growth.iter().filter(|(_, growth)| growth.into == terrain);
            let is_growing = young.any(|(&it, _)| self.terrain[it as usize].is_some());
            if is_growing { Stop::Growing(terrain) } else { Stop::LacksTerrain(terrain) }
        };
        terrain.map(lack_of).or(thing.map(Stop::Lacks)).or_else(fire)
    }
}

/// Returns whether the new cost is lower.
fn lower(cost: &mut Option<u32>, new: Option<u32>) -> bool {
    let is_lower = new.is_some_and(|new| cost.is_none_or(|old| new < old));
    if is_lower {
        *cost = new;
    }
    is_lower
}
