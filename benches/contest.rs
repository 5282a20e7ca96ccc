//! A large contest, on loopback: `cargo bench --bench contest`.
//!
//! Each entrant follows the standings, and makes two moves a second. He wins every 15 to 25 seconds,
//! each time another level, so the standings never rest.

#[path = "../tests/server/harness/mod.rs"]
#[allow(unused_imports, reason = "the tests use more of the harness")]
mod harness;

use futures_util::future::join_all;
use harness::*;
use serde_json::{Value, json};
use std::{collections::HashMap, time::Duration};
use tokio::time::{Instant, interval_at, timeout_at};

const LEVELS: usize = 3;
/// The steps from the start to the exit.
const STEPS: usize = 30;
const BETWEEN_MOVES: Duration = Duration::from_millis(500);
/// Long enough for the slowest to win every level.
const FOLLOWED_FOR: Duration = Duration::from_secs(85);

/// When each entrant's count of won levels was first known.
type Wins = HashMap<(String, u64), Instant>;

#[tokio::main]
async fn main() {
    contest(200, &[]).await;
    contest(1000, &["--no-rate-limits"]).await;
}

async fn contest(entrants: usize, flags: &[&str]) {
    let server = Server::with(flags).await;
    let corridor = [format!("!{}E", "_".repeat(STEPS - 1)), "M".repeat(STEPS + 1)];
    let mut levels = Vec::new();
    for name in (1..=LEVELS).map(|number| number.to_string()) {
        server.upload(&name, &level(&[&corridor[0], &corridor[1]], "")).await;
        levels.push(json!({"name": name}));
    }
    let organiser = server.profile("").await;
    let wish = json!({"levels": levels, "seconds": 600});
    let code = organiser.send("POST", "/api/contests", wish).await.expect(201)["code"].take();
    let path = format!("/api/contests/{}", code.as_str().unwrap());
    let mut pupils = Vec::new();
    for name in (0..entrants).map(|number| format!("Pupil {number}")) {
        let pupil = server.profile(&name).await;
        pupil.send("POST", &format!("{path}/entrants"), "").await.expect(201);
        pupils.push((name, pupil));
    }

    organiser.send("POST", &format!("{path}/start"), json!({"countdown": 0})).await.expect(200);
    let end = Instant::now() + FOLLOWED_FOR;
    let events = format!("{path}/events");
    let hers = tokio::spawn(follow(organiser.events(&events).await, end, Some("standings")));
    let (mut players, mut followers) = (Vec::new(), Vec::new());
    for (number, (name, pupil)) in pupils.into_iter().enumerate() {
        // Reading all the JSON here would take the processor from the server.
        let read = (number % 50 == 0).then_some("you");
        followers.push(tokio::spawn(follow(pupil.events(&events).await, end, read)));
        players.push(tokio::spawn(play(pupil, name, code.clone(), number)));
    }

    let (mut moves, mut won, mut theirs) = (Vec::new(), Wins::new(), Wins::new());
    for (waits, wins) in join_all(players).await.into_iter().map(Result::unwrap) {
        moves.extend(waits);
        won.extend(wins);
    }
    theirs.extend(join_all(followers).await.into_iter().flat_map(Result::unwrap));
    let hers = hers.await.unwrap();
    assert_eq!(hers.len(), won.len(), "the organiser sees every win");
    let delays = |seen: Wins| seen.iter().map(|(win, at)| *at - won[win]).collect();
    println!("{entrants} entrants {flags:?}");
    report("moves", moves);
    report("wins on the organiser's page", delays(hers));
    report("wins on the entrant's page", delays(theirs));
}

/// Wins each level once. Gives the time that each move's answer took.
async fn play(pupil: Api, name: String, code: Value, number: usize) -> (Vec<Duration>, Wins) {
    let (mut waits, mut wins) = (Vec::new(), Wins::new());
    let phase = BETWEEN_MOVES.mul_f64((number % 97) as f64 / 97.0);
    for level in 1..=LEVELS {
        let (_, mut player) = pupil.start_game(json!({"contest": code, "number": level})).await;
        let mut pace = interval_at(Instant::now() + phase, BETWEEN_MOVES);
        for action in [vec!["wait"; number * level % 21], vec!["right"; STEPS]].concat() {
            pace.tick().await;
            let sent = Instant::now();
            assert_eq!(player.play(action).await["type"], "diff");
            waits.push(sent.elapsed());
        }
        wins.insert((name.clone(), level as u64), Instant::now());
    }
    (waits, wins)
}

/// Takes all events until `end`, and notes the wins under the key `read`.
async fn follow(mut events: Events, end: Instant, read: Option<&str>) -> Wins {
    let mut wins = Wins::new();
    while let Ok(Some(text)) = timeout_at(end, events.next_text()).await {
        let (Some(key), now) = (read, Instant::now()) else { continue };
        let part = serde_json::from_str::<Value>(&text).unwrap()[key].take();
        for row in part.as_array().map_or(std::slice::from_ref(&part), Vec::as_slice) {
            for won in 1..=row["won"].as_u64().unwrap() {
                wins.entry((row["nickname"].as_str().unwrap().into(), won)).or_insert(now);
            }
        }
    }
    wins
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let [p50, p99, most] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("  {} {what}: p50 {p50:.1?}, p99 {p99:.1?}, at most {most:.1?}", times.len());
}
