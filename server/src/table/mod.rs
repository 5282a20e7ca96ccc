//! A room's state: who sits at it, and the attempt they are making.
//!
//! Invariant: only an [`Input`] changes a table, and the same inputs always give the same table.
//! Nothing here knows a socket, a clock or the database, and no session ID is ever held.

mod film;
mod input;
mod past;
mod save_file;
mod seen;
mod snapshot;
#[cfg(test)]
mod tests;
mod world;

pub use film::Film;
pub use input::{Entry, Input, Opening};
pub use save_file::{MAX_SAVE_BYTES, SaveFile, SavedLevel, damaged_save};
pub use seen::{Extras, Seen};

use crate::{
    ids::{ReplayId, VersionId},
    library::Loaded,
    protocol::LevelResult,
    store::Link,
};
use past::{Past, Step};
use plansza_engine::{Clock, Denied, Dice, Game, PlayerId, Reason, Status, reason};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::sync::Arc;
use uuid::Uuid;
use world::World;

/// How many players a room seats.
pub const SEATS: u8 = 8;

pub struct Table<G: Game> {
    level: Arc<Loaded<G>>,
    opening: Opening<G::Carry>,
    world: World<G>,
    past: Past<G::Move>,
    ledger: Ledger,
}

/// All that lies outside the world, and so outside what undo rewinds.
#[derive(Clone, Serialize, Deserialize)]
struct Ledger {
    /// The number of the input that began this attempt.
    first_input: u64,
    last_input: u64,
    /// The host's is the first.
    seats: Vec<Seat>,
    practice: bool,
    /// More than one player has sat here during this attempt.
    shared: bool,
    ending: Option<Ending>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seat {
    pub player: PlayerId,
    pub nickname: Arc<str>,
    colour: u8,
    /// The `seq` of his last move.
    pub ack: u64,
    /// The tab that sat down last.
    pub client: Option<String>,
    pub here: bool,
    /// He is on this level, which he is not if he was out when it began.
    on_level: bool,
}

impl Seat {
    pub fn new(player: PlayerId, nickname: Arc<str>) -> Self {
        Self { player, nickname, colour: 0, ack: 0, client: None, here: false, on_level: true }
    }
}

/// How and when the attempt ended.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Ending {
    pub input: u64,
    /// The replay shows what this player saw.
    pub player: PlayerId,
    pub result: LevelResult,
}

impl<G: Game> Table<G> {
    /// Begins an attempt with input number `number`. Fails only on a state out of a save file.
    pub fn enter(number: u64, entry: Entry<G>, level: Arc<Loaded<G>>) -> Result<Self, Reason> {
        let Entry { opening, seed, seats, resumed } = entry;
        let mut world = match &resumed {
            Some(saved) => World::restore(&level, opening.clock, saved)?,
            None => World::start(&level, &opening, &seats, Dice::new(seed)),
        };
        if resumed.is_some() {
            world.admit(&seats)?;
        }
        let ledger = Ledger {
            first_input: number,
            last_input: number,
            practice: resumed.is_some(),
            shared: seats.len() > 1,
            seats,
            ending: None,
        };
        Ok(Self { level, opening, world, past: Past::default(), ledger })
    }

    /// One player at the level's start, in no room: for pictures, and for the solver's line.
    pub fn rehearsal(level: Arc<Loaded<G>>, seed: u64) -> Self {
        let link = Link { place: 0, version: VersionId(Uuid::nil()), next_place: None };
        let seats = vec![Seat { here: true, ..Seat::new(PlayerId::HOST, "".into()) }];
        let entry = Entry { seed, ..Entry::new(Opening::new(link, Clock::Turns), seats) };
        Self::enter(1, entry, level).expect("only a saved world can be refused")
    }

