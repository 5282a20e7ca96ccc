//! Foraging, fields, cooking and the store.

use super::*;

fn hungry(things: &[&str]) -> Play {
    meadow("gentle", things).feeling("food", 10.0)
}

#[test]
fn berries_are_picked_and_eaten_and_grow_back() {
    let mut play = hungry(&["J=11;8"]);
    assert_eq!(play.does("pick-berries").gain("food", "eat-berries"), 10.0 - 0.25);
    assert_eq!(play.refusal(json!({"do": "pick-berries"})), "needs-terrain");
    play.at_turn(599).does("wait pick-berries");
}

#[test]
fn a_fish_is_speared_and_roasted() {
    let mut play = hungry(&["F=11;8", "Kr", "Be"]);
    play.does("make-spear take-spear catch-fish");
    assert_eq!(play.refusal(json!({"do": "roast-fish"})), "needs-fire");
    let gain = play.with_fire([11, 8], 9).does("roast-fish").gain("food", "eat-roast");
    assert!((25.0..30.0).contains(&gain), "{gain}");
}

#[test]
fn a_field_gives_bread_and_its_seed_back() {
    let mut play = hungry(&["W=10;8", "Wi"]);
    play.does("gather-seeds till sow-wheat");
    assert_eq!(play.refusal(json!({"do": "harvest-wheat"})), "needs-terrain");
    let mut play = play.at_turn(601);
    assert_eq!(play.does("wait harvest-wheat").here(), "bucket 1.5, grain 0.5, seeds 0.1");
    let mut play = play.with_fire([11, 8], 9);
    let quality = number(&play.does("fill-water bake-bread").item("bread")["quality"]);
    let (gain, hunger) = (play.gain("food", "eat-bread"), 0.25);
    assert!((gain + hunger - 45.0 * (0.5 + quality / 200.0)).abs() < 0.5, "{gain} at {quality}");
}

#[test]
fn a_sickle_doubles_the_grain() {
    let mut play = meadow("gentle", &["C=11;8", "Si"]);
    assert_eq!(play.does("take-sickle reap-wheat").here(), "grain 1, seeds 0.1");
}

#[test]
fn an_elixir_of_growth_ripens_the_crops_around() {
    let mut play = meadow("gentle", &["Na", "Ew"]);
    play.does("take-seeds take-growth-elixir").does(&"till sow-wheat go-right ".repeat(5));
    play.does("go-left go-left go-left go-left sprinkle-growth");
    assert!(play.board().contains("TCCCCcT"), "{}", play.board());
}

#[test]
fn stale_food_feeds_less_and_one_who_is_full_eats_nothing() {
    assert_eq!(hungry(&["Ch q=20"]).gain("food", "eat-bread"), 27.0 - 0.25);
    let mut full = meadow("gentle", &["Ch"]).feeling("food", 95.0);
    assert_eq!(full.refusal(json!({"do": "eat-bread"})), "not-needed");
}

#[test]
fn food_rots_more_slowly_only_in_a_chest_in_a_house() {
    let after_400_turns = |things: &[&str], script| {
        let mut play = meadow("gentle", things);
        play.does(script);
        for turn in [100, 200, 300, 400] {
            play = play.at_turn(turn - 1);
            play.waits(1);
        }
        play.quality("grain")
    };
    let (camp, home) = (["Zb", "Ku", "S"], ["Zb", "Ku", "S", HOUSE]);
    let put = "put-grain-in-chest";
    assert_eq!(after_400_turns(&home, put), 90.0);
    assert_eq!(after_400_turns(&camp, put), 60.0);
    assert_eq!(after_400_turns(&home, "wait"), 60.0);
    assert_eq!(after_400_turns(&home, "put-grain-in-chest take-chest"), 60.0);
    assert_eq!(after_400_turns(&home, "put-grain-in-chest take-axe demolish-up"), 60.0);
}

#[test]
fn closing_a_house_round_a_chest_of_food_makes_a_store() {
    let open = HOUSE.replace("Sc 11;8 up\n", "");
    let mut play = meadow("gentle", &["Zb", "Ku", "Sc", &open]);
    assert!(!play.does("put-grain-in-chest").has_earned("store"));
    assert!(play.does("place-wall-up").has_earned("store"));
    assert_eq!(play.item("grain")["stored"], true);
}
