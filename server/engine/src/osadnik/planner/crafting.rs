//! Following a recipe, with all that it needs first: skill, tool, place, materials and fire.

use super::{
    chart::beside,
    costs::WORK,
    rehearsal::Rehearsal,
    stop::{Planned, Stop},
};
use crate::{
    Pos,
    osadnik::{
        action::{Move, Verb},
        measure::Mass,
        names::{Dir, Kind, Skill, Terrain},
        refusal::Refusal,
        rulebook::{Amount, FireUse, RULEBOOK, Recipe, RecipeId},
    },
};
use strum::VariantArray;

/// Getting one thing may use up another, or take so long that the fire goes out. Then he goes over
/// the needs again, but no more often than this.
const MOST_TRIES: usize = 6;
/// He would rather walk this far to a fire than light another.
const NEAR_FIRE: u32 = 15;

impl Recipe {
    pub(super) fn lighting() -> Option<&'static Self> {
        RULEBOOK.recipes.iter().find(|recipe| recipe.fire == Some(FireUse::Lights))
    }

    pub(super) fn verb(&self) -> Verb {
        let id = RecipeId::all().find(|id| std::ptr::eq(id.recipe(), self));
        Verb::Craft(id.expect("every recipe is in the rulebook"))
    }

    pub(super) fn needs_fire(&self) -> bool {
        matches!(self.fire, Some(FireUse::Needs | FireUse::Douses))
    }

    pub(super) fn yield_of(&self, kind: Kind) -> Option<Mass> {
        self.gives.iter().find(|amount| amount.kind == kind).map(|amount| amount.kg)
    }

    /// How often it must be followed to give this much.
    pub(super) fn times_for(&self, wanted: Amount) -> Option<u32> {
        Some(wanted.kg.0.div_ceil(self.yield_of(wanted.kind)?.0).min(1000) as u32)
    }
}

impl Kind {
    pub(super) fn is_tool(self) -> bool {
        RULEBOOK.recipes.iter().any(|recipe| recipe.tool.is_some_and(|tool| self.serves_as(tool)))
    }
}

impl Rehearsal {
    /// Follows a recipe at least once, and up to `most` times if that needs no more preparing.
    /// Returns how often. Without a `site`, he finds one.
    pub fn craft(&mut self, recipe: &'static Recipe, most: u32, site: Option<Pos>) -> Planned<u32> {
        let action = Move::new(recipe.verb());
        if let Some(refusal) = self.at_hand(|spot| spot.year_forbids(recipe))? {
            return Err(refusal.into());
        }
        let site = if recipe.is_sowing() || recipe.is_tilling() {
            Some(self.prepare_plot(recipe, site)?)
        } else {
            site
        };
        if let Some(skill) = recipe.skill.filter(|_| recipe.level > 0) {
            self.practise(Some(skill), recipe.level)?;
        }
        let things = recipe.uses.iter().map(|amount| amount.kind);
        self.job(Some(recipe), things.chain(recipe.tool).chain(recipe.station), |me| {
            let (lot, mut found) = (me.lot(recipe, most), site);
            for _ in 0..MOST_TRIES {
                if site.is_none_or(|site| site == me.at()) && me.can(action)? {
                    break;
                }
                if let Some(site) = site {
                    me.check_site(recipe, site)?;
                }
                found = found.filter(|&at| site.is_some() || me.suits(recipe, at));
                found = Some(me.prepare(recipe, lot, found)?);
            }
            me.play(action)?;
            let mut count = 1;
            while count < most && me.can(action)? {
                me.play(action)?;
                count += 1;
            }
            Ok(count)
        })
    }

    /// For how many tries he fetches materials at once.
    fn lot(&self, recipe: &Recipe, most: u32) -> u64 {
        let each: Mass = recipe.uses.iter().map(|amount| amount.kg).sum();
        let fitting = (self.limit().0 * 2 / 3).checked_div(each.0).unwrap_or(1);
        // A recipe that changes its cell can't be repeated there.
        let is_single = self.is_sparing || recipe.leaves.is_some();
        if is_single { 1 } else { fitting.min(most.into()).max(1) }
    }

    /// Gets everything to the site, and ends there.
    fn prepare(&mut self, recipe: &Recipe, lot: u64, site: Option<Pos>) -> Planned<Pos> {
        if let Some(lack) = self.costs()?.lack_for(recipe) {
            return Err(lack);
        }
        let for_lot = |amount: &Amount| Amount { kg: Mass(amount.kg.0 * lot), ..*amount };
        let materials: Vec<_> = recipe.uses.iter().map(for_lot).collect();
        recipe.tool.map(|tool| self.carry_tool(tool)).transpose()?;
        let site = match site {
            Some(site) => site,
            None => self.find_site(recipe, &materials)?,
        };
        for &amount in recipe.station.map(Amount::one).iter().chain(&materials) {
            self.fetch(amount, Some(site))?;
        }
        recipe.tool.map(|tool| self.carry_tool(tool)).transpose()?;
        if recipe.needs_fire() {
            self.kindle(site)?;
        }
        self.walk(site)?;
        if recipe.from_ground {
            recipe.uses.iter().try_for_each(|&amount| self.lay_out(amount))?;
        }
        Ok(site)
    }

