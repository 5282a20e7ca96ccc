//! One player and the protocol.

use crate::harness::*;
use serde_json::json;

#[tokio::test]
async fn a_move_is_answered_with_just_what_changed() {
    let server = Server::start().await;
    let (seat, mut ada) = server.play(&level(&["!_1E", "MMMM"], "")).await;
    assert_eq!(
        ada.view["cells"],
        json!([[3, 1, "1"], [4, 1, "E"], [1, 2, "M"], [2, 2, "M"], [3, 2, "M"], [4, 2, "M"]])
    );
    let mut answer = ada.play_line("rr").await;
    assert!(answer.as_object_mut().unwrap().remove("events").is_some());
    assert_eq!(
        answer,
        json!({"type": "diff", "ack": 2, "turn": 2, "cells": [[3, 1, "_"]], "you": {"at": [3, 1], "score": 100}})
    );
    let session = server.session(&seat).await;
    assert_eq!(
        (&session["turn"], &session["status"], &session["level"]),
        (&json!(2), &json!("playing"), &json!("level"))
    );
}

#[tokio::test]
async fn a_resent_move_is_not_made_twice_and_a_refusal_uses_up_its_seq_for_good() {
    let mut server = Server::start().await;
    let (seat, mut ada) = server.play(&level(&["!__E", "MMMM"], "")).await;
    assert_eq!(ada.play("left").await["type"], "refused");
    ada.play("right").await;
    server.restart().await;

    let mut ada = server.sit(&seat).await;
    assert_eq!(ada.seq, 2);
    ada.seq = 0;
    assert_eq!(ada.play("right").await["code"], "duplicate");
    assert_eq!(ada.play("right").await["code"], "duplicate");
    assert_eq!(ada.play("right").await["you"]["at"], json!([3, 1]));
}

#[tokio::test]
async fn a_skipped_seq_closes_the_socket_after_the_earlier_answers() {
    let server = Server::start().await;
    let (seat, mut ada) = server.play(&corridor()).await;
    ada.send_move("right").await;
    ada.seq += 1;
    ada.send_move("right").await;
    assert_eq!(ada.close_code().await, "out-of-order");
    assert_eq!(ada.view["turn"], 1);
    assert_eq!(server.sit(&seat).await.seq, 1);
}

#[tokio::test]
async fn many_moves_sent_at_once_are_answered_in_order() {
    let server = Server::start().await;
    let (_, mut ada) = server.play(&corridor()).await;
    for _ in 0..2000 {
        ada.send_move("wait").await;
    }
    for seq in 1..=2000 {
        assert_eq!(ada.try_next().await.unwrap()["ack"], seq);
    }
}

