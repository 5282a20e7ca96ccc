//! What an admin does with the catalogue.

use super::{
    FileReport, LevelRef, check_all, index, is_builtin,
    queries::{self, Publisher, StoredVersion},
};
use crate::{
    features::{
        Error, ErrorKind, Result,
        editor::{self, Finding, Solved},
    },
    games::with_game,
    level::{Name, Pack, PackIndex, check_new_name, natural_order},
    protocol::LevelInfo,
    runtime::Node,
    store::{Levels, to_json},
};
use bytes::Bytes;
use plansza_engine::{Problem, reason};
use serde::Serialize;
use std::collections::BTreeMap;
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
    let (levels, mut reports) = check_all(node, files, index(node, pack).await?).await?;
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
    let mut index = PackIndex::default();
    for each in queries::current_levels(&node.store, Some(&level.pack)).await? {
        index.insert(&each.summary, each.next, each.summary.name.clone());
    }
    if !index.has(level.name.key()) {
        return Err(level.unknown());
    }
    let (before, after) = index.neighbours(level.name.key());
    Ok(Neighbours { before: before.into_iter().cloned().collect(), after: after.cloned() })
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
    plays: i64,
    wins: i64,
}

/// Every level, by pack and name, with all its versions.
pub async fn all_levels(node: &Node) -> Result<Vec<AdminLevel>> {
    let mut indexes = BTreeMap::<_, PackIndex<()>>::new();
    for level in queries::current_levels(&node.store, None).await? {
        indexes.entry(level.summary.pack.clone()).or_default().insert(
            &level.summary,
            level.next,
            (),
        );
    }
    let version = |stored: &StoredVersion| AdminVersion {
        level: (&stored.summary).into(),
        uploaded: stored.uploaded,
        warnings: match indexes.get(&stored.summary.pack).filter(|_| stored.is_current) {
            Some(index) => index.warnings(&Name::key_of(&stored.summary.name), &stored.warnings),
            None => stored.warnings.clone(),
        },
        verdict: stored.verdict.as_deref().and_then(|verdict| serde_json::from_str(verdict).ok()),
        plays: stored.plays,
        wins: stored.wins,
    };
    let level = |versions: &[StoredVersion]| {
        let current = versions.iter().find(|version| version.is_current)?;
        let pack = current.summary.pack.clone()?;
        Some(AdminLevel {
            builtin: is_builtin(&pack),
            pack,
            name: current.summary.name.clone(),
            retired: current.retired,
            current: current.summary.version?,
            versions: versions.iter().map(version).collect(),
        })
    };
    let stored = queries::all_versions(&node.store).await?;
    // Each level's versions count down to 1.
    let levels = stored.split_inclusive(|stored| stored.summary.version == Some(1));
    let mut levels: Vec<_> =
        levels.filter_map(level).map(|level| (Name::key_of(&level.name), level)).collect();
    levels.sort_by(|(a_key, a), (b_key, b)| {
        natural_order(&a.pack, &b.pack).then_with(|| natural_order(a_key, b_key))
    });
    Ok(levels.into_iter().map(|(_, level)| level).collect())
}
