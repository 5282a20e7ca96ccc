//! Playing one level from a written list of moves.

use crate::{Dice, Game, PlayerId, Reason, Status, World};
use std::sync::Arc;

/// Plays a script as [`PlayerId::HOST`], alone and turn by turn. Refused moves and those after the
/// end are skipped.
pub fn run<G: Game>(level: Arc<G::Level>, script: &str, seed: u64) -> Result<G, Reason> {
    let mut world = World::<G>::solo(level, Dice::new(seed));
    for word in G::words(script)? {
        if world.game.status() != Status::Playing {
            break;
        }
        if let Some(action) = world.game.read_word(PlayerId::HOST, word) {
            let _ = world.step(PlayerId::HOST, &action, &mut Vec::new());
        }
    }
    Ok(world.game)
}
