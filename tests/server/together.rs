//! Several players, and those who watch them.

use crate::harness::*;
use serde_json::json;

fn long_hall() -> String {
    level(&[&format!("!{}E", "_".repeat(58)), &"M".repeat(60)], "")
}

#[tokio::test]
async fn each_player_has_his_own_window_and_sees_where_the_other_is() {
    let server = Server::start().await;
    let (host, mut ada) = server.play(&long_hall()).await;
    let (_, mut bo) = server.join(&host, " <b>Bo</b> ").await;
    bo.play_line("rr").await;
    ada.wait_until(|view| view["turn"] == 2).await;
    assert_eq!(
        ada.view["players"][1],
        json!({"id": 2, "nickname": "<b>Bo</b>", "colour": 1, "here": true, "at": [3, 1]})
    );

    bo.play_line(&"r".repeat(38)).await;
    ada.wait_until(|view| view["turn"] == 40).await;
    assert_eq!((&ada.view["window"][0], &bo.view["window"][0]), (&json!(1), &json!(29)));
    assert_eq!(
        (&ada.view["players"][1]["at"], &ada.view["players"][1]["towards"]),
        (&json!(null), &json!([1, 0]))
    );

    bo.send(json!({"type": "ping", "at": [42, 1]})).await;
    assert_eq!(bo.next_of("ping").await, json!({"type": "ping", "player": 2, "at": [42, 1]}));
    assert_eq!(ada.next_of("ping").await, json!({"type": "ping", "player": 2, "towards": [1, 0]}));
    drop(bo);
    ada.wait_until(|view| view["players"][1]["here"] == false).await;
}

#[tokio::test]
async fn eight_fit_and_the_host_decides_who() {
    let server = Server::start().await;
    let (host, mut ada) = server.play(&corridor()).await;
    let mut guests = Vec::new();
    for _ in 2..=8 {
        guests.push(server.join(&host, "guest").await);
    }
    let ninth =
        async |invite: &str| server.send("POST", "/api/sessions", json!({"invite": invite})).await;
    ninth(&host.invite).await.expect_error(409, "room-full");

    let (third, mut removed) = guests.remove(1);
    let mut watcher = server.hello(&host.room, json!({"follow": 3})).await.unwrap();
    let remove = async |by: &Seat, player| {
        server.send("DELETE", &format!("/api/sessions/{}/players/{player}", by.id), "").await
    };
    remove(&third, 2).await.expect_error(403, "host-only");
    remove(&host, 1).await.expect_error(404, "unknown-player");
    remove(&host, 3).await.expect(204);
    assert_eq!(removed.close_code().await, "removed");
    assert_eq!(
        server.hello(&host.room, json!({"session": third.id})).await.unwrap_err(),
        "unknown-session"
    );
    watcher
        .wait_until(|view| view["me"] == 1 && view["players"].as_array().unwrap().len() == 7)
        .await;

    let invite = server
        .send("POST", &format!("/api/sessions/{}/invite", host.id), "")
        .await
        .expect(200)["invite"]
        .take();
    ninth(&host.invite).await.expect_error(404, "unknown-invite");
    assert_eq!(server.session(&guests[0].0).await["invite"], json!(null));
    server.sit(&ninth(invite.as_str().unwrap()).await.seat()).await;
    ada.wait_until(|view| view["players"][7]["id"] == 9).await;
    assert_eq!(ada.view["players"][7]["colour"], 2);
}

#[tokio::test]
async fn a_watcher_sees_what_one_player_sees_and_can_do_nothing() {
    let server = Server::start().await;
    let (host, mut ada) = server.play(&long_hall()).await;
    let (_, mut bo) = server.join(&host, "Bo").await;
    let mut watcher = server.watch(&host).await;
    bo.play_line(&"r".repeat(40)).await;
    ada.play("right").await;
    for client in [&mut watcher, &mut bo] {
        client.wait_until(|view| view["turn"] == 41).await;
    }
    assert_eq!(watcher.view, ada.view);
    watcher.send(json!({"type": "follow", "player": 2})).await;
    watcher.next_of("view").await;
    assert_eq!(watcher.view, bo.view);

    for message in
        [json!({"type": "move", "seq": 1, "move": "left"}), json!({"type": "ping", "at": [41, 1]})]
    {
        watcher.send(message).await;
        assert_eq!(watcher.next_of("error").await["code"], "watch-only");
    }
    assert_eq!(server.session(&host).await["turn"], 41);
}

