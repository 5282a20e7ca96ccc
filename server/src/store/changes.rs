//! What rooms write beside the journal, in the same transaction.

use super::{
    Errand, Replay, Result,
    batch::{ROWS_AT_ONCE, with_rows},
    inputs::compress,
    now,
    rooms::count_play,
    to_json,
};
use crate::ids::{RoomId, VersionId};
use sqlx::AnyConnection;
use std::collections::HashMap;

pub enum Change {
    Snapshot {
        last_input: u64,
        compressed: Vec<u8>,
    },
    Entered(VersionId),
    Ended(Box<Replay>),
    Present {
        players: u32,
        watchers: u32,
    },
    Done(Errand),
    /// The snapshot is up to date, and this lease ends.
    Unloaded,
}

impl Change {
    pub fn snapshot(last_input: u64, json: &[u8]) -> Self {
        Self::Snapshot { last_input, compressed: compress(json) }
    }
}

/// A crowd that comes or goes at once must not hold up everyone's moves, so what it causes is
/// written in bulk. Of one room's snapshots and counts, the last stands.
pub(super) async fn write(
    database: &mut AnyConnection,
    changes: Vec<(RoomId, &Change)>,
) -> Result<()> {
    let (mut snapshots, mut present, mut unloaded) = (HashMap::new(), HashMap::new(), Vec::new());
    for (room, change) in changes {
        match change {
            Change::Snapshot { last_input, compressed } => {
                snapshots.insert(room, (*last_input as i64, compressed));
            }
            Change::Present { players, watchers } => {
                present.insert(room, (i64::from(*players), i64::from(*watchers)));
            }
            Change::Unloaded => unloaded.push(room),
            Change::Entered(version) => {
                count_play(database, room, *version).await?;
                let query = sqlx::query("UPDATE rooms SET version = $2 WHERE id = $1");
                query.bind(room).bind(*version).execute(&mut *database).await?;
            }
            Change::Ended(replay) => replay.insert(database).await?,
            Change::Done(errand) => {
                let query = sqlx::query("DELETE FROM errands WHERE room = $1 AND errand = $2");
                query.bind(room).bind(to_json(errand)).execute(&mut *database).await?;
            }
        }
    }
    for rows in Vec::from_iter(snapshots).chunks(ROWS_AT_ONCE) {
        // Without a WHERE, SQLite would take the ON for a join's.
        let sql = "INSERT INTO snapshots SELECT * FROM {rows} AS new WHERE true ON CONFLICT (room)
             DO UPDATE SET last_input = excluded.last_input, state = excluded.state";
        let mut query = with_rows(sql, rows.len(), 3);
        for &(room, (last_input, state)) in rows {
            query = query.bind(room).bind(last_input).bind(state);
        }
        query.execute(&mut *database).await?;
    }
    for rows in Vec::from_iter(present).chunks(ROWS_AT_ONCE) {
        let sql = "UPDATE rooms SET players_here = column2, watchers = column3
             FROM {rows} AS new WHERE id = column1";
        let mut query = with_rows(sql, rows.len(), 3);
        for &(room, (players, watchers)) in rows {
            query = query.bind(room).bind(players).bind(watchers);
        }
        query.execute(&mut *database).await?;
    }
    for rows in unloaded.chunks(ROWS_AT_ONCE) {
        let sql = "UPDATE rooms SET node = NULL, unloaded_epoch = epoch, touched = column2
             FROM {rows} AS new WHERE id = column1";
        let mut query = with_rows(sql, rows.len(), 2);
        for &room in rows {
            query = query.bind(room).bind(now());
        }
        query.execute(&mut *database).await?;
    }
    Ok(())
}
