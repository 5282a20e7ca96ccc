//! What each cell could ever hold. It may include too much, but never too little.

use super::{Meter, Stopped};
use crate::zbieracz::Zbieracz;
use crate::zbieracz::blast::cross;
use crate::zbieracz::cell::Cell;
use crate::zbieracz::level::every_cell;
use crate::{Pos, Size};

#[derive(Clone, Copy)]
struct Possible {
    /// What is there or will grow back, with any surprise revealed.
    cell: Cell,
    can_be_plain: bool,
    stone: bool,
    bomb: bool,
    /// A loose thing could lie here between two turns.
    rest: bool,
    troll: bool,
}

pub(super) struct Reach {
    size: Size,
    cells: Vec<Possible>,
}

impl Reach {
    pub(super) fn of(game: &Zbieracz, meter: &mut Meter) -> Result<Self, Stopped> {
        let size = game.board.size();
        let cells = every_cell(size).map(|at| {
            let cell = game.board.get(at).content();
            Possible {
                cell,
                can_be_plain: cell == Cell::Plain
                    || cell != Cell::BrickWall && cell.blasted() != cell,
                stone: cell == Cell::Stone,
                bomb: cell == Cell::Bomb,
                rest: cell.is_loose(),
                troll: false,
            }
        });
        let mut reach = Self { size, cells: cells.collect() };
        for (at, _) in game.timers.regrowing() {
            reach.possible_mut(at).cell = game.board.written(at).content();
        }
        let mut tallest_pile = reach.cells.iter().filter(|possible| possible.rest).count();
        for (index, at, _) in game.trolls.living() {
            if let Some(below) =
                size.offset(at, 0, 1).filter(|_| !game.layout.trolls[index].walks())
            {
                let possible = reach.possible_mut(below);
                (possible.bomb, possible.rest, tallest_pile) = (true, true, usize::MAX);
            }
        }
        reach.mark_resting_places(tallest_pile);
        reach.spread_loose_things(meter)?;
        reach.spread_trolls(game, meter)?;
        Ok(reach)
    }

    /// A loose thing comes to rest only on something, or on a pile that stands on something.
    fn mark_resting_places(&mut self, tallest_pile: usize) {
        for column in 1..=self.size.width {
            let mut above_ground = None;
            for row in (1..=self.size.height).rev() {
                let possible = self.possible_mut(Pos::new(column, row));
                possible.rest |= above_ground.is_some_and(|cells| cells < tallest_pile);
                let is_ground = possible.cell != Cell::Plain && !possible.cell.is_loose();
                above_ground =
                    if is_ground { Some(0) } else { above_ground.map(|cells| cells + 1) };
            }
        }
    }

    fn spread_loose_things(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        let size = self.size;
        let mut pending: Vec<_> = every_cell(size).collect();
        while let Some(at) = pending.pop() {
            meter.spend(1)?;
            let from = self.possible(at);
            if from.bomb || from.cell == Cell::Mine {
                for hit in cross(size, at) {
                    let possible = self.possible_mut(hit);
                    if possible.cell == Cell::BrickWall && !possible.can_be_plain {
                        possible.can_be_plain = true;
                        pending.extend(cross(size, hit));
                    }
                }
            }
            for (columns, rows) in [(0, 1), (-1, 0), (1, 0)] {
                let pusher = size.offset(at, -columns, 0).filter(|&cell| self.can_be_entered(cell));
                let can_move = rows == 1 || from.rest && pusher.is_some();
                let Some(to) = size.offset(at, columns, rows).filter(|_| can_move) else {
                    continue;
                };
                let possible = self.possible_mut(to);
                if possible.can_be_plain
                    && (from.stone && !possible.stone || from.bomb && !possible.bomb)
                {
                    possible.stone |= from.stone;
                    possible.bomb |= from.bomb;
                    pending.push(to);
                }
            }
        }
        Ok(())
    }

    fn spread_trolls(&mut self, game: &Zbieracz, meter: &mut Meter) -> Result<(), Stopped> {
        let size = self.size;
        let walkers = game.trolls.living().filter(|&(index, ..)| game.layout.trolls[index].walks());
        let mut pending: Vec<_> = walkers.map(|(_, at, _)| at).collect();
        while let Some(at) = pending.pop() {
            meter.spend(1)?;
            let possible = self.possible_mut(at);
            if !possible.troll && (possible.can_be_plain || possible.cell == Cell::Teleport) {
                possible.troll = true;
                let around = (-1..=1).flat_map(|rows| (-1..=1).map(move |columns| (columns, rows)));
                pending.extend(around.filter_map(|(columns, rows)| size.offset(at, columns, rows)));
                pending.extend(game.layout.teleports.get(&at));
            }
        }
        Ok(())
    }

    fn possible(&self, at: Pos) -> Possible {
        self.cells[self.size.index(at)]
    }

    fn possible_mut(&mut self, at: Pos) -> &mut Possible {
        &mut self.cells[self.size.index(at)]
    }

    pub(super) fn cell(&self, at: Pos) -> Cell {
        self.possible(at).cell
    }

    pub(super) fn can_be_entered(&self, at: Pos) -> bool {
        let possible = self.possible(at);
        possible.can_be_plain || !possible.cell.is_solid()
    }

    pub(super) fn can_be_solid(&self, at: Pos) -> bool {
        let possible = self.possible(at);
        possible.cell.is_solid() || possible.rest && (possible.stone || possible.bomb)
    }

    /// Whether only a collector or a blast can ever get there.
    pub(super) fn is_untouched(&self, at: Pos) -> bool {
        let possible = self.possible(at);
        !(possible.stone || possible.bomb || possible.troll)
    }
}
