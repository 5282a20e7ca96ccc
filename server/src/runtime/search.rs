//! Running the solver on the server, within limits of time and memory.

use super::Node;
use plansza_engine::{Budget, Game, PlayerId, Verdict};
use std::time::Instant;
use tokio::time::timeout;

/// The most memory that one search may hold.
const SEARCH_BYTES: usize = 256 << 20;

impl<S> Node<S> {
    /// Nothing, if the game has no solver. If too many searches wait before this one, the verdict
    /// is `Unknown` without a search.
    pub async fn search<G: Game>(&self, game: &G, player: PlayerId) -> Option<Verdict<G::Move>> {
        let time = self.limits.solve_time;
        let search = self.pool.searches.run(|| {
            let began = Instant::now();
            let go_on = &mut |_| began.elapsed() < time && !self.stopping.is_cancelled();
            game.solve(player, Budget { bytes: SEARCH_BYTES, go_on })
        });
        // A search that has begun is not interrupted, so this limits only the time in the queue.
        timeout(2 * time, search).await.unwrap_or(Some(Verdict::Unknown))
    }
}
