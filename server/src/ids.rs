//! Random IDs, one type for each thing they name.

use serde::{Deserialize, Serialize};
use sqlx::{Any, Database, Decode, Encode, Type, encode::IsNull, error::BoxDynError};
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

        impl Type<Any> for $name {
            fn type_info() -> <Any as Database>::TypeInfo {
                <String as Type<Any>>::type_info()
            }
        }

        impl Encode<'_, Any> for $name {
            fn encode_by_ref(
                &self,
                buffer: &mut <Any as Database>::ArgumentBuffer,
            ) -> Result<IsNull, BoxDynError> {
                Encode::<Any>::encode(self.to_string(), buffer)
            }
        }

        impl<'r> Decode<'r, Any> for $name {
            fn decode(value: <Any as Database>::ValueRef<'r>) -> Result<Self, BoxDynError> {
                Ok(<String as Decode<Any>>::decode(value)?.parse()?)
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
    VersionId,
    ChainId,
    /// One run of one server process.
    NodeId,
}
