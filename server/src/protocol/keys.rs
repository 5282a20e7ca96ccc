//! The keys of `view` and `diff` frames.

use super::AnyMove;
use crate::{
    games::GameKind,
    ids::ReplayId,
    level::{LevelSummary, Medals},
};
use plansza_engine::{Clock, Listed, OrderProgress, PlayerId, Pos, Status, Window, keyed};
use serde::Serialize;
use serde_json::value::RawValue;
use std::sync::Arc;
use ts_rs::TS;
use utoipa::ToSchema;

/// Everything that a player can see.
#[derive(Serialize, TS)]
#[ts(concrete(World = WorldKeys))]
pub struct ViewFrame<'a, World> {
    /// The `seq` of his last move. A watcher gets none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub ack: Option<u64>,
    pub game: GameKind,
    pub clock: Clock,
    pub level: Stage,
    /// Whose view this is.
    pub me: PlayerId,
    /// Rises with each new level and each restart of the room. A replay has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub round: Option<u32>,
    #[serde(flatten)]
    pub world: World,
    #[serde(flatten)]
    pub room: &'a RoomKeys,
    /// The diff that ended the previous level.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "Partial<WorldKeys & RoomKeys>", optional)]
    pub finale: Option<&'a RawValue>,
}

/// The keys that have changed. `ack` is there only in the answer to a move. A client that asked for
/// `changes` may get a `block` in place of `cells`, and `{edit: [...]}` in place of a list.
#[derive(Serialize, TS)]
#[ts(concrete(Changes = ()), type = "{ ack?: number, block?: [column: number, row: number, width: number, codes: string] } & Partial<WorldKeys & RoomKeys>")]
pub struct DiffFrame<Changes> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ack: Option<u64>,
    #[serde(flatten)]
    pub changes: Changes,
}

/// The keys that the engine writes for every game. A game may add keys of its own.
#[derive(TS, serde::Deserialize)]
#[expect(dead_code, reason = "it only describes the engine's JSON, and a test compares the two")]
pub struct WorldKeys {
    turn: u32,
    status: Status,
    #[ts(as = "Window")]
    window: [u16; 4],
    /// Column, row and code.
    cells: Vec<(u16, u16, char)>,
    #[ts(type = "object")]
    you: serde_json::Map<String, serde_json::Value>,
    /// Only a diff has events.
    #[ts(type = "unknown[]", optional)]
    events: Option<Vec<serde_json::Value>>,
}

/// A level, as one step of a game.
#[derive(Serialize, TS)]
pub struct Stage {
    #[serde(flatten)]
    pub info: LevelInfo,
    /// Counts this game's levels from 1.
    pub stage: u32,
    /// A win here ends the game.
    pub last: bool,
}

/// The keys of a view or diff that are about the room, and not about the world.
#[derive(PartialEq, Serialize, TS)]
pub struct RoomKeys {
    /// The host is the first.
    pub players: Vec<Player>,
    pub watchers: u32,
    pub practice: bool,
    pub can_undo: bool,
    pub paused: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub hint: Option<Hint>,
    /// How far the player's order has got.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub order: Option<OrderProgress>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub result: Option<LevelResult>,
    /// Who began this round by restarting the level, if the server still knows.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub restarted_by: Option<PlayerId>,
    /// Present while guests may restart the level, because the host is long away.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub guests_can_restart: Option<bool>,
    /// Present if undo is switched off in this game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub no_undo: Option<bool>,
    /// Present if hints are switched off in this game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub no_hints: Option<bool>,
}
keyed!(RoomKeys {
    players[],
    watchers,
    practice,
    can_undo,
    paused,
    hint,
    order,
    result,
    restarted_by,
    guests_can_restart,
    no_undo,
    no_hints
});

#[derive(PartialEq, Serialize, TS)]
pub struct Player {
    pub id: PlayerId,
    pub nickname: Arc<str>,
    /// From 0 to 7.
    pub colour: u8,
    /// He is connected.
    pub here: bool,
    #[serde(flatten)]
    pub place: Place,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub waiting: bool,
    /// He can only watch, until the level is restarted.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub out: bool,
}

impl Listed for Player {
    type Inner = Self;

    fn key(&self) -> impl Ord {
        self.id
    }
}

/// Where something is: exactly inside the window, and only roughly outside it.
#[derive(Default, PartialEq, Serialize, TS)]
pub struct Place {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub at: Option<Pos>,
    /// Past which edges of the window it lies: -1, 0 or 1, across and down.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub towards: Option<(i8, i8)>,
}

#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub enum Hint {
    Winnable {
        #[serde(rename = "move")]
        next: AnyMove,
    },
    Unwinnable,
}

/// How a level ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct LevelResult {
    pub replay: ReplayId,
    pub turns: u32,
    pub points: Option<u32>,
    pub ranked: bool,
    /// Missing if it earned none.
    #[serde(skip_serializing_if = "Medals::is_empty")]
    #[ts(as = "Option<Medals>", optional)]
    pub medals: Medals,
    /// Present if the viewer took no part. The replay and the points are then this player's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub player: Option<PlayerId>,
}

/// What anyone may know of a level.
#[derive(Clone, Debug, PartialEq, Serialize, TS, ToSchema)]
pub struct LevelInfo {
    /// Null for a draft's or a save file's level.
    pub pack: Option<String>,
    pub name: String,
    /// Counts the uploads of this name, from 1.
    pub version: Option<u32>,
    pub game: GameKind,
    /// The name, if the file gives no title.
    pub title: String,
    pub title_pl: Option<String>,
    pub author: Option<String>,
    pub hint: Option<String>,
    pub hint_pl: Option<String>,
    /// The turns that a good solution takes.
    pub par: Option<u32>,
    /// How many players it is made for.
    pub players: Option<u32>,
    /// The fewest turns in which it can be won.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub best: Option<u32>,
    /// The name of its look.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub theme: Option<String>,
    /// A player can ask for its spoiler.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub has_spoiler: Option<bool>,
    /// Undo costs neither medals nor ranking.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub free_undo: Option<bool>,
    /// Those that can be earned on it.
    pub medals: Medals,
    pub width: u16,
    pub height: u16,
    /// The level's other versions that have the same board. They share their rankings.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub same_board: Option<Vec<u32>>,
}

impl From<&LevelSummary> for LevelInfo {
    fn from(summary: &LevelSummary) -> Self {
        let LevelSummary {
            pack,
            name,
            version,
            game,
            title,
            title_pl,
            author,
            hint,
            hint_pl,
            par,
            players,
            best,
            theme,
            spoiler,
            spoiler_pl,
            free_undo,
            has_gems: _,
            width,
            height,
            same_board,
        } = summary.clone();
        Self {
            pack,
            name,
            version,
            game,
            title,
            title_pl,
            author,
            hint,
            hint_pl,
            par,
            players,
            best,
            theme,
            has_spoiler: spoiler.or(spoiler_pl).map(|_| true),
            free_undo: free_undo.then_some(true),
            medals: summary.medals(),
            width,
            height,
            same_board: Some(same_board).filter(|versions| !versions.is_empty()),
        }
    }
}
