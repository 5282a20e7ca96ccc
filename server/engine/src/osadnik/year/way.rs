//! How an animal finds its way. Every search here looks at a bounded number of cells.

use super::animals::Species;
use crate::{
    Pos,
    osadnik::{
        Osadnik,
        edges::Between,
        names::{Dir, Kind, Terrain},
    },
};
use rustc_hash::FxHashSet;
use std::{cmp::Reverse, collections::BinaryHeap};
use strum::VariantArray;

/// A search gives up after this many cells.
const MOST_SEARCHED: usize = 100;

/// The steps between two cells on open land.
pub(in crate::osadnik) fn steps_apart(one: Pos, other: Pos) -> u16 {
    one.column.abs_diff(other.column) + one.row.abs_diff(other.row)
}

/// The distance with a diagonal counted as one.
pub(in crate::osadnik) fn cells_apart(one: Pos, other: Pos) -> u16 {
    one.column.abs_diff(other.column).max(one.row.abs_diff(other.row))
}

impl Osadnik {
    /// The cells beside one that are not water.
    pub(super) fn land_beside(&self, at: Pos) -> impl Iterator<Item = Pos> {
        let beside = Dir::VARIANTS.iter().filter_map(move |dir| dir.of(at, self.size()));
        beside.filter(|&next| self.board.written(next) != Terrain::Water)
    }

    /// Whether a segment between two neighbouring cells stops this animal. Wolves leap fences.
    pub(super) fn stops(&self, species: Species, from: Pos, to: Pos) -> bool {
        let segment = self.edges.get(Between::of(from, to), self.turn);
        segment.is_some_and(|it| species == Species::Boar || it.kind != Kind::Fence)
    }

    /// The first step of a shortest way that crosses only edges which `is_open` allows, and no
    /// other animal. The search begins at the goal, so it ends soon if the goal is closed in.
    pub(super) fn first_step(
        &self,
        from: Pos,
        goal: Pos,
        is_open: impl Fn(Pos, Pos) -> bool,
    ) -> Option<Pos> {
        let is_free = |at| self.year.animals.iter().all(|animal| animal.at != at);
        let mut searched = FxHashSet::default();
        // The shortest whole way comes first, and then the cell that is furthest along it.
        let mut frontier = BinaryHeap::from([(Reverse(0), 0, goal)]);
        while let Some((_, walked, at)) = frontier.pop() {
            if !searched.insert(at) {
                continue;
            }
            if searched.len() > MOST_SEARCHED {
                break;
            }
            for next in self.land_beside(at) {
                if searched.contains(&next) || !is_open(at, next) {
                    continue;
                }
                if next == from {
                    return Some(at);
                }
                if is_free(next) {
                    let whole = walked + 1 + steps_apart(next, from);
                    frontier.push((Reverse(whole), walked + 1, next));
                }
            }
        }
        None
    }

    /// The cells that are `steps` steps over land from one, or the furthest if none is so far.
    pub(super) fn ring(&self, around: Pos, steps: u16) -> Vec<Pos> {
        let (mut reached, mut ring) = (FxHashSet::from_iter([around]), vec![around]);
        for _ in 0..steps {
            let beside = ring.iter().flat_map(|&at| self.land_beside(at));
            let next: Vec<_> = beside.filter(|&at| reached.insert(at)).collect();
            if next.is_empty() {
                break;
            }
            ring = next;
        }
        ring
    }
}
