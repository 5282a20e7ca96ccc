//! How large the database is, and giving back the space that it no longer needs.

use super::{Dialect, Result, Store, copy::TABLES, expiry::PAUSE};
use sqlx::Executor;
use tokio::time::sleep;

/// The journal fills and frees pages all the time, so a few free ones are not worth the work.
const SPARE_PAGES: i64 = 64;

impl Store {
    /// With SQLite, the pages that hold data. With PostgreSQL, our tables and their indexes,
    /// including the space of deleted rows that it keeps for new ones.
    pub async fn bytes_in_use(&self) -> Result<u64> {
        let query = match self.dialect {
            Dialect::Sqlite => sqlx::query_scalar(
                "SELECT (page_count - freelist_count) * page_size
                 FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
            ),
            Dialect::Postgres => sqlx::query_scalar(
                "SELECT sum(pg_total_relation_size(name::regclass))::bigint
                 FROM unnest(string_to_array($1, ',')) AS name",
            )
            .bind(TABLES.join(",")),
        };
        let bytes: i64 = query.fetch_one(&self.reader).await?;
        Ok(bytes as u64)
    }

    /// Makes a SQLite file smaller, if much of it is free. PostgreSQL vacuums by itself.
    pub async fn shrink(&self) -> Result<()> {
        if self.free_pages().await? > SPARE_PAGES {
            self.purge().await?;
        }
        Ok(())
    }

    /// Leaves no copy of what was deleted in SQLite's files. It removes the free pages, a few at a
    /// time, and then empties the write-ahead log. It does not wait for a reader, such as a backup,
    /// and then does only a part of that.
    pub async fn purge(&self) -> Result<()> {
        if self.is_shared() {
            return Ok(());
        }
        for _ in (0..self.free_pages().await?).step_by(256) {
            self.writer.execute("PRAGMA incremental_vacuum(256)").await?;
            sleep(PAUSE).await;
        }
        let mut writer = self.writer.acquire().await?;
        let result =
            writer.execute("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)").await;
        writer.execute("PRAGMA busy_timeout = 5000").await?;
        Ok(result.map(drop)?)
    }

    /// Those that can be removed.
    async fn free_pages(&self) -> Result<i64> {
        if self.is_shared() {
            return Ok(0);
        }
        let free = "SELECT freelist_count FROM pragma_freelist_count, pragma_auto_vacuum
             WHERE auto_vacuum = 2";
        Ok(sqlx::query_scalar(free).fetch_optional(&self.reader).await?.unwrap_or(0))
    }
}
