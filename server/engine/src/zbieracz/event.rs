//! What happened in a turn, and how much of it a player could see.

use super::wire::{Side, TrollKind};
use crate::{PlayerId, Pos, Sight};
use serde::Serialize;
use ts_rs::TS;

/// Who or what an event is about: a collector, a troll by its id, or a loose thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(untagged)]
pub enum Mover {
    Collector {
        player: PlayerId,
    },
    Troll {
        troll: u16,
        symbol: TrollKind,
    },
    Thing {
        #[ts(type = r#""K" | "B""#)]
        thing: char,
    },
}

/// What killed. `stone` and `bomb` fell on the victim, and `wall` grew back over him.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Abyss,
    Killer,
    Blast,
    Stone,
    Bomb,
    Wall,
}

/// Something to animate. Events come in the order they happened, limited to what the player could
/// see. A jump or a collector's fall is split into several events if something happens on the way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// A move by one cell: sideways, or up for a flyer. A troll's step is sent only if a fall or
    /// a teleport follows it.
    Step {
        #[serde(flatten)]
        who: Mover,
        to: Pos,
    },
    /// `path` begins with the starting cell, and has no other if there was no room to rise.
    Jump {
        #[serde(flatten)]
        who: Mover,
        path: Vec<Pos>,
    },
    /// Straight down. One that ends in the abyss is followed by `death` or `vanish`.
    Fall {
        #[serde(flatten)]
        who: Mover,
        from: Pos,
        to: Pos,
    },
    /// `from` or `to` is left out if that cell is out of sight.
    Teleport {
        #[serde(flatten)]
        who: Mover,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        from: Option<Pos>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        to: Option<Pos>,
    },
    /// Loose things shift by one cell from the listed positions. The pusher's `step` comes next.
    Push {
        #[ts(type = r#"[column: number, row: number, symbol: "K" | "B"][]"#)]
        things: Vec<(u16, u16, char)>,
        by: Side,
    },
    /// A trophy is picked up.
    Take {
        player: PlayerId,
        at: Pos,
        #[ts(type = r#""1" | "2" | "3" | "4" | "5" | "6""#)]
        symbol: char,
    },
    /// A surprise turns into what it hid.
    Reveal { at: Pos, symbol: char },
    /// A mine is armed.
    Arm { at: Pos },
    /// A detonator is pressed.
    Detonate { at: Pos },
    /// One chain: the bombs and mines that explode, and every cell that they cover.
    Blast { centres: Vec<Pos>, cells: Vec<Pos> },
    /// A brick wall, mine or sapphire is back.
    Regrow { at: Pos, symbol: char },
    /// A bomb appears under a bomber.
    Drop { at: Pos },
    /// A loose thing is lost in the abyss, or cleared off the start cell.
    Vanish {
        at: Pos,
        #[ts(type = r#""K" | "B""#)]
        thing: char,
    },
    /// An eater takes a score of `points`. `at` is left out if the cell is out of sight.
    Eaten {
        player: PlayerId,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        at: Option<Pos>,
        points: u32,
    },
    /// A collector or troll dies. Everyone is told of a collector's death, with no `at` if the
    /// cell is out of sight.
    Death {
        #[serde(flatten)]
        who: Mover,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        at: Option<Pos>,
        cause: Cause,
    },
    /// A collector appears on the start cell.
    Respawn { player: PlayerId, at: Pos },
    /// A collector reaches the exit.
    Exit { player: PlayerId, at: Pos },
}

impl Event {
    pub(super) fn witnessed(&self, witness: PlayerId, sight: Sight) -> Option<Self> {
        let sees = |at: &Pos| sight.contains(*at);
        let visible = |cells: &[Pos]| cells.iter().copied().filter(sees).collect::<Vec<_>>();
        match *self {
            Self::Step { to: at, .. }
            | Self::Take { at, .. }
            | Self::Reveal { at, .. }
            | Self::Arm { at }
            | Self::Detonate { at }
            | Self::Regrow { at, .. }
            | Self::Drop { at }
            | Self::Vanish { at, .. }
            | Self::Respawn { at, .. }
            | Self::Exit { at, .. } => sees(&at).then(|| self.clone()),
            Self::Jump { who, ref path } => {
                let path = visible(path);
                (!path.is_empty()).then_some(Self::Jump { who, path })
            }
            Self::Fall { who, from, to } => {
                let spans = [sight.before, sight.after].map(|window| {
                    let [left, top, width, height] = window.into();
                    let rows = (from.row.max(top), to.row.min(top + height - 1));
                    ((left..left + width).contains(&from.column) && rows.0 <= rows.1)
                        .then_some(rows)
                });
                let (top, bottom) =
                    spans.into_iter().flatten().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
                Some(Self::Fall {
                    who,
                    from: Pos { row: top, ..from },
                    to: Pos { row: bottom, ..to },
                })
            }
            Self::Teleport { who, from, to } => {
                let (from, to) = (from.filter(sees), to.filter(sees));
                from.or(to).map(|_| Self::Teleport { who, from, to })
            }
            Self::Push { ref things, by } => {
                let things =
                    things.iter().filter(|&&(column, row, _)| sees(&Pos::new(column, row)));
                let things: Vec<_> = things.copied().collect();
                (!things.is_empty()).then_some(Self::Push { things, by })
            }
            Self::Blast { ref centres, ref cells } => {
                let cells = visible(cells);
                (!cells.is_empty()).then(|| Self::Blast { centres: visible(centres), cells })
            }
            Self::Eaten { player, at, points } => {
                let at = at.filter(sees);
                (at.is_some() || player == witness).then_some(Self::Eaten { player, at, points })
            }
            Self::Death { who, at, cause } => {
                let at = at.filter(sees);
                let is_collector = matches!(who, Mover::Collector { .. });
                (at.is_some() || is_collector).then_some(Self::Death { who, at, cause })
            }
        }
    }
}
