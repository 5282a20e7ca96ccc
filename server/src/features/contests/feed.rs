//! Telling people of a contest's changes as they happen.
//!
//! A change may be committed on any node, so each node asks the database for the revisions of the
//! contests that are followed there.

use super::{Contest, copies, unknown_contest};
use crate::{
    features::Result,
    ids::ProfileId,
    runtime::Node,
    store::{self, ROWS_AT_ONCE, now_ms},
};
use sqlx::AssertSqlSafe;
use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
    sync::{Mutex, MutexGuard},
    time::Duration,
};
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};

/// How often [`announce_changes`] should run.
pub const POLL: Duration = Duration::from_millis(200);
/// Each follower waits for a random part of this time for each entrant, up to [`LONGEST_DELAY`].
/// Otherwise all their messages would be written at once, and moves would wait behind them.
const DELAY_PER_ENTRANT: Duration = Duration::from_millis(2);
const LONGEST_DELAY: Duration = Duration::from_millis(500);
/// How many standings are sent to anyone but the organiser.
const LEADERS: usize = 10;
/// No copy has this revision, so whoever is told of it reads the contest again.
const DELETED: i64 = i64::MAX;

/// The latest known revision of each contest that somebody follows on this node.
#[derive(Default)]
struct Followed(Mutex<HashMap<String, watch::Sender<i64>>>);

impl Followed {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, watch::Sender<i64>>> {
        self.0.lock().expect("nothing panics while it holds the contests")
    }
}

pub async fn announce_changes(node: &Node) -> store::Result<()> {
    let followed = node.caches.get::<Followed>();
    followed.lock().retain(|_, revision| !revision.is_closed());
    let all = Vec::from_iter(followed.lock().clone());
    for some in all.chunks(ROWS_AT_ONCE) {
        let list = Vec::from_iter((1..=some.len()).map(|n| format!("${n}"))).join(",");
        let select = format!("SELECT code, revision FROM contests WHERE code IN ({list})");
        let query = sqlx::query_as(AssertSqlSafe(select)).persistent(some.len() < 4);
        let query = some.iter().fold(query, |query, (code, _)| query.bind(code));
        let rows: Vec<(String, i64)> = query.fetch_all(&node.store.reader).await?;
        let revisions = HashMap::<_, _>::from_iter(rows);
        for (code, known) in some {
            let revision = revisions.get(code).copied().unwrap_or(DELETED);
            known.send_if_modified(|known| std::mem::replace(known, revision) != revision);
        }
    }
    Ok(())
}

/// One person's subscription to one contest.
pub struct Feed {
    code: String,
    viewer: Option<ProfileId>,
    /// The first message must be at least this new.
    first_revision: i64,
    revision: watch::Receiver<i64>,
    hasher: RandomState,
    last_sent: Option<u64>,
}

impl Feed {
    pub fn new(node: &Node, contest: &Contest, viewer: Option<ProfileId>) -> Self {
        let (code, first_revision) = (contest.row.code.clone(), contest.row.revision);
        let followed = node.caches.get::<Followed>();
        let new = || watch::Sender::new(first_revision);
        let revision = followed.lock().entry(code.clone()).or_insert_with(new).subscribe();
        Self { code, viewer, first_revision, revision, hasher: RandomState::new(), last_sent: None }
    }

    /// The JSON of his view: at once the first time, and later when it has changed.
    pub async fn next(&mut self, node: &Node) -> Result<String> {
        loop {
            let revision = self.first_revision.max(*self.revision.borrow_and_update());
            let contest = copies::at_least(node, &self.code, revision).await?;
            let (contest, read_at) = (contest.ok_or_else(unknown_contest)?, now_ms());
            let most = if contest.is_organised_by(self.viewer) { usize::MAX } else { LEADERS };
            let json = contest.json(node, self.viewer, most).await?;
            let after_the_clock = json.split_once(',').map(|(_, rest)| rest);
            let hash = self.hasher.hash_one(after_the_clock);
            if self.last_sent.replace(hash) != Some(hash) {
                return Ok(json);
            }
            // The start and the end change the status, although nothing is stored then.
            let times = [contest.row.starts_ms, contest.row.ends_ms].into_iter().flatten();
            let next_time = times.filter(|time| *time > read_at).min().unwrap_or(i64::MAX);
            let wait = Duration::from_millis((next_time - now_ms()).max(1) as u64);
            let spread = (DELAY_PER_ENTRANT * contest.entrants.len() as u32).min(LONGEST_DELAY);
            drop((contest, json));
            let _ = timeout(wait, self.revision.changed()).await;
            sleep(spread.mul_f64(rand::random())).await;
        }
    }
}
