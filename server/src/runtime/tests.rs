//! The journal writer and folding, on a log in memory and on both databases.

use super::{
    Node,
    journal::Journal,
    lease::Lease,
    outbox::Outbox,
    rooms::{Inbox, Notice},
};
use crate::{
    protocol::CloseReason,
    room::{Frame, Record, stored::RoomRequest},
    store::{
        Log, Store,
        tests::{TestLog, commit_of, on_each_database},
    },
};
use std::sync::Arc;

/// Says whether the frame that went with the commit was sent.
async fn write(journal: &Journal, lease: &Arc<Lease>, number: u64, records: Vec<Record>) -> bool {
    let (outbox, mut frames) = Outbox::new();
    journal.submit(lease, commit_of(number, records), vec![(outbox, Frame::News("frame".into()))]);
    frames.recv().await.is_ok()
}

async fn count_inputs(store: &Store, lease: &Lease, unfolded: bool) -> usize {
    store.inputs(lease.epoch.room, 1..=u64::MAX, unfolded).await.unwrap().unpack().unwrap().len()
}

#[tokio::test]
async fn after_a_failed_commit_nothing_more_is_written_under_that_lease() {
    on_each_database(async |store| {
        let (journal, room) = (Journal::start(store.clone()), store.new_room().await);
        let (inbox, mut notices) = Inbox::new();
        let claim =
            async || Lease::new(store.claim(&[room]).await.unwrap()[0].epoch, inbox.clone());
        let lease = claim().await;
        assert!(write(&journal, &lease, 2, Vec::new()).await);
        sqlx::query("DROP TABLE errands").execute(&store.writer).await.unwrap();
        assert!(!write(&journal, &lease, 3, vec![Record::Handled(RoomRequest::Saved(1))]).await);
        assert!(!write(&journal, &lease, 4, Vec::new()).await);
        assert!(matches!(notices.recv().await, Ok(Notice::LeaseLost(CloseReason::NotSaved))));
        assert_eq!(count_inputs(store, &lease, true).await, 2);

        assert!(write(&journal, &claim().await, 3, Vec::new()).await);
        assert_eq!(count_inputs(store, &lease, true).await, 3);
    })
    .await;
}

#[tokio::test]
async fn a_fold_that_fails_before_its_deletions_loses_and_doubles_nothing() {
    on_each_database(async |store| {
        let node = Node::start(store.clone(), Default::default(), rand::make_rng());
        let epoch = store.claim(&[store.new_room().await]).await.unwrap()[0].epoch;
        let lease = Lease::new(epoch, Inbox::new().0);
        let sql = async |sql: &'static str| sqlx::raw_sql(sql).execute(&store.writer).await.unwrap();
        for number in 2..=3 {
            write(&node.journal, &lease, number, Vec::new()).await;
        }
        sql("CREATE TABLE anchor (id BIGINT REFERENCES journal); INSERT INTO anchor SELECT id FROM journal").await;
        assert!(node.fold().await.is_err());
        assert_eq!(count_inputs(store, &lease, false).await, 3, "the bundles are written");
        assert_eq!(store.journal_page(0, 10).await.unwrap().len(), 2, "the rows are still there");
        assert_eq!(count_inputs(store, &lease, true).await, 3);

        sql("DROP TABLE anchor").await;
        write(&node.journal, &lease, 4, Vec::new()).await;
        node.fold().await.unwrap();
        assert_eq!(store.journal_page(0, 10).await.unwrap(), []);
        assert_eq!(count_inputs(store, &lease, false).await, 4);
    })
    .await;
}
