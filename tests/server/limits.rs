//! Nobody spoils it for the others.

use crate::harness::*;
use futures_util::future::join_all;
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};

/// Sends raw bytes, and gives all that comes back until the server closes the connection.
async fn exchange(server: &Server, request: &str) -> String {
    let (mut stream, mut answer) =
        (TcpStream::connect(server.address()).await.unwrap(), String::new());
    stream.write_all(request.as_bytes()).await.unwrap();
    timeout(PATIENCE, stream.read_to_string(&mut answer)).await.unwrap().unwrap();
    answer
}

#[tokio::test]
async fn a_class_of_200_behind_one_address_plays_unhindered() {
    let server = Server::with(&[]).await;
    let (teacher, _) = server.play(&corridor()).await;
    let save = server.save(&teacher).await;
    let pupil = async || {
        let (_, mut own) = server.start_game(json!({"level": "level"})).await;
        let watching = server.watch(&teacher).await;
        server.send("POST", "/api/saves", &save).await.seat();
        assert_eq!(own.play_line("rlrlrl").await["turn"], 6);
        (own, watching)
    };
    let class = join_all((0..200).map(|_| pupil())).await;
    assert!(server.metric("plansza_sockets").await >= 2.0 * class.len() as f64);
}

#[tokio::test]
async fn an_address_has_a_limit_of_sessions_uploads_and_searches() {
    let server = Server::with(&[
        "--sessions-per-minute",
        "1",
        "--uploads-per-minute",
        "1",
        "--solves-per-minute",
        "1",
    ])
    .await;
    let (seat, _) = server.play(&corridor()).await;
    // Nobody vouches for this header, so it changes nothing.
    let again = server
        .request("POST", "/api/sessions")
        .header("x-forwarded-for", "192.0.2.1")
        .json(&json!({"level": "level"}));
    Reply::of(again).await.expect_error(429, "too-many-requests");
    for (path, body, status) in
        [("/api/saves", server.save(&seat).await, 201), ("/api/solve", corridor(), 200)]
    {
        server.send("POST", path, &body).await.expect(status);
        server.send("POST", path, &body).await.expect_error(429, "too-many-requests");
    }
    server
        .post_files("/api/drafts", &[("a", &corridor())])
        .await
        .expect_error(429, "too-many-requests");
}

#[tokio::test]
async fn guessing_the_token_locks_the_address_out() {
    let server = Server::with(&["--wrong-tokens-per-minute", "1"]).await;
    let guess = async || Reply::of(server.request("GET", "/metrics").bearer_auth("guess")).await;
    guess().await.expect_error(401, "wrong-token");
    server.admin("GET", "/metrics", "").await.expect(200);
    guess().await.expect_error(429, "too-many-requests");
    server.admin("GET", "/metrics", "").await.expect_error(429, "too-many-requests");
}

#[tokio::test]
async fn a_move_that_comes_too_fast_is_dropped_and_can_be_resent_with_its_seq() {
    let server = Server::with(&["--moves-per-second", "2"]).await;
    let (_, mut ada) = server.play(&corridor()).await;
    let mut send = async |seq: u64| {
        ada.send(json!({"type": "move", "seq": seq, "move": "wait"})).await;
        ada.try_next().await.unwrap()
    };
    let mut dropped = 1;
    while send(dropped).await["code"] != "too-fast" {
        dropped += 1;
        assert!(dropped < 1000, "no move was dropped");
    }
    let answer = eventually("the move was let through", async || {
        Some(send(dropped).await).filter(|answer| answer["code"] != "too-fast")
    })
    .await;
    assert_eq!([&answer["ack"], &answer["turn"]], [dropped, dropped]);
}

