//! Replaying a line in every way that chance can fall.

use super::facts;
use super::world::{Tried, World, has_died};
use super::{Meter, Risks, Stopped};
use crate::Status;
use crate::zbieracz::Move;
use std::collections::BTreeMap;

/// Past so many games at once, a line is not shown to be safe from chance.
const MOST_GAMES: usize = 4096;

/// What a line that can win relies on.
pub(super) fn risks(world: &World, moves: &[Move], meter: &mut Meter) -> Result<Risks, Stopped> {
    let most_games = MOST_GAMES.min(world.games_in(meter.budget.bytes / 4));
    // Those still going on, and whether each has cost a life.
    let mut games = vec![(world.root.clone(), false)];
    let (mut wins_unhurt, mut wins_after_dying, mut may_fail) = (false, false, false);
    for &action in moves {
        let (mut distinct, mut refusing) = (BTreeMap::new(), Vec::new());
        for (game, had_died) in games {
            let tried =
                world.play(&game, action, most_games, meter, |after| match after.status {
                    Status::Won if had_died => wins_after_dying = true,
                    Status::Won => wins_unhurt = true,
                    Status::Playing if distinct.len() < most_games => {
                        let (mut facts, died) = (Vec::new(), had_died || has_died(&after));
                        facts::of(&after, &mut facts);
                        distinct.insert((facts, after.collectors[0].lives, died), (after, died));
                    }
                    Status::Playing | Status::Lost => may_fail = true,
                })?;
            match tried {
                Tried::Refused => refusing.push((game, had_died)),
                Tried::SomeWays => may_fail = true,
                Tried::EveryWay => {}
            }
        }
        games = distinct.into_values().chain(refusing).collect();
    }
    let luck = may_fail || !games.is_empty();
    Ok(Risks { luck, death: if luck { !wins_unhurt } else { wins_after_dying } })
}
