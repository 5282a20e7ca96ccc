//! The journal writer. It saves the waiting commits of all rooms in one transaction, and only then
//! sends their frames.

use super::{lease::Lease, outbox::Outbox};
use crate::{
    protocol::CloseReason,
    room::{Commit, Frame},
    store::Log,
};
use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep, timeout},
};

/// The most commits in one transaction.
const BATCH: usize = 4096;
/// After a transaction with this many commits, the writer waits [`GATHER`] for more to arrive.
/// Fewer transactions cost less CPU time.
const BUSY: usize = 8;
const GATHER: Duration = Duration::from_millis(4);
/// A transaction that takes longer counts as failed, although it may still succeed.
const COMMIT_TIME: Duration = Duration::from_secs(20);
/// How often a failing database is tried again.
const RETRY: Duration = Duration::from_millis(250);

pub struct Journal {
    /// It needs no limit of its own, because a socket with too many unanswered moves is not read.
    queue: mpsc::UnboundedSender<Queued>,
    status: Arc<Status>,
}

enum Queued {
    Submission(Submission),
    /// It is dropped once everything before it has been saved or has failed.
    Flush(oneshot::Sender<()>),
}

struct Submission {
    lease: Arc<Lease>,
    commit: Commit,
    frames: Vec<(Outbox, Frame)>,
}

#[derive(Default)]
struct Status {
    failing: AtomicBool,
    inputs_written: AtomicUsize,
}

impl Journal {
    pub(super) fn start(log: Arc<impl Log>) -> Self {
        let (queue, queued) = mpsc::unbounded_channel();
        let status = Arc::<Status>::default();
        let commit_seconds = metrics::histogram!("plansza_commit_seconds");
        tokio::spawn(Writer { log, status: status.clone(), commit_seconds }.run(queued));
        Self { queue, status }
    }

    /// The frames are sent once this commit and all earlier ones under the lease are on disk.
    /// If the lease is lost first, they are dropped.
    pub(super) fn submit(&self, lease: &Arc<Lease>, commit: Commit, frames: Vec<(Outbox, Frame)>) {
        if !commit.is_empty() || !frames.is_empty() {
            let submission = Submission { lease: lease.clone(), commit, frames };
            let _ = self.queue.send(Queued::Submission(submission));
        }
    }

    /// Waits until all that has been submitted is either saved or dropped.
    pub(super) async fn flush(&self) {
        let (sender, flushed) = oneshot::channel();
        let _ = self.queue.send(Queued::Flush(sender));
        let _ = flushed.await;
    }

    pub fn is_failing(&self) -> bool {
        self.status.failing.load(Relaxed)
    }

    /// Notes that a write has failed elsewhere. The writer then tries the database until it works.
    pub(super) async fn report_failure(&self) {
        self.status.failing.store(true, Relaxed);
        self.flush().await;
    }

    /// How many inputs have been written since the last call.
    pub(super) fn take_count(&self) -> usize {
        self.status.inputs_written.swap(0, Relaxed)
    }
}

struct Writer<L> {
    log: Arc<L>,
    status: Arc<Status>,
    commit_seconds: metrics::Histogram,
}

impl<L: Log> Writer<L> {
    async fn run(self, mut queue: mpsc::UnboundedReceiver<Queued>) {
        let (mut queued, mut batch, mut flushes) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            tokio::select! {
                biased;
                count = queue.recv_many(&mut queued, BATCH) => if count == 0 { return },
                () = sleep(RETRY), if self.status.failing.load(Relaxed) => {}
            }
            for each in queued.drain(..) {
                match each {
                    Queued::Submission(submission) => batch.push(submission),
                    Queued::Flush(sender) => flushes.push(sender),
                }
            }
            let is_busy = (BUSY..BATCH).contains(&batch.len());
            self.save_then_send(&mut batch).await;
            flushes.clear();
            if is_busy {
                sleep(GATHER).await;
            }
        }
    }

    /// This is why nothing that a player has seen can be lost: it is the only place that sends
    /// frames about a game, and it sends only those whose commits it has saved.
    async fn save_then_send(&self, batch: &mut Vec<Submission>) {
        batch.retain(|submission| submission.lease.is_held());
        self.save_or_lose_leases(batch).await;
        for Submission { lease, frames, .. } in batch.drain(..) {
            if lease.is_held() {
                frames.into_iter().for_each(|(outbox, frame)| outbox.send(frame));
            }
        }
    }

    /// Afterwards, each commit is on disk or else its lease is lost.
    async fn save_or_lose_leases(&self, batch: &[Submission]) {
        let commits: Vec<_> = batch.iter().map(|each| (each.lease.epoch, &each.commit)).collect();
        if commits.iter().all(|(_, commit)| commit.is_empty()) && !self.status.failing.load(Relaxed)
        {
            return;
        }
        let (leases, began) = (batch.iter().map(|each| &each.lease), Instant::now());
        match timeout(COMMIT_TIME, self.log.commit(&commits)).await {
            Ok(Ok(stale)) => {
                let moved = leases.filter(|lease| stale.contains(&lease.epoch));
                moved.for_each(|lease| lease.lose(CloseReason::Moved));
                self.commit_seconds.record(began.elapsed());
                let inputs = commits.iter().map(|(_, commit)| commit.input_count()).sum();
                self.status.inputs_written.fetch_add(inputs, Relaxed);
                if self.status.failing.swap(false, Relaxed) {
                    tracing::info!("moves are being saved again");
                }
            }
            failure => {
                metrics::counter!("plansza_failed_commits_total").increment(1);
                if !self.status.failing.swap(true, Relaxed) {
                    let error = failure.map_or("timed out".into(), |result| format!("{result:?}"));
                    tracing::error!(error, "a commit failed");
                }
                leases.for_each(|lease| lease.lose(CloseReason::NotSaved));
            }
        }
    }
}
