//! How much strangers may add to the database.

use super::{Caller, Exceeded, Resource, Use};
use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Mutex, MutexGuard},
    time::Duration,
};
use tokio::time::Instant;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Storage {
    total: usize,
    per_day: usize,
    stored: Mutex<Stored>,
}

#[derive(Default)]
struct Stored {
    /// The size of the database when it was last measured, and what has been added since.
    total: usize,
    /// When each address's day began, which is when it first stored something, and its bytes since.
    today: HashMap<IpAddr, (Instant, usize)>,
}

impl Storage {
    pub(super) fn new(total: usize, per_day: usize) -> Self {
        Self { total, per_day, stored: Mutex::default() }
    }

    fn lock(&self) -> MutexGuard<'_, Stored> {
        self.stored.lock().expect("nothing panics while it counts")
    }

    /// Counts bytes that the current caller is about to store, or refuses them.
    pub fn spend(&self, bytes: usize, what_for: Use) -> Result<(), Exceeded> {
        let mut stored = self.lock();
        self.check_in(&stored, bytes, what_for)?;
        stored.total += bytes;
        if let Caller::Address(address) = Caller::current() {
            stored.today.entry(address).or_insert_with(|| (Instant::now(), 0)).1 += bytes;
        }
        Ok(())
    }

    /// Refuses as `spend` would, but counts nothing. This avoids work on an upload that can't be
    /// stored.
    pub fn check(&self, bytes: usize, what_for: Use) -> Result<(), Exceeded> {
        self.check_in(&self.lock(), bytes, what_for)
    }

    fn check_in(&self, stored: &Stored, bytes: usize, what_for: Use) -> Result<(), Exceeded> {
        let caller = Caller::current();
        let check = |before: usize, limit, of_address| {
            let fits = before + bytes <= what_for.part_of(limit, caller);
            fits.then_some(()).ok_or(Exceeded { resource: Resource::Storage, of_address, limit })
        };
        if let Caller::Address(address) = caller {
            check(stored.today.get(&address).map_or(0, |today| today.1), self.per_day, true)?;
        }
        check(stored.total, self.total, false)
    }

    pub fn set_measured(&self, bytes: usize) {
        self.lock().total = bytes;
    }

    pub(super) fn forget_past_days(&self) {
        let now = Instant::now();
        self.lock().today.retain(|_, (began, _)| now - *began < DAY);
    }
}

#[tokio::test(start_paused = true)]
async fn an_address_gets_a_new_share_each_day_until_the_total_is_reached() {
    let storage = Storage::new(150, 100);
    let spend = async |bytes, what_for| {
        storage.forget_past_days();
        let spend = async { storage.spend(bytes, what_for).map_err(|it| it.reason().code) };
        Caller::at([192, 0, 2, 1].into()).pays_for(spend).await
    };
    assert_eq!(spend(76, Use::Bulk).await, Err("daily-storage-limit".into()));
    assert_eq!(spend(100, Use::Play).await, Ok(()));
    tokio::time::advance(DAY - Duration::from_secs(1)).await;
    assert_eq!(spend(1, Use::Play).await, Err("daily-storage-limit".into()));
    tokio::time::advance(Duration::from_secs(1)).await;
    assert_eq!(spend(51, Use::Play).await, Err("storage-limit".into()));
    storage.set_measured(0);
    assert_eq!(spend(100, Use::Play).await, Ok(()));
}
