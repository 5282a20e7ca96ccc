//! The steps of a turn, and what all of them do: change a cell, kill, and tell of it.

use super::Zbieracz;
use super::cell::Cell;
use super::collector::Presence;
use super::event::{Cause, Event};
use super::gravity::Shafts;
use super::moves::Obstacle;
use super::wire::Move;
use crate::{Chance, Pos, Status};

/// A game in the middle of a turn. Collectors are named by their seats in the order of joining.
pub(super) struct Turn<'a> {
    pub game: &'a mut Zbieracz,
    pub chance: &'a mut dyn Chance,
    /// Nobody listens to a solver's turns.
    pub events: Option<&'a mut Vec<Event>>,
    pub shafts: Shafts,
}

impl<'a> Turn<'a> {
    pub(super) fn new(
        game: &'a mut Zbieracz,
        chance: &'a mut dyn Chance,
        events: Option<&'a mut Vec<Event>>,
    ) -> Self {
        Self { game, chance, events, shafts: Shafts::default() }
    }

    /// Steps 1 and 2.
    pub(super) fn act(&mut self, seat: usize, action: Move) -> Result<(), Obstacle> {
        self.make_move(seat, action)?;
        self.settle();
        if self.is_won() {
            self.finish();
        }
        Ok(())
    }

    /// Steps 3 to 6.
    pub(super) fn advance(&mut self) {
        // In real time a turn may have had no move, and so no settling yet.
        self.settle();
        if !self.is_won() {
            self.walk_trolls();
            self.drop_bombs();
            self.burn_fuses();
            self.regrow();
            self.end_flights();
            self.settle();
        }
        self.finish();
    }

    fn finish(&mut self) {
        for seat in 0..self.game.collectors.len() {
            let collector = &mut self.game.collectors[seat];
            collector.has_moved = false;
            collector.teleports_used.clear();
            if collector.presence == Presence::Dead {
                self.respawn(seat);
            }
        }
        self.game.trolls.forget_teleports();
        self.game.turn = self.number();
        if self.game.are_all_out() {
            self.game.status = Status::Lost;
        }
    }

    fn respawn(&mut self, seat: usize) {
        let collector = &mut self.game.collectors[seat];
        (collector.high_jump, collector.flies_until) = (false, None);
        let Some(lives) = collector.lives.checked_sub(1) else {
            collector.presence = Presence::Out;
            return;
        };
        (collector.lives, collector.presence) = (lives, Presence::Waiting);
        self.appear_on_start(seat);
    }

    pub(super) fn appear_on_start(&mut self, seat: usize) {
        let at = self.game.plan.start;
        let cell = self.game.board.get(at);
        if cell.is_loose() {
            self.put(at, Cell::Plain);
            self.tell(|| Event::Vanish { at, thing: cell.symbol() });
        }
        let collector = &mut self.game.collectors[seat];
        collector.at = at;
        let player = collector.player;
        self.tell(|| Event::Respawn { player, at });
    }

    /// Turns are numbered from 1.
    pub(super) fn number(&self) -> u32 {
        self.game.turn.saturating_add(1)
    }

    pub(super) fn is_won(&self) -> bool {
        self.game.status == Status::Won
    }

    pub(super) fn tell(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.events {
            events.push(event());
        }
    }

    /// Every change to the board comes through here.
    pub(super) fn put(&mut self, at: Pos, cell: Cell) {
        self.game.board.set(at, cell);
        if cell.is_open_to_trolls() {
            self.game.unsettled.note_above(at);
            self.game.timers.uncover(at);
        } else {
            self.shafts.block(at);
        }
    }

    /// Empties a cell whose content was taken or blown up.
    pub(super) fn use_up(&mut self, at: Pos, cell: Cell) {
        self.put(at, Cell::Plain);
        if let Some(turns) = cell.regrows_after() {
            self.game.timers.regrow_in(self.number().saturating_add(turns), at);
        }
    }

    pub(super) fn kill_collector(&mut self, seat: usize, cause: Cause) {
        let collector = &mut self.game.collectors[seat];
        collector.presence = Presence::Dead;
        let (who, at) = (collector.mover(), collector.at);
        self.game.unsettled.note_above(at);
        self.tell(|| Event::Death { who, at: Some(at), cause });
    }

    pub(super) fn kill_troll(&mut self, troll: usize, cause: Cause) {
        let (who, at) = (self.game.plan.trolls[troll].mover(), self.game.trolls.place(troll, None));
        self.tell(|| Event::Death { who, at, cause });
    }

    /// Kills everyone in one column, from `top` down to `bottom`.
    pub(super) fn kill_all(&mut self, top: Pos, bottom: Pos, cause: Cause) {
        for seat in 0..self.game.collectors.len() {
            if self.is_between(seat, top, bottom) {
                self.kill_collector(seat, cause);
            }
        }
        while let Some(troll) = { self.game.trolls.between(top, bottom).next() } {
            self.kill_troll(troll, cause);
        }
    }

    /// Whether a collector is in one column, from `top` down to `bottom`.
    pub(super) fn is_between(&self, seat: usize, top: Pos, bottom: Pos) -> bool {
        let collector = &self.game.collectors[seat];
        let Pos { column, row } = collector.at;
        column == top.column && (top.row..=bottom.row).contains(&row) && collector.is_on_board()
    }
}
