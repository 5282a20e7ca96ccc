//! What is done at one node holds at every other, and games move between the two databases.

use crate::{crowd::Crowd, harness::*, programs::*};
use serde_json::{Value, json};

const WIN: &str = "rrrrr";

async fn scores(node: &Api) -> Value {
    node.get("/api/levels/level/scores").await.expect(200)["by_turns"].take()
}

async fn rooms_at(node: &Api, path: &str) -> Vec<Value> {
    serde_json::from_value(node.admin("GET", path, "").await.expect(200)).unwrap()
}

#[tokio::test]
async fn any_node_serves_any_request() {
    let Cluster { nodes: [one, other], front, .. } = &Cluster::start().await;
    one.upload("level", &corridor()).await;
    let (seat, mut ada) = other.start_game(json!({"level": "level", "nickname": "Ada"})).await;
    ada.play("right").await;
    for api in [one, other, front, front] as [&Api; 4] {
        assert_eq!(api.session(&seat).await["turn"], 1);
        let invitation = api.get(&format!("/api/invites/{}", seat.invite)).await.expect(200);
        assert_eq!(invitation["host"], "Ada");
        let copy = one.send("POST", "/api/saves", api.save(&seat).await).await.seat();
        assert_eq!(api.session(&copy).await["turn"], 1);
    }
    // None of that took the room from its node.
    assert_eq!(ada.play("right").await["turn"], 2);
    assert_eq!(one.metric("plansza_rooms").await, 0.0);
}

#[tokio::test]
async fn a_new_version_and_a_retirement_hold_everywhere_at_once() {
    let Cluster { nodes: [one, other], .. } = &Cluster::start().await;
    let (_, mut ada) = other.play(&corridor()).await;
    one.upload("level", &level(&["!_E", "MMM"], "")).await;
    let (_, bo) = other.start_game(json!({"level": "level"})).await;
    assert_eq!(bo.view["level"]["version"], 2);

    one.admin("DELETE", "/api/levels/level", "").await.expect(204);
    let refused = other.send("POST", "/api/sessions", json!({"level": "level"})).await;
    refused.expect_error(404, "unknown-level");
    assert_eq!(ada.play_line(WIN).await["status"], "won");
}

#[tokio::test]
async fn rankings_are_shared_and_a_save_taken_elsewhere_keeps_a_game_off_them() {
    let Cluster { nodes: [one, other], .. } = &Cluster::start().await;
    let (_, mut ada) = one.play(&corridor()).await;
    let replay = ada.play_line(WIN).await["result"]["replay"].take();

    let (seat, mut told) = one.start_game(json!({"level": "level"})).await;
    other.save(&seat).await;
    told.wait_until(|view| view["practice"] == true).await;
    assert_eq!(told.play_line(WIN).await["result"]["ranked"], false);
    // This one may well win before his node has heard of the file.
    let (seat, mut quick) = one.start_game(json!({"level": "level"})).await;
    quick.play_line(&WIN[1..]).await;
    other.save(&seat).await;
    assert_eq!(quick.play("right").await["status"], "won");

    let ranked = scores(other).await;
    assert_eq!((ranked.as_array().unwrap().len(), &ranked[0]["replay"]), (1, &replay));
    let replay = replay.as_str().unwrap();
    assert_eq!(other.get(&format!("/api/replays/{replay}")).await.expect(200)["turns"], 5);
    other.admin("DELETE", &format!("/api/scores/{replay}"), "").await.expect(204);
    assert_eq!(scores(one).await, json!([]));
}

