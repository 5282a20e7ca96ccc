//! Levels by pack and name, and their versions.

use crate::{
    ids::VersionId,
    level::{CheckedLevel, LevelSummary, Name, Pack},
    store::{Connection, Result, Store, from_json, insert_version, read_summary},
};
use plansza_engine::{NextLevel, Problem};
use serde::Serialize;
use sqlx::FromRow;
use ts_rs::TS;
use utoipa::ToSchema;
use uuid::Uuid;

/// The version that a level's name means today.
pub struct CurrentLevel {
    pub id: VersionId,
    pub summary: LevelSummary,
    pub next: Option<NextLevel>,
}

/// A version as the admin sees it.
pub struct StoredVersion {
    pub summary: LevelSummary,
    pub warnings: Vec<Problem>,
    pub verdict: Option<String>,
    pub uploaded: i64,
    pub plays: i64,
    pub wins: i64,
    pub is_current: bool,
    pub retired: bool,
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
    /// It is retired, and would come back. Only an upload that was held back says this.
    Retired,
}

impl Outcome {
    pub(super) fn needs_consent(self) -> bool {
        matches!(self, Self::Updated | Self::Retired)
    }
}

/// The levels that are not retired: of one pack, or of all.
pub async fn current_levels(store: &Store, pack: Option<&Pack>) -> Result<Vec<CurrentLevel>> {
    macro_rules! current {
        ($and:literal) => {
            concat!(
                "SELECT id, info, next FROM levels JOIN versions ON id = version WHERE retired = 0",
                $and
            )
        };
    }
    let query = match pack {
        Some(pack) => sqlx::query_as(current!(" AND levels.pack = $1")).bind(pack.as_str()),
        None => sqlx::query_as(current!("")),
    };
    let rows: Vec<(VersionId, String, String)> = query.fetch_all(&store.reader).await?;
    rows.into_iter()
        .map(|(id, info, next)| {
            Ok(CurrentLevel { id, summary: read_summary(&info)?, next: from_json(&next)? })
        })
        .collect()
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
    Ok(query.fetch_optional(&store.reader).await?)
}

/// Every version of every level, by pack and name, the newest first.
pub async fn all_versions(store: &Store) -> Result<Vec<StoredVersion>> {
    #[derive(FromRow)]
    struct Row {
        id: VersionId,
        info: String,
        warnings: String,
        verdict: Option<String>,
        uploaded: i64,
        plays: i64,
        wins: i64,
        version: VersionId,
        retired: i64,
    }
    let rows: Vec<Row> = sqlx::query_as(
        "SELECT id, info, warnings, verdict, uploaded, version, retired,
            (SELECT count(*) FROM plays WHERE plays.version = versions.id) AS plays,
            (SELECT count(DISTINCT room || ' ' || last_input) FROM replays
                WHERE replays.version = versions.id AND won = 1) AS wins
         FROM versions JOIN levels USING (pack, key) ORDER BY pack, key, number DESC",
    )
    .fetch_all(&store.reader)
    .await?;
    let read = |Row { id, info, warnings, verdict, uploaded, plays, wins, version, retired }| {
        let (summary, warnings) = (read_summary(&info)?, from_json(&warnings)?);
        let (is_current, retired) = (id == version, retired == 1);
        Ok(StoredVersion { summary, warnings, verdict, uploaded, plays, wins, is_current, retired })
    };
    rows.into_iter().map(read).collect()
}

