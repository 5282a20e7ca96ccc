//! Working towards the level's goals and the entries of the journal.

use super::{
    chart::beside,
    farming::FIELD_CELLS,
    rehearsal::Rehearsal,
    stop::{Planned, Stop},
};
use crate::osadnik::{
    achievements::AimId,
    action::Verb,
    names::{Dir, Kind},
    rulebook::{Amount, Feat, RULEBOOK, Recipe},
    year::Milestone,
};
use strum::VariantArray;

/// He finishes someone's outline with the segment that an entry asks for, if it lacks no more than this.
const FEW_GAPS: usize = 3;

impl Rehearsal {
    /// What there is to work for, in order: the pinned entry, or else the open goals, or else the
    /// rest of his journal.
    pub fn open_aims(&self, pinned: Option<AimId>) -> Vec<AimId> {
        let goals = self.game.goals.iter().filter(|goal| goal.done < goal.times);
        let goals: Vec<_> = goals.map(|goal| goal.aim).collect();
        let is_open =
            |aim: &AimId| goals.contains(aim) || !self.settler().achievements.contains(aim);
        match pinned {
            Some(aim) => Vec::from_iter(Some(aim).filter(is_open)),
            None if !goals.is_empty() => goals,
            None => self.open_entries().collect(),
        }
    }

    /// What his journal lacks, in the order in which the level suggests it.
    pub fn open_entries(&self) -> impl Iterator<Item = AimId> {
        self.game.level.aims.iter().copied().filter(|it| !self.settler().achievements.contains(it))
    }

    /// Does one piece of the work for an entry.
    pub fn work_for(&mut self, aim: AimId) -> Planned {
        let goal = self.game.goals.iter().find(|goal| goal.aim == aim && goal.done < goal.times);
        let (cells, around) = goal.map_or((None, None), |goal| (goal.cells, goal.at));
        match *aim.feat() {
            Feat::Do(ref verbs) => self.do_any(verbs),
            Feat::Carry(tool) => self.carry_tool(tool),
            Feat::Level(level) => self.practise(None, level),
            Feat::House => self.build_house(cells.unwrap_or(1), around),
            Feat::Enclosure if self.game.level.year.is_some() && around.is_none() => {
                self.fence_field(cells.unwrap_or(FIELD_CELLS))
            }
            Feat::Enclosure => {
                let outline =
                    self.best_outline(Kind::Fence, cells.unwrap_or(1), around, |_| true)?;
                self.fill_gap(&self.gaps(outline)?)
            }
            Feat::Live(Milestone::Dawn) => Err(Stop::NotYet),
            Feat::Live(Milestone::Spring) => self.prepare_for_winter(),
            Feat::Live(Milestone::Store) => self.once_housed(Self::store_something),
        }
    }

    /// Does this work if he has a house, and otherwise builds on one.
    fn once_housed(&mut self, work: impl FnOnce(&mut Self) -> Planned) -> Planned {
        if self.camp()?.house.is_empty() { self.build_house(1, None) } else { work(self) }
    }

    fn store_something(&mut self) -> Planned {
        match self.store(|_| true) {
            Err(Stop::Done) => {}
            stored => return stored,
        }
        let (_, kind) = self.costs()?.cheapest(|kind| kind.spec().food).ok_or(Stop::NoFood)?;
        self.fetch(Amount::one(kind), None)
    }

    fn do_any(&mut self, verbs: &[Verb]) -> Planned {
        let costs = self.costs()?;
        let cheapest = costs.best(|recipe| verbs.contains(&recipe.verb()).then_some(0));
        let verb = cheapest.map(|(_, recipe)| recipe.verb()).or(verbs.first().copied());
        let is_year = self.game.level.year.is_some();
        match verb.ok_or(Stop::Done)? {
            Verb::Craft(id) => self.craft_for_aim(id.recipe()),
            verb @ (Verb::FillWater | Verb::FillSand) => self.fill(verb, None, None),
            Verb::Feed => self.feed(None),
            // In a year no segment is wasted: each is a part of his house or of his fence.
            Verb::Place(Kind::Wall) if is_year => self.build_house(1, None),
            Verb::Place(_) if is_year => self.fence_field(FIELD_CELLS),
            Verb::Place(kind) => self.place_somewhere(kind),
            Verb::Demolish => self.demolish_spare(),
            Verb::Repair => self.repair_something(),
            Verb::Sleep => self.once_housed(Self::spend_night),
            Verb::Strike => self.hunt_wolf(),
            _ => Err(Stop::NoSite),
        }
    }

