//! Rankings: one row for each person, his own place, and records that outlive their games.

use crate::harness::*;
use serde_json::{Value, json};

const SCORES: &str = "/api/levels/level/scores";

/// The exit is one step to the right, and a diamond one step to the left.
fn choice() -> String {
    level(&["1!E", "MMM"], "")
}

#[tokio::test]
async fn each_person_has_one_row_in_each_ranking_and_it_is_his_best() {
    for server in Server::on_each_database(&["--no-rate-limits"]).await {
        server.upload("level", &choice()).await;
        let (ada, namesake) = (server.profile("Ada").await, server.profile("Ada").await);
        let (_, slow) = ada.win("", ".r").await;
        let (_, quick) = ada.win("", "r").await;
        let (_, rich) = ada.win("", "lrr").await;
        ada.win("", "....r").await;
        namesake.win("", "...r").await;
        for line in ["......r", ".....r", ".......r"] {
            server.win("Bo", line).await;
        }
        // Nobody becomes her by taking her public ID as a nickname.
        server.win(ada.profile_id(), "........r").await;

        let scores = ada.get(SCORES).await.expect(200);
        assert_eq!(column(&scores["by_turns"], "turns"), json!([1, 4, 6, 9]));
        for (list, best) in [("by_turns", &quick), ("by_points", &rich)] {
            assert_eq!(column(&scores[list], "you"), json!([true, false, false, false]));
            assert_eq!(scores[list][0]["replay"], best["replay"]);
            assert_eq!(scores[format!("all_{list}")]["own"], scores[list][0]);
        }
        let bars = &scores["all_by_turns"]["histogram"];
        assert_eq!(column(bars, "people"), json!([1, 0, 0, 1, 0, 1, 0, 0, 1]));
        // A short page counts in the database what a whole one counts in memory.
        let whole = namesake.get(SCORES).await.json;
        let short = namesake.get(&format!("{SCORES}?limit=1")).await.json;
        for key in ["all_by_turns", "all_by_points"] {
            assert_eq!((&short[key], &short[key]["own"]["place"]), (&whole[key], &json!(2)));
        }
        assert_eq!(server.get(SCORES).await.json["all_by_turns"]["own"], Value::Null);

        let entry = format!("/api/scores/{}", quick["replay"].as_str().unwrap());
        server.admin("DELETE", &entry, "").await.expect(204);
        assert_eq!(ada.get(SCORES).await.json["by_turns"][0]["replay"], slow["replay"]);
        assert_eq!(ada.me().await["wins"][0]["replay"], slow["replay"]);
    }
}

#[tokio::test]
async fn he_sees_his_place_among_thousands() {
    let mut server = Server::start().await;
    server.upload("level", &choice()).await;
    server.win("Bo", "r").await;
    // A hundred people have each number of turns from 1 to 20, and they were all earlier.
    let copies = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1999)
        INSERT INTO replays SELECT printf('%032d', n), room, version, first_input, last_input + n, checksum,
            player, n, won, 1 + n / 100, points, ranked, finished - 1, board, NULL, 0, 0 FROM replays, numbers";
    server.restart_as_upgraded(copies).await;
    let ada = server.profile("Ada").await;
    for (line, place) in [("......r", 701), ("..r", 301)] {
        ada.win("", line).await;
        let scores = ada.get(SCORES).await.expect(200);
        for all in [&scores["all_by_turns"], &scores["all_by_points"]] {
            assert_eq!([&all["own"]["place"], &all["people"]], [place, 2001]);
        }
        assert_eq!(
            scores["all_by_turns"]["histogram"][0],
            json!({"from": 1, "to": 1, "people": 100})
        );
    }
}

#[tokio::test]
async fn a_best_that_was_made_with_hints_says_so_until_one_without_replaces_it() {
    let mut server = Server::start().await;
    server.upload("level", &corridor()).await;
    let ada = server.profile("Ada").await;
    let (seat, mut client) = ada.start_game(json!({"level": "level"})).await;
    client.play("hint").await;
    server.terminate().await;
    server.restart().await;
    server.sit(&seat).await.play_line("rrrrr").await;
    let best = async || {
        let win = ada.me().await["wins"][0].take();
        json!([win["turns"], win["hinted"], win["medals"]])
    };
    assert_eq!(best().await, json!([5, true, []]));
    assert_eq!(ada.get(SCORES).await.json["by_turns"], json!([]));
    ada.win("", ".rrrrr").await;
    assert_eq!(best().await, json!([6, false, ["won"]]));
}

#[tokio::test]
async fn a_shared_win_counts_for_each_profile_but_is_not_ranked() {
    for server in Server::on_each_database(&["--no-rate-limits"]).await {
        server.upload("level", &choice()).await;
        let (ada, bo) = (server.profile("Ada").await, server.profile("Bo").await);
        let (seat, mut host) = ada.start_game(json!({"level": "level"})).await;
        let (_, mut guest) = bo.join(&seat, "").await;
        host.send_move("right").await;
        guest.play("right").await;
        host.wait_until(|view| view["status"] == "won").await;
        for person in [ada, bo] {
            assert_eq!(column(&person.me().await["wins"], "ranked"), json!([false]));
        }
    }
}

#[tokio::test]
async fn records_outlive_their_games_only_with_keep_records() {
    let flags = ["--no-rate-limits", "--keep-played", "1s", "--unload-after", "50ms"];
    let story = async |server: &Server, keeps: bool| {
        server.upload("level", &choice()).await;
        let ada = server.profile("Ada").await;
        let (_, mut open) = ada.start_game(json!({"level": "level"})).await;
        open.play_line("..r").await;
        let (old, result) = ada.win("", "r").await;
        let path = format!("/api/sessions/{}", old.id);
        eventually("it expired", async || (server.get(&path).await.status == 404).then_some(()))
            .await;

        let (entry, win) =
            (ada.get(SCORES).await.json["by_turns"][0].take(), ada.me().await["wins"][0].take());
        let turns = if keeps { 1 } else { 3 };
        assert_eq!([&entry["turns"], &win["turns"]], [turns; 2]);
        assert_eq!([entry["has_replay"] == false, win["replay"].is_null()], [keeps; 2]);
        let remove = format!("/api/scores/{}", result["replay"].as_str().unwrap());
        server.admin("DELETE", &remove, "").await.expect(if keeps { 204 } else { 404 });
        assert_eq!(ada.get(SCORES).await.json["by_turns"][0]["turns"], 3);
    };
    let dropping = Server::on_each_database(&flags).await;
    let keeping = Server::on_each_database(&[&flags[..], &["--keep-records"]].concat()).await;
    let stories = dropping.iter().map(|it| (it, false)).chain(keeping.iter().map(|it| (it, true)));
    futures_util::future::join_all(stories.map(|(server, keeps)| story(server, keeps))).await;
}
