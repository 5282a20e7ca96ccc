//! A cache of parsed levels. A version never changes, so nothing in it gets out of date.

use super::Node;
use crate::{
    ids::VersionId,
    level::LoadedLevel,
    store::{Levels, Result, StoreError, damaged},
};
use plansza_engine::Game;
use quick_cache::{Weighter, sync::Cache};
use std::{any::Any, sync::Arc};

const CACHE_BYTES: u64 = 384 << 20;
/// Parsing a file of this many bytes is work for the pool.
const LARGE_FILE: usize = 8 << 10;

pub(super) struct LevelCache(Cache<VersionId, Cached, ByMemory>);

#[derive(Clone)]
struct Cached {
    /// A [`LoadedLevel`] of any game.
    level: Arc<dyn Any + Send + Sync>,
    bytes: u64,
}

#[derive(Clone)]
struct ByMemory;

impl Weighter<VersionId, Cached> for ByMemory {
    fn weight(&self, _: &VersionId, cached: &Cached) -> u64 {
        cached.bytes
    }
}

impl LevelCache {
    pub fn new() -> Self {
        Self(Cache::with_weighter(128, CACHE_BYTES, ByMemory))
    }
}

impl<S: Levels> Node<S> {
    pub async fn level<G: Game>(&self, version: VersionId) -> Result<Arc<LoadedLevel<G>>> {
        let read = async {
            let (summary, file) =
                (self.store.summary(version).await?, self.store.file(version).await?);
            let parse = || LoadedLevel::<G>::parse(summary, &file).map_err(damaged);
            let level = self.pool.rooms.run_if(file.len() > LARGE_FILE, parse).await?;
            // A parsed level is a few times the size of its file.
            let bytes = 4096 + 6 * file.len() as u64;
            Ok::<_, StoreError>(Cached { level: Arc::new(level), bytes })
        };
        let cached = self.levels.0.get_or_insert_async(&version, read).await?;
        cached.level.downcast().map_err(|_| damaged("a level is of another game"))
    }
}
