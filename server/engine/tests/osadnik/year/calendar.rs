//! Days, seasons and the spring.

use super::*;
use plansza_engine::Status;

#[test]
fn a_year_has_four_seasons_of_four_days_and_winter_has_the_longest_nights() {
    for (day, season, night) in [
        (1, "spring", 60),
        (4, "spring", 60),
        (5, "summer", 40),
        (9, "autumn", 70),
        (13, "winter", 100),
    ] {
        let today = meadow(&day.to_string(), &[]).view()["year"].take();
        assert_eq!((&today["day"], text(&today["season"])), (&json!(day), season));
        let turns = ["dusk", "night", "next_dawn"].map(|key| number(&today[key]) as u32);
        assert_eq!(turns, [200 - night - 20, 200 - night, 200]);
    }
}

#[test]
fn each_part_of_a_day_is_announced_and_dusk_ends_a_long_wait() {
    let mut play = meadow("gentle", &[]);
    assert_eq!(
        story(&play.clone().waits(200), "announced", "what"),
        "120 dusk, 140 night, 200 dawn"
    );
    assert_eq!(play.does("wait-1000").turn(), 120);
    assert_eq!(play.view()["year"]["phase"], "dusk");
}

#[test]
fn winter_is_announced_a_day_ahead() {
    let events = meadow("11", &[]).at_turn(199).waits(1);
    assert_eq!(story(&events, "announced", "what"), "200 dawn, 200 winter");
}

#[test]
fn nothing_grows_in_winter() {
    let ripe_at = |day| {
        let mut play = meadow(day, &["Na"]);
        play.does("till sow-turnips").save()["cells"][0]["until"].take()
    };
    assert_eq!([ripe_at("11"), ripe_at("12")], [301, 301 + 800]);

    for (cell, work) in [
        ("T=11;8", "till"),
        ("O=11;8", "sow-wheat"),
        ("C=11;8", "harvest-wheat"),
        ("J=11;8", "pick-berries"),
        ("F=11;8", "catch-fish"),
        ("L=11;8", "pick-mint"),
    ] {
        let things = [cell, "Na", "Wl"];
        meadow("12", &things).does("take-spear").does(work);
        let refusal = meadow("13", &things).does("take-spear").refusal(json!({"do": work}));
        assert_eq!(refusal, "not-in-winter", "{work}");
    }
}

#[test]
fn the_spring_scores_the_settlement_and_the_world_goes_on() {
    let mut play = meadow("16", &[HOUSE, "Ch 3", "Si"]);
    play.does("take-bread take-sickle");
    let mut play = play.at_turn(199);
    let spring = play.waits(1).into_iter().find(|event| event["type"] == "spring").unwrap();
    let parts = list(&spring["score"]["parts"]).iter();
    let parts: Vec<_> = parts.map(|it| format!("{} {}", it["count"], text(&it["part"]))).collect();
    assert_eq!(parts.join(", "), "1 settlers, 4 houses, 0 fields, 3 food, 1 metal, 2 journal");
    assert_eq!((&spring["year"], &spring["score"]["total"]), (&json!(1), &json!(365)));

    let today = play.view()["year"].take();
    assert_eq!((&today["number"], &today["score"]), (&json!(2), &spring["score"]));
    assert_eq!(play.world.game.status(), Status::Playing);
    assert_eq!(play.world.game.points(play.player), Some(365));
}

#[test]
fn the_hard_setting_and_each_later_year_are_harder() {
    let second_year = |day: u32| {
        let mut play = meadow("16", &[]).at_turn(199);
        play.waits(1);
        play.at_turn(200 * day)
    };
    let hunger = |mut play: Play| play.gain("food", "wait");
    assert_eq!(
        [meadow("gentle", &[]), meadow("hard", &[]), second_year(1)].map(hunger),
        [-0.25, -0.3, -0.3]
    );
    let wolves = |play: Play| number(&play.view()["year"]["wolves"]);
    assert_eq!(
        [meadow("13", &[]), meadow("hard 13", &[]), second_year(13)].map(wolves),
        [2.0, 4.0, 3.0]
    );
}

#[test]
fn a_level_that_names_the_spring_is_won_by_it() {
    let mut play = meadow("16", &["Cel spring"]).at_turn(198);
    assert_eq!(play.does("wait").world.game.status(), Status::Playing);
    assert_eq!(play.does("wait").world.game.status(), Status::Won);
}
