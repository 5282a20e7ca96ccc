//! Steps, and the way to a cell.

use super::{
    Osadnik,
    action::{Move, Verb},
    edges::Between,
    names::{Dir, Terrain},
    refusal::Refusal,
};
use crate::{Pos, Window};
use std::collections::{BTreeMap, VecDeque};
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
        let window = Window::around(from, self.size());
        let (mut came_from, mut frontier) = (BTreeMap::new(), VecDeque::from([from]));
        while let Some(at) = frontier.pop_front().filter(|_| window.contains(to)) {
            let mut arrived = at == to;
            for &dir in Dir::VARIANTS {
                match self.step(at, dir) {
                    Ok(next) if window.contains(next) && next != from => {
                        came_from.entry(next).or_insert_with(|| {
                            frontier.push_back(next);
                            (at, dir)
                        });
                    }
                    Err(Refusal::DeepWater) => arrived |= dir.of(at, self.size()) == Some(to),
                    _ => {}
                }
            }
            if arrived {
                let (mut steps, mut at) = (Vec::new(), at);
                while let Some(&(previous, dir)) = came_from.get(&at) {
                    steps.push((at, Move::towards(Verb::Go, dir)));
                    at = previous;
                }
                steps.reverse();
                return steps;
            }
        }
        Vec::new()
    }
}
