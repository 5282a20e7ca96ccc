//! A room's state: who has a seat in it, and the attempt that they are making.
//!
//! Invariant: only an [`Input`] changes the state, and the same inputs always give the same state.
//! It holds no session ID, so no frame, snapshot, replay or save file can leak one.

mod saving;
mod seats;
#[cfg(test)]
mod tests;
mod undo;

pub use seats::{SEATS, Seat};

use super::stored::{self, Entry, Input, Luck, Progress, Step, Terms, damaged_save};
use crate::{
    ids::{ReplayId, VersionId},
    level::{Link, LoadedLevel, Medals},
};
use plansza_engine::{Clock, Denied, Dice, Game, PlayerId, Reason, Status, World, reason};
use sha2::{Digest, Sha256};
use std::sync::Arc;
use undo::UndoHistory;
use uuid::Uuid;

pub struct RoomState<G: Game> {
    level: Arc<LoadedLevel<G>>,
    /// The only part that undo rewinds.
    world: World<G>,
    history: UndoHistory<G::Move>,
    attempt: Attempt<G::Carry>,
    /// The host's seat is the first.
    seats: Vec<Seat>,
    /// Counts the new levels and restarts. Undoing a restart does not change it.
    round: u32,
    last_input: u64,
    /// Someone has made a move in this room that was not refused.
    played: bool,
}

/// One stay on one level, with all its restarts.
pub struct Attempt<Carry> {
    /// The number of the input that began it.
    pub first_input: u64,
    pub link: Link,
    /// Counts this game's levels from 1.
    pub stage: u32,
    pub clock: Clock,
    /// The version of the rules. A game keeps the one that it was started under, on every level.
    rules: u32,
    /// What the players brought from the previous level.
    carries: Vec<(PlayerId, Carry)>,
    pub salt: Uuid,
    pub terms: Terms,
    /// It had a hint, a save file, a chosen seed, or an undo where that is not free.
    pub practice: bool,
    /// It had a hint.
    pub hinted: bool,
    /// More than one player has had a seat during it.
    shared: bool,
    pub ending: Option<Ending>,
}

/// How an attempt ended.
#[derive(Clone, Copy)]
pub struct Ending {
    /// The number of the input that ended it.
    pub input: u64,
    /// The player who ended it. The rest is his result, and the others get theirs from `result_of`.
    pub player: PlayerId,
    pub replay: ReplayId,
    pub turns: u32,
    pub points: Option<u32>,
    pub ranked: bool,
    pub medals: Medals,
}

impl<Carry: Clone + Default> Attempt<Carry> {
    fn carry(&self, player: PlayerId) -> Carry {
        let brought = self.carries.iter().find(|(owner, _)| *owner == player);
        brought.map(|(_, carry)| carry.clone()).unwrap_or_default()
    }
}

impl<G: Game> RoomState<G> {
    /// Begins an attempt, as input `number`. It fails only on a damaged world from a save file.
    pub fn enter(number: u64, entry: Entry<G>, level: Arc<LoadedLevel<G>>) -> Result<Self, Reason> {
        let Entry { opening, round, seed, seats, resumed } = entry;
        let seats: Vec<Seat> = seats.into_iter().map(Seat::from).collect();
        let attempt = Attempt {
            practice: resumed.is_some() || opening.terms.practice,
            shared: seats.len() > 1,
            ..Attempt::begin(number, opening)
        };
        let played = resumed.is_some() || attempt.stage > 1;
        let world = match resumed {
            Some(saved) => resume(&level, &attempt, &saved, &seats)?,
            None => start(&level, &attempt, &seats, Dice::new(attempt.terms.seed.unwrap_or(seed))),
        };
        let history = UndoHistory::default();
        Ok(Self { level, world, history, attempt, seats, round, last_input: number, played })
    }

    /// One player at the level's start, outside any room: for pictures, and for the solver.
    pub fn solo(level: Arc<LoadedLevel<G>>, seed: u64) -> Self {
        let link = Link { place: 0, version: VersionId(Uuid::nil()), next_place: None };
        let host = stored::Seat { here: true, ..stored::Seat::new(PlayerId::HOST, "".into()) };
        let entry = Entry::first(link, Clock::Turns, host, Luck { seed, salt: Uuid::nil() });
        Self::enter(1, entry, level).expect("only a saved world can be refused")
    }

