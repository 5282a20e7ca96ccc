//! The surroundings of a winning line, where a shorter one is likely to be.

use super::facts::{self, Fact};
use super::world::World;
use super::{Meter, Stopped};
use crate::zbieracz::Move;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet, FxHasher};
use std::hash::{BuildHasher, Hash, Hasher};

/// How many states are let in for one cell of one board: room to wait for a troll or a timer.
const WIDTH: u8 = 6;

/// Lets in only the boards that the line goes through, give or take gems and bombers' bombs.
pub(super) struct Corridor {
    boards: FxHashSet<u64>,
    bombed_columns: FxHashSet<u16>,
    admitted: FxHashMap<u64, u8>,
}

impl Corridor {
    pub(super) fn around(world: &World, line: &[Move], meter: &mut Meter) -> Result<Self, Stopped> {
        let bombers = world.root.plan.trolls.iter().filter(|troll| !troll.walks());
        let mut corridor = Self {
            boards: FxHashSet::default(),
            bombed_columns: bombers.map(|bomber| bomber.at.column).collect(),
            admitted: FxHashMap::default(),
        };
        let mut game = world.root.clone();
        for &action in line {
            world.play(&game.clone(), action, 1, meter, |after| game = after)?;
            let mut facts = Vec::new();
            facts::of(&game, &mut facts);
            corridor.boards.insert(corridor.board(world, &facts));
        }
        Ok(corridor)
    }

    pub(super) fn admits(&mut self, world: &World, facts: &[Fact]) -> bool {
        let board = self.board(world, facts);
        if !self.boards.contains(&board) {
            return false;
        }
        let fuse = facts.iter().find(|fact| matches!(fact, Fact::Fuse(..)));
        let admitted =
            self.admitted.entry(FxBuildHasher.hash_one((board, facts.first(), fuse))).or_default();
        *admitted = admitted.saturating_add(1);
        *admitted <= WIDTH
    }

    fn board(&self, world: &World, facts: &[Fact]) -> u64 {
        let mut hasher = FxHasher::default();
        for fact in facts {
            if let Fact::Cell(at, cell) = *fact
                && world.is_more_than_a_gem(at, cell)
                && !self.bombed_columns.contains(&at.column)
            {
                fact.hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}
