//! The lists of levels, a page at a time, and rankings that follow a level's board.

use crate::harness::*;
use serde_json::{Value, json};
use std::{fs, io::Read};

fn names(levels: &Value) -> Vec<&str> {
    levels.as_array().unwrap().iter().map(|level| level["name"].as_str().unwrap()).collect()
}

/// Levels called 1 to `count`, of which the first `chained` make a chain.
async fn publish(server: &Server, pack: &str, count: usize, chained: usize) {
    let next = |n: usize| if n < chained { (n + 1).to_string() } else { String::new() };
    let files: Vec<_> =
        (1..=count).map(|n| (n.to_string(), level(&["!E", "MM"], &next(n)))).collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
    server.post_files(&format!("/api/levels?pack={pack}"), &files).await.expect(201);
}

#[tokio::test]
async fn the_pages_of_campaigns_hold_each_once_even_if_the_catalogue_changes_between_them() {
    let server = Server::start().await;
    publish(&server, "a10", 2, 0).await;
    publish(&server, "a9", 12, 9).await;
    let (mut after, mut found) = (String::new(), Vec::new());
    loop {
        let page =
            server.get(&format!("/api/campaigns?game=zbieracz&limit=1{after}")).await.expect(200);
        let (campaign, first) = (&page["campaigns"][0], &page["campaigns"][0]["levels"][0]);
        let (pack, name) = (first["pack"].as_str().unwrap(), first["name"].as_str().unwrap());
        assert_eq!(first["game"], "zbieracz");
        if first["builtin"] == true {
            assert!(found.is_empty(), "the built-in ones come first");
        } else {
            found.push(format!(
                "{pack} {} of {}",
                names(&campaign["levels"]).join(","),
                campaign["count"]
            ));
        }
        if name == "11" {
            server.admin("DELETE", "/api/levels/11?pack=a9", "").await.expect(204);
        }
        let Some(next) = page["next"].as_str() else { break };
        after = format!("&after={next}");
    }
    let expected =
        ["a9 1,2,3,4 of 9", "a9 10 of 1", "a9 11 of 1", "a9 12 of 1", "a10 1 of 1", "a10 2 of 1"];
    assert_eq!(found, expected);

    let whole = server.get("/api/campaigns/5?pack=a9").await.expect(200);
    assert_eq!(names(&whole).concat(), "123456789");
    assert_eq!(server.get("/api/levels/5.TXT?pack=a9").await.expect(200), whole[4]);
    for gone in ["levels/11?pack=a9", "campaigns/11?pack=a9", "levels/1?pack=none"] {
        server.get(&format!("/api/{gone}")).await.expect_error(404, "unknown-level");
    }
    server.get("/api/campaigns?game=chess").await.expect_error(400, "bad-request");
    server.get("/api/campaigns?after=nonsense&limit=0").await.expect(200);
}

#[tokio::test]
async fn the_whole_list_shows_each_change_at_once_and_is_compressed_only_on_request() {
    let server = Server::start().await;
    let listed = async || {
        let all = server.get("/api/levels").await.expect(200);
        let own = all.as_array().unwrap().iter().filter(|level| level["pack"] == "own");
        let own = Value::from_iter(own.cloned());
        assert_eq!(server.get("/api/levels?pack=own").await.expect(200), own);
        let stage = |level: &Value| format!("{}v{}", level["stage"], level["version"]);
        own.as_array().unwrap().iter().map(stage).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(listed().await, "");
    publish(&server, "own", 3, 3).await;
    assert_eq!(listed().await, "1v1 2v1 3v1");
    server.admin("PUT", "/api/levels/2?pack=own", corridor()).await.expect(200);
    assert_eq!(listed().await, "1v1 2v2 1v1");
    server.admin("DELETE", "/api/levels/2?pack=own", "").await.expect(204);
    assert_eq!(listed().await, "1v1 1v1");
    server.admin("PUT", "/api/levels/2/current?pack=own", json!({"version": 1})).await.expect(204);
    assert_eq!(listed().await, "1v1 2v1 3v1");

    for (accepted, is_gzipped) in [("br, GZIP", true), ("gzip;q=0.5", true), ("gzip; q=0", false)] {
        let request = server.request("GET", "/api/levels").header("accept-encoding", accepted);
        let response = request.send().await.unwrap();
        assert_eq!(response.headers().contains_key("content-encoding"), is_gzipped, "{accepted}");
        assert_eq!(response.headers()["content-type"], "application/json");
        if is_gzipped {
            let (bytes, mut text) = (response.bytes().await.unwrap(), String::new());
            flate2::read::GzDecoder::new(&*bytes).read_to_string(&mut text).unwrap();
            assert_eq!(text, server.get("/api/levels").await.text);
        }
    }
}

#[tokio::test]
async fn an_admin_pages_and_searches_through_packs_and_levels() {
    let server = Server::start().await;
    publish(&server, "own 1", 120, 0).await;
    publish(&server, "own 2", 2, 0).await;
    server.upload("cave", &format!("# title-pl: Żółta grota\n{}", corridor())).await;
    server.admin("DELETE", "/api/levels/10?pack=own 1", "").await.expect(204);
    let get =
        async |path: &str| server.admin("GET", &format!("/api/admin/{path}"), "").await.expect(200);

    let first =
        json!({"packs": [{"name": "own 1", "builtin": false, "count": 120}], "next": "own 1"});
    assert_eq!(get("packs?search=OWN &limit=1").await, first);
    let second = json!({"packs": [{"name": "own 2", "builtin": false, "count": 2}], "next": null});
    assert_eq!(
        get("packs?search=own%20&limit=1&after=own 1").await["packs"][0],
        second["packs"][0]
    );
    assert_eq!(get("packs?search=own 2&limit=1").await, second);

    let page = get("levels?pack=own 1&after=own 1/9&limit=2").await;
    assert_eq!((names(&page), &page[0]["retired"]), (vec!["10", "11"], &json!(true)));
    assert_eq!(names(&get("levels?after=own 1/119&limit=2").await), ["120", "1"]);
    assert_eq!(names(&get("levels?search=ŻÓŁTA GROTA").await), ["cave"]);
    let listed = server.get("/api/levels").await.expect(200);
    assert_eq!(names(&get("levels").await).len(), names(&listed).len() + 1);
}

#[tokio::test]
async fn thousands_of_wins_are_all_counted_and_the_best_are_ranked() {
    let mut server = Server::start().await;
    let (_, mut ada) = server.play(&corridor()).await;
    ada.play_line("rrrrr").await;
    let copies = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1500)
        INSERT INTO replays SELECT printf('%032d', n), room, version, first_input, last_input + n,
            checksum, player, n, won, 2000 - n, n, ranked, finished, board, NULL, 0, 0
            FROM replays, numbers";
    server.restart_as_upgraded(copies).await;

    let levels = server.admin("GET", "/api/admin/levels?pack=default", "").await.expect(200);
    let version = &levels[0]["versions"][0];
    assert_eq!((&version["plays"], &version["wins"]), (&json!(1), &json!(1501)));
    let top = server.get("/api/levels/level/scores?limit=2").await.expect(200);
    let column = |list: &str, key: &str| {
        Value::from_iter(top[list].as_array().unwrap().iter().map(|score| score[key].clone()))
    };
    assert_eq!(column("by_turns", "turns"), json!([5, 500]));
    assert_eq!(column("by_points", "points"), json!([1500, 1499]));
    let all = server.get("/api/levels/level/scores?limit=999").await.expect(200);
    assert_eq!(all["by_turns"].as_array().unwrap().len(), 100);
}

