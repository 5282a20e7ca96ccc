//! All that could ever become of each cell. It errs only towards too much.

use super::{Meter, Stopped};
use crate::zbieracz::Zbieracz;
use crate::zbieracz::blast::cross;
use crate::zbieracz::cell::Cell;
use crate::zbieracz::level::every_cell;
use crate::{Pos, Size};

#[derive(Clone, Copy)]
struct Fate {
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
    fates: Vec<Fate>,
}

impl Reach {
    pub(super) fn of(game: &Zbieracz, meter: &mut Meter) -> Result<Self, Stopped> {
        let size = game.board.size();
        let fates = every_cell(size).map(|at| {
            let cell = game.board.get(at).content();
            Fate {
                cell,
                can_be_plain: cell == Cell::Plain
                    || cell != Cell::BrickWall && cell.blasted() != cell,
                stone: cell == Cell::Stone,
                bomb: cell == Cell::Bomb,
                rest: cell.is_loose(),
                troll: false,
            }
        });
        let mut reach = Self { size, fates: fates.collect() };
        for (at, _) in game.timers.regrowing() {
            reach.fate_mut(at).cell = game.board.written(at).content();
        }
        let mut tallest_pile = reach.fates.iter().filter(|fate| fate.rest).count();
        for (name, at, _) in game.trolls.living() {
            if let Some(below) = size.offset(at, 0, 1).filter(|_| !game.plan.trolls[name].walks()) {
                let fate = reach.fate_mut(below);
                (fate.bomb, fate.rest, tallest_pile) = (true, true, usize::MAX);
            }
        }
        reach.note_ground(tallest_pile);
        reach.spread_loose_things(meter)?;
        reach.spread_trolls(game, meter)?;
        Ok(reach)
    }

    /// A loose thing comes to rest only on something, or on a pile that stands on something.
    fn note_ground(&mut self, tallest_pile: usize) {
        for column in 1..=self.size.width {
            let mut above_ground = None;
            for row in (1..=self.size.height).rev() {
                let fate = self.fate_mut(Pos::new(column, row));
                fate.rest |= above_ground.is_some_and(|cells| cells < tallest_pile);
                let is_ground = fate.cell != Cell::Plain && !fate.cell.is_loose();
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
            let from = self.fate(at);
            if from.bomb || from.cell == Cell::Mine {
                for hit in cross(size, at) {
                    let fate = self.fate_mut(hit);
                    if fate.cell == Cell::BrickWall && !fate.can_be_plain {
                        fate.can_be_plain = true;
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
                let fate = self.fate_mut(to);
                if fate.can_be_plain && (from.stone && !fate.stone || from.bomb && !fate.bomb) {
                    fate.stone |= from.stone;
                    fate.bomb |= from.bomb;
                    pending.push(to);
                }
            }
        }
        Ok(())
    }

    fn spread_trolls(&mut self, game: &Zbieracz, meter: &mut Meter) -> Result<(), Stopped> {
        let size = self.size;
        let walkers = game.trolls.living().filter(|&(name, ..)| game.plan.trolls[name].walks());
        let mut pending: Vec<_> = walkers.map(|(_, at, _)| at).collect();
        while let Some(at) = pending.pop() {
            meter.spend(1)?;
            let fate = self.fate_mut(at);
            if !fate.troll && (fate.can_be_plain || fate.cell == Cell::Teleport) {
                fate.troll = true;
                let around = (-1..=1).flat_map(|rows| (-1..=1).map(move |columns| (columns, rows)));
                pending.extend(around.filter_map(|(columns, rows)| size.offset(at, columns, rows)));
                pending.extend(game.plan.teleports.get(&at));
            }
        }
        Ok(())
    }

    fn fate(&self, at: Pos) -> Fate {
        self.fates[self.size.index(at)]
    }

    fn fate_mut(&mut self, at: Pos) -> &mut Fate {
        &mut self.fates[self.size.index(at)]
    }

    pub(super) fn cell(&self, at: Pos) -> Cell {
        self.fate(at).cell
    }

    pub(super) fn can_be_entered(&self, at: Pos) -> bool {
        let fate = self.fate(at);
        fate.can_be_plain || !fate.cell.is_solid()
    }

    pub(super) fn can_be_solid(&self, at: Pos) -> bool {
        let fate = self.fate(at);
        fate.cell.is_solid() || fate.rest && (fate.stone || fate.bomb)
    }

    /// Whether only a collector or a blast can ever get there.
    pub(super) fn is_untouched(&self, at: Pos) -> bool {
        let fate = self.fate(at);
        !(fate.stone || fate.bomb || fate.troll)
    }
}
