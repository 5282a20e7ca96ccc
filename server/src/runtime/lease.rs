//! The right to write a room. It lasts from the claim until the room is unloaded or the lease is lost.

use super::rooms::{Inbox, Notice};
use crate::{protocol::CloseReason, room::stored::Progress, store::Epoch};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

pub(super) struct Lease {
    pub epoch: Epoch,
    lost: OnceLock<CloseReason>,
    inbox: Inbox,
    progress: Mutex<Option<Progress>>,
}

impl Lease {
    pub fn new(epoch: Epoch, inbox: Inbox) -> Arc<Self> {
        Arc::new(Self { epoch, lost: OnceLock::new(), inbox, progress: None.into() })
    }

    /// How the game stands after the commits that have been submitted under this lease.
    pub fn progress(&self) -> MutexGuard<'_, Option<Progress>> {
        self.progress.lock().expect("nothing panics while it holds the progress")
    }

    /// From now on nothing is written or sent under this lease. So a room's stored inputs never
    /// have a gap, and its players never see what was not saved.
    pub fn lose(&self, reason: CloseReason) {
        if self.lost.set(reason).is_ok() {
            self.inbox.send(Notice::LeaseLost(reason));
        }
    }

    pub fn is_held(&self) -> bool {
        self.lost.get().is_none()
    }
}
