//! The copies of contests that a node keeps in memory. Bringing one up to date reads only the
//! entrants who have changed.

use super::{Row, digits};
use crate::{
    features::Result,
    ids::{EntrantId, ProfileId, ReplayId, RoomId, VersionId},
    level::{Chain, LevelSummary, Link},
    resources::Caller,
    runtime::Node,
    store::{self, Store, read_summary},
};
use quick_cache::{Weighter, sync::Cache};
use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    sync::Arc,
};
use tokio::sync::Mutex;

const CACHE_BYTES: u64 = 32 << 20;

pub struct Contest {
    pub(super) row: Row,
    /// A race has none until both runners are known.
    pub(super) levels: Arc<[Level]>,
    /// The best first.
    pub(super) entrants: Vec<Arc<Entrant>>,
}

pub(super) struct Level {
    pub version: VersionId,
    pub summary: LevelSummary,
}

#[derive(sqlx::FromRow)]
pub(super) struct Entrant {
    pub id: EntrantId,
    pub profile: ProfileId,
    pub nickname: String,
    pub bot: i64,
    pub joined_ms: i64,
    pub won: i64,
    pub turns: i64,
    pub reached_ms: i64,
    pub on_level: Option<i64>,
    pub on_since_ms: Option<i64>,
    #[sqlx(skip)]
    pub levels: Vec<OpenedLevel>,
}

/// A row of `entrant_levels`, joined to its entrant. All is null if he has opened no level.
#[derive(sqlx::FromRow)]
pub(super) struct OpenedLevel {
    pub number: Option<i64>,
    pub room: Option<RoomId>,
    pub best_turns: Option<i64>,
    pub replay: Option<ReplayId>,
}

impl Entrant {
    pub fn opened(&self, number: usize) -> Option<&OpenedLevel> {
        self.levels.iter().find(|level| level.number == Some(number as i64))
    }
}

/// A chain of one level, so that a win leads to no other.
pub(super) fn chain_of(version: VersionId) -> Chain {
    Chain::of_stored(vec![Link { place: 0, version, next_place: None }]).expect("it has a link")
}

impl Contest {
    pub fn code(&self) -> &str {
        &self.row.code
    }

    pub fn has_member(&self, profile: Option<ProfileId>) -> bool {
        self.is_organised_by(profile) || self.entry_of(profile).is_some()
    }

    pub(super) fn is_organised_by(&self, profile: Option<ProfileId>) -> bool {
        profile.is_some() && self.row.organiser == profile
    }

    /// With its index. After two profiles have been merged there may be two, and this is the better.
    pub(super) fn entry_of(&self, profile: Option<ProfileId>) -> Option<(usize, &Arc<Entrant>)> {
        self.entrants.iter().enumerate().find(|(_, entrant)| Some(entrant.profile) == profile)
    }

    /// From 1. Those who have won nothing share the last place.
    pub(super) fn place(&self, index: usize) -> usize {
        index.min(self.entrants.partition_point(|entrant| entrant.won > 0)) + 1
    }

    /// How many cells its table of entrants by levels has.
    pub(super) fn cells(&self) -> usize {
        self.entrants.len() * (self.levels.len() + 1)
    }
}

#[derive(Clone)]
struct Bytes;

impl Weighter<String, Arc<Contest>> for Bytes {
    fn weight(&self, _: &String, contest: &Arc<Contest>) -> u64 {
        (1024 + 2048 * contest.levels.len() + 160 * contest.cells()) as u64
    }
}

struct Copies {
    cache: Cache<String, Arc<Contest>, Bytes>,
    /// Those who learn of the same change then share one reading of it.
    reading: Mutex<()>,
}

impl Default for Copies {
    fn default() -> Self {
        Self { cache: Cache::with_weighter(16, CACHE_BYTES, Bytes), reading: Mutex::default() }
    }
}

/// The contest as it is now, if there is one with this code.
pub async fn find(node: &Node, code: &str) -> Result<Option<Arc<Contest>>> {
    let code = digits(code);
    let query = sqlx::query_scalar("SELECT revision FROM contests WHERE code = $1").bind(&code);
    match query.fetch_optional(&node.store.reader).await? {
        Some(revision) => at_least(node, &code, revision).await,
        None => Ok(None),
    }
}

