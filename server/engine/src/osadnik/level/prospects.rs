//! What could ever be done on a level, judged by what can be walked to. Amounts are not counted, so
//! whatever this rules out is truly impossible.

use super::{
    draft::Located,
    entries::{Entry, Start, Thing},
};
use crate::{
    Pos, Problem, Size,
    board::Board,
    level::Problems,
    osadnik::{
        achievements::{AimId, Goal},
        action::Verb,
        measure::Mass,
        names::{Dir, Kind, Terrain},
        rulebook::{Feat, FireUse, RULEBOOK, Recipe, RecipeId},
    },
    reason,
};
use std::collections::BTreeSet;
use strum::{EnumCount, VariantArray};

pub(super) struct Prospects {
    size: Size,
    limit: Mass,
    /// For each cell. Only water stops a settler for good.
    reached: Vec<bool>,
    terrain: [bool; Terrain::COUNT],
    kinds: BTreeSet<Kind>,
    has_segments: bool,
    has_fire: bool,
    recipes: BTreeSet<RecipeId>,
}

impl Prospects {
    pub(super) fn survey(board: &Board<Terrain>, start: Start, entries: &[Located<Entry>]) -> Self {
        let size = board.size();
        let mut prospects = Self {
            size,
            limit: start.limit,
            reached: vec![false; usize::from(size.width) * usize::from(size.height)],
            terrain: [false; Terrain::COUNT],
            kinds: BTreeSet::new(),
            has_segments: false,
            has_fire: false,
            recipes: BTreeSet::new(),
        };
        prospects.explore(board, start.at);
        for entry in entries {
            match entry.it {
                Entry::Thing(Thing { side: Some(_), .. }) => prospects.has_segments = true,
                Entry::Thing(Thing { kind, at, .. }) if prospects.reaches(at) => {
                    prospects.kinds.insert(kind);
                }
                _ => {}
            }
        }
        while prospects.work() {}
        prospects
    }

    fn explore(&mut self, board: &Board<Terrain>, start: Pos) {
        let mut unexplored = vec![start];
        self.reached[self.size.index(start)] = true;
        while let Some(at) = unexplored.pop() {
            self.terrain[board.written(at) as usize] = true;
            for next in Dir::VARIANTS.iter().filter_map(|dir| dir.of(at, self.size)) {
                if board.written(next) == Terrain::Water {
                    self.terrain[Terrain::Water as usize] = true;
                } else if !std::mem::replace(&mut self.reached[self.size.index(next)], true) {
                    unexplored.push(next);
                }
            }
        }
    }

    /// Does all that can be done so far, and tells whether any of it was new.
    fn work(&mut self) -> bool {
        let before = (self.kinds.len(), self.recipes.len());
        for (verb, kind) in [(Verb::FillWater, Kind::Water), (Verb::Demolish, Kind::Shavings)] {
            if self.can(verb) {
                self.kinds.insert(kind);
            }
        }
        for id in RecipeId::all() {
            let recipe = id.recipe();
            if self.can_follow(recipe) {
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

    fn reaches(&self, at: Pos) -> bool {
        self.reached[self.size.index(at)]
    }

    fn has(&self, test: impl Fn(Kind) -> bool) -> bool {
        self.kinds.iter().copied().any(test)
    }

    fn wields(&self, tool: Kind) -> bool {
        self.has(|kind| kind.serves_as(tool) && kind.spec().mass <= self.limit)
    }

    fn can_follow(&self, recipe: &Recipe) -> bool {
        let mut things = recipe.uses.iter().map(|amount| amount.kind).chain(recipe.station);
        (recipe.on.is_empty() || recipe.on.iter().any(|&terrain| self.terrain[terrain as usize]))
            && recipe.tool.is_none_or(|tool| self.wields(tool))
            && things.all(|kind| self.kinds.contains(&kind))
            && (self.has_fire || recipe.fire.is_none_or(|fire| fire == FireUse::Lights))
    }

    fn can(&self, verb: Verb) -> bool {
        let fills = |terrain: Terrain| {
            self.terrain[terrain as usize] && self.has(|kind| kind.spec().capacity.is_some())
        };
        match verb {
            Verb::Craft(id) => self.recipes.contains(&id),
            Verb::FillWater => fills(Terrain::Water),
            Verb::FillSand => fills(Terrain::Sand),
            Verb::Place(kind) => self.kinds.contains(&kind),
            Verb::Demolish => {
                self.wields(Kind::Axe)
                    && (self.has_segments || self.has(|kind| Kind::SEGMENTS.contains(&kind)))
            }
            Verb::Repair => {
                self.wields(Kind::Toolbox)
                    && self.has(|kind| matches!(kind, Kind::Plank | Kind::Stone | Kind::Iron))
            }
            Verb::Feed => self.has_fire && self.has(|kind| kind.spec().fuel.is_some()),
            Verb::Go | Verb::Wait | Verb::Take | Verb::Drop | Verb::Put | Verb::Pour => true,
        }
    }

    pub(super) fn allow(&self, aim: AimId) -> bool {
        match *aim.feat() {
            Feat::Do(ref verbs) => verbs.iter().any(|&verb| self.can(verb)),
            Feat::Carry(tool) => self.wields(tool),
            Feat::Level(_) => self.recipes.iter().any(|id| id.recipe().skill.is_some()),
            Feat::House => {
                let builds = |kind| self.can(Verb::Place(kind));
                self.size.width.min(self.size.height) >= 3
                    && (builds(Kind::Gate) || self.has_segments && builds(Kind::Wall))
            }
        }
    }

    pub(super) fn warnings(
        &self,
        start: &Located<Start>,
        entries: &[Located<Entry>],
    ) -> Vec<Problem> {
        let mut warnings = Problems::default();
        if self.reached.len() > 1 && self.reached.iter().filter(|&&reached| reached).count() == 1 {
            let reason = reason!("start-marooned", "the start has water all round");
            warnings.add(|| start.problem(reason).on_cell(start.it.at));
        }
        let is_tool = |kind: Kind| {
            RULEBOOK
                .recipes
                .iter()
                .any(|recipe| recipe.tool.is_some_and(|tool| kind.serves_as(tool)))
        };
        for entry in entries {
            match entry.it {
                Entry::Goal(Goal { aim, .. }) if !self.allow(aim) => warnings.add(|| {
                    entry.problem(reason!(
                        "goal-out-of-reach",
                        "the goal \"{aim}\" can't be met with what can be reached on this board",
                        aim = aim.name()
                    ))
                }),
                Entry::Thing(Thing { kind, at, side: None, .. }) if !self.reaches(at) => {
                    let reason = || {
                        reason!(
                            "item-out-of-reach",
                            "water keeps the player from this {kind}",
                            kind = kind
                        )
                    };
                    warnings.add(|| entry.problem(reason()).on_cell(at));
                }
                Entry::Thing(Thing { kind, at, .. })
                    if kind.spec().mass > self.limit && is_tool(kind) =>
                {
                    let reason = || {
                        reason!(
                            "tool-too-heavy",
                            "this {kind} weighs more than the player can carry",
                            kind = kind
                        )
                    };
                    warnings.add(|| entry.problem(reason()).on_cell(at));
                }
                _ => {}
            }
        }
        warnings.in_file_order()
    }
}
