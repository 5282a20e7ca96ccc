//! The store's promises. Each test runs on SQLite, and also on PostgreSQL when
//! `PLANSZA_TEST_POSTGRES` names a server, as it does under `tests/all`.

use super::*;
use crate::{
    games::GameKind,
    ids::{Invite, RoomId},
    library::{Checked, Name, Pack, nameless_chain},
    protocol::Farewell,
};
use plansza_engine::{Clock, PlayerId};
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use std::{sync::Arc, time::Duration};
use tokio::sync::oneshot;
use uuid::Uuid;

async fn on_each_database(test: impl AsyncFn(Arc<Store>)) {
    let folder = tempfile::tempdir().unwrap();
    let mut addresses = vec![Address::Sqlite(folder.path().join("odd ?#% name.db"))];
    if let Ok(url) = std::env::var("PLANSZA_TEST_POSTGRES") {
        let name = format!("store_{}", Uuid::new_v4().simple());
        let mut server = PgConnection::connect(&url).await.unwrap();
        sqlx::query(AssertSqlSafe(format!("CREATE DATABASE {name}")))
            .execute(&mut server)
            .await
            .unwrap();
        let mut url = reqwest::Url::parse(&url).unwrap();
        url.set_path(&name);
        addresses.push(Address::Postgres(url.into()));
    }
    for address in addresses {
        println!("on {address}");
        let store = Arc::new(Store::open(&address, Role::Owner).await.unwrap());
        test(store.clone()).await;
        store.close().await;
    }
}

fn level(name: &str, comment: &str) -> Checked {
    Checked::new(Name::new(name).unwrap(), format!("#{comment}\n1\n1\n!\n").into()).unwrap()
}

/// A room whose input 1 is `"entry"`.
async fn new_room(store: &Store) -> (RoomId, Invite) {
    let (host, invite) = (
        Session::new(RoomId(Uuid::new_v4()), PlayerId::HOST, "Ada".into()),
        Invite(Uuid::new_v4()),
    );
    let (chain, _) = nameless_chain(vec![level("a", "")], None);
    let (game, clock, entry) = (GameKind::Zbieracz, Clock::Turns, "entry".into());
    store
        .create_room(NewRoom {
            chain: &chain,
            game,
            clock,
            invite,
            host: &host,
            entry,
            restored: false,
        })
        .await
        .unwrap();
    (host.room, invite)
}

async fn claim(store: &Store, room: RoomId) -> Arc<Lease> {
    store.claim(room).await.unwrap().unwrap().1
}

/// Says whether the input, whose text is its number, was committed.
async fn write(journal: &Journal, lease: &Arc<Lease>, number: u64, changes: Vec<Change>) -> bool {
    let (mut commit, (done, committed)) = (Commit::default(), oneshot::channel());
    commit.add_input(lease, number, &number.to_string());
    commit.changes = changes;
    journal.submit(lease, commit, || done.send(()).unwrap());
    committed.await.is_ok()
}

