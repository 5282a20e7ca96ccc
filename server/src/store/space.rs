//! How large the database is.

use super::{Dialect, Result, Store, copy::TABLES};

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
}
