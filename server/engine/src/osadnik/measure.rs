//! Mass and quality: whole numbers inside, decimals in files and frames.

use serde::{Deserialize, Serialize};
use std::{fmt, iter::Sum, ops};
use ts_rs::TS;

/// Kilograms, exact to the milligram.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
#[serde(from = "f64", into = "f64")]
#[ts(type = "number")]
pub struct Mass(pub(super) u64);

impl Mass {
    pub(super) const ZERO: Self = Self(0);
    /// The greatest mass of one item. It is low enough that a world's total can't overflow.
    pub(super) const MOST: Self = Self(1_000_000 * Self::KG);
    pub(super) const KG: u64 = 1_000_000;

    pub(super) fn is_valid(self) -> bool {
        Self::ZERO < self && self <= Self::MOST
    }
}

/// A negative number becomes zero and a huge one saturates; [`Mass::is_valid`] rejects both.
impl From<f64> for Mass {
    fn from(kg: f64) -> Self {
        Self((kg * Self::KG as f64).round() as u64)
    }
}

impl From<Mass> for f64 {
    fn from(mass: Mass) -> Self {
        mass.0 as f64 / Mass::KG as f64
    }
}

impl fmt::Display for Mass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

impl ops::Add for Mass {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// Stops at zero, so `needed - present` is what is lacking.
impl ops::Sub for Mass {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for Mass {
    fn sum<I: Iterator<Item = Self>>(masses: I) -> Self {
        masses.fold(Self::ZERO, ops::Add::add)
    }
}

/// Above 0 and up to 100, exact to a thousandth.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
#[serde(from = "f64", into = "f64")]
#[ts(type = "number")]
pub struct Quality(pub(super) u32);

impl Quality {
    pub(super) const ZERO: Self = Self(0);
    pub(super) const BEST: Self = Self::points(100);

    pub(super) const fn points(points: u32) -> Self {
        Self(points * 1000)
    }

    /// In whole points, rounded up.
    pub(super) fn whole(self) -> u32 {
        self.0.div_ceil(1000)
    }

    /// The nearest quality that an item can have.
    pub(super) fn clamped(thousandths: u64) -> Self {
        Self(thousandths.clamp(1, Self::BEST.0.into()) as u32)
    }

    /// Weighted by mass and rounded down, so that mixing never improves the whole.
    pub(super) fn mean(parts: impl IntoIterator<Item = (Mass, Self)>) -> Option<Self> {
        let (mut mass, mut weighted) = (0u128, 0u128);
        for (part, quality) in parts {
            mass += u128::from(part.0);
            weighted += u128::from(part.0) * u128::from(quality.0);
        }
        weighted.checked_div(mass).map(|mean| Self(mean as u32))
    }

    pub(super) fn is_valid(self) -> bool {
        Self::ZERO < self && self <= Self::BEST
    }
}

impl From<f64> for Quality {
    fn from(points: f64) -> Self {
        Self((points * 1000.0).round() as u32)
    }
}

impl From<Quality> for f64 {
    fn from(quality: Quality) -> Self {
        f64::from(quality.0) / 1000.0
    }
}

/// A number as people type it, with a decimal point or comma.
pub(super) fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
