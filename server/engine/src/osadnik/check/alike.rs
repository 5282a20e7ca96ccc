//! Items of one kind in one place. A player sees them as one row, so any of them may stand for another.

use super::{Held, Portion, Spot};
use crate::osadnik::{
    action::{Move, Verb},
    item::{self, ItemId},
    measure::Mass,
    refusal::Refusal,
    rulebook::Amount,
};

impl<'a> Spot<'a> {
    /// The other items of its kind that are in the same load, container or pile.
    pub fn alike<'s>(&'s self, held: &'s Held<'a>) -> impl Iterator<Item = &'s Held<'a>> {
        let container = |it| self.container_of(it).map(|around| around.item.id);
        self.all(held.item.kind).filter(move |other| {
            (other.carried, other.owner, container(other))
                == (held.carried, held.owner, container(held))
                && !other.is(held)
        })
    }

    /// Of an item together with those like it.
    pub fn mass_alike(&self, held: &Held<'a>) -> Mass {
        held.item.mass + self.alike(held).map(|other| other.item.mass).sum()
    }

    /// The part of an item that a move asks for. If the item is divisible and has less than that,
    /// the rest comes from those like it.
    pub fn portions(&self, held: &Held<'a>, kg: Option<Mass>) -> Result<Vec<Portion>, Refusal> {
        let (kind, mut kg) = (held.item.kind, kg.unwrap_or(held.item.mass));
        if kg == Mass::ZERO {
            return Err(Refusal::BadAmount);
        }
        if kg != held.item.mass && !kind.is_divisible() {
            return Err(Refusal::Indivisible(kind));
        }
        let mut portions = Vec::new();
        for each in std::iter::once(held).chain(self.alike(held)) {
            portions.push(Portion { item: each.item.id, mass: each.item.mass.min(kg) });
            kg = kg - each.item.mass;
            if kg == Mass::ZERO {
                return Ok(portions);
            }
        }
        Err(Refusal::NotThatMuch(Amount { kg: self.mass_alike(held), kind }))
    }

    /// The item that a move names. If a friend has just picked that one up, one like it that is
    /// still here will do.
    pub fn find_or_like(&self, id: ItemId, verb: Verb) -> Result<&Held<'a>, Refusal> {
        self.find(id).or_else(|refusal| {
            let mut friends = self.game.settlers.iter().filter(|other| other.id != self.settler.id);
            let taken = friends.find_map(|friend| item::find(&friend.load, id));
            let taken = taken.filter(|it| verb == Verb::Take && it.contents.is_empty());
            let lying = self.all(taken.ok_or(refusal)?.kind);
            let lying = lying.filter(|held| !held.carried && held.item.contents.is_empty());
            lying.min_by_key(|held| !held.is_loose()).ok_or(refusal)
        })
    }

    /// The move again, with another item of the same kind if its own is already where it belongs.
    pub fn with_like_item(&self, action: Move) -> Move {
        let Err(Refusal::AlreadyThere(kind)) = self.check(&action) else { return action };
        let is_elsewhere = |held: &&Held| match action.verb {
            Verb::Take => !held.carried,
            Verb::Drop => held.carried,
            _ => self.container_of(held).map(|around| around.item.id) != action.into,
        };
        let others = self.all(kind).filter(is_elsewhere);
        let other = others.min_by_key(|held| (!held.is_loose(), !held.carried));
        other.map_or(action, |held| Move { item: Some(held.item.id), ..action })
    }
}
