//! Profiles: keys and cookies, nicknames, pairing, merging, adopting, and the editor's documents.

use crate::harness::*;
use futures_util::future::join_all;
use serde_json::{Value, json};

async fn servers() -> Vec<Server> {
    let servers = Server::on_each_database(&["--no-rate-limits"]).await;
    for server in &servers {
        server.upload("level", &corridor()).await;
    }
    servers
}

async fn code_from(profile: &Api, route: &str) -> String {
    let made = profile.send("POST", &format!("/api/me/{route}"), "").await.expect(201);
    format!("/api/pairings/{}", made["code"].as_str().unwrap())
}

async fn with_headers(api: &Api, method: &str, path: &str, headers: &[(&str, &str)]) -> Reply {
    let request = api.request(method, path);
    Reply::of(headers.iter().fold(request, |it, (name, value)| it.header(*name, *value))).await
}

fn set_cookie(reply: &Reply) -> Option<&str> {
    reply.headers.get("set-cookie").map(|value| value.to_str().unwrap())
}

#[tokio::test]
async fn games_and_wins_follow_the_profile_to_a_paired_device() {
    for server in servers().await {
        server.get("/api/me").await.expect_error(401, "no-profile");
        let laptop = server.profile("Ada").await;
        let (won, result) = laptop.win("", "rrrrr").await;
        let (going, mut client) = laptop.start_game(json!({"level": "level"})).await;
        client.play_line("..").await;

        let code = code_from(&laptop, "pairings").await;
        let (route, letters) = code.split_at(code.len() - 4);
        let as_typed = format!("{route}-%20{}", letters.to_lowercase());
        let seen = server.get(&as_typed).await.expect(200);
        assert_eq!(
            seen,
            json!({"id": laptop.profile_id(), "nickname": "Ada", "games": 2, "wins": 1})
        );
        let mut tries = join_all((0..5).map(|_| server.send("POST", &code, ""))).await;
        tries.sort_by_key(|reply| reply.status);
        assert_eq!(
            Vec::from_iter(tries.iter().map(|reply| reply.status)),
            [201, 404, 404, 404, 404]
        );

        let phone = server.with_key(&tries[0].json);
        let me = phone.me().await;
        assert_eq!(column(&me["games"], "id"), json!([going.id, won.id]));
        assert_eq!(column(&me["games"], "status"), json!(["playing", "won"]));
        assert_eq!(me["games"][0]["turn"], 2);
        let win = &me["wins"][0];
        assert_eq!([&win["pack"], &win["name"]], ["default", "level"]);
        assert_eq!([&win["medals"], &win["replay"]], [&json!(["won"]), &result["replay"]]);

        let game = format!("/api/me/games/{}", won.id);
        server.profile("Bo").await.send("DELETE", &game, "").await.expect(404);
        phone.send("DELETE", &game, "").await.expect(204);
        assert_eq!(column(&laptop.me().await["games"], "id"), json!([going.id]));
        phone.send("PUT", &game, "").await.expect(204);
        assert_eq!(laptop.me().await["games"][1]["id"], won.id);

        // A signed-out device takes its codes with it.
        let left_behind = code_from(&phone, "pairings").await;
        assert_eq!(laptop.get("/api/me/devices").await.json.as_array().unwrap().len(), 2);
        let device = format!("/api/me/devices/{}", me["device"].as_str().unwrap());
        server
            .profile("Cy")
            .await
            .send("DELETE", &device, "")
            .await
            .expect_error(404, "unknown-device");
        laptop.send("DELETE", &device, "").await.expect(204);
        phone.get("/api/me").await.expect_error(401, "no-profile");
        phone.send("POST", "/api/sessions", json!({"level": "level"})).await.expect(401);
        server.send("POST", &left_behind, "").await.expect_error(404, "unknown-code");
    }
}

#[tokio::test]
async fn a_session_id_gives_the_seat_and_never_the_profile() {
    for server in Server::on_each_database(&["--no-rate-limits"]).await {
        server.upload("level", &corridor()).await;
        let (ada, bo) = (server.profile("Ada").await, server.profile("Bo").await);
        let seat = ada.seat(json!({"level": "level"})).await;
        assert_eq!(ada.session(&seat).await["owner"], "you");
        let seen = bo.session(&seat).await;
        assert_eq!([&seen["owner"], &seen["nickname"]], ["another", "Ada"]);
        assert!(!seen.to_string().contains(ada.profile_id()));
        let as_key = server.with_key(&json!({"id": "", "key": seat.id}));
        as_key.get("/api/me").await.expect_error(401, "no-profile");
        bo.sit(&seat).await.play_line("rrrrr").await;
        assert_eq!(
            (&bo.me().await["wins"], &ada.me().await["wins"][0]["turns"]),
            (&json!([]), &json!(5))
        );

        // A script of the first release may send the admin token everywhere.
        let old = server.admin("POST", "/api/sessions", json!({"level": "level"})).await.seat();
        assert_eq!(server.session(&old).await["owner"], "nobody");
    }
}

