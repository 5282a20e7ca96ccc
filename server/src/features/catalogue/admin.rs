//! What an admin does with the catalogue.

use super::{
    FileReport, LevelRef,
    boards::Upload,
    catalogue, check_all, index,
    queries::{self, Publisher},
};
use crate::{
    features::{
        Error, ErrorKind, Result, daily,
        editor::{self, Solved},
    },
    games::with_game,
    level::{Pack, check_new_name},
    runtime::{Effort, Node},
    store::{Levels, to_json},
};
use bytes::Bytes;
use plansza_engine::reason;
use serde::Serialize;
use ts_rs::TS;
use utoipa::ToSchema;

/// Publishes all the files or none. Without `replace`, it is an error if a level would change
/// or a retired one would come back.
pub async fn publish(
    node: &Node,
    pack: &Pack,
    files: &[(String, Bytes)],
    replace: bool,
) -> Result<Vec<FileReport>> {
    check_new_name(pack.as_str())?;
    files.iter().try_for_each(|(name, _)| check_new_name(name))?;
    files.iter().try_for_each(|(name, _)| daily::refuse_upload(pack, name))?;
    let (levels, mut reports) = check_all(node, files, index(node, pack).await?).await?;
    let with_boards = || levels.into_iter().map(|level| Upload::new(pack, level)).collect();
    let largest = files.iter().map(|(_, bytes)| bytes.len()).max().unwrap_or(0);
    let levels: Vec<_> = node.pool.requests.run(Effort::for_file(largest), with_boards).await?;
    let outcomes =
        queries::publish(&node.store, pack, &levels, Publisher::Admin { replace }).await?;
    let refused = !replace && outcomes.iter().any(|(outcome, _)| outcome.needs_consent());
    for (report, (outcome, version)) in reports.iter_mut().zip(outcomes) {
        (report.outcome, report.version) = (Some(outcome), Some(version).filter(|_| !refused));
    }
    if refused {
        let reason = reason!(
            "level-exists",
            "that would replace a level or bring back a retired one; nothing was stored"
        );
        return Err(Error { files: Some(reports), ..ErrorKind::Conflict.because(reason) });
    }
    tracing::info!(pack = ?pack.as_str(), files = reports.len(), "levels were published");
    Ok(reports)
}

pub async fn retire(node: &Node, level: &LevelRef) -> Result<()> {
    let existed = queries::retire(&node.store, &level.pack, &level.name).await?;
    if existed { Ok(()) } else { Err(level.unknown()) }
}

/// A level's place in the chains of its pack. Retiring it cuts those chains.
#[derive(Serialize, TS, ToSchema)]
pub struct Neighbours {
    /// The names of the levels that lead to it.
    before: Vec<String>,
    /// The name of the level that it leads to.
    after: Option<String>,
}

pub async fn neighbours(node: &Node, level: &LevelRef) -> Result<Neighbours> {
    let catalogue = catalogue(node).await?;
    let pack = catalogue.pack(&level.pack).filter(|pack| pack.index.has(level.name.key()));
    let (before, after) = pack.ok_or_else(|| level.unknown())?.index.neighbours(level.name.key());
    Ok(Neighbours {
        before: before.iter().map(|each| each.summary.name.clone()).collect(),
        after: after.map(|next| next.summary.name.clone()),
    })
}

/// Makes the numbered version the current one. This also brings back a retired level.
pub async fn roll_back(node: &Node, level: &LevelRef, number: u32) -> Result<()> {
    let version = level.version(node, Some(number)).await?;
    Ok(queries::make_current(&node.store, &level.pack, &level.name, version).await?)
}

/// Runs the solver on a version, and stores the verdict with it.
pub async fn solve(node: &Node, level: &LevelRef, number: Option<u32>) -> Result<Solved> {
    let version = level.version(node, number).await?;
    let solved = with_game!(node.store.summary(version).await?.game, G => {
        editor::solve::<G>(node, node.level(version).await?).await?
    });
    queries::set_verdict(&node.store, version, &to_json(&solved.verdict)).await?;
    Ok(solved)
}
