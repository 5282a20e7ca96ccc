//! How much a state repeats what a search has seen. This only orders the search, so it may guess.

use super::challenge::Challenge;
use super::facts::{self, Fact};
use crate::{Pos, zbieracz::cell::Cell};
use rustc_hash::{FxBuildHasher, FxHasher};
use std::hash::{BuildHasher, Hash, Hasher};

/// A troll or fuse within this many columns and rows is a threat.
const NEAR: (u16, u16) = (4, 4);
/// A troll or changed cell within this distance, which is his window, counts as relevant.
const AROUND: (u16, u16) = (12, 8);

/// How often each feature of a state has occurred. Features with the same hash share a count.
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

    /// Records a state. Returns two measures of how often similar states occurred at this progress.
    ///
    /// The first pairs the collector's cell with one fact at a time, which explores widely.
    /// The second pairs it with all the changes around him, which explores one place in depth.
    pub(super) fn staleness(
        &mut self,
        challenge: &Challenge,
        state: &[Fact],
        progress: u8,
    ) -> [u16; 2] {
        let facts = facts::games(state).next().unwrap_or_default();
        let Some(&Fact::Collector { at: here, high_jump, flight }) = facts.first() else {
            return [0; 2];
        };
        let collector = (progress, here, high_jump, flight > 0);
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
                Fact::Cell(at, cell) if challenge.is_more_than_a_gem(at, cell) => {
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
                    if challenge.is_more_than_a_gem(at, Cell::Plain) && is_within(at, AROUND) =>
                {
                    fact.hash(&mut regrowth);
                    false
                }
                _ => false,
            };
            if is_paired {
                rarest = rarest.min(self.count((collector, fact)));
            }
        }

        let scene = scene.finish();
        let standing = self.count((collector, scene));
        // Waiting for something to grow back counts as new only once, wherever he waits.
        let waiting = self.count((progress, scene, regrowth.finish()));
        let timing =
            self.count((collector, scene, trolls.finish())).saturating_mul(4).saturating_add(1);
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
