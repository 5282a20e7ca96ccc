//! Fuses, regrowth and the end of flight.

use super::cell::Cell;
use super::event::{Cause, Event};
use super::turn::Turn;
use crate::Pos;
use std::collections::{BTreeMap, BTreeSet};

pub(super) const FUSE_TURNS: u32 = 5;

/// Stands for the turn of a regrowth that is already due, and waits for its cell to be free.
pub(super) const OVERDUE: u32 = 0;

#[derive(Clone, Debug, Default)]
pub(super) struct Timers {
    /// The turn in which each armed mine explodes. All were armed in the last five turns.
    pub fuses: BTreeMap<Pos, u32>,
    /// Cells that will regrow, ordered by turn. The level says what grows in each.
    regrowth: BTreeSet<(u32, Pos)>,
    /// Cells whose regrowth is blocked by a loose thing. They are checked again when it is gone.
    buried: BTreeSet<Pos>,
}

impl Timers {
    pub(super) fn regrow_in(&mut self, turn: u32, at: Pos) {
        self.regrowth.insert((turn, at));
    }

    pub(super) fn uncover(&mut self, at: Pos) {
        if self.buried.remove(&at) {
            self.regrow_in(OVERDUE, at);
        }
    }

    /// Every cell that is to regrow, and in which turn.
    pub(super) fn regrowing(&self) -> impl Iterator<Item = (Pos, u32)> {
        let buried = self.buried.iter().map(|&at| (at, OVERDUE));
        buried.chain(self.regrowth.iter().map(|&(turn, at)| (at, turn)))
    }

    fn next_regrowth(&mut self, turn: u32) -> Option<Pos> {
        self.regrowth.first().filter(|&&(due, _)| due <= turn)?;
        self.regrowth.pop_first().map(|(_, at)| at)
    }
}

impl Turn<'_> {
    pub(super) fn burn_fuses(&mut self) {
        let due = self.game.timers.fuses.iter().filter(|&(_, &turn)| turn <= self.number());
        self.explode(due.map(|(&at, _)| at).collect());
    }

    pub(super) fn regrow(&mut self) {
        let mut occupied = Vec::new();
        while let Some(at) = self.game.timers.next_regrowth(self.number()) {
            let game = &mut *self.game;
            let Some(cell) = game.board.written(at).regrown() else { continue };
            if game.board.get(at).is_loose() {
                game.timers.buried.insert(at);
            } else if game.trolls.any_in(at) || cell != Cell::BrickWall && game.has_collector(at) {
                occupied.push(at);
            } else {
                self.put(at, cell);
                self.emit(|| Event::Regrow { at, symbol: cell.symbol() });
                self.kill_all(at, at, Cause::Wall);
            }
        }
        occupied.into_iter().for_each(|at| self.game.timers.regrow_in(OVERDUE, at));
    }

    pub(super) fn end_flights(&mut self) {
        let number = self.number();
        for collector in &mut self.game.collectors {
            collector.flies_until.take_if(|turn| *turn <= number);
        }
    }
}
