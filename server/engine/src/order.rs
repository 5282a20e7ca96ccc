//! Orders: work that a player asks for once, and that is then done by ordinary moves.

use crate::{Game, PlayerId, Pos, Reason, sealed::Sealed};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use ts_rs::TS;

/// What a player has asked for, and how far it has got. It is read from the JSON that he sent.
///
/// An order is no part of the game's state: only the moves that it picks are. Every method judges
/// by what the player has seen, and does a bounded amount of work.
pub trait Order<G: Game>: Sealed + Clone + DeserializeOwned + Send + Sync {
    /// The order whose moves are the hints, in a game that has no solver.
    fn for_hints() -> Option<Self>;
    /// A list of the orders that can be given for a cell in the player's window, or for one item
    /// that he carries or that lies there.
    fn choices(game: &G, player: PlayerId, at: Pos, item: Option<u32>) -> Value;
    /// What the order would take, if nothing failed.
    fn plan(&self, game: &G, player: PlayerId) -> Value;
    /// The move to make now, or why there is none. When the work is done, the code is `order-done`.
    /// Asking again gives the same move, as long as it can be made.
    fn next_move(&mut self, game: &G, player: PlayerId) -> Result<G::Move, Reason>;
    /// Call it when the move from [`next_move`](Self::next_move) has been made, with its events.
    fn moved(&mut self, player: PlayerId, events: &[G::Event]);
    /// Call it with the events of every move and turn, whoever caused them. Danger stops the order.
    fn notice(&mut self, game: &G, player: PlayerId, events: &[G::Event]);
    fn progress(&self) -> OrderProgress;
}

/// How far an order has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct OrderProgress {
    pub done: u32,
    /// 0 if the work can't be counted.
    pub total: u32,
    /// The name of the next piece of work, or of the one that was just done.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub doing: Option<&'static str>,
}

/// The order of a game that has none. No JSON can be read as it.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum NoOrder {}

impl Sealed for NoOrder {}

impl<G: Game> Order<G> for NoOrder {
    fn for_hints() -> Option<Self> {
        None
    }

    fn choices(_: &G, _: PlayerId, _: Pos, _: Option<u32>) -> Value {
        Value::Array(Vec::new())
    }

    fn plan(&self, _: &G, _: PlayerId) -> Value {
        match *self {}
    }

    fn next_move(&mut self, _: &G, _: PlayerId) -> Result<G::Move, Reason> {
        match *self {}
    }

    fn moved(&mut self, _: PlayerId, _: &[G::Event]) {
        match *self {}
    }

    fn notice(&mut self, _: &G, _: PlayerId, _: &[G::Event]) {
        match *self {}
    }

    fn progress(&self) -> OrderProgress {
        match *self {}
    }
}
