//! The shelf: submitting, reviewing, finding, and what becomes of an author's levels.

use crate::harness::*;
use serde_json::{Value, json};

const OPEN: [&str; 3] = ["--no-rate-limits", "--shelf", "open"];

fn game_on(id: &str) -> Value {
    json!({"pack": "shelf", "level": id})
}

/// The author's own view of his one level.
async fn own(author: &Api) -> Value {
    author.get("/api/me/shelf").await.expect(200)["levels"][0].take()
}

async fn update(author: &Api, id: &str, file: &str, line: &str) -> Value {
    let replay = author.finish(json!({"draft": author.draft(file).await}), line).await;
    author.send("PUT", &format!("/api/shelf/{id}"), json!({"replay": replay})).await.expect(200)
}

#[tokio::test]
async fn a_level_is_reviewed_played_updated_and_withdrawn() {
    for server in Server::on_each_database(&["--no-rate-limits"]).await {
        let (ola, bo) = (server.profile("Ola").await, server.profile("Bo").await);
        let id = ola.submit(&format!("# author: Someone else\n{}", titled("Cave"))).await;
        let path = format!("/api/shelf/{id}");
        let admin =
            async |act: &str, body| server.admin("POST", &format!("{path}/{act}"), body).await;
        assert_eq!(own(&ola).await["status"], "waiting");
        assert_eq!(server.shelf("").await, [""; 0]);
        bo.send("POST", "/api/sessions", game_on(&id)).await.expect_error(404, "unknown-level");
        bo.get(&format!("{path}/source")).await.expect_error(404, "not-on-shelf");
        assert!(!server.get(&format!("/level/shelf/{id}")).await.text.contains("Cave"));

        admin("refuse", json!({"reason": " "})).await.expect_error(422, "bad-reason");
        admin("refuse", json!({"reason": "Too short"})).await.expect(204);
        let refused = own(&ola).await;
        assert_eq!([&refused["status"], &refused["refusal"]], ["refused", "Too short"]);
        update(&ola, &id, &titled("Cave 2"), "r").await;
        let queue = server.admin("GET", "/api/admin/shelf", "").await.expect(200);
        assert_eq!(
            [&queue["levels"][0]["title"], &queue["levels"][0]["author"]],
            ["Cave 2", "Ola"]
        );
        admin("approve?version=1", json!(null)).await.expect_error(409, "newer-version");
        admin("approve?version=2", json!(null)).await.expect(204);

        bo.finish(game_on(&id), "r").await;
        let (_, mut playing) = bo.start_game(game_on(&id)).await;
        let scores = format!("/api/levels/{id}/scores?pack=shelf");
        assert_eq!(server.get(&scores).await.expect(200)["by_turns"][0]["nickname"], "Bo");
        let level = server.get(&format!("/api/levels/{id}?pack=shelf")).await.expect(200);
        assert_eq!(level["author"], "Ola");
        let published = own(&ola).await;
        assert_eq!([&published["plays"], &published["win_rate"]], [2, 50]);
        assert!(!server.get("/api/levels").await.text.contains(&id));

        // Players keep the approved version while another waits, and if that is turned down.
        let longer = format!("# title: Cave 3\n{}", crate::harness::level(&["!_E", "MMM"], ""));
        assert_eq!(update(&ola, &id, &longer, "rr").await["status"], "waiting");
        admin("refuse", json!({"reason": "No"})).await.expect(204);
        assert_eq!(server.shelf("").await, ["Cave 2"]);
        assert!(bo.get(&format!("{path}/source")).await.text.contains("Cave 2"));
        assert!(ola.get(&format!("{path}/source")).await.text.contains("Cave 3"));
        admin("approve", json!(null)).await.expect(204);
        let updated = server.get(&path).await.expect(200);
        assert_eq!([&updated["plays"], &updated["win_rate"]], [&json!(2), &Value::Null]);
        assert_eq!(server.get(&scores).await.expect(200)["by_turns"], json!([]));

        ola.send("DELETE", &path, "").await.expect(204);
        assert_eq!(server.shelf("").await, [""; 0]);
        admin("approve", json!(null)).await.expect_error(404, "not-on-shelf");
        assert_eq!(playing.play("right").await["status"], "won");
    }
}

