//! A level. Its file is first parsed, whatever it holds, and the result is then checked as a whole.

mod document;
mod entries;
mod parse;
mod reach;
mod warnings;
mod words;

pub(crate) use document::{PlacedGoal, PlacedItem, PlacedStart};

use self::{
    document::LandPart,
    entries::{Entry, Start, Thing},
    parse::{Located, ParsedLevel},
    reach::{Barriers, Reach},
};
use super::{
    achievements::{AimId, Goal},
    edges::{Between, Edges, Segment},
    ground::Ground,
    item::{Item, ItemId},
    measure::Mass,
    names::Terrain,
};
use crate::{
    Level, LevelText, Pos, Problem, Reason, Size, Sketch, board::Board, level::Problems, reason,
};
use std::collections::BTreeMap;

/// A level of Osadnik. Its games share its cells, items and segments.
#[derive(Debug)]
pub struct Land {
    pub(super) board: Board<Terrain>,
    pub(super) ground: Ground,
    pub(super) edges: Edges,
    pub(super) start: Pos,
    /// What a settler can carry.
    pub(super) limit: Mass,
    pub(super) goals: Vec<Goal>,
    /// The achievements that can be earned here, in the journal's order.
    pub(super) aims: Vec<AimId>,
    /// No window of the level shows more items than this.
    pub(super) crowd: usize,
    warnings: Vec<Problem>,
}

impl crate::sealed::Sealed for Land {}

impl Level for Land {
    fn parse(text: &LevelText) -> Result<Self, Vec<Problem>> {
        Self::try_from(ParsedLevel::read(text))
    }

    fn size(&self) -> Size {
        self.board.size()
    }

    fn warnings(&self) -> Vec<Problem> {
        self.warnings.clone()
    }

    fn canonical_board(&self) -> String {
        let Size { width, height } = self.size();
        let mut text = format!("osadnik {width} {height} {} {}\n", self.start, self.limit);
        let cells = (1..=height).flat_map(|row| (1..=width).map(move |column| (column, row)));
        text.extend(cells.map(|at| char::from(self.board.written(at.into()).symbol())));

        let mut lines = Vec::new();
        for at in self.ground.cells(None) {
            lines.extend(self.ground.pile(at, 0).iter().map(|item| {
                let (quality, capacity) = (item.quality(0).0, item.capacity.unwrap_or_default());
                format!("\n{} {at} {} {quality} {capacity}", item.kind, item.mass)
            }));
        }
        for (Between(a, b), segment) in self.edges.standing(None, 0) {
            lines.push(format!("\n{} {a} {b} {}", segment.kind, segment.quality(0).0));
        }
        lines.extend(self.goals.iter().map(|it| format!("\ngoal {} {}", it.aim.name(), it.times)));
        lines.sort_unstable();
        text + &lines.concat()
    }

    fn sketch(text: &LevelText) -> Option<Sketch> {
        Sketch::read::<LandPart>(text)
    }

    fn redraw(text: &LevelText, sketch: &Sketch) -> Result<String, Reason> {
        sketch.write_over::<LandPart>(text)
    }
}

impl TryFrom<ParsedLevel<'_>> for Land {
    type Error = Vec<Problem>;

    fn try_from(parsed: ParsedLevel) -> Result<Self, Vec<Problem>> {
        let ParsedLevel { size, rows, start, entries, problems, .. } = parsed;
        let Some(size) = size else { return Err(problems.in_file_order()) };
        let mut contents =
            Contents { size, problems, items: vec![], segments: BTreeMap::new(), goals: vec![] };
        if let Some(start @ Located { it: Start { at, .. }, .. }) = start
            && contents.is_on_board(&start, at)
            && let Some(row) = rows.get(usize::from(at.row - 1))
            && row.cells.get(usize::from(at.column - 1)) == Some(&Some(Terrain::Water))
        {
            let reason = reason!(
                "start-in-water",
                "the player would start in the water of line {line}",
                line = row.line
            );
            contents.problems.add(|| start.problem(reason).on_cell(at));
        }
        entries.iter().for_each(|entry| contents.add(entry));

        let Contents { problems, items, segments, goals, .. } = contents;
        let Some(start) = start.filter(|_| problems.is_empty()) else {
            return Err(problems.in_file_order());
        };
        let board =
            Board::new(size, rows.into_iter().flat_map(|row| row.cells).flatten().collect());
        let edges = Edges::new(segments);
        let reach = Reach::survey(&board, start.it, &entries, Barriers::Water);
        Ok(Self {
            aims: AimId::all().filter(|&aim| reach.allows(aim)).collect(),
            warnings: warnings::of(&board, &edges, &start, &entries, &reach),
            crowd: crowd(items.iter().map(|&(at, _)| at)),
            ground: Ground::new(items),
            edges,
            start: start.it.at,
            limit: start.it.limit(),
            board,
            goals,
        })
    }
}

/// What the entries put on the board.
struct Contents {
    size: Size,
    problems: Problems,
    items: Vec<(Pos, Item)>,
    segments: BTreeMap<Between, Segment>,
    goals: Vec<Goal>,
}

impl Contents {
    fn is_on_board<T>(&mut self, entry: &Located<T>, at: Pos) -> bool {
        let Size { width, height } = self.size;
        if !self.size.contains(at) {
            self.problems.add(|| {
                entry.problem(reason!(
                    "off-board",
                    "{at} is off the board, which runs from 1,1 to {width},{height}",
                    at = at.to_string(),
                    width = width,
                    height = height
                ))
            });
        }
        self.size.contains(at)
    }

    fn add(&mut self, entry: &Located<Entry>) {
        match entry.it {
            Entry::Goal(goal) if self.goals.iter().any(|old| old.aim == goal.aim) => {
                let reason = || reason!("goal-twice", "this goal is already named");
                self.problems.add(|| entry.problem(reason()));
            }
            Entry::Goal(goal) => self.goals.push(goal),
            Entry::Thing(thing) => {
                if self.is_on_board(entry, thing.at) {
                    self.add_thing(entry, thing);
                }
            }
        }
    }

    fn add_thing(&mut self, entry: &Located<Entry>, thing: Thing) {
        let Thing { kind, at, side, .. } = thing;
        let (spec, kg, quality) = (kind.spec(), thing.kg.map(Mass::from), thing.quality());
        let Some(side) = side else {
            let mass = kg.filter(|_| kind.is_divisible()).unwrap_or(spec.mass);
            let item = Item::new(ItemId(self.items.len() as u32 + 1), kind, mass, quality, 0);
            let capacity = spec.capacity.map(|usual| kg.unwrap_or(usual));
            return self.items.push((at, Item { capacity, ..item }));
        };
        let reason = match Between::side(at, side, self.size) {
            None => reason!("segment-on-rim", "a segment stands between two cells, not on the rim"),
            Some(edge) => match self.segments.insert(edge, Segment::new(kind, quality, 0)) {
                Some(_) => reason!("segment-twice", "a segment already stands on this edge"),
                None => return,
            },
        };
        self.problems.add(|| entry.problem(reason).on_cell(at));
    }
}

/// An upper bound on the items in any window: the count in the fullest square of 50 x 50 cells.
fn crowd(places: impl Iterator<Item = Pos>) -> usize {
    const SIDE: u16 = 25;
    let mut squares = BTreeMap::<_, usize>::new();
    for at in places {
        for (right, down) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            *squares.entry((at.column / SIDE + right, at.row / SIDE + down)).or_default() += 1;
        }
    }
    squares.into_values().max().unwrap_or(0)
}
