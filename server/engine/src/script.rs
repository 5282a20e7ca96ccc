//! Playing one level from a written list of moves.

use crate::{Denied, Dice, Game, PlayerId, Reason, Status, World, reason};
use std::sync::Arc;

/// Plays a script as [`PlayerId::HOST`], alone and turn by turn. Refused moves and those after the
/// end are skipped.
pub fn run<G: Game>(level: Arc<G::Level>, script: &str, seed: u64) -> Result<G, Reason> {
    trace(level, script, seed, |_| {})
}

/// As [`run`], but after each move `report` gets the game, or the reason why the move was refused.
pub fn trace<G: Game>(
    level: Arc<G::Level>,
    script: &str,
    seed: u64,
    mut report: impl FnMut(Result<&G, Reason>),
) -> Result<G, Reason> {
    let mut world = World::<G>::solo(level, Dice::new(seed));
    for word in G::words(script)? {
        report(play_word(&mut world, word).map(|()| &world.game));
    }
    Ok(world.game)
}

fn play_word<G: Game>(world: &mut World<G>, word: &str) -> Result<(), Reason> {
    let (game, player) = (&world.game, PlayerId::HOST);
    if game.status() != Status::Playing {
        return Err(reason!("game-over", "this level has ended"));
    }
    let not_offered = || reason!("not-offered", "that word means no move just now");
    let refusal = || game.what_blocks(player, word).unwrap_or_else(not_offered);
    let action = game.read_word(player, word).ok_or_else(refusal)?;
    world.step(player, &action, &mut Vec::new()).map_err(|denied| match denied {
        Denied::Refused(reason) => reason,
        Denied::NotYet => not_offered(),
    })
}
