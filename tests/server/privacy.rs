//! A person's data: downloading it, erasing it, and its expiry.

use crate::harness::*;
use serde_json::json;
use sqlx::{ConnectOptions, Connection, PgConnection, sqlite::SqliteConnectOptions};
use std::{fs, io};

const NAME: &str = "Zuzanna Kwiatek";

/// Whether the text is in SQLite's files or in any row of PostgreSQL, also once a value is unpacked.
async fn is_stored(server: &Server, text: &str) -> bool {
    const BLOBS: &str = "SELECT inputs FROM bundles UNION ALL SELECT state FROM snapshots
        UNION ALL SELECT content FROM documents UNION ALL SELECT bytes FROM files";
    let mut all = Vec::new();
    let blobs: Vec<Vec<u8>> = if let Some(url) = server.postgres() {
        let mut database = PgConnection::connect(url).await.unwrap();
        let tables = sqlx::query_scalar::<_, String>(
            "SELECT query_to_xml('TABLE ' || tablename, true, false, '')::text
             FROM pg_tables WHERE schemaname = current_schema()",
        );
        all.extend(tables.fetch_all(&mut database).await.unwrap().concat().bytes());
        sqlx::query_scalar(BLOBS).fetch_all(&mut database).await.unwrap()
    } else {
        for file in fs::read_dir(&server.folder).unwrap() {
            all.extend(fs::read(file.unwrap().path()).unwrap());
        }
        let mut database =
            SqliteConnectOptions::new().filename(server.database()).connect().await.unwrap();
        sqlx::query_scalar(BLOBS).fetch_all(&mut database).await.unwrap()
    };
    for blob in blobs {
        if io::copy(&mut lz4_flex::frame::FrameDecoder::new(&*blob), &mut all).is_err() {
            all.extend(blob);
        }
    }
    String::from_utf8_lossy(&all).to_lowercase().contains(&text.to_lowercase())
}

#[tokio::test]
async fn she_downloads_her_data_and_erases_it_and_her_friends_game_goes_on() {
    for server in Server::on_each_database(&["--no-rate-limits"]).await {
        server.upload("level", &level(&["!E", "MM"], "next")).await;
        server.upload("next", &corridor()).await;
        let (her, bo) = (server.profile(NAME).await, server.profile("Bo").await);
        let (solo, mut alone) = her.start_game(json!({"level": "next"})).await;
        let own_replay = alone.play_line("rrrrr").await["result"]["replay"].take();
        her.send("PUT", "/api/me/documents/cave?stamp=1", json!({"by": NAME})).await.expect(204);
        let (shared, mut host) = her.start_game(json!({"level": "level"})).await;
        let (seat, mut guest) = bo.join(&shared, "").await;
        host.send_move("right").await;
        guest.play("right").await;
        guest.wait_until(|view| view["level"]["name"] == "next").await;
        let replay = bo.session(&seat).await["finished"][0]["replay"].take();
        let replay = format!("/api/replays/{}", replay.as_str().unwrap());
        assert!(server.get(&replay).await.text.contains(NAME));

        let download = her.get("/api/me/export").await;
        assert!(
            download.headers["content-disposition"].to_str().unwrap().starts_with("attachment")
        );
        assert!(!download.text.contains(her.key()) && !download.text.contains(&seat.id));
        let data = download.expect(200);
        assert_eq!([&data["nickname"], &data["documents"][0]["content"]["by"]], [NAME; 2]);
        let count = |key: &str| data[key].as_array().unwrap().len();
        assert_eq!(["devices", "games", "results", "records"].map(count), [1, 2, 2, 4]);
        assert!(column(&data["results"], "turns").as_array().unwrap().contains(&json!(5)));

        her.send("DELETE", "/api/me", "").await.expect(204);
        her.get("/api/me").await.expect(401);
        alone.close_code().await;
        assert_eq!(host.close_code().await, "left");
        for gone in [
            format!("sessions/{}", solo.id),
            format!("sessions/{}", shared.id),
            format!("replays/{}", own_replay.as_str().unwrap()),
        ] {
            server.get(&format!("/api/{gone}")).await.expect(404);
        }
        assert_eq!(server.get("/api/levels/next/scores").await.json["by_turns"], json!([]));
        let kept = server.get(&replay).await.expect(200);
        assert_eq!(column(&kept["frames"][0]["players"], "nickname"), json!(["", "Bo"]));
        guest.wait_until(|view| column(&view["players"], "nickname") == json!(["Bo"])).await;
        guest.play_line("rrrrrr").await;
        assert_eq!(guest.view["status"], "won");
        assert_eq!(bo.me().await["wins"].as_array().unwrap().len(), 2);
        assert_eq!(server.metric("plansza_failed_commits_total").await, 0.0);
        assert!(is_stored(&server, bo.profile_id()).await);
        for trace in [NAME, her.profile_id(), bo.key()] {
            assert!(!is_stored(&server, trace).await, "{trace} is stored");
        }
    }
}

