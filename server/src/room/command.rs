//! What goes into a room.

use super::stored::{Luck, RoomRequest};
use crate::{
    level::{Link, LoadedLevel},
    protocol::{CloseReason, ToServer},
};
use plansza_engine::{Game, PlayerId, Verdict};
use std::{sync::Arc, time::Instant};

pub enum Command<G: Game> {
    /// The room has been loaded.
    Start,
    Connect(ConnectionId, Visitor),
    /// Each message gets exactly one reply, unless its connection is closed first.
    Message(ReplyTo, ToServer),
    Disconnect(ConnectionId),
    /// An HTTP route may have stored a request for this room.
    CheckRequests,
    /// The time that the room asked for has come.
    Wake,
    /// Write a snapshot now, because the inputs since the last one were slow to apply.
    Snapshot,
    /// Close every connection with this reason, and write a snapshot.
    Unload(CloseReason),

    /// The result of [`Job::ReadRequests`](super::Job::ReadRequests).
    RequestsRead(Vec<RoomRequest>, Vec<Occupant>),
    /// The result of [`Job::LoadLevel`](super::Job::LoadLevel).
    LevelLoaded(Link, Arc<LoadedLevel<G>>, Luck),
    /// The result of [`Job::Search`](super::Job::Search). Nothing, if the game has no solver.
    SearchEnded(Option<Verdict<G::Move>>),
}

/// The person in a seat. It is no part of the room's state, and no input holds it.
#[derive(Clone)]
pub struct Occupant {
    pub player: PlayerId,
    pub nickname: Arc<str>,
    pub banned: bool,
    /// The room refuses his moves that arrive after this time.
    pub closes: Option<Instant>,
}

/// Tells one socket from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConnectionId(pub u64);

/// Who is at the other end of a new connection. With `changes`, he gets lists as edits.
#[derive(Clone)]
pub enum Visitor {
    /// With `reconnect`, he gets the seat only if no other browser tab has taken it.
    Player {
        player: PlayerId,
        tab: String,
        reconnect: bool,
        changes: bool,
    },
    Watcher {
        follow: Option<PlayerId>,
        changes: bool,
    },
}

/// Where a message came from, and when.
#[derive(Clone, Copy)]
pub struct ReplyTo {
    pub connection: ConnectionId,
    pub received: Instant,
}
