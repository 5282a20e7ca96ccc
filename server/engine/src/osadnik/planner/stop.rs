//! Why an order goes no further.

use crate::{
    Reason,
    osadnik::{
        names::{Kind, Terrain},
        refusal::Refusal,
    },
    reason,
};

pub(super) type Planned<T = ()> = Result<T, Stop>;

#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    Done,
    /// It asks for a count or an outline that is out of range.
    OutOfRange {
        most: u32,
    },
    Lacks(Kind),
    LacksTerrain(Terrain),
    NoWay,
    NoSite,
    /// The planner has used up its budget.
    TooLong,
    /// A move that it needs can't be made.
    Refused(Refusal),
}

impl Stop {
    /// Whether seeing more of the board might help.
    pub fn needs_exploring(self) -> bool {
        matches!(self, Self::Lacks(_) | Self::LacksTerrain(_) | Self::NoWay | Self::NoSite)
    }
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Stop> for Reason {
    #[rustfmt::skip] // It reads best as a table.
    fn from(stop: Stop) -> Self {
        use Stop::*;
        match stop {
            Done => reason!("order-done", "nothing is left to do"),
            OutOfRange { most } => reason!("bad-order", "a count, or a side of an outline, is from 1 to {most}", most = most),
            Lacks(kind) => reason!("order-lacks", "you have seen no {kind} within reach, and can't make any", kind = kind),
            LacksTerrain(terrain) => reason!("order-lacks-terrain", "you have seen no {terrain} within reach", terrain = terrain),
            NoWay => reason!("order-no-way", "you know no way there"),
            NoSite => reason!("order-no-site", "you have seen no place for that"),
            TooLong => reason!("order-too-long", "that is too much to plan at once"),
            Refused(refusal) => refusal.into(),
        }
    }
}
