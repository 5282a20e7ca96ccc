//! What a level is allowed to do, but its author probably didn't mean.

use super::cell::Cell;
use super::event::{Cause, Event, Mover};
use super::level::Par;
use super::{Carry, Level, Move, Zbieracz, solver};
use crate::level::Problems;
use crate::{Chance, Clock, Game, PlayerId, Problem, reason};
use std::collections::BTreeSet;

pub(super) fn of(level: &Level) -> Vec<Problem> {
    let (layout, places) = (&level.layout, &level.places);
    let mut warnings = Problems::default();
    if layout.exits.is_empty() {
        let reason = reason!("no-exit", "the level has no exit, so it can't be won");
        warnings.add(|| places.problem_with_board(reason));
    }

    let mut game = Zbieracz::new(layout.clone(), Clock::Turns);
    game.join(PlayerId::HOST, Carry::default());
    if let Some(Par { turns, line, is_best }) = level.par
        && !layout.exits.is_empty()
        && solver::clearly_needs_more_than(&game, turns)
    {
        let reason = if is_best {
            reason!(
                "best-too-low",
                "this board can't be won within its best of {best}",
                best = turns
            )
        } else {
            reason!("par-too-low", "this board can't be won within its par of {par}", par = turns)
        };
        warnings.add(|| Problem::new(line, 1, reason));
    }
    if let Some(warning) = &level.name_in_comment {
        warnings.add(|| warning.clone());
    }

    let mut events = Vec::new();
    game.act(PlayerId::HOST, &Move::Wait, &mut NoExplosions, &mut events)
        .expect("waiting is never refused");
    if events.iter().any(|event| {
        matches!(event, Event::Death { who: Mover::Collector { .. }, cause: Cause::Abyss, .. })
    }) {
        let reason =
            reason!("start-over-abyss", "from the start, a collector falls into the abyss");
        warnings.add(|| places.problem(layout.start, reason));
    }

    for (&at, &to) in &layout.teleports {
        if at == to {
            let reason = || reason!("teleport-to-itself", "this teleport leads to its own cell");
            warnings.add(|| places.problem(at, reason()));
        } else if matches!(layout.board.written(to), Cell::EternalWall | Cell::BrickWall) {
            warnings.add(|| {
                let reason = reason!(
                    "teleport-into-wall",
                    "this teleport leads into the wall at {column},{row}",
                    column = to.column,
                    row = to.row
                );
                places.problem(at, reason)
            });
        }
    }

    let (mut fallen_trolls, mut emptied) = (BTreeSet::new(), BTreeSet::new());
    for event in &events {
        let Event::Fall { who, from, to } = *event else { continue };
        let is_first_fall = match who {
            Mover::Collector { .. } => false,
            Mover::Troll { troll, .. } => fallen_trolls.insert(troll),
            Mover::Thing { .. } => {
                let is_first = emptied.insert(from);
                // If it falls again from where it landed, that needs no second warning.
                emptied.insert(to);
                is_first
            }
        };
        if is_first_fall {
            warnings.add(|| {
                places.problem(from, reason!("falls-at-start", "this falls on the first turn"))
            });
        }
    }
    warnings.in_file_order()
}

/// No bomb explodes on landing.
struct NoExplosions;

impl Chance for NoExplosions {
    fn happens(&mut self, _times: u32, _out_of: u32) -> bool {
        false
    }
}
