//! The journal writer: it commits all that every room has waiting in one transaction, and only then
//! lets the rooms' frames go.

use super::{Change, Dialect, Result, Store, changes};
use crate::{ids::RoomId, protocol::Farewell};
use sqlx::AnyConnection;
use std::{
    fmt::Write,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};
use tokio::{
    sync::{mpsc, oneshot},
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

/// The most that one transaction takes.
const BATCH: usize = 4096;
/// After a batch of this many rooms, waiting a moment for more saves more than it costs.
const BUSY: usize = 8;
const GATHER: Duration = Duration::from_millis(4);
/// A commit that takes longer has an unknown outcome.
const COMMIT_TIME: Duration = Duration::from_secs(20);
/// How often a failing database is tried again.
const PROBE: Duration = Duration::from_millis(250);

/// The right to write a room, from loading it until it is unloaded or lost.
pub struct Lease {
    pub room: RoomId,
    pub(super) epoch: i64,
    /// The room as its journal lines spell it.
    label: String,
    why_lost: OnceLock<Farewell>,
    lost: CancellationToken,
}

impl Lease {
    pub(super) fn new(room: RoomId, epoch: i64) -> Arc<Self> {
        let (why_lost, lost) = Default::default();
        Arc::new(Self { room, epoch, label: room.to_string(), why_lost, lost })
    }

    /// From now on nothing under this lease is written or sent, so the journal never has a hole.
    pub(super) fn lose(&self, why: Farewell) {
        self.why_lost.get_or_init(|| why);
        self.lost.cancel();
    }

    pub fn is_held(&self) -> bool {
        self.why_lost.get().is_none()
    }

    pub async fn lost(&self) -> Farewell {
        self.lost.cancelled().await;
        self.why_lost.get().copied().unwrap_or(Farewell::Unavailable)
    }
}

/// What a room wants saved in one piece.
#[derive(Default)]
pub struct Commit {
    lines: String,
    inputs: usize,
    pub changes: Vec<Change>,
}

impl Commit {
    pub fn is_empty(&self) -> bool {
        self.inputs == 0 && self.changes.is_empty()
    }

    pub fn add_input(&mut self, lease: &Lease, number: u64, json: &str) {
        self.lines.reserve(lease.label.len() + json.len() + 16);
        let _ = writeln!(self.lines, "{} {number} {json}", lease.label);
        self.inputs += 1;
    }
}

struct Waiting {
    /// None for a flush.
    lease: Option<Arc<Lease>>,
    commit: Commit,
    then: Box<dyn FnOnce() + Send + Sync>,
}

#[derive(Clone)]
pub struct Journal {
    /// Bounded by its senders: a socket has only so many moves unanswered.
    queue: mpsc::UnboundedSender<Waiting>,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    failing: AtomicBool,
    unfolded: AtomicUsize,
}

impl Journal {
    pub fn start(store: Arc<Store>) -> Self {
        let (queue, waiting) = mpsc::unbounded_channel();
        let state = Arc::<State>::default();
        tokio::spawn(writer(store, waiting, state.clone()));
        Self { queue, state }
    }

    /// Calls `then` once this commit and all earlier ones under the lease are on disk, or never.
    pub fn submit(
        &self,
        lease: &Arc<Lease>,
        commit: Commit,
        then: impl FnOnce() + Send + Sync + 'static,
    ) {
        let _ =
            self.queue.send(Waiting { lease: Some(lease.clone()), commit, then: Box::new(then) });
    }

    /// Waits until all that has been submitted is either committed or dropped.
    pub async fn flush(&self) {
        let (done, wait) = oneshot::channel::<()>();
        let then = Box::new(|| drop(done));
        let _ = self.queue.send(Waiting { lease: None, commit: Commit::default(), then });
        let _ = wait.await;
    }

    pub fn is_failing(&self) -> bool {
        self.state.failing.load(Relaxed)
    }

    /// Notes a write that failed elsewhere. The writer tries the database until it works again.
    pub async fn report_failure(&self) {
        self.state.failing.store(true, Relaxed);
        self.flush().await;
    }

    /// How many inputs this node has written since it last asked.
    pub fn take_count(&self) -> usize {
        self.state.unfolded.swap(0, Relaxed)
    }
}

async fn writer(store: Arc<Store>, mut queue: mpsc::UnboundedReceiver<Waiting>, state: Arc<State>) {
    let commit_seconds = metrics::histogram!("plansza_commit_seconds");
    let (mut batch, mut busy) = (Vec::new(), false);
    loop {
        let failing = state.failing.load(Relaxed);
        if busy {
            sleep(GATHER).await;
        }
        tokio::select! {
            count = queue.recv_many(&mut batch, BATCH) => if count == 0 { return },
            () = sleep(PROBE), if failing => {}
        }
        batch.retain(Waiting::is_held);
        busy = (BUSY..BATCH).contains(&batch.len());

        let has_writes = batch.iter().any(|each| !each.commit.is_empty());
        if has_writes || failing {
            let began = Instant::now();
            match timeout(COMMIT_TIME, store.commit(&batch)).await {
                Ok(Ok(())) => {
                    commit_seconds.record(began.elapsed());
                    state
                        .unfolded
                        .fetch_add(batch.iter().map(|each| each.commit.inputs).sum(), Relaxed);
                    if state.failing.swap(false, Relaxed) {
                        tracing::info!("moves are being saved again");
                    }
                }
                failure => {
                    let error = failure.map_or("timed out".into(), |done| format!("{done:?}"));
                    metrics::counter!("plansza_failed_commits_total").increment(1);
                    if !state.failing.swap(true, Relaxed) {
                        tracing::error!(error, "a commit failed");
                    }
                    leases(&batch).for_each(|lease| lease.lose(Farewell::NotSaved));
                }
            }
        }
        batch.drain(..).filter(Waiting::is_held).for_each(|each| (each.then)());
    }
}

impl Waiting {
    fn is_held(&self) -> bool {
        self.lease.as_ref().is_none_or(|lease| lease.is_held())
    }
}

fn leases(batch: &[Waiting]) -> impl Iterator<Item = &Arc<Lease>> {
    batch.iter().filter_map(|each| each.lease.as_ref())
}

impl Store {
    async fn commit(&self, batch: &[Waiting]) -> Result<()> {
        // One server owns a SQLite file, so there is no epoch to compare, and a lone statement
        // needs no BEGIN and COMMIT: two trips fewer to the connection's thread.
        if self.dialect == Dialect::Sqlite
            && batch.iter().all(|each| each.commit.changes.is_empty())
        {
            return append(&mut *self.writer.acquire().await?, batch.iter()).await;
        }
        let mut transaction = self.begin().await?;
        if self.dialect == Dialect::Postgres {
            let leases: Vec<_> = leases(batch).cloned().collect();
            super::rooms::fence(&mut transaction, &leases, true).await?;
        }
        // A lease that is lost from here on is written all the same; only its frames are dropped.
        let held: Vec<_> = batch.iter().filter(|each| each.is_held()).collect();
        append(&mut transaction, held.iter().copied()).await?;
        let mut changes = Vec::new();
        for each in held {
            let Some(lease) = &each.lease else { continue };
            changes.extend(each.commit.changes.iter().map(|change| (lease.room, change)));
        }
        changes::write(&mut transaction, changes).await?;
        Ok(transaction.commit().await?)
    }
}

async fn append(database: &mut AnyConnection, batch: impl Iterator<Item = &Waiting>) -> Result<()> {
    let lines: String = batch.map(|each| each.commit.lines.as_str()).collect();
    sqlx::query("INSERT INTO journal (lines) VALUES ($1)").bind(lines).execute(database).await?;
    Ok(())
}