#[tokio::test]
async fn only_his_own_win_of_the_same_board_from_its_start_counts() {
    for server in Server::on_each_database(&OPEN).await {
        let (ola, bo) = (server.profile("Ola").await, server.profile("Bo").await);
        let file = level(&["_!E", "_MM"], "");
        let draft = json!({"draft": ola.draft(&file).await});
        let submit = async |body| ola.send("POST", "/api/shelf", body).await;
        let win_of = async |file: &str| {
            let path = format!("/api/drafts/{}/win", ola.draft(file).await);
            ola.get(&path).await.expect(200)["replay"].take()
        };

        server.upload("level", &file).await;
        let save = server.save(&ola.seat(draft.clone()).await).await;
        let restored = ola.send("POST", "/api/saves", save).await.seat();
        let from_save = server.sit(&restored).await.play("right").await["result"]["replay"].take();
        let (_, mut loser) = ola.start_game(draft.clone()).await;
        while loser.play("left").await["status"] != "lost" {}
        for replay in [
            json!(bo.finish(draft.clone(), "r").await),
            json!(ola.finish(json!({"level": "level"}), "r").await),
            loser.view["result"]["replay"].clone(),
            from_save,
            json!("nonsense"),
        ] {
            submit(json!({"replay": replay})).await.expect_error(403, "not-won");
        }
        assert_eq!(win_of(&file).await, Value::Null);

        let replay = ola.finish(draft, "r").await;
        let (other_board, retitled) = (titled("Other"), format!("# title: New\r\n{file}"));
        assert_eq!(
            [win_of(&retitled).await, win_of(&other_board).await],
            [json!(replay), Value::Null]
        );
        let swapped = json!({"replay": replay, "draft": ola.draft(&other_board).await});
        submit(swapped).await.expect_error(403, "not-won");
        let body = json!({"replay": replay, "draft": ola.draft(&retitled).await});
        let (first, again) = tokio::join!(submit(body.clone()), submit(body));
        let first = first.expect(201);
        assert_eq!([&first["status"], &first["pack"]], ["published", "shelf"]);
        assert_eq!([&first["name"], &again.expect(201)["id"]], [&first["id"]; 2]);
        submit(json!({"replay": replay})).await.expect(201);
        assert_eq!(server.shelf("").await, ["mine", "New"]);

        let large = format!("{}{file}", "# padding\n".repeat(30_000));
        let replay = ola.finish(json!({"draft": ola.draft(&large).await}), "r").await;
        submit(json!({"replay": replay})).await.expect_error(413, "too-large-for-shelf");
    }
}

#[tokio::test]
async fn levels_are_found_by_any_spelling_and_in_three_orders() {
    for server in Server::on_each_database(&OPEN).await {
        let (ola, bo) = (server.profile("Łucja").await, server.profile("Bo").await);
        let mut ids = Vec::new();
        for (author, title) in [(&ola, "Żółta łąka"), (&bo, "Zolw 100%"), (&bo, "Cave")] {
            ids.push(author.submit(&titled(title)).await);
        }
        for (search, found) in [
            ("zolta", &["Żółta łąka"][..]),
            ("ŻÓŁ", &["Zolw 100%", "Żółta łąka"]),
            ("laka+LUCJA", &["Żółta łąka"]),
            ("%25", &["Zolw 100%"]),
            ("_'%00", &[]),
        ] {
            assert_eq!(server.shelf(&format!("search={search}")).await, found, "{search}");
        }
        assert_eq!(server.shelf("game=osadnik").await, [""; 0]);
        assert_eq!(server.shelf("game=&search=&sort=&after=").await.len(), 3);
        server.get("/api/shelf?after=x").await.expect_error(422, "bad-page");
        server.get("/api/shelf?sort=best").await.expect_error(400, "bad-request");

        let like = |n: usize| format!("/api/shelf/{}/like", ids[n]);
        for (player, method, n) in [
            (&bo, "PUT", 0),
            (&bo, "PUT", 0),
            (&ola, "PUT", 1),
            (&ola, "DELETE", 1),
            (&ola, "DELETE", 2),
        ] {
            player.send(method, &like(n), "").await.expect(204);
        }
        let liked = bo.get("/api/shelf?sort=liked&limit=2").await.expect(200);
        assert_eq!([&liked["levels"][0]["likes"], &liked["levels"][1]["likes"]], [1, 0]);
        assert_eq!([&liked["levels"][0]["liked"], &liked["levels"][1]["liked"]], [true, false]);
        let rest = format!("sort=liked&after={}", liked["next"].as_str().unwrap());
        assert_eq!(server.shelf(&rest).await, ["Zolw 100%"]);

        // Of three games each, the second level is won in none, and the first in two.
        for (n, won) in [(0, 2), (1, 0), (2, 3)] {
            for game in 0..3 {
                let (_, mut player) = server.start_game(game_on(&ids[n])).await;
                player.play(if game < won { "right" } else { "wait" }).await;
            }
        }
        assert_eq!(server.shelf("sort=hard").await, ["Zolw 100%", "Żółta łąka", "Cave"]);

        ola.send("PATCH", "/api/me", json!({"nickname": "Renamed"})).await.expect(200);
        assert_eq!(server.shelf("search=lucja").await, [""; 0]);
        assert_eq!(server.shelf("search=renamed").await, ["Żółta łąka"]);
    }
}

