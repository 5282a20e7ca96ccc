//! The lines below the board: the start, items, standing segments, goals and the year.
//!
//! A number that is out of range is reported but kept, so that the editor can show and correct it.

use super::words::{is_name, words};
use crate::{
    Pos, Reason,
    level::Problems,
    osadnik::{
        achievements::{AimId, Goal},
        edges::LARGEST_ENCLOSURE,
        item::MAX_ITEMS,
        measure::{Mass, Quality, decimal},
        names::{Dir, Kind},
        rulebook::Feat,
        year::{Setting, numbers},
    },
    reason,
    text::{Cell, Line},
};
use strum::VariantArray;

pub(super) const GOAL_CODE: &str = "Cel";
pub(super) const YEAR_CODE: &str = "Rok";
const MAX_TIMES: u32 = 1000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Start {
    pub at: Pos,
    /// In kg.
    pub limit: f64,
}

impl Start {
    /// A limit above all that a world can hold means the same as that.
    pub(super) fn limit(self) -> Mass {
        Mass::from(self.limit).min(Mass(Mass::MOST.0 * MAX_ITEMS as u64))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Entry {
    Thing(Thing),
    Goal(Goal),
    Year(YearLine),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct YearLine {
    pub setting: Setting,
    /// The day of the year on which the game begins.
    pub day: Option<u32>,
}

/// An item, or with a `side` a segment that already stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Thing {
    pub kind: Kind,
    pub at: Pos,
    /// A container's capacity, or a divisible item's mass.
    pub kg: Option<f64>,
    pub quality: Option<f64>,
    pub side: Option<Dir>,
}

pub(super) fn no_start() -> Reason {
    reason!(
        "no-start-line",
        "after the rows comes the start's column and row, and the carry limit, as in 6;3 35"
    )
}

pub(super) fn is_goal(words: &[Cell]) -> bool {
    words.first().is_some_and(|word| word.text.eq_ignore_ascii_case(GOAL_CODE))
}

pub(super) fn is_year(words: &[Cell]) -> bool {
    words.first().is_some_and(|word| word.text.eq_ignore_ascii_case(YEAR_CODE))
}

pub(super) fn start(line: Line, problems: &mut Problems) -> Option<Start> {
    let words = words(line);
    let [column, row, limit, ref rest @ ..] = words[..] else {
        return report(problems, line.whole(), no_start);
    };
    let at = position(column, row, problems);
    let kg = decimal(limit.text);
    if kg.is_none_or(|kg| Mass::from(kg) == Mass::ZERO) {
        problems.add(|| {
            limit.problem(reason!(
                "bad-limit",
                "the carry limit is a positive number, not \"{found}\"",
                found = limit.excerpt()
            ))
        });
    }
    if let Some(&extra) = rest.iter().find(|word| !is_unit(word)) {
        return unexpected(problems, extra);
    }
    Some(Start { at: at?, limit: kg? })
}

pub(super) fn entry(line: Line, problems: &mut Problems) -> Option<Entry> {
    let words = words(line);
    if is_goal(&words) {
        return goal(&words, problems).map(Entry::Goal);
    }
    if is_year(&words) {
        return Some(Entry::Year(year(&words[1..], problems)));
    }
    let (code, rest) = words.split_at(words.iter().take_while(|word| is_name(word)).count());
    let (Some(&first), &[column, row, ref extras @ ..]) = (code.first(), rest) else {
        return report(problems, line.whole(), || {
            reason!("bad-item-line", "an item is written as its code, column and row, as in S 5;3")
        });
    };
    let code: String = code.iter().map(|word| word.text).collect();
    let has_code =
        |kind: &Kind| kind.spec().code.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(&code));
    let kind = Kind::VARIANTS.iter().copied().find(has_code).or_else(|| {
        report(problems, first, || {
            let found = Cell { text: &code, ..first }.excerpt();
            reason!("unknown-item", "\"{found}\" is not the code of an item", found = found)
        })
    });
    let at = position(column, row, problems);
    let mut thing = Thing { kind: kind?, at: Pos::new(0, 0), kg: None, quality: None, side: None };
    thing.read_extras(extras, problems);
    Some(Entry::Thing(Thing { at: at?, ..thing }))
}

impl Thing {
    fn read_extras(&mut self, words: &[Cell], problems: &mut Problems) {
        let mut words = words.iter().copied();
        while let Some(word) = words.next() {
            if word.text.eq_ignore_ascii_case("q") && self.quality.is_none() {
                self.quality =
                    read_quality(words.next().unwrap_or(Cell { text: "", ..word }), problems);
            } else if !is_name(&word) && self.kg.is_none() {
                self.kg = self.read_mass(word, problems);
            } else if let (Ok(side), None) = (word.text.parse(), self.side)
                && Kind::SEGMENTS.contains(&self.kind)
            {
                self.side = Some(side);
            } else if !is_unit(&word) {
                unexpected::<()>(problems, word);
                return;
            }
        }
    }

    fn read_mass(&self, word: Cell, problems: &mut Problems) -> Option<f64> {
        let (kind, kg) = (self.kind, decimal(word.text));
        if !kind.is_divisible() && kind.spec().capacity.is_none() {
            problems.add(|| {
                word.problem(reason!(
                    "fixed-mass",
                    "the {kind} takes no mass or count; give each its own line",
                    kind = kind
                ))
            });
        } else if !kg.is_some_and(|kg| Mass::from(kg).is_valid()) {
            problems.add(|| {
                word.problem(reason!(
                    "bad-mass",
                    "a mass or capacity is from 0.000001 to {most} kg, not \"{found}\"",
                    most = Mass::MOST,
                    found = word.excerpt()
                ))
            });
        }
        kg
    }

