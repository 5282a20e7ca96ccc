//! Reads a level file as it was typed, and reports what is wrong with its text.

use super::cell::{Cell, Hidden};
use super::wire::TrollKind;
use crate::level::{Problems, wrong_row_count, wrong_row_length};
use crate::text::{self, Line, is_quote, is_space};
use crate::{About, LevelText, NextLevel, Pos, Problem, Reason, Size, reason};

const MAX_NAME_LENGTH: usize = 255;

/// What a file can put in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Start,
    Troll(TrollKind),
    /// The target may be off the board.
    Teleport {
        to: Pos,
        hidden: bool,
    },
    /// Anything else.
    Cell(Cell),
}

/// What could be read of a file. Its rows may differ in length, and it may have no start, or two.
#[derive(Default)]
pub(super) struct ParsedLevel<'a> {
    pub width: Option<u16>,
    pub height: Option<u16>,
    /// No more rows or cells than the largest board has.
    pub rows: Vec<Row>,
    pub next: Option<NextLevel>,
    /// The line with the next level's name, or with `""`.
    pub name_line: Option<Line<'a>>,
    /// A warning about a comment that was probably meant as the next level's name.
    pub name_in_comment: Option<Problem>,
    /// What is wrong with the text. The rules of a whole level are not checked yet.
    pub problems: Problems,
}

pub(super) struct Row {
    pub line: u32,
    pub cells: Vec<Written>,
}

#[derive(Clone, Copy)]
pub(super) struct Written {
    /// `None` if it could not be read.
    pub symbol: Option<Symbol>,
    /// In characters of its line.
    pub column: u32,
}

impl<'a> ParsedLevel<'a> {
    pub(super) fn read(text: &'a LevelText) -> Self {
        let mut parsed = Self::default();
        let mut lines = text.lines().peekable();
        let mut oversized = false;
        let mut sides = [None; 2];
        for side in &mut sides {
            let Some(&line) = lines.peek() else {
                let reason =
                    reason!("no-size", "the file must begin with the width and the height");
                parsed.problems.add(|| text.problem_at_end(reason));
                return parsed;
            };
            let number = line.whole();
            *side = number.side().map_err(|problem| parsed.problems.add(|| problem)).ok();
            oversized |= side.is_none() && whole_number(number.text).is_some_and(|side| side > 0);
            // If the author forgot a size, this line is the first row.
            lines.next_if(|&line| !is_row_of_symbols(line));
        }
        if oversized {
            return parsed;
        }
        [parsed.width, parsed.height] = sides;

        let (mut rows, mut first_extra, mut last_row) = (0, None, 0);
        while let Some(line) = lines.next() {
            let is_extra = parsed.height.is_some_and(|height| rows >= u32::from(height));
            if parsed.is_name(line.as_name(), is_extra, lines.peek().is_none()) {
                parsed.read_name(line.as_name());
                break;
            }
            (rows, last_row) = (rows + 1, line.number);
            first_extra = first_extra.or(is_extra.then_some(line.number));
            parsed.read_row(line, rows);
        }
        if let Some(height) = parsed.height.filter(|&height| rows != u32::from(height)) {
            let reason = wrong_row_count(rows, height);
            parsed.problems.add(|| match first_extra {
                Some(line) => Problem::new(line, 1, reason),
                None => text.problem_at_end(reason),
            });
        }
        if parsed.name_line.is_none() && rows > 0 {
            parsed.look_for_name(text, last_row);
        }
        if let Some(line) = lines.next() {
            let reason = reason!("text-after-end", "nothing may follow the next level's name");
            parsed.problems.add(|| line.whole().problem(reason));
        }
        parsed
    }

    /// Whether a line is the next level's name, and not a row. Its quotes or a row may be missing.
    fn is_name(&self, line: Line, after_the_rows: bool, is_last: bool) -> bool {
        let text = line.whole().text;
        if ends_with_txt(text) {
            return true;
        }
        if is_row_of_symbols(line) {
            return false;
        }
        let is_symbol = Symbol::read(text).is_some();
        if after_the_rows {
            return !is_symbol || line.is_quoted() || self.width != Some(1);
        }
        let is_one_quoted_word = line.is_quoted() && line.cells().count() == 1;
        is_last && !is_symbol && is_one_quoted_word
    }

