//! The errors with which the server closes a socket.

use crate::resources::Exceeded;
use plansza_engine::{Reason, reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseReason {
    OutOfOrder,
    NoHello,
    MessageTooLarge,
    NotSaved,
    Unavailable,
    Moved,
    ShuttingDown,
    TooManySockets,
    TooManyWatchers,
    Exceeded(Exceeded),
    UnknownRoom,
    UnknownSession,
    DamagedRoom,
    Replaced,
    Removed,
    /// The session is gone, because its player was removed while he was not connected.
    RemovedEarlier,
    Left,
    Closed,
    Banned,
    SolveItFirst,
}

impl From<Exceeded> for CloseReason {
    fn from(exceeded: Exceeded) -> Self {
        Self::Exceeded(exceeded)
    }
}

impl CloseReason {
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
            Self::Exceeded(exceeded) => exceeded.reason(),
            Self::UnknownRoom => reason!("unknown-room", "there is no such room"),
            Self::UnknownSession => reason!("unknown-session", "there is no game with this ID"),
            Self::DamagedRoom => reason!("damaged-room", "this game's saved state can't be read"),
            Self::Replaced => reason!("replaced", "this game has been opened in another tab"),
            Self::Removed => reason!("removed", "the host has removed you from this game"),
            // Clients of the first release expect the code of any other unknown session here.
            Self::RemovedEarlier => Reason {
                args: [("why".into(), "removed".into())].into(),
                message: Self::Removed.reason().message,
                ..Self::UnknownSession.reason()
            },
            Self::Left => reason!("left", "you have left this game"),
            Self::Closed => reason!("closed", "an admin has closed this room"),
            Self::Banned => reason!("banned", "an admin has banned this profile"),
            Self::SolveItFirst => reason!(
                "solve-it-first",
                "that would give away a daily puzzle; solve it first, or wait until its day is over"
            ),
        }
    }
}