    /// Applies the next input, which must not be `Enter`. An input that is denied changes nothing.
    pub fn apply(&mut self, input: &Input<G>, events: &mut Vec<G::Event>) -> Result<(), Denied> {
        let was_playing = self.status() == Status::Playing;
        match input {
            Input::Enter(_) => unreachable!("entering a level makes a new state"),
            Input::Join(player, nickname) => self.join(*player, nickname),
            Input::Leave(player) => self.leave(*player),
            Input::Back(player, tab) => self.set_presence(*player, Some(tab)),
            Input::Away(player) => self.set_presence(*player, None),
            Input::LongAway(player) => self.mark_long_away(*player),
            Input::Move(player, action) => self.step(*player, action, events)?,
            Input::Undo(_) => self.undo()?,
            Input::Restart(player) => self.restart(*player)?,
            Input::Hint(_) => (self.attempt.practice, self.attempt.hinted) = (true, true),
            Input::Saved => self.attempt.practice = true,
            Input::Refusal(_) => {}
            Input::Tick => self.world.tick(events),
        }
        self.last_input += 1;
        if let Some(seat) = input.mover().and_then(|player| self.seat_mut(player)) {
            seat.ack += 1;
            self.played |= !matches!(input, Input::Refusal(_));
        }
        match self.status() {
            Status::Playing => self.attempt.ending = None,
            _ if was_playing => self.end(input.mover()),
            _ => {}
        }
        Ok(())
    }

    /// Applies an input from the journal. If it is denied all the same, it counts as a refusal, so
    /// that later inputs and moves keep their numbers.
    pub fn apply_stored(&mut self, input: &Input<G>) {
        if let (Err(_), Some(player)) = (self.apply(input, &mut Vec::new()), input.mover()) {
            self.apply_stored(&Input::Refusal(player));
        }
    }

    fn step(
        &mut self,
        player: PlayerId,
        action: &G::Move,
        events: &mut Vec<G::Event>,
    ) -> Result<(), Denied> {
        self.require_playing()?;
        self.seat_on_level(player)?;
        let checkpoint = self.checkpoint_if_due();
        self.world.step(player, action, events)?;
        self.history.push(checkpoint, || Step::Move(action.clone()));
        Ok(())
    }

    fn restart(&mut self, player: PlayerId) -> Result<(), Reason> {
        match self.status() {
            Status::Won => return Err(game_over()),
            Status::Playing if player != self.host() && !self.guests_can_restart() => {
                return Err(host_only());
            }
            _ => {}
        }
        // A restart brings back a player who was out, and undo could not take him off the level.
        let can_be_undone = self.seats.iter().all(|seat| seat.on_level);
        let checkpoint = self.checkpoint_if_due();
        self.seats.iter_mut().for_each(|seat| seat.on_level = true);
        self.world = self.restarted(&self.world);
        self.round = self.round.wrapping_add(1);
        if can_be_undone {
            self.history.push(checkpoint, || Step::Restart);
        }
        Ok(())
    }

    /// Whether guests may do what otherwise only the host may, because he is long away.
    pub fn guests_can_restart(&self) -> bool {
        G::GUESTS_MAY_RESTART && self.seats.len() > 1 && self.seats[0].long_away
    }

    /// The level as it began. Unless the terms fix the seed, the dice are not reset, so that bad
    /// luck is not repeated.
    fn restarted(&self, world: &World<G>) -> World<G> {
        let dice = self.attempt.terms.seed.map_or_else(|| world.chance.clone(), Dice::new);
        start(&self.level, &self.attempt, &self.seats, dice)
    }

    fn end(&mut self, mover: Option<PlayerId>) {
        let first_on_level = self.seats.iter().find(|seat| seat.on_level).map(|seat| seat.player);
        let player = mover.or(first_on_level).unwrap_or(self.host());
        let (input, attempt) = (self.last_input, &self.attempt);
        let unaided = attempt.clock == Clock::Turns && !attempt.shared && !attempt.practice;
        let can_rank = self.level.summary.pack.is_some() && !attempt.terms.unranked;
        self.attempt.ending = Some(Ending {
            input,
            player,
            replay: ReplayId(Uuid::new_v5(&attempt.salt, &input.to_be_bytes())),
            turns: self.game().turn(),
            points: self.game().points(player),
            ranked: self.status() == Status::Won && unaided && can_rank,
            medals: self.medals(),
        });
    }

    /// What the attempt has earned, for all of its players alike.
    fn medals(&self) -> Medals {
        if self.status() != Status::Won || self.attempt.practice {
            return Medals::default();
        }
        let is_shortest = self.level.summary.best.is_some_and(|best| self.game().turn() <= best);
        Medals::of_win(self.game().has_all_gems(), is_shortest)
    }

    /// How the attempt ended for this player: with his own points and replay. A player who was not
    /// on the level has none, and gets the result of the one who ended it.
    pub fn result_of(&self, player: PlayerId) -> Option<Ending> {
        let ending = self.attempt.ending?;
        if player == ending.player || self.seat_on_level(player).is_err() {
            return Some(ending);
        }
        let name = [&ending.input.to_be_bytes()[..], &player.0.to_be_bytes()].concat();
        let replay = ReplayId(Uuid::new_v5(&self.attempt.salt, &name));
        Some(Ending { player, replay, points: self.game().points(player), ..ending })
    }