    fn find_site(&mut self, recipe: &Recipe, materials: &[Amount]) -> Planned<Pos> {
        let fire = if recipe.needs_fire() { self.nearest_fire()? } else { None };
        let fire = fire.filter(|&(_, distance)| distance <= NEAR_FIRE).map(|(at, _)| at);
        let heaviest = materials.iter().max_by_key(|amount| amount.kg);
        let best = match (recipe.station, fire, heaviest) {
            (Some(station), ..) => self.locate(Amount::one(station))?,
            (None, Some(fire), _) => fire,
            (None, None, Some(&heaviest)) => {
                // What is light he brings along, and so he need not come back.
                let light = Mass(self.limit().0 / 8);
                for &amount in materials.iter().filter(|it| **it != heaviest && it.kg <= light) {
                    self.fetch(amount, None)?;
                }
                self.locate(heaviest)?
            }
            (None, None, None) => self.at(),
        };
        if self.suits(recipe, best) {
            return Ok(best);
        }
        if materials.len() == 1 && materials[0].kg <= self.room() {
            self.fetch(materials[0], None)?;
        } else {
            self.walk(best)?;
        }
        match self.nearest(|me, at| me.suits(recipe, at))? {
            Some(site) => Ok(site),
            None => self.grow(&recipe.on),
        }
    }

    fn suits(&self, recipe: &Recipe, at: Pos) -> bool {
        self.check_site(recipe, at).is_ok()
    }

    /// Whether the recipe could be followed on a cell, once he has brought all that it needs.
    fn check_site(&self, recipe: &Recipe, at: Pos) -> Planned {
        let terrain = self.chart.terrain(at).ok_or(Stop::NoWay)?;
        if let Some(&needed) = recipe.on.first().filter(|_| !recipe.on.contains(&terrain)) {
            return Err(Refusal::NeedsTerrain(needed).into());
        }
        let Some(fire) = recipe.fire else { return Ok(()) };
        let can_burn = Recipe::lighting().is_some_and(|lighting| lighting.on.contains(&terrain));
        match (fire, self.game.fires.get(at)) {
            (FireUse::Lights, Some(_)) => Err(Refusal::FireBurns.into()),
            (FireUse::Douses, None) => Err(Refusal::NeedsFire.into()),
            (FireUse::Needs, None) if !can_burn => Err(Refusal::NeedsFire.into()),
            _ => Ok(()),
        }
    }

    /// Gets a cell of one of these terrains: waits for a plant to grow, or plants or waters one.
    fn grow(&mut self, wanted: &[Terrain]) -> Planned<Pos> {
        let patience = self.patience();
        let is_growing = |me: &Self, at| {
            let growth = me.chart.terrain(at).and_then(|terrain| RULEBOOK.growth.get(&terrain));
            growth.is_some_and(|growth| wanted.contains(&growth.into) && growth.turns <= patience)
        };
        let wait_for = |recipe: &Recipe| {
            let made = recipe.terrain_made().find(|(terrain, _)| wanted.contains(terrain));
            made.map(|(_, turns)| turns).filter(|&turns| turns <= patience)
        };
        if let Some(at) = self.nearest(is_growing)? {
            self.walk(at)?;
        } else {
            let lack = wanted.first().map_or(Stop::NoSite, |&terrain| Stop::LacksTerrain(terrain));
            let (_, recipe) = self.costs()?.best(wait_for).ok_or(lack)?;
            self.craft(recipe, 1, None)?;
        }
        while is_growing(self, self.at()) {
            if self.game.is_winter() {
                return Err(Refusal::NotInWinter.into());
            }
            self.play(Move::new(Verb::Wait))?;
        }
        Ok(self.at())
    }

    /// Puts on the ground what a recipe takes only from there.
    pub fn lay_out(&mut self, Amount { kg, kind }: Amount) -> Planned {
        while let Some(id) = self.at_hand(|spot| {
            let (lying, others): (Vec<_>, Vec<_>) =
                spot.all(kind).partition(|held| !held.carried && held.is_loose());
            let is_short = lying.iter().map(|held| held.item.mass).sum::<Mass>() < kg;
            others.first().filter(|_| is_short).map(|held| held.item.id)
        })? {
            self.play(Move::with(Verb::Drop, id))?;
        }
        Ok(())
    }

