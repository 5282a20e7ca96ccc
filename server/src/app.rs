//! The parts of a running server, which every route and room can reach.

use crate::{
    ids::VersionId,
    library::{Library, Loaded},
    limits::Limits,
    pool::Pool,
    room::Rooms,
    store::{Journal, Result, Store},
};
use plansza_engine::{Budget, Game, PlayerId, Verdict};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub struct App {
    pub store: Arc<Store>,
    pub journal: Journal,
    pub rooms: Rooms,
    pub pool: Pool,
    pub limits: Limits,
    library: Library,
    /// Cancelled when the server starts to shut down.
    pub stopping: CancellationToken,
    /// The rooms, sockets and requests that a shutdown waits for.
    pub tasks: TaskTracker,
}

impl App {
    /// The most memory that one search on the server may hold.
    const SEARCH_BYTES: usize = 256 << 20;

    pub fn new(store: Store, limits: Limits) -> Arc<Self> {
        let store = Arc::new(store);
        Arc::new(Self {
            journal: Journal::start(store.clone()),
            store,
            rooms: Rooms::default(),
            pool: Pool::new(),
            limits,
            library: Library::new(),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
        })
    }

    pub async fn level<G: Game>(&self, version: VersionId) -> Result<Arc<Loaded<G>>> {
        self.library.load(&self.store, &self.pool, version).await
    }

    /// Runs the solver off the async threads. Nothing, if the game has none.
    /// With a long queue for the solver, the verdict is `Unknown` without a search.
    pub async fn solve<G: Game>(&self, game: &G, player: PlayerId) -> Option<Verdict<G::Move>> {
        let time: Duration = self.limits.solve_time;
        let search = self.pool.searches.run(|| {
            let began = Instant::now();
            let go_on = &mut |_| began.elapsed() < time && !self.stopping.is_cancelled();
            game.solve(player, Budget { bytes: Self::SEARCH_BYTES, go_on })
        });
        // Once the search has begun it is not polled again, so this times only the queue.
        tokio::time::timeout(2 * time, search).await.unwrap_or(Some(Verdict::Unknown))
    }
}
