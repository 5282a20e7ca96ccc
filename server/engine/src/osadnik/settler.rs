//! A player on the board: his load, and how skill and elixirs help his work.

use super::{
    achievements::AimId,
    item::Item,
    measure::{Mass, Quality},
    names::{Effect, Kind, Skill},
    rulebook::{Amount, RULEBOOK},
    seen::Seen,
    year::Body,
};
use crate::{PlayerId, Pos};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
pub(super) struct Settler {
    pub id: PlayerId,
    pub at: Pos,
    pub away: bool,
    /// He has been away for long, so others may take what he carries. Since version 2 of the rules.
    pub unattended: bool,
    /// What they have taken. He is shown it until his next move.
    pub taken: BTreeMap<Kind, Mass>,
    /// Moves made in this turn of real time.
    pub moves: u8,
    pub load: Vec<Item>,
    pub practice: BTreeMap<Skill, u32>,
    /// The turn on which each effect ends.
    pub effects: BTreeMap<Effect, u32>,
    pub achievements: BTreeSet<AimId>,
    pub seen: Seen,
    pub body: Body,
}

/// The quality and grade of the tool, or of bare hands, used for a job.
#[derive(Clone, Copy)]
pub(super) struct Means {
    pub quality: Quality,
    pub grade: u8,
}

impl Settler {
    pub(super) fn new(id: PlayerId, at: Pos) -> Self {
        let (away, unattended, taken, load, practice, effects, achievements) = Default::default();
        let (moves, seen, body) = Default::default();
        Self {
            id,
            at,
            away,
            unattended,
            taken,
            moves,
            load,
            practice,
            effects,
            achievements,
            seen,
            body,
        }
    }

    pub(super) fn taken_amounts(&self) -> Vec<Amount> {
        self.taken.iter().map(|(&kind, &kg)| Amount { kg, kind }).collect()
    }

    pub(super) fn practice(&self, skill: Skill) -> u32 {
        self.practice.get(&skill).copied().unwrap_or(0)
    }

    pub(super) fn level(&self, skill: Skill) -> u8 {
        RULEBOOK.work.levels.partition_point(|&needed| needed <= self.practice(skill)) as u8
    }

    /// Practice beyond the last level is not counted.
    pub(super) fn most_practice() -> u32 {
        RULEBOOK.work.levels.last().copied().unwrap_or(0)
    }

    /// Adds practice. Returns the new level if he has reached one.
    pub(super) fn learn(&mut self, skill: Skill, success: bool) -> Option<u8> {
        let (before, practice) = (self.level(skill), &RULEBOOK.work.practice);
        let gain = if success { practice.success } else { practice.failure };
        let gain = gain * (100 + self.power(Effect::Wisdom)) / 100;
        self.practice.insert(skill, (self.practice(skill) + gain).min(Self::most_practice()));
        Some(self.level(skill)).filter(|&level| level > before)
    }

    fn power(&self, effect: Effect) -> u32 {
        if self.effects.contains_key(&effect) { RULEBOOK.effects[&effect].power } else { 0 }
    }

    /// The chance of success in percent, at most 99.
    pub(super) fn chance(&self, skill: Option<Skill>, means: Means) -> u8 {
        let (work, best) = (&RULEBOOK.work, u64::from(Quality::BEST.0));
        let quality = u64::from(means.quality.0);
        let fails = work.fails_at_best * quality + work.fails_at_worst * (best - quality);
        let level = u64::from(skill.map_or(0, |skill| self.level(skill)));
        let spared =
            [level * work.spared_by_level, means.grade.into(), self.power(Effect::Luck).into()];
        let fails = spared.into_iter().fold(fails, |fails, spared| fails * (100 - spared) / 100);
        100 - ((fails + best / 2) / best).max(1) as u8
    }

    /// The quality of what he makes.
    pub(super) fn workmanship(&self, skill: Skill, means: Means, material: Quality) -> Quality {
        let (work, shares) = (&RULEBOOK.work, &RULEBOOK.work.product);
        let skill = 50 + 50 * u32::from(self.level(skill)) / work.levels.len() as u32;
        let parts = [
            (shares.material, material),
            (shares.tool, means.quality),
            (shares.skill, Quality::points(skill)),
        ];
        let mean = parts.iter().map(|(share, part)| share * u64::from(part.0)).sum::<u64>() / 100;
        let bonus = Quality::points(u32::from(means.grade) / 2 + self.power(Effect::Mastery));
        Quality::clamped(mean + u64::from(bonus.0))
    }
}
