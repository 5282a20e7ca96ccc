//! The frames on their way to one socket. Adding one never waits, so no client can slow a room.

use crate::{
    resources::{Caller, Exceeded, Shares, Use},
    room::Frame,
};
use futures_channel::mpsc;

/// One commit can add a frame for each unanswered move of eight players. This is four times that.
const CAPACITY: usize = 1024;
/// This many frames of this size are included in the memory that every socket pays for.
const USUAL: (usize, usize) = (8, 8 << 10);

/// The outbox was full, and a frame was dropped. Nothing follows, because a later diff would not
/// fit what the client has.
#[derive(Debug)]
pub struct Overflow;

#[derive(Clone)]
pub(super) struct Outbox {
    frames: mpsc::UnboundedSender<Result<Frame, Overflow>>,
    /// The one whose socket this is.
    pub caller: Caller,
}

pub(super) type Frames = mpsc::UnboundedReceiver<Result<Frame, Overflow>>;

impl Outbox {
    pub fn new() -> (Self, Frames) {
        let (sender, frames) = mpsc::unbounded();
        (Self { frames: sender, caller: Caller::current() }, frames)
    }

    /// A frame that is large, or that waits behind many, holds a share of the memory until it is sent.
    pub fn pay_for(
        &self,
        frame: &mut Frame,
        memory: &Shares,
        what_for: Use,
    ) -> Result<(), Exceeded> {
        if let Frame::News(json) | Frame::Reply(json, _) = frame
            && (self.frames.len() > USUAL.0 || json.len() > USUAL.1)
        {
            *json = memory.take_for(self.caller, json.len(), what_for)?.kept_by(json.clone());
        }
        Ok(())
    }

    pub fn send(&self, frame: Frame) {
        if self.frames.len() < CAPACITY {
            let _ = self.frames.unbounded_send(Ok(frame));
        } else {
            let _ = self.frames.unbounded_send(Err(Overflow));
            self.frames.close_channel();
        }
    }
}

#[tokio::test]
async fn nothing_follows_a_lost_frame() {
    let (outbox, mut frames) = Outbox::new();
    (0..=CAPACITY).for_each(|_| outbox.send(Frame::News("early".into())));
    for _ in 0..CAPACITY {
        assert!(matches!(frames.recv().await, Ok(Ok(Frame::News(_)))));
    }
    outbox.send(Frame::News("late".into()));
    assert!(matches!(frames.recv().await, Ok(Err(Overflow))));
    assert!(frames.recv().await.is_err());
}
