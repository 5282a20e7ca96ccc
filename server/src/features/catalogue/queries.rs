//! Levels by pack and name, and their versions.

use super::boards::Upload;
use crate::{
    ids::VersionId,
    level::{LevelSummary, Name, Pack},
    store::{Connection, Result, Store, from_json, read_summary},
};
use plansza_engine::{NextLevel, Problem};
use serde::Serialize;
use sqlx::{Any, AssertSqlSafe, Executor, FromRow};
use std::collections::HashSet;
use ts_rs::TS;
use utoipa::ToSchema;

/// In a list of versions, plays and wins are counted only up to this.
pub const COUNTED_AT_ONCE: i64 = 1000;

/// The version that a level's name means today.
pub struct CurrentLevel {
    pub pack: String,
    pub key: String,
    pub id: VersionId,
    pub summary: LevelSummary,
    pub next: Option<NextLevel>,
    pub retired: bool,
    /// What an admin's search looks through, in lower case.
    pub search_text: String,
}

/// A version as the admin sees it.
pub struct StoredVersion {
    pub pack: String,
    pub key: String,
    pub id: VersionId,
    pub summary: LevelSummary,
    pub warnings: Vec<Problem>,
    pub verdict: Option<String>,
    pub uploaded: i64,
    pub tally: Tally,
}

#[derive(Clone, Copy, FromRow)]
pub struct Tally {
    pub plays: i64,
    pub wins: i64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Publisher {
    /// May change any level. Without `replace`, he may only add levels.
    Admin { replace: bool },
    /// Brings a built-in pack up to date. It skips the levels that an admin has changed.
    Upgrade,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Created,
    Updated,
    Unchanged,
    /// It is retired, and would come back. Only an upload that was refused has this outcome.
    Retired,
}

impl Outcome {
    pub(super) fn needs_consent(self) -> bool {
        matches!(self, Self::Updated | Self::Retired)
    }
}

pub async fn latest_revision(database: impl Executor<'_, Database = Any>) -> Result<i64> {
    let query = sqlx::query_scalar("SELECT coalesce(max(revision), 0) FROM levels");
    Ok(query.fetch_one(database).await?)
}

/// Makes other changes of the catalogue wait until this transaction ends, so that revisions are
/// committed in their order. Gives the revision for the levels that this transaction changes.
pub async fn lock_catalogue(store: &Store, transaction: &mut Connection) -> Result<i64> {
    if store.is_shared() {
        transaction.execute("SELECT pg_advisory_xact_lock(hashtext('plansza/catalogue'))").await?;
    }
    Ok(latest_revision(transaction).await? + 1)
}

/// Retired levels too. Without a revision, all levels.
pub async fn levels_changed_after(
    store: &Store,
    revision: Option<i64>,
) -> Result<Vec<CurrentLevel>> {
    let query = sqlx::query_as(
        "SELECT levels.pack, levels.key, id, info, next, retired
         FROM levels JOIN versions ON id = version WHERE revision > $1",
    );
    let rows: Vec<(String, String, VersionId, String, String, i64)> =
        query.bind(revision.unwrap_or(-1)).fetch_all(&store.reader).await?;
    let mut levels = Vec::new();
    for (pack, key, id, info, next, retired) in rows {
        let (summary, next, retired) = (read_summary(&info)?, from_json(&next)?, retired == 1);
        let title_pl = summary.title_pl.as_deref().unwrap_or_default();
        let search_text = format!("{pack}/{key}\n{}\n{title_pl}", summary.title).to_lowercase();
        levels.push(CurrentLevel { pack, key, id, summary, next, retired, search_text });
    }
    Ok(levels)
}

/// Each with its pack and key.
pub async fn versions_without_board(store: &Store) -> Result<Vec<(VersionId, String, String)>> {
    let query = sqlx::query_as(
        "SELECT id, pack, key FROM versions
         WHERE pack IS NOT NULL AND NOT EXISTS (SELECT 1 FROM boards WHERE version = id)",
    );
    Ok(query.fetch_all(&store.browsing).await?)
}

/// The numbered version of a level, or else its current one unless it is retired.
pub async fn find_version(
    store: &Store,
    pack: &Pack,
    name: &Name,
    number: Option<u32>,
) -> Result<Option<VersionId>> {
    let query = sqlx::query_scalar(match number {
        Some(_) => "SELECT id FROM versions WHERE pack = $1 AND key = $2 AND number = $3",
        None => "SELECT version FROM levels WHERE pack = $1 AND key = $2 AND retired = $3",
    });
    let query = query.bind(pack.as_str()).bind(name.key()).bind(i64::from(number.unwrap_or(0)));
    Ok(query.fetch_optional(&store.browsing).await?)
}

/// The columns of a [`Tally`], for a row of `versions`. A shared win has a replay for each player.
fn tally_columns(most: i64) -> String {
    format!(
        "(SELECT count(*) FROM (SELECT 1 FROM plays WHERE version = versions.id LIMIT {most})
            AS some_plays) AS plays,
         (SELECT count(*) FROM (SELECT DISTINCT room, last_input FROM replays
            WHERE version = versions.id AND won = 1 LIMIT {most}) AS some_wins) AS wins"
    )
}

