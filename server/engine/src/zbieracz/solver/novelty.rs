//! How much a state repeats what a search has seen. This only orders the search, so it may guess.

use super::facts::{self, Fact};
use super::world::World;
use crate::{Pos, zbieracz::cell::Cell};
use rustc_hash::{FxBuildHasher, FxHasher};
use std::hash::{BuildHasher, Hash, Hasher};

/// How many columns and rows off a troll or fuse is still a threat.
const NEAR: (u16, u16) = (4, 4);
/// How far off a troll or a changed cell is still part of the puzzle at hand: as far as he sees.
const AROUND: (u16, u16) = (12, 8);

/// Counts of what has been seen, in a table where unlike things may share a count.
pub(super) struct Novelty {
    counts: Vec<u16>,
}

impl Novelty {
    pub(super) fn within(bytes: usize) -> Self {
        Self { counts: vec![0; (bytes / size_of::<u16>()).clamp(1, 1 << 21)] }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.counts[..])
    }

    /// Counts a state in, and says in two ways how often its like was seen at this much progress.
    ///
    /// The first pairs the collector's cell with one fact at a time, and so soon gets everywhere.
    /// The second pairs it with all the changes around him, and so works through a puzzle.
    pub(super) fn staleness(&mut self, world: &World, state: &[Fact], progress: u8) -> [u16; 2] {
        let facts = facts::games(state).next().unwrap_or_default();
        let Some(&Fact::Collector { at: here, high_jump, flight }) = facts.first() else {
            return [0; 2];
        };
        let he = (progress, here, high_jump, flight > 0);
        let is_within = |at: Pos, (columns, rows)| {
            at.column.abs_diff(here.column) <= columns && at.row.abs_diff(here.row) <= rows
        };

        let [mut scene, mut regrowth, mut trolls] = [(); 3].map(|()| FxHasher::default());
        let (mut rarest, mut things_moved) = (u16::MAX, 0);
        for &fact in facts {
            let is_paired = match fact {
                Fact::Collector { .. } => true,
                Fact::TurnsSinceBombing(_) => {
                    fact.hash(&mut trolls);
                    true
                }
                Fact::Troll { at, .. } if is_within(at, AROUND) => {
                    fact.hash(&mut trolls);
                    is_within(at, NEAR)
                }
                Fact::Cell(at, cell) if world.is_more_than_a_gem(at, cell) => {
                    if is_within(at, AROUND) {
                        fact.hash(&mut scene);
                        things_moved += u16::from(cell.is_loose());
                    }
                    true
                }
                Fact::Fuse(at, _) if is_within(at, NEAR) => {
                    fact.hash(&mut scene);
                    true
                }
                Fact::Regrowth(at, _)
                    if world.is_more_than_a_gem(at, Cell::Plain) && is_within(at, AROUND) =>
                {
                    fact.hash(&mut regrowth);
                    false
                }
                _ => false,
            };
            if is_paired {
                rarest = rarest.min(self.count((he, fact)));
            }
        }

        let scene = scene.finish();
        let standing = self.count((he, scene));
        // Waiting for something to grow back is news once, wherever he does it.
        let waiting = self.count((progress, scene, regrowth.finish()));
        let timing = self.count((he, scene, trolls.finish())).saturating_mul(4).saturating_add(1);
        // Simple scenes come first, or a bomber's endless supply would take all the time.
        [rarest, standing.min(waiting).min(timing).saturating_mul(3).saturating_add(things_moved)]
    }

    fn count(&mut self, what: impl Hash) -> u16 {
        let slot = FxBuildHasher.hash_one(what) as usize % self.counts.len();
        let count = self.counts[slot];
        self.counts[slot] = count.saturating_add(1);
        count
    }
}
