//! Folding: moving inputs from the journal into bundles by room, which keeps the journal short.
//!
//! Bundles are written before their journal rows are deleted, and a reader skips an input that it
//! finds twice. So a fold may be interrupted, or run on several nodes at once, and needs no lease.

use super::Node;
use crate::store::{Log, ROWS_AT_ONCE, Result, bundle};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use tokio::sync::Mutex;

/// How many journal rows are held in memory at once.
const PAGE: usize = 20_000;
/// Few enough that the journal writer never waits long for the connection.
const DELETIONS_AT_ONCE: usize = 500;

/// This node's folds, numbered from 1.
#[derive(Default)]
pub(super) struct Folds {
    last_begun: AtomicU64,
    /// Locked during a fold.
    last_completed: Mutex<u64>,
}

impl<S: Log> Node<S> {
    /// Folds all that was committed before this call. Callers that wait together share one fold.
    pub async fn fold(&self) -> Result<()> {
        let begun_before = self.folds.last_begun.load(SeqCst);
        let mut last_completed = self.folds.last_completed.lock().await;
        if *last_completed <= begun_before {
            let number = self.folds.last_begun.fetch_add(1, SeqCst) + 1;
            self.fold_all_pages().await?;
            *last_completed = number;
        }
        Ok(())
    }

    async fn fold_all_pages(&self) -> Result<()> {
        let mut after = 0;
        loop {
            let rows = self.store.journal_page(after, PAGE).await?;
            let Some(&(last, _)) = rows.last() else { return Ok(()) };
            let (bundles, bundled_rows) =
                self.pool.folds.wait_for_permit().await.run(|| bundle(&rows));
            for some in bundles.chunks(ROWS_AT_ONCE) {
                self.store.add_bundles(some).await?;
            }
            for ids in bundled_rows.chunks(DELETIONS_AT_ONCE) {
                self.store.delete_journal_rows(ids).await?;
            }
            if rows.len() < PAGE {
                return Ok(());
            }
            after = last;
        }
    }
}
