//! What a player can order, and the plan for each kind of order.

use super::{
    building::Worn,
    outline::{Outline, Rectangle},
    pursuit::Need,
    rehearsal::Rehearsal,
    step::Step,
    stop::{Planned, Stop},
};
use crate::{
    PlayerId, Pos,
    osadnik::{
        Osadnik,
        achievements::AimId,
        action::{Move, Verb},
        check::Spot,
        edges::Between,
        item::ItemId,
        names::Kind,
        refusal::Refusal,
        rulebook::{RULEBOOK, Recipe},
        settler::Settler,
    },
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The most times that one order repeats its work.
pub(super) const MOST_TIMES: u32 = 100;

/// What a player asks his settler to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "task", rename_all = "lowercase")]
#[ts(rename = "Order")]
pub enum Task {
    /// Following a recipe, wherever it suits, until it has succeeded so many times.
    Make {
        #[ts(type = "RecipeId")]
        recipe: Verb,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        times: Option<u32>,
    },
    /// Making a move on a cell. One with a `dir` may be made from the other side of that edge.
    Work {
        #[serde(rename = "move")]
        action: Move,
        at: Pos,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        times: Option<u32>,
    },
    /// Closing in the rectangle between two cells with walls or fences, and one gate.
    Build {
        #[ts(type = "\"wall\" | \"fence\"")]
        kind: Kind,
        from: Pos,
        to: Pos,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        gate: Option<Between>,
    },
    /// Following a recipe that changes its cell on every cell of a rectangle where that can be done.
    /// Before sowing he tills.
    Tend {
        #[ts(type = "RecipeId")]
        recipe: Verb,
        from: Pos,
        to: Pos,
    },
    /// Getting food, cooking it if need be, and eating until he has had enough.
    Eat,
    /// Getting through the night: asleep in the nearest house, or else by a fire.
    Sleep,
    /// Bringing all loose food to a chest in the nearest house.
    Store,
    /// Walking to any cell that he has seen.
    Walk { to: Pos },
    /// Earning an entry of the journal. Without one: meeting the level's goals, or if it has none,
    /// earning the rest of the journal.
    Pursue {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(type = "AimId", optional)]
        aim: Option<AimId>,
    },
    /// The same, but only as far as the next piece of work.
    Next {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(type = "AimId", optional)]
        aim: Option<AimId>,
    },
}

impl Task {
    /// If a friend has just picked up the item that he is to take, he takes one like it. A rehearsal
    /// can't tell that, since it has no friends' loads.
    pub(super) fn for_what_is_left(self, game: &Osadnik, player: PlayerId) -> Self {
        let Self::Work {
            action: action @ Move { verb: Verb::Take, item: Some(id), .. },
            at,
            times,
        } = self
        else {
            return self;
        };
        let Some(settler) = game.settler(player) else { return self };
        let (there, pile) = (Settler { at, ..settler.clone() }, game.ground.pile(at, game.turn));
        let left = Spot::new(game, &there, &pile).find_or_like(id, Verb::Take).map(|it| it.item.id);
        Self::Work { action: Move { item: Some(left.unwrap_or(id)), ..action }, at, times }
    }
}

/// The moves for a task, as far as they were worked out.
#[derive(Default)]
pub(super) struct Course {
    pub steps: Vec<Step>,
    /// How many pieces of work the task has left, or 0 if they can't be counted.
    pub left: u32,
    /// The entry of the journal that the steps are for.
    pub aim: Option<AimId>,
    /// The need that they see to, if they are not for the work itself.
    pub need: Option<Need>,
    /// Why nothing follows the steps. Without it, more does, and is planned later.
    pub stop: Option<Stop>,
}

impl Rehearsal {
    /// Plans what is left of a task after `done` pieces of work, but little more than `enough` moves.
    pub fn course(&self, task: Task, done: u32, enough: usize) -> Course {
        if task == Task::Sleep {
            // Whatever wakes him, the order goes on until the dawn.
            let is_over = done > 0 && !self.game.is_evening();
            let course = self.once(|me| if is_over { Err(Stop::Done) } else { me.spend_night() });
            let stop = course.stop.filter(|_| course.steps.is_empty());
            return Course { need: Some(Need::Shelter), stop, ..course };
        }
        let (Task::Pursue { aim } | Task::Next { aim }) = task else {
            let need = (task == Task::Eat).then_some(Need::Food);
            let left = self.pieces_left(task, done);
            let work = |me: &mut Self, more| me.work_on(task, done + more);
            return match left {
                Ok(left) => Course { left, need, ..self.repeat(enough, work) },
                Err(stop) => Course { stop: Some(stop), ..Course::default() },
            };
        };
        let is_next = matches!(task, Task::Next { .. });
        let course = self.pursue(aim, if is_next { 1 } else { enough });
        if is_next { course.up_to_first_work() } else { course }
    }

    /// Does pieces of work until one can't be done. `work` is told how many have been.
    pub fn repeat(&self, enough: usize, work: impl Fn(&mut Self, u32) -> Planned) -> Course {
        let attempt = |is_sparing| {
            let mut course = Course::default();
            let stop = self.fork().and_then(|mut me| {
                me.is_sparing = is_sparing;
                let mut done = 0;
                while course.steps.len() < enough {
                    work(&mut me, done)?;
                    if me.steps.is_empty() {
                        return Err(Stop::Done);
                    }
                    done += me.steps.iter().filter(|step| step.counts).count() as u32;
                    course.steps.append(&mut me.steps);
                }
                Ok(())
            });
            Course { stop: stop.err(), ..course }
        };
        let course = attempt(false);
        if matches!(course.stop, None | Some(Stop::Done | Stop::TooLong)) {
            return course;
        }
        let sparing = attempt(true);
        if sparing.pieces() > course.pieces()
            || course.steps.is_empty() && !sparing.steps.is_empty()
        {
            return sparing;
        }
        course
    }