    pub fn require_playing(&self) -> Result<(), Reason> {
        if self.status() == Status::Playing { Ok(()) } else { Err(game_over()) }
    }

    fn is_solo(&self) -> bool {
        self.seats.len() == 1 && self.attempt.clock == Clock::Turns
    }

    fn require_solo(&self) -> Result<(), Reason> {
        if self.is_solo() {
            return Ok(());
        }
        Err(reason!("solo-only", "that is for one player, taking turns"))
    }

    /// Says why no hint can be given now, if that is so.
    pub fn allow_hint(&self) -> Result<(), Reason> {
        if self.attempt.terms.no_hints {
            return Err(switched_off());
        }
        self.require_solo().and(self.require_playing())
    }

    /// After a win, the place of the next level in the chain.
    pub fn next_place(&self) -> Option<u32> {
        self.attempt.link.next_place.filter(|_| self.status() == Status::Won)
    }

    /// The input that takes everyone who is still in the game to the next level.
    pub fn entry_to(&self, link: Link, luck: Luck) -> Entry<G> {
        let (mut seats, mut carries) = (Vec::new(), Vec::new());
        for seat in &self.seats {
            let carry = seat.on_level.then(|| self.game().carry(seat.player)).flatten();
            seats.push(stored::Seat { on_level: carry.is_some(), ..seat.into() });
            carries.extend(carry.map(|carry| (seat.player, carry)));
        }
        let Attempt { stage, clock, rules, terms, .. } = self.attempt;
        let stage = stage.saturating_add(1);
        let opening = stored::Opening {
            link: link.into(),
            stage,
            clock,
            rules,
            carries,
            salt: luck.salt,
            terms,
        };
        Entry { opening, round: self.round.wrapping_add(1), seed: luck.seed, seats, resumed: None }
    }

    /// A short hash of the result. It does not depend on the formats of views and saves.
    pub fn checksum(&self) -> String {
        let game = self.game();
        let standing = |player| (game.figure(player).map(|figure| figure.at), game.points(player));
        let players: Vec<_> = game.players().into_iter().map(standing).collect();
        let result = serde_json::json!([game.turn(), game.status(), self.world.chance, players]);
        hex::encode(&Sha256::digest(result.to_string())[..8])
    }

    pub fn progress(&self) -> Progress {
        let Attempt { link, first_input, clock, practice, .. } = self.attempt;
        let (turn, status, played) = (self.game().turn(), self.status(), self.played);
        Progress { version: link.version, first_input, clock, turn, status, practice, played }
    }

    pub fn game(&self) -> &G {
        &self.world.game
    }

    pub fn status(&self) -> Status {
        self.game().status()
    }

    pub fn level(&self) -> &Arc<LoadedLevel<G>> {
        &self.level
    }

    pub fn attempt(&self) -> &Attempt<G::Carry> {
        &self.attempt
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn last_input(&self) -> u64 {
        self.last_input
    }
}

fn start<G: Game>(
    level: &LoadedLevel<G>,
    attempt: &Attempt<G::Carry>,
    seats: &[Seat],
    dice: Dice,
) -> World<G> {
    let mut game = G::start(level.level.clone(), attempt.clock);
    game.set_rules(attempt.rules);
    let on_level = || seats.iter().filter(|seat| seat.on_level);
    on_level().for_each(|seat| game.join(seat.player, attempt.carry(seat.player)));
    on_level().filter(|seat| !seat.here).for_each(|seat| game.away(seat.player));
    on_level().filter(|seat| seat.long_away).for_each(|seat| game.long_away(seat.player));
    World::new(game, dice, attempt.clock)
}

/// A world from a save file. It must hold exactly these players, and none has connected yet.
fn resume<G: Game>(
    level: &LoadedLevel<G>,
    attempt: &Attempt<G::Carry>,
    saved: &serde_json::value::RawValue,
    seats: &[Seat],
) -> Result<World<G>, Reason> {
    let mut world = stored::read_world::<G>(&level.level, attempt.clock, attempt.rules, saved)?;
    if !world.game.players().iter().eq(seats.iter().map(|seat| &seat.player)) {
        return Err(damaged_save("its world does not hold just the player it names"));
    }
    seats.iter().for_each(|seat| world.game.away(seat.player));
    Ok(world)
}

pub fn host_only() -> Reason {
    reason!("host-only", "only the host can do that")
}

pub fn switched_off() -> Reason {
    reason!("switched-off", "that is switched off in this game")
}

fn game_over() -> Reason {
    reason!("game-over", "this level has ended")
}
