//! What a room does when time passes: the turns of the real-time clock, noticing that a player is
//! long away, and unloading.

use super::{Room, audience::Update, stored::Input};
use crate::protocol::CloseReason;
use plansza_engine::{Clock, Game, LONG_AWAY, PlayerId, Status};
use std::time::Instant;

#[derive(Default)]
pub(super) struct Timers {
    tick_at: Option<Instant>,
    unload_at: Option<Instant>,
    /// When each player who is away becomes long away. In a room that has just been loaded, the
    /// time counts from the load.
    long_away_at: Vec<(PlayerId, Instant)>,
    /// The ticks since anyone moved or connected to his seat.
    idle_ticks: u32,
}

impl Timers {
    pub fn next(&self) -> Option<Instant> {
        let long_away = self.long_away_at.iter().map(|&(_, due)| due);
        [self.tick_at, self.unload_at].into_iter().flatten().chain(long_away).min()
    }

    /// Starts the count towards a pause again, and so also ends a pause.
    pub fn reset_pause(&mut self) {
        self.idle_ticks = 0;
    }
}

impl<G: Game> Room<G> {
    /// Starts each timer that is needed and not running, and stops those that are not needed.
    pub(super) fn set_timers(&mut self, now: Instant) {
        let has_moves_for_next_turn = self.is_realtime() && !self.held_moves.is_empty();
        let ticks = self.clock_runs() || has_moves_for_next_turn;
        let timers = &mut self.timers;
        timers.tick_at = ticks.then(|| timers.tick_at.unwrap_or_else(|| now + G::TICK));
        timers.unload_at = self
            .audience
            .is_empty()
            .then(|| timers.unload_at.unwrap_or_else(|| now + self.settings.unload_after));

        let running = std::mem::take(&mut timers.long_away_at);
        for seat in self.state.seats().iter().filter(|seat| !seat.here && !seat.long_away) {
            let timer = running.iter().find(|(player, _)| *player == seat.player).copied();
            timers.long_away_at.push(timer.unwrap_or((seat.player, now + LONG_AWAY)));
        }
    }

    pub(super) fn wake(&mut self, now: Instant) {
        let due = self.timers.long_away_at.extract_if(.., |(_, due)| *due <= now);
        for (player, _) in due.collect::<Vec<_>>() {
            self.apply(Input::LongAway(player));
            self.show(Update::Diff, None);
        }
        if self.timers.unload_at.is_some_and(|due| due <= now) {
            return self.unload(CloseReason::Unavailable);
        }
        if let Some(due) = self.timers.tick_at.filter(|due| *due <= now) {
            // Ticks that were missed are not added later.
            self.timers.tick_at = Some(due + G::TICK).filter(|next| *next > now);
            self.tick();
        }
    }

    fn tick(&mut self) {
        if self.clock_runs() {
            self.timers.idle_ticks += 1;
            self.apply(Input::Tick);
            self.show(Update::Diff, None);
        }
        self.retry_held_moves();
    }

    fn is_realtime(&self) -> bool {
        self.state.attempt().clock == Clock::Realtime
    }

    fn has_clock(&self) -> bool {
        self.is_realtime() && self.state.status() == Status::Playing
    }

    fn clock_runs(&self) -> bool {
        self.has_clock()
            && self.state.seats().iter().any(|seat| seat.here)
            && G::TICK * self.timers.idle_ticks < self.settings.pause_after
    }

    pub(super) fn is_paused(&self) -> bool {
        self.has_clock() && !self.clock_runs()
    }
}
