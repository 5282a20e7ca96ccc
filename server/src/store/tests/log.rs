//! What every [`Log`] must do. Each test runs in memory and on each database.

use super::{TestLog, commit_of, on_each_log, unloaded};
use crate::{
    ids::RoomId,
    room::{Record, stored::RoomRequest},
    store::{Bundle, Epoch, Log, StoreError, bundle, memory::MemoryLog},
};
use plansza_engine::PlayerId;
use uuid::Uuid;

async fn claim(log: &impl Log, room: RoomId) -> Epoch {
    log.claim(&[room]).await.unwrap().remove(0).epoch
}

async fn write(log: &impl Log, epoch: Epoch, number: u64, records: Vec<Record>) -> Vec<Epoch> {
    log.commit(&[(epoch, &commit_of(number, records))]).await.unwrap()
}

/// The numbers of a room's inputs after its first, which must be those of their own texts.
async fn numbers(log: &impl Log, room: RoomId, unfolded: bool) -> Vec<u64> {
    let inputs = log.inputs(room, 2..=u64::MAX, unfolded).await.unwrap().unpack().unwrap();
    inputs
        .iter()
        .map(|json| json.trim_matches(|c: char| !c.is_numeric()).parse().unwrap())
        .collect()
}

#[tokio::test]
async fn a_claim_raises_the_epoch_and_tells_how_the_last_one_ended() {
    async fn test(log: &impl TestLog) {
        let (one, other) = (log.new_room().await, log.new_room().await);
        let claim_both = async || {
            let claims = log.claim(&[one, RoomId(Uuid::nil()), other]).await.unwrap();
            assert_eq!(claims.len(), 2, "a room that does not exist is left out");
            [one, other].map(|room| {
                let claim = claims.iter().find(|claim| claim.epoch.room == room).unwrap();
                (claim.epoch.number, claim.row.as_ref().unwrap().unfolded)
            })
        };
        assert_eq!(claim_both().await, [(1, false), (1, false)]);
        write(log, Epoch { room: one, number: 1 }, 2, vec![unloaded()]).await;
        log.abandon(Epoch { room: other, number: 1 }).await.unwrap();
        assert_eq!(claim_both().await, [(2, false), (2, true)]);
    }
    on_each_log!(test);
}

#[tokio::test]
async fn inputs_read_the_same_at_every_step_of_a_fold() {
    async fn test(log: &impl TestLog) {
        let (one, other) = (log.new_room().await, log.new_room().await);
        let epochs = [claim(log, one).await, claim(log, other).await];
        for number in 2..=6 {
            let commit = commit_of(number, Vec::new());
            assert_eq!(log.commit(&epochs.map(|epoch| (epoch, &commit))).await.unwrap(), []);
        }
        assert_eq!(numbers(log, one, false).await, [0; 0]);
        let first_page = log.journal_page(0, 2).await.unwrap();
        assert_eq!(log.journal_page(first_page[1].0, 10).await.unwrap().len(), 3);

        // Overlapping bundles, and the same ones twice, as from folds that were interrupted.
        for most in [2, 2, 4, 10] {
            log.add_bundles(&bundle(&log.journal_page(0, most).await.unwrap()).0).await.unwrap();
            assert_eq!(numbers(log, one, true).await, [2, 3, 4, 5, 6]);
        }
        log.delete_journal_rows(&bundle(&log.journal_page(0, 10).await.unwrap()).1).await.unwrap();
        assert_eq!(log.journal_page(0, 10).await.unwrap(), []);
        assert_eq!(numbers(log, other, false).await, [2, 3, 4, 5, 6]);
        assert_eq!(log.inputs(one, 3..=4, false).await.unwrap().unpack().unwrap().len(), 2);
    }
    on_each_log!(test);
}

#[tokio::test]
async fn a_gap_in_the_inputs_is_damage() {
    async fn test(log: &impl TestLog) {
        let epoch = claim(log, log.new_room().await).await;
        write(log, epoch, 2, Vec::new()).await;
        write(log, epoch, 4, Vec::new()).await;
        let inputs = log.inputs(epoch.room, 2..=u64::MAX, true).await.unwrap();
        assert!(matches!(inputs.unpack(), Err(StoreError::Damaged(_))));
    }
    on_each_log!(test);
}

#[tokio::test]
async fn a_bundle_of_a_deleted_room_is_skipped() {
    async fn test(log: &impl TestLog) {
        let room = log.new_room().await;
        let bundles = [RoomId(Uuid::nil()), room].map(|room| Bundle::new(room, 2, &["2"]));
        log.add_bundles(&bundles).await.unwrap();
        assert_eq!(numbers(log, room, false).await, [2]);
    }
    on_each_log!(test);
}

#[tokio::test]
async fn requests_wait_in_order_until_a_commit_has_handled_them() {
    async fn test(log: &impl TestLog) {
        let room = log.new_room().await;
        let (seat, remove) =
            (RoomRequest::Seat(PlayerId(2), "Bo".into()), RoomRequest::Remove(PlayerId(2)));
        for request in [&seat, &remove, &seat] {
            log.request(room, request.clone()).await;
        }
        assert_eq!(log.requests(room).await.unwrap(), [remove.clone(), seat.clone()]);
        assert_eq!(log.rooms_with_requests().await.unwrap(), []);
        let epoch = claim(log, room).await;
        assert_eq!(log.rooms_with_requests().await.unwrap(), [room]);
        write(log, epoch, 2, vec![Record::Handled(remove)]).await;
        assert_eq!(log.requests(room).await.unwrap(), [seat]);
        log.abandon(epoch).await.unwrap();
        assert_eq!(log.rooms_with_requests().await.unwrap(), []);
    }
    on_each_log!(test);
}

#[tokio::test]
async fn the_last_snapshot_stands() {
    async fn test(log: &impl TestLog) {
        let epoch = claim(log, log.new_room().await).await;
        assert_eq!(log.snapshot(epoch.room).await.unwrap(), None);
        let snapshot =
            |last_input| Record::Snapshot { last_input, compressed: vec![last_input as u8] };
        write(log, epoch, 2, vec![snapshot(1)]).await;
        write(log, epoch, 3, vec![snapshot(2), snapshot(3)]).await;
        assert_eq!(log.snapshot(epoch.room).await.unwrap(), Some((3, vec![3])));
    }
    on_each_log!(test);
}

/// SQLite is left out: its file has one server, which never has two epochs of a room at once.
#[tokio::test]
async fn a_stale_owner_writes_nothing_and_spoils_no_other_rooms_commit() {
    async fn test(log: &impl TestLog) {
        let room = log.new_room().await;
        let (stale, owner) = (claim(log, room).await, claim(log, room).await);
        let other = claim(log, log.new_room().await).await;
        let commit = commit_of(2, vec![Record::snapshot(2, "snapshot")]);
        assert_eq!(log.commit(&[(stale, &commit), (other, &commit)]).await.unwrap(), [stale]);
        assert_eq!(log.snapshot(room).await.unwrap(), None);
        assert_eq!(numbers(log, room, true).await, [0; 0]);
        assert_eq!(numbers(log, other.room, true).await, [2]);
        assert_eq!(log.stale(&[stale, owner, other]).await.unwrap(), [stale]);
    }
    test(&MemoryLog::default()).await;
    test(&*super::postgres().await).await;
}
