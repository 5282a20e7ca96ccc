//! Rankings: one row for each person, his own place, and how all the results are spread.

use crate::{
    features::{ErrorKind, Result, catalogue::LevelRef},
    ids::{ProfileId, ReplayId, RoomId},
    level::visible,
    resources::Caller,
    runtime::Node,
    store::{
        Store, from_json,
        records::{POINT, TURN, Vacancies},
    },
};
use plansza_engine::reason;
use quick_cache::sync::Cache;
use serde::{Deserialize, Serialize};
use sqlx::AssertSqlSafe;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};
use ts_rs::TS;
use utoipa::ToSchema;

/// A ranking of this many people is counted only once in [`COUNT_LASTS`].
const MANY_PEOPLE: i64 = 1000;
const COUNT_LASTS: Duration = Duration::from_secs(30);
const MOST_BARS: i64 = 20;

#[derive(Serialize, TS, ToSchema)]
pub struct Scores {
    by_turns: Vec<Score>,
    /// Empty in a game that has no points.
    by_points: Vec<Score>,
    all_by_turns: Overview,
    all_by_points: Overview,
}

#[derive(Clone, Serialize, Deserialize, TS, ToSchema)]
pub struct Score {
    /// From 1. Among equal results, the earlier is ahead.
    #[serde(default)]
    place: i64,
    nickname: String,
    turns: i64,
    points: Option<i64>,
    replay: ReplayId,
    /// False if the game has expired, and only its record is kept.
    has_replay: bool,
    /// In Unix seconds.
    finished: i64,
    /// It belongs to the profile that asked.
    you: bool,
}

/// A whole ranking. From 1,000 people on, its counts may be 30 seconds old.
#[derive(Serialize, TS, ToSchema)]
pub struct Overview {
    people: i64,
    /// Bars of one width, from the lowest result up. Only a bar of very poor results may be wider.
    histogram: Vec<Bar>,
    /// The entry of the profile that asked, wherever it stands.
    own: Option<Score>,
}

/// How many people have from `from` to `to` turns or points, both included.
#[derive(Clone, Debug, PartialEq, Serialize, TS, ToSchema)]
pub struct Bar {
    from: i64,
    to: i64,
    people: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum By {
    Turns,
    Points,
}

impl By {
    fn kind(self) -> &'static str {
        if self == Self::Turns { "turns" } else { "points" }
    }

    /// A result's turns, or its points with a minus, as SQL. So lower is better in both. It is
    /// worked out from the score, so that counting reads only the index.
    fn value(self) -> String {
        match self {
            Self::Turns => format!("(score + {TURN} - 1) / {TURN}"),
            Self::Points => format!("-(({POINT} - 1 - score) / {POINT})"),
        }
    }

    /// A result's value, and the lowest score that has it.
    fn value_of(self, entry: &Score) -> (i64, i64) {
        match (self, -entry.points.unwrap_or(0)) {
            (Self::Turns, _) => (entry.turns, (entry.turns - 1) * TURN + 1),
            (Self::Points, value) => (value, value * POINT),
        }
    }
}

/// How many people have each value, the best first.
type Counts = Vec<(i64, i64)>;

struct Counted {
    at: Instant,
    counts: Counts,
    histogram: Vec<Bar>,
}

struct LargeRankings(Cache<(String, By, bool), Arc<Counted>>);

impl Default for LargeRankings {
    fn default() -> Self {
        Self(Cache::new(256))
    }
}

/// The rankings of the level's current board, with up to `most` entries each.
pub async fn scores(
    node: &Node,
    level: &LevelRef,
    most: u32,
    bots: bool,
    viewer: Option<ProfileId>,
) -> Result<Scores> {
    let version = level.version(node, None).await?;
    let query = sqlx::query_scalar("SELECT board FROM boards WHERE version = $1").bind(version);
    let board: Option<String> = query.fetch_optional(&node.store.browsing).await?;
    let viewer = viewer.map(|id| id.to_string()).unwrap_or_default();
    let ranking =
        |by| Ranking { node, board: board.as_deref().unwrap_or(""), by, bots, viewer: &viewer };
    let (by_turns, all_by_turns) = ranking(By::Turns).read(most).await?;
    let (by_points, all_by_points) = ranking(By::Points).read(most).await?;
    Ok(Scores { by_turns, by_points, all_by_turns, all_by_points })
}

