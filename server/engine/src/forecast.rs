//! Where a player's next few moves would lead, so that a client can show a move before it is
//! answered. Like a preview, a forecast is made from visible cells alone, and may turn out wrong.

use crate::{Pos, Window};
use serde::Serialize;
use std::time::Duration;
use ts_rs::TS;

/// How many moves in a row a forecast covers.
const DEPTH: usize = 3;

/// A small graph of the states that the next few moves would put a player in.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Forecast<Move> {
    pub moves: Vec<Move>,
    /// The first is the present. Each has an entry for each of `moves`, which is null if the move
    /// seems impossible.
    pub states: Vec<Vec<Option<Transition>>>,
    /// The fewest milliseconds between two moves that the clock can keep up with.
    pub interval: u32,
}

/// `[path, next, pushes]`: what one move would do.
///
/// `path` has the cells where the player would turn or stop. `next` is the index of the state that
/// he would be in, or null if the forecast ends here. `pushes` counts the things that he would
/// push ahead of him.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Transition(pub Vec<Pos>, pub Option<usize>, pub u16);

/// A game's guess at one move from one state.
pub(crate) struct Guess<State> {
    pub from: Pos,
    /// Every cell that he enters.
    pub path: Vec<Pos>,
    /// Nothing, if the player can't tell what comes after this move.
    pub next: Option<State>,
    pub pushes: u16,
}

impl<Move> Default for Forecast<Move> {
    fn default() -> Self {
        Self { moves: Vec::new(), states: Vec::new(), interval: 0 }
    }
}

impl<Move> Forecast<Move> {
    /// The same forecast, with its moves in another form.
    pub fn map_moves<Other>(self, convert: impl Fn(Move) -> Other) -> Forecast<Other> {
        let Self { moves, states, interval } = self;
        Forecast { moves: moves.into_iter().map(convert).collect(), states, interval }
    }

    /// Tries every move from `present`, and from each new state that they lead to.
    pub(crate) fn explore<State: PartialEq>(
        moves: Vec<Move>,
        interval: Duration,
        present: State,
        guess: impl Fn(&State, &Move) -> Option<Guess<State>>,
    ) -> Self {
        let (mut found, mut states) = (vec![present], Vec::new());
        for depth in 1..=DEPTH {
            for index in states.len()..found.len() {
                let transitions = moves.iter().map(|action| {
                    let Guess { from, path, next, pushes } = guess(&found[index], action)?;
                    let next = next.and_then(|next| {
                        let known = found.iter().position(|state| *state == next);
                        known.or_else(|| {
                            (depth < DEPTH).then(|| {
                                found.push(next);
                                found.len() - 1
                            })
                        })
                    });
                    Some(Transition(corners(from, &path), next, pushes))
                });
                states.push(transitions.collect());
            }
        }
        Self { moves, states, interval: interval.as_millis() as u32 }
    }
}

/// Leaves out each cell that a path goes straight through.
fn corners(from: Pos, path: &[Pos]) -> Vec<Pos> {
    let heading = |a: Pos, b: Pos| (b.column.cmp(&a.column), b.row.cmp(&a.row));
    let is_corner = |&index: &usize| {
        let (before, at) = (path[..index].last().copied().unwrap_or(from), path[index]);
        path.get(index + 1).is_none_or(|&after| heading(before, at) != heading(at, after))
    };
    (0..path.len()).filter(is_corner).map(|index| path[index]).collect()
}

/// The walks to all the cells of a window at once.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Walks<Move> {
    /// Each move of a walk, with the columns and rows that it goes by.
    pub steps: Vec<(Move, i16, i16)>,
    /// One character for each cell of the window, in reading order: the index in `steps` of the
    /// last step of the walk to that cell, or `.` if no walk ends there.
    pub cells: String,
}

impl<Move> Default for Walks<Move> {
    fn default() -> Self {
        Self { steps: Vec::new(), cells: String::new() }
    }
}

impl<Move> Walks<Move> {
    /// The same walks, with their moves in another form.
    pub fn map_moves<Other>(self, convert: impl Fn(Move) -> Other) -> Walks<Other> {
        let step = |(action, columns, rows)| (convert(action), columns, rows);
        Walks { steps: self.steps.into_iter().map(step).collect(), cells: self.cells }
    }
}

impl<Move: PartialEq> Walks<Move> {
    /// `last_step` gives the cell before the end of the walk to a cell, and the move from there.
    pub(crate) fn new(window: Window, last_step: impl Fn(Pos) -> Option<(Pos, Move)>) -> Self {
        let [left, top, width, height] = window.into();
        let mut walks = Self::default();
        for row in top..top + height {
            for column in left..left + width {
                let digit = last_step(Pos::new(column, row)).and_then(|(from, action)| {
                    let by = |to: u16, from: u16| to.wrapping_sub(from).cast_signed();
                    walks.digit_of((action, by(column, from.column), by(row, from.row)))
                });
                walks.cells.push(digit.unwrap_or('.'));
            }
        }
        walks
    }

    fn digit_of(&mut self, step: (Move, i16, i16)) -> Option<char> {
        let index = self.steps.iter().position(|known| *known == step).unwrap_or_else(|| {
            self.steps.push(step);
            self.steps.len() - 1
        });
        char::from_digit(index as u32, 10)
    }
}
