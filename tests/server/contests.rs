//! Contests and races.

use crate::harness::*;
use serde_json::{Value, json};

/// A contest on two corridors, of which the first leads to the second outside a contest.
struct Class {
    teacher: Api,
    code: String,
}

impl Class {
    async fn new(server: &Server, mut wish: Value) -> Self {
        server.upload("one", &level(&["____", "!__E", "MMMM"], "two")).await;
        server.upload("two", &level(&["______", "!____E", "MMMMMM"], "")).await;
        let teacher = server.profile("Pani Maria").await;
        let usual =
            json!({"title": "3b", "seconds": 600, "levels": [{"name": "one"}, {"name": "two"}]});
        for (key, value) in usual.as_object().unwrap() {
            wish.as_object_mut().unwrap().entry(key).or_insert(value.clone());
        }
        let made = teacher.send("POST", "/api/contests", wish).await.expect(201);
        Self { teacher, code: made["code"].as_str().unwrap().into() }
    }

    fn path(&self, rest: &str) -> String {
        format!("/api/contests/{}{rest}", self.code)
    }

    async fn ask(&self, method: &str, rest: &str, body: Value) -> Reply {
        self.teacher.send(method, &self.path(rest), body).await
    }

    async fn start(&self) {
        self.ask("POST", "/start", json!({"countdown": 0})).await.expect(200);
    }

    async fn try_enter(&self, pupil: &Api, name: &str) -> Reply {
        pupil.send("POST", &self.path("/entrants"), json!({"nickname": name})).await
    }

    /// Gives the pupil, and the path of his entry.
    async fn pupil(&self, name: &str) -> (Api, String) {
        let pupil = self.teacher.profile("At home").await;
        let entered = self.try_enter(&pupil, name).await.expect(201);
        (pupil, format!("/entrants/{}", entered["you"]["id"].as_str().unwrap()))
    }

    fn game(&self, level: &str) -> Value {
        json!({"contest": self.code, "level": level})
    }

    async fn win(&self, pupil: &Api, level: &str, line: &str) -> Seat {
        let (seat, mut player) = pupil.start_game(self.game(level)).await;
        assert_eq!(player.play_line(line).await["status"], "won");
        seat
    }

    async fn seen_by(&self, viewer: &Api) -> Value {
        viewer.get(&self.path("")).await.expect(200)
    }

    async fn table(&self) -> Value {
        table(&self.seen_by(&self.teacher).await)
    }
}

fn table(contest: &Value) -> Value {
    let rows = contest["standings"].as_array().unwrap().iter();
    rows.map(|row| json!([row["place"], row["nickname"], row["won"], row["turns"]])).collect()
}

#[tokio::test]
async fn standings_go_by_wins_then_turns_then_time_and_outlast_a_crash() {
    for mut server in Server::on_each_database(&[]).await {
        let class = Class::new(&server, json!({})).await;
        let mut pupils = Vec::new();
        for name in ["Ala", "Bo", "Cyryl", "Dana", "Ewa"] {
            pupils.push(class.pupil(name).await.0);
        }
        class.start().await;
        class.win(&pupils[1], "one", ".rrr").await;
        class.win(&pupils[2], "one", "rrr").await;
        class.win(&pupils[0], "one", "..rrr").await;
        let (seat, mut ala) = pupils[0].start_game(class.game("two")).await;
        ala.play_line("rr").await;
        server.kill();
        server.restart().await;

        let mut ala = server.sit(&seat).await;
        ala.play("undo").await;
        let won = ala.play_line("rrrr").await;
        assert_eq!(
            (&won["result"]["ranked"], &ala.view["practice"]),
            (&json!(false), &json!(false))
        );
        class.win(&pupils[1], "one", "rrr").await;
        class.win(&pupils[2], "one", "rrr").await;
        class.win(&pupils[2], "one", "....rrr").await;
        let expected = json!([
            [1, "Ala", 2, 10],
            [2, "Cyryl", 1, 3],
            [3, "Bo", 1, 3],
            [4, "Dana", 0, 0],
            [4, "Ewa", 0, 0]
        ]);
        assert_eq!(class.table().await, expected);
        for (pupil, place) in pupils.iter().zip([1, 3, 2, 4, 4]) {
            assert_eq!(pupil.get("/api/me/contests").await.expect(200)[0]["place"], place);
        }
        assert_eq!(server.get("/api/levels/one/scores").await.expect(200)["by_turns"], json!([]));
    }
}

