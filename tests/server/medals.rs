//! Medals, free undo and spoilers.

use crate::harness::*;
use serde_json::{Value, json};

/// It is won in two turns. The ruby and the hidden diamond take a detour.
fn puzzle(comments: &str) -> String {
    format!("{comments}\n5\n2\nN(1);2;!;3;E\nM;M;M;M;M\n")
}

async fn result_of(server: &Server, line: &[&str]) -> Value {
    let (_, mut ada) = server.start_game(json!({"level": "level"})).await;
    for moves in line {
        match *moves {
            "undo" | "hint" | "restart" => ada.play(*moves).await,
            letters => ada.play_line(letters).await,
        };
    }
    assert_eq!(ada.view["status"], "won");
    json!([ada.view["result"]["medals"], ada.view["result"]["ranked"]])
}

#[tokio::test]
async fn each_medal_is_earned_by_a_win_without_help() {
    let server = Server::start().await;
    server.upload("level", &puzzle("# best: 2")).await;
    let offered = server.get("/api/levels/level").await.expect(200)["medals"].take();
    assert_eq!(offered, json!(["won", "gems", "shortest"]));
    for (line, expected) in [
        (&["rr"][..], json!([["won", "shortest"], true])),
        (&["lrrr"], json!([["won"], true])),
        (&["llrrrr"], json!([["won", "gems"], true])),
        (&["ll", "restart", "rr"], json!([["won", "shortest"], true])),
        (&["l", "undo", "rr"], json!([null, false])),
        (&["hint", "restart", "rr"], json!([null, false])),
    ] {
        assert_eq!(result_of(&server, line).await, expected, "{line:?}");
    }
}

#[tokio::test]
async fn a_gem_that_was_blown_up_was_not_taken() {
    let server = Server::start().await;
    server.upload("level", &level(&["2B_D!1E", "MMMMMMM"], "")).await;
    assert_eq!(result_of(&server, &["lrrr"]).await, json!([["won"], true]));
}

#[tokio::test]
async fn free_undo_costs_nothing_and_takes_gems_back() {
    let mut server = Server::start().await;
    server.upload("level", &puzzle("# best: 2\n# undo: free")).await;
    let undone = result_of(&server, &["ll", "undo", "undo", "rr"]).await;
    assert_eq!(undone, json!([["won", "shortest"], true]));
    assert_eq!(result_of(&server, &["hint", "rr"]).await, json!([null, false]));

    let (seat, mut ada) = server.start_game(json!({"level": "level"})).await;
    ada.play_line("ll").await;
    ada.play("undo").await;
    server.terminate().await;
    server.restart().await;
    let won = server.sit(&seat).await.play_line("lrrrr").await;
    assert_eq!(won["result"]["medals"], json!(["won", "gems"]));
}

#[tokio::test]
async fn a_spoiler_is_sent_only_when_asked_for_and_costs_nothing() {
    let server = Server::start().await;
    let (seat, mut ada) = server.play(&puzzle("# spoiler: Go east.\n# spoiler-pl: Na east.")).await;
    assert_eq!(ada.view["level"]["has_spoiler"], true);
    let asked = server.get(&format!("/api/sessions/{}/spoiler", seat.id)).await.expect(200);
    assert_eq!(asked, json!({"spoiler": "Go east.", "spoiler_pl": "Na east."}));
    let result = ada.play_line("rr").await["result"].take();
    assert_eq!((&result["medals"], &result["ranked"]), (&json!(["won"]), &json!(true)));

    assert!(!ada.heard.contains("east"));
    for path in [
        "/api/levels?pack=default",
        "/api/campaigns?limit=100",
        "/api/levels/level",
        "/api/levels/level/picture",
        &format!("/api/sessions/{}", seat.id),
        &format!("/api/invites/{}", seat.invite),
        &format!("/api/replays/{}", result["replay"].as_str().unwrap()),
    ] {
        let answer = server.get(path).await.expect(200).to_string();
        assert!(answer.contains("has_spoiler") && !answer.contains(" east."), "{path}");
    }
}

#[tokio::test]
async fn a_program_that_knows_no_newer_comment_removes_none() {
    let server = Server::start().await;
    let file = puzzle("# best: 2\n# theme: my holidays\n# undo: never");
    let mut drawing = server.send("POST", "/api/sketch", &file).await.expect(200);
    drawing["sketch"]["about"] = json!({"title": null});
    assert_eq!(server.send("POST", "/api/redraw", &drawing).await.expect(200)["text"], file);
    drawing["sketch"]["about"] = json!({"theme": null});
    let redrawn = server.send("POST", "/api/redraw", &drawing).await.expect(200);
    assert_eq!(redrawn["text"], puzzle("# best: 2\n# undo: never"));
}
