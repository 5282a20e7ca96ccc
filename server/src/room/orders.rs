//! The orders that players have given. An order only picks moves: they are made and stored like any
//! others, and the order itself is forgotten with its player's connection.

use super::stored::Input;
use plansza_engine::{Game, Order, OrderProgress, PlayerId, Reason, reason};
use std::collections::BTreeMap;

pub(super) struct Orders<G: Game>(BTreeMap<PlayerId, Given<G>>);

struct Given<G: Game> {
    order: G::Order,
    /// The move that it has picked. Any other move of its player ends it.
    picked: Option<G::Move>,
    /// Its moves are only shown, as hints.
    is_for_hints: bool,
}

impl<G: Game> Orders<G> {
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn give(&mut self, player: PlayerId, order: G::Order) {
        self.0.insert(player, Given { order, picked: None, is_for_hints: false });
    }

    /// The next move of the player's order.
    pub fn pick(&mut self, game: &G, player: PlayerId) -> Result<G::Move, Reason> {
        let given = self.0.get_mut(&player).filter(|given| !given.is_for_hints);
        given.ok_or_else(run_stopped)?.pick(game, player)
    }

    /// The plan is kept while the player follows it, so that following hints never goes in circles.
    pub fn pick_hint(&mut self, game: &G, player: PlayerId, fresh: G::Order) -> Option<G::Move> {
        let kept = self.0.get_mut(&player).filter(|given| given.is_for_hints);
        kept.and_then(|given| given.pick(game, player).ok()).or_else(|| {
            let mut given = Given { order: fresh, picked: None, is_for_hints: true };
            let action = given.pick(game, player).ok();
            self.0.insert(player, given);
            action
        })
    }

    /// Call it after every input, with its events.
    pub fn follow(&mut self, game: &G, input: &Input<G>, events: &[G::Event]) {
        match input {
            Input::Move(player, action) => match self.0.get_mut(player) {
                Some(given) if given.picked.as_ref() == Some(action) => {
                    given.picked = None;
                    given.order.moved(*player, events);
                }
                _ => drop(self.0.remove(player)),
            },
            Input::Refusal(player)
            | Input::Away(player)
            | Input::Back(player, _)
            | Input::Leave(player) => drop(self.0.remove(player)),
            _ if input.replaces_world() => self.0.clear(),
            _ => {}
        }
        for (&player, given) in &mut self.0 {
            given.order.notice(game, player, events);
        }
    }

    pub fn progress(&self) -> Vec<(PlayerId, OrderProgress)> {
        let shown = self.0.iter().filter(|(_, given)| !given.is_for_hints);
        shown.map(|(&player, given)| (player, given.order.progress())).collect()
    }
}

impl<G: Game> Given<G> {
    fn pick(&mut self, game: &G, player: PlayerId) -> Result<G::Move, Reason> {
        let action = self.order.next_move(game, player)?;
        Ok(self.picked.insert(action).clone())
    }
}

pub(super) fn run_stopped() -> Reason {
    reason!("run-stopped", "that move continues a run that has stopped")
}
