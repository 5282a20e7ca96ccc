use crate::{
    ids::{ChainId, DraftId, ProfileId},
    level::Chain,
    store::{Result, Store, insert_chain, now},
};
use uuid::Uuid;

pub async fn insert(store: &Store, chain: &Chain, owner: Option<ProfileId>) -> Result<DraftId> {
    let id = DraftId(Uuid::new_v4());
    let mut transaction = store.begin().await?;
    let chain = insert_chain(&mut transaction, chain).await?;
    let query =
        sqlx::query("INSERT INTO drafts (id, chain, touched, profile) VALUES ($1, $2, $3, $4)");
    query.bind(id).bind(chain).bind(now()).bind(owner).execute(&mut *transaction).await?;
    if let Some(owner) = owner {
        let query = sqlx::query(
            "INSERT INTO uploads SELECT $1, version FROM links WHERE chain = $2 ON CONFLICT DO NOTHING",
        );
        query.bind(owner).bind(chain).execute(&mut *transaction).await?;
    }
    transaction.commit().await?;
    Ok(id)
}

pub async fn chain_of(store: &Store, id: DraftId) -> Result<Option<ChainId>> {
    let query = sqlx::query_scalar("SELECT chain FROM drafts WHERE id = $1");
    Ok(query.bind(id).fetch_optional(&store.reader).await?)
}

/// Delays the draft's expiry.
pub async fn touch(store: &Store, id: DraftId) -> Result<()> {
    let query = sqlx::query("UPDATE drafts SET touched = $2 WHERE id = $1");
    query.bind(id).bind(now()).execute(&store.writer).await?;
    Ok(())
}

pub async fn delete(store: &Store, id: DraftId) -> Result<()> {
    sqlx::query("DELETE FROM drafts WHERE id = $1").bind(id).execute(&store.writer).await?;
    Ok(())
}