#[tokio::test]
async fn the_first_at_the_exit_takes_along_all_but_those_who_are_out() {
    let server = Server::start().await;
    server.upload("next", &corridor()).await;
    let (host, mut ada) = server.play(&level(&["_!E", "_MM"], "next")).await;
    let (_, mut bo) = server.join(&host, "Bo").await;
    let (_, mut cy) = server.join(&host, "Cy").await;
    cy.play_line("llll").await;
    assert_eq!(bo.play("restart").await["code"], "host-only");
    assert_eq!(ada.play("undo").await["code"], "solo-only");

    assert_eq!(bo.play("right").await["finale"]["result"]["ranked"], false);
    for client in [&mut ada, &mut cy] {
        client.wait_until(|view| view["level"]["name"] == "next").await;
    }
    assert_eq!(cy.play("left").await["code"], "not-on-level");
    assert_eq!(ada.play("left").await["you"]["at"], json!([2, 2]));
}

#[tokio::test]
async fn settlers_share_a_world_but_not_a_load() {
    let server = Server::start().await;
    let (host, mut ada) = server.play("2;1\nT;D\n1;1 30\nS 1;1\n").await;
    let (_, mut bo) = server.join(&host, "Bo").await;
    bo.take_offer("take-axe").await;
    ada.wait_until(|view| view["ground"] == json!([])).await;
    assert_eq!(
        (&ada.view["you"]["carried"], &bo.view["you"]["carried"][0]["kind"]),
        (&json!([]), &json!("axe"))
    );
    assert_eq!(ada.play(json!({"do": "wait", "turns": 10})).await["type"], "refused");
    drop(bo);
    ada.wait_until(|view| view["players"][1]["here"] == false).await;
    assert_eq!(ada.play(json!({"do": "wait", "turns": 10})).await["turn"], 11);
}

#[tokio::test]
async fn a_listed_room_shows_until_an_admin_closes_it() {
    let server = Server::start().await;
    let (host, mut ada) = server.play(&corridor()).await;
    ada.play("right").await;
    assert_eq!(server.get("/api/rooms").await.expect(200), json!([]));
    server
        .send("PUT", &format!("/api/sessions/{}/listed", host.id), json!({"listed": true}))
        .await
        .expect(204);
    let mut watcher = server.watch(&host).await;
    let rooms = server.get("/api/rooms").await.expect(200);
    assert_eq!(
        (&rooms[0]["room"], &rooms[0]["players"], &rooms[0]["watchers"]),
        (&json!(host.room), &json!(1), &json!(1))
    );
    assert_eq!(server.admin("GET", "/api/admin/rooms", "").await.expect(200), rooms);

    server.admin("POST", &format!("/api/admin/rooms/{}/close", host.room), "").await.expect(204);
    assert_eq!([ada.close_code().await, watcher.close_code().await], ["closed", "closed"]);
    assert_eq!(server.sit(&host).await.play("right").await["turn"], 2);
    assert_eq!(server.get("/api/rooms").await.expect(200), json!([]));
}

