//! The catalogue: the published levels, by pack and name, with all their versions.

mod admin;
mod admin_lists;
mod boards;
mod builtin;
mod cache;
mod check;
mod lists;
mod packs;
mod queries;
#[cfg(test)]
mod tests;

pub use admin::{Neighbours, neighbours, publish, retire, roll_back, solve};
pub use admin_lists::{AdminLevel, AdminPacks, Part, all_levels, packs};
pub use boards::{Upload, board_of};
pub use builtin::{builtin_file, refresh_builtin};
pub use check::{CheckReport, Checker, FileReport, check, check_all};
pub use lists::{Campaigns, ListedLevel, Listing, Selection, campaign, campaigns, describe, list};
pub use packs::{ListedPack, Packs, describe_pack, first_version, listed_packs, set_listed};
pub use queries::{Outcome, find_version, store_unlisted};
#[cfg(test)]
pub use {
    admin_lists::{AdminPack, AdminVersion},
    lists::ListedCampaign,
};

use super::{Error, ErrorKind, Result, daily, shelf};
use crate::{
    games::with_game,
    ids::VersionId,
    level::{Chain, Link, Name, Pack, PackIndex},
    room::{ReplayBuilder, RoomState},
    runtime::{Effort, Node},
    store::Levels,
};
use cache::{Campaign, Catalogue, catalogue};
use plansza_engine::{PlayerId, reason};
use serde_json::value::RawValue;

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
        if let (Some(day), None | Some(1)) = (self.day(), number) {
            return daily::version(node, day).await;
        }
        let version = match (self.shelf_id(), number) {
            (Some(id), None) => shelf::live_version(node, id).await?,
            _ => queries::find_version(&node.store, &self.pack, &self.name, number).await?,
        };
        version.ok_or_else(|| self.unknown())
    }

    /// The levels of a game that starts on this one.
    pub async fn chain(&self, node: &Node) -> Result<Chain> {
        if self.stands_apart() {
            let link =
                Link { place: 0, version: self.version(node, None).await?, next_place: None };
            return Chain::of_stored(vec![link]).ok_or_else(|| self.unknown());
        }
        let catalogue = catalogue(node).await?;
        let index = &catalogue.pack(&self.pack).ok_or_else(|| self.unknown())?.index;
        let links = index.links(self.name.key(), |level| Some(level.id));
        Chain::of_stored(links).ok_or_else(|| self.unknown())
    }

    /// The shelf's levels and the daily puzzles are in no campaign.
    fn stands_apart(&self) -> bool {
        self.shelf_id().is_some() || self.day().is_some()
    }

    /// Its campaign, and its place in that from 0.
    fn place_in<'a>(&self, catalogue: &'a Catalogue) -> Result<(&'a Campaign, usize)> {
        let pack = catalogue.pack(&self.pack);
        pack.and_then(|pack| pack.place_of(self.name.key())).ok_or_else(|| self.unknown())
    }

    fn unknown(&self) -> Error {
        if self.shelf_id().is_some() {
            return ErrorKind::NotFound.because(reason!(
                "unknown-level",
                "there is no level \"{name}\" on the {pack}; it may have been {why}",
                pack = self.pack.as_str(),
                name = self.name.as_str(),
                why = "withdrawn"
            ));
        }
        ErrorKind::NotFound.because(reason!(
            "unknown-level",
            "there is no level \"{name}\" in the pack \"{pack}\"",
            name = self.name.as_str(),
            pack = self.pack.as_str()
        ))
    }
}

/// A pack's levels that can be played.
async fn index(node: &Node, pack: &Pack) -> Result<PackIndex<()>> {
    let (catalogue, mut index) = (catalogue(node).await?, PackIndex::default());
    for level in catalogue.pack(pack).iter().flat_map(|pack| &pack.levels) {
        if !level.retired {
            index.insert(&level.summary, level.next.clone(), ());
        }
    }
    Ok(index)
}

/// The `view` frame with which the level starts.
pub async fn picture(node: &Node, level: &LevelRef) -> Result<Box<RawValue>> {
    opening_view(node, level.version(node, None).await?).await
}

pub async fn opening_view(node: &Node, version: VersionId) -> Result<Box<RawValue>> {
    let (_, mut frames) = with_game!(node.store.summary(version).await?.game, G => {
        let level = node.level::<G>(version).await?;
        let effort = Effort::for_start(&level);
        let build = || ReplayBuilder::new(RoomState::solo(level, 0), PlayerId::HOST, 0..1).finish();
        node.pool.requests.run(effort, build).await?
    });
    Ok(frames.remove(0))
}
