//! The settlement of a year: its house, its fenced fields and its store, and the work that they need.

use super::{
    building::Worn,
    chart::{beside, edge_of},
    outline::Rectangle,
    rehearsal::Rehearsal,
    stop::{Planned, Stop},
};
use crate::{
    Pos,
    osadnik::{
        action::{Move, Verb},
        edges::Between,
        item::{self, Item},
        measure::{Mass, Quality},
        names::{Dir, Kind, Terrain},
        refusal::Refusal,
        rulebook::{Amount, RULEBOOK, Recipe},
        year::numbers,
    },
};
use std::collections::BTreeSet;
use strum::VariantArray;

/// He looks for his house and his fields behind this many of the nearest gates.
const MOST_GATES: usize = 6;
/// The cells of a field that he fences unasked.
pub(super) const FIELD_CELLS: u32 = 9;
/// He sows only what will be ripe this many turns before winter.
const HARVEST_TURNS: u32 = 60;
/// The points of food that he wants to have when winter begins.
const WINTER_FOOD: u64 = 250;
/// Under these qualities he repairs a segment of his house, and a fence or a tool.
const WORN_WALL: Quality = Quality::points(60);
const WORN: Quality = Quality::points(40);

/// What is closed in near him.
#[derive(Default)]
pub(super) struct Camp {
    /// The cells of the nearest house.
    pub house: BTreeSet<Pos>,
    /// The cells that are closed in, but in no house.
    pub fenced: BTreeSet<Pos>,
}

impl Kind {
    /// Whether fields give it, or it is cooked from what they give.
    pub(super) fn is_made_of_a_crop(self) -> bool {
        let mut making = RULEBOOK.recipes.iter().filter(|it| it.yield_of(self).is_some());
        self.spec().food
            && making.any(|recipe| {
                recipe.on.iter().any(|terrain| terrain.is_crop())
                    || recipe.uses.iter().any(|amount| amount.kind.is_made_of_a_crop())
            })
    }

    /// The most points of food that so much of it gives, raw or cooked.
    pub(in crate::osadnik) fn nourishment(self, mass: Mass) -> u64 {
        let worth = |recipe: &Recipe| {
            let used = recipe.uses.first().filter(|it| it.kind == self && self.spec().food)?;
            let cooked: u64 = recipe.gives.iter().map(|it| it.kind.nourishment(it.kg)).sum();
            Some((u64::from(recipe.food()) + cooked) * mass.0 / used.kg.0)
        };
        RULEBOOK.recipes.iter().filter_map(worth).max().unwrap_or(0)
    }
}

impl Terrain {
    pub(super) fn is_crop(self) -> bool {
        numbers().crops.contains(&self)
    }

    /// Whether something can be sown on it, now or after tilling.
    fn can_be_sown(self) -> bool {
        self == Self::Field || Recipe::tilling().on.contains(&self)
    }

    pub(super) fn is_farmed(self) -> bool {
        self == Self::Field || self.is_crop()
    }

    pub(super) fn is_arable(self) -> bool {
        self.can_be_sown() || self.is_crop()
    }
}

impl Recipe {
    fn tilling() -> &'static Self {
        RULEBOOK.recipes.iter().find(|it| it.is_tilling()).expect("the rulebook has a way to till")
    }

    pub(super) fn is_tilling(&self) -> bool {
        self.leaves == Some(Terrain::Field) && self.gives.is_empty()
    }

    pub(super) fn is_sowing(&self) -> bool {
        self.leaves.is_some_and(Terrain::is_crop)
    }
}

impl Rehearsal {
    pub fn camp(&mut self) -> Planned<Camp> {
        let (ways, mut camp) = (self.ways()?, Camp::default());
        let has_gate = |at: &&Pos| {
            Dir::VARIANTS
                .iter()
                .any(|&it| self.chart.segment(edge_of(**at, it)) == Some(Kind::Gate))
        };
        self.spend(ways.cells.len())?;
        for &at in ways.cells.iter().filter(has_gate).take(2 * MOST_GATES) {
            self.spend(2000)?;
            let cells = self.game.edges.enclosure(at, self.game.size(), self.game.turn);
            let is_seen = |cells: &BTreeSet<Pos>| cells.iter().all(|&it| self.chart.is_land(it));
            match cells.filter(is_seen) {
                Some(cells) if self.game.house(at).is_none() => camp.fenced.extend(cells),
                Some(cells) if camp.house.is_empty() => camp.house = cells,
                _ => {}
            }
        }
        Ok(camp)
    }

