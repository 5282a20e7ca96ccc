//! One address repeats a costly request under the default limits, while 200 people at the same
//! address play.

mod people;

use super::{bench, board, hall, harness::*, peak_megabytes, worst_levels};
use futures_util::future::join_all;
use serde_json::{Value, json};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    time::Instant,
};

const NUISANCES: [&str; 12] = [
    "errors", "maps", "bombs", "trolls", "drafts", "replays", "sketches", "drawings", "saves",
    "searches", "hints", "walks",
];

pub fn nuisances() -> impl Iterator<Item = &'static str> {
    NUISANCES.into_iter().chain(people::NUISANCES)
}

/// Counts the outcomes of his requests, and keeps the longest wait for each.
struct Stranger<'a> {
    server: &'a Server,
    is_busy: Cell<bool>,
    number: Cell<usize>,
    outcomes: RefCell<BTreeMap<String, (u32, u128)>>,
}

pub async fn measure(nuisance: &str) {
    let server = Server::with(&[]).await;
    server.upload("hall", &hall(50, 30)).await;
    let replay = if nuisance == "replays" { Some(long_replay().await) } else { None };
    let server = replay.as_ref().map_or(&server, |(server, _)| server);
    let is_person = people::NUISANCES.contains(&nuisance);
    let prepared = if is_person { Some(people::prepare(server, nuisance).await) } else { None };
    let stranger =
        Stranger { server, is_busy: true.into(), number: 0.into(), outcomes: Default::default() };
    // The players are seated first, as those are whom a stranger finds on a server.
    let play = async {
        let report = bench(server, "--rooms 200 --rate 5 --seconds 10").await;
        stranger.is_busy.set(false);
        report
    };
    let bother = async {
        let seated = async || (server.metric("plansza_sockets").await >= 200.0).then_some(());
        eventually("the players were seated", seated).await;
        match prepared {
            Some(prepared) => stranger.bother_as_a_person(nuisance, prepared).await,
            None => stranger.bother(nuisance, replay.as_ref().map_or("", |(_, path)| path)).await,
        }
    };
    let (report, ()) = tokio::join!(play, bother);
    let (p99, errors) = (&report["latency_ms"]["p99"], &report["errors"]);
    let stored = server.metric("plansza_database_bytes").await / 1e6;
    let (peak, outcomes) = (peak_megabytes(server), stranger.outcomes.take());
    println!(
        "{nuisance}: players' p99 {p99} ms, {errors} errors; peak {peak} MB, {stored:.0} MB stored; \
         his outcomes (count, longest ms): {outcomes:?}"
    );
}

/// A server that holds a replay of 200,000 moves, and that replay's path.
async fn long_replay() -> (Server, String) {
    let server = Server::with(&["--moves-per-second", "1000000"]).await;
    server.upload("hall", &hall(50, 30)).await;
    let (_, mut client) = server.play(&corridor()).await;
    while client.seq < 200_000 {
        for action in ["right", "left"].repeat(50) {
            client.send_move(action).await;
        }
        let seq = client.seq;
        client.try_until(|frame| frame["ack"] == seq).await.unwrap();
    }
    let replay = client.play_line("rrrrr").await["result"]["replay"].take();
    (server, format!("/api/replays/{}", replay.as_str().unwrap()))
}

