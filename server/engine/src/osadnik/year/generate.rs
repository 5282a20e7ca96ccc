//! Makes the land of a year from a seed: noise shapes it, and what it lacks near the start is added.
//! There are no retries, so every seed costs the same few passes over the board.

use super::{calendar::Setting, way::cells_apart};
use crate::{
    Chance, Dice, Pos, Size,
    osadnik::{
        Osadnik,
        names::{Dir, Terrain},
    },
};
use fastnoise_lite::{FastNoiseLite, FractalType};
use std::{collections::VecDeque, fmt::Write};
use strum::VariantArray;

const SIZE: Size = Size { width: 64, height: 48 };
/// The start is at least this far from the rim.
const MARGIN: u16 = 15;
/// Cells this near the start are left open, for a house and a field.
const GLADE: u16 = 4;
const CARRY_LIMIT: u32 = 45;
/// What lies at the start, and how far to the right of it. Three friends can all work at once.
#[rustfmt::skip]
const KIT: [(&str, i16); 14] = [
    ("S", 0), ("P", 0), ("Sk", 0), ("Kr", 0),
    ("S", 1), ("P", 1), ("Sk", 1), ("Kr", 1),
    ("S", 2), ("P", 2), ("Sk", 2), ("Kr", 2),
    ("Wi", -1), ("Na", -1),
];
/// A bank with this much water is at most `WATER_STEPS` from the start.
const WATER_CELLS: usize = 10;
const WATER_STEPS: u16 = 12;
/// What is so few steps from the start is in his first window.
const IN_SIGHT: u16 = 7;

/// So many cells of a terrain are at most so many steps from the start.
struct Need {
    terrain: Terrain,
    cells: usize,
    steps: u16,
    /// How loosely the missing cells are scattered. At 1 they make a solid patch.
    scatter: usize,
}

const NEEDS: [Need; 11] = [
    Need { terrain: Terrain::BerryBush, cells: 2, steps: IN_SIGHT, scatter: 10 },
    Need { terrain: Terrain::Tree, cells: 10, steps: IN_SIGHT, scatter: 3 },
    Need { terrain: Terrain::Shallows, cells: 4, steps: WATER_STEPS + 1, scatter: 8 },
    Need { terrain: Terrain::Rock, cells: 8, steps: 16, scatter: 1 },
    Need { terrain: Terrain::Ore, cells: 2, steps: 18, scatter: 3 },
    Need { terrain: Terrain::Sand, cells: 3, steps: 14, scatter: 1 },
    Need { terrain: Terrain::Soil, cells: 5, steps: 12, scatter: 1 },
    Need { terrain: Terrain::BerryBush, cells: 10, steps: 13, scatter: 10 },
    Need { terrain: Terrain::Mint, cells: 3, steps: 14, scatter: 4 },
    Need { terrain: Terrain::Mushrooms, cells: 3, steps: 14, scatter: 4 },
    Need { terrain: Terrain::Tree, cells: 40, steps: 12, scatter: 3 },
];

impl Osadnik {
    /// The level file of a year in the wild. A seed always gives the same land, at any setting.
    pub fn generate_year(seed: u64, setting: Setting) -> String {
        let mut land = Wilderness::shape(Dice::new(seed));
        let start = land.clear_glade();
        land.bring_water_near(start);
        let steps = land.steps_from(start);
        NEEDS.iter().for_each(|need| land.supply(need, start, &steps));
        land.print(seed, setting, start)
    }
}

fn all_cells() -> impl Iterator<Item = Pos> {
    (1..=SIZE.height).flat_map(|row| (1..=SIZE.width).map(move |column| Pos::new(column, row)))
}

fn beside(at: Pos) -> impl Iterator<Item = Pos> {
    Dir::VARIANTS.iter().filter_map(move |dir| dir.of(at, SIZE))
}

fn squared_distance(one: Pos, other: Pos) -> usize {
    usize::from(one.column.abs_diff(other.column)).pow(2)
        + usize::from(one.row.abs_diff(other.row)).pow(2)
}

/// A smooth field of noise. For each cell it has the thousandths of all cells that are lower, so
/// that a threshold gives the same share of the board for every seed.
struct Field(Vec<u16>);

