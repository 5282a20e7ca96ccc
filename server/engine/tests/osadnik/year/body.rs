//! Hunger, cold, houses and sleep.

use super::*;
use plansza_engine::Status;

#[test]
fn hunger_is_announced_and_then_kills() {
    let mut play = meadow("gentle", &[HOUSE]).with_fire([11, 8], 1000);
    let events = play.waits(1000);
    assert_eq!(story(&events, "warned", "danger"), "201 hungry, 320 starving, 460 weak");
    assert_eq!(story(&events, "lost", "cause"), "519 hunger");
    assert_eq!(
        (play.world.game.status(), text(&play.view()["year"]["cause"])),
        (Status::Lost, "hunger")
    );
}

#[test]
fn cold_is_announced_and_then_kills() {
    let mut play = meadow("13", &[]).at_turn(101).feeling("health", 50.0).feeling("warmth", 50.0);
    let events = play.waits(99);
    let warnings = events.iter().filter(|it| it["type"] == "warned").map(|it| text(&it["danger"]));
    assert_eq!(warnings.collect::<Vec<_>>(), ["cold", "freezing", "weak"]);
    assert!(story(&events, "lost", "cause").ends_with(" cold"));
}

#[test]
fn he_heals_only_while_he_is_fed_and_warm() {
    let hurt = meadow("gentle", &[]).feeling("health", 50.0);
    let healing = |mut play: Play| play.gain("health", "wait");
    let plays = [hurt.clone(), hurt.clone().feeling("food", 20.0), hurt.feeling("warmth", 20.0)];
    assert_eq!(plays.map(healing), [0.1, 0.0, 0.0]);
}

#[test]
fn a_fire_warms_those_beside_it_and_a_house_keeps_the_cold_out() {
    let night = |things| meadow("gentle", things).at_turn(NIGHT).feeling("warmth", 50.0);
    for (mut play, shelter, gain) in [
        (night(&[]), "open", -1.8),
        (night(&[]).with_fire([12, 9], 9), "fire", 1.2),
        (night(&[]).with_fire([13, 8], 9), "open", -1.8),
        (night(&[HOUSE]), "house", -0.45),
        (night(&[HOUSE]).with_fire([10, 8], 9), "house", -0.45),
        (night(&[HOUSE]).with_fire([12, 9], 9), "warm-house", 2.55),
    ] {
        assert_eq!(
            (play.gain("warmth", "wait"), text(&play.you()["body"]["shelter"])),
            (gain, shelter)
        );
    }
    assert_eq!(night(&["Kz"]).gain("warmth", "take-coat"), -1.08);
}

#[test]
fn a_house_needs_a_quarter_of_the_wood() {
    let burning = |things| {
        let mut play = meadow("gentle", things).with_fire([11, 8], 10);
        play.does("feed-log:2").view()["fires"][0]["until"].take()
    };
    assert_eq!([burning(&["Pn"]), burning(&["Pn", HOUSE])], [10 + 10, 10 + 40]);
}

#[test]
fn he_sleeps_through_the_night_but_only_in_a_house() {
    let sleep = || json!({"do": "sleep"});
    let one_cell = "Sc 11;8 up\nSc 11;8 left\nSc 11;8 right\nBr 11;8 down";
    for walls in ["", one_cell, &HOUSE.replace("Sc", "Pl")] {
        let things = [walls];
        let things = if walls.is_empty() { &[][..] } else { &things };
        assert_eq!(meadow("gentle", things).at_turn(NIGHT).refusal(sleep()), "needs-house");
    }
    assert_eq!(meadow("gentle", &[HOUSE]).refusal(sleep()), "not-night");

    let mut play = meadow("gentle", &[HOUSE]).at_turn(120);
    assert_eq!(play.gain("food", "sleep"), -80.0 * 0.125);
    assert!(play.turn() == 200 && play.saw("woke") && play.has_earned("dawn"));
}

#[test]
fn the_cold_wakes_a_sleeper_before_it_harms_him() {
    let mut play = meadow("gentle", &[HOUSE]).at_turn(140).feeling("warmth", 39.0);
    assert_eq!(play.gain("health", "sleep"), 0.0);
    assert!(play.turn() == 161 && play.saw("warned") && play.saw("woke"));
}

#[test]
fn an_elixir_of_healing_restores_health_and_warmth() {
    let hurt = meadow("gentle", &["El"]).feeling("health", 10.0).feeling("warmth", 10.0);
    assert_eq!(hurt.clone().gain("health", "drink-healing"), 70.1);
    assert_eq!(hurt.clone().gain("warmth", "drink-healing"), 31.0);
}
