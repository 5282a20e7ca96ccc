//! Work that takes too long for the async threads.
//!
//! Each kind of work has a queue of its own, called a lane, so that no kind can block another. In a
//! lane, an address first waits for its own earlier work, so that it can't block other addresses.

use crate::resources::{AddressQueues, Exceeded, MIB};
use std::{num::NonZero, sync::Arc, time::Duration};
use tokio::{
    runtime::{Handle, RuntimeFlavor},
    sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit},
    task::block_in_place,
};

/// How long heavy work may wait before it is refused.
const WAIT: Duration = Duration::from_secs(5);
/// Light work may wait longer, so that a whole class gets through even on a slow machine.
const LIGHT_WAIT: Duration = Duration::from_secs(30);
/// Any work on a file of this size takes some milliseconds and a few MiB at most.
const LIGHT_FILE: usize = 32 << 10;
/// Reading, checking or playing a file takes up to this many times its size.
const BYTES_PER_FILE_BYTE: usize = 64;

pub struct WorkerPool {
    /// Loading rooms and levels, and the slow commands of rooms.
    pub rooms: Workers,
    /// Reading level files, saves and replays for an HTTP request.
    pub requests: Workers,
    pub(super) searches: Workers,
    pub(super) folds: Lane,
    /// Requests that write a row or two. Few run at once, so that the journal never waits behind many.
    pub writes: Lane,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// It is done at once, because handing the other tasks to another thread costs more than most
    /// moves do.
    Quick,
    /// Some milliseconds.
    Light,
    /// Up to some seconds, and this many bytes.
    Heavy(usize),
}

impl Effort {
    pub fn light_if(is_slow: bool) -> Self {
        if is_slow { Self::Light } else { Self::Quick }
    }

    pub fn for_file(bytes: usize) -> Self {
        if bytes <= LIGHT_FILE { Self::Light } else { Self::heavy_for_file(bytes) }
    }

    pub fn heavy_for_file(bytes: usize) -> Self {
        Self::Heavy(bytes * BYTES_PER_FILE_BYTE)
    }
}

pub struct Workers {
    light: Lane,
    heavy: Lane,
    /// One permit for each MiB that heavy work may use. All workers share it.
    memory: Arc<Semaphore>,
    all_mib: usize,
}

pub struct Lane {
    slots: Semaphore,
    queues: AddressQueues,
}

/// The right to work now. It ends when this is dropped.
#[derive(Default)]
#[must_use]
pub struct Permit<'a> {
    slot: Option<SemaphorePermit<'a>>,
    _of_address: Option<OwnedSemaphorePermit>,
    _memory: Option<SemaphorePermit<'a>>,
}

impl WorkerPool {
    pub(super) fn new(memory: usize, solve_time: Duration) -> Self {
        let half = std::thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2);
        let all_mib = (memory / MIB).clamp(1, 1 << 20);
        let memory = Arc::new(Semaphore::new(all_mib));
        let workers = |light, heavy| Workers { light, heavy, memory: memory.clone(), all_mib };
        let light = || Lane::new(half + 2, half + 1, LIGHT_WAIT);
        let heavy = |slots, most_wait| Lane::new(slots, half, most_wait);
        Self {
            rooms: workers(light(), heavy(half + 1, WAIT)),
            requests: workers(light(), heavy(half + 1, WAIT)),
            searches: workers(Lane::new(half, half, LIGHT_WAIT), heavy(half, 2 * solve_time)),
            folds: Lane::new(1, 1, WAIT),
            writes: Lane::new(4, 2, LIGHT_WAIT),
        }
    }
}

impl Workers {
    /// Waits for a permit, and does the work.
    pub async fn run<T>(&self, effort: Effort, work: impl FnOnce() -> T) -> Result<T, Exceeded> {
        Ok(self.permit(effort).await?.run(work))
    }