pub async fn tally(store: &Store, version: VersionId) -> Result<Tally> {
    let select = format!("SELECT {} FROM versions WHERE id = $1", tally_columns(i64::MAX));
    Ok(sqlx::query_as(AssertSqlSafe(select)).bind(version).fetch_one(&store.browsing).await?)
}

/// Every version of the levels that have one of these versions, the newest first.
pub async fn versions_beside(store: &Store, some: &[VersionId]) -> Result<Vec<StoredVersion>> {
    #[derive(FromRow)]
    struct Row {
        pack: String,
        key: String,
        id: VersionId,
        info: String,
        warnings: String,
        verdict: Option<String>,
        uploaded: i64,
        #[sqlx(flatten)]
        tally: Tally,
    }
    let ids: Vec<_> = some.iter().map(|id| format!("'{id}'")).collect();
    let select = format!(
        "SELECT pack, key, id, info, warnings, verdict, uploaded, {} FROM versions
         WHERE (pack, key) IN (SELECT pack, key FROM versions WHERE id IN ({}))
         ORDER BY number DESC",
        tally_columns(COUNTED_AT_ONCE),
        ids.join(",")
    );
    let query = sqlx::query_as(AssertSqlSafe(select)).persistent(false);
    let rows: Vec<Row> = query.fetch_all(&store.browsing).await?;
    let read = |Row { pack, key, id, info, warnings, verdict, uploaded, tally }| {
        let (summary, warnings) = (read_summary(&info)?, from_json(&warnings)?);
        Ok(StoredVersion { pack, key, id, summary, warnings, verdict, uploaded, tally })
    };
    rows.into_iter().map(read).collect()
}

/// Stores all the levels or none, and gives each one's outcome and version number. If an admin
/// would replace a level and may not, nothing is stored, and he gets the outcomes all the same.
pub async fn publish(
    store: &Store,
    pack: &Pack,
    levels: &[Upload],
    by: Publisher,
) -> Result<Vec<(Outcome, u32)>> {
    let mut transaction = store.begin().await?;
    let revision = lock_catalogue(store, &mut transaction).await?;
    if by == Publisher::Upgrade {
        // Those that are still built in come back below.
        let retire = sqlx::query(
            "UPDATE levels SET retired = 1, revision = $2 WHERE pack = $1 AND by_admin = 0",
        );
        retire.bind(pack.as_str()).bind(revision).execute(&mut *transaction).await?;
    }
    let mut outcomes = Vec::new();
    for level in levels {
        outcomes.push(publish_one(&mut transaction, pack, level, by, revision).await?);
    }
    let replaces = outcomes.iter().any(|(outcome, _)| outcome.needs_consent());
    if !(replaces && by == Publisher::Admin { replace: false }) {
        transaction.commit().await?;
    }
    Ok(outcomes)
}

/// Stores a version that no list will hold. The same bytes again give the same version.
pub async fn store_unlisted(store: &Store, pack: &Pack, level: &Upload) -> Result<VersionId> {
    let mut transaction = store.begin().await?;
    lock_catalogue(store, &mut transaction).await?;
    let (version, _) = level.store(&mut transaction, pack.as_str()).await?;
    transaction.commit().await?;
    Ok(version)
}

