//! Undo, restart and hints; replays and rankings.

use crate::harness::*;
use serde_json::{Value, json};

fn replay_path(result: &Value) -> String {
    format!("/api/replays/{}", result["replay"].as_str().unwrap())
}

#[tokio::test]
async fn undo_goes_a_thousand_moves_back_across_a_death_a_restart_and_a_crash() {
    let mut server = Server::start().await;
    let bombers = level(&["___YYYY", "_______", "_______", "_!_____", "_MMMMMM"], "");
    let (seat, mut ada) = server.play(&bombers).await;
    assert_eq!(ada.play("undo").await["code"], "nothing-to-undo");
    assert_eq!(ada.view["practice"], false);
    let action = |number: usize| match number {
        700 | 1200 => "left",
        _ if number % 100 == 50 => "restart",
        _ => "wait",
    };
    let mut worlds = vec![ada.world()];
    for number in 0..1401 {
        ada.play(action(number)).await;
        worlds.push(ada.world());
    }
    assert_eq!(worlds[701]["you"]["lives"], 2);
    server.restart().await;

    let mut ada = server.sit(&seat).await;
    for earlier in worlds[401..1401].iter().rev() {
        assert_eq!(ada.play("undo").await["practice"], true);
        assert_eq!(&ada.world(), earlier);
    }
    // Chance was rewound too: the bombs go off as they did before.
    for number in 401..800 {
        ada.play(action(number)).await;
        assert_eq!(ada.world(), worlds[number + 1]);
    }
}

#[tokio::test]
async fn a_lost_game_can_be_undone_or_restarted() {
    let server = Server::start().await;
    let (_, mut ada) = server.play(&level(&["_!E", "_MM"], "")).await;
    let lost = ada.play_line("llll").await;
    assert_eq!(server.get(&replay_path(&lost["result"])).await.expect(200)["status"], "lost");
    assert_eq!(ada.play("restart").await["you"]["lives"], 3);
    assert_eq!(ada.play("undo").await["status"], "lost");
    assert_eq!(ada.play(json!({"do": "undo"})).await["you"]["lives"], 0);
}

#[tokio::test]
async fn following_hints_wins_but_is_not_ranked() {
    let server = Server::start().await;
    let (_, mut ada) = server
        .play(&level(&["_______", "_______", "_______", "_______", "__!_M_E", "MMMMMMM"], ""))
        .await;
    for _ in 0..3 {
        let hint = ada.play("hint").await["hint"].take();
        assert_eq!(ada.view["practice"], true);
        ada.play(hint["move"].clone()).await;
        assert_eq!(ada.view.get("hint"), None);
    }
    assert_eq!(
        (&ada.view["status"], &ada.view["result"]["ranked"]),
        (&json!("won"), &json!(false))
    );
    assert_eq!(server.get("/api/levels/level/scores").await.expect(200)["by_turns"], json!([]));

    let (_, mut bo) = server.play(&level(&["!ME", "MMM"], "")).await;
    assert_eq!(bo.play("hint").await["hint"], json!({"verdict": "unwinnable"}));
    let (_, mut cy) = server.play("1;1\nT\n1;1 10\n").await;
    assert_eq!(cy.play("hint").await["code"], "no-hint");
}

#[tokio::test]
async fn rankings_hold_only_unaided_solo_wins_of_this_board() {
    let server = Server::start().await;
    let file = level(&["1_!_E", "MMMMM"], "");
    server.upload("level", &file).await;
    let game = async |nickname, clock| {
        server.start_game(json!({"level": "level", "nickname": nickname, "clock": clock})).await
    };
    game("greedy", "turns").await.1.play_line("llrrrr").await;
    let (_, mut quick) = game("quick", "turns").await;
    quick.play("left").await;
    quick.play("restart").await;
    quick.play_line("rr").await;

    game("real time", "realtime").await.1.play_line("rr").await;
    let (_, mut undoer) = game("undoer", "turns").await;
    undoer.play("left").await;
    undoer.play("undo").await;
    undoer.play_line("rr").await;
    let (seat, mut saver) = game("saver", "turns").await;
    let save = server.save(&seat).await;
    assert_eq!(saver.play_line("rr").await["result"]["ranked"], false);
    server.sit(&server.send("POST", "/api/saves", save).await.seat()).await.play_line("rr").await;
    let (seat, mut host) = game("host", "turns").await;
    server.join(&seat, "guest").await;
    server.send("DELETE", &format!("/api/sessions/{}/players/2", seat.id), "").await.expect(204);
    host.play_line("rr").await;

    let ranked = async |by: &str| {
        let scores = server.get("/api/levels/level/scores").await.expect(200);
        json!(
            scores[by]
                .as_array()
                .unwrap()
                .iter()
                .map(|s| [&s["nickname"], &s["turns"], &s["points"]])
                .collect::<Vec<_>>()
        )
    };
    assert_eq!(ranked("by_turns").await, json!([["quick", 2, 0], ["greedy", 6, 100]]));
    assert_eq!(ranked("by_points").await, json!([["greedy", 6, 100], ["quick", 2, 0]]));

    server.upload("level", &corridor()).await;
    assert_eq!(ranked("by_turns").await, json!([]));
    server.upload("level", &file).await;
    let entry = format!("/api/scores/{}", quick.view["result"]["replay"].as_str().unwrap());
    server.send("DELETE", &entry, "").await.expect_error(401, "wrong-token");
    server.admin("DELETE", &entry, "").await.expect(204);
    assert_eq!(ranked("by_turns").await, json!([["greedy", 6, 100]]));
}

