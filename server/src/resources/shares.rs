//! Something that is taken and given back, such as memory or connections.

use super::{Caller, Exceeded, Resource, Use};
use bytes::Bytes;
use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard},
};

#[derive(Clone)]
pub struct Shares(Arc<Counts>);

struct Counts {
    resource: Resource,
    total: usize,
    per_address: usize,
    taken: Mutex<Taken>,
}

#[derive(Default)]
struct Taken {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// It is given back when it is dropped.
#[must_use]
pub struct Share {
    of: Shares,
    caller: Caller,
    amount: usize,
}

impl Shares {
    pub(super) fn new(resource: Resource, total: usize, per_address: usize) -> Self {
        Self(Arc::new(Counts { resource, total, per_address, taken: Mutex::default() }))
    }

    fn lock(&self) -> MutexGuard<'_, Taken> {
        self.0.taken.lock().expect("nothing panics while it counts")
    }

    /// For the current caller. It never waits.
    pub fn take(&self, amount: usize, what_for: Use) -> Result<Share, Exceeded> {
        self.take_for(Caller::current(), amount, what_for)
    }

    pub fn take_for(
        &self,
        caller: Caller,
        amount: usize,
        what_for: Use,
    ) -> Result<Share, Exceeded> {
        let mut share = self.none_for(caller);
        share.resize(amount, what_for)?;
        Ok(share)
    }

    /// A share that is empty so far.
    pub fn none_for(&self, caller: Caller) -> Share {
        Share { of: self.clone(), caller, amount: 0 }
    }

    pub fn taken(&self) -> usize {
        self.lock().total
    }

    pub fn total(&self) -> usize {
        self.0.total
    }
}

impl Share {
    pub fn amount(&self) -> usize {
        self.amount
    }

    /// Making it smaller never fails. After a failure it is as large as before.
    pub fn resize(&mut self, amount: usize, what_for: Use) -> Result<(), Exceeded> {
        let (counts, mut taken) = (&self.of.0, self.of.lock());
        let resized = |sum: usize, limit, of_address| {
            let sum = (sum - self.amount).saturating_add(amount);
            let fits = amount <= self.amount || sum <= what_for.part_of(limit, self.caller);
            fits.then_some(sum).ok_or(Exceeded { resource: counts.resource, of_address, limit })
        };
        let total = resized(taken.total, counts.total, false);
        if let Caller::Address(address) = self.caller {
            let before = taken.by_address.get(&address).copied().unwrap_or(0);
            let own = resized(before, counts.per_address, true)?;
            total?;
            match own {
                0 => taken.by_address.remove(&address),
                _ => taken.by_address.insert(address, own),
            };
        }
        (taken.total, self.amount) = (total?, amount);
        Ok(())
    }

    /// The same bytes, which keep this share until their last copy is dropped.
    pub fn kept_by(self, bytes: Bytes) -> Bytes {
        struct Owner {
            bytes: Bytes,
            _share: Share,
        }
        impl AsRef<[u8]> for Owner {
            fn as_ref(&self) -> &[u8] {
                &self.bytes
            }
        }
        Bytes::from_owner(Owner { bytes, _share: self })
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let _ = self.resize(0, Use::Play);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(last: u8) -> Caller {
        Caller::at([192, 0, 2, last].into())
    }

    #[test]
    fn one_address_has_its_share_and_all_have_the_total() {
        let shares = Shares::new(Resource::Memory, 100, 60);
        let refusal = |caller, amount| shares.take_for(caller, amount, Use::Play).err();
        let first = shares.take_for(address(1), 60, Use::Play).unwrap();
        assert!(refusal(address(1), 1).unwrap().of_address);
        assert!(!refusal(address(2), 41).unwrap().of_address);
        assert_eq!(refusal(address(2), 40), None);
        drop(first);
        assert_eq!(refusal(Caller::Trusted, 100), None);
        assert_eq!((shares.taken(), shares.lock().by_address.len()), (0, 0));
    }

    #[test]
    fn bulk_leaves_a_quarter_for_play_and_bytes_keep_their_share() {
        let shares = Shares::new(Resource::Memory, 1000, 100);
        let mut bulk = shares.take_for(address(1), 75, Use::Bulk).unwrap();
        assert!(bulk.resize(76, Use::Bulk).is_err());
        let bytes = shares.take_for(address(1), 25, Use::Play).unwrap().kept_by("text".into());
        bulk.resize(74, Use::Bulk).unwrap();
        let part = bytes.slice(1..);
        drop((bulk, bytes));
        assert_eq!((shares.taken(), &part[..]), (25, &b"ext"[..]));
        drop(part);
        assert_eq!(shares.taken(), 0);
    }
}