#[tokio::test]
async fn a_new_nickname_shows_in_running_rooms_replays_and_rankings() {
    for server in servers().await {
        let ada = server.profile("").await;
        let (_, solo) = ada.win("", "rrrrr").await;
        let (seat, mut host) = ada.start_game(json!({"level": "level"})).await;
        let (_, mut bo) = server.join(&seat, "Bo").await;
        let resting = ada.seat(json!({"level": "level"})).await;

        ada.send("PATCH", "/api/me", json!({"nickname": "a\nb"}))
            .await
            .expect_error(422, "bad-nickname");
        let renamed = ada.send("PATCH", "/api/me", json!({"nickname": " Ada\u{202e}"})).await;
        assert_eq!(renamed.expect(200)["nickname"], "Ada");
        for client in [&mut host, &mut bo] {
            client
                .wait_until(|view| column(&view["players"], "nickname") == json!(["Ada", "Bo"]))
                .await;
        }
        assert_eq!(server.sit(&resting).await.view["players"][0]["nickname"], "Ada");
        assert_eq!(server.get(&format!("/api/invites/{}", seat.invite)).await.json["host"], "Ada");
        assert_eq!(
            server.get("/api/levels/level/scores").await.json["by_turns"][0]["nickname"],
            "Ada"
        );
        let replay =
            server.get(&format!("/api/replays/{}", solo["replay"].as_str().unwrap())).await.json;
        assert_eq!(
            [&replay["nickname"], &replay["frames"][0]["players"][0]["nickname"]],
            ["Ada"; 2]
        );

        // A friend's save file does not rename him, but a nickname for a new game does.
        let cy = server.profile("Cy").await;
        let restored = cy.send("POST", "/api/saves", server.save(&resting).await).await.seat();
        assert_eq!(cy.session(&restored).await["nickname"], "Cy");
        cy.seat(json!({"level": "level", "nickname": "Cyryl"})).await;
        assert_eq!(cy.session(&restored).await["nickname"], "Cyryl");
    }
}

#[tokio::test]
async fn a_merge_loses_nothing_of_either_profile() {
    for server in servers().await {
        server.upload("other", &corridor()).await;
        let (laptop, phone) = (server.profile("").await, server.profile("Ada").await);
        laptop.win("", "..rrrrr").await;
        let (_, best) = phone.win("", "rrrrr").await;
        laptop.start_game(json!({"level": "other"})).await.1.play_line("rrrrr").await;
        let (_, mut running) = phone.start_game(json!({"level": "other"})).await;
        for (device, stamp) in [(&laptop, "a"), (&phone, "b")] {
            let put =
                async |path: String| device.send("PUT", &path, json!([stamp])).await.expect(204);
            put(format!("/api/me/documents/differs?stamp={stamp}")).await;
            put("/api/me/documents/same?stamp=s".into()).await;
        }
        let recovery = code_from(&phone, "recovery").await;

        let code = code_from(&laptop, "pairings").await;
        server.send("POST", &code, json!({"merge": true})).await.expect_error(401, "no-profile");
        let merged = phone.send("POST", &code, json!({"merge": true})).await.expect(201);
        assert_eq!(merged, json!({"id": laptop.profile_id()}));

        let me = phone.me().await;
        assert_eq!([&me["id"], &me["nickname"]], [laptop.profile_id(), "Ada"]);
        assert_eq!(me["games"].as_array().unwrap().len(), 4);
        assert_eq!(column(&me["wins"], "turns"), json!([5, 5]));
        let scores = laptop.get("/api/levels/level/scores").await.json;
        assert_eq!(column(&scores["by_turns"], "replay"), json!([best["replay"]]));
        assert_eq!(laptop.get("/api/me/documents").await.json.as_array().unwrap().len(), 3);
        running.play_line(".rrrrr").await;
        assert_eq!(
            column(&laptop.get("/api/levels/other/scores").await.json["by_turns"], "you"),
            json!([true])
        );

        for _ in 0..2 {
            assert_eq!(server.send("POST", &recovery, "").await.expect(201)["id"], me["id"]);
        }
        code_from(&laptop, "recovery").await;
        server.send("POST", &recovery, "").await.expect_error(404, "unknown-code");
    }
}