impl Field {
    fn new(dice: &mut Dice, frequency: f32, octaves: i32) -> Self {
        let mut noise = FastNoiseLite::with_seed(dice.below(1 << 30) as i32);
        noise.set_frequency(Some(frequency));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_fractal_octaves(Some(octaves));
        // The noise is 0 at its origin for every seed, so the board is kept away from there.
        let value = |at: Pos| noise.get_noise_2d((at.column + 500).into(), (at.row + 500).into());
        let mut ranked: Vec<(f32, usize)> = all_cells().map(value).zip(0..).collect();
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut shares = vec![0; ranked.len()];
        for (rank, &(_, index)) in ranked.iter().enumerate() {
            shares[index] = (1000 * rank / ranked.len()) as u16;
        }
        Self(shares)
    }

    fn at(&self, at: Pos) -> u16 {
        self.0[SIZE.index(at)]
    }
}

struct Wilderness {
    cells: Vec<Terrain>,
    height: Field,
    damp: Field,
    dice: Dice,
}

impl Wilderness {
    /// Lakes lie low and rocks high, forests grow where it is damp, and a stream winds through.
    fn shape(mut dice: Dice) -> Self {
        let (height, damp) = (Field::new(&mut dice, 0.03, 3), Field::new(&mut dice, 0.05, 3));
        let (course, patches) = (Field::new(&mut dice, 0.012, 2), Field::new(&mut dice, 0.11, 1));
        let mut terrain = |at| {
            let mut sometimes = |percent| dice.happens(percent, 100);
            let is_stream = (480..520).contains(&course.at(at));
            match (height.at(at), damp.at(at)) {
                (..100, _) => Terrain::Water,
                (..900, _) if is_stream && patches.at(at) < 180 => Terrain::Sand,
                (..900, _) if is_stream => Terrain::Water,
                (..135, _) if patches.at(at) < 650 => Terrain::Sand,
                (..190, _) if sometimes(5) => Terrain::Mint,
                (960.., _) if sometimes(22) => Terrain::Ore,
                (930.., _) => Terrain::Rock,
                (_, 640..) if sometimes(3) => Terrain::Mushrooms,
                (_, 640..) if sometimes(84) => Terrain::Tree,
                (_, 560..640) if sometimes(7) => Terrain::BerryBush,
                (_, 560..640) if sometimes(30) => Terrain::Tree,
                (_, ..300) if patches.at(at) >= 850 => Terrain::Soil,
                _ if sometimes(2) => Terrain::Tree,
                _ => Terrain::Grass,
            }
        };
        let cells = all_cells().map(&mut terrain).collect();
        let mut land = Self { cells, height, damp, dice };
        let banks: Vec<_> = all_cells().filter(|&at| land.is_bank(at)).collect();
        for at in banks {
            if land.dice.happens(4, 100) {
                land.set(at, Terrain::Shallows);
            }
        }
        land
    }

    fn get(&self, at: Pos) -> Terrain {
        self.cells[SIZE.index(at)]
    }

    fn set(&mut self, at: Pos, terrain: Terrain) {
        self.cells[SIZE.index(at)] = terrain;
    }

    /// Whether it is water with land beside it.
    fn is_bank(&self, at: Pos) -> bool {
        self.get(at) == Terrain::Water && beside(at).any(|it| self.get(it) != Terrain::Water)
    }

    /// The steps to each cell. Water is reached, but not crossed.
    fn steps_from(&self, start: Pos) -> Vec<u16> {
        let (mut steps, mut frontier) = (vec![u16::MAX; self.cells.len()], VecDeque::from([start]));
        steps[SIZE.index(start)] = 0;
        while let Some(at) = frontier.pop_front() {
            for next in beside(at) {
                if steps[SIZE.index(next)] == u16::MAX {
                    steps[SIZE.index(next)] = steps[SIZE.index(at)] + 1;
                    frontier.extend(Some(next).filter(|&it| self.get(it) != Terrain::Water));
                }
            }
        }
        steps
    }

    /// Chooses the start: open grass with forest and water around it. Returns it, cleared.
    fn clear_glade(&mut self) -> Pos {
        let around = |centre: Pos, reach: u16| {
            let rows = centre.row - reach..=centre.row + reach;
            let columns = centre.column - reach..=centre.column + reach;
            rows.flat_map(move |row| columns.clone().map(move |column| Pos::new(column, row)))
        };
        let appeal = |&centre: &Pos| {
            let count = |reach, terrain| {
                around(centre, reach).filter(|&it| self.get(it) == terrain).count()
            };
            let (water, trees) = (count(8, Terrain::Water), count(8, Terrain::Tree));
            let is_dry = count(GLADE + 1, Terrain::Water) == 0;
            (is_dry, count(GLADE, Terrain::Grass) + 2 * water.min(15) + trees.min(50))
        };
        let is_inland = |place: u16, side: u16| (MARGIN..=side - MARGIN).contains(&place);
        let inland = all_cells()
            .filter(|at| is_inland(at.column, SIZE.width) && is_inland(at.row, SIZE.height));
        let start = inland.step_by(3).max_by_key(appeal).unwrap_or(Pos::new(MARGIN, MARGIN));
        let is_no_corner = |&at: &Pos| squared_distance(at, start) <= 25;
        around(start, GLADE).filter(is_no_corner).for_each(|at| self.set(at, Terrain::Grass));
        start
    }

