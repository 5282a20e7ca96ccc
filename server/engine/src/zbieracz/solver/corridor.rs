//! The surroundings of a winning line, where a shorter one is likely to be.

use super::facts::{self, Fact};
use super::puzzle::Puzzle;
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
        puzzle: &Puzzle,
        line: &[Move],
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let bombers = puzzle.root.layout.trolls.iter().filter(|troll| !troll.walks());
        let mut corridor = Self {
            boards: FxHashSet::default(),
            bombed_columns: bombers.map(|bomber| bomber.at.column).collect(),
            admitted: FxHashMap::default(),
        };
        let mut game = puzzle.root.clone();
        for &action in line {
            puzzle.play(&game.clone(), action, 1, meter, |after| game = after)?;
            let mut facts = Vec::new();
            facts::of(&game, &mut facts);
            corridor.boards.insert(corridor.board(puzzle, &facts));
        }
        Ok(corridor)
    }

    pub(super) fn admits(&mut self, puzzle: &Puzzle, facts: &[Fact]) -> bool {
        let board = self.board(puzzle, facts);
        if !self.boards.contains(&board) {
            return false;
        }
        let fuse = facts.iter().find(|fact| matches!(fact, Fact::Fuse(..)));
        let admitted =
            self.admitted.entry(FxBuildHasher.hash_one((board, facts.first(), fuse))).or_default();
        *admitted = admitted.saturating_add(1);
        *admitted <= WIDTH
    }

    fn board(&self, puzzle: &Puzzle, facts: &[Fact]) -> u64 {
        let mut hasher = FxHasher::default();
        for fact in facts {
            if let Fact::Cell(at, cell) = *fact
                && puzzle.is_more_than_a_gem(at, cell)
                && !self.bombed_columns.contains(&at.column)
            {
                fact.hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}
