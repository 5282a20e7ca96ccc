//! The packs that an admin has published, as players browse them.

use super::{
    ListedLevel,
    cache::{PackLevels, catalogue},
    queries,
};
use crate::{
    features::{Error, ErrorKind, Result},
    ids::VersionId,
    level::{Pack, natural_order},
    runtime::Node,
};
use plansza_engine::reason;
use serde::Serialize;
use ts_rs::TS;
use utoipa::ToSchema;

#[derive(Serialize, TS, ToSchema)]
pub struct Packs {
    packs: Vec<ListedPack>,
    /// The `after` of the next page. Null on the last.
    next: Option<String>,
}

#[derive(Serialize, TS, ToSchema)]
pub struct ListedPack {
    name: String,
    /// False if only its link leads to it.
    listed: bool,
    /// How many of its levels can be played.
    count: usize,
    first: ListedLevel,
}

impl PackLevels {
    /// Nothing, if all its levels are retired.
    fn described(&self) -> Option<ListedPack> {
        let first = self.campaigns.first()?.listed(0);
        Some(ListedPack {
            name: self.name.clone(),
            listed: self.listed,
            count: self.playable(),
            first,
        })
    }
}

/// The listed packs that are not built in, by name.
pub async fn listed_packs(node: &Node, after: Option<&str>, most: usize) -> Result<Packs> {
    let all = &catalogue(node).await?.packs;
    let passed =
        after.map_or(0, |after| all.partition_point(|it| natural_order(&it.name, after).is_le()));
    let rest = all[passed..].iter().filter(|pack| pack.listed && !pack.builtin);
    let mut rest = rest.filter_map(|pack| pack.described());
    let packs: Vec<_> = rest.by_ref().take(most).collect();
    Ok(Packs { next: rest.next().and(packs.last()).map(|last| last.name.clone()), packs })
}

pub async fn describe_pack(node: &Node, pack: &Pack) -> Result<ListedPack> {
    catalogue(node).await?.pack(pack).and_then(PackLevels::described).ok_or_else(|| unknown(pack))
}

/// The version of the pack's first level.
pub async fn first_version(node: &Node, pack: &Pack) -> Result<Option<VersionId>> {
    let catalogue = catalogue(node).await?;
    Ok(catalogue.pack(pack).and_then(|pack| pack.campaigns.first()).map(|it| it.levels[0].id))
}

/// A pack that is not listed is in no public list, and its links work as before. It need not have a
/// level yet, so that a pack can be unlisted from its first upload on.
pub async fn set_listed(node: &Node, pack: &Pack, listed: bool) -> Result<()> {
    Ok(queries::set_listed(&node.store, pack, listed).await?)
}

fn unknown(pack: &Pack) -> Error {
    let reason = reason!("unknown-pack", "there is no pack \"{pack}\"", pack = pack.as_str());
    ErrorKind::NotFound.because(reason)
}
