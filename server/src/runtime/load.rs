//! Rebuilding a room's state from its snapshot and the inputs that came after it.

use super::{Node, room_task::close_reason};
use crate::{
    protocol::CloseReason,
    room::{
        RoomState,
        stored::{Entry, Input, Snapshot, decompress},
    },
    store::{Levels, Log, PackedInputs, Result, RoomRow, damaged},
};
use plansza_engine::Game;

/// Reading a compressed snapshot of this many bytes is work for the pool.
const LARGE_SNAPSHOT: usize = 8 << 10;

/// Where a rebuild starts from.
enum Start<G: Game> {
    Snapshot(Box<Snapshot<'static, G>>),
    /// An input that entered a level, and its number.
    Entry(u64, Box<Entry<G>>),
}

impl<S: Log + Levels> Node<S> {
    /// For a room that this node has just claimed. Also gives the last input that its snapshot holds.
    pub(super) async fn load_claimed<G: Game>(
        &self,
        row: RoomRow,
    ) -> Result<(RoomState<G>, u64), CloseReason> {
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
    pub async fn read_state<G: Game>(&self, row: RoomRow) -> Result<RoomState<G>> {
        // Requests are read first. If the owner handles one meanwhile, it is then among the inputs.
        let requests = self.store.requests(row.id).await?;
        let (mut state, _) = self.rebuild(row).await?;
        state.apply_requests(&requests);
        Ok(state)
    }

    /// A room that can't be rebuilt is an error. It never becomes a fresh world.
    async fn rebuild<G: Game>(&self, row: RoomRow) -> Result<(RoomState<G>, u64)> {
        let (snapshot_input, snapshot) = self.store.snapshot(row.id).await?.unzip();
        let snapshot_input = snapshot_input.unwrap_or(0);
        let inputs = self.store.inputs(row.id, snapshot_input + 1..=u64::MAX, row.unfolded).await?;
        let is_long = inputs.are_many()
            || snapshot.as_ref().is_some_and(|bytes| bytes.len() > LARGE_SNAPSHOT);

        let read = || read_start::<G>(snapshot, snapshot_input, inputs);
        let (start, later) = self.pool.rooms.run_if(is_long, read).await?;
        let version = match &start {
            Start::Snapshot(snapshot) => snapshot.version(),
            Start::Entry(_, entry) => entry.opening.link.version,
        };
        let level = self.level::<G>(version).await?;

        let is_slow = is_long || level.heavy;
        let restore = || match start {
            Start::Snapshot(snapshot) => RoomState::restore(*snapshot, level),
            Start::Entry(number, entry) => RoomState::enter(number, *entry, level),
        };
        let mut state = self.pool.rooms.run_if(is_slow, restore).await.map_err(damaged)?;

        let is_slow = is_long || state.game().is_heavy() || later.iter().any(Input::replaces_world);
        let apply = || later.iter().for_each(|input| state.apply_stored(input));
        self.pool.rooms.run_if(is_slow && !later.is_empty(), apply).await;
        Ok((state, snapshot_input))
    }
}

/// The start, and the inputs that follow it. Entering a level makes a whole new state, so nothing
/// before the last such input is needed.
fn read_start<G: Game>(
    snapshot: Option<Vec<u8>>,
    snapshot_input: u64,
    inputs: PackedInputs,
) -> Result<(Start<G>, Vec<Input<G>>)> {
    let mut inputs = Input::<G>::read_all(&inputs.unpack()?).map_err(damaged)?;
    let entered = inputs.iter().rposition(|input| matches!(input, Input::Enter(_)));
    let later = inputs.split_off(entered.map_or(0, |index| index + 1));
    let number = snapshot_input + inputs.len() as u64;
    let start = match (inputs.pop(), snapshot) {
        (Some(Input::Enter(entry)), _) => Start::Entry(number, entry),
        (_, Some(compressed)) => {
            let json = decompress(&compressed).map_err(damaged)?;
            Start::Snapshot(Box::new(Snapshot::read(&json).map_err(damaged)?))
        }
        (_, None) => return Err(damaged("the room has neither a snapshot nor a first input")),
    };
    Ok((start, later))
}
