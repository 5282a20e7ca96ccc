//! Levels: checking their files, following their chains, and keeping those in play parsed.

mod builtin;
mod chain;
mod check;
mod name;

pub use builtin::{is_builtin, refresh_builtin};
pub use chain::{MAX_CHAIN, Shelf, nameless_chain};
pub use check::{Checked, LevelInfo, Unplayable, parse};
pub use name::{Name, Pack};

use crate::{
    ids::VersionId,
    pool::Pool,
    store::{Result, Store, StoreError},
};
use plansza_engine::{Clock, Game};
use quick_cache::{Weighter, sync::Cache};
use std::{any::Any, sync::Arc};

/// A level ready to play. All the rooms on it share one.
pub struct Loaded<G: Game> {
    pub info: LevelInfo,
    pub level: Arc<G::Level>,
    /// Even starting it is work for the pool.
    pub heavy: bool,
}

impl<G: Game> Loaded<G> {
    pub fn new(info: LevelInfo, level: G::Level) -> Self {
        let level = Arc::new(level);
        Self { info, heavy: G::start(level.clone(), Clock::Turns).is_heavy(), level }
    }

    pub fn parse(info: LevelInfo, file: &[u8]) -> Result<Self> {
        let level = parse::<G>(file)
            .map_err(|errors| StoreError::Damaged(format!("a stored level: {errors:?}")))?;
        Ok(Self::new(info, level))
    }
}

/// The levels most in use, parsed. A version never changes, so nothing here goes stale.
pub struct Library(Cache<VersionId, Cached, ByMemory>);

#[derive(Clone)]
struct Cached {
    loaded: Arc<dyn Any + Send + Sync>,
    bytes: u64,
}

#[derive(Clone)]
struct ByMemory;

impl Weighter<VersionId, Cached> for ByMemory {
    fn weight(&self, _: &VersionId, cached: &Cached) -> u64 {
        cached.bytes
    }
}

impl Library {
    const BYTES: u64 = 384 << 20;

    pub fn new() -> Self {
        Self(Cache::with_weighter(128, Self::BYTES, ByMemory))
    }

    pub async fn load<G: Game>(
        &self,
        store: &Store,
        pool: &Pool,
        version: VersionId,
    ) -> Result<Arc<Loaded<G>>> {
        let read = async {
            let (info, file) = (store.level_info(version).await?, store.level_file(version).await?);
            let loaded =
                pool.rooms.run_if(file.len() > 8 << 10, || Loaded::<G>::parse(info, &file)).await?;
            // A parsed level is a few times the size of its file.
            Ok::<_, StoreError>(Cached {
                loaded: Arc::new(loaded),
                bytes: 4096 + 6 * file.len() as u64,
            })
        };
        let cached = self.0.get_or_insert_async(&version, Box::pin(read)).await?;
        cached
            .loaded
            .downcast()
            .map_err(|_| StoreError::Damaged("a level is of another game".into()))
    }
}
