//! Works out which line of the old file became which line of the new one, so that comments stay
//! with their lines. A redraw gets only the two documents, and not the edits between them.

use super::{LevelDocument, Part, PrintedLine};
use crate::Pos;
use std::{collections::BTreeMap, ops::Range};

/// For each old line, the index of the new line that it became. The indexes rise.
pub(super) type Pairs = Vec<Option<usize>>;

/// A document, and its printed sections.
type Printed<'a, P> = (&'a LevelDocument<P>, &'a [Vec<PrintedLine>]);

/// How far a resize moved what is drawn.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Offset {
    columns: isize,
    rows: isize,
}

impl Offset {
    /// A resize keeps the drawing at one end or in the middle, in each direction. This gives the
    /// one of those offsets under which the most cells and lines agree.
    pub(super) fn between<P: Part>(old: Printed<P>, new: Printed<P>) -> Self {
        let (from, to) = (old.0.size, new.0.size);
        if from == to {
            return Self::default();
        }
        // The last of equally good offsets is chosen.
        let choices = |from: u16, to: u16| {
            let growth = to as isize - from as isize;
            [growth / 2, growth, 0]
        };
        let offsets = choices(from.height, to.height)
            .into_iter()
            .flat_map(|rows| choices(from.width, to.width).map(|columns| Self { columns, rows }));
        let agreement = |offset: &Self| {
            offset.agreeing_cells(old.0, new.0) + offset.agreeing_lines(old.1, new.1)
        };
        offsets.max_by_key(agreement).unwrap_or_default()
    }

    fn agreeing_cells<P: Part>(self, old: &LevelDocument<P>, new: &LevelDocument<P>) -> usize {
        let old_rows: Vec<_> = old.rows().collect();
        let in_row = |(index, row): (usize, &[u8])| {
            let old_row = index.checked_add_signed(-self.rows).and_then(|it| old_rows.get(it));
            let moved = self.moved_row::<P>(old_row.copied().unwrap_or_default(), row.len());
            moved.iter().zip(row).filter(|(old, new)| old == new).count()
        };
        new.rows().enumerate().map(in_row).sum()
    }

    fn agreeing_lines(self, old: &[Vec<PrintedLine>], new: &[Vec<PrintedLine>]) -> usize {
        let mut moved = counts(old.iter().flatten().map(|line| self.place(line)));
        let places = new.iter().flatten().map(|line| Self::default().place(line));
        places.filter(|place| moved.remove(place).is_some()).count()
    }

    /// An old row's symbols on the new board.
    fn moved_row<P: Part>(self, row: &[u8], width: usize) -> Vec<u8> {
        let mut moved = vec![P::BLANK as u8; self.columns.max(0).unsigned_abs()];
        moved.extend_from_slice(row.get(self.columns.min(0).unsigned_abs()..).unwrap_or_default());
        moved.resize(width, P::BLANK as u8);
        moved
    }

    /// A line's subject, and its cell on the new board.
    fn place(self, line: &PrintedLine) -> (&str, Option<(isize, isize)>) {
        let moved = |at: Pos| (at.column as isize + self.columns, at.row as isize + self.rows);
        (&line.subject, line.at.map(moved))
    }

    pub(super) fn pair_rows<P: Part>(
        self,
        old: &LevelDocument<P>,
        new: &LevelDocument<P>,
    ) -> Pairs {
        let width = usize::from(new.size.width);
        let moved: Vec<_> = old.rows().map(|row| self.moved_row::<P>(row, width)).collect();
        let (old, new): (Vec<_>, Vec<_>) =
            (moved.iter().map(Vec::as_slice).collect(), new.rows().collect());
        let by_offset: Pairs = (0..old.len())
            .map(|row| row.checked_add_signed(self.rows).filter(|&row| row < new.len()))
            .collect();
        // A script may also add or remove rows in the middle of the board.
        let mut by_content = vec![None; old.len()];
        equal_in_order(&old, &new).into_iter().for_each(|(from, to)| by_content[from] = Some(to));
        let explains_all = |pairs: &Pairs| {
            let is_equal =
                |(row, to): &(&&[u8], &Option<usize>)| to.is_some_and(|to| **row == new[to]);
            old.iter().zip(pairs).filter(is_equal).count() == old.len().min(new.len())
        };
        if !explains_all(&by_offset) && explains_all(&by_content) { by_content } else { by_offset }
    }

    /// Pairs the lines that are the same. Between those it pairs lines with the same subject on the
    /// same cell, and then lines with the same subject.
    pub(super) fn pair_lines(self, old: &[PrintedLine], new: &[PrintedLine]) -> Pairs {
        let is_moved = self != Self::default();
        fn keys(offset: Offset, is_moved: bool, line: &PrintedLine) -> [impl Ord + Copy; 3] {
            let (place, subject) = (offset.place(line), (line.subject.as_str(), None));
            [if is_moved { place } else { (line.text.as_str(), None) }, place, subject]
        }
        let old: Vec<_> = old.iter().map(|line| keys(self, is_moved, line)).collect();
        let new: Vec<_> = new.iter().map(|line| keys(Self::default(), is_moved, line)).collect();

        let mut pairs = vec![None; old.len()];
        let mut gaps: Vec<(Range<usize>, Range<usize>)> = vec![(0..old.len(), 0..new.len())];
        for key in 0..3 {
            for (from, to) in std::mem::take(&mut gaps) {
                let old: Vec<_> = old[from.clone()].iter().map(|keys| keys[key]).collect();
                let new: Vec<_> = new[to.clone()].iter().map(|keys| keys[key]).collect();
                let mut gap_start = (from.start, to.start);
                for (old, new) in equal_in_order(&old, &new) {
                    let (old, new) = (from.start + old, to.start + new);
                    pairs[old] = Some(new);
                    gaps.push((gap_start.0..old, gap_start.1..new));
                    gap_start = (old + 1, new + 1);
                }
                gaps.push((gap_start.0..from.end, gap_start.1..to.end));
            }
            gaps.retain(|(from, to)| !from.is_empty() && !to.is_empty());
        }
        pairs
    }
}

/// The indexes of equal values, rising in both lists. It finds them all if values were only added
/// or only removed. Unlike a general diff it takes one pass, so a stranger can't make it slow.
fn equal_in_order<T: Ord>(old: &[T], new: &[T]) -> Vec<(usize, usize)> {
    let (mut old_left, mut new_left) = (counts(old), counts(new));
    let (mut pairs, mut from, mut to) = (Vec::new(), 0, 0);
    while let (Some(old_value), Some(new_value)) = (old.get(from), new.get(to)) {
        let is_equal = old_value == new_value;
        let was_removed = old_left[old_value] > new_left.get(old_value).copied().unwrap_or(0);
        if is_equal {
            pairs.push((from, to));
        }
        if is_equal || was_removed {
            old_left.entry(old_value).and_modify(|left| *left -= 1);
            from += 1;
        }
        if is_equal || !was_removed {
            new_left.entry(new_value).and_modify(|left| *left -= 1);
            to += 1;
        }
    }
    pairs
}

fn counts<T: Ord>(values: impl IntoIterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    values.into_iter().for_each(|value| *counts.entry(value).or_default() += 1);
    counts
}
