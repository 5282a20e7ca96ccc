//! Deciding whether a move can be made, and what it would do.
//!
//! Invariant: checking changes nothing, and a checked move can always be carried out. So a refusal
//! leaves no trace and an open offer can always be played.

mod alike;
mod building;
mod carrying;
mod crafting;
mod spot;

pub(super) use spot::{Held, Spot};

use super::{
    LAST_TURN,
    action::{Move, Verb},
    edges::{Between, Segment},
    item::ItemId,
    measure::{Mass, Quality},
    names::{Dir, Kind, Skill},
    refusal::Refusal,
    rulebook::{Amount, Recipe},
    year::YearJob,
};
use crate::{Clock, PlayerId, Pos};

pub(super) const LONGEST_WAIT: u32 = 1000;

pub(super) type Checked = Result<CheckedMove, Refusal>;

/// A move that is allowed, with everything about it decided except luck.
pub(super) enum CheckedMove {
    Walk(Pos),
    Wait(u32),
    Work(Work),
}

/// Anything that is done with items.
pub(super) struct Work {
    pub job: Job,
    /// What it is done to, for the event.
    pub target: Option<Amount>,
    /// `None` for work that never fails.
    pub roll: Option<Roll>,
    /// What a success consumes.
    pub uses: Vec<Portion>,
}

#[derive(Clone)]
pub(super) enum Job {
    Shift { portions: Vec<Portion>, owner: Option<PlayerId>, to: Place },
    Pour(ItemId),
    Fill { container: ItemId, with: Amount, quality: Quality, absorbs: Vec<Amount> },
    Craft { recipe: &'static Recipe, quality: Quality },
    Build { edge: Between, segment: Segment },
    Demolish { edge: Between, rubble: Quality },
    Mend { item: ItemId, quality: Quality },
    MendEdge { edge: Between, segment: Segment },
    Feed { until: u32 },
    Year(YearJob),
}

/// The chance that a piece of work succeeds, and what trying it costs.
pub(super) struct Roll {
    /// In percent.
    pub chance: u8,
    pub skill: Option<Skill>,
    /// The tools that wear, on success and on failure.
    pub wears: Vec<ItemId>,
}

/// A part of an item, or all of it, not counting its contents.
#[derive(Clone, Copy)]
pub(super) struct Portion {
    pub item: ItemId,
    pub mass: Mass,
}

#[derive(Clone, Copy)]
pub(super) enum Place<Container = ItemId> {
    Load,
    Ground,
    Inside(Container),
}

impl Job {
    /// A job that can't fail and consumes nothing, unless the caller says otherwise.
    fn on(self, target: Amount) -> Work {
        Work { job: self, target: Some(target), roll: None, uses: Vec::new() }
    }
}

impl CheckedMove {
    pub(super) fn chance(&self) -> Option<u8> {
        match self {
            Self::Work(work) => work.roll.as_ref().map(|roll| roll.chance),
            _ => None,
        }
    }

    /// What filling a container would destroy.
    pub(super) fn absorbs(&self) -> &[Amount] {
        match self {
            Self::Work(Work { job: Job::Fill { absorbs, .. }, .. }) => absorbs,
            _ => &[],
        }
    }
}

impl Spot<'_> {
    pub(super) fn check(&self, action: &Move) -> Checked {
        if self.game.turn >= LAST_TURN {
            return Err(Refusal::TimeEnds);
        }
        if self.settler.body.down.is_some() && action.verb != Verb::Wait {
            return Err(Refusal::Collapsed);
        }
        if action.kg.is_some() && !action.verb.takes_amount() {
            return Err(Refusal::NoAmount);
        }
        if action.verb == Verb::Take
            && let Some(held) = self.unattended().find(|held| Some(held.item.id) == action.item)
        {
            return self.shift(held, action.kg, Place::Load);
        }
        let chosen = action.item.map(|id| self.find_or_like(id, action.verb)).transpose()?;
        let item = || chosen.ok_or(Refusal::Incomplete { key: "item" });
        let dir = || action.dir.ok_or(Refusal::Incomplete { key: "dir" });
        match action.verb {
            Verb::Go => self.game.step(self.settler.at, dir()?).map(CheckedMove::Walk),
            Verb::Wait => self.wait(action.turns.unwrap_or(1)),
            Verb::Take => self.shift(item()?, action.kg, Place::Load),
            Verb::Drop => self.shift(item()?, action.kg, Place::Ground),
            Verb::Put => {
                let into = self.find(action.into.ok_or(Refusal::Incomplete { key: "into" })?)?;
                self.shift(item()?, action.kg, Place::Inside(into))
            }
            Verb::Pour => self.with_container(chosen, |container| self.pour(container)),
            Verb::FillWater => self.with_container(chosen, |container| self.fill_water(container)),
            Verb::FillSand => self.with_container(chosen, |container| self.fill_sand(container)),
            Verb::Place(kind) => self.place(kind, dir()?, chosen),
            Verb::Demolish => self.demolish(dir()?, chosen),
            Verb::Repair => match action.dir {
                Some(dir) => self.repair_edge(dir),
                None => self.repair(item()?),
            },
            Verb::Feed => self.feed(item()?, action.kg),
            Verb::Sleep => self.sleep(),
            Verb::Strike => self.strike(),
            Verb::Revive => self.revive(),
            Verb::Craft(id) => self.craft(id.recipe(), chosen),
        }
    }

    fn wait(&self, turns: u32) -> Checked {
        let mut others = self.game.settlers.iter().filter(|other| other.id != self.settler.id);
        match turns {
            1 => Ok(CheckedMove::Wait(1)),
            _ if !(1..=LONGEST_WAIT).contains(&turns) => Err(Refusal::BadWait),
            _ if self.game.clock == Clock::Realtime => Err(Refusal::WaitInRealTime),
            _ if others.any(|other| !other.away) => Err(Refusal::WaitInCompany),
            _ => Ok(CheckedMove::Wait(turns)),
        }
    }

    fn edge(&self, dir: Dir) -> Result<Between, Refusal> {
        Between::side(self.settler.at, dir, self.game.size()).ok_or(Refusal::BoardEnds)
    }

    pub(super) fn segment(&self, dir: Dir) -> Result<(Between, Segment), Refusal> {
        let edge = self.edge(dir)?;
        Ok((edge, self.game.edges.get(edge, self.game.turn).ok_or(Refusal::EdgeBare)?))
    }
}

/// Refuses a move that names an item it has no use for.
fn expect(chosen: Option<&Held>, fits: impl Fn(Kind) -> bool) -> Result<(), Refusal> {
    match chosen {
        Some(held) if !fits(held.item.kind) => Err(Refusal::WrongItem(held.item.kind)),
        _ => Ok(()),
    }
}
