//! The [`Log`] in SQLite and PostgreSQL.

use super::{
    Bundle, Claim, Connection, Dialect, Epoch, Log, Result, RoomRow, Store,
    batch::with_rows,
    commit::{append, has_win, write_records},
    from_json, now,
};
use crate::{
    ids::{ChainId, RoomId},
    room::{Commit, Occupant, stored::RoomRequest},
};
use sqlx::AssertSqlSafe;
use std::{collections::HashMap, ops::RangeInclusive};

impl Log for Store {
    async fn claim(&self, rooms: &[RoomId]) -> Result<Vec<Claim>> {
        macro_rules! claim {
            ($rooms:literal) => {
                concat!(
                    "UPDATE rooms SET epoch = epoch + 1, node = $2, players_here = 0, watchers = 0, touched = $3
                     WHERE id IN (", $rooms, ") RETURNING id, game, chain, epoch, unloaded_epoch"
                )
            };
        }
        let query = sqlx::query_as(match self.dialect {
            Dialect::Sqlite => claim!("SELECT value FROM json_each($1)"),
            // Rows are locked in the same order as in a commit, so that the two can't deadlock.
            Dialect::Postgres => claim!(
                "SELECT id FROM rooms WHERE id IN (SELECT json_array_elements_text($1::json))
                 ORDER BY id FOR NO KEY UPDATE"
            ),
        });
        let query = query.bind(super::to_json(&rooms)).bind(self.node).bind(now());
        let rows: Vec<(RoomId, String, ChainId, i64, i64)> = query.fetch_all(&self.writer).await?;
        let claim = |(id, game, chain, number, unloaded_epoch): (_, String, _, i64, i64)| {
            let unfolded = unloaded_epoch + 1 < number;
            let row = from_json(&game).map(|game| RoomRow { id, game, chain, unfolded });
            Claim { epoch: Epoch { room: id, number }, row }
        };
        Ok(rows.into_iter().map(claim).collect())
    }

    async fn abandon(&self, epoch: Epoch) -> Result<()> {
        let query = sqlx::query("UPDATE rooms SET node = NULL WHERE id = $1 AND epoch = $2");
        query.bind(epoch.room).bind(epoch.number).execute(&self.writer).await?;
        Ok(())
    }

    async fn stale(&self, epochs: &[Epoch]) -> Result<Vec<Epoch>> {
        self.find_stale(&mut self.reader.acquire().await?, epochs, Lock::No).await
    }

    async fn commit(&self, batch: &[(Epoch, &Commit)]) -> Result<Vec<Epoch>> {
        // One server owns a SQLite file, so there is no epoch to compare. A single statement needs
        // no BEGIN and COMMIT either, which saves two trips to the connection's thread.
        if !self.is_shared() && batch.iter().all(|(_, commit)| commit.records.is_empty()) {
            append(&mut self.writer.acquire().await?, batch).await?;
            return Ok(Vec::new());
        }
        let mut transaction = self.begin().await?;
        if batch.iter().any(|(_, commit)| has_win(commit)) {
            self.lock_records(&mut transaction).await?;
        }
        let stale = match self.dialect {
            Dialect::Sqlite => find_deleted(&mut transaction, batch).await?,
            Dialect::Postgres => {
                let epochs: Vec<_> = batch.iter().map(|(epoch, _)| *epoch).collect();
                self.find_stale(&mut transaction, &epochs, Lock::UntilCommit).await?
            }
        };
        let batch: Vec<_> =
            batch.iter().copied().filter(|(epoch, _)| !stale.contains(epoch)).collect();
        append(&mut transaction, &batch).await?;
        write_records(&mut transaction, &batch).await?;
        transaction.commit().await?;
        Ok(stale)
    }

    async fn requests(&self, room: RoomId) -> Result<Vec<RoomRequest>> {
        let query = sqlx::query_scalar("SELECT errand FROM errands WHERE room = $1");
        let rows: Vec<String> = query.bind(room).fetch_all(&self.reader).await?;
        let mut requests: Vec<_> = rows.iter().map(|row| from_json(row)).collect::<Result<_>>()?;
        requests.sort();
        Ok(requests)
    }

    async fn occupants(&self, room: RoomId) -> Result<Vec<Occupant>> {
        self.occupants_of(room, false).await
    }

    async fn rooms_with_requests(&self) -> Result<Vec<RoomId>> {
        let query = sqlx::query_scalar(
            "SELECT DISTINCT room FROM errands JOIN rooms ON id = room WHERE node = $1",
        );
        Ok(query.bind(self.node).fetch_all(&self.reader).await?)
    }

    async fn snapshot(&self, room: RoomId) -> Result<Option<(u64, Vec<u8>)>> {
        let query = sqlx::query_as("SELECT last_input, state FROM snapshots WHERE room = $1");
        let row: Option<(i64, Vec<u8>)> = query.bind(room).fetch_optional(&self.reader).await?;
        Ok(row.map(|(last_input, state)| (last_input as u64, state)))
    }