#[tokio::test]
async fn levels_rooms_and_replays_are_secret_until_their_time() {
    let server = Server::start().await;
    let class = Class::new(&server, json!({})).await;
    let ((ala, _), (bo, _)) = (class.pupil("Ala").await, class.pupil("Bo").await);
    class.ask("POST", "/start", json!({"countdown": 600})).await.expect(200);
    let lobby = class.seen_by(&ala).await;
    assert_eq!((&lobby["status"], &lobby["levels"]), (&json!("lobby"), &json!([])));
    for guess in ["one", "three"] {
        ala.send("POST", "/api/sessions", class.game(guess))
            .await
            .expect_error(409, "contest-not-started");
    }
    class.ask("POST", "/end", json!({})).await.expect(200);
    assert_eq!(class.seen_by(&bo).await["levels"], json!([]));

    let class = Class::new(&server, json!({})).await;
    let ((ala, _), (bo, _)) = (class.pupil("Ala").await, class.pupil("Bo").await);
    class.start().await;
    let seat = class.win(&ala, "one", "rrr").await;
    let replay = ala.session(&seat).await["finished"][0]["replay"].as_str().unwrap().to_owned();
    let knows = async |viewer: &Api| {
        let text = class.seen_by(viewer).await.to_string();
        [&seat.room, &replay, &seat.id, ala.profile_id()].map(|secret| text.contains(secret))
    };
    assert_eq!(knows(&class.teacher).await, [true, true, false, false]);
    assert_eq!([knows(&bo).await, knows(&server).await], [[false; 4]; 2]);
    assert_eq!(server.watch(&seat).await.view["players"][0]["nickname"], "Ala");
    class.ask("POST", "/end", json!({})).await.expect(200);
    assert_eq!(knows(&bo).await, [false, true, false, false]);
}

#[tokio::test]
async fn a_contests_game_is_played_alone_unaided_and_on_the_pinned_version() {
    let server = Server::start().await;
    let class = Class::new(&server, json!({"undo": false})).await;
    server.upload("one", &corridor()).await;
    let (ala, _) = class.pupil("Ala").await;
    class.start().await;
    let (seat, mut player) = ala.start_game(class.game("one")).await;
    assert_eq!((seat.invite.as_str(), &player.view["level"]["width"]), ("", &json!(4)));
    player.play("right").await;
    assert_eq!(player.view["can_undo"], false);
    for help in ["undo", "hint"] {
        assert_eq!(player.play(help).await["code"], "switched-off");
    }
    for (method, route) in
        [("GET", "save"), ("GET", "spoiler"), ("POST", "invite"), ("PUT", "listed")]
    {
        let path = format!("/api/sessions/{}/{route}", seat.id);
        ala.send(method, &path, json!({"listed": true})).await.expect_error(403, "switched-off");
    }
    assert_eq!(ala.session(&seat).await["invite"], json!(null));
    for (key, value) in [("seed", json!(1)), ("clock", json!("realtime")), ("year", json!({}))] {
        let mut wish = class.game("one");
        wish[key] = value;
        ala.send("POST", "/api/sessions", wish).await.expect_error(422, "bad-contest-game");
    }
    ala.send("POST", "/api/sessions", class.game("01-first-steps"))
        .await
        .expect_error(404, "not-in-contest");
    server.send("POST", "/api/sessions", class.game("one")).await.expect_error(401, "no-profile");
    class
        .teacher
        .send("POST", "/api/sessions", class.game("one"))
        .await
        .expect_error(403, "not-entrant");

    let resume = json!({"contest": class.code, "number": 1, "resume": true});
    assert_eq!(ala.seat(resume.clone()).await.id, seat.id);
    player.play_line("rr").await;
    assert_eq!(
        (&player.view["status"], &player.view["level"]["last"]),
        (&json!("won"), &json!(true))
    );
    assert_ne!(ala.seat(resume).await.id, seat.id);
}

