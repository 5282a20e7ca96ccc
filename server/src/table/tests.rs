//! Laws of the table, over seeded random play in both games.

use super::*;
use crate::library::{Checked, Name};
use plansza_engine::{Osadnik, Zbieracz};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

const CAVE: &str = "9\n7\n_;_;_;Y;_;K;_;Y;_\n_;_;_;_;_;3;_;_;_\n_;N(6);_;_;_;_;_;_;_\n_;_;_;_;_;_;_;_;_\n\
    4;!;I;_;B;D;X;T(2,1);Z\nM;M;S;S;M;S;M;M;M\nM;M;_;M;M;M;M;M;M\n";
const GLADE: &str = "3;2\nT;D;W\nP;T;D\n1;1 40\nS 1;1\nP 1;1\nSk 2;2\nWi 1;2 5 q=3\nKr 1;1\n";

fn loaded<G: Game>(file: &'static str) -> Arc<Loaded<G>> {
    let checked = Checked::new(Name::new("level").unwrap(), file.into()).unwrap();
    Loaded::parse(checked.info, file.as_bytes()).unwrap().into()
}

/// An input that a room might take next. Moves come from the offers, in a game that has them.
fn random_input<G: Game>(table: &Table<G>, dice: &mut StdRng, guests: bool) -> Input<G> {
    let seat = table.seats().choose(dice).unwrap();
    let player = seat.player;
    match dice.random_range(0..100) {
        _ if !seat.here => Input::Back(player, "tab".into()),
        0..3 => Input::Away(player),
        3..5 if guests && table.seats().len() < 4 => {
            Input::Join(PlayerId(table.last_input() as u32 + 1), "guest".into())
        }
        5 if player != table.host() => Input::Leave(player),
        6..8 => Input::Restart(player),
        8..16 => Input::Undo(player),
        16..40 if table.opening().clock == Clock::Realtime => Input::Tick,
        _ => {
            let offers = json!(table.game().view(player))["you"]["offers"].clone();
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
        let (mut dice, mut table) =
            (StdRng::seed_from_u64(seed), Table::rehearsal(level.clone(), seed));
        if seed % 3 == 2 {
            let opening = Opening::new(table.opening().link, Clock::Realtime);
            let entry = Entry { seed, ..Entry::new(opening, table.seats().into()) };
            table = Table::enter(1, entry, level.clone()).unwrap();
        }
        for _ in 0..10 {
            let (snapshot, mut journal) = (table.snapshot(), Vec::new());
            for _ in 0..dice.random_range(1..60) {
                let (input, before) =
                    (random_input(&table, &mut dice, seed % 3 > 0), table.snapshot());
                match table.apply(&input, &mut Vec::new()) {
                    Ok(()) => journal.push(input.json()),
                    Err(_) => assert!(
                        table.snapshot() == before,
                        "seed {seed}: denying {} changed the table",
                        input.json()
                    ),
                }
            }
            let mut reloaded =
                Table::<G>::read_snapshot(&snapshot).unwrap().restore(level.clone()).unwrap();
            Input::read_all(&journal).unwrap().iter().for_each(|input| reloaded.catch_up(input));
            assert_eq!(
                String::from_utf8(reloaded.snapshot()),
                String::from_utf8(table.snapshot()),
                "seed {seed}"
            );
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

fn undo_restores_the_very_world<G: Game>(file: &'static str) {
    for seed in 0..8 {
        let (mut dice, mut table) =
            (StdRng::seed_from_u64(seed), Table::rehearsal(loaded::<G>(file), seed));
        let mut earlier = Vec::new();
        for _ in 0..500 {
            let (input, before) =
                (random_input(&table, &mut dice, false), table.world.save().to_string());
            match (table.apply(&input, &mut Vec::new()), input) {
                (Ok(()), Input::Move(..) | Input::Restart(_)) => earlier.push(before),
                (Ok(()), Input::Undo(_)) => {
                    assert_eq!(Some(table.world.save().to_string()), earlier.pop(), "seed {seed}")
                }
                (Err(_), Input::Undo(_)) => assert!(earlier.is_empty(), "seed {seed}"),
                _ => {}
            }
        }
    }
}

#[test]
fn in_zbieracz_undo_restores_the_very_world() {
    undo_restores_the_very_world::<Zbieracz>(CAVE);
}

#[test]
fn in_osadnik_undo_restores_the_very_world() {
    undo_restores_the_very_world::<Osadnik>(GLADE);
}

#[test]
fn a_snapshot_from_a_newer_version_is_not_guessed_at() {
    let snapshot =
        String::from_utf8(Table::rehearsal(loaded::<Zbieracz>(CAVE), 0).snapshot()).unwrap();
    for key in ["\"format\":", "\"rules\":"] {
        let newer = snapshot.replacen(key, &format!("{key}9"), 1);
        assert!(
            Table::<Zbieracz>::read_snapshot(newer.as_bytes())
                .is_err_and(|why| why.contains("newer"))
        );
    }
}
