//! Save files.

use crate::harness::*;
use lz4_flex::frame::{FrameDecoder, FrameEncoder};
use serde_json::{Value, json};
use sqlx::{ConnectOptions, Connection, sqlite::SqliteConnectOptions};
use std::{fs, io::Write, process::Command};

/// A restored game is in a new room, which counts its own rounds.
fn world_of(client: &Client) -> Value {
    let mut world = client.world();
    world.as_object_mut().unwrap().remove("round");
    world
}

#[tokio::test]
async fn a_zbieracz_save_goes_on_elsewhere_with_its_luck_and_its_next_levels() {
    let (here, there) = (Server::start().await, Server::start().await);
    here.upload("third", &level(&["!_E", "MMM"], "second")).await;
    here.upload("second", &level(&["___YYYY", "_______", "E_!____", "MMMMMMM"], "third")).await;
    let (seat, mut ada) = here.play(&level(&["!1E", "MMM"], "second")).await;
    ada.play_line("rr.....").await;
    let save = here.save(&seat).await;
    assert_eq!(here.session(&seat).await["practice"], true);
    assert_eq!(
        serde_json::from_str::<Value>(&save).unwrap()["levels"].as_array().unwrap().len(),
        2
    );

    // As Notepad would save it.
    let restored = there
        .send("POST", "/api/saves", format!("\u{feff}{}", save.replace('\n', "\r\n")))
        .await
        .seat();
    let mut copy = there.sit(&restored).await;
    assert_eq!((world_of(&copy), &copy.view["practice"]), (world_of(&ada), &json!(true)));
    for line in [".".repeat(30).as_str(), "ll", "rr"] {
        ada.play_line(line).await;
        copy.play_line(line).await;
        assert_eq!(world_of(&copy), world_of(&ada));
    }
    assert_eq!(
        (&copy.view["level"]["name"], &copy.view["level"]["stage"]),
        (&json!("second"), &json!(4))
    );
    assert_eq!(there.get("/api/levels?pack=default").await.expect(200), json!([]));
}

#[tokio::test]
async fn a_guests_osadnik_save_makes_him_the_host_of_a_world_of_his_own() {
    let server = Server::start().await;
    let (host, mut ada) = server.play("2;1\nT;D\n1;1 30\nS 1;1\nP 1;1\n").await;
    let (guest, mut bo) = server.join(&host, "Bo").await;
    ada.take_offer("take-saw").await;
    bo.take_offer("take-axe").await;

    let restored = server.send("POST", "/api/saves", server.save(&guest).await).await.seat();
    let alone = server.sit(&restored).await;
    assert_eq!(alone.view["you"]["carried"], bo.view["you"]["carried"]);
    assert_eq!(alone.view["ground"][0]["kind"], "saw");
    assert_eq!(server.session(&restored).await["host"], true);
    assert_eq!(server.join(&restored, "Cy").await.1.view["me"], 3);
}

