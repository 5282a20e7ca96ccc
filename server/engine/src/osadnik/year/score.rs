//! The score that each spring gives for what the settlement has become.

use super::numbers::numbers;
use crate::{
    Pos,
    osadnik::{
        Osadnik,
        edges::Between,
        item::Item,
        measure::Mass,
        names::{Kind, Terrain},
    },
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use strum::{EnumCount, VariantArray};
use ts_rs::TS;

/// No part counts more than this.
pub(super) const MOST_COUNTED: u32 = 1000;

/// What a spring found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Score {
    pub(super) total: u32,
    pub(super) parts: Vec<Counted>,
}

/// One line of a score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Counted {
    part: Part,
    pub(super) count: u32,
    points: u32,
}

/// What a score counts: settlers on their feet, cells of houses, cells of fields that are closed
/// in, kilograms of food, kinds of metal tools, and entries of the journals.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    TS,
    EnumCount,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Settlers,
    Houses,
    Fields,
    Food,
    Metal,
    Journal,
}

impl Score {
    /// The counts are in the order of [`Part`].
    pub(super) fn new(counts: impl IntoIterator<Item = u32>) -> Self {
        let line = |(&part, count): (&Part, u32)| {
            let count = count.min(MOST_COUNTED);
            Counted { part, count, points: count * numbers().score.points[&part] }
        };
        let parts: Vec<_> = Part::VARIANTS.iter().zip(counts).map(line).collect();
        Self { total: parts.iter().map(|line| line.points).sum(), parts }
    }
}

/// The food and the metal tools among some items.
#[derive(Default)]
struct Goods {
    food: Mass,
    metal: BTreeSet<Kind>,
}

impl Goods {
    fn add(&mut self, items: &[Item]) {
        for item in items {
            if item.kind.spec().food {
                self.food = self.food + item.mass;
            } else if numbers().score.metal.contains(&item.kind) {
                self.metal.insert(item.kind);
            }
            self.add(&item.contents);
        }
    }
}

impl Osadnik {
    /// It counts only what the settlers have touched, so it costs that and not the board's area.
    pub(super) fn score(&self) -> Score {
        let mut goods = Goods::default();
        self.ground.changes(self.turn).for_each(|(_, pile)| goods.add(&pile));
        self.settlers.iter().for_each(|settler| goods.add(&settler.load));

        let built = self.edges.changes(self.turn).flat_map(|(Between(one, other), _)| [one, other]);
        let homes = self.settlers.iter().map(|settler| settler.at).chain(built);
        let houses = regions(homes, |at| self.house(at));

        let is_farmed = |terrain| terrain == Terrain::Field || numbers().crops.contains(&terrain);
        let farmed = self.board.changes().iter().filter(|&(_, &terrain)| is_farmed(terrain));
        let farmed = farmed.map(|(&at, _)| at);
        let fenced = regions(farmed.clone(), |at| self.edges.enclosure(at, self.size(), self.turn));

        let journal = self.settlers.iter().flat_map(|settler| &settler.achievements);
        let count = |part: &Part| match part {
            Part::Settlers => self.settlers.iter().filter(|it| it.body.down.is_none()).count(),
            Part::Houses => houses.len(),
            Part::Fields => farmed.clone().filter(|at| fenced.contains(at)).count(),
            Part::Food => (goods.food.0 / Mass::KG) as usize,
            Part::Metal => goods.metal.len(),
            Part::Journal => BTreeSet::from_iter(journal.clone()).len(),
        };
        Score::new(Part::VARIANTS.iter().map(|part| count(part).try_into().unwrap_or(u32::MAX)))
    }
}

/// All cells of the regions around the first few of some cells.
fn regions(
    cells: impl Iterator<Item = Pos>,
    around: impl Fn(Pos) -> Option<BTreeSet<Pos>>,
) -> BTreeSet<Pos> {
    let mut found = BTreeSet::new();
    for at in cells.take(MOST_COUNTED as usize) {
        if !found.contains(&at) {
            found.extend(around(at).into_iter().flatten());
        }
    }
    found
}