#[tokio::test]
async fn nonsense_gets_an_error_and_changes_nothing() {
    let server = Server::start().await;
    let (_, mut ada) = server.play(&corridor()).await;
    for (message, code) in [
        ("{", "bad-message"),
        ("[]", "bad-message"),
        (r#"{"type":"dance"}"#, "bad-message"),
        (r#"{"type":"move","seq":-1,"move":"left"}"#, "bad-message"),
        (r#"{"type":"hello"}"#, "bad-message"),
        (r#"{"type":"move","seq":1,"move":"fly"}"#, "unknown-move"),
        (r#"{"type":"move","seq":1,"move":{"do":"go"}}"#, "unknown-move"),
        (r#"{"type":"preview","move":7}"#, "unknown-move"),
        (r#"{"type":"ping","at":[0,900]}"#, "out-of-sight"),
    ] {
        ada.send(message).await;
        assert_eq!(ada.next_of("error").await["code"], code, "{message}");
    }
    assert_eq!(ada.play("right").await["turn"], 1);
}

#[tokio::test]
async fn a_wrong_id_is_told_apart_from_a_wrong_room() {
    let server = Server::start().await;
    let (seat, _) = server.play(&corridor()).await;
    let other = server.seat(json!({"level": "level"})).await;
    assert_eq!(
        server.hello(&seat.room, json!({"session": other.id})).await.unwrap_err(),
        "unknown-session"
    );
    assert_eq!(
        server.hello(&seat.room, json!({"session": "x"})).await.unwrap_err(),
        "unknown-session"
    );
    assert_eq!(server.hello(&seat.id, json!({})).await.unwrap_err(), "unknown-room");
    server.get(&format!("/api/sessions/{}", seat.room)).await.expect_error(404, "unknown-session");
    server.get("/api/sessions/x").await.expect_error(404, "unknown-session");
}

#[tokio::test]
async fn a_preview_shows_a_jump_and_takes_no_turn() {
    let server = Server::start().await;
    let (_, mut ada) = server.play(&level(&["___", "___", "___", "___", "!__", "MMM"], "")).await;
    ada.send(json!({"type": "preview", "move": "jump-right"})).await;
    let preview = ada.next_of("preview").await;
    assert_eq!(
        preview["path"],
        json!([[1, 4], [1, 3], [1, 2], [2, 1], [3, 2], [3, 3], [3, 4], [3, 5]])
    );
    assert_eq!(ada.play("wait").await["turn"], 1);
}

#[tokio::test]
async fn a_win_leads_on_to_the_level_that_was_pinned_at_the_start() {
    let server = Server::start().await;
    server.upload("Second.txt", &level(&["!_E", "MMM"], "")).await;
    let (seat, mut ada) = server.play(&level(&["!1E", "MMM"], "second.TXT")).await;
    server.upload("second", &level(&["!____E", "MMMMMM"], "")).await;
    server.admin("DELETE", "/api/levels/level", "").await.expect(204);

    let answer = ada.play_line("rr").await;
    assert_eq!((&answer["type"], &answer["finale"]["status"]), (&json!("view"), &json!("won")));
    assert_eq!((&ada.view["level"]["width"], &ada.view["level"]["stage"]), (&json!(3), &json!(2)));
    assert_eq!((&ada.view["turn"], &ada.view["you"]["score"]), (&json!(0), &json!(100)));
    assert_eq!(ada.play_line("rr").await["status"], "won");
    assert_eq!(ada.play("left").await["code"], "game-over");
    assert_eq!(server.session(&seat).await["finished"].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn a_ring_of_levels_goes_round() {
    let server = Server::start().await;
    let (_, mut ada) = server.play(&level(&["!E", "MM"], "level")).await;
    ada.play_line("rrr").await;
    assert_eq!((&ada.view["level"]["stage"], &ada.view["status"]), (&json!(4), &json!("playing")));
}

#[tokio::test]
async fn the_built_in_campaign_is_won_by_its_lines() {
    let server = Server::start().await;
    let (_, mut ada) =
        server.start_game(json!({"pack": "zbieracz", "level": "01-first-steps"})).await;
    let levels = server.get("/api/levels?pack=zbieracz").await.expect(200);
    for listed in levels.as_array().unwrap() {
        assert_eq!(ada.view["level"]["name"], listed["name"]);
        let line = std::fs::read_to_string(format!(
            "levels/zbieracz/lines/{}.txt",
            listed["name"].as_str().unwrap()
        ));
        ada.play_line(&line.unwrap()).await;
    }
    assert_eq!(ada.view["status"], "won");
}

#[tokio::test]
async fn an_idle_room_is_unloaded_and_comes_back_as_it_was() {
    let server = Server::with(&["--unload-after", "0s"]).await;
    let (seat, mut ada) = server.play(&level(&["_!_IX__", "MMMMMMM"], "")).await;
    ada.play_line("rrl").await;
    let seen = ada.view.clone();
    drop(ada);
    eventually("the room was unloaded", async || {
        (server.metric("plansza_rooms").await == 0.0).then_some(())
    })
    .await;
    assert_eq!(query(&server.database(), "SELECT count(*) FROM snapshots").await, [1]);
    assert_eq!(server.sit(&seat).await.view, seen);
}

#[tokio::test]
async fn a_new_tab_takes_the_seat_and_the_old_one_cannot_steal_it_back() {
    let mut server = Server::start().await;
    let (seat, _) = server.play(&corridor()).await;
    let hello =
        |client, reconnect| json!({"session": seat.id, "client": client, "reconnect": reconnect});
    let mut old = server.hello(&seat.room, hello("old", false)).await.unwrap();
    let mut new = server.hello(&seat.room, hello("new", false)).await.unwrap();
    old.send_move("left").await;
    assert_eq!(old.close_code().await, "replaced");
    assert_eq!(new.play("right").await["you"]["at"], json!([4, 2]));

    server.restart().await;
    assert_eq!(server.hello(&seat.room, hello("old", true)).await.unwrap_err(), "replaced");
    assert_eq!(server.hello(&seat.room, hello("new", true)).await.unwrap().seq, 1);
}

#[tokio::test]
async fn in_osadnik_a_view_and_its_diffs_make_a_fresh_view() {
    let server = Server::start().await;
    let (seat, mut ada) =
        server.start_game(json!({"pack": "osadnik", "level": "02-river-valley"})).await;
    let line = std::fs::read_to_string("levels/osadnik/lines/02-river-valley.txt").unwrap();
    let opening_window = ada.view["window"].clone();
    let mut has_scrolled = false;
    for (number, word) in line.split_whitespace().take(300).enumerate() {
        // The line was made for other dice, so some of its moves are not on offer.
        let offers = ada.view["you"]["offers"].as_array().unwrap();
        let action =
            offers.iter().find(|offer| offer["id"] == word).and_then(|offer| offer.get("move"));
        ada.play(action.cloned().unwrap_or(json!({"do": "wait", "turns": 50}))).await;
        has_scrolled |= ada.view["window"] != opening_window;
        if number % 10 == 0 {
            assert_eq!(server.watch(&seat).await.world(), ada.world(), "after move {number}");
        }
    }
    assert!(has_scrolled);
}
