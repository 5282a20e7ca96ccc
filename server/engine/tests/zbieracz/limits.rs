//! Boards made to be as much work as possible.

use crate::pictures::{HOST, Play, painted};
use plansza_engine::Game;
use serde_json::json;

#[test]
fn a_long_chain_needs_no_stack_and_is_saved_in_a_few_runs() {
    let mut play = Play::alone(&painted(1000, 100, |column, row| {
        match (column, row) {
            (1, 1) => "!",
            (2, 1) => "D",
            (1..=3, 1 | 2) | (_, 100) => "M",
            _ => "B",
        }
        .into()
    }));
    assert!(play.moves(1, "r").world.game.is_heavy());
    assert!(!play.world.game.reveal(HOST)["board"].to_string().contains('B'));
    assert_eq!(json!(play.world.game.save())["cells"].as_array().unwrap().len(), 2);
}

#[test]
fn an_ordinary_game_is_not_heavy() {
    assert!(!Play::alone("! K B Z; M M M M").moves(1, ".").world.game.is_heavy());
}

#[test]
fn only_64_teleports_work_in_a_turn() {
    let chain = |first: &'static str, other: &'static str| {
        painted(100, 2, move |column, row| match (column, row) {
            (1, 1) => first.into(),
            (99, 1) => "M".into(),
            (100, 1) => other.into(),
            (_, 1) => format!("T({},1)", column + 1),
            _ => "M".into(),
        })
    };
    assert_eq!(Play::alone(&chain("!", "_")).moves(1, "r").you(1, "at"), json!([66, 1]));
    let trolls =
        Play::alone(&chain("X", "!")).moves(1, ".").world.game.reveal(HOST)["trolls"].clone();
    assert_eq!(trolls, json!([[66, 1, "X"]]));
}

#[test]
fn things_that_follow_one_another_down_a_shaft_pile_up() {
    let mut play = Play::alone(&painted(2, 90, |column, row| {
        match (column, row) {
            (1, 1) => "!",
            (1, _) | (_, 90) => "M",
            (_, 1 | 5 | 30) => "K",
            (_, 3) => "Z",
            _ => "_",
        }
        .into()
    }));
    play.moves(1, ".");
    assert_eq!([86, 87, 88, 89].map(|row| play.row(row)), ["M _", "M K", "M K", "M K"]);
    assert_eq!(play.world.game.reveal(HOST)["trolls"], json!([]));
}
