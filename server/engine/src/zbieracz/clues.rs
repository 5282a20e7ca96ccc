//! What a puzzle shows and other levels keep secret. Where undo is free, a player could learn all
//! of it by trying, so hiding it would only make him count turns.

use super::Zbieracz;
use super::blast::in_reach;
use super::cell::Cell;
use super::level::every_cell;
use super::trolls::BOMBING_PERIOD;
use super::wire::{Coming, Link, TrollKind};
use crate::Pos;

impl Zbieracz {
    /// A puzzle is smaller than the window, so every clue is in sight.
    pub(super) fn clues(&self) -> (Option<Vec<Link>>, Option<Vec<Coming>>) {
        if !self.layout.shows_clues {
            return (None, None);
        }
        let (links, coming) = (self.links(), self.coming());
        ((!links.is_empty()).then_some(links), (!coming.is_empty()).then_some(coming))
    }

    fn links(&self) -> Vec<Link> {
        let (size, mut links) = (self.board.size(), Vec::new());
        for from in every_cell(size) {
            match self.board.get(from) {
                Cell::Teleport => {
                    let to = self.layout.teleports[&from];
                    links.push(Link { from, to, works: !self.board.get(to).is_solid() });
                }
                Cell::Detonator => {
                    let bombs = in_reach(size, from).filter(|&at| self.board.get(at) == Cell::Bomb);
                    links.extend(bombs.map(|to| Link { from, to, works: true }));
                }
                _ => {}
            }
        }
        links
    }

    fn coming(&self) -> Vec<Coming> {
        let coming = |at: Pos, cell: Cell, turns| Coming(at.column, at.row, cell.symbol(), turns);
        let regrowth = self.timers.regrowing().filter_map(|(at, due)| {
            Some(coming(at, self.board.written(at).regrown()?, due.saturating_sub(self.turn)))
        });
        let bombs = (self.trolls.living())
            .filter(|&(index, ..)| self.layout.trolls[index].kind == TrollKind::Bomber)
            .filter_map(|(_, at, _)| self.board.size().offset(at, 0, 1))
            .filter(|&at| self.board.get(at) == Cell::Plain)
            .map(|at| coming(at, Cell::Bomb, BOMBING_PERIOD - self.turn % BOMBING_PERIOD));
        regrowth.chain(bombs).collect()
    }
}
