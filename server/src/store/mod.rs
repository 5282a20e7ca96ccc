//! The database: SQLite by default, PostgreSQL for several nodes. The queries that rooms need are
//! here. Each feature keeps its own queries in its folder.
//!
//! Invariant: the store knows no `Game`. To it, an input or a snapshot is only bytes.
//! One set of queries serves both databases, and [`Dialect`] marks the few that differ.

mod batch;
mod boards;
mod commit;
mod copy;
mod expiry;
mod files;
mod ids;
mod inputs;
mod log;
#[cfg(test)]
pub mod memory;
mod nodes;
mod open;
mod pool;
pub mod records;
mod rooms;
mod seats;
mod space;
mod sql_log;
mod standings;
mod tallies;
#[cfg(test)]
pub mod tests;
mod versions;

pub use batch::ROWS_AT_ONCE;
pub use boards::add_board;
pub use expiry::{PAUSE, WORK, ago};
pub use inputs::{Bundle, PackedInputs, bundle};
pub use log::{Claim, Epoch, Log};
pub(crate) use nodes::is_live;
pub use open::{Address, Role};
pub use pool::{Connection, Pool, Transaction};
pub use rooms::{NewRoom, RoomRow, add_request, delete_room, insert_room};
pub use seats::give_seat;
pub use tallies::SHELF_PACK;
pub use versions::{Levels, insert_chain, insert_version, read_summary, remove_author};

use crate::{ids::NodeId, resources::Exceeded};
use serde::{Serialize, de::DeserializeOwned};
use sqlx::Executor;
use std::time::{Duration, SystemTime};

pub struct Store {
    dialect: Dialect,
    /// With SQLite, this is a single connection.
    pub writer: Pool,
    /// For the reads that a player waits for before he can play. Each must be quick.
    pub reader: Pool,
    /// For lists, rankings and other reads of many rows, so that no player waits behind them.
    /// Each address gets one connection at a time, so never ask for a second while holding one.
    pub browsing: Pool,
    node: NodeId,
    purges: space::Purges,
    /// Keeps a second server from opening the same SQLite file.
    _lock: Option<std::fs::File>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    /// How long the database may stay silent during a query.
    fn deadline(self) -> Duration {
        Duration::from_secs(if self == Self::Sqlite { 30 } else { 10 })
    }
}

/// The deadline of a statement that goes through a whole table.
const LONG_DEADLINE: Duration = Duration::from_secs(600);

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Database(sqlx::Error),
    /// Trying again won't help.
    #[error("damaged data: {0}")]
    Damaged(String),
    /// Reading or storing it would have gone past a bound.
    #[error(transparent)]
    Exceeded(#[from] Exceeded),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        // A pool can refuse a caller only with one of sqlx's errors.
        let refusal = match &error {
            sqlx::Error::Io(error) => error.get_ref().and_then(|inner| inner.downcast_ref()),
            _ => None,
        };
        refusal.copied().map_or(Self::Database(error), Self::Exceeded)
    }
}

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

impl Store {
    /// Whether other nodes may use this database too.
    pub fn is_shared(&self) -> bool {
        self.dialect == Dialect::Postgres
    }

    /// Begins a transaction that will write.
    pub async fn begin(&self) -> Result<Transaction> {
        self.writer.acquire().await?.begin(self.begin_writing()).await
    }

    /// As `begin`, for work that takes longer the larger the database is.
    pub async fn begin_long(&self) -> Result<Transaction> {
        self.begin_long_on(&self.writer, self.begin_writing()).await
    }

    fn begin_writing(&self) -> &'static str {
        match self.dialect {
            // If a command is writing beside the server, this waits. A plain BEGIN would fail later.
            Dialect::Sqlite => "BEGIN IMMEDIATE",
            Dialect::Postgres => "BEGIN",
        }
    }

    async fn begin_long_on(&self, pool: &Pool, begin: &'static str) -> Result<Transaction> {
        let connection = pool.acquire().await?.with_deadline(LONG_DEADLINE);
        let mut transaction = connection.begin(begin).await?;
        if self.is_shared() {
            let no_timeouts = "SET LOCAL idle_in_transaction_session_timeout = 0; \
                SET LOCAL tcp_user_timeout = 0; SET LOCAL statement_timeout = 0";
            transaction.execute(no_timeouts).await?;
        }
        Ok(transaction)
    }

    pub async fn close(&self) {
        self.browsing.close().await;
        self.reader.close().await;
        self.writer.close().await;
    }
}

/// In Unix seconds.
pub fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64)
}

/// In Unix milliseconds.
pub fn now_ms() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as i64)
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