/// Says whether there was such a level.
pub async fn retire(store: &Store, pack: &Pack, name: &Name) -> Result<bool> {
    let mut transaction = store.begin().await?;
    let revision = lock_catalogue(store, &mut transaction).await?;
    let query = sqlx::query(
        "UPDATE levels SET retired = 1, by_admin = 1, revision = $3
         WHERE pack = $1 AND key = $2 AND retired = 0",
    );
    let query = query.bind(pack.as_str()).bind(name.key()).bind(revision);
    let existed = query.execute(&mut *transaction).await?.rows_affected() == 1;
    transaction.commit().await?;
    Ok(existed)
}

pub async fn make_current(
    store: &Store,
    pack: &Pack,
    name: &Name,
    version: VersionId,
) -> Result<()> {
    let mut transaction = store.begin().await?;
    let revision = lock_catalogue(store, &mut transaction).await?;
    let query = sqlx::query(
        "UPDATE levels SET version = $3, retired = 0, by_admin = 1, revision = $4
         WHERE pack = $1 AND key = $2",
    );
    let query = query.bind(pack.as_str()).bind(name.key()).bind(version).bind(revision);
    query.execute(&mut *transaction).await?;
    transaction.commit().await
}

pub async fn unlisted_packs(store: &Store) -> Result<HashSet<String>> {
    let query = sqlx::query_scalar("SELECT name FROM unlisted_packs");
    Ok(query.fetch_all(&store.reader).await?.into_iter().collect())
}

pub async fn set_listed(store: &Store, pack: &Pack, listed: bool) -> Result<()> {
    let mut transaction = store.begin().await?;
    let revision = lock_catalogue(store, &mut transaction).await?;
    let query = sqlx::query(match listed {
        true => "DELETE FROM unlisted_packs WHERE name = $1",
        false => "INSERT INTO unlisted_packs VALUES ($1) ON CONFLICT DO NOTHING",
    });
    query.bind(pack.as_str()).execute(&mut *transaction).await?;
    let query = sqlx::query("UPDATE levels SET revision = $2 WHERE pack = $1");
    query.bind(pack.as_str()).bind(revision).execute(&mut *transaction).await?;
    transaction.commit().await
}

pub async fn set_verdict(store: &Store, version: VersionId, verdict: &str) -> Result<()> {
    let query = sqlx::query("UPDATE versions SET verdict = $2 WHERE id = $1");
    query.bind(version).bind(verdict).execute(&store.writer).await?;
    Ok(())
}

async fn publish_one(
    database: &mut Connection,
    pack: &Pack,
    upload: &Upload,
    by: Publisher,
    revision: i64,
) -> Result<(Outcome, u32)> {
    let (pack, key) = (pack.as_str(), upload.level.name.key());
    let query = sqlx::query_as(
        "SELECT version, retired, by_admin FROM levels WHERE pack = $1 AND key = $2",
    );
    let before: Option<(VersionId, i64, i64)> =
        query.bind(pack).bind(key).fetch_optional(&mut *database).await?;
    if by == Publisher::Upgrade && matches!(before, Some((_, _, 1))) {
        return Ok((Outcome::Unchanged, 0));
    }
    let (id, number) = upload.store(database, pack).await?;
    let outcome = match before {
        Some((version, 0, _)) if version == id => return Ok((Outcome::Unchanged, number)),
        Some((_, 0, _)) => Outcome::Updated,
        Some(_) if by == (Publisher::Admin { replace: false }) => Outcome::Retired,
        _ => Outcome::Created,
    };
    sqlx::query(
        "INSERT INTO levels VALUES ($1, $2, $3, 0, $4, $5)
         ON CONFLICT (pack, key) DO UPDATE SET version = $3, retired = 0, by_admin = $4, revision = $5",
    )
    .bind(pack)
    .bind(key)
    .bind(id)
    .bind(i64::from(by != Publisher::Upgrade))
    .bind(revision)
    .execute(database)
    .await?;
    Ok((outcome, number))
}
