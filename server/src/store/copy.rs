//! Copying one database into another, of either kind: for backups, and for moving to PostgreSQL.

use super::{Connection, Dialect, ROWS_AT_ONCE, Result, Store, batch::with_rows, files};
use futures_util::TryStreamExt;
use sqlx::{
    AssertSqlSafe, Column, Executor, Row,
    any::{AnyRow, AnyTypeInfoKind},
};
use std::{path::Path, time::Duration};

/// Rows are written once they have this many bytes, even if they are few.
const BYTES_AT_ONCE: usize = 4 << 20;

/// Each comes after those it refers to. `nodes` is left out: a copy has none running.
pub(super) const TABLES: &[&str] = &[
    "settings",
    "profiles",
    "devices",
    "pairings",
    "documents",
    "versions",
    "files",
    "boards",
    "levels",
    "chains",
    "links",
    "drafts",
    "uploads",
    "rooms",
    "seats",
    "sessions",
    "removed_sessions",
    "errands",
    "journal",
    "bundles",
    "snapshots",
    "plays",
    "replays",
    "records",
    "shelf",
    "shelf_likes",
    "shelf_reports",
    "shelf_tallies",
    "unlisted_packs",
    "admin_log",
    "contests",
    "contest_levels",
    "entrants",
    "entrant_levels",
    "contest_games",
];

impl Store {
    /// Writes a consistent copy of a SQLite database to a new file, while its server goes on.
    pub async fn vacuum_into(&self, file: &Path) -> Result<()> {
        files::create(file).map_err(sqlx::Error::from)?;
        let mut connection = self.browsing.acquire().await?.with_deadline(Duration::MAX);
        let vacuum = sqlx::query("VACUUM INTO $1").bind(file.to_string_lossy().into_owned());
        vacuum.execute(&mut connection).await?;
        Ok(())
    }

    /// Whether it holds more than the built-in levels and the admin token.
    pub async fn is_in_use(&self) -> Result<bool> {
        let query = sqlx::query(
            "SELECT 1 WHERE EXISTS (SELECT 1 FROM rooms) OR EXISTS (SELECT 1 FROM drafts)
                OR EXISTS (SELECT 1 FROM profiles) OR EXISTS (SELECT 1 FROM records)
                OR EXISTS (SELECT 1 FROM levels WHERE by_admin = 1)",
        );
        Ok(query.fetch_optional(&self.reader).await?.is_some())
    }

    /// Replaces all that `target` holds with one consistent state of this database, or changes nothing.
    pub async fn copy_into(&self, target: &Store) -> Result<()> {
        let begin = match self.dialect {
            Dialect::Sqlite => "BEGIN",
            Dialect::Postgres => "BEGIN ISOLATION LEVEL REPEATABLE READ",
        };
        let mut from = self.begin_long_on(&self.browsing, begin).await?;
        let mut to = target.begin_long().await?;
        for table in TABLES.iter().rev() {
            to.execute(AssertSqlSafe(format!("DELETE FROM {table}"))).await?;
        }
        for &table in TABLES {
            // A backup before an upgrade may be of a database that lacks the newer tables.
            let exists = sqlx::query(match self.dialect {
                Dialect::Sqlite => "SELECT 1 FROM sqlite_schema WHERE name = $1",
                Dialect::Postgres => "SELECT 1 WHERE to_regclass($1) IS NOT NULL",
            });
            if exists.bind(table).fetch_optional(&mut *from).await?.is_some() {
                copy_table(table, &mut from, &mut to).await?;
            }
        }
        to.commit().await
    }
}

async fn copy_table(table: &str, from: &mut Connection, to: &mut Connection) -> Result<()> {
    // The journal's rows are numbered by the database they go into.
    let select = match table {
        "journal" => "SELECT lines FROM journal ORDER BY id".into(),
        _ => format!("SELECT * FROM {table}"),
    };
    let mut rows = from.fetch(sqlx::query(AssertSqlSafe(select)));
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while let Some(row) = rows.try_next().await? {
        bytes += size_of_row(&row);
        batch.push(row);
        if batch.len() == ROWS_AT_ONCE || bytes >= BYTES_AT_ONCE {
            insert(table, &batch, to).await?;
            (batch, bytes) = (Vec::new(), 0);
        }
    }
    insert(table, &batch, to).await
}

fn size_of_row(row: &AnyRow) -> usize {
    let size = |n| match row.column(n).type_info().kind() {
        AnyTypeInfoKind::Blob => row.try_get(n).map_or(0, <[u8]>::len),
        AnyTypeInfoKind::Text => row.try_get(n).map_or(0, str::len),
        _ => 8,
    };
    (0..row.len()).map(size).sum()
}

async fn insert(table: &str, rows: &[AnyRow], to: &mut Connection) -> Result<()> {
    let Some(first) = rows.first() else { return Ok(()) };
    let names: Vec<_> = first.columns().iter().map(Column::name).collect();
    let sql = format!("INSERT INTO {table} ({}) SELECT * FROM {{rows}} AS new", names.join(","));
    let mut insert = with_rows(&sql, rows.len(), names.len());
    for row in rows {
        for (n, column) in row.columns().iter().enumerate() {
            insert = match column.type_info().kind() {
                AnyTypeInfoKind::BigInt => insert.bind(row.try_get::<Option<i64>, _>(n)?),
                AnyTypeInfoKind::Blob => insert.bind(row.try_get::<Vec<u8>, _>(n)?),
                _ => insert.bind(row.try_get::<Option<String>, _>(n)?),
            };
        }
    }
    insert.execute(to).await?;
    Ok(())
}
