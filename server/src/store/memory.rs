//! A [`Log`] in memory, for tests under a virtual clock. It behaves as PostgreSQL does.

use super::{Bundle, Claim, Epoch, Levels, Log, Result, RoomRow, damaged, inputs::journal_row};
use crate::{
    ids::{ChainId, RoomId, VersionId},
    level::{Chain, CheckedLevel, LevelSummary, Link},
    room::{Commit, Occupant, Record, stored::RoomRequest},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
    sync::{Arc, Mutex, MutexGuard},
};

/// One node's connection to the data. A clone is the same node.
#[derive(Clone, Default)]
pub struct MemoryLog {
    data: Arc<Mutex<Data>>,
    node: u32,
}

#[derive(Default)]
struct Data {
    nodes: u32,
    rooms: BTreeMap<RoomId, StoredRoom>,
    journal: BTreeMap<i64, String>,
    last_row: i64,
    chains: BTreeMap<ChainId, Vec<Link>>,
    levels: BTreeMap<VersionId, CheckedLevel>,
}

struct StoredRoom {
    row: RoomRow,
    epoch: i64,
    node: Option<u32>,
    requests: BTreeSet<RoomRequest>,
    snapshot: Option<(u64, Vec<u8>)>,
    bundles: BTreeMap<(u64, u64), Bundle>,
}

impl MemoryLog {
    fn data(&self) -> MutexGuard<'_, Data> {
        self.data.lock().unwrap()
    }

    /// The same data, as one more node sees it.
    pub fn for_new_node(&self) -> Self {
        self.data().nodes += 1;
        Self { data: self.data.clone(), node: self.data().nodes }
    }

    /// The chain must hold all its levels, and `entry` the room's first input.
    pub fn add_room(&self, chain: &Chain, entry: Bundle) {
        let (mut data, id) = (self.data(), entry.room);
        let game = chain.new_levels()[0].1.summary.game;
        let row = RoomRow { id, game, chain: ChainId(id.0), unfolded: false };
        data.chains.insert(row.chain, chain.links().into());
        data.levels.extend(chain.new_levels().iter().cloned());
        let (requests, bundles) = (BTreeSet::new(), [((1, 1), entry)].into());
        let room = StoredRoom { row, epoch: 0, node: None, requests, snapshot: None, bundles };
        data.rooms.insert(id, room);
    }

    pub fn add_request(&self, room: RoomId, request: RoomRequest) {
        self.data().rooms.get_mut(&room).unwrap().requests.insert(request);
    }

    pub fn room(&self, room: RoomId) -> RoomRow {
        self.data().rooms[&room].row
    }
}

impl Data {
    fn is_stale(&self, epoch: &Epoch) -> bool {
        self.rooms.get(&epoch.room).is_none_or(|room| room.epoch != epoch.number)
    }
}

impl Log for MemoryLog {
    async fn claim(&self, rooms: &[RoomId]) -> Result<Vec<Claim>> {
        let mut data = self.data();
        let claim = |id: &RoomId| {
            let room = data.rooms.get_mut(id)?;
            let row = room.row;
            (room.epoch, room.node, room.row.unfolded) = (room.epoch + 1, Some(self.node), true);
            Some(Claim { epoch: Epoch { room: *id, number: room.epoch }, row: Ok(row) })
        };
        Ok(rooms.iter().filter_map(claim).collect())
    }

    async fn abandon(&self, epoch: Epoch) -> Result<()> {
        let mut data = self.data();
        if !data.is_stale(&epoch) {
            data.rooms.get_mut(&epoch.room).unwrap().node = None;
        }
        Ok(())
    }

    async fn stale(&self, epochs: &[Epoch]) -> Result<Vec<Epoch>> {
        let data = self.data();
        Ok(epochs.iter().copied().filter(|epoch| data.is_stale(epoch)).collect())
    }

