//! From a room's state in memory to its stored forms, and back.

use super::{Attempt, Ending, RoomState, Seat, UndoHistory};
use crate::{
    level::LoadedLevel,
    room::stored::{self, Ledger, Opening, Outcome, SaveFile, SavedLevel, Snapshot},
};
use plansza_engine::{Clock, Game, PlayerId, Reason};
use std::{borrow::Cow, sync::Arc};

impl<G: Game> RoomState<G> {
    pub fn snapshot(&self) -> Snapshot<'_, G> {
        let Attempt {
            first_input,
            link,
            stage,
            clock,
            rules,
            ref carries,
            salt,
            terms,
            practice,
            hinted,
            shared,
            ending,
        } = self.attempt;
        Snapshot {
            format: Snapshot::<G>::FORMAT,
            rules,
            opening: Opening {
                link: link.into(),
                stage,
                clock,
                rules,
                carries: carries.clone(),
                salt,
                terms,
            },
            ledger: Ledger {
                first_input,
                last_input: self.last_input,
                round: self.round,
                seats: self.seats.iter().map(stored::Seat::from).collect(),
                practice,
                hinted,
                shared,
                played: Some(self.played),
                ending: ending.map(stored::Ending::from),
            },
            world: stored::write_world(&self.world),
            past: Cow::Borrowed(&self.history.0),
        }
    }

    pub fn restore(snapshot: Snapshot<G>, level: Arc<LoadedLevel<G>>) -> Result<Self, Reason> {
        let Snapshot { opening, ledger, world, past, .. } = snapshot;
        let Ledger {
            first_input,
            last_input,
            round,
            seats,
            practice,
            hinted,
            shared,
            played,
            ending,
        } = ledger;
        let ending = ending.map(Ending::from);
        let attempt =
            Attempt { practice, hinted, shared, ending, ..Attempt::begin(first_input, opening) };
        let world = stored::read_world::<G>(&level.level, attempt.clock, attempt.rules, &world)?;
        let history = UndoHistory(past.into_owned());
        let seats: Vec<_> = seats.into_iter().map(Seat::from).collect();
        // After an undo, or a restart with guests, only a seat's `ack` may still tell of a move.
        let played = played.unwrap_or_else(|| {
            let has_sent = seats.iter().any(|seat| seat.ack > 0);
            let may_be_hidden = practice || shared || attempt.clock != Clock::Turns;
            let shows = world.game.turn() > 0 || attempt.stage > 1 || !history.0.is_empty();
            shows || has_sent && may_be_hidden
        });
        Ok(Self { level, world, history, attempt, seats, round, last_input, played })
    }

    /// The game as this player would go on with it alone.
    pub fn save_file(&self, player: PlayerId, levels: Vec<SavedLevel>) -> Result<SaveFile, Reason> {
        let seat = self.seat_on_level(player)?;
        let mut world = self.world.clone();
        for other in world.game.players().into_iter().filter(|other| *other != player) {
            world.game.leave(other);
        }
        Ok(SaveFile {
            format: SaveFile::FORMAT,
            game: self.level.summary.game,
            rules: self.attempt.rules,
            clock: self.attempt.clock,
            player,
            nickname: seat.nickname.to_string(),
            stage: self.attempt.stage,
            carry: serde_json::value::to_raw_value(&self.attempt.carry(player))
                .expect("it is plain data"),
            world: stored::write_world(&world),
            levels,
        })
    }
}

impl<Carry> Attempt<Carry> {
    pub(super) fn begin(first_input: u64, opening: Opening<Carry>) -> Self {
        let Opening { link, stage, clock, rules, carries, salt, terms } = opening;
        let (link, practice, hinted, shared, ending) = (link.into(), false, false, false, None);
        Self {
            first_input,
            link,
            stage,
            clock,
            rules,
            carries,
            salt,
            terms,
            practice,
            hinted,
            shared,
            ending,
        }
    }
}

impl From<stored::Seat> for Seat {
    fn from(seat: stored::Seat) -> Self {
        let stored::Seat { player, nickname, colour, ack, client, here, long_away, on_level } =
            seat;
        Self { player, nickname, colour, ack, tab: client, here, long_away, on_level }
    }
}

impl From<&Seat> for stored::Seat {
    fn from(seat: &Seat) -> Self {
        let Seat { player, ref nickname, colour, ack, ref tab, here, long_away, on_level } = *seat;
        let (nickname, client) = (nickname.clone(), tab.clone());
        Self { player, nickname, colour, ack, client, here, long_away, on_level }
    }
}

impl From<stored::Ending> for Ending {
    fn from(stored::Ending { input, player, result }: stored::Ending) -> Self {
        let Outcome { replay, turns, points, ranked, medals } = result;
        Self { input, player, replay, turns, points, ranked, medals }
    }
}

impl From<Ending> for stored::Ending {
    fn from(Ending { input, player, replay, turns, points, ranked, medals }: Ending) -> Self {
        Self { input, player, result: Outcome { replay, turns, points, ranked, medals } }
    }
}
