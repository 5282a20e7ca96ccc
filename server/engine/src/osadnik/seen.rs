//! The cells that a settler has had in his window. No rule depends on them: only his orders do.

use crate::{Pos, Size, Window};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, ops::RangeInclusive};

/// Runs of cells in a row: the first cell of each, and its last column. They never touch each other.
///
/// A window is added when he leaves it, so this stays empty on a board that fits one window.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(Pos, u16)>", into = "Vec<(Pos, u16)>")]
pub(super) struct Seen(BTreeMap<Pos, u16>);

impl Seen {
    /// Remembers what a step takes out of his window.
    pub(super) fn walked(&mut self, from: Pos, to: Pos, board: Size) {
        let window = Window::around(from, board);
        if window != Window::around(to, board) {
            window.rows().for_each(|row| self.add(*row.start(), row.end().column));
        }
    }

    fn add(&mut self, mut first: Pos, mut last: u16) {
        let up_to = |column| Pos::new(0, first.row)..=Pos::new(column, first.row);
        let candidates = up_to(last.saturating_add(1));
        while let Some((&start, &end)) = self.0.range(candidates.clone()).next_back()
            && end.saturating_add(1) >= first.column
        {
            if start <= first && end >= last {
                return;
            }
            self.0.remove(&start);
            (first, last) = (first.min(start), last.max(end));
        }
        self.0.insert(first, last);
    }

    pub(super) fn contains(&self, at: Pos) -> bool {
        let before = self.0.range(Pos::new(0, at.row)..=at).next_back();
        before.is_some_and(|(_, &last)| last >= at.column)
    }

    /// The runs in these rows, each as its first cell and its last column.
    pub(super) fn runs(&self, rows: RangeInclusive<u16>) -> impl Iterator<Item = (Pos, u16)> {
        let cells = Pos::new(0, *rows.start())..=Pos::new(u16::MAX, *rows.end());
        self.0.range(cells).map(|(&first, &last)| (first, last))
    }

    pub(super) fn run_count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a save could have this: every run is on the board.
    pub(super) fn fits(&self, board: Size) -> bool {
        self.0.iter().all(|(&first, &last)| {
            board.contains(first) && (first.column..=board.width).contains(&last)
        })
    }
}

impl From<Vec<(Pos, u16)>> for Seen {
    fn from(runs: Vec<(Pos, u16)>) -> Self {
        let mut seen = Self::default();
        runs.into_iter().for_each(|(first, last)| seen.add(first, last));
        seen
    }
}

impl From<Seen> for Vec<(Pos, u16)> {
    fn from(seen: Seen) -> Self {
        seen.0.into_iter().collect()
    }
}

#[test]
fn runs_that_touch_are_joined() {
    let run = |first, last| (Pos::new(first, 1), last);
    let runs = vec![run(9, 12), run(1, 3), run(20, 21), run(5, 6), run(4, 8), run(10, 11)];
    assert_eq!(Vec::from(Seen::from(runs)), [run(1, 12), run(20, 21)]);
}
