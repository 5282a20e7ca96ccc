//! Adding the games that rooms have begun and won to their levels' figures.

use super::queries::next_revision;
use crate::{features::Result, ids::VersionId, runtime::Node, store};
use std::collections::BTreeMap;

/// So that one transaction stays short. The rest wait for the next reader.
const GAMES_AT_ONCE: i64 = 200;

/// Gives the shelf's new revision.
pub async fn add_up(node: &Node) -> Result<i64> {
    let _permit = node.pool.writes.permit().await?;
    Ok(move_into_shelf(&node.store).await?)
}

async fn move_into_shelf(store: &store::Store) -> store::Result<i64> {
    let mut transaction = store.begin().await?;
    let revision = next_revision(&mut transaction).await?;
    let query = sqlx::query_as(
        "DELETE FROM shelf_tallies WHERE room IN (SELECT room FROM shelf_tallies LIMIT $1)
         RETURNING version, won",
    );
    let rows: Vec<(VersionId, i64)> =
        query.bind(GAMES_AT_ONCE).fetch_all(&mut *transaction).await?;
    let mut sums = BTreeMap::<_, (i64, i64)>::new();
    for (version, won) in rows {
        let (plays, wins) = sums.entry(version).or_default();
        (*plays, *wins) = (*plays + 1 - won, *wins + won);
    }
    for (version, (plays, wins)) in sums {
        // A game on an earlier board says nothing of how hard the level is now.
        let query = sqlx::query(
            "UPDATE shelf SET plays = plays + $2, revision = $4,
                tries = tries + $2 * CASE WHEN board = played THEN 1 ELSE 0 END,
                wins = wins + $3 * CASE WHEN board = played THEN 1 ELSE 0 END
             FROM (SELECT key, board AS played FROM versions JOIN boards ON version = id WHERE id = $1)
                AS game
             WHERE id = game.key",
        );
        let query = query.bind(version).bind(plays).bind(wins).bind(revision);
        query.execute(&mut *transaction).await?;
    }
    transaction.commit().await?;
    Ok(revision)
}