#[tokio::test]
async fn a_host_and_an_admin_reach_a_room_on_another_node() {
    let Cluster { nodes: [one, other], .. } = &Cluster::start().await;
    let (host, mut ada) = one.play(&corridor()).await;
    let guest = other.seat(json!({"invite": host.invite})).await;
    let mut bo = one.sit(&guest).await;
    let session = format!("/api/sessions/{}", host.id);
    other.send("PUT", &format!("{session}/listed"), json!({"listed": true})).await.expect(204);
    let listed = rooms_at(other, "/api/rooms").await;
    assert_eq!((&listed[0]["room"], &listed[0]["players"]), (&json!(host.room), &json!(2)));

    other.send("DELETE", &format!("{session}/players/{}", bo.view["me"]), "").await.expect(204);
    assert_eq!(bo.close_code().await, "removed");
    ada.play("right").await;
    assert_eq!(ada.view["players"].as_array().unwrap().len(), 1);

    assert_eq!(rooms_at(other, "/api/admin/rooms").await.len(), 1);
    other.admin("POST", &format!("/api/admin/rooms/{}/close", host.room), "").await.expect(204);
    assert_eq!(ada.close_code().await, "closed");
    assert_eq!(other.sit(&host).await.view["turn"], 1);
    assert_eq!(rooms_at(one, "/api/rooms").await, [] as [Value; 0]);
}

#[tokio::test]
async fn a_replay_is_there_when_its_node_has_just_stopped() {
    let Cluster { nodes: [one, other], .. } = &mut Cluster::start().await;
    let (_, mut ada) = one.play(&corridor()).await;
    let replay = ada.play_line(WIN).await["result"]["replay"].take();
    one.terminate().await;
    let replay = other.get(&format!("/api/replays/{}", replay.as_str().unwrap())).await;
    assert_eq!(replay.expect(200)["turns"], 5);
}

#[tokio::test]
async fn haproxy_tells_the_nodes_who_is_asking() {
    let flags = ["--trusted-proxy", "127.0.0.1", "--sessions-per-minute", "1"];
    let cluster = Cluster::on(Postgres::new(), &flags).await;
    cluster.nodes[0].upload("level", &corridor()).await;
    let start_game_from = async |address: [u8; 4]| {
        let http = reqwest::Client::builder().no_proxy().local_address(Some(address.into()));
        let request = http.build().unwrap().post(format!("{}/api/sessions", cluster.front.url));
        Reply::of(request.json(&json!({"level": "level"}))).await.status
    };
    // Each node counts for itself.
    eventually("both nodes refused", async || {
        let statuses =
            [start_game_from([127, 0, 0, 2]).await, start_game_from([127, 0, 0, 2]).await];
        (statuses == [429, 429]).then_some(())
    })
    .await;
    assert_eq!(start_game_from([127, 0, 0, 3]).await, 201);
}

