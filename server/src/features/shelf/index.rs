//! The shelf's orders and searchable words, in memory.
//!
//! No index of a database finds any part of a word and also gives the matches in each order, so its
//! cost would grow with their number. Here each order is an array with a small summary of every
//! level's words. A search goes through it until a page is full, and reads the words only of those
//! levels whose summary fits.
//!
//! Invariant: it is never out of date. Each use first asks the database for the latest revision.

use super::tallies;
use crate::{
    features::Result,
    games::GameKind,
    ids::ShelfId,
    resources::Caller,
    runtime::{Effort, Node},
    store::{self, Store, read_summary},
};
use serde::Deserialize;
use sqlx::FromRow;
use std::{cmp::Reverse, collections::HashMap, sync::Arc};
use tokio::sync::RwLock;
use ts_rs::TS;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use utoipa::ToSchema;

/// How much of a title, or of a search, counts.
const SEARCHED_CHARACTERS: usize = 100;
/// More changes than this are put in order by sorting anew.
const FEW_CHANGES: usize = 100;
/// A level's hardness is its share of games that were not won, with this many wins added. So one
/// player who gave up does not make a level the hardest.
const WINS_GRANTED: i64 = 3;

#[derive(Clone, Copy, Debug, Default, Deserialize, TS, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    #[default]
    New,
    Liked,
    Hard,
}

/// A level's place in an order, the highest first: what is sorted by, and then its `number`.
pub type Place = Reverse<(u32, i64)>;

#[derive(Default)]
pub struct Index {
    revision: i64,
    /// By `number`.
    levels: HashMap<i64, Level>,
    /// One for each [`Sort`].
    orders: [Vec<Entry>; 3],
}

struct Level {
    id: ShelfId,
    words: Box<str>,
    /// In each order.
    keys: [u32; 3],
    game: GameKind,
}

#[derive(Clone, Copy)]
struct Entry {
    summary: u128,
    number: i64,
    key: u32,
    game: GameKind,
}

impl Entry {
    fn place(&self) -> Place {
        Reverse((self.key, self.number))
    }
}

/// In lower case, and without accents.
fn folded(text: &str) -> String {
    let letters = text.nfkd().filter(|c| !is_combining_mark(*c)).flat_map(char::to_lowercase);
    // Unicode does not count a stroke as an accent.
    letters.take(SEARCHED_CHARACTERS).map(|c| if c == 'ł' { 'l' } else { c }).collect()
}

/// A bit for each character and for each pair of neighbours. A text that holds a word has all the
/// bits of that word.
fn summary(words: &str) -> u128 {
    let mut bits = 0;
    for word in words.split_whitespace() {
        let mut before = None;
        for c in word.chars() {
            bits |= 1 << c.to_digit(36).unwrap_or(36 + u32::from(c) % 4);
            if let Some(before) = before.replace(u32::from(c)) {
                let pair = (before << 11 ^ u32::from(c)).wrapping_mul(0x9e37_79b1);
                bits |= 1 << (40 + (pair >> 16) % 88);
            }
        }
    }
    bits
}

impl Index {
    pub fn count(&self) -> usize {
        self.levels.len()
    }

    /// In order, the levels that have each word of `search` in a title or in the author's name.
    pub fn find(
        &self,
        sort: Sort,
        game: Option<GameKind>,
        search: &str,
        after: Option<Place>,
    ) -> impl Iterator<Item = (Place, ShelfId)> {
        let (order, search) = (&self.orders[sort as usize], folded(search));
        let passed = after.map_or(0, |after| order.partition_point(|it| it.place() <= after));
        let bits = summary(&search);
        let likely = order[passed..].iter().filter(move |entry| {
            entry.summary & bits == bits && game.is_none_or(|game| game == entry.game)
        });
        likely.filter_map(move |entry| {
            let Level { id, words, .. } = &self.levels[&entry.number];
            search.split_whitespace().all(|it| words.contains(it)).then_some((entry.place(), *id))
        })
    }

    /// Each change is a level's `number`, and what it is now if it is on the shelf.
    fn apply(&mut self, changes: Vec<(i64, Option<Level>)>) {
        let are_few = changes.len() <= FEW_CHANGES;
        for (number, level) in changes {
            let old = self.levels.remove(&number);
            for (sort, order) in self.orders.iter_mut().enumerate().filter(|_| are_few) {
                let at = |order: &[Entry], level: &Level| {
                    order.partition_point(|it| it.place() < Reverse((level.keys[sort], number)))
                };
                if let Some(old) = &old {
                    order.remove(at(order, old));
                }
                if let Some(level) = &level {
                    order.insert(at(order, level), level.entries(number)[sort]);
                }
            }
            self.levels.extend(level.map(|level| (number, level)));
        }
        if !are_few {
            let all: Vec<_> = self.levels.iter().map(|(number, it)| it.entries(*number)).collect();
            for (sort, order) in self.orders.iter_mut().enumerate() {
                *order = all.iter().map(|entries| entries[sort]).collect();
                order.sort_unstable_by_key(Entry::place);
            }
        }
    }
}

impl Level {
    fn entries(&self, number: i64) -> [Entry; 3] {
        let summary = summary(&self.words);
        self.keys.map(|key| Entry { summary, number, key, game: self.game })
    }
}

