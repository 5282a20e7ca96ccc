//! Moves that are sent before the player has seen what the earlier ones did.

use crate::harness::*;
use serde_json::{Value, json};

/// Sends the moves without waiting, each with these keys added. Gives `made` or the code for each.
async fn send_ahead(client: &mut Client, moves: &[(Value, &Value)]) -> Vec<String> {
    for (action, keys) in moves {
        client.seq += 1;
        let mut message = (*keys).clone();
        (message["type"], message["seq"]) = ("move".into(), client.seq.into());
        message["move"] = action.clone();
        client.send(message).await;
    }
    let mut outcomes = Vec::new();
    for seq in client.seq + 1 - moves.len() as u64..=client.seq {
        let answer = client.try_until(|frame| frame["ack"] == seq).await.unwrap();
        outcomes.push(answer["code"].as_str().unwrap_or("made").into());
    }
    outcomes
}

/// Sends one move, and then others that continue its run.
async fn run(client: &mut Client, moves: Value) -> Vec<String> {
    let keys = [json!({}), json!({"continues": true})];
    let moves = moves.as_array().unwrap().iter().enumerate();
    let moves: Vec<_> =
        moves.map(|(index, action)| (action.clone(), &keys[index.min(1)])).collect();
    send_ahead(client, &moves).await
}

#[tokio::test]
async fn a_move_for_another_round_is_refused_and_uses_up_its_seq() {
    let server = Server::start().await;
    server.upload("next", &corridor()).await;
    let (_, mut ada) = server.play(&level(&["!E", "MM"], "next")).await;
    let first = json!({"round": ada.view["round"]});
    let taps = vec![(json!("right"), &first); 3];
    assert_eq!(send_ahead(&mut ada, &taps).await, ["made", "stale", "stale"]);
    assert_eq!((&ada.view["round"], &ada.view["turn"]), (&json!(2), &json!(0)));

    let second = json!({"round": 2});
    let moves = ["right", "restart", "restart"].map(|action| (json!(action), &second));
    assert_eq!(send_ahead(&mut ada, &moves).await, ["made", "made", "stale"]);
    let undone = ada.play("undo").await;
    assert_eq!((&undone["round"], &undone["turn"]), (&json!(3), &json!(1)));
    assert_eq!(ada.play("right").await.get("round"), None, "a diff has no round");
}

#[tokio::test]
async fn the_round_survives_a_crash_and_a_shutdown() {
    let mut server = Server::start().await;
    server.upload("next", &corridor()).await;
    let (seat, mut ada) = server.play(&level(&["!E", "MM"], "next")).await;
    for action in ["restart", "right", "restart"] {
        ada.play(action).await;
    }
    server.kill();
    server.restart().await;
    assert_eq!(server.sit(&seat).await.play("restart").await["round"], 5);
    server.terminate().await;
    server.restart().await;
    assert_eq!(server.sit(&seat).await.view["round"], 5);
}

#[tokio::test]
async fn a_run_stops_at_a_refusal_a_teleport_a_death_and_a_win() {
    let server = Server::start().await;
    server.upload("next", &corridor()).await;
    for (second, floor, outcome) in [
        ("M", "M", "way-blocked"),
        ("N(T(4,1))", "M", "made"),
        ("_", "_", "made"),
        ("E", "M", "made"),
    ] {
        let file = format!("5\n2\n!;_;{second};_;_\nM;M;{floor};M;M\n\"next\"\n");
        let (_, mut ada) = server.play(&file).await;
        let outcomes = run(&mut ada, json!(["right", "right", "wait", "wait"])).await;
        assert_eq!(outcomes, ["made", outcome, "run-stopped", "run-stopped"], "{second}");
        assert_eq!(run(&mut ada, json!(["wait", "wait"])).await, ["made", "made"]);
    }
}

#[tokio::test]
async fn a_run_stops_at_a_death_in_a_friends_turn_and_with_its_socket() {
    let server = Server::start().await;
    let (host, mut ada) = server.play(&level(&["MMMMMM", "_!_I_E", "MMMMMM"], "")).await;
    let (_, mut bo) = server.join(&host, "Bo").await;
    let continues = json!({"continues": true});
    let more = [(json!("wait"), &continues)];
    assert_eq!(run(&mut ada, json!(["right", "right"])).await, ["made", "made"]);
    assert_eq!(run(&mut bo, json!(vec!["wait"; 5])).await, ["made"; 5]);
    ada.wait_until(|view| view["you"]["lives"] == 2).await;
    assert_eq!(send_ahead(&mut ada, &more).await, ["run-stopped"]);
    assert_eq!(send_ahead(&mut bo, &more).await, ["made"]);

    ada.play("wait").await;
    let _watcher = server.watch(&host).await;
    assert_eq!(send_ahead(&mut server.sit(&host).await, &more).await, ["run-stopped"]);
}

#[tokio::test]
async fn a_repeat_names_its_offer_and_stops_when_a_tool_wears_out() {
    let server = Server::start().await;
    let (_, mut ada) = server.play("1;1\nT\n1;1 35\nDe 1;1\nDe 1;1\nP 1;1 q=0.1\nBe 1;1\n").await;
    let outcomes = run(&mut ada, json!(vec![json!({"word": "take-plank"}); 4])).await;
    assert_eq!(outcomes, ["made", "made", "not-offered", "run-stopped"]);
    let outcomes =
        run(&mut ada, json!([{"word": "take-saw"}, {"word": "saw"}, {"do": "wait"}])).await;
    assert_eq!(outcomes, ["made", "made", "run-stopped"]);
}

#[tokio::test]
async fn a_forecast_comes_only_when_it_is_asked_for() {
    let server = Server::start().await;
    let (_, mut ada) = server.play(&corridor()).await;
    ada.send_move("right").await;
    ada.send(json!({"type": "forecast"})).await;
    ada.send(json!({"type": "forecast", "walks": true})).await;
    let forecast = ada.next_of("forecast").await;
    assert_eq!(
        (&forecast["moves"][1], &forecast["states"][0][1][0]),
        (&json!("right"), &json!([[5, 2]]))
    );
    assert_eq!(forecast.get("walks"), None);
    assert_eq!(ada.next_of("forecast").await["walks"]["cells"], "........000.1111........");
    ada.play_line("ll").await;
    assert_eq!(ada.heard.matches("forecast").count(), 2);
}
