//! What a profile owns besides its games, records and devices. A feature with a table that refers
//! to profiles adds it to each of the four parts here.

use super::{documents, export::List};
use crate::{
    features::{Result, contests, shelf},
    ids::ProfileId,
    store::Connection,
};

/// The lists in a profile's download.
pub(super) const EXPORTS: &[List] = &[
    List::of_files(
        "documents",
        "id",
        "SELECT id, saved, content FROM documents WHERE profile = $1",
    ),
    List::new("drafts", "id", "SELECT id, touched FROM drafts WHERE profile = $1"),
    List::of_files(
        "draft_files",
        "id",
        "SELECT uploads.version AS id, bytes AS file FROM uploads JOIN files USING (version)
         WHERE profile = $1",
    ),
    List::new(
        "shelf",
        "id",
        "SELECT id, status, refusal, based_on, submitted, published, likes, plays FROM shelf
         WHERE author = $1",
    ),
    List::of_files(
        "shelf_versions",
        "level || '/' || number",
        "SELECT key AS level, versions.number, uploaded, bytes AS file FROM shelf
         JOIN versions ON pack = 'shelf' AND key = shelf.id JOIN files ON version = versions.id
         WHERE author = $1",
    ),
    List::new("likes", "level", "SELECT level FROM shelf_likes WHERE profile = $1"),
    List::new(
        "reports",
        "level",
        "SELECT level, reason, reported FROM shelf_reports WHERE profile = $1",
    ),
    List::new(
        "contests",
        "code",
        "SELECT code, title, seconds, created FROM contests WHERE organiser = $1",
    ),
    List::new(
        "entries",
        "id",
        "SELECT id, contest, nickname, joined_ms, won, turns FROM entrants WHERE profile = $1",
    ),
];

/// A condition on a row of `profiles`: it holds nothing that would be lost with it.
pub(super) fn has_none() -> String {
    [
        "seats WHERE profile",
        "records WHERE holder",
        "documents WHERE profile",
        "uploads WHERE profile",
        "shelf WHERE author",
        "shelf_likes WHERE profile",
        "shelf_reports WHERE profile",
        "contests WHERE organiser",
        "entrants WHERE profile",
    ]
    .map(|rows| format!("NOT EXISTS (SELECT 1 FROM {rows} = profiles.id)"))
    .join(" AND ")
}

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
