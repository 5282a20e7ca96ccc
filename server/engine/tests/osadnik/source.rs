//! The original game: the board, items, woodwork and time.

use crate::play::*;
use plansza_engine::{Clock, Game, Osadnik, run};
use serde_json::json;

#[test]
fn the_example_plays_as_it_is() {
    let mut play = Play::new(EXAMPLE, Clock::Turns);
    assert_eq!((play.you()["at"].take(), play.here()), (json!([6, 3]), "toolbox 4".into()));
    play.does("take-toolbox go-left take-axe go-right go-up take-saw go-right fell hew");
    play.does("saw saw saw saw saw make-fence place-fence-left");
    assert_eq!(play.state()["edges"], json!([{"kind": "fence", "between": [[6, 2], [7, 2]]}]));
    assert_eq!(play.state()["board"][1], "W;W;P;P;T;T;T;D;D;T");
    assert_eq!(play.here(), "log 36, shavings 2");
}

#[test]
fn he_walks_on_anything_but_water_and_stays_on_the_board() {
    let mut play = on("TDPZW", &[]);
    assert_eq!(play.refusal(json!({"do": "go", "dir": "up"})), "board-ends");
    play.does("go-right go-right go-right");
    assert_eq!(play.refusal(json!({"do": "go", "dir": "right"})), "deep-water");
    assert_eq!((play.you()["at"].take(), play.world.game.turn()), (json!([4, 1]), 3));
}

#[test]
fn what_he_carries_goes_with_him() {
    let mut play = on("TT", &["S", "P"]);
    play.does("take-axe go-right");
    assert_eq!(play.refusal(json!({"do": "take", "item": play.id("saw")})), "not-at-hand");
    assert_eq!(play.does("drop-axe").here(), "axe 2");
    assert_eq!(play.lying_at(json!([1, 1])), "saw 1");
}

#[test]
fn the_load_never_passes_the_limit() {
    let mut play = Play::new(&file("T", 5, &["Sk", "S", "Pi 10"]), Clock::Turns);
    play.does("take-toolbox");
    assert_eq!(play.blocked("take-axe"), "that is 1 kg more than you can carry");
    assert_eq!(play.refusal(json!({"do": "take", "item": play.id("sand")})), "too-heavy");
    assert_eq!(play.does("take-sand").carried(), "toolbox 4, sand 1");
}

#[test]
fn mass_is_exact() {
    let mut play = on("T", &["Pi 3.14159"]);
    play.does("take-sand:0.1");
    assert_eq!((play.here(), play.carried()), ("sand 3.04159".into(), "sand 0.1".into()));
    assert_eq!(play.does("take-sand:0,2 drop-sand:0.000001").carried(), "sand 0.299999");
    assert_eq!(play.does("drop-sand").here(), "sand 3.14159");
}

#[test]
fn only_divisible_items_are_taken_in_part() {
    let mut play = on("T", &["Pn 5", "Be 5", "Wr 5", "De"]);
    play.does("take-log:1 take-beam:2 take-shavings:3");
    assert_eq!(play.carried(), "log 1, beam 2, shavings 3");
    let mut take = |kind, kg| play.refusal(json!({"do": "take", "item": play.id(kind), "kg": kg}));
    assert_eq!(take("plank", 1.0), "indivisible");
    assert_eq!(take("log", 4.5), "not-that-much");
    assert_eq!(take("log", 1e300), "not-that-much");
    assert_eq!(take("log", 0.0), "bad-amount");
    assert_eq!(take("log", -1.0), "bad-amount");
}

#[test]
fn heaps_merge_at_their_mean_quality() {
    let mut play = on("TT", &["Pi 1 q=20", "Pi 2;1 3 q=60"]);
    assert_eq!(play.does("take-sand go-right drop-sand").here(), "sand 4");
    assert_eq!(play.quality("sand"), 50.0);
}

#[test]
fn a_tool_must_be_carried() {
    let mut play = on("D", &["S", "Wi"]);
    assert_eq!(play.refusal(json!({"do": "fell"})), "needs-tool");
    assert_eq!(play.blocked("fell"), "needs the axe in your load");
    play.does("put-axe-in-bucket take-bucket fell");
}

