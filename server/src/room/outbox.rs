//! The frames on their way to one socket. Putting one in never waits, so no client can slow a room.

use crate::protocol::Farewell;
use axum::extract::ws::Utf8Bytes;
use futures_channel::mpsc;
use std::time::Instant;

/// More than eight players' unanswered moves can put there in one commit.
const CAPACITY: usize = 1024;

pub enum Frame {
    News(Utf8Bytes),
    /// The reply to a message, and when that came in.
    Reply(Utf8Bytes, Instant),
    Farewell(Farewell),
    /// A frame found no room. It is the last, since later diffs would not fit what the client has.
    Overflow,
}

#[derive(Clone)]
pub struct Outbox(mpsc::UnboundedSender<Frame>);

/// The socket's end of an [`Outbox`].
pub struct Mail(mpsc::UnboundedReceiver<Frame>);

impl Outbox {
    pub(super) fn new() -> (Self, Mail) {
        let (sender, receiver) = mpsc::unbounded();
        (Self(sender), Mail(receiver))
    }

    pub(super) fn put(&self, frame: Frame) {
        if self.0.len() < CAPACITY {
            let _ = self.0.unbounded_send(frame);
        } else {
            let _ = self.0.unbounded_send(Frame::Overflow);
            self.0.close_channel();
        }
    }
}

impl Mail {
    pub async fn next(&mut self) -> Frame {
        // A room that has gone without a word has panicked.
        self.0.recv().await.unwrap_or(Frame::Farewell(Farewell::Unavailable))
    }
}

#[tokio::test]
async fn nothing_follows_a_lost_frame() {
    let (outbox, mut mail) = Outbox::new();
    (0..=CAPACITY).for_each(|_| outbox.put(Frame::News("early".into())));
    for _ in 0..CAPACITY {
        assert!(matches!(mail.next().await, Frame::News(_)));
    }
    outbox.put(Frame::News("late".into()));
    assert!(matches!(mail.next().await, Frame::Overflow));
    assert!(matches!(mail.next().await, Frame::Farewell(_)));
}
