//! What a player sends, and what he sees besides cells.

use crate::{Pos, keyed};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A collector's move. For a flyer each of the three jumps is a step up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Move {
    Left,
    Right,
    Jump,
    JumpLeft,
    JumpRight,
    Wait,
}

/// -1 is left and 1 is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(into = "i16", try_from = "i16")]
#[ts(type = "-1 | 1")]
pub enum Side {
    Left = -1,
    Right = 1,
}

impl From<Side> for i16 {
    fn from(side: Side) -> Self {
        side as Self
    }
}

impl TryFrom<i16> for Side {
    type Error = &'static str;

    fn try_from(columns: i16) -> Result<Self, Self::Error> {
        match columns {
            -1 => Ok(Self::Left),
            1 => Ok(Self::Right),
            _ => Err("a side is -1 or 1"),
        }
    }
}

/// `X` is an eater, `Z` a killer and `Y` a bomber.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub enum TrollKind {
    #[serde(rename = "X")]
    Eater,
    #[serde(rename = "Z")]
    Killer,
    #[serde(rename = "Y")]
    Bomber,
}

/// What a player knows of himself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct You {
    /// Missing while he is dead or out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub(super) at: Option<Pos>,
    pub(super) score: u32,
    /// The lives in reserve: a death at 0 puts him out.
    pub(super) lives: u32,
    /// His next jump will be high.
    pub(super) high_jump: bool,
    /// The turns of flight left, or 0 on foot.
    pub(super) flight: u32,
    /// He has no life left, and watches.
    pub(super) out: bool,
}

keyed!(You { at, score, lives, high_jump, flight, out });

/// A troll in the window. Its id stays the same for the whole level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(type = "[column: number, row: number, symbol: TrollKind, id: number, facing: Side]")]
pub struct VisibleTroll(
    pub(super) u16,
    pub(super) u16,
    pub(super) TrollKind,
    pub(super) u16,
    pub(super) Side,
);

/// An armed mine in the window. It shows 5 right after arming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(type = "[column: number, row: number, turns_left: number]")]
pub struct Fuse(pub(super) u16, pub(super) u16, pub(super) u32);

/// From a teleport to its target, or from a detonator to a bomb within its reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Link {
    pub(super) from: Pos,
    pub(super) to: Pos,
    /// False while a teleport's target is solid.
    pub(super) works: bool,
}

/// What will regrow in a cell, or a bomber's next bomb. At 0 turns it waits for the cell to be free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(type = "[column: number, row: number, symbol: string, turns_left: number]")]
pub struct Coming(pub(super) u16, pub(super) u16, pub(super) char, pub(super) u32);

/// What is in the window besides cells and collectors.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Scene {
    /// In the order of the level file.
    pub(super) trolls: Vec<VisibleTroll>,
    /// In reading order.
    pub(super) fuses: Vec<Fuse>,
    /// Only in a puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub(super) links: Option<Vec<Link>>,
    /// Only in a puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub(super) coming: Option<Vec<Coming>>,
}

keyed!(Scene { trolls, fuses, links, coming });

#[test]
fn generated_types_are_fresh() {
    use super::event::{Cause, Event, Mover};
    let types = crate::typescript![
        Move,
        Side,
        TrollKind,
        You,
        VisibleTroll,
        Fuse,
        Link,
        Coming,
        Scene,
        Mover,
        Cause,
        Event
    ];
    let types = types.replacen('\n', "\n\nimport type { PlayerId, Pos } from \"./engine\";\n", 1);
    expect_test::expect_file!["../../../../client-web/src/generated/zbieracz.ts"].assert_eq(&types);
}