    /// Digs a pond in the lowest place near the start, unless there is water already.
    fn bring_water_near(&mut self, start: Pos) {
        let steps = self.steps_from(start);
        let is_near = |&at: &Pos| steps[SIZE.index(at)] <= WATER_STEPS;
        let banks: Vec<_> = all_cells().filter(is_near).filter(|&at| self.is_bank(at)).collect();
        let in_sight = banks.iter().filter(|&&at| cells_apart(at, start) <= IN_SIGHT).count();
        if banks.len() >= WATER_CELLS && in_sight >= 3 {
            return;
        }
        let places = all_cells().filter(|&at| (8..=9).contains(&steps[SIZE.index(at)]));
        let clear_of_glade = places.filter(|&at| cells_apart(at, start) >= GLADE + 4);
        let Some(centre) = clear_of_glade.min_by_key(|&at| self.height.at(at)) else { return };
        for at in all_cells() {
            match squared_distance(at, centre) {
                ..=4 => self.set(at, Terrain::Water),
                5 if self.dice.happens(1, 2) => self.set(at, Terrain::Water),
                5..=9 if self.get(at) == Terrain::Grass => self.set(at, Terrain::Sand),
                _ => {}
            }
        }
    }

    /// Adds the cells that a need lacks, in one patch, where such terrain would most likely be.
    fn supply(&mut self, need: &Need, start: Pos, steps: &[u16]) {
        let near: Vec<_> = all_cells().filter(|&at| steps[SIZE.index(at)] <= need.steps).collect();
        let present = near.iter().filter(|&&at| self.get(at) == need.terrain).count();
        let can_become_it = |&at: &Pos| match (need.terrain, self.get(at)) {
            (Terrain::Shallows, old) => old == Terrain::Water,
            (new, old @ (Terrain::Grass | Terrain::Tree)) => {
                new != old && cells_apart(at, start) > GLADE
            }
            _ => false,
        };
        let mut places: Vec<_> = near.into_iter().filter(can_become_it).collect();
        let likelihood = |&&at: &&Pos| match need.terrain {
            Terrain::Rock | Terrain::Ore => self.height.at(at),
            Terrain::Shallows | Terrain::Sand | Terrain::Mint => 1000 - self.height.at(at),
            Terrain::Soil => 1000 - self.damp.at(at),
            Terrain::BerryBush => 1000 - self.damp.at(at).abs_diff(600),
            _ => self.damp.at(at),
        };
        let Some(&centre) = places.iter().max_by_key(likelihood) else { return };
        let dice = &mut self.dice;
        places.sort_by_cached_key(|&at| {
            squared_distance(at, centre) * (1 + dice.below(need.scatter)).pow(2)
        });
        for &at in places.iter().take(need.cells.saturating_sub(present)) {
            self.set(at, need.terrain);
        }
    }

    fn print(&self, seed: u64, setting: Setting, start: Pos) -> String {
        let (english, polish) = match setting {
            Setting::Gentle => ("A gentle", "Łagodny"),
            Setting::Hard => ("A hard", "Surowy"),
        };
        let mut file = format!(
            "# title: {english} year in the wild, seed {seed}\n\
             # title-pl: {polish} rok w dziczy, ziarno {seed}\n\
             # hint: Eat, and have a fire before night. Winter needs a house, a fenced field and a store.\n\
             # hint-pl: Jedz i rozpal ogień przed nocą. Na zimę trzeba domu, ogrodzonego pola i zapasów.\n\
             {};{}\n",
            SIZE.width, SIZE.height
        );
        for row in self.cells.chunks(SIZE.width.into()) {
            file.extend(row.iter().flat_map(|cell| [char::from(cell.symbol()), ';']));
            file.pop();
            file.push('\n');
        }
        let _ = writeln!(file, "{};{} {CARRY_LIMIT}\nRok {setting}", start.column, start.row);
        for (code, right) in KIT {
            let _ = writeln!(
                file,
                "{code} {};{}",
                start.column.saturating_add_signed(right),
                start.row
            );
        }
        file
    }
}
