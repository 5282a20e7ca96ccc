//! A lower bound on the turns from each cell to an exit. It assumes the best case: a cell that can
//! change is solid or open as the collector needs, nothing kills him, and no power runs out.

use super::reach::Reach;
use super::{Meter, Stopped};
use crate::zbieracz::Zbieracz;
use crate::zbieracz::cell::Cell;
use crate::zbieracz::level::{cell_at, every_cell};
use crate::zbieracz::moves::{DOWN, Offset, UP, arc};
use crate::zbieracz::wire::Side;
use crate::{Pos, Size};
use std::{collections::VecDeque, iter::successors};

const NEVER: u32 = u32::MAX;
const BYTES_PER_CELL: usize = 1000;

/// A collector in a cell, who has just entered it or is ready to move.
#[derive(Clone, Copy)]
struct Node {
    at: Pos,
    high_jump: bool,
    flies: bool,
    ready: bool,
    /// One bit for each wanted gem whose cell he has entered since the node before.
    passed: u64,
}

impl Node {
    const PER_CELL: usize = 8;

    fn ready(at: Pos, high_jump: bool, flies: bool) -> Self {
        Self { at, high_jump, flies, ready: true, passed: 0 }
    }

    fn index(self, size: Size) -> usize {
        let flags = [self.high_jump, self.flies, self.ready];
        flags.into_iter().fold(size.index(self.at), |index, flag| 2 * index + usize::from(flag))
    }
}

/// An edge from a ready node costs a turn, and others are free.
fn cost(from: usize) -> u32 {
    from as u32 & 1
}

/// The edges into each node, as linked lists.
struct Graph {
    first_edge: Vec<u32>,
    /// The source node, and the next entry of the list.
    edges: Vec<(u32, u32)>,
}

impl Graph {
    fn add_edge(&mut self, from: usize, to: usize) {
        let next = std::mem::replace(&mut self.first_edge[to], self.edges.len() as u32);
        self.edges.push((from as u32, next));
    }

    /// Spreads the known `turns` to every node that leads to one of them. Returns the next node on
    /// each node's best way.
    fn search_backwards(&self, turns: &mut [u32], meter: &mut Meter) -> Result<Vec<u32>, Stopped> {
        let mut pending: VecDeque<_> =
            (0..turns.len()).filter(|&node| turns[node] != NEVER).collect();
        let mut onward = vec![NEVER; turns.len()];
        while let Some(to) = pending.pop_front() {
            meter.spend(5)?;
            let mut edge = self.first_edge[to];
            while let Some(&(from, next)) = self.edges.get(edge as usize) {
                let (from, cost) = (from as usize, cost(from as usize));
                if turns[to] + cost < turns[from] {
                    (turns[from], onward[from]) = (turns[to] + cost, to as u32);
                    if cost == 0 { pending.push_front(from) } else { pending.push_back(from) }
                }
                edge = next;
            }
        }
        Ok(onward)
    }
}

pub(super) struct Distances {
    size: Size,
    turns: Vec<u32>,
    /// The same by way of each wanted gem, for as many of them as fit in memory.
    by_gem: Vec<Vec<u32>>,
    /// The cells that are solid now on one of the best edges to an exit.
    pub obstacles: Vec<Pos>,
}

impl Distances {
    pub(super) fn fits(size: Size, bytes: usize) -> bool {
        usize::from(size.width) * usize::from(size.height) * BYTES_PER_CELL <= bytes
    }