    /// Searches the lines below the rows that seem to hold no cells.
    fn look_for_name(&mut self, text: &'a LevelText, last_row: u32) {
        let quotes_everything = text.lines().any(Line::is_quoted);
        for line in text.all_lines().skip(last_row as usize) {
            if let Some(line) = name_starting_with_hash(line, quotes_everything) {
                self.name_in_comment = None;
                return self.read_name(line);
            }
            if line.is_empty_name() {
                self.name_line.get_or_insert(line);
                self.name_in_comment = None;
                // A spreadsheet that quotes everything writes a blank row in the same way.
                if !quotes_everything {
                    return;
                }
            } else if let Some(comment) = line.comment().filter(|it| is_file_name(it))
                && !About::is_note(&comment)
                && self.name_line.is_none()
            {
                let reason = reason!(
                    "name-in-comment",
                    "this line is a comment; to lead on to \"#{name}\", put that name in double quotes",
                    name = text::Cell { text: &comment, ..line.whole() }.excerpt()
                );
                self.name_in_comment = Some(Problem::new(line.number, 1, reason));
            }
        }
    }

    fn read_name(&mut self, line: Line<'a>) {
        let name = line.whole();
        if !is_readable_name(name.text) {
            self.problems.add(|| {
                name.problem(reason!(
                    "next-name-too-long",
                    "the next level's name is longer than {most} characters",
                    most = MAX_NAME_LENGTH
                ))
            });
        }
        self.name_line = Some(line);
        self.next =
            Some(NextLevel { name: name.text.into(), line: name.line, column: name.column });
    }

    fn read_row(&mut self, line: Line, row: u32) {
        let most = u32::from(Size::MAX_SIDE);
        let mut cells = Vec::with_capacity(self.width.unwrap_or(0).into());
        let (mut count, mut error_column) = (0, 1);
        for cell in line.cells() {
            count += 1;
            if self.width.is_none_or(|width| count <= u32::from(width) + 1) {
                error_column = cell.column;
            }
            if row > most || count > most {
                continue;
            }
            let symbol = Symbol::read(cell.text);
            if symbol.is_none() {
                let at = Pos::new(count as u16, row as u16);
                self.problems.add(|| cell.problem(why_no_symbol(cell)).on_cell(at));
            }
            cells.push(Written { symbol, column: cell.column });
        }
        if let Some(width) = self.width.filter(|&width| count != u32::from(width)) {
            let reason = || wrong_row_length(row, count, width);
            self.problems.add(|| Problem::new(line.number, error_column, reason()));
        }
        if row <= most {
            self.rows.push(Row { line: line.number, cells });
        }
    }
}

/// `"#2.txt"` is a name, but a spreadsheet may also put a comment in quotes. It does that if the
/// comment has a separator or a quote in it, or if it `quotes_everything`.
pub(super) fn name_starting_with_hash(line: Line, quotes_everything: bool) -> Option<Line> {
    let line = line.with_quoted_hash()?;
    let name = line.whole().text;
    let comment = name.strip_prefix('#')?;
    let needs_no_quotes = !quotes_everything && !name.contains([';', ',', '\t', '"']);
    let is_name = is_file_name(comment) || needs_no_quotes;
    (is_name && is_readable_name(name) && !About::is_note(comment)).then_some(line)
}

/// Whether a comment looks like the rest of a file's name.
fn is_file_name(comment: &str) -> bool {
    ends_with_txt(comment) && !comment.starts_with(is_space)
}

fn ends_with_txt(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(_, ending)| ending.eq_ignore_ascii_case("txt"))
}