/// Seven bombs fall in the first turn, and each explodes one time in two.
fn bombs() -> String {
    let (bombs, air) = (format!("__{}", "B__".repeat(7)), "_".repeat(23));
    level(&[&bombs, &air, &format!("!{}E", "_".repeat(21)), &"M".repeat(23)], "")
}

async fn luck(player: &mut Client) -> Value {
    player.play_line("..").await;
    player.view["cells"].clone()
}

#[tokio::test]
async fn everyone_has_the_same_luck_whatever_he_restarts() {
    let server = Server::start().await;
    server.upload("bombs", &bombs()).await;
    let class = Class::new(&server, json!({"levels": [{"name": "bombs"}]})).await;
    class.start().await;
    let mut all = Vec::new();
    for name in ["Ala", "Bo", "Cyryl"] {
        let (_, mut player) = class.pupil(name).await.0.start_game(class.game("bombs")).await;
        all.push(luck(&mut player).await);
        player.play("restart").await;
        all.push(luck(&mut player).await);
    }
    assert!(all.iter().all(|luck| *luck == all[0]), "{all:?}");
}

#[tokio::test]
async fn a_seed_makes_a_repeatable_practice_game() {
    let server = Server::start().await;
    server.upload("bombs", &bombs()).await;
    server.upload("first", &level(&["!E", "MM"], "bombs")).await;
    let with_seed = async |seed: u64, first: &str| {
        let (seat, mut player) = server.start_game(json!({"level": first, "seed": seed})).await;
        if first == "first" {
            assert_eq!(player.play("right").await["finale"]["result"]["ranked"], false);
        }
        assert_eq!(server.session(&seat).await["practice"], true);
        luck(&mut player).await
    };
    let seven = with_seed(7, "bombs").await;
    assert_eq!(with_seed(7, "first").await, seven);
    assert_ne!(with_seed(8, "bombs").await, seven);
}

#[tokio::test]
async fn the_servers_clock_closes_the_games_and_the_organiser_can_move_it() {
    for mut server in Server::on_each_database(&[]).await {
        let class = Class::new(&server, json!({"seconds": 10})).await;
        let (ala, _) = class.pupil("Ala").await;
        class.start().await;
        let (seat, mut player) = ala.start_game(class.game("one")).await;
        let longer = class.ask("PATCH", "", json!({"seconds": 900})).await.expect(200);
        assert_eq!(
            longer["ends_ms"].as_i64(),
            Some(longer["starts_ms"].as_i64().unwrap() + 900_000)
        );
        assert_eq!(player.play("right").await["type"], "diff");
        assert_eq!(class.ask("POST", "/end", json!({})).await.expect(200)["status"], "ended");
        for late in ["right", "restart", "undo"] {
            assert_eq!(player.play(late).await["code"], "contest-over");
        }
        server.kill();
        server.restart().await;
        assert_eq!(server.sit(&seat).await.play("right").await["code"], "contest-over");
        ala.send("POST", "/api/sessions", class.game("two"))
            .await
            .expect_error(409, "contest-over");
        class.ask("PATCH", "", json!({"seconds": 990})).await.expect_error(409, "contest-over");
        class.try_enter(&server.profile("").await, "Late").await.expect_error(409, "contest-over");
    }
}

