//! Playing one level from a written list of moves.

use crate::{Clock, Dice, Game, PlayerId, Reason, Status};
use std::sync::Arc;

/// Plays a script as [`PlayerId::HOST`], alone and turn by turn. Refused moves and those after the
/// end are skipped.
pub fn run<G: Game>(level: Arc<G::Level>, script: &str, seed: u64) -> Result<G, Reason> {
    let (mut game, mut dice) = (G::start(level, Clock::Turns), Dice::new(seed));
    game.join(PlayerId::HOST, G::Carry::default());
    let mut events = Vec::new();
    for word in G::words(script)? {
        if game.status() != Status::Playing {
            break;
        }
        let Some(action) = game.read_word(PlayerId::HOST, word) else { continue };
        if let Ok(turns) = game.act(PlayerId::HOST, &action, &mut dice, &mut events) {
            game.advance(turns, &mut dice, &mut events);
        }
        events.clear();
    }
    Ok(game)
}
