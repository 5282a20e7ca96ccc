//! Random caves, and random changes to them. Walls change in straight strokes, as a person draws.

use super::cave::{Cave, Piece, ROW, Spot, spot};
use super::family::{BRICK, Family, RUBY};
use crate::zbieracz::cell::Cell;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// What is added to a spot to go left, right, up and down.
pub(super) const DIRECTIONS: [i8; 4] = [-1, 1, -(ROW as i8), ROW as i8];

pub(super) struct Changer {
    random: Pcg32,
    family: &'static Family,
}

impl Changer {
    pub(super) fn new(seed: u64, stream: u64, family: &'static Family) -> Self {
        let state = Pcg32::seed_from_u64(seed).next_u64();
        Self { random: Pcg32::new(state, stream), family }
    }

    pub(super) fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.random.next_u32()) * limit as u64) >> 32) as usize
    }

    fn between(&mut self, least: u8, most: u8) -> u8 {
        least + self.below(usize::from(most - least) + 1) as u8
    }

    fn anywhere(&mut self, cave: &Cave) -> Spot {
        spot(self.between(1, cave.width - 2), self.between(1, cave.height - 2))
    }

    /// A room with a few ledges and blocks, and a few of the family's pieces.
    pub(super) fn new_cave(&mut self, width: u8, height: u8) -> Option<Cave> {
        let mut cave =
            Cave::new(self.between(width - 1, width + 1), self.between(height - 1, height + 1));
        for _ in 0..self.between(2, 4) {
            let (at, length) = (self.anywhere(&cave), self.between(3, 7));
            self.paint(&mut cave, at, (length, 1), true);
        }
        for _ in 0..self.between(1, 3) {
            let (at, width) = (self.anywhere(&cave), self.between(1, 3));
            self.paint(&mut cave, at, (width, height), true);
        }
        for (piece, counts) in
            [(Piece::Start, 1..=1), (Piece::EXIT, 1..=1)].iter().chain(self.family.pieces)
        {
            let extra = usize::from(*piece != RUBY && self.below(2) == 0);
            for _ in 0..(counts.start() + extra).min(*counts.end()) {
                let at = self.place_for(*piece, &mut cave);
                cave.pieces.push((*piece, at));
            }
        }
        cave.target = self.anywhere(&cave);
        cave.arranged()
    }

    pub(super) fn changed(&mut self, cave: &Cave) -> Option<Cave> {
        let mut changed = cave.clone();
        for _ in 0..[1, 1, 1, 2, 2, 3][self.below(6)] {
            match self.below(20) {
                0..5 => self.stroke(&mut changed),
                5..10 => self.shift_face(&mut changed),
                10..16 => self.move_piece(&mut changed),
                16..19 => self.add_piece(&mut changed),
                _ => self.remove_piece(&mut changed),
            }
        }
        changed.arranged().filter(|changed| changed != cave)
    }

    fn stroke(&mut self, cave: &mut Cave) {
        let at = self.anywhere(cave);
        let size = [(1, 1), (1, 1), (2, 1), (3, 1), (4, 1), (1, 2), (1, 3), (1, ROW), (2, 2)]
            [self.below(9)];
        self.paint(cave, at, size, !cave.is_wall(at));
    }

    fn paint(&self, cave: &mut Cave, corner: Spot, (width, height): (u8, u8), is_wall: bool) {
        let (left, top) = (corner % ROW, corner / ROW);
        let bottom = cave.height - u8::from(!self.family.has_abyss);
        for row in top..bottom.min(top + height) {
            for column in left..(cave.width - 1).min(left + width) {
                cave.set_wall(spot(column, row), is_wall);
            }
        }
    }

    fn shift_face(&mut self, cave: &mut Cave) {
        for _ in 0..20 {
            let (at, direction) = (self.anywhere(cave), DIRECTIONS[self.below(4)]);
            if let Some(shifted) = with_face_shifted(cave, at, direction) {
                return *cave = shifted;
            }
        }
    }

    fn move_piece(&mut self, cave: &mut Cave) {
        let index = self.below(cave.pieces.len());
        let (piece, from) = cave.pieces[index];
        let near = from.wrapping_add_signed(DIRECTIONS[self.below(4)]);
        let to = if self.below(2) == 0 && cave.is_inside(near) {
            near
        } else {
            self.place_for(piece, cave)
        };
        if piece == Piece::Cell(Cell::Teleport) && self.below(2) == 0 {
            cave.target = self.anywhere(cave);
        } else {
            cave.pieces[index].1 = to;
        }
    }

    fn add_piece(&mut self, cave: &mut Cave) {
        let &(piece, ref counts) = &self.family.pieces[self.below(self.family.pieces.len())];
        if cave.count(piece) < *counts.end() {
            let at = self.place_for(piece, cave);
            cave.pieces.push((piece, at));
        }
    }

    /// Pieces matter more when they touch. A brick goes beside something that can blow it up, even
    /// into a wall. Any other piece often goes to the cell of one that is there, and `arranged` then
    /// puts one on the other.
    fn place_for(&mut self, piece: Piece, cave: &mut Cave) -> Spot {
        let is_partner =
            |other| piece != BRICK || matches!(other, Piece::Cell(cell) if cell.is_explosive());
        let partners: Vec<_> = cave.pieces.iter().filter(|it| is_partner(it.0)).collect();
        let partner = partners.get(self.below(partners.len())).map(|it| it.1);
        let at = match partner {
            Some(at) if piece == BRICK && self.below(3) > 0 => {
                at.wrapping_add_signed(DIRECTIONS[self.below(4)])
            }
            Some(at) if piece != BRICK && self.below(3) == 0 => at,
            _ => self.anywhere(cave),
        };
        if piece == BRICK && cave.is_inside(at) {
            cave.set_wall(at, false);
        }
        at
    }

    fn remove_piece(&mut self, cave: &mut Cave) {
        let index = self.below(cave.pieces.len());
        if !matches!(cave.pieces[index].0, Piece::Start | Piece::EXIT) {
            cave.pieces.remove(index);
        }
    }
}

/// If wall and air meet between this cell and its neighbour, moves that whole straight face by one
/// cell, so that this cell becomes like the neighbour.
pub(super) fn with_face_shifted(cave: &Cave, at: Spot, direction: i8) -> Option<Cave> {
    let was_wall = cave.is_wall(at);
    let is_on_face = |&at: &Spot| {
        cave.is_inside(at)
            && cave.is_wall(at) == was_wall
            && cave.is_wall(at.wrapping_add_signed(direction)) != was_wall
    };
    let along = if direction.abs() == 1 { ROW as i8 } else { 1 };
    let mut shifted = is_on_face(&at).then(|| cave.clone())?;
    for step in [along, -along] {
        let face = std::iter::successors(Some(at), |at| Some(at.wrapping_add_signed(step)));
        face.take_while(is_on_face).for_each(|at| shifted.set_wall(at, !was_wall));
    }
    Some(shifted)
}
