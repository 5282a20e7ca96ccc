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
mod farming;
mod living;
mod outline;
mod pursuit;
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

use super::{
    Osadnik,
    action::{Move, Verb},
    check::Spot,
    event::Event,
    item::ItemId,
    refusal::Refusal,
    year::Threat,
};
use crate::{Game, OrderProgress, PlayerId, Pos, Reason, Window};
use pursuit::Need;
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
    /// What the steps see to, if it is not the work itself.
    need: Option<Need>,
    /// The steps end with a stroke at an animal, which does not stand still for it.
    is_hunt: bool,
    /// A wolf was close at the last look. It begins as true, since he gave the order knowing that.
    was_hunted: bool,
    stopped_by: Option<Threat>,
}

impl From<task::Task> for Order {
    fn from(task: task::Task) -> Self {
        let progress = OrderProgress { done: 0, total: 0, doing: None };
        let (steps, steps_end_it, need, is_hunt, stopped_by) = Default::default();
        Self { task, steps, steps_end_it, progress, need, is_hunt, was_hunted: true, stopped_by }
    }
}

impl Order {
    fn course(&self, game: &Osadnik, player: PlayerId, enough: usize) -> Course {
        match Rehearsal::new(game, player) {
            Ok(rehearsal) => rehearsal.course(
                self.task.for_what_is_left(game, player),
                self.progress.done,
                enough,
            ),
            Err(stop) => Course { stop: Some(stop), ..Course::default() },
        }
    }

    fn pick_move(&mut self, game: &Osadnik, player: PlayerId) -> Planned<Move> {
        if self.steps.is_empty() && self.steps_end_it {
            return Err(Stop::Done);
        }
        let settler = game.settler(player).ok_or(Refusal::NotPlaying)?;
        if let Some(threat) = self.stopped_by {
            return Err(Stop::Danger(threat));
        }
        // Any move would wake him.
        if settler.body.asleep && self.progress.doing.is_some() {
            return Err(Stop::Done);
        }
        let pile = game.ground.pile(settler.at, game.turn);
        let spot = Spot::new(game, settler, &pile);
        if let Some(action) = self.steps.front().and_then(|step| step.in_reality(&spot)) {
            return Ok(action);
        }
        let Course { steps, left, stop, need, .. } = self.course(game, player, MOVES_AHEAD);
        self.is_hunt = steps.last().is_some_and(|step| step.action.verb == Verb::Strike);
        self.need = need;
        self.steps = steps.into();
        self.steps_end_it = matches!(stop, Some(Stop::Done));
        self.progress.total = if left > 0 { self.progress.done + left } else { 0 };
        let first = self.steps.front().ok_or(stop.unwrap_or(Stop::Done))?;
        // The rules themselves refuse a first move that can't be made.
        Ok(first.in_reality(&spot).unwrap_or(first.action))
    }

    /// Whether the order is his answer to that danger, and so goes on in spite of it.
    fn answers(&self, threat: Threat) -> bool {
        let is_walk = matches!(self.task, task::Task::Walk { .. });
        match self.need {
            Some(Need::Shelter | Need::Patience) => true,
            Some(Need::Food) => matches!(threat, Threat::Hunger | Threat::Weakness),
            _ => threat == Threat::Wolves && (self.is_hunt || is_walk),
        }
    }

    fn plan_anew(&mut self) {
        self.steps.clear();
        self.steps_end_it = false;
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
            self.plan_anew();
        } else if let Some(step) = self.steps.pop_front() {
            self.progress.done += u32::from(step.counts);
        }
    }

    fn notice(&mut self, game: &Osadnik, player: PlayerId, events: &[Event]) {
        let Some(settler) = game.level.year.and(game.settler(player)) else { return };
        let is_hunted = game.is_hunted(settler.at);
        let wolves = (is_hunted && !self.was_hunted).then_some(Threat::Wolves);
        self.was_hunted = is_hunted;
        let mut threats = events.iter().filter_map(|it| game.threat(it, settler)).chain(wolves);
        self.stopped_by = self.stopped_by.or(threats.find(|&threat| !self.answers(threat)));

        let is_outdated = events.iter().any(|event| game.stops_run(event, player));
        if !self.steps.is_empty() && (is_outdated || is_hunted || self.is_hunt) {
            self.plan_anew();
        }
    }

    fn progress(&self) -> OrderProgress {
        self.progress
    }
}
