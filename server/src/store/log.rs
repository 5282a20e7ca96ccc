//! All that running rooms need of a database. SQLite, PostgreSQL and the simulation's log in
//! memory implement it, and all three pass the same tests.

use super::{Bundle, PackedInputs, Result, RoomRow};
use crate::{
    ids::RoomId,
    room::{Commit, Occupant, stored::RoomRequest},
};
use std::ops::RangeInclusive;

/// One period in which one node owns a room. Each claim raises the number, and only the holder of
/// the highest number may write the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Epoch {
    pub room: RoomId,
    pub number: i64,
}

/// A room that this node has just taken.
pub struct Claim {
    pub epoch: Epoch,
    /// As the previous owner left it. A damaged row fails only its own room.
    pub row: Result<RoomRow>,
}

/// Each method is atomic. One that writes and then fails may have been carried out all the same.
pub trait Log: Send + Sync + 'static {
    /// Takes the rooms from whoever had them. A room that does not exist is left out.
    fn claim(&self, rooms: &[RoomId]) -> impl Future<Output = Result<Vec<Claim>>> + Send;

    /// Notes that a room is no longer loaded, although its snapshot may be out of date.
    fn abandon(&self, epoch: Epoch) -> impl Future<Output = Result<()>> + Send;

    /// Those of the epochs whose rooms another node has claimed since.
    fn stale(&self, epochs: &[Epoch]) -> impl Future<Output = Result<Vec<Epoch>>> + Send;

    /// Adds one row to the journal, with all the inputs, and writes the records. A commit with a
    /// stale epoch is left out, and that epoch is returned.
    fn commit(&self, batch: &[(Epoch, &Commit)])
    -> impl Future<Output = Result<Vec<Epoch>>> + Send;

    /// The requests that wait for a room, in the order in which to handle them.
    fn requests(&self, room: RoomId) -> impl Future<Output = Result<Vec<RoomRequest>>> + Send;

    /// Those who have a session in the room.
    fn occupants(&self, room: RoomId) -> impl Future<Output = Result<Vec<Occupant>>> + Send;

    /// The rooms of this node for which requests wait.
    fn rooms_with_requests(&self) -> impl Future<Output = Result<Vec<RoomId>>> + Send;

    /// The number of the last input that the room's snapshot holds, and the compressed snapshot.
    fn snapshot(&self, room: RoomId)
    -> impl Future<Output = Result<Option<(u64, Vec<u8>)>>> + Send;

    /// The journal's oldest rows after the ID `after`, with their IDs.
    fn journal_page(
        &self,
        after: i64,
        most: usize,
    ) -> impl Future<Output = Result<Vec<(i64, String)>>> + Send;

    /// The journal's rows that have inputs of this room. It searches the whole journal.
    fn journal_rows_of(&self, room: RoomId) -> impl Future<Output = Result<Vec<String>>> + Send;

    fn delete_journal_rows(&self, ids: &[i64]) -> impl Future<Output = Result<()>> + Send;

    /// A bundle that is stored already, or whose room has been deleted, is skipped.
    fn add_bundles(&self, bundles: &[Bundle]) -> impl Future<Output = Result<()>> + Send;

    /// The bundles that hold any of these inputs.
    fn bundles(
        &self,
        room: RoomId,
        numbers: RangeInclusive<u64>,
    ) -> impl Future<Output = Result<Vec<Bundle>>> + Send;

    /// Reads a room's inputs. With `unfolded`, the journal is searched as well as the bundles.
    fn inputs(
        &self,
        room: RoomId,
        numbers: RangeInclusive<u64>,
        unfolded: bool,
    ) -> impl Future<Output = Result<PackedInputs>> + Send {
        async move {
            let mut inputs = PackedInputs::new(room, numbers.clone());
            // An attempt that has ended is soon all in bundles, and then the search is not needed.
            if !unfolded || *numbers.end() < u64::MAX {
                inputs.bundles = self.bundles(room, numbers.clone()).await?;
            }
            if unfolded && !inputs.are_all_in_bundles() {
                // A fold moves inputs from the journal to the bundles, so this order misses none.
                inputs.add_unfolded(&self.journal_rows_of(room).await?);
                inputs.bundles = self.bundles(room, numbers).await?;
            }
            Ok(inputs)
        }
    }
}
