//! Settling: whatever has nothing under it falls, the lowest first.

use super::Zbieracz;
use super::cell::Cell;
use super::collector::Collector;
use super::event::{Cause, Event, Mover};
use super::moves::DOWN;
use super::turn::Turn;
use crate::Pos;
use crate::board::Board;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// The cells where a troll or loose thing may be unsupported. Marking a cell needlessly is
/// harmless.
#[derive(Clone, Debug, Default)]
pub(super) struct Unsettled {
    /// The lowest first, then the leftmost.
    cells: BinaryHeap<(u16, Reverse<u16>)>,
    /// Whether the cells of `Layout::unsettled` count too. They are copied in when first needed.
    as_written: bool,
}

impl Unsettled {
    pub(super) fn as_written() -> Self {
        Self { as_written: true, ..Self::default() }
    }

    /// Whether nothing has settled yet.
    pub(super) fn is_as_written(&self) -> bool {
        self.as_written
    }

    pub(super) fn mark(&mut self, at: Pos) {
        self.cells.push((at.row, Reverse(at.column)));
    }

    pub(super) fn mark_above(&mut self, at: Pos) {
        if at.row > 1 {
            self.mark(Pos { row: at.row - 1, ..at });
        }
    }

    fn next(&mut self) -> Option<Pos> {
        self.cells.pop().map(|(row, Reverse(column))| Pos { row, column })
    }
}

/// Long runs of plain cells that something has fallen through in this turn, so that when many
/// stones or trolls go down one shaft, only the first has to scan it.
#[derive(Default)]
pub(super) struct Shafts {
    /// Each shaft's top row, keyed by its column and bottom row.
    tops: BTreeMap<(u16, u16), u16>,
}

impl Shafts {
    const SHORTEST: u16 = 16;

    /// The last of the plain cells under `from`, or `from` itself.
    pub(super) fn bottom(&mut self, board: &Board<Cell>, from: Pos) -> Pos {
        let (mut top, mut at) = (from.row + 1, from);
        let mut known = self.first_reaching(Pos { row: top, ..from });
        while let Some(below) = board.size().offset(at, 0, 1) {
            if let Some((known_top, bottom)) = known.filter(|&(top, _)| top <= below.row) {
                self.tops.remove(&(at.column, bottom));
                (top, at.row) = (top.min(known_top), bottom);
                known = self.first_reaching(at);
            } else if board.get(below) == Cell::Plain {
                at = below;
            } else {
                break;
            }
        }
        if at.row >= top + Self::SHORTEST {
            self.tops.insert((at.column, at.row), top);
        }
        at
    }

    /// Shortens the shaft through a cell that is no longer plain.
    pub(super) fn block(&mut self, at: Pos) {
        if let Some((top, bottom)) = self.first_reaching(at).filter(|&(top, _)| top <= at.row) {
            self.tops.remove(&(at.column, bottom));
            if top < at.row {
                self.tops.insert((at.column, at.row - 1), top);
            }
        }
    }

    /// The top and bottom of the first shaft that ends in this cell or under it.
    fn first_reaching(&self, at: Pos) -> Option<(u16, u16)> {
        let mut shafts = self.tops.range((at.column, at.row)..=(at.column, u16::MAX));
        shafts.next().map(|(&(_, bottom), &top)| (top, bottom))
    }
}

impl Zbieracz {
    /// Whether the cell is over the abyss, or over one that passes the test.
    pub(super) fn is_over(&self, at: Pos, test: impl Fn(Cell) -> bool) -> bool {
        self.board.size().offset(at, 0, 1).is_none_or(|below| test(self.board.get(below)))
    }

    fn collector_falls(&self, collector: &Collector) -> bool {
        collector.is_on_board()
            && !collector.flies()
            && self.is_over(collector.at, |cell| !cell.is_solid())
    }

    pub(super) fn thing_falls(&self, at: Pos) -> bool {
        self.board.get(at).is_loose()
            && self.is_over(at, |cell| cell == Cell::Plain)
            && !self.collectors.iter().any(|collector| collector.holds_up(at))
    }

    fn falling_troll(&self, at: Pos) -> Option<usize> {
        let troll = self.trolls.between(at, at).find(|&troll| self.layout.trolls[troll].walks())?;
        self.is_over(at, Cell::is_open_to_trolls).then_some(troll)
    }
}

impl Turn<'_> {
    pub(super) fn settle(&mut self) {
        let game = &mut *self.game;
        if std::mem::take(&mut game.unsettled.as_written) {
            game.layout.unsettled.iter().for_each(|&at| game.unsettled.mark(at));
        }
        for collector in &game.collectors {
            if game.collector_falls(collector) {
                game.unsettled.mark(collector.at);
            }
        }
        while !self.is_won()
            && let Some(at) = self.game.unsettled.next()
        {
            let game = &*self.game;
            let falls =
                |collector: &Collector| collector.at == at && game.collector_falls(collector);
            if let Some(index) = game.collectors.iter().position(falls) {
                // Others in the cell come next, unless his fall unsettles something lower.
                self.game.unsettled.mark(at);
                self.fall_collector(index);
            } else if let Some(troll) = game.falling_troll(at) {
                self.game.unsettled.mark(at);
                self.fall_troll(troll, at);
            } else if game.thing_falls(at) {
                self.fall_thing(at, 2);
            }
        }
        // Free the memory of a large collapse, since the game may stay loaded for days.
        self.game.unsettled.cells.shrink_to(16);
    }

    fn fall_collector(&mut self, index: usize) {
        let who = self.game.collectors[index].mover();
        while self.is_airborne(index) {
            let from = self.game.collectors[index].at;
            if from.row == self.game.board.size().height {
                return self.kill_collector(index, Cause::Abyss);
            }
            let Some(below) = self.game.enterable(from, DOWN) else { return };
            match self.events.as_mut().and_then(|events| events.last_mut()) {
                Some(Event::Fall { who: last, to, .. }) if (*last, *to) == (who, from) => {
                    *to = below
                }
                _ => self.emit(|| Event::Fall { who, from, to: below }),
            }
            self.enter(index, below);
        }
    }

    /// If it is a bomb, it explodes on landing one time in `odds`.
    pub(super) fn fall_thing(&mut self, from: Pos, odds: u32) {
        let (thing, to) = (self.game.board.get(from), self.shafts.bottom(&self.game.board, from));
        self.put(from, Cell::Plain);
        self.emit(|| Event::Fall { who: Mover::Thing { thing: thing.symbol() }, from, to });
        self.kill_all(from, to, if thing == Cell::Bomb { Cause::Bomb } else { Cause::Stone });

        let Some(ground) = self.game.board.size().offset(to, 0, 1) else {
            return self.emit(|| Event::Vanish { at: to, thing: thing.symbol() });
        };
        self.put(to, thing);
        match thing {
            Cell::Bomb if self.chance.happens(1, odds) => self.explode(vec![to]),
            Cell::Stone if self.game.board.get(ground).is_explosive() => self.explode(vec![ground]),
            _ => {}
        }
    }
}
