//! Chances, over many seeds.

use crate::play::*;
use plansza_engine::Game;
use serde_json::json;

const SEEDS: u64 = 1000;

/// The share of seeds on which a move fails. It must agree with the offer's chance.
fn failures(play: &Play, word: &str) -> f64 {
    let action = json!(play.world.game.read_word(ME, word).unwrap());
    let failed = (0..SEEDS).filter(|&seed| {
        let mut play = play.clone().seeded(seed);
        play.send(action.clone()).unwrap();
        play.events[0]["success"] == false
    });
    let share = failed.count() as f64 / SEEDS as f64;
    assert!((1.0 - share - number(&play.offer(word)["chance"])).abs() < 0.05, "{word}: {share}");
    share
}

#[test]
fn worse_tools_fail_more() {
    for (code, kind, word) in [
        ("S", "axe", "fell"),
        ("Sst", "steel-axe", "hew"),
        ("P", "saw", "saw"),
        ("Sk", "toolbox", "make-fence"),
        ("Wi", "bucket", "fill-water"),
    ] {
        let [best, middling, poor] = [100, 60, 20].map(|quality| {
            let mut play = on("DW", &[&format!("{code} q={quality}"), "Pn", "Be", "De*5"]);
            failures(play.does(&format!("take-{kind}")), word)
        });
        assert!(0.0 < best && best <= 0.1, "{kind}: {best}");
        assert!(best < middling && middling < poor && poor >= 0.4, "{kind}: {middling}, {poor}");
    }
}

#[test]
fn skill_helps() {
    let mut novice = on("T", &["S q=20", "S 1;1", "Pn 10000"]);
    let mut expert = novice.clone();
    expert.does(&format!("take-axe take-axe {}", "hew ".repeat(50)));
    expert.send(json!({"do": "drop", "item": 2})).unwrap();
    assert!(failures(&expert, "hew") + 0.1 < failures(novice.does("take-axe"), "hew"));
}