/// Stores all the levels or none, and gives each one's outcome and version number. If an admin
/// would replace a level and may not, nothing is stored, and he gets the outcomes all the same.
pub async fn publish(
    store: &Store,
    pack: &Pack,
    levels: &[CheckedLevel],
    by: Publisher,
) -> Result<Vec<(Outcome, u32)>> {
    let mut transaction = store.begin().await?;
    if store.is_shared() {
        let lock = sqlx::query("SELECT pg_advisory_xact_lock(hashtext($1))");
        lock.bind(pack.as_str()).execute(&mut *transaction).await?;
    }
    if by == Publisher::Upgrade {
        // Those that are still built in come back below.
        let retire = sqlx::query("UPDATE levels SET retired = 1 WHERE pack = $1 AND by_admin = 0");
        retire.bind(pack.as_str()).execute(&mut *transaction).await?;
    }
    let mut outcomes = Vec::new();
    for level in levels {
        outcomes.push(publish_one(&mut transaction, pack, level, by).await?);
    }
    let replaces = outcomes.iter().any(|(outcome, _)| outcome.needs_consent());
    if !(replaces && by == Publisher::Admin { replace: false }) {
        transaction.commit().await?;
    }
    Ok(outcomes)
}

/// Says whether there was such a level.
pub async fn retire(store: &Store, pack: &Pack, name: &Name) -> Result<bool> {
    let query = sqlx::query(
        "UPDATE levels SET retired = 1, by_admin = 1 WHERE pack = $1 AND key = $2 AND retired = 0",
    );
    Ok(query.bind(pack.as_str()).bind(name.key()).execute(&store.writer).await?.rows_affected()
        == 1)
}

pub async fn make_current(
    store: &Store,
    pack: &Pack,
    name: &Name,
    version: VersionId,
) -> Result<()> {
    let query = sqlx::query(
        "UPDATE levels SET version = $3, retired = 0, by_admin = 1 WHERE pack = $1 AND key = $2",
    );
    query.bind(pack.as_str()).bind(name.key()).bind(version).execute(&store.writer).await?;
    Ok(())
}

pub async fn set_verdict(store: &Store, version: VersionId, verdict: &str) -> Result<()> {
    let query = sqlx::query("UPDATE versions SET verdict = $2 WHERE id = $1");
    query.bind(version).bind(verdict).execute(&store.writer).await?;
    Ok(())
}

async fn publish_one(
    database: &mut Connection,
    pack: &Pack,
    level: &CheckedLevel,
    by: Publisher,
) -> Result<(Outcome, u32)> {
    let (pack, key) = (pack.as_str(), level.name.key());
    let query = sqlx::query_as(
        "SELECT version, retired, by_admin FROM levels WHERE pack = $1 AND key = $2",
    );
    let before: Option<(VersionId, i64, i64)> =
        query.bind(pack).bind(key).fetch_optional(&mut *database).await?;
    let query =
        sqlx::query_as("SELECT id, number, digest FROM versions WHERE pack = $1 AND key = $2");
    let versions: Vec<(VersionId, i64, String)> =
        query.bind(pack).bind(key).fetch_all(&mut *database).await?;
    if by == Publisher::Upgrade && matches!(before, Some((_, _, 1))) {
        return Ok((Outcome::Unchanged, 0));
    }

    // The same bytes are the same version, so its rankings stay.
    let (id, number) = match versions.iter().find(|(_, _, digest)| *digest == level.digest) {
        Some(&(id, number, _)) => (id, number as u32),
        None => {
            let (id, number) = (VersionId(Uuid::new_v4()), versions.len() as u32 + 1);
            let summary = LevelSummary {
                pack: Some(pack.into()),
                version: Some(number),
                ..level.summary.clone()
            };
            insert_version(database, id, &summary, level).await?;
            (id, number)
        }
    };
    let outcome = match before {
        Some((version, 0, _)) if version == id => return Ok((Outcome::Unchanged, number)),
        Some((_, 0, _)) => Outcome::Updated,
        Some(_) if by == (Publisher::Admin { replace: false }) => Outcome::Retired,
        _ => Outcome::Created,
    };
    sqlx::query(
        "INSERT INTO levels (pack, key, version, retired, by_admin) VALUES ($1, $2, $3, 0, $4)
         ON CONFLICT (pack, key) DO UPDATE SET version = $3, retired = 0, by_admin = $4",
    )
    .bind(pack)
    .bind(key)
    .bind(id)
    .bind(i64::from(by != Publisher::Upgrade))
    .execute(database)
    .await?;
    Ok((outcome, number))
}
