//! Containers: stowing, filling, pouring and spilling.

use crate::play::*;
use plansza_engine::Clock;
use serde_json::json;

#[test]
fn a_container_holds_up_to_its_capacity_and_weighs_with_its_contents() {
    let mut play = on("T", &["Wi 5", "Sk", "S", "Pi 3"]);
    play.does("put-toolbox-in-bucket take-bucket");
    assert_eq!(play.refusal(json!({"do": "put", "item": 3, "into": 1})), "no-room-inside");
    assert_eq!(play.does("put-sand-in-bucket").carried(), "bucket 1.5 [toolbox 4, sand 1]");
    assert_eq!(play.you()["load"], 6.5);
    assert_eq!(play.does("take-toolbox-from-bucket").carried(), "bucket 1.5 [sand 1], toolbox 4");
}

#[test]
fn filling_an_inner_container_counts_against_the_outer_and_the_limit() {
    let mut play = Play::new(&file("T", 4, &["Wi 5", "Wi 10", "Pi 9"]), Clock::Turns);
    play.send(json!({"do": "put", "item": 2, "into": 1})).unwrap();
    let put = |kg: f64| json!({"do": "put", "item": 3, "into": 2, "kg": kg});
    assert_eq!(play.refusal(put(4.0)), "no-room-inside");
    assert_eq!(play.does("take-bucket").refusal(put(2.0)), "too-heavy");
    play.send(put(1.0)).unwrap();
    assert_eq!(play.carried(), "bucket 1.5 [bucket 1.5 [sand 1]]");
}

#[test]
fn a_container_is_never_inside_itself() {
    let mut play = on("T", &["Wi 50*3"]);
    assert_eq!(play.refusal(json!({"do": "put", "item": 1, "into": 1})), "into-itself");
    play.send(json!({"do": "put", "item": 2, "into": 1})).unwrap();
    play.send(json!({"do": "put", "item": 3, "into": 2})).unwrap();
    assert_eq!(play.refusal(json!({"do": "put", "item": 1, "into": 3})), "into-itself");
}

#[test]
fn containers_nest_eight_deep() {
    let mut play = on("T", &["Wi 50*9", "S"]);
    for outer in 1..8 {
        play.send(json!({"do": "put", "item": outer + 1, "into": outer})).unwrap();
    }
    play.send(json!({"do": "put", "item": 10, "into": 8})).unwrap();
    assert_eq!(play.refusal(json!({"do": "put", "item": 9, "into": 8})), "nested-too-deep");
    assert_eq!(play.refusal(json!({"do": "put", "item": 1, "into": 9})), "nested-too-deep");
    assert_eq!(play.restored(play.save()).unwrap().here(), play.here());
}

#[test]
fn an_empty_container_fills_with_pure_water() {
    let mut play = on("TW", &["Wi 7"]);
    assert_eq!(play.does("fill-water").here(), "bucket 1.5 [water 7]");
    assert_eq!((play.quality("water"), play.quality("bucket")), (100.0, 99.0));
    assert_eq!(play.refusal(json!({"do": "fill-water"})), "container-full");
}

#[test]
fn water_absorbs_what_is_divisible_and_is_the_worse_for_it() {
    let mut play = on("TW", &["Wi", "Pi 1", "S"]);
    play.does("put-sand-in-bucket put-axe-in-bucket take-bucket fill-water");
    assert_eq!((play.carried(), play.here()), ("bucket 1.5 [water 10]".into(), "axe 2".into()));
    assert_eq!(play.quality("water"), 70.0);
}

#[test]
fn water_must_be_beside_him_with_no_wall_or_fence_between() {
    assert_eq!(on("TT TW", &["Wi"]).refusal(json!({"do": "fill-water"})), "no-water-near");
    assert_eq!(
        on("TW", &["Wi", "Pl 1;1 right"]).refusal(json!({"do": "fill-water"})),
        "no-water-near"
    );
    on("TW WT", &["Wi", "Sc 1;1 right"]).does("fill-water");
}

#[test]
fn an_empty_container_fills_with_the_sand_he_stands_on() {
    let mut play = on("TP", &["Wi", "Kr"]);
    assert_eq!(play.refusal(json!({"do": "fill-sand"})), "needs-terrain");
    play.does("put-flint-in-bucket take-bucket go-right");
    assert_eq!(play.refusal(json!({"do": "fill-sand"})), "container-not-empty");
    assert_eq!(play.does("pour fill-sand").carried(), "bucket 1.5 [sand 10]");
}

