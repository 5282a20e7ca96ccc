//! The daily puzzle.

use crate::harness::*;
use plansza_engine::{Game, Level, LevelText, Zbieracz};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::time::{Duration, SystemTime};

const PACK: &str = "zbieracz-daily";

/// So many days from today in UTC. Whatever the hour, day 0 has begun and is not over, day -2 is
/// over everywhere, and day 2 has begun nowhere.
fn date(days: i64) -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let then = Duration::from_secs(now.saturating_add_signed(days * 24 * 60 * 60));
    humantime::format_rfc3339(SystemTime::UNIX_EPOCH + then).to_string()[..10].into()
}

fn game_of(date: &str) -> Value {
    json!({"pack": PACK, "level": date})
}

/// Wins the puzzle by the solver's line, and gives the game and its result.
async fn solve(server: &Server, player: &Api, date: &str) -> (Seat, Value) {
    let solved = server.admin("POST", &format!("/api/levels/{date}/solve?pack={PACK}"), "").await;
    let (seat, mut client) = player.start_game(game_of(date)).await;
    let line = solved.expect(200)["line"].take();
    (seat, client.play_line(line.as_str().unwrap()).await["result"].take())
}

fn replay_of(result: &Value) -> String {
    format!("/api/replays/{}", result["replay"].as_str().unwrap())
}

/// If this fails, a past day's puzzle would change with an upgrade. Change the files back.
#[test]
fn the_boards_of_the_stock_never_change() {
    let mut hash = Sha256::new();
    for number in 1..=366 {
        let file = std::fs::read(format!("levels/{PACK}/{number:03}.txt")).unwrap();
        let level = <Zbieracz as Game>::Level::parse(&LevelText::decode(&file).unwrap()).unwrap();
        hash.update(level.canonical_board());
    }
    assert_eq!(hex::encode(&hash.finalize()[..16]), "c422aa58455c6a696501f4f77a737147");
}

#[tokio::test]
async fn a_date_has_the_same_file_on_every_server() {
    let server = Server::start().await;
    for (date, file, difficulty) in
        [("2026-11-30", 1, 1), ("2026-12-20", 21, 7), ("2024-02-29", 4, 4)]
    {
        let daily = server.get(&format!("/api/daily/{date}")).await.expect(200);
        assert_eq!([&daily["pack"], &daily["name"]], [PACK, date]);
        assert_eq!(daily["difficulty"], difficulty);
        let source =
            server.admin("GET", &format!("/api/levels/{date}/source?pack={PACK}"), "").await;
        let expected = std::fs::read_to_string(format!("levels/{PACK}/{file:03}.txt"));
        assert_eq!(source.text, expected.unwrap(), "{date}");
    }
}

#[tokio::test]
async fn it_is_in_no_list_and_no_route_leads_to_a_future_one() {
    let server = Server::start().await;
    let stored = format!("SELECT count(*) FROM versions WHERE pack = '{PACK}'");
    assert_eq!(query(&server.database(), &stored).await, [0]);
    let today = format!("/api/daily/{}", date(0));
    for reply in futures_util::future::join_all((0..8).map(|_| server.get(&today))).await {
        assert_eq!(reply.expect(200)["version"], 1);
    }
    for list in [
        "levels",
        "levels?pack=zbieracz-daily",
        "campaigns?limit=100",
        "admin/levels",
        "admin/packs",
    ] {
        let listed = server.admin("GET", &format!("/api/{list}"), "").await.expect(200);
        assert!(!listed.to_string().contains(PACK), "{list}");
    }

    for name in [date(2), date(400), "040".into(), "1999-12-31".into(), "2026-02-30".into()] {
        server.get(&format!("/api/daily/{name}")).await.expect_error(404, "unknown-day");
        server.send("POST", "/api/sessions", game_of(&name)).await.expect(404);
        for route in [
            "levels/{}",
            "levels/{}/picture",
            "levels/{}/scores",
            "levels/{}/source",
            "campaigns/{}",
        ] {
            let path = format!("/api/{}?pack={PACK}", route.replace("{}", &name));
            server.admin("GET", &path, "").await.expect(404);
        }
    }
    let upload = format!("/api/levels/{}?pack={PACK}", date(2));
    server.admin("PUT", &upload, corridor()).await.expect_error(422, "reserved-name");
    assert_eq!(query(&server.database(), &stored).await, [1]);
}

