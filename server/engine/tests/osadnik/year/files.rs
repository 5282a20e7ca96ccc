//! The level file of a year, the land that is generated for one, and its saves.

use super::*;
use crate::{
    orders::order,
    play::{EXAMPLE, on, parse},
};
use plansza_engine::{Level, Osadnik, Setting};
use std::collections::BTreeSet;

fn errors(file: &str) -> Vec<String> {
    let problems = parse(file).err().unwrap_or_default();
    problems.iter().map(|problem| text(&json!(problem)["code"]).into()).collect()
}

#[test]
fn a_mistake_in_the_line_of_a_year_is_named() {
    for (line, code) in [
        ("Rok wild", "bad-setting"),
        ("Rok hard 17", "bad-day"),
        ("Rok 0", "bad-day"),
        ("Rok hard 3 4", "unexpected-word"),
        ("Rok\nRok", "year-twice"),
    ] {
        assert_eq!(errors(&format!("{EXAMPLE}{line}\n")), [code], "{line}");
    }
    assert_eq!(errors(&format!("{EXAMPLE}rok HARD 16\n")), [""; 0]);
}

#[test]
fn only_a_level_that_asks_for_a_year_has_its_things_and_its_moves() {
    for file in [
        format!("{EXAMPLE}Ja 5;3\n"),
        format!("{EXAMPLE}Cel dawn\n"),
        EXAMPLE.replacen('D', "J", 1),
    ] {
        assert_eq!((errors(&file), errors(&(file + "Rok\n"))), (vec!["needs-year".into()], vec![]));
    }
    let mut play = on("T", &[]);
    for verb in ["till", "gather-seeds", "sleep", "strike", "revive"] {
        assert_eq!(play.refusal(json!({"do": verb})), "needs-year");
    }
    assert_eq!(play.obeys(json!({"task": "eat"})).1, "needs-year");
}

#[test]
fn generated_land_has_everything_in_reach_and_no_warning() {
    let mut lands = BTreeSet::new();
    for seed in (0..60).chain([u64::MAX]) {
        let file = Osadnik::generate_year(seed, Setting::Gentle);
        assert_eq!(parse(&file).unwrap().warnings(), [], "seed {seed}");
        let play = Play::new(&file, Clock::Turns);
        let goals = ["bread", "fish", "store", "sickle", "remedy", "steel", "mastery"];
        let with_goals = goals.iter().fold(file.clone(), |file, aim| format!("{file}Cel {aim}\n"));
        assert_eq!(parse(with_goals).unwrap().warnings(), [], "seed {seed}");
        let view = play.view();
        let in_view = |symbol| list(&view["cells"]).iter().filter(|it| it[2] == symbol).count();
        assert!(in_view("D") >= 10 && in_view("J") >= 2 && in_view("W") >= 1, "seed {seed}");
        assert!(lands.insert(play.board()));
    }
}

#[test]
fn a_seed_always_gives_the_same_land() {
    let [gentle, hard] = [Setting::Gentle, Setting::Hard].map(|it| Osadnik::generate_year(1, it));
    expect_test::expect_file!["seed-1.txt"].assert_eq(&gentle);
    let [gentle, hard] = [gentle, hard].map(|file| Play::new(&file, Clock::Turns));
    assert_eq!((gentle.board(), &hard.view()["year"]["setting"]), (hard.board(), &json!("hard")));
}

#[test]
fn a_year_that_is_saved_and_restored_at_every_move_plays_the_same() {
    let file = Osadnik::generate_year(3, Setting::Hard).replace("Rok hard", "Rok hard 9");
    let mut play = Play::new(&(file + "Ch 1;1 9\n"), Clock::Turns).seeded(3).with_friend();
    // The friend idles in the open, so that wolves get to him.
    let (mut twin, mut seen) = (play.clone(), BTreeSet::new());
    let mut work = order(json!({"task": "pursue"}));
    for _ in 0..1200 {
        let action = play.goes_on(&mut work).unwrap_or_else(|_| {
            work = order(json!({"task": "pursue"}));
            play.send(json!({"do": "wait"})).map_or(Value::Null, |()| json!({"do": "wait"}))
        });
        twin = twin.restored(twin.save()).unwrap();
        if action.is_null() {
            break;
        }
        twin.send(action).unwrap();
        assert_eq!((twin.save(), &twin.events), (play.save(), &play.events));
        seen.extend(play.events.iter().map(|event| text(&event["type"]).to_owned()));
    }
    assert!(["bitten", "collapsed", "announced"].iter().all(|it| seen.contains(*it)), "{seen:?}");
}

#[test]
fn a_save_with_an_impossible_year_is_refused() {
    let play = meadow("gentle", &["W=1;1"]).at_turn(NIGHT).meeting("wolf", [3, 3]);
    let wolf = &play.save()["year"]["animals"][0];
    for (pointer, value) in [
        ("/year", Value::Null),
        ("/year/moves", json!(64)),
        ("/year/points", json!(5)),
        ("/year/last_sown", json!([99, 1])),
        ("/year/animals", json!([wolf, wolf])),
        ("/year/animals/0/at", json!([1, 1])),
        ("/year/animals/0/health", json!(0)),
        ("/year/animals/0/leaves_in", json!(0)),
        ("/turn", json!(60)),
        ("/settlers/0/body", Value::Null),
        ("/settlers/0/body/food", json!(101)),
        ("/settlers/0/body/health", json!(0)),
    ] {
        let mut saved = play.save();
        *saved.pointer_mut(pointer).unwrap() = value;
        assert_eq!(play.restored(saved).err().as_deref(), Some("save-bad-year"), "{pointer}");
    }
}
