//! What a settler can do where he stands, and what he nearly can.
//!
//! Items of one kind share one offer, so the list grows with the kinds at hand and not with their
//! number.

use super::{
    action::{Move, Verb},
    check::{Checked, Held, Place, Spot},
    measure::Mass,
    names::{Dir, Kind, Terrain},
    refusal::Refusal,
    rulebook::{Amount, FireUse, Recipe, RecipeId},
};
use crate::Reason;
use serde::Serialize;
use std::{cmp::Reverse, collections::BTreeSet};
use strum::VariantArray;
use ts_rs::TS;

/// A blocked recipe is still listed if at most this many of its needs are unmet.
const NEAR: usize = 2;
const MAX_NEAR_RECIPES: usize = 6;
pub(super) const LONG_WAIT: u32 = 10;

/// A move that can be made here, or one that nearly can.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(untagged)]
pub enum Offer {
    Open {
        id: String,
        #[serde(rename = "move")]
        action: Move,
        /// Of success, between 0 and 1. Absent if it can't fail.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        chance: Option<f64>,
        /// What would be lost in the container that it fills.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        absorbs: Option<Vec<Amount>>,
    },
    Blocked {
        id: String,
        blocked: Reason,
    },
}

impl Offer {
    pub(super) fn id(&self) -> &str {
        let (Self::Open { id, .. } | Self::Blocked { id, .. }) = self;
        id
    }
}

type Tried = (Move, Checked);

struct Offers<'s, 'a> {
    spot: &'s Spot<'a>,
    list: Vec<Offer>,
}

pub(super) fn offers(spot: &Spot) -> Vec<Offer> {
    let mut offers = Offers { spot, list: Vec::new() };
    if spot.settler.body.down.is_some() {
        offers.steps();
        return offers.list;
    }
    offers.year();
    offers.recipes();
    offers.edges();
    offers.containers();
    let unattended = spot.unattended().map(|held| held.item.kind);
    for kind in BTreeSet::from_iter(spot.kinds().chain(unattended)) {
        offers.upkeep(kind);
        offers.shifts(kind);
    }
    offers.stowing();
    offers.steps();
    offers.list
}

