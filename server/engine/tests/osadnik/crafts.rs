//! The extensions: skills, fire, metal, herbs, trees, building and aims.

use crate::play::*;
use plansza_engine::{Game, Status};
use serde_json::json;

fn chance(play: &Play, id: &str) -> f64 {
    number(&play.offer(id)["chance"])
}

/// A game by a fire that has just been lit, beside water.
fn by_the_fire(things: &[&str]) -> Play {
    let mut play = on("PW", &[things, &["Kr", "Wr 0.4"]].concat());
    play.does("take-flint light-fire");
    play
}

#[test]
fn skill_grows_with_use_and_raises_chance_and_quality() {
    let mut play = on("T", &["S q=30", "Pn 1000"]);
    play.does("take-axe hew hew");
    let (unskilled, first) = (chance(&play, "hew"), play.quality("beam"));
    assert!(play.does("hew").saw("learned"));
    assert_eq!(play.you()["skills"][0], json!({"skill": "woodcutting", "level": 1, "progress": 0}));
    assert!(chance(&play, "hew") > unskilled);
    assert!(number(&play.does("hew").items()[4]["quality"]) > first);
}

#[test]
fn a_product_is_as_good_as_its_tool_and_material() {
    let beam = |things| on("T", things).does("take-axe hew").quality("beam");
    assert_eq!(beam(&["S", "Pn"]), 85.0);
    assert_eq!(beam(&["S q=50", "Pn"]), 70.0);
    assert_eq!(beam(&["S", "Pn q=50"]), 65.0);
}

#[test]
fn flint_and_shavings_light_a_fire_that_burns_down() {
    let mut play = by_the_fire(&[]);
    assert_eq!(play.view()["fires"], json!([{"at": [1, 1], "until": 61}]));
    assert!(!play.does("wait-58").saw("burned-out"));
    assert!(play.does("wait").saw("burned-out"));
    assert_eq!(play.view()["fires"], json!([]));
}

#[test]
fn wood_in_any_form_feeds_a_fire() {
    let wood =
        ["Wr shavings", "De plank", "Be beam", "Pn log", "Pl fence", "Wi bucket", "We charcoal"];
    for (code, kind) in wood.map(|pair| pair.split_once(' ').unwrap()) {
        let mut play = by_the_fire(&[code]);
        assert!(number(&play.does(&format!("feed-{kind}")).view()["fires"][0]["until"]) > 65.0);
    }
    let mut play = by_the_fire(&["S", "Pn 100"]);
    assert_eq!(play.refusal(json!({"do": "feed", "item": 1})), "wrong-item");
    assert_eq!(play.refusal(json!({"do": "feed", "item": 2})), "fire-roars");
}

#[test]
fn water_or_sand_puts_a_fire_out() {
    for script in ["fill-water douse-with-water", "dig-sand douse-with-sand"] {
        assert_eq!(by_the_fire(&["Wi"]).does(script).view()["fires"], json!([]));
    }
}

#[test]
fn ore_is_mined_with_a_pickaxe_and_smelted_in_a_furnace() {
    let mut play = on("R", &["Ki", "Kr", "Wr 0.4", "Pn 6", "Gl 3", "Ka*6"]);
    assert_eq!(play.blocked("mine-ore"), "needs the pickaxe in your load");
    play.does("take-pickaxe mine-ore take-flint light-fire burn-charcoal");
    assert_eq!(play.blocked("smelt-iron"), "needs the furnace here");
    assert_eq!(play.does("make-furnace smelt-iron").here(), "charcoal 1, furnace 15, iron 2");
}

#[test]
fn a_forged_tool_is_quenched_in_water() {
    let mut play = by_the_fire(&["Ml", "Ko", "Ze", "Be 2.4", "Wi"]);
    assert_eq!(play.does("take-hammer").blocked("forge-axe"), "needs 1 kg more water");
    assert_eq!(play.does("fill-water forge-axe").here(), "anvil 8, bucket 1.5 [water 9], axe 2");
    assert_eq!(play.quality("anvil"), 99.5);
}

#[test]
fn steel_takes_a_skilled_smith_and_makes_better_tools() {
    let play = by_the_fire(&["Pc", "Ze", "We"]);
    assert_eq!(play.blocked("smelt-steel"), "needs smithing at level 1");

    let (mut iron, mut steel) = (on("D", &["S q=50"]), on("D", &["Sst q=50"]));
    assert!(chance(steel.does("take-steel-axe"), "fell") > chance(iron.does("take-axe"), "fell"));
    assert!(steel.does("fell").quality("log") > iron.does("fell").quality("log"));
    assert!(steel.quality("steel-axe") > iron.quality("axe"));
}

#[test]
fn picked_herbs_grow_back() {
    let mut play = on("LG", &[]);
    assert_eq!(play.does("pick-mint go-right pick-mushrooms").board(), "lg");
    assert_eq!(play.does("wait-147").board(), "Lg");
    assert_eq!(play.does("wait-2").board(), "LG");
}

#[test]
fn an_elixir_is_brewed_over_a_fire_in_a_glass_flask() {
    let mut play = by_the_fire(&["Pc", "We 0.5", "Mi*2"]);
    play.does("dig-sand blow-flask fill-water brew-luck");
    assert_eq!(play.here(), "furnace 15, luck-elixir 0.5");
    assert_eq!(play.does("drink-luck").here(), "furnace 15, flask 0.2");
}

