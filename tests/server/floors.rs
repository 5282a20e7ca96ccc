//! The server's top-level modules are floors: each uses only those below it.

use std::{collections::BTreeSet, fs, path::Path};

/// From the bottom up. `docs/architecture.md` describes them.
const FLOORS: [&str; 12] = [
    "ids",
    "games",
    "limits",
    "resources",
    "level",
    "protocol",
    "room",
    "store",
    "runtime",
    "features",
    "http",
    "cli",
];

/// Words that the code of a floor, outside its tests, must not hold.
const FORBIDDEN: [(&str, &[&str]); 3] = [
    ("room", &["await", "tokio", "sqlx", "axum", "rand", "new_v4", "now", "elapsed", "SystemTime"]),
    ("store", &["Game", "with_game", "RoomState"]),
    ("features", &["axum", "StatusCode"]),
];

/// The path and the code of each file of a floor, without comments.
fn sources(floor: &str) -> Vec<(String, String)> {
    fn read(path: &Path, found: &mut Vec<(String, String)>) {
        if let Ok(entries) = fs::read_dir(path) {
            entries.for_each(|entry| read(&entry.unwrap().path(), found));
        } else if let (Some("rs"), Ok(text)) =
            (path.extension().and_then(|end| end.to_str()), fs::read_to_string(path))
        {
            let code: Vec<_> = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
            found.push((path.display().to_string(), code.join("\n")));
        }
    }
    let mut found = Vec::new();
    read(format!("server/src/{floor}").as_ref(), &mut found);
    read(format!("server/src/{floor}.rs").as_ref(), &mut found);
    assert!(!found.is_empty(), "{floor} has no code");
    found
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first name of each path that starts with `crate::`, also inside `crate::{a, b::{c}}`.
fn modules_used(code: &str) -> BTreeSet<&str> {
    let mut used = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        used.extend(words(path).next());
        let mut depth = 0;
        for (at, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, ',') if !path[at + 1..].trim_start().starts_with('}') => {
                    used.extend(words(&path[at..]).next())
                }
                _ => {}
            }
        }
    }
    used
}

#[test]
fn imports_are_read_at_any_depth() {
    let code = "use crate::{\n  a::{x, y},\n  b,\n};\nuse std::c;\nfn f() { crate::d::e(1, g) }";
    assert_eq!(modules_used(code), ["a", "b", "d"].into());
}

#[test]
fn every_module_is_a_floor_and_uses_only_those_below_it() {
    let main = fs::read_to_string("server/src/main.rs").unwrap();
    let modules = main.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    assert_eq!(BTreeSet::from_iter(modules), FLOORS.into());
    for (height, floor) in FLOORS.iter().enumerate() {
        for (path, code) in sources(floor) {
            let above = BTreeSet::from_iter(FLOORS[height + 1..].iter().copied());
            assert_eq!(&modules_used(&code) & &above, [].into(), "{path} uses a higher floor");
        }
    }
}

#[test]
fn a_room_never_waits_the_store_knows_no_game_and_features_know_no_http() {
    for (floor, forbidden) in FORBIDDEN {
        for (path, code) in sources(floor).into_iter().filter(|(path, _)| !path.contains("tests")) {
            // A room is told the time as `now`, but must not ask a clock for it.
            let is_used = |word: &&&str| match **word {
                "now" => code.contains("::now"),
                word => words(&code).any(|each| each == word),
            };
            assert_eq!(forbidden.iter().find(is_used), None, "in {path}");
        }
    }
}
