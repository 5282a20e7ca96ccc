//! What a puzzle shows and other levels keep secret.

use crate::pictures::{Play, parse};
use plansza_engine::Clock;
use serde_json::{Value, json};

fn puzzle(comment: &str, rows: &[&str]) -> Play {
    let (width, height) = (rows[0].split(' ').count(), rows.len());
    let file = format!("{comment}\n{width}\n{height}\n{}\n\"\"", rows.join("\n").replace(' ', ";"));
    Play::new(parse(file).unwrap().into(), Clock::Turns, 1)
}

const FREE: &str = "# undo: free";

#[test]
fn a_teleport_shows_its_target_and_whether_that_is_open() {
    let mut play = puzzle(FREE, &["T(3,1) ! K _ _ N(T(1,1))", "M M M M M M"]);
    assert_eq!(play.view(1)["links"], json!([{"from": [1, 1], "to": [3, 1], "works": false}]));
    assert_eq!(play.moves(1, "r").view(1)["links"][0]["works"], true);
}

#[test]
fn a_detonator_shows_the_bombs_within_its_reach() {
    let mut play = puzzle(FREE, &["D _ _ _ B !", "M M M M M M"]);
    assert_eq!(play.view(1)["links"], Value::Null);
    let links = json!([{"from": [1, 1], "to": [4, 1], "works": true}]);
    assert_eq!(play.moves(1, "l").view(1)["links"], links);
}

#[test]
fn regrowth_counts_down_and_waits_for_its_cell() {
    let mut play = puzzle(FREE, &["_ _ ! I S", "M M M M M"]);
    assert_eq!(play.moves(1, "rll..").view(1)["coming"], Value::Null);
    assert_eq!(play.moves(1, ".").view(1)["coming"], json!([[4, 1, "I", 20], [5, 1, "S", 20]]));
    assert_eq!(play.moves(1, "rr 17.").view(1)["coming"], json!([[4, 1, "I", 1], [5, 1, "S", 1]]));
    assert_eq!(play.moves(1, ".").view(1)["coming"], json!([[4, 1, "I", 0]]));
    assert_eq!(play.moves(1, "l").view(1)["coming"], Value::Null);
    assert_eq!(play.row(1), "_ _ _ I S");
}

#[test]
fn a_bomber_counts_down_to_his_bomb() {
    let mut play = puzzle(FREE, &["Y _ _", "_ _ !", "M M M"]);
    assert_eq!(play.view(1)["coming"], json!([[1, 2, "B", 10]]));
    assert_eq!(play.moves(1, "9.").view(1)["coming"], json!([[1, 2, "B", 1]]));
    assert_eq!(play.moves(1, ".").view(1)["coming"], Value::Null);
    assert_eq!(play.row(2), "B _ _");
}

#[test]
fn other_levels_keep_their_secrets() {
    let narrow = ["Y _ _", "_ T(1,2) !", "M M M"].map(String::from);
    let wide = narrow.clone().map(|row| row + &" M".repeat(14));
    for (comment, rows, shows) in
        [(FREE, &narrow, true), ("", &narrow, false), (FREE, &wide, false)]
    {
        let view = puzzle(comment, &rows.each_ref().map(String::as_str)).view(1);
        assert_eq!([view.get("links").is_some(), view.get("coming").is_some()], [shows; 2]);
    }
}
