//! The whole server under load, on loopback: `cargo bench --bench server [-- SCENARIO...]`.
//! It reads the server's memory and CPU time from /proc, so it needs Linux.

#[path = "../tests/server/harness/mod.rs"]
#[allow(unused_imports, reason = "the tests use more of the harness")]
mod harness;
mod strangers;

use futures_util::future::join_all;
use harness::*;
use serde_json::{Value, json};
use std::{cell::Cell, time::Instant};

#[tokio::main]
async fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |scenario: &str| named.is_empty() || named.iter().any(|name| name == scenario);
    if wanted("crowd") {
        crowd().await;
    }
    if wanted("large") {
        large_board().await;
    }
    if wanted("resume") {
        resume().await;
    }
    if wanted("neighbours") {
        heavy_neighbours().await;
    }
    for nuisance in strangers::nuisances() {
        if wanted("strangers") || wanted(nuisance) {
            strangers::measure(nuisance).await;
        }
    }
}

/// A Zbieracz level, from the symbol at each column and row.
fn board(width: usize, height: usize, symbol: impl Fn(usize, usize) -> String) -> String {
    let row = |row| (1..=width).map(|column| symbol(column, row)).collect::<Vec<_>>().join(";");
    format!("{width}\n{height}\n{}\n", (1..=height).map(row).collect::<Vec<_>>().join("\n"))
}

/// A floor to walk on, and two trolls in view that move every turn.
fn hall(width: usize, height: usize) -> String {
    board(width, height, |column, row| {
        match (column, row) {
            (26, 16) => "!",
            (_, 17 | 19) | (17 | 35, 18) => "M",
            (22, 18) => "X",
            (29, 18) => "Z",
            _ => "_",
        }
        .into()
    })
}

