//! How far a cave is from one that a person would draw, and the small changes that may mend that.

use super::cave::{Cave, Piece, ROW, Spot};
use super::changes::{DIRECTIONS, with_face_shifted};
use crate::zbieracz::cell::Cell;

const SMALLEST: (u8, u8) = (9, 8);

/// The points that a cave loses for its looks.
pub(super) fn untidiness(cave: &Cave) -> i32 {
    let grid = cave.grid();
    let is_wall = |at: Spot| matches!(grid[usize::from(at)], Cell::EternalWall | Cell::BrickWall);
    let mut points = 2 * i32::from(cave.width + cave.height);
    for at in cave.spots().filter(|at| at % ROW < cave.width - 1 && at / ROW < cave.height - 1) {
        points += match [at, at + 1, at + ROW, at + ROW + 1].map(is_wall) {
            // Two walls that touch only at a corner look closed, but a jump can pass.
            [true, false, false, true] | [false, true, true, false] => 60,
            square if square.iter().filter(|&&it| it).count() % 2 == 1 => 4,
            _ => 0,
        };
        let is_alone =
            || DIRECTIONS.iter().all(|&it| is_wall(at.wrapping_add_signed(it)) != is_wall(at));
        points += if cave.is_inside(at) && is_alone() { 14 } else { 0 };
    }
    let cost =
        |&(piece, _): &(Piece, Spot)| if piece == Piece::Cell(Cell::BrickWall) { 8 } else { 22 };
    points + cave.pieces.iter().map(cost).sum::<i32>()
}

/// Caves with one thing less: a piece, a row, a column or a bend in a wall.
pub(super) fn simpler_caves(cave: &Cave) -> Vec<Cave> {
    let mut caves = vec![with_pockets_filled(cave)];
    for (index, &(piece, at)) in cave.pieces.iter().enumerate() {
        if !matches!(piece, Piece::Start | Piece::EXIT) {
            let mut walled = cave.without(index);
            walled.set_wall(at, true);
            caves.extend([cave.without(index), walled]);
        }
    }
    caves.extend(
        (1..cave.width - 1).filter(|_| cave.width > SMALLEST.0).map(|it| cave.without_column(it)),
    );
    caves.extend(
        (1..cave.height - 1).filter(|_| cave.height > SMALLEST.1).map(|it| cave.without_row(it)),
    );
    for at in cave.spots() {
        caves.extend(DIRECTIONS.iter().filter_map(|&it| with_face_shifted(cave, at, it)));
    }
    let (now, mut simpler) = (untidiness(cave), Vec::new());
    for cave in caves.into_iter().filter_map(Cave::arranged) {
        if untidiness(&cave) < now && !simpler.contains(&cave) {
            simpler.push(cave);
        }
    }
    simpler
}

/// Fills the air that is cut off from every piece.
fn with_pockets_filled(cave: &Cave) -> Cave {
    let mut filled = cave.clone();
    cave.spots().for_each(|at| filled.set_wall(at, true));
    let mut pending: Vec<_> = cave.pieces.iter().map(|&(_, at)| at).collect();
    pending.extend(cave.find(Piece::Cell(Cell::Teleport)).map(|_| cave.target));
    while let Some(at) = pending.pop() {
        if !cave.is_wall(at) && filled.is_wall(at) {
            filled.set_wall(at, false);
            pending.extend(DIRECTIONS.map(|it| at.wrapping_add_signed(it)));
        }
    }
    filled
}