    /// Takes the next input, which is anything but `Enter`. One that is denied changes nothing.
    pub fn apply(&mut self, input: &Input<G>, events: &mut Vec<G::Event>) -> Result<(), Denied> {
        let was_playing = self.status() == Status::Playing;
        match input {
            Input::Enter(_) => unreachable!("entering a level makes a new table"),
            Input::Join(player, nickname) => self.join(*player, nickname),
            Input::Leave(player) => self.leave(*player),
            Input::Back(player, client) => self.set_presence(*player, Some(client)),
            Input::Away(player) => self.set_presence(*player, None),
            Input::Move(player, action) => self.make_move(*player, action, events)?,
            Input::Undo(_) => self.undo()?,
            Input::Restart(player) => self.restart(*player)?,
            Input::Hint(_) | Input::Saved => self.ledger.practice = true,
            Input::Refusal(_) => {}
            Input::Tick => self.world.tick(events),
        }
        self.ledger.last_input += 1;
        if let Some(seat) = input.mover().and_then(|player| self.seat_mut(player)) {
            seat.ack += 1;
        }
        match self.status() {
            Status::Playing => self.ledger.ending = None,
            _ if was_playing => self.end(input.mover().unwrap_or(self.host())),
            _ => {}
        }
        Ok(())
    }

    /// Takes an input out of the journal. Should newer rules deny it, it counts as a refusal, so
    /// that the numbers of inputs and moves go on as they were.
    pub fn catch_up(&mut self, input: &Input<G>) {
        if let (Err(_), Some(player)) = (self.apply(input, &mut Vec::new()), input.mover()) {
            self.catch_up(&Input::Refusal(player));
        }
    }

    fn join(&mut self, player: PlayerId, nickname: &Arc<str>) {
        let is_free = |colour: &u8| self.seats().iter().all(|seat| seat.colour != *colour);
        let colour = (0..SEATS).find(is_free).unwrap_or_default();
        let on_level = self.status() == Status::Playing;
        if on_level {
            self.world.game.join(player, G::Carry::default());
            self.world.game.away(player);
        }
        let seat = Seat::new(player, nickname.clone());
        self.ledger.seats.push(Seat { colour, on_level, ..seat });
        self.ledger.shared = true;
        self.past = Past::default();
    }

    fn leave(&mut self, player: PlayerId) {
        if self.seat(player).is_some_and(|seat| seat.on_level) {
            self.world.game.leave(player);
        }
        self.ledger.seats.retain(|seat| seat.player != player);
    }

    /// `client` is the tab that has sat down, or nothing when the player has gone.
    fn set_presence(&mut self, player: PlayerId, client: Option<&String>) {
        let Some(seat) = self.seat_mut(player) else { return };
        let was_here = std::mem::replace(&mut seat.here, client.is_some());
        if let Some(client) = client {
            seat.client = Some(client.clone());
        }
        match (seat.on_level, was_here, seat.here) {
            (true, false, true) => self.world.game.back(player),
            (true, true, false) => self.world.game.away(player),
            _ => {}
        }
    }

    fn make_move(
        &mut self,
        player: PlayerId,
        action: &G::Move,
        events: &mut Vec<G::Event>,
    ) -> Result<(), Denied> {
        self.require_playing()?;
        if !self.seat(player).is_some_and(|seat| seat.on_level) {
            return Err(not_on_level().into());
        }
        let mark = self.mark_if_due();
        self.world.play(player, action, self.opening.clock, events)?;
        self.remember(mark, || Step::Move(action.clone()));
        Ok(())
    }

    fn restart(&mut self, player: PlayerId) -> Result<(), Reason> {
        match self.status() {
            Status::Won => return Err(game_over()),
            Status::Playing if player != self.host() => return Err(host_only()),
            _ => {}
        }
        // Undo could not put a player who is out off the level again.
        let undoable = self.seats().iter().all(|seat| seat.on_level);
        let mark = self.mark_if_due();
        self.ledger.seats.iter_mut().for_each(|seat| seat.on_level = true);
        self.world = self.afresh(&self.world);
        if undoable {
            self.remember(mark, || Step::Restart);
        }
        Ok(())
    }

    /// The level as it began. Chance runs on, so that bad luck is not repeated.
    fn afresh(&self, world: &World<G>) -> World<G> {
        World::start(&self.level, &self.opening, self.seats(), world.dice.clone())
    }

