//! `plansza bench`.

use crate::harness::*;
use serde_json::Value;
use std::process::Output;
use tokio::task::JoinHandle;

fn bench(url: &str, flags: &str) -> JoinHandle<Output> {
    let mut command = plansza();
    command.args(["bench", url]).args(flags.split_whitespace());
    tokio::task::spawn_blocking(move || command.output().unwrap())
}

async fn report(url: &str, flags: &str) -> Value {
    let output = bench(url, &format!("{flags} --json")).await.unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

async fn complaint(url: &str, flags: &str) -> String {
    let output = bench(url, flags).await.unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    String::from_utf8(output.stderr).unwrap()
}

#[tokio::test]
async fn it_makes_every_move_that_is_due_in_either_game() {
    let server = Server::with(&[]).await;
    for game in ["zbieracz", "osadnik"] {
        let report =
            report(&server.url, &format!("--game {game} --rooms 4 --rate 10 --seconds 1")).await;
        assert_eq!(report["pack"], game);
        assert_eq!([&report["moves"], &report["refused"], &report["errors"]], [40, 0, 0]);
        let ms = |name: &str| report["latency_ms"][name].as_f64().unwrap();
        assert!(0.0 < ms("p50") && ms("p50") <= ms("p99") && ms("p99") <= ms("max"));
        assert!(report["bytes_per_answer"].as_f64().unwrap() > 40.0);
    }
    assert_eq!(server.metric("plansza_moves_total").await, 80.0);
}

#[tokio::test]
async fn flat_out_it_counts_what_the_server_counts() {
    let server = Server::start().await;
    let report = report(server.address(), "--rooms 3 --seconds 0.5").await;
    assert!(report["moves"].as_u64().unwrap() >= 3);
    assert_eq!(report["moves"].as_f64().unwrap(), server.metric("plansza_moves_total").await);
}

#[tokio::test]
async fn it_plays_on_after_a_loss_and_after_a_win() {
    let server = Server::start().await;
    // Every step kills, or every step wins. Either way, a game left as it ended refuses all moves.
    for (name, rows) in [("pit", ["_!_E", "_M_M"]), ("door", ["E!E_", "MMMM"])] {
        server.upload(name, &level(&rows, "")).await;
        let flags = format!("--level {name} --rooms 1 --seconds 1");
        let report = eventually("a run was long enough to end a game", async || {
            Some(report(&server.url, &flags).await).filter(|run| run["moves"].as_u64() > Some(6))
        })
        .await;
        assert_eq!(report["refused"], 0);
    }
}

#[tokio::test]
async fn it_counts_a_crash_as_errors_and_resends() {
    let mut server = Server::start().await;
    let run = bench(&server.url, "--rooms 3 --rate 5 --seconds 4 --json");
    eventually("the players moved", async || {
        (server.metric("plansza_moves_total").await > 0.0).then_some(())
    })
    .await;
    server.restart().await;
    let output = run.await.unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(report["errors_by_code"], serde_json::json!({"disconnected": 3}));
    assert_eq!([&report["moves"], &report["refused"]], [60, 0]);
    // A move that fell due while the server was away is late by at least the pause to reconnect.
    assert!(report["latency_ms"]["max"].as_f64().unwrap() >= 50.0);
}

#[tokio::test]
async fn it_says_what_is_in_the_way() {
    let mut server = Server::with(&["--moves-per-second", "1", "--sessions-per-minute", "3"]).await;
    let url = server.url.clone();
    assert!(complaint(&url, "--level nowhere --rooms 1").await.contains("no level \"nowhere\""));
    assert!(complaint(&url, "--rooms 1 --rate 100").await.contains("give a --rate below"));
    assert!(complaint(&url, "--rooms 9").await.contains("--no-rate-limits, or use fewer --rooms"));
    assert!(complaint(&url, "--rate 0").await.contains("from 0.001 to 1000"));
    server.kill();
    assert!(complaint(&url, "").await.contains(&format!("can't reach {url}")));
}
