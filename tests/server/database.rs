//! The database's file: who may read it, what is not one, and how it shrinks.

use crate::harness::*;
use serde_json::json;
use std::{fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

fn modes_in(folder: &Path) -> Vec<(String, u32)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mode = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), entry.metadata().unwrap().permissions().mode())
    };
    entries.map(mode).map(|(name, mode)| (name, mode & 0o777)).collect()
}

#[tokio::test]
async fn only_its_owner_may_read_a_database_its_log_or_a_copy() {
    let mut server = Server::start().await;
    server.play(&corridor()).await;
    let folder = server.folder.path().to_owned();
    let run_with_open_umask = |arguments: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("umask 0; \"$0\" {arguments} --database plansza.db")]);
        let output = shell.arg(plansza().get_program()).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };
    let assert_private = |name: &str| {
        let modes = modes_in(&folder);
        assert!(modes.iter().any(|(each, _)| each == name), "{modes:?}");
        assert!(modes.iter().all(|(_, mode)| *mode == 0o600), "{modes:?}");
    };
    assert_private("plansza.db-wal");

    // As the first release left them.
    server.kill();
    for (name, _) in modes_in(&folder) {
        fs::set_permissions(folder.join(name), fs::Permissions::from_mode(0o644)).unwrap();
    }
    server.restart().await;
    assert_private("plansza.db-shm");

    run_with_open_umask("backup backup.db");
    assert_private("backup.db");
    server.terminate().await;
    run_with_open_umask("copy copy.db");
    assert_private("copy.db");
}

#[tokio::test]
async fn a_file_that_is_no_database_of_ours_is_refused_and_left_as_it_is() {
    let mut server = Server::start().await;
    server.terminate().await;
    let folder = server.folder.path();
    for (name, content) in [("empty", ""), ("text", "A shopping list."), ("notes", ""), ("app", "")]
    {
        fs::write(folder.join(name), content).unwrap();
    }
    query(&folder.join("notes"), "CREATE TABLE notes (text)").await;
    let migrated = "CREATE TABLE _sqlx_migrations (version BIGINT, checksum BLOB);
        INSERT INTO _sqlx_migrations VALUES (1, x'00')";
    query(&folder.join("app"), migrated).await;

    let foreign = "it is not a Plansza database";
    let cases = [
        ("empty", "it is empty"),
        ("text", "not a database"),
        ("notes", foreign),
        ("app", foreign),
    ];
    for (name, cause) in cases {
        let before = fs::read(folder.join(name)).unwrap();
        let mut commands = ["backup new", "copy new", "token"]
            .map(|command| format!("{command} --database {name}"))
            .to_vec();
        // An empty file may become a database.
        if name != "empty" {
            commands.push(format!("copy {name}"));
            commands.push(format!("serve --listen 127.0.0.1:0 --database {name}"));
        }
        for command in commands {
            let output = plansza().args(command.split(' ')).current_dir(folder).output().unwrap();
            let said = String::from_utf8(output.stderr).unwrap();
            assert!(output.status.code() == Some(2) && said.contains(cause), "{command}: {said}");
            assert!(!folder.join("new").exists(), "{command}");
            assert!(fs::read(folder.join(name)).unwrap() == before, "{command}");
        }
    }
}

#[tokio::test]
async fn when_drafts_expire_the_gauge_falls_and_even_a_released_file_shrinks() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("tests/released/0.1.0/database.sqlite", folder.path().join("plansza.db")).unwrap();
    let flags = ["--admin-token", TOKEN, "--no-rate-limits"];
    let mut server = Server::in_folder(folder, &flags).await;
    let long = format!("# {}\n{}", "long ".repeat(800_000), corridor());
    server.post_files("/api/drafts", &[("long", &long)]).await.expect(201);
    assert!(server.metric("plansza_database_bytes").await > 4e6);
    server.terminate().await;
    let database = server.database();
    let on_disk = || -> u64 {
        let files = fs::read_dir(&server.folder).unwrap().map(Result::unwrap);
        files.map(|file| file.metadata().unwrap().len()).sum()
    };
    assert!(on_disk() > 4_000_000);

    let hasty =
        Server::with(&["--database", database.to_str().unwrap(), "--keep-drafts", "0s"]).await;
    eventually("the files shrank", async || (on_disk() < 1_000_000).then_some(())).await;
    assert!(hasty.metric("plansza_database_bytes").await < 1e6);
}