/// The contest at this revision or a later one.
pub(super) async fn at_least(
    node: &Node,
    code: &str,
    revision: i64,
) -> Result<Option<Arc<Contest>>> {
    let copies = node.caches.get::<Copies>();
    let fresh = || copies.cache.get(code).filter(|copy| copy.row.revision >= revision);
    if let Some(copy) = fresh() {
        return Ok(Some(copy));
    }
    let _reading = copies.reading.lock().await;
    if let Some(copy) = fresh() {
        return Ok(Some(copy));
    }
    let reading = Caller::for_all(read(&node.store, code, copies.cache.get(code)));
    let newer = reading.await?.map(Arc::new);
    match &newer {
        Some(newer) => copies.cache.insert(code.into(), newer.clone()),
        None => drop(copies.cache.remove(code)),
    }
    Ok(newer)
}

#[derive(sqlx::FromRow)]
struct CountedRow {
    #[sqlx(flatten)]
    row: Row,
    entrants: i64,
}

async fn read(
    store: &Store,
    code: &str,
    older: Option<Arc<Contest>>,
) -> store::Result<Option<Contest>> {
    let query = sqlx::query_as(
        "SELECT *, (SELECT count(*) FROM entrants WHERE contest = code) AS entrants
         FROM contests WHERE code = $1",
    );
    let found = query.bind(code).fetch_optional(&store.browsing).await?;
    let Some(CountedRow { row, entrants: count }) = found else { return Ok(None) };
    // A deleted contest's code may have been drawn again.
    let older = older.filter(|older| older.row.seed == row.seed);
    let levels = match &older {
        Some(older) if !older.levels.is_empty() => older.levels.clone(),
        _ => read_levels(store, code).await?,
    };
    let since = older.as_ref().map_or(0, |older| older.row.revision);
    let changed = changed_entrants(store, code, since).await?;
    let mut entrants = older.map(|older| older.entrants.clone()).unwrap_or_default();
    entrants.retain(|entrant| !changed.contains_key(&entrant.id));
    entrants.extend(changed.into_values().map(Arc::new));
    if entrants.len() as i64 != count {
        let query = sqlx::query_scalar("SELECT id FROM entrants WHERE contest = $1").bind(code);
        let staying = HashSet::<EntrantId>::from_iter(query.fetch_all(&store.browsing).await?);
        entrants.retain(|entrant| staying.contains(&entrant.id));
    }
    entrants.sort_by_key(|it| (Reverse(it.won), it.turns, it.reached_ms, it.joined_ms, it.id));
    Ok(Some(Contest { row, levels, entrants }))
}

async fn read_levels(store: &Store, code: &str) -> store::Result<Arc<[Level]>> {
    let query = sqlx::query_as(
        "SELECT version, info FROM contest_levels JOIN links USING (chain)
         JOIN versions ON id = version WHERE contest = $1 ORDER BY contest_levels.number",
    );
    let rows: Vec<(VersionId, String)> = query.bind(code).fetch_all(&store.browsing).await?;
    let level = |(version, info): (_, String)| Ok(Level { version, summary: read_summary(&info)? });
    rows.into_iter().map(level).collect()
}

#[derive(sqlx::FromRow)]
struct JoinedRow {
    #[sqlx(flatten)]
    entrant: Entrant,
    #[sqlx(flatten)]
    level: OpenedLevel,
}

/// One statement reads them, so that an entrant's sums agree with his levels.
async fn changed_entrants(
    store: &Store,
    code: &str,
    since: i64,
) -> store::Result<HashMap<EntrantId, Entrant>> {
    let query = sqlx::query_as(
        "SELECT id, profile, nickname, bot, joined_ms, won, entrants.turns, reached_ms, on_level,
            on_since_ms, number, room, entrant_levels.turns AS best_turns, replay
         FROM entrants LEFT JOIN entrant_levels ON entrant = id WHERE contest = $1 AND revision > $2",
    );
    let rows: Vec<JoinedRow> = query.bind(code).bind(since).fetch_all(&store.browsing).await?;
    let mut entrants = HashMap::new();
    for JoinedRow { entrant, level } in rows {
        entrants.entry(entrant.id).or_insert(entrant).levels.push(level);
    }
    Ok(entrants)
}
