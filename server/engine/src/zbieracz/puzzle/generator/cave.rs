//! A board that the generator is working on: eternal walls, and a list of pieces.

use crate::Pos;
use crate::zbieracz::cell::Cell;
use crate::zbieracz::document::letter;
use crate::zbieracz::parse::Symbol;
use crate::zbieracz::wire::TrollKind;

/// A cell's index in a grid of 16 x 16, counted from 0 in reading order.
pub(super) type Spot = u8;
pub(super) type Grid = [Cell; 256];
/// What is added to a spot to go one row down.
pub(super) const ROW: u8 = 16;

pub(super) fn spot(column: u8, row: u8) -> Spot {
    row * ROW + column
}

pub(super) fn pos(at: Spot) -> Pos {
    Pos::new(u16::from(at % ROW) + 1, u16::from(at / ROW) + 1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Start,
    Killer,
    Cell(Cell),
}

impl Piece {
    pub(super) const EXIT: Self = Self::Cell(Cell::Exit);

    /// Whether a person would draw it only on the ground.
    fn stands(self) -> bool {
        matches!(
            self,
            Self::Start | Self::Killer | Self::Cell(Cell::Exit | Cell::Mine | Cell::Detonator)
        )
    }

    fn is_loose(self) -> bool {
        matches!(self, Self::Cell(cell) if cell.is_loose())
    }
}

/// Its top row and its first and last column are always wall. The bottom row may have gaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cave {
    pub width: u8,
    pub height: u8,
    /// One bit for each column of each row.
    walls: [u16; 16],
    pub pieces: Vec<(Piece, Spot)>,
    /// Where the teleport leads, if there is one.
    pub target: Spot,
}

impl Cave {
    /// An empty room with a wall all around.
    pub(super) fn new(width: u8, height: u8) -> Self {
        let mut cave =
            Self { width, height, walls: [0; 16], pieces: Vec::new(), target: spot(1, 1) };
        for at in cave.spots() {
            cave.set_wall(at, !cave.is_inside(at));
        }
        cave
    }

    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| spot(column, row)))
    }

    pub(super) fn is_inside(&self, at: Spot) -> bool {
        (1..self.width - 1).contains(&(at % ROW)) && (1..self.height - 1).contains(&(at / ROW))
    }

    /// The first spot under the bottom row.
    pub(super) fn abyss(&self) -> Spot {
        spot(0, self.height)
    }

    pub(super) fn is_wall(&self, at: Spot) -> bool {
        self.walls[usize::from(at / ROW)] >> (at % ROW) & 1 == 1
    }

    pub(super) fn set_wall(&mut self, at: Spot, is_wall: bool) {
        let row = &mut self.walls[usize::from(at / ROW)];
        *row = *row & !(1 << (at % ROW)) | u16::from(is_wall) << (at % ROW);
    }

    pub(super) fn find(&self, wanted: Piece) -> Option<Spot> {
        self.pieces.iter().find(|&&(piece, _)| piece == wanted).map(|&(_, at)| at)
    }

    pub(super) fn count(&self, wanted: Piece) -> usize {
        self.pieces.iter().filter(|&&(piece, _)| piece == wanted).count()
    }

    pub(super) fn piece_in(&self, cell: Spot) -> Option<Piece> {
        self.pieces.iter().find(|&&(_, at)| at == cell).map(|&(piece, _)| piece)
    }

    pub(super) fn without(&self, index: usize) -> Self {
        let mut cave = self.clone();
        cave.pieces.remove(index);
        cave
    }

    pub(super) fn without_any(&self, kind: Piece) -> Self {
        let mut cave = self.clone();
        cave.pieces.retain(|&(piece, _)| piece != kind);
        cave
    }

    pub(super) fn grid(&self) -> Grid {
        let mut grid = [Cell::Plain; 256];
        for at in self.spots().filter(|&at| self.is_wall(at)) {
            grid[usize::from(at)] = Cell::EternalWall;
        }
        for &(piece, at) in &self.pieces {
            if let Piece::Cell(cell) = piece {
                grid[usize::from(at)] = cell;
            }
        }
        grid
    }

    /// Lifts each piece out of whatever it is in, and lowers it onto what can hold it. `None` if
    /// some piece has no such place.
    pub(super) fn arranged(mut self) -> Option<Self> {
        let mut pieces = std::mem::take(&mut self.pieces);
        pieces.sort_by_key(|&(piece, at)| (piece.is_loose(), piece.stands(), Spot::MAX - at));
        for (piece, mut at) in pieces {
            let is_taken = |at| self.is_wall(at) || self.piece_in(at).is_some();
            while is_taken(at) {
                at = at.checked_sub(ROW)?;
            }
            while (piece.stands() || piece.is_loose()) && at < self.abyss() && !is_taken(at + ROW) {
                at += ROW;
            }
            let is_held = match self.piece_in(at.wrapping_add(ROW)) {
                Some(Piece::Cell(Cell::BrickWall)) => matches!(piece, Piece::Cell(_)),
                Some(Piece::Cell(_)) => !piece.stands(),
                Some(Piece::Start | Piece::Killer) => !piece.stands() && !piece.is_loose(),
                None => true,
            };
            (self.is_inside(at) && is_held).then(|| self.pieces.push((piece, at)))?;
        }
        let has_teleport = self.find(Piece::Cell(Cell::Teleport)).is_some();
        let is_clear = |at| {
            self.is_inside(at)
                && !self.is_wall(at)
                && self.piece_in(at).is_none_or(|it| it.is_loose())
        };
        (!has_teleport || is_clear(self.target)).then_some(self)
    }

    pub(super) fn without_column(&self, column: u8) -> Self {
        let mut cave = Self { width: self.width - 1, ..self.clone() };
        let left = (1 << column) - 1;
        cave.walls = self.walls.map(|row| row & left | row >> 1 & !left);
        cave.move_pieces(|at| at - u8::from(at % ROW > column));
        cave
    }

    pub(super) fn without_row(&self, row: u8) -> Self {
        let mut cave = Self { height: self.height - 1, ..self.clone() };
        cave.walls.copy_within(usize::from(row) + 1.., row.into());
        cave.move_pieces(|at| if at / ROW > row { at - ROW } else { at });
        cave
    }

    fn move_pieces(&mut self, moved: impl Fn(Spot) -> Spot) {
        self.pieces.iter_mut().for_each(|(_, at)| *at = moved(*at));
        self.target = moved(self.target);
    }

    /// A level file, without comments.
    pub(super) fn print(&self) -> String {
        let symbol = |at| match self.piece_in(at) {
            None if self.is_wall(at) => Cell::EternalWall.symbol().into(),
            None => Cell::Plain.symbol().into(),
            Some(Piece::Start) => letter(Symbol::Start).into(),
            Some(Piece::Killer) => letter(Symbol::Troll(TrollKind::Killer)).into(),
            Some(Piece::Cell(Cell::Teleport)) => format!("T({})", pos(self.target)),
            Some(Piece::Cell(cell)) => cell.symbol().into(),
        };
        let symbols: Vec<String> = self.spots().map(symbol).collect();
        let rows: Vec<_> = symbols.chunks(self.width.into()).map(|row| row.join(";")).collect();
        format!("{}\n{}\n{}\n\"\"\n", self.width, self.height, rows.join("\n"))
    }
}
