//! The levels that can be played, as players browse them.

use super::{
    LevelRef,
    builtin::is_builtin,
    cache::{Campaign, catalogue},
};
use crate::{
    features::{ErrorKind, Result, shelf},
    games::GameKind,
    level::{Pack, natural_order},
    protocol::LevelInfo,
    runtime::{Effort, Node},
    store::Levels,
};
use bytes::Bytes;
use flate2::{Compression, write::GzEncoder};
use serde::Serialize;
use std::{io::Write, sync::Arc};
use ts_rs::TS;
use utoipa::ToSchema;

/// How many of its levels come with a campaign on a page, if it is built in and if it is not.
const STAGES_SENT: (usize, usize) = (50, 4);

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

impl Campaign {
    pub(super) fn listed(&self, place: usize) -> ListedLevel {
        ListedLevel {
            level: (&self.levels[place].summary).into(),
            campaign: self.levels[0].summary.name.clone(),
            stage: place as u32 + 1,
            builtin: self.builtin,
        }
    }

    fn all_listed(&self) -> impl Iterator<Item = ListedLevel> {
        (0..self.levels.len()).map(|place| self.listed(place))
    }
}

/// A JSON array of [`ListedLevel`]. It can be megabytes long, so it is written and compressed only
/// once for each revision.
#[derive(Clone)]
pub struct Listing {
    pub json: Bytes,
    pub gzipped: Bytes,
}

impl Listing {
    fn of<'a>(campaigns: impl IntoIterator<Item = &'a Arc<Campaign>>) -> Self {
        let levels: Vec<_> = campaigns.into_iter().flat_map(|each| each.all_listed()).collect();
        let json = serde_json::to_vec(&levels).expect("levels are plain data");
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        let gzipped = encoder.write_all(&json).and_then(|()| encoder.finish());
        Self { json: json.into(), gzipped: gzipped.expect("it writes to memory").into() }
    }
}

/// By pack, and each chain in its order. An unlisted pack must be asked for by its name.
pub async fn list(node: &Node, only: Option<&Pack>) -> Result<Listing> {
    let catalogue = catalogue(node).await?;
    let (listing, pack) = match only.map(|pack| catalogue.pack(pack)) {
        None => (&catalogue.listing, None),
        Some(Some(pack)) => (&pack.listing, Some(pack)),
        Some(None) => return Ok(Listing::of([])),
    };
    let write = || match pack {
        Some(pack) => Listing::of(&pack.campaigns),
        None => Listing::of(
            catalogue.packs.iter().filter(|pack| pack.listed).flat_map(|pack| &pack.campaigns),
        ),
    };
    Ok(listing.get_or_try_init(|| node.pool.rooms.run(Effort::Light, write)).await?.clone())
}

pub async fn describe(node: &Node, level: &LevelRef) -> Result<ListedLevel> {
    if let Some(id) = level.shelf_id() {
        let level = shelf::read(node, id, None).await.map_err(|error| match error.kind {
            ErrorKind::NotFound => level.unknown(),
            _ => error,
        })?;
        let (level, campaign) = (level.level, id.to_string());
        return Ok(ListedLevel { level, campaign, stage: 1, builtin: false });
    }
    if let Some(day) = level.day() {
        let level = (&node.store.summary(level.version(node, None).await?).await?).into();
        return Ok(ListedLevel { level, campaign: day.to_string(), stage: 1, builtin: true });
    }
    let catalogue = catalogue(node).await?;
    let (campaign, place) = level.place_in(&catalogue)?;
    Ok(campaign.listed(place))
}

/// All the levels of the campaign that this level is in.
pub async fn campaign(node: &Node, level: &LevelRef) -> Result<Vec<ListedLevel>> {
    if level.stands_apart() {
        return Ok(vec![describe(node, level).await?]);
    }
    let catalogue = catalogue(node).await?;
    Ok(level.place_in(&catalogue)?.0.all_listed().collect())
}

#[derive(Serialize, TS, ToSchema)]
pub struct Campaigns {
    campaigns: Vec<ListedCampaign>,
    /// The `after` of the next page. Null on the last.
    next: Option<String>,
}

/// A chain of levels. A level that stands alone is a campaign too.
#[derive(Serialize, TS, ToSchema)]
pub struct ListedCampaign {
    /// Its first levels: 50 if it is built in, and otherwise 4. Their hints are null here, because
    /// they would be most of the page.
    levels: Vec<ListedLevel>,
    /// How many levels it has in all.
    count: usize,
}

/// Which campaigns are wanted.
pub struct Selection {
    pub game: Option<GameKind>,
    /// Without one, all the listed packs.
    pub pack: Option<Pack>,
    pub only_builtin: bool,
}

/// The built-in ones first, and then by pack and name. `after` is `PACK/KEY`, and that level need
/// not exist any more.
pub async fn campaigns(
    node: &Node,
    Selection { game, pack, only_builtin }: Selection,
    after: Option<&str>,
    most: usize,
) -> Result<Campaigns> {
    let catalogue = catalogue(node).await?;
    let all = match pack {
        Some(pack) => catalogue.pack(&pack).map_or(&[][..], |pack| &pack.campaigns),
        None => &catalogue.campaigns,
    };
    let passed = after.map_or(0, |after| {
        let (pack, key) = after.split_once('/').unwrap_or((after, ""));
        let builtin = is_builtin(pack);
        all.partition_point(|each| {
            let first = &each.levels[0];
            let by_pack = builtin.cmp(&each.builtin).then(natural_order(&first.pack, pack));
            by_pack.then(natural_order(&first.key, key)).is_le()
        })
    });
    let rest = all[passed..].iter().take_while(|each| each.builtin || !only_builtin);
    let mut rest = rest.filter(|each| game.is_none_or(|game| each.game == game));
    let page: Vec<_> = rest.by_ref().take(most).collect();
    let last = rest.next().and(page.last()).map(|last| &last.levels[0]);
    let listed = |campaign: &&Arc<Campaign>| {
        let stages = if campaign.builtin { STAGES_SENT.0 } else { STAGES_SENT.1 };
        let mut levels: Vec<_> = campaign.all_listed().take(stages).collect();
        for ListedLevel { level, .. } in &mut levels {
            (level.hint, level.hint_pl) = (None, None);
        }
        ListedCampaign { levels, count: campaign.levels.len() }
    };
    let next = last.map(|last| format!("{}/{}", last.pack, last.key));
    Ok(Campaigns { campaigns: page.iter().map(listed).collect(), next })
}
