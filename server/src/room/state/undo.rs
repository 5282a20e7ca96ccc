//! Undo, for one player taking turns: an earlier world is restored, and played forward again.

use super::{RoomState, game_over, switched_off};
use crate::room::stored::{Step, Stretch, Undo, read_world, write_world};
use plansza_engine::{Clock, Game, Reason, Status, World, reason};
use serde_json::value::RawValue;
use std::collections::VecDeque;

/// An undo replays fewer steps than this.
const STEPS_PER_STRETCH: usize = 200;
/// All but the newest stretch are full, so at least 1,000 steps are kept.
const STRETCHES: usize = 6;

/// It is kept as it is stored, because only an undo reads it.
pub(super) struct UndoHistory<Move>(pub VecDeque<Stretch<Move>>);

impl<Move> Default for UndoHistory<Move> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<Move> UndoHistory<Move> {
    /// Adds a step. A `checkpoint` is the world before that step, and begins a new stretch.
    /// A room with several players never has a checkpoint, and so records nothing.
    pub fn push(&mut self, checkpoint: Option<Box<RawValue>>, step: impl FnOnce() -> Step<Move>) {
        self.0.extend(checkpoint.map(|world| Stretch { world, steps: Vec::new() }));
        if let Some(stretch) = self.0.back_mut() {
            stretch.steps.push(step());
        }
        if self.0.len() > STRETCHES {
            self.0.pop_front();
        }
    }

    fn pop(&mut self) {
        self.0.pop_back_if(|stretch| stretch.steps.pop().is_some() && stretch.steps.is_empty());
    }
}

impl<G: Game> RoomState<G> {
    /// The world as it is now, if the next step would begin a stretch.
    pub(super) fn checkpoint_if_due(&self) -> Option<Box<RawValue>> {
        let is_full = |stretch: &Stretch<_>| stretch.steps.len() == STEPS_PER_STRETCH;
        let is_due = self.history.0.back().is_none_or(is_full);
        (is_due && self.is_solo() && self.attempt.terms.undo != Undo::Off)
            .then(|| write_world(&self.world))
    }

    /// Roughly the bytes that this holds, besides its level.
    pub fn memory(&self) -> usize {
        let size = |stretch: &Stretch<G::Move>| {
            stretch.world.get().len() + size_of_val(stretch.steps.as_slice())
        };
        self.game().memory() + self.history.0.iter().map(size).sum::<usize>()
    }

    pub fn can_undo(&self) -> bool {
        !self.history.0.is_empty() && self.status() != Status::Won
    }

    pub(super) fn undo(&mut self) -> Result<(), Reason> {
        if self.attempt.terms.undo == Undo::Off {
            return Err(switched_off());
        }
        self.require_solo()?;
        if self.status() == Status::Won {
            return Err(game_over());
        }
        self.world = self
            .world_before_last_step()
            .ok_or_else(|| reason!("nothing-to-undo", "there is no move to take back"))?;
        let is_free = self.level.summary.free_undo || self.attempt.terms.undo == Undo::Free;
        self.attempt.practice |= !is_free;
        self.history.pop();
        Ok(())
    }

    fn world_before_last_step(&self) -> Option<World<G>> {
        let stretch = self.history.0.back()?;
        let mut world =
            read_world(&self.level.level, Clock::Turns, self.attempt.rules, &stretch.world).ok()?;
        let mut events = Vec::new();
        for step in stretch.steps.split_last()?.1 {
            match step {
                Step::Move(action) => world.step(self.host(), action, &mut events).ok()?,
                Step::Restart => world = self.restarted(&world),
            }
            events.clear();
        }
        Some(world)
    }
}
