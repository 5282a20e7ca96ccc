//! Which nodes are alive.

use super::{Result, Store, now};
use std::time::Duration;

/// A node that has not reported for this many seconds counts as dead.
const NODE_SILENCE: i64 = 15;

/// A node writes every two seconds and reads twice a second, so this silence means a fault.
const DATABASE_SILENCE: Duration = Duration::from_secs(6);

/// Whether a row of `rooms` is loaded on a living node. Binds `$1` and `$2`: see [`Store::living`].
macro_rules! is_live {
    () => {
        "(rooms.node IS NOT NULL AND (rooms.node = $1 OR rooms.node IN (SELECT id FROM nodes WHERE seen > $2)))"
    };
}
pub(crate) use is_live;

impl Store {
    /// Tells the other nodes that this one is alive, and deletes the rows of dead nodes.
    pub async fn report_alive(&self) -> Result<()> {
        let silence = if self.is_shared() { NODE_SILENCE } else { -1 };
        let forget = sqlx::query("DELETE FROM nodes WHERE seen < $1");
        forget.bind(now() - silence).execute(&self.writer).await?;
        let report = sqlx::query(
            "INSERT INTO nodes VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET seen = $2",
        );
        report.bind(self.node).bind(now()).execute(&self.writer).await?;
        Ok(())
    }

    /// Whether a shared database has stopped answering this node's writes, or its reads.
    pub fn is_silent(&self) -> bool {
        self.is_shared() && self.writer.silence().max(self.reader.silence()) > DATABASE_SILENCE
    }

    /// Notes that no room is loaded, and that the journal holds nothing of any. That is so for a
    /// database with one server, when that server has just started and has folded the journal.
    pub async fn release_all_rooms(&self) -> Result<()> {
        let mut transaction = self.begin_long().await?;
        let release = "UPDATE rooms SET node = NULL, unloaded_epoch = epoch WHERE node IS NOT NULL";
        sqlx::query(release).execute(&mut *transaction).await?;
        transaction.commit().await
    }

    /// The values that [`is_live`] needs.
    pub fn living(&self) -> (crate::ids::NodeId, i64) {
        (self.node, now() - NODE_SILENCE)
    }
}
