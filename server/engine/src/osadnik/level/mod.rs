//! A level. Its file is first parsed, whatever it holds, and the result is then checked as a whole.

mod document;
mod entries;
mod parse;
mod reach;
mod warnings;
mod words;

pub(crate) use document::{PlacedGoal, PlacedItem, PlacedStart, PlacedYear};

use self::{
    document::LandPart,
    entries::{Entry, Start, Thing, YearLine},
    parse::{Located, ParsedLevel, Row},
    reach::{Barriers, Reach},
};
use super::{
    achievements::{AimId, Goal},
    edges::{Between, Edges, Segment},
    ground::Ground,
    item::{Item, ItemId},
    measure::Mass,
    names::{Skill, Terrain},
    refusal::Refusal,
    rulebook::Recipe,
    year::{YearSetup, numbers},
};
use crate::{
    Level, LevelText, Pos, Problem, Reason, Size, Sketch, board::Board, level::Problems, reason,
};
use std::collections::BTreeMap;
use strum::VariantArray;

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
    /// The achievements that can be earned here, in the order in which they are suggested.
    pub(super) aims: Vec<AimId>,
    /// No window of the level shows more items than this.
    pub(super) crowd: usize,
    /// Present if the level asks for the rules of a year in the wild.
    pub(super) year: Option<YearSetup>,
    warnings: Vec<Problem>,
}

impl Land {
    /// Whether a recipe exists on this level.
    pub(super) fn knows(&self, recipe: &Recipe) -> bool {
        self.year.is_some() || !recipe.year
    }

    pub(super) fn skills(&self) -> impl Iterator<Item = Skill> {
        let exists = |skill: &Skill| self.year.is_some() || !numbers().skills.contains(skill);
        Skill::VARIANTS.iter().copied().filter(exists)
    }

    /// The fewest cells that count as a house.
    pub(super) fn smallest_house(&self) -> usize {
        self.year.map_or(1, |_| numbers().smallest_house)
    }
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
        for Goal { aim, times, cells, at, .. } in &self.goals {
            let cells = cells.map(|cells| format!(" of {cells}")).unwrap_or_default();
            let at = at.map(|at| format!(" at {at}")).unwrap_or_default();
            lines.push(format!("\ngoal {} {times}{cells}{at}", aim.name()));
        }
        lines.extend(self.year.map(|year| format!("\nyear {} {}", year.setting, year.first_day)));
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
        let (items, segments, goals, year) = Default::default();
        let mut contents = Contents { size, problems, items, segments, goals, year };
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
        if contents.year.is_none() {
            contents.report_things_of_a_year(&rows, &entries);
        }

        let Contents { problems, items, segments, goals, year, .. } = contents;
        let Some(start) = start.filter(|_| problems.is_empty()) else {
            return Err(problems.in_file_order());
        };
        let cells: Vec<_> = rows.into_iter().flat_map(|row| row.cells).flatten().collect();
        let year = year.map(|YearLine { setting, day }| YearSetup::new(setting, day, &cells));
        let board = Board::new(size, cells);
        let edges = Edges::new(segments);
        let reach = Reach::survey(&board, start.it, &entries, Barriers::Water);
        let is_goal = |aim: &AimId| goals.iter().any(|goal| goal.aim == *aim);
        let mut aims: Vec<_> = match year {
            Some(_) => AimId::in_year_order().collect(),
            None => AimId::all().filter(|aim| !aim.is_of_year() || is_goal(aim)).collect(),
        };
        aims.retain(|&aim| reach.allows(aim));
        Ok(Self {
            aims,
            year,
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
    year: Option<YearLine>,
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
            Entry::Goal(goal) => {
                if goal.at.is_none_or(|at| self.is_on_board(entry, at)) {
                    self.goals.push(goal);
                }
            }
            Entry::Year(line) => {
                if self.year.replace(line).is_some() {
                    let reason = || reason!("year-twice", "a level has only one Rok line");
                    self.problems.add(|| entry.problem(reason()));
                }
            }
            Entry::Thing(thing) => {
                if self.is_on_board(entry, thing.at) {
                    self.add_thing(entry, thing);
                }
            }
        }
    }

    /// For a level that is no year. Of its cells only the first is reported, as one line mends all.
    fn report_things_of_a_year(&mut self, rows: &[Row], entries: &[Located<Entry>]) {
        if let Some(cell) = rows.iter().find_map(|row| row.first_of_year) {
            self.problems.add(|| cell.problem(Refusal::NeedsYear.into()).on_cell(cell.it));
        }
        for entry in entries {
            let is_of_year = match entry.it {
                Entry::Thing(thing) => thing.kind.spec().year,
                Entry::Goal(goal) => goal.aim.is_of_year() && !goal.aim.has_size(),
                Entry::Year(_) => false,
            };
            if is_of_year {
                self.problems.add(|| entry.problem(Refusal::NeedsYear.into()));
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
