//! Why an order goes no further.

use crate::{
    Reason,
    osadnik::{
        names::{Kind, Terrain},
        refusal::Refusal,
        year::Threat,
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
    /// It needs this terrain, and he has seen only what will grow into it.
    Growing(Terrain),
    /// It needs another time of the day or of the year.
    NotYet,
    NoFood,
    Danger(Threat),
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
        use Stop::*;
        matches!(self, Lacks(_) | LacksTerrain(_) | NoFood | NoWay | NoSite)
    }

    /// Whether waiting might help.
    pub fn needs_time(self) -> bool {
        use Refusal::{NotInWinter, NotNeeded, NotNight};
        use Stop::*;
        matches!(self, Growing(_) | NotYet | Refused(NotInWinter | NotNeeded | NotNight))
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
            Growing(terrain) => reason!("order-growing", "the {terrain} is still growing", terrain = terrain),
            NotYet => reason!("order-not-yet", "the time for that has not come"),
            NoFood => reason!("order-no-food", "you have seen nothing to eat within reach"),
            Danger(danger) => reason!("order-danger", "you have stopped, because of a danger: {danger}", danger = danger),
            NoWay => reason!("order-no-way", "you know no way there"),
            NoSite => reason!("order-no-site", "you have seen no place for that"),
            TooLong => reason!("order-too-long", "that is too much to plan at once"),
            Refused(refusal) => refusal.into(),
        }
    }
}
