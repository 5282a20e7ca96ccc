//! All that is stored about a profile, as one JSON file.

use super::{Profile, belongings};
use crate::{
    features::Result,
    resources::{MIB, Use},
    room::stored::decompress,
    runtime::{Effort, Node},
};
use bytes::Bytes;
use futures_util::TryStreamExt;
use serde_json::value::{RawValue, to_raw_value};
use sqlx::{
    Column, Row,
    any::{AnyRow, AnyTypeInfoKind},
};
use std::collections::BTreeMap;

/// In the form of [`belongings::EXPORTS`].
const EXPORTS: &[(&str, &str)] = &[
    ("devices", "SELECT id, name, created, seen FROM devices WHERE profile = $1"),
    (
        "games",
        "SELECT sessions.id, seats.room, seats.player, pack, key AS name, joined / 1000 AS joined,
            touched AS last
         FROM seats JOIN rooms ON rooms.id = seats.room JOIN versions ON versions.id = version
         LEFT JOIN sessions ON sessions.room = seats.room AND sessions.player = seats.player
         WHERE profile = $1",
    ),
    (
        "results",
        "SELECT replays.id AS replay, room, pack, key AS name, number AS version, won, turns, points,
            ranked, hinted, medals, finished
         FROM seats JOIN replays USING (room, player) JOIN versions ON versions.id = version
         WHERE seats.profile = $1",
    ),
    (
        "records",
        "SELECT kind, pack, key AS name, number AS version, replay, turns, points, ranked, hinted,
            medals, finished
         FROM records JOIN versions ON id = version WHERE holder = $1",
    ),
];
/// What a row takes in memory besides its values, with its JSON.
const ROW_BYTES: usize = 2 << 10;

pub async fn export(node: &Node, profile: &Profile) -> Result<Bytes> {
    // The documents grow when they are unpacked, so their share is taken first.
    let unpacked = super::documents::total_bytes(&node.store, profile.id).await?;
    let mut memory = node.resources.memory.take(3 * unpacked, Use::Bulk)?;
    let mut lists = Vec::new();
    for (key, select) in EXPORTS.iter().chain(belongings::EXPORTS) {
        let mut connection = node.store.browsing.acquire().await?;
        let (mut found, mut rows) =
            (sqlx::query(*select).bind(profile.id).fetch(&mut connection), vec![]);
        while let Some(row) = found.try_next().await? {
            let blobs = (0..row.len()).filter_map(|n| row.try_get::<&[u8], _>(n).ok());
            let bytes = ROW_BYTES + 3 * blobs.map(<[u8]>::len).sum::<usize>();
            memory.resize(memory.amount() + bytes, Use::Bulk)?;
            rows.push(row);
        }
        lists.push((*key, rows));
    }
    let write = || {
        let mut file =
            BTreeMap::from([("id", raw(&profile.id)), ("nickname", raw(&profile.nickname))]);
        for (key, rows) in lists {
            file.insert(key, raw(&Vec::from_iter(rows.iter().map(object))));
        }
        serde_json::to_vec(&file).expect("it is plain data")
    };
    let effort = if memory.amount() > 4 * MIB { Effort::Heavy(0) } else { Effort::Light };
    Ok(node.pool.requests.run(effort, write).await?.into())
}

fn raw(value: &impl serde::Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("it is plain data")
}

fn object(row: &AnyRow) -> BTreeMap<&str, Box<RawValue>> {
    let value = |n: usize| match row.column(n).type_info().kind() {
        AnyTypeInfoKind::Blob => {
            let bytes: &[u8] = row.try_get(n).unwrap_or_default();
            let json = decompress(bytes).ok().and_then(|json| RawValue::from_string(json).ok());
            json.unwrap_or_else(|| raw(&String::from_utf8_lossy(bytes)))
        }
        _ => match row.try_get::<i64, _>(n) {
            Ok(number) => raw(&number),
            Err(_) => raw(&row.try_get::<&str, _>(n).ok()),
        },
    };
    row.columns().iter().map(|column| (column.name(), value(column.ordinal()))).collect()
}
