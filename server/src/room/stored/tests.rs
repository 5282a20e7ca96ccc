//! The stored formats, as release 0.1.0 wrote them. A failure here means that stored games would
//! break: change the code, and not these texts.

use super::*;
use crate::room::{RoomState, tests::loaded};
use plansza_engine::{PlayerId, Zbieracz};
use serde_json::Value;

const LEVEL: &str = "3\n2\n!;1;E\nM;M;M\n";
/// A game on that level: a move, a save file, the winning move, and a snapshot.
const INPUTS: &str = include_str!("released/inputs.jsonl");
const SAVE_FILE: &str = include_str!("released/save.json");
const SNAPSHOT: &str = include_str!("released/snapshot.json");

/// The state after this many of the released inputs.
fn played(count: usize) -> RoomState<Zbieracz> {
    let mut inputs = INPUTS.lines().take(count).map(|line| serde_json::from_str(line).unwrap());
    let Some(Input::Enter(entry)) = inputs.next() else { unreachable!() };
    let mut state = RoomState::enter(1, *entry, loaded(LEVEL)).unwrap();
    inputs.for_each(|input| state.apply_stored(&input));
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
    let levels = vec![SavedLevel { name: "level".into(), source: LEVEL.into() }];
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
