//! A room, as a synchronous state machine: a [`Command`] and the time go in, and [`Effects`] come
//! out. `runtime/room_task.rs` runs it.
//!
//! Invariant: nothing here waits, reads a clock, draws a random number, or knows a socket or a
//! database. Whatever must wait is a [`Job`], and its result comes back as a command.

mod audience;
mod command;
mod connections;
mod effects;
mod hints;
mod moves;
mod orders;
mod replay;
mod requests;
mod state;
pub mod stored;
#[cfg(test)]
pub mod tests;
mod timers;
mod view;

pub use command::{Command, ConnectionId, Occupant, ReplyTo, Visitor};
pub use effects::{Commit, Effects, Frame, Job, Record, ReplayRecord, SharedResult};
pub use moves::contest_over;
pub use replay::ReplayBuilder;
pub use state::{RoomState, SEATS, host_only, switched_off};

use crate::{
    level::{Link, LoadedLevel},
    protocol::{CloseReason, ToServer},
};
use audience::{Audience, Update};
use hints::Hints;
use moves::PlayerMove;
use orders::Orders;
use plansza_engine::{Denied, Game, PlayerId};
use requests::Requests;
use std::{
    collections::VecDeque,
    mem::take,
    sync::Arc,
    time::{Duration, Instant},
};
use stored::{Input, Luck, Progress};
use timers::Timers;
use view::LiveKeys;

/// What the server allows a room.
#[derive(Clone, Copy)]
pub struct Settings {
    pub most_watchers: u32,
    /// How long the real-time clock runs without a move.
    pub pause_after: Duration,
    /// How long the room stays loaded with nobody connected.
    pub unload_after: Duration,
}

pub struct Room<G: Game> {
    settings: Settings,
    /// What the inputs have made. Only this part is stored.
    state: RoomState<G>,
    occupants: Arc<[Occupant]>,
    audience: Audience<G>,
    /// Moves that wait for the next turn of the real-time clock, or for a job.
    held_moves: VecDeque<PlayerMove>,
    hints: Hints<G::Move>,
    orders: Orders<G>,
    timers: Timers,
    requests: Requests,
    /// Who began this round by restarting the level, if that was since the room was loaded.
    restarted_by: Option<PlayerId>,
    /// The last input that the stored snapshot holds.
    snapshot_input: u64,
    waiting_for: Option<Wait>,
    /// What the next call of `take_effects` hands over.
    effects: Effects<G>,
}

/// A job that must be done before any other command, and who waits for it.
enum Wait {
    NextLevel { winning_move: Option<ReplyTo> },
    Requests { guest: Option<Box<(ConnectionId, Visitor)>> },
}

impl<G: Game> Room<G> {
    /// A room that has just been loaded under this epoch. Its first command must be `Start`.
    pub fn new(state: RoomState<G>, snapshot_input: u64, epoch: i64, settings: Settings) -> Self {
        Self {
            settings,
            state,
            occupants: Arc::default(),
            audience: Audience::new(),
            held_moves: VecDeque::new(),
            hints: Hints::new(),
            orders: Orders::new(),
            timers: Timers::default(),
            requests: Requests::new(epoch),
            restarted_by: None,
            snapshot_input,
            waiting_for: None,
            effects: Effects::new(),
        }
    }

    pub fn handle(&mut self, command: Command<G>, now: Instant) -> Effects<G> {
        let was_waiting = self.is_waiting();
        match command {
            Command::Start => self.start(),
            Command::Connect(connection, visitor) => self.connect(connection, visitor),
            Command::Message(reply_to, message) => self.handle_message(reply_to, message),
            Command::Disconnect(connection) => self.disconnect(connection, None),
            Command::CheckRequests => self.read_requests(None),
            Command::Wake => self.wake(now),
            Command::Snapshot => self.snapshot(),
            Command::Unload(reason) => self.unload(reason),
            Command::RequestsRead(requests, occupants) => self.handle_requests(requests, occupants),
            Command::LevelLoaded(link, level, luck) => self.enter_level(link, level, luck),
            Command::SearchEnded(verdict) => self.end_search(verdict),
        }
        if was_waiting && !self.is_waiting() {
            self.retry_held_moves();
        }
        self.set_timers(now);
        self.take_effects()
    }

    /// While this is true, the next command must be the result of a job.
    pub fn is_waiting(&self) -> bool {
        self.waiting_for.is_some()
    }

    /// How the game stands after the commits that have been handed over. Nothing while the room
    /// holds a commit back.
    pub fn progress(&self) -> Option<Progress> {
        (!self.is_waiting()).then(|| self.state.progress())
    }

