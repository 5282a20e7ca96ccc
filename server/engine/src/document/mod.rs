//! The editor's document: what can be drawn of a level file, and how a drawing is written back.
//! It knows no game. Each game adds its own [`Part`].
//!
//! Invariants: after a redraw, the file says what the document says, even where that is not a valid
//! level. A redraw rewrites only the lines whose meaning changed, and removes no comment except a
//! `# title:` or the like that was cleared.

mod pairing;
mod patch;

use crate::{About, LevelText, Pos, Reason, Size, reason, text::Line};
use pairing::Offset;
use patch::Patch;
use std::collections::BTreeMap;

/// The symbol of a cell that could not be read.
const UNREADABLE: char = '?';
/// A text with more such cells is not treated as a board at all.
const MAX_UNREADABLE: usize = 1000;

/// What can be drawn of a level file, which need not be playable.
pub(crate) struct LevelDocument<P> {
    pub size: Size,
    /// One ASCII symbol for each cell, in reading order.
    pub cells: String,
    /// What the file has in each cell that could not be read.
    pub unreadable: BTreeMap<Pos, String>,
    pub about: About,
    pub part: P,
}

/// All that a game's files hold besides the size, the cells' symbols and the comments.
pub(crate) trait Part: Sized {
    /// The symbol of an empty cell.
    const BLANK: char;

    /// `None` if the text can't be drawn, as when it gives no size.
    fn read(text: &LevelText) -> Option<Reading<'_, Self>>;

    /// The lines above the rows.
    fn print_size(size: Size) -> Vec<String>;

    /// What follows a cell's symbol, such as a teleport's target.
    fn print_detail(&self, _at: Pos, _symbol: char) -> Option<String> {
        None
    }

    /// The lines below the rows, in groups such as "the items" and "the goals".
    fn print_sections(&self) -> Vec<Vec<PrintedLine>>;
}

/// What a game's parser has found in a file.
pub(crate) struct Reading<'a, P> {
    /// As the file states it. The rows may not match it.
    pub size: Size,
    /// `None` stands for a cell that could not be read.
    pub rows: Vec<Vec<Option<char>>>,
    pub part: P,
    /// Where the lines of [`Part::print_sections`] are in the file. A section's last lines may be
    /// missing. It may also end with a line that could not be read, which a new line replaces.
    pub sections: Vec<Vec<Line<'a>>>,
}

/// A line below the rows. `subject` and `at` identify it after an edit, so it keeps its comments.
#[derive(Default)]
pub(crate) struct PrintedLine {
    pub text: String,
    /// What the line is about, such as a kind of item.
    pub subject: String,
    pub at: Option<Pos>,
}

fn texts_of(lines: &[PrintedLine]) -> Vec<String> {
    lines.iter().map(|line| line.text.clone()).collect()
}

/// The file that is being drawn on, with the document that it holds now.
struct OldFile<'a, P> {
    document: LevelDocument<P>,
    size_lines: Vec<Line<'a>>,
    row_lines: Vec<Line<'a>>,
    sections: Vec<Vec<Line<'a>>>,
    /// The rows don't match the size, so the document was filled up with blanks.
    is_ragged: bool,
}

impl<'a, P: Part> OldFile<'a, P> {
    fn read(text: &'a LevelText) -> Option<Self> {
        let Reading { size: stated, rows, part, sections } = P::read(text)?;
        if rows.iter().flatten().filter(|cell| cell.is_none()).count() > MAX_UNREADABLE {
            return None;
        }
        let mut lines = text.lines();
        let size_lines = lines.by_ref().take(P::print_size(stated).len()).collect();
        let row_lines: Vec<_> = lines.take(rows.len()).collect();
        let width = rows.iter().map(Vec::len).fold(stated.width.into(), usize::max);
        let height = rows.len().max(stated.height.into());

        let (mut cells, mut unreadable) = (String::with_capacity(width * height), BTreeMap::new());
        for ((symbols, line), row) in rows.iter().zip(&row_lines).zip(1..) {
            cells.extend(symbols.iter().map(|symbol| symbol.unwrap_or(UNREADABLE)));
            cells.extend(std::iter::repeat_n(P::BLANK, width - symbols.len()));
            if symbols.contains(&None) {
                for ((symbol, cell), column) in symbols.iter().zip(line.cells()).zip(1..) {
                    if symbol.is_none() {
                        unreadable.insert(Pos::new(column, row), cell.text.into());
                    }
                }
            }
        }
        cells.extend(std::iter::repeat_n(P::BLANK, width * height - cells.len()));

        let is_ragged = rows.len() != usize::from(stated.height)
            || rows.iter().any(|row| row.len() != usize::from(stated.width));
        let size = Size { width: width as u16, height: height as u16 };
        let document = LevelDocument { size, cells, unreadable, about: text.about(), part };
        Some(Self { document, size_lines, row_lines, sections, is_ragged })
    }
}

