//! A server with 200,000 games, 100,000 wins on one level and 5,000 levels, beside a new one:
//! `cargo bench --bench old_server [-- SCENARIO...]`. It reads CPU time from /proc, so it needs Linux.

#[path = "../tests/server/harness/mod.rs"]
#[allow(unused_imports, reason = "the tests use more of the harness")]
mod harness;

mod cost;

use futures_util::future::join_all;
use harness::*;
use serde_json::{Value, json};
use std::{
    cell::Cell,
    fs,
    time::{Duration, Instant},
};
use tokio::{task::JoinHandle, time::sleep};

const GAMES: usize = 200_000;
const WINS: usize = 100_000;

#[tokio::main]
async fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |scenario: &str| named.is_empty() || named.iter().any(|name| name == scenario);
    let (mut old, seat) = new_server().await;
    make_old(&mut old).await;
    if wanted("pages") {
        pages(&old, &seat).await;
    }
    if wanted("readers") {
        readers(&old).await;
    }
    if wanted("crash") {
        crash(&mut old).await;
    }
    if wanted("drafts") {
        drafts_expire(&mut old).await;
    }
    if wanted("games") {
        games_expire(&mut old).await;
    }
}

/// It has the level `popular`, and one game that has won it.
async fn new_server() -> (Server, Seat) {
    let mut server = Server::start().await;
    server.upload("popular", &corridor()).await;
    let (seat, mut client) =
        server.start_game(json!({"level": "popular", "nickname": "Ada"})).await;
    assert_eq!(client.play_line("rrrrr").await["result"]["ranked"], true);
    server.terminate().await;
    server.restart().await;
    (server, seat)
}

/// Posts levels that make chains of this length.
async fn post_levels(server: &Api, path: &str, prefix: &str, count: usize, chain: usize) {
    let file = |n: usize| {
        let next =
            if n.is_multiple_of(chain) { String::new() } else { format!("{prefix}{}", n + 1) };
        let about = format!("# title: The cave of {prefix}{n}\n# author: Author {n}\n# par: 2\n");
        (format!("{prefix}{n}"), about + &level(&["!_E", "MMM"], &next))
    };
    let files: Vec<_> = (1..=count).map(file).collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
    server.post_files(path, &files).await.expect(201);
}

/// The levels are uploaded. The games are copies of the one game's rows.
async fn make_old(server: &mut Server) {
    for (prefix, chain) in [("long", 1000), ("short", 10), ("single", 1)] {
        post_levels(server, "/api/levels", prefix, 1000, chain).await;
    }
    for pack in 0..100 {
        post_levels(server, &format!("/api/levels?pack=class-{pack}"), "level", 20, 20).await;
    }
    server.terminate().await;
    let id = "lower(printf('%s-%s-%s-%s-%s', hex(randomblob(4)), hex(randomblob(2)),
        hex(randomblob(2)), hex(randomblob(2)), hex(randomblob(6))))";
    let copy = |table: &str, count: usize, changes: &str| {
        format!(
            "CREATE TEMP TABLE copies AS SELECT {table}.*, new_room FROM {table}, new WHERE n <= {count};
             UPDATE copies SET {changes}; ALTER TABLE copies DROP new_room;
             INSERT INTO {table} SELECT * FROM copies; DROP TABLE copies;"
        )
    };
    let results = "turns = 5 + abs(random() % 500), points = abs(random() % 5000)";
    let sql = [
        format!(
            "PRAGMA cache_size = -500000; PRAGMA temp_store = MEMORY; BEGIN; CREATE TEMP TABLE new AS
             WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {GAMES})
             SELECT n, {id} AS new_room FROM numbers;"
        ),
        copy("rooms", GAMES, &format!("id = new_room, invite = {id}")),
        copy("sessions", GAMES, &format!("room = new_room, id = {id}")),
        copy("bundles", GAMES, "room = new_room"),
        copy("snapshots", GAMES, "room = new_room"),
        copy("plays", GAMES, "room = new_room"),
        copy("replays", WINS, &format!("room = new_room, id = {id}, {results}")),
        "COMMIT".into(),
    ];
    query(&server.database(), &sql.concat()).await;
    server.restart().await;
    println!("the old server's files have {} MB", megabytes(server));
}

fn megabytes(server: &Server) -> u64 {
    let files = fs::read_dir(&server.folder).unwrap().flatten();
    files.flat_map(|file| file.metadata()).map(|file| file.len()).sum::<u64>() / 1_000_000
}

/// Like a browser, it keeps its connections and takes compressed answers.
struct Browser(reqwest::Client);

impl Browser {
    fn new() -> Self {
        Self(reqwest::Client::builder().no_proxy().build().unwrap())
    }

    async fn ask(&self, server: &Api, path: &str) {
        let url = format!("{}/api/{path}", server.url);
        let request = match path {
            "sessions" => self.0.post(url).json(&json!({"level": "popular"})),
            _ if path.starts_with("admin") => self.0.get(url).bearer_auth(TOKEN),
            _ => self.0.get(url),
        };
        let response = request.header("accept-encoding", "gzip").send().await.unwrap();
        response.error_for_status().unwrap().bytes().await.unwrap();
    }
}