#[tokio::test]
async fn whatever_she_has_done_on_either_device_no_trace_of_her_is_left() {
    for server in Server::on_each_database(&["--no-rate-limits", "--unload-after", "50ms"]).await {
        server.upload("level", &corridor()).await;
        let (laptop, bo) = (server.profile(NAME).await, server.profile("Bo").await);
        laptop.win("", "rrrrr").await;
        let (before_profiles, _) = server.win(NAME, ".rrrrr").await;
        let adoption = json!({"sessions": [before_profiles.id]});
        laptop.send("POST", "/api/me/adoptions", adoption).await.expect(200);
        laptop.send("POST", "/api/saves", server.save(&before_profiles).await).await.seat();

        // She signs her files, and Bo plays one by a link that then expires.
        let signed = |title: &str| format!("# author: {NAME}\n{}", titled(title));
        let phone = server.profile("Zuzia's phone").await;
        let (shared, mut friend) =
            bo.start_game(json!({"draft": phone.draft(&signed("Shared")).await})).await;
        let shared_replay = friend.play("right").await["result"]["replay"].take();
        drop(friend);
        server.execute("DELETE FROM drafts").await;
        let code = laptop.send("POST", "/api/me/pairings", "").await.expect(201)["code"].take();
        let pair = format!("/api/pairings/{}", code.as_str().unwrap());
        phone.send("POST", &pair, json!({"merge": true})).await.expect(201);

        let (hers, his) = (phone.submit(&signed("Played")).await, bo.submit(&titled("His")).await);
        phone.submit(&signed("Secret garden")).await;
        for id in [&hers, &his] {
            server.admin("POST", &format!("/api/shelf/{id}/approve"), "").await.expect(204);
        }
        let on_shelf = bo.seat(json!({"level": hers, "pack": "shelf"})).await;
        bo.send("PUT", &format!("/api/shelf/{hers}/like"), "").await.expect(204);
        let source = bo.get(&format!("/api/shelf/{hers}/source")).await.text;
        let remix = bo.submit(source.strip_prefix(&format!("# author: {NAME}\n")).unwrap()).await;
        server.admin("POST", &format!("/api/shelf/{remix}/approve"), "").await.expect(204);
        let credit = async || bo.get(&format!("/api/shelf/{remix}")).await.json["based_on"].take();
        assert_eq!(credit().await["author"], NAME);
        phone.send("PUT", &format!("/api/shelf/{his}/like"), "").await.expect(204);
        let report = json!({"reason": "He copied my homework"});
        phone.send("POST", &format!("/api/shelf/{his}/reports"), report).await.expect(204);

        for (organiser, title) in [(&laptop, "Birthday party"), (&bo, "Club")] {
            let wish = json!({"title": title, "seconds": 600, "levels": [{"name": "level"}]});
            let code =
                organiser.send("POST", "/api/contests", wish).await.expect(201)["code"].take();
            let contest = format!("/api/contests/{}", code.as_str().unwrap());
            let entry = json!({"nickname": "Kwiatuszek"});
            laptop.send("POST", &format!("{contest}/entrants"), entry).await.expect(201);
            let start = json!({"countdown": 0});
            organiser.send("POST", &format!("{contest}/start"), start).await.expect(200);
            laptop.finish(json!({"level": "level", "contest": code}), "rrrrr").await;
        }

        let traces = [NAME, "Kwiatuszek", "Secret garden", "my homework", "Birthday party"];
        let download = laptop.get("/api/me/export").await.text;
        for trace in traces {
            assert!(is_stored(&server, trace).await && download.contains(trace), "{trace}");
        }
        assert!(download.contains("# title: Shared"));
        laptop.send("DELETE", "/api/me", "").await.expect(204);
        for trace in [&traces[..], &["Zuzia", laptop.profile_id(), phone.profile_id()]].concat() {
            assert!(!is_stored(&server, trace).await, "{trace} is stored");
            assert!(!server.output().contains(trace), "{trace} is logged");
        }

        assert_eq!(server.shelf("").await, ["Played", "His"]);
        assert!(credit().await["author"].is_null());
        assert_eq!(server.sit(&on_shelf).await.play("right").await["status"], "won");
        let replay = server.get(&format!("/api/replays/{}", shared_replay.as_str().unwrap())).await;
        assert!(replay.status == 200 && !replay.text.contains(NAME), "{}", replay.text);
        assert!(!server.save(&shared).await.contains(NAME));
    }
}

