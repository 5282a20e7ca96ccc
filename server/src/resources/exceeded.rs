//! The error that says which limit was reached.

use super::MIB;
use plansza_engine::{Reason, reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    /// In bytes.
    Memory,
    /// In bytes. For an address, the limit is for one day.
    Storage,
    Connections,
    /// The seconds that work may wait for a worker, or may take.
    Work,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.reason().message)]
pub struct Exceeded {
    pub resource: Resource,
    /// It is the share of the caller's address, and not the total.
    pub of_address: bool,
    pub limit: usize,
}

impl Exceeded {
    pub fn reason(self) -> Reason {
        let Self { resource, of_address, limit } = self;
        let (mib, whose) = (limit / MIB, if of_address { "address" } else { "server" });
        match resource {
            Resource::Memory => reason!(
                "memory-limit",
                "too little is free of this {whose}'s {mib} MiB of memory; try again later",
                whose = whose,
                mib = mib
            ),
            Resource::Storage if of_address => reason!(
                "daily-storage-limit",
                "too little is left of the {mib} MiB that one address may store in a day",
                mib = mib
            ),
            Resource::Storage => reason!(
                "storage-limit",
                "too little is left of the {mib} MiB that this server stores",
                mib = mib
            ),
            Resource::Connections => reason!(
                "connection-limit",
                "this {whose} has its {most} connections open; try again later",
                whose = whose,
                most = limit
            ),
            Resource::Work => reason!(
                "work-limit",
                "this could not be done within {seconds} s; try again later, or with less",
                seconds = limit
            ),
        }
    }
}