    /// Where he sleeps, cooks and keeps his food in a house, and how many steps away that is.
    pub fn hearth(&mut self, house: &BTreeSet<Pos>) -> Planned<Option<(Pos, u32)>> {
        let mut ranked = Vec::new();
        for &at in house {
            let has_chest = self.pile(at)?.iter().any(|item| item.kind == Kind::Chest);
            let burns = Recipe::lighting().is_some_and(|it| self.is_on(at, &it.on));
            let rank = (self.game.fires.get(at).is_none(), !burns, !has_chest);
            ranked.extend(self.distance(at)?.map(|steps| (rank, at, steps)));
        }
        Ok(ranked.into_iter().min().map(|(_, at, steps)| (at, steps)))
    }

    fn is_on(&self, at: Pos, any_of: &[Terrain]) -> bool {
        self.chart.terrain(at).is_some_and(|terrain| any_of.contains(&terrain))
    }

    /// Chooses the cell to till or sow, unless it is given, and tills it if it is to be sown.
    pub fn prepare_plot(&mut self, recipe: &Recipe, site: Option<Pos>) -> Planned<Pos> {
        let site = match site {
            Some(site) => site,
            None => self.plot_for(recipe)?.ok_or(Stop::NoSite)?,
        };
        if recipe.is_sowing() && self.is_on(site, &Recipe::tilling().on) {
            self.craft(Recipe::tilling(), 1, Some(site))?;
        }
        Ok(site)
    }

    /// The nearest cell to till or sow: behind a fence if there is one, and never in his house.
    fn plot_for(&mut self, recipe: &Recipe) -> Planned<Option<Pos>> {
        let Camp { house, fenced } = self.camp()?;
        let will_do = |me: &Self, at| {
            me.is_on(at, &recipe.on) || me.is_on(at, &Recipe::tilling().on) && !house.contains(&at)
        };
        let guarded = self.nearest(|me, at| fenced.contains(&at) && will_do(me, at))?;
        let ready = self.nearest(|me, at| !house.contains(&at) && me.is_on(at, &recipe.on))?;
        Ok(guarded.or(ready).or(self.nearest(will_do)?))
    }

    /// The cells of a rectangle on which a recipe is yet to be followed.
    pub fn untended(&mut self, recipe: &Recipe, area: Rectangle) -> Planned<Vec<Pos>> {
        // One that leaves its cell as it was would never be done.
        recipe.leaves.ok_or(Refusal::Incomplete { key: "recipe" })?;
        self.check_season(recipe)?;
        let ways = self.ways()?;
        let will_do = |&at: &Pos| {
            let is_sown = recipe.is_sowing() && self.is_on(at, &Recipe::tilling().on);
            (is_sown || self.is_on(at, &recipe.on)) && self.chart.distance(&ways, at).is_some()
        };
        self.spend(area.cells().count())?;
        Ok(area.cells().filter(will_do).collect())
    }

    /// Follows a recipe on the nearest of some cells. He takes along the food that it gives.
    pub fn tend(&mut self, recipe: &'static Recipe, cells: &[Pos]) -> Planned {
        let nearest = |me: &mut Self| me.nearest(|_, at| cells.contains(&at))?.ok_or(Stop::Done);
        let site = nearest(self)?;
        for &Amount { kg, kind } in recipe.uses.iter().filter(|_| recipe.is_sowing()) {
            let lies_there = self.pile(site)?.iter().any(|item| item.kind == kind);
            if !lies_there && self.carried(kind) < kg {
                self.fetch(Amount { kg: Mass(kg.0 * cells.len().min(10) as u64), kind }, None)?;
            }
        }
        let site = nearest(self)?;
        self.craft(recipe, 1, Some(site))?;
        self.count_last(1);
        self.take_food(|kind| recipe.yield_of(kind).is_some()).map(drop)
    }

