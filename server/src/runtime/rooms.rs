//! The rooms that this node has loaded or is loading, and how to reach their tasks.

use super::{lease::Lease, outbox::Outbox};
use crate::{
    ids::RoomId,
    protocol::{CloseReason, ToServer},
    room::{ConnectionId, ReplyTo, Visitor},
};
use futures_channel::mpsc;
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard},
};

#[derive(Default)]
pub struct Rooms(Mutex<BTreeMap<RoomId, Handle>>);

struct Handle {
    inbox: Inbox,
    /// Set once the room has been claimed.
    lease: Option<Arc<Lease>>,
}

/// What other tasks tell a room's task.
pub(super) enum Notice {
    Connect(ConnectionId, Box<Visitor>, Outbox),
    Message(ReplyTo, ToServer),
    Disconnect(ConnectionId),
    CheckRequests,
    ShutDown,
    LeaseLost(CloseReason),
}

/// It needs no limit of its own, because a socket with too many unanswered messages is not read.
/// It is not one of Tokio's channels: those keep blocks of 32 slots, and with thousands of rooms
/// that costs memory, and a cache miss for every move.
#[derive(Clone)]
pub(super) struct Inbox(mpsc::UnboundedSender<Notice>);
pub(super) type Notices = mpsc::UnboundedReceiver<Notice>;

impl Inbox {
    pub fn new() -> (Self, Notices) {
        let (sender, notices) = mpsc::unbounded();
        (Self(sender), notices)
    }

    /// If the room's task has ended, the notice is dropped.
    pub fn send(&self, notice: Notice) {
        let _ = self.0.unbounded_send(notice);
    }
}

impl Rooms {
    fn handles(&self) -> MutexGuard<'_, BTreeMap<RoomId, Handle>> {
        self.0.lock().expect("nothing panics while it holds the rooms")
    }

    /// The room's inbox. If the room has no task, `start` is called to start one, and may decline.
    pub(super) fn find_or_start(
        &self,
        room: RoomId,
        start: impl FnOnce() -> Option<Inbox>,
    ) -> Option<Inbox> {
        let mut handles = self.handles();
        if let Some(handle) = handles.get(&room) {
            return Some(handle.inbox.clone());
        }
        let inbox = start()?;
        handles.insert(room, Handle { inbox: inbox.clone(), lease: None });
        Some(inbox)
    }

    pub(super) fn set_lease(&self, lease: &Arc<Lease>) {
        if let Some(handle) = self.handles().get_mut(&lease.epoch.room) {
            handle.lease = Some(lease.clone());
        }
    }

    pub(super) fn remove(&self, room: RoomId) {
        self.handles().remove(&room);
    }

    pub(super) fn lease(&self, room: RoomId) -> Option<Arc<Lease>> {
        self.handles().get(&room)?.lease.clone()
    }

    pub(super) fn leases(&self) -> Vec<Arc<Lease>> {
        self.handles().values().filter_map(|handle| handle.lease.clone()).collect()
    }

    pub(super) fn unload_all(&self) {
        self.handles().values().for_each(|handle| handle.inbox.send(Notice::ShutDown));
    }

    /// If the room is on this node, it reads its requests before it handles any later message.
    pub fn check_requests(&self, room: RoomId) {
        if let Some(handle) = self.handles().get(&room) {
            handle.inbox.send(Notice::CheckRequests);
        }
    }

    /// Ends the task of a room that has been deleted. Other nodes find out when they poll.
    pub fn forget_deleted(&self, room: RoomId) {
        if let Some(lease) = self.lease(room) {
            lease.lose(CloseReason::UnknownRoom);
        }
    }

    /// If the room is on this node, it is loaded again. Its players reconnect by themselves.
    pub fn reload(&self, room: RoomId) {
        if let Some(lease) = self.lease(room) {
            lease.lose(CloseReason::Moved);
        }
    }

    pub fn count(&self) -> usize {
        self.handles().len()
    }
}
