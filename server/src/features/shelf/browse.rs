//! Finding and reading levels on the shelf.

use super::{
    ShelfLevel, Sort, Submissions, bad_page, file,
    index::{Place, index},
    live_version,
    queries::{self, After, Whose},
    unknown,
};
use crate::{
    features::Result,
    games::GameKind,
    ids::{ProfileId, ShelfId},
    limits::ShelfMode,
    runtime::{Effort, Node},
    store::Levels,
};
use serde::Serialize;
use std::cmp::Reverse;
use ts_rs::TS;
use utoipa::ToSchema;

pub struct Search<'a> {
    pub game: Option<GameKind>,
    pub words: &'a str,
    pub sort: Sort,
    pub after: Option<&'a str>,
    pub most: usize,
}

#[derive(Serialize, TS, ToSchema)]
pub struct ShelfPage {
    levels: Vec<ShelfLevel>,
    /// The `after` of the next page. Null on the last.
    next: Option<String>,
}

fn read_place(text: &str) -> Option<Place> {
    let (key, number) = text.split_once('.')?;
    Some(Reverse((key.parse().ok()?, number.parse().ok()?)))
}

pub async fn browse(
    node: &Node,
    search: Search<'_>,
    viewer: Option<ProfileId>,
) -> Result<ShelfPage> {
    let Search { game, words, sort, after, most } = search;
    let after = after.map(|after| read_place(after).ok_or_else(bad_page)).transpose()?;
    if node.limits.shelf == ShelfMode::Off {
        return Ok(ShelfPage { levels: Vec::new(), next: None });
    }
    let shared = index(node).await?;
    // The index is locked after the wait for a worker, and unlocked before any other wait.
    let permit = node.pool.requests.permit(Effort::light_if(!words.is_empty())).await?;
    let index = shared.read().await;
    let mut found: Vec<_> =
        permit.run(|| index.find(sort, game, words, after).take(most + 1).collect());
    drop(index);
    let has_more = found.len() > most;
    found.truncate(most);
    let last = found.last().filter(|_| has_more);
    let next = last.map(|(Reverse((key, number)), _)| format!("{key}.{number}"));
    let ids: Vec<_> = found.into_iter().map(|(_, id)| id).collect();
    Ok(ShelfPage { levels: queries::levels(&node.store, &ids, viewer).await?, next })
}

pub async fn read(node: &Node, id: ShelfId, viewer: Option<ProfileId>) -> Result<ShelfLevel> {
    live_version(node, id).await?.ok_or_else(unknown)?;
    // This counts its latest games.
    index(node).await?;
    queries::levels(&node.store, &[id], viewer).await?.pop().ok_or_else(unknown)
}

/// A level's title and its file, which credits it. Its author gets the version that he sent last.
pub async fn download(
    node: &Node,
    id: ShelfId,
    viewer: Option<ProfileId>,
) -> Result<(String, String)> {
    let state = queries::state(&node.store.reader, id).await?.ok_or_else(unknown)?;
    let (version, level) = match state.latest.filter(|_| state.author == viewer) {
        Some(latest) => (latest, queries::submission(&node.store, id).await?.level),
        None => (state.live.ok_or_else(unknown)?, read(node, id, None).await?),
    };
    let text = file::credited(&node.store.file(version).await?, id, level.level.author.as_deref());
    Ok((level.level.title.to_string(), text))
}

/// All that an author has submitted, the newest first.
pub async fn submissions_of(
    node: &Node,
    author: ProfileId,
    after: Option<&str>,
    most: usize,
) -> Result<Submissions> {
    let after = after.map(|after| After::parse(after).ok_or_else(bad_page)).transpose()?;
    // This counts their latest games.
    index(node).await?;
    Ok(queries::submissions(&node.store.browsing, Whose::Author(author), after, most).await?)
}
