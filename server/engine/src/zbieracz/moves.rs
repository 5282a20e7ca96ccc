//! A collector's move, and what happens in each cell he enters.

use super::Zbieracz;
use super::cell::Cell;
use super::collector::{Collector, FLIGHT_TURNS, Presence};
use super::event::Event;
use super::timers::FUSE_TURNS;
use super::turn::Turn;
use super::wire::{Move, Side};
use crate::{Pos, Reason, Status, reason};
use std::iter::repeat_n;

/// How many teleports work for one collector or troll in a turn.
pub(super) const MAX_TELEPORTS: usize = 64;

/// A move by so many columns and rows.
pub(super) type Offset = (i16, i16);
pub(super) const UP: Offset = (0, -1);
pub(super) const DOWN: Offset = (0, 1);

impl Move {
    pub(super) const ALL: [Self; 6] =
        [Self::Left, Self::Right, Self::Jump, Self::JumpLeft, Self::JumpRight, Self::Wait];

    pub(super) fn letter(self) -> &'static str {
        match self {
            Self::Left => "l",
            Self::Right => "r",
            Self::Jump => "u",
            Self::JumpLeft => "L",
            Self::JumpRight => "R",
            Self::Wait => ".",
        }
    }

    pub(super) fn from_letter(letter: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|action| action.letter() == letter)
    }

    pub(super) fn gait(self, flying: bool) -> Gait {
        match self {
            Self::Wait => Gait::Stay,
            Self::Left => Gait::Step(Side::Left),
            Self::Right => Gait::Step(Side::Right),
            _ if flying => Gait::Rise,
            Self::Jump => Gait::Jump(None),
            Self::JumpLeft => Gait::Jump(Some(Side::Left)),
            Self::JumpRight => Gait::Jump(Some(Side::Right)),
        }
    }
}

/// What a move means for this collector: a jump key makes a flyer rise by one cell.
#[derive(Clone, Copy)]
pub(super) enum Gait {
    Stay,
    Step(Side),
    Rise,
    Jump(Option<Side>),
}

impl Side {
    pub(super) fn offset(self) -> Offset {
        (self.into(), 0)
    }
}

/// A whole jump, cell by cell.
pub(super) fn arc(side: Option<Side>, high: bool) -> impl Iterator<Item = Offset> {
    let rise = if high { 8 } else { 4 } - usize::from(side.is_some());
    let diagonals = side.into_iter().flat_map(|side| [(side.into(), -1), (side.into(), 1)]);
    repeat_n(UP, rise).chain(diagonals)
}

/// Why a step can't be made.
#[derive(Clone, Copy, Debug)]
pub(super) enum Obstacle {
    InTheWay,
    NoRoomToPush,
}

impl Obstacle {
    pub(super) fn reason(self) -> Reason {
        match self {
            Self::InTheWay => reason!("way-blocked", "the way is blocked"),
            Self::NoRoomToPush => reason!("no-room-to-push", "there is no room to push this"),
        }
    }
}

impl Zbieracz {
    /// Where his next move is made from: something may have filled his cell while he waited.
    pub(super) fn origin(&self, collector: &Collector) -> Pos {
        let is_buried = !collector.is_on_board() && self.board.get(collector.at).is_solid();
        if is_buried { self.layout.start } else { collector.at }
    }

    pub(super) fn enterable(&self, from: Pos, offset: Offset) -> Option<Pos> {
        self.neighbour(from, offset, |cell| !cell.is_solid())
    }

    /// The cell that a step enters, and the cell that the last pushed thing moves into. They are
    /// the same cell if the step pushes nothing.
    pub(super) fn step(&self, from: Pos, side: Side) -> Result<(Pos, Pos), Obstacle> {
        if let Some(to) = self.enterable(from, side.offset()) {
            return Ok((to, to));
        }
        let loose_after = |&at: &Pos| self.neighbour(at, side.offset(), Cell::is_loose);
        let to = loose_after(&from).ok_or(Obstacle::InTheWay)?;
        let last = std::iter::successors(Some(to), loose_after).last().unwrap_or(to);
        let behind = self.board.size().offset(last, side.into(), 0);
        Ok((to, behind.filter(|&behind| self.is_vacant(behind)).ok_or(Obstacle::NoRoomToPush)?))
    }

    /// The target of the teleport at `at`, if it works for someone who has already used `used`.
    pub(super) fn teleport(
        &self,
        at: Pos,
        used: &[Pos],
        admits: impl Fn(Cell) -> bool,
    ) -> Option<Pos> {
        let to = *self.layout.teleports.get(&at)?;
        (used.len() < MAX_TELEPORTS && !used.contains(&at) && admits(self.board.get(to)))
            .then_some(to)
    }
}