    /// It is refused if the caller has to wait too long.
    pub async fn permit(&self, effort: Effort) -> Result<Permit<'_>, Exceeded> {
        let lane = if effort > Effort::Light { &self.heavy } else { &self.light };
        lane.queues.in_time(self.wait_for_permit(effort)).await
    }

    /// For work that can't be refused.
    pub async fn wait_for_permit(&self, effort: Effort) -> Permit<'_> {
        match effort {
            Effort::Quick => Permit::default(),
            Effort::Light => self.light.wait_for_permit().await,
            Effort::Heavy(bytes) => {
                let permit = self.heavy.wait_for_permit().await;
                // Even the largest work leaves a quarter for other work.
                let mib = bytes.div_ceil(MIB).min(self.all_mib / 4 * 3);
                Permit { _memory: self.memory.acquire_many(mib as u32).await.ok(), ..permit }
            }
        }
    }
}

impl Lane {
    fn new(slots: usize, per_address: usize, most_wait: Duration) -> Self {
        Self { slots: Semaphore::new(slots), queues: AddressQueues::new(per_address, most_wait) }
    }

    /// It is refused if the caller has to wait too long.
    pub async fn permit(&self) -> Result<Permit<'_>, Exceeded> {
        self.queues.in_time(self.wait_for_permit()).await
    }

    pub(super) async fn wait_for_permit(&self) -> Permit<'_> {
        let _of_address = self.queues.wait().await;
        Permit { slot: self.slots.acquire().await.ok(), _of_address, _memory: None }
    }
}

impl Permit<'_> {
    /// Unless the work is quick, other tasks move to another thread meanwhile.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        // Tests under a virtual clock have no other thread.
        let has_threads = || Handle::current().runtime_flavor() != RuntimeFlavor::CurrentThread;
        if self.slot.is_some() && has_threads() { block_in_place(work) } else { work() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resources::{Caller, MOST_WAITING};
    use tokio::time::Instant;

    fn address(last: u8) -> Caller {
        Caller::at([192, 0, 2, last].into())
    }

    #[tokio::test(start_paused = true)]
    async fn an_address_waits_behind_its_own_work_and_is_then_refused() {
        let (lane, began) = (Lane::new(2, 1, WAIT), Instant::now());
        let _first = address(1).pays_for(lane.permit()).await.unwrap();
        let other = async {
            drop(address(2).pays_for(lane.permit()).await.unwrap());
            began.elapsed()
        };
        let (second, waited) = tokio::join!(address(1).pays_for(lane.permit()), other);
        assert_eq!(second.err().unwrap().reason().code, "work-limit");
        assert_eq!((waited, began.elapsed()), (Duration::ZERO, WAIT));
    }

    #[tokio::test(start_paused = true)]
    async fn past_a_long_queue_of_his_own_an_address_is_refused_at_once() {
        let (lane, began) = (Lane::new(2, 1, WAIT), Instant::now());
        let _first = address(1).pays_for(lane.permit()).await.unwrap();
        let ask = async |_| address(1).pays_for(lane.permit()).await.err().map(|_| began.elapsed());
        let waits = futures_util::future::join_all((1..MOST_WAITING + 5).map(ask)).await;
        assert_eq!(waits.iter().filter(|waited| **waited == Some(Duration::ZERO)).count(), 5);
    }

    #[tokio::test(start_paused = true)]
    async fn heavy_work_of_all_kinds_shares_one_memory_and_light_work_passes_it() {
        let pool = WorkerPool::new(100 * MIB, WAIT);
        let _largest = pool.rooms.permit(Effort::Heavy(usize::MAX)).await.unwrap();
        let fits = async |effort| address(1).pays_for(pool.requests.permit(effort)).await.is_ok();
        assert!(!fits(Effort::Heavy(26 * MIB)).await);
        assert!(fits(Effort::Heavy(25 * MIB)).await && fits(Effort::Light).await);
    }
}
