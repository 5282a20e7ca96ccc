//! All that is stored about a profile, as one JSON file. It is read and sent a page at a time, so
//! its size is not limited by the memory.

use super::{Profile, belongings};
use crate::{
    features::Result,
    ids::ProfileId,
    resources::{Caller, Share, Use},
    room::stored::decompress,
    runtime::{Effort, Node},
};
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use serde_json::value::{RawValue, to_raw_value};
use sqlx::{
    AssertSqlSafe, Column, Row,
    any::{AnyRow, AnyTypeInfoKind},
};
use std::{collections::BTreeMap, sync::Arc};

/// One key of the file.
pub(super) struct List {
    name: &'static str,
    /// A text, made of the query's columns, that is different in each row.
    order: &'static str,
    /// It takes the profile's ID. A BLOB must be an LZ4 frame of JSON, or UTF-8 text.
    query: &'static str,
    rows_in_a_page: usize,
}

impl List {
    pub const fn new(name: &'static str, order: &'static str, query: &'static str) -> Self {
        Self { name, order, query, rows_in_a_page: 200 }
    }

    /// For rows that may be large.
    pub const fn of_files(name: &'static str, order: &'static str, query: &'static str) -> Self {
        Self { name, order, query, rows_in_a_page: 1 }
    }
}

const EXPORTS: &[List] = &[
    List::new("devices", "id", "SELECT id, name, created, seen FROM devices WHERE profile = $1"),
    List::new(
        "games",
        "room || '/' || player",
        "SELECT sessions.id, seats.room, seats.player, pack, key AS name, joined / 1000 AS joined,
            touched AS last
         FROM seats JOIN rooms ON rooms.id = seats.room JOIN versions ON versions.id = version
         LEFT JOIN sessions ON sessions.room = seats.room AND sessions.player = seats.player
         WHERE profile = $1",
    ),
    List::new(
        "results",
        "replay",
        "SELECT replays.id AS replay, room, pack, key AS name, number AS version, won, turns, points,
            ranked, hinted, medals, finished
         FROM seats JOIN replays USING (room, player) JOIN versions ON versions.id = version
         WHERE seats.profile = $1",
    ),
    List::new(
        "records",
        "board || kind",
        "SELECT board, kind, pack, key AS name, number AS version, replay, turns, points, ranked,
            hinted, medals, finished
         FROM records JOIN versions ON id = version WHERE holder = $1",
    ),
];
/// What a page of small rows takes in memory, or a page with a level of the shelf.
const PAGE_BYTES: usize = 1 << 20;

struct Export {
    node: Arc<Node>,
    profile: ProfileId,
    /// Those that are not finished, the next one last.
    lists: Vec<&'static List>,
    /// The `order` of the last row that was sent of the present list.
    after: String,
    /// For the largest page.
    _memory: Share,
}

/// The parts of the file. A refusal for lack of memory comes before the first.
pub async fn export(
    node: Arc<Node>,
    profile: Profile,
) -> Result<impl Stream<Item = Result<Bytes>>> {
    let query = sqlx::query_scalar(
        "SELECT coalesce(max(size), 0) FROM (SELECT bytes AS size FROM documents WHERE profile = $1
            UNION ALL SELECT length(bytes) FROM uploads JOIN files USING (version) WHERE profile = $1
         ) AS sizes",
    );
    let largest: i64 = query.bind(profile.id).fetch_one(&node.store.browsing).await?;
    // A file is held as it is stored, as text and as JSON, while the one before it is being sent.
    let _memory = node.resources.memory.take(PAGE_BYTES + 5 * largest as usize, Use::Bulk)?;
    let lists = EXPORTS.iter().chain(belongings::EXPORTS).rev().collect();
    let export = Export { node, profile: profile.id, lists, after: String::new(), _memory };
    let caller = Caller::current();
    let pages = stream::try_unfold(export, move |mut export| {
        caller.pays_for(async move { Ok(export.next_page().await?.map(|page| (page, export))) })
    });
    let text = |text: String| stream::once(async { Ok(text.into()) });
    let start = format!(r#"{{"id":{},"nickname":{}"#, raw(&profile.id), raw(&profile.nickname));
    Ok(text(start).chain(pages).chain(text("}".into())))
}

impl Export {
    async fn next_page(&mut self) -> Result<Option<Bytes>> {
        let Some(List { name, order, query, rows_in_a_page }) = self.lists.last() else {
            return Ok(None);
        };
        let page = format!(
            "SELECT {order}, list.* FROM ({query}) AS list WHERE {order} > $2
             ORDER BY 1 LIMIT {rows_in_a_page}"
        );
        let page = sqlx::query(AssertSqlSafe(page)).bind(self.profile).bind(&self.after);
        let rows = page.fetch_all(&self.node.store.browsing).await?;
        let is_first = self.after.is_empty();
        let mut json = if is_first { format!(r#","{name}":["#).into_bytes() } else { Vec::new() };
        let write = || {
            for (index, row) in rows.iter().enumerate() {
                json.extend((index > 0 || !is_first).then_some(b','));
                serde_json::to_writer(&mut json, &object(row)).expect("it is plain data");
            }
        };
        let is_large = |row: &AnyRow| {
            let mut blobs = (0..row.len()).filter_map(|n| row.try_get::<&[u8], _>(n).ok());
            blobs.any(|blob| blob.len() > PAGE_BYTES / 4)
        };
        let effort = if rows.iter().any(is_large) { Effort::Heavy(0) } else { Effort::Light };
        // The answer has begun, so it is too late for a refusal.
        self.node.pool.requests.wait_for_permit(effort).await.run(write);
        match rows.get(rows_in_a_page - 1) {
            Some(last) => self.after = last.try_get(0)?,
            None => {
                json.push(b']');
                self.after.clear();
                self.lists.pop();
            }
        }
        Ok(Some(json.into()))
    }
}

fn raw(value: &impl serde::Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("it is plain data")
}

/// Without the first column, which is the `order`.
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
    row.columns()[1..].iter().map(|column| (column.name(), value(column.ordinal()))).collect()
}
