//! The rules once more, for caves only, in a form that is fast enough for the generator's search.
//!
//! The real rules serve any board and any number of players. A cave has few pieces, so its whole
//! state fits in 16 bytes. Lives are not counted. A test compares the two, and every finished
//! puzzle is inspected with the real rules.

use super::cave::{Cave, Grid, Piece, ROW, Spot};
use super::marks::*;
use crate::zbieracz::Move;
use crate::zbieracz::blast::DETONATOR_REACH;
use crate::zbieracz::cell::Cell;
use crate::zbieracz::collector::FLIGHT_TURNS;
use crate::zbieracz::moves::Gait;
use crate::zbieracz::timers::FUSE_TURNS;
use crate::zbieracz::wire::Side;
use std::hash::{Hash, Hasher};

/// The first slots of `State::loose` are for stones, and the rest for bombs.
const STONES: usize = 4;
const LOOSE: usize = STONES + 2;
/// A *fixture* is a piece that can change but not move: a trophy, a mine or a brick wall.
const FIXTURES: usize = 7;
/// The spot of a loose thing or troll that is gone. It is the wall's top left corner.
pub(super) const GONE: Spot = 0;

// What has become of a fixture. A timer is set to one more than its turns, loses one at the end of
// each turn, and is due at 1. The values from 1 to 31 are the timer of a regrowth.
const INTACT: u8 = 0;
/// A mine's timer is added to this.
const LIT: u8 = 32;
const TAKEN: u8 = 64;
const BLASTED: u8 = 65;
const REGROWN: u8 = 66;

// The bits of `State::flags`.
const FLIGHT_TIMER: u8 = 31;
const HAS_HIGH_JUMP: u8 = 64;
const TROLL_FACES_LEFT: u8 = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct State {
    pub at: Spot,
    pub troll: Spot,
    flags: u8,
    pub loose: [Spot; LOOSE],
    fixtures: [u8; FIXTURES],
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let ([a, b, c, d, e, f], [g, h, i, j, k, l, m]) = (self.loose, self.fixtures);
        hasher.write_u64(u64::from_le_bytes([self.at, self.troll, a, b, c, d, e, f]));
        hasher.write_u64(u64::from_le_bytes([self.flags, g, h, i, j, k, l, m]));
    }
}

impl State {
    /// The same state, whichever stone or bomb is which.
    pub(super) fn sorted(mut self) -> Self {
        for (first, second) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2), (4, 5)] {
            let (one, other) = (self.loose[first], self.loose[second]);
            (self.loose[first], self.loose[second]) = (one.max(other), one.min(other));
        }
        self
    }

    pub(super) fn has_lit_fuse(&self) -> bool {
        self.fixtures.iter().any(|fixture| (LIT..TAKEN).contains(fixture))
    }

    /// Where the loose things are, and which fixtures are there.
    pub(super) fn layout(&self) -> ([Spot; LOOSE], [bool; FIXTURES]) {
        (self.loose, self.fixtures.map(is_present))
    }

    pub(super) fn flies(&self) -> bool {
        self.flags & FLIGHT_TIMER > 0
    }
}

fn is_present(fixture: u8) -> bool {
    matches!(fixture, INTACT | LIT..TAKEN | REGROWN)
}

fn loose_thing(slot: usize) -> Cell {
    if slot < STONES { Cell::Stone } else { Cell::Bomb }
}

fn beside(at: Spot, side: Side) -> Spot {
    at.wrapping_add_signed(side as i8)
}

/// The cells of a jump, for as long as they are open.
fn arc(from: Spot, side: Option<Side>, is_high: bool) -> impl Iterator<Item = Spot> {
    let rise = if is_high { 8 } else { 4 } - u8::from(side.is_some());
    let up = move |rows: u8| from.wrapping_sub(rows * ROW);
    let diagonals =
        side.map(|side| [beside(up(rise + 1), side), beside(beside(up(rise), side), side)]);
    (1..=rise).map(up).chain(diagonals.into_iter().flatten())
}

pub(super) struct Model {
    /// Without the loose things.
    ground: Grid,
    fixtures: Vec<Spot>,
    abyss: Spot,
    target: Spot,
    /// Whether anything can happen while the collector stands still.
    pub has_time: bool,
    pub first: State,
}