    /// Picks up the loose food on his cell, as far as it fits. Returns whether he took any.
    fn take_food(&mut self, wanted: impl Fn(Kind) -> bool) -> Planned<bool> {
        let pile = self.pile(self.at())?;
        let food = pile.iter().filter(|item| item.kind.spec().food && wanted(item.kind));
        let (food, first): (Vec<_>, _) =
            (food.map(|it| (it.id, it.mass)).collect(), self.steps.len());
        for (id, mass) in food {
            if self.room() > Mass::ZERO {
                let kg = Some(self.room()).filter(|&room| room < mass);
                self.play(Move { kg, ..Move::with(Verb::Take, id) })?;
            }
        }
        Ok(self.steps.len() > first)
    }

    /// Brings one load of food to a chest in his house, and first the chest if there is none.
    pub fn store(&mut self, wanted: impl Fn(Kind) -> bool + Copy) -> Planned {
        self.game.today().ok_or(Refusal::NeedsYear)?;
        let house = self.camp()?.house;
        let (hearth, _) = self.hearth(&house)?.ok_or(Refusal::NeedsHouse)?;
        let is_food = move |item: &Item| item.kind.spec().food && wanted(item.kind);
        let lying = |me: &mut Self| me.find_lying(|item| is_food(item).then_some(()));
        if !self.settler().load.iter().any(is_food) && lying(self)?.is_none() {
            return Err(Stop::Done);
        }
        let has_chest = |me: &Self, at| {
            house.contains(&at)
                && me.pile(at).is_ok_and(|pile| pile.iter().any(|it| it.kind == Kind::Chest))
        };
        let Some(site) = self.nearest(has_chest)? else {
            return self.job(None, [Kind::Chest], |me| {
                me.fetch(Amount::one(Kind::Chest), Some(hearth))?;
                me.walk(hearth)?;
                me.lay_out(Amount::one(Kind::Chest))
            });
        };
        while let Some((at, ())) = lying(self)?.filter(|&(at, ())| at != site) {
            self.walk(at)?;
            if !self.settler().load.iter().any(is_food) {
                self.job(None, [], |me| me.make_room(Mass(me.limit().0 / 8), Kind::Berries))?;
            }
            if !self.take_food(wanted)? || self.room() == Mass::ZERO {
                break;
            }
        }
        self.walk(site)?;
        let pile = self.pile(site)?;
        let chests = pile.iter().filter(|item| item.kind == Kind::Chest);
        let into = chests.min_by_key(|chest| item::weight(&chest.contents)).map(|chest| chest.id);
        let food = pile.iter().chain(&self.settler().load).filter(|item| is_food(item));
        let food: Vec<_> = food.map(|item| item.id).collect();
        food.into_iter().try_for_each(|id| self.play(Move { into, ..Move::with(Verb::Put, id) }))
    }

    pub fn has_food_for_winter(&mut self) -> Planned<bool> {
        fn worth(items: &[Item]) -> u64 {
            let own = |it: &Item| it.kind.is_made_of_a_crop().then(|| it.kind.nourishment(it.mass));
            items.iter().map(|item| own(item).unwrap_or(0) + worth(&item.contents)).sum()
        }
        let mut total = worth(&self.settler().load);
        for &at in &self.ways()?.piles {
            total += worth(&self.pile(at)?);
        }
        Ok(total >= WINTER_FOOD)
    }

    /// Does the most pressing piece of what the winter needs.
    pub fn prepare_for_winter(&mut self) -> Planned {
        let Camp { house, fenced } = self.camp()?;
        if let Some((recipe, at)) = self.harvest()? {
            return self.tend(recipe, &[at]);
        }
        if let Some(sowing) = self.timely_sowing() {
            if fenced.is_empty() {
                return self.fence_field(FIELD_CELLS);
            }
            let is_bare = |&at: &Pos| self.chart.terrain(at).is_some_and(Terrain::can_be_sown);
            let bare: Vec<_> = fenced.iter().copied().filter(is_bare).collect();
            if !bare.is_empty() {
                return self.tend(sowing, &bare);
            }
        }
        if house.is_empty() {
            return self.build_house(0, None);
        }
        match self.store(Kind::is_made_of_a_crop) {
            Err(Stop::Done) => Err(Stop::NotYet),
            stored => stored,
        }
    }

