//! The commands that need no server.

use crate::harness::*;
use serde_json::{Value, json};

/// Runs the binary in a folder with these files. Gives its exit status and standard output.
fn run(files: &[(&str, &str)], arguments: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let output = plansza().args(arguments).current_dir(&folder).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn check_shows_the_offending_line() {
    let (status, output) = run(&[("a.txt", "2\n2\n!;Q\nM;M\n")], &["check", "a.txt"]);
    assert_eq!(status, 1);
    assert!(output.contains("--> a.txt:3:3\n  |\n3 | !;Q\n  |   ^"), "{output}");
    assert_eq!(run(&[], &["check", "missing.txt"]).0, 1);
}

#[test]
fn check_looks_for_the_next_level_in_the_same_folder() {
    let (first, last) = (level(&["!E", "MM"], "B.txt"), corridor());
    let warnings = |files: &[(&str, &str)]| {
        let (status, output) = run(files, &["check", "a.txt", "--json"]);
        (status, serde_json::from_str::<Value>(&output).unwrap()[0]["warnings"][0]["code"].clone())
    };
    assert_eq!(warnings(&[("a.txt", &first)]), (0, json!("missing-next-level")));
    let broken = warnings(&[("a.txt", &first), ("b.txt", "?")]);
    assert_eq!(broken, (0, json!("next-level-has-errors")));
    assert_eq!(warnings(&[("a.txt", &first), ("b.txt", &last)]), (0, json!(null)));
    assert_eq!(
        warnings(&[("a.txt", &first), ("b.txt", &level(&["!E", "MM"], "a"))]),
        (0, json!("ring-of-levels"))
    );
}

#[test]
fn run_plays_either_game() {
    let end = |file: &str, moves| {
        serde_json::from_str::<Value>(&run(&[("a", file)], &["run", "a", "--moves", moves]).1)
            .unwrap()
    };
    let won = end(&level(&["!1E", "MMM"], "b"), "lrrr");
    assert_eq!(
        (&won["turn"], &won["status"], &won["score"]),
        (&json!(2), &json!("won"), &json!(100))
    );
    let settled = end("2;1\nT;T\n1;1 10\nS 2;1\n", "go-right take-axe wait-10");
    assert_eq!((&settled["turn"], &settled["carried"][0]["kind"]), (&json!(12), &json!("axe")));
    assert_eq!(run(&[("a", &corridor())], &["run", "a", "--moves", "rx"]), (2, String::new()));
}

#[test]
fn trace_prints_one_line_for_each_move() {
    let trace = |file: &str, moves| -> Vec<Value> {
        let (_, output) = run(&[("a", file)], &["run", "a", "--moves", moves, "--trace"]);
        let lines = output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        lines.map(|line| line.get("turn").unwrap_or(&line["refused"]["code"]).clone()).collect()
    };
    let short = level(&["!1E", "MMM"], "b");
    assert_eq!(json!(trace(&short, "lrrr")), json!(["way-blocked", 1, 2, "game-over"]));
    assert!(trace(&short, "").is_empty());
    let settled = trace("2;1\nD;T\n1;1 10\nS 2;1\n", "fell go-right take-saw take-axe");
    assert_eq!(json!(settled), json!(["needs-tool", 1, "not-offered", 2]));
}

#[test]
fn solve_gives_its_verdict_as_the_first_line_and_the_exit_status() {
    let solve = |file: &str, seconds| {
        let (status, output) = run(&[("a", file)], &["solve", "a", "--seconds", seconds]);
        (status, output.lines().next().unwrap().to_owned())
    };
    assert_eq!(solve(&level(&["!__E", "MMMM"], ""), "30"), (0, "rrr".into()));
    assert_eq!(solve(&level(&["!ME", "MMM"], ""), "30"), (1, "unwinnable".into()));
    let ruby_behind = level(&["2!E", "MMM"], "");
    assert!(run(&[("a", &ruby_behind)], &["solve", "a", "--all-gems"]).1.starts_with("lrr\n"));
    let far = level(&[&format!("!{}E", "_3".repeat(499)), &"M".repeat(1000)], "");
    assert_eq!(solve(&far, "0"), (3, "unknown".into()));
}
