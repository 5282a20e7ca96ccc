//! What could ever be done on a level, judged by what the settler can walk to. Amounts are not
//! counted, so this may allow what is impossible, but it never rules out what is possible.

use super::{
    entries::{Entry, Start, Thing},
    parse::Located,
};
use crate::{
    Pos, Size,
    board::Board,
    osadnik::{
        achievements::{AimId, Goal},
        action::Verb,
        edges::{Between, Edges},
        measure::Mass,
        names::{Dir, Kind, Terrain},
        rulebook::{Feat, FireUse, RULEBOOK, Recipe, RecipeId},
        year::Milestone,
    },
};
use std::collections::BTreeSet;
use strum::{EnumCount, VariantArray};

/// What is taken to stop the settler.
#[derive(Clone, Copy)]
pub(super) enum Barriers<'a> {
    /// Only water stops him for ever, since a segment falls when it has decayed.
    Water,
    WaterAndSegments(&'a Edges),
}

pub(super) struct Reach {
    size: Size,
    limit: Mass,
    /// For each cell, in reading order.
    reached: Vec<bool>,
    terrain: [bool; Terrain::COUNT],
    kinds: BTreeSet<Kind>,
    has_segments: bool,
    has_fire: bool,
    is_year: bool,
    recipes: BTreeSet<RecipeId>,
}

impl Reach {
    pub(super) fn survey(
        board: &Board<Terrain>,
        start: Start,
        entries: &[Located<Entry>],
        barriers: Barriers,
    ) -> Self {
        let size = board.size();
        let mut reach = Self {
            size,
            limit: start.limit(),
            reached: vec![false; usize::from(size.width) * usize::from(size.height)],
            terrain: [false; Terrain::COUNT],
            kinds: BTreeSet::new(),
            has_segments: false,
            has_fire: false,
            is_year: entries.iter().any(|entry| matches!(entry.it, Entry::Year(_))),
            recipes: BTreeSet::new(),
        };
        reach.explore(board, start.at, barriers);
        for entry in entries {
            match entry.it {
                Entry::Thing(Thing { side: Some(_), .. }) => reach.has_segments = true,
                Entry::Thing(Thing { kind, at, .. }) if reach.reaches(at) => {
                    reach.kinds.insert(kind);
                }
                _ => {}
            }
        }
        while reach.craft_all() {}
        reach
    }

    fn explore(&mut self, board: &Board<Terrain>, start: Pos, barriers: Barriers) {
        let mut unexplored = vec![start];
        self.reached[self.size.index(start)] = true;
        while let Some(at) = unexplored.pop() {
            self.terrain[board.written(at) as usize] = true;
            for next in Dir::VARIANTS.iter().filter_map(|dir| dir.of(at, self.size)) {
                if let Barriers::WaterAndSegments(edges) = barriers
                    && edges.barrier(Between::of(at, next), 0).is_some()
                {
                    continue;
                }
                if board.written(next) == Terrain::Water {
                    self.terrain[Terrain::Water as usize] = true;
                } else if !std::mem::replace(&mut self.reached[self.size.index(next)], true) {
                    unexplored.push(next);
                }
            }
        }
    }

    /// Makes all that can be made from what he has so far. Returns whether anything was new.
    fn craft_all(&mut self) -> bool {
        let before = (self.kinds.len(), self.recipes.len());
        for (verb, kind) in [
            (Verb::FillWater, Kind::Water),
            (Verb::Demolish, Kind::Shavings),
            (Verb::Strike, Kind::Meat),
            (Verb::Strike, Kind::Pelt),
        ] {
            if self.can(verb) {
                self.kinds.insert(kind);
            }
        }
        for id in RecipeId::all() {
            let recipe = id.recipe();
            if self.can_craft(recipe) {
                self.recipes.insert(id);
                self.kinds.extend(recipe.gives.iter().map(|amount| amount.kind));
                self.has_fire |= recipe.fire == Some(FireUse::Lights);
                let grown = recipe.leaves.and_then(|left| RULEBOOK.growth.get(&left));
                for terrain in recipe.leaves.into_iter().chain(grown.map(|growth| growth.into)) {
                    self.terrain[terrain as usize] = true;
                }
            }
        }
        before != (self.kinds.len(), self.recipes.len())
    }

