//! A person's data: downloading it, erasing it, and its expiry.

use crate::harness::*;
use serde_json::json;
use sqlx::{ConnectOptions, sqlite::SqliteConnectOptions};
use std::{fs, io};

const NAME: &str = "Zuzanna Kwiatek";

/// Whether the text is in the database's files, or in a bundle or snapshot once it is unpacked.
async fn is_stored(server: &Server, text: &str) -> bool {
    let mut all = Vec::new();
    for file in fs::read_dir(&server.folder).unwrap() {
        all.extend(fs::read(file.unwrap().path()).unwrap());
    }
    let mut database =
        SqliteConnectOptions::new().filename(server.database()).connect().await.unwrap();
    let packed = sqlx::query_scalar::<_, Vec<u8>>(
        "SELECT inputs FROM bundles UNION ALL SELECT state FROM snapshots",
    );
    for packed in packed.fetch_all(&mut database).await.unwrap() {
        io::copy(&mut lz4_flex::frame::FrameDecoder::new(&*packed), &mut all).unwrap();
    }
    String::from_utf8_lossy(&all).contains(text)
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
        if server.database().exists() {
            assert!(is_stored(&server, bo.profile_id()).await);
            for trace in [NAME, her.profile_id(), bo.key()] {
                assert!(!is_stored(&server, trace).await, "{trace} is stored");
            }
        }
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
