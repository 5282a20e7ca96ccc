//! The stored formats, as release 0.1.0 wrote them. A failure here means that stored games would
//! break: change the code, and not these texts.

use super::*;
use crate::room::{ReplayBuilder, RoomState, tests::loaded};
use plansza_engine::{Game, PlayerId, Zbieracz};
use serde_json::Value;

const LEVEL: &str = "3\n2\n!;1;E\nM;M;M\n";
/// A game on that level: a move, a save file, the winning move, and a snapshot.
const INPUTS: &str = include_str!("released/inputs.jsonl");
const SAVE_FILE: &str = include_str!("released/save.json");
const SNAPSHOT: &str = include_str!("released/snapshot.json");

/// The state after this many of the released inputs.
fn played(count: usize) -> RoomState<Zbieracz> {
    let mut state = RoomState::enter(1, released_entry(), loaded(LEVEL)).unwrap();
    for line in INPUTS.lines().take(count).skip(1) {
        state.apply_stored(&serde_json::from_str(line).unwrap());
    }
    state
}

/// Keys may have been added since the release, but every released key must keep its value.
#[track_caller]
fn assert_holds(now: &Value, released: &Value) {
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => {
            released.iter().for_each(|(key, value)| assert_holds(&now[key], value));
        }
        (Value::Array(now), Value::Array(released)) if now.len() == released.len() => {
            now.iter().zip(released).for_each(|(now, released)| assert_holds(now, released));
        }
        _ => assert_eq!(now, released),
    }
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn inputs_are_pinned() {
    for released in [
        INPUTS.lines().next().unwrap(),
        r#"{"join":[2,"Bo"]}"#,
        r#"{"leave":2}"#,
        r#"{"back":[1,"tab"]}"#,
        r#"{"away":1}"#,
        r#"{"move":[1,"jump-left"]}"#,
        r#"{"undo":1}"#,
        r#"{"restart":1}"#,
        r#"{"hint":1}"#,
        r#"{"refusal":1}"#,
        r#""tick""#,
        r#""saved""#,
    ] {
        let input: Input<Zbieracz> = serde_json::from_str(released).unwrap();
        assert_holds(&json(&input.json()), &json(released));
    }
}

#[test]
fn requests_are_pinned() {
    let requests = [
        RoomRequest::Saved(1),
        RoomRequest::Remove(PlayerId(2)),
        RoomRequest::Seat(PlayerId(2), "Bo".into()),
        RoomRequest::Close(3),
    ];
    let released = r#"[{"saved":1},{"remove":2},{"seat":[2,"Bo"]},{"close":3}]"#;
    assert_eq!(serde_json::to_string(&requests).unwrap(), released);
}

#[test]
fn the_snapshot_is_pinned() {
    assert_holds(&json(&played(usize::MAX).snapshot().json()), &json(SNAPSHOT));
    let restored = RoomState::<Zbieracz>::restore(Snapshot::read(SNAPSHOT).unwrap(), loaded(LEVEL));
    assert_holds(&json(&restored.unwrap().snapshot().json()), &json(SNAPSHOT));
}

#[test]
fn the_save_file_is_pinned() {
    let levels = vec![SavedLevel { name: "level".into(), pack: None, source: LEVEL.into() }];
    let written = played(3).save_file(PlayerId::HOST, levels).unwrap().bytes();
    assert_holds(&serde_json::from_slice(&written).unwrap(), &json(SAVE_FILE));
    assert!(SaveFile::read(SAVE_FILE.as_bytes()).is_ok());
}

#[test]
fn a_snapshot_from_a_newer_version_is_refused() {
    let snapshot = played(1).snapshot().json();
    for key in ["\"format\":", "\"rules\":"] {
        let newer = snapshot.replacen(key, &format!("{key}9"), 1);
        assert!(Snapshot::<Zbieracz>::read(&newer).is_err_and(|error| error.contains("newer")));
    }
}