#[tokio::test]
async fn no_frame_log_line_or_public_route_gives_away_a_secret() {
    let mut server = Server::with(&["--log", "trace", "--log-format", "json"]).await;
    let (host, mut ada) = server.play(&level(&["!_E", "MMM"], "")).await;
    let (guest, mut bo) = server.join(&host, "Bo").await;
    let mut watcher = server.watch(&host).await;
    server
        .send("PUT", &format!("/api/sessions/{}/listed", host.id), json!({"listed": true}))
        .await
        .expect(204);
    let mut public = server.save(&host).await;
    let replay = ada.play_line("rr").await["result"]["replay"].take();
    for client in [&mut watcher, &mut bo] {
        client.wait_until(|view| view["status"] == "won").await;
    }
    let replay = server
        .get(&format!("/api/replays/{}", replay.as_str().unwrap()))
        .await
        .expect(200)
        .to_string();
    assert!(!(public.clone() + &replay).contains(&host.room));
    for path in [
        "/api/rooms",
        "/api/levels",
        "/api/admin/rooms",
        "/metrics",
        &format!("/play/{}", host.id),
        &format!("/x/{}", host.id),
    ] {
        public += &server.admin("GET", path, "").await.text;
    }
    public += &server.get(&format!("/api/invites/{}", host.invite)).await.text;
    server.terminate().await;
    server.wait_for_output("shutting down").await;

    let logs = server.output();
    assert!(logs.contains(r#""route":"/play/{session}""#));
    let everything = [public, replay, logs, ada.heard, bo.heard, watcher.heard].concat();
    for secret in [&host.id, &guest.id, &host.invite, TOKEN] {
        assert!(!everything.contains(secret));
    }
}

#[tokio::test]
async fn hold_this_is_won_though_the_server_is_killed_under_the_holder() {
    let mut server = Server::start().await;
    let (host, mut ada) =
        server.start_game(json!({"level": "01-hold-this", "pack": "zbieracz-duo"})).await;
    let (guest, mut bo) = server.join(&host, "Bo").await;
    bo.play_line("RrRRrr").await;
    ada.play_line("rrrrrrrrrRR").await;
    bo.play_line("RRRRRRRR").await;
    ada.play_line("RRRRrrr").await;
    server.restart().await;
    let (mut ada, _bo) = (server.sit(&host).await, server.sit(&guest).await);
    assert_eq!(ada.play_line("RRrrrr").await["finale"]["status"], "won");
}

#[tokio::test]
async fn each_player_gets_his_own_points_and_replay_and_a_latecomer_gets_none() {
    let server = Server::start().await;
    let (host, mut ada) = server.play(&level(&["2!1E", "MMMM"], "")).await;
    let (guest, mut bo) = server.join(&host, "Bo").await;
    bo.play_line("l").await;
    ada.play_line("rr").await;
    bo.wait_until(|view| view["status"] == "won").await;

    for (seat, player, points, me) in [(&host, &ada, 100, 1), (&guest, &bo, 50, 2)] {
        let result = &player.view["result"];
        assert_eq!((&result["points"], result.get("player")), (&json!(points), None));
        let finished = server.session(seat).await["finished"].take();
        assert_eq!(finished.as_array().unwrap().len(), 1);
        assert_eq!(
            [&finished[0]["replay"], &finished[0]["points"]],
            [&result["replay"], &result["points"]]
        );
        let path = format!("/api/replays/{}", result["replay"].as_str().unwrap());
        let replay = server.get(&path).await.expect(200);
        assert_eq!([&replay["points"], &replay["frames"][0]["me"]], [points, me]);
    }
    let levels = server.admin("GET", "/api/admin/levels", "").await.expect(200);
    let own = levels.as_array().unwrap().iter().find(|level| level["pack"] == "default").unwrap();
    assert_eq!(own["versions"][0]["wins"], 1);

    let invitation = server.get(&format!("/api/invites/{}", host.invite)).await.expect(200);
    assert_eq!([&invitation["status"], &invitation["room"]], ["won", &host.room]);
    let (late, cy) = server.join(&host, "Cy").await;
    assert_eq!(cy.view["result"]["player"], 1);
    assert_eq!(server.session(&late).await["finished"][0]["player"], 1);
}

#[tokio::test]
async fn players_leave_for_good_and_the_next_one_becomes_the_host() {
    let server = Server::start().await;
    let (host, mut ada) = server.play(&level(&["!_E", "MMM"], "")).await;
    let (guest, mut bo) = server.join(&host, "Bo").await;
    let leave =
        async |seat: &Seat| server.send("DELETE", &format!("/api/sessions/{}", seat.id), "").await;
    leave(&host).await.expect(204);
    assert_eq!(ada.close_code().await, "left");
    assert_eq!(leave(&host).await.expect_error(404, "unknown-session")["args"], json!({}));
    bo.wait_until(|view| view["players"][0]["id"] == 2).await;
    assert_eq!(server.session(&guest).await["host"], true);
    assert_eq!(bo.play("restart").await["type"], "view");

    let replay = bo.play_line("rr").await["result"]["replay"].take();
    leave(&guest).await.expect(204);
    assert_eq!(bo.close_code().await, "left");
    server.get(&format!("/api/replays/{}", replay.as_str().unwrap())).await.expect(200);
    server.get(&format!("/api/invites/{}", host.invite)).await.expect_error(404, "unknown-invite");
    assert_eq!(server.watch(&host).await.view["status"], "won");
}

#[tokio::test]
async fn a_guest_who_was_removed_while_away_is_told_so() {
    let server = Server::start().await;
    let (host, _ada) = server.play(&corridor()).await;
    let guest = server.seat(json!({"invite": host.invite})).await;
    server.send("DELETE", &format!("/api/sessions/{}/players/2", host.id), "").await.expect(204);
    let reply = server.get(&format!("/api/sessions/{}", guest.id)).await;
    assert_eq!(reply.expect_error(404, "unknown-session")["args"]["why"], "removed");
    let mut socket = server.connect(&host.room).await.unwrap();
    socket.send(json!({"type": "hello", "session": guest.id})).await;
    assert_eq!(socket.next_of("error").await["args"]["why"], "removed");
}
