//! Getting things: fetching them from where they lie, or making them, whichever seems quicker.

use super::{
    costs::WORK,
    rehearsal::{Job, Rehearsal},
    stop::{Planned, Stop},
};
use crate::{
    Pos,
    osadnik::{
        action::{Move, Verb},
        item::{self, Item, ItemId},
        measure::Mass,
        names::{Kind, Terrain},
        refusal::Refusal,
        rulebook::{Amount, Recipe},
    },
};
use std::cmp::Reverse;

/// No chain of recipes is this long.
const MOST_JOBS: usize = 24;

enum Source {
    Pile(Pos),
    Recipe(&'static Recipe),
    Shore,
}

impl Rehearsal {
    /// Prepares and does a piece of work, and meanwhile keeps what it needs.
    pub fn job<T>(
        &mut self,
        recipe: Option<&'static Recipe>,
        needs: impl IntoIterator<Item = Kind>,
        work: impl FnOnce(&mut Self) -> Planned<T>,
    ) -> Planned<T> {
        if self.jobs.len() >= MOST_JOBS {
            return Err(Stop::TooLong);
        }
        self.jobs.push(Job { recipe, needs: needs.into_iter().collect() });
        let result = work(self);
        self.jobs.pop();
        result
    }

    pub fn carried(&self, kind: Kind) -> Mass {
        mass_of(&self.settler().load, kind)
    }

    pub fn carry_tool(&mut self, tool: Kind) -> Planned {
        if item::any(&self.settler().load, &|item| item.kind.serves_as(tool)) {
            return Ok(());
        }
        let cheapest = self.costs()?.cheapest(|kind| kind.serves_as(tool));
        self.fetch(Amount::one(cheapest.ok_or(Stop::Lacks(tool))?.1), None)
    }

    /// The cell where work with this material should be done: where most of it lies, or is made.
    pub fn locate(&mut self, wanted: Amount) -> Planned<Pos> {
        if self.shortage(wanted, Some(self.at()))?.0 <= wanted.kg.0 / 2 {
            return Ok(self.at());
        }
        let short = Amount { kg: self.shortage(wanted, None)?, ..wanted };
        match self.source(short, None)? {
            Source::Pile(at) => return Ok(at),
            source => self.go_and_get(source, short, None)?,
        }
        Ok(self.at())
    }

    /// Sees to it that he carries this much, counting what lies at `site`. He may end anywhere.
    pub fn fetch(&mut self, wanted: Amount, site: Option<Pos>) -> Planned {
        loop {
            let short = Amount { kg: self.shortage(wanted, site)?, ..wanted };
            if short.kg == Mass::ZERO {
                return Ok(());
            }
            let source = self.source(short, site)?;
            self.go_and_get(source, short, site)?;
            if site == Some(self.at()) {
                continue;
            }
            let short = Amount { kg: self.shortage(wanted, site)?, ..wanted };
            if let Some(by) = self.lift(short, site.is_some())? {
                self.unload(site, wanted.kind, by)?;
            }
        }
    }

    fn shortage(&self, Amount { kg, kind }: Amount, site: Option<Pos>) -> Planned<Mass> {
        let lying = site.map(|at| self.pile(at)).transpose()?;
        Ok(kg - self.carried(kind) - lying.map_or(Mass::ZERO, |pile| mass_of(&pile, kind)))
    }

    fn source(&mut self, Amount { kg, kind }: Amount, site: Option<Pos>) -> Planned<Source> {
        let (ways, mut best) = (self.ways()?, None::<(u32, Source)>);
        let mut consider = |cost: u32, source| {
            if best.as_ref().is_none_or(|&(least, _)| cost < least) {
                best = Some((cost, source));
            }
        };
        for &at in ways.piles.iter().filter(|&&at| Some(at) != site) {
            let (pile, limit) = (self.pile(at)?, self.game.level.limit);
            // Water is carried with its container.
            let movable =
                pile.iter().filter(|item| kind != Kind::Water || weight_of(item) <= limit);
            let there: Mass = movable.map(|item| mass_of(std::slice::from_ref(item), kind)).sum();
            if there > Mass::ZERO {
                let trips = kg.0.div_ceil(there.0).min(1000) as u32;
                let distance = self.chart.distance(&ways, at).unwrap_or(0);
                consider(trips * (distance + 1), Source::Pile(at));
            }
        }
        let costs = self.costs()?;
        let work = |recipe: &Recipe| {
            let times = recipe.times_for(Amount { kg, kind }).filter(|_| recipe.is_a_means())?;
            Some(times * if recipe.uses.is_empty() { 1 } else { WORK })
        };
        if let Some((cost, recipe)) = costs.best(work) {
            // Making a thing anew uses up materials, so a somewhat longer walk is better.
            consider(2 * cost, Source::Recipe(recipe));
        }
        if let Some(cost) = costs.filling().filter(|_| kind == Kind::Water) {
            consider(cost, Source::Shore);
        }
        best.map(|(_, source)| source).ok_or_else(|| costs.lack_of(kind))
    }

