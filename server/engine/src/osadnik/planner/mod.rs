//! The planner, which turns an order into ordinary moves.
//!
//! It plays the order through in a copy of the game (`rehearsal`), with the real rules, and keeps the
//! moves. The real game then gets them one by one. When a try fails, or the next move can no longer
//! be made, it plans again from there.
//!
//! Invariant: it changes no game, uses no cell that the settler has not seen (`chart`), and does a
//! bounded amount of work for each question. What to make from what is read from the rulebook.

mod aims;
mod building;
mod chart;
mod choices;
mod costs;
mod crafting;
mod outline;
mod rehearsal;
mod step;
mod stop;
mod summary;
mod supply;
mod task;

#[cfg(test)]
pub(super) use {
    choices::Choice,
    summary::{Plan, PlanEdge, PlanStep},
    task::Task,
};

use super::{Osadnik, action::Move, check::Spot, event::Event, item::ItemId, refusal::Refusal};
use crate::{OrderProgress, PlayerId, Pos, Reason, Window};
use rehearsal::Rehearsal;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::VecDeque;
use step::Step;
use stop::{Planned, Stop};
use task::Course;

/// While an order is carried out, about this many moves are planned at a time.
const MOVES_AHEAD: usize = 40;
/// A plan that is only shown ends after about this many.
const MOVES_SHOWN: usize = 2000;

/// An order, and the moves that are planned for it.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "task::Task")]
pub struct Order {
    task: task::Task,
    steps: VecDeque<Step>,
    /// The order is done when the steps are.
    steps_end_it: bool,
    progress: OrderProgress,
}

impl From<task::Task> for Order {
    fn from(task: task::Task) -> Self {
        let progress = OrderProgress { done: 0, total: 0, doing: None };
        Self { task, steps: VecDeque::new(), steps_end_it: false, progress }
    }
}

impl Order {
    fn course(&self, game: &Osadnik, player: PlayerId, enough: usize) -> Course {
        match Rehearsal::new(game, player) {
            Ok(rehearsal) => rehearsal.course(self.task, self.progress.done, enough),
            Err(stop) => Course { stop: Some(stop), ..Course::default() },
        }
    }

    fn pick_move(&mut self, game: &Osadnik, player: PlayerId) -> Planned<Move> {
        if self.steps.is_empty() && self.steps_end_it {
            return Err(Stop::Done);
        }
        let settler = game.settler(player).ok_or(Refusal::NotPlaying)?;
        let pile = game.ground.pile(settler.at, game.turn);
        let spot = Spot::new(game, settler, &pile);
        if let Some(action) = self.steps.front().and_then(|step| step.in_reality(&spot)) {
            return Ok(action);
        }
        let Course { steps, left, stop, .. } = self.course(game, player, MOVES_AHEAD);
        self.steps = steps.into();
        self.steps_end_it = matches!(stop, Some(Stop::Done));
        self.progress.total = if left > 0 { self.progress.done + left } else { 0 };
        let first = self.steps.front().ok_or(stop.unwrap_or(Stop::Done))?;
        // The rules themselves refuse a first move that can't be made.
        Ok(first.in_reality(&spot).unwrap_or(first.action))
    }
}

impl crate::sealed::Sealed for Order {}

impl crate::Order<Osadnik> for Order {
    fn for_hints() -> Option<Self> {
        Some(task::Task::Pursue { aim: None }.into())
    }

    fn choices(game: &Osadnik, player: PlayerId, at: Pos, item: Option<u32>) -> Value {
        let is_visible = |it: &Rehearsal| Window::around(it.at(), game.size()).contains(at);
        let rehearsal = Rehearsal::new(game, player).ok().filter(is_visible);
        let choices = rehearsal.and_then(|mut it| it.choices(at, item.map(ItemId)).ok());
        json!(choices.unwrap_or_default())
    }

    fn plan(&self, game: &Osadnik, player: PlayerId) -> Value {
        json!(summary::Plan::from(self.course(game, player, MOVES_SHOWN)))
    }

    fn next_move(&mut self, game: &Osadnik, player: PlayerId) -> Result<Move, Reason> {
        Ok(self.pick_move(game, player)?)
    }

    fn moved(&mut self, player: PlayerId, events: &[Event]) {
        let work = self.steps.iter().find(|step| step.is_work());
        self.progress.doing = work.or(self.steps.back()).map(|step| step.action.verb.name());
        let has_failed = |event: &Event| matches!(*event, Event::Worked { player: worker, success: false, .. } if worker == player);
        if events.iter().any(has_failed) {
            self.steps.clear();
            self.steps_end_it = false;
        } else if let Some(step) = self.steps.pop_front() {
            self.progress.done += u32::from(step.counts);
        }
    }

    fn notice(&mut self, _: &Osadnik, _: PlayerId, _: &[Event]) {}

    fn progress(&self) -> OrderProgress {
        self.progress
    }
}
