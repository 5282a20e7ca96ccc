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
}

impl Node {
    const PER_CELL: usize = 8;

    fn index(self, size: Size) -> usize {
        let flags = [self.high_jump, self.flies, self.ready];
        flags.into_iter().fold(size.index(self.at), |index, flag| 2 * index + usize::from(flag))
    }

    fn entering(self, at: Pos, reach: &Reach) -> Self {
        let high_jump = self.high_jump || reach.cell(at) == Cell::HighJump;
        Self { at, high_jump, flies: self.flies || reach.cell(at) == Cell::Flight, ready: false }
    }
}

pub(super) struct Distances {
    size: Size,
    turns: Vec<u32>,
    /// The cells that are solid now on one of the best edges to an exit.
    pub obstacles: Vec<Pos>,
}

impl Distances {
    pub(super) fn fits(size: Size, bytes: usize) -> bool {
        usize::from(size.width) * usize::from(size.height) * BYTES_PER_CELL <= bytes
    }

    pub(super) fn new(game: &Zbieracz, reach: &Reach, meter: &mut Meter) -> Result<Self, Stopped> {
        let size = game.board.size();
        let nodes = usize::from(size.width) * usize::from(size.height) * Node::PER_CELL;
        // The edges into each node, as linked lists. An entry is the source node and the next
        // entry.
        let (mut first_edge, mut edges) = (vec![NEVER; nodes], Vec::new());
        let (mut turns, mut pending) = (vec![NEVER; nodes], VecDeque::new());
        for at in every_cell(size).filter(|&at| reach.can_be_entered(at)) {
            meter.spend(50)?;
            for flags in 0..Node::PER_CELL {
                let from = Node {
                    at,
                    high_jump: flags & 4 > 0,
                    flies: flags & 2 > 0,
                    ready: flags & 1 > 0,
                };
                if !from.ready && reach.cell(at) == Cell::Exit {
                    turns[from.index(size)] = 0;
                    pending.push_back(from.index(size));
                }
                BestCase { game, reach }.ways_on(from, &mut |to| {
                    let next =
                        std::mem::replace(&mut first_edge[to.index(size)], edges.len() as u32);
                    edges.push((from.index(size) as u32, next));
                });
            }
        }

        let mut onward = vec![NEVER; nodes];
        // Search backwards from the exits. An edge from a ready node costs a turn; others are free.
        while let Some(to) = pending.pop_front() {
            meter.spend(5)?;
            let mut edge = first_edge[to];
            while let Some(&(from, next)) = edges.get(edge as usize) {
                let (from, cost) = (from as usize, from & 1);
                if turns[to] + cost < turns[from] {
                    (turns[from], onward[from]) = (turns[to] + cost, to as u32);
                    if cost == 0 { pending.push_front(from) } else { pending.push_back(from) }
                }
                edge = next;
            }
        }

        let collector = &game.collectors[0];
        let (high_jump, flies) = (collector.high_jump, collector.flies());
        let first = Node { at: game.origin(collector), high_jump, flies, ready: true }.index(size);
        let way =
            successors(Some(first), |&node| (onward[node] != NEVER).then(|| onward[node] as usize));
        let cells = way.map(|node| cell_at(size, node / Node::PER_CELL));
        let mut obstacles: Vec<_> =
            cells.filter(|&at| game.board.get(at).is_solid()).take(u8::MAX.into()).collect();
        obstacles.dedup();
        Ok(Self { size, turns, obstacles })
    }

    pub(super) fn turns(&self, at: Pos, high_jump: bool, flies: bool) -> Option<usize> {
        let turns = self.turns[Node { at, high_jump, flies, ready: true }.index(self.size)];
        (turns != NEVER).then_some(turns as usize)
    }
}

struct BestCase<'a> {
    game: &'a Zbieracz,
    reach: &'a Reach,
}

impl BestCase<'_> {
    fn ways_on(&self, from: Node, way: &mut impl FnMut(Node)) {
        if !from.ready {
            let target = self.game.layout.teleports.get(&from.at).copied();
            let onward = target.into_iter().chain(self.beside(from.at, DOWN));
            for to in onward.filter(|&to| self.reach.can_be_entered(to)) {
                way(from.entering(to, self.reach));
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
        Some(from.entering(to, self.reach))
    }

    fn beside(&self, at: Pos, (columns, rows): Offset) -> Option<Pos> {
        self.game.board.size().offset(at, columns, rows)
    }
}
