//! The editor's documents, kept for a profile so that each of its devices has them.
//!
//! Invariant: a document is replaced or deleted only by someone who names its present stamp. So a
//! device that has not seen another's change can't undo it.

use crate::{
    features::{Error, ErrorKind, Result},
    ids::ProfileId,
    resources::{MIB, Use},
    room::stored::{compress, decompress},
    runtime::{Effort, Node},
    store::{Connection, damaged, now},
};
use bytes::Bytes;
use plansza_engine::reason;
use serde::{Serialize, de::IgnoredAny};
use sqlx::FromRow;
use ts_rs::TS;
use utoipa::ToSchema;

pub const MAX_DOCUMENT_BYTES: usize = 16 * MIB;
/// For one profile. A merge may bring it to twice as much.
const MOST_DOCUMENTS: i64 = 500;
const MOST_BYTES: i64 = 32 * MIB as i64;
/// What a row takes besides its content.
const ROW_BYTES: usize = 300;

#[derive(Serialize, TS, ToSchema, FromRow)]
pub struct ListedDocument {
    id: String,
    /// Whoever saves the document chooses a new one.
    stamp: String,
    /// In Unix seconds.
    saved: i64,
}

fn checked_word(word: &str) -> Result<&str> {
    let is_plain = word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    if is_plain && (1..=64).contains(&word.len()) {
        return Ok(word);
    }
    Err(bad_document())
}

fn bad_document() -> Error {
    reason!(
        "bad-document",
        "a document is JSON, and its ID and stamps are 1 to 64 letters, digits or dashes"
    )
    .into()
}

fn changed() -> Error {
    let reason = reason!("document-changed", "another device has changed this document");
    ErrorKind::Conflict.because(reason)
}

pub async fn list(node: &Node, profile: ProfileId) -> Result<Vec<ListedDocument>> {
    let query = sqlx::query_as(
        "SELECT id, stamp, saved FROM documents WHERE profile = $1 ORDER BY saved DESC, id",
    );
    Ok(query.bind(profile).fetch_all(&node.store.browsing).await?)
}

/// Its JSON, if it still has this stamp.
pub async fn read(node: &Node, profile: ProfileId, id: &str, stamp: Option<&str>) -> Result<Bytes> {
    let unknown = || {
        let reason = reason!("unknown-document", "this profile has no such document");
        ErrorKind::NotFound.because(reason)
    };
    let id = checked_word(id).map_err(|_| unknown())?;
    let query = sqlx::query_as("SELECT stamp, bytes FROM documents WHERE profile = $1 AND id = $2");
    let row = query.bind(profile).bind(id).fetch_optional(&node.store.browsing).await?;
    let (present, bytes): (String, i64) = row.ok_or_else(unknown)?;
    if stamp.is_some_and(|stamp| stamp != present) {
        return Err(changed());
    }
    let _memory = node.resources.memory.take(2 * bytes as usize, Use::Bulk)?;
    let query = sqlx::query_scalar(
        "SELECT content FROM documents WHERE profile = $1 AND id = $2 AND stamp = $3",
    );
    let row =
        query.bind(profile).bind(id).bind(present).fetch_optional(&node.store.browsing).await?;
    let content: Vec<u8> = row.ok_or_else(changed)?;
    let unpack = || decompress(&content).map_err(damaged);
    Ok(node.pool.requests.run(Effort::for_file(bytes as usize), unpack).await??.into())
}

