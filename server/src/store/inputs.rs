//! Reading a room's snapshot and inputs back.

use super::{Dialect, Result, Store, damaged};
use crate::ids::RoomId;
use lz4_flex::frame::{BlockSize, FrameDecoder, FrameEncoder, FrameInfo};
use std::{
    collections::BTreeMap,
    io::{Read, Write},
    ops::RangeInclusive,
};

/// LZ4 makes a run of ticks, or of one move, a few bytes long, and its checksum shows up damage.
pub(super) fn compress(bytes: &[u8]) -> Vec<u8> {
    let info = FrameInfo::new().block_size(BlockSize::Max64KB).content_checksum(true);
    let mut encoder = FrameEncoder::with_frame_info(info, Vec::new());
    encoder.write_all(bytes).expect("writing to memory can't fail");
    encoder.finish().expect("writing to memory can't fail")
}

fn decompress(compressed: &[u8]) -> Result<String> {
    let mut text = String::new();
    FrameDecoder::new(compressed).read_to_string(&mut text).map_err(damaged)?;
    Ok(text)
}

/// The room, the input's number and its JSON.
pub(super) fn read_line(line: &str) -> Option<(&str, u64, &str)> {
    let (room, rest) = line.split_once(' ')?;
    let (number, json) = rest.split_once(' ')?;
    Some((room, number.parse().ok()?, json))
}

impl Store {
    /// The room's snapshot, and the number of the last input in it.
    pub async fn snapshot(&self, room: RoomId) -> Result<Option<(u64, String)>> {
        let query = sqlx::query_as("SELECT last_input, state FROM snapshots WHERE room = $1");
        let row: Option<(i64, Vec<u8>)> = query.bind(room).fetch_optional(&self.reader).await?;
        row.map(|(last_input, state)| Ok((last_input as u64, decompress(&state)?))).transpose()
    }

    /// The JSON of those inputs that exist, in order and without a gap.
    /// `unfolded` says that some may still be in the journal, which is then searched too.
    pub async fn inputs(
        &self,
        room: RoomId,
        numbers: RangeInclusive<u64>,
        unfolded: bool,
    ) -> Result<Vec<String>> {
        let mut found = BTreeMap::new();
        // Inputs move from the journal to the bundles, so reading in that order misses none.
        if unfolded {
            let query = sqlx::query_scalar(match self.dialect {
                Dialect::Sqlite => "SELECT lines FROM journal WHERE instr(lines, $1) > 0",
                Dialect::Postgres => "SELECT lines FROM journal WHERE strpos(lines, $1) > 0",
            });
            let label = room.to_string();
            let rows: Vec<String> = query.bind(&label).fetch_all(&self.reader).await?;
            let lines =
                rows.iter().flat_map(|row| row.lines()).filter(|line| line.starts_with(&label));
            found.extend(
                lines.filter_map(read_line).map(|(_, number, json)| (number, json.to_owned())),
            );
        }
        let bundles: Vec<(i64, Vec<u8>)> = sqlx::query_as(
            "SELECT first_input, inputs FROM bundles WHERE room = $1 AND last_input >= $2 AND first_input <= $3",
        )
        .bind(room)
        .bind(*numbers.start() as i64)
        .bind(i64::try_from(*numbers.end()).unwrap_or(i64::MAX))
        .fetch_all(&self.reader)
        .await?;
        for (first, bundle) in bundles {
            let bundle = decompress(&bundle)?;
            let wanted =
                (first as u64..).zip(bundle.lines()).filter(|(number, _)| numbers.contains(number));
            found.extend(wanted.map(|(number, json)| (number, json.to_owned())));
        }
        found.retain(|number, _| numbers.contains(number));
        let check = |((number, json), expected)| {
            if number == expected {
                Ok(json)
            } else {
                Err(damaged(format!("input {expected} is missing")))
            }
        };
        found.into_iter().zip(numbers).map(check).collect()
    }
}