    /// Plans one piece of work, which ends the task.
    pub fn once(&self, work: impl Fn(&mut Self) -> Planned) -> Course {
        let course = self.repeat(1, |me, _| work(me));
        Course { stop: course.stop.or(Some(Stop::Done)), ..course }
    }

    fn pieces_left(&self, task: Task, done: u32) -> Planned<u32> {
        match task {
            Task::Make { times, .. } | Task::Work { times, .. } => match times.unwrap_or(1) {
                times @ 1..=MOST_TIMES => Ok(times.saturating_sub(done)),
                _ => Err(Stop::OutOfRange { most: MOST_TIMES }),
            },
            Task::Build { kind, from, to, gate } => {
                Ok(self.gaps(Outline::new(kind, from, to, gate)?)?.len() as u32)
            }
            Task::Tend { recipe, from, to } => {
                let area = Rectangle::new(from, to)?;
                Ok(self.fork()?.untended(recipe_of(recipe)?, area)?.len() as u32)
            }
            _ => Ok(0),
        }
    }

    /// Does at least one piece of a task's work.
    fn work_on(&mut self, task: Task, done: u32) -> Planned {
        match task {
            Task::Walk { to } => return self.walk(to),
            Task::Eat => return self.eat(done == 0),
            Task::Store => return self.store(|_| true),
            Task::Tend { recipe, from, to } => {
                let cells = self.untended(recipe_of(recipe)?, Rectangle::new(from, to)?)?;
                return self.tend(recipe_of(recipe)?, &cells);
            }
            _ => {}
        }
        let left = self.pieces_left(task, done)?;
        let count = match task {
            Task::Build { kind, from, to, gate } => {
                self.fill_gap(&self.gaps(Outline::new(kind, from, to, gate)?)?).map(|()| 1)?
            }
            _ if left == 0 => return Err(Stop::Done),
            Task::Make { recipe: Verb::Craft(id), .. } => self.craft(id.recipe(), left, None)?,
            Task::Work { action: Move { verb: Verb::Craft(id), .. }, at, .. } => {
                self.distance(at)?.ok_or(Stop::NoWay)?;
                self.craft(id.recipe(), left, Some(at))?
            }
            Task::Work { action, at, .. } => self.work_at(action, at).map(|()| 1)?,
            _ => return Err(Refusal::Incomplete { key: "recipe" }.into()),
        };
        self.count_last(count as usize);
        Ok(())
    }

    /// For a move that is not a recipe.
    fn work_at(&mut self, action: Move, at: Pos) -> Planned {
        self.chart.terrain(at).ok_or(Stop::NoWay)?;
        let edge = || {
            let dir = action.dir.ok_or(Refusal::Incomplete { key: "dir" })?;
            Between::side(at, dir, self.game.size()).ok_or(Refusal::BoardEnds)
        };
        match (action.verb, action.item) {
            (Verb::Place(kind), _) => match (edge()?, self.chart.segment(edge()?)) {
                (edge, None) => self.fill_gap(&[(kind, edge)]),
                (_, Some(standing)) => Err(Refusal::EdgeTaken(standing).into()),
            },
            (Verb::Demolish, _) => self.demolish(edge()?),
            (Verb::Repair, None) => self.repair(Worn::Segment(edge()?)),
            (Verb::Repair, Some(id)) => self.repair_item(id, at),
            (verb @ (Verb::FillWater | Verb::FillSand), item) => self.fill(verb, item, Some(at)),
            (Verb::Strike, _) => self.hunt(at),
            (Verb::Feed, None) => self.feed(Some(at)),
            _ => {
                self.walk(at)?;
                let action = self.at_hand(|spot| spot.with_like_item(action))?;
                self.play(action)
            }
        }
    }

    fn repair_item(&mut self, id: ItemId, at: Pos) -> Planned {
        let turn = self.game.turn;
        let (kind, quality, is_carried) = self.at_cell(at, |spot| {
            spot.find(id).map(|held| (held.item.kind, held.item.quality(turn), held.carried))
        })??;
        if quality >= RULEBOOK.work.repair.below {
            return Err(Refusal::NotWorn(kind).into());
        }
        self.repair(Worn::Item(id, kind, Some(at).filter(|_| !is_carried)))
    }
}

fn recipe_of(verb: Verb) -> Planned<&'static Recipe> {
    let Verb::Craft(id) = verb else { return Err(Refusal::Incomplete { key: "recipe" }.into()) };
    Ok(id.recipe())
}

impl Course {
    pub fn pieces(&self) -> u32 {
        self.steps.iter().filter(|step| step.counts).count() as u32
    }

    /// Ends it after the first piece of work, and those like it that follow at once. What he does
    /// for a need is one piece.
    fn up_to_first_work(mut self) -> Self {
        if self.steps.is_empty() {
            return self;
        }
        self.steps.iter_mut().for_each(|step| step.counts = false);
        if let Some(first) =
            self.steps.iter().position(Step::is_work).filter(|_| self.need.is_none())
        {
            let verb = self.steps[first].action.verb;
            let alike = self.steps[first..].iter().take_while(|step| step.action.verb == verb);
            self.steps.truncate(first + alike.count());
            self.steps[first..].iter_mut().for_each(|step| step.counts = true);
        }
        Self { left: self.pieces(), stop: Some(Stop::Done), ..self }
    }
}
