//! A year with friends.

use super::*;
use crate::play::ME;
use plansza_engine::Status;

/// Two friends, of whom the first has just starved.
fn with_one_down() -> Play {
    let mut play = meadow("gentle", &[]).feeling("food", 0.0).feeling("health", 0.5).with_friend();
    assert!(play.does("wait wait").saw("collapsed"));
    play
}

#[test]
fn with_n_settlers_present_a_turn_passes_every_n_moves() {
    let mut play = meadow("gentle", &[]).with_friend();
    play.world.game.join(PlayerId(3), Default::default());
    assert_eq!(play.does(&"wait ".repeat(8)).turn(), 2);
    assert_eq!(play.by(FRIEND).does("go-up").turn(), 3);
    play.world.game.away(ME);
    assert_eq!(play.does("wait wait wait wait").turn(), 5);
}

#[test]
fn the_night_is_skipped_when_all_who_are_present_sleep() {
    let mut play = meadow("gentle", &[HOUSE]).at_turn(NIGHT).with_friend();
    assert_eq!(play.does("sleep").turn(), NIGHT);
    assert_eq!(play.view()["resting"], json!([{"player": 1, "state": "asleep"}]));
    assert_eq!(play.clone().by(FRIEND).does("sleep").turn(), 200);

    let mut play = meadow("gentle", &[HOUSE]).at_turn(NIGHT).with_friend();
    play.world.game.away(FRIEND);
    assert_eq!(play.does("sleep").turn(), 200);
}

#[test]
fn in_real_time_too_the_night_is_skipped() {
    let mut play = Play::new(&meadow_file("gentle", &[HOUSE]), Clock::Realtime).at_turn(NIGHT);
    play.does("sleep").world.tick(&mut Vec::new());
    assert_eq!(play.turn(), 200);
}

#[test]
fn one_who_is_away_neither_hungers_nor_freezes_nor_is_bitten() {
    let mut play = meadow("gentle", &[]).at_turn(141).meeting("wolf", [11, 7]).with_friend();
    play.world.game.away(FRIEND);
    assert!(count(&play.waits(20), "bitten") > 0);
    let meters = ["health", "food", "warmth"].map(|meter| play.by(FRIEND).meter(meter));
    assert_eq!(meters, [100.0, 80.0, 100.0]);
}

#[test]
fn one_who_has_collapsed_can_only_wait_until_a_friend_revives_him() {
    let mut play = with_one_down();
    assert_eq!(play.view()["resting"], json!([{"player": 1, "state": "down", "cause": "hunger"}]));
    assert_eq!(play.refusal(json!({"do": "go", "dir": "up"})), "collapsed");
    assert_eq!(play.by(FRIEND).does("go-up").refusal(json!({"do": "revive"})), "nobody-down");
    assert!(play.does("go-down revive").saw("revived"));
    assert_eq!((play.meter("health"), play.by(ME).meter("health")), (70.0, 30.0));
    assert!(play.meter("food") > 39.0, "the friend shares what he has eaten");
    play.does("go-up");
}

#[test]
fn the_level_is_lost_when_all_are_down() {
    let mut play = with_one_down();
    assert_eq!(play.world.game.status(), Status::Playing);
    assert_eq!(count(&play.clone().waits(1000), "lost"), 1);
    play.world.game.leave(FRIEND);
    assert_eq!(play.world.game.status(), Status::Lost);
}

#[test]
fn company_draws_more_animals() {
    let wolves = |play: Play| number(&play.view()["year"]["wolves"]);
    assert_eq!([meadow("13", &[]), meadow("13", &[]).with_friend()].map(wolves), [2.0, 3.0]);
}

#[test]
fn one_who_is_away_does_not_see_the_spring_for_one_who_is_down() {
    let mut play = with_one_down().at_turn(3190);
    assert_eq!(count(&play.clone().waits(20), "spring"), 1);
    play.world.game.away(FRIEND);
    assert_eq!((count(&play.waits(20), "spring"), play.turn()), (0, 3210));
}
