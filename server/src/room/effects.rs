//! What comes out of a room.

use super::{
    ConnectionId, RoomState,
    state::Ending,
    stored::{self, Input, Progress, RoomRequest},
};
use crate::{
    ids::{ReplayId, VersionId},
    level::LoadedLevel,
    protocol::CloseReason,
};
use bytes::Bytes;
use plansza_engine::{Game, PlayerId, Status};
use std::{sync::Arc, time::Instant};

#[must_use]
pub struct Effects<G: Game> {
    pub commit: Commit,
    /// These may be sent only after the commit, and all earlier commits, are on disk.
    pub frames: Vec<(ConnectionId, Frame)>,
    pub jobs: Vec<Job<G>>,
    /// When the room wants the command `Wake`. It replaces any earlier time.
    pub wake_at: Option<Instant>,
    /// This was the room's last command.
    pub unloaded: bool,
}

impl<G: Game> Effects<G> {
    pub(super) fn new() -> Self {
        let (commit, frames, jobs) = Default::default();
        Self { commit, frames, jobs, wake_at: None, unloaded: false }
    }
}

/// Work that needs the database or a lot of time. Its result comes back as a command.
pub enum Job<G: Game> {
    ReadRequests,
    /// Loads the level at this place in the room's chain.
    LoadLevel {
        place: u32,
    },
    /// Runs the solver for a hint. The room goes on with other commands meanwhile.
    Search {
        level: Arc<LoadedLevel<G>>,
        game: Box<G>,
        player: PlayerId,
    },
}

/// One message for one connection.
#[derive(Debug)]
pub enum Frame {
    /// JSON that the client did not ask for.
    News(Bytes),
    /// JSON that replies to a message, and the time when that message was received.
    Reply(Bytes, Instant),
    Close(CloseReason),
}

/// What a room wants saved: all of it or none.
#[derive(Clone, Default)]
pub struct Commit {
    last_input: u64,
    input_count: usize,
    /// A line of JSON for each input.
    inputs: Vec<u8>,
    pub records: Vec<Record>,
}

impl Commit {
    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty() && self.records.is_empty()
    }

    /// `number` must follow the number of the input that was added last.
    pub fn add_input<G: Game>(&mut self, number: u64, input: &Input<G>) {
        self.last_input = number;
        self.input_count += 1;
        self.inputs.reserve(32);
        serde_json::to_writer(&mut self.inputs, input).expect("inputs are plain data");
        self.inputs.push(b'\n');
    }

    /// The number and the JSON of each input.
    pub fn inputs(&self) -> impl Iterator<Item = (u64, &str)> {
        let lines = str::from_utf8(&self.inputs).expect("JSON is UTF-8");
        (self.last_input + 1 - self.input_count as u64..).zip(lines.split_terminator('\n'))
    }

    pub fn input_count(&self) -> usize {
        self.input_count
    }

    pub fn input_bytes(&self) -> usize {
        self.inputs.len()
    }
}

/// What a room saves besides its inputs.
#[derive(Clone)]
pub enum Record {
    Snapshot {
        last_input: u64,
        compressed: Vec<u8>,
    },
    /// The room has gone on to this level.
    Entered(VersionId),
    Ended(Box<ReplayRecord>),
    /// Another player's result of an attempt that has ended. Writing it twice does no harm.
    SharedResult(Box<SharedResult>),
    /// How many are connected.
    Present {
        players: u32,
        watchers: u32,
    },
    /// The request can be deleted.
    Handled(RoomRequest),
    /// The snapshot holds every input, and the room's lease ends.
    Unloaded(Progress),
}

impl Record {
    pub fn snapshot(last_input: u64, json: &str) -> Self {
        Self::Snapshot { last_input, compressed: stored::compress(json) }
    }
}

/// An attempt that has ended: which inputs it had, and what came of them.
#[derive(Clone)]
pub struct ReplayRecord {
    pub version: VersionId,
    pub first_input: u64,
    pub ending: Ending,
    pub won: bool,
    pub hinted: bool,
    pub checksum: String,
}

impl ReplayRecord {
    /// The record of the attempt, if the last input has ended it.
    pub(super) fn if_just_ended<G: Game>(state: &RoomState<G>) -> Option<Box<Self>> {
        let attempt = state.attempt();
        let ending = attempt.ending.filter(|ending| ending.input == state.last_input())?;
        Some(Box::new(Self {
            version: attempt.link.version,
            first_input: attempt.first_input,
            ending,
            won: state.status() == Status::Won,
            hinted: attempt.hinted,
            checksum: state.checksum(),
        }))
    }
}

/// What differs between a player's result and that of the player who ended the attempt.
#[derive(Clone)]
pub struct SharedResult {
    /// The replay of the player who ended the attempt.
    pub ended_in: ReplayId,
    pub own: Ending,
    pub won: bool,
}

impl SharedResult {
    /// A record for each of the others who were on the level, if the attempt has ended.
    pub(super) fn records<G: Game>(state: &RoomState<G>) -> impl Iterator<Item = Record> {
        state.seats().iter().filter_map(|seat| {
            let ended_in = state.attempt().ending?.replay;
            let own = state.result_of(seat.player).filter(|own| own.replay != ended_in)?;
            let won = state.status() == Status::Won;
            Some(Record::SharedResult(Box::new(Self { ended_in, own, won })))
        })
    }
}
