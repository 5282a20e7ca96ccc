//! How much a state repeats what a search has seen. This only orders the search, so it may guess.

use super::facts::{self, Fact};
use super::world::World;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// How far off a troll still matters, in columns or rows.
const NEAR: u16 = 6;

/// How often the collector has been in each cell together with each fact.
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

    /// Counts a state in, and says how often its rarest fact had been seen from that cell before.
    pub(super) fn staleness(&mut self, world: &World, state: &[Fact]) -> u16 {
        let facts = facts::games(state).next().unwrap_or_default();
        let Some(&Fact::Collector { at: here, high_jump, flight }) = facts.first() else {
            return 0;
        };
        let telling = facts.iter().filter(|&&fact| match fact {
            Fact::Troll { at, .. } => {
                at.column.abs_diff(here.column).max(at.row.abs_diff(here.row)) <= NEAR
            }
            Fact::Cell(at, cell) => cell.is_loose() || !world.written(at).is_gem(),
            Fact::Regrowth(at, _) => !world.written(at).is_gem(),
            _ => true,
        });
        let counts = telling.map(|fact| {
            let slot = FxBuildHasher.hash_one((here, high_jump, flight > 0, fact)) as usize
                % self.counts.len();
            let count = self.counts[slot];
            self.counts[slot] = count.saturating_add(1);
            count
        });
        counts.min().unwrap_or(0)
    }
}
