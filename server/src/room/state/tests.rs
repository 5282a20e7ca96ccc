//! Laws of a room's state, over seeded random play in both games.

use super::*;
use crate::room::{
    stored::{Snapshot, write_world},
    tests::{CAVE, GLADE, loaded},
};
use plansza_engine::{Osadnik, Zbieracz};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

/// An input that a room might take next. Moves come from the offers, in a game that has them.
fn random_input<G: Game>(state: &RoomState<G>, dice: &mut StdRng, guests: bool) -> Input<G> {
    let seat = state.seats().choose(dice).unwrap();
    let player = seat.player;
    match dice.random_range(0..100) {
        0..50 if !seat.here && !seat.long_away => Input::LongAway(player),
        _ if !seat.here => Input::Back(player, "tab".into()),
        0..3 => Input::Away(player),
        3..5 if guests && state.seats().len() < 4 => {
            Input::Join(PlayerId(state.last_input() as u32 + 1), "guest".into())
        }
        5 if state.seats().len() > 1 => Input::Leave(player),
        6..8 => Input::Restart(player),
        8..16 => Input::Undo(player),
        16..40 if state.attempt().clock == Clock::Realtime => Input::Tick,
        _ => {
            let offers = json!(state.game().view(player))["you"]["offers"].clone();
            let moves: Vec<Value> = match offers.as_array() {
                Some(offers) => {
                    offers.iter().filter_map(|offer| offer.get("move").cloned()).collect()
                }
                None => ["left", "right", "jump", "jump-left", "jump-right", "wait"]
                    .map(Value::from)
                    .into(),
            };
            Input::Move(
                player,
                serde_json::from_value(moves.choose(dice).unwrap().clone()).unwrap(),
            )
        }
    }
}

fn snapshot_and_journal_give_the_next_snapshot<G: Game>(file: &'static str) {
    let level = loaded::<G>(file);
    for seed in 0..12 {
        let (mut dice, mut state) =
            (StdRng::seed_from_u64(seed), RoomState::solo(level.clone(), seed));
        if seed % 3 == 2 {
            let (link, host) = (state.attempt.link, (&state.seats[0]).into());
            let entry = Entry::first(link, Clock::Realtime, host, Luck { seed, salt: Uuid::nil() });
            state = RoomState::enter(1, entry, level.clone()).unwrap();
        }
        for _ in 0..10 {
            let (snapshot, mut journal) = (state.snapshot().json(), Vec::new());
            for _ in 0..dice.random_range(1..60) {
                let (input, before) =
                    (random_input(&state, &mut dice, seed % 3 > 0), state.snapshot().json());
                match state.apply(&input, &mut Vec::new()) {
                    Ok(()) => journal.push(input.json()),
                    Err(_) => assert!(
                        state.snapshot().json() == before,
                        "seed {seed}: denying {} changed the state",
                        input.json()
                    ),
                }
            }
            let mut reloaded =
                RoomState::<G>::restore(Snapshot::read(&snapshot).unwrap(), level.clone()).unwrap();
            Input::read_all(&journal)
                .unwrap()
                .iter()
                .for_each(|input| reloaded.apply_stored(input));
            assert_eq!(reloaded.snapshot().json(), state.snapshot().json(), "seed {seed}");
        }
    }
}

#[test]
fn in_zbieracz_snapshot_and_journal_give_the_next_snapshot() {
    snapshot_and_journal_give_the_next_snapshot::<Zbieracz>(CAVE);
}

#[test]
fn in_osadnik_snapshot_and_journal_give_the_next_snapshot() {
    snapshot_and_journal_give_the_next_snapshot::<Osadnik>(GLADE);
}

fn undo_restores_the_same_world<G: Game>(file: &'static str) {
    for seed in 0..8 {
        let (mut dice, mut state) =
            (StdRng::seed_from_u64(seed), RoomState::solo(loaded::<G>(file), seed));
        let mut earlier = Vec::new();
        for _ in 0..500 {
            let (input, before) =
                (random_input(&state, &mut dice, false), write_world(&state.world).to_string());
            match (state.apply(&input, &mut Vec::new()), input) {
                (Ok(()), Input::Move(..) | Input::Restart(_)) => earlier.push(before),
                (Ok(()), Input::Undo(_)) => {
                    assert_eq!(
                        Some(write_world(&state.world).to_string()),
                        earlier.pop(),
                        "seed {seed}"
                    )
                }
                (Err(_), Input::Undo(_)) => assert!(earlier.is_empty(), "seed {seed}"),
                _ => {}
            }
        }
    }
}

#[test]
fn in_zbieracz_undo_restores_the_same_world() {
    undo_restores_the_same_world::<Zbieracz>(CAVE);
}

#[test]
fn in_osadnik_undo_restores_the_same_world() {
    undo_restores_the_same_world::<Osadnik>(GLADE);
}
