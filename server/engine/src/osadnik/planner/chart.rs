//! The cells around a settler that he has seen, and the ways between them.

use crate::{
    Pos, Window,
    osadnik::{
        Osadnik,
        edges::Between,
        names::{Dir, Kind, Terrain},
        settler::Settler,
    },
};
use strum::{EnumCount, VariantArray};

/// An order uses nothing that is more columns or rows away than this.
const REACH: u16 = 120;
/// A search for ways ends after this many cells.
const MOST_CELLS: usize = 16_384;

/// The planner finds cells, piles and segments only here. So it can't use one that was never seen.
#[derive(Clone)]
pub(super) struct Chart {
    corner: Pos,
    width: usize,
    /// In reading order. The outermost cells are unseen, so every seen cell has four neighbours.
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Nothing, if he has not seen it.
    terrain: Option<Terrain>,
    /// The segment on each side, in the order of [`Dir`].
    sides: [Option<Kind>; Dir::COUNT],
    may_hold_items: bool,
}

/// The shortest ways from one cell to all that can be reached.
pub(super) struct Ways {
    /// The cells, nearest first.
    pub cells: Vec<Pos>,
    /// Those that may hold items.
    pub piles: Vec<Pos>,
    /// The nearest cell of each terrain. For water it is the nearest bank.
    pub nearest: [Option<Pos>; Terrain::COUNT],
    /// For each cell of the chart: the length of the way to it, and its last step.
    arrivals: Vec<Option<(u16, Dir)>>,
}

impl Chart {
    pub fn new(game: &Osadnik, settler: &Settler) -> Self {
        let (at, window) = (settler.at, Window::around(settler.at, game.size()));
        let remembered = settler.seen.runs(at.row.saturating_sub(REACH)..=at.row + REACH);
        let in_view = window.rows().map(|row| (*row.start(), row.end().column));
        let within_reach = |(first, last): (Pos, u16)| {
            let left = first.column.max(at.column.saturating_sub(REACH));
            Some((first.row, left..=last.min(at.column + REACH))).filter(|run| !run.1.is_empty())
        };
        let runs: Vec<_> = remembered.chain(in_view).filter_map(within_reach).collect();
        let (mut first, mut last) = (at, at);
        for (row, columns) in &runs {
            first = Pos::new(first.column.min(*columns.start()), first.row.min(*row));
            last = Pos::new(last.column.max(*columns.end()), last.row.max(*row));
        }

        let (width, height) = (last.column - first.column + 3, last.row - first.row + 3);
        let mut chart = Self {
            corner: Pos::new(first.column - 1, first.row - 1),
            width: width.into(),
            cells: vec![Cell::default(); usize::from(width) * usize::from(height)],
        };
        for (row, columns) in runs {
            for at in columns.map(|column| Pos::new(column, row)) {
                chart.change(at, |cell| cell.terrain = Some(game.board.get(at)));
            }
        }
        let bounds = Some(Window::spanning(first, last));
        game.ground.cells(bounds).into_iter().for_each(|at| chart.add_pile(at));
        for (edge, segment) in game.edges.standing(bounds, game.turn) {
            chart.set_segment(edge, Some(segment.kind));
        }
        chart
    }

    pub fn area(&self) -> usize {
        self.cells.len()
    }

    fn index(&self, at: Pos) -> Option<usize> {
        let column = usize::from(at.column.checked_sub(self.corner.column)?);
        let index = usize::from(at.row.checked_sub(self.corner.row)?) * self.width + column;
        (column < self.width && index < self.cells.len()).then_some(index)
    }

    fn cell(&self, at: Pos) -> Cell {
        self.index(at).map(|index| self.cells[index]).unwrap_or_default()
    }

    fn change(&mut self, at: Pos, change: impl FnOnce(&mut Cell)) {
        if let Some(index) = self.index(at) {
            change(&mut self.cells[index]);
        }
    }

    /// Nothing, if he has not seen that cell.
    pub fn terrain(&self, at: Pos) -> Option<Terrain> {
        self.cell(at).terrain
    }

    pub fn is_land(&self, at: Pos) -> bool {
        self.terrain(at).is_some_and(|terrain| terrain != Terrain::Water)
    }

    pub fn segment(&self, edge: Between) -> Option<Kind> {
        self.cell(edge.0).sides[side_of(edge, edge.0) as usize]
    }

