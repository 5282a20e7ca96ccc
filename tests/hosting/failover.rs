//! Nodes and the database come and go: no answered move is lost or doubled, and no room has two
//! histories.

use crate::{crowd::*, harness::*, programs::*};
use futures_util::future::join_all;
use rustix::process::{Signal, WaitOptions, waitpid};
use serde_json::json;
use sqlx::Executor;

async fn busy_cluster() -> (Cluster, Crowd) {
    let cluster = Cluster::start().await;
    let crowd = Crowd::gather(&cluster.nodes[0], &cluster.front).await;
    (cluster, crowd)
}

/// Sends SIGSTOP and waits until every thread has stopped. On a busy machine, a thread can go on
/// for long enough after the signal to finish a commit.
fn freeze(node: &Server) {
    node.signal(Signal::STOP);
    let (_, status) = waitpid(Some(node.pid()), WaitOptions::UNTRACED).unwrap().unwrap();
    assert!(status.stopped(), "the node exited: {status:?}");
}

async fn is_healthy(api: &Api) -> bool {
    api.get("/healthz").await.status == 200
}

#[tokio::test(flavor = "multi_thread")]
async fn the_players_of_a_killed_node_go_on_at_the_other() {
    let (mut cluster, crowd) = busy_cluster().await;
    let (victim, heir) = cluster.busier_and_other().await;
    cluster.nodes[victim].kill();
    crowd.plays_on().await;
    assert_eq!(cluster.nodes[heir].metric("plansza_rooms").await, ROOMS as f64);

    // And back again, so that every room has been taken from a dead node.
    cluster.nodes[victim].restart().await;
    cluster.nodes[heir].kill();
    crowd.plays_on().await;
    let told = async || Some(cluster.haproxy.log()).filter(|log| log.contains("is DOWN"));
    let log = eventually("HAProxy told of it", told).await;
    assert!(!crowd.seats.iter().any(|seat| log.contains(&seat.room)), "{log}");
    crowd.has_one_history(&cluster.nodes[victim]).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn nodes_can_be_stopped_and_started_in_turn() {
    let (mut cluster, crowd) = busy_cluster().await;
    for node in &mut cluster.nodes {
        assert!(node.terminate().await.success());
        crowd.plays_on().await;
        node.restart().await;
    }
    crowd.has_one_history(&cluster.nodes[1]).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_frozen_node_wakes_to_find_its_rooms_gone() {
    let (cluster, crowd) = busy_cluster().await;
    let (sleeper, _) = cluster.busier_and_other().await;
    let sleeper = &cluster.nodes[sleeper];
    freeze(sleeper);
    crowd.plays_on().await;

    // It still has those rooms in memory, with moves in its queues and sockets.
    sleeper.signal(Signal::CONT);
    eventually("it dropped its rooms", async || {
        (sleeper.metric("plansza_rooms").await == 0.0).then_some(())
    })
    .await;
    crowd.plays_on().await;
    crowd.has_one_history(sleeper).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_node_that_comes_back_takes_rooms_from_under_open_sockets() {
    let (mut cluster, crowd) = busy_cluster().await;
    let (returner, _) = cluster.busier_and_other().await;
    let returner = &mut cluster.nodes[returner];
    returner.kill();
    crowd.plays_on().await;
    returner.restart().await;
    crowd.plays_on().await;

    // A room's next socket goes to the node that it hashes to, and the players must follow.
    eventually("players moved back", async || {
        for seat in &crowd.seats {
            let _ = cluster.front.hello(&seat.room, json!({})).await;
        }
        (returner.metric("plansza_moves_total").await > 0.0).then_some(())
    })
    .await;
    crowd.plays_on().await;
    crowd.has_one_history(returner).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn play_resumes_after_postgres_is_restarted_and_after_it_crashes() {
    let (cluster, crowd) = busy_cluster().await;
    for mode in ["fast", "immediate"] {
        cluster.postgres.stop(mode);
        for node in &cluster.nodes {
            eventually("it said so", async || (!is_healthy(node).await).then_some(())).await;
        }
        cluster.postgres.start();
        for node in &cluster.nodes {
            eventually("it recovered", async || is_healthy(node).await.then_some(())).await;
        }
        crowd.plays_on().await;
    }
    crowd.has_one_history(&cluster.nodes[1]).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn two_nodes_that_fight_over_every_room_keep_one_history() {
    let (cluster, crowd) = busy_cluster().await;
    // Watchers who go round HAProxy take each room to and fro, in the middle of play.
    let watch_at = async |node: &Server, seat: &Seat| {
        eventually("a watcher got in", async || node.hello(&seat.room, json!({})).await.ok()).await
    };
    let fight_over = async |seat| {
        let mut first = watch_at(&cluster.nodes[0], seat).await;
        watch_at(&cluster.nodes[1], seat).await;
        assert!(["moved", "not-saved"].contains(&first.close_code().await.as_str()));
    };
    for _ in 0..3 {
        join_all(crowd.seats.iter().map(fight_over)).await;
        crowd.plays_on().await;
    }
    crowd.has_one_history(&cluster.nodes[0]).await;
}

#[tokio::test]
async fn a_move_that_waited_at_a_frozen_node_is_never_made() {
    let Cluster { nodes: [old, new], .. } = &Cluster::start().await;
    let (seat, mut stranded) = old.play(&corridor()).await;
    freeze(old);
    stranded.send_move("left").await;
    stranded.send_move("left").await;
    let mut ada = new.sit(&seat).await;
    ada.play("right").await;

    old.signal(Signal::CONT);
    assert_eq!(stranded.close_code().await, "moved");
    assert_eq!(stranded.view["turn"], 0);
    // Ada's node is idle, and finds out by polling.
    let again = old.sit(&seat).await;
    assert_eq!(ada.close_code().await, "moved");
    assert_eq!((again.seq, &again.view["you"]["at"]), (1, &json!([4, 2])));
}

#[tokio::test]
async fn a_node_frozen_in_the_middle_of_a_commit_does_not_hold_up_the_takeover() {
    let Cluster { nodes: [old, new], postgres, .. } = &Cluster::start().await;
    let (seat, mut stranded) = old.play(&corridor()).await;
    // The commit locks the room's row, and then waits for this.
    let mut obstacle = postgres.connect().await;
    obstacle.execute("BEGIN; LOCK journal IN SHARE MODE").await.unwrap();
    stranded.send_move("left").await;
    let mut observer = postgres.connect().await;
    eventually("the commit waited", async || {
        let waiting = "SELECT 1 FROM pg_stat_activity
             WHERE wait_event_type = 'Lock' AND query LIKE 'INSERT INTO journal%'";
        observer.fetch_optional(waiting).await.unwrap()
    })
    .await;
    freeze(old);
    obstacle.execute("COMMIT").await.unwrap();

    let mut ada = new.sit(&seat).await;
    assert_eq!(ada.play("right").await["turn"], 1);
    old.signal(Signal::CONT);
    assert!(["moved", "not-saved"].contains(&stranded.close_code().await.as_str()));
    assert_eq!(stranded.view["turn"], 0);
    assert_eq!(old.session(&seat).await["turn"], 1);
}

#[tokio::test]
async fn a_takeover_that_must_wait_does_not_stop_the_rooms_that_are_there() {
    let Cluster { nodes: [node, _], postgres, .. } = &Cluster::start().await;
    let (own, mut ada) = node.play(&corridor()).await;
    let orphans = join_all((0..ROOMS).map(|_| node.seat(json!({"level": "level"})))).await;
    // As a frozen node's commit would.
    let mut obstacle = postgres.connect().await;
    obstacle.execute("BEGIN").await.unwrap();
    let lock = sqlx::query("SELECT FROM rooms WHERE id <> $1 FOR NO KEY UPDATE").bind(own.room);
    obstacle.execute(lock).await.unwrap();

    let meanwhile = async {
        eventually("every room was asked for", async || {
            (node.metric("plansza_rooms").await > ROOMS as f64).then_some(())
        })
        .await;
        assert_eq!(ada.play_line("rlrl").await["turn"], 4);
        assert!(is_healthy(node).await);
        obstacle.execute("COMMIT").await.unwrap();
    };
    tokio::join!(join_all(orphans.iter().map(|seat| node.sit(seat))), meanwhile);
}
