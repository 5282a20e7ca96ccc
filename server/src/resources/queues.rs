//! A queue for each address. An address waits behind its own earlier work, so it can't block others.

use super::{Caller, Exceeded, Resource};
use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, Weak},
    time::Duration,
};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

/// If one address has this much waiting, more is refused at once.
pub const MOST_WAITING: usize = 1000;

#[derive(Debug)]
pub struct AddressQueues {
    /// How much of one address's work may run at the same time.
    at_once: usize,
    most_wait: Duration,
    addresses: Mutex<HashMap<IpAddr, Weak<Semaphore>>>,
}

impl AddressQueues {
    pub fn new(at_once: usize, most_wait: Duration) -> Self {
        Self { at_once, most_wait, addresses: Mutex::default() }
    }

    /// A trusted caller has no queue, and needs no permit.
    pub async fn wait(&self) -> Option<OwnedSemaphorePermit> {
        let Caller::Address(address) = Caller::current() else { return None };
        self.slots_of(address).acquire_owned().await.ok()
    }

    /// Refuses the caller if his queue is too long, or if `waiting` takes too long.
    pub async fn in_time<T>(&self, waiting: impl Future<Output = T>) -> Result<T, Exceeded> {
        let Caller::Address(address) = Caller::current() else { return Ok(waiting.await) };
        let limit = self.most_wait.as_secs() as usize;
        let late = Exceeded { resource: Resource::Work, of_address: true, limit };
        if Arc::strong_count(&self.slots_of(address)) > MOST_WAITING {
            return Err(late);
        }
        timeout(self.most_wait, waiting).await.map_err(|_| late)
    }

    fn slots_of(&self, address: IpAddr) -> Arc<Semaphore> {
        let mut addresses = self.addresses.lock().expect("nothing panics while it holds them");
        addresses.get(&address).and_then(Weak::upgrade).unwrap_or_else(|| {
            if addresses.len() == addresses.capacity() {
                addresses.retain(|_, slots| slots.strong_count() > 0);
            }
            let slots = Arc::new(Semaphore::new(self.at_once));
            addresses.insert(address, Arc::downgrade(&slots));
            slots
        })
    }
}
