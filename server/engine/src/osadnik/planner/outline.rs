//! Rectangles of cells to close in, and finding the one that takes the least work.

use super::{
    chart::{Chart, edge_of},
    rehearsal::Rehearsal,
    stop::{Planned, Stop},
};
use crate::{
    Pos,
    osadnik::{
        edges::{Between, LONGEST_SIDE},
        names::{Dir, Kind, Terrain},
        refusal::Refusal,
    },
};
use strum::VariantArray;

/// The longest side of one that the planner chooses, and how far from a cell it looks for one.
const SEARCHED: u16 = 10;
/// Making and placing a segment takes about this many turns.
const SEGMENT: u32 = 30;
/// More than any outline that can be built costs.
const IMPOSSIBLE: u32 = 100_000;

/// The cells from a top left corner to a bottom right one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rectangle {
    first: Pos,
    last: Pos,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Outline {
    /// A wall or a fence.
    kind: Kind,
    area: Rectangle,
    /// Where the gate goes, if there is none yet. Without this, or beside water, it goes to the bottom
    /// side, or else to the next edge that has land on both sides.
    gate: Option<Between>,
}

impl Outline {
    pub fn new(kind: Kind, one: Pos, other: Pos, gate: Option<Between>) -> Planned<Self> {
        if !matches!(kind, Kind::Wall | Kind::Fence) {
            return Err(Refusal::WrongItem(kind).into());
        }
        let gate = gate.map(|Between(a, b)| Between::of(a, b));
        Ok(Self { kind, area: Rectangle::new(one, other)?, gate })
    }
}

impl Rectangle {
    pub fn new(one: Pos, other: Pos) -> Planned<Self> {
        let first = Pos::new(one.column.min(other.column), one.row.min(other.row));
        let last = Pos::new(one.column.max(other.column), one.row.max(other.row));
        if (last.column - first.column).max(last.row - first.row) >= LONGEST_SIDE {
            return Err(Stop::OutOfRange { most: LONGEST_SIDE.into() });
        }
        Ok(Self { first, last })
    }

    fn contains(self, at: Pos) -> bool {
        (self.first.column..=self.last.column).contains(&at.column)
            && (self.first.row..=self.last.row).contains(&at.row)
    }

    /// All round, beginning in the middle of the bottom side.
    fn edges(self) -> Vec<Between> {
        let Self { first, last } = self;
        let (columns, rows) = (first.column..=last.column, first.row..=last.row);
        let bottom = columns.clone().map(|column| edge_of(Pos::new(column, last.row), Dir::Down));
        let right = rows.clone().rev().map(|row| edge_of(Pos::new(last.column, row), Dir::Right));
        let top = columns.rev().map(|column| edge_of(Pos::new(column, first.row), Dir::Up));
        let left = rows.map(|row| edge_of(Pos::new(first.column, row), Dir::Left));
        let mut edges: Vec<_> = bottom.chain(right).chain(top).chain(left).collect();
        edges.rotate_left(usize::from(last.column - first.column) / 2);
        edges
    }

    pub fn cells(self) -> impl Iterator<Item = Pos> {
        let Self { first, last } = self;
        (first.row..=last.row)
            .flat_map(move |row| (first.column..=last.column).map(move |it| Pos::new(it, row)))
    }

    /// Whether it is all land that suits, with no segment between its cells.
    fn is_clear(self, chart: &Chart, suits: &impl Fn(Terrain) -> bool) -> bool {
        let is_free = |at, dir| chart.segment(edge_of(at, dir)).is_none();
        self.cells().all(|at| {
            chart.is_land(at)
                && chart.terrain(at).is_some_and(suits)
                && (at.column == self.last.column || is_free(at, Dir::Right))
                && (at.row == self.last.row || is_free(at, Dir::Down))
        })
    }
}

