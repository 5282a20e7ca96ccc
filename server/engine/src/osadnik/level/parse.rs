//! Reads a level file as it was typed, and reports what is wrong with its text.

use super::{
    entries::{self, Entry, Start},
    words::{is_name, words},
};
use crate::{
    LevelText, Pos, Problem, Size,
    level::{Problems, wrong_row_count, wrong_row_length},
    osadnik::{item::MAX_ITEMS, names::Terrain},
    reason,
    text::{Cell, Line, is_space},
};
use strum::VariantArray;

/// What could be read of a file. Its rows may differ in length, and its items may be off the board.
#[derive(Default)]
pub(super) struct ParsedLevel<'a> {
    pub size: Option<Size>,
    /// No more rows or cells than the largest board has.
    pub rows: Vec<Row>,
    pub start: Option<Located<Start>>,
    /// The start's line, also if it could not be read.
    pub start_line: Option<Line<'a>>,
    pub entries: Vec<Located<Entry>>,
    /// Reading stopped at the limit of items.
    pub has_unread_entries: bool,
    /// What is wrong with the text. The rules of a whole level are not checked yet.
    pub problems: Problems,
}

pub(super) struct Row {
    pub line: u32,
    /// `None` stands for a cell that could not be read.
    pub cells: Vec<Option<Terrain>>,
    /// Its first cell whose terrain only a year has.
    pub first_of_year: Option<Located<Pos>>,
}

/// Something and the place in the file where it is written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Located<T> {
    pub line: u32,
    pub column: u32,
    pub it: T,
}

impl<T> Located<T> {
    fn new(cell: Cell, it: T) -> Self {
        Self { line: cell.line, column: cell.column, it }
    }

    pub(super) fn problem(&self, reason: crate::Reason) -> Problem {
        Problem::new(self.line, self.column, reason)
    }
}

impl<'a> ParsedLevel<'a> {
    pub(super) fn read(text: &'a LevelText) -> Self {
        let mut parsed = Self::default();
        let mut lines = text.lines().peekable();
        let Some(size) = parsed.read_size(text, lines.next()) else { return parsed };
        parsed.size = Some(size);

        let (height, mut rows, mut first_extra) = (u32::from(size.height), 0, None);
        while let Some(line) = lines.next_if(|&line| is_row(line, size, rows < height)) {
            rows += 1;
            first_extra = first_extra.or((rows > height).then_some(line));
            parsed.read_row(line, rows, size.width);
        }
        let problem_at = |line: Option<Line>, reason| match line {
            Some(line) => line.whole().problem(reason),
            None => text.problem_at_end(reason),
        };
        if rows != height {
            let reason = wrong_row_count(rows, size.height);
            parsed.problems.add(|| problem_at(first_extra.or(lines.peek().copied()), reason));
        }

        if let Some(line) = lines.next_if(|&line| !words(line).first().is_some_and(is_name)) {
            parsed.start_line = Some(line);
            let start = entries::start(line, &mut parsed.problems);
            parsed.start = start.map(|start| Located::new(line.whole(), start));
        } else {
            parsed.problems.add(|| problem_at(lines.peek().copied(), entries::no_start()));
        }
        parsed.read_entries(lines);
        parsed
    }

    fn read_size(&mut self, text: &LevelText, line: Option<Line>) -> Option<Size> {
        let [width, height] = line.map(words).unwrap_or_default()[..] else {
            let reason = reason!("no-size", "the file must begin with the width and the height");
            self.problems.add(|| match line {
                Some(line) => line.whole().problem(reason),
                None => text.problem_at_end(reason),
            });
            return None;
        };
        let [width, height] = [width, height]
            .map(|side| side.side().map_err(|problem| self.problems.add(|| problem)).ok());
        Some(Size { width: width?, height: height? })
    }

    fn read_row(&mut self, line: Line, row: u32, width: u16) {
        let most = u32::from(Size::MAX_SIDE);
        let (mut cells, mut count, mut error_column) = (Vec::with_capacity(width.into()), 0, 1);
        let mut first_of_year = None;
        for cell in line.cells() {
            count += 1;
            if count <= u32::from(width) + 1 {
                error_column = cell.column;
            }
            if row <= most && count <= most {
                let (terrain, at) = (terrain(cell.text), Pos::new(count as u16, row as u16));
                match terrain {
                    None => self.problems.add(|| no_terrain(cell).on_cell(at)),
                    Some(it) if first_of_year.is_none() && it.is_of_year() => {
                        first_of_year = Some(Located::new(cell, at));
                    }
                    Some(_) => {}
                }
                cells.push(terrain);
            }
        }
        if count != u32::from(width) {
            let reason = || wrong_row_length(row, count, width);
            self.problems.add(|| Problem::new(line.number, error_column, reason()));
        }
        if row <= most {
            self.rows.push(Row { line: line.number, cells, first_of_year });
        }
    }

    fn read_entries(&mut self, lines: impl Iterator<Item = Line<'a>>) {
        let mut items = 0;
        for line in lines {
            let entry = entries::entry(line, &mut self.problems);
            items += usize::from(!matches!(entry, Some(Entry::Goal(_) | Entry::Year(_))));
            if items > MAX_ITEMS {
                self.has_unread_entries = true;
                let reason = reason!(
                    "too-many-items",
                    "a level may have at most {most} items",
                    most = MAX_ITEMS
                );
                return self.problems.add(|| line.whole().problem(reason));
            }
            self.entries.extend(entry.map(|entry| Located::new(line.whole(), entry)));
        }
    }
}

/// Whether a line is a row, and not one of those below the board. Rows may be missing or extra.
fn is_row(line: Line, size: Size, is_expected: bool) -> bool {
    let Some(first) = line.cells().next() else { return false };
    let words = words(line);
    let mostly_names = 2 * words.iter().filter(|word| is_name(word)).count() > words.len();
    let has_no_number = !first.text.contains(|c: char| c.is_ascii_digit());
    let fits = || is_expected && line.cells().count() == usize::from(size.width);
    !entries::is_goal(&words)
        && !entries::is_year(&words)
        && (mostly_names || has_no_number && fits())
}

fn terrain(symbol: &str) -> Option<Terrain> {
    let &[symbol] = symbol.trim_matches(is_space).as_bytes() else { return None };
    Terrain::VARIANTS.iter().copied().find(|it| it.symbol() == symbol.to_ascii_uppercase())
}

fn no_terrain(cell: Cell) -> Problem {
    cell.problem(if cell.text.is_empty() {
        reason!("no-terrain", "this cell is empty; grass is written T")
    } else {
        reason!("unknown-symbol", "\"{found}\" is not a symbol", found = cell.excerpt())
    })
}
