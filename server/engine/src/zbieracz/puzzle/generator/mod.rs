//! Makes a puzzle from a seed, by changing random caves a little at a time and keeping the better.
//!
//! Invariant: effort is counted in states and never timed, and all points are whole numbers, so a
//! seed gives the same file on every machine.

mod cave;
mod changes;
mod family;
mod graph;
mod judge;
mod marks;
mod model;
#[cfg(test)]
mod tests;
mod tidiness;
mod words;

use crate::zbieracz::cell::Cell;
use crate::{Flaw, LevelText, Zbieracz};
use cave::{Cave, Piece, pos};
use changes::Changer;
use family::{FAMILIES, Family, RUBY};
use judge::{Bar, Judge, Judged};
use model::Model;
use std::{cmp::Reverse, ops::RangeInclusive};

/// What a difficulty asks of a puzzle.
#[derive(Clone)]
struct Demands {
    /// The fewest deeds of any winning line. The search aims at the end of the range.
    deeds: RangeInclusive<u8>,
    /// The same for the doubt along the simplest line. See `Judge::doubt`.
    doubt: RangeInclusive<u32>,
    /// How many tricks earn points.
    tricks: usize,
    /// The usual width and height of a new cave.
    size: (u8, u8),
    /// A cave with more states is dropped. With gems it may have twice as many.
    most_states: u16,
    /// The states to explore in one hundredth of an attempt.
    effort: u64,
}

#[rustfmt::skip]
const DEMANDS: [Demands; 7] = [
    Demands { deeds: 3..=3, doubt: 6..=14, tricks: 2, size: (11, 10), most_states: 2500, effort: 30_000 },
    Demands { deeds: 4..=4, doubt: 10..=20, tricks: 2, size: (11, 10), most_states: 3000, effort: 40_000 },
    Demands { deeds: 5..=5, doubt: 14..=26, tricks: 3, size: (12, 10), most_states: 3500, effort: 55_000 },
    Demands { deeds: 6..=6, doubt: 18..=34, tricks: 3, size: (12, 11), most_states: 4000, effort: 70_000 },
    Demands { deeds: 6..=7, doubt: 22..=42, tricks: 4, size: (12, 11), most_states: 5000, effort: 80_000 },
    Demands { deeds: 7..=8, doubt: 26..=50, tricks: 4, size: (13, 11), most_states: 6000, effort: 90_000 },
    Demands { deeds: 8..=10, doubt: 30..=64, tricks: 5, size: (13, 12), most_states: 7000, effort: 100_000 },
];

impl Demands {
    /// Each attempt that fails lowers the least that is accepted, so that no seed takes long.
    fn of(difficulty: u8, family: &Family, attempt: u32) -> Self {
        let demands = DEMANDS[usize::from(difficulty) - 1].clone();
        let fewer = if family.is_intricate {
            [0, 0, 1, 1, 1, 2, 2][usize::from(difficulty) - 1]
        } else {
            0
        };
        let eased = (attempt - 1).min(3);
        let least_deeds = (demands.deeds.start() - fewer - eased as u8 / 2).max(3);
        let sixths_of_doubt = if family.is_intricate { 4 } else { 6 } - eased;
        Self {
            deeds: least_deeds..=demands.deeds.end() - fewer,
            doubt: demands.doubt.start() * sixths_of_doubt / 6..=*demands.doubt.end(),
            ..demands
        }
    }
}

/// How many caves take part in each stage of an attempt, and the hundredths that each gets.
const STAGES: [(usize, u64); 3] = [(12, 3), (4, 7), (1, 24)];
/// The hundredths for the last climb, when the gems are in place.
const LAST_CLIMB: u64 = 12;
/// A change may lose up to this many points at the start of a climb, and none at its end.
const TOLERANCE: u64 = 50;

impl Zbieracz {
    /// The difficulties of generated puzzles. The daily puzzles rise through them from Monday to
    /// Sunday.
    pub const DIFFICULTIES: RangeInclusive<u8> = 1..=DEMANDS.len() as u8;

