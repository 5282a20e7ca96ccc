//! How the levels of one pack lead to one another.

use super::{LevelSummary, Link, MAX_CHAIN, Name, natural_order};
use crate::{games::GameKind, ids::VersionId};
use plansza_engine::{NextLevel, Problem, reason};
use std::collections::{BTreeMap, BTreeSet};

/// The levels of one pack by key, each with a value that the caller chooses.
pub struct PackIndex<T> {
    levels: BTreeMap<String, Indexed<T>>,
    /// The keys of files that came with the levels, but have errors.
    refused: BTreeSet<String>,
}

struct Indexed<T> {
    game: GameKind,
    next: Option<NextLevel>,
    next_key: Option<String>,
    value: T,
}

/// The keys of the levels that a game goes through. In a ring, the last leads back to `back_to`.
struct Path<'a> {
    keys: Vec<&'a str>,
    back_to: Option<usize>,
}

impl<T> Default for PackIndex<T> {
    fn default() -> Self {
        Self { levels: BTreeMap::new(), refused: BTreeSet::new() }
    }
}

impl<T> PackIndex<T> {
    /// Replaces any level of the same name.
    pub fn insert(&mut self, summary: &LevelSummary, next: Option<NextLevel>, value: T) {
        let next_key = next.as_ref().map(|next| Name::key_of(&next.name));
        self.levels.insert(
            Name::key_of(&summary.name),
            Indexed { game: summary.game, next, next_key, value },
        );
    }

    /// Notes a file that has errors, so that no warning says that it is missing.
    pub fn insert_refused(&mut self, name: &str) {
        self.refused.insert(Name::key_of(name));
    }

    pub fn has(&self, key: &str) -> bool {
        self.levels.contains_key(key)
    }

    /// A next level that is missing, or of another game, ends the chain.
    fn after(&self, key: &str) -> Option<&str> {
        let level = self.levels.get(key)?;
        let (key, next) = self.levels.get_key_value(level.next_key.as_ref()?)?;
        (next.game == level.game).then_some(key)
    }

    fn path_from(&self, first: &str) -> Path<'_> {
        let (mut keys, mut places) = (Vec::new(), BTreeMap::new());
        let mut next = self.levels.get_key_value(first).map(|(key, _)| key.as_str());
        while let Some(key) = next.filter(|_| keys.len() < MAX_CHAIN) {
            if let Some(&place) = places.get(key) {
                return Path { keys, back_to: Some(place) };
            }
            places.insert(key, keys.len());
            keys.push(key);
            next = self.after(key);
        }
        Path { keys, back_to: None }
    }

    /// The links of a game that starts on this level; none if there is no such level.
    pub fn links(&self, first: &str, version: impl Fn(&T) -> Option<VersionId>) -> Vec<Link> {
        let Path { keys, back_to } = self.path_from(first);
        let link = |(place, key): (usize, &&str)| {
            let next_place = if place + 1 < keys.len() { Some(place + 1) } else { back_to };
            let version = version(&self.levels[*key].value)?;
            Some(Link {
                place: place as u32,
                version,
                next_place: next_place.map(|next| next as u32),
            })
        };
        keys.iter().enumerate().map_while(link).collect()
    }

    /// Every level once, chain by chain. Where chains meet, the longest keeps the levels they share.
    pub fn campaigns(&self) -> Vec<Vec<&T>> {
        let led_to: BTreeSet<_> = self.levels.keys().filter_map(|key| self.after(key)).collect();
        let mut keys: Vec<_> = self.levels.keys().map(String::as_str).collect();
        keys.sort_by(|a, b| natural_order(a, b));
        let firsts = keys.iter().filter(|key| !led_to.contains(*key));
        let mut paths: Vec<_> = firsts.map(|key| self.path_from(key)).collect();
        paths.sort_by_key(|path| std::cmp::Reverse(path.keys.len()));
        let (mut taken, mut campaigns) = (BTreeSet::new(), Vec::new());
        // In a ring, every level has one before it. So a ring starts from its first level by name.
        for first in paths.iter().map(|path| path.keys[0]).chain(keys) {
            if !taken.contains(first) {
                let keys =
                    self.path_from(first).keys.into_iter().take_while(|key| taken.insert(*key));
                campaigns.push((first, keys.map(|key| &self.levels[key].value).collect()));
            }
        }
        campaigns.sort_by(|(a, _), (b, _)| natural_order(a, b));
        campaigns.into_iter().map(|(_, levels)| levels).collect()
    }

    /// The other levels that lead to this one, and the other level that it leads to.
    pub fn neighbours(&self, key: &str) -> (Vec<&T>, Option<&T>) {
        let others = self.levels.keys().filter(|other| *other != key);
        let mut before: Vec<_> = others.filter(|other| self.after(other) == Some(key)).collect();
        before.sort_by(|a, b| natural_order(a, b));
        let after = self.after(key).filter(|next| *next != key);
        let value = |key: &str| &self.levels[key].value;
        (before.into_iter().map(|key| value(key)).collect(), after.map(value))
    }

    /// A level's own warnings, and any about where it leads.
    pub fn warnings(&self, key: &str, own: &[Problem]) -> Vec<Problem> {
        let next = self.levels.get(key).and_then(|level| level.next.as_ref());
        let about_next = next.and_then(|next| {
            let name: String = next.name.chars().take(100).collect();
            let reason = match self.after(key) {
                Some(_) if self.path_from(key).back_to == Some(0) => {
                    reason!(
                        "ring-of-levels",
                        "\"{name}\" leads back here, so the game never ends",
                        name = name
                    )
                }
                Some(_) => return None,
                None if self.has(&Name::key_of(&next.name)) => {
                    reason!(
                        "next-level-other-game",
                        "\"{name}\" is of another game, so this exit wins the game",
                        name = name
                    )
                }
                None if self.refused.contains(&Name::key_of(&next.name)) => {
                    reason!(
                        "next-level-has-errors",
                        "\"{name}\" has errors, so this exit can't lead to it yet",
                        name = name
                    )
                }
                None => {
                    reason!(
                        "missing-next-level",
                        "there is no level \"{name}\" in this pack, so this exit wins the game",
                        name = name
                    )
                }
            };
            Some(Problem::new(next.line, next.column, reason))
        });
        own.iter().cloned().chain(about_next).collect()
    }
}
