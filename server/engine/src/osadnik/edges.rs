//! Walls, fences and gates, which stand between cells.

use super::{
    item::Condition,
    measure::Quality,
    names::{Dir, Kind},
};
use crate::{Pos, Size, Window};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};
use strum::VariantArray;
use ts_rs::TS;

/// The most cells that count as one house or enclosure.
pub(super) const LARGEST_ENCLOSURE: usize = 100;
/// The longest side of an outline that a player may order.
pub(super) const LONGEST_SIDE: u16 = 24;

/// Two neighbouring cells, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Between(pub(super) Pos, pub(super) Pos);

impl Between {
    pub(super) fn of(one: Pos, other: Pos) -> Self {
        Self(one.min(other), one.max(other))
    }

    /// One side of a cell, unless that is the board's rim.
    pub(super) fn side(at: Pos, dir: Dir, board: Size) -> Option<Self> {
        dir.of(at, board).map(|beyond| Self::of(at, beyond))
    }

    pub(super) fn beyond(self, at: Pos) -> Pos {
        if at == self.0 { self.1 } else { self.0 }
    }
}

/// A placed segment. It goes on decaying, and falls at 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Segment {
    pub kind: Kind,
    condition: Condition,
}

impl Segment {
    pub(super) fn new(kind: Kind, quality: Quality, turn: u32) -> Self {
        Self { kind, condition: Condition::new(kind.spec().decay, quality, turn) }
    }

    pub(super) fn quality(self, turn: u32) -> Quality {
        self.condition.quality(self.kind.spec().decay, turn)
    }

    fn standing(self, turn: u32) -> Option<Self> {
        (self.quality(turn) > Quality::ZERO).then_some(self)
    }
}

/// The level's segments, which all games share, and the changes that this game has made to them.
#[derive(Clone, Debug)]
pub(super) struct Edges {
    written: Arc<BTreeMap<Between, Segment>>,
    changes: BTreeMap<Between, Option<Segment>>,
}

impl Edges {
    pub(super) fn new(written: BTreeMap<Between, Segment>) -> Self {
        Self { written: Arc::new(written), changes: BTreeMap::new() }
    }

    pub(super) fn get(&self, edge: Between, turn: u32) -> Option<Segment> {
        let stored = self.changes.get(&edge).copied();
        stored.unwrap_or_else(|| self.written.get(&edge).copied())?.standing(turn)
    }

    /// What keeps a settler from crossing an edge. A gate does not.
    pub(super) fn barrier(&self, edge: Between, turn: u32) -> Option<Kind> {
        self.get(edge, turn).map(|segment| segment.kind).filter(|&kind| kind != Kind::Gate)
    }

    pub(super) fn set(&mut self, edge: Between, segment: Option<Segment>) {
        if segment.as_ref() == self.written.get(&edge) {
            self.changes.remove(&edge);
        } else {
            self.changes.insert(edge, segment);
        }
    }

    pub(super) fn touched(&self) -> usize {
        self.changes.len()
    }

    /// The edges that players have changed. Decay alone is not a change.
    pub(super) fn changes(&self, turn: u32) -> impl Iterator<Item = (Between, Option<Segment>)> {
        self.changes.keys().filter_map(move |&edge| {
            let untouched = self.written.get(&edge).and_then(|segment| segment.standing(turn));
            Some((edge, self.get(edge, turn))).filter(|&(_, now)| now != untouched)
        })
    }

    /// The segments with both their cells in a window, or all, in reading order.
    pub(super) fn standing(&self, window: Option<Window>, turn: u32) -> Vec<(Between, Segment)> {
        let mut edges = BTreeSet::new();
        if let Some(window) = window {
            for row in window.rows() {
                let (first, last) = row.into_inner();
                let row = Between(first, first)..=Between(last, Pos::new(u16::MAX, u16::MAX));
                edges.extend(self.written.range(row.clone()).map(|(&edge, _)| edge));
                edges.extend(self.changes.range(row).map(|(&edge, _)| edge));
            }
            edges.retain(|edge| window.contains(edge.1));
        } else {
            edges.extend(self.written.keys().chain(self.changes.keys()));
        }
        edges.into_iter().filter_map(|edge| Some((edge, self.get(edge, turn)?))).collect()
    }

    /// The cells that are closed in together with one, by segments of any kind.
    pub(super) fn enclosure(&self, at: Pos, board: Size, turn: u32) -> Option<BTreeSet<Pos>> {
        closed_in(at, board, |edge, _| self.get(edge, turn).is_some())
    }

    /// Whether a segment stands in each direction from a cell, as it does inside any outline. That is
    /// quick to tell even for one that is too large to count as an enclosure.
    pub(super) fn surround(&self, at: Pos, board: Size, turn: u32) -> bool {
        Dir::VARIANTS.iter().all(|&dir| {
            let cells = std::iter::successors(Some(at), |&cell| dir.of(cell, board));
            let mut edges =
                cells.take(LONGEST_SIDE.into()).flat_map(|it| Between::side(it, dir, board));
            edges.any(|edge| self.get(edge, turn).is_some())
        })
    }

    /// The cells that are closed in together with one, by walls and at least one gate.
    pub(super) fn house(&self, at: Pos, board: Size, turn: u32) -> Option<BTreeSet<Pos>> {
        let mut beyond_gates = Vec::new();
        let inside = closed_in(at, board, |edge, beyond| {
            let kind = self.get(edge, turn).map(|segment| segment.kind);
            beyond_gates.extend((kind == Some(Kind::Gate)).then_some(beyond));
            matches!(kind, Some(Kind::Wall | Kind::Gate))
        })?;
        beyond_gates.iter().any(|beyond| !inside.contains(beyond)).then_some(inside)
    }
}

/// The cells that can be reached from one, unless they are too many or one is on the board's rim.
/// `is_closed` gets an edge and the cell beyond it.
fn closed_in(
    at: Pos,
    board: Size,
    mut is_closed: impl FnMut(Between, Pos) -> bool,
) -> Option<BTreeSet<Pos>> {
    let (mut inside, mut unexplored) = (BTreeSet::from([at]), vec![at]);
    while let Some(cell) = unexplored.pop() {
        for &dir in Dir::VARIANTS {
            let beyond = dir.of(cell, board)?;
            if !inside.contains(&beyond) && !is_closed(Between::of(cell, beyond), beyond) {
                inside.insert(beyond);
                unexplored.push(beyond);
            }
        }
        if inside.len() > LARGEST_ENCLOSURE {
            return None;
        }
    }
    Some(inside)
}