    /// The nearest ripe crop, and the best way to bring it in with the tools that exist.
    fn harvest(&mut self) -> Planned<Option<(&'static Recipe, Pos)>> {
        let (ways, mut found) = (self.ways()?, Vec::new());
        let is_harvest = |it: &&Recipe| it.leaves == Some(Terrain::Field) && !it.gives.is_empty();
        for recipe in RULEBOOK.recipes.iter().filter(is_harvest) {
            let has_tool = match recipe.tool {
                Some(tool) => self.has_seen(tool)?,
                None => true,
            };
            let at = recipe.on.iter().find_map(|&terrain| ways.nearest[terrain as usize]);
            found.extend(at.filter(|_| has_tool && !self.game.is_winter()).map(|at| (recipe, at)));
        }
        let rank = |&(recipe, at): &(&Recipe, Pos)| {
            (self.chart.distance(&ways, at), recipe.tool.is_none())
        };
        Ok(found.into_iter().min_by_key(rank))
    }

    /// Whether he carries such a tool, or knows where one lies.
    pub fn has_seen(&mut self, tool: Kind) -> Planned<bool> {
        Ok(item::any(&self.settler().load, &|item| item.kind.serves_as(tool))
            || self.find_lying(|item| item.kind.serves_as(tool).then_some(()))?.is_some())
    }

    /// The first crop of the rulebook that would be ripe before winter.
    pub fn timely_sowing(&self) -> Option<&'static Recipe> {
        RULEBOOK.recipes.iter().filter(|recipe| recipe.is_sowing()).find(|recipe| {
            recipe.terrain_made().last().is_some_and(|(_, turns)| {
                let turns = turns + HARVEST_TURNS;
                self.game.after_growing(turns) == self.game.turn + turns
            })
        })
    }

    /// Places a segment of a fence round the nearest field, or round new land for one.
    pub fn fence_field(&mut self, cells: u32) -> Planned {
        let fenced = self.camp()?.fenced;
        let is_open_field = |me: &Self, at| {
            !fenced.contains(&at) && me.chart.terrain(at).is_some_and(Terrain::is_farmed)
        };
        let field = self.nearest(is_open_field)?;
        let outline = self
            .best_outline(Kind::Fence, cells, field, Terrain::is_arable)
            .or_else(|_| self.best_outline(Kind::Fence, cells, None, Terrain::is_arable))?;
        self.fill_gap(&self.gaps(outline)?)
    }

    /// Places a segment of a house of at least so many cells.
    pub fn build_house(&mut self, cells: u32, around: Option<Pos>) -> Planned {
        let cells = cells.max(self.game.level.smallest_house() as u32);
        let is_floor = |terrain: Terrain| around.is_some() || !terrain.is_farmed();
        let outline = self.best_outline(Kind::Wall, cells, around, is_floor)?;
        self.fill_gap(&self.gaps(outline)?)
    }

    /// Repairs what he can't do without: his house, his fence or a tool that he carries.
    pub fn keep_up(&mut self) -> Planned {
        let (Camp { house, fenced }, turn) = (self.camp()?, self.game.turn);
        let is_worn = |me: &Self, edge: Between| {
            let borders =
                |cells: &BTreeSet<Pos>| cells.contains(&edge.0) || cells.contains(&edge.1);
            let least = if borders(&house) { WORN_WALL } else { WORN };
            (borders(&house) || borders(&fenced))
                && me.game.edges.get(edge, turn).is_some_and(|it| it.quality(turn) < least)
        };
        let cells = house.iter().chain(&fenced);
        let mut edges = cells.flat_map(|&at| Dir::VARIANTS.iter().map(move |&dir| (at, dir)));
        let worn = edges.find(|&(at, dir)| {
            self.chart.terrain(beside(at, dir)).is_some() && is_worn(self, edge_of(at, dir))
        });
        if let Some((at, dir)) = worn {
            return self.repair(Worn::Segment(edge_of(at, dir)));
        }
        let is_blunt = |item: &&Item| {
            item.kind.is_tool()
                && item.kind.spec().mended_with.is_some()
                && item.quality(turn) < WORN
        };
        let tool = self.settler().load.iter().find(is_blunt).ok_or(Stop::Done)?;
        self.repair(Worn::Item(tool.id, tool.kind, None))
    }
}
