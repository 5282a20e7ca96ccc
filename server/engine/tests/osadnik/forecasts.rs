//! What a client is told so that it can show moves before they are answered.

use crate::play::{ME, on};
use plansza_engine::Game;
use serde_json::json;

#[test]
fn a_forecast_has_the_steps_that_can_be_made() {
    let forecast = on("TTTT WWWW", &["Sc 3;1 right"]).world.game.forecast(ME);
    let paths_of = |action| {
        let index = forecast.moves.iter().position(|known| json!(known) == action).unwrap();
        json!(forecast.states.iter().map(|state| &state[index]).collect::<Vec<_>>())
    };
    let right = paths_of(json!({"do": "go", "dir": "right"}));
    assert_eq!(right, json!([[[[2, 1]], 1, 0], [[[3, 1]], 2, 0], null]));
    assert_eq!(paths_of(json!({"do": "go", "dir": "down"})), json!([null, null, null]));
    assert_eq!(paths_of(json!({"do": "wait"})), json!([[[], 0, 0], [[], 1, 0], [[], 2, 0]]));
}

#[test]
fn the_walks_go_round_water() {
    let walks = on("TWT TTT", &[]).world.game.walks(ME);
    let go = |dir| json!({"do": "go", "dir": dir});
    let steps = json!([[go("up"), 0, -1], [go("down"), 0, 1], [go("right"), 1, 0]]);
    assert_eq!((json!(walks.steps), walks.cells.as_str()), (steps, "..0122"));
}
