//! Positions, and the part of a board that a player sees.

use serde::{Deserialize, Serialize};
use std::fmt;
use ts_rs::TS;

/// `[column, row]`, counted from 1 from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(from = "(u16, u16)", into = "(u16, u16)")]
#[ts(type = "[column: number, row: number]")]
pub struct Pos {
    // The row is first, so that positions sort in reading order.
    pub row: u16,
    pub column: u16,
}

impl Pos {
    pub const fn new(column: u16, row: u16) -> Self {
        Self { row, column }
    }
}

impl From<(u16, u16)> for Pos {
    fn from((column, row): (u16, u16)) -> Self {
        Self::new(column, row)
    }
}

impl From<Pos> for (u16, u16) {
    fn from(at: Pos) -> Self {
        (at.column, at.row)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.column, self.row)
    }
}

/// A board's width and height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub width: u16,
    pub height: u16,
}

impl Size {
    /// The most cells a board may have each way.
    pub(crate) const MAX_SIDE: u16 = 1000;

    pub(crate) fn contains(self, at: Pos) -> bool {
        (1..=self.width).contains(&at.column) && (1..=self.height).contains(&at.row)
    }

    /// The cell so many columns and rows from `at`, if that is on the board.
    pub(crate) fn offset(self, at: Pos, columns: i16, rows: i16) -> Option<Pos> {
        let to = Pos::new(at.column.checked_add_signed(columns)?, at.row.checked_add_signed(rows)?);
        self.contains(to).then_some(to)
    }

    /// A cell's index in reading order.
    pub(crate) fn index(self, at: Pos) -> usize {
        usize::from(at.row - 1) * usize::from(self.width) + usize::from(at.column - 1)
    }
}

/// `[column, row, width, height]` of the cells a player sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(into = "[u16; 4]")]
#[ts(type = "[column: number, row: number, width: number, height: number]")]
pub struct Window {
    corner: Pos,
    size: Size,
}

impl Window {
    const FULL: Size = Size { width: 25, height: 17 };

    /// Centred on a cell as far as the board's edges allow.
    pub(crate) fn around(at: Pos, board: Size) -> Self {
        let width = Self::FULL.width.min(board.width);
        let height = Self::FULL.height.min(board.height);
        let column = at.column.saturating_sub(width / 2).clamp(1, board.width - width + 1);
        let row = at.row.saturating_sub(height / 2).clamp(1, board.height - height + 1);
        Self { corner: Pos::new(column, row), size: Size { width, height } }
    }

    /// From its top left cell to its bottom right one.
    pub(crate) fn spanning(first: Pos, last: Pos) -> Self {
        let size = Size { width: last.column - first.column + 1, height: last.row - first.row + 1 };
        Self { corner: first, size }
    }

    pub fn contains(self, at: Pos) -> bool {
        at.column.wrapping_sub(self.corner.column) < self.size.width
            && at.row.wrapping_sub(self.corner.row) < self.size.height
    }

    /// Each row as a range of positions, from the top, for looking up in a `BTreeMap`.
    pub(crate) fn rows(self) -> impl Iterator<Item = std::ops::RangeInclusive<Pos>> {
        let (left, right) = (self.corner.column, self.corner.column + self.size.width - 1);
        (self.corner.row..self.corner.row + self.size.height)
            .map(move |row| Pos::new(left, row)..=Pos::new(right, row))
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.size.width) * usize::from(self.size.height)
    }
}

impl From<Window> for [u16; 4] {
    fn from(Window { corner, size }: Window) -> Self {
        [corner.column, corner.row, size.width, size.height]
    }
}

/// What a player could watch during a move: his window before it and after it.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub before: Window,
    pub after: Window,
}

impl Sight {
    pub(crate) fn contains(self, at: Pos) -> bool {
        self.after.contains(at) || self.before.contains(at)
    }
}

#[test]
fn the_window_follows_the_player_and_stops_at_the_edges() {
    let around = |column, row, width, height| {
        <[u16; 4]>::from(Window::around(Pos::new(column, row), Size { width, height }))
    };
    assert_eq!(around(26, 16, 50, 30), [14, 8, 25, 17]);
    assert_eq!(around(1, 1, 50, 30), [1, 1, 25, 17]);
    assert_eq!(around(50, 30, 50, 30), [26, 14, 25, 17]);
    assert_eq!(around(6, 9, 6, 9), [1, 1, 6, 9]);
}
