//! Steps, and the way to a cell.

use super::{
    MOVES_PER_TURN, Osadnik,
    action::{Move, Verb},
    edges::Between,
    names::{Dir, Terrain},
    refusal::Refusal,
};
use crate::{Clock, Forecast, Game, Pos, Walks, Window, forecast::Guess};
use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};
use strum::VariantArray;

impl Osadnik {
    /// Where a step from a cell leads.
    pub(super) fn step(&self, from: Pos, dir: Dir) -> Result<Pos, Refusal> {
        let edge = Between::side(from, dir, self.size()).ok_or(Refusal::BoardEnds)?;
        let to = edge.beyond(from);
        match self.edges.barrier(edge, self.turn) {
            Some(kind) => Err(Refusal::Barred(kind)),
            None if self.board.get(to) == Terrain::Water => Err(Refusal::DeepWater),
            None => Ok(to),
        }
    }

    /// The shortest walk within the window: each cell after the first, and the move onto it.
    /// A walk to water ends on its bank.
    pub(super) fn walk(&self, from: Pos, to: Pos) -> Vec<(Pos, Move)> {
        if !Window::around(from, self.size()).contains(to) {
            return Vec::new();
        }
        let is_bank = |at: Pos, dir: Dir| {
            dir.of(at, self.size()) == Some(to)
                && matches!(self.step(at, dir), Err(Refusal::DeepWater))
        };
        let (came_from, goal) =
            self.search(from, |at| at == to || Dir::VARIANTS.iter().any(|&dir| is_bank(at, dir)));
        let backwards = std::iter::successors(goal, |at| Some(came_from.get(at)?.0));
        let mut steps: Vec<_> =
            backwards.filter_map(|at| Some((at, came_from.get(&at)?.1))).collect();
        steps.reverse();
        steps
    }

    pub(super) fn walks_from(&self, from: Pos) -> Walks<Move> {
        let (came_from, _) = self.search(from, |_| false);
        Walks::new(Window::around(from, self.size()), |to| came_from.get(&to).copied())
    }

    /// Searches the window breadth first, until a cell is the goal. Gives the cell and the move by
    /// which each cell was reached, and the goal.
    fn search(
        &self,
        from: Pos,
        is_goal: impl Fn(Pos) -> bool,
    ) -> (BTreeMap<Pos, (Pos, Move)>, Option<Pos>) {
        let window = Window::around(from, self.size());
        let (mut came_from, mut frontier) = (BTreeMap::new(), VecDeque::from([from]));
        while let Some(at) = frontier.pop_front() {
            if is_goal(at) {
                return (came_from, Some(at));
            }
            for &dir in Dir::VARIANTS {
                let next = self.step(at, dir).ok();
                if let Some(next) = next.filter(|&next| window.contains(next) && next != from) {
                    came_from.entry(next).or_insert_with(|| {
                        frontier.push_back(next);
                        (at, Move::towards(Verb::Go, dir))
                    });
                }
            }
        }
        (came_from, None)
    }

    /// A forecast's few steps never reach the edge of the window, unless the board ends there.
    pub(super) fn forecast_from(&self, at: Pos) -> Forecast<Move> {
        let steps = Dir::VARIANTS.iter().map(|&dir| Move::towards(Verb::Go, dir));
        let moves = steps.chain([Move::new(Verb::Wait)]).collect();
        let interval = match self.clock {
            Clock::Turns => Duration::ZERO,
            Clock::Realtime => Self::TICK / MOVES_PER_TURN.into(),
        };
        Forecast::explore(moves, interval, at, |&from, action| {
            let to = action.dir.map(|dir| self.step(from, dir)).transpose().ok()?;
            Some(Guess { from, path: to.into_iter().collect(), next: to.or(Some(from)), pushes: 0 })
        })
    }
}