    pub(super) fn cell_count(&self) -> usize {
        self.reached.iter().filter(|&&reached| reached).count()
    }

    pub(super) fn reaches(&self, at: Pos) -> bool {
        self.reached[self.size.index(at)]
    }

    fn has(&self, test: impl Fn(Kind) -> bool) -> bool {
        self.kinds.iter().copied().any(test)
    }

    fn can_carry(&self, tool: Kind) -> bool {
        self.has(|kind| kind.serves_as(tool) && kind.spec().mass <= self.limit)
    }

    fn can_craft(&self, recipe: &Recipe) -> bool {
        let mut things = recipe.uses.iter().map(|amount| amount.kind).chain(recipe.station);
        (self.is_year || !recipe.year)
            && (recipe.on.is_empty()
                || recipe.on.iter().any(|&terrain| self.terrain[terrain as usize]))
            && recipe.tool.is_none_or(|tool| self.can_carry(tool))
            && things.all(|kind| self.kinds.contains(&kind))
            && (self.has_fire || recipe.fire.is_none_or(|fire| fire == FireUse::Lights))
    }

    pub(super) fn can(&self, verb: Verb) -> bool {
        let fills = |terrain: Terrain| {
            self.terrain[terrain as usize] && self.has(|kind| kind.spec().capacity.is_some())
        };
        match verb {
            Verb::Craft(id) => self.recipes.contains(&id),
            Verb::FillWater => fills(Terrain::Water),
            Verb::FillSand => fills(Terrain::Sand),
            Verb::Place(kind) => self.kinds.contains(&kind),
            Verb::Demolish => {
                self.can_carry(Kind::Axe)
                    && (self.has_segments || self.has(|kind| Kind::SEGMENTS.contains(&kind)))
            }
            Verb::Repair => {
                self.can_carry(Kind::Toolbox)
                    && self.has(|kind| matches!(kind, Kind::Plank | Kind::Stone | Kind::Iron))
            }
            Verb::Feed => self.has_fire && self.has(|kind| kind.spec().fuel.is_some()),
            Verb::Sleep => self.is_year && (self.has_segments || self.can(Verb::Place(Kind::Gate))),
            Verb::Strike => self.can_carry(Kind::Spear),
            Verb::Revive => self.is_year,
            Verb::Go | Verb::Wait | Verb::Take | Verb::Drop | Verb::Put | Verb::Pour => true,
        }
    }

    /// Whether a house or enclosure of the goal's size fits, and its cell is clear of the rim.
    pub(super) fn has_room_for(&self, goal: Goal) -> bool {
        let inner = |side: u16| u32::from(side.saturating_sub(2));
        let Size { width, height } = self.size;
        goal.cells.is_none_or(|cells| cells <= inner(width) * inner(height))
            && goal
                .at
                .is_none_or(|at| (2..width).contains(&at.column) && (2..height).contains(&at.row))
    }

    pub(super) fn allows(&self, aim: AimId) -> bool {
        match *aim.feat() {
            Feat::Do(ref verbs) => verbs.iter().any(|&verb| self.can(verb)),
            Feat::Carry(tool) => self.can_carry(tool),
            Feat::Level(_) => self.recipes.iter().any(|id| id.recipe().skill.is_some()),
            Feat::House => {
                let builds = |kind| self.can(Verb::Place(kind));
                self.size.width.min(self.size.height) >= 3
                    && (builds(Kind::Gate) || self.has_segments && builds(Kind::Wall))
            }
            Feat::Enclosure => {
                self.size.width.min(self.size.height) >= 3
                    && Kind::SEGMENTS.iter().any(|&kind| self.can(Verb::Place(kind)))
            }
            Feat::Live(Milestone::Store) => {
                self.can(Verb::Sleep) && self.kinds.contains(&Kind::Chest)
            }
            Feat::Live(Milestone::Dawn | Milestone::Spring) => self.is_year,
        }
    }
}