struct Ranking<'a> {
    node: &'a Node,
    board: &'a str,
    by: By,
    bots: bool,
    /// A profile's ID, or empty.
    viewer: &'a str,
}

impl Ranking<'_> {
    fn store(&self) -> &Store {
        &self.node.store
    }

    /// Its rows, as the index `records_in_order` has them.
    fn rows(&self) -> String {
        let league = if self.bots { "bots" } else { "people" };
        format!("board = $1 AND kind = $2 AND league = '{league}'")
    }

    async fn read(&self, most: u32) -> Result<(Vec<Score>, Overview)> {
        let top = self.entries("", most).await?;
        let is_whole = top.len() < most as usize;
        let counted = match is_whole {
            true => self.counted(counts_of(top.iter().map(|entry| self.by.value_of(entry).0))),
            false => self.count().await?,
        };
        let own = match top.iter().find(|entry| entry.you) {
            None if !is_whole && !self.viewer.is_empty() => self.own_entry(&counted, most).await?,
            found => found.cloned(),
        };
        let people = counted.counts.iter().map(|(_, people)| people).sum::<i64>();
        let people = people.max(own.as_ref().map_or(0, |own| own.place));
        Ok((top, Overview { people, histogram: counted.histogram.clone(), own }))
    }

    /// They come as one row of JSON, because receiving a hundred rows costs more than finding them.
    async fn entries(&self, condition: &str, most: u32) -> Result<Vec<Score>> {
        let (array, object, flag): (_, _, fn(&str) -> String) = match self.store().is_shared() {
            true => ("json_agg", "json_build_object", str::to_owned),
            false => ("json_group_array", "json_object", |it| {
                format!("json(CASE WHEN {it} THEN 'true' ELSE 'false' END)")
            }),
        };
        let (has_replay, you) = (flag("room IS NOT NULL"), flag("holder = $3"));
        let in_ranking = self.rows();
        let select = format!(
            "SELECT coalesce(CAST({array}({object}('nickname', coalesce(nickname, substr(holder, 2)),
                'turns', turns, 'points', points, 'replay', replay, 'finished', finished,
                'has_replay', {has_replay}, 'you', {you}) ORDER BY score, finished, replay) AS TEXT), '[]')
             FROM (SELECT holder, score, turns, points, replay, finished, room FROM records
                WHERE {in_ranking} {condition} ORDER BY score, finished, replay LIMIT $4) AS best
             LEFT JOIN profiles ON id = holder"
        );
        let query = sqlx::query_scalar(AssertSqlSafe(select)).bind(self.board).bind(self.by.kind());
        let query = query.bind(self.viewer).bind(i64::from(most));
        let json: String = query.fetch_one(&self.store().browsing).await?;
        let mut entries: Vec<Score> = from_json(&json)?;
        for (place, entry) in (1..).zip(&mut entries) {
            // Release 0.1.0 stored nicknames as they were sent.
            (entry.place, entry.nickname) = (place, visible(&entry.nickname));
        }
        Ok(entries)
    }

    /// For someone who is not among the first `listed`. Those with a better value are known from
    /// the counts, so only those with the same value are counted now.
    async fn own_entry(&self, counted: &Counted, listed: u32) -> Result<Option<Score>> {
        let Some(own) = self.entries("AND holder = $3", 1).await?.pop() else { return Ok(None) };
        let (value, lowest_score) = self.by.value_of(&own);
        let better = counted.counts.iter().take_while(|(each, _)| *each < value);
        let score = match self.by {
            By::Turns => own.turns * TURN - own.points.unwrap_or(0),
            By::Points => lowest_score + own.turns,
        };
        let in_ranking = self.rows();
        let select = format!(
            "SELECT (SELECT count(*) FROM records WHERE {in_ranking} AND score >= $3 AND score < $4)
                + (SELECT count(*) FROM records WHERE {in_ranking} AND score = $4
                    AND (finished, replay) < ($5, $6))"
        );
        let query = sqlx::query_scalar(AssertSqlSafe(select)).bind(self.board).bind(self.by.kind());
        let query = query.bind(lowest_score).bind(score).bind(own.finished).bind(own.replay);
        let level_with: i64 = query.fetch_one(&self.store().browsing).await?;
        let ahead = better.map(|(_, people)| people).sum::<i64>() + level_with;
        Ok(Some(Score { place: ahead.max(listed.into()) + 1, ..own }))
    }

    /// Requests for one ranking that come together share one count.
    async fn count(&self) -> Result<Arc<Counted>> {
        let (cache, key) =
            (self.node.caches.get::<LargeRankings>(), (self.board.into(), self.by, self.bots));
        cache.0.remove_if(&key, |counted| counted.at.elapsed() > COUNT_LASTS);
        let guard = match cache.0.get_value_or_guard_async(&key).await {
            Ok(counted) => return Ok(counted),
            Err(guard) => guard,
        };
        let in_ranking = self.rows();
        let select = format!(
            "SELECT {} AS value, count(*) FROM records WHERE {in_ranking} GROUP BY value ORDER BY value",
            self.by.value()
        );
        let query = sqlx::query_as(AssertSqlSafe(select)).bind(self.board).bind(self.by.kind());
        let counted = self.counted(Caller::for_all(query.fetch_all(&self.store().browsing)).await?);
        if counted.counts.iter().map(|(_, people)| people).sum::<i64>() >= MANY_PEOPLE {
            let _ = guard.insert(counted.clone());
        }
        Ok(counted)
    }

    fn counted(&self, counts: Counts) -> Arc<Counted> {
        let mut histogram = histogram(&counts);
        if self.by == By::Points {
            let as_points = |bar: &Bar| Bar { from: -bar.to, to: -bar.from, people: bar.people };
            histogram = histogram.iter().rev().map(as_points).collect();
        }
        Arc::new(Counted { at: Instant::now(), counts, histogram })
    }
}

