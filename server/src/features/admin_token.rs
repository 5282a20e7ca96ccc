//! The admin token. Only its hash is stored.

use crate::store::{Result, Store};
use sha2::{Digest, Sha256};

pub fn hash(token: &str) -> String {
    hex::encode(Sha256::digest(token.trim()))
}

pub async fn stored_hash(store: &Store) -> Result<Option<String>> {
    let query = sqlx::query_scalar("SELECT value FROM settings WHERE name = 'admin-token'");
    Ok(query.fetch_optional(&store.reader).await?)
}

/// Makes a new token and stores its hash. Without `replace`, it does so only if there is none yet.
pub async fn issue(store: &Store, replace: bool) -> Result<Option<String>> {
    let token = hex::encode(rand::random::<[u8; 20]>());
    let query = sqlx::query(
        "INSERT INTO settings VALUES ('admin-token', $1)
         ON CONFLICT (name) DO UPDATE SET value = $1 WHERE $2 = 1",
    );
    let result = query.bind(hash(&token)).bind(i64::from(replace)).execute(&store.writer).await?;
    Ok((result.rows_affected() == 1).then_some(token))
}
