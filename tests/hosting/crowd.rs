//! Players who keep moving through whatever befalls the servers, and check every frame.
//!
//! Each walks a random line in the corridor, so he knows where every turn must find him.

use crate::harness::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::json;
use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};
use tokio::{task::JoinHandle, time::sleep};

pub const ROOMS: usize = 16;
const IN_FLIGHT: usize = 3;
/// Between one player's moves, which bounds the load.
const PAUSE: Duration = Duration::from_millis(20);
const START: i64 = 3;
const EXIT: i64 = 8;

pub struct Crowd {
    pub seats: Vec<Seat>,
    players: Vec<(Arc<AtomicUsize>, JoinHandle<Player>)>,
    going_home: Arc<AtomicBool>,
}

pub struct Player {
    seat: Seat,
    /// His column after each move that he has sent, the start first.
    line: Vec<i64>,
    /// How many of those moves have been answered.
    answered: Arc<AtomicUsize>,
    whim: StdRng,
}

impl Crowd {
    /// Starts the games at `desk`, and returns once all are being played through `front`.
    pub async fn gather(desk: &Api, front: &Api) -> Self {
        desk.upload("level", &corridor()).await;
        let mut crowd = Self { seats: Vec::new(), players: Vec::new(), going_home: Arc::default() };
        for seed in 0..ROOMS as u64 {
            let seat = desk.seat(json!({"level": "level"})).await;
            let (answered, whim) = (Arc::<AtomicUsize>::default(), StdRng::seed_from_u64(seed));
            crowd.seats.push(seat.clone());
            let player = Player { seat, line: vec![START], answered: answered.clone(), whim };
            let play = player.play(front.clone(), crowd.going_home.clone());
            crowd.players.push((answered, tokio::spawn(play)));
        }
        crowd.plays_on().await;
        crowd
    }

    pub fn answered(&self) -> Vec<usize> {
        self.players.iter().map(|(answered, _)| answered.load(Relaxed)).collect()
    }

    /// Waits until everyone has had more answers than could have been on their way.
    pub async fn plays_on(&self) {
        let before = self.answered();
        eventually("everyone played on", async || {
            assert!(!self.players.iter().any(|(_, task)| task.is_finished()), "a player failed");
            let goes_on = |(now, before): (usize, &usize)| now > before + 5 * IN_FLIGHT;
            self.answered().into_iter().zip(&before).all(goes_on).then_some(())
        })
        .await;
    }

    /// Everyone walks to the exit. Then the replays, which `archive` makes of the stored inputs,
    /// must show just the lines that were walked.
    pub async fn has_one_history(self, archive: &Api) {
        self.going_home.store(true, Relaxed);
        for (_, task) in self.players {
            let player = tokio::time::timeout(PATIENCE, task).await.unwrap().unwrap();
            assert_eq!(replayed_line(archive, &player.seat).await, player.line);
        }
    }
}

impl Player {
    async fn play(mut self, front: Api, going_home: Arc<AtomicBool>) -> Self {
        while self.line[self.answered.load(Relaxed)] != EXIT {
            let hello = json!({"session": self.seat.id});
            match front.hello(&self.seat.room, hello).await {
                Ok(client) => self.play_on(client, &going_home).await,
                Err(code) => assert!(is_passing(&code), "{code}"),
            }
            sleep(5 * PAUSE).await;
        }
        self
    }

    /// Until the socket closes, or the game is won.
    async fn play_on(&mut self, mut client: Client, going_home: &AtomicBool) {
        let (mut answered, made) = (self.answered.load(Relaxed), client.seq as usize);
        assert!(made >= answered, "{answered} moves were answered, and only {made} are left");
        self.check(&client, made);
        // He resends blindly, so the moves that were made but not answered are duplicates.
        let mut sent = answered;
        while self.line[answered] != EXIT {
            while sent < answered + IN_FLIGHT && self.line[sent] != EXIT {
                sent += 1;
                let action = self.action(sent, going_home.load(Relaxed));
                client.send(json!({"type": "move", "seq": sent, "move": action})).await;
            }
            let is_answer =
                |frame: &serde_json::Value| frame["ack"].is_u64() || frame["type"] == "error";
            let Some(answer) = client.try_until(is_answer).await else { return };
            if answer["type"] == "error" {
                return assert!(is_passing(answer["code"].as_str().unwrap()), "{answer}");
            }
            answered += 1;
            assert_eq!(answer["ack"], answered);
            assert_eq!(answer["code"].as_str(), (answered <= made).then_some("duplicate"));
            self.check(&client, answered.max(made));
            self.answered.store(answered, Relaxed);
            sleep(PAUSE).await;
        }
    }

    /// The move with this `seq`, which is chosen when it is first sent.
    fn action(&mut self, seq: usize, going_home: bool) -> &'static str {
        let from = self.line[seq - 1];
        if seq == self.line.len() {
            let stroll = (from + self.whim.random_range(-1..=1)).clamp(1, EXIT - 1);
            self.line.push(if going_home { from + 1 } else { stroll });
        }
        ["left", "wait", "right"][(self.line[seq] - from + 1) as usize]
    }

    #[track_caller]
    fn check(&self, client: &Client, moves: usize) {
        assert_eq!(client.view["turn"], moves);
        assert_eq!(client.view["you"]["at"][0], self.line[moves]);
    }
}

/// Whether a client should come back after this.
fn is_passing(trouble: &str) -> bool {
    ["no connection", "no answer", "moved", "not-saved", "unavailable", "shutting-down"]
        .contains(&trouble)
}

/// The player's column at each turn of his only replay.
async fn replayed_line(archive: &Api, seat: &Seat) -> Vec<i64> {
    let finished = archive.session(seat).await["finished"].take();
    assert_eq!(finished.as_array().unwrap().len(), 1);
    let path = format!("/api/replays/{}", finished[0]["replay"].as_str().unwrap());
    let (mut line, mut column, mut from) = (BTreeMap::new(), 0, 0);
    loop {
        let range = archive.get(&format!("{path}?from={from}&count=1000")).await.expect(200);
        for frame in range["frames"].as_array().unwrap() {
            column = frame["you"]["at"][0].as_i64().unwrap_or(column);
            line.extend(frame["turn"].as_u64().map(|turn| (turn, column)));
            from += 1;
        }
        if range["total"] == from {
            return line.into_values().collect();
        }
    }
}