/// Taking the diamond puts the stone on the collector's head.
const STONE_LEVEL: &str = "3\n3\n_;K;_\n!;1;E\nM;M;M\n";
/// The host takes it and goes away, and a guest lets a turn pass.
const HOST_GOES_AWAY: [&str; 6] = [
    r#"{"back":[1,"tab"]}"#,
    r#"{"move":[1,"right"]}"#,
    r#"{"join":[2,"Bo"]}"#,
    r#"{"back":[2,"tab"]}"#,
    r#"{"away":1}"#,
    r#"{"move":[2,"wait"]}"#,
];

/// The released first input, which names no version of the rules.
fn released_entry() -> Entry<Zbieracz> {
    let first = serde_json::from_str(INPUTS.lines().next().unwrap()).unwrap();
    let Input::Enter(entry) = first else { unreachable!() };
    *entry
}

fn apply_all(state: &mut RoomState<Zbieracz>, inputs: &[&str]) {
    for input in inputs {
        state.apply(&serde_json::from_str(input).unwrap(), &mut Vec::new()).unwrap();
    }
}

fn stone_has_fallen(state: &RoomState<Zbieracz>) -> bool {
    state.game().reveal(PlayerId::HOST)["board"][1] == "_;K;E"
}

#[test]
fn a_game_keeps_its_rules_through_a_snapshot_taken_at_any_input() {
    for (rules, falls) in [(None, true), (Some(Zbieracz::RULES), false)] {
        for cut in 0..HOST_GOES_AWAY.len() {
            let mut entry = released_entry();
            entry.opening.rules = rules.unwrap_or(entry.opening.rules);
            let mut state = RoomState::enter(1, entry, loaded(STONE_LEVEL)).unwrap();
            apply_all(&mut state, &HOST_GOES_AWAY[..cut]);
            let snapshot = Snapshot::read(&state.snapshot().json()).unwrap();
            let mut state = RoomState::restore(snapshot, loaded(STONE_LEVEL)).unwrap();
            apply_all(&mut state, &HOST_GOES_AWAY[cut..]);
            assert_eq!(stone_has_fallen(&state), falls, "rules {rules:?}, cut at {cut}");
        }
    }
}

#[test]
fn a_released_game_keeps_its_rules_and_its_undo_history_whatever_it_does_next() {
    let level = loaded(STONE_LEVEL);
    let mut state = RoomState::enter(1, released_entry(), level.clone()).unwrap();
    apply_all(&mut state, &[r#"{"back":[1,"tab"]}"#, r#"{"move":[1,"wait"]}"#]);
    // As the first release wrote it.
    let released = state.snapshot().json().replace(r#""rules":1,"carries""#, r#""carries""#);
    assert_eq!(released.matches("rules").count(), 1);
    let load = || RoomState::restore(Snapshot::read(&released).unwrap(), level.clone()).unwrap();

    let (link, luck) = (state.attempt().link, Luck { seed: 0, salt: uuid::Uuid::nil() });
    let file = state.save_file(PlayerId::HOST, Vec::new()).unwrap();
    let restored = file.entry(link, Seat::new(PlayerId::HOST, "".into()), luck).unwrap();
    let enter = |entry| RoomState::enter(1, entry, level.clone()).unwrap();
    for (what, mut state, first) in [
        ("an undo", load(), &[r#"{"undo":1}"#][..]),
        ("a restart", load(), &[r#"{"restart":1}"#]),
        ("a save file", enter(restored), &[]),
        ("the next level", enter(load().entry_to(link, luck)), &[]),
    ] {
        apply_all(&mut state, first);
        apply_all(&mut state, &HOST_GOES_AWAY);
        assert!(stone_has_fallen(&state), "after {what}");
    }
}

#[test]
fn a_released_replay_shows_what_happened_under_its_rules() {
    let state = RoomState::enter(1, released_entry(), loaded(STONE_LEVEL)).unwrap();
    let mut replay = ReplayBuilder::new(state, PlayerId::HOST, 0..10);
    for input in HOST_GOES_AWAY {
        replay.apply(&serde_json::from_str(input).unwrap()).unwrap();
    }
    let fall = serde_json::json!({"type": "fall", "thing": "K", "from": [2, 1], "to": [2, 2]});
    assert_eq!(json(replay.finish().1.last().unwrap().get())["events"][0], fall);
}
