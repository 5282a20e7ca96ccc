//! Copying one database into another, of either kind: for backups, and for moving to PostgreSQL.

use super::{Dialect, Result, Store};
use futures_util::TryStreamExt;
use sqlx::{AssertSqlSafe, Column, Executor, Row, any::AnyTypeInfoKind};
use std::path::Path;

/// Each comes after those it refers to. `nodes` is left out: a copy has none running.
pub(super) const TABLES: [&str; 16] = [
    "settings",
    "versions",
    "files",
    "levels",
    "chains",
    "links",
    "drafts",
    "rooms",
    "sessions",
    "removed_sessions",
    "errands",
    "journal",
    "bundles",
    "snapshots",
    "plays",
    "replays",
];

impl Store {
    /// Writes a consistent copy of a SQLite database to a new file, while its server goes on.
    pub async fn vacuum_into(&self, file: &Path) -> Result<()> {
        sqlx::query("VACUUM INTO $1").bind(&*file.to_string_lossy()).execute(&self.reader).await?;
        Ok(())
    }

    /// Whether it holds more than the built-in levels and the admin token.
    pub async fn is_in_use(&self) -> Result<bool> {
        let query = sqlx::query_scalar(
            "SELECT (SELECT count(*) FROM rooms) + (SELECT count(*) FROM drafts)
                + (SELECT count(*) FROM levels WHERE by_admin = 1)",
        );
        Ok(query.fetch_one(&self.reader).await.map(|rows: i64| rows > 0)?)
    }

    /// Replaces all that `target` holds with one consistent state of this database, or changes nothing.
    pub async fn copy_into(&self, target: &Store) -> Result<()> {
        let mut from = match self.dialect {
            Dialect::Sqlite => self.reader.begin().await?,
            Dialect::Postgres => {
                self.reader.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ").await?
            }
        };
        let mut to = target.begin().await?;
        for (store, transaction) in [(self, &mut from), (target, &mut to)] {
            if store.dialect == Dialect::Postgres {
                transaction.execute("SET LOCAL idle_in_transaction_session_timeout = 0").await?;
            }
        }
        for table in TABLES.iter().rev() {
            to.execute(AssertSqlSafe(format!("DELETE FROM {table}"))).await?;
        }
        for table in TABLES {
            // The journal's rows are numbered by the database they go into.
            let select = match table {
                "journal" => "SELECT lines FROM journal ORDER BY id".into(),
                _ => format!("SELECT * FROM {table}"),
            };
            let mut rows = from.fetch(sqlx::query(AssertSqlSafe(select)));
            while let Some(row) = rows.try_next().await? {
                let names: Vec<_> = row.columns().iter().map(Column::name).collect();
                let values: Vec<_> = (1..=names.len()).map(|n| format!("${n}")).collect();
                let insert = format!(
                    "INSERT INTO {table} ({}) VALUES ({})",
                    names.join(","),
                    values.join(",")
                );
                let mut insert = sqlx::query(AssertSqlSafe(insert));
                for (n, column) in row.columns().iter().enumerate() {
                    insert = match column.type_info().kind() {
                        AnyTypeInfoKind::BigInt => insert.bind(row.try_get::<Option<i64>, _>(n)?),
                        AnyTypeInfoKind::Blob => insert.bind(row.try_get::<Vec<u8>, _>(n)?),
                        _ => insert.bind(row.try_get::<Option<String>, _>(n)?),
                    };
                }
                insert.execute(&mut *to).await?;
            }
        }
        Ok(to.commit().await?)
    }
}
