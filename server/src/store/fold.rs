//! Folding the journal's inputs into bundles by room, which keeps the journal short.
//!
//! Bundles are written before the rows they came from are deleted, and readers skip what they get
//! twice. So a fold may be cut short, or run on several nodes at once, and needs no lease.

use super::{
    Result, Store,
    batch::{ROWS_AT_ONCE, with_rows},
    inputs::{compress, read_line},
};
use sqlx::AssertSqlSafe;
use std::{collections::BTreeMap, time::Instant};
use tokio::task::block_in_place;

/// How many journal rows are held in memory at once.
const PAGE: i64 = 20_000;
/// Few enough that the journal writer never waits long for the connection.
const DELETIONS_AT_ONCE: usize = 500;

struct Bundle {
    room: String,
    first_input: u64,
    last_input: u64,
    inputs: Vec<u8>,
}

impl Store {
    /// Folds all that was committed before this call. Callers that wait together share one fold.
    pub async fn fold(&self) -> Result<()> {
        let asked = Instant::now();
        let mut folded = self.folded.lock().await;
        if folded.is_some_and(|began| began > asked) {
            return Ok(());
        }
        let (began, mut after) = (Instant::now(), 0);
        loop {
            let query =
                sqlx::query_as("SELECT id, lines FROM journal WHERE id > $1 ORDER BY id LIMIT $2");
            let rows: Vec<(i64, String)> =
                query.bind(after).bind(PAGE).fetch_all(&self.reader).await?;
            let Some(&(last, _)) = rows.last() else { break };
            let (bundles, done) = block_in_place(|| bundle(&rows));
            for some in bundles.chunks(ROWS_AT_ONCE) {
                self.insert_bundles(some).await?;
            }
            for ids in done.chunks(DELETIONS_AT_ONCE) {
                let delete = format!("DELETE FROM journal WHERE id IN ({})", ids.join(","));
                sqlx::query(AssertSqlSafe(delete)).persistent(false).execute(&self.writer).await?;
            }
            if rows.len() < PAGE as usize {
                break;
            }
            after = last;
        }
        *folded = Some(began);
        Ok(())
    }

    async fn insert_bundles(&self, bundles: &[Bundle]) -> Result<()> {
        let sql = "INSERT INTO bundles SELECT * FROM {rows} AS new
             WHERE EXISTS (SELECT 1 FROM rooms WHERE id = new.column1) ON CONFLICT DO NOTHING";
        let mut query = with_rows(sql, bundles.len(), 4);
        for Bundle { room, first_input, last_input, inputs } in bundles {
            query =
                query.bind(room).bind(*first_input as i64).bind(*last_input as i64).bind(inputs);
        }
        query.execute(&self.writer).await?;
        Ok(())
    }
}

/// The bundles, by room, and the IDs of the rows that they make needless.
fn bundle(rows: &[(i64, String)]) -> (Vec<Bundle>, Vec<String>) {
    let mut by_room = std::collections::HashMap::<&str, Vec<(u64, &str)>>::new();
    let mut done = Vec::new();
    for (id, lines) in rows {
        let mut whole = true;
        for line in lines.lines() {
            match read_line(line) {
                Some((room, number, json)) => by_room.entry(room).or_default().push((number, json)),
                None => whole = false,
            }
        }
        if whole {
            done.push(id.to_string());
        } else {
            tracing::error!(row = id, "a journal row is damaged, and is left as it is");
        }
    }
    let mut bundles = Vec::new();
    for (room, inputs) in BTreeMap::from_iter(by_room) {
        for run in inputs.chunk_by(|one, next| one.0 + 1 == next.0) {
            let lines: Vec<_> = run.iter().map(|(_, json)| *json).collect();
            bundles.push(Bundle {
                room: room.into(),
                first_input: run[0].0,
                last_input: run[run.len() - 1].0,
                inputs: compress(lines.join("\n").as_bytes()),
            });
        }
    }
    (bundles, done)
}
