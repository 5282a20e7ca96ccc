//! What an order will take, for the player to read before he gives it.

use super::{chart::edge_of, step::Step, stop::Stop, task::Course};
use crate::{
    Pos, Reason,
    osadnik::{
        achievements::AimId, action::Verb, edges::Between, measure::Mass, names::Kind,
        rulebook::Amount,
    },
};
use serde::Serialize;
use std::collections::BTreeMap;
use ts_rs::TS;

/// What an order would take, if no try failed.
#[derive(Serialize, TS)]
#[ts(optional_fields)]
pub struct Plan {
    /// Its moves, with each turn of a long wait.
    turns: u32,
    /// Each kind of work, in the order in which it first comes. If there is no work, the last move.
    steps: Vec<PlanStep>,
    /// What it uses up of the things that exist now.
    uses: Vec<Amount>,
    /// The cells that he walks through before the first piece of work.
    path: Vec<Pos>,
    /// The segments that it places.
    edges: Vec<PlanEdge>,
    /// How many of the pieces of work that were asked for it does, and how many that were.
    done: u32,
    total: u32,
    /// The entry of the journal that it is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "AimId", optional)]
    aim: Option<AimId>,
    /// More follows, and is planned on the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    partial: Option<bool>,
    /// Why it would stop before its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    stop: Option<Reason>,
}

/// One kind of work in a plan.
#[derive(Serialize, TS)]
#[ts(optional_fields)]
pub struct PlanStep {
    #[serde(rename = "do")]
    #[ts(type = "Verb")]
    verb: Verb,
    /// What it is done to, unless it is a recipe.
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<Kind>,
    times: u32,
    /// Where it is first done.
    at: Pos,
}

/// A segment that is yet to be placed.
#[derive(Serialize, TS)]
pub struct PlanEdge {
    kind: Kind,
    between: Between,
}

impl From<Course> for Plan {
    fn from(course: Course) -> Self {
        let (done, Course { steps, left, aim, stop, .. }) = (course.pieces(), course);
        let walk = steps.iter().take_while(|step| !step.is_work());
        let is_partial = matches!(stop, None | Some(Stop::TooLong)) && !steps.is_empty();
        let is_whole = matches!(stop, Some(Stop::Done)) && !steps.is_empty();
        Self {
            turns: steps.iter().map(|step| step.action.turns.unwrap_or(1)).sum(),
            steps: kinds_of_work(&steps),
            uses: net_use(&steps),
            path: walk.filter(|step| step.action.verb == Verb::Go).map(Step::end).collect(),
            edges: steps.iter().filter_map(placed).collect(),
            done,
            total: left,
            aim,
            partial: is_partial.then_some(true),
            stop: stop.filter(|_| !is_partial && !is_whole).map(Reason::from),
        }
    }
}

fn kinds_of_work(steps: &[Step]) -> Vec<PlanStep> {
    let has_work = steps.iter().any(Step::is_work);
    let last = steps.last().filter(|_| !has_work);
    let mut listed = Vec::<PlanStep>::new();
    for step in steps.iter().filter(|step| step.is_work()).chain(last) {
        let (verb, kind) = (step.action.verb, step.item.map(|item| item.kind));
        match listed.iter_mut().find(|it| (it.verb, it.kind) == (verb, kind)) {
            Some(known) => known.times += 1,
            None => listed.push(PlanStep { verb, kind, times: 1, at: step.end() }),
        }
    }
    listed
}

fn net_use(steps: &[Step]) -> Vec<Amount> {
    let mut flows = BTreeMap::<Kind, (Mass, Mass)>::new();
    for step in steps {
        for amount in &step.uses {
            let (made, lacking) = flows.entry(amount.kind).or_default();
            (*made, *lacking) = (*made - amount.kg, *lacking + (amount.kg - *made));
        }
        let gives =
            if let Verb::Craft(id) = step.action.verb { &id.recipe().gives[..] } else { &[] };
        for amount in gives {
            let (made, _) = flows.entry(amount.kind).or_default();
            *made = *made + amount.kg;
        }
    }
    let used = flows.into_iter().map(|(kind, (_, kg))| Amount { kg, kind });
    used.filter(|amount| amount.kg > Mass::ZERO && amount.kind != Kind::Water).collect()
}

fn placed(step: &Step) -> Option<PlanEdge> {
    let Verb::Place(kind) = step.action.verb else { return None };
    Some(PlanEdge { kind, between: edge_of(step.at, step.action.dir?) })
}