    pub(super) fn new(
        game: &Zbieracz,
        reach: &Reach,
        wanted: &[Pos],
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let size = game.board.size();
        let nodes = usize::from(size.width) * usize::from(size.height) * Node::PER_CELL;
        let spare_bytes =
            meter.budget.bytes.saturating_sub(nodes / Node::PER_CELL * BYTES_PER_CELL);
        let most_gems = (spare_bytes / 8 / (nodes * size_of::<u32>())).min(u64::BITS as usize);
        let gems = &wanted[..wanted.len().min(most_gems)];

        let mut graph = Graph { first_edge: vec![NEVER; nodes], edges: Vec::new() };
        let (mut turns, mut takings) = (vec![NEVER; nodes], Vec::new());
        for at in every_cell(size).filter(|&at| reach.can_be_entered(at)) {
            meter.spend(50)?;
            for flags in 0..Node::PER_CELL {
                let from =
                    Node { ready: flags & 1 > 0, ..Node::ready(at, flags & 4 > 0, flags & 2 > 0) };
                if !from.ready && reach.cell(at) == Cell::Exit {
                    turns[from.index(size)] = 0;
                }
                BestCase { game, reach, gems }.ways_on(from, &mut |to| {
                    graph.add_edge(from.index(size), to.index(size));
                    if to.passed != 0 {
                        takings.push((from.index(size), to.index(size), to.passed));
                    }
                });
            }
        }
        let onward = graph.search_backwards(&mut turns, meter)?;

        let from_start = turns[Node::ready(game.layout.start, false, false).index(size)];
        let mut by_gem = Vec::new();
        for gem in 0..gems.len() {
            let mut by_this = vec![NEVER; nodes];
            for &(from, to, _) in takings.iter().filter(|(.., passed)| passed >> gem & 1 == 1) {
                // He may take the gem, die, and go on from the start.
                let rest = turns[to].min(from_start);
                by_this[from] = by_this[from].min(rest.saturating_add(cost(from)));
            }
            graph.search_backwards(&mut by_this, meter)?;
            by_gem.push(by_this);
        }

        let collector = &game.collectors[0];
        let first =
            Node::ready(game.origin(collector), collector.high_jump, collector.flies()).index(size);
        let way =
            successors(Some(first), |&node| (onward[node] != NEVER).then(|| onward[node] as usize));
        let cells = way.map(|node| cell_at(size, node / Node::PER_CELL));
        let mut obstacles: Vec<_> =
            cells.filter(|&at| game.board.get(at).is_solid()).take(u8::MAX.into()).collect();
        obstacles.dedup();
        Ok(Self { size, turns, by_gem, obstacles })
    }

    /// The turns to an exit, by way of a wanted gem if one is given.
    pub(super) fn turns(
        &self,
        at: Pos,
        high_jump: bool,
        flies: bool,
        gem: Option<usize>,
    ) -> Option<usize> {
        let turns = gem.and_then(|gem| self.by_gem.get(gem)).unwrap_or(&self.turns);
        let turns = turns[Node::ready(at, high_jump, flies).index(self.size)];
        (turns != NEVER).then_some(turns as usize)
    }
}

struct BestCase<'a> {
    game: &'a Zbieracz,
    reach: &'a Reach,
    gems: &'a [Pos],
}

impl BestCase<'_> {
    fn ways_on(&self, from: Node, way: &mut impl FnMut(Node)) {
        if !from.ready {
            let target = self.game.layout.teleports.get(&from.at).copied();
            let onward = target.into_iter().chain(self.beside(from.at, DOWN));
            for to in onward.filter(|&to| self.reach.can_be_entered(to)) {
                way(self.enter(from, to));
            }
            if from.flies
                || self.beside(from.at, DOWN).is_some_and(|at| self.reach.can_be_solid(at))
            {
                way(Node { ready: true, ..from });
            }
            return;
        }
        let steps = [(0, 0), Side::Left.offset(), Side::Right.offset()];
        for offset in steps.into_iter().chain(from.flies.then_some(UP)) {
            self.step(from, offset).into_iter().for_each(&mut *way);
        }
        for side in [None, Some(Side::Left), Some(Side::Right)] {
            self.jump(from, arc(side, false), way);
            if from.high_jump {
                self.jump(Node { high_jump: false, ..from }, arc(side, true), way);
            }
        }
    }

    fn jump(&self, mut node: Node, arc: impl Iterator<Item = Offset>, way: &mut impl FnMut(Node)) {
        node.ready = false;
        for offset in arc {
            let may_end_here = self
                .beside(node.at, offset)
                .is_none_or(|at| self.reach.can_be_solid(at))
                || matches!(self.reach.cell(node.at), Cell::Teleport | Cell::Exit | Cell::Flight);
            if may_end_here {
                way(node);
            }
            let Some(next) = self.step(node, offset) else { return };
            node = next;
        }
        way(node);
    }

    fn step(&self, from: Node, offset: Offset) -> Option<Node> {
        let to = self.beside(from.at, offset).filter(|&to| self.reach.can_be_entered(to))?;
        Some(self.enter(from, to))
    }

    fn enter(&self, from: Node, at: Pos) -> Node {
        Node {
            at,
            high_jump: from.high_jump || self.reach.cell(at) == Cell::HighJump,
            flies: from.flies || self.reach.cell(at) == Cell::Flight,
            ready: false,
            passed: from.passed | self.gems.binary_search(&at).map_or(0, |gem| 1 << gem),
        }
    }

    fn beside(&self, at: Pos, (columns, rows): Offset) -> Option<Pos> {
        self.game.board.size().offset(at, columns, rows)
    }
}