async fn value<T: for<'r> sqlx::Decode<'r, Any> + sqlx::Type<Any> + Send + Unpin>(
    store: &Store,
    sql: &'static str,
) -> T {
    sqlx::query_scalar(sql).fetch_one(&store.writer).await.unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_commit_waits_for_the_disk() {
    on_each_database(async |store| {
        if store.is_shared() {
            assert_eq!(value::<String>(&store, "SHOW synchronous_commit").await, "on");
            assert_eq!(
                value::<String>(&store, "SHOW idle_in_transaction_session_timeout").await,
                "3s"
            );
            return;
        }
        assert_eq!(value::<i64>(&store, "PRAGMA synchronous").await, 2, "2 is FULL");
        assert_eq!(value::<String>(&store, "PRAGMA journal_mode").await, "wal");
        assert_eq!(value::<i64>(&store, "PRAGMA foreign_keys").await, 1);
        let version: String = value(&store, "SELECT sqlite_version()").await;
        let version: Vec<u32> = version.split('.').map(|part| part.parse().unwrap()).collect();
        assert!(version > vec![3, 51, 2], "SQLite up to 3.51.2 can lose commits in WAL mode");
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn inputs_read_the_same_before_and_after_folding() {
    on_each_database(async |store| {
        let journal = Journal::start(store.clone());
        let mut leases = Vec::new();
        for _ in 0..3 {
            leases.push(claim(&store, new_room(&store).await.0).await);
        }
        let mut expected = vec!["entry".to_owned()];
        for number in 2..=12 {
            let writes = leases.iter().map(|lease| write(&journal, lease, number, Vec::new()));
            assert_eq!(futures_util::future::join_all(writes).await, [true; 3]);
            expected.push(number.to_string());
            if number % 4 == 0 {
                store.fold().await.unwrap();
                assert_eq!(value::<i64>(&store, "SELECT count(*) FROM journal").await, 0);
            }
            assert_eq!(store.inputs(leases[1].room, 1..=u64::MAX, true).await.unwrap(), expected);
        }
        assert_eq!(store.inputs(leases[2].room, 4..=9, false).await.unwrap(), expected[3..9]);
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_fold_that_was_cut_short_doubles_nothing_and_a_gap_is_noticed() {
    on_each_database(async |store| {
        let (journal, room) = (Journal::start(store.clone()), new_room(&store).await.0);
        let lease = claim(&store, room).await;
        for numbers in [2..=3, 2..=5] {
            for number in numbers {
                write(&journal, &lease, number, Vec::new()).await;
            }
            store.fold().await.unwrap();
        }
        assert_eq!(store.inputs(room, 2..=u64::MAX, false).await.unwrap(), ["2", "3", "4", "5"]);
        write(&journal, &lease, 7, Vec::new()).await;
        assert!(matches!(
            store.inputs(room, 2..=u64::MAX, true).await,
            Err(StoreError::Damaged(_))
        ));
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn after_a_failed_commit_nothing_more_is_written_under_that_lease() {
    on_each_database(async |store| {
        let (journal, room) = (Journal::start(store.clone()), new_room(&store).await.0);
        let lease = claim(&store, room).await;
        assert!(write(&journal, &lease, 2, Vec::new()).await);
        sqlx::query("DROP TABLE errands").execute(&store.writer).await.unwrap();
        assert!(!write(&journal, &lease, 3, vec![Change::Done(Errand::Saved(1))]).await);
        assert!(!write(&journal, &lease, 4, Vec::new()).await);
        assert_eq!(lease.lost().await, Farewell::NotSaved);

        assert!(write(&journal, &claim(&store, room).await, 3, Vec::new()).await);
        assert_eq!(store.inputs(room, 2..=u64::MAX, true).await.unwrap(), ["2", "3"]);
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stale_owner_writes_nothing_and_holds_up_no_other_room() {
    on_each_database(async |store| {
        // A SQLite file has one server, which never claims a room twice at once.
        if !store.is_shared() {
            return;
        }
        let (journal, room) = (Journal::start(store.clone()), new_room(&store).await.0);
        let (stale, idle, other) = (
            claim(&store, room).await,
            claim(&store, room).await,
            claim(&store, new_room(&store).await.0).await,
        );
        let owner = claim(&store, room).await;
        let stale_write = write(&journal, &stale, 2, vec![Change::snapshot(2, b"stale")]);
        assert_eq!(
            tokio::join!(stale_write, write(&journal, &other, 2, Vec::new())),
            (false, true)
        );
        assert_eq!(store.snapshot(room).await.unwrap(), None);
        assert_eq!(store.inputs(room, 1..=u64::MAX, true).await.unwrap(), ["entry"]);

        store.check_leases(&[idle.clone(), owner.clone()]).await.unwrap();
        assert_eq!(
            (stale.lost().await, idle.lost().await, owner.is_held()),
            (Farewell::Moved, Farewell::Moved, true)
        );
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn guests_who_rush_in_get_just_the_free_seats() {
    on_each_database(async |store| {
        let (room, invite) = new_room(&store).await;
        let rush = futures_util::future::join_all(
            (0..20).map(|_| store.seat_guest(invite, "guest".into())),
        )
        .await;
        assert_eq!(
            rush.iter().filter(|seating| matches!(seating, Ok(Seating::Seated(_)))).count(),
            7
        );
        assert_eq!(rush.iter().filter(|seating| matches!(seating, Ok(Seating::Full))).count(), 13);
        assert!(store.remove_guest(room, PlayerId(2)).await.unwrap());
        let errands = store.errands(room).await.unwrap();
        assert_eq!(
            errands[..2],
            [Errand::Remove(PlayerId(2)), Errand::Seat(PlayerId(2), "guest".into())]
        );
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn an_upgrade_refreshes_a_pack_but_not_what_an_admin_changed() {
    on_each_database(async |store| {
        let pack = Pack::new(Some("built-in")).unwrap();
        let release = |names: &[&str], comment| {
            names.iter().map(|name| level(name, comment)).collect::<Vec<_>>()
        };
        store
            .publish(
                &pack,
                &release(&["dropped", "edited", "plain", "retired"], "old"),
                Publisher::Upgrade,
            )
            .await
            .unwrap();
        store
            .publish(
                &pack,
                &release(&["edited", "own"], "mine"),
                Publisher::Admin { replace: true },
            )
            .await
            .unwrap();
        store.retire(&pack, &Name::new("retired").unwrap()).await.unwrap();
        store
            .publish(
                &pack,
                &release(&["added", "edited", "plain", "retired"], "new"),
                Publisher::Upgrade,
            )
            .await
            .unwrap();

        let mut found = Vec::new();
        for level in store.current_levels(Some(&pack)).await.unwrap() {
            let file = String::from_utf8(store.level_file(level.id).await.unwrap()).unwrap();
            found.push(format!("{} {}", level.info.name, file.lines().next().unwrap()));
        }
        found.sort();
        assert_eq!(found, ["added #new", "edited #mine", "own #mine", "plain #new"]);
        assert_eq!(store.all_versions().await.unwrap().len(), 8);
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_nameless_level_lasts_as_long_as_something_refers_to_it() {
    on_each_database(async |store| {
        let (room, _) = new_room(&store).await;
        store.create_draft(&nameless_chain(vec![level("draft", "")], None).0).await.unwrap();
        let hour = Duration::from_secs(3600);
        let files_after_sweep = async || {
            store.expire_drafts(hour).await.unwrap();
            value::<i64>(&store, "SELECT count(*) FROM files").await
        };
        store.expire_room(room, hour).await.unwrap();
        assert_eq!(files_after_sweep().await, 2);
        sqlx::query("UPDATE drafts SET touched = 0").execute(&store.writer).await.unwrap();
        assert_eq!(files_after_sweep().await, 1);
        sqlx::query("UPDATE rooms SET touched = 0").execute(&store.writer).await.unwrap();
        assert_eq!(store.rooms_untouched_for(hour, false).await.unwrap(), [room]);
        store.expire_room(room, hour).await.unwrap();
        assert_eq!(files_after_sweep().await, 0);
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_copy_leaves_out_no_table() {
    let folder = tempfile::tempdir().unwrap();
    let store =
        Store::open(&Address::Sqlite(folder.path().join("a.db")), Role::Owner).await.unwrap();
    let query = sqlx::query_scalar(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE '%sql%'",
    );
    let tables: Vec<String> = query.fetch_all(&store.reader).await.unwrap();
    assert_eq!(
        tables.iter().filter(|table| !copy::TABLES.contains(&table.as_str())).collect::<Vec<_>>(),
        ["nodes"]
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_crowd_that_leaves_at_once_is_written_room_by_room_and_the_last_word_stands() {
    on_each_database(async |store| {
        let (journal, mut leases) = (Journal::start(store.clone()), Vec::new());
        for _ in 0..batch::ROWS_AT_ONCE + 2 {
            leases.push(claim(&store, new_room(&store).await.0).await);
        }
        let writes = (0..).zip(&leases).map(|(n, lease)| {
            let mut changes = vec![
                Change::snapshot(1, b"older"),
                Change::Present { players: 8, watchers: 8 },
                Change::snapshot(2, lease.room.to_string().as_bytes()),
                Change::Present { players: n % 2, watchers: n },
            ];
            changes.extend((n > 0).then_some(Change::Unloaded));
            write(&journal, lease, 2, changes)
        });
        assert!(!futures_util::future::join_all(writes).await.contains(&false));

        for (n, Lease { room, .. }) in (0..).zip(leases.iter().map(Arc::as_ref)) {
            assert_eq!(store.snapshot(*room).await.unwrap(), Some((2, room.to_string())));
            assert_eq!(store.room(*room).await.unwrap().unwrap().unfolded, n == 0);
            let query = sqlx::query_as("SELECT players_here, watchers FROM rooms WHERE id = $1");
            let counts: (i64, i64) = query.bind(*room).fetch_one(&store.reader).await.unwrap();
            assert_eq!(counts, (n % 2, n));
        }
    })
    .await;
}
