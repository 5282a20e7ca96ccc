//! Eaters and killers, who walk, and bombers, who hover.

use super::cell::Cell;
use super::event::{Cause, Event, Mover};
use super::level::TrollStart;
use super::moves::{DOWN, arc};
use super::turn::Turn;
use super::wire::{Side, TrollKind};
use crate::Pos;
use std::collections::BTreeSet;

/// Bombers act in turns whose number is a multiple of this.
pub(super) const BOMBING_PERIOD: u32 = 10;

impl TrollStart {
    pub(super) fn walks(self) -> bool {
        self.kind != TrollKind::Bomber
    }

    pub(super) fn mover(self) -> Mover {
        Mover::Troll { troll: self.id, symbol: self.kind }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Troll {
    /// `None` once it is dead.
    at: Option<Pos>,
    pub facing: Side,
    /// The teleports that it has used in this turn.
    pub teleports_used: Vec<Pos>,
}

/// The level's trolls, indexed in the order of the file.
#[derive(Clone, Debug)]
pub(super) struct Trolls {
    all: Vec<Troll>,
    /// The column, row and index of each living troll.
    by_column: BTreeSet<(u16, u16, u16)>,
}

impl Trolls {
    pub(super) fn new(troll_starts: &[TrollStart]) -> Self {
        let unplaced = Troll { at: None, facing: Side::Right, teleports_used: Vec::new() };
        let mut trolls =
            Self { all: vec![unplaced; troll_starts.len()], by_column: BTreeSet::new() };
        for (troll, start) in troll_starts.iter().enumerate() {
            trolls.place(troll, Some(start.at));
        }
        trolls
    }

    /// Each living troll with its index and cell, in the order of the file.
    pub(super) fn living(&self) -> impl Iterator<Item = (usize, Pos, &Troll)> {
        self.all.iter().enumerate().filter_map(|(index, troll)| Some((index, troll.at?, troll)))
    }

    /// The trolls in one column, from `top` down to `bottom`.
    pub(super) fn between(&self, top: Pos, bottom: Pos) -> impl Iterator<Item = usize> {
        let span = (top.column, top.row, 0)..=(top.column, bottom.row, u16::MAX);
        self.by_column.range(span).map(|&(.., troll)| usize::from(troll))
    }

    pub(super) fn any_in(&self, at: Pos) -> bool {
        self.between(at, at).next().is_some()
    }

    /// Moves a troll, or takes it off the board. Returns the cell where it was.
    pub(super) fn place(&mut self, troll: usize, at: Option<Pos>) -> Option<Pos> {
        let key = |at: Pos| (at.column, at.row, troll as u16);
        let was = std::mem::replace(&mut self.all[troll].at, at);
        if let Some(was) = was {
            self.by_column.remove(&key(was));
        }
        self.by_column.extend(at.map(key));
        was
    }

    pub(super) fn get_mut(&mut self, troll: usize) -> &mut Troll {
        &mut self.all[troll]
    }

    pub(super) fn forget_teleports(&mut self) {
        self.all.iter_mut().for_each(|troll| troll.teleports_used.clear());
    }
}

/// A route that a troll considers. It meets nobody and uses no teleport until `travel` is called.
struct Trip {
    legs: Vec<Leg>,
    end: Pos,
    teleports_used: Vec<Pos>,
}

/// One part of a trip, with the cell in which it ends.
#[derive(Clone, Copy)]
enum Leg {
    Step(Pos),
    Leap(Pos),
    Fall(Pos),
    Teleport(Pos),
}

impl Turn<'_> {
    pub(super) fn walk_trolls(&mut self) {
        for troll in 0..self.game.trolls.all.len() {
            if let Some(at) = self.game.trolls.all[troll].at
                && self.game.layout.trolls[troll].walks()
            {
                self.walk(troll, at);
            }
        }
    }

    fn walk(&mut self, troll: usize, from: Pos) {
        let facing = self.game.trolls.all[troll].facing;
        if let Some(ahead) = self.game.neighbour(from, facing.offset(), Cell::is_open_to_trolls) {
            let is_plain_step = self.game.board.get(ahead) == Cell::Plain
                && !self.game.is_over(ahead, Cell::is_open_to_trolls);
            if is_plain_step {
                self.game.trolls.place(troll, Some(ahead));
                return self.meet_collectors(troll, ahead, ahead);
            }
            let mut step = self.begin_trip(troll, from);
            self.add_leg(&mut step, Leg::Step(ahead));
            if self.fall_to_ground(&mut step) {
                return self.travel(troll, from, step);
            }
        }

        let mut jump = self.begin_trip(troll, from);
        for offset in arc(Some(facing), false) {
            let to = self.game.neighbour(jump.end, offset, Cell::is_open_to_trolls);
            if to.is_none_or(|to| self.add_leg(&mut jump, Leg::Leap(to))) {
                break;
            }
        }
        if self.fall_to_ground(&mut jump) && jump.end != from {
            return self.travel(troll, from, jump);
        }

        self.game.trolls.all[troll].facing = match facing {
            Side::Left => Side::Right,
            Side::Right => Side::Left,
        };
    }

    pub(super) fn fall_troll(&mut self, troll: usize, from: Pos) {
        let mut fall = self.begin_trip(troll, from);
        let has_landed = self.fall_to_ground(&mut fall);
        if fall.legs.is_empty() {
            fall.legs.push(Leg::Fall(from));
        }
        self.travel(troll, from, fall);
        if !has_landed {
            self.kill_troll(troll, Cause::Abyss);
        }
    }

    fn begin_trip(&self, troll: usize, from: Pos) -> Trip {
        let teleports_used = self.game.trolls.all[troll].teleports_used.clone();
        Trip { legs: Vec::new(), end: from, teleports_used }
    }

    /// Adds a leg, and the teleports that follow it. Returns whether there was a teleport.
    fn add_leg(&self, trip: &mut Trip, leg: Leg) -> bool {
        let (Leg::Step(end) | Leg::Leap(end) | Leg::Fall(end) | Leg::Teleport(end)) = leg;
        trip.legs.push(leg);
        trip.end = end;
        let used_before = trip.teleports_used.len();
        while self.game.board.get(trip.end) == Cell::Teleport
            && let Some(to) =
                self.game.teleport(trip.end, &trip.teleports_used, Cell::is_open_to_trolls)
        {
            trip.teleports_used.push(trip.end);
            trip.legs.push(Leg::Teleport(to));
            trip.end = to;
        }
        trip.teleports_used.len() > used_before
    }

    /// Ends a trip with its fall. Returns false if the fall ends in the abyss.
    fn fall_to_ground(&mut self, trip: &mut Trip) -> bool {
        while let Some(mut to) = self.game.neighbour(trip.end, DOWN, Cell::is_open_to_trolls) {
            if self.game.board.get(to) == Cell::Plain {
                to = self.shafts.bottom(&self.game.board, to);
            }
            trip.legs.pop_if(|leg| matches!(leg, Leg::Fall(_)));
            self.add_leg(trip, Leg::Fall(to));
        }
        trip.end.row < self.game.board.size().height
    }

    fn travel(&mut self, troll: usize, mut from: Pos, trip: Trip) {
        let who = self.game.layout.trolls[troll].mover();
        for leg in trip.legs {
            let (Leg::Step(to) | Leg::Leap(to) | Leg::Fall(to) | Leg::Teleport(to)) = leg;
            let last_event = self.events.as_mut().and_then(|events| events.last_mut());
            match (leg, last_event) {
                (Leg::Leap(_), Some(Event::Jump { who: last, path }))
                    if *last == who && path.last() == Some(&from) =>
                {
                    path.push(to);
                }
                (Leg::Leap(_), _) => self.emit(|| Event::Jump { who, path: vec![from, to] }),
                (Leg::Step(_), _) => self.emit(|| Event::Step { who, to }),
                (Leg::Fall(_), _) => self.emit(|| Event::Fall { who, from, to }),
                (Leg::Teleport(_), _) => {
                    self.emit(|| Event::Teleport { who, from: Some(from), to: Some(to) });
                }
            }
            let first = if let Leg::Fall(_) = leg { Pos { row: from.row + 1, ..from } } else { to };
            self.meet_collectors(troll, first, to);
            from = to;
        }
        self.game.trolls.place(troll, Some(trip.end));
        self.game.trolls.all[troll].teleports_used = trip.teleports_used;
    }

    /// A troll enters the cells of one column, from `top` down to `bottom`.
    fn meet_collectors(&mut self, troll: usize, top: Pos, bottom: Pos) {
        for index in 0..self.game.collectors.len() {
            if self.is_between(index, top, bottom) {
                self.meet(index, self.game.layout.trolls[troll].kind);
            }
        }
    }

    /// A collector enters a cell. An eater there eats even if a killer kills.
    pub(super) fn meet_trolls(&mut self, index: usize, at: Pos) {
        for kind in [TrollKind::Eater, TrollKind::Killer] {
            if self
                .game
                .trolls
                .between(at, at)
                .any(|troll| self.game.layout.trolls[troll].kind == kind)
            {
                self.meet(index, kind);
            }
        }
    }

    fn meet(&mut self, index: usize, kind: TrollKind) {
        match kind {
            TrollKind::Eater => {
                let collector = &mut self.game.collectors[index];
                let (player, at, points) = (collector.player, Some(collector.at), collector.score);
                (collector.score, collector.points) = (0, 0);
                self.emit(|| Event::Eaten { player, at, points });
            }
            TrollKind::Killer => self.kill_collector(index, Cause::Killer),
            TrollKind::Bomber => {}
        }
    }

    pub(super) fn drop_bombs(&mut self) {
        if !self.number().is_multiple_of(BOMBING_PERIOD) {
            return;
        }
        for troll in 0..self.game.trolls.all.len() {
            let game = &*self.game;
            let bomber = game.trolls.all[troll].at.filter(|_| !game.layout.trolls[troll].walks());
            let below = bomber.and_then(|at| game.board.size().offset(at, 0, 1));
            let Some(at) = below.filter(|&at| game.is_vacant(at)) else { continue };
            self.put(at, Cell::Bomb);
            self.emit(|| Event::Drop { at });
            if self.game.thing_falls(at) {
                self.fall_thing(at, 3);
            }
        }
    }
}
