//! The database: SQLite by default, PostgreSQL for several nodes. The queries that rooms need are
//! here. Each feature keeps its own queries in its folder.
//!
//! Invariant: the store knows no `Game`. To it, an input or a snapshot is only bytes.
//! One set of queries serves both databases, and [`Dialect`] marks the few that differ.

mod batch;
mod commit;
mod copy;
mod expiry;
mod ids;
mod inputs;
mod log;
#[cfg(test)]
pub mod memory;
mod nodes;
mod open;
mod rooms;
mod space;
mod sql_log;
#[cfg(test)]
pub mod tests;
mod versions;

pub use batch::ROWS_AT_ONCE;
pub use inputs::{Bundle, PackedInputs, bundle};
pub use log::{Claim, Epoch, Log};
pub(crate) use nodes::is_live;
pub use open::{Address, Role};
pub use rooms::{NewRoom, RoomRow, add_request, insert_room};
pub use versions::{Levels, insert_chain, insert_version, read_summary};

use crate::ids::NodeId;
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{Any, AnyPool, Transaction};
use std::time::SystemTime;

pub struct Store {
    dialect: Dialect,
    /// With SQLite, this is a single connection.
    pub writer: AnyPool,
    pub reader: AnyPool,
    node: NodeId,
    /// Keeps a second server from opening the same SQLite file.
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
    /// Trying again won't help.
    #[error("damaged data: {0}")]
    Damaged(String),
}

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

impl Store {
    /// Whether other nodes may use this database too.
    pub fn is_shared(&self) -> bool {
        self.dialect == Dialect::Postgres
    }

    /// Begins a transaction that will write.
    pub async fn begin(&self) -> Result<Transaction<'static, Any>> {
        Ok(match self.dialect {
            // If a command is writing beside the server, this waits. A plain BEGIN would fail later.
            Dialect::Sqlite => self.writer.begin_with("BEGIN IMMEDIATE").await?,
            Dialect::Postgres => self.writer.begin().await?,
        })
    }

    pub async fn close(&self) {
        self.reader.close().await;
        self.writer.close().await;
    }
}

/// In Unix seconds.
pub fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64)
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("columns hold plain data")
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(damaged)
}

pub fn damaged(cause: impl ToString) -> StoreError {
    StoreError::Damaged(cause.to_string())
}
