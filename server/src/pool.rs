//! Work that is too long for the async threads.

use std::num::NonZero;
use tokio::{sync::Semaphore, task::block_in_place};

/// A bounded number of threads. Each kind of work has its own share, so none can starve another.
pub struct Pool {
    /// Turns, views and snapshots of heavy rooms.
    pub rooms: Lane,
    /// Reading level files, saves and replays for an HTTP request.
    pub requests: Lane,
    /// The solver.
    pub searches: Lane,
}

pub struct Lane(Semaphore);

impl Pool {
    pub fn new() -> Self {
        let half = std::thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2);
        let lane = |threads| Lane(Semaphore::new(threads));
        Self { rooms: lane(half + 1), requests: lane(half + 1), searches: lane(half) }
    }
}

impl Lane {
    /// Waits its turn, then works on a thread that the runtime has handed over.
    pub async fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        let _permit = self.0.acquire().await;
        block_in_place(work)
    }

    /// Light work is done on the spot, since handing a thread over costs more than most moves.
    pub async fn run_if<T>(&self, heavy: bool, work: impl FnOnce() -> T) -> T {
        if heavy { self.run(work).await } else { work() }
    }
}
