//! What an admin does with submissions.

use super::{
    ShelfStatus, Submissions, bad_page, checked_reason,
    queries::{self, After, Whose},
    unknown,
};
use crate::{
    features::{ErrorKind, Result},
    ids::{ShelfId, VersionId},
    runtime::Node,
    store::{self, Connection},
};
use plansza_engine::reason;

pub async fn submissions_with(
    node: &Node,
    status: ShelfStatus,
    after: Option<&str>,
    most: usize,
) -> Result<Submissions> {
    let after = after.map(|after| After::parse(after).ok_or_else(bad_page)).transpose()?;
    Ok(queries::submissions(&node.store.browsing, Whose::Status(status), after, most).await?)
}

/// Puts the latest version on the shelf. `seen` is the number of the version that the admin has
/// looked at, so that an author can't slip another in meanwhile.
pub async fn approve(node: &Node, id: ShelfId, seen: Option<u32>) -> Result<()> {
    let mut transaction = node.store.begin().await?;
    let revision = queries::next_revision(&mut transaction).await?;
    let state = queries::state(&mut *transaction, id).await?;
    let state = state.filter(|state| state.status != "withdrawn");
    let latest = state.and_then(|state| state.latest).ok_or_else(unknown)?;
    if let Some(seen) = seen
        && number_of(&mut transaction, latest).await? != i64::from(seen)
    {
        let reason =
            reason!("newer-version", "the author has sent another version; look at it first");
        return Err(ErrorKind::Conflict.because(reason));
    }
    queries::put_on_shelf(&mut transaction, id, revision).await?;
    Ok(transaction.commit().await?)
}

async fn number_of(database: &mut Connection, version: VersionId) -> store::Result<i64> {
    let query = sqlx::query_scalar("SELECT number FROM versions WHERE id = $1");
    Ok(query.bind(version).fetch_one(database).await?)
}

/// Turns the latest version down. An earlier one stays on the shelf, unless the admin wants the
/// `whole` level taken off.
pub async fn refuse(node: &Node, id: ShelfId, reason: &str, whole: bool) -> Result<()> {
    let reason = checked_reason(reason)?;
    let mut transaction = node.store.begin().await?;
    let revision = queries::next_revision(&mut transaction).await?;
    let state = queries::state(&mut *transaction, id).await?;
    let state = state.filter(|state| state.latest.is_some()).ok_or_else(unknown)?;
    let live = state.live.filter(|_| !whole && state.live != state.latest);
    set_refused(&mut transaction, id, &reason, live, revision).await?;
    Ok(transaction.commit().await?)
}

/// A level that its author has withdrawn stays withdrawn, so that no approval brings it back.
async fn set_refused(
    database: &mut Connection,
    id: ShelfId,
    reason: &str,
    live: Option<VersionId>,
    revision: i64,
) -> store::Result<()> {
    let query = sqlx::query(
        "UPDATE shelf SET live = $3, refusal = $2, revision = $4,
            status = CASE WHEN status = 'withdrawn' THEN status ELSE 'refused' END WHERE id = $1",
    );
    query.bind(id).bind(reason).bind(live).bind(revision).execute(&mut *database).await?;
    if live.is_none() {
        sqlx::query("DELETE FROM shelf_reports WHERE level = $1")
            .bind(id)
            .execute(database)
            .await?;
    }
    Ok(())
}
