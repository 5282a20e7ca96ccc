//! How often a level is won by pressing keys at random.

use crate::zbieracz::turn::Turn;
use crate::zbieracz::{Move, Zbieracz};
use crate::{Dice, Status};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub(super) const MOVES: usize = 300;
/// The tries for each side. The rest are made only if one of the first wins.
const FIRST_TRIES: u32 = 150;
const TRIES: u32 = 1000;

/// Ten keys that lean to the left, and ten that lean to the right.
pub(super) const LEANING: [[Move; 10]; 2] = {
    use Move::{Jump, JumpLeft, JumpRight, Left, Right, Wait};
    [
        [Left, Left, Left, JumpLeft, JumpLeft, JumpLeft, Right, JumpRight, Jump, Wait],
        [Right, Right, Right, JumpRight, JumpRight, JumpRight, Left, JumpLeft, Jump, Wait],
    ]
};

/// The wins in a thousand tries, for the side that does better.
pub(super) fn wins_in_a_thousand(game: &Zbieracz) -> u32 {
    let wins = |keys| {
        let count = |seeds: std::ops::Range<u32>| {
            seeds.filter(|&seed| is_won(game.clone(), keys, seed.into())).count() as u32
        };
        match count(0..FIRST_TRIES) {
            0 => 0,
            first => first + count(FIRST_TRIES..TRIES),
        }
    };
    LEANING.iter().map(wins).max().unwrap_or(0)
}

fn is_won(mut game: Zbieracz, keys: &[Move; 10], seed: u64) -> bool {
    let (mut fingers, mut dice) = (Pcg32::seed_from_u64(!seed), Dice::new(seed));
    for _ in 0..MOVES {
        let mut turn = Turn::new(&mut game, &mut dice, None);
        if turn.act(0, keys[fingers.next_u32() as usize % keys.len()]).is_ok() && !turn.is_won() {
            turn.advance();
        }
        if game.status != Status::Playing {
            break;
        }
    }
    game.status == Status::Won
}