#[test]
fn a_flask_that_is_used_up_spills_what_it_held() {
    let mut play = by_the_fire(&["Fl", "Wi", "Mi*3"]);
    play.does("put-mint-in-flask put-mint-in-flask put-mint-in-flask fill-water brew-luck");
    assert_eq!(play.here(), "bucket 1.5 [water 9.5], mint 0.1, luck-elixir 0.5");
}

#[test]
fn luck_raises_the_chance_for_a_time() {
    let mut play = on("D", &["S q=20", "Es q=50"]);
    assert_eq!(chance(play.does("take-axe"), "fell"), 0.45);
    assert_eq!(chance(play.does("drink-luck"), "fell"), 0.78);
    assert_eq!(play.you()["effects"], json!([{"effect": "luck", "until": 151}]));
    assert!(play.does("wait-149").saw("faded"));
    assert_eq!(chance(&play, "fell"), 0.45);
}

#[test]
fn wisdom_speeds_learning_and_mastery_improves_products() {
    let mut play = on("T", &["S", "Pn", "Em", "Ei"]);
    play.does("take-axe drink-wisdom drink-mastery hew");
    assert_eq!(play.quality("beam"), 100.0);
    assert!(play.does("hew").saw("learned"));
}

#[test]
fn a_watered_sapling_grows_into_a_tree() {
    let mut play = on("DT WW", &["S", "Wi"]);
    play.does("take-axe take-bucket fill-water cut-sapling take-sapling go-right plant wait-100");
    assert_eq!(play.board(), "DM WW");
    assert_eq!(play.does("water-sapling wait-19").board(), "DN WW");
    assert_eq!(play.does("water-young-tree wait-19").board(), "DD WW");
}

#[test]
fn buckets_and_chests_are_made_of_planks() {
    let mut play = on("T", &["Sk", "De*8"]);
    assert_eq!(play.does("take-toolbox make-bucket make-chest").here(), "bucket 1.5, chest 10");
    assert_eq!(play.item("chest")["capacity"], 100.0);
}

#[test]
fn a_gate_lets_settlers_through() {
    let mut play = on("TT", &["Sk", "De*6"]);
    play.does("take-toolbox make-gate place-gate-right go-right go-left");
    assert_eq!(play.state()["edges"][0]["kind"], "gate");
}

#[test]
fn worn_things_are_repaired_with_the_toolbox() {
    let mut play = on("TT", &["Sk", "S q=30", "Wi", "Ka", "De", "Sc 1;1 right q=30"]);
    assert_eq!(play.blocked("repair-axe"), "needs the toolbox in your load");
    assert_eq!(play.does("take-toolbox repair-axe").quality("axe"), 70.0);
    assert_eq!(play.refusal(json!({"do": "repair", "item": 3})), "not-worn");
    assert_eq!(play.view()["edges"][0]["worn"], true);
    assert_eq!(play.does("repair-right").view()["edges"][0].get("worn"), None);
    assert_eq!(play.here(), "axe 2, bucket 1.5");
}

#[test]
fn a_segment_that_is_not_repaired_falls() {
    let mut play = on("TT", &["Pl 1;1 right q=0.5"]);
    assert_eq!(play.does("wait-199").blocked("go-right"), "a fence is in the way");
    assert_eq!(play.does("wait go-right").state()["edges"], json!([]));
}

#[test]
fn the_journal_suggests_what_can_be_done_next_on_this_level() {
    let mut play = on("D", &["S"]);
    assert_eq!(play.you()["aim"], "axe");
    assert!(play.does("take-axe").saw("achieved"));
    assert_eq!(play.fails("fell").you()["aim"], "log");
    assert_eq!(play.does("fell hew").you()["journal"], json!(["axe", "log", "beam"]));
    assert_eq!(play.you()["aim"], "journeyman");
}

#[test]
fn meeting_the_goals_wins_the_level() {
    let mut play = on("TT TT", &["Pl*2", "Cel fence 2"]);
    assert_eq!(
        play.does("place-fence-right").view()["goals"],
        json!([{"aim": "fence", "times": 2, "done": 1}])
    );
    assert!(play.does("place-fence-down").saw("won"));
    assert_eq!((play.world.game.status(), play.world.game.turn()), (Status::Won, 2));
    assert_eq!(play.refusal(json!({"do": "wait"})), "not-settled");
}

#[test]
fn a_house_is_closed_by_walls_and_a_gate() {
    let is_won = |codes: [&str; 2], last: &str| {
        let [up, down] = [format!("{} 2;2 up", codes[0]), format!("{} 2;2 down", codes[1])];
        let mut play = on("TTT TTT TTT", &[&up, &down, "Sc 2;2 right", "Br", "Sc", "Cel house"]);
        play.does(&format!("take-gate take-wall go-down place-{last}-right")).world.game.status()
            == Status::Won
    };
    assert!(is_won(["Sc", "Sc"], "gate"));
    assert!(is_won(["Sc", "Br"], "wall"));
    assert!(!is_won(["Sc", "Sc"], "wall"));
    assert!(!is_won(["Sc", "Pl"], "gate"));
}
