//! Connecting to a database, and bringing its tables up to date.

use super::{Dialect, Store};
use crate::ids::NodeId;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::{
    AnyPool, ConnectOptions, Executor,
    any::{AnyConnectOptions, AnyPoolOptions},
    migrate::MigrateError,
};
use std::{
    convert::Infallible,
    fmt,
    fs::{File, TryLockError},
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};
use uuid::Uuid;

/// The value of `--database`.
#[derive(Clone, Debug)]
pub enum Address {
    Sqlite(PathBuf),
    Postgres(String),
}

impl FromStr for Address {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let is_url = text.starts_with("postgres://") || text.starts_with("postgresql://");
        Ok(if is_url { Self::Postgres(text.into()) } else { Self::Sqlite(text.into()) })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => write!(f, "the database {}", path.display()),
            // The URL may hold a password.
            Self::Postgres(_) => f.write_str("the PostgreSQL database"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Makes the database if there is none. No other owner can open the same SQLite file.
    Owner,
    /// Works on an existing database, perhaps beside a running server, and never migrates it.
    Tool,
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("another Plansza server is using it")]
    InUse,
    #[error("it was written by a newer version of Plansza")]
    Newer,
    #[error("{0}")]
    Other(String),
}

fn other(cause: impl ToString) -> OpenError {
    OpenError::Other(cause.to_string())
}

/// A commit is on disk before it is answered.
const SQLITE_SETTINGS: &str =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864";
/// The timeouts end a frozen node's transaction, so that its row locks can't delay a takeover.
/// The first applies while PostgreSQL waits to read from the node, the second while it waits to write.
const POSTGRES_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '3s'; \
     SET tcp_user_timeout = '3s'; \
     SELECT set_config('synchronous_commit', 'on', false) \
     WHERE current_setting('synchronous_commit') = 'off'";

impl Store {
    pub async fn open(address: &Address, role: Role) -> Result<Self, OpenError> {
        sqlx::any::install_default_drivers();
        let (dialect, writer, reader, lock) = match address {
            Address::Sqlite(path) => {
                let lock = (role == Role::Owner).then(|| lock(path)).transpose()?;
                let path = std::path::absolute(path).map_err(other)?;
                let path = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
                let mode = if role == Role::Owner { "rwc" } else { "rw" };
                let url = format!("sqlite:{path}?mode={mode}");
                let writer = connect(&url, Dialect::Sqlite, 1).await?;
                (Dialect::Sqlite, writer, connect(&url, Dialect::Sqlite, 4).await?, lock)
            }
            Address::Postgres(url) => {
                let writer = connect(url, Dialect::Postgres, 10).await?;
                (Dialect::Postgres, writer, connect(url, Dialect::Postgres, 8).await?, None)
            }
        };
        let node = NodeId(Uuid::new_v4());
        let store = Self { dialect, writer, reader, node, _lock: lock };
        if role == Role::Owner {
            store.migrate().await?;
        }
        Ok(store)
    }

    async fn migrate(&self) -> Result<(), OpenError> {
        let migrator = match self.dialect {
            Dialect::Sqlite => sqlx::migrate!("migrations/sqlite"),
            Dialect::Postgres => sqlx::migrate!("migrations/postgres"),
        };
        migrator.run(&self.writer).await.map_err(|error| match error {
            MigrateError::VersionMissing(_) => OpenError::Newer,
            error => other(error),
        })
    }
}

fn lock(database: &Path) -> Result<File, OpenError> {
    let mut path = database.canonicalize().unwrap_or(database.into()).into_os_string();
    path.push(".lock");
    let file = File::create(path).map_err(other)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
        Err(TryLockError::Error(error)) => Err(other(error)),
    }
}

async fn connect(url: &str, dialect: Dialect, connections: u32) -> Result<AnyPool, OpenError> {
    let settings = if dialect == Dialect::Sqlite { SQLITE_SETTINGS } else { POSTGRES_SETTINGS };
    let options = AnyConnectOptions::from_str(url).map_err(other)?.disable_statement_logging();
    // A pool retries until it times out, and then doesn't say what was wrong.
    options.connect().await.map_err(other)?.execute(settings).await.map_err(other)?;
    Ok(AnyPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(Duration::from_secs(if dialect == Dialect::Sqlite { 30 } else { 5 }))
        .test_before_acquire(dialect == Dialect::Postgres)
        .after_connect(move |connection, _| {
            Box::pin(async move { connection.execute(settings).await.map(drop) })
        })
        .connect_lazy_with(options))
}
