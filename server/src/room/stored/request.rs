//! Requests: how an HTTP route changes a room that it does not own.

use plansza_engine::PlayerId;
use serde::{Deserialize, Serialize};

/// A row that waits for the room's owner. Several that wait are handled in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RoomRequest {
    /// A save file was made of the attempt that began with this input.
    Saved(u64),
    Remove(PlayerId),
    /// A guest has accepted the invite. Earlier releases gave his nickname; it is now empty.
    Seat(PlayerId, String),
    /// A player leaves for good. It comes after `Seat`, so that a new guest can become the host.
    Leave(PlayerId),
    /// A nickname, a ban or a closing time has changed. The number is random, so that handling one such request
    /// never deletes a later one.
    OccupantsChanged(u32),
    /// Close all connections, if the room still has this epoch.
    Close(i64),
}

impl RoomRequest {
    /// Whether it takes this player's seat away.
    pub fn unseats(&self, player: PlayerId) -> bool {
        *self == Self::Remove(player) || *self == Self::Leave(player)
    }
}
