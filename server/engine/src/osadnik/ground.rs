//! What lies on the cells: the level's piles, which all games share, and this game's changes.

use super::{
    item::{self, Item, ItemId, WornOut},
    names::Kind,
};
use crate::{Pos, Window};
use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// A pile is stored as it was when last touched; what has decayed since is left out on reading.
#[derive(Clone, Debug)]
pub(super) struct Ground {
    written: Arc<Written>,
    changes: BTreeMap<Pos, Arc<[Item]>>,
    /// For each turn, how many items decay away then, minus the number for the level as written.
    /// With it, items can be counted without reading any pile.
    ends: BTreeMap<u64, isize>,
    /// How many items `changes` holds.
    touched: usize,
}

#[derive(Debug)]
struct Written {
    piles: BTreeMap<Pos, Vec<Item>>,
    /// Where each item lies, by id from 1.
    homes: Vec<Pos>,
    /// The turns on which the items decay away, sorted.
    ends: Vec<u64>,
}

impl Ground {
    /// The containers among the items are empty. The items have the ids 1, 2, 3...
    pub(super) fn new(items: Vec<(Pos, Item)>) -> Self {
        let homes = items.iter().map(|&(at, _)| at).collect();
        let mut ends: Vec<_> = items.iter().map(|(_, item)| item.end()).collect();
        ends.sort_unstable();
        let mut piles = BTreeMap::<_, Vec<_>>::new();
        for (at, item) in items {
            piles.entry(at).or_default().push(item);
        }
        let written = Arc::new(Written { piles, homes, ends });
        Self { written, changes: BTreeMap::new(), ends: BTreeMap::new(), touched: 0 }
    }

    fn written(&self, at: Pos) -> &[Item] {
        self.written.piles.get(&at).map_or(&[], Vec::as_slice)
    }

    fn stored(&self, at: Pos) -> &[Item] {
        match self.changes.get(&at) {
            Some(pile) => pile,
            None => self.written(at),
        }
    }

    pub(super) fn pile(&self, at: Pos, turn: u32) -> Cow<'_, [Item]> {
        aged(self.stored(at), turn)
    }

    pub(super) fn set(&mut self, at: Pos, pile: Vec<Item>) {
        let mut ends = std::mem::take(&mut self.ends);
        tally(&mut ends, self.stored(at), u64::MAX, -1);
        tally(&mut ends, &pile, u64::MAX, 1);
        self.ends = ends;
        self.touched -= self.changes.remove(&at).map_or(0, |old| item::count(&old));
        if pile != self.written(at) {
            self.touched += item::count(&pile);
            self.changes.insert(at, pile.into());
        }
    }

    pub(super) fn change(&mut self, at: Pos, turn: u32, change: impl FnOnce(&mut Vec<Item>)) {
        let mut pile = self.pile(at, turn).into_owned();
        change(&mut pile);
        self.set(at, pile);
    }

    /// How many items there are, with those in containers.
    pub(super) fn count(&self, turn: u32) -> usize {
        let turn = u64::from(turn);
        let written = &self.written.ends;
        let left = written.len() - written.partition_point(|&end| end <= turn);
        left.saturating_add_signed(self.ends.range(turn + 1..).map(|(_, more)| more).sum())
    }

    /// Roughly what cloning or saving has to go through.
    pub(super) fn touched(&self) -> usize {
        self.touched + self.changes.len()
    }

    /// The cells that may hold something, in reading order: those of a window, or all.
    pub(super) fn cells(&self, window: Option<Window>) -> BTreeSet<Pos> {
        let Some(window) = window else {
            return self.written.piles.keys().chain(self.changes.keys()).copied().collect();
        };
        let written = window.rows().flat_map(|row| self.written.piles.range(row).map(|(at, _)| at));
        let changed = window.rows().flat_map(|row| self.changes.range(row).map(|(at, _)| at));
        written.chain(changed).copied().collect()
    }

    /// The piles that players have changed. Decay alone is not a change.
    pub(super) fn changes(&self, turn: u32) -> impl Iterator<Item = (Pos, Cow<'_, [Item]>)> {
        let piles = self.changes.iter().map(move |(&at, pile)| (at, aged(pile, turn)));
        piles.filter(move |(at, pile)| *pile != aged(self.written(*at), turn))
    }

    /// How many items the level starts with.
    pub(super) fn written_count(&self) -> usize {
        self.written.homes.len()
    }

    /// One of the level's own items as it started, and where.
    pub(super) fn origin(&self, id: ItemId) -> Option<(Pos, &Item)> {
        let at = *self.written.homes.get((id.0 as usize).checked_sub(1)?)?;
        let pile = self.written(at);
        Some((at, &pile[pile.binary_search_by_key(&id, |item| item.id).ok()?]))
    }
}

fn aged(pile: &[Item], turn: u32) -> Cow<'_, [Item]> {
    if !item::any(pile, &|item| item.is_gone(turn)) {
        return pile.into();
    }
    let (mut pile, mut worn_out) = (pile.to_vec(), WornOut::default());
    item::remove_worn_out(&mut pile, turn, &mut worn_out);
    item::add_unmerged(&mut pile, worn_out.spilled);
    pile.into()
}

fn tally(ends: &mut BTreeMap<u64, isize>, items: &[Item], container_end: u64, step: isize) {
    for item in items {
        let end = if item.kind == Kind::Water { item.end().min(container_end) } else { item.end() };
        let count = ends.entry(end).or_default();
        *count += step;
        if *count == 0 {
            ends.remove(&end);
        }
        tally(ends, &item.contents, end, step);
    }
}
