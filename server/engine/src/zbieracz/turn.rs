//! The steps of a turn, and the helpers they share: changing a cell, killing, and emitting events.

use super::Zbieracz;
use super::cell::Cell;
use super::collector::Presence;
use super::event::{Cause, Event};
use super::gravity::Shafts;
use super::moves::Obstacle;
use super::wire::Move;
use crate::{Chance, Pos, Status};

/// A game in the middle of a turn. Methods take a collector as his index in `collectors`.
pub(super) struct Turn<'a> {
    pub game: &'a mut Zbieracz,
    pub chance: &'a mut dyn Chance,
    /// `None` in the solver, which needs no events.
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

    /// Steps 1 and 2 of a turn in `docs/zbieracz.md`: the move, and settling.
    pub(super) fn act(&mut self, index: usize, action: Move) -> Result<(), Obstacle> {
        self.make_move(index, action)?;
        self.settle();
        if self.is_won() {
            self.finish();
        }
        Ok(())
    }

    /// Steps 3 to 6: trolls, timers, settling again, and respawning.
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
        for index in 0..self.game.collectors.len() {
            let collector = &mut self.game.collectors[index];
            collector.has_moved = false;
            collector.teleports_used.clear();
            if collector.presence == Presence::Dead {
                self.respawn(index);
            }
        }
        self.game.trolls.forget_teleports();
        self.game.turn = self.number();
        if self.game.are_all_out() {
            self.game.status = Status::Lost;
        }
    }

    fn respawn(&mut self, index: usize) {
        let collector = &mut self.game.collectors[index];
        (collector.high_jump, collector.flies_until) = (false, None);
        let Some(lives) = collector.lives.checked_sub(1) else {
            collector.presence = Presence::Out;
            return;
        };
        (collector.lives, collector.presence) = (lives, Presence::Waiting);
        self.appear_on_start(index);
    }

    pub(super) fn appear_on_start(&mut self, index: usize) {
        let at = self.game.layout.start;
        let cell = self.game.board.get(at);
        if cell.is_loose() {
            self.put(at, Cell::Plain);
            self.emit(|| Event::Vanish { at, thing: cell.symbol() });
        }
        let collector = &mut self.game.collectors[index];
        collector.at = at;
        let player = collector.player;
        self.emit(|| Event::Respawn { player, at });
    }

    /// Turns are numbered from 1.
    pub(super) fn number(&self) -> u32 {
        self.game.turn.saturating_add(1)
    }

    pub(super) fn is_won(&self) -> bool {
        self.game.status == Status::Won
    }

    pub(super) fn emit(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.events {
            events.push(event());
        }
    }

    /// Every change to the board comes through here.
    pub(super) fn put(&mut self, at: Pos, cell: Cell) {
        self.game.board.set(at, cell);
        // A collector who is away holds up only the thing that he had, not one that replaces it.
        for collector in &mut self.game.collectors {
            if collector.presence == Presence::Holding && collector.holds_up(at) {
                collector.presence = Presence::Waiting;
            }
        }
        if cell.is_open_to_trolls() {
            self.game.unsettled.mark_above(at);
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

    pub(super) fn kill_collector(&mut self, index: usize, cause: Cause) {
        let collector = &mut self.game.collectors[index];
        collector.presence = Presence::Dead;
        let (who, at) = (collector.mover(), collector.at);
        self.game.unsettled.mark_above(at);
        self.emit(|| Event::Death { who, at: Some(at), cause });
    }

    pub(super) fn kill_troll(&mut self, troll: usize, cause: Cause) {
        let (who, at) =
            (self.game.layout.trolls[troll].mover(), self.game.trolls.place(troll, None));
        self.emit(|| Event::Death { who, at, cause });
    }

    /// Kills everyone in one column, from `top` down to `bottom`.
    pub(super) fn kill_all(&mut self, top: Pos, bottom: Pos, cause: Cause) {
        for index in 0..self.game.collectors.len() {
            if self.is_between(index, top, bottom) {
                self.kill_collector(index, cause);
            }
        }
        while let Some(troll) = { self.game.trolls.between(top, bottom).next() } {
            self.kill_troll(troll, cause);
        }
    }

    /// Whether a collector is in one column, from `top` down to `bottom`.
    pub(super) fn is_between(&self, index: usize, top: Pos, bottom: Pos) -> bool {
        let collector = &self.game.collectors[index];
        let Pos { column, row } = collector.at;
        column == top.column && (top.row..=bottom.row).contains(&row) && collector.is_on_board()
    }
}