#[tokio::test]
async fn its_solution_stays_closed_until_one_has_solved_it() {
    let server = Server::start().await;
    let (ada, bo, today) = (server.profile("Ada").await, server.profile("Bo").await, date(0));
    let (seat, result) = solve(&server, &ada, &today).await;
    assert_eq!(result["ranked"], true);
    let scores = bo.get(&format!("/api/levels/{today}/scores?pack={PACK}")).await.expect(200);
    assert_eq!(scores["by_turns"][0]["nickname"], "Ada");

    ada.get(&replay_of(&result)).await.expect(200);
    let listed = format!("/api/sessions/{}/listed", seat.id);
    ada.send("PUT", &listed, json!({"listed": true})).await.expect_error(409, "day-not-over");
    let (own, mut stuck) = bo.start_game(game_of(&today)).await;
    let as_bo = json!({"own_session": own.id});
    assert_eq!(bo.hello(&seat.room, as_bo.clone()).await.err().unwrap(), "solve-it-first");
    for stranger in [&bo, &server.api] {
        stranger.get(&replay_of(&result)).await.expect_error(403, "solve-it-first");
        assert_eq!(stranger.hello(&seat.room, json!({})).await.err().unwrap(), "solve-it-first");
        assert_eq!(stranger.get(&format!("/api/daily/{today}")).await.expect(200)["open"], false);
    }
    assert_eq!(stuck.play("hint").await["code"], "switched-off");
    assert_eq!((&stuck.view["no_hints"], &stuck.view["practice"]), (&json!(true), &json!(false)));

    solve(&server, &bo, &today).await;
    bo.get(&replay_of(&result)).await.expect(200);
    assert_eq!(bo.hello(&seat.room, as_bo).await.unwrap().view["status"], "won");
    let (_, mut curious) = bo.start_game(game_of(&today)).await;
    assert_eq!(curious.play("hint").await["hint"]["verdict"], "winnable");
}

#[tokio::test]
async fn a_game_stays_without_hints_after_it_is_loaded_again() {
    let mut server = Server::start().await;
    let (seat, _) = server.start_game(game_of(&date(0))).await;
    server.terminate().await;
    server.restart().await;
    assert_eq!(server.sit(&seat).await.play("hint").await["code"], "switched-off");
}

#[tokio::test]
async fn a_day_that_is_over_is_open_to_all_and_adds_nothing_to_a_streak() {
    let server = Server::start().await;
    let (ada, today, past) = (server.profile("Ada").await, date(0), date(-2));
    let (seat, result) = solve(&server, &ada, &past).await;
    server.get(&replay_of(&result)).await.expect(200);
    assert_eq!(server.watch(&seat).await.view["status"], "won");
    let (_, mut stuck) = server.start_game(game_of(&past)).await;
    assert_eq!(stuck.play("hint").await["hint"]["verdict"], "winnable");

    let streak =
        async |date| ada.get(&format!("/api/daily/{date}")).await.expect(200)["streak"].take();
    assert_eq!([streak(&past).await, streak(&today).await], [0, 0]);
    solve(&server, &ada, &today).await;
    assert_eq!(streak(&today).await, 1);
}

#[tokio::test]
async fn a_contest_takes_a_puzzle_only_once_its_day_is_over() {
    let server = Server::start().await;
    let ada = server.profile("Ada").await;
    solve(&server, &ada, &date(0)).await;
    let contest = async |name: String| {
        let wanted = json!({"levels": [{"pack": PACK, "name": name}], "seconds": 60});
        ada.send("POST", "/api/contests", wanted).await
    };
    for name in [date(0), date(0) + ".TXT", date(2)] {
        contest(name).await.expect_error(409, "day-not-over");
    }
    contest(date(-2)).await.expect(201);
}

#[tokio::test]
async fn a_pasted_link_shows_the_opening_board_unless_the_day_is_to_come() {
    let server = Server::start().await;
    for (days, has_picture) in [(0, true), (2, false)] {
        let page = server.get(&format!("/daily/{}", date(days))).await.text;
        assert_eq!(page.contains("/pictures/"), has_picture, "{page}");
    }
}

#[test]
fn the_generator_prints_the_file_that_its_seed_has_in_the_stock() {
    let generate = |difficulty| {
        let arguments = ["generate", "zbieracz", "--seed", "1", "--difficulty", difficulty];
        plansza().args(arguments).output().unwrap()
    };
    assert_eq!(generate("8").status.code(), Some(2));
    let file = std::fs::read_to_string(format!("levels/{PACK}/001.txt")).unwrap();
    assert_eq!(String::from_utf8(generate("1").stdout).unwrap(), file);
}
