//! What a stranger asks for is bounded, the refusal names the bound, and ordinary games go on.

use crate::harness::*;
use futures_util::future::join_all;
use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};

/// An Osadnik map with a heap of planks beside the start. Equal marks give equal files.
fn heap(planks: usize, mark: usize) -> String {
    format!("# {mark}\n2;1\nT;T\n1;1 100\n{}", "De 2;1\n".repeat(planks))
}

/// A small level in a file of about this many KiB.
fn padded(kib: usize, mark: usize) -> String {
    format!("# {mark}\n{}{}", format!("# {}\n", "x".repeat(1021)).repeat(kib), corridor())
}

async fn put_up(server: &Api, level: &str) -> Reply {
    server.post_files("/api/drafts", &[("a", level)]).await
}

async fn an_ordinary_game_can_be_played(server: &Api) {
    let (_, mut ada) =
        server.start_game(json!({"pack": "zbieracz", "level": "01-first-steps"})).await;
    assert_eq!(ada.play("right").await["turn"], 1);
    assert_eq!(ada.play("undo").await["turn"], 0);
}

/// Sends the head of a request that announces `length` bytes, and then `sent` of them.
async fn begin_upload(server: &Api, route: &str, length: usize, sent: usize) -> TcpStream {
    let mut stream = TcpStream::connect(server.address()).await.unwrap();
    let head = format!("{route} HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n");
    stream.write_all(&[head.as_bytes(), &vec![b' '; sent]].concat()).await.unwrap();
    stream
}

async fn status_of(stream: &mut TcpStream) -> String {
    let mut line = [0; 12];
    timeout(PATIENCE, stream.read_exact(&mut line)).await.unwrap().unwrap();
    String::from_utf8_lossy(&line[9..]).into()
}

async fn wait_for_held_mib(server: &Api, wanted: impl Fn(f64) -> bool) {
    let is_so =
        async || wanted(server.metric("plansza_held_bytes").await / 1048576.0).then_some(());
    eventually("the memory was as expected", is_so).await;
}

#[tokio::test]
async fn problems_are_capped_for_the_whole_request_and_every_file_is_still_reported() {
    let (server, row) = (Server::with(&[]).await, "q".repeat(100));
    let (bad, names) =
        (level(&[row.as_str(); 13], ""), Vec::from_iter((0..100).map(|n| n.to_string())));
    let files: Vec<_> = names.iter().map(|name| (name.as_str(), bad.as_str())).collect();
    let error = server.post_files("/api/drafts", &files).await.expect_error(422, "bad-level");
    let errors =
        error["files"].as_array().unwrap().iter().map(|it| it["errors"].as_array().unwrap());
    let errors: Vec<_> = errors.collect();
    assert_eq!([errors.len(), errors[0].len(), errors[99].len()], [100, 1001, 3]);
    assert_eq!(errors[99][2]["code"], "too-many-problems");
}

#[tokio::test]
async fn rooms_and_their_levels_take_a_bounded_share_of_the_memory_and_give_it_back() {
    let server = Server::with(&["--memory-mib", "120", "--unload-after", "1ms"]).await;
    for mark in [(|_| 0) as fn(usize) -> usize, |room| room] {
        let mut open = Vec::new();
        let (refused, code) = loop {
            let draft = put_up(&server, &heap(5000, mark(open.len()))).await.expect(201);
            let seat = server.seat(json!({"draft": draft["id"]})).await;
            match server.hello(&seat.room, json!({"session": seat.id})).await {
                Ok(client) => open.push(client),
                Err(code) => break (seat, code),
            }
            assert!(open.len() < 30, "no room was refused");
        };
        assert!(open.len() > 3 && code == "memory-limit", "{code} after {}", open.len());
        an_ordinary_game_can_be_played(&server).await;
        drop(open);
        wait_for_held_mib(&server, |mib| mib < 7.0).await;
        server.sit(&refused).await;
    }
}

#[tokio::test]
async fn a_room_that_outgrows_the_memory_is_closed_and_loses_nothing_that_was_shown() {
    let mut server = Server::with(&["--memory-mib", "12"]).await;
    let (bombs, floor) = ("B".repeat(200), "M".repeat(200));
    let (first, second) = (format!("_!D{}", &bombs[3..]), format!("MMM{}", &bombs[3..]));
    let rows = [vec![first.as_str(), &second], vec![&bombs; 197], vec![&floor]].concat();
    let (seat, mut ada) = server.play(&level(&rows, "")).await;
    ada.play("wait").await;
    assert_eq!(ada.try_play("right").await.unwrap()["code"], "memory-limit");
    server.restart().await;
    assert_eq!(server.sit(&seat).await.view["turn"], 1);
}