#[test]
fn a_container_that_filling_makes_too_heavy_is_set_down_full() {
    for (fill, kind) in [("fill-water", "water"), ("fill-sand", "sand")] {
        let mut play = Play::new(&file("PW", 11, &["Wi"]), Clock::Turns);
        play.does("take-bucket").does(fill);
        assert_eq!((play.carried(), play.here()), ("".into(), format!("bucket 1.5 [{kind} 10]")));
        assert!(play.saw("set-down"));
    }
}

#[test]
fn pouring_leaves_the_contents_on_the_ground_but_water_soaks_away() {
    let mut play = on("PW", &["Wi"]);
    assert_eq!(play.refusal(json!({"do": "pour"})), "container-empty");
    play.does("take-bucket fill-water pour fill-sand pour");
    assert_eq!((play.carried(), play.here()), ("bucket 1.5".into(), "sand 10".into()));
}

#[test]
fn water_exists_only_in_a_container() {
    let mut play = on("TW", &["Wi", "Fl"]);
    play.does("take-bucket fill-water");
    assert_eq!(play.refusal(json!({"do": "take", "item": play.id("water")})), "needs-container");
    play.does("drop-water:1 put-water-in-flask");
    assert_eq!(play.carried(), "bucket 1.5 [water 8.5]");
    assert_eq!(play.here(), "flask 0.2 [water 0.5]");
}

#[test]
fn a_container_that_is_gone_spills() {
    let mut play = on("PT", &["Wi q=1"]);
    assert_eq!(play.does("take-bucket fill-sand").here(), "sand 10");

    let mut play = on("TT", &["Wi q=1*2", "S", "P"]);
    play.does("put-axe-in-bucket take-bucket put-saw-in-bucket take-saw-from-bucket");
    play.send(json!({"do": "put", "item": 4, "into": 2})).unwrap();
    play.does("go-right wait-200");
    assert_eq!((play.carried(), play.here()), ("".into(), "axe 2".into()));
    assert_eq!(play.lying_at(json!([1, 1])), "saw 1");
}

#[test]
fn the_world_holds_a_hundred_thousand_items() {
    let far = format!("D{}", "T".repeat(39));
    let mut play = on(&far, &["S", "Pi 5", "Mi q=4", "De 40;1*99997"]);
    play.does("take-axe");
    assert_eq!(play.refusal(json!({"do": "fell"})), "world-full");
    assert_eq!(play.refusal(json!({"do": "take", "item": 2, "kg": 1})), "world-full");
    play.does("wait-100 fell");
    assert_eq!(play.refusal(json!({"do": "hew"})), "world-full");
    assert!(play.save().to_string().len() < 1000);
}

#[test]
fn what_filling_would_absorb_is_told_before_and_after() {
    let mut play = on("TW", &["Ku", "Ru 12", "Ka"]);
    assert_eq!(play.offer("fill-water").get("absorbs"), None);
    play.does("put-ore-in-chest put-stone-in-chest");
    let ore = json!([{"kind": "ore", "kg": 12.0}]);
    assert_eq!(play.offer("fill-water")["absorbs"], ore);
    assert_eq!(play.fails("fill-water").events[0].get("absorbed"), None);
    assert_eq!(play.does("fill-water").events[0]["absorbed"], ore);
}

#[test]
fn an_amount_may_come_from_several_pieces_in_one_place() {
    let mut play =
        Play::new(&file("T", 35, &["Pn 3", "Pn 48", "Ku"]), plansza_engine::Clock::Turns);
    let log = play.id("log");
    assert_eq!(play.refusal(json!({"do": "take", "item": log, "kg": 52})), "not-that-much");
    assert_eq!(play.refusal(json!({"do": "take", "item": log, "kg": 36})), "too-heavy");
    play.does("take-log:12");
    assert_eq!((play.carried(), play.here()), ("log 3, log 9".into(), "log 39, chest 10".into()));
    assert_eq!(play.events[0]["target"]["kg"], 12.0);
    assert_eq!(play.refusal(json!({"do": "drop", "item": log, "kg": 13})), "not-that-much");
    play.does("put-log-in-chest:5.142857");
    assert_eq!(play.carried(), "log 6.857143");

    let take = play.choices(1, 1, None).into_iter().find(|it| it["id"] == "take-log").unwrap();
    assert_eq!(take["most"], 28.142857);
    play.send(take["order"]["move"].clone()).unwrap();
    assert_eq!(play.you()["load"], 35.0);
}