impl<'a> Offers<'_, 'a> {
    fn add(&mut self, id: String, (action, checked): Tried) {
        self.list.push(match checked {
            Ok(checked) => {
                let chance = checked.chance().map(|percent| f64::from(percent) / 100.0);
                let absorbs = Some(checked.absorbs().to_vec()).filter(|lost| !lost.is_empty());
                Offer::Open { id, action, chance, absorbs }
            }
            Err(refusal) => Offer::Blocked { id, blocked: refusal.into() },
        });
    }

    /// Offers the first move that can be made, or else the first that is worth explaining.
    fn add_first(
        &mut self,
        id: impl FnOnce() -> String,
        tries: impl IntoIterator<Item = Tried>,
        is_near: impl Fn(&Refusal) -> bool,
    ) {
        let mut near_miss = None;
        for tried in tries {
            match &tried.1 {
                Ok(_) => return self.add(id(), tried),
                Err(refusal) if near_miss.is_none() && is_near(refusal) => near_miss = Some(tried),
                Err(_) => {}
            }
        }
        if let Some(tried) = near_miss {
            self.add(id(), tried);
        }
    }

    fn add_sideways(&mut self, verb: Verb, is_near: impl Fn(&Refusal) -> bool + Copy) {
        for &dir in Dir::VARIANTS {
            let action = Move::towards(verb, dir);
            let id = || format!("{}-{dir}", verb.name());
            self.add_first(id, [(action, self.spot.check(&action))], is_near);
        }
    }

    fn year(&mut self) {
        let is_near = |refusal: &Refusal| is_lack(refusal) || matches!(refusal, Refusal::NotNight);
        for action in [Verb::Revive, Verb::Strike, Verb::Sleep].map(Move::new) {
            let tried = (action, self.spot.check(&action));
            self.add_first(|| action.verb.name().into(), [tried], is_near);
        }
    }

    fn recipes(&mut self) {
        let spot = self.spot;
        let suggested = RecipeId::all().filter(|id| self.suggests(id.recipe()));
        let mut ranked: Vec<_> = suggested.map(|id| (spot.lacks(id.recipe()).len(), id)).collect();
        ranked.sort();
        let open = ranked.partition_point(|&(lacks, _)| lacks == 0);
        let listed = ranked.iter().take(open + MAX_NEAR_RECIPES);
        for &(_, id) in listed.take_while(|&&(lacks, _)| lacks <= NEAR) {
            let action = Move::new(Verb::Craft(id));
            self.add(id.recipe().id.clone(), (action, spot.check(&action)));
        }
    }

    /// Whether a recipe is relevant here: the terrain and fire fit, and its main material is at
    /// hand.
    fn suggests(&self, recipe: &Recipe) -> bool {
        let fits_fire = match recipe.fire {
            Some(FireUse::Lights) => self.spot.fire().is_none(),
            Some(FireUse::Douses) => self.spot.fire().is_some(),
            _ => true,
        };
        let is_only_place = recipe.on.len() == 1;
        self.spot.game.level.knows(recipe)
            && fits_fire
            && (recipe.on.is_empty() || recipe.on.contains(&self.spot.terrain()))
            && (is_only_place
                || recipe.uses.first().is_none_or(|main| self.spot.all(main.kind).next().is_some()))
    }

    fn edges(&mut self) {
        for kind in Kind::SEGMENTS {
            self.add_sideways(Verb::Place(kind), |refusal| {
                matches!(refusal, Refusal::EdgeTaken(_))
            });
        }
        self.add_sideways(Verb::Demolish, is_lack);
        self.add_sideways(Verb::Repair, is_lack);
    }

    fn containers(&mut self) {
        let spot = self.spot;
        if spot.shores().next().is_some() {
            self.filling(Verb::FillWater, |container| spot.fill_water(container));
        }
        if spot.terrain() == Terrain::Sand {
            self.filling(Verb::FillSand, |container| spot.fill_sand(container));
        }
        for kind in spot.container_kinds() {
            let tries =
                spot.all(kind).map(|it| (Move::with(Verb::Pour, it.item.id), spot.pour(it)));
            self.add_first(|| Verb::Pour.name().into(), tries, |_| false);
        }
    }

    fn filling(&mut self, verb: Verb, check: impl Fn(&Held) -> Checked) {
        let spot = self.spot;
        for kind in spot.container_kinds() {
            let mut containers: Vec<_> = spot.all(kind).collect();
            containers.sort_by_key(|held| (!held.item.contents.is_empty(), !held.carried));
            let tries = containers.iter().map(|held| (Move::with(verb, held.item.id), check(held)));
            self.add_first(|| verb.name().into(), tries, |_| true);
        }
        if spot.container_kinds().next().is_none() {
            self.add(verb.name().into(), (Move::new(verb), Err(Refusal::NeedsContainer)));
        }
    }

    /// Feeding the fire with a kind of item, and repairing it.
    fn upkeep(&mut self, kind: Kind) {
        let spot = self.spot;
        if spot.fire().is_some() && kind.spec().fuel.is_some() {
            let tries = spot.all(kind).map(|held| {
                let action = spot.feeding(held);
                (action, spot.feed(held, action.kg))
            });
            self.add_first(|| format!("feed-{kind}"), tries, |_| false);
        }
        if let Some(worst) = spot.all(kind).min_by_key(|held| spot.quality(held)) {
            let tried = (Move::with(Verb::Repair, worst.item.id), spot.repair(worst));
            self.add_first(|| format!("repair-{kind}"), [tried], is_lack);
        }
    }

    fn shifts(&mut self, kind: Kind) {
        let spot = self.spot;
        let is_weighty = |refusal: &Refusal| matches!(refusal, Refusal::TooHeavy { .. });
        let takeable =
            || spot.all(kind).chain(spot.unattended().filter(move |held| held.item.kind == kind));
        let lying = takeable().filter(|held| held.is_loose() && !held.carried);
        let tries = lying.map(|held| as_much_as_fits(spot, held, Place::Load));
        self.add_first(|| format!("take-{kind}"), tries, is_weighty);

        let carried = spot.all(kind).filter(|held| held.carried && is_movable(held));
        let tries = carried.map(|held| as_much_as_fits(spot, held, Place::Ground));
        self.add_first(|| format!("drop-{kind}"), tries, |_| false);

        let container_of = |held: &Held| spot.container_of(held).map(|it| it.item.kind);
        for container in BTreeSet::from_iter(takeable().filter_map(container_of)) {
            let packed = takeable().filter(|held| container_of(held) == Some(container));
            let tries = packed.map(|held| as_much_as_fits(spot, held, Place::Load));
            self.add_first(|| format!("take-{kind}-from-{container}"), tries, is_weighty);
        }
    }

    fn stowing(&mut self) {
        let spot = self.spot;
        for container in spot.container_kinds() {
            let targets = roomiest(spot, container);
            for kind in spot.kinds() {
                let items = spot.all(kind).filter(|held| is_movable(held));
                let items =
                    items.clone().filter(|it| it.carried).chain(items.filter(|it| !it.carried));
                let tries = items.flat_map(|held| {
                    targets
                        .iter()
                        .map(move |&into| as_much_as_fits(spot, held, Place::Inside(into)))
                });
                self.add_first(|| format!("put-{kind}-in-{container}"), tries, |_| false);
            }
        }
    }

    fn steps(&mut self) {
        self.add_sideways(Verb::Go, |_| true);
        for (id, action) in [
            ("wait".into(), Move::new(Verb::Wait)),
            (format!("wait-{LONG_WAIT}"), Move::wait(LONG_WAIT)),
        ] {
            self.add(id, (action, self.spot.check(&action)));
        }
    }
}

/// The containers of one kind to try stowing into: the two emptiest that are carried, and the two
/// emptiest on the ground. Two are needed because one of them may be the item to stow.
fn roomiest<'s, 'a>(spot: &'s Spot<'a>, kind: Kind) -> Vec<&'s Held<'a>> {
    let mut all: Vec<_> = spot.all(kind).filter(|held| held.is_loose()).collect();
    all.sort_by_key(|held| Reverse(held.free_capacity()));
    let best = |carried| all.iter().copied().filter(move |held| held.carried == carried).take(2);
    best(true).chain(best(false)).collect()
}

/// Moving all of an item, or as much of a divisible one as there is room and strength for.
fn as_much_as_fits<'a>(spot: &Spot<'a>, held: &Held<'a>, to: Place<&Held<'a>>) -> Tried {
    let action = to.move_of(held);
    match spot.shift(held, None, to) {
        Err(Refusal::TooHeavy { by } | Refusal::NoRoom { by, .. })
            if held.item.kind.is_divisible() && held.item.mass - by > Mass::ZERO =>
        {
            let kg = Some(held.item.mass - by);
            (Move { kg, ..action }, spot.shift(held, kg, to))
        }
        checked => (action, checked),
    }
}

/// An item must be taken out of its container before it is moved. Water can't be, so it is exempt.
fn is_movable(held: &Held) -> bool {
    held.is_loose() || held.item.kind == Kind::Water
}

fn is_lack(refusal: &Refusal) -> bool {
    matches!(refusal, Refusal::NeedsTool(_) | Refusal::NeedsMore(_) | Refusal::WorldFull)
}
