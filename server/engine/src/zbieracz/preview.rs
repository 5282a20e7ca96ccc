//! Where a move or a walk would lead, as far as the player can tell from his window.

use super::Zbieracz;
use super::cell::Cell;
use super::collector::Collector;
use super::moves::{DOWN, Gait, Offset, UP, arc};
use super::wire::{Move, Side};
use crate::{Clock, Forecast, Game, PlayerId, Pos, Route, Walks, Window, Wish, forecast::Guess};
use std::time::Duration;

pub(super) fn of(game: &Zbieracz, player: PlayerId, wish: &Wish<Move>) -> Option<Route<Move>> {
    let mut tracer = Tracer::new(game, player)?;
    let moves = match *wish {
        Wish::Move(action) => tracer.make(action).map(|_| vec![action]),
        Wish::To(goal) => tracer.walk_to(goal),
    }?;
    Some(Route { path: tracer.path, moves })
}

pub(super) fn forecast(game: &Zbieracz, player: PlayerId) -> Option<Forecast<Move>> {
    let start = Tracer::new(game, player)?;
    let interval = if game.clock == Clock::Realtime { Zbieracz::TICK } else { Duration::ZERO };
    Some(Forecast::explore(Move::ALL.into(), interval, start.state, |&state, &action| {
        let mut tracer = Tracer { state, ..start.clone() };
        let goes_on = tracer.make(action)?;
        let pushes = tracer.state.pushing.map_or(0, |(_, count)| count);
        let next = (goes_on && tracer.is_at_rest()).then_some(tracer.state);
        Some(Guess { from: state.at, path: tracer.path, next, pushes })
    }))
}

pub(super) fn walks(game: &Zbieracz, player: PlayerId) -> Option<Walks<Move>> {
    let start = Tracer::new(game, player)?;
    Some(Walks::new(start.window, |goal| {
        let mut tracer = start.clone();
        let action = tracer.walk_to(goal)?.pop()?;
        Some((tracer.path.into_iter().nth_back(1).unwrap_or(start.state.at), action))
    }))
}

/// Follows a collector's moves over the board, without changing it.
#[derive(Clone)]
struct Tracer<'a> {
    game: &'a Zbieracz,
    collector: &'a Collector,
    window: Window,
    state: State,
    path: Vec<Pos>,
}

/// What the traced moves have changed.
#[derive(Clone, Copy, PartialEq)]
struct State {
    at: Pos,
    high_jump: bool,
    /// Where he last took a high jump, which the board still has.
    taken: Option<Pos>,
    /// The last move pushed so many loose things to this side. The board still has them where they
    /// were, so only another such push can be traced.
    pushing: Option<(Side, u16)>,
}

impl<'a> Tracer<'a> {
    fn new(game: &'a Zbieracz, player: PlayerId) -> Option<Self> {
        let collector = game.collector(player)?;
        let at = collector.drawn_at().filter(|&at| at == game.origin(collector))?;
        let state = State { at, high_jump: collector.high_jump, taken: None, pushing: None };
        Some(Self { game, collector, window: game.window(player), state, path: Vec::new() })
    }

    /// Says whether he can tell what comes next, or nothing if the move seems impossible.
    fn make(&mut self, action: Move) -> Option<bool> {
        let goes_on = match action.gait(self.collector.flies()) {
            Gait::Step(side) => self.step(side)?,
            _ if self.state.pushing.is_some() => return None,
            Gait::Stay => true,
            Gait::Rise => {
                let to = self.game.enterable(self.state.at, UP)?;
                self.window.contains(to).then(|| self.enter(to))?
            }
            Gait::Jump(side) => {
                let high = std::mem::take(&mut self.state.high_jump);
                self.follow(arc(side, high))
            }
        };
        Some(goes_on && (self.collector.flies() || self.follow(std::iter::repeat(DOWN))))
    }

    fn step(&mut self, side: Side) -> Option<bool> {
        let (to, farthest) = match self.state.pushing {
            None => self.game.step(self.state.at, side).ok()?,
            Some((pushed_to, count)) => {
                let behind = self.ahead(side, count + 1)?;
                (pushed_to == side && self.game.is_vacant(behind)).then_some(())?;
                (self.ahead(side, 1)?, behind)
            }
        };
        self.state.pushing = (to != farthest).then(|| (side, to.column.abs_diff(farthest.column)));
        // He must not learn whether there is room out of sight.
        self.window.contains(farthest).then(|| self.enter(to))
    }

    fn ahead(&self, side: Side, cells: u16) -> Option<Pos> {
        self.game.board.size().offset(self.state.at, i16::from(side) * cells.cast_signed(), 0)
    }

    /// Whether neither he nor what he pushes is about to fall, as far as he can see.
    fn is_at_rest(&self) -> bool {
        let is_held_up = |at: Pos| {
            let floor = self.game.neighbour(at, DOWN, Cell::is_solid);
            floor.is_some_and(|floor| self.window.contains(floor))
        };
        let load_stays = self.state.pushing.is_none_or(|(side, count)| {
            self.path.len() == 1 && self.ahead(side, count).is_some_and(is_held_up)
        });
        load_stays && (self.collector.flies() || is_held_up(self.state.at))
    }

    /// Goes on until something is in the way. Says whether he can tell what comes next.
    fn follow(&mut self, offsets: impl Iterator<Item = Offset>) -> bool {
        for (columns, rows) in offsets {
            match self.game.board.size().offset(self.state.at, columns, rows) {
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
        self.state.at = to;
        if self.game.board.get(to) == Cell::HighJump && self.state.taken != Some(to) {
            (self.state.high_jump, self.state.taken) = (true, Some(to));
        }
        self.path.push(to);
        !matches!(self.game.board.get(to), Cell::Teleport | Cell::Exit | Cell::Flight)
    }

    /// A walk along the floor, which sets nothing off before its last cell.
    fn walk_to(&mut self, goal: Pos) -> Option<Vec<Move>> {
        if goal.row != self.state.at.row || !self.window.contains(goal) {
            return None;
        }
        let (side, action) = if goal.column < self.state.at.column {
            (Side::Left, Move::Left)
        } else {
            (Side::Right, Move::Right)
        };
        while self.state.at != goal {
            let to = self.game.enterable(self.state.at, side.offset())?;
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