    /// Whether water can be drawn from this side of a cell.
    pub fn is_bank(&self, at: Pos, dir: Dir) -> bool {
        self.cell(at).is_open(dir) && self.terrain(beside(at, dir)) == Some(Terrain::Water)
    }

    /// A cell that he has not seen stays unseen.
    pub fn set_terrain(&mut self, at: Pos, terrain: Terrain) {
        self.change(at, |cell| cell.terrain = cell.terrain.and(Some(terrain)));
    }

    pub fn add_pile(&mut self, at: Pos) {
        self.change(at, |cell| cell.may_hold_items = true);
    }

    pub fn set_segment(&mut self, edge: Between, kind: Option<Kind>) {
        if self.terrain(edge.0).and(self.terrain(edge.1)).is_some() {
            for at in [edge.0, edge.1] {
                self.change(at, |cell| cell.sides[side_of(edge, at) as usize] = kind);
            }
        }
    }

    /// Searches breadth first. `start` must be a cell that he has seen.
    pub fn ways_from(&self, start: Pos) -> Ways {
        let mut ways = Ways {
            cells: vec![start],
            piles: vec![start],
            nearest: [None; Terrain::COUNT],
            arrivals: vec![None; self.cells.len()],
        };
        let offsets = [-self.width.cast_signed(), self.width.cast_signed(), -1, 1];
        let mut indices = Vec::from_iter(self.index(start));
        indices.iter().for_each(|&index| ways.arrivals[index] = Some((0, Dir::Up)));
        for visited in 0..MOST_CELLS {
            let Some(&index) = indices.get(visited) else { break };
            let (at, cell) = (ways.cells[visited], self.cells[index]);
            let length = ways.arrivals[index].map_or(0, |(length, _)| length);
            if let Some(terrain) = cell.terrain {
                ways.nearest[terrain as usize].get_or_insert(at);
            }
            if cell.may_hold_items && at != start {
                ways.piles.push(at);
            }
            for (&dir, offset) in Dir::VARIANTS.iter().zip(offsets) {
                let next = index.wrapping_add_signed(offset);
                if ways.arrivals[next].is_some() || !cell.is_open(dir) {
                    continue;
                }
                match self.cells[next].terrain {
                    None => {}
                    Some(Terrain::Water) => {
                        ways.nearest[Terrain::Water as usize].get_or_insert(at);
                    }
                    Some(_) => {
                        ways.arrivals[next] = Some((length + 1, dir));
                        ways.cells.push(beside(at, dir));
                        indices.push(next);
                    }
                }
            }
        }
        ways
    }

    /// How many steps the way to a cell has, if there is one.
    pub fn distance(&self, ways: &Ways, to: Pos) -> Option<u32> {
        Some(ways.arrivals[self.index(to)?]?.0.into())
    }

    pub fn way(&self, ways: &Ways, mut to: Pos) -> Option<Vec<Dir>> {
        let mut steps = Vec::new();
        while let (1.., dir) = ways.arrivals[self.index(to)?]? {
            steps.push(dir);
            to = beside(to, opposite(dir));
        }
        steps.reverse();
        Some(steps)
    }
}

impl Cell {
    fn is_open(self, dir: Dir) -> bool {
        self.sides[dir as usize].is_none_or(|kind| kind == Kind::Gate)
    }
}

/// The cell on one side of a cell of the board. It may be just off the board.
pub(super) fn beside(Pos { column, row }: Pos, dir: Dir) -> Pos {
    match dir {
        Dir::Up => Pos::new(column, row - 1),
        Dir::Down => Pos::new(column, row + 1),
        Dir::Left => Pos::new(column - 1, row),
        Dir::Right => Pos::new(column + 1, row),
    }
}

/// One side of a cell of the board, even on its rim.
pub(super) fn edge_of(at: Pos, dir: Dir) -> Between {
    Between(at.min(beside(at, dir)), at.max(beside(at, dir)))
}

/// Which side an edge is of one of its two cells.
pub(super) fn side_of(edge: Between, at: Pos) -> Dir {
    let dir = if edge.0.row == edge.1.row { Dir::Right } else { Dir::Down };
    if at == edge.0 { dir } else { opposite(dir) }
}

fn opposite(dir: Dir) -> Dir {
    match dir {
        Dir::Up => Dir::Down,
        Dir::Down => Dir::Up,
        Dir::Left => Dir::Right,
        Dir::Right => Dir::Left,
    }
}
