//! Everything that a settler has at hand, listed once so that many moves can be tried cheaply.

use super::{Portion, Roll};
use crate::PlayerId;
use crate::osadnik::{
    Osadnik,
    item::{self, Item, ItemId, MAX_ITEMS},
    measure::{Mass, Quality},
    names::{Kind, Skill, Terrain},
    refusal::Refusal,
    rulebook::{Amount, RULEBOOK},
    settler::{Means, Settler},
};
use std::{cell::OnceCell, cmp::Reverse, iter};
use strum::{EnumCount, VariantArray};

/// A settler on his cell.
pub(in crate::osadnik) struct Spot<'a> {
    pub game: &'a Osadnik,
    pub settler: &'a Settler,
    /// What he carries weighs this much.
    pub load: Mass,
    /// The items on the ground, in his load, and in the unattended loads on his cell. Each
    /// container comes before its contents.
    held: Vec<Held<'a>>,
    /// Indices into `held`. Unattended loads are left out, since they can only be taken from.
    by_kind: [Vec<usize>; Kind::COUNT],
    /// How many more items the world can hold.
    vacancies: OnceCell<usize>,
}

/// An item that is carried or lies on the settler's cell, at any depth.
pub(in crate::osadnik) struct Held<'a> {
    pub item: &'a Item,
    /// By the settler himself.
    pub carried: bool,
    /// The settler who is away and carries it, if one does.
    pub owner: Option<PlayerId>,
    /// With its contents.
    pub weight: Mass,
    /// How many containers deep it is itself: 1 for an empty bucket.
    pub height: usize,
    container: Option<usize>,
}

impl Held<'_> {
    /// Whether it is in no container.
    pub fn is_loose(&self) -> bool {
        self.container.is_none()
    }

    pub fn is(&self, other: &Held) -> bool {
        self.item.id == other.item.id
    }

    /// How much more it can hold.
    pub fn free_capacity(&self) -> Mass {
        self.item.capacity.unwrap_or_default() - (self.weight - self.item.mass)
    }

    pub fn amount(&self) -> Amount {
        Amount { kg: self.item.mass, kind: self.item.kind }
    }

    pub fn whole(&self) -> Portion {
        Portion { item: self.item.id, mass: self.item.mass }
    }
}

impl<'a> Spot<'a> {
    pub fn new(game: &'a Osadnik, settler: &'a Settler, pile: &'a [Item]) -> Self {
        let (held, by_kind) = (Vec::new(), [const { Vec::new() }; Kind::COUNT]);
        let load = item::weight(&settler.load);
        let mut spot = Self { game, settler, load, held, by_kind, vacancies: OnceCell::new() };
        spot.list(pile, None, None);
        spot.list(&settler.load, Some(settler.id), None);
        for other in game.unattended(settler.id).filter(|other| other.at == settler.at) {
            spot.list(&other.load, Some(other.id), None);
        }
        spot
    }

    /// Adds the items to `held`. Returns their total weight and their greatest `height`.
    fn list(
        &mut self,
        items: &'a [Item],
        bearer: Option<PlayerId>,
        container: Option<usize>,
    ) -> (Mass, usize) {
        let carried = bearer == Some(self.settler.id);
        let owner = bearer.filter(|_| !carried);
        let (mut total, mut tallest) = (Mass::ZERO, 0);
        for item in items {
            let index = self.held.len();
            if owner.is_none() {
                self.by_kind[item.kind as usize].push(index);
            }
            self.held.push(Held { item, carried, owner, weight: Mass::ZERO, height: 0, container });
            let (contents, height) = self.list(&item.contents, bearer, Some(index));
            let held = &mut self.held[index];
            held.weight = item.mass + contents;
            held.height = height + usize::from(item.capacity.is_some());
            (total, tallest) = (total + held.weight, tallest.max(held.height));
        }
        (total, tallest)
    }

    pub fn terrain(&self) -> Terrain {
        self.game.board.get(self.settler.at)
    }

    /// The turn on which the fire here goes out.
    pub fn fire(&self) -> Option<u32> {
        self.game.fires.get(self.settler.at)
    }

    pub fn quality(&self, held: &Held) -> Quality {
        held.item.quality(self.game.turn)
    }

    pub fn find(&self, id: ItemId) -> Result<&Held<'a>, Refusal> {
        let found = self.held.iter().find(|held| held.item.id == id && held.owner.is_none());
        found.ok_or(Refusal::NotAtHand)
    }

    /// What settlers who are long away carry on this cell.
    pub fn unattended(&self) -> impl Iterator<Item = &Held<'a>> {
        self.held.iter().filter(|held| held.owner.is_some())
    }

    /// Those on the ground come first.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Held<'a>> + Clone {
        self.by_kind[kind as usize].iter().map(|&index| &self.held[index])
    }

    /// The kinds of which anything is at hand.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        Kind::VARIANTS.iter().copied().filter(|&kind| !self.by_kind[kind as usize].is_empty())
    }

    pub fn container_kinds(&self) -> impl Iterator<Item = Kind> {
        self.kinds().filter(|kind| kind.spec().capacity.is_some())
    }

    pub fn container_of(&self, held: &Held) -> Option<&Held<'a>> {
        held.container.map(|index| &self.held[index])
    }

    /// An item, and then each container around it.
    pub fn outwards<'s>(&'s self, held: &'s Held<'a>) -> impl Iterator<Item = &'s Held<'a>> {
        iter::successors(Some(held), |held| self.container_of(held))
    }

    /// The carried tool that the player chose, or else the one least likely to fail.
    pub fn tool(&self, tool: Kind, chosen: Option<&Held>) -> Result<&Held<'a>, Refusal> {
        let chosen = chosen.filter(|chosen| chosen.item.kind.serves_as(tool));
        let tools =
            self.kinds().filter(|kind| kind.serves_as(tool)).flat_map(|kind| self.all(kind));
        let tools = tools.filter(|held| held.carried && chosen.is_none_or(|one| one.is(held)));
        let best =
            tools.min_by_key(|held| Reverse(self.settler.chance(None, self.means(Some(held)))));
        best.ok_or(Refusal::NeedsTool(tool))
    }

    /// With no tool he works with bare hands.
    pub fn means(&self, tool: Option<&Held>) -> Means {
        match tool {
            Some(tool) => Means { quality: self.quality(tool), grade: tool.item.kind.spec().grade },
            None => Means { quality: RULEBOOK.work.bare_hands, grade: 0 },
        }
    }

    /// The first of the tools decides the chance, and all of them wear.
    pub fn roll(&self, skill: Option<Skill>, tools: &[&Held]) -> Roll {
        let chance = self.settler.chance(skill, self.means(tools.first().copied()));
        Roll { chance, skill, wears: tools.iter().map(|held| held.item.id).collect() }
    }

    /// Checks that the world can take `made` new items once `used_up` old ones are gone.
    pub fn check_item_limit(&self, made: usize, used_up: usize) -> Result<(), Refusal> {
        let vacancies = || MAX_ITEMS.saturating_sub(self.game.item_count());
        let fits = made <= used_up || made - used_up <= *self.vacancies.get_or_init(vacancies);
        let has_ids = self.game.last_item.0.checked_add(made as u32).is_some();
        if fits && has_ids { Ok(()) } else { Err(Refusal::WorldFull) }
    }
}
