//! What each release stored must open, whole, in every later one.
//!
//! Each folder of `tests/released/` holds a database left by `kill -9`, so that its games lie partly
//! in snapshots, bundles and the journal; a save file of each game; and `expected.json`, with what
//! that release's players saw.

use crate::harness::*;
use serde_json::{Value, json};
use std::{fs, path::PathBuf};

fn releases() -> Vec<(PathBuf, Value)> {
    let folders = fs::read_dir("tests/released").unwrap().map(|entry| entry.unwrap().path());
    let with_expected = |folder: PathBuf| {
        let expected = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap());
        (folder, expected.unwrap())
    };
    folders.map(with_expected).collect()
}

/// A later version may say more, but nothing else.
#[track_caller]
fn assert_holds(found: &Value, expected: &Value, path: &str) {
    match (found, expected) {
        (_, Value::Object(keys)) => keys
            .iter()
            .for_each(|(key, value)| assert_holds(&found[key], value, &format!("{path}.{key}"))),
        (Value::Array(found), Value::Array(expected)) if found.len() == expected.len() => {
            found
                .iter()
                .zip(expected)
                .for_each(|(found, expected)| assert_holds(found, expected, path));
        }
        // JSON has one kind of number: 4 and 4.0 are the same.
        (_, Value::Number(number)) => assert_eq!(found.as_f64(), number.as_f64(), "at {path}"),
        _ => assert_eq!(found, expected, "at {path}"),
    }
}

#[tokio::test]
async fn a_released_database_opens_with_its_games_levels_replays_and_profiles() {
    for (release, expected) in releases() {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(release.join("database.sqlite"), folder.path().join("plansza.db")).unwrap();
        // The files grow older with each day, and nothing in them may expire.
        let keep = ["--keep-drafts", "100years", "--keep-unplayed", "100years"];
        let server =
            Server::in_folder(folder, &[&["--admin-token", TOKEN], &keep[..]].concat()).await;
        for game in expected["games"].as_array().unwrap() {
            let mut player =
                server.sit(&serde_json::from_value(game["seat"].clone()).unwrap()).await;
            assert_eq!(player.seq, game["ack"]);
            assert_holds(&player.view, &game["view"], "view");
            assert_ne!(player.play(game["next"].clone()).await["type"], "refused");
        }
        for (path, answer) in expected["routes"].as_object().unwrap() {
            assert_holds(&server.admin("GET", path, "").await.expect(200), answer, path);
        }
        for profile in expected["profiles"].as_array().into_iter().flatten() {
            for (path, answer) in profile["routes"].as_object().unwrap() {
                assert_holds(&server.with_key(profile).get(path).await.expect(200), answer, path);
            }
        }
    }
}

#[tokio::test]
async fn a_released_save_file_opens() {
    let server = Server::start().await;
    for (release, expected) in releases() {
        for game in ["zbieracz", "osadnik"] {
            let file = fs::read_to_string(release.join(format!("{game}.plansza.json"))).unwrap();
            let mut player =
                server.sit(&server.send("POST", "/api/saves", file).await.seat()).await;
            assert_eq!(player.view["game"], json!(game));
            assert_holds(&player.view, &expected["saves"][game]["view"], game);
            assert_ne!(
                player.play(expected["saves"][game]["next"].clone()).await["type"],
                "refused"
            );
        }
    }
}
