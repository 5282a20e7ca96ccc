//! Publishing levels, and drafts.

use crate::harness::*;
use serde_json::{Value, json};

fn step(next: &str) -> String {
    level(&["!E", "MM"], next)
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[tokio::test]
async fn only_the_admin_changes_or_reads_level_files() {
    let server = Server::start().await;
    let document = server.get("/api/openapi.json").await.expect(200);
    let mut guarded = 0;
    for (path, operations) in document["paths"].as_object().unwrap() {
        for (method, _) in operations
            .as_object()
            .unwrap()
            .iter()
            .filter(|(_, operation)| operation["tags"][0] == "admin")
        {
            let request = || server.request(&method.to_uppercase(), path);
            Reply::of(request()).await.expect_error(401, "wrong-token");
            Reply::of(request().bearer_auth(format!("{TOKEN}x")))
                .await
                .expect_error(401, "wrong-token");
            guarded += 1;
        }
    }
    assert_eq!(guarded, 13);
    server.get("/metrics").await.expect_error(401, "wrong-token");
}

#[tokio::test]
async fn a_bad_file_gets_all_its_errors_and_changes_nothing() {
    let server = Server::start().await;
    let errors = server
        .admin("PUT", "/api/levels/bad", "3\n2\n!;?;_\nM;M\n")
        .await
        .expect_error(422, "bad-level")["errors"]
        .take();
    assert_eq!((column(&errors, "line"), &errors[0]["column"]), (json!([3, 4]), &json!(3)));
    server
        .send("POST", "/api/sessions", json!({"level": "bad"}))
        .await
        .expect_error(404, "unknown-level");
    assert_eq!(
        server.send("POST", "/api/check", "3\n2\n!;?;_\nM;M\n").await.expect(200)["errors"],
        errors
    );
}

#[tokio::test]
async fn versions_can_be_listed_downloaded_rolled_back_and_retired() {
    let server = Server::start().await;
    let (first, second) = (format!("# title: <i>Żółw</i>\r\n{}", step("")), corridor());
    let put = async |path: &str, file: &str| {
        server.admin("PUT", &format!("/api/levels/{path}"), file).await
    };
    assert_eq!(put("Żółta łąka.txt", &first).await.expect(201)["name"], "Żółta łąka");
    assert_eq!(put("ŻÓŁTA ŁĄKA", &first).await.expect(200)["outcome"], "unchanged");
    server.start_game(json!({"level": "żółta łąka"})).await.1.play("right").await;
    server.admin("POST", "/api/levels/żółta łąka/solve", "").await.expect(200);
    put("żółta łąka?replace=false", &second).await.expect_error(409, "level-exists");
    assert_eq!(put("żółta łąka", &second).await.expect(200)["version"], 2);
    assert_eq!(put("żółta łąka?pack=other", &second).await.expect(201)["version"], 1);

    let all = server.admin("GET", "/api/admin/levels", "").await.expect(200);
    let versions = &all
        .as_array()
        .unwrap()
        .iter()
        .find(|level| level["pack"] == "default")
        .unwrap()["versions"];
    let facts = ["plays", "wins", "verdict"].map(|key| column(versions, key));
    assert_eq!(facts, [json!([0, 1]), json!([0, 1]), json!([null, "winnable"])]);
    assert_eq!(server.admin("GET", "/api/levels/żółta łąka/source", "").await.text, second);
    assert_eq!(
        server.admin("GET", "/api/levels/żółta łąka/source?version=1", "").await.text,
        first
    );

    server.admin("DELETE", "/api/levels/żółta łąka", "").await.expect(204);
    assert_eq!(server.get("/api/levels?pack=default").await.expect(200), json!([]));
    put("żółta łąka/current", r#"{"version": 3}"#).await.expect_error(404, "unknown-level");
    put("żółta łąka/current", r#"{"version": 1}"#).await.expect(204);
    assert_eq!(server.get("/api/levels?pack=default").await.expect(200)[0]["title"], "<i>Żółw</i>");
    put("..%2Fetc", &first).await.expect_error(422, "name-is-path");
}

#[tokio::test]
async fn a_pack_goes_up_whole_or_not_at_all_and_lists_as_one_campaign() {
    let server = Server::start().await;
    let (a, b, c) = (step(""), step("a.txt"), step("b.txt"));
    let refused = server
        .post_files(
            "/api/levels?pack=p",
            &[("a.txt", &a), ("x/b.txt", &b), ("c.txt", "?"), ("A", &a)],
        )
        .await;
    let files = refused.expect_error(422, "bad-level")["files"].take();
    let codes: Vec<_> =
        files.as_array().unwrap().iter().map(|file| file["errors"][0]["code"].as_str()).collect();
    assert_eq!(codes, [None, Some("name-is-path"), Some("bad-size"), Some("name-twice")]);
    assert_eq!(server.get("/api/levels?pack=p").await.expect(200), json!([]));

    let pack = [("b.txt", b.as_str()), ("c.txt", &c), ("a.txt", &a)];
    assert_eq!(
        column(
            &server.post_files("/api/levels?pack=p", &pack).await.expect(201)["files"],
            "warnings"
        ),
        json!([[], [], []])
    );
    server.post_files("/api/levels?pack=p", &pack).await.expect(200);
    let listed = server.get("/api/levels?pack=p").await.expect(200);
    let facts = ["name", "campaign", "stage", "version"].map(|key| column(&listed, key));
    assert_eq!(
        facts,
        [json!(["c", "b", "a"]), json!(["c", "c", "c"]), json!([1, 2, 3]), json!([1, 1, 1])]
    );
}

#[tokio::test]
async fn a_next_level_that_leads_nowhere_or_round_is_a_warning() {
    let server = Server::start().await;
    server.upload("settlers", "1;1\nT\n1;1 10\n").await;
    for (name, next, code) in [
        ("a", "b", "missing-next-level"),
        ("b", "a", "ring-of-levels"),
        ("c", "settlers", "next-level-other-game"),
    ] {
        assert_eq!(
            column(&server.upload(name, &step(next)).await["warnings"], "code"),
            json!([code])
        );
    }
    assert_eq!(
        server.start_game(json!({"level": "c"})).await.1.play("right").await["status"],
        "won"
    );
    assert_eq!(
        column(&server.get("/api/levels?pack=default").await.expect(200), "name"),
        json!(["a", "b", "c", "settlers"])
    );
}

#[tokio::test]
async fn a_picture_is_the_opening_view_and_keeps_secrets() {
    let server = Server::start().await;
    let (_, ada) = server.play("3\n2\n!;N(6);T(1,1)\nM;M;M\n").await;
    let picture = server.get("/api/levels/level/picture").await.expect(200);
    assert_eq!(picture["cells"], ada.view["cells"]);
    assert_eq!(
        (&picture["cells"][0], &picture["cells"][1]),
        (&json!([2, 1, "N"]), &json!([3, 1, "T"]))
    );
}

#[tokio::test]
async fn a_draft_chain_plays_from_its_start_and_is_not_ranked() {
    let mut server = Server::start().await;
    let draft = server
        .post_files("/api/drafts", &[("a.txt", &step("")), ("b.txt", &step("a.txt"))])
        .await
        .expect(201);
    server.restart().await;
    let id = draft["id"].as_str().unwrap();
    assert_eq!(server.get(&format!("/api/drafts/{id}")).await.expect(200)["level"]["name"], "b");
    let (_, mut ada) = server.start_game(json!({"draft": id})).await;
    let won = ada.play_line("rr").await;
    assert_eq!((&won["status"], &won["result"]["ranked"]), (&json!("won"), &json!(false)));
}

#[tokio::test]
async fn the_solver_plays_out_its_line_even_if_that_needs_luck() {
    let server = Server::start().await;
    let lucky = level(&["MMMBM", "MMM_M", "!___E", "MMMMM"], "");
    let solved = server.send("POST", "/api/solve", lucky).await.expect(200);
    assert_eq!((&solved["verdict"], &solved["needs_luck"]), (&json!("winnable"), &json!(true)));
    assert_eq!(solved["frames"].as_array().unwrap().last().unwrap()["status"], "won");
    assert_eq!(
        server.send("POST", "/api/solve", level(&["!ME", "MMM"], "")).await.expect(200),
        json!({"verdict": "unwinnable"})
    );
    server.send("POST", "/api/solve", "1;1\nT\n1;1 10\n").await.expect_error(422, "no-solver");
}

#[tokio::test]
async fn levels_and_packs_are_listed_in_natural_order() {
    let (server, file) = (Server::start().await, step(""));
    let files = ["poziom10", "Poziom2", "poziom1"].map(|name| (name, file.as_str()));
    for pack in ["klasa10", "klasa9"] {
        server.post_files(&format!("/api/levels?pack={pack}"), &files).await.expect(201);
    }
    for route in ["/api/levels", "/api/admin/levels"] {
        let mut listed = server.admin("GET", route, "").await.expect(200);
        listed.as_array_mut().unwrap().retain(|level| level["builtin"] == false);
        assert_eq!(column(&listed, "name"), json!(["poziom1", "Poziom2", "poziom10"].repeat(2)));
        assert_eq!(column(&listed, "pack"), json!([["klasa9"; 3], ["klasa10"; 3]].concat()));
    }
    let draft = server.post_files("/api/drafts", &files[..2]).await.expect(201);
    assert_eq!(draft["level"]["name"], "Poziom2");
}

#[tokio::test]
async fn a_next_level_may_start_with_a_hash() {
    let server = Server::start().await;
    let files = [("#1.txt", &*step("#2.txt")), ("#2.txt", &corridor())];
    server.post_files("/api/levels", &files).await.expect(201);
    let (_, mut ada) = server.start_game(json!({"level": "#1"})).await;
    assert_eq!(ada.play("right").await["level"]["name"], "#2");
}

#[tokio::test]
async fn a_refusal_names_the_file_name_or_the_level_whichever_is_at_fault() {
    let server = Server::start().await;
    for (name, file, why) in [
        ("b.txt", "2\n2\n!;Q\nM;M\n", Value::Null),
        (&"b".repeat(101), &step(""), json!("name")),
        ("b/c.txt", &step(""), json!("name")),
    ] {
        for route in ["/api/levels", "/api/drafts"] {
            let refused = server.post_files(route, &[("a", &step(name)), (name, file)]).await;
            let refused = refused.expect_error(422, "bad-level");
            assert_eq!(refused["args"]["why"], why);
            let warnings = &refused["files"][0]["warnings"];
            assert_eq!(column(warnings, "code"), json!(["next-level-has-errors"]), "{name}");
        }
    }
}

#[tokio::test]
async fn a_retired_level_comes_back_only_with_consent() {
    let server = Server::start().await;
    let files = [("a", &*step("b")), ("b", &step("c")), ("c", &step("")), ("d", &step("b"))];
    server.post_files("/api/levels", &files).await.expect(201);
    let neighbours = async || server.admin("GET", "/api/levels/b/neighbours", "").await;
    assert_eq!(neighbours().await.expect(200), json!({"before": ["a", "d"], "after": "c"}));
    server.admin("DELETE", "/api/levels/b", "").await.expect(204);

    let held = server.post_files("/api/levels?replace=false", &files).await;
    assert_eq!(
        column(&held.expect_error(409, "level-exists")["files"], "outcome"),
        json!(["unchanged", "retired", "unchanged", "unchanged"])
    );
    let changed = server.admin("PUT", "/api/levels/b?replace=false", corridor()).await;
    changed.expect_error(409, "level-exists");
    neighbours().await.expect_error(404, "unknown-level");
    let files = server.post_files("/api/levels", &files).await.expect(201)["files"].take();
    assert_eq!((&files[1]["outcome"], &files[1]["version"]), (&json!("created"), &json!(1)));
}

#[tokio::test]
async fn invisible_characters_are_refused_in_names_and_removed_from_texts() {
    let (server, file) = (Server::start().await, step(""));
    for name in ["\u{200b}", "a\u{202e}txt.exe", "a\u{2060}b", "\u{3164}", "a\u{2028}b"] {
        for reply in [
            server.admin("PUT", &format!("/api/levels/{name}"), &file).await,
            server.admin("PUT", &format!("/api/levels/a?pack={name}"), &file).await,
            server.send("POST", &format!("/api/check?name={name}"), &file).await,
            server.send("POST", &format!("/api/sketch?pack={name}"), &file).await,
            server.post_files("/api/levels", &[(&format!("{name}.txt"), &file)]).await,
            server.post_files("/api/drafts", &[(name, &file)]).await,
        ] {
            reply.expect_error(422, "name-has-invisible");
        }
    }

    let name = "می\u{200c}رود 👩\u{200d}💻";
    let texts = "# title: \u{200b}\n# author: \u{202e}Ola\n# hint: क्\u{200d}ष\u{2066}\n";
    server.upload(name, &format!("{texts}{file}")).await;
    for (sent, shown) in [("\u{200b}", ""), ("\u{202e}Ola\u{feff} ", "Ola"), (name, name)] {
        let (seat, ada) = server.start_game(json!({"level": name, "nickname": sent})).await;
        let level = ["title", "author", "hint"].map(|key| ada.view["level"][key].clone());
        assert_eq!(level, [name, "Ola", "क्\u{200d}ष"]);
        let (guest, _) = server.join(&seat, sent).await;
        for seat in [seat, guest] {
            assert_eq!(server.session(&seat).await["nickname"], shown);
        }
    }
}

#[tokio::test]
async fn a_level_that_was_stored_with_an_invisible_character_still_opens() {
    let mut server = Server::start().await;
    server.admin("PUT", "/api/levels/aXb?pack=pXq", corridor()).await.expect(201);
    server.kill();
    // As release 0.1.0 would have stored it.
    let (pack, name) = ("p\u{200b}q", "a\u{202e}b");
    let keys = format!("SET pack = '{pack}', key = '{name}'");
    let info = format!("info = replace(replace(info, 'aXb', '{name}'), 'pxq', '{pack}')");
    let sql = format!(
        "UPDATE versions {keys}, {info} WHERE key = 'axb'; UPDATE levels {keys} WHERE key = 'axb'"
    );
    query(&server.database(), &sql).await;
    server.restart().await;

    let (seat, ada) = server.start_game(json!({"level": name, "pack": pack})).await;
    assert_eq!([&ada.view["level"]["name"], &ada.view["level"]["title"]], [name, "ab"]);
    let restored = server.send("POST", "/api/saves", server.save(&seat).await).await.seat();
    assert_eq!(server.sit(&restored).await.view["level"]["title"], "ab");
    server.admin("DELETE", &format!("/api/levels/{name}?pack={pack}"), "").await.expect(204);
}

#[tokio::test]
async fn a_nickname_that_was_stored_with_an_invisible_character_is_ranked_without_it() {
    let mut server = Server::start().await;
    let won = server.play(&step("")).await.1.play("right").await;
    let rename = |table| format!("UPDATE {table} SET nickname = '\u{202e}Ola';");
    server.restart_as_upgraded(&(rename("replays") + &rename("sessions"))).await;
    let scores = server.get("/api/levels/level/scores").await.expect(200);
    let replay = format!("/api/replays/{}", won["result"]["replay"].as_str().unwrap());
    for entry in [&scores["by_turns"][0], &scores["by_points"][0], &server.get(&replay).await.json]
    {
        assert_eq!(entry["nickname"], "Ola");
    }
}
