//! The two forms in which inputs are stored: rows of the journal, and bundles.

use super::{Result, damaged};
use crate::{
    ids::RoomId,
    room::{
        Commit,
        stored::{compress, decompress},
    },
};
use std::{
    collections::{BTreeMap, HashMap},
    fmt::Write,
    ops::RangeInclusive,
};
use uuid::Uuid;

/// A journal row has the line `ROOM NUMBER JSON` for each input of each commit.
pub(super) fn journal_row<'a>(commits: impl Iterator<Item = (RoomId, &'a Commit)>) -> String {
    let (mut row, mut buffer) = (String::new(), Uuid::encode_buffer());
    for (room, commit) in commits {
        let room = room.0.hyphenated().encode_lower(&mut buffer);
        for (number, json) in commit.inputs() {
            let _ = writeln!(row, "{room} {number} {json}");
        }
    }
    row
}

/// The room, the input's number and its JSON.
fn read_line(line: &str) -> Option<(RoomId, u64, &str)> {
    let (room, rest) = line.split_once(' ')?;
    let (number, json) = rest.split_once(' ')?;
    Some((room.parse().ok()?, number.parse().ok()?, json))
}

/// Consecutive inputs of one room. Bundles may overlap.
#[derive(Clone)]
pub struct Bundle {
    pub room: RoomId,
    pub first_input: u64,
    pub last_input: u64,
    /// A line of JSON for each input, compressed.
    pub inputs: Vec<u8>,
}

impl Bundle {
    /// `inputs` must not be empty.
    pub fn new(room: RoomId, first_input: u64, inputs: &[&str]) -> Self {
        let last_input = first_input + inputs.len() as u64 - 1;
        Self { room, first_input, last_input, inputs: compress(&inputs.join("\n")) }
    }
}

/// Sorts the inputs of journal rows into bundles. Also gives the IDs of the rows that can be
/// deleted once those bundles are stored.
pub fn bundle(rows: &[(i64, String)]) -> (Vec<Bundle>, Vec<i64>) {
    let mut by_room = HashMap::<RoomId, Vec<(u64, &str)>>::new();
    let mut done = Vec::new();
    for (id, lines) in rows {
        let mut is_whole = true;
        for line in lines.lines() {
            match read_line(line) {
                Some((room, number, json)) => by_room.entry(room).or_default().push((number, json)),
                None => is_whole = false,
            }
        }
        if is_whole {
            done.push(*id);
        } else {
            tracing::error!(row = id, "a journal row is damaged, and is left as it is");
        }
    }
    let mut bundles = Vec::new();
    for (room, inputs) in BTreeMap::from_iter(by_room) {
        for run in inputs.chunk_by(|one, next| one.0 + 1 == next.0) {
            let lines: Vec<_> = run.iter().map(|(_, json)| *json).collect();
            bundles.push(Bundle::new(room, run[0].0, &lines));
        }
    }
    (bundles, done)
}

/// A room's inputs as the database gave them. Unpacking many of them is slow.
pub struct PackedInputs {
    room: RoomId,
    numbers: RangeInclusive<u64>,
    /// Those that were in the journal, by number.
    unfolded: BTreeMap<u64, String>,
    pub(super) bundles: Vec<Bundle>,
}

impl PackedInputs {
    pub(super) fn new(room: RoomId, numbers: RangeInclusive<u64>) -> Self {
        Self { room, numbers, unfolded: BTreeMap::new(), bundles: Vec::new() }
    }

    pub(super) fn are_all_in_bundles(&self) -> bool {
        let mut runs: Vec<_> =
            self.bundles.iter().map(|bundle| (bundle.first_input, bundle.last_input)).collect();
        runs.sort();
        let extend = |missing: u64, (first, last): (u64, u64)| match first <= missing {
            true => missing.max(last + 1),
            false => missing,
        };
        runs.into_iter().fold(*self.numbers.start(), extend) > *self.numbers.end()
    }

    /// Keeps only this room's lines, since a row has those of every room.
    pub(super) fn add_unfolded(&mut self, rows: &[String]) {
        let room = self.room.to_string();
        let lines = rows.iter().flat_map(|row| row.lines()).filter(|line| line.starts_with(&room));
        let wanted =
            lines.filter_map(read_line).filter(|(_, number, _)| self.numbers.contains(number));
        self.unfolded.extend(wanted.map(|(_, number, json)| (number, json.into())));
    }

    /// The size of those that are compressed.
    pub fn packed_bytes(&self) -> usize {
        self.bundles.iter().map(|bundle| bundle.inputs.len()).sum()
    }

    /// Roughly how many there are.
    pub fn count(&self) -> u64 {
        let in_bundles = self.bundles.iter().map(|it| it.last_input - it.first_input + 1);
        in_bundles.sum::<u64>() + self.unfolded.len() as u64
    }

    /// The JSON of the wanted inputs that exist, in order. A gap is an error.
    pub fn unpack(self) -> Result<Vec<String>> {
        self.unpack_lazily().collect()
    }

    /// The same, with only one bundle unpacked at a time.
    pub fn unpack_lazily(mut self) -> impl Iterator<Item = Result<String>> {
        let mut found = self.unfolded;
        self.bundles.sort_by_key(|bundle| bundle.first_input);
        let (mut bundles, mut numbers) = (self.bundles.into_iter().peekable(), self.numbers);
        let mut next = move || {
            let Some(number) = numbers.next() else { return Ok(None) };
            while let Some(bundle) = bundles.next_if(|bundle| bundle.first_input <= number) {
                let lines = decompress(&bundle.inputs).map_err(damaged)?;
                if bundle.first_input == bundle.last_input {
                    // Release 0.1.0 kept the line breaks of a reformatted save file in a room's
                    // first input, which always has a bundle to itself.
                    found.insert(bundle.first_input, lines);
                } else {
                    found.extend((bundle.first_input..).zip(lines.lines().map(String::from)));
                }
            }
            while found.first_key_value().is_some_and(|(first, _)| *first < number) {
                found.pop_first();
            }
            let later = found.keys().next().copied().or(bundles.peek().map(|it| it.first_input));
            match found.remove(&number) {
                None if later.is_some_and(|later| later <= *numbers.end()) => {
                    Err(damaged(format!("input {number} is missing")))
                }
                json => Ok(json),
            }
        };
        std::iter::from_fn(move || next().transpose())
    }
}
