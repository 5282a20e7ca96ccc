//! Orders in a year.

use super::*;
use crate::{orders::map, play::ME};
use plansza_engine::Status;

const WOOD: [&str; 5] = ["S", "P", "Sk", "Kr", "Pn 500"];

fn task(name: &str) -> Value {
    json!({"task": name})
}

fn work_done(moves: &[Value]) -> String {
    let verbs = moves.iter().map(|it| text(&it["do"]));
    let mut work: Vec<_> = verbs.filter(|it| !["go", "take", "drop"].contains(it)).collect();
    work.dedup();
    work.join(" ")
}

impl Play {
    /// The danger that stops an order.
    #[track_caller]
    fn is_stopped_by(&mut self, task: Value) -> String {
        use plansza_engine::Order;
        let mut order = crate::orders::order(task);
        while self.goes_on(&mut order).is_ok() {}
        let reason = json!(order.next_move(&self.world.game, self.player).unwrap_err());
        assert_eq!(reason["code"], "order-danger");
        text(&reason["args"]["danger"]).into()
    }
}

#[test]
fn an_order_to_eat_forages_or_cooks_until_he_has_had_enough() {
    let hungry = |things: &[&str]| meadow("gentle", things).feeling("food", 35.0);
    let mut play = hungry(&["J=14;8", "J=15;8", "J=16;8", "J=17;8"]);
    assert!(work_done(&play.completes(task("eat"))).starts_with("pick-berries eat-berries"));
    assert!(play.meter("food") > 70.0, "{}", play.meter("food"));

    let mut play = hungry(&["Zb 5", "Wi", "W=8;8", "Kr", "Wr"]);
    let work = work_done(&play.completes(task("eat")));
    assert!(work.starts_with("fill-water light-fire bake-bread eat-bread"), "{work}");
    assert_eq!(hungry(&[]).obeys(task("eat")), (vec![], "order-no-food".into()));
}

#[test]
fn with_no_house_he_spends_the_night_by_a_fire_that_lasts() {
    // In a winter night an open fire keeps him alive, but not well.
    for (day, dusk, stays_well) in [("9", 110, true), ("13", 80, false)] {
        let mut play = meadow(day, &WOOD);
        assert_eq!(play.obeys(task("sleep")).1, "not-night");
        let mut play = play.at_turn(dusk);
        let work = work_done(&play.completes(task("sleep")));
        assert!(work.contains("light-fire feed wait"), "{work}");
        assert_eq!((play.turn(), play.meter("health") == 100.0), (200, stays_well));
    }
}

#[test]
fn with_a_house_he_goes_home_and_heats_it_only_if_he_must() {
    for (day, is_heated) in [("1", false), ("13", true)] {
        let mut play = meadow(day, &[&WOOD[..], &[HOUSE]].concat());
        let dusk = number(&play.view()["year"]["dusk"]) as u32;
        play.does("go-down go-down go-down go-left");
        let mut play = play.at_turn(dusk);
        let work = work_done(&play.completes(task("sleep")));
        assert!(work.ends_with("sleep") && work.contains("light-fire") == is_heated, "{work}");
        assert_eq!((play.turn(), play.meter("health")), (200, 100.0));
    }
}

#[test]
fn a_field_is_sown_harvested_and_stored_by_three_orders() {
    let tend = |recipe| json!({"task": "tend", "recipe": recipe, "from": [14, 8], "to": [16, 9]});
    let mut play = meadow("gentle", &[&WOOD[..], &[HOUSE, "K=15;9"]].concat());
    assert_eq!(play.plan(tend("sow-wheat"))["total"], 5);
    play.completes(tend("sow-wheat"));
    assert_eq!(play.board().matches('c').count(), 5);

    let mut play = play.with(|saved| {
        let cells = saved["cells"].as_array_mut().unwrap().iter_mut();
        cells.for_each(|cell| *cell = json!({"at": cell["at"], "terrain": "wheat"}));
    });
    play.completes(tend("harvest-wheat"));
    play.completes(task("store"));
    let grain = play.item("grain");
    assert_eq!((&grain["mass"], &grain["stored"]), (&json!(2.5), &json!(true)));
    assert_eq!(meadow("13", &[]).obeys(tend("sow-wheat")).1, "not-in-winter");
}

