//! Likes and reports. A profile has at most one of each for a level.

use super::{ShelfLevel, checked_reason, live_version, queries, unknown};
use crate::{
    features::Result,
    ids::{ProfileId, ShelfId},
    resources::Use,
    runtime::Node,
    store::{self, Store, now},
};
use serde::Serialize;
use ts_rs::TS;
use utoipa::ToSchema;

/// What a like or a report takes in the database, besides its reason.
const ROW_BYTES: usize = 300;
const LEVELS_SHOWN: i64 = 50;
const REPORTS_SHOWN: i64 = 20;

pub async fn set_liked(node: &Node, profile: ProfileId, id: ShelfId, liked: bool) -> Result<()> {
    live_version(node, id).await?.ok_or_else(unknown)?;
    node.resources.storage.spend(if liked { ROW_BYTES } else { 0 }, Use::Play)?;
    let _permit = node.pool.writes.permit().await?;
    Ok(store_like(&node.store, profile, id, liked).await?)
}

async fn store_like(
    store: &Store,
    profile: ProfileId,
    id: ShelfId,
    liked: bool,
) -> store::Result<()> {
    let mut transaction = store.begin().await?;
    let revision = queries::next_revision(&mut transaction).await?;
    let (statement, change) = match liked {
        true => ("INSERT INTO shelf_likes VALUES ($1, $2) ON CONFLICT DO NOTHING", 1_i64),
        false => ("DELETE FROM shelf_likes WHERE level = $1 AND profile = $2", -1),
    };
    let query = sqlx::query(statement).bind(id).bind(profile);
    if query.execute(&mut *transaction).await?.rows_affected() == 0 {
        return Ok(());
    }
    let query = sqlx::query("UPDATE shelf SET likes = likes + $2, revision = $3 WHERE id = $1");
    query.bind(id).bind(change).bind(revision).execute(&mut *transaction).await?;
    transaction.commit().await
}

/// A second report by the same player replaces his first.
pub async fn report(node: &Node, profile: ProfileId, id: ShelfId, reason: &str) -> Result<()> {
    let reason = checked_reason(reason)?;
    live_version(node, id).await?.ok_or_else(unknown)?;
    node.resources.storage.spend(ROW_BYTES + reason.len(), Use::Play)?;
    let _permit = node.pool.writes.permit().await?;
    let query = sqlx::query(
        "INSERT INTO shelf_reports VALUES ($1, $2, $3, $4)
         ON CONFLICT (level, profile) DO UPDATE SET reason = $3, reported = $4",
    );
    let query = query.bind(id).bind(profile).bind(reason).bind(now());
    query.execute(&node.store.writer).await?;
    Ok(())
}

#[derive(Serialize, TS, ToSchema)]
pub struct Reports {
    /// The 50 levels with the most reports.
    levels: Vec<Reported>,
}

#[derive(Serialize, TS, ToSchema)]
pub struct Reported {
    level: ShelfLevel,
    count: i64,
    /// The latest 20.
    reports: Vec<Report>,
}

#[derive(Serialize, sqlx::FromRow, TS, ToSchema)]
pub struct Report {
    profile: ProfileId,
    nickname: String,
    reason: String,
    /// In Unix seconds.
    reported: i64,
}

/// The reports about levels that are on the shelf.
pub async fn reports(store: &Store) -> store::Result<Reports> {
    let query = sqlx::query_as(
        "SELECT level, count(*) FROM shelf_reports
         WHERE (SELECT live FROM shelf WHERE id = level) IS NOT NULL
         GROUP BY level ORDER BY count(*) DESC, min(reported), level LIMIT $1",
    );
    let counts: Vec<(ShelfId, i64)> = query.bind(LEVELS_SHOWN).fetch_all(&store.browsing).await?;
    let mut levels = Vec::new();
    for (id, count) in counts {
        let query = sqlx::query_as(
            "SELECT profile, nickname, reason, reported FROM shelf_reports
             JOIN profiles ON id = profile WHERE level = $1 ORDER BY reported DESC LIMIT $2",
        );
        let reports = query.bind(id).bind(REPORTS_SHOWN).fetch_all(&store.browsing).await?;
        let level = queries::levels(store, &[id], None).await?.pop();
        levels.extend(level.map(|level| Reported { level, count, reports }));
    }
    Ok(Reports { levels })
}

/// Deletes the reports about a level, which stays on the shelf.
pub async fn dismiss_reports(node: &Node, id: ShelfId) -> Result<()> {
    queries::state(&node.store.reader, id).await?.ok_or_else(unknown)?;
    let query = sqlx::query("DELETE FROM shelf_reports WHERE level = $1").bind(id);
    query.execute(&node.store.writer).await?;
    Ok(())
}
