//! Rebuilding a room's state from its snapshot and the inputs that came after it.

use super::{Effort, Node, room_task::close_reason};
use crate::{
    protocol::CloseReason,
    resources::{Share, Use},
    room::{
        RoomState,
        stored::{Entry, Input, Snapshot, decompress},
    },
    store::{Levels, Log, PackedInputs, Result, RoomRow, damaged},
};
use plansza_engine::Game;

/// Reading this many compressed bytes, or applying this many inputs, is work for the pool.
const MANY_BYTES: usize = 8 << 10;
const MANY_INPUTS: u64 = 200;
/// An ordinary room never holds more than this.
const LARGE_ROOM: usize = 1 << 20;

/// A room's state, read from the database.
pub struct Rebuilt<G: Game> {
    pub state: RoomState<G>,
    /// Keep it for as long as the state is kept.
    pub memory: Share,
    /// The last input that the stored snapshot holds.
    pub(super) snapshot_input: u64,
    pub(super) snapshot_bytes: usize,
}

impl Effort {
    /// For one move, view or snapshot.
    pub fn for_state<G: Game>(state: &RoomState<G>) -> Self {
        if !state.game().is_heavy() {
            return Self::Quick;
        }
        Self::heavy_for_file(state.level().file_bytes).max(Self::Heavy(4 * state.memory()))
    }
}

/// Where a rebuild starts from.
enum Start<G: Game> {
    Snapshot(Box<Snapshot<'static, G>>),
    /// An input that entered a level, and its number.
    Entry(u64, Box<Entry<G>>),
}

impl<S: Log + Levels> Node<S> {
    /// For a room that this node has just claimed.
    pub(super) async fn load_claimed<G: Game>(
        &self,
        row: RoomRow,
    ) -> Result<Rebuilt<G>, CloseReason> {
        // Searching the journal for each room would be slow in a takeover. One fold serves them all.
        if row.unfolded
            && let Err(error) = self.fold().await
        {
            tracing::debug!(room = %row.id, %error, "a room's inputs could not be folded");
            self.journal.report_failure().await;
            return Err(CloseReason::NotSaved);
        }
        let loaded = self.rebuild(RoomRow { unfolded: false, ..row }).await;
        loaded.map_err(|error| close_reason(row.id, error))
    }

    /// A copy of a room's committed state, with its waiting requests applied. It takes no lease.
    pub async fn read_state<G: Game>(&self, row: RoomRow) -> Result<Rebuilt<G>> {
        // Requests are read first. If the owner handles one meanwhile, it is then among the inputs.
        let requests = self.store.requests(row.id).await?;
        let mut rebuilt = self.rebuild(row).await?;
        rebuilt.state.apply_requests(&requests);
        Ok(rebuilt)
    }

    /// A room that can't be rebuilt is an error. It never becomes a fresh world.
    async fn rebuild<G: Game>(&self, row: RoomRow) -> Result<Rebuilt<G>> {
        let (snapshot_input, snapshot) = self.store.snapshot(row.id).await?.unzip();
        let (snapshot_input, snapshot_bytes) =
            (snapshot_input.unwrap_or(0), snapshot.as_ref().map_or(0, Vec::len));
        let inputs = self.store.inputs(row.id, snapshot_input + 1..=u64::MAX, row.unfolded).await?;
        let what_for = |bytes| Use::bulk_if(bytes > LARGE_ROOM);
        let packed = snapshot_bytes + inputs.packed_bytes();
        let mut memory = self.resources.memory.take(packed, what_for(packed))?;

        let least = match packed {
            MANY_BYTES.. => Effort::for_file(packed),
            _ => Effort::light_if(inputs.count() > MANY_INPUTS),
        };
        let read = || read_start::<G>(snapshot, snapshot_input, inputs);
        let (start, later, unpacked) = self.pool.rooms.run(least, read).await??;
        memory.resize(unpacked, what_for(unpacked))?;
        let version = match &start {
            Start::Snapshot(snapshot) => snapshot.version(),
            Start::Entry(_, entry) => entry.opening.link.version,
        };
        let level = self.level::<G>(version).await?;

        // A few bytes can say that every cell of a large board has changed.
        let size = Some(unpacked.max(level.file_bytes)).filter(|size| *size > LARGE_ROOM / 4);
        let effort = least.max(Effort::for_start(&level));
        let effort = effort.max(size.map_or(Effort::Quick, Effort::for_file));
        let restore = || match start {
            Start::Snapshot(snapshot) => RoomState::restore(*snapshot, level),
            Start::Entry(number, entry) => RoomState::enter(number, *entry, level),
        };
        let mut state = self.pool.rooms.run(effort, restore).await?.map_err(damaged)?;
        memory.resize(state.memory(), Use::bulk_if(state.game().is_heavy()))?;

        if !later.is_empty() {
            let is_slow = least > Effort::Quick || later.iter().any(Input::replaces_world);
            let effort = Effort::for_state(&state).max(Effort::light_if(is_slow));
            let apply = || later.iter().for_each(|input| state.apply_stored(input));
            self.pool.rooms.run(effort, apply).await?;
            memory.resize(state.memory(), Use::bulk_if(state.game().is_heavy()))?;
        }
        Ok(Rebuilt { state, memory, snapshot_input, snapshot_bytes })
    }
}

/// The start, the inputs that follow it, and the size of their JSON. Entering a level makes a whole
/// new state, so nothing before the last such input is needed.
fn read_start<G: Game>(
    snapshot: Option<Vec<u8>>,
    snapshot_input: u64,
    inputs: PackedInputs,
) -> Result<(Start<G>, Vec<Input<G>>, usize)> {
    let lines = inputs.unpack()?;
    let mut bytes = lines.iter().map(String::len).sum();
    let mut inputs = Input::<G>::read_all(&lines).map_err(damaged)?;
    let entered = inputs.iter().rposition(|input| matches!(input, Input::Enter(_)));
    let later = inputs.split_off(entered.map_or(0, |index| index + 1));
    let number = snapshot_input + inputs.len() as u64;
    let start = match (inputs.pop(), snapshot) {
        (Some(Input::Enter(entry)), _) => Start::Entry(number, entry),
        (_, Some(compressed)) => {
            let json = decompress(&compressed).map_err(damaged)?;
            bytes += json.len();
            Start::Snapshot(Box::new(Snapshot::read(&json).map_err(damaged)?))
        }
        (_, None) => return Err(damaged("the room has neither a snapshot nor a first input")),
    };
    Ok((start, later, bytes))
}