impl Rehearsal {
    /// The segments that an outline lacks. The gate is first, so that he never shuts himself in.
    pub fn gaps(&self, outline: Outline) -> Planned<Vec<(Kind, Between)>> {
        let Outline { kind, area: area @ Rectangle { first, last }, gate } = outline;
        let size = self.game.size();
        if first.column.min(first.row) <= 1 || last.column >= size.width || last.row >= size.height
        {
            return Err(Refusal::BoardEnds.into());
        }
        let (chart, edges) = (&self.chart, area.edges());
        for &edge in &edges {
            if chart.terrain(edge.0).and(chart.terrain(edge.1)).is_none() {
                return Err(Stop::NoWay);
            }
            if (kind, chart.segment(edge)) == (Kind::Wall, Some(Kind::Fence)) {
                return Err(Refusal::EdgeTaken(Kind::Fence).into());
            }
        }
        // A gate that leads only into the next house or field is no way out.
        let leads_out = |Between(one, other): Between| {
            let (inner, outer) = if area.contains(one) { (one, other) } else { (other, one) };
            let beyond = self.game.edges.enclosure(outer, size, self.game.turn);
            beyond.is_none_or(|cells| cells.contains(&inner))
        };
        let has_gate =
            edges.iter().any(|&it| chart.segment(it) == Some(Kind::Gate) && leads_out(it));
        let free = edges.into_iter().filter(|&edge| chart.segment(edge).is_none());
        let mut gaps: Vec<_> = free.map(|edge| (kind, edge)).collect();
        let fitness = |&index: &usize| {
            let edge = gaps[index].1;
            (!(chart.is_land(edge.0) && chart.is_land(edge.1)), Some(edge) != gate)
        };
        if let Some(index) = (0..gaps.len()).min_by_key(fitness).filter(|_| !has_gate) {
            gaps.swap(0, index);
            gaps[0].0 = Kind::Gate;
        }
        Ok(gaps)
    }

    /// The unfinished outline of at least `cells` cells that is quickest to close: around one cell,
    /// or else near him or near the nearest segment.
    pub fn best_outline(
        &mut self,
        kind: Kind,
        cells: u32,
        around: Option<Pos>,
        suits: impl Fn(Terrain) -> bool,
    ) -> Planned<Outline> {
        let is_built_on = |me: &Self, at| {
            Dir::VARIANTS.iter().any(|&dir| me.chart.segment(edge_of(at, dir)).is_some())
        };
        let centres = match around {
            Some(at) => vec![at],
            None => self.nearest(is_built_on)?.into_iter().chain([self.at()]).collect(),
        };
        let mut best = None;
        for centre in centres {
            self.search_outlines(kind, cells, centre, around, &suits, &mut best)?;
        }
        best.map(|(_, outline)| outline).ok_or(Stop::NoSite)
    }

    fn search_outlines(
        &mut self,
        kind: Kind,
        cells: u32,
        centre: Pos,
        around: Option<Pos>,
        suits: &impl Fn(Terrain) -> bool,
        best: &mut Option<(u32, Outline)>,
    ) -> Planned {
        let (ways, chart) = (self.ways()?, &self.chart);
        let near = |middle: u16| middle.saturating_sub(SEARCHED).max(1)..=middle + SEARCHED;
        let (columns, rows) = (near(centre.column), near(centre.row));
        let (left, top) = (*columns.start(), *rows.start());
        let cost = |edge: Between| match chart.segment(edge) {
            Some(Kind::Fence) if kind == Kind::Wall => IMPOSSIBLE,
            Some(_) => 0,
            None if chart.terrain(edge.0).and(chart.terrain(edge.1)).is_none() => IMPOSSIBLE,
            None => SEGMENT,
        };
        // Running totals along each line between rows, and along each line between columns.
        let line = |edges: &mut dyn Iterator<Item = Between>| {
            edges.fold(vec![0], |mut totals: Vec<u32>, edge| {
                totals.push(totals[totals.len() - 1] + cost(edge));
                totals
            })
        };
        let across: Vec<_> = (top..=rows.end() + 1)
            .map(|row| line(&mut columns.clone().map(|it| edge_of(Pos::new(it, row), Dir::Up))))
            .collect();
        let down: Vec<_> = (left..=columns.end() + 1)
            .map(|column| {
                line(&mut rows.clone().map(|it| edge_of(Pos::new(column, it), Dir::Left)))
            })
            .collect();
        let spans = |count: usize| {
            let ends =
                move |first| (first + 1..=count).take(SEARCHED.into()).map(move |it| (first, it));
            (0..count).flat_map(ends)
        };

        for (t, b) in spans(rows.len()) {
            self.spend(columns.len() * usize::from(SEARCHED) / 2)?;
            for (l, r) in spans(columns.len()).filter(|(l, r)| (r - l) * (b - t) >= cells as usize)
            {
                let work = across[t][r] - across[t][l] + across[b][r] - across[b][l];
                let work = work + down[l][b] - down[l][t] + down[r][b] - down[r][t];
                if work == 0 || work >= best.map_or(IMPOSSIBLE, |(least, _)| least) {
                    continue;
                }
                let first = Pos::new(left + l as u16, top + t as u16);
                let last = Pos::new(left + r as u16 - 1, top + b as u16 - 1);
                let area = Rectangle { first, last };
                if let Some(walk) = chart.distance(&ways, first)
                    && best.is_none_or(|(least, _)| work + walk / 2 < least)
                    && around.is_none_or(|at| area.contains(at))
                    && area.is_clear(chart, suits)
                {
                    *best = Some((work + walk / 2, Outline { kind, area, gate: None }));
                }
            }
        }
        Ok(())
    }
}
