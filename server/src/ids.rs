//! Random IDs, one type for each thing they name.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};
use uuid::Uuid;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, ts_rs::TS, utoipa::ToSchema)]
        pub struct $name(pub Uuid);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = uuid::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.trim().parse().map(Self)
            }
        }
    )*};
}

ids! {
    /// Lets anyone watch.
    RoomId,
    /// Secret: it is all that is needed to play a seat.
    SessionId,
    /// Secret: it seats a new player.
    Invite,
    /// Lets anyone watch an attempt that has ended.
    ReplayId,
    /// Lets anyone play an unpublished level.
    DraftId,
    /// A level that a player has submitted, in all its versions.
    ShelfId,
    /// One upload of one level file.
    VersionId,
    /// The levels that a game goes through.
    ChainId,
    /// One person. It is public.
    ProfileId,
    /// One browser or script that holds a key to a profile.
    DeviceId,
    /// One person in one contest. It is public.
    EntrantId,
    /// One run of one server process.
    NodeId,
}
