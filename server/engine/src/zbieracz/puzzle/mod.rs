//! Puzzles: small levels with one idea, which the solver has checked.

mod generator;
mod inspection;
mod random_play;

use crate::Size;
pub use inspection::{Flaw, Inspection};

/// The largest board of a puzzle. A phone shows it whole.
const LARGEST: Size = Size { width: 16, height: 14 };

pub(super) fn fits(size: Size) -> bool {
    size.width <= LARGEST.width && size.height <= LARGEST.height
}