    async fn commit(&self, batch: &[(Epoch, &Commit)]) -> Result<Vec<Epoch>> {
        let data = &mut *self.data();
        let (stale, current): (Vec<_>, Vec<_>) =
            batch.iter().copied().partition(|(epoch, _)| data.is_stale(epoch));
        data.last_row += 1;
        let row = journal_row(current.iter().map(|(epoch, commit)| (epoch.room, *commit)));
        data.journal.insert(data.last_row, row);
        for (epoch, commit) in current {
            let room = data.rooms.get_mut(&epoch.room).unwrap();
            for record in &commit.records {
                match record {
                    Record::Snapshot { last_input, compressed } => {
                        room.snapshot = Some((*last_input, compressed.clone()));
                    }
                    Record::Handled(request) => drop(room.requests.remove(request)),
                    Record::Unloaded(_) => (room.node, room.row.unfolded) = (None, false),
                    // Only features read these.
                    Record::Entered(_)
                    | Record::Ended(_)
                    | Record::SharedResult(_)
                    | Record::Present { .. } => {}
                }
            }
        }
        Ok(stale.into_iter().map(|(epoch, _)| epoch).collect())
    }

    async fn requests(&self, room: RoomId) -> Result<Vec<RoomRequest>> {
        Ok(self.data().rooms[&room].requests.iter().cloned().collect())
    }

    async fn occupants(&self, _: RoomId) -> Result<Vec<Occupant>> {
        Ok(Vec::new())
    }

    async fn rooms_with_requests(&self) -> Result<Vec<RoomId>> {
        let data = self.data();
        let own = data.rooms.values().filter(|room| room.node == Some(self.node));
        Ok(own.filter(|room| !room.requests.is_empty()).map(|room| room.row.id).collect())
    }

    async fn snapshot(&self, room: RoomId) -> Result<Option<(u64, Vec<u8>)>> {
        Ok(self.data().rooms[&room].snapshot.clone())
    }

    async fn journal_page(&self, after: i64, most: usize) -> Result<Vec<(i64, String)>> {
        let data = self.data();
        Ok(data.journal.range(after + 1..).take(most).map(|(id, row)| (*id, row.clone())).collect())
    }

    async fn journal_rows_of(&self, room: RoomId) -> Result<Vec<String>> {
        let room = room.to_string();
        Ok(self.data().journal.values().filter(|row| row.contains(&room)).cloned().collect())
    }

    async fn delete_journal_rows(&self, ids: &[i64]) -> Result<()> {
        let mut data = self.data();
        ids.iter().for_each(|id| drop(data.journal.remove(id)));
        Ok(())
    }

    async fn add_bundles(&self, bundles: &[Bundle]) -> Result<()> {
        let mut data = self.data();
        for bundle in bundles {
            if let Some(room) = data.rooms.get_mut(&bundle.room) {
                let key = (bundle.first_input, bundle.last_input);
                room.bundles.entry(key).or_insert_with(|| bundle.clone());
            }
        }
        Ok(())
    }

    async fn bundles(&self, room: RoomId, numbers: RangeInclusive<u64>) -> Result<Vec<Bundle>> {
        let overlaps = |bundle: &&Bundle| {
            bundle.last_input >= *numbers.start() && bundle.first_input <= *numbers.end()
        };
        Ok(self.data().rooms[&room].bundles.values().filter(overlaps).cloned().collect())
    }
}

impl Levels for MemoryLog {
    async fn summary(&self, version: VersionId) -> Result<LevelSummary> {
        Ok(self.data().levels[&version].summary.clone())
    }

    async fn file(&self, version: VersionId) -> Result<Vec<u8>> {
        Ok(self.data().levels[&version].bytes.to_vec())
    }

    async fn links(&self, chain: ChainId) -> Result<Vec<Link>> {
        self.data().chains.get(&chain).cloned().ok_or_else(|| damaged("a chain has no links"))
    }
}
