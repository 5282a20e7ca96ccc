//! A socket's end of its connection to a room.

use super::{
    Node, Overflow,
    outbox::{Frames, Outbox},
    room_task,
    rooms::{Inbox, Notice},
};
use crate::{
    ids::RoomId,
    protocol::{CloseReason, ToServer},
    room::{ConnectionId, Frame, ReplyTo, Visitor},
    store::{Levels, Log},
};
use bytes::Bytes;
use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};
use tokio::time::Instant;

static CONNECTIONS: AtomicU64 = AtomicU64::new(0);

/// Dropping it disconnects from the room. So the seat is freed, no matter how the socket ends.
pub struct Connection {
    id: ConnectionId,
    inbox: Inbox,
    frames: Frames,
}

impl<S: Log + Levels> Node<S> {
    /// Loads the room if it is not loaded, and connects to it. Also gives the first view.
    pub async fn connect(
        self: &Arc<Self>,
        room: RoomId,
        visitor: Visitor,
    ) -> Result<(Connection, Bytes), CloseReason> {
        // A room that is just unloading drops the connection. The next try loads the room again.
        for _ in 0..3 {
            let start = || (!self.stopping.is_cancelled()).then(|| room_task::spawn(self, room));
            let inbox = self.rooms.find_or_start(room, start).ok_or(CloseReason::ShuttingDown)?;
            let (id, (outbox, frames)) =
                (ConnectionId(CONNECTIONS.fetch_add(1, Relaxed)), Outbox::new());
            inbox.send(Notice::Connect(id, Box::new(visitor.clone()), outbox));
            let mut connection = Connection { id, inbox, frames };
            match connection.frames.recv().await {
                Ok(Ok(Frame::News(view))) => return Ok((connection, view)),
                Ok(Ok(Frame::Close(reason))) => return Err(reason),
                _ => {}
            }
        }
        Err(CloseReason::Unavailable)
    }
}

impl Connection {
    /// The reply comes as a frame. If the room's task has ended, that frame closes the socket.
    pub fn send(&self, message: ToServer) {
        let reply_to = ReplyTo { connection: self.id, received: Instant::now().into_std() };
        self.inbox.send(Notice::Message(reply_to, message));
    }

    pub async fn next_frame(&mut self) -> Result<Frame, Overflow> {
        // A room that has gone without closing its connections has panicked.
        self.frames.recv().await.unwrap_or(Ok(Frame::Close(CloseReason::Unavailable)))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.inbox.send(Notice::Disconnect(self.id));
    }
}
