//! Luck is passed into the rules, so that a game can roll it and a solver can branch on it.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// Decides whatever the rules leave to luck.
pub trait Chance {
    /// Whether something that happens `times` in `out_of` tries happens now.
    fn happens(&mut self, times: u32, out_of: u32) -> bool;
}

/// The chance of real games. Saves and replays depend on its exact sequence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// A number from 0 up to, but not including, `count`.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }
}

impl Chance for Dice {
    fn happens(&mut self, times: u32, out_of: u32) -> bool {
        (u64::from(self.0.next_u32()) * u64::from(out_of)) >> 32 < u64::from(times)
    }
}

#[test]
fn the_sequence_is_pinned() {
    let mut dice = Dice::new(2005);
    let tosses: String = (0..48).map(|_| if dice.happens(1, 2) { 'x' } else { '.' }).collect();
    expect_test::expect![".x..xx.x...xx.......x.....xx.x.x.x..xx.....x.xxx"].assert_eq(&tosses);
}