#[tokio::test]
async fn sockets_and_watchers_are_counted_and_their_places_come_free() {
    for flag in ["--sockets", "--sockets-per-address"] {
        let server = Server::with(&[flag, "3", "--watchers", "1"]).await;
        let (seat, _ada) = server.play(&corridor()).await;
        let watcher = server.watch(&seat).await;
        assert_eq!(server.hello(&seat.room, json!({})).await.unwrap_err(), "too-many-watchers");
        let _bo = server.join(&seat, "Bo").await;
        assert_eq!(server.hello(&seat.room, json!({})).await.unwrap_err(), "too-many-sockets");
        drop(watcher);
        eventually("a place came free", async || server.hello(&seat.room, json!({})).await.ok())
            .await;
    }
}

#[tokio::test]
async fn a_large_message_or_a_missing_hello_ends_the_connection() {
    let server = Server::start().await;
    let (seat, mut ada) = server.play(&corridor()).await;
    ada.send("x".repeat(5000)).await;
    assert_eq!(ada.close_code().await, "message-too-large");
    let mut rude = server.connect(&seat.room).await.unwrap();
    rude.send_move("left").await;
    assert_eq!(rude.close_code().await, "no-hello");
}

#[tokio::test]
async fn an_oversized_body_is_refused_before_it_is_sent() {
    let server = Server::start().await;
    for (route, mib) in [
        ("PUT /api/levels/a", 8),
        ("POST /api/saves", 32),
        ("POST /api/drafts", 64),
        ("POST /api/sessions", 1),
    ] {
        let length = (mib << 20) + 1;
        let head = format!(
            "{route} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {TOKEN}\r\nContent-Length: {length}\r\n\r\n"
        );
        let answer = exchange(&server, &head).await;
        assert!(answer.starts_with("HTTP/1.1 413") && answer.contains("too-large"), "{answer}");
    }
}

#[tokio::test]
async fn every_answer_forbids_foreign_content_and_referrers() {
    let server = Server::start().await;
    for path in ["/", "/play/x", "/api/levels", "/nowhere"] {
        let headers = server.get(path).await.headers;
        let policy = headers["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
        assert_eq!(headers["referrer-policy"], "no-referrer");
    }
    assert!(server.get("/level/a/b").await.text.contains(r#"<base href="./../../""#));
    server.get("/nowhere").await.expect_error(404, "not-found");
    server.send("PATCH", "/api/levels", "").await.expect_error(405, "wrong-method");
    server.send("POST", "/api/sessions", "{").await.expect_error(400, "bad-request");
    server.send("POST", "/api/sessions", "{}").await.expect_error(422, "bad-start");
    server.get("/api/replays/x?from=y").await.expect_error(400, "bad-request");
}

#[tokio::test]
async fn unplayed_games_and_old_drafts_expire_and_played_games_stay() {
    let mut server = Server::with(&["--keep-unplayed", "1h", "--keep-drafts", "1h"]).await;
    let (played, mut ada) = server.play(&corridor()).await;
    ada.play("right").await;
    let draft = server.post_files("/api/drafts", &[("a", &corridor())]).await.expect(201);
    let (unplayed, _) = server.start_game(json!({"draft": draft["id"]})).await;
    server.kill();
    let database = server.database();
    let is_gone = async |sql| (query(&database, sql).await == [0]).then_some(());

    let mut hasty = Server::with(&[
        "--database",
        database.to_str().unwrap(),
        "--keep-unplayed",
        "0s",
        "--keep-drafts",
        "0s",
    ])
    .await;
    eventually("the draft's level went", async || {
        is_gone("SELECT count(*) FROM versions WHERE pack IS NULL").await
    })
    .await;
    hasty.get(&format!("/api/sessions/{}", unplayed.id)).await.expect_error(404, "unknown-session");
    eventually("all were judged", async || {
        is_gone("SELECT count(*) FROM rooms WHERE kept = 0").await
    })
    .await;
    assert_eq!(hasty.session(&played).await["turn"], 1);
    hasty.kill();

    let _forgetful =
        Server::with(&["--database", database.to_str().unwrap(), "--keep-played", "0s"]).await;
    eventually("the played game went", async || {
        is_gone("SELECT (SELECT count(*) FROM rooms) + (SELECT count(*) FROM bundles)").await
    })
    .await;
}
