//! The async shell around rooms: one task for each room, the journal writer, leases, and upkeep.
//!
//! To follow a move, read `room_task.rs` and then `journal.rs`.

mod caches;
mod claims;
mod connection;
mod fold;
mod journal;
mod lease;
mod levels;
mod load;
mod outbox;
mod pool;
mod progress;
mod room_bill;
mod room_task;
mod rooms;
mod search;
#[cfg(test)]
mod simulation;
#[cfg(test)]
mod tests;
pub mod upkeep;

pub use connection::Connection;
pub use load::Rebuilt;
pub use outbox::Overflow;
pub use pool::Effort;

use crate::{
    limits::Limits,
    resources::Resources,
    room::stored::Luck,
    store::{Levels, Log, Store},
};
use caches::Caches;
use claims::Claims;
use fold::Folds;
use journal::Journal;
use levels::LevelCache;
use pool::WorkerPool;
use rand::{RngExt, rngs::StdRng};
use rooms::Rooms;
use search::Verdicts;
use std::sync::{Arc, Mutex};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

/// One running server: the parts that every route and room can reach.
pub struct Node<S = Store> {
    pub store: Arc<S>,
    pub journal: Journal,
    pub rooms: Rooms,
    pub pool: WorkerPool,
    pub limits: Limits,
    pub caches: Caches,
    pub resources: Resources,
    claims: Claims,
    folds: Folds,
    levels: LevelCache,
    verdicts: Verdicts,
    random: Mutex<StdRng>,
    /// Cancelled when the server starts to shut down.
    pub stopping: CancellationToken,
    /// The rooms, sockets and requests that a shutdown waits for.
    pub tasks: TaskTracker,
}

impl<S: Log + Levels> Node<S> {
    /// `random` decides the luck of every game, so a real server must seed it secretly.
    pub fn start(store: Arc<S>, limits: Limits, random: StdRng) -> Arc<Self> {
        let resources = Resources::new(&limits, open_files_allowed());
        Arc::new(Self {
            journal: Journal::start(store.clone()),
            claims: Claims::start(store.clone()),
            store,
            rooms: Rooms::default(),
            pool: WorkerPool::new(resources.working_memory, limits.solve_time),
            limits,
            caches: Caches::default(),
            folds: Folds::default(),
            levels: LevelCache::new(resources.memory.total()),
            verdicts: Verdicts::new(),
            resources,
            random: random.into(),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
        })
    }

    pub fn draw_luck(&self) -> Luck {
        let mut random = self.random.lock().expect("nothing panics while it draws");
        let salt = uuid::Builder::from_random_bytes(random.random()).into_uuid();
        Luck { seed: random.random(), salt }
    }

    /// Unloads every room, and waits for all rooms, sockets and requests to end.
    pub async fn shut_down(&self) {
        self.stopping.cancel();
        self.rooms.unload_all();
        self.tasks.close();
        self.tasks.wait().await;
    }
}

/// Each connection takes a file descriptor. The usual soft limit is 1,024, so this raises it.
fn open_files_allowed() -> usize {
    const WANTED: u64 = 1 << 20;
    rlimit::increase_nofile_limit(WANTED).unwrap_or(WANTED) as usize
}
