//! Noting the games on the shelf's levels, for `features/shelf/tallies.rs` to add up.

use super::{Connection, Result};
use crate::ids::{RoomId, VersionId};

/// The pack of the levels that players have published.
pub const SHELF_PACK: &str = "shelf";

/// A game has begun on this version, or has been won. It does nothing for a level of another pack.
pub(super) async fn tally(
    database: &mut Connection,
    room: RoomId,
    version: VersionId,
    won: bool,
) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO shelf_tallies SELECT $1, $2, id FROM versions WHERE id = $3 AND pack = $4
         ON CONFLICT DO NOTHING",
    );
    query.bind(room).bind(i64::from(won)).bind(version).bind(SHELF_PACK).execute(database).await?;
    Ok(())
}
