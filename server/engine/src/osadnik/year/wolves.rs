//! A wolf goes for the nearest settler, and keeps away from an open fire.

use super::{
    animals::{AnimalTurn, Species},
    body::Cause,
    event::YearEvent,
    houses::Shelter,
    numbers::numbers,
    way::steps_apart,
};

/// A wolf notices settlers who are at most this many steps away.
const SCENT: u16 = 20;

impl AnimalTurn<'_> {
    pub(super) fn hunt(&mut self) {
        let (at, scares) = (self.animal.at, numbers().animals.fire_scares);
        if let Some(fire) = self.houses.open_fire(self.game, at, scares) {
            return self.back_away(fire);
        }
        let Some(index) = self.prey() else { return };
        let goal = self.game.settlers[index].at;
        if goal == at || steps_apart(at, goal) == 1 && !self.game.stops(Species::Wolf, at, goal) {
            return self.bite(index);
        }
        let house = self.houses.around(self.game, goal);
        if let Some(to) = self.next_cell(goal, house.is_some_and(|cells| !cells.contains(&at)))
            && self.houses.open_fire(self.game, to, scares).is_none()
        {
            self.push_on(to);
        }
    }

    /// The index of the nearest settler in the open, or else of the nearest of all.
    fn prey(&mut self) -> Option<usize> {
        let settlers = self.game.settlers.iter().enumerate().filter(|(_, it)| it.is_exposed());
        let near = settlers.filter_map(|(index, settler)| {
            let steps = Some(steps_apart(settler.at, self.animal.at)).filter(|&it| it <= SCENT)?;
            Some((self.houses.shelter(self.game, settler.at) != Shelter::Open, steps, index))
        });
        near.min().map(|(.., index)| index)
    }

    fn bite(&mut self, index: usize) {
        let (settler, harm) = (&mut self.game.settlers[index], numbers().animals.bite);
        let bitten = YearEvent::Bitten { player: settler.id, at: settler.at, harm: harm.points() };
        self.events.push(bitten.into());
        settler.wake(self.events);
        settler.hurt(harm, Cause::Wolves, self.events);
    }
}
