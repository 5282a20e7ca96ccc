//! Whose share pays for the work of a task.

use std::{
    cell::Cell,
    net::{IpAddr, Ipv6Addr},
};

tokio::task_local! {
    static CURRENT: Cell<Caller>;
}

/// A request's task runs for its sender. A room's runs for the first player who connects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Caller {
    Address(IpAddr),
    /// A caller who is limited only by the server's totals: the admin, the server itself, and
    /// anyone under `--no-rate-limits`.
    Trusted,
}

impl Caller {
    /// An IPv6 address counts as its /64, since one computer can use every address in it.
    pub fn at(address: IpAddr) -> Self {
        Self::Address(match address.to_canonical() {
            IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
            v4 => v4,
        })
    }

    pub fn current() -> Self {
        CURRENT.try_with(Cell::get).unwrap_or(Self::Trusted)
    }

    /// Makes him the current caller while `work` runs. A task that it spawns does not inherit him.
    pub fn pays_for<F: Future>(self, work: F) -> impl Future<Output = F::Output> {
        CURRENT.scope(Cell::new(self), work)
    }

    /// For work that other callers wait for, such as filling a cache. It must not wait in the queues
    /// of the one who happened to ask first. Its own lock must keep it from running many times at once.
    pub fn for_all<F: Future>(work: F) -> impl Future<Output = F::Output> {
        Self::Trusted.pays_for(work)
    }

    /// Makes him the current caller for the rest of this task's work.
    pub fn pays_from_now_on(self) {
        let _ = CURRENT.try_with(|current| current.set(self));
    }
}
