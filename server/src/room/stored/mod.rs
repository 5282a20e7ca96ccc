//! What a room stores: inputs, snapshots, save files and requests.
//!
//! Invariant: the JSON of these types is frozen, because every later release must read it. A key
//! may be added, with a default. For any other change, raise the format's number and go on reading
//! the old one. `tests.rs` pins each format.

mod input;
mod nicknames;
mod progress;
mod request;
mod save_file;
mod snapshot;
mod terms;
#[cfg(test)]
mod tests;

pub use input::{Entry, Input, Link, Luck, Opening, Seat};
pub use nicknames::without_nickname;
pub use progress::Progress;
pub use request::RoomRequest;
pub use save_file::{MAX_SAVE_BYTES, SaveFile, SavedLevel, damaged_save};
pub use snapshot::Snapshot;
pub(super) use snapshot::{Ending, Ledger, Outcome, Step, Stretch};
pub use terms::Terms;
pub(super) use terms::Undo;

use lz4_flex::frame::{BlockSize, FrameDecoder, FrameEncoder, FrameInfo};
use plansza_engine::{Clock, Dice, Game, Reason, World};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::{
    io::{self, Write},
    sync::Arc,
};

/// A world, as snapshots, save files and the undo history hold it.
#[derive(Serialize, Deserialize)]
struct SavedWorld<State> {
    dice: Dice,
    state: State,
}

pub(super) fn write_world<G: Game>(world: &World<G>) -> Box<RawValue> {
    let saved = SavedWorld { dice: world.chance.clone(), state: world.game.save() };
    serde_json::value::to_raw_value(&saved).expect("saves are plain data")
}

pub(super) fn read_world<G: Game>(
    level: &Arc<G::Level>,
    clock: Clock,
    rules: u32,
    json: &RawValue,
) -> Result<World<G>, Reason> {
    let SavedWorld { dice, state } = serde_json::from_str(json.get()).map_err(damaged_save)?;
    let mut game = G::restore(level.clone(), clock, state)?;
    game.set_rules(rules);
    Ok(World::new(game, dice, clock))
}

/// Snapshots and bundles are LZ4 frames. A long run of ticks, or of one move, takes a few bytes in
/// one, and its checksum reveals damage.
pub fn compress(text: &str) -> Vec<u8> {
    let info = FrameInfo::new().block_size(BlockSize::Max64KB).content_checksum(true);
    let mut encoder = FrameEncoder::with_frame_info(info, Vec::new());
    encoder.write_all(text.as_bytes()).expect("writing to memory can't fail");
    encoder.finish().expect("writing to memory can't fail")
}

pub fn decompress(compressed: &[u8]) -> io::Result<String> {
    io::read_to_string(FrameDecoder::new(compressed))
}