#[test]
fn felling_leaves_grass_and_a_log() {
    let mut play = on("D", &["S"]);
    play.does("take-axe fell");
    assert_eq!((play.board(), play.here()), ("T".into(), "log 48".into()));
    assert_eq!(play.refusal(json!({"do": "fell"})), "needs-terrain");
}

#[test]
fn hewing_turns_part_of_a_log_into_a_beam() {
    let mut play = on("T", &["S", "Pn 30"]);
    assert_eq!(play.does("take-axe hew").here(), "log 18, beam 12");
    assert_eq!(play.does("take-log hew").carried(), "axe 2, log 6");
    assert_eq!(play.blocked("hew"), "needs 6 kg more log");
}

#[test]
fn sawing_gives_a_plank_and_shavings() {
    assert_eq!(
        on("T", &["P", "Be"]).does("take-saw saw").here(),
        "beam 9.6, plank 2, shavings 0.4"
    );
}

#[test]
fn small_pieces_add_up() {
    let mut play = on("T", &["P", "Be 0.001*2300", "Be 1"]);
    assert_eq!(play.does("take-saw saw").here(), "beam 0.9, plank 2, shavings 0.4");
}

#[test]
fn failed_sawing_gives_only_shavings() {
    assert_eq!(
        on("T", &["P", "Be"]).does("take-saw").fails("saw").here(),
        "beam 9.6, shavings 2.4"
    );
}

#[test]
fn any_other_failure_takes_a_turn_and_wears_the_tool_but_wastes_nothing() {
    let things = ["S", "Sk", "Pn", "De*8", "Wi", "Pl 1;1 right"];
    let tools = [
        ("axe", "fell hew demolish-right"),
        ("toolbox", "make-wall make-fence"),
        ("bucket", "fill-water"),
    ];
    for (tool, moves) in tools {
        for word in moves.split(' ') {
            let mut play = on("DT WT", &things);
            let world = |play: &Play| (play.here(), play.board(), play.state()["edges"].take());
            let before = world(play.does("take-axe take-toolbox"));
            assert_eq!(world(play.fails(word)), before, "{word}");
            assert_eq!((play.world.game.turn(), play.quality(tool)), (3, 99.0), "{word}");
        }
    }
}

#[test]
fn a_wall_takes_eight_planks_and_a_fence_five() {
    let mut play = on("T", &["Sk", "De*9"]);
    play.does("take-toolbox");
    assert_eq!(play.clone().does("make-wall").here(), "plank 2, wall 16");
    assert_eq!(play.does("make-fence").here(), "plank 2, plank 2, plank 2, plank 2, fence 10");
    assert_eq!(play.blocked("make-fence"), "needs 1 more plank");
    assert_eq!(play.blocked("make-wall"), "needs 4 more planks");
}

#[test]
fn only_planks_on_the_ground_count() {
    let mut play = on("T", &["Sk", "De*5", "Ku"]);
    play.does("take-toolbox take-plank");
    assert_eq!(play.refusal(json!({"do": "make-fence"})), "needs-more-on-ground");
    play.does("put-plank-in-chest");
    assert_eq!(play.refusal(json!({"do": "make-fence"})), "needs-more-on-ground");
}

#[test]
fn a_segment_blocks_walking_both_ways() {
    for (code, kind) in [("Sc", "wall"), ("Pl", "fence")] {
        let mut play = on("TT TT", &[code]);
        play.does(&format!("place-{kind}-right"));
        assert_eq!(play.refusal(json!({"do": "go", "dir": "right"})), "barred");
        play.does("go-down go-right go-up");
        assert_eq!(play.blocked("go-left"), format!("a {kind} is in the way"));
    }
}

#[test]
fn a_segment_needs_a_free_edge_between_two_cells() {
    let mut play = on("TW", &["Sc", "Pl"]);
    assert_eq!(play.refusal(json!({"do": "place-wall", "dir": "up"})), "board-ends");
    play.does("take-fence place-fence-right");
    assert_eq!(play.refusal(json!({"do": "place-wall", "dir": "right"})), "edge-taken");
}

