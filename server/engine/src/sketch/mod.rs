//! A level file as a picture, for an editor that has neither a parser nor a printer.
//!
//! Invariant: drawing rewrites only the lines whose meaning changed, and removes no comment but
//! a title or the like that was cleared.

mod patch;
#[cfg(test)]
mod tests;

use crate::{About, LevelText, Pos, Reason, Size, reason, text::Line};
use patch::Patch;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

/// Stands for a cell that could not be read.
const UNREAD: char = '?';
/// A text with more such cells is not a picture of anything.
const MOST_UNREAD: usize = 1000;

/// Whatever can be drawn of a level file, which need not be playable. A game ignores the parts
/// that its files have no place for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Sketch {
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 1000))]
    pub(crate) width: u16,
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 1000))]
    pub(crate) height: u16,
    /// One symbol a cell, in reading order, without its brackets. `?` could not be read.
    pub(crate) cells: String,
    pub(crate) details: Vec<Detail>,
    /// In a game whose start is no cell.
    pub(crate) start: Option<SketchedStart>,
    pub(crate) items: Vec<SketchedItem>,
    pub(crate) goals: Vec<SketchedGoal>,
    pub(crate) about: About,
    /// The name of the next level.
    pub(crate) next: Option<String>,
}

/// What a cell's symbol leaves untold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[ts(optional_fields)]
pub(crate) struct Detail {
    #[cfg_attr(feature = "openapi", schema(value_type = [u16; 2]))]
    pub(crate) at: Pos,
    /// The symbol that a surprise hides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hides: Option<char>,
    /// Where a teleport leads.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<[u16; 2]>))]
    pub(crate) to: Option<Pos>,
    /// The text that could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) typed: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub(crate) struct SketchedStart {
    #[cfg_attr(feature = "openapi", schema(value_type = [u16; 2]))]
    pub(crate) at: Pos,
    /// What a player can carry, in kg.
    pub(crate) limit: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[ts(optional_fields)]
pub(crate) struct SketchedItem {
    pub(crate) kind: String,
    #[cfg_attr(feature = "openapi", schema(value_type = [u16; 2]))]
    pub(crate) at: Pos,
    /// A container's capacity, or a divisible item's mass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) kg: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) quality: Option<f64>,
    /// The side of its cell on which a segment stands: `up`, `down`, `left` or `right`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) side: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub(crate) struct SketchedGoal {
    /// An entry of the journal.
    pub(crate) aim: String,
    pub(crate) times: u32,
}

/// How one game's files are read as sketches, and written.
pub(crate) trait Notation {
    /// Nothing, if the text does not even tell the board's size.
    fn trace(text: &LevelText) -> Option<Traced>;

    /// The lines of each section of the file. The first section is the size and the rows.
    fn print(sketch: &Sketch) -> Vec<Vec<String>>;

    fn sketch(text: &LevelText) -> Option<Sketch> {
        Self::trace(text).map(|traced| traced.sketch)
    }

