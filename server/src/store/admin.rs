//! The hash of the admin token, and the nodes that are alive.

use super::{Result, Store, now};

/// A node that has not reported for this many seconds is taken for dead.
const NODE_SILENCE: i64 = 15;

/// Whether a row of `rooms` is loaded on a living node. Binds `$1` and `$2`: see [`Store::living`].
macro_rules! is_live {
    () => {
        "(rooms.node IS NOT NULL AND (rooms.node = $1 OR rooms.node IN (SELECT id FROM nodes WHERE seen > $2)))"
    };
}
pub(super) use is_live;

impl Store {
    pub async fn token_hash(&self) -> Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT value FROM settings WHERE name = 'admin-token'");
        Ok(query.fetch_optional(&self.reader).await?)
    }

    /// Says whether the hash was stored, which without `replace` it is only if there was none.
    pub async fn set_token_hash(&self, hash: &str, replace: bool) -> Result<bool> {
        let query = sqlx::query(
            "INSERT INTO settings VALUES ('admin-token', $1)
             ON CONFLICT (name) DO UPDATE SET value = $1 WHERE $2 = 1",
        );
        Ok(query.bind(hash).bind(i64::from(replace)).execute(&self.writer).await?.rows_affected()
            == 1)
    }

    /// Tells the other nodes that this one is alive, and forgets the dead.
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
    pub(super) fn living(&self) -> (crate::ids::NodeId, i64) {
        (self.node, now() - NODE_SILENCE)
    }
}