#[test]
fn demolishing_leaves_shavings_on_both_sides() {
    let mut play = on("TT", &["S", "Sc 2;1 left"]);
    assert_eq!(play.does("take-axe demolish-right").here(), "shavings 1");
    assert_eq!(play.refusal(json!({"do": "demolish", "dir": "right"})), "edge-bare");
    assert_eq!(play.does("go-right").here(), "shavings 1");
}

#[test]
fn walking_taking_dropping_pouring_and_placing_never_fail() {
    let mut play = on("TT", &["Wi q=1", "Pi 1", "Pl q=1"]);
    play.world.chance = Luck::Bad;
    play.does(
        "put-sand-in-bucket take-bucket take-fence go-right pour drop-bucket place-fence-left",
    );
    assert_eq!(play.here(), "bucket 1.5, sand 1");
    assert_eq!(play.blocked("go-left"), "a fence is in the way");
}

#[test]
fn a_tool_worn_to_nothing_is_gone() {
    let mut play = on("T", &["S q=2", "Pn"]);
    assert_eq!(play.does("take-axe hew").quality("axe"), 1.0);
    assert_eq!(play.does("hew").carried(), "");
    assert!(play.saw("wore-out"));
}

#[test]
fn everything_decays_wherever_it_is_yet_tools_last() {
    let mut play = on("TT", &["S", "P", "Sk 2;1", "Wi", "De", "Mi"]);
    play.does("take-axe put-saw-in-bucket");
    assert!(play.items().iter().all(|item| item["quality"] == 100.0));
    play.does("wait-1000");
    assert!(play.items().iter().all(|item| number(&item["quality"]) < 97.0));
    play.does(&"wait-1000 ".repeat(10));
    assert_eq!(
        (play.carried(), play.here()),
        ("axe 2".into(), "bucket 1.5 [saw 1], plank 2".into())
    );
}

#[test]
fn time_alone_seldom_changes_a_view() {
    let mut play = on("T", &["S q=50.3", "De q=71", "Mi"]);
    let changes = (0..200).filter(|_| play.view()["ground"] != play.does("wait").view()["ground"]);
    assert_eq!(changes.count(), 2);
}

#[test]
fn a_wait_is_up_to_a_thousand_turns() {
    let mut play = on("T", &[]);
    assert_eq!(play.does("wait wait-1000").world.game.turn(), 1001);
    assert_eq!(play.refusal(json!({"do": "wait", "turns": 1001})), "bad-wait");
    assert_eq!(play.refusal(json!({"do": "wait", "turns": 0})), "bad-wait");
}

#[test]
fn a_move_may_choose_its_tool() {
    let mut play = on("T", &["S q=30", "S", "P", "Pn"]);
    play.does("take-axe take-axe hew");
    assert_eq!(play.quality("axe"), 30.0);
    play.send(json!({"do": "hew", "item": 1})).unwrap();
    assert_eq!(play.quality("axe"), 29.0);
    assert_eq!(play.refusal(json!({"do": "hew", "item": 3})), "wrong-item");
    assert_eq!(play.refusal(json!({"do": "hew", "kg": 3})), "no-amount");
    assert_eq!(play.refusal(json!({"do": "take"})), "move-lacks-key");
}

#[test]
fn like_items_share_one_offer() {
    let offers = |things| list(&on("T", things).does("take-toolbox").you()["offers"]).len();
    assert_eq!(
        offers(&["Sk", "De*400", "Wi*200", "Pi*200"]),
        offers(&["Sk", "De*8", "Wi*2", "Pi"])
    );
}

#[test]
fn a_script_skips_what_is_refused_and_names_what_is_no_move() {
    let level = on("T", &["S"]).level;
    let script = "go-up fell take-saw wait-1001 take-axe:0.5 take-axe wait-7";
    assert_eq!(run::<Osadnik>(level, script, 0).unwrap().turn(), 8);
    for word in ["go", "go-north", "take-cow", "take-sand:lots", "put-axe", "wait-x", "fell-up"] {
        assert_eq!(Osadnik::words(word).unwrap_err().args["word"], word);
    }
}
