//! What a running room costs the address that had it loaded: memory, storage and time.

use crate::{
    resources::{Exceeded, Resources, Share, Use},
    room::{Commit, Record},
};
use std::time::Duration;
use tokio::time::Instant;

/// The room's task, its queues and its views.
const ROOM_BYTES: usize = 12 << 10;
/// Memory and storage are taken in steps of this, so that few commands need a lock.
const STEP: usize = 2 << 10;
/// A row of the database, with its entries in the indexes.
const ROW_BYTES: usize = 160;
/// A fold adds a row for each room that has had inputs, and folds come about this often.
const FOLD_TIME: Duration = Duration::from_secs(30);
/// An ordinary room never stores more than this at once.
const LARGE_COMMIT: usize = 64 << 10;
/// A command that takes less is not counted. The limit on messages bounds those.
const NEGLIGIBLE: Duration = Duration::from_micros(50);

pub(super) struct RoomBill {
    memory: Share,
    /// Storage that is paid for, and not yet used.
    credit: usize,
    /// A snapshot takes the place of the last, so only its growth counts.
    snapshot_bytes: usize,
    next_fold: Option<Instant>,
    /// The address has used up its time on the async threads, so even quick work needs a worker.
    pub is_throttled: bool,
}

impl RoomBill {
    pub fn new(memory: Share, snapshot_bytes: usize) -> Self {
        Self { memory, credit: 0, snapshot_bytes, next_fold: None, is_throttled: false }
    }

    pub fn pay_for_memory(&mut self, bytes: usize, what_for: Use) -> Result<(), Exceeded> {
        let (needed, held) = ((ROOM_BYTES + bytes).next_multiple_of(STEP), self.memory.amount());
        if needed > held || needed < held / 2 {
            self.memory.resize(needed, what_for)
        } else {
            Ok(())
        }
    }

    pub fn pay_for_commit(
        &mut self,
        commit: &Commit,
        now: Instant,
        resources: &Resources,
    ) -> Result<(), Exceeded> {
        // Compression makes inputs at least this much smaller.
        let mut bytes = commit.input_bytes() / 3;
        if bytes > 0 && self.next_fold.is_none_or(|next| next <= now) {
            (bytes, self.next_fold) = (bytes + ROW_BYTES, Some(now + FOLD_TIME));
        }
        for record in &commit.records {
            bytes += match record {
                Record::Snapshot { compressed, .. } => {
                    let before = std::mem::replace(&mut self.snapshot_bytes, compressed.len());
                    compressed.len().saturating_sub(before)
                }
                Record::Ended(_) | Record::SharedResult(_) => 4 * ROW_BYTES,
                // A player who connects also gives a text of his own, which does not compress.
                Record::Entered(_) | Record::Present { .. } => ROW_BYTES,
                _ => 0,
            };
        }
        if bytes > self.credit {
            resources.storage.spend(bytes + STEP / 4, Use::bulk_if(bytes > LARGE_COMMIT))?;
            self.credit += bytes + STEP / 4;
        }
        self.credit -= bytes;
        Ok(())
    }

    pub fn pay_for_time(&mut self, time: Duration, resources: &Resources) {
        self.is_throttled = time > NEGLIGIBLE && !resources.spend_quick_time(time);
    }
}
