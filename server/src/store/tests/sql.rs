//! What only the real databases do.

use super::*;
use std::time::Duration;

#[tokio::test]
async fn a_commit_waits_for_the_disk() {
    on_each_database(async |store| {
        if store.is_shared() {
            assert_eq!(value::<String>(store, "SHOW synchronous_commit").await, "on");
            assert_eq!(
                value::<String>(store, "SHOW idle_in_transaction_session_timeout").await,
                "3s"
            );
            return;
        }
        assert_eq!(value::<i64>(store, "PRAGMA synchronous").await, 2, "2 is FULL");
        assert_eq!(value::<i64>(store, "PRAGMA fullfsync").await, 1);
        assert_eq!(value::<String>(store, "PRAGMA journal_mode").await, "wal");
        assert_eq!(value::<i64>(store, "PRAGMA foreign_keys").await, 1);
        let version: String = value(store, "SELECT sqlite_version()").await;
        let version: Vec<u32> = version.split('.').map(|part| part.parse().unwrap()).collect();
        assert!(version > vec![3, 51, 2], "SQLite up to 3.51.2 can lose commits in WAL mode");
    })
    .await;
}

#[tokio::test]
async fn a_commit_that_fails_halfway_writes_nothing() {
    on_each_database(async |store| {
        let epoch = store.claim(&[store.new_room().await]).await.unwrap()[0].epoch;
        sqlx::query("DROP TABLE errands").execute(&store.writer).await.unwrap();
        let commit = commit_of(2, vec![Record::Handled(RoomRequest::Saved(1))]);
        assert!(store.commit(&[(epoch, &commit)]).await.is_err());
        assert_eq!(store.journal_page(0, 10).await.unwrap(), []);
    })
    .await;
}

#[tokio::test]
async fn an_unpublished_level_lasts_as_long_as_something_refers_to_it() {
    on_each_database(async |store| {
        let room = store.new_room().await;
        let mut database = store.writer.acquire().await.unwrap();
        let chain = insert_chain(&mut database, &chain_of("draft")).await.unwrap();
        let draft = sqlx::query("INSERT INTO drafts VALUES ('draft', $1, $2, NULL)");
        draft.bind(chain).bind(now()).execute(&mut database).await.unwrap();
        drop(database);
        let hour = Duration::from_secs(3600);
        let files_after_expiry = async || {
            store.expire_drafts(hour).await.unwrap();
            value::<i64>(store, "SELECT count(*) FROM files").await
        };
        store.expire_rooms(&[room], hour, false).await.unwrap();
        assert_eq!(files_after_expiry().await, 2);
        sqlx::query("UPDATE drafts SET touched = 0").execute(&store.writer).await.unwrap();
        assert_eq!(files_after_expiry().await, 1);
        sqlx::query("UPDATE rooms SET touched = 0").execute(&store.writer).await.unwrap();
        assert_eq!(store.rooms_untouched_for(hour, false).await.unwrap(), [room]);
        store.expire_rooms(&[room], hour, false).await.unwrap();
        assert_eq!(files_after_expiry().await, 0);
    })
    .await;
}

#[tokio::test]
async fn a_copy_leaves_out_no_table() {
    let store = sqlite().await;
    let query = sqlx::query_scalar(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE '%sql%'",
    );
    let tables: Vec<String> = query.fetch_all(&store.reader).await.unwrap();
    assert_eq!(
        tables.iter().filter(|table| !copy::TABLES.contains(&table.as_str())).collect::<Vec<_>>(),
        ["nodes"]
    );
}

#[tokio::test]
async fn the_records_of_more_rooms_than_fit_one_statement_are_all_written() {
    on_each_database(async |store| {
        let mut commits = Vec::new();
        for n in 0..ROWS_AT_ONCE as u32 + 2 {
            let epoch = store.claim(&[store.new_room().await]).await.unwrap()[0].epoch;
            let mut records = vec![
                Record::Present { players: 8, watchers: 8 },
                Record::Snapshot { last_input: 2, compressed: vec![n as u8] },
                Record::Present { players: n % 2, watchers: n },
            ];
            records.extend((n > 0).then(unloaded));
            commits.push((epoch, commit_of(2, records)));
        }
        let batch: Vec<_> = commits.iter().map(|(epoch, commit)| (*epoch, commit)).collect();
        assert_eq!(store.commit(&batch).await.unwrap(), []);

        for (n, (Epoch { room, .. }, _)) in (0..).zip(commits) {
            assert_eq!(store.snapshot(room).await.unwrap(), Some((2, vec![n as u8])));
            assert_eq!(store.room(room).await.unwrap().unwrap().unfolded, n == 0);
            let query = sqlx::query_as("SELECT players_here, watchers FROM rooms WHERE id = $1");
            let counts: (i64, i64) = query.bind(room).fetch_one(&store.reader).await.unwrap();
            assert_eq!(counts, (n % 2, n));
        }
    })
    .await;
}