    /// The level file of a puzzle that passes [`inspect_puzzle`](Self::inspect_puzzle). A
    /// difficulty outside [`DIFFICULTIES`](Self::DIFFICULTIES) counts as the nearest one.
    ///
    /// `progress` is told the number of the attempt, from 1, and how many hundredths of it are
    /// done. An attempt takes seconds, and most seeds need only one or two.
    pub fn generate_puzzle(
        seed: u64,
        difficulty: u8,
        progress: &mut dyn FnMut(u32, u64),
    ) -> String {
        let difficulty = difficulty.clamp(1, *Self::DIFFICULTIES.end());
        let family = &FAMILIES[(seed % FAMILIES.len() as u64) as usize];
        let mut changer = Changer::new(seed, difficulty.into(), family);
        let (mut number, mut nearest) = (0, None);
        loop {
            number += 1;
            let demands = &Demands::of(difficulty, family, number);
            let (judge, progress) =
                (Judge::new(family, demands.clone()), &mut |done| progress(number, done));
            let mut attempt = Attempt { demands, changer: &mut changer, judge, progress };
            if let Some(puzzle) = attempt.search(&mut nearest)
                && let Some(file) = attempt.print(&puzzle, family, seed, difficulty)
                && let Some(file) = approved(file, &puzzle.cave, family)
            {
                return file;
            }
        }
    }
}

/// The file, if it passes the inspection. One piece may have no part in the shortest lines: tidying
/// has kept it because it opens a dead end or closes an easier way, so it is named as a lure.
fn approved(file: String, cave: &Cave, family: &Family) -> Option<String> {
    let inspection = Zbieracz::inspect_puzzle(&LevelText::decode(file.as_bytes()).ok()?).ok()?;
    match inspection.flaws[..] {
        _ if inspection.can_be_walked => None,
        [] => Some(file),
        [Flaw::Clutter(at)]
            if cave
                .pieces
                .iter()
                .any(|&(piece, it)| Some(piece) != family.special && pos(it) == at) =>
        {
            Some(file.replace("# key:", &format!("# lure: {at}\n# key:")))
        }
        _ => None,
    }
}

struct Attempt<'a> {
    demands: &'a Demands,
    changer: &'a mut Changer,
    judge: Judge,
    progress: &'a mut dyn FnMut(u64),
}