#[tokio::test]
async fn every_id_resumes_after_a_copy_from_sqlite() {
    let mut server = Server::start().await;
    let (winner, mut ada) = server.play(&corridor()).await;
    let replay = ada.play_line(WIN).await["result"]["replay"].take();
    // One game is in a snapshot, and the others only in the journal.
    server.terminate().await;
    server.restart().await;
    let (host, _) = server.start_game(json!({"level": "level"})).await;
    let (guest, mut bo) = server.join(&host, "Żaneta").await;
    bo.play_line("rr").await;
    let restored = server.send("POST", "/api/saves", server.save(&guest).await).await.seat();
    let levels = server.get("/api/levels?pack=osadnik").await.expect(200);
    let wish = json!({"pack": "osadnik", "level": levels[0]["name"]});
    let (settler, mut cy) = server.start_game(wish).await;
    cy.take_offer("go-left").await;
    let mut games = Vec::new();
    for seat in [winner, host.clone(), guest, restored, settler] {
        let client = server.sit(&seat).await;
        games.push((server.session(&seat).await, client.world(), client.seq, seat));
    }

    let (postgres, database) = (Postgres::new(), server.database());
    let mut copy = plansza();
    copy.args(["copy", &postgres.url, "--database"]).arg(database);
    let refusal =
        |copy: &mut std::process::Command| String::from_utf8(copy.output().unwrap().stderr);
    assert!(refusal(&mut copy).unwrap().contains("another Plansza server is using it"));
    server.kill();
    output_of(&mut copy);
    assert!(refusal(&mut copy).unwrap().contains("already holds games"));

    let Cluster { nodes: [one, other], .. } = &Cluster::on(postgres, &[]).await;
    for (session, world, ack, seat) in games {
        assert_eq!(other.session(&seat).await, session);
        let client = one.sit(&seat).await;
        assert_eq!((client.world(), client.seq), (world, ack));
    }
    assert_eq!(scores(other).await[0]["replay"], replay);
    other.get(&format!("/api/replays/{}", replay.as_str().unwrap())).await.expect(200);
    assert_eq!(one.join(&host, "Di").await.1.play("wait").await["turn"], 3);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_backup_of_a_busy_cluster_starts_a_single_server() {
    let cluster = Cluster::start().await;
    let crowd = Crowd::gather(&cluster.nodes[0], &cluster.front).await;
    let (answered, folder) = (crowd.answered(), tempfile::tempdir().unwrap());
    let mut backup = plansza();
    backup.args(["backup", "plansza.db", "--database", &cluster.postgres.url]).current_dir(&folder);
    output_of(&mut backup);

    let restored = Server::in_folder(folder, &[]).await;
    for (seat, answered) in crowd.seats.iter().zip(answered) {
        let mut client = restored.sit(seat).await;
        assert!(client.seq >= answered as u64);
        assert_eq!(client.play("wait").await["turn"], client.seq);
    }
    crowd.has_one_history(&cluster.nodes[1]).await;
}

#[tokio::test]
async fn rankings_and_lists_follow_a_board_that_is_uploaded_again_at_another_node() {
    let Cluster { nodes: [one, other], .. } = &Cluster::start().await;
    one.upload("level", &corridor()).await;
    for (nickname, line) in [("slow \"Żuk\"", ".rrrrr"), ("quick", WIN)] {
        let (_, mut player) = one.start_game(json!({"level": "level", "nickname": nickname})).await;
        player.play_line(line).await;
        other.upload("level", &format!("# title: {nickname}\n{}", corridor())).await;
    }
    let ranked = scores(one).await;
    assert_eq!([&ranked[0]["nickname"], &ranked[1]["nickname"]], ["quick", "slow \"Żuk\""]);
    assert_eq!(one.get("/api/levels/level").await.expect(200)["same_board"], json!([1, 2]));
    let levels = one.admin("GET", "/api/admin/levels?search=quick", "").await.expect(200);
    let versions = levels[0]["versions"].as_array().unwrap();
    assert_eq!(versions.iter().map(|version| &version["wins"]).collect::<Vec<_>>(), [0, 1, 1]);
}

#[tokio::test]
async fn a_contest_is_run_at_one_node_and_played_at_another() {
    let Cluster { nodes: [one, other], front, .. } = &Cluster::start().await;
    one.upload("level", &corridor()).await;
    let (teacher, pupil) = (one.profile("").await, other.profile("Ada").await);
    let wish = json!({"levels": [{"name": "level"}], "seconds": 600});
    let code = teacher.send("POST", "/api/contests", wish).await.expect(201)["code"].take();
    let path = |rest| format!("/api/contests/{}/{rest}", code.as_str().unwrap());
    let mut hers = teacher.events(&path("events")).await;
    let mut visitors = front.profile("").await.events(&path("events")).await;
    pupil.send("POST", &path("entrants"), "").await.expect(201);
    teacher.send("POST", &path("start"), json!({"countdown": 0})).await.expect(200);

    let game = json!({"contest": code, "number": 1});
    pupil.start_game(game.clone()).await.1.play_line(WIN).await;
    for events in [&mut hers, &mut visitors] {
        events.until(|contest| contest["standings"][0]["turns"] == 5).await;
    }

    let late = other.profile("Bo").await;
    late.send("POST", &path("entrants"), "").await.expect(201);
    let (_, mut slow) = late.start_game(game).await;
    teacher.send("POST", &path("end"), "").await.expect(200);
    let refusal = async || (slow.play("wait").await["code"] == "contest-over").then_some(());
    eventually("his node hears of the end", refusal).await;
    let results = late.get(path("").trim_end_matches('/')).await.expect(200);
    assert_eq!(column(&results["standings"], "won"), json!([1, 0]));
}
