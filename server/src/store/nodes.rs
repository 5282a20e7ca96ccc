//! Which nodes are alive.

use super::{Result, Store, now};

/// A node that has not reported for this many seconds counts as dead.
const NODE_SILENCE: i64 = 15;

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

    /// The values that [`is_live`] needs.
    pub fn living(&self) -> (crate::ids::NodeId, i64) {
        (self.node, now() - NODE_SILENCE)
    }
}
