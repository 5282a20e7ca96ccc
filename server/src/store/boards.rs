//! Boards: which versions of a level play the same, and so share their rankings and stars.

use super::{Connection, Result, read_summary, versions::write_summary};
use crate::{ids::VersionId, level::LevelSummary};

/// Stores a version's board. Call it in a transaction.
pub async fn add_board(database: &mut Connection, version: VersionId, board: &str) -> Result<()> {
    let query = sqlx::query("INSERT INTO boards VALUES ($1, $2) ON CONFLICT DO NOTHING");
    query.bind(version).bind(board).execute(&mut *database).await?;
    let query = sqlx::query_as(
        "SELECT id, number, info FROM boards JOIN versions ON id = version
         WHERE board = $1 ORDER BY number",
    );
    let versions: Vec<(VersionId, i64, String)> =
        query.bind(board).fetch_all(&mut *database).await?;
    if versions.len() == 1 {
        return Ok(());
    }
    for (id, number, info) in &versions {
        let others = versions.iter().map(|(_, other, _)| other).filter(|other| *other != number);
        let same_board = others.map(|other| *other as u32).collect();
        let summary = LevelSummary { same_board, ..read_summary(info)? };
        let query = sqlx::query("UPDATE versions SET info = $2 WHERE id = $1");
        query.bind(*id).bind(write_summary(&summary)).execute(&mut *database).await?;
    }
    Ok(())
}
