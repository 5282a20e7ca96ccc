//! Why a move can't be made. Offers try many moves, so the words are put together only when needed.

use super::{
    check::LONGEST_WAIT,
    item::{MAX_ITEMS, MAX_NESTING},
    measure::Mass,
    names::{Kind, Skill, Terrain},
    rulebook::Amount,
    year::numbers,
};
use crate::{Reason, reason};

#[derive(Clone, Copy, Debug)]
pub(super) enum Refusal {
    NotPlaying,
    Incomplete { key: &'static str },
    BoardEnds,
    DeepWater,
    Barred(Kind),
    BadWait,
    WaitInRealTime,
    WaitInCompany,
    TimeEnds,

    NotAtHand,
    WrongItem(Kind),
    BadAmount,
    NoAmount,
    Indivisible(Kind),
    NotThatMuch(Amount),
    TooHeavy { by: Mass },
    NoRoom { container: Kind, by: Mass },
    AlreadyThere(Kind),
    IntoItself,
    TooDeep,
    WorldFull,

    NeedsContainer,
    PackedAway(Kind),
    Full(Kind),
    NotEmpty(Kind),
    Empty(Kind),
    NoWaterNear,

    NeedsTerrain(Terrain),
    NeedsTool(Kind),
    NeedsStation(Kind),
    NeedsMore(Amount),
    NeedsOnGround(Amount),
    NeedsSkill(Skill, u8),
    NeedsFire,
    FireBurns,
    FireRoars,
    EdgeTaken(Kind),
    EdgeBare,
    NotWorn(Kind),

    NeedsYear,
    Collapsed,
    NotInWinter,
    NotNeeded,
    NeedsHouse,
    NotNight,
    NoAnimalNear,
    NobodyDown,
}

impl From<Refusal> for Reason {
    #[rustfmt::skip] // It reads best as a table.
    fn from(refusal: Refusal) -> Self {
        use Refusal::*;
        match refusal {
            NotPlaying => reason!("not-settled", "you are not playing on this board"),
            Incomplete { key } => reason!("move-lacks-key", "this move needs \"{key}\"", key = key),
            BoardEnds => reason!("board-ends", "the board ends there"),
            DeepWater => reason!("deep-water", "you can't walk on water"),
            Barred(kind) => reason!("barred", "a {kind} is in the way", kind = kind),
            BadWait => reason!("bad-wait", "a wait is from 1 to {most} turns", most = LONGEST_WAIT),
            WaitInRealTime => reason!("wait-in-real-time", "real time can't be hurried"),
            WaitInCompany => reason!("wait-in-company", "you can't skip turns while others are playing"),
            TimeEnds => reason!("time-ends", "this world has no turns left"),

            NotAtHand => reason!("not-at-hand", "that item is neither carried nor on this cell"),
            WrongItem(kind) => reason!("wrong-item", "the {kind} is no good for that", kind = kind),
            BadAmount => reason!("bad-amount", "an amount is at least a milligram"),
            NoAmount => reason!("no-amount", "this move takes no amount"),
            Indivisible(kind) => reason!("indivisible", "the {kind} can't be divided", kind = kind),
            NotThatMuch(Amount { kind, kg }) => reason!("not-that-much", "there is only {kg} kg of that {kind}", kind = kind, kg = kg),
            TooHeavy { by } => reason!("too-heavy", "that is {kg} kg more than you can carry", kg = by),
            NoRoom { container, by } => reason!("no-room-inside", "that is {kg} kg more than the {kind} holds", kind = container, kg = by),
            AlreadyThere(kind) => reason!("already-there", "the {kind} is already there", kind = kind),
            IntoItself => reason!("into-itself", "a container can't go inside itself"),
            TooDeep => reason!("nested-too-deep", "containers nest at most {most} deep", most = MAX_NESTING),
            WorldFull => reason!("world-full", "the world holds at most {most} items", most = MAX_ITEMS),

            NeedsContainer => reason!("needs-container", "needs a container"),
            PackedAway(kind) => reason!("packed-away", "take the {kind} out first", kind = kind),
            Full(kind) => reason!("container-full", "the {kind} is already full", kind = kind),
            NotEmpty(kind) => reason!("container-not-empty", "the {kind} must be empty", kind = kind),
            Empty(kind) => reason!("container-empty", "the {kind} is empty", kind = kind),
            NoWaterNear => reason!("no-water-near", "needs water beside you, with no wall or fence between"),

            NeedsTerrain(terrain) => reason!("needs-terrain", "needs a cell of {terrain}", terrain = terrain),
            NeedsTool(kind) => reason!("needs-tool", "needs the {kind} in your load", kind = kind),
            NeedsStation(kind) => reason!("needs-station", "needs the {kind} here", kind = kind),
            NeedsMore(Amount { kind, kg }) if kind.is_divisible() => reason!("needs-more-kg", "needs {kg} kg more {kind}", kind = kind, kg = kg),
            NeedsMore(short) => plural(reason!("needs-more", "needs {count} more {kind}", kind = short.kind, count = short.count()), short),
            NeedsOnGround(short) => plural(reason!("needs-more-on-ground", "only the ground counts: needs {count} more {kind}", kind = short.kind, count = short.count()), short),
            NeedsSkill(skill, level) => reason!("needs-skill", "needs {skill} at level {level}", skill = skill, level = level),
            NeedsFire => reason!("needs-fire", "needs a fire here"),
            FireBurns => reason!("fire-burns", "a fire already burns here"),
            FireRoars => reason!("fire-roars", "the fire can't take that much"),
            EdgeTaken(kind) => reason!("edge-taken", "a {kind} already stands there", kind = kind),
            EdgeBare => reason!("edge-bare", "nothing stands there"),
            NotWorn(kind) => reason!("not-worn", "the {kind} needs no repair yet", kind = kind),

            NeedsYear => reason!("needs-year", "that belongs to a year in the wild, and this level has no Rok line"),
            Collapsed => reason!("collapsed", "you have collapsed, and can only wait for a friend"),
            NotInWinter => reason!("not-in-winter", "that can't be done in winter"),
            NotNeeded => reason!("not-needed", "you don't need that now"),
            NeedsHouse => reason!("needs-house", "needs a house of at least {cells} cells, closed by walls and a gate", cells = numbers().smallest_house),
            NotNight => reason!("not-night", "you can sleep from dusk until dawn"),
            NoAnimalNear => reason!("no-animal-near", "no animal is within reach"),
            NobodyDown => reason!("nobody-down", "there is nobody here whom you can revive"),
        }
    }
}

/// For a message that ends with the name of what is lacking.
fn plural(mut reason: Reason, short: Amount) -> Reason {
    if short.count() > 1 && !matches!(short.kind, Kind::Iron | Kind::Steel | Kind::Mint) {
        reason.message.push('s');
    }
    reason
}
