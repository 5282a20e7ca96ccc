//! Running the solver on the server, within limits of time and memory. Those who ask about the
//! same position share one search, and its verdict is remembered.

use super::{Effort, Node};
use crate::{
    level::LoadedLevel,
    resources::{Exceeded, MIB, Resource},
};
use plansza_engine::{Budget, Game, PlayerId, Verdict};
use quick_cache::sync::Cache;
use sha2::{Digest, Sha256};
use std::{any::Any, sync::Arc, time::Duration};
use tokio::time::{Instant, timeout};

/// The most memory that one search may hold.
const SEARCH_BYTES: usize = 256 * MIB;
/// Most positions need no more than this. Each is first tried with this budget, so easy ones never
/// wait behind hard ones.
const FIRST_TRY: (Duration, usize) = (Duration::from_millis(25), 8 * MIB);
const VERDICTS_KEPT: usize = 256;
/// In moves.
const LONGEST_KEPT: usize = 10_000;
/// A search may have found nothing only because the server was busy, so it can be tried again.
const UNKNOWN_KEPT: Duration = Duration::from_secs(60);

/// A [`Found`] of any game, by the hash of its level and position.
pub(super) struct Verdicts(Cache<[u8; 32], Arc<dyn Any + Send + Sync>>);

struct Found<Move> {
    verdict: Option<Verdict<Move>>,
    at: Instant,
}

impl Verdicts {
    pub fn new() -> Self {
        Self(Cache::new(VERDICTS_KEPT))
    }
}

impl<S> Node<S> {
    /// Nothing, if the game has no solver. It is refused if too many searches wait before this one.
    pub async fn search<G: Game>(
        &self,
        level: &LoadedLevel<G>,
        game: &G,
        player: PlayerId,
    ) -> Result<Option<Verdict<G::Move>>, Exceeded> {
        let hash = || -> [u8; 32] {
            let position = serde_json::to_vec(&game.position()).expect("saves are plain data");
            Sha256::new().chain_update(level.file_digest).chain_update(position).finalize().into()
        };
        let effort = if game.is_heavy() { Effort::Heavy(game.memory()) } else { Effort::Quick };
        let (key, verdicts) = (self.pool.rooms.run(effort, hash).await?, &self.verdicts.0);
        verdicts.remove_if(&key, |found| {
            found.downcast_ref::<Found<G::Move>>().is_some_and(|found| {
                found.verdict == Some(Verdict::Unknown) && found.at.elapsed() > UNKNOWN_KEPT
            })
        });
        let search = async {
            let verdict = self.search_anew(level, game, player).await?;
            Ok(Arc::new(Found { verdict, at: Instant::now() }) as _)
        };
        // This is for callers who wait for a search that someone else started. One that has begun
        // is not interrupted.
        let most = 4 * self.limits.solve_time + Duration::from_secs(1);
        let late =
            Exceeded { resource: Resource::Work, of_address: true, limit: most.as_secs() as usize };
        let found = timeout(most, verdicts.get_or_insert_async(&key, search)).await;
        let found = found.unwrap_or(Err(late))?;
        let verdict =
            found.downcast_ref::<Found<G::Move>>().and_then(|found| found.verdict.clone());
        if matches!(&verdict, Some(Verdict::Winnable(line)) if line.moves.len() > LONGEST_KEPT) {
            verdicts.remove(&key);
        }
        Ok(verdict)
    }

    async fn search_anew<G: Game>(
        &self,
        level: &LoadedLevel<G>,
        game: &G,
        player: PlayerId,
    ) -> Result<Option<Verdict<G::Move>>, Exceeded> {
        metrics::counter!("plansza_searches_total").increment(1);
        // Also says whether the time ran out. A search may then still give the best that it has.
        let search = |(time, bytes): (Duration, usize)| {
            let (began, mut was_stopped) = (std::time::Instant::now(), false);
            let go_on = &mut |_| {
                was_stopped = began.elapsed() >= time || self.stopping.is_cancelled();
                !was_stopped
            };
            let verdict = game.solve(player, Budget { bytes, go_on });
            (verdict, was_stopped)
        };
        let (time, searches) = (self.limits.solve_time, &self.pool.searches);
        if !game.is_heavy() && Effort::for_file(level.file_bytes) == Effort::Light {
            let first_try = (FIRST_TRY.0.min(time), FIRST_TRY.1);
            let (verdict, was_stopped) = searches.run(Effort::Light, || search(first_try)).await?;
            if !was_stopped && is_final(&verdict) {
                return Ok(verdict);
            }
        }
        Ok(searches.run(Effort::Heavy(SEARCH_BYTES), || search((time, SEARCH_BYTES))).await?.0)
    }
}

/// Whether a search with more memory could find nothing better.
fn is_final<Move>(verdict: &Option<Verdict<Move>>) -> bool {
    match verdict {
        Some(Verdict::Winnable(line)) => line.shortest && !line.needs_luck && !line.needs_death,
        Some(Verdict::Unwinnable) | None => true,
        Some(Verdict::Unknown) => false,
    }
}
