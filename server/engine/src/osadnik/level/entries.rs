//! The lines below the board: the start, items, standing segments and goals.
//!
//! A number that is out of range is reported but kept, so that the editor can show and correct it.

use super::words::{is_name, words};
use crate::{
    Pos, Reason,
    level::Problems,
    osadnik::{
        achievements::{AimId, Goal},
        item::MAX_ITEMS,
        measure::{Mass, Quality, decimal},
        names::{Dir, Kind},
        rulebook::Feat,
    },
    reason,
    text::{Cell, Line},
};
use strum::VariantArray;

pub(super) const GOAL_CODE: &str = "Cel";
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
    let most = if matches!(aim.feat(), Feat::Do(_)) { MAX_TIMES } else { 1 };
    let times = match words[2..] {
        [] => 1,
        [word] => {
            let times = word.text.parse().ok();
            if !times.is_some_and(|times| (1..=most).contains(&times)) {
                problems.add(|| {
                    word.problem(reason!(
                        "bad-goal-count",
                        "this goal's count is a whole number up to {most}, not \"{found}\"",
                        most = most,
                        found = word.excerpt()
                    ))
                });
            }
            times?
        }
        [_, extra, ..] => return unexpected(problems, extra),
    };
    Some(Goal { aim, times, done: 0 })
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
