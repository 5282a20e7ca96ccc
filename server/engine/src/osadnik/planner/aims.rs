//! Working towards the level's goals and the entries of the journal.

use super::{
    chart::beside,
    rehearsal::Rehearsal,
    stop::{Planned, Stop},
};
use crate::osadnik::{
    achievements::AimId,
    action::Verb,
    names::{Dir, Kind},
    rulebook::{Amount, Feat, Recipe},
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
            None => self.game.level.aims.iter().copied().filter(is_open).collect(),
        }
    }

    /// Does one piece of the work for an entry.
    pub fn work_for(&mut self, aim: AimId) -> Planned {
        match *aim.feat() {
            Feat::Do(ref verbs) => self.do_any(verbs),
            Feat::Carry(tool) => self.carry_tool(tool),
            Feat::Level(level) => self.practise(None, level),
            Feat::House => self.close_outline(Kind::Wall, 1, None),
            Feat::Enclosure => self.close_outline(Kind::Fence, 1, None),
            Feat::Live(_) => Err(Stop::NoSite),
        }
    }

    pub fn close_outline(&mut self, kind: Kind, cells: u32, around: Option<crate::Pos>) -> Planned {
        let outline = self.best_outline(kind, cells, around)?;
        self.fill_gap(&self.gaps(outline)?)
    }

    fn do_any(&mut self, verbs: &[Verb]) -> Planned {
        let costs = self.costs()?;
        let cheapest = costs.best(|recipe| verbs.contains(&recipe.verb()).then_some(0));
        let verb = cheapest.map(|(_, recipe)| recipe.verb()).or(verbs.first().copied());
        match verb.ok_or(Stop::Done)? {
            Verb::Craft(id) => self.craft(id.recipe(), 1, None).map(drop),
            verb @ (Verb::FillWater | Verb::FillSand) => self.fill(verb, None, None),
            Verb::Feed => self.feed(None),
            Verb::Place(kind) => self.place_somewhere(kind),
            Verb::Demolish => self.demolish_spare(),
            Verb::Repair => self.repair_something(),
            _ => Err(Stop::NoSite),
        }
    }

    /// In a gap of what is nearly closed, or else where it is in nobody's way.
    fn place_somewhere(&mut self, kind: Kind) -> Planned {
        let of = if kind == Kind::Fence { Kind::Fence } else { Kind::Wall };
        let gaps = self.best_outline(of, 2, None).and_then(|outline| self.gaps(outline));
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