#[test]
fn an_order_stops_at_danger_and_goes_on_when_it_is_given_again() {
    let planks = || json!({"task": "make", "recipe": "saw", "times": 40});
    let mut play = meadow("gentle", &WOOD).at_turn(110);
    assert_eq!((play.is_stopped_by(planks()), play.turn()), ("dusk".into(), 120));
    play.completes(json!({"task": "make", "recipe": "saw", "times": 5}));

    let at_work = || meadow("gentle", &WOOD).at_turn(141);
    assert_eq!(at_work().feeling("food", 32.0).is_stopped_by(planks()), "hunger");
    assert_eq!(at_work().feeling("warmth", 40.0).is_stopped_by(planks()), "cold");
    assert_eq!(at_work().with_fire([11, 8], 5).is_stopped_by(planks()), "fire");
    let mut play = at_work().meeting("wolf", [1, 8]);
    assert_eq!((play.is_stopped_by(planks()), play.meter("health")), ("wolves".into(), 100.0));
}

#[test]
fn the_gold_button_sees_to_his_needs_first() {
    let things = [&WOOD[..], &["J=12;8"]].concat();
    let aim = |play: Play| text(&play.plan(task("next"))["aim"]).to_owned();
    assert_eq!(aim(meadow("9", &things)), "axe");
    assert_eq!(aim(meadow("9", &things).feeling("food", 35.0)), "meal");
    assert_eq!(aim(meadow("9", &things).at_turn(110)), "dawn");
}

#[test]
fn the_gold_button_meets_goals_of_a_size_and_a_place() {
    let goals = ["Cel house 6 8;6", "Cel enclosure 4 15;10", "Ch 9"];
    let mut play = meadow("gentle", &[&WOOD[..], &goals].concat());
    for presses in 0.. {
        if play.world.game.status() != Status::Playing {
            break;
        }
        let (moves, code) = play.obeys(task("next"));
        assert!(!moves.is_empty() && presses < 300, "{code} at turn {}", play.turn());
    }
    assert_eq!((play.world.game.status(), list(&play.state()["edges"]).len()), (Status::Won, 18));
}

#[test]
fn a_cell_offers_to_strike_to_revive_and_to_sleep() {
    let play = meadow("gentle", &[HOUSE, "Wl"]).feeling("food", 0.0).feeling("health", 0.5);
    let mut play = play.at_turn(NIGHT).with_friend();
    play.by(FRIEND).does("take-spear go-down go-down");
    let mut play = play.meeting("wolf", [11, 14]);
    let choice = |play: &Play, row, id: &str| {
        let choices = play.choices(11, row, None);
        choices.into_iter().find(|it| it["id"] == id).unwrap()["order"].take()
    };
    play.completes(choice(&play, 14, "strike"));
    assert!(play.saw("struck"));
    for id in ["revive", "sleep"] {
        let order = choice(&play, 8, id);
        while play.obeys(order.clone()).1 == "order-danger" {}
    }
    assert_eq!(play.by(ME).view()["resting"], json!([{"player": 2, "state": "asleep"}]));
}

#[test]
fn the_first_night_kills_an_idler_and_is_won_by_the_gold_button() {
    let mut idler = map("04-first-night", 0);
    assert!(story(&idler.waits(200), "lost", "cause").ends_with("wolves"));
    for seed in 0..10 {
        let mut play = map("04-first-night", seed);
        for presses in 0.. {
            if play.world.game.status() != Status::Playing {
                break;
            }
            let (moves, code) = play.obeys(task("next"));
            assert!(!moves.is_empty() && presses < 40, "seed {seed}: {code}");
        }
        let end = (play.world.game.status(), play.turn(), play.meter("health"));
        assert_eq!(end, (Status::Won, 200, 100.0), "seed {seed}");
    }
}
