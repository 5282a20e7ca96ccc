//! Connecting to a database, and bringing its tables up to date.

use super::{Dialect, Pool, Store, files, pool::no_answer};
use crate::ids::NodeId;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::{
    AnyConnection, ConnectOptions, Connection, Executor,
    any::{AnyConnectOptions, AnyPoolOptions},
    migrate::Migrator,
};
use std::{
    convert::Infallible,
    fmt,
    fs::{File, TryLockError},
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};
use tokio::time::timeout;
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
    #[error("it is empty")]
    Empty,
    #[error("it is not a Plansza database")]
    Foreign,
    #[error("{0}")]
    Other(String),
}

fn other(cause: impl ToString) -> OpenError {
    OpenError::Other(cause.to_string())
}

/// A commit is on disk before it is answered. On macOS, only `fullfsync` gets it past the disk's cache.
/// What is deleted is overwritten in the pages that stay in use, and `Store::purge` removes the
/// others. Overwriting those too would write the journal twice, and delay moves.
const SQLITE_SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; \
     PRAGMA fullfsync = ON; PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = 67108864";
/// The first two timeouts end a frozen node's transaction, so that its row locks can't delay a
/// takeover. One applies while PostgreSQL waits to read from the node, the other while it waits to
/// write. The third ends a statement for which the node has stopped waiting.
const POSTGRES_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '3s'; \
     SET tcp_user_timeout = '3s'; SET statement_timeout = '10s'; \
     SELECT set_config('synchronous_commit', 'on', false) \
     WHERE current_setting('synchronous_commit') = 'off'";
/// An idle connection to PostgreSQL that does not answer within this time is replaced.
const PING_TIME: Duration = Duration::from_secs(1);

impl Store {
    pub async fn open(address: &Address, role: Role) -> Result<Self, OpenError> {
        sqlx::any::install_default_drivers();
        let (dialect, url, lock) = match address {
            Address::Sqlite(path) => {
                let lock = (role == Role::Owner).then(|| lock_and_create(path)).transpose()?;
                let path = std::path::absolute(path).map_err(other)?;
                let path = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
                let mode = if role == Role::Owner { "rwc" } else { "rw" };
                (Dialect::Sqlite, format!("sqlite:{path}?mode={mode}"), lock)
            }
            Address::Postgres(url) => (Dialect::Postgres, url.clone(), None),
        };
        let options = AnyConnectOptions::from_str(&url).map_err(other)?.disable_statement_logging();
        // A pool retries until it times out, and then doesn't say what was wrong.
        let first = timeout(dialect.deadline(), connect_and_check(&options, dialect, role));
        let mut connection = first.await.map_err(|_| other(no_answer()))??;
        if role == Role::Owner {
            if let Address::Sqlite(path) = address {
                files::make_private(path);
            }
            upgrade(&mut connection, dialect).await?;
        }
        connection.close().await.map_err(other)?;

        let sizes = if dialect == Dialect::Sqlite { [1, 4, 2] } else { [8, 8, 2] };
        let [writer, reader, browsing] = sizes.map(|size| pool(options.clone(), dialect, size));
        let (browsing, node) = (browsing.one_per_address(), NodeId(Uuid::new_v4()));
        Ok(Self { dialect, writer, reader, browsing, node, purges: <_>::default(), _lock: lock })
    }
}

fn migrator(dialect: Dialect) -> Migrator {
    match dialect {
        Dialect::Sqlite => sqlx::migrate!("migrations/sqlite"),
        Dialect::Postgres => sqlx::migrate!("migrations/postgres"),
    }
}

/// It writes nothing, so a file that is not ours stays as it is.
async fn connect_and_check(
    options: &AnyConnectOptions,
    dialect: Dialect,
    role: Role,
) -> Result<AnyConnection, OpenError> {
    let mut connection = options.connect().await.map_err(other)?;
    let tables = sqlx::query_scalar(match dialect {
        Dialect::Sqlite => "SELECT name FROM sqlite_schema WHERE type = 'table'",
        // The database may also hold other programs' tables.
        Dialect::Postgres => {
            "SELECT '_sqlx_migrations' WHERE to_regclass('_sqlx_migrations') IS NOT NULL"
        }
    });
    let mut tables: Vec<String> = tables.fetch_all(&mut connection).await.map_err(other)?;
    let mut applied: Vec<(i64, Vec<u8>)> = Vec::new();
    if tables.extract_if(.., |name| name == "_sqlx_migrations").count() > 0 {
        let query = sqlx::query_as("SELECT version, checksum FROM _sqlx_migrations ORDER BY 1");
        applied = query.fetch_all(&mut connection).await.map_err(other)?;
    }
    let known = migrator(dialect);
    match applied.first() {
        None if !tables.is_empty() => Err(OpenError::Foreign),
        None if role == Role::Tool => Err(OpenError::Empty),
        Some((_, first)) if !known.iter().any(|ours| *ours.checksum == **first) => {
            Err(OpenError::Foreign)
        }
        _ if applied.iter().any(|(version, _)| !known.version_exists(*version)) => {
            Err(OpenError::Newer)
        }
        _ => Ok(connection),
    }
}

/// This has no deadline, because it takes longer the larger the database is.
async fn upgrade(connection: &mut AnyConnection, dialect: Dialect) -> Result<(), OpenError> {
    if dialect == Dialect::Sqlite {
        connection.execute(SQLITE_SETTINGS).await.map_err(other)?;
        if let Err(error) = allow_shrinking(connection).await {
            tracing::warn!(%error, "the database could not be rewritten, so its file will not shrink");
        }
    }
    migrator(dialect).run(connection).await.map_err(other)
}

/// A file that was made without `auto_vacuum` must be rewritten once.
async fn allow_shrinking(connection: &mut AnyConnection) -> sqlx::Result<()> {
    const INCREMENTAL: i64 = 2;
    let mode: i64 = sqlx::query_scalar("PRAGMA auto_vacuum").fetch_one(&mut *connection).await?;
    if mode != INCREMENTAL {
        let rewrite = "PRAGMA auto_vacuum = INCREMENTAL; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)";
        connection.execute(rewrite).await?;
    }
    Ok(())
}

fn lock_and_create(database: &Path) -> Result<File, OpenError> {
    let lock = files::open_lock(database).map_err(other)?;
    match lock.try_lock() {
        Ok(()) => files::create(database).map(|()| lock).map_err(other),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
        Err(TryLockError::Error(error)) => Err(other(error)),
    }
}

fn pool(options: AnyConnectOptions, dialect: Dialect, connections: u32) -> Pool {
    let settings = if dialect == Dialect::Sqlite { SQLITE_SETTINGS } else { POSTGRES_SETTINGS };
    let mut pool = AnyPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(Duration::from_secs(if dialect == Dialect::Sqlite { 30 } else { 5 }))
        .test_before_acquire(false)
        .after_connect(move |connection, _| {
            Box::pin(async move { connection.execute(settings).await.map(drop) })
        });
    if dialect == Dialect::Postgres {
        pool = pool.before_acquire(|connection, _| {
            Box::pin(async move {
                let ping = timeout(PING_TIME, connection.ping()).await;
                ping.unwrap_or_else(|_| Err(no_answer())).map(|()| true)
            })
        });
    }
    Pool::new(pool.connect_lazy_with(options), dialect)
}