    fn redraw(text: &LevelText, sketch: &Sketch) -> Result<String, Reason> {
        sketch.check()?;
        let mut patch = Patch::new(text);
        let sections = Self::print(sketch);
        let Some(old) = Self::trace(text) else {
            if text.heading().is_some() {
                return Err(reason!("not-drawable", "this text can't be drawn until it is mended"));
            }
            patch.describe(&sketch.about);
            sections.iter().for_each(|lines| patch.section(&[], &[], lines));
            return Ok(patch.finish());
        };
        patch.describe(&sketch.about);
        let mut was = Self::print(&old.sketch);
        if old.is_ragged && was[0] != sections[0] {
            // Its lines say less than its picture does, so none of them can stay.
            was[0].clear();
        }
        for ((numbers, was), lines) in old.sections.iter().zip(&was).zip(&sections) {
            patch.section(numbers, was, lines);
        }
        Ok(patch.finish())
    }
}

/// A sketch, and where in its file each part is written.
pub(crate) struct Traced {
    pub sketch: Sketch,
    /// The numbers of each section's lines.
    pub sections: Vec<Vec<u32>>,
    /// The rows don't match the size, so the picture was filled up with blanks.
    is_ragged: bool,
}

impl Traced {
    /// Traces the board, which starts the file: `size_lines` lines, then one for each row.
    /// A row's `None` is a cell that could not be read.
    pub(crate) fn board(
        text: &LevelText,
        (size, size_lines): (Size, usize),
        rows: &[Vec<Option<char>>],
        blank: char,
    ) -> Option<Self> {
        let unread = rows.iter().flatten().filter(|cell| cell.is_none()).count();
        if unread > MOST_UNREAD {
            return None;
        }
        let width = rows.iter().map(Vec::len).fold(size.width.into(), usize::max);
        let height = rows.len().max(size.height.into());
        let lines: Vec<_> = text.lines().take(size_lines + rows.len()).collect();
        let (mut cells, mut details) = (String::with_capacity(width * height), Vec::new());
        for ((symbols, line), row) in rows.iter().zip(&lines[size_lines..]).zip(1..) {
            let symbols_or_blanks = symbols.iter().copied().chain(std::iter::repeat(Some(blank)));
            cells.extend(symbols_or_blanks.take(width).map(|symbol| symbol.unwrap_or(UNREAD)));
            if symbols.contains(&None) {
                details.extend(unread_cells(*line, symbols, row));
            }
        }
        cells.extend(std::iter::repeat_n(blank, width * height - cells.len()));
        let (width, height) = (width as u16, height as u16);
        Some(Self {
            sketch: Sketch {
                width,
                height,
                cells,
                details,
                about: text.about(),
                ..Sketch::default()
            },
            sections: vec![lines.iter().map(|line| line.number).collect()],
            is_ragged: rows.len() != usize::from(size.height)
                || rows.iter().any(|row| row.len() != usize::from(size.width)),
        })
    }
}

fn unread_cells(line: Line, symbols: &[Option<char>], row: u16) -> impl Iterator<Item = Detail> {
    let cells = symbols.iter().zip(line.cells()).zip(1..);
    cells.filter(|((symbol, _), _)| symbol.is_none()).map(move |((_, cell), column)| Detail {
        at: Pos::new(column, row),
        hides: None,
        to: None,
        typed: Some(cell.text.into()),
    })
}

impl Sketch {
    /// Anything else that is wrong with it can be written down, and the parser will say what.
    fn check(&self) -> Result<(), Reason> {
        let is_symbol = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '!' | UNREAD);
        let is_sound = [self.width, self.height].iter().all(|it| (1..=Size::MAX_SIDE).contains(it))
            && self.cells.len() == usize::from(self.width) * usize::from(self.height)
            && self.cells.chars().all(is_symbol);
        is_sound.then_some(()).ok_or_else(|| {
            reason!(
                "bad-sketch",
                "a sketch has from 1 to {most} cells each way, and one symbol for each cell",
                most = Size::MAX_SIDE
            )
        })
    }

    /// The rows in file notation. `spell` writes a cell that has a detail.
    pub(crate) fn rows(&self, spell: impl Fn(char, &Detail) -> String) -> Vec<String> {
        let details: BTreeMap<_, _> = self.details.iter().map(|it| (it.at, it)).collect();
        let print = |(symbols, row): (&[u8], u16)| {
            let mut line = String::with_capacity(2 * symbols.len());
            for (symbol, column) in symbols.iter().map(|&it| char::from(it)).zip(1..) {
                match details.get(&Pos::new(column, row)) {
                    None => line.push(symbol),
                    Some(Detail { typed: Some(typed), .. }) if symbol == UNREAD => line += typed,
                    Some(detail) => line += &spell(symbol, detail),
                }
                line.push(';');
            }
            line.pop();
            line
        };
        self.cells.as_bytes().chunks(self.width.into()).zip(1..).map(print).collect()
    }
}