fn is_readable_name(name: &str) -> bool {
    !name.contains([char::REPLACEMENT_CHARACTER, '\0']) && name.chars().count() <= MAX_NAME_LENGTH
}

/// Whether a line has several cells, and at least half of them are symbols.
fn is_row_of_symbols(line: Line) -> bool {
    let sample = line.cells().take(8).map(|cell| Symbol::read(cell.text).is_some());
    let (cells, symbols) = sample.fold((0, 0), |(all, good), is| (all + 1, good + u8::from(is)));
    cells > 1 && symbols * 2 >= cells
}

/// A number that does not fit becomes `u16::MAX`, which is still too large for any board.
fn whole_number(digits: &str) -> Option<u16> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u16::MAX))
}

fn why_no_symbol(cell: text::Cell) -> Reason {
    let found = cell.excerpt();
    match tidy(cell.text).as_bytes() {
        [] => reason!("empty-cell", "this cell is empty; a plain cell is written _"),
        [b'T'] | [b'T', b'(', ..] | [b'N', b'(', b'T', ..] => reason!(
            "bad-teleport",
            "a teleport is written T(column,row), not \"{found}\"",
            found = found
        ),
        [b'N'] | [b'N', b'(', ..] => reason!(
            "bad-surprise",
            "a surprise is written N(x), where x is 1 to 6, I, D or a teleport, not \"{found}\"",
            found = found
        ),
        _ => reason!("unknown-symbol", "\"{found}\" is not a symbol", found = found),
    }
}

fn tidy(text: &str) -> String {
    let kept = text.chars().filter(|&c| !is_space(c) && !is_quote(c));
    kept.map(|c| c.to_ascii_uppercase()).collect()
}

impl Symbol {
    fn read(text: &str) -> Option<Self> {
        if let &[letter] = text.as_bytes() {
            return Self::from_letter(letter.to_ascii_uppercase());
        }
        let text = tidy(text);
        match (text.as_bytes(), inside(&text, "N(")) {
            (&[letter], _) => Self::from_letter(letter),
            (&[_, _, letter, _], Some(_)) => {
                hidden_by_letter(letter).map(|hidden| Self::Cell(Cell::Surprise(hidden)))
            }
            (_, hidden) => {
                let (column, row) = inside(hidden.unwrap_or(&text), "T(")?.split_once(',')?;
                let to = Pos::new(whole_number(column)?, whole_number(row)?);
                Some(Self::Teleport { to, hidden: hidden.is_some() })
            }
        }
    }

    fn from_letter(letter: u8) -> Option<Self> {
        Some(match letter {
            b'!' => Self::Start,
            b'X' => Self::Troll(TrollKind::Eater),
            b'Z' => Self::Troll(TrollKind::Killer),
            b'Y' => Self::Troll(TrollKind::Bomber),
            b'_' => Self::Cell(Cell::Plain),
            b'M' => Self::Cell(Cell::EternalWall),
            b'S' => Self::Cell(Cell::BrickWall),
            b'K' => Self::Cell(Cell::Stone),
            b'B' => Self::Cell(Cell::Bomb),
            b'E' => Self::Cell(Cell::Exit),
            _ => Self::Cell(hidden_by_letter(letter)?.shown()),
        })
    }

    /// What the board holds there.
    pub(super) fn cell(self) -> Cell {
        match self {
            Self::Start | Self::Troll(_) => Cell::Plain,
            Self::Teleport { hidden: true, .. } => Cell::Surprise(Hidden::Teleport),
            Self::Teleport { hidden: false, .. } => Cell::Teleport,
            Self::Cell(cell) => cell,
        }
    }
}

/// Never a teleport, which is written with its target.
fn hidden_by_letter(letter: u8) -> Option<Hidden> {
    let mut all = Hidden::ALL.into_iter();
    all.find(|&hidden| hidden != Hidden::Teleport && hidden.shown().symbol() == char::from(letter))
}

fn inside<'a>(text: &'a str, opening: &str) -> Option<&'a str> {
    text.strip_prefix(opening)?.strip_suffix(')')
}
