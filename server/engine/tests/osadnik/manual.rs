//! The manual agrees with the game.

use crate::play::*;
use plansza_engine::Level;
use std::fs;

const ENGINE: &str = env!("CARGO_MANIFEST_DIR");

fn page(name: &str) -> String {
    fs::read_to_string(format!("{ENGINE}/../../docs/{name}.md")).unwrap()
}

#[test]
fn the_example_level_is_sound() {
    let page = page("osadnik");
    let example = page.split("```").find(|block| block.contains("# title:")).unwrap();
    assert_eq!(parse(example).unwrap().warnings(), []);
}