/// Replaces the document that has the stamp `over`. If there is none with this ID, it is made.
pub async fn write(
    node: &Node,
    profile: ProfileId,
    id: &str,
    (stamp, over): (&str, Option<&str>),
    json: &[u8],
) -> Result<()> {
    let (id, stamp) = (checked_word(id)?, checked_word(stamp)?);
    let pack = || {
        let text = str::from_utf8(json).ok()?;
        serde_json::from_str::<IgnoredAny>(text).ok().map(|_| compress(text))
    };
    let worker = node.pool.requests.permit(Effort::for_file(json.len())).await?;
    let content = worker.run(pack).ok_or_else(bad_document)?;
    // With the worker kept, the next large one is not ready at once, and moves are saved in between.
    let _worker = (content.len() > MIB).then_some(worker);

    let _permit = node.pool.writes.permit().await?;
    let mut transaction = node.store.begin().await?;
    // The update locks the profile, so that its devices write one at a time.
    let lock = sqlx::query("UPDATE profiles SET created = created WHERE id = $1");
    lock.bind(profile).execute(&mut *transaction).await?;
    let query = sqlx::query_as(
        "SELECT stamp, bytes, CAST(length(content) AS BIGINT) FROM documents
         WHERE profile = $1 AND id = $2",
    );
    let old: Option<(String, i64, i64)> =
        query.bind(profile).bind(id).fetch_optional(&mut *transaction).await?;
    // A request that is sent again, because its answer was lost, finds its own stamp.
    if old.as_ref().is_some_and(|(present, ..)| Some(&**present) != over && present != stamp) {
        return Err(changed());
    }
    let (count, bytes) = usage(&mut transaction, profile).await?;
    let growth = json.len() as i64 - old.as_ref().map_or(0, |(_, bytes, _)| *bytes);
    if old.is_none() && count >= MOST_DOCUMENTS || growth > 0 && bytes + growth > MOST_BYTES {
        return Err(too_many());
    }
    let cost = storage_cost(content.len(), old.map(|(.., stored)| stored as usize));
    node.resources.storage.spend(cost, Use::Bulk)?;
    let query = sqlx::query(
        "INSERT INTO documents VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (profile, id)
         DO UPDATE SET stamp = $3, saved = $4, bytes = $5, content = $6",
    );
    let query = query.bind(profile).bind(id).bind(stamp).bind(now()).bind(json.len() as i64);
    query.bind(content).execute(&mut *transaction).await?;
    Ok(transaction.commit().await?)
}

/// The editor saves often, so replacing an ordinary document counts for little. It is never free,
/// since it is all written again. A large one counts in full, because moves wait while it is written.
fn storage_cost(bytes: usize, replaced: Option<usize>) -> usize {
    match replaced {
        Some(replaced) if bytes <= MIB => bytes.saturating_sub(replaced).max(bytes / 16),
        _ => bytes + ROW_BYTES,
    }
}

/// Deleting one that is gone already is no error.
pub async fn delete(node: &Node, profile: ProfileId, id: &str, stamp: Option<&str>) -> Result<()> {
    let (id, stamp) = (checked_word(id)?, stamp.map(checked_word).transpose()?);
    let _permit = node.pool.writes.permit().await?;
    let query = sqlx::query("DELETE FROM documents WHERE profile = $1 AND id = $2 AND stamp = $3");
    query.bind(profile).bind(id).bind(stamp.unwrap_or("")).execute(&node.store.writer).await?;
    let query = sqlx::query("SELECT 1 FROM documents WHERE profile = $1 AND id = $2");
    let left = query.bind(profile).bind(id).fetch_optional(&node.store.reader).await?;
    left.map_or(Ok(()), |_| Err(changed()))
}

/// Where both have a document with one ID but other stamps, both versions are kept.
pub(super) async fn move_all(
    database: &mut Connection,
    from: ProfileId,
    into: ProfileId,
) -> Result<()> {
    for statement in [
        "DELETE FROM documents WHERE profile = $1
            AND (id, stamp) IN (SELECT id, stamp FROM documents WHERE profile = $2)",
        "UPDATE documents SET id = substr(id, 1, 50) || '-' || substr(profile, 1, 8)
         WHERE profile = $1 AND id IN (SELECT id FROM documents WHERE profile = $2)",
        "UPDATE documents SET profile = $2 WHERE profile = $1",
    ] {
        sqlx::query(statement).bind(from).bind(into).execute(&mut *database).await?;
    }
    let (count, bytes) = usage(database, into).await?;
    if count > 2 * MOST_DOCUMENTS || bytes > 2 * MOST_BYTES { Err(too_many()) } else { Ok(()) }
}

/// How many documents he has, and their bytes.
async fn usage(database: &mut Connection, profile: ProfileId) -> Result<(i64, i64)> {
    let query = sqlx::query_as(
        "SELECT count(*), CAST(coalesce(sum(bytes), 0) AS BIGINT) FROM documents WHERE profile = $1",
    );
    Ok(query.bind(profile).fetch_one(database).await?)
}

fn too_many() -> Error {
    ErrorKind::TooLarge.because(reason!(
        "too-many-documents",
        "a profile keeps at most {most} documents, of {mib} MiB in all",
        most = MOST_DOCUMENTS,
        mib = MOST_BYTES >> 20
    ))
}