#[derive(FromRow)]
struct Change {
    id: ShelfId,
    number: i64,
    revision: i64,
    likes: i64,
    tries: i64,
    wins: i64,
    info: Option<String>,
    nickname: Option<String>,
}

impl Change {
    fn read(self) -> store::Result<(i64, Option<Level>)> {
        let Some(info) = self.info else { return Ok((self.number, None)) };
        let level = read_summary(&info)?;
        let texts = [Some(level.title), level.title_pl, self.nickname];
        let words: Vec<_> = texts.iter().flatten().map(|text| folded(text)).collect();
        let hardness = 1_000_000 * (self.tries - self.wins).max(0) / (self.tries + WINS_GRANTED);
        let keys = [0, self.likes as u32, hardness as u32];
        let level = Level { id: self.id, words: words.join(" ").into(), keys, game: level.game };
        Ok((self.number, Some(level)))
    }
}

/// The latest revision, and whether any games wait to be counted.
async fn news(store: &Store) -> store::Result<(i64, bool)> {
    let query = sqlx::query_as(
        "SELECT (SELECT coalesce(max(revision), 0) FROM shelf),
            (SELECT count(*) FROM (SELECT 1 FROM shelf_tallies LIMIT 1) AS one)",
    );
    let (revision, tallies): (i64, i64) = query.fetch_one(&store.browsing).await?;
    Ok((revision, tallies > 0))
}

async fn changes_after(store: &Store, revision: i64) -> store::Result<Vec<Change>> {
    let query = sqlx::query_as(
        "SELECT shelf.id, shelf.number, revision, likes, tries, wins, info, nickname FROM shelf
         LEFT JOIN versions ON versions.id = live LEFT JOIN profiles ON profiles.id = author
         WHERE revision > $1 AND shelf.number IS NOT NULL",
    );
    Ok(query.bind(revision).fetch_all(&store.browsing).await?)
}

/// It holds every change that was committed before this call.
pub async fn index(node: &Node) -> Result<Arc<RwLock<Index>>> {
    let (mut revision, has_tallies) = news(&node.store).await?;
    if has_tallies {
        // If the database takes no writes just now, the old figures are good enough.
        revision = tallies::add_up(node).await.unwrap_or(revision);
    }
    let shared = node.caches.get::<RwLock<Index>>();
    if shared.read().await.revision == revision {
        return Ok(shared);
    }
    Caller::for_all(catch_up(node, &shared)).await?;
    Ok(shared)
}

async fn catch_up(node: &Node, shared: &RwLock<Index>) -> store::Result<()> {
    let mut index = shared.write().await;
    // Another request may have brought it further meanwhile.
    let (revision, _) = news(&node.store).await?;
    if index.revision > revision {
        // The database is older than the index, as after restoring a backup.
        *index = Index::default();
    }
    let changes = changes_after(&node.store, index.revision).await?;
    let revision = changes.iter().map(|change| change.revision).fold(revision, i64::max);
    node.pool.rooms.wait_for_permit(Effort::Light).await.run(|| {
        index.apply(changes.into_iter().map(Change::read).collect::<store::Result<_>>()?);
        index.revision = revision;
        Ok(())
    })
}

#[test]
fn any_changes_give_the_pages_that_filtering_and_sorting_all_levels_would() {
    use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
    let mut random = StdRng::seed_from_u64(14);
    let words = ["Żółta", "ŁĄKA", "cave", "caves", "7", "77", "ślad", "50%", "洞窟"];
    let (mut index, mut all) = (Index::default(), HashMap::new());
    for count in [300, 1, 5, 100, 101, 2] {
        let mut change = |_| {
            let title = Vec::from_iter(words.sample(&mut random, 3).copied()).join(" ");
            let number = random.random_range(0..200);
            let keys = [0, random.random_range(0..3), random.random_range(0..1000)];
            let id = ShelfId(uuid::Uuid::from_u128(number as u128));
            let level = Level { id, words: folded(&title).into(), keys, game: GameKind::Zbieracz };
            let level = random.random_bool(0.8).then_some(level);
            all.insert(number, level.as_ref().map(|it| (it.words.clone(), keys, id)));
            (number, level)
        };
        index.apply((0..count).map(&mut change).collect());
        for (search, parts) in [
            ("", &[][..]),
            ("zolta", &["zolta"]),
            ("łĄk  AVE", &["lak", "ave"]),
            ("77 %", &["77", "%"]),
            ("窟", &["窟"]),
        ] {
            for sort in [Sort::New, Sort::Liked, Sort::Hard] {
                let mut expected = Vec::from_iter(all.iter().filter_map(|(number, level)| {
                    let (words, keys, id) = level.as_ref()?;
                    let place = Reverse((keys[sort as usize], *number));
                    parts.iter().all(|part| words.contains(part)).then_some((place, *id))
                }));
                expected.sort();
                let mut found: Vec<_> = index.find(sort, None, search, None).take(3).collect();
                found.extend(index.find(sort, None, search, Some(found[2].0)));
                assert_eq!(found, expected, "{search:?} {sort:?}");
            }
        }
    }
}