#[tokio::test]
async fn only_a_session_id_adopts_a_game_and_only_one_without_an_owner() {
    for server in servers().await {
        server.upload("other", &corridor()).await;
        let (old, result) = server.win("Ada", "rrrrr").await;
        server.win("Ada", ".rrrrr").await;
        let (taken, _) = server.profile("Bo").await.win("", "..rrrrr").await;
        let ada = server.profile("").await;
        let best = |name| json!({"pack": "default", "name": name, "version": 1, "turns": 1});
        let adopt = async |wanted| ada.send("POST", "/api/me/adoptions", wanted).await;

        let unproven = json!({"sessions": [taken.id, result["replay"], old.room, "x"]});
        assert_eq!(adopt(unproven).await.expect(200)["sessions"], 0);
        let wanted = json!({"sessions": [old.id], "bests": [best("other"), best("none")]});
        assert_eq!(adopt(wanted).await.expect(200), json!({"sessions": 1, "bests": 1}));
        adopt(json!({"sessions": vec!["x"; 51]})).await.expect_error(413, "too-many-items");

        let me = ada.me().await;
        assert_eq!((&me["nickname"], column(&me["games"], "id")), (&json!("Ada"), json!([old.id])));
        let win = |name: &str| {
            me["wins"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
        };
        assert_eq!(
            [&win("level")["medals"], &win("other")["medals"]],
            [&json!(["won"]), &json!([])]
        );
        assert_eq!([&win("other")["turns"], &win("other")["replay"]], [&json!(1), &Value::Null]);
        assert_eq!(ada.get("/api/levels/other/scores").await.json["by_turns"], json!([]));
        let ranking = &ada.get("/api/levels/level/scores").await.json["by_turns"];
        assert_eq!(column(ranking, "nickname"), json!(["Ada", "Ada", "Bo"]));
        assert_eq!(column(ranking, "you"), json!([true, false, false]));
    }
}

#[tokio::test]
async fn a_document_is_replaced_or_deleted_only_by_one_who_has_seen_it() {
    for server in servers().await {
        let (ada, bo) = (server.profile("Ada").await, server.profile("Bo").await);
        let send = async |method, query: &str, body: &str| {
            ada.send(method, &format!("/api/me/documents/cave{query}"), body).await
        };
        send("PUT", "?stamp=1", r#"{"name": "Żółw"}"#).await.expect(204);
        assert_eq!(send("GET", "", "").await.expect(200)["name"], "Żółw");
        send("PUT", "?stamp=2&over=1", "[2]").await.expect(204);
        send("PUT", "?stamp=2&over=1", "[2]").await.expect(204);
        for (method, query) in [
            ("PUT", "?stamp=3&over=1"),
            ("PUT", "?stamp=3"),
            ("DELETE", "?stamp=1"),
            ("GET", "?stamp=1"),
        ] {
            send(method, query, "[3]").await.expect_error(409, "document-changed");
        }
        send("PUT", "?stamp=3&over=2", "[").await.expect_error(422, "bad-document");
        assert_eq!(send("GET", "?stamp=2", "").await.expect(200), json!([2]));
        bo.get("/api/me/documents/cave").await.expect_error(404, "unknown-document");
        send("DELETE", "?stamp=2", "").await.expect(204);
        assert_eq!(ada.get("/api/me/documents").await.expect(200), json!([]));
    }
}

#[tokio::test]
async fn a_profile_keeps_a_bounded_number_of_documents_devices_and_codes() {
    let server = Server::start().await;
    let ada = server.profile("Ada").await;
    let put =
        async |id: &str| ada.send("PUT", &format!("/api/me/documents/{id}?stamp=1"), "1").await;
    put("first").await.expect(204);
    let copies = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 499)
        INSERT INTO documents SELECT profile, n, stamp, saved, bytes, content FROM documents, numbers";
    query(&server.database(), copies).await;
    put("more").await.expect_error(413, "too-many-documents");
    put("first").await.expect(204);

    for _ in 0..7 {
        code_from(&ada, "pairings").await;
    }
    assert_eq!(query(&server.database(), "SELECT count(*) FROM pairings").await, [5]);
    let recovery = code_from(&ada, "recovery").await;
    for _ in 0..52 {
        server.send("POST", &recovery, "").await.expect(201);
    }
    assert_eq!(query(&server.database(), "SELECT count(*) FROM devices").await, [50]);
}

#[tokio::test]
async fn a_code_expires_and_guesses_are_limited() {
    for server in Server::on_each_database(&["--wrong-codes-per-minute", "3"]).await {
        let ada = server.profile("Ada").await;
        let old = code_from(&ada, "pairings").await;
        server.execute("UPDATE pairings SET expires = expires - 600").await;
        let right = code_from(&ada, "pairings").await;
        for (method, path) in
            [("POST", &*old), ("GET", "/api/pairings/AAAAAAAAA"), ("POST", "/api/pairings/%00")]
        {
            server.send(method, path, "").await.expect_error(404, "unknown-code");
        }
        server.get("/api/pairings/BBBBBBBBB").await.expect_error(429, "too-many-requests");
        server.send("POST", &right, "").await.expect_error(429, "too-many-requests");
    }
}

#[tokio::test]
async fn the_cookie_is_this_servers_own_and_no_other_origin_can_use_or_set_it() {
    let (mut server, other) = (Server::start().await, Server::start().await);
    server.upload("level", &corridor()).await;
    let made = server.send("POST", "/api/profiles", "").await;
    let (cookie, attributes) = set_cookie(&made).unwrap().split_once("; ").unwrap();
    assert_eq!(attributes, "HttpOnly; SameSite=Lax; Max-Age=34560000");
    let theirs = other.send("POST", "/api/profiles", "").await;
    let theirs = set_cookie(&theirs).unwrap().split(';').next().unwrap();
    assert_ne!(cookie.split('=').next(), theirs.split('=').next());
    server.restart().await;
    let both = format!("{theirs}; odd; {cookie}");
    let ask = async |method, path, headers: &[(&str, &str)]| {
        with_headers(&server, method, path, &[&[("cookie", &*both)], headers].concat()).await
    };

    let me =
        ask("GET", "/api/cookie", &[("plansza-page", "https:"), ("authorization", "Basic YTpi")])
            .await;
    assert!(set_cookie(&me).is_some_and(|it| it.starts_with(cookie) && it.contains("; Secure")));
    assert_eq!(me.expect(200)["id"], made.json["id"]);
    assert_eq!(set_cookie(&ask("POST", "/api/profiles", &[]).await), None);

    let own: [&[_]; 3] = [
        &[("sec-fetch-site", "same-origin"), ("origin", "https://games.example.org")],
        &[("origin", &*server.url)],
        &[("origin", "null"), ("plansza-page", "http:")],
    ];
    for headers in own {
        ask("POST", "/api/me/pairings", headers).await.expect(201);
    }
    let foreign = [
        ("sec-fetch-site", "same-site"),
        ("sec-fetch-site", "cross-site"),
        ("origin", &other.url),
        ("origin", "null"),
    ];
    for header in foreign {
        for (method, path) in
            [("POST", "/api/me/recovery"), ("DELETE", "/api/me"), ("DELETE", "/api/cookie")]
        {
            ask(method, path, &[header]).await.expect_error(403, "other-site");
        }
        assert_eq!(
            set_cookie(&with_headers(&server, "POST", "/api/profiles", &[header]).await),
            None
        );
        let start = server
            .request("POST", "/api/sessions")
            .header("cookie", cookie)
            .header(header.0, header.1);
        let seat =
            Reply::of(start.body(r#"{"level": "level", "nickname": "Mallory"}"#)).await.seat();
        assert_eq!(server.session(&seat).await["owner"], "nobody");
    }

    let bo = server.profile("Bo").await;
    let switched =
        ask("PUT", "/api/cookie", &[("authorization", &format!("Bearer {}", bo.key()))]).await;
    let as_bo = [("cookie", set_cookie(&switched).unwrap().split(';').next().unwrap())];
    ask("GET", "/api/me", &[]).await.expect_error(401, "no-profile");
    assert_eq!(with_headers(&server, "GET", "/api/me", &as_bo).await.json["nickname"], "Bo");
    let gone = with_headers(&server, "DELETE", "/api/cookie", &as_bo).await;
    assert!(set_cookie(&gone).unwrap().ends_with("Max-Age=0"));
    bo.get("/api/me").await.expect(401);
}
