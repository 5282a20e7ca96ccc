//! What a line must do besides reaching the exit.

use crate::Pos;
use crate::zbieracz::Zbieracz;
use crate::zbieracz::event::{Event, Mover};
use crate::zbieracz::level::every_cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::zbieracz) enum Aim {
    /// Nothing more.
    Exit,
    /// Take every diamond and ruby that is still on the board.
    AllGems,
    /// Only walk and jump: push nothing, drop no stone and blow nothing up.
    Walking,
}

impl Aim {
    /// The cells whose gems must be taken, in reading order.
    pub(super) fn wanted(self, game: &Zbieracz) -> Vec<Pos> {
        let cells = every_cell(game.board.size());
        cells
            .filter(|&at| self == Self::AllGems && game.board.get(at).is_diamond_or_ruby())
            .collect()
    }

    /// Whether a turn from `before` with these events has put the aim out of reach.
    pub(super) fn is_missed(self, before: &Zbieracz, events: &[Event]) -> bool {
        let was_taken = |gem: Pos| {
            events.iter().any(
                |event| matches!(event, Event::Take { at, symbol: '1' | '2', .. } if *at == gem),
            )
        };
        events.iter().any(|event| match (self, event) {
            (Self::AllGems, Event::Blast { cells, .. }) => {
                cells.iter().any(|&at| before.board.get(at).is_diamond_or_ruby() && !was_taken(at))
            }
            (Self::Walking, Event::Push { .. } | Event::Blast { .. }) => true,
            // A stone that the level draws in the air falls whatever he does.
            (Self::Walking, &Event::Fall { who: Mover::Thing { thing: 'K' }, .. }) => {
                !before.unsettled.is_as_written()
            }
            _ => false,
        })
    }
}
