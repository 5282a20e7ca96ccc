//! What the tests of the store and of the features share: a new SQLite or PostgreSQL database.

mod log;
mod sql;

use super::{memory::MemoryLog, *};
use crate::{
    games::GameKind,
    ids::{Invite, RoomId, VersionId},
    level::{Chain, CheckedLevel, Name},
    room::{
        Commit, Record,
        stored::{Input, Progress, RoomRequest},
    },
};
use plansza_engine::{Clock, PlayerId, Zbieracz};
use sqlx::{Any, AssertSqlSafe, Connection as _, PgConnection};
use std::{path::Path, process::Command, sync::Arc};
use tempfile::TempDir;
use uuid::Uuid;

/// A new database, which is gone when this is dropped.
pub struct TestDatabase {
    pub store: Arc<Store>,
    folder: TempDir,
}

impl std::ops::Deref for TestDatabase {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

impl Drop for TestDatabase {
    fn drop(&mut self) {
        if self.folder.path().join("url").exists() {
            run_postgres(&["stop"], self.folder.path());
        }
    }
}

pub async fn sqlite() -> TestDatabase {
    let folder = TempDir::new().unwrap();
    open(Address::Sqlite(folder.path().join("odd ?#% name.db")), folder).await
}

/// On the server that `PLANSZA_TEST_POSTGRES` names, as it does under `tests/all`. Without that
/// variable, a server is started for this one test.
pub async fn postgres() -> TestDatabase {
    let folder = TempDir::new().unwrap();
    let url = std::env::var("PLANSZA_TEST_POSTGRES")
        .unwrap_or_else(|_| run_postgres(&["start"], folder.path()));
    let name = format!("store_{}", Uuid::new_v4().simple());
    let mut server = PgConnection::connect(&url).await.unwrap();
    sqlx::query(AssertSqlSafe(format!("CREATE DATABASE {name}")))
        .execute(&mut server)
        .await
        .unwrap();
    let mut url = reqwest::Url::parse(&url).unwrap();
    url.set_path(&name);
    open(Address::Postgres(url.into()), folder).await
}

fn run_postgres(command: &[&str], folder: &Path) -> String {
    let output = Command::new("tests/postgres").args(command).arg(folder).output().unwrap();
    assert!(output.status.success(), "this test needs PostgreSQL; run tests/setup: {output:?}");
    String::from_utf8(output.stdout).unwrap().trim().into()
}

async fn open(address: Address, folder: TempDir) -> TestDatabase {
    println!("on {address}");
    TestDatabase { store: Store::open(&address, Role::Owner).await.unwrap().into(), folder }
}

pub async fn on_each_database(test: impl AsyncFn(&Arc<Store>)) {
    let database = sqlite().await;
    test(&database.store).await;
    database.close().await;
    let database = postgres().await;
    test(&database.store).await;
    database.close().await;
}

/// Runs `async fn(&impl TestLog)` in memory and on each database.
macro_rules! on_each_log {
    ($test:ident) => {
        $test(&$crate::store::memory::MemoryLog::default()).await;
        $crate::store::tests::on_each_database(async |store| $test(&**store).await).await;
    };
}
pub(crate) use on_each_log;

/// A log, and the writes to it that features make.
pub trait TestLog: Log {
    async fn new_room(&self) -> RoomId;
    async fn request(&self, room: RoomId, request: RoomRequest);
}

impl TestLog for Store {
    async fn new_room(&self) -> RoomId {
        let (chain, id) = (chain_of("a"), RoomId(Uuid::new_v4()));
        let mut transaction = self.begin().await.unwrap();
        insert_room(&mut transaction, &room_on(&chain, id)).await.unwrap();
        transaction.commit().await.unwrap();
        id
    }

    async fn request(&self, room: RoomId, request: RoomRequest) {
        self.add_request(room, request).await.unwrap();
    }
}

impl TestLog for MemoryLog {
    async fn new_room(&self) -> RoomId {
        let (chain, id) = (chain_of("a"), RoomId(Uuid::new_v4()));
        self.add_room(&chain, room_on(&chain, id).entry);
        id
    }

    async fn request(&self, room: RoomId, request: RoomRequest) {
        self.add_request(room, request);
    }
}

pub fn level(name: &str, comment: &str) -> CheckedLevel {
    CheckedLevel::new(Name::new(name).unwrap(), format!("#{comment}\n1\n1\n!\n").into()).unwrap()
}

pub fn chain_of(name: &str) -> Chain {
    Chain::of_files(vec![level(name, "")], None).0
}

/// A room that can't be played: its first input is just a word.
pub fn room_on(chain: &Chain, id: RoomId) -> NewRoom<'_> {
    let (invite, entry) = (Invite(Uuid::new_v4()), Bundle::new(id, 1, &["entry"]));
    let (game, clock, host) = (GameKind::Zbieracz, Clock::Turns, PlayerId::HOST);
    NewRoom { id, chain, game, clock, invite, host, entry, restored: false, practice: false }
}

/// A commit of one input, whose text holds its number.
pub fn commit_of(number: u64, records: Vec<Record>) -> Commit {
    let mut commit = Commit::default();
    commit.add_input(number, &Input::<Zbieracz>::Away(PlayerId(number as u32)));
    commit.records = records;
    commit
}

pub fn unloaded() -> Record {
    Record::Unloaded(Progress::at_start(VersionId(Uuid::nil()), Clock::Turns, false))
}

pub async fn value<T: for<'r> sqlx::Decode<'r, Any> + sqlx::Type<Any> + Send + Unpin>(
    store: &Store,
    sql: &'static str,
) -> T {
    sqlx::query_scalar(sql).fetch_one(&store.writer).await.unwrap()
}