#[tokio::test]
async fn the_bytes_in_use_follow_what_is_stored() {
    on_each_database(async |store| {
        let (room, before) = (store.new_room().await, store.bytes_in_use().await.unwrap());
        let inputs = (0..1 << 20).map(|_| rand::random()).collect();
        store.add_bundles(&[Bundle { room, first_input: 2, last_input: 2, inputs }]).await.unwrap();
        let grown = store.bytes_in_use().await.unwrap() - before;
        assert!((1 << 20..2 << 20).contains(&grown), "{grown}");
    })
    .await;
}

/// Without one, deleting a row searches the whole table that refers to it.
#[tokio::test]
async fn every_foreign_key_has_an_index() {
    let store = sqlite().await;
    let query = sqlx::query_scalar(
        "SELECT tables.name || '.' || keys.\"from\"
         FROM sqlite_schema AS tables, pragma_foreign_key_list(tables.name) AS keys
         WHERE tables.type = 'table' AND NOT EXISTS (
            SELECT 1 FROM pragma_index_list(tables.name) AS list, pragma_index_info(list.name) AS info
            WHERE NOT list.partial AND info.seqno = 0 AND info.name = keys.\"from\")",
    );
    let without: Vec<String> = query.fetch_all(&store.reader).await.unwrap();
    assert_eq!(without, [""; 0]);
}

#[tokio::test]
async fn both_databases_have_the_same_indexes() {
    let query = "SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE INDEX%' ORDER BY name";
    let (sqlite, postgres) = (sqlite().await, postgres().await);
    let ours: Vec<String> = sqlx::query_scalar(query).fetch_all(&sqlite.reader).await.unwrap();
    let query = "SELECT indexname::text FROM pg_indexes
        WHERE schemaname = 'public' AND indexdef LIKE 'CREATE INDEX%' ORDER BY indexname";
    let theirs: Vec<String> = sqlx::query_scalar(query).fetch_all(&postgres.reader).await.unwrap();
    assert!(ours.len() > 10);
    assert_eq!(ours, theirs);
}

#[tokio::test]
async fn a_transaction_that_is_dropped_or_cancelled_leaves_none_open() {
    on_each_database(async |store| {
        let mut transaction = store.begin().await.unwrap();
        transaction.execute("INSERT INTO settings VALUES ('dropped', '')").await.unwrap();
        drop(transaction);
        for microseconds in 0..40 {
            let time = Duration::from_micros(50 * microseconds);
            drop(tokio::time::timeout(time, store.begin()).await);
            let insert = sqlx::query("INSERT INTO settings VALUES ($1, '')");
            insert.bind(microseconds.to_string()).execute(&store.writer).await.unwrap();
        }
        let count = sqlx::query_scalar::<_, i64>("SELECT count(*) FROM settings");
        assert_eq!(count.fetch_one(&store.reader).await.unwrap(), 40);
    })
    .await;
}

#[tokio::test]
async fn a_room_loads_while_every_connection_for_browsing_is_taken() {
    on_each_database(async |store| {
        let room = store.new_room().await;
        let _taken =
            [store.browsing.acquire().await.unwrap(), store.browsing.acquire().await.unwrap()];
        store.claim(&[room]).await.unwrap();
        assert_eq!(store.snapshot(room).await.unwrap(), None);
        assert_eq!(
            store.inputs(room, 1..=u64::MAX, false).await.unwrap().unpack().unwrap(),
            ["entry"]
        );
        // Nor does a replay search the journal once its inputs are folded.
        assert_eq!(store.inputs(room, 1..=1, true).await.unwrap().unpack().unwrap(), ["entry"]);
    })
    .await;
}

#[tokio::test]
async fn one_address_cannot_take_every_connection_for_browsing() {
    use crate::resources::{Caller, MOST_WAITING};
    use futures_util::{FutureExt, future::select_all};
    on_each_database(async |store| {
        let acquire =
            |last| Caller::at([192, 0, 2, last].into()).pays_for(store.browsing.acquire());
        let _his_first = acquire(1).await.unwrap();
        let (refused, _, _waiting) =
            select_all((0..MOST_WAITING).map(|_| acquire(1).boxed())).await;
        assert!(matches!(refused.unwrap_err().into(), crate::store::StoreError::Exceeded(_)));
        acquire(2).await.unwrap();
    })
    .await;
}