    fn end(&mut self, player: PlayerId) {
        let input = self.ledger.last_input;
        let unaided =
            self.opening.clock == Clock::Turns && !self.ledger.shared && !self.is_practice();
        let result = LevelResult {
            replay: ReplayId(Uuid::new_v5(&self.opening.salt, &input.to_be_bytes())),
            turns: self.world.game.turn(),
            points: self.world.game.points(player),
            ranked: self.status() == Status::Won && unaided && self.level.info.pack.is_some(),
        };
        self.ledger.ending = Some(Ending { input, player, result });
    }

    fn require_playing(&self) -> Result<(), Reason> {
        if self.status() == Status::Playing { Ok(()) } else { Err(game_over()) }
    }

    fn require_solo(&self) -> Result<(), Reason> {
        if self.is_solo() {
            return Ok(());
        }
        Err(reason!("solo-only", "that is for one player, taking turns"))
    }

    /// Says why no hint can be given now, if that is so.
    pub fn allow_hint(&self) -> Result<(), Reason> {
        self.require_solo().and(self.require_playing())
    }

    /// The place in the chain that a win has opened.
    pub fn next_place(&self) -> Option<u32> {
        self.opening.link.next_place.filter(|_| self.status() == Status::Won)
    }

    /// Takes everyone still in the game on to the next level.
    pub fn entry_to(&self, link: Link) -> Entry<G> {
        let mut seats = self.ledger.seats.clone();
        let mut carries = Vec::new();
        for seat in &mut seats {
            let carry = seat.on_level.then(|| self.world.game.carry(seat.player)).flatten();
            seat.on_level = carry.is_some();
            carries.extend(carry.map(|carry| (seat.player, carry)));
        }
        let stage = self.opening.stage.saturating_add(1);
        let opening = Opening { stage, carries, ..Opening::new(link, self.opening.clock) };
        Entry::new(opening, seats)
    }

    /// Sums up the result in a way that outlasts changes to the formats of views and saves.
    pub fn checksum(&self) -> String {
        let game = &self.world.game;
        let stand = |player| (game.figure(player).map(|figure| figure.at), game.points(player));
        let players: Vec<_> = game.players().into_iter().map(stand).collect();
        let result = serde_json::json!([game.turn(), game.status(), self.world.dice, players]);
        hex::encode(&Sha256::digest(result.to_string())[..8])
    }

    /// Whether anyone has ever made a move in this room.
    pub fn was_played(&self) -> bool {
        self.world.game.turn() > 0
            || self.opening.stage > 1
            || self.seats().iter().any(|seat| seat.ack > 0)
    }

    fn is_solo(&self) -> bool {
        self.seats().len() == 1 && self.opening.clock == Clock::Turns
    }

    fn seat_mut(&mut self, player: PlayerId) -> Option<&mut Seat> {
        self.ledger.seats.iter_mut().find(|seat| seat.player == player)
    }

    pub fn seat(&self, player: PlayerId) -> Option<&Seat> {
        self.seats().iter().find(|seat| seat.player == player)
    }

    pub fn seats(&self) -> &[Seat] {
        &self.ledger.seats
    }

    pub fn host(&self) -> PlayerId {
        self.seats()[0].player
    }

    pub fn game(&self) -> &G {
        &self.world.game
    }

    pub fn status(&self) -> Status {
        self.world.game.status()
    }

    pub fn level(&self) -> &Loaded<G> {
        &self.level
    }

    pub fn opening(&self) -> &Opening<G::Carry> {
        &self.opening
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ledger.ending
    }

    pub fn is_practice(&self) -> bool {
        self.ledger.practice
    }

    pub fn first_input(&self) -> u64 {
        self.ledger.first_input
    }

    pub fn last_input(&self) -> u64 {
        self.ledger.last_input
    }
}

pub fn host_only() -> Reason {
    reason!("host-only", "only the host can do that")
}

fn not_on_level() -> Reason {
    reason!("not-on-level", "you are out, and can only watch")
}

fn game_over() -> Reason {
    reason!("game-over", "this level has ended")
}