#[tokio::test]
async fn events_bring_the_leaders_and_his_own_place_and_the_end_comes_by_itself() {
    let server = Server::start().await;
    let class = Class::new(&server, json!({"seconds": 10})).await;
    let mut pupils = Vec::new();
    for number in 1..=12 {
        pupils.push(class.pupil(&format!("P{number}")).await.0);
    }
    let mut hers = class.teacher.events(&class.path("/events")).await;
    let mut his = pupils[11].events(&class.path("/events")).await;
    class.start().await;
    class.win(&pupils[5], "one", "rrr").await;
    let (_, mut player) = pupils[11].start_game(class.game("two")).await;

    let seen = his.until(|it| it["you"]["on_level"] == 2).await;
    assert_eq!((table(&seen).as_array().unwrap().len(), &seen["you"]["place"]), (10, &json!(2)));
    assert_eq!(table(&seen)[0], json!([1, "P6", 1, 3]));
    hers.until(|it| it["standings"][11]["on_level"] == 2).await;
    his.until(|it| it["status"] == "ended").await;
    assert_eq!(player.play("right").await["code"], "contest-over");
}

#[tokio::test]
async fn the_organiser_keeps_order_in_the_lobby() {
    for server in Server::on_each_database(&[]).await {
        let class = Class::new(&server, json!({})).await;
        let (zaneta, entry) = class.pupil("Żaneta K").await;
        let other = server.profile("").await;
        for same in ["żANETA  k", " Z\u{307}aneta\u{200b} K"] {
            class.try_enter(&other, same).await.expect_error(409, "name-taken");
        }
        class.try_enter(&other, " ").await.expect_error(422, "nickname-needed");
        let bot = server.with_key(
            &server.send("POST", "/api/profiles", json!({"bot": true})).await.expect(201),
        );
        class.try_enter(&bot, "R2").await.expect_error(403, "no-bots");
        class.start().await;
        let (_, mut player) = zaneta.start_game(class.game("one")).await;

        class.ask("PATCH", &entry, json!({"nickname": "Żaneta"})).await.expect(204);
        player.wait_until(|view| view["players"][0]["nickname"] == "Żaneta").await;
        assert_eq!(class.try_enter(&zaneta, "Rude").await.expect(200)["you"]["nickname"], "Żaneta");
        assert_eq!(zaneta.me().await["nickname"], "At home");

        let (_, late) = class.pupil("Late").await;
        class
            .ask("PATCH", &late, json!({"nickname": "ŻANETA"}))
            .await
            .expect_error(409, "name-taken");
        class.ask("PATCH", "", json!({"locked": true})).await.expect(200);
        class.ask("DELETE", &entry, json!({})).await.expect(204);
        assert_eq!(player.play("right").await["code"], "contest-over");
        class.try_enter(&zaneta, "Again").await.expect_error(409, "contest-locked");
        assert_eq!(class.table().await, json!([[1, "Late", 0, 0]]));
        class.ask("DELETE", "", json!({})).await.expect(204);
        zaneta.get(&class.path("")).await.expect_error(404, "unknown-contest");
    }
}

