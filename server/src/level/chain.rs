//! Chains: the versions of the levels that one game goes through. No later upload changes a chain.

use super::{CheckedLevel, Name, PackIndex};
use crate::ids::VersionId;
use uuid::Uuid;

/// The most files in one request or save file, and the most levels in one game.
pub const MAX_CHAIN: usize = 1000;

/// One level of a chain. In a ring of levels, the last leads back to an earlier place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub place: u32,
    pub version: VersionId,
    pub next_place: Option<u32>,
}

pub struct Chain {
    /// Never empty.
    links: Vec<Link>,
    /// Levels that are in no pack. They are stored with the chain, and deleted with it.
    new_levels: Vec<(VersionId, CheckedLevel)>,
}

impl Chain {
    /// A chain of versions that are stored already. Nothing, if there are no links.
    pub fn of_stored(links: Vec<Link>) -> Option<Self> {
        (!links.is_empty()).then_some(Self { links, new_levels: Vec::new() })
    }

    /// Chains levels that are in no pack, and gives the chain's first level too. It starts from
    /// `first`, or else where the longest chain starts. Levels that it does not reach are left out.
    /// `levels` must not be empty.
    pub fn of_files(levels: Vec<CheckedLevel>, first: Option<&Name>) -> (Self, CheckedLevel) {
        // The same file under the same name is the same version, so it is stored only once.
        let version = |level: &CheckedLevel| {
            let name = [&level.digest, level.name.as_str()].concat();
            VersionId(Uuid::new_v5(&Uuid::nil(), name.as_bytes()))
        };
        let mut levels: Vec<_> = levels.into_iter().map(|level| (version(&level), level)).collect();
        let mut index = PackIndex::default();
        for each @ (_, level) in &levels {
            index.insert(&level.summary, level.next.clone(), each);
        }
        let longest = || index.campaigns().into_iter().rev().max_by_key(Vec::len);
        let first = first.or_else(|| Some(&longest()?[0].1.name)).map_or("", Name::key);
        let links = index.links(first, |(version, _)| Some(*version));
        let place = |version: &VersionId| links.iter().position(|link| link.version == *version);
        levels.retain(|(version, _)| place(version).is_some());
        levels.sort_by_cached_key(|(version, _)| place(version));
        let first = levels[0].1.clone();
        (Self { links, new_levels: levels }, first)
    }

    /// Puts a version that is stored already in the place of one of the new levels.
    pub fn use_stored(&mut self, new: VersionId, stored: VersionId) {
        self.new_levels.retain(|(version, _)| *version != new);
        for link in self.links.iter_mut().filter(|link| link.version == new) {
            link.version = stored;
        }
    }

    pub fn first(&self) -> Link {
        self.links[0]
    }

    pub fn links(&self) -> &[Link] {
        &self.links
    }

    pub fn new_levels(&self) -> &[(VersionId, CheckedLevel)] {
        &self.new_levels
    }
}