impl Attempt<'_> {
    /// If its best cave is not enough, it is left in `nearest`, and competes in the next attempt.
    fn search(&mut self, nearest: &mut Option<Cave>) -> Option<Judged> {
        let mut caves =
            Vec::from_iter(nearest.take().and_then(|cave| self.judge.judge(cave, Bar::LOWEST)));
        let is_second_chance = !caves.is_empty();
        caves.resize_with(STAGES[0].0, || self.first_cave());
        for (count, hundredths) in STAGES {
            caves =
                caves.into_iter().take(count).map(|cave| self.climb(cave, hundredths)).collect();
            caves.sort_by_key(|cave| Reverse(rank(cave)));
        }
        let best = caves.into_iter().next()?;
        if !best.is_enough {
            *nearest = (!is_second_chance).then_some(best.cave);
            return None;
        }
        let best = self.tidy(best);
        let best = self.with_a_gem(best)?;
        let best = self.climb(best, LAST_CLIMB);
        Some(self.tidy(best))
    }

    /// A random cave that needs at least one deed.
    fn first_cave(&mut self) -> Judged {
        loop {
            let cave = self.changer.new_cave(self.demands.size.0, self.demands.size.1);
            if let Some(judged) = cave.and_then(|cave| self.judge.with_best_exit(cave, Bar::LOWEST))
            {
                return judged;
            }
        }
    }

    /// Makes random changes, and keeps those that lose no more than a falling tolerance. Returns
    /// the best cave that it has seen.
    fn climb(&mut self, mut current: Judged, hundredths: u64) -> Judged {
        let effort = hundredths * self.demands.effort;
        let (end, mut best) = (self.judge.effort + effort, current.clone());
        while let Some(left) = end.checked_sub(self.judge.effort) {
            let Some(cave) = self.changer.changed(&current.cave) else { continue };
            let tolerance = self.changer.below((TOLERANCE * left / effort) as usize + 1) as i32;
            // Looks alone can rule a change out, and cost far less to judge.
            if tidiness::untidiness(&cave) > tidiness::untidiness(&current.cave) + tolerance + 40 {
                continue;
            }
            let deeds =
                (current.deeds - u8::from(!current.is_enough)).clamp(1, *self.demands.deeds.end());
            let most_states = current.states.saturating_mul(2).saturating_add(600);
            let bar = Bar { deeds, points: current.points - tolerance, most_states };
            if let Some(judged) = self.judge.with_best_exit(cave, bar) {
                current = judged;
                if rank(&current) > rank(&best) {
                    best = current.clone();
                }
            }
            (self.progress)((self.judge.effort / self.demands.effort).min(100));
        }
        best
    }

    /// Takes away whatever the puzzle can do without.
    fn tidy(&mut self, mut puzzle: Judged) -> Judged {
        loop {
            let simpler = tidiness::simpler_caves(&puzzle.cave).into_iter();
            let bar = Bar { deeds: puzzle.deeds, points: puzzle.points, ..Bar::LOWEST };
            let mut judged = simpler.filter_map(|cave| self.judge.judge(cave, bar));
            match judged.find(|it| rank(it) > rank(&puzzle)) {
                Some(better) => puzzle = better,
                None => return puzzle,
            }
        }
    }

    /// Tries one more ruby in every free cell.
    fn with_a_gem(&mut self, puzzle: Judged) -> Option<Judged> {
        let cave = &puzzle.cave;
        let free = cave.spots().filter(|&at| !cave.is_wall(at) && cave.piece_in(at).is_none());
        let caves = free.filter_map(|at| {
            let mut cave = cave.clone();
            cave.pieces.push((RUBY, at));
            cave.arranged()
        });
        self.judge.wants_gem = true;
        let bar = Bar { deeds: puzzle.deeds, ..Bar::LOWEST };
        let judged = caves.chain([cave.clone()]).filter_map(|cave| self.judge.judge(cave, bar));
        judged.filter(|it| it.is_enough).max_by_key(rank)
    }

    /// `None` if the puzzle has no key piece.
    fn print(
        &mut self,
        puzzle: &Judged,
        family: &Family,
        seed: u64,
        difficulty: u8,
    ) -> Option<String> {
        let cave = &puzzle.cave;
        let may_be_key = |&index: &usize| {
            !matches!(
                cave.pieces[index].0,
                Piece::Start | Piece::EXIT | Piece::Cell(Cell::BrickWall)
            )
        };
        let key = (0..cave.pieces.len())
            .filter(may_be_key)
            .find(|&index| self.judge.is_unwinnable(&cave.without(index)))?;
        let [title, title_pl] = words::title(family, seed, seed / FAMILIES.len() as u64);
        let [spoiler, spoiler_pl] = words::spoiler(puzzle, &Model::new(cave)?);
        Some(format!(
            "# plansza generate zbieracz --seed {seed} --difficulty {difficulty}\n\
             # title: {title}\n# title-pl: {title_pl}\n\
             # spoiler: {spoiler}\n# spoiler-pl: {spoiler_pl}\n\
             # theme: {}\n# best: {}\n# undo: free\n# key: {}\n{}",
            family.theme,
            puzzle.shortest.len(),
            pos(cave.pieces[key].1),
            self.with_a_diamond(cave).print(),
        ))
    }

    /// The model knows only rubies. One that no blast can reach plays just like a diamond.
    fn with_a_diamond(&mut self, cave: &Cave) -> Cave {
        let mut richer = cave.clone();
        let mut rubies = richer.pieces.iter_mut().rev().filter(|(piece, _)| *piece == RUBY);
        if let Some((piece, _)) = rubies.find(|(_, at)| !self.judge.can_be_blasted(cave, *at)) {
            *piece = Piece::Cell(Cell::Diamond);
        }
        richer
    }
}

/// The better of two caves is the one that meets the demands, and then the one with more points.
fn rank(cave: &Judged) -> (bool, i32) {
    (cave.is_enough, cave.points)
}
