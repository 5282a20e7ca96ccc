//! Nothing that was answered is lost, and nothing that was lost is shown.

use crate::harness::*;
use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use rustix::process::{Resource, Rlimit, prlimit};
use serde_json::json;
use std::{cell::Cell, time::Duration};

const ROOMS: usize = 12;

async fn seats(server: &Server) -> Vec<Seat> {
    server.upload("level", &corridor()).await;
    join_all((0..ROOMS).map(|_| server.seat(json!({"level": "level"})))).await
}

/// Paces right and left with a few moves always in flight, until the socket closes or `go_on` says
/// no. Gives the last `seq` that was answered. In the corridor, a lost or doubled move shows at once.
async fn pace(api: &Api, seat: &Seat, answered_before: u64, go_on: impl Fn() -> bool) -> u64 {
    let mut client = api.sit(seat).await;
    let mut answered = client.seq;
    assert!(answered >= answered_before, "moves {answered} to {answered_before} were lost");
    // Resends blindly, as a client may.
    client.seq = answered_before;
    let mut due = answered_before + 1;
    loop {
        assert_eq!(
            (&client.view["turn"], &client.view["you"]["at"][0]),
            (&json!(answered), &json!(3 + answered % 2))
        );
        while client.seq < due + 4 {
            client.send_move(if client.seq % 2 == 0 { "right" } else { "left" }).await;
        }
        match client.try_next().await {
            Some(answer) if answer["type"] != "error" && go_on() => {
                assert_eq!(answer["ack"], due);
                assert_eq!(answer["code"] == "duplicate", due <= answered);
                (answered, due) = (answered.max(due), due + 1);
            }
            Some(answer) => return answered.max(answer["ack"].as_u64().unwrap_or(0)),
            None => return answered,
        }
    }
}

/// Has all the seats pace. `then` is done once each has its view and so many answers have come.
async fn load(
    api: &Api,
    seats: &[Seat],
    answered: &[u64],
    answers: usize,
    then: impl AsyncFnOnce() -> bool,
) -> Vec<u64> {
    let (counts, go_on) = (vec![Cell::new(0); seats.len()], Cell::new(true));
    let players = seats.iter().zip(answered).zip(&counts).map(|((seat, answered), count)| {
        pace(api, seat, *answered, || {
            count.set(count.get() + 1);
            go_on.get()
        })
    });
    let interrupt = async {
        while counts.iter().any(|count| count.get() == 0)
            || counts.iter().map(Cell::get).sum::<usize>() < answers
        {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        go_on.set(then().await);
    };
    tokio::time::timeout(PATIENCE, async { tokio::join!(join_all(players), interrupt).0 })
        .await
        .unwrap()
}

#[tokio::test]
async fn kill_9_under_load_loses_no_answered_move_and_doubles_none() {
    let mut server = Server::start().await;
    let (api, seats, mut answered) = (server.api.clone(), seats(&server).await, vec![0; ROOMS]);
    let mut moments = StdRng::seed_from_u64(9);
    for _ in 0..25 {
        let kill = async || {
            server.kill();
            true
        };
        answered = load(&api, &seats, &answered, moments.random_range(1..1000), kill).await;
        server.restart().await;
    }
    let after = load(&api, &seats, &answered, 1, async || false).await;
    assert!(after.iter().sum::<u64>() > 10_000);
    // The kills fell both before and after rooms had written snapshots.
    assert_ne!(query(&server.database(), "SELECT count(*) FROM snapshots").await, [0]);
}

#[tokio::test]
async fn sigterm_says_goodbye_and_leaves_no_tail_to_replay() {
    let mut server = Server::start().await;
    let (api, seats) = (server.api.clone(), seats(&server).await);
    let (_, mut idle) = server.start_game(json!({"level": "level"})).await;
    let mut silent = server.connect(&seats[0].room).await.unwrap();
    let answered =
        load(&api, &seats, &[0; ROOMS], 500, async || server.terminate().await.success()).await;
    assert!(server.terminate().await.success());
    assert_eq!(
        [idle.close_code().await, silent.close_code().await],
        ["shutting-down", "shutting-down"]
    );
    assert!(!server.output().contains("without waiting"));

    // The snapshots alone must hold every move.
    query(&server.database(), "DELETE FROM journal; DELETE FROM bundles").await;
    server.restart().await;
    load(&api, &seats, &answered, 1, async || false).await;
}

#[tokio::test]
async fn a_full_disk_stops_play_without_losing_or_showing_anything() {
    let server = Server::start().await;
    let (seat, mut ada) = server.play(&corridor()).await;
    let mut watcher = server.watch(&seat).await;
    ada.play("right").await;

    // With this limit the kernel fails every write to the database, as on a full disk.
    let limit_files = |current| {
        prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current, maximum: None }).unwrap()
    };
    limit_files(Some(0));
    ada.send_move("right").await;
    ada.send_move("right").await;
    for client in [&mut ada, &mut watcher] {
        assert_eq!(client.close_code().await, "not-saved");
        assert_eq!(client.view["turn"], 1);
    }
    server.get("/healthz").await.expect_error(503, "not-saved");
    assert_eq!(server.session(&seat).await["turn"], 1);
    assert_eq!(
        server.hello(&seat.room, json!({"session": seat.id})).await.unwrap_err(),
        "not-saved"
    );
    server
        .send("POST", "/api/sessions", json!({"level": "level"}))
        .await
        .expect_error(503, "unavailable");

    limit_files(None);
    eventually("it was healthy again", async || {
        (server.get("/healthz").await.status == 200).then_some(())
    })
    .await;
    let mut ada = server.sit(&seat).await;
    assert_eq!(ada.play("right").await["ack"], 2);
    assert_eq!(ada.view["you"]["at"], json!([5, 2]));
}