    /// Whether this command could take a millisecond or more, even in a game that is not heavy.
    pub fn is_slow(&self, command: &Command<G>) -> bool {
        match command {
            Command::Message(_, ToServer::Move { action, .. }) => moves::is_slow::<G>(action),
            Command::Message(_, ToServer::Plan { .. } | ToServer::Choices { .. }) => true,
            Command::SearchEnded(_) => self.held_moves.len() > 1,
            _ => false,
        }
    }

    pub fn state(&self) -> &RoomState<G> {
        &self.state
    }

    fn take_effects(&mut self) -> Effects<G> {
        let wake_at = self.timers.next();
        if self.is_waiting() {
            // The commit waits too, so that a win and the next level are saved together.
            return Effects { jobs: take(&mut self.effects.jobs), wake_at, ..Effects::new() };
        }
        let effects = std::mem::replace(&mut self.effects, Effects::new());
        Effects { frames: self.audience.take_frames(), wake_at, ..effects }
    }

    /// Applies an input and adds it to the commit. An input that is denied changes nothing.
    fn try_apply(&mut self, input: &Input<G>) -> Result<(), Denied> {
        let events = self.audience.unshown_events();
        let earlier = events.len();
        self.state.apply(input, events)?;
        self.orders.follow(self.state.game(), input, &events[earlier..]);
        let commit = &mut self.effects.commit;
        commit.add_input(self.state.last_input(), input);
        if let Some(replay) = ReplayRecord::if_just_ended(&self.state) {
            commit.records.push(Record::Ended(replay));
            commit.records.extend(SharedResult::records(&self.state));
        }
        if input.replaces_world() {
            self.restarted_by = input.mover().filter(|_| matches!(input, Input::Restart(_)));
        }
        Ok(())
    }

    /// For an input of a kind that is never denied.
    fn apply(&mut self, input: Input<G>) {
        self.try_apply(&input).expect("only a move can be denied");
    }

    /// Builds the frames that tell everyone what has changed. The frame for `reply_to` answers his
    /// move. After a win that leads to another level, that level is loaded first.
    fn show(&mut self, update: Update, reply_to: Option<ReplyTo>) {
        if let Some(place) = self.state.next_place() {
            if !self.is_waiting() {
                self.waiting_for = Some(Wait::NextLevel { winning_move: reply_to });
                self.effects.jobs.push(Job::LoadLevel { place });
            }
            return;
        }
        self.audience.show(&self.state, &self.live_keys(), update, reply_to);
        if self.state.last_input() >= self.snapshot_input + self.inputs_per_snapshot() {
            self.snapshot();
        }
    }

    fn live_keys(&self) -> LiveKeys {
        LiveKeys {
            occupants: self.occupants.clone(),
            round: Some(self.state.round()),
            watchers: self.audience.watchers(),
            paused: self.is_paused(),
            hint: self.hints.shown(),
            orders: self.orders.progress(),
            restarted_by: self.restarted_by,
            guests_can_restart: self.state.guests_can_restart(),
        }
    }

    fn enter_level(&mut self, link: Link, level: Arc<LoadedLevel<G>>, luck: Luck) {
        let Some(Wait::NextLevel { winning_move }) = self.waiting_for.take() else { return };
        self.audience.keep_finales(&self.state, &self.live_keys());
        let (number, entry) = (self.state.last_input() + 1, self.state.entry_to(link, luck));
        self.effects.commit.add_input(number, &Input::Enter(Box::new(entry.clone())));
        self.effects.commit.records.push(Record::Entered(link.version));
        self.state =
            RoomState::enter(number, entry, level).expect("only a saved world can be refused");
        self.hints.forget();
        self.orders = Orders::new();
        self.restarted_by = None;
        self.show(Update::View, winning_move);
    }

    /// From 300 to 700. It differs between rooms, so that a class does not write all its snapshots
    /// in the same commit.
    fn inputs_per_snapshot(&self) -> u64 {
        300 + self.state.attempt().salt.as_u64_pair().1 % 400
    }

    fn snapshot(&mut self) {
        if self.snapshot_input < self.state.last_input() {
            self.snapshot_input = self.state.last_input();
            let json = self.state.snapshot().json();
            self.effects.commit.records.push(Record::snapshot(self.snapshot_input, &json));
        }
    }

    fn unload(&mut self, reason: CloseReason) {
        for connection in self.audience.connections() {
            self.audience.close(connection, reason);
        }
        self.snapshot();
        self.waiting_for = None;
        self.effects.commit.records.push(Record::Unloaded(self.state.progress()));
        self.effects.unloaded = true;
    }
}
