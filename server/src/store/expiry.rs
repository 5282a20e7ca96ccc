//! Deleting what has expired, and what nothing refers to. It is done in short transactions with
//! pauses between them, so that no move waits long.

use super::{Result, Store, delete_room, is_live, now};
use crate::ids::RoomId;
use sqlx::{Any, Encode, Type};
use std::time::{Duration, Instant};
use tokio::time::sleep;

/// A transaction takes no more rows after this time.
pub const WORK: Duration = Duration::from_millis(5);
pub const PAUSE: Duration = Duration::from_millis(5);
/// How many IDs are read at once.
const PAGE: i64 = 2000;

/// In Unix seconds.
pub fn ago(age: Duration) -> i64 {
    now().saturating_sub_unsigned(age.as_secs())
}

impl Store {
    /// Some of the rooms that nobody has opened within `age`. Without `all`, those that are known
    /// to have been played are left out.
    pub async fn rooms_untouched_for(&self, age: Duration, all: bool) -> Result<Vec<RoomId>> {
        let (node, since) = self.living();
        let query = sqlx::query_scalar(concat!(
            "SELECT id FROM rooms WHERE kept IN (0, $4) AND touched < $3 AND NOT ",
            is_live!(),
            " LIMIT $5"
        ));
        let query = query.bind(node).bind(since).bind(ago(age)).bind(i64::from(all)).bind(PAGE);
        let mut rooms: Vec<RoomId> = query.fetch_all(&self.browsing).await?;
        // Rows are locked in the same order as in a claim, so that the two can't deadlock.
        rooms.sort();
        Ok(rooms)
    }

    pub async fn keep_rooms(&self, rooms: &[RoomId]) -> Result<()> {
        self.for_each_id("UPDATE rooms SET kept = $2 WHERE id = $1", rooms, Some(1)).await
    }

    /// Deletes rooms with their sessions and replays, unless someone has opened them meanwhile.
    pub async fn expire_rooms(
        &self,
        mut rooms: &[RoomId],
        age: Duration,
        keep_records: bool,
    ) -> Result<()> {
        if keep_records {
            let delete = "DELETE FROM rooms WHERE id = $1 AND touched < $2";
            return self.for_each_id(delete, rooms, Some(ago(age))).await;
        }
        while !rooms.is_empty() {
            let (mut transaction, began) = (self.begin_on_records().await?, Instant::now());
            while let Some(&room) = rooms.split_off_first() {
                // The update locks the room, so that nobody opens it now.
                let lock =
                    sqlx::query("UPDATE rooms SET kept = kept WHERE id = $1 AND touched < $2");
                let locked = lock.bind(room).bind(ago(age)).execute(&mut *transaction).await?;
                if locked.rows_affected() == 1 {
                    delete_room(&mut transaction, room).await?;
                }
                if began.elapsed() > WORK {
                    break;
                }
            }
            transaction.commit().await?;
            sleep(PAUSE).await;
        }
        Ok(())
    }

    /// Deletes old drafts, and then the chains and unpublished versions that nothing uses any more.
    pub async fn expire_drafts(&self, age: Duration) -> Result<()> {
        macro_rules! delete {
            ($table:literal, $condition:literal, $value:expr) => {
                self.delete_all(
                    concat!("SELECT id FROM ", $table, " WHERE ", $condition, " LIMIT $1"),
                    concat!("DELETE FROM ", $table, " WHERE id = $1 AND ", $condition),
                    $value,
                )
            };
        }
        delete!("drafts", "touched < $2", Some(ago(age))).await?;
        delete!(
            "chains",
            "NOT EXISTS (SELECT 1 FROM rooms WHERE chain = chains.id)
             AND NOT EXISTS (SELECT 1 FROM drafts WHERE chain = chains.id)
             AND NOT EXISTS (SELECT 1 FROM contest_levels WHERE chain = chains.id)",
            None
        )
        .await?;
        delete!(
            "versions",
            "pack IS NULL AND NOT EXISTS (SELECT 1 FROM links WHERE version = versions.id)",
            None
        )
        .await
    }

    /// The search for the rows is a read, so it holds up no move.
    async fn delete_all(
        &self,
        find: &'static str,
        delete: &'static str,
        value: Option<i64>,
    ) -> Result<()> {
        loop {
            let query =
                value.into_iter().fold(sqlx::query_scalar(find).bind(PAGE), |q, v| q.bind(v));
            let mut ids: Vec<String> = query.fetch_all(&self.browsing).await?;
            ids.sort();
            self.for_each_id(delete, &ids, value).await?;
            if ids.len() < PAGE as usize {
                return Ok(());
            }
        }
    }

    /// Runs the statement for each ID as `$1`, with `value` as `$2`. Deleting one row can delete a
    /// thousand others, so a transaction is limited by time and not by rows.
    async fn for_each_id<Id: for<'q> Encode<'q, Any> + Type<Any>>(
        &self,
        statement: &'static str,
        mut ids: &[Id],
        value: Option<i64>,
    ) -> Result<()> {
        while !ids.is_empty() {
            let (mut transaction, began) = (self.begin_on_records().await?, Instant::now());
            while let Some(id) = ids.split_off_first() {
                let query =
                    value.into_iter().fold(sqlx::query(statement).bind(id), |q, v| q.bind(v));
                query.execute(&mut *transaction).await?;
                if began.elapsed() > WORK {
                    break;
                }
            }
            transaction.commit().await?;
            sleep(PAUSE).await;
        }
        Ok(())
    }
}
