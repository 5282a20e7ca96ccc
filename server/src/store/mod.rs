//! The database: SQLite by default, PostgreSQL for several nodes.
//!
//! Invariant: the store never runs the engine. To it, an input or a snapshot is only text.
//! One set of queries serves both databases; [`Dialect`] marks the few that differ.

mod admin;
mod batch;
mod chains;
mod changes;
mod copy;
mod fold;
mod inputs;
mod journal;
mod levels;
mod open;
mod replays;
mod rooms;
mod sessions;
mod sweep;
#[cfg(test)]
mod tests;

pub use chains::{Link, NewChain};
pub use changes::Change;
pub use journal::{Commit, Journal, Lease};
pub use levels::{Outcome, Publisher, StoredVersion};
pub use open::{Address, Role};
pub use replays::{Ranking, Replay};
pub use rooms::{Errand, NewRoom, RoomRow};
pub use sessions::{Seating, Session};

use crate::ids::NodeId;
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{Any, AnyPool, Transaction};
use std::time::{Instant, SystemTime};

pub struct Store {
    dialect: Dialect,
    /// With SQLite, a single connection.
    writer: AnyPool,
    reader: AnyPool,
    node: NodeId,
    /// Claims take turns. In a takeover they come by the thousand, and may wait for a frozen node's
    /// locks: with every connection theirs, the rooms that are already here could not commit.
    claims: tokio::sync::Semaphore,
    /// When the last complete fold began. Held while folding.
    folded: tokio::sync::Mutex<Option<Instant>>,
    /// Keeps a second server off the same SQLite file.
    _lock: Option<std::fs::File>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Sqlite,
    Postgres,
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    /// Asking again won't help.
    #[error("damaged data: {0}")]
    Damaged(String),
}

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

impl Store {
    /// Whether other nodes may share this database.
    pub fn is_shared(&self) -> bool {
        self.dialect == Dialect::Postgres
    }

    async fn begin(&self) -> Result<Transaction<'static, Any>> {
        Ok(match self.dialect {
            // Waits for a command that is writing beside the server, where a plain BEGIN would fail.
            Dialect::Sqlite => self.writer.begin_with("BEGIN IMMEDIATE").await?,
            Dialect::Postgres => self.writer.begin().await?,
        })
    }

    pub async fn close(&self) {
        self.reader.close().await;
        self.writer.close().await;
    }
}

pub fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64)
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("columns hold plain data")
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(damaged)
}

fn damaged(cause: impl ToString) -> StoreError {
    StoreError::Damaged(cause.to_string())
}
