//! Saves: their format, and what restoring makes of one that was tampered with.

use crate::play::*;
use expect_test::expect_file;
use plansza_engine::Game;
use serde_json::{Value, json};

/// A game with something in every part of a save.
pub fn lived_in() -> Play {
    let things = ["S", "Wi", "Kr", "Wr", "Pl", "Es", "P 3;2", "Sc 2;2 right", "Cel fence 2"];
    let mut play = on("DLT WTT", &things);
    play.does("take-axe take-bucket take-flint fill-water fell light-fire drink-luck take-fence");
    play.does("go-right pick-mint place-fence-right go-down demolish-right");
    play
}

#[test]
fn the_format_is_pinned() {
    let play = lived_in();
    let pinned = expect_file!["save.json"];
    pinned.assert_eq(&(serde_json::to_string_pretty(&play.world.game.save()).unwrap() + "\n"));
    assert_eq!(play.restored(play.save()).unwrap().state(), play.state());
}

#[test]
fn a_contradiction_is_refused_by_name() {
    let play = lived_in();
    let bucket = |id: u32, contents: Value| json!([{"id": id, "kind": "bucket", "mass": 1.5, "quality": 9, "capacity": 99, "contents": contents}]);
    let nine_deep = (21..30).fold(json!([]), |inner, id| bucket(id, inner));
    let item = |id: u32, kind: &str, mass: f64| json!({"id": id, "kind": kind, "mass": mass, "quality": 9});
    let settler = &play.save()["settlers"][0];
    for (pointer, value, code) in [
        ("/turn", json!(u32::MAX), "save-out-of-range"),
        ("/won", json!(true), "save-bad-goals"),
        ("/goals/0/done", json!(3), "save-bad-goals"),
        ("/goals", json!([]), "save-bad-goals"),
        ("/last_item", json!(1), "save-out-of-range"),
        ("/last_item", json!(8), "save-bad-item"),
        ("/settlers", json!([settler, settler]), "save-settler-twice"),
        ("/settlers/0/at", json!([0, 1]), "save-cell-off-board"),
        ("/settlers/0/at", json!([1, 2]), "save-settler-in-water"),
        ("/settlers/0/practice/woodcutting", json!(u32::MAX), "save-out-of-range"),
        ("/settlers/0/effects/0/until", json!(5000), "save-out-of-range"),
        ("/settlers/0/carried", nine_deep, "save-too-deep"),
        ("/settlers/0/carried/0", item(7, "saw", 1.0), "save-item-twice"),
        ("/settlers/0/carried/0", item(3, "flint", 0.2), "save-item-twice"),
        ("/settlers/0/carried/0", item(30, "water", 1.0), "save-loose-water"),
        ("/settlers/0/carried/0", item(30, "sand", 99.0), "save-overloaded"),
        ("/settlers/0/carried/0", item(30, "sand", 1e30), "save-bad-item"),
        ("/settlers/0/carried/0/kind", json!("steel-axe"), "save-bad-item"),
        ("/settlers/0/carried/0/mass", json!(0.1), "save-bad-item"),
        ("/settlers/0/carried/0/quality", json!(0), "save-bad-item"),
        ("/settlers/0/carried/1/capacity", json!(1), "save-overfull"),
        ("/cells/0/terrain", json!("water"), "save-bad-terrain"),
        ("/cells/0/terrain", json!("picked-mint"), "save-bad-terrain"),
        ("/cells/0/at", json!([2, 1]), "save-cell-twice"),
        ("/edges/0/between/1", json!([3, 2]), "save-bad-edge"),
        ("/edges/0/segment/kind", json!("axe"), "save-bad-edge"),
        ("/fires/0/until", json!(1), "save-bad-fire"),
    ] {
        let mut saved = play.save();
        saved["last_item"] = json!(30);
        *saved.pointer_mut(pointer).unwrap() = value;
        assert_eq!(play.restored(saved).err().as_deref(), Some(code), "{pointer}");
    }
}

#[test]
fn a_world_at_the_end_of_its_numbers_refuses_moves_and_still_restores() {
    let play = on("D", &["S"]).does("take-axe").clone();
    let mut saved = play.save();
    (saved["turn"], saved["last_item"]) = (json!(3_999_999_990u32), json!(u32::MAX));
    let mut play = play.restored(saved).unwrap();
    assert_eq!(play.refusal(json!({"do": "fell"})), "world-full");
    assert_eq!(play.does("wait-1000").refusal(json!({"do": "wait"})), "time-ends");
    assert_eq!(play.restored(play.save()).unwrap().save(), play.save());
}