    async fn journal_page(&self, after: i64, most: usize) -> Result<Vec<(i64, String)>> {
        let query =
            sqlx::query_as("SELECT id, lines FROM journal WHERE id > $1 ORDER BY id LIMIT $2");
        Ok(query.bind(after).bind(most as i64).fetch_all(&self.reader).await?)
    }

    async fn journal_rows_of(&self, room: RoomId) -> Result<Vec<String>> {
        let query = sqlx::query_scalar(match self.dialect {
            Dialect::Sqlite => "SELECT lines FROM journal WHERE instr(lines, $1) > 0",
            Dialect::Postgres => "SELECT lines FROM journal WHERE strpos(lines, $1) > 0",
        });
        Ok(query.bind(room).fetch_all(&self.browsing).await?)
    }

    async fn delete_journal_rows(&self, ids: &[i64]) -> Result<()> {
        let ids: Vec<_> = ids.iter().map(i64::to_string).collect();
        let delete = format!("DELETE FROM journal WHERE id IN ({})", ids.join(","));
        sqlx::query(AssertSqlSafe(delete)).persistent(false).execute(&self.writer).await?;
        Ok(())
    }

    async fn add_bundles(&self, bundles: &[Bundle]) -> Result<()> {
        let sql = "INSERT INTO bundles SELECT * FROM {rows} AS new
             WHERE EXISTS (SELECT 1 FROM rooms WHERE id = new.column1) ON CONFLICT DO NOTHING";
        let mut query = with_rows(sql, bundles.len(), 4);
        for Bundle { room, first_input, last_input, inputs } in bundles {
            query =
                query.bind(*room).bind(*first_input as i64).bind(*last_input as i64).bind(inputs);
        }
        query.execute(&self.writer).await?;
        Ok(())
    }

    async fn bundles(&self, room: RoomId, numbers: RangeInclusive<u64>) -> Result<Vec<Bundle>> {
        let rows: Vec<(i64, i64, Vec<u8>)> = sqlx::query_as(
            "SELECT first_input, last_input, inputs FROM bundles
             WHERE room = $1 AND last_input >= $2 AND first_input <= $3",
        )
        .bind(room)
        .bind(*numbers.start() as i64)
        .bind(i64::try_from(*numbers.end()).unwrap_or(i64::MAX))
        .fetch_all(&self.reader)
        .await?;
        let bundle = |(first, last, inputs)| Bundle {
            room,
            first_input: first as u64,
            last_input: last as u64,
            inputs,
        };
        Ok(rows.into_iter().map(bundle).collect())
    }
}

/// A loaded room can be deleted. Writing its records would then fail the commits of all rooms.
async fn find_deleted(database: &mut Connection, batch: &[(Epoch, &Commit)]) -> Result<Vec<Epoch>> {
    let with_records = batch.iter().filter(|(_, commit)| !commit.records.is_empty());
    let rooms: Vec<_> = with_records.map(|(epoch, _)| epoch.room).collect();
    let query = sqlx::query_scalar(
        "SELECT CAST(value AS TEXT) FROM json_each($1) AS asked
         WHERE NOT EXISTS (SELECT 1 FROM rooms WHERE rooms.id = asked.value)",
    );
    let deleted: Vec<RoomId> = query.bind(super::to_json(&rooms)).fetch_all(database).await?;
    Ok(batch
        .iter()
        .map(|(epoch, _)| *epoch)
        .filter(|epoch| deleted.contains(&epoch.room))
        .collect())
}

/// Whether other nodes must wait before they claim the rooms whose epochs were read.
enum Lock {
    No,
    UntilCommit,
}

impl Store {
    async fn find_stale(
        &self,
        database: &mut Connection,
        epochs: &[Epoch],
        lock: Lock,
    ) -> Result<Vec<Epoch>> {
        macro_rules! epochs {
            ($lock:literal) => {
                concat!(
                    "SELECT id, epoch FROM rooms WHERE id = ANY (string_to_array($1, ',')) ",
                    $lock
                )
            };
        }
        if !self.is_shared() {
            return Ok(Vec::new());
        }
        let query = sqlx::query_as(match lock {
            Lock::No => epochs!(""),
            Lock::UntilCommit => epochs!("ORDER BY id FOR NO KEY UPDATE"),
        });
        let rooms: Vec<_> = epochs.iter().map(|epoch| epoch.room.to_string()).collect();
        let current: Vec<(RoomId, i64)> = query.bind(rooms.join(",")).fetch_all(database).await?;
        let current = HashMap::<_, _>::from_iter(current);
        let is_stale = |epoch: &Epoch| current.get(&epoch.room) != Some(&epoch.number);
        Ok(epochs.iter().copied().filter(is_stale).collect())
    }
}
