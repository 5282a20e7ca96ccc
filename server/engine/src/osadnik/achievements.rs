//! Achievements, and the goals that a level makes of them.

use super::{
    Osadnik,
    action::Verb,
    edges::Between,
    event::Event,
    item,
    names::Skill,
    rulebook::{Feat, RULEBOOK},
    year::Milestone,
};
use crate::Pos;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::collections::BTreeSet;
use strum::VariantArray;
use ts_rs::TS;

/// An achievement's index in the rulebook. It is stored and sent as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, TS)]
#[ts(type = "string")]
pub struct AimId(usize);

impl AimId {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..RULEBOOK.aims.len()).map(Self)
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::all().find(|aim| aim.name().eq_ignore_ascii_case(name))
    }

    pub(super) fn name(self) -> &'static str {
        &RULEBOOK.aims[self.0].id
    }

    pub(super) fn feat(self) -> &'static Feat {
        &RULEBOOK.aims[self.0].feat
    }

    pub(super) fn is_of_year(self) -> bool {
        RULEBOOK.aims[self.0].year
    }

    /// Every entry, in the order that a year suggests them.
    pub(super) fn in_year_order() -> impl Iterator<Item = Self> {
        let first = RULEBOOK.year.journal.iter().filter_map(|name| Self::named(name));
        first.chain(
            Self::all().filter(|aim| !RULEBOOK.year.journal.iter().any(|it| it == aim.name())),
        )
    }

    /// Whether it is earned by closing cells in, so that a goal may say how many and where.
    pub(super) fn has_size(self) -> bool {
        matches!(self.feat(), Feat::House | Feat::Enclosure)
    }
}

impl Serialize for AimId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for AimId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::named(&name).ok_or_else(|| D::Error::custom("the journal has no such entry"))
    }
}

/// A feat that the players of a level must do `times` times, counted over all of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Goal {
    pub(super) aim: AimId,
    pub(super) times: u32,
    pub(super) done: u32,
    /// The fewest cells of the house or enclosure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cells: Option<u32>,
    /// A cell that the house or enclosure must hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) at: Option<Pos>,
}

impl Goal {
    fn accepts(&self, closed: &BTreeSet<Pos>) -> bool {
        self.cells.is_none_or(|fewest| closed.len() >= fewest as usize)
            && self.at.is_none_or(|at| closed.contains(&at))
    }
}

impl Osadnik {
    /// Credits a settler with what his last move achieved. `done` is its verb, unless it failed.
    pub(super) fn award_achievements(
        &mut self,
        index: usize,
        done: Option<Verb>,
        built: Option<Between>,
        events: &mut Vec<Event>,
    ) {
        for aim in AimId::all() {
            let (settler, mut closed) = (&self.settlers[index], Vec::new());
            let beside = built.into_iter().flat_map(|Between(one, other)| [one, other]);
            let achieved = match *aim.feat() {
                Feat::Do(ref verbs) => done.is_some_and(|verb| verbs.contains(&verb)),
                Feat::Carry(tool) => item::any(&settler.load, &|item| item.kind.serves_as(tool)),
                Feat::Level(level) => Skill::VARIANTS.iter().any(|&s| settler.level(s) >= level),
                Feat::House => {
                    closed.extend(beside.filter_map(|at| self.house(at)));
                    !closed.is_empty()
                }
                Feat::Enclosure if self.level.aims.contains(&aim) => {
                    let enclosure = |at| self.edges.enclosure(at, self.size(), self.turn);
                    closed.extend(beside.filter_map(enclosure));
                    !closed.is_empty()
                }
                Feat::Enclosure | Feat::Live(_) => false,
            };
            if achieved {
                let counts = |goal: &Goal| closed.iter().any(|cells| goal.accepts(cells));
                self.credit(aim, [index], |goal| closed.is_empty() || counts(goal), events);
            }
        }
    }

    /// Credits some settlers with a milestone. It counts once towards a goal, however many they are.
    pub(super) fn reach_milestone(
        &mut self,
        milestone: Milestone,
        indices: impl IntoIterator<Item = usize>,
        events: &mut Vec<Event>,
    ) {
        let is_it = |aim: &AimId| matches!(*aim.feat(), Feat::Live(it) if it == milestone);
        if let Some(aim) = AimId::all().find(is_it) {
            self.credit(aim, indices, |_| true, events);
        }
    }

    fn credit(
        &mut self,
        aim: AimId,
        indices: impl IntoIterator<Item = usize>,
        counts_for: impl Fn(&Goal) -> bool,
        events: &mut Vec<Event>,
    ) {
        for index in indices {
            let settler = &mut self.settlers[index];
            if settler.achievements.insert(aim) {
                events.push(Event::Achieved { player: settler.id, aim });
            }
        }
        for goal in self.goals.iter_mut().filter(|goal| goal.aim == aim && counts_for(goal)) {
            goal.done = goal.times.min(goal.done + 1);
        }
    }

    pub(super) fn goals_are_met(&self) -> bool {
        !self.goals.is_empty() && self.goals.iter().all(|goal| goal.done == goal.times)
    }
}