#[tokio::test]
async fn rankings_follow_the_board_and_not_the_file() {
    let mut server = Server::start().await;
    let api = server.api.clone();
    let ranked = async |name: &str| {
        let scores = api.get(&format!("/api/levels/{name}/scores")).await.expect(200);
        Value::from_iter(
            scores["by_turns"].as_array().unwrap().iter().map(|it| it["turns"].clone()),
        )
    };
    let (_, mut ada) = api.play(&corridor()).await;
    let (_, mut late) = api.start_game(json!({"level": "level", "nickname": "Late"})).await;
    ada.play_line(".rrrrr").await;

    let mended = format!("# title: Mended\n{}", corridor());
    assert_eq!(api.upload("level", &mended).await["version"], 2);
    assert_eq!(api.upload("level", &mended.replace('\n', "\r\n")).await["version"], 3);
    let (_, mut bo) = api.start_game(json!({"level": "level", "nickname": "Bo"})).await;
    assert_eq!(bo.view["level"]["same_board"], json!([1, 2]));
    bo.play_line("rrrrr").await;
    late.play_line("..rrrrr").await;
    assert_eq!(ranked("level").await, json!([5, 6, 7]));

    api.upload("twin", &corridor()).await;
    assert_eq!(ranked("twin").await, json!([]));
    api.upload("level", &level(&["!E", "MM"], "")).await;
    assert_eq!(ranked("level").await, json!([]));
    assert_eq!(api.get("/api/levels/level").await.expect(200)["same_board"], json!(null));
    api.admin("PUT", "/api/levels/level/current", json!({"version": 1})).await.expect(204);

    // As the first release would have stored all this.
    let forget = "DELETE FROM boards;
        UPDATE versions SET info = json_remove(info, '$.same_board')";
    server.restart_as_upgraded(forget).await;
    assert_eq!(ranked("level").await, json!([5, 6, 7]));
    assert_eq!(api.get("/api/levels/level").await.expect(200)["same_board"], json!([2, 3]));
}

#[tokio::test]
async fn the_wins_in_a_released_database_follow_their_board() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("tests/released/0.1.0/database.sqlite", folder.path().join("plansza.db")).unwrap();
    let server = Server::in_folder(folder, &["--admin-token", TOKEN]).await;
    let scores = async || server.get("/api/levels/łąka/scores?pack=klasa").await.expect(200);
    let before = scores().await;
    assert_ne!(before["by_turns"], json!([]));
    let source = server.admin("GET", "/api/levels/łąka/source?pack=klasa", "").await.text;
    let mended = format!("# author: Ola\n{source}").replace('\n', "\r\n");
    let report = server.admin("PUT", "/api/levels/łąka?pack=klasa", mended).await.expect(200);
    assert_eq!(report["outcome"], "updated");
    assert_eq!(scores().await, before);
}

#[tokio::test]
async fn every_screen_of_the_client_opens_by_its_address() {
    let server = Server::start().await;
    let app = include_str!("../../client-web/src/app.tsx");
    let screens: Vec<_> = app
        .lines()
        .filter_map(|line| Some(line.strip_prefix("  [\"")?.split_once('"')?.0))
        .collect();
    assert!(screens.len() > 20, "{screens:?}");
    for screen in screens {
        let page = server.get(&format!("/{}", screen.replace('*', "x"))).await.text;
        assert!(page.contains("<base href="), "{screen}: {page}");
    }
}
