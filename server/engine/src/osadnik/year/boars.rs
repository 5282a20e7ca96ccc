//! A boar goes for the nearest crop or food that no fence guards, and never for a settler.

use super::{animals::AnimalTurn, event::YearEvent, numbers::numbers, way::steps_apart};
use crate::{
    Pos, Window,
    osadnik::{
        Osadnik,
        item::{self, Item},
        names::Terrain,
        rulebook::Amount,
    },
};
use std::collections::{BTreeMap, BTreeSet};

/// A boar that has found this many places closed in looks no further.
const MOST_ENCLOSURES: usize = 3;

impl AnimalTurn<'_> {
    pub(super) fn forage(&mut self) {
        let at = self.animal.at;
        if self.game.feeds_a_boar(at) {
            self.eat();
        } else if let Some(to) = self.choose_goal().and_then(|goal| self.next_cell(goal, false)) {
            self.push_on(to);
        }
        if self.animal.patience == 0 {
            self.animal.leave();
        }
    }

    /// It keeps its goal for as long as there is something to eat there, and it is not closed in.
    fn choose_goal(&mut self) -> Option<Pos> {
        let (game, at, old) = (&*self.game, self.animal.at, self.animal.goal);
        let fence_around = |cell| {
            game.edges.enclosure(cell, game.size(), game.turn).filter(|cells| !cells.contains(&at))
        };
        if game.feeds_a_boar(old) && fence_around(old).is_none() {
            return Some(old);
        }
        let mut meals = game.meals_in(Window::around(old, game.size()));
        meals.sort_by_key(|&meal| (steps_apart(at, meal), meal));
        let mut fenced = Vec::<BTreeSet<Pos>>::new();
        self.animal.goal = *meals.first()?;
        for meal in meals {
            if fenced.len() < MOST_ENCLOSURES && !fenced.iter().any(|cells| cells.contains(&meal)) {
                let Some(cells) = fence_around(meal) else {
                    self.animal.goal = meal;
                    break;
                };
                fenced.push(cells);
            }
        }
        Some(self.animal.goal)
    }

    fn eat(&mut self) {
        let (game, at) = (&mut *self.game, self.animal.at);
        let crop = Some(game.board.get(at)).filter(|terrain| numbers().crops.contains(terrain));
        let mut food = None;
        if crop.is_some() {
            game.board.set(at, Terrain::Field);
            game.growing.clear(at);
        } else {
            game.ground.change(at, game.turn, |pile| {
                let Some(&Item { id, kind, mass, .. }) = first_food(pile) else { return };
                let kg = mass.min(numbers().animals.mouthful);
                item::consume(pile, &BTreeMap::from([(id, kg)]), &mut Vec::new());
                food = Some(Amount { kg, kind });
            });
        }
        self.events.push(YearEvent::Raided { at, crop, food }.into());
        self.animal.patience = self.animal.patience.saturating_sub(2);
    }
}

impl Osadnik {
    fn feeds_a_boar(&self, at: Pos) -> bool {
        numbers().crops.contains(&self.board.get(at)) || self.has_food_on(at)
    }

    fn has_food_on(&self, at: Pos) -> bool {
        first_food(&self.ground.pile(at, self.turn)).is_some()
    }

    fn meals_in(&self, window: Window) -> Vec<Pos> {
        let [left, top, width, height] = window.into();
        let cells = (top..top + height)
            .flat_map(|row| (left..left + width).map(move |column| Pos::new(column, row)));
        let is_crop = |code| numbers().crops.iter().any(|crop| crop.symbol() == code);
        let crops = cells.zip(self.board.codes(window)).filter(|&(_, code)| is_crop(code));
        let piles = self.ground.cells(Some(window)).into_iter().filter(|&at| self.has_food_on(at));
        crops.map(|(at, _)| at).chain(piles).collect()
    }
}

/// At any depth.
fn first_food(items: &[Item]) -> Option<&Item> {
    items.iter().find_map(|item| match item.kind.spec().food {
        true => Some(item),
        false => first_food(&item.contents),
    })
}