#[tokio::test]
async fn a_file_that_two_people_have_sent_keeps_its_author_when_one_is_erased() {
    for server in Server::on_each_database(&["--no-rate-limits"]).await {
        let (her, bo) = (server.profile(NAME).await, server.profile("Bo").await);
        let file = format!("# author: {NAME}\n{}", titled("Cave"));
        let draft = her.draft(&file).await;
        bo.draft(&file).await;
        bo.send("DELETE", "/api/me", "").await.expect(204);
        assert_eq!(her.get(&format!("/api/drafts/{draft}")).await.json["level"]["author"], NAME);
    }
}

#[tokio::test]
async fn a_nickname_that_a_release_stored_in_a_games_inputs_is_erased_there_too() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("tests/released/0.1.0/database.sqlite", folder.path().join("plansza.db")).unwrap();
    let server = Server::in_folder(folder, &["--admin-token", TOKEN]).await;
    let expected = fs::read("tests/released/0.1.0/expected.json").unwrap();
    let expected: serde_json::Value = serde_json::from_slice(&expected).unwrap();
    let (owner, mut guests, mut names) = (server.profile("Owner").await, Vec::new(), Vec::new());
    for game in expected["games"].as_array().unwrap() {
        let seat: Seat = serde_json::from_value(game["seat"].clone()).unwrap();
        let session = server.session(&seat).await;
        names.push(format!("\"nickname\":{}", session["nickname"]));
        if session["host"] == true {
            guests.push(server.seat(json!({"invite": seat.invite, "nickname": "Guest"})).await);
        }
        let adopted = owner.send("POST", "/api/me/adoptions", json!({"sessions": [seat.id]})).await;
        assert_eq!(adopted.expect(200)["sessions"], 1);
    }
    assert!(is_stored(&server, &names[0]).await);

    owner.send("DELETE", "/api/me", "").await.expect(204);
    for name in names {
        assert!(!is_stored(&server, &name).await, "{name} is stored");
    }
    for guest in guests {
        assert_eq!(column(&server.sit(&guest).await.view["players"], "nickname"), json!(["Guest"]));
    }
}

