//! Where a move or a walk would lead, as far as the player can tell from his window.

use super::Zbieracz;
use super::cell::Cell;
use super::collector::Collector;
use super::moves::{DOWN, Gait, Offset, UP, arc};
use super::wire::{Move, Side};
use crate::{PlayerId, Pos, Route, Window, Wish};

pub(super) fn of(game: &Zbieracz, player: PlayerId, wish: &Wish<Move>) -> Option<Route<Move>> {
    let collector = game.collector(player)?;
    let (at, window) = (collector.drawn_at()?, game.window(player));
    if game.origin(collector) != at {
        return None;
    }
    let mut tracer = Tracer { game, collector, window, at, path: Vec::new() };
    let moves = match *wish {
        Wish::Move(action) => tracer.make(action).map(|()| vec![action]),
        Wish::To(goal) => tracer.walk_to(goal),
    }?;
    Some(Route { path: tracer.path, moves })
}

struct Tracer<'a> {
    game: &'a Zbieracz,
    collector: &'a Collector,
    window: Window,
    at: Pos,
    path: Vec<Pos>,
}

impl Tracer<'_> {
    fn make(&mut self, action: Move) -> Option<()> {
        let goes_on = match action.gait(self.collector.flies()) {
            Gait::Stay => true,
            Gait::Step(side) => {
                let (to, farthest) = self.game.step(self.at, side).ok()?;
                // Whether there is room out of sight is not his to know.
                self.window.contains(farthest).then(|| self.enter(to))?
            }
            Gait::Rise => self.enter(self.game.enterable(self.at, UP)?),
            Gait::Jump(side) => self.follow(arc(side, self.collector.high_jump)),
        };
        if goes_on && !self.collector.flies() {
            self.follow(std::iter::repeat(DOWN));
        }
        Some(())
    }

    /// Goes on until something is in the way. Says whether he can tell what comes next.
    fn follow(&mut self, offsets: impl Iterator<Item = Offset>) -> bool {
        for (columns, rows) in offsets {
            match self.game.board.size().offset(self.at, columns, rows) {
                Some(to) if !self.window.contains(to) => return false,
                Some(to) if !self.game.board.get(to).is_solid() => {
                    if !self.enter(to) {
                        return false;
                    }
                }
                _ => break,
            }
        }
        true
    }

    /// Says whether he goes on from there. A surprise is taken for harmless, whatever it hides.
    fn enter(&mut self, to: Pos) -> bool {
        self.at = to;
        self.path.push(to);
        !matches!(self.game.board.get(to), Cell::Teleport | Cell::Exit | Cell::Flight)
    }

    /// A walk along the floor, which sets nothing off before its last cell.
    fn walk_to(&mut self, goal: Pos) -> Option<Vec<Move>> {
        if goal.row != self.at.row || !self.window.contains(goal) {
            return None;
        }
        let (side, action) = if goal.column < self.at.column {
            (Side::Left, Move::Left)
        } else {
            (Side::Right, Move::Right)
        };
        while self.at != goal {
            let to = self.game.enterable(self.at, side.offset())?;
            let is_calm = self.enter(to)
                && !matches!(
                    self.game.board.get(to),
                    Cell::Mine | Cell::Detonator | Cell::Surprise(_)
                );
            let is_held_up = self.game.neighbour(to, DOWN, Cell::is_solid).is_some()
                || self.game.flight_left(self.collector) as usize > self.path.len();
            if !is_held_up || !is_calm && to != goal {
                return None;
            }
        }
        Some(vec![action; self.path.len()])
    }
}
