//! Explosions.

use super::cell::Cell;
use super::event::{Cause, Event};
use super::moves::Offset;
use super::turn::Turn;
use crate::{Pos, Size};
use std::collections::BTreeSet;

pub(super) const DETONATOR_REACH: i16 = 3;

/// The cells that a blast covers.
pub(super) fn cross(size: Size, centre: Pos) -> impl Iterator<Item = Pos> {
    const ARMS: [Offset; 5] = [(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)];
    ARMS.into_iter().filter_map(move |(columns, rows)| size.offset(centre, columns, rows))
}

/// The cells whose bombs a detonator sets off.
pub(super) fn in_reach(size: Size, detonator: Pos) -> impl Iterator<Item = Pos> {
    (-DETONATOR_REACH..=DETONATOR_REACH).flat_map(move |rows| {
        let reach = DETONATOR_REACH - rows.abs();
        (-reach..=reach).filter_map(move |columns| size.offset(detonator, columns, rows))
    })
}

impl Turn<'_> {
    pub(super) fn detonate(&mut self, at: Pos) {
        self.emit(|| Event::Detonate { at });
        let board = &self.game.board;
        self.explode(
            in_reach(board.size(), at).filter(|&at| board.get(at) == Cell::Bomb).collect(),
        );
    }

    /// Sets off these bombs and mines, and every other one that their blasts reach, as one chain.
    pub(super) fn explode(&mut self, mut centres: Vec<Pos>) {
        if centres.is_empty() {
            return;
        }
        let board = &self.game.board;
        let mut covered: BTreeSet<_> = centres.iter().copied().collect();
        let mut done = 0;
        while let Some(&centre) = centres.get(done) {
            let reached = cross(board.size(), centre).filter(|&at| covered.insert(at));
            centres.extend(reached.filter(|&at| board.get(at).is_explosive()));
            done += 1;
        }
        self.emit(|| Event::Blast { centres, cells: covered.iter().copied().collect() });

        for at in covered {
            self.game.timers.fuses.remove(&at);
            self.kill_all(at, at, Cause::Blast);
            let cell = self.game.board.get(at);
            match cell.blasted() {
                same if same == cell => {}
                Cell::Plain => self.use_up(at, cell),
                changed => self.put(at, changed),
            }
        }
    }
}