#[tokio::test]
async fn a_commit_that_fails_under_load_leaves_no_hole() {
    let mut server = Server::start().await;
    let (seats, database, mut answered) = (seats(&server).await, server.database(), vec![0; ROOMS]);
    for _ in 0..3 {
        // Only some commits fail, so a room that went on would have later inputs accepted.
        let fault = "CREATE TRIGGER fault BEFORE INSERT ON journal WHEN random() % 2 = 0 BEGIN SELECT RAISE(ABORT, 'no'); END";
        answered = load(&server, &seats, &answered, 200, async || {
            query(&database, fault).await.is_empty()
        })
        .await;
        query(&database, "DROP TRIGGER fault").await;
    }
    server.restart().await;
    load(&server, &seats, &answered, 1, async || false).await;
}

#[tokio::test]
async fn a_damaged_snapshot_spoils_only_its_own_room_and_is_left_alone() {
    let mut server = Server::start().await;
    let (broken, mut ada) = server.play(&corridor()).await;
    let (sound, mut bo) = server.start_game(json!({"level": "level"})).await;
    ada.play("right").await;
    bo.play("right").await;
    server.terminate().await;
    let (database, its) = (server.database(), format!("WHERE room = '{}'", broken.room));
    query(&database, &format!("UPDATE snapshots SET state = substr(state, 1, 100) {its}")).await;

    server.restart().await;
    assert_eq!(
        server.hello(&broken.room, json!({"session": broken.id})).await.unwrap_err(),
        "damaged-room"
    );
    server.get(&format!("/api/sessions/{}", broken.id)).await.expect_error(500, "damaged-room");
    assert_eq!(server.sit(&sound).await.play("right").await["turn"], 2);
    server.get("/healthz").await.expect(200);
    server.terminate().await;
    assert_eq!(
        query(&database, &format!("SELECT length(state) FROM snapshots {its}")).await,
        [100]
    );
}

#[tokio::test]
async fn a_backup_taken_under_load_starts_a_new_server() {
    let server = Server::start().await;
    let (seats, folder) = (seats(&server).await, tempfile::tempdir().unwrap());
    let answered = load(&server, &seats, &[0; ROOMS], 500, async || false).await;
    let backup = || {
        plansza()
            .arg("backup")
            .arg(folder.path().join("plansza.db"))
            .current_dir(&server.folder)
            .spawn()
            .unwrap()
    };
    let take_one = async || {
        let mut backup = backup();
        assert!(
            eventually("the backup ended", async || backup.try_wait().unwrap()).await.success()
        );
        false
    };
    load(&server, &seats, &answered, 100, take_one).await;
    assert_eq!(backup().wait().unwrap().code(), Some(2), "a backup must not overwrite another");

    let restored = Server::in_folder(folder, &["--no-rate-limits"]).await;
    load(&restored, &seats, &answered, 100, async || false).await;
}
