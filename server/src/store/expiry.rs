//! Deleting what has expired, and what nothing refers to.

use super::{Result, Store, is_live, now};
use crate::ids::RoomId;
use std::time::Duration;

fn ago(age: Duration) -> i64 {
    now().saturating_sub_unsigned(age.as_secs())
}

impl Store {
    /// The rooms that nobody has opened within `age`. Without `all`, those that are known to have
    /// been played are left out.
    pub async fn rooms_untouched_for(&self, age: Duration, all: bool) -> Result<Vec<RoomId>> {
        let (node, since) = self.living();
        let query = sqlx::query_scalar(concat!(
            "SELECT id FROM rooms WHERE touched < $3 AND kept <= $4 AND NOT ",
            is_live!()
        ));
        Ok(query
            .bind(node)
            .bind(since)
            .bind(ago(age))
            .bind(i64::from(all))
            .fetch_all(&self.reader)
            .await?)
    }

    pub async fn keep_room(&self, room: RoomId) -> Result<()> {
        sqlx::query("UPDATE rooms SET kept = 1 WHERE id = $1")
            .bind(room)
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    /// Deletes a room with its sessions and replays, unless someone has opened it meanwhile.
    pub async fn expire_room(&self, room: RoomId, age: Duration) -> Result<()> {
        let query = sqlx::query("DELETE FROM rooms WHERE id = $1 AND touched < $2");
        query.bind(room).bind(ago(age)).execute(&self.writer).await?;
        Ok(())
    }

    /// Deletes old drafts, and then the chains and unpublished versions that nothing uses any more.
    pub async fn expire_drafts(&self, age: Duration) -> Result<()> {
        sqlx::query("DELETE FROM drafts WHERE touched < $1")
            .bind(ago(age))
            .execute(&self.writer)
            .await?;
        for unused in [
            "DELETE FROM chains WHERE NOT EXISTS (SELECT 1 FROM rooms WHERE chain = chains.id)
             AND NOT EXISTS (SELECT 1 FROM drafts WHERE chain = chains.id)",
            "DELETE FROM versions WHERE pack IS NULL AND NOT EXISTS (SELECT 1 FROM links WHERE version = versions.id)",
        ] {
            sqlx::query(unused).execute(&self.writer).await?;
        }
        Ok(())
    }
}