#[tokio::test]
async fn a_map_of_the_other_game_is_submitted_too() {
    for server in Server::on_each_database(&OPEN).await {
        let ola = server.profile("Ola").await;
        let draft = ola.draft("# title: A well\n2;1\nT;W\n1;1 30\nWi 1;1 10\nCel water\n").await;
        let (_, mut player) = ola.start_game(json!({"draft": draft})).await;
        while player.view["status"] == "playing" {
            player.take_offer("fill-water").await;
        }
        let replay = &player.view["result"]["replay"];
        ola.send("POST", "/api/shelf", json!({"replay": replay})).await.expect(201);
        assert_eq!(server.shelf("game=osadnik").await, ["A well"]);
    }
}

#[tokio::test]
async fn an_erased_author_loses_her_levels_and_her_name_and_games_on_them_go_on() {
    for server in Server::on_each_database(&OPEN).await {
        let (ola, bo) = (server.profile("Ola Kwiatek").await, server.profile("Bo").await);
        let id = ola.submit(&format!("# author: Ola Kwiatek\n{}", titled("Cave"))).await;
        let download = bo.get(&format!("/api/shelf/{id}/source")).await.text;
        assert_eq!(
            download,
            format!("# author: Ola Kwiatek\n# based-on: {id}\n{}", titled("Cave"))
        );
        let remix = format!("/api/shelf/{}", bo.submit(&download.replace("Cave", "Pit")).await);
        let credit = json!({"id": id, "title": "Cave", "author": "Ola Kwiatek"});
        assert_eq!(server.get(&remix).await.expect(200)["based_on"], credit);
        ola.send("PUT", &format!("{remix}/like"), "").await.expect(204);
        ola.send("POST", &format!("{remix}/reports"), json!({"reason": "Mine"})).await.expect(204);
        bo.send("PUT", &format!("/api/shelf/{id}/like"), "").await.expect(204);
        let (replay, seat) = (bo.finish(game_on(&id), "r").await, bo.seat(game_on(&id)).await);

        let data = ola.get("/api/me/export").await.expect(200);
        assert_eq!(data["shelf_versions"][0]["file"], titled("Cave"));
        assert_eq!(
            [&data["shelf"][0]["status"], &data["reports"][0]["reason"]],
            ["published", "Mine"]
        );
        assert_eq!(data["likes"].as_array().unwrap().len(), 1);

        ola.send("DELETE", "/api/me", "").await.expect(204);
        assert_eq!(server.shelf("").await, ["Pit"]);
        let remix = server.get(&remix).await.expect(200);
        assert_eq!(remix["based_on"], json!({"id": id, "title": null, "author": null}));
        assert_eq!(remix["likes"], 0);
        assert_eq!(server.admin("GET", "/api/admin/reports", "").await.json["levels"], json!([]));
        let replay = server.get(&format!("/api/replays/{replay}")).await;
        assert!(replay.status == 200 && !replay.text.contains("Kwiatek"), "{}", replay.text);
        assert!(!server.save(&seat).await.contains("Kwiatek"));
        assert_eq!(server.sit(&seat).await.play("right").await["status"], "won");
        server.get(&format!("/api/shelf/{id}/source")).await.expect_error(404, "not-on-shelf");
    }
}

#[tokio::test]
async fn an_erased_authors_files_go_unless_a_game_uses_them() {
    let server = Server::with(&OPEN).await;
    let (ola, bo) = (server.profile("Ola").await, server.profile("Bo").await);
    let (_, played) = (ola.submit(&titled("Unplayed")).await, ola.submit(&titled("Played")).await);
    let seat = bo.seat(game_on(&played)).await;
    ola.send("DELETE", "/api/me", "").await.expect(204);
    let count = "SELECT count(*) FROM versions WHERE pack IS NULL OR pack = 'shelf'";
    assert_eq!(query(&server.database(), count).await, [1]);
    assert_eq!(server.sit(&seat).await.play("right").await["status"], "won");
}