#[tokio::test]
async fn a_game_of_refused_moves_expires_and_frees_its_draft_however_it_was_left() {
    let mut server = Server::start().await;
    let draft = server.post_files("/api/drafts", &[("a", &corridor())]).await.expect(201);
    server.upload("level", &corridor()).await;
    let (mut refused, mut played) = (Vec::new(), Vec::new());
    for is_killed in [false, true] {
        for clock in ["turns", "realtime"] {
            let (seat, mut ada) =
                server.start_game(json!({"draft": draft["id"], "clock": clock})).await;
            assert_eq!(ada.play("undo").await["type"], "refused");
            // The clock's turns are nobody's moves.
            ada.wait_until(|view| clock == "turns" || view["turn"] != 0).await;
            refused.push(seat);
        }
        // These end at turn 0 too.
        for way_back in ["undo", "restart"] {
            let (seat, mut bo) = server.start_game(json!({"level": "level"})).await;
            bo.play("right").await;
            assert_eq!(bo.play(way_back).await["turn"], 0);
            played.push(seat);
        }
        if !is_killed {
            server.terminate().await;
            server.restart().await;
        }
    }
    server.kill();

    let database = server.database();
    let flags = ["--keep-unplayed", "0s", "--keep-drafts", "0s", "--database"];
    let hasty = Server::with(&[&flags[..], &[database.to_str().unwrap()]].concat()).await;
    eventually("all were judged, and the draft's level went", async || {
        let left = "SELECT (SELECT count(*) FROM versions WHERE pack IS NULL)
            + (SELECT count(*) FROM rooms WHERE kept = 0)";
        (query(&database, left).await == [0]).then_some(())
    })
    .await;
    for seat in refused {
        hasty.get(&format!("/api/sessions/{}", seat.id)).await.expect_error(404, "unknown-session");
    }
    for seat in played {
        assert_eq!(hasty.sit(&seat).await.seq, 2);
    }
}

/// Each time, the stored game is spoilt first, so an answer proves that it was not read.
#[tokio::test]
async fn a_session_is_described_without_rebuilding_its_game() {
    let mut server = Server::start().await;
    server.upload("level", &corridor()).await;
    let database = server.database();
    let spoil = async |seat: &Seat| {
        let its = format!("WHERE room = '{}'", seat.room);
        let sql = format!(
            "UPDATE bundles SET inputs = x'00' {its}; UPDATE snapshots SET state = x'00' {its}"
        );
        query(&database, &sql).await;
    };
    let never_opened = server.seat(json!({"level": "level"})).await;
    spoil(&never_opened).await;
    assert_eq!(server.session(&never_opened).await["turn"], 0);

    let (loaded, mut ada) = server.start_game(json!({"level": "level"})).await;
    spoil(&loaded).await;
    for turn in 1..=20 {
        ada.play("wait").await;
        assert_eq!(server.session(&loaded).await["turn"], turn);
    }
    server.get(&format!("/api/invites/{}", loaded.invite)).await.expect(200);

    server.terminate().await;
    spoil(&loaded).await;
    server.restart().await;
    assert_eq!(server.session(&loaded).await["turn"], 20);

    // After a crash it is rebuilt once, and the journal has been folded by then.
    let (crashed, mut bo) = server.start_game(json!({"level": "level"})).await;
    bo.play_line("rr").await;
    server.restart().await;
    assert_eq!(query(&database, "SELECT count(*) FROM journal").await, [0]);
    server.save(&crashed).await;
    let rebuilt = server.session(&crashed).await;
    assert_eq!((&rebuilt["turn"], &rebuilt["practice"]), (&json!(2), &json!(true)));
    spoil(&crashed).await;
    assert_eq!(server.session(&crashed).await, rebuilt);
}
