//! Replaying a line in every way that chance can fall.

use super::facts;
use super::world::{Tried, World, has_died};
use super::{Meter, Risks, Stopped};
use crate::Status;
use crate::zbieracz::{Move, Zbieracz};
use std::collections::BTreeMap;

/// Past so many games at once, a line is not shown to be safe from chance.
const MOST_GAMES: usize = 4096;
/// The most moves that `trim` takes out at once.
const LONGEST_CUT: usize = 12;

/// What a line that can win relies on. What can't be ruled out within the budget is assumed.
pub(super) fn risks(world: &World, moves: &[Move], meter: &mut Meter) -> Risks {
    let mut replay = Replay::new(world);
    if moves.iter().any(|&action| replay.play(world, action, meter).is_err()) {
        return Risks::ALL;
    }
    let luck = replay.may_fail || !replay.games.is_empty();
    let [wins_unhurt, wins_after_dying] = replay.wins;
    Risks { luck, death: if luck { !wins_unhurt } else { wins_after_dying } }
}

/// Takes needless moves out of a line that has no risks.
pub(super) fn trim(world: &World, moves: &mut Vec<Move>, effort: usize, meter: &mut Meter) {
    let end = meter.turns + effort;
    let (mut before, mut first) = (Replay::new(world), 0);
    while first < moves.len() && meter.turns < end {
        let cuts = (first + 1..moves.len()).take(LONGEST_CUT).rev();
        match cuts
            .into_iter()
            .find(|&kept| before.clone().surely_wins(world, &moves[kept..], meter))
        {
            Some(kept) => _ = moves.drain(first..kept),
            None if before.play(world, moves[first], meter).is_ok() => first += 1,
            None => return,
        }
    }
}

#[derive(Clone)]
struct Replay {
    /// Those still going on, and whether each has cost a life.
    games: Vec<(Zbieracz, bool)>,
    /// Whether some game was won without a death, and with one.
    wins: [bool; 2],
    may_fail: bool,
}

impl Replay {
    fn new(world: &World) -> Self {
        Self { games: vec![(world.root.clone(), false)], wins: [false; 2], may_fail: false }
    }

    /// Says whether the move was made in every game. Where it is refused, it is skipped.
    fn play(&mut self, world: &World, action: Move, meter: &mut Meter) -> Result<bool, Stopped> {
        let most_games = MOST_GAMES.min(world.games_in(meter.budget.bytes / 4));
        let (mut distinct, mut refusing) = (BTreeMap::new(), Vec::new());
        for (game, had_died) in std::mem::take(&mut self.games) {
            let tried =
                world.play(&game, action, most_games, meter, |after| match after.status {
                    Status::Won => self.wins[usize::from(had_died)] = true,
                    Status::Playing if distinct.len() < most_games => {
                        let (mut facts, died) = (Vec::new(), had_died || has_died(&after));
                        facts::of(&after, &mut facts);
                        distinct.insert((facts, after.collectors[0].lives, died), (after, died));
                    }
                    Status::Playing | Status::Lost => self.may_fail = true,
                })?;
            match tried {
                Tried::Refused => refusing.push((game, had_died)),
                Tried::SomeWays => self.may_fail = true,
                Tried::EveryWay => {}
            }
        }
        let was_made = refusing.is_empty();
        self.games = distinct.into_values().chain(refusing).collect();
        Ok(was_made)
    }

    /// Whether every game is won with no death, and the last of them by the last move.
    fn surely_wins(mut self, world: &World, moves: &[Move], meter: &mut Meter) -> bool {
        moves.iter().zip((0..moves.len()).rev()).all(|(&action, left)| {
            let can_win = |(game, died): &(Zbieracz, bool)| {
                !died && world.fewest_turns(game, false).is_some_and(|turns| turns <= left)
            };
            !self.games.is_empty()
                && self.play(world, action, meter).unwrap_or(false)
                && !self.may_fail
                && self.games.iter().all(can_win)
        }) && self.games.is_empty()
    }
}
