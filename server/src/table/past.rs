//! Undo, for one player taking turns: an earlier world is restored, and played forward again.

use super::{Table, World, game_over};
use plansza_engine::{Clock, Game, Reason, Status, reason};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::VecDeque;

/// An undo replays fewer steps than this.
const STRETCH: usize = 200;
/// All but the newest stretch are full, so at least 1,000 steps are kept.
const STRETCHES: usize = 6;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Past<Move>(VecDeque<Stretch<Move>>);

/// A saved world, and the one or more steps that followed it.
#[derive(Clone, Serialize, Deserialize)]
struct Stretch<Move> {
    world: Box<RawValue>,
    steps: Vec<Step<Move>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Step<Move> {
    Move(Move),
    Restart,
}

impl<Move> Default for Past<Move> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<G: Game> Table<G> {
    /// The world as it is before a step, if that step would begin a stretch.
    pub(super) fn mark_if_due(&self) -> Option<Box<RawValue>> {
        let is_due = self.past.0.back().is_none_or(|stretch| stretch.steps.len() == STRETCH);
        (is_due && self.is_solo()).then(|| self.world.save())
    }

    pub(super) fn remember(
        &mut self,
        mark: Option<Box<RawValue>>,
        step: impl FnOnce() -> Step<G::Move>,
    ) {
        let stretches = &mut self.past.0;
        stretches.extend(mark.map(|world| Stretch { world, steps: Vec::new() }));
        if let Some(stretch) = stretches.back_mut() {
            stretch.steps.push(step());
        }
        if stretches.len() > STRETCHES {
            stretches.pop_front();
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.past.0.is_empty() && self.status() != Status::Won
    }

    pub(super) fn undo(&mut self) -> Result<(), Reason> {
        self.require_solo()?;
        if self.status() == Status::Won {
            return Err(game_over());
        }
        let nothing = || reason!("nothing-to-undo", "there is no move to take back");
        self.world =
            self.past.0.back().and_then(|last| self.all_but_last(last)).ok_or_else(nothing)?;
        self.ledger.practice = true;
        self.past
            .0
            .pop_back_if(|stretch| stretch.steps.pop().is_some() && stretch.steps.is_empty());
        Ok(())
    }

    fn all_but_last(&self, stretch: &Stretch<G::Move>) -> Option<World<G>> {
        let mut world = World::restore(&self.level, Clock::Turns, &stretch.world).ok()?;
        let mut events = Vec::new();
        for step in stretch.steps.split_last()?.1 {
            match step {
                Step::Move(action) => {
                    world.play(self.host(), action, Clock::Turns, &mut events).ok()?
                }
                Step::Restart => world = self.afresh(&world),
            }
            events.clear();
        }
        Some(world)
    }
}