#[tokio::test]
async fn a_replay_shows_what_the_player_saw_a_range_at_a_time() {
    let mut server = Server::start().await;
    let hall = format!("41\n2\n!;{}E;N(6)\n{}\n", "_;".repeat(38), "M;".repeat(41));
    let (_, mut ada) = server.play(&hall).await;
    let mut worlds = vec![ada.world()];
    for action in [&["right", "undo", "wait"], &["right"; 39][..]].concat() {
        ada.play(action).await;
        worlds.push(ada.world());
    }
    let path = replay_path(&ada.view["result"]);
    server.restart().await;

    for (from, count) in [(0, 500), (17, 5)] {
        let range = server.get(&format!("{path}?from={from}&count={count}")).await.expect(200);
        assert_eq!((&range["total"], &range["practice"]), (&json!(worlds.len()), &json!(true)));
        assert!(!range.to_string().contains("\"6\""), "the surprise is given away");
        let shown = range["frames"].as_array().unwrap().iter().map(|frame| {
            ada.take(frame);
            ada.world()
        });
        assert!(shown.eq(worlds.iter().skip(from).take(count).cloned()));
    }
    assert_eq!(
        server.get(&format!("{path}?from=4000000000")).await.expect(200)["frames"],
        json!([])
    );

    // To the server, a result that its rules don't reach looks just like one from older rules.
    query(&server.database(), "UPDATE replays SET checksum = 'other'").await;
    server.get(&path).await.expect_error(409, "replay-outdated");
}

#[tokio::test]
async fn an_osadnik_level_with_goals_ranks_by_turns_and_has_a_replay() {
    let server = Server::start().await;
    let (_, mut ada) = server.play("2;1\nT;W\n1;1 30\nWi 1;1 10\nCel water\n").await;
    ada.take_offer("take-bucket").await;
    ada.play("undo").await;
    assert_eq!(ada.view["you"]["carried"], json!([]));

    let (_, mut bo) = server.start_game(json!({"level": "level"})).await;
    while bo.view["status"] == "playing" {
        bo.take_offer("fill-water").await;
    }
    let scores = server.get("/api/levels/level/scores").await.expect(200);
    assert_eq!(
        (&scores["by_turns"][0]["turns"], &scores["by_points"]),
        (&bo.view["turn"], &json!([]))
    );
    assert_eq!(
        server.get(&replay_path(&scores["by_turns"][0])).await.expect(200)["total"],
        bo.seq + 1
    );
}

#[tokio::test]
async fn a_replay_starts_at_the_last_restart_that_was_not_undone() {
    let server = Server::start().await;
    for (moves, start) in [
        (&["wait"][..], 0),
        (&["wait", "wait", "restart"], 3),
        (&["wait", "restart", "wait", "restart", "wait", "undo"], 4),
        (&["wait", "restart", "wait", "restart", "wait", "undo", "undo"], 2),
    ] {
        let (_, mut ada) = server.play(&level(&["!E", "MM"], "")).await;
        for action in moves {
            ada.play(*action).await;
        }
        let id = ada.play("right").await["result"]["replay"].take();
        let replay =
            server.get(&format!("/api/replays/{}", id.as_str().unwrap())).await.expect(200);
        assert_eq!([&replay["start"], &replay["total"]], [start, moves.len() + 2], "{moves:?}");
    }
}
