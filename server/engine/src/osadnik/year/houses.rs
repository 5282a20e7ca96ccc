//! What a house does: it keeps warmth in, makes fuel last, and keeps food in its chests.

use super::{numbers::numbers, way::cells_apart};
use crate::{
    Pos,
    osadnik::{
        Osadnik,
        edges::Between,
        item::{self, Item},
        measure::Mass,
        names::Kind,
    },
};
use serde::Serialize;
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};
use ts_rs::TS;

/// What is between a settler and the cold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Shelter {
    Open,
    Fire,
    House,
    WarmHouse,
}

impl Shelter {
    pub(super) fn is_house(self) -> bool {
        matches!(self, Self::House | Self::WarmHouse)
    }

    pub(super) fn has_fire(self) -> bool {
        matches!(self, Self::Fire | Self::WarmHouse)
    }
}

/// Remembers which house a cell is in. It must be replaced when a segment is placed or falls.
#[derive(Default)]
pub(super) struct Houses(BTreeMap<Pos, Option<Rc<BTreeSet<Pos>>>>);

impl Houses {
    /// The cells of the house that a cell is in.
    pub fn around(&mut self, game: &Osadnik, at: Pos) -> Option<Rc<BTreeSet<Pos>>> {
        self.0.entry(at).or_insert_with(|| game.house(at).map(Rc::new)).clone()
    }

    /// A fire outside any house that is at most `reach` cells away, counting diagonals as one.
    pub fn open_fire(&mut self, game: &Osadnik, at: Pos, reach: u16) -> Option<Pos> {
        let (left, right) = (at.column.saturating_sub(reach), at.column + reach);
        let rows = at.row.saturating_sub(reach)..=at.row + reach;
        let near = rows
            .flat_map(|row| game.fires.by_cell().range(Pos::new(left, row)..=Pos::new(right, row)));
        let mut near: Vec<_> = near.map(|(&fire, _)| fire).collect();
        near.sort_by_key(|&fire| cells_apart(at, fire));
        near.into_iter().find(|&fire| self.around(game, fire).is_none())
    }

    pub fn shelter(&mut self, game: &Osadnik, at: Pos) -> Shelter {
        match self.around(game, at) {
            Some(cells) if cells.iter().any(|&cell| game.fires.get(cell).is_some()) => {
                Shelter::WarmHouse
            }
            Some(_) => Shelter::House,
            None if self.open_fire(game, at, 1).is_some() => Shelter::Fire,
            None => Shelter::Open,
        }
    }
}

impl Osadnik {
    /// The cells of the house that a cell is in.
    pub(in crate::osadnik) fn house(&self, at: Pos) -> Option<BTreeSet<Pos>> {
        let cells = self.edges.house(at, self.size(), self.turn)?;
        (cells.len() >= self.level.smallest_house()).then_some(cells)
    }

    /// Whether a fire on one cell is near enough to another to keep a settler there warm or safe.
    pub(in crate::osadnik) fn warms(&self, fire: Pos, at: Pos) -> bool {
        cells_apart(fire, at) <= 1 || self.house(fire).is_some_and(|cells| cells.contains(&at))
    }

    /// How long some fuel keeps a fire on this cell burning.
    pub(in crate::osadnik) fn fuel_turns(&self, at: Pos, kind: Kind, mass: Mass) -> u32 {
        let turns = mass.0 * u64::from(kind.spec().fuel.unwrap_or(0));
        let is_wasted = self.level.year.is_some() && self.house(at).is_none();
        let percent = if is_wasted { numbers().open_fire } else { 100 };
        (turns * percent / 100 / Mass::KG) as u32
    }

    /// Marks the food on a cell as stored or not. Returns whether any has become stored.
    pub(super) fn restow(&mut self, at: Pos, in_house: bool) -> bool {
        let turn = self.turn;
        let mut gained = false;
        if item::any(&self.ground.pile(at, turn), &|item| item.kind.spec().food) {
            self.ground.change(at, turn, |pile| gained = stow(pile, in_house, false, turn));
        }
        gained
    }

    /// The cells of the houses on both sides of an edge.
    pub(super) fn houses_beside(&self, Between(one, other): Between) -> BTreeSet<Pos> {
        [one, other].into_iter().filter_map(|at| self.house(at)).flatten().collect()
    }

    /// Keeps the stores right after an edge has changed. `before` is from `houses_beside`.
    pub(super) fn restow_beside(&mut self, edge: Between, before: &BTreeSet<Pos>) -> bool {
        let now = self.houses_beside(edge);
        let changed = now.symmetric_difference(before);
        changed.fold(false, |gained, &at| self.restow(at, now.contains(&at)) | gained)
    }
}

/// Food rots slowly exactly if it is in a chest in a house. Returns whether any began to.
pub(super) fn stow(items: &mut [Item], in_house: bool, in_chest: bool, turn: u32) -> bool {
    items.iter_mut().fold(false, |gained, item| {
        let stored = in_house && in_chest && item.kind.spec().food;
        let is_new = stored && !item.stored;
        item.set_stored(stored, turn);
        let in_chest = in_chest || item.kind == Kind::Chest;
        stow(&mut item.contents, in_house, in_chest, turn) || is_new || gained
    })
}