/// What each page of the web client asks for, but for the pictures of the levels in view.
async fn pages(old: &Server, old_seat: &Seat) {
    let (new, new_seat) = new_server().await;
    let pages: [(&str, &[&str]); 8] = [
        ("the front page", &["campaigns?game=zbieracz", "campaigns?game=osadnik", "rooms"]),
        (
            "a level's page",
            &["levels/popular", "levels/popular/scores?limit=11", "levels/popular/picture"],
        ),
        ("both whole rankings", &["levels/popular/scores"]),
        ("starting a game", &["sessions"]),
        ("a game's page", &["sessions/ID"]),
        ("the admin's page", &["admin/packs?limit=20", "admin/rooms"]),
        ("the admin's search", &["admin/packs?limit=20&search=popular"]),
        ("the admin's look at the level", &["admin/levels?pack=default&limit=26&search=popular"]),
    ];
    for (page, paths) in pages {
        let mut costs = Vec::new();
        for (server, seat) in [(&new, &new_seat), (old, old_seat)] {
            let browser = Browser::new();
            let open = async || {
                for path in paths {
                    browser.ask(server, &path.replace("ID", &seat.id)).await;
                }
            };
            costs.push(cost::cpu_milliseconds(server, open).await);
        }
        let (new, old) = (costs[0], costs[1]);
        println!("{page}: {new:.2} ms of CPU when new, {old:.2} when old, {:.1} x", old / new);
    }
}

/// From asking for the session to the first view, in a room that must be loaded, while others read.
async fn readers(server: &Server) {
    let (polled, mut mover) = server.start_game(json!({"level": "popular"})).await;
    mover.play_line(&".".repeat(250)).await;
    let poll = format!("sessions/{}", polled.id);
    for (readers, path) in [(0, ""), (100, "levels/popular/scores"), (200, "levels"), (50, &poll)] {
        let seats = join_all((0..10).map(|_| server.seat(json!({"level": "popular"})))).await;
        let (api, path) = (server.api.clone(), path.to_owned());
        let shown = path.replace(&polled.id, "ID");
        // On a thread of their own, so that the player does not wait for them in this process.
        let (stop, stopped) = tokio::sync::watch::channel(false);
        let crowd = std::thread::spawn(move || {
            let (browser, answers) = (Browser::new(), Cell::new(0));
            let reader = async || {
                while !*stopped.borrow() {
                    browser.ask(&api, &path).await;
                    answers.set(answers.get() + 1);
                }
            };
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.unwrap().block_on(join_all((0..readers).map(|_| reader())));
            answers.get()
        });
        let mut longest = Duration::ZERO;
        for seat in seats {
            sleep(Duration::from_millis(100)).await;
            let began = Instant::now();
            server.session(&seat).await;
            server.sit(&seat).await;
            longest = longest.max(began.elapsed());
        }
        stop.send_replace(true);
        let answers = crowd.join().unwrap();
        println!(
            "resuming beside {readers} readers of /api/{shown} ({answers} answers): at most {longest:.0?}"
        );
    }
}

/// Starts `plansza bench`, and returns once its players are moving.
async fn start_players(server: &Server, flags: &str) -> JoinHandle<Value> {
    let before = server.metric("plansza_moves_total").await;
    let mut command = plansza();
    command.args(["bench", &server.url, "--level", "popular", "--json"]).args(flags.split(' '));
    let report = tokio::task::spawn_blocking(move || {
        let output = command.output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
    });
    while server.metric("plansza_moves_total").await == before && !report.is_finished() {
        sleep(Duration::from_millis(200)).await;
    }
    report
}

async fn crash(server: &mut Server) {
    let players = start_players(server, "--rooms 10000 --rate 2 --seconds 25").await;
    // The journal is now about as long as it ever gets.
    sleep(Duration::from_secs(9)).await;
    let killed = Instant::now();
    server.restart().await;
    let started = killed.elapsed();
    let report = players.await.unwrap();
    let (longest, errors) = (&report["latency_ms"]["max"], &report["errors_by_code"]);
    println!(
        "10,000 players and kill -9: started in {started:.1?}, the longest wait for an answer was {longest} ms, errors {errors}"
    );
}

/// A server on the same database with this flag, and 200 players at it while `rows` come to 0.
async fn expire(old: &mut Server, what: &str, flag: &str, rows: &str, seconds: u32) {
    old.terminate().await;
    let (database, before) = (old.database(), megabytes(old));
    let flags = ["--no-rate-limits", "--database", database.to_str().unwrap(), flag, "6s"];
    let server = Server::with(&flags).await;
    // Expiry first runs after half of that time.
    let begins = Instant::now() + Duration::from_secs(3);
    let players =
        start_players(&server, &format!("--rooms 200 --rate 5 --seconds {seconds}")).await;
    while query(&database, &format!("SELECT count(*) FROM (SELECT 1 FROM {rows} LIMIT 1)")).await
        != [0]
    {
        sleep(Duration::from_millis(500)).await;
    }
    let took = begins.elapsed();
    let report = players.await.unwrap();
    let (latency, errors, after) = (&report["latency_ms"], &report["errors"], megabytes(old));
    println!(
        "{what} expire in {took:.0?}: over {seconds} s, 200 players see {latency} ms and {errors} errors; the files go from {before} to {after} MB"
    );
    drop(server);
    old.restart().await;
}

async fn drafts_expire(server: &mut Server) {
    for draft in 0..10 {
        post_levels(server, "/api/drafts", &format!("draft{draft}-"), 1000, 1000).await;
    }
    query(&server.database(), "UPDATE drafts SET touched = 0").await;
    expire(server, "10,000 draft levels", "--keep-drafts", "versions WHERE pack IS NULL", 10).await;
}

async fn games_expire(server: &mut Server) {
    expire(server, "all the games", "--keep-played", "replays", 60).await;
}
