//! Achievements, and the goals that a level makes of them.

use super::{
    Osadnik,
    action::Verb,
    edges::Between,
    event::Event,
    item,
    names::Skill,
    rulebook::{Feat, RULEBOOK},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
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
pub struct Goal {
    pub(super) aim: AimId,
    pub(super) times: u32,
    pub(super) done: u32,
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
            let settler = &self.settlers[index];
            let achieved = match *aim.feat() {
                Feat::Do(ref verbs) => done.is_some_and(|verb| verbs.contains(&verb)),
                Feat::Carry(tool) => item::any(&settler.load, &|item| item.kind.serves_as(tool)),
                Feat::Level(level) => Skill::VARIANTS.iter().any(|&s| settler.level(s) >= level),
                Feat::House => built.is_some_and(|Between(one, other)| {
                    [one, other]
                        .iter()
                        .any(|&at| self.edges.is_in_house(at, self.size(), self.turn))
                }),
            };
            if !achieved {
                continue;
            }
            let player = settler.id;
            if self.settlers[index].achievements.insert(aim) {
                events.push(Event::Achieved { player, aim });
            }
            for goal in self.goals.iter_mut().filter(|goal| goal.aim == aim) {
                goal.done = goal.times.min(goal.done + 1);
            }
        }
    }

    pub(super) fn goals_are_met(&self) -> bool {
        !self.goals.is_empty() && self.goals.iter().all(|goal| goal.done == goal.times)
    }
}
