//! Erasing the level files that a person has sent. A file can hold his name, in `# author:`, and it
//! can outlive its draft in somebody else's game.

use crate::{
    features::{Result, shelf::uncredited},
    ids::{ProfileId, VersionId},
    runtime::{Effort, Node},
    store::{Connection, Levels, PAUSE, WORK, remove_author},
};
use plansza_engine::LevelText;
use std::time::Instant;
use tokio::time::sleep;

/// How many versions are read at once.
const PAGE: i64 = 500;

/// Call it once his games and drafts are gone. A file that nothing uses is deleted. Any other loses
/// its author, unless someone else has sent the very same file.
pub(super) async fn erase(node: &Node, profile: ProfileId) -> Result<()> {
    loop {
        let query = sqlx::query_scalar(
            "SELECT version FROM uploads WHERE profile = $1 ORDER BY version LIMIT $2",
        );
        let page: Vec<VersionId> =
            query.bind(profile).bind(PAGE).fetch_all(&node.store.browsing).await?;
        if page.is_empty() {
            return Ok(());
        }
        let (mut rest, mut in_use) = (page.as_slice(), Vec::new());
        while !rest.is_empty() {
            let _permit = node.pool.writes.permit().await?;
            let (mut transaction, began) = (node.store.begin_on_records().await?, Instant::now());
            while began.elapsed() < WORK
                && let Some(&version) = rest.split_off_first()
            {
                if !delete_if_unused(&mut transaction, version).await? {
                    in_use.push(version);
                }
            }
            transaction.commit().await?;
            sleep(PAUSE).await;
        }
        for version in in_use {
            disown(node, profile, version).await?;
        }
    }
}

/// Whether it is gone. Another erasure may have deleted it already.
async fn delete_if_unused(database: &mut Connection, version: VersionId) -> Result<bool> {
    let chains = sqlx::query(
        "DELETE FROM chains WHERE id IN (SELECT chain FROM links WHERE version = $1)
            AND NOT EXISTS (SELECT 1 FROM rooms WHERE chain = chains.id)
            AND NOT EXISTS (SELECT 1 FROM drafts WHERE chain = chains.id)
            AND NOT EXISTS (SELECT 1 FROM contest_levels WHERE chain = chains.id)",
    );
    chains.bind(version).execute(&mut *database).await?;
    let file = sqlx::query(
        "DELETE FROM versions WHERE id = $1 AND pack IS NULL
            AND NOT EXISTS (SELECT 1 FROM links WHERE version = $1)",
    );
    file.bind(version).execute(&mut *database).await?;
    let left = sqlx::query("SELECT 1 FROM versions WHERE id = $1").bind(version);
    Ok(left.fetch_optional(database).await?.is_none())
}

async fn disown(node: &Node, profile: ProfileId, version: VersionId) -> Result<()> {
    let store = &node.store;
    let others = sqlx::query("SELECT 1 FROM uploads WHERE version = $1 AND profile <> $2");
    let others = others.bind(version).bind(profile).fetch_optional(&store.browsing).await?;
    let summary = store.summary(version).await?;
    if others.is_none() && summary.author.is_some() {
        let file = store.file(version).await?;
        let rewrite = || LevelText::decode(&file).map(|text| uncredited(&text, &summary.title).0);
        let text = node.pool.requests.run(Effort::for_file(file.len()), rewrite).await?;
        let text = text.map_err(|problem| problem.reason)?;
        let mut transaction = store.begin().await?;
        remove_author(&mut transaction, version, summary, text.as_bytes()).await?;
        transaction.commit().await?;
        node.forget_level(version);
        let playing =
            sqlx::query_scalar("SELECT id FROM rooms WHERE node IS NOT NULL AND version = $1");
        for room in playing.bind(version).fetch_all(&store.browsing).await? {
            node.rooms.reload(room);
        }
    }
    let query = sqlx::query("DELETE FROM uploads WHERE profile = $1 AND version = $2");
    query.bind(profile).bind(version).execute(&store.writer).await?;
    Ok(())
}
