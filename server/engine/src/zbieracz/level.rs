//! A level that has been checked, and the lists that all games on it share.

use super::cell::Cell;
use super::document::{CavePart, letter};
use super::moves::MAX_TELEPORTS;
use super::parse::{ParsedLevel, Symbol};
use super::puzzle;
use super::wire::TrollKind;
use crate::board::Board;
use crate::{LevelText, NextLevel, Pos, Problem, Reason, Size, Sketch, reason};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const MAX_TROLLS: usize = 1000;

#[derive(Clone, Debug)]
pub struct Level {
    pub(super) layout: Arc<Layout>,
    pub(super) places: Places,
    next: Option<NextLevel>,
    pub(super) name_in_comment: Option<Problem>,
    /// Only of a level for one player.
    pub(super) par: Option<Par>,
}

/// A `# par:` comment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Par {
    pub turns: u32,
    pub line: u32,
    /// It is the level's `# best:`.
    pub is_best: bool,
}

impl Par {
    /// The lower of the par and the best.
    fn of(text: &LevelText) -> Option<Self> {
        if text.about().players.is_some_and(|players| players > 1) {
            return None;
        }
        let first = |key| {
            let (mut notes, is_best) = (text.notes().filter(|note| note.key == key), key == "best");
            notes
                .find_map(|it| Some(Self { turns: it.value.parse().ok()?, line: it.line, is_best }))
        };
        ["par", "best"].into_iter().filter_map(first).min_by_key(|par| par.turns)
    }
}

/// All that the rules need of a level.
#[derive(Debug)]
pub(super) struct Layout {
    pub board: Board<Cell>,
    pub start: Pos,
    /// Where each teleport leads, hidden ones too.
    pub teleports: BTreeMap<Pos, Pos>,
    pub exits: Vec<Pos>,
    /// How many diamonds and rubies it has, hidden ones too.
    pub gems: u32,
    /// In reading order.
    pub trolls: Vec<TrollStart>,
    /// The trolls, and the loose things with nothing under them: where the first settling looks.
    pub unsettled: Vec<Pos>,
    /// An estimate of the most cells that one turn can touch.
    pub max_turn_cost: usize,
    /// It is of a puzzle's size, and its undo is free.
    pub shows_clues: bool,
}

/// A troll as the file has it.
#[derive(Clone, Copy, Debug)]
pub(super) struct TrollStart {
    pub at: Pos,
    pub kind: TrollKind,
    pub id: u16,
}

/// Where in the file each cell is written.
#[derive(Clone, Debug, Default)]
pub(super) struct Places {
    /// The line and column of some cells. Every other cell is two characters after the one before.
    anchors: Vec<(Pos, u32, u32)>,
}

impl Places {
    fn record(&mut self, at: Pos, line: u32, column: u32) {
        if self
            .anchors
            .last()
            .is_none_or(|&anchor| Self::place_after(anchor, at) != Some((line, column)))
        {
            self.anchors.push((at, line, column));
        }
    }

    fn place_after((anchor, line, column): (Pos, u32, u32), at: Pos) -> Option<(u32, u32)> {
        (anchor.row == at.row).then(|| (line, column + 2 * u32::from(at.column - anchor.column)))
    }

    pub(super) fn problem(&self, at: Pos, reason: Reason) -> Problem {
        let before = &self.anchors[..self.anchors.partition_point(|&(anchor, ..)| anchor <= at)];
        let place = before.last().and_then(|&anchor| Self::place_after(anchor, at));
        let (line, column) = place.unwrap_or((1, 1));
        Problem::new(line, column, reason).on_cell(at)
    }

    /// A problem with the board as a whole.
    pub(super) fn problem_with_board(&self, reason: Reason) -> Problem {
        Problem { at: None, ..self.problem(Pos::new(1, 1), reason) }
    }
}

impl crate::sealed::Sealed for Level {}

impl crate::Level for Level {
    fn parse(text: &LevelText) -> Result<Self, Vec<Problem>> {
        let mut level = Self { par: Par::of(text), ..Self::try_from(ParsedLevel::read(text))? };
        let layout = Arc::get_mut(&mut level.layout).expect("no game has begun on it");
        layout.shows_clues = text.about().free_undo && puzzle::fits(layout.board.size());
        Ok(level)
    }

    fn size(&self) -> Size {
        self.layout.board.size()
    }

    fn warnings(&self) -> Vec<Problem> {
        super::warnings::of(self)
    }

    fn next(&self) -> Option<&NextLevel> {
        self.next.as_ref()
    }

    fn has_gems(&self) -> bool {
        self.layout.gems > 0
    }

    fn canonical_board(&self) -> String {
        let Layout { board, start, teleports, trolls, .. } = &*self.layout;
        let Size { width, height } = board.size();
        let mut text = format!("zbieracz {width} {height} {start}\n");
        for cell in every_cell(board.size()).map(|at| board.written(at)) {
            text.push(cell.symbol());
            text.extend(matches!(cell, Cell::Surprise(_)).then(|| cell.content().symbol()));
        }
        text.extend(teleports.iter().map(|(at, to)| format!("\nT {at} {to}")));
        text.extend(
            trolls.iter().map(|it| format!("\n{} {}", letter(Symbol::Troll(it.kind)), it.at)),
        );
        text
    }

