//! Every pack, level and version, as an admin browses them.

use super::{
    cache::{Catalogue, PackLevels, catalogue},
    queries::{self, COUNTED_AT_ONCE, CurrentLevel, StoredVersion, Tally},
};
use crate::{
    features::{Result, editor::Finding},
    ids::VersionId,
    level::{Name, Pack, natural_order},
    protocol::LevelInfo,
    runtime::Node,
    store::ROWS_AT_ONCE,
};
use plansza_engine::Problem;
use serde::Serialize;
use std::{
    collections::HashMap,
    time::{Duration, Instant},
};
use tokio::sync::Mutex;
use ts_rs::TS;
use utoipa::ToSchema;

/// How long a large count is used before it is made again.
const TALLY_TIME: Duration = Duration::from_secs(30);

#[derive(Serialize, TS, ToSchema)]
pub struct AdminPacks {
    packs: Vec<AdminPack>,
    /// The `after` of the next page. Null on the last.
    next: Option<String>,
}

#[derive(Serialize, TS, ToSchema)]
pub struct AdminPack {
    name: String,
    builtin: bool,
    /// Present if it is left out of the public lists.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    unlisted: Option<bool>,
    /// How many of its levels match the search, retired ones too.
    count: usize,
}

#[derive(Serialize, TS, ToSchema)]
pub struct AdminLevel {
    pack: String,
    name: String,
    builtin: bool,
    retired: bool,
    /// The number of the version that new games get.
    current: u32,
    /// The newest first.
    versions: Vec<AdminVersion>,
}

#[derive(Serialize, TS, ToSchema)]
pub struct AdminVersion {
    level: LevelInfo,
    /// In Unix seconds.
    uploaded: i64,
    warnings: Vec<Problem>,
    /// Null until the solver has been run on it.
    verdict: Option<Finding>,
    /// From 1,000 plays or wins on, both figures may be 30 seconds old.
    plays: i64,
    wins: i64,
}

/// Which part of a list is wanted.
pub struct Part<'a> {
    /// Text in a level's `PACK/NAME` or in its titles, in any letter case.
    pub search: &'a str,
    /// The key after which it starts: `PACK` for packs, and `PACK/NAME` for levels.
    pub after: Option<&'a str>,
    pub most: usize,
}

impl Part<'_> {
    fn matcher(&self) -> impl Fn(&CurrentLevel) -> bool + Send + use<> {
        let search = self.search.trim().to_lowercase();
        move |level| search.is_empty() || level.search_text.contains(&search)
    }
}

/// The packs in which a level matches, by name.
pub async fn packs(node: &Node, part: Part<'_>) -> Result<AdminPacks> {
    let (all, matches) = (&catalogue(node).await?.packs, part.matcher());
    let passed = part
        .after
        .map_or(0, |after| all.partition_point(|pack| natural_order(&pack.name, after).is_le()));
    let mut rest = all[passed..].iter().filter_map(|pack| {
        let count = pack.levels.iter().filter(|level| matches(level)).count();
        (count > 0).then(|| AdminPack {
            name: pack.name.clone(),
            builtin: pack.builtin,
            unlisted: (!pack.listed).then_some(true),
            count,
        })
    });
    let packs: Vec<_> = rest.by_ref().take(part.most).collect();
    Ok(AdminPacks { next: rest.next().and(packs.last()).map(|last| last.name.clone()), packs })
}

/// The levels that match, by pack and name, with all their versions.
pub async fn all_levels(
    node: &Node,
    only: Option<&Pack>,
    part: Part<'_>,
) -> Result<Vec<AdminLevel>> {
    let (catalogue, mut levels) = (catalogue(node).await?, Vec::new());
    for some in find(&catalogue, only, &part).chunks(ROWS_AT_ONCE) {
        let ids: Vec<_> = some.iter().map(|(_, level)| level.id).collect();
        let mut versions = HashMap::<_, Vec<_>>::new();
        for mut stored in queries::versions_beside(&node.store, &ids).await? {
            if stored.tally.plays.max(stored.tally.wins) >= COUNTED_AT_ONCE {
                stored.tally = large_tally(node, stored.id).await?;
            }
            versions.entry((stored.pack.clone(), stored.key.clone())).or_default().push(stored);
        }
        for (pack, level) in some {
            let versions = versions.remove(&(level.pack.clone(), level.key.clone()));
            levels.push(admin_level(pack, level, versions.unwrap_or_default()));
        }
    }
    Ok(levels)
}

fn find<'a>(
    catalogue: &'a Catalogue,
    only: Option<&Pack>,
    part: &Part,
) -> Vec<(&'a PackLevels, &'a CurrentLevel)> {
    let after = part.after.map(|after| after.split_once('/').unwrap_or((after, "")));
    let after = after.map(|(pack, name)| (pack, Name::key_of(name)));
    let is_passed = |level: &CurrentLevel| {
        after.as_ref().is_some_and(|(pack, key)| {
            natural_order(&level.pack, pack).then(natural_order(&level.key, key)).is_le()
        })
    };
    let packs = catalogue.packs.iter();
    let packs = packs.filter(|pack| only.is_none_or(|only| pack.name == only.as_str()));
    let levels = packs.flat_map(|pack| {
        let passed = pack.levels.partition_point(|level| is_passed(level));
        pack.levels[passed..].iter().map(move |level| (&**pack, &**level))
    });
    let matches = part.matcher();
    levels.filter(|(_, level)| matches(level)).take(part.most).collect()
}

fn admin_level(
    pack: &PackLevels,
    level: &CurrentLevel,
    versions: Vec<StoredVersion>,
) -> AdminLevel {
    let version = |stored: StoredVersion| AdminVersion {
        level: (&stored.summary).into(),
        uploaded: stored.uploaded,
        warnings: match stored.id == level.id {
            true => pack.index.warnings(&level.key, &stored.warnings),
            false => stored.warnings,
        },
        verdict: stored.verdict.and_then(|verdict| serde_json::from_str(&verdict).ok()),
        plays: stored.tally.plays,
        wins: stored.tally.wins,
    };
    AdminLevel {
        pack: pack.name.clone(),
        name: level.summary.name.clone(),
        builtin: pack.builtin,
        retired: level.retired,
        current: level.summary.version.unwrap_or_default(),
        versions: versions.into_iter().map(version).collect(),
    }
}

#[derive(Default)]
struct LargeTallies(Mutex<HashMap<VersionId, (Instant, Tally)>>);

/// Counting takes time in proportion to the count. A counter in the database would not, but every
/// game on a popular level would wait for its row.
async fn large_tally(node: &Node, version: VersionId) -> Result<Tally> {
    let tallies = node.caches.get::<LargeTallies>();
    let mut tallies = tallies.0.lock().await;
    tallies.retain(|_, (counted, _)| counted.elapsed() < TALLY_TIME);
    if let Some((_, tally)) = tallies.get(&version) {
        return Ok(*tally);
    }
    let tally = queries::tally(&node.store, version).await?;
    tallies.insert(version, (Instant::now(), tally));
    Ok(tally)
}