#[tokio::test]
async fn a_profile_expires_only_if_it_holds_nothing() {
    let flags = ["--no-rate-limits", "--keep-unplayed", "2s", "--unload-after", "50ms"];
    let story = async |server: &Server| {
        server.upload("level", &corridor()).await;
        let player = server.profile("Player").await;
        player.start_game(json!({"level": "level"})).await.1.play("right").await;
        let author = server.profile("Author").await;
        author.send("PUT", "/api/me/documents/cave?stamp=1", "{}").await.expect(204);
        let idle = server.profile("Idle").await;
        idle.seat(json!({"level": "level"})).await;
        eventually("it expired", async || (idle.get("/api/me").await.status == 401).then_some(()))
            .await;
        assert_eq!(
            [&player.me().await["nickname"], &author.me().await["nickname"]],
            ["Player", "Author"]
        );
    };
    futures_util::future::join_all(Server::on_each_database(&flags).await.iter().map(story)).await;
}

#[tokio::test]
async fn a_download_may_be_larger_than_the_memory() {
    for server in Server::on_each_database(&["--no-rate-limits", "--memory-mib", "24"]).await {
        let her = server.profile(NAME).await;
        let padding = format!("# {}\n", "x".repeat(1021)).repeat(200);
        for number in 0..30 {
            her.draft(&format!("{}{padding}", titled(&number.to_string()))).await;
        }
        let many = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 399)
            INSERT INTO devices SELECT 'copy ' || n, profile, 'hash ' || n, name, created, seen FROM devices, numbers";
        server.execute(many).await;
        let data = her.get("/api/me/export").await.expect(200);
        let count = |key: &str| data[key].as_array().unwrap().len();
        assert_eq!(["draft_files", "devices", "games"].map(count), [30, 400, 0]);
    }
}

#[tokio::test]
async fn an_erasure_ends_well_beside_another_and_beside_a_new_game() {
    for server in Server::on_each_database(&["--no-rate-limits"]).await {
        server.upload("level", &corridor()).await;
        for round in 0..4 {
            let her = server.profile(NAME).await;
            her.seat(json!({"draft": her.draft(&titled(&round.to_string())).await})).await;
            let erase = async || her.send("DELETE", "/api/me", "").await.status;
            let play = async {
                for _ in 0..3 {
                    her.send("POST", "/api/sessions", json!({"level": "level"})).await;
                }
            };
            let (one, other, ()) = tokio::join!(erase(), erase(), play);
            assert!(matches!((one, other), (204, 204 | 401) | (401, 204)), "{one}, {other}");
            her.get("/api/me").await.expect(401);
        }
    }
}

#[tokio::test]
async fn her_name_leaves_the_files_once_a_long_reader_has_finished() {
    let server = Server::start().await;
    let her = server.profile(NAME).await;
    let mut backup =
        SqliteConnectOptions::new().filename(server.database()).connect().await.unwrap();
    sqlx::raw_sql("BEGIN; SELECT * FROM profiles").execute(&mut backup).await.unwrap();
    her.send("DELETE", "/api/me", "").await.expect(204);
    let has_name = || {
        let log = fs::read(format!("{}-wal", server.database().display())).unwrap();
        String::from_utf8_lossy(&log).contains(NAME)
    };
    assert!(has_name());
    backup.close().await.unwrap();
    eventually("the log was emptied", async || (!has_name()).then_some(())).await;
    assert!(!is_stored(&server, NAME).await);
}

#[tokio::test]
async fn her_name_leaves_a_running_game_on_her_draft_and_a_friend_does_not_inherit_it() {
    let server = Server::start().await;
    server.upload("level", &corridor()).await;
    let (her, friend) = (server.profile(NAME).await, server.profile("").await);
    let draft = her.draft(&format!("# author: {NAME}\n{}", corridor())).await;
    let (seat, player) = friend.start_game(json!({"draft": draft})).await;
    assert_eq!(player.view["level"]["author"], NAME);
    let save = her.save(&her.seat(json!({"level": "level"})).await).await;
    friend.send("POST", "/api/saves", save).await.seat();
    her.send("DELETE", "/api/me", "").await.expect(204);
    assert!(!server.sit(&seat).await.heard.contains(NAME));
    assert_eq!(friend.me().await["nickname"], "");
}