    fn sketch(text: &LevelText) -> Option<Sketch> {
        Sketch::read::<CavePart>(text)
    }

    fn redraw(text: &LevelText, sketch: &Sketch) -> Result<String, Reason> {
        sketch.write_over::<CavePart>(text)
    }
}

impl TryFrom<ParsedLevel<'_>> for Level {
    type Error = Vec<Problem>;

    fn try_from(parsed: ParsedLevel) -> Result<Self, Self::Error> {
        let ParsedLevel { width, height, rows, next, name_in_comment, mut problems, .. } = parsed;
        let size = Size {
            width: width.unwrap_or(Size::MAX_SIDE),
            height: height.unwrap_or(Size::MAX_SIDE),
        };
        let (mut places, mut cells) = (Places::default(), Vec::new());
        let (mut start, mut trolls, mut teleports) = (None, Vec::new(), Vec::new());
        for (written_row, row) in rows.iter().zip(1..) {
            for (written, column) in written_row.cells.iter().zip(1..) {
                let at = Pos::new(column, row);
                places.record(at, written_row.line, written.column);
                let Some(symbol) = written.symbol else { continue };
                cells.push(symbol.cell());
                match symbol {
                    Symbol::Start => match start {
                        None => start = Some(at),
                        Some(first) => problems.add(|| places.problem(at, second_start(first))),
                    },
                    Symbol::Troll(kind) => {
                        if trolls.len() == MAX_TROLLS {
                            problems.add(|| places.problem(at, too_many_trolls()));
                        }
                        trolls.push((at, kind));
                    }
                    Symbol::Teleport { to, .. } if size.contains(to) => teleports.push((at, to)),
                    Symbol::Teleport { .. } => problems.add(|| places.problem(at, off_board(size))),
                    Symbol::Cell(_) => {}
                }
            }
        }
        if start.is_none() && !rows.is_empty() {
            let reason = reason!("no-start", "the board has no start; mark one cell with !");
            problems.add(|| places.problem_with_board(reason));
        }
        let Some(start) = start.filter(|_| problems.is_empty()) else {
            return Err(problems.in_file_order());
        };
        let layout =
            Layout::new(Board::new(size, cells), start, teleports.into_iter().collect(), &trolls);
        Ok(Self { layout: Arc::new(layout), places, next, name_in_comment, par: None })
    }
}

fn second_start(first: Pos) -> Reason {
    reason!(
        "second-start",
        "the board already has a start, at {column},{row}",
        column = first.column,
        row = first.row
    )
}

fn too_many_trolls() -> Reason {
    reason!("too-many-trolls", "a level may have at most {most} trolls", most = MAX_TROLLS)
}

fn off_board(size: Size) -> Reason {
    reason!(
        "teleport-off-board",
        "this teleport leads off the board, which runs from 1,1 to {width},{height}",
        width = size.width,
        height = size.height
    )
}

impl Layout {
    pub(super) fn new(
        board: Board<Cell>,
        start: Pos,
        teleports: BTreeMap<Pos, Pos>,
        trolls: &[(Pos, TrollKind)],
    ) -> Self {
        let size = board.size();
        let mut unsettled: Vec<_> = trolls.iter().map(|&(at, _)| at).collect();
        let (mut exits, mut loose_or_explosive, mut gems) = (Vec::new(), 0, 0);
        for at in every_cell(size) {
            let cell = board.written(at);
            loose_or_explosive += usize::from(cell.is_loose() || cell.is_explosive());
            gems += u32::from(cell.is_diamond_or_ruby());
            if cell == Cell::Exit {
                exits.push(at);
            } else if cell.is_loose()
                && size.offset(at, 0, 1).is_none_or(|below| board.written(below) == Cell::Plain)
            {
                unsettled.push(at);
            }
        }
        let falls = (trolls.len() + 1) * (teleports.len().min(MAX_TELEPORTS) + 1);
        let max_turn_cost = (loose_or_explosive + falls) * (usize::from(size.height) + 100);
        Self {
            board,
            start,
            teleports,
            exits,
            gems,
            trolls: troll_starts(trolls),
            unsettled,
            max_turn_cost,
            shows_clues: false,
        }
    }
}

pub(super) fn every_cell(size: Size) -> impl Iterator<Item = Pos> {
    (1..=size.height).flat_map(move |row| (1..=size.width).map(move |column| Pos::new(column, row)))
}

/// The cell at this index in reading order.
pub(super) fn cell_at(size: Size, index: usize) -> Pos {
    let width = usize::from(size.width);
    Pos::new((index % width) as u16 + 1, (index / width) as u16 + 1)
}

/// Ids are scattered, because a count would tell how many trolls there are out of sight.
fn troll_starts(trolls: &[(Pos, TrollKind)]) -> Vec<TrollStart> {
    let mut taken = BTreeSet::new();
    let start = |&(at, kind): &(Pos, TrollKind)| {
        let scattered = (u32::from(at.row) << 16 | u32::from(at.column)).wrapping_mul(0x9e37_79b1);
        let mut id = (scattered >> 19) as u16;
        while !taken.insert(id) {
            id += 1;
        }
        TrollStart { at, kind, id }
    };
    trolls.iter().map(start).collect()
}
