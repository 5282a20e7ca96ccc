//! The catalogue: the published levels, by pack and name, with all their versions.

mod admin;
mod builtin;
mod check;
mod queries;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub use admin::AdminVersion;
pub use admin::{
    AdminLevel, Neighbours, all_levels, neighbours, publish, retire, roll_back, solve,
};
pub use builtin::refresh_builtin;
pub use check::{CheckReport, FileReport, check, check_all};
pub use queries::Outcome;

use super::{Error, ErrorKind, Result};
use crate::{
    games::with_game,
    ids::VersionId,
    level::{Chain, Name, Pack, PackIndex, natural_order},
    protocol::LevelInfo,
    room::{ReplayBuilder, RoomState},
    runtime::Node,
    store::Levels,
};
use builtin::is_builtin;
use plansza_engine::{PlayerId, reason};
use serde::Serialize;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use ts_rs::TS;
use utoipa::ToSchema;

/// A pack and a name in it. There may be no such level.
pub struct LevelRef {
    pub pack: Pack,
    pub name: Name,
}

impl LevelRef {
    pub fn new(pack: Option<&str>, name: &str) -> Result<Self> {
        Ok(Self { pack: Pack::new(pack)?, name: Name::new(name)? })
    }

    /// The numbered version, or else the current one.
    pub async fn version(&self, node: &Node, number: Option<u32>) -> Result<VersionId> {
        let version = queries::find_version(&node.store, &self.pack, &self.name, number).await?;
        version.ok_or_else(|| self.unknown())
    }

    /// The levels of a game that starts on this one.
    pub async fn chain(&self, node: &Node) -> Result<Chain> {
        let links = index(node, &self.pack).await?.links(self.name.key(), |version| *version);
        Chain::of_stored(links).ok_or_else(|| self.unknown())
    }

    fn unknown(&self) -> Error {
        ErrorKind::NotFound.because(reason!(
            "unknown-level",
            "there is no level \"{name}\" in the pack \"{pack}\"",
            name = self.name.as_str(),
            pack = self.pack.as_str()
        ))
    }
}

/// A pack's current levels, with their versions.
async fn index(node: &Node, pack: &Pack) -> Result<PackIndex<Option<VersionId>>> {
    let mut index = PackIndex::default();
    for level in queries::current_levels(&node.store, Some(pack)).await? {
        index.insert(&level.summary, level.next, Some(level.id));
    }
    Ok(index)
}

#[derive(Serialize, TS, ToSchema)]
pub struct ListedLevel {
    #[serde(flatten)]
    level: LevelInfo,
    /// The name of the first level of its chain.
    campaign: String,
    /// Its place in that chain, from 1.
    stage: u32,
    builtin: bool,
}

/// By pack, and each chain in its order.
pub async fn list(node: &Node, only: Option<&Pack>) -> Result<Vec<ListedLevel>> {
    let mut packs = BTreeMap::<_, PackIndex<LevelInfo>>::new();
    for level in queries::current_levels(&node.store, only).await? {
        let index = packs.entry(level.summary.pack.clone().unwrap_or_default()).or_default();
        index.insert(&level.summary, level.next, (&level.summary).into());
    }
    let (mut packs, mut listed) = (Vec::from_iter(packs), Vec::new());
    packs.sort_by(|(a, _), (b, _)| natural_order(a, b));
    for (pack, index) in packs {
        let builtin = is_builtin(&pack);
        for levels in index.campaigns() {
            listed.extend(levels.iter().zip(1..).map(|(&level, stage)| ListedLevel {
                level: level.clone(),
                campaign: levels[0].name.clone(),
                stage,
                builtin,
            }));
        }
    }
    Ok(listed)
}

/// The `view` frame with which the level starts.
pub async fn picture(node: &Node, level: &LevelRef) -> Result<Box<RawValue>> {
    let version = level.version(node, None).await?;
    let (_, mut frames) = with_game!(node.store.summary(version).await?.game, G => {
        let level = node.level::<G>(version).await?;
        let is_slow = level.heavy;
        let build = || ReplayBuilder::new(RoomState::solo(level, 0), PlayerId::HOST, 0..1).finish();
        node.pool.requests.run_if(is_slow, build).await
    });
    Ok(frames.remove(0))
}
