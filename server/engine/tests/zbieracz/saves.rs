//! The saved form of a game, and what is refused in one.

use crate::pictures::{HOST, Play, level};
use expect_test::expect;
use plansza_engine::{Clock, Game, Zbieracz};
use serde_json::{Value, json};

const PICTURE: &str = "! 3 D I M X _; M M M M M M M; M S B S M M E; M M M M M M M";

fn saved() -> Value {
    json!(Play::alone(PICTURE).moves(1, "rrr").world.game.save())
}

fn restore(saved: Value) -> Result<Zbieracz, String> {
    let restored =
        Zbieracz::restore(level(PICTURE), Clock::Turns, serde_json::from_value(saved).unwrap());
    restored.map_err(|reason| reason.code.into())
}

#[test]
fn the_stored_format_is_pinned() {
    expect![[r#"{"cells":[[[2,1],1,"plain"],[[2,3],3,"plain"]],"collectors":[{"at":[4,1],"away":false,"flies_until":null,"has_moved":false,"high_jump":false,"lives":3,"player":1,"points":20,"presence":"on-board","score":20,"teleports_used":[]}],"fuses":[[[4,1],1,8]],"regrowth":[[[2,1],1,31],[[2,3],1,22],[[4,3],1,22]],"status":"playing","trolls":[{"at":[6,1],"facing":-1}],"turn":3}"#]].assert_eq(&saved().to_string());
}

#[test]
fn a_save_that_contradicts_itself_or_its_level_is_refused() {
    let twins = json!([saved()["collectors"][0], saved()["collectors"][0]]);
    for (place, value, code) in [
        ("/cells/0/0", json!([0, 1]), "saved-cell-impossible"),
        ("/cells/1/0", json!([2, 1]), "saved-cell-impossible"),
        ("/cells/1/1", json!(u32::MAX), "saved-cell-impossible"),
        ("/cells/0/0", json!([5, 1]), "saved-cell-impossible"),
        ("/cells/0/2", json!("exit"), "saved-cell-impossible"),
        ("/regrowth", json!([]), "saved-cell-impossible"),
        ("/regrowth/0/2", json!(99), "saved-timer-impossible"),
        ("/fuses/0/0", json!([1, 1]), "saved-timer-impossible"),
        ("/fuses/0/2", json!(1), "saved-timer-impossible"),
        ("/trolls", json!([]), "saved-trolls-impossible"),
        ("/trolls/0/at", json!([5, 1]), "saved-trolls-impossible"),
        ("/collectors", twins, "saved-collector-impossible"),
        ("/collectors/0/at", json!([8, 1]), "saved-collector-impossible"),
        ("/collectors/0/at", json!([5, 1]), "saved-collector-impossible"),
        ("/collectors/0/points", json!(21), "saved-collector-impossible"),
        ("/collectors/0/presence", json!("dead"), "saved-collector-impossible"),
        ("/collectors/0/flies_until", json!(99), "saved-collector-impossible"),
    ] {
        let mut saved = saved();
        *saved.pointer_mut(place).unwrap() = value;
        assert_eq!(restore(saved).err().as_deref(), Some(code), "{place}");
    }
}

#[test]
fn score_and_lives_stop_at_the_largest_number() {
    let mut play = Play::new(level("! 1 4; M M M"), Clock::Turns, 0);
    play.world
        .game
        .join(HOST, serde_json::from_value(json!({"score": u32::MAX, "lives": u32::MAX})).unwrap());
    play.moves(1, "rr");
    assert_eq!([play.you(1, "score"), play.you(1, "lives")], [u32::MAX; 2]);
}
