//! The work that a node does at regular intervals.

use super::Node;
use crate::{
    ids::RoomId,
    limits::Limits,
    protocol::CloseReason,
    store::{Levels, Log, Result, StoreError},
};
use std::{sync::Arc, time::Duration};
use tokio::time::{Instant, sleep};

const SECOND: Duration = Duration::from_secs(1);
/// The journal is folded when this node has added this many inputs, or after [`FOLD_AFTER`] if it
/// has added any. A fold writes a row for each active room, so folding more often costs more.
const FOLD_AFTER_INPUTS: usize = 200_000;
const FOLD_AFTER: Duration = Duration::from_secs(30);

/// Call it before any room is loaded.
pub async fn start(node: &Arc<Node>) {
    if let Err(error) = recover(node).await {
        tracing::warn!(%error, "the journal could not be folded, so rooms will load slowly");
    }
    tokio::spawn(keep_folding(node.clone()));
    // If this fails, the next measuring fails too, and is logged.
    let _ = measure_storage(node).await;
    tokio::spawn(every(5 * SECOND, "measuring", node.clone(), measure_storage));
    tokio::spawn(every(expiry_period(&node.limits), "expiry", node.clone(), expire));
    tokio::spawn(every(2 * SECOND, "purging", node.clone(), purge));
    if node.store.is_shared() {
        tokio::spawn(keep_polling(node.clone()));
        tokio::spawn(every(2 * SECOND, "reporting", node.clone(), report_alive));
    }
}

pub fn expiry_period(limits: &Limits) -> Duration {
    let keep_played = limits.keep_played.unwrap_or(Duration::MAX);
    let shortest = limits.keep_unplayed.min(limits.keep_drafts).min(keep_played);
    (shortest / 2).clamp(SECOND, 600 * SECOND)
}

/// After a crash everyone comes back at once. After one fold now, their rooms need no fold each.
/// That does not work with a shared database, because the last owner of a room may still be
/// writing.
async fn recover(node: &Node) -> Result<()> {
    if !node.store.is_shared() {
        node.fold().await?;
        node.store.release_all_rooms().await?;
    }
    Ok(())
}

/// Repeats `work`, with a pause of `period` before each run, until the node shuts down.
pub async fn every<S>(
    period: Duration,
    name: &str,
    node: Arc<Node<S>>,
    mut work: impl AsyncFnMut(&Node<S>) -> Result<()>,
) {
    let mut failing = false;
    while node.stopping.run_until_cancelled(sleep(period)).await.is_some() {
        let result = work(&node).await;
        if let (Err(error), false) = (&result, failing) {
            tracing::warn!(chore = name, %error, "a chore failed, and will be tried again");
        }
        failing = result.is_err();
    }
}

pub(super) async fn keep_folding<S: Log>(node: Arc<Node<S>>) {
    // The first run folds whatever a crash has left.
    let (mut unfolded, mut folded) = (FOLD_AFTER_INPUTS, Instant::now());
    let fold_if_due = async move |node: &Node<S>| {
        unfolded += node.journal.take_count();
        if unfolded >= FOLD_AFTER_INPUTS || (unfolded > 0 && folded.elapsed() >= FOLD_AFTER) {
            node.fold().await?;
            (unfolded, folded) = (0, Instant::now());
        }
        Ok(())
    };
    every(SECOND, "folding", node, fold_if_due).await;
}

/// An idle room writes nothing. So only polling tells it that another node has claimed it, or has
/// stored a request for it.
pub(super) async fn keep_polling<S: Log + Levels>(node: Arc<Node<S>>) {
    let poll = async |node: &Node<S>| {
        let leases = node.rooms.leases();
        let epochs: Vec<_> = leases.iter().map(|lease| lease.epoch).collect();
        let stale = std::collections::HashSet::<_>::from_iter(node.store.stale(&epochs).await?);
        let moved = leases.iter().filter(|lease| stale.contains(&lease.epoch));
        moved.for_each(|lease| lease.lose(CloseReason::Moved));
        for room in node.store.rooms_with_requests().await? {
            node.rooms.check_requests(room);
        }
        Ok(())
    };
    every(SECOND / 2, "polling", node, poll).await;
}

async fn measure_storage(node: &Node) -> Result<()> {
    node.resources.storage.set_measured(node.store.bytes_in_use().await? as usize);
    Ok(())
}

async fn purge(node: &Node) -> Result<()> {
    node.store.purge_if_due().await
}

async fn report_alive(node: &Node) -> Result<()> {
    let result = node.store.report_alive().await;
    if result.is_err() {
        node.journal.report_failure().await;
    }
    result
}

async fn expire(node: &Node) -> Result<()> {
    let (store, limits) = (&node.store, &node.limits);
    while let Some(age) = limits.keep_played {
        let rooms = store.rooms_untouched_for(age, true).await?;
        if rooms.is_empty() {
            break;
        }
        store.expire_rooms(&rooms, age, limits.keep_records).await?;
    }
    expire_unplayed(node).await?;
    store.expire_drafts(limits.keep_drafts).await?;
    store.shrink().await
}

/// Finding out here whether a room was played means that no room needs an extra write at its first
/// move.
async fn expire_unplayed(node: &Node) -> Result<()> {
    let (store, age) = (&node.store, node.limits.keep_unplayed);
    loop {
        let rooms = store.rooms_untouched_for(age, false).await?;
        if rooms.is_empty() {
            return Ok(());
        }
        let (mut played, mut unplayed) = (Vec::new(), Vec::new());
        for room in rooms {
            match was_played(node, room).await {
                Ok(false) => unplayed.push(room),
                Ok(true) | Err(StoreError::Damaged(_)) => played.push(room),
                Err(error) => return Err(error),
            }
        }
        store.keep_rooms(&played).await?;
        store.expire_rooms(&unplayed, age, false).await?;
    }
}

async fn was_played(node: &Node, room: RoomId) -> Result<bool> {
    if let Some(progress) = node.store.progress(room).await?.and_then(|stored| stored.progress) {
        return Ok(progress.played);
    }
    match node.store.room(room).await? {
        Some(row) => Ok(node.rebuild_progress(row).await?.played),
        None => Ok(false),
    }
}
