//! Checking level files before they are stored.

use super::{Catalogue, LevelRef, Outcome, catalogue};
use crate::{
    features::{Error, ErrorKind, Result},
    games::GameKind,
    level::{CheckedLevel, Name, PackIndex, Unplayable, check_new_name},
    resources::{Caller, Exceeded, Resource},
    runtime::{Effort, Node},
};
use bytes::Bytes;
use plansza_engine::{MAX_LEVEL_BYTES, Problem, Reason, reason};
use serde::Serialize;
use std::{
    collections::BTreeSet,
    sync::Arc,
    time::{Duration, Instant},
};
use ts_rs::TS;
use utoipa::ToSchema;

/// One request lists this many problems. After that, each file lists only its first few.
const MOST_PROBLEMS: usize = 2000;
const FEWEST_PROBLEMS: usize = 2;
/// No more of a stranger's files are checked after this time.
const CHECK_TIME: Duration = Duration::from_secs(10);

/// What was found in one level file, and what became of it.
#[derive(Debug, Serialize, TS, ToSchema)]
pub struct FileReport {
    pub name: String,
    /// Null if the file does not tell.
    pub game: Option<GameKind>,
    /// Null unless the file was published.
    pub(super) version: Option<u32>,
    pub outcome: Option<Outcome>,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

impl FileReport {
    /// `index` holds the level, among the others of its pack.
    pub fn playable<T>(level: &CheckedLevel, index: &PackIndex<T>) -> Self {
        let warnings = index.warnings(level.name.key(), &level.warnings);
        let no_errors = Unplayable { game: Some(level.summary.game), errors: Vec::new() };
        Self { warnings, ..Self::unplayable(level.name.as_str(), no_errors) }
    }

    pub fn unplayable(name: &str, Unplayable { game, errors }: Unplayable) -> Self {
        Self { name: name.into(), game, version: None, outcome: None, errors, warnings: Vec::new() }
    }

    /// Why a request with this file, which has errors, is refused.
    fn refusal(&self) -> Reason {
        let name: String = self.name.chars().take(100).collect();
        if !["bad-name", "name-is-path", "name-twice"].contains(&&*self.errors[0].reason.code) {
            return reason!("bad-level", "\"{name}\" is not a playable level", name = name);
        }
        reason!("bad-level", "the file {why} \"{name}\" can't be used", name = name, why = "name")
    }
}

/// Checks files that are to join the levels in `index`. It is an error unless all are playable.
pub async fn check_all<T: Default>(
    node: &Node,
    files: &[(String, Bytes)],
    index: PackIndex<T>,
) -> Result<(Vec<CheckedLevel>, Vec<FileReport>)> {
    let sizes = || files.iter().map(|(_, bytes)| bytes.len());
    // They are parsed one at a time, so the largest decides how much memory is needed.
    let effort = match Effort::for_file(sizes().sum()) {
        Effort::Heavy(_) => Effort::heavy_for_file(sizes().max().unwrap_or(0)),
        light => light,
    };
    let (levels, reports) = node.pool.requests.run(effort, || check_each(files, index)).await??;
    let Some(bad) = reports.iter().find(|report| !report.errors.is_empty()) else {
        return Ok((levels, reports));
    };
    let too_large = files.iter().any(|(_, bytes)| bytes.len() > MAX_LEVEL_BYTES);
    let kind = if too_large { ErrorKind::TooLarge } else { ErrorKind::Invalid };
    let reason = bad.refusal();
    Err(Error { files: Some(reports), ..kind.because(reason) })
}

/// The playable levels, and a report on every file.
fn check_each<T: Default>(
    files: &[(String, Bytes)],
    mut index: PackIndex<T>,
) -> Result<(Vec<CheckedLevel>, Vec<FileReport>)> {
    let mut keys = BTreeSet::new();
    let mut check = |(name, bytes): &(String, Bytes)| {
        let name = Name::new(name).map_err(|reason| Problem::new(1, 1, reason))?;
        if !keys.insert(name.key().to_owned()) {
            let reason = reason!(
                "name-twice",
                "another of these files is also called \"{name}\"",
                name = name.as_str()
            );
            return Err(Problem::new(1, 1, reason).into());
        }
        CheckedLevel::new(name, bytes.clone())
    };
    let (mut checked, mut problems_left, began) = (Vec::new(), MOST_PROBLEMS, Instant::now());
    for file in files {
        if began.elapsed() > CHECK_TIME && Caller::current() != Caller::Trusted {
            let limit = CHECK_TIME.as_secs() as usize;
            return Err(Exceeded { resource: Resource::Work, of_address: true, limit }.into());
        }
        let mut result = check(file);
        let problems = match &mut result {
            Ok(level) => &mut level.warnings,
            Err(found) => &mut found.errors,
        };
        shorten(problems, problems_left.max(FEWEST_PROBLEMS));
        problems_left = problems_left.saturating_sub(problems.len());
        checked.push(result);
    }
    for (checked, (name, _)) in checked.iter().zip(files) {
        match checked {
            Ok(level) => index.insert(&level.summary, level.next.clone(), T::default()),
            Err(_) => index.insert_refused(name),
        }
    }
    let (mut levels, mut reports) = (Vec::new(), Vec::new());
    for (checked, (name, _)) in checked.into_iter().zip(files) {
        match checked {
            Ok(level) => {
                reports.push(FileReport::playable(&level, &index));
                levels.push(level);
            }
            Err(found) => {
                let shown = Name::new(name);
                reports
                    .push(FileReport::unplayable(shown.as_ref().map_or(name, Name::as_str), found));
            }
        }
    }
    Ok((levels, reports))
}

/// The last entry of a list that is cut short says so.
fn shorten(problems: &mut Vec<Problem>, most: usize) {
    if problems.len() > most + 1 {
        problems.truncate(most + 1);
        problems.shrink_to_fit();
        problems[most].reason =
            reason!("too-many-problems", "only the first {most} problems are listed", most = most);
    }
}

#[derive(Serialize, TS, ToSchema)]
pub struct CheckReport {
    pub game: Option<GameKind>,
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
}

/// Checks a file as if it were published under a certain name.
pub struct Checker {
    level: LevelRef,
    catalogue: Arc<Catalogue>,
}

impl Checker {
    pub async fn new(node: &Node, level: LevelRef) -> Result<Self> {
        [level.pack.as_str(), level.name.as_str()].into_iter().try_for_each(check_new_name)?;
        Ok(Self { level, catalogue: catalogue(node).await? })
    }

    pub fn check(self, file: Bytes) -> CheckReport {
        let LevelRef { pack, name } = self.level;
        let FileReport { game, errors, warnings, .. } = match CheckedLevel::new(name, file) {
            Ok(level) => {
                let ahead = self.catalogue.pack(&pack).zip(level.next.as_ref());
                let mut index =
                    ahead.map(|(pack, next)| pack.index_from(&next.name)).unwrap_or_default();
                index.insert(&level.summary, level.next.clone(), ());
                FileReport::playable(&level, &index)
            }
            Err(found) => FileReport::unplayable("", found),
        };
        CheckReport { game, errors, warnings }
    }
}

/// The errors and warnings that the file would get if it were published as `level`.
pub async fn check(node: &Node, level: LevelRef, file: Bytes) -> Result<CheckReport> {
    let permit = node.pool.requests.permit(Effort::for_file(file.len())).await?;
    let checker = Checker::new(node, level).await?;
    Ok(permit.run(|| checker.check(file)))
}
