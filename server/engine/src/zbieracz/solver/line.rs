//! Replaying a line with every possible outcome of chance.

use super::challenge::{Challenge, Tried, has_died};
use super::facts;
use super::{Meter, Risks, Stopped};
use crate::Status;
use crate::zbieracz::Move;
use std::collections::BTreeMap;

/// If a line leads to more distinct games than this, it is reported as needing luck.
const MAX_GAMES: usize = 4096;

/// Whether a winning line relies on luck or on a death.
pub(super) fn risks(
    challenge: &Challenge,
    moves: &[Move],
    meter: &mut Meter,
) -> Result<Risks, Stopped> {
    let most_games = MAX_GAMES.min(challenge.games_in(meter.budget.bytes / 4));
    // The games that have not ended, and whether the collector has died in each.
    let mut games = vec![(challenge.root.clone(), false)];
    let (mut wins_unhurt, mut wins_after_dying, mut may_fail) = (false, false, false);
    for &action in moves {
        let (mut distinct, mut refusing) = (BTreeMap::new(), Vec::new());
        for (game, had_died) in games {
            let tried =
                challenge.play(&game, action, most_games, meter, |after| match after.status {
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
