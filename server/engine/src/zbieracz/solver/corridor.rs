//! The surroundings of a winning line, where a shorter one is likely to be.

use super::challenge::Challenge;
use super::facts::{self, Fact};
use super::{Meter, Stopped};
use crate::zbieracz::Move;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet, FxHasher};
use std::hash::{BuildHasher, Hash, Hasher};

/// The most states admitted for one cell of one board. Several allow waiting for a troll or timer.
const WIDTH: u8 = 6;

/// Admits only the boards that the line goes through, ignoring gems and bombers' bombs.
pub(super) struct Corridor {
    boards: FxHashSet<u64>,
    bombed_columns: FxHashSet<u16>,
    admitted: FxHashMap<u64, u8>,
}

impl Corridor {
    pub(super) fn around(
        challenge: &Challenge,
        line: &[Move],
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let bombers = challenge.root.layout.trolls.iter().filter(|troll| !troll.walks());
        let mut corridor = Self {
            boards: FxHashSet::default(),
            bombed_columns: bombers.map(|bomber| bomber.at.column).collect(),
            admitted: FxHashMap::default(),
        };
        let mut game = challenge.root.clone();
        for &action in line {
            challenge.play(&game.clone(), action, 1, meter, |after| game = after)?;
            let mut facts = Vec::new();
            facts::of(&game, &mut facts);
            corridor.boards.insert(corridor.board(challenge, &facts));
        }
        Ok(corridor)
    }

    pub(super) fn admits(&mut self, challenge: &Challenge, facts: &[Fact]) -> bool {
        let board = self.board(challenge, facts);
        if !self.boards.contains(&board) {
            return false;
        }
        let fuse = facts.iter().find(|fact| matches!(fact, Fact::Fuse(..)));
        let admitted =
            self.admitted.entry(FxBuildHasher.hash_one((board, facts.first(), fuse))).or_default();
        *admitted = admitted.saturating_add(1);
        *admitted <= WIDTH
    }

    fn board(&self, challenge: &Challenge, facts: &[Fact]) -> u64 {
        let mut hasher = FxHasher::default();
        for fact in facts {
            if let Fact::Cell(at, cell) = *fact
                && challenge.is_more_than_a_gem(at, cell)
                && !self.bombed_columns.contains(&at.column)
            {
                fact.hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}
