//! What an admin does about levels, names, rooms and drafts, and its log.

use crate::harness::*;
use serde_json::json;

const OPEN: [&str; 3] = ["--no-rate-limits", "--shelf", "open"];

/// The acts in the log, the oldest first, read a page at a time.
async fn log(server: &Server) -> Vec<String> {
    let (mut acts, mut after) = (Vec::new(), Some(String::new()));
    while let Some(key) = after {
        let page = server.admin("GET", &format!("/api/admin/log?limit=2&after={key}"), "").await;
        let page = page.expect(200);
        let text = |act: &serde_json::Value, key: &str| act[key].as_str().unwrap().to_owned();
        let line = |act| format!("{} {}", text(act, "act"), text(act, "subject"));
        acts.extend(page["acts"].as_array().unwrap().iter().map(line));
        after = page["next"].as_str().map(String::from);
    }
    acts.into_iter().rev().collect()
}

#[tokio::test]
async fn a_reported_level_is_cleared_or_taken_off_and_then_needs_a_review() {
    for server in Server::on_each_database(&OPEN).await {
        let (ola, bo) = (server.profile("Ola").await, server.profile("Bo").await);
        let id = ola.submit(&titled("Cave")).await;
        let (path, reports) = (format!("/api/shelf/{id}"), format!("/api/shelf/{id}/reports"));
        let reported =
            async || server.admin("GET", "/api/admin/reports", "").await.json["levels"].take();
        for reason in ["Dull", "Rude\n<b>"] {
            bo.send("POST", &reports, json!({"reason": reason})).await.expect(204);
        }
        let long = json!({"reason": "x".repeat(501)});
        bo.send("POST", &reports, long).await.expect_error(422, "bad-reason");
        let first = reported().await[0].take();
        assert_eq!(first["count"], 1);
        assert_eq!(
            [&first["reports"][0]["reason"], &first["reports"][0]["nickname"]],
            ["Rude <b>", "Bo"]
        );
        server.admin("DELETE", &reports, "").await.expect(204);
        assert_eq!((reported().await, server.shelf("").await.len()), (json!([]), 1));

        server
            .admin("POST", &format!("{path}/refuse"), json!({"reason": "Rude"}))
            .await
            .expect(204);
        assert_eq!(server.shelf("").await, [""; 0]);
        ola.send("DELETE", &path, "").await.expect(204);
        let replay = ola.finish(json!({"draft": ola.draft(&titled("Pit")).await}), "r").await;
        let again = ola.send("PUT", &path, json!({"replay": replay})).await.expect(200);
        assert_eq!(again["status"], "waiting");
        assert_eq!(
            log(&server).await,
            ["dismiss-reports", "refuse"].map(|it| format!("{it} shelf/{id}"))
        );
    }
}

#[tokio::test]
async fn from_any_name_its_owner_is_renamed_banned_and_erased() {
    for server in Server::on_each_database(&OPEN).await {
        let (troll, bo) = (server.profile("Rude").await, server.profile("Bo").await);
        let (_, good) = (troll.submit(&titled("Bad")).await, bo.submit(&titled("Good")).await);
        troll.send("PUT", &format!("/api/shelf/{good}/like"), "").await.expect(204);
        let game = json!({"pack": "shelf", "level": good});
        let (replay, seat) =
            (troll.finish(game.clone(), "r").await, troll.seat(game.clone()).await);
        let person = async |method, query: &str, body| {
            server.admin(method, &format!("/api/admin/person?{query}"), body).await
        };
        let profile = troll.profile_id();
        let race = troll.send("POST", "/api/races", "").await.expect(201);
        let sightings = [
            format!("replay={replay}"),
            format!("room={}", seat.room),
            format!("profile={profile}"),
            format!("entrant={}", race["you"]["id"].as_str().unwrap()),
            format!("draft={}", troll.draft(&titled("Worse")).await),
        ];
        for sighting in &sightings {
            let found = person("GET", sighting, json!(null)).await.expect(200);
            assert_eq!(found, json!({"nickname": "Rude", "profile": profile, "banned": false}));
        }
        person("GET", "", json!(null)).await.expect_error(400, "bad-request");

        person("PATCH", &sightings[0], json!({"nickname": "Pupil"})).await.expect(204);
        assert_eq!(server.get(&format!("/api/replays/{replay}")).await.json["nickname"], "Pupil");
        assert_eq!(server.shelf("search=pupil").await, ["Bad"]);
        person("PATCH", &sightings[1], json!({"banned": true})).await.expect(204);
        assert_eq!(server.shelf("").await, ["Good"]);
        assert_eq!(server.get(&format!("/api/shelf/{good}")).await.json["likes"], 0);
        person("PATCH", &sightings[2], json!({"nickname": "P"})).await.expect_error(403, "banned");
        person("PATCH", &sightings[2], json!({"banned": false})).await.expect(204);
        assert_eq!(troll.get("/api/me/shelf").await.json["levels"][0]["status"], "refused");
        person("DELETE", &sightings[2], json!(null)).await.expect(204);
        troll.get("/api/me").await.expect(401);

        // A name with no profile behind it.
        let replay =
            server.finish(json!({"pack": "shelf", "level": good, "nickname": "Ugly"}), "r").await;
        person("PATCH", &format!("replay={replay}"), json!({"nickname": "X"})).await.expect(204);
        assert!(!server.get(&format!("/api/replays/{replay}")).await.text.contains("Ugly"));
        let mut acts = ["rename", "ban", "unban", "erase"]
            .map(|it| format!("{it} profile/{profile}"))
            .to_vec();
        acts.push(format!("rename replay/{replay}"));
        assert_eq!(log(&server).await, acts);
    }
}

#[tokio::test]
async fn a_closed_room_stays_unlisted_for_a_day_and_games_and_drafts_are_deleted() {
    for server in Server::on_each_database(&["--no-rate-limits"]).await {
        let draft = server.draft(&corridor()).await;
        let (seat, mut host) = server.start_game(json!({"draft": draft})).await;
        let (room, listed) = (&seat.room, format!("/api/sessions/{}/listed", seat.id));
        server.admin("POST", &format!("/api/admin/rooms/{room}/close"), "").await.expect(204);
        assert_eq!(host.close_code().await, "closed");
        server
            .send("PUT", &listed, json!({"listed": true}))
            .await
            .expect_error(409, "closed-by-admin");
        server.send("PUT", &listed, json!({"listed": false})).await.expect(204);
        server.execute("UPDATE rooms SET closed = closed - 24 * 3600 - 1").await;
        server.send("PUT", &listed, json!({"listed": true})).await.expect(204);

        server.admin("DELETE", &format!("/api/drafts/{draft}"), "").await.expect(204);
        server.get(&format!("/api/drafts/{draft}")).await.expect_error(404, "unknown-draft");
        let mut host = server.sit(&seat).await;
        host.play("right").await;
        server.admin("DELETE", &format!("/api/admin/rooms/{room}"), "").await.expect(204);
        host.close_code().await;
        server
            .get(&format!("/api/sessions/{}", seat.id))
            .await
            .expect_error(404, "unknown-session");
        let acts = [
            format!("close-room room/{room}"),
            format!("delete-draft draft/{draft}"),
            format!("delete-game room/{room}"),
        ];
        assert_eq!(log(&server).await, acts);
    }
}