    pub fn nearest_fire(&mut self) -> Planned<Option<(Pos, u32)>> {
        let (ways, fires) = (self.ways()?, self.game.fires.by_cell());
        self.spend(fires.len())?;
        let reached = fires.iter().filter_map(|(&at, &until)| {
            let distance = self.chart.distance(&ways, at)?;
            (self.game.turn + distance < until).then_some((at, distance))
        });
        Ok(reached.min_by_key(|&(_, distance)| distance))
    }

    /// Lights a fire on a cell, unless one burns there.
    pub fn kindle(&mut self, site: Pos) -> Planned {
        if self.game.fires.get(site).is_none() {
            self.craft(Recipe::lighting().ok_or(Refusal::NeedsFire)?, 1, Some(site))?;
        }
        Ok(())
    }

    /// Feeds the fire on this cell, or the nearest, or a new one, with an armful.
    pub fn feed(&mut self, site: Option<Pos>) -> Planned {
        let (kind, armful) = (self.fuel()?, RULEBOOK.work.fire.armful);
        let kg = if self.is_sparing { Mass(armful.0 / 10) } else { armful };
        self.burn(Amount { kg, kind }, site)
    }

    /// He burns only raw wood, or if he can't get any, what is left over from working it.
    pub fn fuel(&mut self) -> Planned<Kind> {
        let costs = self.costs()?;
        let is_fuel = |kind: Kind| kind.spec().fuel.is_some() && kind.is_divisible();
        let is_raw = |kind| {
            RULEBOOK.recipes.iter().any(|it| it.uses.is_empty() && it.yield_of(kind).is_some())
        };
        let raw = costs.cheapest(|kind| is_fuel(kind) && is_raw(kind));
        let (_, kind) = raw.or(costs.cheapest(is_fuel)).ok_or_else(|| costs.lack_of(Kind::Log))?;
        Ok(kind)
    }

    pub fn burn(&mut self, fuel: Amount, site: Option<Pos>) -> Planned {
        let kind = fuel.kind;
        self.job(None, [kind], |me| {
            let site = match site.or(me.nearest_fire()?.map(|(at, _)| at)) {
                Some(site) => site,
                None => {
                    me.craft(Recipe::lighting().ok_or(Refusal::NeedsFire)?, 1, None)?;
                    me.at()
                }
            };
            me.fetch(fuel, Some(site))?;
            me.walk(site)?;
            me.kindle(site)?;
            me.fetch(fuel, Some(site))?;
            me.walk(site)?;
            let piece = me.at_hand(|spot| spot.all(kind).next().map(|held| held.item.id))?;
            let piece = piece.ok_or(Stop::Lacks(kind))?;
            let like = me.at_hand(|spot| spot.find(piece).map(|held| spot.mass_alike(held)))??;
            me.play(Move { kg: Some(fuel.kg.min(like)), ..Move::with(Verb::Feed, piece) })
        })
    }

    /// Works until he has this level of a skill, or of any skill.
    pub fn practise(&mut self, skill: Option<Skill>, level: u8) -> Planned {
        let work = &RULEBOOK.work;
        let needed = work.levels.get(usize::from(level).wrapping_sub(1)).copied().unwrap_or(0);
        loop {
            let costs = self.costs()?;
            let settler = self.settler();
            let tries = |it: Skill| {
                needed.saturating_sub(settler.practice(it)).div_ceil(work.practice.success)
            };
            let mut skills =
                Skill::VARIANTS.iter().filter(|&&it| skill.is_none_or(|one| one == it));
            if skills.any(|&it| tries(it) == 0) {
                return Ok(());
            }
            let effort = |recipe: &Recipe| {
                let own = recipe.skill.filter(|&own| skill.is_none_or(|skill| skill == own))?;
                let needs =
                    recipe.uses.len() + recipe.leaves.iter().len() + recipe.tool.iter().len();
                let is_allowed = recipe.is_a_means() && recipe.level <= settler.level(own);
                is_allowed.then(|| tries(own) * (1 + WORK * needs as u32))
            };
            let Some((_, recipe)) = costs.best(effort) else {
                let first = RULEBOOK.recipes.iter().find(|recipe| effort(recipe).is_some());
                return Err(first.and_then(|it| costs.lack_for(it)).unwrap_or(Stop::NoSite));
            };
            let most = recipe.skill.map_or(1, tries);
            self.craft(recipe, most, None)?;
        }
    }

    /// The nearest cell from which he can draw this water, or else any water.
    pub fn bank_of(&mut self, water: Pos) -> Planned<Pos> {
        let is_its_bank = |me: &Self, at| {
            Dir::VARIANTS.iter().any(|&dir| beside(at, dir) == water && me.chart.is_bank(at, dir))
        };
        let any = self.ways()?.nearest[Terrain::Water as usize];
        self.nearest(is_its_bank)?.or(any).ok_or(Stop::NoWay)
    }
}