fn counts_of(sorted_values: impl Iterator<Item = i64>) -> Counts {
    let values = Vec::from_iter(sorted_values);
    values.chunk_by(i64::eq).map(|same| (same[0], same.len() as i64)).collect()
}

/// The bars cover the best nine tenths of the people evenly. The rest share one bar, so that one
/// very long game does not squeeze everyone else into the first.
fn histogram(counts: &Counts) -> Vec<Bar> {
    let (Some(&(best, _)), Some(&(worst, _))) = (counts.first(), counts.last()) else {
        return Vec::new();
    };
    let mut wanted = (counts.iter().map(|(_, people)| people).sum::<i64>() * 9 + 9) / 10;
    let usual = counts.iter().find(|(_, people)| {
        wanted -= people;
        wanted <= 0
    });
    let width = (usual.map_or(worst, |(value, _)| *value) - best) / (MOST_BARS - 1) + 1;
    let last = ((worst - best) / width).min(MOST_BARS - 1);
    let mut bars = Vec::from_iter((0..=last).map(|n| {
        let from = best + n * width;
        Bar { from, to: if n == last { worst } else { from + width - 1 }, people: 0 }
    }));
    for (value, people) in counts {
        bars[((value - best) / width).min(last) as usize].people += people;
    }
    bars
}

/// Takes a win off the rankings, where its owner's next best takes its place. Its replay stays.
pub async fn unrank(node: &Node, replay: &str) -> Result<()> {
    let unknown =
        || ErrorKind::NotFound.because(reason!("unknown-score", "the rankings have no such entry"));
    let replay: ReplayId = replay.parse().map_err(|_| unknown())?;
    let mut transaction = node.store.begin_on_records().await?;
    let query = sqlx::query_scalar(
        "UPDATE replays SET ranked = 0 WHERE id = $1 AND ranked = 1 RETURNING room",
    );
    let room: Option<RoomId> = query.bind(replay).fetch_all(&mut *transaction).await?.pop();
    let vacancies = Vacancies::of_ranked_win(&mut transaction, room, replay).await?;
    if room.is_none() && vacancies.is_empty() {
        return Err(unknown());
    }
    vacancies.fill(&mut transaction).await?;
    Ok(transaction.commit().await?)
}

#[test]
fn one_very_long_game_does_not_widen_the_bars() {
    let bars = histogram(&vec![(10, 5), (11, 3), (14, 11), (90_000, 1)]);
    assert_eq!(
        bars[..2],
        [Bar { from: 10, to: 10, people: 5 }, Bar { from: 11, to: 11, people: 3 }]
    );
    assert_eq!(bars[19..], [Bar { from: 29, to: 90_000, people: 1 }]);
    assert_eq!(histogram(&vec![(7, 2)]), [Bar { from: 7, to: 7, people: 2 }]);
}
