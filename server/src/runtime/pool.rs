//! Work that takes too long for the async threads.

use std::num::NonZero;
use tokio::{
    runtime::{Handle, RuntimeFlavor},
    sync::Semaphore,
    task::block_in_place,
};

/// A bounded number of threads. Each kind of work has its own, so that none can starve another.
pub struct Pool {
    /// Moves, views and snapshots of heavy rooms.
    pub rooms: Workers,
    /// Reading level files, saves and replays for an HTTP request.
    pub requests: Workers,
    pub(super) searches: Workers,
    pub(super) folds: Workers,
}

pub struct Workers(Semaphore);

impl Pool {
    pub(super) fn new() -> Self {
        let half = std::thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2);
        let workers = |threads| Workers(Semaphore::new(threads));
        Self {
            rooms: workers(half + 1),
            requests: workers(half + 1),
            searches: workers(half),
            folds: workers(1),
        }
    }
}

impl Workers {
    /// Waits for a free worker, and does the work. Other tasks move to another thread meanwhile.
    pub async fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        let _permit = self.0.acquire().await;
        match Handle::current().runtime_flavor() {
            // Tests under a virtual clock have no other thread.
            RuntimeFlavor::CurrentThread => work(),
            _ => block_in_place(work),
        }
    }

    /// Quick work is done at once, because moving the other tasks costs more than most moves do.
    pub async fn run_if<T>(&self, is_slow: bool, work: impl FnOnce() -> T) -> T {
        if is_slow { self.run(work).await } else { work() }
    }
}
