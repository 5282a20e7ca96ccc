//! IDs are stored as text.

use crate::ids::{
    ChainId, DeviceId, DraftId, EntrantId, Invite, NodeId, ProfileId, ReplayId, RoomId, SessionId,
    ShelfId, VersionId,
};
use sqlx::{Any, Database, Decode, Encode, Type, encode::IsNull, error::BoxDynError};

macro_rules! stored_as_text {
    ($($name:ident),*) => {$(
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

stored_as_text!(DeviceId, EntrantId, ProfileId, ShelfId);
stored_as_text!(ChainId, DraftId, Invite, NodeId, ReplayId, RoomId, SessionId, VersionId);
