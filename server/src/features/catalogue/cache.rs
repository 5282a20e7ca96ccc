//! The catalogue in memory.
//!
//! Invariant: it is never out of date, even if another node has changed it. Each use first asks the
//! database for the latest revision, and reads the levels that have changed.

use super::{
    builtin::is_builtin,
    lists::Listing,
    queries::{self, CurrentLevel},
};
use crate::{
    features::Result,
    games::GameKind,
    level::{Name, Pack, PackIndex, natural_order},
    resources::Caller,
    runtime::{Effort, Node},
};
use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::SeqCst},
    },
};
use tokio::sync::{Mutex, OnceCell};

/// The catalogue at one revision.
#[derive(Default)]
pub struct Catalogue {
    /// Nothing before the first reading.
    revision: Option<i64>,
    /// By name.
    pub packs: Vec<Arc<PackLevels>>,
    /// Those of the listed packs: the built-in ones first, and then by pack and name.
    pub campaigns: Vec<Arc<Campaign>>,
    pub listing: OnceCell<Listing>,
}

pub struct PackLevels {
    pub name: String,
    pub builtin: bool,
    /// It shows in the public lists.
    pub listed: bool,
    /// By key, the retired ones too.
    pub levels: Vec<Arc<CurrentLevel>>,
    /// Those that can be played.
    pub index: PackIndex<Arc<CurrentLevel>>,
    pub campaigns: Vec<Arc<Campaign>>,
    /// For each key, its campaign and its place in that.
    places: HashMap<String, (Arc<Campaign>, usize)>,
    pub listing: OnceCell<Listing>,
}

pub struct Campaign {
    pub builtin: bool,
    pub game: GameKind,
    /// In the order of play. Never empty.
    pub levels: Vec<Arc<CurrentLevel>>,
}

#[derive(Default)]
struct Cache {
    last_check_begun: AtomicU64,
    /// The number of the last check that was completed, and its result. Locked during a check.
    checked: Mutex<(u64, Arc<Catalogue>)>,
}

/// It holds every change that was committed before this call. Callers that wait together share one
/// check, so that together they take only one connection.
pub async fn catalogue(node: &Node) -> Result<Arc<Catalogue>> {
    let cache = node.caches.get::<Cache>();
    let begun_before = cache.last_check_begun.load(SeqCst);
    let mut checked = cache.checked.lock().await;
    if checked.0 <= begun_before {
        let number = cache.last_check_begun.fetch_add(1, SeqCst) + 1;
        *checked = (number, Caller::for_all(brought_up_to_date(node, checked.1.clone())).await?);
    }
    Ok(checked.1.clone())
}

async fn brought_up_to_date(node: &Node, mut known: Arc<Catalogue>) -> Result<Arc<Catalogue>> {
    let revision = queries::latest_revision(&node.store.reader).await?;
    if known.revision == Some(revision) {
        return Ok(known);
    }
    // The database is older than the cache, as after restoring a backup.
    if known.revision > Some(revision) {
        known = Arc::default();
    }
    let changed = queries::levels_changed_after(&node.store, known.revision).await?;
    let unlisted = queries::unlisted_packs(&node.store).await?;
    Ok(node
        .pool
        .rooms
        .wait_for_permit(Effort::Light)
        .await
        .run(|| known.with_changes(revision, changed, &unlisted))
        .into())
}

impl Catalogue {
    fn with_changes(
        &self,
        revision: i64,
        changed: Vec<CurrentLevel>,
        unlisted: &HashSet<String>,
    ) -> Self {
        let mut by_pack = BTreeMap::<_, Vec<_>>::new();
        for level in changed {
            by_pack.entry(level.pack.clone()).or_default().push(Arc::new(level));
        }
        let mut packs = self.packs.clone();
        packs.retain(|pack| !by_pack.contains_key(&pack.name));
        for (name, changed) in by_pack {
            let known = self.pack_called(&name).map_or(&[][..], |pack| &pack.levels);
            let levels = known.iter().chain(&changed).map(|level| (&level.key, level.clone()));
            let levels = HashMap::<_, _>::from_iter(levels).into_values().collect();
            let listed = !unlisted.contains(&name);
            packs.push(PackLevels::new(name, listed, levels).into());
        }
        packs.sort_by(|a, b| natural_order(&a.name, &b.name));
        let mut campaigns: Vec<_> = packs
            .iter()
            .filter(|pack| pack.listed)
            .flat_map(|pack| &pack.campaigns)
            .cloned()
            .collect();
        campaigns.sort_by_key(|campaign| !campaign.builtin);
        Self { revision: Some(revision), packs, campaigns, listing: OnceCell::new() }
    }

    pub fn pack(&self, pack: &Pack) -> Option<&PackLevels> {
        self.pack_called(pack.as_str())
    }

    pub fn pack_called(&self, name: &str) -> Option<&PackLevels> {
        let place = self.packs.binary_search_by(|pack| natural_order(&pack.name, name)).ok()?;
        Some(&self.packs[place])
    }
}

impl PackLevels {
    fn new(name: String, listed: bool, mut levels: Vec<Arc<CurrentLevel>>) -> Self {
        levels.sort_by(|a, b| natural_order(&a.key, &b.key));
        let (builtin, mut index) = (is_builtin(&name), PackIndex::default());
        for level in levels.iter().filter(|level| !level.retired) {
            index.insert(&level.summary, level.next.clone(), level.clone());
        }
        let (mut campaigns, mut places) = (Vec::new(), HashMap::new());
        for levels in index.campaigns() {
            let (game, levels) = (levels[0].summary.game, levels.into_iter().cloned().collect());
            let campaign = Arc::new(Campaign { builtin, game, levels });
            for (place, level) in campaign.levels.iter().enumerate() {
                places.insert(level.key.clone(), (campaign.clone(), place));
            }
            campaigns.push(campaign);
        }
        Self { name, builtin, listed, levels, index, campaigns, places, listing: OnceCell::new() }
    }

    /// How many of its levels can be played.
    pub fn playable(&self) -> usize {
        self.places.len()
    }

    /// The campaign of a level that can be played, and the level's place in it, from 0.
    pub fn place_of(&self, key: &str) -> Option<(&Campaign, usize)> {
        self.places.get(key).map(|(campaign, place)| (&**campaign, *place))
    }

    /// The level of this name, and all that it leads to.
    pub fn index_from(&self, name: &str) -> PackIndex<()> {
        let (mut index, mut next) = (PackIndex::default(), Some(Name::key_of(name)));
        while let Some(key) = next.filter(|key| !index.has(key)) {
            let Some((campaign, place)) = self.place_of(&key) else { break };
            let level = &campaign.levels[place];
            index.insert(&level.summary, level.next.clone(), ());
            next = level.next.as_ref().map(|next| Name::key_of(&next.name));
        }
        index
    }
}
