//! One node's connection to the log: slow, unreliable, and the place where the node may crash.

use super::Run;
use crate::{
    ids::{ChainId, RoomId, VersionId},
    level::{LevelSummary, Link},
    room::{Commit, Record, stored::RoomRequest},
    store::{Bundle, Claim, Epoch, Levels, Log, Result, memory::MemoryLog},
};
use plansza_engine::Game;
use std::{future::pending, ops::RangeInclusive, panic::resume_unwind, sync::Arc};
use tokio_util::sync::CancellationToken;

/// In milliseconds. It is longer than the journal waits for a commit.
const HANG: std::ops::Range<u64> = 21_000..26_000;

pub(super) struct FaultyLog<G: Game> {
    pub run: Arc<Run<G>>,
    log: MemoryLog,
    /// A crashed node's tasks go on, but they can never again reach the log or a socket.
    pub crashed: CancellationToken,
}

/// For one kind of call: the names under which its faults are counted, and how rare each fault is,
/// as one in N calls.
struct Faults {
    fails: &'static str,
    unheard: &'static str,
    hangs: &'static str,
    crashes: &'static str,
    one_in: u64,
}

const COMMIT: Faults = Faults {
    fails: "commit fails",
    unheard: "commit succeeds unheard",
    hangs: "commit hangs",
    crashes: "crash in a commit",
    one_in: 80,
};
const FOLD: Faults = Faults {
    fails: "fold fails",
    unheard: "fold succeeds unheard",
    hangs: "fold hangs",
    crashes: "crash in a fold",
    one_in: 40,
};
const OTHER: Faults = Faults {
    fails: "query fails",
    unheard: "query succeeds unheard",
    hangs: "query hangs",
    crashes: "crash in a query",
    one_in: 250,
};

impl<G: Game> FaultyLog<G> {
    pub fn new(run: Arc<Run<G>>) -> Self {
        Self { log: run.data.for_new_node(), run, crashed: CancellationToken::new() }
    }

    async fn call<T>(&self, faults: Faults, call: impl Future<Output = Result<T>>) -> Result<T> {
        self.travel(&faults, faults.fails).await?;
        let result = call.await;
        self.travel(&faults, faults.unheard).await?;
        result
    }

    /// One trip to the log, or back from it.
    async fn travel(&self, faults: &Faults, lost: &'static str) -> Result<()> {
        let hangs = self.run.fault(faults.hangs, 8 * faults.one_in);
        self.run.pause(if hangs { HANG } else { 0..6 }).await;
        if !self.crashed.is_cancelled() && self.run.fault(faults.crashes, 2 * faults.one_in) {
            self.crashed.cancel();
        }
        if self.crashed.is_cancelled() {
            pending::<()>().await;
        }
        if self.run.fault(lost, faults.one_in) {
            Err(sqlx::Error::PoolTimedOut.into())
        } else {
            Ok(())
        }
    }

    /// Only rooms make this call, so a panic in it is a room's panic.
    async fn call_of_room<T>(&self, call: impl Future<Output = Result<T>>) -> Result<T> {
        let result = self.call(OTHER, call).await;
        if self.run.fault("room panics", 40) {
            resume_unwind(Box::new("a planted panic"));
        }
        result
    }
}

/// Commits, and adds what was accepted to the rooms' histories.
async fn commit<G: Game>(
    run: &Run<G>,
    log: &MemoryLog,
    batch: &[(Epoch, &Commit)],
) -> Result<Vec<Epoch>> {
    let stale = log.commit(batch).await?;
    for (epoch, commit) in batch {
        if stale.contains(epoch) {
            run.count("stale commit");
            continue;
        }
        for (number, json) in commit.inputs() {
            run.count(run.history(epoch.room, |history| history.add(number, json)));
        }
        if commit.records.iter().any(|record| matches!(record, Record::Snapshot { .. })) {
            run.count("snapshot");
        }
    }
    Ok(stale)
}

impl<G: Game> Log for FaultyLog<G> {
    async fn commit(&self, batch: &[(Epoch, &Commit)]) -> Result<Vec<Epoch>> {
        if self.crashed.is_cancelled() || !self.run.fault("commit lands late", 8 * COMMIT.one_in) {
            return self.call(COMMIT, commit(&self.run, &self.log, batch)).await;
        }
        // The database gets this commit after the journal has stopped waiting for it.
        let (run, log) = (self.run.clone(), self.log.clone());
        let batch: Vec<_> = batch.iter().map(|&(epoch, commit)| (epoch, commit.clone())).collect();
        tokio::spawn(async move {
            run.pause(20_000..20_300).await;
            let batch: Vec<_> = batch.iter().map(|(epoch, commit)| (*epoch, commit)).collect();
            commit(&run, &log, &batch).await
        });
        pending().await
    }

    async fn claim(&self, rooms: &[RoomId]) -> Result<Vec<Claim>> {
        self.call(OTHER, self.log.claim(rooms)).await
    }

    async fn abandon(&self, epoch: Epoch) -> Result<()> {
        self.call(OTHER, self.log.abandon(epoch)).await
    }

    async fn stale(&self, epochs: &[Epoch]) -> Result<Vec<Epoch>> {
        self.call(OTHER, self.log.stale(epochs)).await
    }

    async fn requests(&self, room: RoomId) -> Result<Vec<RoomRequest>> {
        self.call_of_room(self.log.requests(room)).await
    }

    async fn occupants(&self, _: RoomId) -> Result<Vec<crate::room::Occupant>> {
        Ok(Vec::new())
    }

    async fn rooms_with_requests(&self) -> Result<Vec<RoomId>> {
        self.call(OTHER, self.log.rooms_with_requests()).await
    }

    async fn snapshot(&self, room: RoomId) -> Result<Option<(u64, Vec<u8>)>> {
        self.call_of_room(self.log.snapshot(room)).await
    }

    async fn journal_page(&self, after: i64, most: usize) -> Result<Vec<(i64, String)>> {
        self.call(FOLD, self.log.journal_page(after, most)).await
    }

    async fn journal_rows_of(&self, room: RoomId) -> Result<Vec<String>> {
        self.call(OTHER, self.log.journal_rows_of(room)).await
    }

    async fn delete_journal_rows(&self, ids: &[i64]) -> Result<()> {
        self.call(FOLD, self.log.delete_journal_rows(ids)).await
    }

    async fn add_bundles(&self, bundles: &[Bundle]) -> Result<()> {
        self.call(FOLD, self.log.add_bundles(bundles)).await
    }

    async fn bundles(&self, room: RoomId, numbers: RangeInclusive<u64>) -> Result<Vec<Bundle>> {
        self.call(OTHER, self.log.bundles(room, numbers)).await
    }
}

impl<G: Game> Levels for FaultyLog<G> {
    async fn summary(&self, version: VersionId) -> Result<LevelSummary> {
        self.call(OTHER, self.log.summary(version)).await
    }

    async fn file(&self, version: VersionId) -> Result<Vec<u8>> {
        self.call(OTHER, self.log.file(version)).await
    }

    async fn links(&self, chain: ChainId) -> Result<Vec<Link>> {
        self.call_of_room(self.log.links(chain)).await
    }
}