impl Model {
    /// `None` if the cave has too many pieces for a state.
    pub(super) fn new(cave: &Cave) -> Option<Self> {
        let (mut ground, mut fixtures, mut first) = (cave.grid(), Vec::new(), State::default());
        let mut has_time = false;
        for &(piece, at) in &cave.pieces {
            match piece {
                Piece::Start => first.at = at,
                Piece::Killer => (first.troll, has_time) = (at, true),
                Piece::Cell(cell) if cell.is_loose() => {
                    let slot = (0..LOOSE)
                        .find(|&slot| loose_thing(slot) == cell && first.loose[slot] == GONE)?;
                    (first.loose[slot], ground[usize::from(at)]) = (at, Cell::Plain);
                }
                Piece::Cell(Cell::Exit | Cell::Detonator | Cell::Teleport) => {}
                Piece::Cell(cell) => {
                    fixtures.push(at);
                    has_time |= cell == Cell::Flight || cell.regrows_after().is_some();
                }
            }
        }
        let (abyss, target, first) = (cave.abyss(), cave.target, first.sorted());
        (fixtures.len() <= FIXTURES).then_some(Self {
            ground,
            fixtures,
            abyss,
            target,
            has_time,
            first,
        })
    }

    pub(super) fn play(&self, state: State) -> Play<'_> {
        let mut grid = self.ground;
        for (&at, fixture) in self.fixtures.iter().zip(state.fixtures) {
            if !is_present(fixture) {
                grid[usize::from(at)] = Cell::Plain;
            }
        }
        for (slot, at) in state.loose.into_iter().enumerate().filter(|&(_, at)| at != GONE) {
            grid[usize::from(at)] = loose_thing(slot);
        }
        Play {
            model: self,
            grid,
            state,
            marks: 0,
            fate: Fate::Alive,
            is_stirred: grid[usize::from(state.at - ROW)].is_loose(),
            has_teleported: false,
            has_blasted: false,
            bombs_explode: false,
            has_dropped_bomb: false,
        }
    }

    /// Whether a blast has destroyed the ruby that began in this cell.
    pub(super) fn is_blasted(&self, state: &State, ruby: Spot) -> bool {
        self.fixtures.iter().zip(state.fixtures).any(|(&at, it)| at == ruby && it == BLASTED)
    }

    fn written(&self, fixture: usize) -> Cell {
        self.ground[usize::from(self.fixtures[fixture])]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Alive,
    Dead,
    Won,
}

/// One turn of a model.
#[derive(Clone)]
pub(super) struct Play<'a> {
    model: &'a Model,
    pub grid: Grid,
    pub state: State,
    pub marks: Marks,
    pub fate: Fate,
    /// Whether a loose thing or the troll may have lost its support.
    is_stirred: bool,
    has_teleported: bool,
    has_blasted: bool,
    /// Whether the bombs that land in this turn explode.
    pub bombs_explode: bool,
    pub has_dropped_bomb: bool,
}