#[tokio::test]
async fn equal_files_are_stored_once_and_uploads_stop_before_games_do() {
    for (flag, status, code) in [
        ("--storage-mib-per-day", 429, "daily-storage-limit"),
        ("--storage-mib", 503, "storage-limit"),
    ] {
        let server = Server::with(&[flag, "4"]).await;
        let draft = put_up(&server, &padded(900, 0)).await.expect(201);
        let (seat, _) = server.start_game(json!({"draft": draft["id"]})).await;
        let save = server.save(&seat).await;
        for _ in 0..5 {
            put_up(&server, &padded(900, 0)).await.expect(201);
            server.send("POST", "/api/saves", &save).await.seat();
        }
        let versions = "SELECT count(*) FROM versions WHERE pack IS NULL";
        assert_eq!(query(&server.database(), versions).await, [1]);

        put_up(&server, &padded(900, 1)).await.expect(201);
        let error = put_up(&server, &padded(1400, 2)).await.expect_error(status, code);
        assert_eq!(error["args"]["mib"], 4);
        let larger = save.replacen("# 0", &format!("{}# 0", "# more\\n".repeat(100_000)), 1);
        server.send("POST", "/api/saves", larger).await.expect_error(status, code);
        assert_eq!(query(&server.database(), versions).await, [2]);
        an_ordinary_game_can_be_played(&server).await;
        server.upload("large", &padded(5000, 3)).await;
    }
}

#[tokio::test]
async fn games_and_moves_count_as_storage_too() {
    let flags = ["--storage-mib-per-day", "1", "--moves-per-second", "1000000"];
    let mut server = Server::with(&flags).await;
    let (seat, mut ada) = server.play(&corridor()).await;
    let start = async || server.send("POST", "/api/sessions", json!({"level": "level"})).await;
    let refusal = loop {
        let reply = start().await;
        if reply.status != 201 {
            break reply;
        }
    };
    refusal.expect_error(429, "daily-storage-limit");
    let mut turn = 0;
    while ada.try_play("wait").await.unwrap()["code"] != "daily-storage-limit" {
        turn += 1;
        assert!(turn < 2000, "no move was refused");
    }
    server.restart().await;
    assert_eq!(server.sit(&seat).await.view["turn"], turn);
}

#[tokio::test]
async fn slow_uploads_hold_only_what_they_have_sent() {
    let server = Server::with(&[]).await;
    let slow = (0..40).map(|_| begin_upload(&server, "POST /api/saves", 30 << 20, 100_000));
    let slow = join_all(slow).await;
    wait_for_held_mib(&server, |mib| (4.0..20.0).contains(&mib)).await;
    put_up(&server, &padded(2000, 0)).await.expect(201);
    drop(slow);
    wait_for_held_mib(&server, |mib| mib < 1.0).await;
}

#[tokio::test]
async fn bodies_and_unread_answers_are_bounded_and_leave_room_for_the_admin() {
    let server = Server::with(&["--memory-mib", "120"]).await;
    let upload = async || begin_upload(&server, "POST /api/saves", 8 << 20, (8 << 20) - 1).await;
    let held = [upload().await, upload().await];
    wait_for_held_mib(&server, |mib| mib > 16.0).await;
    assert_eq!(status_of(&mut upload().await).await, "429");
    an_ordinary_game_can_be_played(&server).await;
    server.upload("large", &padded(7000, 0)).await;
    drop(held);

    // The answer holds the file, and is more than the kernel's buffers take.
    wait_for_held_mib(&server, |mib| mib < 1.0).await;
    let file = padded(7000, 0);
    let mut unread = begin_upload(&server, "POST /api/sketch", file.len(), 0).await;
    unread.write_all(file.as_bytes()).await.unwrap();
    assert_eq!(status_of(&mut unread).await, "200");
    wait_for_held_mib(&server, |mib| mib > 6.0).await;
    drop(unread);
    wait_for_held_mib(&server, |mib| mib < 1.0).await;
}

#[tokio::test]
async fn a_refused_body_is_read_to_its_end_so_that_the_refusal_arrives() {
    let server = Server::with(&[]).await;
    for (route, status) in
        [("PUT /api/levels/a", "401"), ("POST /api/check", "413"), ("POST /x", "404")]
    {
        let mut stream = begin_upload(&server, route, 20 << 20, 20 << 20).await;
        assert_eq!(status_of(&mut stream).await, status);
    }
}

