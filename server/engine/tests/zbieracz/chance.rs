//! How often bombs explode on landing.

use crate::pictures::{HOST, level};
use plansza_engine::{Game, Zbieracz, run};

/// Out of 3,000 games, which puts the standard deviation at 27.
fn explosions(picture: &str, moves: &str) -> usize {
    let level = level(picture);
    let ends =
        (0..3000).map(|seed| run::<Zbieracz>(level.clone(), moves, seed).unwrap().reveal(HOST));
    ends.filter(|end| !end["board"].to_string().contains('B')).count()
}

#[test]
fn a_fallen_bomb_explodes_one_time_in_two() {
    assert!(explosions("! M B; M M _; M M M", ".").abs_diff(1500) < 90);
}

#[test]
fn a_bombers_bomb_explodes_one_time_in_three() {
    assert!(explosions("! M Y; M M _; M M _; M M M", "..........").abs_diff(1000) < 90);
}

#[test]
fn a_bombers_bomb_with_nowhere_to_fall_never_explodes() {
    assert_eq!(explosions("! M Y; M M _; M M M", ".........."), 0);
}

#[test]
fn a_bombers_bomb_is_an_ordinary_one_afterwards() {
    let picture = "M Y M; ! _ _; M M _; M M M";
    assert!(explosions(picture, "..........r").abs_diff(1500) < 90);
}
