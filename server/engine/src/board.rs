//! A level's cells, which all games on it share, and the few that one game has changed.

use crate::{Pos, Size, Window};
use std::{collections::BTreeMap, sync::Arc};

/// A cell that has a code in views.
pub(crate) trait Coded: Copy + Eq {
    /// An ASCII symbol that gives away no secret.
    fn code(self) -> u8;
}

/// Cloning and saving a board cost what has changed on it, not its area.
#[derive(Clone, Debug)]
pub(crate) struct Board<Cell> {
    size: Size,
    written: Arc<[Cell]>,
    /// The codes of the written cells, so that a view can copy whole rows.
    written_codes: Arc<[u8]>,
    /// Never holds a cell that equals the written one, so equal boards have equal changes.
    changes: BTreeMap<Pos, Cell>,
}

impl<Cell: Coded> Board<Cell> {
    /// `cells` are in reading order.
    pub(crate) fn new(size: Size, cells: Vec<Cell>) -> Self {
        assert_eq!(cells.len(), usize::from(size.width) * usize::from(size.height));
        let written_codes = cells.iter().map(|cell| cell.code()).collect();
        Self { size, written: cells.into(), written_codes, changes: BTreeMap::new() }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The cell as the level file has it.
    pub(crate) fn written(&self, at: Pos) -> Cell {
        self.written[self.size.index(at)]
    }

    pub(crate) fn get(&self, at: Pos) -> Cell {
        self.changes.get(&at).copied().unwrap_or_else(|| self.written(at))
    }

    pub(crate) fn set(&mut self, at: Pos, cell: Cell) {
        if cell == self.written(at) {
            self.changes.remove(&at);
        } else {
            self.changes.insert(at, cell);
        }
    }

    pub(crate) fn changes(&self) -> &BTreeMap<Pos, Cell> {
        &self.changes
    }

    /// The code of each cell in the window, in reading order.
    pub(crate) fn codes(&self, window: Window) -> Vec<u8> {
        let mut codes = Vec::with_capacity(window.area());
        for row in window.rows() {
            let (first, offset) = (*row.start(), codes.len());
            codes.extend_from_slice(
                &self.written_codes[self.size.index(first)..=self.size.index(*row.end())],
            );
            for (at, &cell) in self.changes.range(row) {
                codes[offset + usize::from(at.column - first.column)] = cell.code();
            }
        }
        codes
    }
}
