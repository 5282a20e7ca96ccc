//! Several players, the two clocks, and what each player is shown.

use crate::play::*;
use plansza_engine::{Clock, Denied, Game, Osadnik, PlayerId, Pos, Sight, Wish};
use serde_json::json;

const GUEST: PlayerId = PlayerId(2);

#[test]
fn players_share_the_world_but_not_their_loads_or_skills() {
    let mut play = on("DT", &["S"]);
    play.world.game.join(GUEST, Default::default());
    play.does("take-axe fell go-right").player = GUEST;
    assert_eq!((play.here(), play.carried()), ("log 48".into(), "".into()));
    assert_eq!(play.you()["skills"][0]["progress"], 0);
    assert_eq!(play.refusal(json!({"do": "take", "item": 1})), "not-at-hand");
    play.does("go-right");
    assert_eq!(play.world.game.figure(ME), play.world.game.figure(GUEST));
}

#[test]
fn a_player_who_leaves_sets_his_load_down() {
    let mut play = on("TT", &["S"]);
    play.world.game.join(GUEST, Default::default());
    play.does("take-axe go-right").world.game.leave(ME);
    assert_eq!(
        (play.lying_at(json!([2, 1])), play.world.game.players()),
        ("axe 2".into(), vec![GUEST])
    );
    assert_eq!(play.you()["offers"], json!([]));
}

/// The host has picked these up and gone away, and the guest stands on his cell.
fn abandoned(things: &[&str], script: &str) -> Play {
    let mut play = on("DT", things);
    play.world.game.join(GUEST, Default::default());
    play.does(script).world.game.away(ME);
    play.player = GUEST;
    play
}

#[test]
fn what_one_who_is_long_away_carries_can_be_taken_on_his_cell() {
    let mut play = abandoned(&["S", "P"], "take-axe take-saw");
    let take_axe = json!({"do": "take", "item": 1});
    assert_eq!(play.refusal(take_axe.clone()), "not-at-hand");
    play.world.game.long_away(ME);
    let load = play.view()["unattended"][0].take();
    assert_eq!((&load["player"], list(&load["items"]).len()), (&json!(1), 2));
    assert_eq!(play.does("go-right").refusal(take_axe), "not-at-hand");
    assert_eq!(play.does("go-left take-axe fell").carried(), "axe 2");

    play.world.game.back(ME);
    assert_eq!(play.refusal(json!({"do": "take", "item": 2})), "not-at-hand");
    assert_eq!(play.view().get("unattended"), None);
}

#[test]
fn he_is_told_what_was_taken_until_his_next_move() {
    let mut play = abandoned(&["S", "Wi", "Pi 5"], "take-axe take-bucket put-sand-in-bucket");
    play.world.game.long_away(ME);
    play.does("take-axe take-sand-from-bucket:1 take-sand-from-bucket:2");
    let mut play = play.restored(play.save()).unwrap();
    play.world.game.back(ME);
    play.player = ME;
    assert_eq!(play.carried(), "bucket 1.5 [sand 2]");
    assert_eq!(
        play.you()["taken"],
        json!([{"kind": "axe", "kg": 2.0}, {"kind": "sand", "kg": 3.0}])
    );
    assert_eq!(play.does("wait").you().get("taken"), None);
}

#[test]
fn an_unattended_load_is_never_used_without_being_taken() {
    let mut play = abandoned(&["S", "Pn"], "take-log");
    play.world.game.long_away(ME);
    assert_eq!(play.does("take-axe").refusal(json!({"do": "hew"})), "needs-more-kg");
    assert_eq!(play.refusal(json!({"do": "drop", "item": 2})), "not-at-hand");
}

#[test]
fn under_rules_1_nothing_can_be_taken_from_a_settler() {
    let mut play = abandoned(&["S"], "take-axe");
    play.world.game.set_rules(1);
    let before = play.save();
    play.world.game.long_away(ME);
    assert_eq!(play.save(), before);
    assert_eq!(play.refusal(json!({"do": "take", "item": 1})), "not-at-hand");
}

#[test]
fn a_long_wait_is_refused_while_another_player_is_here() {
    let mut play = on("T", &[]);
    play.world.game.join(GUEST, Default::default());
    assert_eq!(play.does("wait").refusal(json!({"do": "wait", "turns": 2})), "wait-in-company");
    play.world.game.away(GUEST);
    assert_eq!(play.does("wait-10").world.game.turn(), 11);
}