impl Stranger<'_> {
    async fn bother(&self, nuisance: &str, replay: &str) {
        let [(_, bombs, right), (_, trolls, wait), (_, map, long_wait)] = worst_levels();
        let server = self.server;
        match nuisance {
            "errors" => {
                let bad = board(100, 13, |_, _| "q".into());
                let names: Vec<_> = (0..1000).map(|number| number.to_string()).collect();
                let files: Vec<_> =
                    names.iter().map(|name| (name.as_str(), bad.as_str())).collect();
                self.repeat(24, async || outcome(&server.post_files("/api/drafts", &files).await))
                    .await;
            }
            "maps" => self.play_on(&map, &long_wait).await,
            "bombs" => self.play_on(&bombs, &right).await,
            "trolls" => self.play_on(&trolls, &wait).await,
            "drafts" => {
                let padding = format!("# {}\n", "x".repeat(1021)).repeat(7800);
                self.repeat(4, async || {
                    let mark = self.next_number();
                    let rows = ["!E", "MM"];
                    let file =
                        |n| format!("# {mark}\n{padding}{}", level(&rows, &format!("{}", n + 1)));
                    let files: Vec<_> = (0..8).map(|n| (n.to_string(), file(n))).collect();
                    let files: Vec<_> =
                        files.iter().map(|(name, text)| (&**name, &**text)).collect();
                    outcome(&server.post_files("/api/drafts", &files).await)
                })
                .await;
            }
            "replays" => self.repeat(200, async || outcome(&server.get(replay).await)).await,
            "sketches" => self.post(24, "/api/sketch", &map).await,
            "drawings" => {
                let mut drawing = server.send("POST", "/api/sketch", &map).await.expect(200);
                drawing["text"] = "".into();
                self.post(24, "/api/redraw", &drawing.to_string()).await;
            }
            "saves" => {
                let draft = server.post_files("/api/drafts", &[("a", &map)]).await.expect(201);
                let save = server.save(&server.seat(json!({"draft": draft["id"]})).await).await;
                let zeros = format!("\"carry\": [{}0], \"was\":", "0,".repeat(13_000_000));
                let odd = save.replacen("\"carry\":", &zeros, 1);
                tokio::join!(self.post(12, "/api/saves", &save), self.post(2, "/api/saves", &odd));
            }
            "searches" => {
                let hard = std::fs::read_to_string("levels/zbieracz/18-the-hoard.txt").unwrap();
                let solve = async || {
                    let file = format!("# {}\n{hard}", self.next_number());
                    outcome(&server.send("POST", "/api/solve", file).await)
                };
                self.repeat(50, solve).await;
            }
            "hints" => {
                let ask = async |_| {
                    let wanted = json!({"pack": "zbieracz", "level": "16-the-old-mine"});
                    let (_, mut pupil) = server.start_game(wanted).await;
                    self.count(async || frame_outcome(pupil.try_play("hint").await)).await;
                };
                join_all((0..200).map(ask)).await;
            }
            _ => {
                let ask = async |_| {
                    let wanted = json!({"pack": "osadnik", "level": "03-lakeside-village"});
                    let (_, mut walker) = server.start_game(wanted).await;
                    let mut pace = tokio::time::interval(std::time::Duration::from_millis(20));
                    while self.is_busy.get() {
                        pace.tick().await;
                        walker.send(json!({"type": "forecast", "walks": true})).await;
                        self.count(async || frame_outcome(walker.try_next().await)).await;
                        walker.heard.clear();
                    }
                };
                join_all((0..300).map(ask)).await;
            }
        }
    }

    fn next_number(&self) -> usize {
        self.number.replace(self.number.get() + 1)
    }

    async fn count(&self, request: impl AsyncFnOnce() -> String) {
        let began = Instant::now();
        let outcome = request().await;
        let mut outcomes = self.outcomes.borrow_mut();
        let (count, longest) = outcomes.entry(outcome).or_default();
        (*count, *longest) = (*count + 1, began.elapsed().as_millis().max(*longest));
    }

    async fn repeat(&self, at_once: usize, request: impl AsyncFn() -> String) {
        let repeat = async |_| {
            while self.is_busy.get() {
                self.count(async || request().await).await;
            }
        };
        join_all((0..at_once).map(repeat)).await;
    }

    async fn post(&self, at_once: usize, path: &str, body: &str) {
        let body = bytes::Bytes::from(body.to_owned());
        self.send(at_once, || self.server.request("POST", path).body(body.clone())).await;
    }

    /// The answers are not parsed, as that would take the processor from the server.
    async fn send(&self, at_once: usize, request: impl Fn() -> reqwest::RequestBuilder) {
        let send = async || {
            let response = request().send().await.unwrap();
            let status = response.status().as_u16();
            response.bytes().await.unwrap();
            status.to_string()
        };
        self.repeat(at_once, send).await;
    }

    /// Puts up ever new drafts of a level, makes a move in each, and stays in their rooms.
    async fn play_on(&self, level: &str, action: &Value) {
        let open = RefCell::new(Vec::new());
        let play = async || {
            let file = format!("# {}\n{level}", self.next_number());
            let draft = self.server.post_files("/api/drafts", &[("a", &file)]).await;
            let Some(id) = draft.json.get("id") else { return outcome(&draft) };
            let seat = self.server.seat(json!({"draft": id})).await;
            let mut client = match self.server.hello(&seat.room, json!({"session": seat.id})).await
            {
                Ok(client) => client,
                Err(code) => return code,
            };
            let answer = client.try_play(action.clone()).await;
            open.borrow_mut().push(client);
            frame_outcome(answer)
        };
        self.repeat(4, play).await;
    }
}

fn outcome(reply: &Reply) -> String {
    reply.json["code"].as_str().map_or(reply.status.to_string(), String::from)
}

fn frame_outcome(frame: Option<Value>) -> String {
    frame.map_or("closed".into(), |frame| frame["code"].as_str().unwrap_or("answered").into())
}
