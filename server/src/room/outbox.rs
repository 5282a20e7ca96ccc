//! The frames on their way to one socket. Putting one in never waits, so no client can slow a room.

use crate::protocol::Farewell;
use axum::extract::ws::Utf8Bytes;
use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Instant,
};
use tokio::sync::mpsc;

/// More than eight players' unanswered moves can put there in one commit.
const CAPACITY: usize = 1024;

pub enum Frame {
    News(Utf8Bytes),
    /// The reply to a message, and when that came in.
    Reply(Utf8Bytes, Instant),
    Farewell(Farewell),
}

#[derive(Clone)]
pub struct Outbox {
    frames: mpsc::Sender<Frame>,
    overflowed: Arc<AtomicBool>,
}

/// The socket's end of an [`Outbox`].
pub struct Mail {
    frames: mpsc::Receiver<Frame>,
    overflowed: Arc<AtomicBool>,
}

impl Outbox {
    pub(super) fn new() -> (Self, Mail) {
        let ((sender, receiver), overflowed) =
            (mpsc::channel(CAPACITY), Arc::<AtomicBool>::default());
        (
            Self { frames: sender, overflowed: overflowed.clone() },
            Mail { frames: receiver, overflowed },
        )
    }

    pub(super) fn put(&self, frame: Frame) {
        if let Err(mpsc::error::TrySendError::Full(_)) = self.frames.try_send(frame) {
            self.overflowed.store(true, Relaxed);
        }
    }
}

impl Mail {
    /// Nothing, once a frame has been lost: later diffs would not fit what the client has.
    pub async fn next(&mut self) -> Option<Frame> {
        // A room that has gone without a word has panicked.
        let frame = self.frames.recv().await.unwrap_or(Frame::Farewell(Farewell::Unavailable));
        (!self.overflowed.load(Relaxed)).then_some(frame)
    }
}
