//! What a client is told so that it can show moves before they are answered.

use crate::pictures::{HOST, Play, level, painted};
use plansza_engine::{Clock, Game, PlayerId, Pos, Transition, Wish};
use serde_json::{Value, json};

/// The path of each move of a line, for as long as one forecast covers it.
fn foreseen(play: &Play, line: &str) -> Vec<Vec<Pos>> {
    let (game, mut state) = (&play.world.game, Some(0));
    let forecast = game.forecast(HOST);
    let paths = line.chars().map_while(|letter| {
        let action = game.read_word(HOST, &letter.to_string());
        let index = forecast.moves.iter().position(|&known| Some(known) == action)?;
        let Transition(path, next, _) = forecast.states[state?][index].clone()?;
        state = next;
        Some(path)
    });
    paths.collect()
}

fn paths(picture: &str, line: &str) -> Value {
    json!(foreseen(&Play::alone(picture), line))
}

#[test]
fn a_forecast_covers_three_moves_by_their_corners() {
    let cave = painted(9, 6, |column, row| match (column, row) {
        (1, 5) => "!".into(),
        (_, 6) => "M".into(),
        _ => "_".into(),
    });
    assert_eq!(paths(&cave, "rRRR"), {
        let jump = |from: u16| json!([[from, 2], [from + 1, 1], [from + 2, 2], [from + 2, 5]]);
        json!([[[2, 5]], jump(2), jump(4)])
    });
}

#[test]
fn a_forecast_ends_where_the_player_cannot_tell_what_follows() {
    for second in ["T(4,1)", "E", "6"] {
        assert_eq!(paths(&format!("! {second} _ _; M M M M"), "rr"), json!([[[2, 1]]]), "{second}");
    }
    assert_eq!(paths("! _ _; M _ M", "rr"), json!([[[2, 1], [2, 2]]]), "the abyss");
    assert_eq!(paths("! _ M; M M M", "rr"), json!([[[2, 1]]]), "a wall");
    assert_eq!(paths("! K _ _; M M _ M", "rr"), json!([[[2, 1]]]), "a falling stone");
}

#[test]
fn a_forecast_comes_true_among_walls_stones_and_springs() {
    let cave = "_ _ _ _ _ _ _ _ _ _; _ _ _ _ _ _ _ _ _ _; _ _ _ _ _ _ _ _ _ _; _ M _ _ _ _ _ _ _ _
                _ _ _ _ _ _ _ _ _ _; _ _ _ 5 ! K B _ _ M; M _ M M M M M M M M; M M M M M M M M M M";
    let letters = ["l", "r", "u", "L", "R", "."];
    let mut checked = 0;
    for number in 0..6 * 6 * 6 {
        let line = [number / 36, number / 6 % 6, number % 6].map(|digit| letters[digit]);
        let mut play = Play::alone(cave);
        for (letter, path) in line.iter().zip(foreseen(&play, &line.concat())) {
            let at = |play: &Play| play.world.game.figure(HOST).unwrap().at;
            let expected = path.last().copied().unwrap_or(at(&play));
            play.act(1, letter).unwrap();
            assert_eq!(at(&play), expected, "{line:?}");
            checked += 1;
        }
    }
    assert!(checked > 500, "{checked}");
    assert_eq!(paths(cave, "rrr"), json!([[[6, 6]], [[7, 6]]]), "the row reaches the wall");
}

#[test]
fn a_forecast_tells_nothing_of_what_is_hidden() {
    let told = |hidden: &str, beyond: &str| {
        let shaft = painted(3, 30, |column, row| match (column, row) {
            (1, 10) => "!".into(),
            (1, 11) => "M".into(),
            (2, 12) => format!("N({hidden})"),
            (_, 1 | 19..) => beyond.into(),
            _ => "_".into(),
        });
        let game = Play::alone(&shaft).world.game;
        (game.forecast(HOST), game.walks(HOST))
    };
    for hidden in ["5", "6", "I", "T(1,10)"] {
        assert_eq!(told(hidden, "M"), told("1", "_"), "{hidden}");
    }
}

#[test]
fn the_walks_are_those_of_the_previews() {
    let game = Play::alone("_ I _ ! _ _ _; M M M M M _ M").world.game;
    let walks = game.walks(HOST);
    assert_eq!(json!(walks.steps), json!([["left", -1, 0], ["right", 1, 0]]));
    assert_eq!(walks.cells, ".00.1.........");
    for (column, cell) in (1..=7).zip(walks.cells.chars()) {
        let route = game.preview(HOST, &Wish::To(Pos::new(column, 1)));
        assert_eq!(route.moves.is_empty(), cell == '.');
    }
}

#[test]
fn only_his_own_death_or_teleport_stops_a_players_run() {
    for (cell, floor, stops) in [("1", "M", false), ("T(3,1)", "M", true), ("_", "_", true)] {
        let picture = format!("! {cell} _; M {floor} M");
        let (mut world, mut events) = (Play::new(level(&picture), Clock::Turns, 2).world, vec![]);
        world.step(HOST, &world.game.read_word(HOST, "r").unwrap(), &mut events).unwrap();
        let stopped = |player| events.iter().any(|event| world.game.stops_run(event, player));
        assert_eq!((stopped(HOST), stopped(PlayerId(2))), (stops, false), "{picture}");
    }
}
