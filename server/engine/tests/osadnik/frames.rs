//! Diffs with changes only: they give the same view as whole lists do, and they are small.

use crate::{
    orders::{map, order},
    play::{Play, file, list, on},
};
use plansza_engine::{Chance, Clock, Dice, Game};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// Applies a diff as `docs/protocol.md` says to.
fn apply(view: &mut Value, diff: &Value) {
    let mut cells = list(&view["cells"]).to_vec();
    for (key, value) in diff.as_object().unwrap() {
        match key.as_str() {
            "cells" => cells.extend_from_slice(list(value)),
            "block" => {
                let (left, top, width, codes): (usize, usize, usize, String) =
                    serde_json::from_value(value.clone()).unwrap();
                let cell = |(at, code)| json!([left + at % width, top + at / width, code]);
                cells.extend(codes.chars().enumerate().map(cell));
            }
            "you" => value.as_object().unwrap().iter().for_each(|it| set(&mut view["you"], it)),
            _ => set(view, (key, value)),
        }
    }
    let [left, top, width, height]: [u16; 4] =
        serde_json::from_value(view["window"].clone()).unwrap();
    let cells: Vec<(u16, u16, char)> = serde_json::from_value(cells.into()).unwrap();
    let latest: BTreeMap<_, _> = cells.into_iter().map(|(c, r, code)| ((r, c), code)).collect();
    let is_visible = |r, c| (left..left + width).contains(&c) && (top..top + height).contains(&r);
    let listed = latest.into_iter().filter(|&((r, c), code)| code != 'T' && is_visible(r, c));
    view["cells"] = listed.map(|((r, c), code)| json!([c, r, code])).collect();
}

fn set(object: &mut Value, (key, value): (&String, &Value)) {
    match value {
        Value::Null => drop(object.as_object_mut().unwrap().remove(key)),
        _ => object[key] = edited(&object[key], value),
    }
}

fn edited(old: &Value, value: &Value) -> Value {
    let Some(edits) = value.get("edit") else { return value.clone() };
    let (mut old, mut new) = (list(old).iter().cloned(), Vec::new());
    for edit in list(edits) {
        match (edit.as_i64(), edit.get(0)) {
            (Some(count), _) => {
                new.extend(old.by_ref().take(count.unsigned_abs() as usize).filter(|_| count > 0));
            }
            (_, Some(contents)) => {
                let mut entry = old.next().unwrap();
                entry["contents"] = edited(&entry["contents"], contents);
                new.push(entry);
            }
            _ => new.push(edit.clone()),
        }
    }
    new.into_iter().chain(old).collect()
}

/// The bytes of the diff for some moves: with whole lists, and with changes only. Both must give the
/// new view.
fn sizes(play: &mut Play, moves: impl FnOnce(&mut Play)) -> [usize; 2] {
    let before = play.world.game.view(play.player);
    moves(play);
    let now = play.world.game.view(play.player);
    [json!(now.since(&before)), json!(now.edits_since(&before))].map(|diff| {
        let mut view = json!(before);
        apply(&mut view, &diff);
        assert!(view == json!(now), "{diff} gives another view");
        diff.to_string().len()
    })
}

#[test]
fn both_forms_give_the_same_view_after_any_moves() {
    for seed in 0..6 {
        let mut play = map("03-lakeside-village", seed);
        play.does(
            "go-up take-chest go-down take-toolbox go-right take-hammer go-right take-bucket",
        );
        let (mut dice, mut goals) = (Dice::new(seed), order(json!({"task": "pursue"})));
        for _ in 0..120 {
            sizes(&mut play, |play| {
                if dice.happens(1, 2) && play.goes_on(&mut goals).is_ok() {
                    return;
                }
                goals = order(json!({"task": "pursue"}));
                while dice.happens(2, 3) {
                    let offers = play.you()["offers"].take();
                    let open = list(&offers).iter().filter_map(|offer| offer.get("move")).zip(1..);
                    let picked = open.filter(|&(_, count)| dice.happens(1, count)).last();
                    play.send(picked.unwrap().0.clone()).unwrap();
                }
            });
        }
    }
}

#[test]
fn a_take_or_a_drop_does_not_resend_the_ground() {
    for count in [100, 5000] {
        let mut play = Play::new(&file("TT", 35, &[&format!("De*{count}")]), Clock::Turns);
        for word in ["take-plank", "drop-plank"] {
            let [whole, changes] = sizes(&mut play, |play| _ = play.does(word));
            println!("{word} among {count}: {whole} and {changes} bytes");
            assert!(whole > 60 * count && changes < 300);
        }
    }
    let mut play = on("T", &["Ku", "De*40"]);
    play.does(&"put-plank-in-chest ".repeat(39));
    assert!(sizes(&mut play, |play| _ = play.does("take-plank-from-chest"))[1] < 400);
}

#[test]
fn a_plain_step_is_small() {
    let (mut play, mut totals) = (map("02-river-valley", 0), [0, 0]);
    play.does("take-axe take-saw take-toolbox");
    for word in ["go-up", "go-left", "go-right", "go-down"].iter().flat_map(|word| [word; 10]) {
        let [whole, changes] = sizes(&mut play, |play| _ = play.does(word));
        totals = [totals[0] + whole, totals[1] + changes];
    }
    println!("a step: {:?} bytes", totals.map(|total| total / 40));
    assert!(totals[1] < 40 * 200 && 2 * totals[1] < totals[0]);
}
