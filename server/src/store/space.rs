//! How large the database is, and giving back the space that it no longer needs.

use super::{Dialect, Result, Store, copy::TABLES, expiry::PAUSE};
use sqlx::{Executor, Row};
use std::{
    sync::atomic::{AtomicU64, Ordering::SeqCst},
    time::Duration,
};
use tokio::{sync::Mutex, time::sleep};

/// The journal fills and frees pages all the time, so a few free ones are not worth the work.
const SPARE_PAGES: i64 = 64;
/// A purge waits this long for others to join it.
const GATHER_PURGES: Duration = Duration::from_millis(200);

/// How many purges have been asked for, and how many of those are done.
#[derive(Default)]
pub(super) struct Purges {
    asked: AtomicU64,
    done: Mutex<u64>,
}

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

    /// Leaves no copy of what was deleted in SQLite's files. Those who ask at about the same time
    /// share one purge. If a long reader is in the way, such as a backup, it stays due.
    pub async fn purge(&self) -> Result<()> {
        if self.is_shared() {
            return Ok(());
        }
        self.finish_purges(self.purges.asked.fetch_add(1, SeqCst) + 1).await
    }

    pub async fn purge_if_due(&self) -> Result<()> {
        self.finish_purges(self.purges.asked.load(SeqCst)).await
    }

    async fn finish_purges(&self, wanted: u64) -> Result<()> {
        let mut done = self.purges.done.lock().await;
        if *done < wanted {
            sleep(GATHER_PURGES).await;
            let asked = self.purges.asked.load(SeqCst);
            if self.try_to_purge().await? {
                *done = asked;
            }
        }
        Ok(())
    }

    /// Removes the free pages, a few at a time, and then empties the write-ahead log. Moves wait
    /// for that, so it gives the readers only a moment to finish.
    async fn try_to_purge(&self) -> Result<bool> {
        for _ in (0..self.free_pages().await?).step_by(256) {
            self.writer.execute("PRAGMA incremental_vacuum(256)").await?;
            sleep(PAUSE).await;
        }
        let empty_log = "PRAGMA busy_timeout = 25; PRAGMA wal_checkpoint(TRUNCATE)";
        let mut writer = self.writer.acquire().await?;
        let rows = writer.fetch_all(empty_log).await;
        writer.execute("PRAGMA busy_timeout = 5000").await?;
        let was_blocked: i64 = rows?[1].try_get(0)?;
        Ok(was_blocked == 0)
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