#[tokio::test]
async fn a_merge_keeps_the_levels_of_both_and_counts_a_like_once() {
    for server in Server::on_each_database(&OPEN).await {
        let (laptop, phone) = (server.profile("Laptop").await, server.profile("Phone").await);
        let ids = [laptop.submit(&titled("One")).await, phone.submit(&titled("Two")).await];
        for (player, id) in [(&laptop, &ids[0]), (&phone, &ids[0]), (&phone, &ids[1])] {
            player.send("PUT", &format!("/api/shelf/{id}/like"), "").await.expect(204);
            let reports = format!("/api/shelf/{id}/reports");
            player.send("POST", &reports, json!({"reason": "Hm"})).await.expect(204);
        }
        assert_eq!(server.shelf("search=laptop").await, ["One"]);
        let code = laptop.send("POST", "/api/me/pairings", "").await.expect(201)["code"].take();
        let pair = format!("/api/pairings/{}", code.as_str().unwrap());
        phone.send("POST", &pair, json!({"merge": true})).await.expect(201);

        let page = laptop.get("/api/shelf?search=laptop").await.expect(200);
        let levels = page["levels"].as_array().unwrap().iter();
        let likes: Vec<_> =
            levels.map(|it| json!([it["title"], it["likes"], it["liked"]])).collect();
        assert_eq!(likes, [json!(["Two", 1, true]), json!(["One", 1, true])]);
        let reports = server.admin("GET", "/api/admin/reports", "").await.expect(200);
        assert_eq!([&reports["levels"][0]["count"], &reports["levels"][1]["count"]], [1, 1]);
    }
}

#[tokio::test]
async fn a_server_without_a_shelf_takes_and_shows_no_level() {
    let mut open = Server::with(&OPEN).await;
    let ola = open.profile("Ola").await;
    let id = ola.submit(&titled("Cave")).await;
    // An admin's own pack of that name is an ordinary one.
    open.admin("PUT", "/api/levels/own?pack=shelf", titled("Own")).await.expect(201);
    open.terminate().await;
    let database = open.database();
    let off = Server::with(&["--shelf", "off", "--database", database.to_str().unwrap()]).await;
    assert_eq!(off.shelf("").await, [""; 0]);
    off.send("POST", "/api/sessions", game_on(&id)).await.expect_error(404, "unknown-level");
    off.get(&format!("/api/shelf/{id}/source")).await.expect_error(404, "not-on-shelf");
    off.seat(game_on("own")).await;
    let bo = off.profile("Bo").await;
    let replay = bo.finish(json!({"draft": bo.draft(&titled("Pit")).await}), "r").await;
    bo.send("POST", "/api/shelf", json!({"replay": replay})).await.expect_error(403, "shelf-off");
}

#[tokio::test]
async fn one_author_can_not_flood_the_shelf() {
    let server = Server::with(&["--shelf", "open"]).await;
    let ola = server.profile("Ola").await;
    let replay = ola.finish(json!({"draft": ola.draft(&titled("Cave")).await}), "r").await;
    for n in 0..=100 {
        let body =
            json!({"replay": replay, "draft": ola.draft(&titled(&format!("Cave {n}"))).await});
        let reply = ola.send("POST", "/api/shelf", body).await;
        if n < 100 {
            reply.expect(201)
        } else {
            reply.expect_error(429, "shelf-limit")
        };
    }
    let first = ola.get("/api/me/shelf?limit=60").await.expect(200);
    let rest = format!("/api/me/shelf?limit=60&after={}", first["next"].as_str().unwrap());
    let rest = ola.get(&rest).await.expect(200);
    assert_eq!((rest["levels"].as_array().unwrap().len(), &rest["next"]), (40, &Value::Null));
}

#[tokio::test]
async fn a_file_that_was_turned_down_waits_even_as_a_new_level() {
    for server in Server::on_each_database(&OPEN).await {
        let ola = server.profile("Ola").await;
        let id = ola.submit(&titled("Cave")).await;
        let refuse = format!("/api/shelf/{id}/refuse");
        server.admin("POST", &refuse, json!({"reason": "Rude"})).await.expect(204);
        update(&ola, &id, &titled("Cave 2"), "r").await;
        ola.submit(&titled("Cave")).await;
        ola.submit(&titled("Another")).await;
        assert_eq!(server.shelf("").await, ["Another"]);
    }
}

#[tokio::test]
async fn going_back_to_the_version_on_the_shelf_needs_no_review() {
    let server = Server::start().await;
    let ola = server.profile("Ola").await;
    let id = ola.submit(&titled("Cave")).await;
    server.admin("POST", &format!("/api/shelf/{id}/approve"), "").await.expect(204);
    assert_eq!(update(&ola, &id, &titled("Cave 2"), "r").await["status"], "waiting");
    assert_eq!(update(&ola, &id, &titled("Cave"), "r").await["status"], "published");
}