#[tokio::test]
async fn a_bad_save_is_refused_with_its_cause() {
    let server = Server::start().await;
    let (seat, _) = server.play(&corridor()).await;
    let save = server.save(&seat).await;
    let changed = |pointer: &str, value: Value| {
        let mut save: Value = serde_json::from_str(&save).unwrap();
        *save.pointer_mut(pointer).unwrap() = value;
        save.to_string()
    };
    for (file, code) in [
        (String::new(), "damaged-save"),
        (corridor(), "damaged-save"),
        (save[..save.len() / 2].into(), "damaged-save"),
        ("[".repeat(100_000), "damaged-save"),
        (r#"{"format": 2, "all": "else"}"#.into(), "newer-save"),
        (changed("/rules", json!(1000)), "newer-save"),
        (changed("/game", json!("osadnik")), "damaged-save"),
        (changed("/player", json!(2)), "damaged-save"),
        (changed("/levels", json!([])), "damaged-save"),
        (changed("/carry", json!("much")), "damaged-save"),
        (changed("/world/state", json!({})), "damaged-save"),
        (changed("/nickname", json!("a\nb")), "bad-nickname"),
        (changed("/levels/0/source", json!("1\n1\n?\n")), "bad-level"),
    ] {
        server.send("POST", "/api/saves", file).await.expect_error(422, code);
    }
    let off_the_board = changed("/world/state/collectors/0/at", json!([99, 1]));
    server.send("POST", "/api/saves", off_the_board).await.expect(422);
    assert_eq!(query(&server.database(), "SELECT count(*) FROM rooms").await, [1]);
}

#[tokio::test]
async fn after_a_restore_a_level_counts_only_if_its_file_is_the_published_one() {
    let server = Server::start().await;
    let second = format!("\u{feff}{}", level(&["!_E", "MMM"], "").replace('\n', "\r\n"));
    server.admin("PUT", "/api/levels/second?pack=another", &second).await.expect(201);
    server.upload("second", &second).await;
    let (seat, _) = server.play(&level(&["!E", "MM"], "second")).await;
    let save = server.save(&seat).await;
    let changed = save.replace("!;_;E", "!;1;E");

    for (file, pack) in [(save, json!("default")), (changed, Value::Null)] {
        let mut ada = server.sit(&server.send("POST", "/api/saves", file).await.seat()).await;
        assert_eq!(ada.play_line("r").await["finale"]["result"]["ranked"], false);
        assert_eq!(ada.play_line("rr").await["result"]["ranked"], !pack.is_null());
        assert_eq!(ada.view["level"]["pack"], pack);
    }
    let scores = server.get("/api/levels/second/scores").await.expect(200);
    assert_eq!(scores["by_turns"].as_array().unwrap().len(), 1);
}

/// The file as `jq` prints it. Before version 1.7, `jq` also rounds 64-bit numbers.
fn jq(arguments: &[&str], file: &str) -> String {
    let mut input = tempfile::NamedTempFile::new().unwrap();
    input.write_all(file.as_bytes()).unwrap();
    let output = Command::new("jq").args(arguments).arg(input.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[tokio::test]
async fn a_reformatted_save_restores_the_same_game() {
    let server = Server::start().await;
    let trolls = level(&["___YYYY", "_______", "E_!____", "MMMMMMM"], "");
    let land = "2;1\nT;D\n1;1 30.5\nS 1;1\nWi 1;1 2.5 q=33.3\n";
    for (file, wait) in [(&*trolls, json!("wait")), (land, json!({"do": "wait"}))] {
        let (seat, mut ada) = server.play(file).await;
        ada.play(wait.clone()).await;
        let save = server.save(&seat).await;
        let rounded = ".world.dice |= map_values(. + 0.5)";
        for form in [
            jq(&["."], &save),
            jq(&["--sort-keys", "--tab", "--ascii-output", "."], &save),
            jq(&["--compact-output", rounded], &save),
            format!("\u{feff}{}", jq(&["."], &save).replace('\n', "\r\n")),
            jq(&["."], &save).replace('\n', "\r"),
        ] {
            let restored = server.send("POST", "/api/saves", form).await.seat();
            let mut copy = server.sit(&restored).await;
            assert_eq!(world_of(&copy), world_of(&ada));
            let world = |save: &str| serde_json::from_str::<Value>(save).unwrap()["world"].take();
            assert_eq!(world(&server.save(&restored).await), world(&save));
            assert_ne!(copy.play(wait.clone()).await["type"], "refused");
        }
    }
}

#[tokio::test]
async fn a_released_save_restores_after_reformatting() {
    let server = Server::start().await;
    for game in ["zbieracz", "osadnik"] {
        let save = fs::read_to_string(format!("tests/released/0.1.0/{game}.plansza.json")).unwrap();
        let mut worlds = Vec::new();
        for form in [jq(&["--sort-keys", "."], &save), save] {
            let restored = server.send("POST", "/api/saves", form).await.seat();
            worlds.push(server.sit(&restored).await.world());
        }
        assert_eq!(worlds[0], worlds[1]);
    }
}

#[tokio::test]
async fn a_room_that_was_stored_with_the_line_breaks_of_its_save_file_opens() {
    let mut server = Server::start().await;
    let (seat, mut ada) = server.play(&corridor()).await;
    ada.play_line("rr").await;
    let restored = server.send("POST", "/api/saves", server.save(&seat).await).await.seat();
    server.kill();

    // Release 0.1.0 stored the world in the first input just as it was in the file.
    let options = SqliteConnectOptions::new().filename(server.database());
    let mut database = options.connect().await.unwrap();
    let read = sqlx::query_scalar("SELECT inputs FROM bundles WHERE room = $1");
    let packed: Vec<u8> = read.bind(&restored.room).fetch_one(&mut database).await.unwrap();
    let input = std::io::read_to_string(FrameDecoder::new(&*packed)).unwrap();
    let broken = input.replace(r#""dice":{"#, "\r\n  \"dice\": {\n    ");
    assert_eq!(broken.lines().count(), 3);
    let mut encoder = FrameEncoder::new(Vec::new());
    encoder.write_all(broken.as_bytes()).unwrap();
    let write = sqlx::query("UPDATE bundles SET inputs = $2 WHERE room = $1");
    write
        .bind(&restored.room)
        .bind(encoder.finish().unwrap())
        .execute(&mut database)
        .await
        .unwrap();
    database.close().await.unwrap();

    server.restart().await;
    let mut copy = server.sit(&restored).await;
    assert_eq!(world_of(&copy), world_of(&ada));
    let won = copy.play_line("rrr").await;
    let replay = won["result"]["replay"].as_str().unwrap();
    assert_eq!(server.get(&format!("/api/replays/{replay}")).await.expect(200)["status"], "won");
}