    /// Ends with at least some of it at hand.
    fn go_and_get(&mut self, source: Source, short: Amount, site: Option<Pos>) -> Planned {
        match source {
            Source::Pile(at) => self.walk(at),
            Source::Shore => self.fill(Verb::FillWater, None, None),
            Source::Recipe(recipe) => {
                // Bringing a beam takes fewer moves than bringing its planks one by one.
                let is_bulky = short.count() > 2 || Amount::one(short.kind).kg > self.limit();
                let is_free = recipe.on.is_empty() && recipe.station.is_none();
                let is_bulky = is_bulky && !short.kind.is_divisible();
                let site = site.filter(|_| is_bulky && is_free && recipe.fire.is_none());
                self.craft(recipe, recipe.times_for(short).unwrap_or(1), site).map(drop)
            }
        }
    }

    pub fn limit(&self) -> Mass {
        self.game.level.limit
    }

    /// Picks up as much as is wanted of what lies here. If his load is full before that, returns by
    /// how much the next piece is too heavy.
    fn lift(&mut self, Amount { mut kg, kind }: Amount, may_return: bool) -> Planned<Option<Mass>> {
        while kg > Mass::ZERO {
            let Some((id, mass, weight)) = self.next_to_lift(kind)? else { break };
            let is_divisible = kind.is_divisible() && kind != Kind::Water;
            let wanted = if is_divisible { mass.min(kg) } else { weight };
            // He would rather come back for more than leave his things behind.
            let least = match (may_return, is_divisible) {
                (true, _) if self.carried(kind) > Mass::ZERO && kind != Kind::Water => Mass::ZERO,
                (true, true) => wanted.min(Mass(self.limit().0 / 4)),
                _ => wanted,
            };
            self.make_room(least, kind)?;
            let taken = if is_divisible { wanted.min(self.room()) } else { wanted };
            if taken == Mass::ZERO || taken > self.room() {
                return Ok(Some(wanted - self.room()));
            }
            let part = (is_divisible && taken < mass).then_some(taken);
            self.play(Move { kg: part, ..Move::with(Verb::Take, id) })?;
            kg = kg - part.unwrap_or(mass);
        }
        Ok(None)
    }

    /// The item to take, how much of the kind that gives, and what it weighs.
    fn next_to_lift(&self, kind: Kind) -> Planned<Option<(ItemId, Mass, Mass)>> {
        self.at_hand(|spot| {
            let lying = spot.all(kind).filter(|held| !held.carried).filter_map(|held| {
                let handle = if kind == Kind::Water { spot.container_of(held)? } else { held };
                let rank = (!handle.item.contents.is_empty(), Reverse(held.item.mass));
                Some(((rank, handle.weight), (handle.item.id, held.item.mass, handle.weight)))
            });
            let lying = lying.filter(|(_, it)| kind != Kind::Water || it.2 <= self.limit());
            lying.min_by_key(|&(rank, _)| rank).map(|(_, found)| found)
        })
    }

    /// Drops things until he can lift this much more, or until only what the present job needs is
    /// left. Materials that no job needs go first, then other tools, then what earlier jobs need.
    pub fn make_room(&mut self, mass: Mass, lifted: Kind) -> Planned {
        while self.room() < mass && mass <= self.limit() {
            let last_need = |item: &Item| self.jobs.iter().rposition(|job| job.needs_any_of(item));
            let spare = self.settler().load.iter().filter(|item| {
                mass_of(std::slice::from_ref(item), lifted) == Mass::ZERO
                    && last_need(item).is_none_or(|job| job + 1 < self.jobs.len())
            });
            let rank =
                |item: &&Item| (last_need(item), item.kind.is_kept(), Reverse(weight_of(item)));
            let Some(item) = spare.min_by_key(rank) else { break };
            self.play(Move::with(Verb::Drop, item.id))?;
        }
        Ok(())
    }