impl Turn<'_> {
    pub(super) fn make_move(&mut self, index: usize, action: Move) -> Result<(), Obstacle> {
        let collector = &self.game.collectors[index];
        let from = self.game.origin(collector);
        match action.gait(collector.flies()) {
            Gait::Stay => self.stop_waiting(index),
            Gait::Step(side) => {
                let (to, farthest) = self.game.step(from, side)?;
                self.stop_waiting(index);
                if farthest != to {
                    self.push(to, farthest, side);
                }
                self.step(index, to);
            }
            Gait::Rise => {
                let to = self.game.enterable(from, UP).ok_or(Obstacle::InTheWay)?;
                self.stop_waiting(index);
                self.step(index, to);
            }
            Gait::Jump(side) => {
                self.stop_waiting(index);
                self.jump(index, side);
            }
        }
        Ok(())
    }

    fn stop_waiting(&mut self, index: usize) {
        let collector = &self.game.collectors[index];
        if !collector.is_on_board() && self.game.board.get(collector.at).is_solid() {
            self.appear_on_start(index);
        }
        let collector = &mut self.game.collectors[index];
        (collector.presence, collector.away, collector.has_moved) =
            (Presence::OnBoard, false, true);
    }

    fn push(&mut self, first: Pos, behind: Pos, by: Side) {
        let (mut things, mut at, mut carried) = (Vec::new(), first, Cell::Plain);
        loop {
            let thing = self.game.board.get(at);
            self.put(at, carried);
            self.game.unsettled.mark(at);
            if at == behind {
                break;
            }
            things.push((at.column, at.row, thing.symbol()));
            (at.column, carried) = (at.column.wrapping_add_signed(by.into()), thing);
        }
        self.emit(|| Event::Push { things, by });
    }

    fn step(&mut self, index: usize, to: Pos) {
        let who = self.game.collectors[index].mover();
        self.emit(|| Event::Step { who, to });
        self.enter(index, to);
    }

    fn jump(&mut self, index: usize, side: Option<Side>) {
        let collector = &mut self.game.collectors[index];
        let (who, mut at) = (collector.mover(), collector.at);
        let high = std::mem::take(&mut collector.high_jump);
        self.emit(|| Event::Jump { who, path: vec![at] });
        for offset in arc(side, high) {
            let Some(to) = self.game.enterable(at, offset) else { break };
            match self.events.as_mut().and_then(|events| events.last_mut()) {
                Some(Event::Jump { path, .. }) => path.push(to),
                _ => self.emit(|| Event::Jump { who, path: vec![at, to] }),
            }
            let was_teleported = self.enter(index, to);
            if was_teleported || !self.is_airborne(index) {
                break;
            }
            at = to;
        }
    }

    /// Whether a collector's jump or fall goes on.
    pub(super) fn is_airborne(&self, index: usize) -> bool {
        let collector = &self.game.collectors[index];
        collector.is_on_board() && !collector.flies() && !self.is_won()
    }

    /// Enters a cell, and follows any teleports from there. Returns whether he was teleported.
    pub(super) fn enter(&mut self, index: usize, mut at: Pos) -> bool {
        let mut was_teleported = false;
        while let Some(to) = self.enter_one(index, at) {
            let collector = &mut self.game.collectors[index];
            collector.teleports_used.push(at);
            let who = collector.mover();
            self.emit(|| Event::Teleport { who, from: Some(at), to: Some(to) });
            (at, was_teleported) = (to, true);
        }
        was_teleported
    }

    /// Enters one cell. Returns the target if the cell teleports him.
    fn enter_one(&mut self, index: usize, at: Pos) -> Option<Pos> {
        let left = std::mem::replace(&mut self.game.collectors[index].at, at);
        if let Some(on_his_head) = self.game.neighbour(left, UP, Cell::is_loose) {
            self.game.unsettled.mark(on_his_head);
        }
        self.meet_trolls(index, at);
        if !self.game.collectors[index].is_on_board() {
            return None;
        }

        let mut cell = self.game.board.get(at);
        if let Cell::Surprise(hidden) = cell {
            cell = hidden.shown();
            self.put(at, cell);
            self.emit(|| Event::Reveal { at, symbol: cell.symbol() });
        }

        let number = self.number();
        let collector = &mut self.game.collectors[index];
        let player = collector.player;
        match cell {
            Cell::Diamond => collector.earn(100),
            Cell::Ruby => collector.earn(50),
            Cell::Sapphire => collector.earn(20),
            Cell::RegrownSapphire => collector.score = collector.score.saturating_add(20),
            Cell::Life => collector.lives = collector.lives.saturating_add(1),
            Cell::HighJump => collector.high_jump = true,
            Cell::Flight => collector.flies_until = Some(number.saturating_add(FLIGHT_TURNS)),
            _ => return self.set_off(index, at, cell),
        }
        self.game.gems += u32::from(cell.is_diamond_or_ruby());
        self.use_up(at, cell);
        self.emit(|| Event::Take { player, at, symbol: cell.symbol() });
        None
    }

    /// What a cell with no trophy does to one who enters it.
    fn set_off(&mut self, index: usize, at: Pos, cell: Cell) -> Option<Pos> {
        let collector = &self.game.collectors[index];
        let player = collector.player;
        match cell {
            Cell::Teleport => {
                return self.game.teleport(at, &collector.teleports_used, |cell| !cell.is_solid());
            }
            Cell::Mine if !self.game.timers.fuses.contains_key(&at) => {
                self.game.timers.fuses.insert(at, self.number().saturating_add(FUSE_TURNS));
                self.emit(|| Event::Arm { at });
            }
            Cell::Detonator => self.detonate(at),
            Cell::Exit => {
                self.game.status = Status::Won;
                self.emit(|| Event::Exit { player, at });
            }
            _ => {}
        }
        None
    }
}
