//! What a running room costs its caller: memory, storage and time.
//!
//! A watcher pays for a room only until a player connects. So no stranger can end a game, either by
//! using up his own share or by using up the player's.

use crate::{
    resources::{Caller, Exceeded, Resources, Share, Use},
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
    is_paid_by_a_player: bool,
    /// Storage that is paid for, and not yet used.
    credit: usize,
    /// A snapshot replaces the previous one, so only its growth counts.
    snapshot_bytes: usize,
    next_fold: Option<Instant>,
    /// The address has used up its time on the async threads, so even quick work needs a worker.
    pub is_throttled: bool,
}

impl RoomBill {
    pub fn new(memory: Share, snapshot_bytes: usize) -> Self {
        Self {
            memory,
            is_paid_by_a_player: false,
            credit: 0,
            snapshot_bytes,
            next_fold: None,
            is_throttled: false,
        }
    }

    /// If he is the first, he pays from now on.
    pub fn player_connects(&mut self, player: Caller, resources: &Resources) {
        if !std::mem::replace(&mut self.is_paid_by_a_player, true) && player != Caller::current() {
            player.pays_from_now_on();
            // The next payment makes it as large as it must be.
            self.memory = resources.memory.none_for(player);
        }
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
        // Compression makes a run of inputs about this much smaller.
        let mut bytes = commit.input_bytes() / 6;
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
                Record::Entered(_) => 2 * ROW_BYTES,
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
