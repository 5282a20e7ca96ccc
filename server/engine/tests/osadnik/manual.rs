//! The manual agrees with the game.

use crate::play::*;
use plansza_engine::Level;
use std::fs;

const ENGINE: &str = env!("CARGO_MANIFEST_DIR");

fn page(name: &str) -> String {
    fs::read_to_string(format!("{ENGINE}/../../docs/{name}.md")).unwrap()
}

#[test]
fn every_rule_in_polish_names_a_test_that_exists() {
    let files = fs::read_dir(format!("{ENGINE}/tests/osadnik")).unwrap();
    let tests: String =
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let page = page("zasady-osadnika");
    let cells = page.lines().filter_map(|line| line.strip_suffix("` |")?.rsplit_once("| `"));
    let names: Vec<_> = cells.flat_map(|(_, names)| names.split("`, `")).collect();
    assert!(names.len() > 60);
    for name in names {
        assert!(tests.contains(&format!("fn {name}(")), "{name}");
    }
}

#[test]
fn the_example_level_is_sound() {
    let page = page("osadnik");
    let example = page.split("```").find(|block| block.contains("# title:")).unwrap();
    assert_eq!(parse(example).unwrap().warnings(), []);
}