#[test]
fn real_time_allows_a_few_moves_a_turn_and_no_long_wait() {
    let mut play = Play::new(&file("TT", 10, &[]), Clock::Realtime);
    assert_eq!(play.refusal(json!({"do": "wait", "turns": 2})), "wait-in-real-time");
    play.does("go-right go-left go-right go-left go-right");
    let step = json!({"do": "go", "dir": "left"});
    assert_eq!((play.send(step.clone()), play.world.game.turn()), (Err(Denied::NotYet), 0));
    assert_eq!(play.restored(play.save()).unwrap().send(step.clone()), Err(Denied::NotYet));
    play.world.tick(&mut Vec::new());
    assert_eq!(play.send(step), Ok(()));
}

#[test]
fn going_away_and_coming_back_changes_nothing() {
    let mut play = on("D", &["S"]);
    let before = (play.does("take-axe fell").view(), play.save());
    play.world.game.away(ME);
    assert_eq!(play.view(), before.0);
    play.world.game.back(ME);
    assert_eq!((play.view(), play.save()), before);
}

#[test]
fn views_and_events_are_cut_to_the_window() {
    let things = ["S 25;1", "P 26;1", "Pl 24;1 right", "Pl 25;1 right", "Kr"];
    let mut play = on(&"T".repeat(60), &things);
    assert_eq!(list(&play.view()["ground"]).len(), 2);
    assert_eq!(play.view()["edges"], json!([{"kind": "fence", "between": [[24, 1], [25, 1]]}]));

    let mut far = on(&"T".repeat(60), &[]);
    let window = far.does(&"go-right ".repeat(40)).world.game.view(ME).window;
    let (take, mut events) = (play.world.game.read_word(ME, "take-flint").unwrap(), Vec::new());
    play.world.step(ME, &take, &mut events).unwrap();
    let sees =
        |window| Osadnik::witness(&events[0], GUEST, Sight { before: window, after: window });
    assert!(sees(window).is_none() && sees(play.world.game.view(ME).window).is_some());
}

#[test]
fn a_walk_goes_round_what_is_in_the_way() {
    let play = on("TTT TWT TTT", &["Sc 1;1 right"]);
    let walk = |column, row| json!(play.world.game.preview(ME, &Wish::To(Pos::new(column, row))));
    assert_eq!(walk(3, 2)["path"], json!([[1, 2], [1, 3], [2, 3], [3, 3], [3, 2]]));
    assert_eq!(walk(2, 2), json!({"path": [[1, 2]], "moves": [{"do": "go", "dir": "down"}]}));
    assert_eq!(walk(9, 9)["path"], json!([]));
    assert_eq!(walk(1, 1)["path"], json!([]));
}

#[test]
fn a_walk_uses_no_cell_outside_the_window() {
    let rows = ["T".repeat(30), "W".repeat(29) + "T", "T".repeat(30)].join(" ");
    assert_eq!(on(&rows, &[]).world.game.preview(ME, &Wish::To(Pos::new(1, 3))).path, []);
}

#[test]
fn the_slower_of_two_takes_what_is_left_of_a_pile() {
    let mut play = on("TT", &["S*2"]);
    let take = play.offer("take-axe")["move"].take();
    for (player, left) in [(2, "axe 2"), (3, "")] {
        play.player = PlayerId(player);
        play.world.game.join(play.player, Default::default());
        play.send(take.clone()).unwrap();
        assert_eq!((play.carried(), play.here()), ("axe 2".into(), left.into()));
    }
    play.player = ME;
    assert_eq!(play.refusal(take), "not-at-hand");
}

#[test]
fn so_does_the_slower_of_two_orders() {
    let mut play = on("TT", &["S*2"]);
    let order = play.choices(1, 1, None).into_iter().find(|it| it["id"] == "take-axe").unwrap();
    for (player, left) in [(2, "axe 2"), (3, "")] {
        play.player = PlayerId(player);
        play.world.game.join(play.player, Default::default());
        play.completes(order["order"].clone());
        assert_eq!((play.carried(), play.here()), ("axe 2".into(), left.into()));
    }
}
