//! What becomes of a player's levels, likes and reports when his profile changes. Each function runs
//! in the transaction that changes the profile.

use super::queries::next_revision;
use crate::{
    ids::ProfileId,
    store::{Connection, Result},
};

/// Runs statements with the profile as `$1`. One that changes `shelf` has the revision as `$2`.
async fn change(
    transaction: &mut Connection,
    profile: ProfileId,
    statements: &[&'static str],
) -> Result<()> {
    let revision = next_revision(transaction).await?;
    for statement in statements {
        let query = sqlx::query(*statement).bind(profile);
        let query = if statement.contains("$2") { query.bind(revision) } else { query };
        query.execute(&mut *transaction).await?;
    }
    Ok(())
}

const FORGET_OPINIONS: [&str; 3] = [
    "UPDATE shelf SET likes = likes - 1, revision = $2
     WHERE id IN (SELECT level FROM shelf_likes WHERE profile = $1)",
    "DELETE FROM shelf_likes WHERE profile = $1",
    "DELETE FROM shelf_reports WHERE profile = $1",
];

/// His levels are found by his new name.
pub async fn renamed(transaction: &mut Connection, profile: ProfileId) -> Result<()> {
    let query = sqlx::query("SELECT 1 FROM shelf WHERE author = $1 LIMIT 1").bind(profile);
    if query.fetch_optional(&mut *transaction).await?.is_none() {
        return Ok(());
    }
    change(transaction, profile, &["UPDATE shelf SET revision = $2 WHERE author = $1"]).await
}

/// His levels are turned down, and his likes and reports are deleted.
pub async fn banned(transaction: &mut Connection, profile: ProfileId) -> Result<()> {
    let levels = "UPDATE shelf SET live = NULL, status = 'refused', refusal = '', revision = $2
        WHERE author = $1 AND (status = 'waiting' OR live IS NOT NULL)";
    change(transaction, profile, &[&FORGET_OPINIONS[..], &[levels]].concat()).await
}

/// His levels are withdrawn and emptied. Their versions then belong to no pack, and are erased
/// as his drafts' files are.
pub async fn erase(transaction: &mut Connection, profile: ProfileId) -> Result<()> {
    let levels = [
        "DELETE FROM shelf_likes WHERE level IN (SELECT id FROM shelf WHERE author = $1)",
        "DELETE FROM shelf_reports WHERE level IN (SELECT id FROM shelf WHERE author = $1)",
        "INSERT INTO uploads SELECT $1, id FROM versions
         WHERE pack = 'shelf' AND key IN (SELECT id FROM shelf WHERE author = $1)",
        "UPDATE versions SET pack = NULL
         WHERE pack = 'shelf' AND key IN (SELECT id FROM shelf WHERE author = $1)",
        "UPDATE shelf SET author = NULL, live = NULL, latest = NULL, status = 'erased',
            refusal = NULL, replay = NULL, based_on = NULL, likes = 0, revision = $2
         WHERE author = $1",
    ];
    change(transaction, profile, &[&FORGET_OPINIONS[..], &levels].concat()).await
}

/// All of it goes to `into`. What both have liked or reported counts once.
pub async fn merge(transaction: &mut Connection, from: ProfileId, into: ProfileId) -> Result<()> {
    next_revision(transaction).await?;
    for statement in [
        "UPDATE shelf SET author = $2 WHERE author = $1",
        "UPDATE shelf_likes SET profile = $2
         WHERE profile = $1 AND level NOT IN (SELECT level FROM shelf_likes WHERE profile = $2)",
        "UPDATE shelf_reports SET profile = $2
         WHERE profile = $1 AND level NOT IN (SELECT level FROM shelf_reports WHERE profile = $2)",
    ] {
        sqlx::query(statement).bind(from).bind(into).execute(&mut *transaction).await?;
    }
    change(transaction, from, &FORGET_OPINIONS).await?;
    renamed(transaction, into).await
}