impl Play<'_> {
    /// Returns whether the move could be made.
    pub(super) fn turn(&mut self, action: Move) -> bool {
        let before = self.state.loose;
        if !self.make_move(action) {
            return false;
        }
        self.settle();
        if self.model.has_time && self.fate != Fate::Won {
            self.walk_troll();
            self.run_timers();
            self.settle();
            self.count_down();
        }
        if self.state.loose != before {
            self.mark_resting_places(before);
        }
        match self.fate {
            Fate::Alive => self.mark_if(
                self.get(self.state.at + ROW) == Cell::BrickWall
                    && self.is_regrown(self.state.at + ROW),
                USE_REGROWN,
            ),
            Fate::Dead => self.respawn(),
            Fate::Won => {
                let mut rubies = (0..self.model.fixtures.len())
                    .filter(|&it| self.model.written(it) == Cell::Ruby);
                self.mark_if(rubies.all(|it| self.state.fixtures[it] == TAKEN), ALL_GEMS);
            }
        }
        true
    }

    fn make_move(&mut self, action: Move) -> bool {
        let from = self.state.at;
        match action.gait(self.state.flies()) {
            Gait::Stay => {}
            Gait::Rise if self.get(from - ROW).is_solid() => return false,
            Gait::Rise => {
                self.marks |= FLY;
                self.enter(from - ROW);
            }
            Gait::Step(side) => {
                let to = beside(from, side);
                if self.get(to).is_solid() && !self.push(to, side) {
                    return false;
                }
                self.enter(to);
            }
            Gait::Jump(side) => {
                let is_high = self.state.flags & HAS_HIGH_JUMP > 0;
                self.state.flags &= !HAS_HIGH_JUMP;
                for to in arc(from, side, is_high) {
                    if self.get(to).is_solid() {
                        break;
                    }
                    self.mark_if(from.saturating_sub(to) > 4 * ROW + 2, HIGH_JUMP);
                    if self.enter(to) || !self.is_airborne() {
                        break;
                    }
                }
            }
        }
        true
    }

    fn push(&mut self, first: Spot, side: Side) -> bool {
        let mut at = first;
        while self.get(at).is_loose() {
            at = beside(at, side);
        }
        if at == first || self.get(at) != Cell::Plain || at == self.state.troll {
            return false;
        }
        self.marks |= DEED | PUSH | MORE_THAN_WALKING;
        self.mark_if(at != beside(first, side), ROW_PUSH);
        self.mark_if(self.get(first - ROW).is_loose(), PUSH_FROM_UNDER);
        self.mark_if(self.state.flies(), PUSH_IN_FLIGHT);
        while at != first {
            let from = at.wrapping_add_signed(-(side as i8));
            self.mark_if(self.get(from) == Cell::Bomb, PUSH_BOMB);
            self.move_thing(from, at);
            at = from;
        }
        true
    }

    /// Returns whether he was teleported.
    fn enter(&mut self, at: Spot) -> bool {
        self.state.at = at;
        if at == self.state.troll {
            self.fate = Fate::Dead;
            return false;
        }
        match self.get(at) {
            Cell::Plain => {}
            Cell::Exit => self.fate = Fate::Won,
            Cell::Detonator => self.detonate(at),
            Cell::Mine if *self.fixture(at) == INTACT => {
                *self.fixture(at) = LIT + FUSE_TURNS as u8 + 1;
                self.marks |= DEED;
            }
            Cell::Teleport if self.get(self.model.target).is_solid() => {
                self.marks |= BLOCK_TELEPORT
            }
            Cell::Teleport if !self.has_teleported => {
                (self.has_teleported, self.marks) = (true, self.marks | TELEPORT);
                self.enter(self.model.target);
                return true;
            }
            Cell::Mine | Cell::Teleport => {}
            trophy => self.take(at, trophy),
        }
        false
    }

    fn take(&mut self, at: Spot, trophy: Cell) {
        match trophy {
            Cell::HighJump => self.state.flags |= HAS_HIGH_JUMP,
            Cell::Flight => {
                self.state.flags = self.state.flags & !FLIGHT_TIMER | (FLIGHT_TURNS as u8 + 1)
            }
            _ => {}
        }
        self.mark_if(self.get(at - ROW).is_loose(), DEED | TAKE_FROM_UNDER);
        self.use_up(at, TAKEN);
    }

    fn settle(&mut self) {
        if !self.is_stirred {
            self.fall();
        }
        // The lowest comes first, then the leftmost.
        let order = |at: Spot| at ^ (ROW - 1);
        while self.is_stirred && self.fate != Fate::Won {
            let State { at, troll, loose, .. } = self.state;
            let head = if self.fate == Fate::Alive { at - ROW } else { GONE };
            let falls = |&it: &Spot| self.get(it + ROW) == Cell::Plain;
            let things = loose.into_iter().filter(|&it| it != head).chain([troll]);
            let lowest = things.filter(falls).max_by_key(|&it| order(it));
            let he_falls = self.is_airborne() && !self.get(at + ROW).is_solid();
            match lowest {
                _ if he_falls && lowest.is_none_or(|it| order(at) >= order(it)) => self.fall(),
                Some(it) if it == troll => self.move_troll(troll + ROW, self.landing(troll)),
                Some(it) => self.drop_thing(it),
                None => break,
            }
        }
    }

    fn fall(&mut self) {
        while self.is_airborne() && !self.get(self.state.at + ROW).is_solid() {
            if self.state.at + ROW >= self.model.abyss {
                self.fate = Fate::Dead;
            } else {
                self.enter(self.state.at + ROW);
            }
        }
    }

    /// The last plain cell under this one, or a spot in the abyss.
    fn landing(&self, mut at: Spot) -> Spot {
        while at < self.model.abyss && self.get(at + ROW) == Cell::Plain {
            at += ROW;
        }
        at
    }

    fn drop_thing(&mut self, from: Spot) {
        let (thing, to) = (self.get(from), self.landing(from));
        self.marks |= MORE_THAN_WALKING;
        self.mark_if(self.has_blasted, FALL_AFTER_BLAST);
        (from..=to).step_by(ROW.into()).for_each(|at| self.kill(at));
        if to >= self.model.abyss {
            self.marks |= INTO_ABYSS;
            return self.move_thing(from, GONE);
        }
        self.move_thing(from, to);
        if thing == Cell::Bomb {
            (self.has_dropped_bomb, self.marks) = (true, self.marks | RISK);
            if self.bombs_explode {
                self.explode(vec![to]);
            }
        } else if self.get(to + ROW).is_explosive() {
            self.marks |= DROP_TO_BLAST;
            self.explode(vec![to + ROW]);
        }
    }

    fn walk_troll(&mut self) {
        let from = self.state.troll;
        if from == GONE {
            return;
        }
        let side = if self.state.flags & TROLL_FACES_LEFT > 0 { Side::Left } else { Side::Right };
        let ahead = beside(from, side);
        if self.get(ahead) == Cell::Plain && self.landing(ahead) < self.model.abyss {
            return self.move_troll(ahead, self.landing(ahead));
        }
        let (mut top, mut meets) = (from, false);
        for to in arc(from, Some(side), false).take_while(|&to| self.get(to) == Cell::Plain) {
            (top, meets) = (to, meets || to == self.state.at);
        }
        let end = self.landing(top);
        if end == from || end >= self.model.abyss {
            self.state.flags ^= TROLL_FACES_LEFT;
        } else {
            self.fate = if meets { Fate::Dead } else { self.fate };
            self.move_troll(top, end);
        }
    }

    /// The troll enters `top`, and falls to `bottom`.
    fn move_troll(&mut self, top: Spot, bottom: Spot) {
        if (top..=bottom).step_by(ROW.into()).any(|at| at == self.state.at) {
            self.fate = Fate::Dead;
        }
        self.state.troll = bottom;
        if bottom >= self.model.abyss {
            return self.kill_troll();
        }
        self.mark_if(self.get(bottom + ROW).is_loose(), TROLL_ON_STONE);
    }

    fn run_timers(&mut self) {
        let model = self.model;
        if self.state.fixtures.contains(&(LIT + 1)) {
            let due =
                model.fixtures.iter().zip(self.state.fixtures).filter(|&(_, it)| it == LIT + 1);
            self.marks |= FUSE;
            self.explode(due.map(|(&at, _)| at).collect());
        }
        for (fixture, &at) in model.fixtures.iter().enumerate() {
            if self.state.fixtures[fixture] != 1
                || self.get(at).is_loose()
                || at == self.state.troll
            {
                continue;
            }
            let cell = model.written(fixture);
            if cell == Cell::BrickWall || at != self.state.at || self.fate != Fate::Alive {
                self.state.fixtures[fixture] = if cell == Cell::Mine { INTACT } else { REGROWN };
                self.grid[usize::from(at)] = cell;
                self.kill(at);
            }
        }
        if self.state.flags & FLIGHT_TIMER == 1 {
            self.state.flags -= 1;
        }
    }

    fn count_down(&mut self) {
        for fixture in &mut self.state.fixtures {
            *fixture -= u8::from((2..TAKEN).contains(fixture));
        }
        self.state.flags -= u8::from(self.state.flies());
    }

    fn detonate(&mut self, at: Spot) {
        let steps = |to: Spot| (to % ROW).abs_diff(at % ROW) + (to / ROW).abs_diff(at / ROW);
        let bombs = self.state.loose[STONES..].iter().copied();
        let bombs: Vec<_> =
            bombs.filter(|&it| it != GONE && i16::from(steps(it)) <= DETONATOR_REACH).collect();
        if !bombs.is_empty() {
            self.marks |= DEED | DETONATE;
            self.explode(bombs);
        }
    }

    fn explode(&mut self, mut centres: Vec<Spot>) {
        let (mut covered, mut done, first) = (centres.clone(), 0, centres.len());
        while let Some(&centre) = centres.get(done) {
            for at in [centre - ROW, centre - 1, centre + 1, centre + ROW] {
                if !covered.contains(&at) {
                    covered.push(at);
                    centres.extend(self.get(at).is_explosive().then_some(at));
                }
            }
            done += 1;
        }
        (self.has_blasted, self.marks) = (true, self.marks | MORE_THAN_WALKING);
        self.mark_if(centres.len() > first, CHAIN);
        for at in covered {
            self.kill(at);
            let cell = self.get(at);
            self.mark_if(cell == Cell::Stone && self.marks & DROP_TO_BLAST == 0, BLAST_STONE);
            self.mark_if(cell == Cell::BrickWall, BLAST_BRICK);
            if cell.is_loose() {
                self.move_thing(at, GONE);
            } else if cell.blasted() != cell {
                self.use_up(at, BLASTED);
            }
        }
    }

    fn respawn(&mut self) {
        let start = self.model.first.at;
        if self.get(start).is_loose() {
            self.move_thing(start, GONE);
        }
        (self.state.at, self.marks) = (start, self.marks | RISK);
        self.state.flags &= TROLL_FACES_LEFT;
    }

    /// Marks what each loose thing that has moved now rests on.
    fn mark_resting_places(&mut self, before: [Spot; LOOSE]) {
        for (at, was) in self.state.loose.into_iter().zip(before) {
            if at != was && at != GONE {
                self.mark_if(self.is_regrown(at + ROW), USE_REGROWN);
                self.marks |= match self.get(at + ROW) {
                    Cell::Stone | Cell::Bomb => STACK,
                    Cell::Ruby | Cell::Sapphire | Cell::HighJump | Cell::Flight => ONTO_TROPHY,
                    Cell::Mine | Cell::Detonator | Cell::Teleport => ONTO_DEVICE,
                    Cell::Exit => ONTO_EXIT,
                    _ => 0,
                };
            }
        }
    }

    fn get(&self, at: Spot) -> Cell {
        self.grid[usize::from(at)]
    }

    fn is_airborne(&self) -> bool {
        self.fate == Fate::Alive && !self.state.flies()
    }

    fn is_regrown(&self, cell: Spot) -> bool {
        self.model
            .fixtures
            .iter()
            .zip(self.state.fixtures)
            .any(|(&at, it)| it == REGROWN && at == cell)
    }

    fn mark_if(&mut self, holds: bool, marks: Marks) {
        self.marks |= if holds { marks } else { 0 };
    }

    fn fixture(&mut self, at: Spot) -> &mut u8 {
        let index = self.model.fixtures.iter().position(|&it| it == at);
        &mut self.state.fixtures[index.expect("the cell holds a fixture")]
    }

    /// Empties a fixture's cell. If it doesn't regrow, `end` says what became of it.
    fn use_up(&mut self, at: Spot, end: u8) {
        let cell = std::mem::replace(&mut self.grid[usize::from(at)], Cell::Plain);
        self.is_stirred = true;
        *self.fixture(at) = cell.regrows_after().map_or(end, |turns| turns as u8 + 1);
    }

    fn move_thing(&mut self, from: Spot, to: Spot) {
        let thing = std::mem::replace(&mut self.grid[usize::from(from)], Cell::Plain);
        self.is_stirred = true;
        if to != GONE {
            self.grid[usize::from(to)] = thing;
        }
        self.state.loose = self.state.loose.map(|at| if at == from { to } else { at });
    }

    fn kill(&mut self, at: Spot) {
        if at == self.state.at {
            self.fate = Fate::Dead;
        }
        if at == self.state.troll {
            self.kill_troll();
        }
    }

    fn kill_troll(&mut self) {
        (self.state.troll, self.marks) = (GONE, self.marks | KILL_TROLL);
        self.state.flags &= !TROLL_FACES_LEFT;
    }
}
