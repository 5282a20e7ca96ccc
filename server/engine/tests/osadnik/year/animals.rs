//! Boars and wolves.

use super::*;

/// A turn by day, after the one on which boars come.
const NOON: u32 = 51;
const FENCE: &str = "Pl 14;8 up\nPl 14;8 left\nPl 14;8 right\nBr 14;8 down";

fn boar_near(things: &[&str]) -> Play {
    meadow("gentle", things).at_turn(NOON).meeting("boar", [17, 8])
}

fn wolf_near(things: &[&str]) -> Play {
    meadow("gentle", things).at_turn(141).meeting("wolf", [11, 3])
}

#[test]
fn a_boar_eats_crops_and_food_that_no_fence_guards() {
    let mut play = boar_near(&["C=14;8", "Zb 12;8 1", "Ch 13;8 1"]);
    let events = play.waits(50);
    assert_eq!((count(&events, "raided"), count(&events, "bitten")), (3, 0));
    assert!(play.items().is_empty() && !play.board().contains('C'));
}

#[test]
fn a_fence_stops_a_boar_who_wears_it_down_and_gives_up() {
    let mut play = boar_near(&["C=14;8", FENCE]);
    let events = play.waits(65);
    assert_eq!((count(&events, "gnawed"), count(&events, "raided")), (8, 0));
    let edges = play.view()["edges"].take();
    assert_eq!(
        list(&edges).iter().map(|it| number(&it["quality"]) as u32).min(),
        Some(100 - 8 * 3)
    );
    assert_eq!(play.view().get("animals"), None);
}

#[test]
fn a_boar_takes_what_is_unguarded_before_it_tries_a_fence() {
    let events = boar_near(&["C=14;8", FENCE, "B=9;8"]).waits(25);
    assert_eq!(count(&events, "gnawed"), 0);
    assert!(story(&events, "raided", "crop").ends_with("turnips"));
}

#[test]
fn a_worn_fence_lets_a_boar_in() {
    let events = boar_near(&["C=14;8", &FENCE.replace("right", "right q=5")]).waits(40);
    assert_eq!((count(&events, "broke"), count(&events, "raided")), (1, 1));
}

#[test]
fn animals_are_in_the_calendar_from_dawn_and_are_heard_before_they_come() {
    let mut play = meadow("hard 9", &[HOUSE]).with_fire([11, 8], 300);
    let today = play.view()["year"].take();
    assert_eq!((&today["boars"], &today["wolves"]), (&json!(2), &json!(3)));
    let species_after = |play: &mut Play, turns| {
        let news = story(&play.waits(turns), "announced", "what");
        let animals = play.state()["animals"].take();
        (news, list(&animals).iter().map(|it| text(&it["species"])).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(species_after(&mut play, 49), ("20 boars".into(), "".into()));
    assert_eq!(species_after(&mut play, 1).1, "boar boar");
    let (news, animals) = species_after(&mut play, 79);
    assert!(news.starts_with("110 dusk, 110 wolves") && animals.is_empty(), "{news}: {animals}");
    assert_eq!(species_after(&mut play, 1).1, "wolf wolf wolf");
    assert_eq!(species_after(&mut play, 78).1, "", "they leave at dawn");
}

#[test]
fn the_first_days_are_calm() {
    for column in 1..=20 {
        let play = meadow("gentle", &[&format!("D={column};1")]).at_turn(200);
        let today = play.view()["year"].take();
        assert_eq!(
            [&today["boars"], &today["wolves"], &today["frost"]],
            [&json!(0), &json!(0), &json!(false)]
        );
    }
}

#[test]
fn a_wolf_bites_one_who_is_in_the_open_or_behind_a_fence() {
    for things in [&[][..], &[&*HOUSE.replace("Sc", "Pl")]] {
        let events = wolf_near(things).waits(50);
        let bite = events.iter().find(|it| it["type"] == "bitten").unwrap();
        assert_eq!((&bite["turn"], &bite["harm"]), (&json!(146), &json!(12)));
        assert_eq!(story(&events, "lost", "cause"), "178 wolves");
    }
}

#[test]
fn a_wolf_shuns_a_fire_until_it_goes_out() {
    let mut play = wolf_near(&[]).with_fire([11, 9], 30);
    assert_eq!(count(&play.waits(29), "bitten"), 0);
    assert!(count(&play.waits(5), "bitten") > 0);
}

#[test]
fn walls_stop_a_wolf_who_wears_them_down() {
    let events = wolf_near(&[HOUSE]).waits(59);
    assert_eq!((count(&events, "bitten"), count(&events, "gnawed")), (0, 14));
}

#[test]
fn a_wall_that_will_give_way_wakes_a_sleeper_in_time_to_repair_it() {
    let worn = HOUSE.replace("11;8 up", "11;8 up q=32");
    let mut play = wolf_near(&[&worn, "Sk", "De"]);
    play.does("take-toolbox sleep");
    assert!(play.events.iter().any(|it| it["danger"] == "breach") && play.saw("woke"));
    assert_eq!(play.does("repair-up sleep").turn(), 200);

    let events = wolf_near(&[&HOUSE.replace("11;8 up", "11;8 up q=3")]).waits(30);
    assert!(story(&events, "broke", "kind") == "154 wall" && count(&events, "bitten") > 0);
}

#[test]
fn animals_roll_no_dice() {
    let night = |seed| meadow("hard 9", &["C=14;8", FENCE]).seeded(seed).waits(200);
    assert!(count(&night(1), "bitten") > 0 && count(&night(1), "gnawed") > 0);
    assert_eq!(night(1), night(2));
}

#[test]
fn an_iron_spear_kills_at_one_stroke_and_a_flint_one_at_four() {
    for (code, kind, strokes) in [("Wl", "spear", 4), ("Wz", "iron-spear", 1)] {
        let mut play = wolf_near(&[code]);
        play.does(&format!("take-{kind}"));
        assert_eq!(play.refusal(json!({"do": "strike"})), "no-animal-near");
        play.does("wait-3").does(&"strike ".repeat(strokes));
        assert_eq!((play.here(), play.view().get("animals")), ("pelt 1".into(), None));
    }
}

#[test]
fn a_boar_that_is_struck_runs_away() {
    let mut play = meadow("gentle", &["Wl", "Zb 9"]);
    play.does("take-spear");
    let mut play = play.at_turn(NOON).meeting("boar", [12, 8]);
    assert_eq!(play.does("strike").view()["animals"][0]["leaving"], true);
    assert_eq!(count(&play.waits(20), "raided"), 0);
}

#[test]
fn no_animal_appears_inside_a_fence_that_is_too_large_for_an_enclosure() {
    let across = (2..=20).flat_map(|it| [format!("Pl {it};2 up"), format!("Pl {it};14 down")]);
    let down = (2..=14).flat_map(|it| [format!("Pl 2;{it} left"), format!("Pl 20;{it} right")]);
    let fence = Vec::from_iter(across.chain(down)).join("\n");
    let raids = |things: &[&str]| count(&meadow("hard 9", things).waits(100), "raided");
    assert_eq!([raids(&["C=14;8"]), raids(&["C=14;8", &fence])], [1, 0]);
}
