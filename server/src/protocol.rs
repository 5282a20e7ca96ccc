//! The messages of `/ws/{room}`. `docs/protocol.md` is their manual.

use crate::{games::GameKind, ids::ReplayId, library::LevelInfo};
use axum::extract::ws::Utf8Bytes;
use plansza_engine::{Clock, PlayerId, Pos, Reason, Wish, keyed, reason};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::Arc;
use ts_rs::TS;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum ToServer {
    /// Takes a seat, or starts watching.
    Hello(Hello),
    /// Makes a move. Only the room knows which moves its game has.
    Move { seq: u64, r#move: Value },
    /// Asks where a move or a walk would lead.
    Preview(Wish<Value>),
    /// Points at a cell.
    Ping { at: Pos },
    /// Watches another player.
    Follow { player: PlayerId },
}

#[derive(Debug, Deserialize)]
pub struct Hello {
    pub session: Option<String>,
    /// Tells one tab from another.
    pub client: Option<String>,
    #[serde(default)]
    pub reconnect: bool,
    pub follow: Option<PlayerId>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum ToClient<Keys = ()> {
    /// Replaces everything the player can see.
    View {
        #[serde(skip_serializing_if = "Option::is_none")]
        ack: Option<u64>,
        #[serde(flatten)]
        keys: Keys,
    },
    /// Applies on top of the previous view or diff.
    Diff {
        #[serde(skip_serializing_if = "Option::is_none")]
        ack: Option<u64>,
        #[serde(flatten)]
        keys: Keys,
    },
    /// That move changed nothing.
    Refused {
        ack: u64,
        #[serde(flatten)]
        reason: Reason,
    },
    /// The wish again, and its route.
    Preview(Keys),
    /// Someone points at a cell.
    Ping {
        player: PlayerId,
        #[serde(flatten)]
        place: Place,
    },
    /// The message was not understood, or the socket is about to close.
    Error(Reason),
    /// The server is still there.
    Pulse,
}

impl<Keys: Serialize> ToClient<Keys> {
    pub fn json(&self) -> String {
        let mut json = Vec::with_capacity(320);
        serde_json::to_writer(&mut json, self).expect("frames are plain data");
        String::from_utf8(json).expect("JSON is UTF-8")
    }

    pub fn text(&self) -> Utf8Bytes {
        self.json().into()
    }
}

/// The keys that only a view has.
#[derive(Serialize, TS)]
pub struct ViewKeys {
    pub game: GameKind,
    pub clock: Clock,
    pub level: Stage,
    /// Whose view this is.
    pub me: PlayerId,
}

/// A level, as one step of a game.
#[derive(Serialize, TS)]
pub struct Stage {
    #[serde(flatten)]
    pub info: LevelInfo,
    /// Counts this game's levels from 1.
    pub stage: u32,
    /// A win here ends the game.
    pub last: bool,
}

/// The keys of a view or diff that tell of the room, not of the world.
#[derive(PartialEq, Serialize, TS)]
pub struct RoomKeys {
    pub players: Vec<Player>,
    pub watchers: u32,
    pub practice: bool,
    pub can_undo: bool,
    pub paused: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub hint: Option<Hint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub result: Option<LevelResult>,
}
keyed!(RoomKeys { players, watchers, practice, can_undo, paused, hint, result });

#[derive(PartialEq, Serialize, TS)]
pub struct Player {
    pub id: PlayerId,
    pub nickname: Arc<str>,
    /// From 0 to 7.
    pub colour: u8,
    /// He is connected.
    pub here: bool,
    #[serde(flatten)]
    pub place: Place,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub waiting: bool,
}

/// Where something is: exactly inside the window, and only roughly outside it.
#[derive(Default, PartialEq, Serialize, TS)]
pub struct Place {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub at: Option<Pos>,
    /// Past which edges of the window it lies: -1, 0 or 1, across and down.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub towards: Option<(i8, i8)>,
}

#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub enum Hint {
    Winnable {
        #[serde(rename = "move")]
        #[ts(type = "unknown")]
        next: Value,
    },
    Unwinnable,
}

/// How a level ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct LevelResult {
    pub replay: ReplayId,
    pub turns: u32,
    pub points: Option<u32>,
    pub ranked: bool,
}

/// Why the server closes a socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Farewell {
    OutOfOrder,
    NoHello,
    MessageTooLarge,
    NotSaved,
    Unavailable,
    Moved,
    ShuttingDown,
    TooManySockets,
    TooManyWatchers,
    UnknownRoom,
    UnknownSession,
    DamagedRoom,
    Replaced,
    Removed,
    Closed,
}

impl Farewell {
    pub fn reason(self) -> Reason {
        match self {
            Self::OutOfOrder => reason!("out-of-order", "a move's seq was skipped"),
            Self::NoHello => reason!("no-hello", "the first message must be a prompt hello"),
            Self::MessageTooLarge => reason!("message-too-large", "the message is too large"),
            Self::NotSaved => reason!("not-saved", "the server can't save moves just now"),
            Self::Unavailable => reason!("unavailable", "the server can't do that just now"),
            Self::Moved => reason!("moved", "another node has taken this room"),
            Self::ShuttingDown => reason!("shutting-down", "the server is stopping"),
            Self::TooManySockets => reason!("too-many-sockets", "there are too many connections"),
            Self::TooManyWatchers => reason!("too-many-watchers", "too many people are watching"),
            Self::UnknownRoom => reason!("unknown-room", "there is no such room"),
            Self::UnknownSession => reason!("unknown-session", "there is no game with this ID"),
            Self::DamagedRoom => reason!("damaged-room", "this game's saved state can't be read"),
            Self::Replaced => reason!("replaced", "this game has been opened in another tab"),
            Self::Removed => reason!("removed", "the host has removed you from this game"),
            Self::Closed => reason!("closed", "an admin has closed this room"),
        }
    }
}

pub fn bad_message(cause: impl ToString) -> Reason {
    let cause: String = cause.to_string().chars().take(200).collect();
    reason!("bad-message", "the message was not understood: {cause}", cause = cause)
}
