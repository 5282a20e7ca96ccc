//! The parsed levels. Each is in memory once, however many rooms play it. A version never changes,
//! except when its author is erased.

use super::{Effort, Node};
use crate::{
    ids::VersionId,
    level::{LevelSummary, LoadedLevel},
    resources::{MIB, Use},
    store::{Levels, Result, StoreError, damaged},
};
use plansza_engine::Game;
use quick_cache::{
    DefaultHashBuilder, OptionsBuilder, Weighter,
    sync::{Cache, DefaultLifecycle},
};
use std::{
    any::Any,
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, Weak},
};

/// How much is kept of levels that no room is playing.
const RECENT_BYTES: usize = 64 * MIB;
/// Parsing a file of up to this many bytes is quick. It counts as an ordinary level, even if a
/// stranger sent it.
const SMALL_FILE: usize = 8 << 10;

/// A [`LoadedLevel`] of any game.
type AnyLevel = dyn Any + Send + Sync;

pub(super) struct LevelCache {
    /// With their sizes. It also lets those who want a level at the same time share one reading.
    recent: Cache<VersionId, (Arc<AnyLevel>, usize), BySize>,
    in_use: Mutex<HashMap<VersionId, (Weak<AnyLevel>, usize)>>,
}

#[derive(Clone)]
struct BySize;

impl Weighter<VersionId, (Arc<AnyLevel>, usize)> for BySize {
    fn weight(&self, _: &VersionId, (_, bytes): &(Arc<AnyLevel>, usize)) -> u64 {
        *bytes as u64
    }
}

impl LevelCache {
    pub fn new(memory: usize) -> Self {
        // Each shard would get an equal part of the bytes, and a large level would fit none.
        let options = OptionsBuilder::new()
            .shards(1)
            .estimated_items_capacity(128)
            .weight_capacity(RECENT_BYTES.min(memory / 8) as u64)
            .build()
            .expect("both capacities are set");
        let (hasher, lifecycle) = (DefaultHashBuilder::default(), DefaultLifecycle::default());
        let recent = Cache::with_options(options, BySize, hasher, lifecycle);
        Self { recent, in_use: Mutex::default() }
    }

    fn in_use(&self) -> MutexGuard<'_, HashMap<VersionId, (Weak<AnyLevel>, usize)>> {
        self.in_use.lock().expect("nothing panics while it holds the levels")
    }
}

/// Roughly the most memory that a parsed level takes.
fn parsed_size(file: &[u8]) -> usize {
    (4096 + 12 * file.len()).min(24 * MIB)
}

impl<S: Levels> Node<S> {
    pub async fn level<G: Game>(&self, version: VersionId) -> Result<Arc<LoadedLevel<G>>> {
        let read = async {
            let known = self.levels.in_use().get(&version).cloned();
            if let Some(found) = known.and_then(|(level, bytes)| Some((level.upgrade()?, bytes))) {
                return Ok(found);
            }
            let (summary, file) =
                (self.store.summary(version).await?, self.store.file(version).await?);
            let level: Arc<AnyLevel> = self.parse_level::<G>(summary, &file).await?;
            let mut in_use = self.levels.in_use();
            in_use.retain(|_, (level, _)| level.strong_count() > 0);
            in_use.insert(version, (Arc::downgrade(&level), parsed_size(&file)));
            Ok::<_, StoreError>((level, parsed_size(&file)))
        };
        let (level, _) = self.levels.recent.get_or_insert_async(&version, read).await?;
        level.downcast().map_err(|_| damaged("a level is of another game"))
    }

    /// Rooms that are loaded from now on read it again.
    pub fn forget_level(&self, version: VersionId) {
        self.levels.in_use().remove(&version);
        self.levels.recent.remove(&version);
    }

    /// For a file that has been checked. The level counts against the caller's memory while it lives.
    pub async fn parse_level<G: Game>(
        &self,
        summary: LevelSummary,
        file: &[u8],
    ) -> Result<Arc<LoadedLevel<G>>> {
        let is_small = file.len() <= SMALL_FILE;
        let what_for = Use::bulk_if(!is_small && summary.pack.is_none());
        let memory = Some(self.resources.memory.take(parsed_size(file), what_for)?);
        let effort = if is_small { Effort::Quick } else { Effort::for_file(file.len()) };
        let level = self.pool.rooms.run(effort, || LoadedLevel::parse(summary, file)).await?;
        Ok(Arc::new(LoadedLevel { _memory: memory, ..level.map_err(damaged)? }))
    }
}

impl Effort {
    /// For starting a game on this level, and making its view.
    pub fn for_start<G: Game>(level: &LoadedLevel<G>) -> Self {
        if level.heavy { Self::heavy_for_file(level.file_bytes) } else { Self::Quick }
    }
}
