//! A game together with its luck: what undo rewinds, and what a save file holds.

use super::{Opening, Seat, save_file::damaged_save};
use crate::library::Loaded;
use plansza_engine::{Clock, Denied, Dice, Game, PlayerId, Reason, Status};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

#[derive(Clone)]
pub(super) struct World<G> {
    pub game: G,
    pub dice: Dice,
}

#[derive(Serialize, Deserialize)]
struct SavedWorld<State> {
    dice: Dice,
    state: State,
}

impl<G: Game> World<G> {
    pub fn start(
        level: &Loaded<G>,
        opening: &Opening<G::Carry>,
        seats: &[Seat],
        dice: Dice,
    ) -> Self {
        let mut game = G::start(level.level.clone(), opening.clock);
        let on_level = || seats.iter().filter(|seat| seat.on_level);
        on_level().for_each(|seat| game.join(seat.player, opening.carry(seat.player)));
        on_level().filter(|seat| !seat.here).for_each(|seat| game.away(seat.player));
        Self { game, dice }
    }

    pub fn play(
        &mut self,
        player: PlayerId,
        action: &G::Move,
        clock: Clock,
        events: &mut Vec<G::Event>,
    ) -> Result<(), Denied> {
        let turns = self.game.act(player, action, &mut self.dice, events)?;
        if clock == Clock::Turns {
            self.game.advance(turns, &mut self.dice, events);
        }
        Ok(())
    }

    pub fn tick(&mut self, events: &mut Vec<G::Event>) {
        if self.game.status() == Status::Playing {
            self.game.advance(1, &mut self.dice, events);
        }
    }

    pub fn save(&self) -> Box<RawValue> {
        let saved = SavedWorld { dice: self.dice.clone(), state: self.game.save() };
        serde_json::value::to_raw_value(&saved).expect("saves are plain data")
    }

    pub fn restore(level: &Loaded<G>, clock: Clock, saved: &RawValue) -> Result<Self, Reason> {
        let SavedWorld { dice, state } = serde_json::from_str(saved.get()).map_err(damaged_save)?;
        Ok(Self { game: G::restore(level.level.clone(), clock, state)?, dice })
    }

    /// Checks that a world out of a save file holds just these players, none of whom is here yet.
    pub fn admit(&mut self, seats: &[Seat]) -> Result<(), Reason> {
        if !self.game.players().iter().eq(seats.iter().map(|seat| &seat.player)) {
            return Err(damaged_save("its world does not hold just the player it names"));
        }
        seats.iter().for_each(|seat| self.game.away(seat.player));
        Ok(())
    }
}
