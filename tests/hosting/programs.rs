//! The other programs of a deployment, each on loopback and stopped when it is dropped.

use crate::harness::*;
use sqlx::{Connection, PgConnection};
use std::{
    fs,
    net::{SocketAddr, TcpListener, TcpStream},
    path::{Path, PathBuf},
    process::{Child, Command},
};
use tempfile::{NamedTempFile, TempDir};

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn free_address() -> SocketAddr {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap()
}

/// What a command prints. It must succeed.
#[track_caller]
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().into()
}

/// A program that listens.
pub struct Daemon {
    process: Child,
    log: NamedTempFile,
}

impl Daemon {
    pub async fn start(command: &mut Command, listens_at: SocketAddr) -> Self {
        let log = NamedTempFile::new().unwrap();
        let file = log.reopen().unwrap();
        // Debian keeps servers off a user's PATH.
        let path = format!("{}:/usr/sbin", std::env::var("PATH").unwrap());
        let process =
            command.env("PATH", path).stdout(file.try_clone().unwrap()).stderr(file).spawn();
        let process =
            process.unwrap_or_else(|error| panic!("{command:?}: {error}; see tests/setup"));
        let mut daemon = Self { process, log };
        eventually(&format!("{command:?} listened"), async || {
            assert_eq!(daemon.process.try_wait().unwrap(), None);
            TcpStream::connect(listens_at).ok()
        })
        .await;
        daemon
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
        if std::thread::panicking() {
            eprintln!("The proxy's output:\n{}", self.log());
        }
    }
}

/// An instance of the test's own.
pub struct Postgres {
    pub url: String,
    folder: TempDir,
}

impl Postgres {
    pub fn new() -> Self {
        let mut postgres = Self { url: String::new(), folder: TempDir::new().unwrap() };
        postgres.url = postgres.start();
        postgres
    }

    pub fn start(&self) -> String {
        output_of(&mut self.script("start"))
    }

    /// The mode is one of `pg_ctl`'s.
    pub fn stop(&self, mode: &str) {
        output_of(self.script("stop").arg(mode));
    }

    pub async fn connect(&self) -> PgConnection {
        PgConnection::connect(&self.url).await.unwrap()
    }

    fn script(&self, verb: &str) -> Command {
        let mut script = Command::new(in_repository("tests/postgres"));
        script.arg(verb).arg(self.folder.path());
        script
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _ = self.script("stop").arg("immediate").status();
    }
}

/// Two nodes behind `deploy/haproxy.cfg`.
pub struct Cluster {
    pub front: Api,
    pub haproxy: Daemon,
    pub nodes: [Server; 2],
    pub postgres: Postgres,
}

impl Cluster {
    pub async fn start() -> Self {
        Self::on(Postgres::new(), &["--no-rate-limits"]).await
    }

    pub async fn on(postgres: Postgres, flags: &[&str]) -> Self {
        let flags = [&["--database", &postgres.url], flags].concat();
        // Both at once, as Compose starts them, so they race to make the tables.
        let nodes = <[Server; 2]>::from(tokio::join!(Server::with(&flags), Server::with(&flags)));
        let front = free_address();
        let mut haproxy = Command::new("haproxy");
        haproxy
            .args(["-db", "-f"])
            .arg(in_repository("deploy/haproxy.cfg"))
            .env("PLANSZA_FRONT", front.to_string())
            .env("PLANSZA_NODE_1", nodes[0].address())
            .env("PLANSZA_NODE_2", nodes[1].address());
        let haproxy = Daemon::start(&mut haproxy, front).await;
        Self { front: Api::new(&format!("http://{front}")), haproxy, nodes, postgres }
    }

    /// The places in `nodes` of the one with more sockets, and of the other.
    pub async fn busier_and_other(&self) -> (usize, usize) {
        if sockets(&self.nodes[0]).await > sockets(&self.nodes[1]).await { (0, 1) } else { (1, 0) }
    }
}

pub async fn sockets(node: &Server) -> usize {
    node.metric("plansza_sockets").await as usize
}