#[tokio::test]
async fn a_handover_moves_the_entry_and_nothing_else() {
    for server in Server::on_each_database(&[]).await {
        let class = Class::new(&server, json!({})).await;
        let (dead, entry) = class.pupil("Ala").await;
        class.start().await;
        class.win(&dead, "one", "rrr").await;
        let (seat, _) = dead.start_game(class.game("two")).await;
        dead.seat(json!({"level": "one"})).await;
        class.ask("PATCH", "", json!({"locked": true})).await.expect(200);
        let code =
            class.ask("POST", &format!("{entry}/handover"), json!({})).await.expect(201)["code"]
                .take();

        let (borrowed, thief) = (server.profile("").await, server.profile("").await);
        let take = async |pupil: &Api| {
            pupil.send("POST", &class.path("/entrants"), json!({"handover": code})).await
        };
        assert_eq!(take(&borrowed).await.expect(201)["you"]["won"], 1);
        take(&thief).await.expect_error(404, "unknown-code");
        let resumed =
            borrowed.seat(json!({"contest": class.code, "number": 2, "resume": true})).await;
        assert_eq!(resumed.id, seat.id);
        borrowed.sit(&resumed).await.play_line("rrrrr").await;
        assert_eq!(class.table().await, json!([[1, "Ala", 2, 8]]));
        assert!(!borrowed.session(&seat).await.to_string().contains("At home"));
        let me = borrowed.me().await;
        assert_eq!(column(&me["games"], "status"), json!(["won", "won"]));
        dead.send("POST", "/api/sessions", class.game("one"))
            .await
            .expect_error(403, "not-entrant");
        dead.send("DELETE", "/api/me", "").await.expect(204);
        let replay =
            class.seen_by(&class.teacher).await["standings"][0]["levels"][0]["replay"].take();
        server.get(&format!("/api/replays/{}", replay.as_str().unwrap())).await.expect(200);
    }
}

#[tokio::test]
async fn a_closed_contests_games_are_not_offered_to_go_on_with() {
    for server in Server::on_each_database(&[]).await {
        let class = Class::new(&server, json!({})).await;
        let (ala, _) = class.pupil("Ala").await;
        class.start().await;
        let own = ala.seat(json!({"level": "one"})).await;
        ala.seat(class.game("one")).await;
        assert_eq!(ala.me().await["games"].as_array().unwrap().len(), 2);
        class.ask("POST", "/end", json!({})).await.expect(200);
        assert_eq!(column(&ala.me().await["games"], "id"), json!([own.id]));
        assert_eq!(class.teacher.me().await["is_empty"], false);
        assert_eq!(server.profile("New").await.me().await["is_empty"], true);
    }
}

#[tokio::test]
async fn a_win_in_a_contest_does_not_give_away_its_level() {
    let server = Server::start().await;
    let draft = server.draft(&corridor()).await;
    let class = Class::new(&server, json!({"levels": [{"draft": draft}]})).await;
    let (ala, _) = class.pupil("Ala").await;
    class.start().await;
    let replay = ala.finish(json!({"contest": class.code, "number": 1}), "rrrrr").await;
    ala.send("POST", "/api/shelf", json!({"replay": replay})).await.expect_error(403, "not-won");
}

#[tokio::test]
async fn a_race_that_waits_for_an_erased_runner_is_deleted() {
    for server in Server::on_each_database(&[]).await {
        let (ala, bo) = (server.profile("Ala").await, server.profile("Bo").await);
        let code = ala.send("POST", "/api/races", "").await.expect(201)["code"].take();
        let race = Class { teacher: ala, code: code.as_str().unwrap().into() };
        race.try_enter(&bo, "Bo").await.expect(201);
        bo.send("DELETE", "/api/me", "").await.expect(204);
        race.ask("GET", "", json!({})).await.expect_error(404, "unknown-contest");
    }
}

#[tokio::test]
async fn guessing_codes_is_limited_and_keeps_no_entrant_out() {
    let server = Server::with(&["--wrong-codes-per-minute", "3"]).await;
    let class = Class::new(&server, json!({})).await;
    let (ala, _) = class.pupil("Ala").await;
    let spaced = format!("/api/contests/{}%20{}", &class.code[..3], &class.code[3..]);
    server.get(&spaced).await.expect(200);
    // A class that has been given one wrong code has made one guess.
    for _ in 0..10 {
        server.get("/api/contests/1").await.expect(404);
    }
    server.get(&spaced).await.expect(200);
    for (code, status) in [(2, 404), (3, 404), (4, 429), (4, 429), (1, 404)] {
        server.get(&format!("/api/contests/{code}")).await.expect(status);
    }
    server.get(&class.path("/events")).await.expect_error(429, "too-many-requests");
    class.start().await;
    class.win(&ala, "one", "rrr").await;
    assert_eq!(class.seen_by(&ala).await["you"]["won"], 1);
}

