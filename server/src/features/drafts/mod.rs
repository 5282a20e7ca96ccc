//! Drafts: levels that anyone may upload to try and to share. They are in no pack, and are never
//! ranked.

mod queries;

use super::{
    ErrorKind, Result,
    catalogue::{FileReport, check_all},
};
use crate::{
    ids::{DraftId, ProfileId},
    level::{Chain, PackIndex, check_new_name},
    protocol::LevelInfo,
    runtime::Node,
    store::Levels,
};
use bytes::Bytes;
use plansza_engine::reason;
use serde::Serialize;
use ts_rs::TS;
use utoipa::ToSchema;

#[derive(Serialize, TS, ToSchema)]
pub struct Draft {
    id: DraftId,
    /// Where a game on it starts.
    level: LevelInfo,
}

#[derive(Serialize, TS, ToSchema)]
pub struct NewDraft {
    #[serde(flatten)]
    draft: Draft,
    files: Vec<FileReport>,
}

pub async fn create(
    node: &Node,
    files: &[(String, Bytes)],
    owner: Option<ProfileId>,
) -> Result<NewDraft> {
    files.iter().try_for_each(|(name, _)| check_new_name(name))?;
    let (levels, files) = check_all(node, files, PackIndex::<()>::default()).await?;
    let (chain, first) = Chain::of_files(levels, None);
    node.store.store_new_levels(&chain, &node.resources).await?;
    let _permit = node.pool.writes.permit().await?;
    let id = queries::insert(&node.store, &chain, owner).await?;
    Ok(NewDraft { draft: Draft { id, level: (&first.summary).into() }, files })
}

pub async fn read(node: &Node, id: &str) -> Result<Draft> {
    let (id, chain) = find(node, id).await?;
    Ok(Draft { id, level: (&node.store.summary(chain.first().version).await?).into() })
}

/// The draft's levels, for a new game. This delays the draft's expiry.
pub async fn play(node: &Node, id: &str) -> Result<Chain> {
    let (id, chain) = find(node, id).await?;
    let _permit = node.pool.writes.permit().await?;
    queries::touch(&node.store, id).await?;
    Ok(chain)
}

/// Its link stops working. Its files go once no game uses them.
pub async fn delete(node: &Node, id: &str) -> Result<DraftId> {
    let (id, _) = find(node, id).await?;
    queries::delete(&node.store, id).await?;
    Ok(id)
}

pub async fn find(node: &Node, id: &str) -> Result<(DraftId, Chain)> {
    let unknown = || {
        let reason = reason!("unknown-draft", "there is no such draft, or it has expired");
        ErrorKind::NotFound.because(reason)
    };
    let id = id.parse().map_err(|_| unknown())?;
    let chain = queries::chain_of(&node.store, id).await?.ok_or_else(unknown)?;
    Ok((id, Chain::of_stored(node.store.links(chain).await?).ok_or_else(unknown)?))
}