    /// Takes the materials that he has collected to the site. It fails if that would not help.
    fn unload(&mut self, site: Option<Pos>, kind: Kind, by: Mass) -> Planned {
        let is_material = |item: &&Item| {
            let is_needed = self.jobs.last().is_some_and(|job| job.needs_any_of(item));
            item.kind == kind || is_needed && !item.kind.is_tool()
        };
        let load = self.settler().load.iter();
        let materials: Vec<_> = load.filter(is_material).map(|item| item.id).collect();
        self.walk(site.filter(|_| !materials.is_empty()).ok_or(Refusal::TooHeavy { by })?)?;
        materials.into_iter().try_for_each(|id| self.play(Move::with(Verb::Drop, id)))
    }

    /// Fills a container with water or sand, at this cell of that terrain or else at the nearest.
    /// Unless the player chose the container, it is one in which nothing would be lost.
    pub fn fill(&mut self, verb: Verb, chosen: Option<ItemId>, at: Option<Pos>) -> Planned {
        let terrain = if verb == Verb::FillWater { Terrain::Water } else { Terrain::Sand };
        self.job(None, [Kind::Bucket], |me| {
            let container = match chosen {
                Some(id) => id,
                None => me.carry_bucket(verb)?,
            };
            let site = match at {
                Some(at) if me.chart.terrain(at) == Some(Terrain::Water) => me.bank_of(at)?,
                Some(at) => at,
                None => me.ways()?.nearest[terrain as usize].ok_or(Stop::LacksTerrain(terrain))?,
            };
            me.walk(site)?;
            me.play(Move::with(verb, container))
        })
    }

    fn carry_bucket(&mut self, verb: Verb) -> Planned<ItemId> {
        let limit = self.limit();
        let will_do = move |item: &&Item| {
            let is_spare = |it: &Item| verb == Verb::FillWater && it.kind == Kind::Water;
            let full = item.capacity.unwrap_or_default();
            item.kind == Kind::Bucket
                && item.contents.iter().all(is_spare)
                && item::weight(&item.contents) < full
                && item.mass + full <= limit
        };
        loop {
            if let Some(bucket) = self.settler().load.iter().find(will_do) {
                let (id, full) = (bucket.id, bucket.capacity.unwrap_or_default());
                self.make_room(full - item::weight(&bucket.contents), Kind::Bucket)?;
                return Ok(id);
            }
            let lying =
                self.find_lying(|item| will_do(&item).then(|| (item.id, weight_of(item))))?;
            if let Some((at, (id, weight))) = lying {
                self.walk(at)?;
                self.make_room(weight, Kind::Bucket)?;
                self.play(Move::with(Verb::Take, id))?;
                continue;
            }
            let (spec, costs) = (Kind::Bucket.spec(), self.costs()?);
            let full = spec.mass + spec.capacity.unwrap_or_default();
            if full > limit {
                return Err(Refusal::TooHeavy { by: full - limit }.into());
            }
            let recipe = costs.best(|recipe| recipe.yield_of(Kind::Bucket).map(|_| 0));
            self.craft(recipe.ok_or_else(|| costs.lack_of(Kind::Bucket))?.1, 1, None)?;
        }
    }

    /// The nearest loose item on the ground for which `pick` gives something.
    pub fn find_lying<T>(
        &mut self,
        pick: impl Fn(&Item) -> Option<T>,
    ) -> Planned<Option<(Pos, T)>> {
        for &at in &self.ways()?.piles {
            if let Some(found) = self.pile(at)?.iter().find_map(&pick) {
                return Ok(Some((at, found)));
            }
        }
        Ok(None)
    }
}

impl Job {
    fn needs_any_of(&self, item: &Item) -> bool {
        let is_needed = |item: &Item| self.needs.iter().any(|&need| item.kind.serves_as(need));
        item::any(std::slice::from_ref(item), &is_needed)
    }
}

impl Kind {
    /// Whether he leaves it behind only when nothing else makes room.
    fn is_kept(self) -> bool {
        self.is_tool() || self.spec().capacity.is_some() || self.spec().food || self == Self::Coat
    }
}

/// At any depth.
pub(super) fn mass_of(items: &[Item], kind: Kind) -> Mass {
    let own = |item: &Item| if item.kind == kind { item.mass } else { Mass::ZERO };
    items.iter().map(|item| own(item) + mass_of(&item.contents, kind)).sum()
}

fn weight_of(item: &Item) -> Mass {
    item.mass + item::weight(&item.contents)
}