#[tokio::test]
async fn a_class_that_asks_the_solver_the_same_shares_one_search() {
    let server = Server::with(&["--solve-time", "30s"]).await;
    server.upload("second", &level(&["!______E", "MMMMMMMM"], "")).await;
    server.upload("first", &level(&["1!E", "MMM"], "second")).await;
    // They come to the second level with different scores.
    let pupil = async |line: &str| {
        let (_, mut pupil) = server.start_game(json!({"level": "first"})).await;
        pupil.play_line(line).await;
        assert_eq!(pupil.view["level"]["name"], "second");
        pupil.play("hint").await["hint"].clone()
    };
    let hints = join_all(["r", "lrr"].repeat(100).into_iter().map(pupil)).await;
    assert!(hints.iter().all(|hint| hint["move"] == "right"), "{}", hints[0]);
    let solve = async |_| server.send("POST", "/api/solve", corridor()).await.expect(200);
    let solved: Vec<Value> = join_all((0..200).map(solve)).await;
    assert!(solved.iter().all(|solved| solved["verdict"] == "winnable"));
    assert_eq!(server.metric("plansza_searches_total").await, 2.0);
}

#[tokio::test]
async fn refused_requests_cannot_fill_the_log() {
    let mut server = Server::start().await;
    let method = "X".repeat(5000);
    for _ in 0..12 {
        join_all((0..100).map(|_| server.send(&method, "/api/levels", ""))).await;
    }
    server.terminate().await;
    server.wait_for_output("shutting down").await;
    let lines = server.output().matches("status=405").count();
    assert!((300..1000).contains(&lines) && server.output().len() < 200 * lines, "{lines}");
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[tokio::test]
async fn connections_stop_short_of_the_limit_on_open_files() {
    let folder = tempfile::TempDir::new().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -n 200 && exec \"$0\" --listen 127.0.0.1:0 --database plansza.db"]);
    shell.arg(plansza().get_program()).current_dir(&folder).stdout(Stdio::piped());
    let mut process = Process(shell.spawn().unwrap());
    let mut lines = BufReader::new(process.0.stdout.take().unwrap()).lines();
    let server = Api::new(lines.next().unwrap().unwrap().strip_prefix("Plansza is at ").unwrap());

    let seat = server.seat(json!({"pack": "zbieracz", "level": "01-first-steps"})).await;
    let mut watchers = Vec::new();
    let code = loop {
        match server.hello(&seat.room, json!({})).await {
            Ok(watcher) => watchers.push(watcher),
            Err(code) => break code,
        }
    };
    assert!(code == "too-many-sockets" && watchers.len() > 80, "{code} after {}", watchers.len());
    server.get("/healthz").await.expect(200);

    let mut idle = Vec::new();
    let refusal = eventually("the connections ran out", async || {
        idle.push(TcpStream::connect(server.address()).await.unwrap());
        Some(server.get("/healthz").await).filter(|reply| reply.status != 200)
    });
    refusal.await.expect_error(503, "connection-limit");
    drop(idle);
    eventually("there was room again", async || {
        (server.get("/healthz").await.status == 200).then_some(())
    })
    .await;
}

#[tokio::test]
async fn asking_only_for_the_head_of_a_save_file_keeps_the_ranking() {
    let server = Server::start().await;
    let (seat, mut ada) = server.play(&corridor()).await;
    server.send("HEAD", &format!("/api/sessions/{}/save", seat.id), "").await.expect(200);
    assert_eq!(ada.play_line("rrrrr").await["result"]["ranked"], true);
}

#[tokio::test]
async fn a_route_put_right_after_the_openapi_server_url_is_found() {
    let server = Server::start().await;
    let document = server.get("/api/openapi.json").await.expect(200);
    let own = reqwest::Url::parse(&format!("{}/api/openapi.json", server.url)).unwrap();
    let base = own.join(document["servers"][0]["url"].as_str().unwrap()).unwrap();
    let levels = Api::new(base.as_str()).get("/api/levels?pack=osadnik").await.expect(200);
    assert_eq!(levels[0]["pack"], "osadnik");
}

#[tokio::test]
async fn writing_the_same_rows_again_counts_as_storage() {
    use rand::{
        SeedableRng,
        distr::{Alphanumeric, SampleString},
        rngs::StdRng,
    };
    let document = json!(Alphanumeric.sample_string(&mut StdRng::seed_from_u64(1), 400_000));
    for request in ["document", "bot", "merge"] {
        let server = Server::with(&["--storage-mib-per-day", "1"]).await;
        let ada = server.profile("Ada").await;
        let put = async || ada.send("PUT", "/api/me/documents/a?stamp=1", &document).await;
        put().await.expect(204);
        let mut last = None;
        for count in 0..20 {
            last = Some(match request {
                "document" => put().await,
                "bot" => ada.send("PATCH", "/api/me", json!({"bot": count % 2 == 0})).await,
                _ => {
                    let other = server.profile("").await;
                    let code = other.send("POST", "/api/me/pairings", "").await.expect(201);
                    let path = format!("/api/pairings/{}", code["code"].as_str().unwrap());
                    ada.send("POST", &path, json!({"merge": true})).await
                }
            });
            if last.as_ref().unwrap().status >= 400 {
                break;
            }
        }
        last.unwrap().expect_error(429, "daily-storage-limit");
        an_ordinary_game_can_be_played(&server).await;
    }
}