#[tokio::test]
async fn the_results_are_a_table_for_either_spreadsheet() {
    let server = Server::start().await;
    let class = Class::new(&server, json!({})).await;
    let (ala, _) = class.pupil("Łucja, \"Ła\"").await;
    class.pupil("=1+1").await;
    class.start().await;
    class.win(&ala, "two", "rrrrr").await;
    for (query, separator, heading) in
        [("", b',', "nickname"), ("?separator=;&language=pl", b';', "pseudonim")]
    {
        let url = class.path(&format!("/results.csv{query}"));
        let answer =
            server.request("GET", &url).bearer_auth(class.teacher.key()).send().await.unwrap();
        let bytes = answer.bytes().await.unwrap();
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap();
        let mut reader =
            csv::ReaderBuilder::new().delimiter(separator).has_headers(false).from_reader(text);
        let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
        let cells = |row: usize| [1, 2, 3, 6, 7].map(|column| &rows[row][column]);
        assert_eq!((&rows[0][1], &rows[0][7], rows.len()), (heading, "two", 3));
        assert_eq!(
            [cells(1), cells(2)],
            [["Łucja, \"Ła\"", "1", "5", "", "5"], ["'=1+1", "0", "0", "", ""]]
        );
    }
}

#[tokio::test]
async fn a_shared_level_outlasts_its_link_and_can_be_used_again() {
    let server = Server::with(&["--keep-drafts", "2s"]).await;
    let draft =
        server.post_files("/api/drafts", &[("own.txt", &corridor())]).await.expect(201)["id"]
            .take();
    let class = Class::new(&server, json!({"levels": [{"draft": draft}]})).await;
    class.start().await;
    let path = format!("/api/drafts/{}", draft.as_str().unwrap());
    eventually("the draft expires", async || (server.get(&path).await.status == 404).then_some(()))
        .await;
    class.win(&class.pupil("Ala").await.0, "own", "rrrrr").await;

    let again = json!({"levels": [{"contest": class.code, "number": 1}], "seconds": 60});
    assert_eq!(
        class.teacher.send("POST", "/api/contests", &again).await.expect(201)["levels"][0]["name"],
        "own"
    );
    server
        .profile("")
        .await
        .send("POST", "/api/contests", again)
        .await
        .expect_error(404, "unknown-contest");
    for (key, value, code) in [
        ("seconds", json!(9), "bad-length"),
        ("levels", json!([]), "bad-levels"),
        ("levels", json!([{"name": "one"}, {"name": "ONE.txt"}]), "level-twice"),
        ("levels", json!([{"pack": "zbieracz-duo", "name": "01-hold-this"}]), "level-not-solo"),
        ("title", json!("a".repeat(81)), "long-title"),
    ] {
        let mut wish = json!({"levels": [{"name": "one"}], "seconds": 60});
        wish[key] = value;
        class.teacher.send("POST", "/api/contests", wish).await.expect_error(422, code);
    }
}

#[tokio::test]
async fn entries_follow_a_merge_and_leave_with_an_erased_profile() {
    for server in Server::on_each_database(&[]).await {
        let class = Class::new(&server, json!({})).await;
        let ((ala, _), (bo, _)) = (class.pupil("Ala").await, class.pupil("Bo").await);
        class.start().await;
        class.win(&ala, "one", "rrr").await;
        class.win(&bo, "two", "rrrrr").await;
        let laptop = server.profile("").await;
        let code = laptop.send("POST", "/api/me/pairings", "").await.expect(201)["code"].take();
        let pairing = format!("/api/pairings/{}", code.as_str().unwrap());
        bo.send("POST", &pairing, json!({"merge": true})).await.expect(201);
        assert_eq!(class.seen_by(&laptop).await["you"]["nickname"], "Bo");
        assert!(laptop.get("/api/me/export").await.text.contains(&class.code));

        ala.send("DELETE", "/api/me", "").await.expect(204);
        class.teacher.send("DELETE", "/api/me", "").await.expect(204);
        let left = class.seen_by(&laptop).await;
        assert_eq!((table(&left), &left["title"]), (json!([[1, "Bo", 1, 5]]), &json!("")));
    }
}