    /// Unlike an order, an entry of the journal is worth sowing or hunting for.
    fn craft_for_aim(&mut self, recipe: &'static Recipe) -> Planned {
        self.check_season(recipe)?;
        if let Some(&pelts) = recipe.uses.iter().find(|amount| amount.kind == Kind::Pelt)
            && self.fork()?.fetch(pelts, None).is_err()
        {
            return self.hunt_wolf();
        }
        let Some(Stop::LacksTerrain(crop)) = self.costs()?.lack_for(recipe) else {
            return self.craft(recipe, 1, None).map(drop);
        };
        let gives_it = |it: &&Recipe| it.is_sowing() && it.terrain_made().any(|it| it.0 == crop);
        let sowing = RULEBOOK.recipes.iter().find(gives_it);
        self.craft(sowing.unwrap_or(recipe), 1, None).map(drop)
    }

    /// In a gap of what is nearly closed, or else where it is in nobody's way.
    fn place_somewhere(&mut self, kind: Kind) -> Planned {
        let of = if kind == Kind::Fence { Kind::Fence } else { Kind::Wall };
        let gaps = self.best_outline(of, 2, None, |_| true).and_then(|outline| self.gaps(outline));
        let gaps = gaps.ok().filter(|gaps| gaps.len() <= FEW_GAPS).unwrap_or_default();
        let gaps: Vec<_> = gaps.into_iter().filter(|gap| gap.0 == kind).collect();
        if gaps.is_empty() { self.place_alone(kind) } else { self.fill_gap(&gaps) }
    }

    fn place_alone(&mut self, kind: Kind) -> Planned {
        let site = self.locate(Amount::one(kind))?;
        self.walk(site)?;
        // With land all round both its cells, there is a way past it.
        let is_in_the_open =
            |me: &Self, at| Dir::VARIANTS.iter().all(|&dir| me.chart.is_land(beside(at, dir)));
        let is_free = |me: &Self, edge| me.chart.segment(edge).is_none();
        let spare = self.find_edge(|me, edge| {
            is_free(me, edge)
                && me.stands_alone(edge)
                && is_in_the_open(me, edge.0)
                && is_in_the_open(me, edge.1)
        })?;
        let edge = spare.or(self.find_edge(is_free)?).ok_or(Stop::NoSite)?;
        self.fill_gap(&[(kind, edge)])
    }

    /// Only a segment that closes nothing in. If there is none, he first places one.
    fn demolish_spare(&mut self) -> Planned {
        let is_spare = |me: &Self, edge| me.chart.segment(edge).is_some() && me.stands_alone(edge);
        if self.find_edge(is_spare)?.is_none() {
            self.place_alone(Kind::Fence)?;
        }
        let edge = self.find_edge(is_spare)?.ok_or(Stop::NoSite)?;
        self.demolish(edge)
    }

    /// If nothing is worn yet, he works with a tool that can be mended until it is.
    fn repair_something(&mut self) -> Planned {
        loop {
            if let Some(worn) = self.find_worn()? {
                return self.repair(worn);
            }
            let costs = self.costs()?;
            let wears = |recipe: &Recipe| {
                let patch = costs.kind(recipe.tool?.spec().mended_with?)?;
                let needs = recipe.uses.len() + recipe.leaves.iter().len();
                recipe.is_a_means().then_some(patch + 100 * needs as u32)
            };
            let (_, recipe) = costs.best(wears).ok_or_else(|| costs.lack_of(Kind::Stone))?;
            self.craft(recipe, 5, None)?;
        }
    }

    /// Walks to the nearest cell beyond which he has not seen. Returns whether there is one.
    pub fn explore(&mut self) -> Planned<bool> {
        let is_at_the_end = |me: &Self, at| {
            let mut around = Dir::VARIANTS.iter().filter_map(|dir| dir.of(at, me.game.size()));
            around.any(|next| me.chart.terrain(next).is_none() && !me.settler().seen.contains(next))
        };
        let end = self.nearest(is_at_the_end)?;
        end.map(|end| self.walk(end)).transpose().map(|walked| walked.is_some())
    }
}