/// Runs `plansza bench` on the level called `hall`, and gives its report.
async fn bench(server: &Server, flags: &str) -> Value {
    let mut command = plansza();
    command.args(["bench", &server.url, "--level", "hall", "--json"]).args(flags.split(' '));
    let output = tokio::task::spawn_blocking(move || command.output().unwrap()).await.unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

async fn server_with(hall: &str) -> Server {
    let server = Server::start().await;
    server.upload("hall", hall).await;
    server
}

fn process_file(server: &Server, name: &str) -> String {
    std::fs::read_to_string(format!("/proc/{}/{name}", server.pid().as_raw_nonzero())).unwrap()
}

fn peak_megabytes(server: &Server) -> u64 {
    let status = process_file(server, "status");
    let kib: u64 =
        status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap();
    kib * 1024 / 1_000_000
}

fn cpu_seconds(server: &Server) -> f64 {
    let stat = process_file(server, "stat");
    stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

async fn crowd() {
    let server = server_with(&hall(50, 30)).await;
    let report = bench(&server, "--rooms 10000 --rate 2 --seconds 60").await;
    let (latency, errors, moves) = (&report["latency_ms"], &report["errors"], &report["moves"]);
    let (peak, cpu) = (peak_megabytes(&server), cpu_seconds(&server));
    let stored = std::fs::metadata(server.database()).unwrap().len() / 1_000_000;
    println!(
        "crowd: {moves} moves, {errors} errors, {latency} ms, peak {peak} MB, {cpu} s of CPU, {stored} MB stored"
    );
}

async fn large_board() {
    let (mut small, mut large, mut peak) = (Vec::new(), Vec::new(), 0);
    for _ in 0..3 {
        for (costs, hall) in [(&mut small, hall(50, 30)), (&mut large, hall(1000, 1000))] {
            let server = server_with(&hall).await;
            let before = cpu_seconds(&server);
            let moves = bench(&server, "--rooms 1000 --seconds 5").await["moves"].as_f64().unwrap();
            costs.push((cpu_seconds(&server) - before) * 1e6 / moves);
            peak = peak.max(peak_megabytes(&server));
        }
    }
    let (small, large) = (median(small), median(large));
    println!(
        "large: {small:.1} us a move on 50 x 30, {large:.1} on 1000 x 1000; 1,000 rooms peak at {peak} MB"
    );
}

async fn resume() {
    let mut server = server_with(&hall(50, 30)).await;
    let game_of = async |moves: u64| {
        let (seat, mut client) = server.start_game(json!({"level": "hall"})).await;
        while client.seq < moves {
            for _ in 0..50 {
                client.send_move("right").await;
                client.send_move("left").await;
            }
            let seq = client.seq;
            client.try_until(|frame| frame["ack"] == seq).await.unwrap();
        }
        seat
    };
    let games = join_all([1000, 100_000].repeat(9).into_iter().map(game_of)).await;
    for stop in ["kill -9", "SIGTERM"] {
        if stop == "SIGTERM" {
            server.terminate().await;
        }
        server.restart().await;
        // The first room to load also folds the journal and parses the level, for all of them.
        server.start_game(json!({"level": "hall"})).await;
        server.sit(&games[0]).await;
        let mut times = [Vec::new(), Vec::new()];
        for (number, seat) in games.iter().enumerate().skip(1) {
            let began = Instant::now();
            server.sit(seat).await;
            times[number % 2].push(began.elapsed().as_secs_f64() * 1000.0);
        }
        let [short, long] = times.map(median);
        println!("resume after {stop}: {short:.2} ms for 1,000 moves, {long:.2} ms for 100,000");
    }
}

/// The worst levels within the limits, each with the move that sets it going.
fn worst_levels() -> [(&'static str, String, Value); 3] {
    let bombs = board(1000, 1000, |column, row| {
        match (column, row) {
            (1, 1) => "!",
            (2, 1) => "D",
            (1 | 2, 2) | (_, 1000) => "M",
            _ => "B",
        }
        .into()
    });
    // Each troll steps into a ring of teleports that is longer than he may follow.
    let trolls = board(1000, 1000, |column, row| match (column, row) {
        (1, 1) => "!".into(),
        (_, 2 | 1000) => "M".into(),
        (_, 3) => format!("T({},500)", column % 1000 + 1),
        (_, 500) => format!("T({column},3)"),
        (_, 499) => "Z".into(),
        _ => "_".into(),
    });
    let grass = format!("{}\n", ["T"; 1000].join(";")).repeat(1000);
    let items: String =
        (0..99_990).map(|item| format!("De {};{}\n", item % 25 + 1, item / 25 % 17 + 1)).collect();
    let heap = format!("1000;1000\n{grass}1;1 100\n{items}");
    [
        ("bombs", bombs, json!("right")),
        ("trolls", trolls, json!("wait")),
        ("items", heap, json!({"do": "wait", "turns": 1000})),
    ]
}

async fn heavy_neighbours() {
    const FLAGS: &str = "--rooms 200 --rate 5 --seconds 15";
    println!(
        "neighbours of nobody: {} ms",
        bench(&server_with(&hall(50, 30)).await, FLAGS).await["latency_ms"]
    );
    for (name, level, action) in worst_levels() {
        // Otherwise the rooms that they leave behind would fill the memory, and they would be refused.
        let server = Server::with(&["--no-rate-limits", "--unload-after", "100ms"]).await;
        server.upload("hall", &hall(50, 30)).await;
        let (measuring, rounds) = (Cell::new(true), Cell::new(0));
        // Four players upload it, play it, undo, save and restore, again and again.
        let spoiler = async || {
            server.upload(name, &level).await;
            while measuring.get() {
                let (seat, mut client) = server.start_game(json!({"level": name})).await;
                for action in [&action, &action, &json!("undo")] {
                    client.play(action.clone()).await;
                }
                server
                    .sit(&server.send("POST", "/api/saves", server.save(&seat).await).await.seat())
                    .await;
                rounds.set(rounds.get() + 1);
            }
        };
        let measure = async {
            let report = bench(&server, FLAGS).await;
            measuring.set(false);
            report
        };
        let (report, _) = tokio::join!(measure, join_all((0..4).map(|_| spoiler())));
        let (latency, errors, peak) =
            (&report["latency_ms"], &report["errors"], peak_megabytes(&server));
        println!(
            "neighbours of {name}: {latency} ms, {errors} errors, {} rounds, peak {peak} MB",
            rounds.get()
        );
    }
}
