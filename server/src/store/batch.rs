//! Writing many rows with one statement, because each statement costs more than a row.

use sqlx::{Any, AssertSqlSafe, any::AnyArguments, query::Query};

/// Statements are kept this small, so that nobody waits long for the connection.
pub const ROWS_AT_ONCE: usize = 100;

/// `sql` with its `{rows}` replaced by a table of parameters, which are then bound row by row.
/// Both databases call its columns `column1`, `column2` and so on.
pub(super) fn with_rows<'q>(
    sql: &str,
    rows: usize,
    columns: usize,
) -> Query<'q, Any, AnyArguments> {
    let row = |row| {
        let parameters = (1..=columns).map(|column| format!("${}", row * columns + column));
        format!("({})", parameters.collect::<Vec<_>>().join(","))
    };
    let table = format!("(VALUES {})", (0..rows).map(row).collect::<Vec<_>>().join(","));
    // Caching a statement for each of the other sizes would fill the connection's cache.
    let is_common = rows == 1 || rows == ROWS_AT_ONCE;
    sqlx::query(AssertSqlSafe(sql.replace("{rows}", &table))).persistent(is_common)
}
