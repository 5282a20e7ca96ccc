//! Days of the calendar. A day is the same date in every time zone, so it lasts 50 hours.

use std::{
    fmt,
    time::{Duration, SystemTime},
};

const HOUR: i64 = 60 * 60;
const DAY: i64 = 24 * HOUR;
/// Clocks on Earth are from 12 hours behind UTC to 14 hours ahead of it.
const MOST_BEHIND: i64 = 12 * HOUR;
const MOST_AHEAD: i64 = 14 * HOUR;

/// Counted from 1970-01-01. All times here are Unix seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub(super) i64);

impl Day {
    /// Reads `YYYY-MM-DD`, and no other spelling.
    pub fn parse(date: &str) -> Option<Self> {
        let midnight = humantime::parse_rfc3339(&format!("{date}T00:00:00Z")).ok()?;
        let seconds = midnight.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs();
        Some(Self(seconds as i64 / DAY)).filter(|day| day.to_string() == date)
    }

    /// Whether it has begun anywhere on Earth.
    pub fn has_begun(self, now: i64) -> bool {
        now >= self.0 * DAY - MOST_AHEAD
    }

    /// When it is over everywhere.
    pub fn end(self) -> i64 {
        (self.0 + 1) * DAY + MOST_BEHIND
    }

    pub fn previous(self) -> Self {
        Self(self.0 - 1)
    }

    /// From 0 for Monday to 6 for Sunday.
    pub fn weekday(self) -> i64 {
        // 1970 began on a Thursday.
        (self.0 + 3).rem_euclid(7)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let midnight = SystemTime::UNIX_EPOCH + Duration::from_secs((self.0 * DAY) as u64);
        f.write_str(&humantime::format_rfc3339_seconds(midnight).to_string()[..10])
    }
}

#[test]
fn a_day_has_one_spelling() {
    assert_eq!(Day::parse("2028-02-29").unwrap().to_string(), "2028-02-29");
    for other in
        ["2027-02-29", "2027-1-05", "05-01-2027", "2027-01-05T00:00:00Z", "ż", "1969-12-31"]
    {
        assert_eq!(Day::parse(other), None, "{other}");
    }
}

#[test]
fn a_day_lasts_from_its_first_midnight_on_earth_to_its_last() {
    let at = |time| humantime::parse_rfc3339(time).unwrap().duration_since(SystemTime::UNIX_EPOCH);
    let at = |time| at(time).unwrap().as_secs() as i64;
    let sunday = Day::parse("2026-12-27").unwrap();
    assert!(!sunday.has_begun(at("2026-12-26T09:59:59Z")));
    assert!(sunday.has_begun(at("2026-12-26T10:00:00Z")));
    assert_eq!((sunday.end(), sunday.weekday()), (at("2026-12-28T12:00:00Z"), 6));
}
