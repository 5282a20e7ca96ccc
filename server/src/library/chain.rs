//! How the levels of one pack lead to one another.

use super::{Checked, LevelInfo, Name};
use crate::{
    games::GameKind,
    ids::VersionId,
    store::{Link, NewChain},
};
use plansza_engine::{NextLevel, Problem, reason};
use std::collections::{BTreeMap, BTreeSet};
use uuid::Uuid;

/// The most files in one request or save file, and the most levels in one game.
pub const MAX_CHAIN: usize = 1000;

/// Levels by key, each with what the caller wants to keep beside it.
pub struct Shelf<T>(BTreeMap<String, Shelved<T>>);

struct Shelved<T> {
    game: GameKind,
    next: Option<NextLevel>,
    next_key: Option<String>,
    kept: T,
}

/// The keys of the levels that a game passes, and the place to which the last leads back, in a ring.
struct Way<'a> {
    keys: Vec<&'a str>,
    back_to: Option<usize>,
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Shelf<T> {
    /// Replaces any level of the same name.
    pub fn put(&mut self, info: &LevelInfo, next: Option<NextLevel>, kept: T) {
        let next_key = next.as_ref().map(|next| Name::key_of(&next.name));
        self.0.insert(Name::key_of(&info.name), Shelved { game: info.game, next, next_key, kept });
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// A next level that is missing, or of another game, ends the chain.
    fn after(&self, key: &str) -> Option<&str> {
        let level = self.0.get(key)?;
        let (key, next) = self.0.get_key_value(level.next_key.as_ref()?)?;
        (next.game == level.game).then_some(key)
    }

    fn way(&self, first: &str) -> Way<'_> {
        let (mut keys, mut places) = (Vec::new(), BTreeMap::new());
        let mut next = self.0.get_key_value(first).map(|(key, _)| key.as_str());
        while let Some(key) = next.filter(|_| keys.len() < MAX_CHAIN) {
            if let Some(&place) = places.get(key) {
                return Way { keys, back_to: Some(place) };
            }
            places.insert(key, keys.len());
            keys.push(key);
            next = self.after(key);
        }
        Way { keys, back_to: None }
    }

    /// The links of a game that starts on this level; none if there is no such level.
    pub fn links(&self, first: &str, version: impl Fn(&T) -> Option<VersionId>) -> Vec<Link> {
        let Way { keys, back_to } = self.way(first);
        let link = |(place, key): (usize, &&str)| {
            let next_place = if place + 1 < keys.len() { Some(place + 1) } else { back_to };
            let version = version(&self.0[*key].kept)?;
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
        let led_to: BTreeSet<_> = self.0.keys().filter_map(|key| self.after(key)).collect();
        let mut ways: Vec<_> = self
            .0
            .keys()
            .filter(|key| !led_to.contains(key.as_str()))
            .map(|key| self.way(key))
            .collect();
        ways.sort_by_key(|way| std::cmp::Reverse(way.keys.len()));
        let (mut taken, mut campaigns) = (BTreeSet::new(), Vec::new());
        // A ring has no level that nothing leads to, so it starts from its first by name.
        for first in ways.iter().map(|way| way.keys[0]).chain(self.0.keys().map(String::as_str)) {
            if !taken.contains(first) {
                let keys = self.way(first).keys.into_iter().take_while(|key| taken.insert(*key));
                campaigns.push((first, keys.map(|key| &self.0[key].kept).collect()));
            }
        }
        campaigns.sort_by_key(|(first, _)| *first);
        campaigns.into_iter().map(|(_, levels)| levels).collect()
    }

    /// A level's own warnings, and any about where it leads.
    pub fn warnings(&self, key: &str, own: &[Problem]) -> Vec<Problem> {
        let next = self.0.get(key).and_then(|level| level.next.as_ref());
        let about_next = next.and_then(|next| {
            let name: String = next.name.chars().take(100).collect();
            let reason = match self.after(key) {
                Some(_) if self.way(key).back_to == Some(0) => {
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

/// Chains levels that belong to no pack, from `first`, or else from the start of their longest chain.
/// Levels that the chain does not reach are left out. `levels` is not empty.
pub fn nameless_chain(levels: Vec<Checked>, first: Option<&Name>) -> (NewChain, Checked) {
    let mut levels: Vec<_> =
        levels.into_iter().map(|level| (VersionId(Uuid::new_v4()), level)).collect();
    let mut shelf = Shelf::default();
    levels.iter().for_each(|each| shelf.put(&each.1.info, each.1.next.clone(), each));
    let longest =
        || shelf.campaigns().into_iter().rev().max_by_key(Vec::len).map(|chain| &chain[0].1.name);
    let first = first.or_else(longest).map_or("", Name::key);
    let (links, opening) = (shelf.links(first, |each| Some(each.0)), shelf.0[first].kept.1.clone());
    levels.retain(|(id, _)| links.iter().any(|link| link.version == *id));
    (NewChain::new(links, levels), opening)
}