#[tokio::test]
async fn a_race_waits_for_both_and_avoids_what_either_has_solved() {
    for server in Server::on_each_database(&[]).await {
        let (ala, bo) = (server.profile("Ala").await, server.profile("Bo").await);
        let puzzles = server.get("/api/levels?pack=zbieracz-puzzles").await.expect(200);
        let firsts = puzzles.as_array().unwrap().iter().filter(|level| level["stage"] == 1);
        let solved: Vec<_> = firsts.map(|level| level["name"].as_str().unwrap()).take(2).collect();
        for (name, runner) in solved.iter().zip([&ala, &bo]) {
            let line = std::fs::read_to_string(format!("levels/zbieracz-puzzles/lines/{name}.txt"))
                .unwrap();
            let wish = json!({"level": name, "pack": "zbieracz-puzzles"});
            runner.start_game(wish).await.1.play_line(&line).await;
        }
        let code = ala.send("POST", "/api/races", "").await.expect(201)["code"].take();
        let race = Class { teacher: ala.clone(), code: code.as_str().unwrap().into() };
        race.ask("POST", "/start", json!({})).await.expect_error(403, "organiser-only");
        race.try_enter(&bo, "Bo").await.expect(201);
        race.try_enter(&server.profile("").await, "Cyryl")
            .await
            .expect_error(409, "contest-locked");
        bo.send("POST", &race.path("/ready"), "").await.expect(204);
        assert_eq!(race.seen_by(&bo).await["starts_ms"], json!(null));
        race.ask("POST", "/ready", json!({})).await.expect(204);
        race.ask("POST", "/rematch", json!({})).await.expect_error(409, "no-rematch");

        let mut events = ala.events(&race.path("/events")).await;
        let running = events.until(|it| it["status"] == "running").await;
        let levels = running["levels"].as_array().unwrap();
        assert_eq!((levels.len(), &running["seconds"]), (5, &json!(300)));
        assert!(levels.iter().all(|level| !solved.contains(&level["name"].as_str().unwrap())));

        server.execute("UPDATE contests SET ends_ms = starts_ms, revision = revision + 1").await;
        let next = race.ask("POST", "/rematch", json!({})).await.expect(200);
        assert_eq!(race.seen_by(&bo).await["rematch"], next["code"]);
        let his = bo.send("POST", &race.path("/rematch"), "").await.expect(200);
        assert_eq!(
            (&his["code"], &his["you"]["nickname"], &his["level_count"]),
            (&next["code"], &json!("Bo"), &json!(5))
        );
    }
}

#[tokio::test]
async fn bots_have_rankings_of_their_own() {
    for server in Server::on_each_database(&[]).await {
        server.upload("level", &corridor()).await;
        let made =
            server.send("POST", "/api/profiles", json!({"nickname": "R2", "bot": true})).await;
        let (bot, ala) = (server.with_key(&made.expect(201)), server.profile("Ala").await);
        bot.win("", "rrrrr").await;
        ala.win("", ".rrrrr").await;
        let names = async |query| -> Vec<Value> {
            let scores = server.get(&format!("/api/levels/level/scores{query}")).await.expect(200);
            scores["by_turns"].as_array().unwrap().iter().map(|it| it["nickname"].clone()).collect()
        };
        assert_eq!(json!([names("").await, names("?bots=true").await]), json!([["Ala"], ["R2"]]));
        assert_eq!(
            ala.send("PATCH", "/api/me", json!({"bot": true})).await.expect(200)["bot"],
            true
        );
        assert_eq!(json!([names("").await, names("?bots=true").await]), json!([[], ["R2", "Ala"]]));
    }
}
