//! What strangers may use of this server: memory, connections, time and storage. Each has a total,
//! and a share for one address. `docs/limits.md` lists the bounds.
//!
//! Invariant: whatever is kept across an `await`, and can be large, holds a [`Share`] of the memory.

mod caller;
mod exceeded;
mod queues;
mod shares;
mod storage;

pub use caller::Caller;
pub use exceeded::{Exceeded, Resource};
pub use queues::AddressQueues;
#[cfg(test)]
pub use queues::MOST_WAITING;
pub use shares::{Share, Shares};

use crate::limits::Limits;
use governor::{DefaultKeyedRateLimiter, Quota};
use std::{net::IpAddr, num::NonZeroU32, time::Duration};
use storage::Storage;

pub const MIB: usize = 1 << 20;
/// File descriptors for the database, the log and refusals.
const OWN_DESCRIPTORS: usize = 96;
/// The microseconds of each second that one address's rooms may take on the async threads.
const QUICK_MICROSECONDS: NonZeroU32 = NonZeroU32::new(250_000).unwrap();

/// What an amount is needed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// An ordinary game.
    Play,
    /// Uploads, large answers and very large levels. They may fill only three quarters of a bound,
    /// so that ordinary games go on, even at the same address.
    Bulk,
}

impl Use {
    pub fn bulk_if(is_large: bool) -> Self {
        if is_large { Self::Bulk } else { Self::Play }
    }

    fn part_of(self, limit: usize, caller: Caller) -> usize {
        if self == Self::Bulk && caller != Caller::Trusted { limit / 4 * 3 } else { limit }
    }
}

pub struct Resources {
    /// Bytes that are held for a while: rooms, levels, sockets, bodies and answers.
    pub memory: Shares,
    /// Further bytes that the worker pool may use while it works.
    pub working_memory: usize,
    /// Open connections, with those that have become WebSockets.
    pub connections: Shares,
    pub sockets: Shares,
    pub storage: Storage,
    quick_time: DefaultKeyedRateLimiter<IpAddr>,
}

impl Resources {
    /// `descriptors` is how many files the process may have open.
    pub fn new(limits: &Limits, descriptors: usize) -> Self {
        // The last quarter is for the program, the database and the free memory that the allocator
        // keeps.
        let (held, working) = (limits.memory_mib * MIB / 12 * 5, limits.memory_mib * MIB / 3);
        let connections = descriptors.saturating_sub(OWN_DESCRIPTORS).max(descriptors / 2);
        // A browser opens up to six connections, and requests need some that are not sockets.
        let per_address = limits.sockets_per_address.saturating_mul(3).max(1000);
        let sockets = limits.sockets.min(connections - (connections / 10).min(1000));
        Self {
            memory: Shares::new(Resource::Memory, held, held / 2),
            working_memory: working,
            connections: Shares::new(Resource::Connections, connections, per_address),
            sockets: Shares::new(Resource::Connections, sockets, limits.sockets_per_address),
            storage: Storage::new(limits.storage_mib * MIB, limits.storage_mib_per_day * MIB),
            quick_time: DefaultKeyedRateLimiter::keyed(Quota::per_second(QUICK_MICROSECONDS)),
        }
    }

    /// Counts time that was spent on an async thread. False if the caller has used up his share.
    pub fn spend_quick_time(&self, time: Duration) -> bool {
        let Caller::Address(address) = Caller::current() else { return true };
        let microseconds = u32::try_from(time.as_micros()).ok().and_then(NonZeroU32::new);
        microseconds
            .is_none_or(|it| matches!(self.quick_time.check_key_n(&address, it), Ok(Ok(()))))
    }

    pub fn forget_quiet_addresses(&self) {
        self.quick_time.retain_recent();
        self.storage.forget_past_days();
    }
}

#[test]
fn sockets_leave_descriptors_for_requests_and_for_the_server_itself() {
    for descriptors in [256, 1024, 20_000, 1 << 20] {
        let resources = Resources::new(&Limits::default(), descriptors);
        assert!(resources.connections.total() + 64 < descriptors);
        assert!(resources.sockets.total() + 10 < resources.connections.total());
        assert!(resources.sockets.total() >= (descriptors / 2).min(20_000));
    }
}