impl<P: Part> LevelDocument<P> {
    pub(crate) fn read(text: &LevelText) -> Option<Self> {
        OldFile::read(text).map(|file| file.document)
    }

    /// The text, changed just enough to say what this document says.
    pub(crate) fn write_over(&self, text: &LevelText) -> Result<String, Reason> {
        self.check()?;
        let mut patch = Patch::new(text);
        patch.set_about(&self.about);
        match OldFile::read(text) {
            Some(old) => self.patch(&old, &mut patch),
            None if text.heading().is_none() => {
                let below = self.part.print_sections().into_iter().flatten().map(|line| line.text);
                let lines = P::print_size(self.size).into_iter().chain(self.print_rows());
                patch.section(&[], &[], Vec::new(), &lines.chain(below).collect::<Vec<_>>());
            }
            None => {
                return Err(reason!("not-drawable", "this text can't be drawn until it is mended"));
            }
        }
        Ok(patch.finish())
    }

    fn patch(&self, old: &OldFile<P>, patch: &mut Patch) {
        let (old_size, size) = (P::print_size(old.document.size), P::print_size(self.size));
        let (old_rows, rows) = (old.document.print_rows(), self.print_rows());
        let (old_sections, sections) =
            (old.document.part.print_sections(), self.part.print_sections());
        let offset = Offset::between((&old.document, &old_sections), (self, &sections));

        if old_size == size && old_rows == rows {
            patch.skip(&old.size_lines);
            patch.skip(&old.row_lines);
        } else {
            // The lines of a ragged board say less than its document does, so none of them can stay.
            let (old_size, old_rows) =
                if old.is_ragged { Default::default() } else { (old_size, old_rows) };
            let in_place = (0..size.len()).map(Some).collect();
            patch.section(&old.size_lines, &old_size, in_place, &size);
            patch.section(&old.row_lines, &old_rows, offset.pair_rows(&old.document, self), &rows);
        }
        for ((lines, mut old), new) in old.sections.iter().zip(old_sections).zip(sections) {
            let (old_texts, texts) = (texts_of(&old), texts_of(&new));
            if old_texts == texts {
                patch.skip(lines);
            } else {
                old.resize_with(lines.len(), PrintedLine::default);
                patch.section(lines, &old_texts, offset.pair_lines(&old, &new), &texts);
            }
        }
    }

    /// Anything else that is wrong can be written to the file, and the parser will report it.
    fn check(&self) -> Result<(), Reason> {
        let Size { width, height } = self.size;
        let is_symbol = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '!' | UNREADABLE);
        let is_valid = [width, height].iter().all(|side| (1..=Size::MAX_SIDE).contains(side))
            && self.cells.len() == usize::from(width) * usize::from(height)
            && self.cells.chars().all(is_symbol);
        is_valid.then_some(()).ok_or_else(|| {
            reason!(
                "bad-sketch",
                "a sketch has from 1 to {most} cells each way, and one symbol for each cell",
                most = Size::MAX_SIDE
            )
        })
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.as_bytes().chunks(self.size.width.into())
    }

    fn print_rows(&self) -> Vec<String> {
        let print = |(symbols, row): (&[u8], u16)| {
            let mut line = String::with_capacity(2 * symbols.len());
            for (symbol, column) in symbols.iter().map(|&it| char::from(it)).zip(1..) {
                let at = Pos::new(column, row);
                // At the end of a row, an empty cell would be taken for padding.
                let can_be_kept = |typed: &&String| !typed.is_empty() || column < self.size.width;
                match self.unreadable.get(&at).filter(can_be_kept) {
                    Some(typed) if symbol == UNREADABLE => line += typed,
                    _ => line.push(symbol),
                }
                line.extend(self.part.print_detail(at, symbol));
                line.push(';');
            }
            line.pop();
            line
        };
        self.rows().zip(1..).map(print).collect()
    }
}
