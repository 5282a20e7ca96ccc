use super::{Api, eventually};
use rustix::process::{Pid, Signal, kill_process};
use sqlx::{ConnectOptions, Connection, sqlite::SqliteConnectOptions};
use std::{
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex},
};
use tempfile::TempDir;

pub const TOKEN: &str = "the-token-of-the-tests";

/// The binary, unswayed by the `PLANSZA_` variables of whoever runs the tests.
/// `PLANSZA_BIN` names another binary than the one that was built with them.
pub fn plansza() -> Command {
    let binary = std::env::var_os("PLANSZA_BIN");
    let mut command = Command::new(binary.unwrap_or(env!("CARGO_BIN_EXE_plansza").into()));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("PLANSZA_")) {
        command.env_remove(name);
    }
    command
}

/// Runs SQL on a SQLite file from outside the server, and gives the first column as numbers.
pub async fn query(database: &Path, sql: &str) -> Vec<i64> {
    let mut connection = SqliteConnectOptions::new().filename(database).connect().await.unwrap();
    let rows =
        sqlx::query_scalar(sqlx::AssertSqlSafe(sql)).fetch_all(&mut connection).await.unwrap();
    connection.close().await.unwrap();
    rows
}

/// Its URL, if `PLANSZA_TEST_POSTGRES` names a server.
async fn new_postgres_database() -> Option<String> {
    let mut url = reqwest::Url::parse(&std::env::var("PLANSZA_TEST_POSTGRES").ok()?).unwrap();
    let mut server = sqlx::PgConnection::connect(url.as_str()).await.unwrap();
    let name = format!("server_{}", uuid::Uuid::new_v4().simple());
    let create = sqlx::AssertSqlSafe(format!("CREATE DATABASE {name}"));
    sqlx::query(create).execute(&mut server).await.unwrap();
    url.set_path(&name);
    Some(url.into())
}

/// A running server, which is killed when this is dropped.
pub struct Server {
    pub api: Api,
    pub folder: TempDir,
    arguments: Vec<String>,
    process: Child,
    output: Arc<Mutex<String>>,
}

impl std::ops::Deref for Server {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

impl Server {
    /// With a new SQLite database, and no rate limits.
    pub async fn start() -> Self {
        Self::with(&["--no-rate-limits"]).await
    }

    /// With a new SQLite database, unless the flags name another.
    pub async fn with(flags: &[&str]) -> Self {
        Self::in_folder(TempDir::new().unwrap(), &[&["--admin-token", TOKEN], flags].concat()).await
    }

    /// One on SQLite, and one on PostgreSQL if `PLANSZA_TEST_POSTGRES` names a server, as it does
    /// under `tests/all`.
    pub async fn on_each_database(flags: &[&str]) -> Vec<Self> {
        let mut servers = vec![Self::with(flags).await];
        if let Some(url) = new_postgres_database().await {
            servers.push(Self::with(&[flags, &["--database", &url]].concat()).await);
        }
        servers
    }

    /// Stops it, and starts it on the same database as an earlier release would have left it: with
    /// no seats and no records.
    pub async fn restart_as_upgraded(&mut self, sql: &str) {
        self.terminate().await;
        let forget = "UPDATE sessions SET nickname =
                (SELECT nickname FROM seats WHERE room = sessions.room AND player = sessions.player);
            DELETE FROM seats; DELETE FROM records; DELETE FROM settings WHERE name = 'seats-filled';";
        query(&self.database(), &format!("{forget} {sql}")).await;
        self.restart().await;
    }

    /// With just these flags, on a free port.
    pub async fn in_folder(folder: TempDir, flags: &[&str]) -> Self {
        let arguments: Vec<_> = flags.iter().map(|flag| flag.to_string()).collect();
        let output = Arc::default();
        let (process, url) = launch(folder.path(), "127.0.0.1:0", &arguments, &output).await;
        Self { api: Api::new(&url), folder, arguments, process, output }
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("plansza.db")
    }

    /// Its database's URL, unless that is SQLite.
    pub fn postgres(&self) -> Option<&String> {
        self.arguments.iter().find(|flag| flag.starts_with("postgres"))
    }

    /// Runs a statement on its database, of either kind, from outside the server.
    pub async fn execute(&self, sql: &str) {
        match self.postgres() {
            Some(url) => {
                let mut connection = sqlx::PgConnection::connect(url).await.unwrap();
                sqlx::query(sqlx::AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
            }
            None => drop(query(&self.database(), sql).await),
        }
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.process)
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        let _ = self.process.kill();
        self.process.wait().unwrap();
    }

    /// SIGTERM, and the wait for its exit.
    pub async fn terminate(&mut self) -> ExitStatus {
        if self.process.try_wait().unwrap().is_none() {
            self.signal(Signal::TERM);
        }
        eventually("the server exited", async || self.process.try_wait().unwrap()).await
    }

    /// Kills it if it still runs, and starts it again on the same port and database.
    pub async fn restart(&mut self) {
        self.kill();
        (self.process, _) =
            launch(self.folder.path(), self.api.address(), &self.arguments, &self.output).await;
    }

    /// All that it has printed and logged, over all its runs.
    pub fn output(&self) -> String {
        self.output.lock().unwrap().clone()
    }

    pub async fn wait_for_output(&self, text: &str) {
        eventually(&format!("the server said {text:?}"), async || {
            self.output().contains(text).then_some(())
        })
        .await;
    }
}

async fn launch(
    folder: &Path,
    listen: &str,
    arguments: &[String],
    output: &Arc<Mutex<String>>,
) -> (Child, String) {
    let known = output.lock().unwrap().len();
    let mut command = plansza();
    command.current_dir(folder).args(["serve", "--listen", listen]).args(arguments);
    let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let pipes: [Box<dyn Read + Send>; 2] =
        [Box::new(process.stdout.take().unwrap()), Box::new(process.stderr.take().unwrap())];
    for pipe in pipes {
        let output = output.clone();
        std::thread::spawn(move || {
            BufReader::new(pipe)
                .lines()
                .map_while(Result::ok)
                .for_each(|line| *output.lock().unwrap() += &(line + "\n"));
        });
    }
    let url = eventually("the server printed its URL", async || {
        let output = output.lock().unwrap()[known..].to_owned();
        assert!(!output.contains("plansza: "), "the server did not start: {output}");
        output.lines().find_map(|line| Some(line.strip_prefix("Plansza is at ")?.to_owned()))
    })
    .await;
    (process, url)
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("The server's output:\n{}", self.output());
        }
    }
}
