//! Which file of `levels/zbieracz-daily/` is which day's puzzle.
//!
//! Invariant: a day's puzzle never changes. So neither these numbers nor the files' boards may.

use super::{Day, PACK};
use crate::features::catalogue::builtin_file;
use bytes::Bytes;

/// The files are numbered from 1, and go through the weekdays from a Monday.
const FILES: i64 = 366;
/// Monday, 2026-11-30, has the first file.
pub(super) const FIRST_DAY: Day = Day(20_787);
/// Earlier days repeat only these first weeks, or they would show the puzzles that are to come.
const WEEKS_REPEATED_BACKWARDS: i64 = 3;
/// 2000-01-01. Each day that is asked for is stored, so there must be an earliest one.
const EARLIEST_DAY: Day = Day(10_957);

/// Each weekday goes round its own files, so that Monday stays the easiest and Sunday the hardest.
fn number_of(day: Day) -> i64 {
    let (week, weekday) = ((day.0 - FIRST_DAY.0).div_euclid(7), day.weekday());
    let weeks = if week < 0 { WEEKS_REPEATED_BACKWARDS } else { (FILES - weekday + 6) / 7 };
    7 * week.rem_euclid(weeks) + weekday + 1
}

pub(super) fn file_of(day: Day) -> Option<Bytes> {
    builtin_file(&format!("{PACK}/{:03}.txt", number_of(day))).filter(|_| day >= EARLIEST_DAY)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    fn numbers(days: std::ops::Range<i64>) -> impl Iterator<Item = i64> {
        days.map(|days| number_of(Day(FIRST_DAY.0 + days)))
    }

    #[test]
    fn every_file_is_used_before_any_comes_again() {
        assert_eq!(
            [FIRST_DAY, EARLIEST_DAY].map(|day| day.to_string()),
            ["2026-11-30", "2000-01-01"]
        );
        assert!(numbers(0..FILES).eq(1..=FILES));
        assert_eq!(
            Vec::from_iter(numbers(364..378)),
            [365, 366, 3, 4, 5, 6, 7, 1, 2, 10, 11, 12, 13, 14]
        );
    }

    #[test]
    fn a_file_always_comes_on_its_own_weekday() {
        let days = (-1000..20_000).map(|days| Day(FIRST_DAY.0 + days));
        assert!(days.into_iter().all(|day| (number_of(day) - 1) % 7 == day.weekday()));
    }

    #[test]
    fn days_before_the_first_give_no_later_puzzle_away() {
        assert_eq!(BTreeSet::from_iter(numbers(-10_000..0)), BTreeSet::from_iter(1..=21));
    }
}