    pub(super) fn quality(self) -> Quality {
        self.quality.map_or(Quality::BEST, |points| Quality::from(points).max(Quality(1)))
    }
}

fn read_quality(word: Cell, problems: &mut Problems) -> Option<f64> {
    let points = decimal(word.text);
    if !points.is_some_and(|points| 0.0 < points && points <= 100.0) {
        problems.add(|| {
            word.problem(reason!(
                "bad-quality",
                "a quality is above 0 and up to 100, not \"{found}\"",
                found = word.excerpt()
            ))
        });
    }
    points
}

fn position(column: Cell, row: Cell, problems: &mut Problems) -> Option<Pos> {
    let [column, row] = [column, row].map(|word| {
        word.text.parse().ok().or_else(|| {
            report(problems, word, || {
                reason!(
                    "bad-position",
                    "a column or row is a whole number on the board, not \"{found}\"",
                    found = word.excerpt()
                )
            })
        })
    });
    Some(Pos::new(column?, row?))
}

fn goal(words: &[Cell], problems: &mut Problems) -> Option<Goal> {
    let name = words.get(1).copied().unwrap_or(Cell { text: "", ..words[0] });
    let Some(aim) = AimId::named(name.text) else {
        return report(problems, name, || {
            reason!(
                "unknown-goal",
                "\"{found}\" is no entry of the journal",
                found = name.excerpt()
            )
        });
    };
    let once = Goal { aim, times: 1, done: 0, cells: None, at: None };
    if aim.has_size() {
        return sized_goal(once, &words[2..], problems);
    }
    let most = if matches!(aim.feat(), Feat::Do(_) | Feat::Live(_)) { MAX_TIMES } else { 1 };
    let times = match words[2..] {
        [] => 1,
        [word] => count(word, most, problems, || {
            reason!(
                "bad-goal-count",
                "this goal's count is a whole number up to {most}, not \"{found}\"",
                most = most,
                found = word.excerpt()
            )
        })?,
        [_, extra, ..] => return unexpected(problems, extra),
    };
    Some(Goal { times, ..once })
}

/// The words after the name are the fewest cells, a cell that must be inside, or both.
fn sized_goal(goal: Goal, words: &[Cell], problems: &mut Problems) -> Option<Goal> {
    let (size, place) = match *words {
        [] => (None, None),
        [size] => (Some(size), None),
        [column, row] => (None, Some((column, row))),
        [size, column, row] => (Some(size), Some((column, row))),
        [_, _, _, extra, ..] => return unexpected(problems, extra),
    };
    let most = LARGEST_ENCLOSURE as u32;
    let cells = size.and_then(|word| {
        count(word, most, problems, || {
            reason!(
                "bad-goal-size",
                "this goal's size is a whole number of cells up to {most}, not \"{found}\"",
                most = most,
                found = word.excerpt()
            )
        })
    });
    let at = place.and_then(|(column, row)| position(column, row, problems));
    // Any house has one cell, so `Cel house 1` is the same goal as `Cel house`.
    Some(Goal { cells: cells.filter(|&cells| cells != 1), at, ..goal })
}

/// The words after the code are a setting, a day, or both. A line with mistakes still counts, so
/// that the things of a year are not reported too.
fn year(words: &[Cell], problems: &mut Problems) -> YearLine {
    let mut words = words.iter().copied().peekable();
    let setting = words.next_if(is_name).and_then(|word| {
        word.text.parse().ok().or_else(|| {
            report(problems, word, || {
                let found = word.excerpt();
                reason!("bad-setting", "a year is gentle or hard, not \"{found}\"", found = found)
            })
        })
    });
    let most = numbers().calendar.year_days();
    let day = words.next().and_then(|word| {
        count(word, most, problems, || {
            reason!(
                "bad-day",
                "a year begins on a day from 1 to {most}, not \"{found}\"",
                most = most,
                found = word.excerpt()
            )
        })
    });
    if let Some(extra) = words.next() {
        unexpected::<()>(problems, extra);
    }
    YearLine { setting: setting.unwrap_or_default(), day }
}

/// A whole number, which is reported unless it is from 1 to `most`.
fn count(
    word: Cell,
    most: u32,
    problems: &mut Problems,
    reason: impl FnOnce() -> Reason,
) -> Option<u32> {
    let number = word.text.parse().ok();
    if !number.is_some_and(|number| (1..=most).contains(&number)) {
        problems.add(|| word.problem(reason()));
    }
    number
}

fn is_unit(word: &Cell) -> bool {
    word.text.eq_ignore_ascii_case("kg")
}

fn unexpected<T>(problems: &mut Problems, word: Cell) -> Option<T> {
    report(problems, word, || {
        reason!("unexpected-word", "\"{found}\" has no meaning here", found = word.excerpt())
    })
}

/// Records a problem, and gives `None` in place of the value that could not be read.
fn report<T>(problems: &mut Problems, word: Cell, reason: impl FnOnce() -> Reason) -> Option<T> {
    problems.add(|| word.problem(reason()));
    None
}
