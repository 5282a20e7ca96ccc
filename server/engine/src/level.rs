//! What the levels of all games have in common.

use crate::{LevelText, Pos, Reason, Size, Sketch, sealed::Sealed};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A level that has been checked and can be played.
pub trait Level: Sealed + Send + Sync + Sized + 'static {
    /// Reports every error at once, in the order of the file.
    fn parse(text: &LevelText) -> Result<Self, Vec<Problem>>;

    fn size(&self) -> Size;

    /// What is allowed but probably a mistake. This may play a turn, so it is not part of `parse`.
    fn warnings(&self) -> Vec<Problem> {
        Vec::new()
    }

    fn next(&self) -> Option<&NextLevel> {
        None
    }

    /// Whether it has any of the gems that [`has_all_gems`](crate::Game::has_all_gems) counts.
    fn has_gems(&self) -> bool {
        false
    }

    /// A text that is equal for two levels exactly if they play the same. The title, the next level
    /// and the way that the file is written have no part in it. Servers store a hash of it, so a
    /// level's text never changes from one release to the next.
    fn canonical_board(&self) -> String;

    /// What can be drawn of a file, errors and all. `None` if the file does not give a size.
    fn sketch(text: &LevelText) -> Option<Sketch>;

    /// The file, changed just enough to match the sketch. A file with no level gets a new one.
    fn redraw(text: &LevelText, sketch: &Sketch) -> Result<String, Reason>;
}

/// The level that a win leads to, and where the file names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NextLevel {
    pub name: String,
    pub line: u32,
    pub column: u32,
}

/// An error or warning about a level file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Problem {
    /// The line of the file, from 1.
    pub line: u32,
    /// The character in that line, from 1.
    pub column: u32,
    /// The cell of the board, if the problem is about one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<[u16; 2]>))]
    pub at: Option<Pos>,
    #[serde(flatten)]
    pub reason: Reason,
}

impl Problem {
    pub fn new(line: u32, column: u32, reason: Reason) -> Self {
        Self { line, column, at: None, reason }
    }

    pub(crate) fn on_cell(self, at: Pos) -> Self {
        Self { at: Some(at), ..self }
    }
}

pub(crate) fn wrong_row_count(rows: u32, height: u16) -> Reason {
    crate::reason!(
        "wrong-row-count",
        "the board has {rows} rows, but the height is {height}",
        rows = rows,
        height = height
    )
}

pub(crate) fn wrong_row_length(row: u32, cells: u32, width: u16) -> Reason {
    crate::reason!(
        "wrong-row-length",
        "row {row} has {cells} cells, but the width is {width}",
        row = row,
        cells = cells,
        width = width
    )
}

/// Collects a file's problems, up to a limit.
#[derive(Default)]
pub(crate) struct Problems(Vec<Problem>);

impl Problems {
    const MAX: usize = 1000;

    /// Takes a closure, so that a million bad cells don't cost a million messages.
    pub(crate) fn add(&mut self, problem: impl FnOnce() -> Problem) {
        if self.0.len() < Self::MAX {
            self.0.push(problem());
        } else if self.0.len() == Self::MAX {
            let reason = crate::reason!(
                "too-many-problems",
                "only the first {most} problems are listed",
                most = Self::MAX
            );
            self.0.push(Problem { reason, ..problem() });
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn in_file_order(mut self) -> Vec<Problem> {
        self.0.sort_by_key(|problem| (problem.line, problem.column));
        self.0
    }
}
