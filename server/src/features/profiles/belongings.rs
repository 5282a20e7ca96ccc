//! What a profile owns besides its games, records and devices. A feature with a table that refers
//! to profiles adds it to each of the four parts here.

use super::documents;
use crate::{
    features::{Result, contests, shelf},
    ids::ProfileId,
    store::Connection,
};

/// The lists in a profile's download: a key, and a query that takes the profile's ID. A BLOB must
/// be an LZ4 frame of JSON, or UTF-8 text.
pub(super) const EXPORTS: &[(&str, &str)] = &[
    ("documents", "SELECT id, saved, content FROM documents WHERE profile = $1"),
    ("drafts", "SELECT id, touched FROM drafts WHERE profile = $1"),
    (
        "draft_files",
        "SELECT bytes AS file FROM uploads JOIN files USING (version) WHERE profile = $1",
    ),
    (
        "shelf",
        "SELECT id, status, refusal, based_on, submitted, published, likes, plays FROM shelf
         WHERE author = $1",
    ),
    (
        "shelf_versions",
        "SELECT key AS level, versions.number, uploaded, bytes AS file FROM shelf
         JOIN versions ON pack = 'shelf' AND key = shelf.id JOIN files ON version = versions.id
         WHERE author = $1",
    ),
    ("likes", "SELECT level FROM shelf_likes WHERE profile = $1"),
    ("reports", "SELECT level, reason, reported FROM shelf_reports WHERE profile = $1"),
    ("contests", "SELECT code, title, seconds, created FROM contests WHERE organiser = $1"),
    ("entries", "SELECT contest, nickname, joined_ms, won, turns FROM entrants WHERE profile = $1"),
];

/// A profile does not expire while one of these queries finds a row for `profiles.id`.
pub(super) const KEEPS: &[&str] = &[
    "SELECT 1 FROM documents WHERE profile = profiles.id",
    "SELECT 1 FROM uploads WHERE profile = profiles.id",
    "SELECT 1 FROM shelf WHERE author = profiles.id",
    "SELECT 1 FROM shelf_likes WHERE profile = profiles.id",
    "SELECT 1 FROM shelf_reports WHERE profile = profiles.id",
    "SELECT 1 FROM contests WHERE organiser = profiles.id",
    "SELECT 1 FROM entrants WHERE profile = profiles.id",
];

/// Passes everything to `into`. It runs in the transaction that then deletes `from`.
pub(super) async fn merge(
    database: &mut Connection,
    from: ProfileId,
    into: ProfileId,
) -> Result<()> {
    for statement in [
        "UPDATE drafts SET profile = $2 WHERE profile = $1",
        "INSERT INTO uploads SELECT $2, version FROM uploads WHERE profile = $1 ON CONFLICT DO NOTHING",
    ] {
        sqlx::query(statement).bind(from).bind(into).execute(&mut *database).await?;
    }
    shelf::belongings::merge(database, from, into).await?;
    contests::belongings::merge(database, from, into).await?;
    documents::move_all(database, from, into).await
}

/// It runs after his games have been erased, and again in the transaction that deletes the profile.
pub(super) async fn erase(database: &mut Connection, profile: ProfileId) -> Result<()> {
    for statement in
        ["DELETE FROM documents WHERE profile = $1", "DELETE FROM drafts WHERE profile = $1"]
    {
        sqlx::query(statement).bind(profile).execute(&mut *database).await?;
    }
    shelf::belongings::erase(database, profile).await?;
    contests::belongings::erase(database, profile).await
}
