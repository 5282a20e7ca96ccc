//! What a player is shown: views, events, previews and points.

use crate::pictures::{HOST, Play, painted};
use expect_test::{Expect, expect};
use plansza_engine::{Game, Pos, Wish, Zbieracz};
use serde_json::{Value, json};

fn check_events(picture: &str, before: &str, letter: &str, expected: Expect) {
    let events = Play::alone(picture).moves(1, before).act(1, letter).unwrap();
    let lines = events.as_array().unwrap().iter().map(|event| {
        let rest = event.as_object().unwrap().iter().filter(|(key, _)| *key != "type");
        let rest: Vec<_> = rest.map(|(key, value)| format!("{key}={value}")).collect();
        format!("{} {}\n", event["type"], rest.join(" ")).replace('"', "")
    });
    expected.assert_eq(&lines.collect::<String>());
}

fn preview(play: &Play, letter: &str) -> Value {
    json!(
        play.world
            .game
            .preview(HOST, &Wish::Move(play.world.game.read_word(HOST, letter).unwrap()))
            .path
    )
}

fn walk(picture: &str, column: u16) -> Value {
    json!(Play::alone(picture).world.game.preview(HOST, &Wish::To(Pos::new(column, 1))).moves)
}

#[test]
fn a_view_hides_what_surprises_hold_and_where_teleports_lead() {
    let view = Play::alone("! N(1) T(1,1) N(T(1,1))").view(1);
    assert_eq!(view["cells"], json!([[2, 1, "N"], [3, 1, "T"], [4, 1, "N"]]));
}

#[test]
fn a_view_holds_only_the_window() {
    let picture = painted(40, 1, |column, _| match column {
        1 => "!".into(),
        25 | 26 => "Y".into(),
        24 | 27 => "1".into(),
        _ => "_".into(),
    });
    let view = Play::alone(&picture).view(1);
    assert_eq!((&view["window"], &view["cells"]), (&json!([1, 1, 25, 1]), &json!([[24, 1, "1"]])));
    assert_eq!(view["trolls"].as_array().unwrap().len(), 1);
}

#[test]
fn a_trolls_id_does_not_count_those_out_of_sight() {
    let with = |far: &'static str| {
        painted(40, 2, |column, row| match (column, row) {
            (1, 1) => "!".into(),
            (40, 1) => far.into(),
            (3, 2) => "Y".into(),
            _ => "_".into(),
        })
    };
    assert_eq!(Play::alone(&with("Y")).view(1), Play::alone(&with("_")).view(1));
}

#[test]
fn a_jump_is_told_in_parts_around_what_it_picks_up() {
    check_events(
        "_ _ _; _ _ _; N(2) _ _; _ _ _; ! _ E; M M M",
        "",
        "R",
        expect![[r#"
        jump path=[[1,5],[1,4],[1,3]] player=1
        reveal at=[1,3] symbol=2
        take at=[1,3] player=1 symbol=2
        jump path=[[1,3],[1,2],[2,1],[3,2]] player=1
        fall from=[3,2] player=1 to=[3,5]
        exit at=[3,5] player=1
    "#]],
    );
}

#[test]
fn a_push_and_what_it_sets_off_are_told_in_order() {
    check_events(
        "! K _ M; M M _ M; M M B Z; M M M M",
        "",
        "r",
        expect![[r#"
        push by=1 things=[[2,1,K]]
        step player=1 to=[2,1]
        fall from=[3,1] thing=K to=[3,2]
        blast cells=[[3,2],[2,3],[3,3],[4,3],[3,4]] centres=[[3,3]]
        death at=[4,3] cause=blast symbol=Z troll=7358
    "#]],
    );
}

#[test]
fn a_trolls_plain_step_has_no_event_but_its_fall_has() {
    check_events("! M X _ _; M M M M _; M M M M M", "", ".", expect![""]);
    check_events(
        "! M X _ _; M M M M _; M M M M M",
        ".",
        ".",
        expect![[r#"
        step symbol=X to=[5,1] troll=2698
        fall from=[5,1] symbol=X to=[5,2] troll=2698
    "#]],
    );
}

#[test]
fn a_death_out_of_sight_still_gives_its_cause() {
    let picture = painted(60, 2, |column, row| match (column, row) {
        (1, 1) => "!".into(),
        (2, 1) => "T(60,1)".into(),
        (1, 2) => "M".into(),
        _ => "_".into(),
    });
    check_events(
        &picture,
        "",
        "r",
        expect![[r#"
        step player=1 to=[2,1]
        teleport from=[2,1] player=1
        death cause=abyss player=1
        respawn at=[1,1] player=1
    "#]],
    );
}

#[test]
fn a_preview_shows_a_jump_and_its_fall() {
    let play = Play::alone("_ _ _; _ _ _; _ _ M; _ _ _; ! _ _; M M M");
    assert_eq!(preview(&play, "R"), json!([[1, 4], [1, 3], [1, 2], [2, 1], [3, 2]]));
    let play = Play::alone("M _; _ _; ! _; M _; M M");
    assert_eq!(preview(&play, "R"), json!([[1, 2], [1, 3]]));
    assert_eq!(preview(&play, "r"), json!([[2, 3], [2, 4]]));
    assert_eq!(preview(&play, "l"), json!([]));
}

#[test]
fn a_preview_ends_at_a_teleport_and_at_the_windows_edge() {
    assert_eq!(preview(&Play::alone("_; T(1,1); !; M"), "u"), json!([[1, 2]]));
    let shaft = painted(1, 40, |_, row| if row == 1 { "!" } else { "_" }.into());
    assert_eq!(
        preview(&Play::alone(&shaft), ".").as_array().unwrap().last(),
        Some(&json!([1, 17]))
    );
}

#[test]
fn a_walk_keeps_to_the_floor_and_sets_nothing_off_on_the_way() {
    assert_eq!(walk("_ 1 !; M M M", 1), json!(["left", "left"]));
    assert_eq!(walk("! _ I; M M M", 3), json!(["right", "right"]));
    for obstacle in ["! _ _; M _ M", "! I _; M M M", "! N(1) _; M M M", "! K _ _; M M M M"] {
        assert_eq!(walk(obstacle, 3), json!([]), "{obstacle}");
    }
}

#[test]
fn a_regrown_sapphire_scores_but_earns_no_points() {
    let mut play = Play::alone("! 3; M M");
    play.moves(1, "rl 30. r");
    assert_eq!((play.you(1, "score"), play.world.game.points(HOST)), (json!(40), Some(20)));
}

#[test]
fn an_eater_takes_the_points_too() {
    let mut play = Play::alone("! 1 X; M M M");
    assert_eq!(play.moves(1, "r").world.game.points(HOST), Some(100));
    assert_eq!(play.moves(1, ".").world.game.points(HOST), Some(0));
}

#[test]
fn a_script_names_the_letter_that_is_no_move() {
    assert_eq!(Zbieracz::words("l R\n.").unwrap(), ["l", "R", "."]);
    assert_eq!(Zbieracz::words("lż").unwrap_err().args["found"], "ż");
}
