//! Items, and what time does to them.

use super::{
    measure::{Mass, Quality},
    names::Kind,
    rulebook::Form,
    year::numbers,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

/// The most items in one world.
pub(super) const MAX_ITEMS: usize = 100_000;
/// The most containers one inside another.
pub(super) const MAX_NESTING: usize = 8;
/// Everything decays at once, every so many turns, so that time alone seldom changes a view.
pub(super) const DECAY_TURNS: u32 = 100;

/// An item keeps its id for life. A part taken from it gets a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct ItemId(pub(super) u32);

/// The quality that a thing would have needed at turn 0 to be as good as it is now. Decay is
/// subtracted when it is read, so time passes without touching anything. `rate` is the quality that
/// it loses every [`DECAY_TURNS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Condition(u64);

impl Condition {
    pub(super) fn new(rate: Quality, quality: Quality, turn: u32) -> Self {
        Self(u64::from(quality.0) + Self::decay(rate, turn))
    }

    pub(super) fn quality(self, rate: Quality, turn: u32) -> Quality {
        Quality(self.0.saturating_sub(Self::decay(rate, turn)) as u32)
    }

    fn decay(rate: Quality, turn: u32) -> u64 {
        u64::from(rate.0) * u64::from(turn / DECAY_TURNS)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Item {
    pub id: ItemId,
    pub kind: Kind,
    /// Without its contents.
    pub mass: Mass,
    pub condition: Condition,
    /// It is food in a chest in a house, so it decays slowly.
    pub stored: bool,
    pub capacity: Option<Mass>,
    /// Like every list of items, in the order of their ids.
    pub contents: Vec<Item>,
}

impl Item {
    pub(super) fn new(id: ItemId, kind: Kind, mass: Mass, quality: Quality, turn: u32) -> Self {
        let (spec, contents) = (kind.spec(), Vec::new());
        let condition = Condition::new(spec.decay, quality, turn);
        Self { id, kind, mass, condition, stored: false, capacity: spec.capacity, contents }
    }

    fn decay_rate(&self) -> Quality {
        let usual = self.kind.spec().decay;
        if self.stored { Quality((usual.0 * numbers().stored_rot).div_ceil(100)) } else { usual }
    }

    /// Changes how fast it decays from now on.
    pub(super) fn set_stored(&mut self, stored: bool, turn: u32) {
        let quality = self.quality(turn);
        self.stored = stored;
        self.set_quality(quality, turn);
    }

    pub(super) fn quality(&self, turn: u32) -> Quality {
        self.condition.quality(self.decay_rate(), turn)
    }

    pub(super) fn set_quality(&mut self, quality: Quality, turn: u32) {
        self.condition = Condition::new(self.decay_rate(), quality, turn);
    }

    /// The turn on which it decays away, if nobody touches it.
    pub(super) fn end(&self) -> u64 {
        self.condition.0.div_ceil(self.decay_rate().0.into()) * u64::from(DECAY_TURNS)
    }

    pub(super) fn is_gone(&self, turn: u32) -> bool {
        self.quality(turn) == Quality::ZERO
    }

    /// What falls out of it. Water soaks away.
    pub(super) fn spill(&mut self) -> impl Iterator<Item = Self> + use<> {
        std::mem::take(&mut self.contents).into_iter().filter(|item| item.kind != Kind::Water)
    }
}

/// With the contents of containers.
pub(super) fn weight(items: &[Item]) -> Mass {
    items.iter().map(|item| item.mass + weight(&item.contents)).sum()
}

/// With the contents of containers.
pub(super) fn count(items: &[Item]) -> usize {
    items.iter().map(|item| 1 + count(&item.contents)).sum()
}

/// Whether any item, at any depth, passes the test.
pub(super) fn any(items: &[Item], test: &impl Fn(&Item) -> bool) -> bool {
    items.iter().any(|item| test(item) || any(&item.contents, test))
}

/// An item, at any depth.
pub(super) fn find(items: &[Item], id: ItemId) -> Option<&Item> {
    items.iter().find_map(|item| if item.id == id { Some(item) } else { find(&item.contents, id) })
}

/// The list that directly holds an item, and its place there.
pub(super) fn locate(items: &mut Vec<Item>, id: ItemId) -> Option<(&mut Vec<Item>, usize)> {
    match items.binary_search_by_key(&id, |item| item.id) {
        Ok(place) => Some((items, place)),
        Err(_) => items.iter_mut().find_map(|item| locate(&mut item.contents, id)),
    }
}

/// Adds an item to a list. A heap joins one of its kind that is already there.
pub(super) fn add(items: &mut Vec<Item>, new: Item, turn: u32) {
    if new.kind.spec().form == Form::Heap
        && let Some(heap) =
            items.iter_mut().find(|old| old.kind == new.kind && (old.mass + new.mass).is_valid())
        && let Some(quality) =
            Quality::mean([(heap.mass, heap.quality(turn)), (new.mass, new.quality(turn))])
    {
        heap.mass = heap.mass + new.mass;
        heap.set_quality(quality, turn);
    } else {
        items.insert(items.partition_point(|old| old.id < new.id), new);
    }
}

/// Adds any number of items to a list, merging none.
pub(super) fn add_unmerged(items: &mut Vec<Item>, new: impl IntoIterator<Item = Item>) {
    items.extend(new);
    items.sort_by_key(|item| item.id);
}

/// Takes the given mass off each listed item, all in one pass. A container that is
/// used up spills what is left in it.
pub(super) fn consume(
    items: &mut Vec<Item>,
    masses: &BTreeMap<ItemId, Mass>,
    spilled: &mut Vec<Item>,
) {
    items.retain_mut(|item| {
        consume(&mut item.contents, masses, spilled);
        item.mass = item.mass - masses.get(&item.id).copied().unwrap_or_default();
        if item.mass == Mass::ZERO {
            spilled.extend(item.spill());
        }
        item.mass > Mass::ZERO
    });
}

/// What [`remove_worn_out`] took out of a list.
#[derive(Default)]
pub(super) struct WornOut {
    pub gone: Vec<Kind>,
    /// The contents of the containers that are gone. It belongs on the ground.
    pub spilled: Vec<Item>,
}

/// Removes what has decayed or worn away, at any depth.
pub(super) fn remove_worn_out(items: &mut Vec<Item>, turn: u32, worn_out: &mut WornOut) {
    items.retain_mut(|item| {
        remove_worn_out(&mut item.contents, turn, worn_out);
        let gone = item.is_gone(turn);
        if gone {
            worn_out.gone.push(item.kind);
            worn_out.spilled.extend(item.spill());
        }
        !gone
    });
}

/// An item as it is now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "Item", optional_fields)]
pub struct ItemState {
    pub(super) id: ItemId,
    pub(super) kind: Kind,
    /// Without its contents.
    pub(super) mass: Mass,
    pub(super) quality: Quality,
    /// Only containers have a capacity and contents.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) capacity: Option<Mass>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) contents: Option<Vec<ItemState>>,
    /// Present on food that lies in a chest in a house, where it rots slowly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) stored: Option<bool>,
}

impl ItemState {
    pub(super) fn of(item: &Item, turn: u32) -> Self {
        let &Item { id, kind, mass, capacity, .. } = item;
        let contents = capacity.map(|_| Self::list(&item.contents, turn));
        let stored = item.stored.then_some(true);
        Self { id, kind, mass, quality: item.quality(turn), capacity, contents, stored }
    }

    pub(super) fn list(items: &[Item], turn: u32) -> Vec<Self> {
        items.iter().map(|item| Self::of(item, turn)).collect()
    }
}
