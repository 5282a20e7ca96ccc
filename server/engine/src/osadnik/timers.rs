//! Cells on which something is due: a fire goes out, a plant grows.

use crate::Pos;
use std::collections::{BTreeMap, BTreeSet};

/// At most one timer a cell, found by cell or by turn.
#[derive(Clone, Debug, Default)]
pub(super) struct Timers {
    by_cell: BTreeMap<Pos, u32>,
    by_turn: BTreeSet<(u32, Pos)>,
}

impl Timers {
    pub(super) fn by_cell(&self) -> &BTreeMap<Pos, u32> {
        &self.by_cell
    }

    pub(super) fn get(&self, at: Pos) -> Option<u32> {
        self.by_cell.get(&at).copied()
    }

    pub(super) fn set(&mut self, at: Pos, due: u32) {
        self.clear(at);
        self.by_cell.insert(at, due);
        self.by_turn.insert((due, at));
    }

    pub(super) fn clear(&mut self, at: Pos) {
        if let Some(due) = self.by_cell.remove(&at) {
            self.by_turn.remove(&(due, at));
        }
    }

    /// Removes the earliest timer that is due by this turn.
    pub(super) fn pop(&mut self, turn: u32) -> Option<Pos> {
        let &(_, at) = self.by_turn.first().filter(|&&(due, _)| due <= turn)?;
        self.clear(at);
        Some(at)
    }
}
