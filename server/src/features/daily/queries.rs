use super::{Day, PACK};
use crate::{
    ids::{ProfileId, RoomId},
    store::{Result, Store},
};
use std::collections::BTreeMap;

/// Each day whose puzzle this profile has won, with the time of its first win.
pub(super) async fn solved_days(
    store: &Store,
    profile: Option<ProfileId>,
) -> Result<BTreeMap<Day, i64>> {
    let Some(profile) = profile else { return Ok(BTreeMap::new()) };
    let query = sqlx::query_as(
        "SELECT key, first_won FROM records JOIN versions ON id = version
         WHERE holder = $1 AND kind = 'best' AND pack = $2",
    );
    let rows: Vec<(String, i64)> =
        query.bind(profile).bind(PACK).fetch_all(&store.browsing).await?;
    Ok(rows.into_iter().filter_map(|(date, won)| Some((Day::parse(&date)?, won))).collect())
}

/// The day whose puzzle is played in this room, if it is a daily one.
pub(super) async fn day_of_room(store: &Store, room: RoomId) -> Result<Option<Day>> {
    let query = sqlx::query_scalar(
        "SELECT key FROM rooms JOIN versions ON versions.id = version
         WHERE rooms.id = $1 AND pack = $2",
    );
    let date: Option<String> = query.bind(room).bind(PACK).fetch_optional(&store.reader).await?;
    Ok(date.and_then(|date| Day::parse(&date)))
}
