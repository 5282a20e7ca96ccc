//! The players who have a seat in a room.

use super::{RoomState, UndoHistory};
use plansza_engine::{Game, PlayerId, Reason, Status, reason};
use std::sync::Arc;

/// The most players in one room.
pub const SEATS: u8 = 8;

pub struct Seat {
    pub player: PlayerId,
    /// From an input of an earlier release. It is shown only if no occupant has this seat.
    pub nickname: Arc<str>,
    pub colour: u8,
    /// The `seq` of his last move.
    pub ack: u64,
    /// The browser tab that connected last.
    pub tab: Option<String>,
    /// He is connected.
    pub here: bool,
    /// He has been away for [`LONG_AWAY`](plansza_engine::LONG_AWAY) or more.
    pub long_away: bool,
    /// False if he was out of the game when this level began.
    pub on_level: bool,
}

impl<G: Game> RoomState<G> {
    pub(super) fn join(&mut self, player: PlayerId, nickname: &Arc<str>) {
        let is_free = |colour: &u8| self.seats.iter().all(|seat| seat.colour != *colour);
        let colour = (0..SEATS).find(is_free).unwrap_or_default();
        let on_level = self.status() == Status::Playing;
        if on_level {
            self.world.game.join(player, G::Carry::default());
            self.world.game.away(player);
        }
        let nickname = nickname.clone();
        self.seats.push(Seat {
            player,
            nickname,
            colour,
            ack: 0,
            tab: None,
            here: false,
            long_away: false,
            on_level,
        });
        self.attempt.shared = true;
        self.history = UndoHistory::default();
    }

    /// From now on, no snapshot or input holds the nicknames that an earlier release stored.
    pub fn forget_nicknames(&mut self) {
        self.seats.iter_mut().for_each(|seat| seat.nickname = Arc::default());
    }

    pub(super) fn leave(&mut self, player: PlayerId) {
        if self.seat_on_level(player).is_ok() {
            self.world.game.leave(player);
        }
        self.seats.retain(|seat| seat.player != player);
    }

    /// `tab` is the browser tab that has connected, or nothing when the player has gone.
    pub(super) fn set_presence(&mut self, player: PlayerId, tab: Option<&String>) {
        let Some(seat) = self.seat_mut(player) else { return };
        let was_here = std::mem::replace(&mut seat.here, tab.is_some());
        if let Some(tab) = tab {
            (seat.tab, seat.long_away) = (Some(tab.clone()), false);
        }
        match (seat.on_level, was_here, seat.here) {
            (true, false, true) => self.world.game.back(player),
            (true, true, false) => self.world.game.away(player),
            _ => {}
        }
    }

    pub(super) fn mark_long_away(&mut self, player: PlayerId) {
        let Some(seat) = self.seat_mut(player).filter(|seat| !seat.here) else { return };
        seat.long_away = true;
        if seat.on_level {
            self.world.game.long_away(player);
        }
    }

    /// Whether he can only watch, until the level is restarted.
    pub fn is_out(&self, seat: &Seat) -> bool {
        !seat.on_level || self.game().carry(seat.player).is_none()
    }

    pub(super) fn seat_mut(&mut self, player: PlayerId) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.player == player)
    }

    pub(super) fn seat_on_level(&self, player: PlayerId) -> Result<&Seat, Reason> {
        let seat = self.seat(player).filter(|seat| seat.on_level);
        seat.ok_or_else(|| reason!("not-on-level", "you are out, and can only watch"))
    }

    pub fn seat(&self, player: PlayerId) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.player == player)
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn host(&self) -> PlayerId {
        self.seats[0].player
    }
}
