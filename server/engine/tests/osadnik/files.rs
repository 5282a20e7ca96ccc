//! Level files, as people save them and as they get them wrong.

use crate::play::*;
use expect_test::expect;
use plansza_engine::{Clock, Game, Level, Osadnik, Problem};
use serde_json::Value;
use std::sync::Arc;

const CLEAN: &str =
    "3;2\nT;D;W\nP;Z;T\n2;1 35\nSk 1;2\nWi 3;2 10.5 q=75\nPl 1;1 down\nCel fence 2\n";

fn world(file: impl AsRef<[u8]>) -> Value {
    let mut game = Osadnik::start(Arc::new(parse(file).unwrap()), Clock::Turns);
    game.join(ME, Default::default());
    game.reveal(ME)
}

fn listed(problems: Vec<Problem>) -> String {
    problems.iter().map(|it| format!("{}:{} {}\n", it.line, it.column, it.reason)).collect()
}

/// What a spreadsheet exports after opening the file at its semicolons.
fn exported(file: &str, separator: &str, quote_all: bool) -> String {
    let row = |line: &str| {
        let cells = line.split(';').chain(["", "", ""]).take(4).map(|cell| {
            if quote_all || cell.contains(separator) { format!("\"{cell}\"") } else { cell.into() }
        });
        cells.collect::<Vec<_>>().join(separator) + "\r\n"
    };
    file.lines().map(row).collect()
}

#[test]
fn a_file_as_people_save_it_gives_the_same_level() {
    let polish = CLEAN.replace("10.5", "10,5");
    let mut files = vec![
        polish.clone(),
        polish.replace(';', ","),
        polish.replace([';', ' '], ","),
        polish.replace([';', ' '], "\t"),
        polish.replace(' ', ";"),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n\r\n")),
        CLEAN.replace('\n', "; # a comment; with, separators\n"),
        CLEAN.replace(';', " ; ").replace('=', " = ").replace("Sk", " S k"),
        CLEAN.replace("Sk ", "Sk").replace("10.5", "10.5 kg").replace("35", "35kg"),
        CLEAN.replace("10.5 q=75", "q=75,0\u{a0}10,5"),
        CLEAN.to_lowercase(),
        CLEAN.to_uppercase(),
        CLEAN.trim_end().into(),
        polish.lines().map(|line| format!("\"{line}\",,\n")).collect(),
    ];
    for separator in [";", ",", "\t"] {
        files.extend([false, true].map(|quote_all| exported(&polish, separator, quote_all)));
    }
    for file in files {
        assert_eq!(parse(&file).map(drop).map_err(listed), Ok(()), "{file}");
        assert_eq!(world(&file), world(CLEAN), "{file}");
    }
    let utf_16: Vec<_> =
        "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    assert_eq!(world(utf_16), world(CLEAN));
    assert_eq!(world([b"# \xbf\xf3\xb3w\n", CLEAN.as_bytes()].concat()), world(CLEAN));
}

#[test]
fn the_extra_is_a_capacity_or_a_mass() {
    let play = on("T", &["Wi 10 q=75", "Pi 2,5", "Wi", "Pn"]);
    assert_eq!(play.here(), "bucket 1.5, sand 2.5, bucket 1.5, log 48");
    assert_eq!((number(&play.item("bucket")["capacity"]), play.quality("bucket")), (10.0, 75.0));
}

#[test]
fn any_positive_carry_limit_is_valid() {
    assert_eq!(world("1;1\nT\n1;1 1")["limit"], 1.0);
    assert_eq!(world("1;1\nT\n1;1 99999999999999999999999")["limit"], 1e11);
}

#[test]
fn all_errors_are_reported_at_once() {
    let file = "3;3\nW;X;T\nT;;T;T\nT;1;T\n1;1 35\nS 4;1\nXy 1;1\nDe 1;1 8\nPi 1;1 0 q=101\n\
                S 1\nS 1,5;2\nS 1;1 up\nPl 1;1 up\nPl 1;1 down\nSc 1;2 up\nCel moon\nCel axe 2\nCel log\nCel log";
    expect![[r#"
        2:3 "X" is not a symbol
        3:3 this cell is empty; grass is written T
        3:6 row 2 has 4 cells, but the width is 3
        4:3 "1" is not a symbol
        5:1 the player would start in the water of line 2
        6:1 4,1 is off the board, which runs from 1,1 to 3,3
        7:1 "Xy" is not the code of an item
        8:8 the plank takes no mass or count; give each its own line
        9:8 a mass or capacity is from 0.000001 to 1000000 kg, not "0"
        9:12 a quality is above 0 and up to 100, not "101"
        10:1 an item is written as its code, column and row, as in S 5;3
        11:3 a column or row is a whole number on the board, not "1,5"
        12:7 "up" has no meaning here
        13:1 a segment stands between two cells, not on the rim
        15:1 a segment already stands on this edge
        16:5 "moon" is no entry of the journal
        17:9 this goal's count is a whole number up to 1, not "2"
        19:1 this goal is already named
    "#]]
    .assert_eq(&listed(parse(file).unwrap_err()));
}

#[test]
fn a_missing_part_is_named() {
    let files = [
        "",
        "3",
        "0;1001\nT",
        "2;3\nT;T\nT;T\n1;1 35\nS 1;1",
        "2;1\nT;T\nT;T\n1;1 35",
        "2;1\nT;T\nS 1;1",
        "2;1\nT;T\n1;1",
        "2;1\nT;T\n3;1 35",
        "2;1\nT;T\n1;1 -5",
    ];
    expect![[r#"
        1:1 the file must begin with the width and the height
        1:1 the file must begin with the width and the height
        1:1 a width or height is a whole number from 1 to 1000, not "0"
        1:3 a width or height is a whole number from 1 to 1000, not "1001"
        4:1 the board has 2 rows, but the height is 3
        3:1 the board has 2 rows, but the height is 1
        3:1 after the rows comes the start's column and row, and the carry limit, as in 6;3 35
        3:1 after the rows comes the start's column and row, and the carry limit, as in 6;3 35
        3:1 3,1 is off the board, which runs from 1,1 to 2,1
        3:5 the carry limit is a positive number, not "-5"
    "#]]
    .assert_eq(&files.map(|file| listed(parse(file).unwrap_err())).concat());
}

#[test]
fn a_level_has_at_most_a_hundred_thousand_items() {
    let errors = parse(file("T", 1, &["De*100001", "nonsense"])).unwrap_err();
    assert_eq!(listed(errors), "100004:1 a level may have at most 100000 items\n");
}

#[test]
fn what_can_never_be_used_or_met_gets_a_warning() {
    let level = parse(file("DWT", 3, &["S 3;1", "Sk", "Cel log", "Cel water"])).unwrap();
    expect![[r#"
        3:1 the start has water all round
        4:1 water keeps the player from this axe
        5:1 this toolbox weighs more than the player can carry
        6:1 the goal "log" can't be met with what can be reached on this board
        7:1 the goal "water" can't be met with what can be reached on this board
    "#]]
    .assert_eq(&listed(level.warnings()));
    assert_eq!(parse(format!("{EXAMPLE}Cel house\nCel charcoal")).unwrap().warnings(), []);
}

#[test]
fn segments_stop_a_settler_who_can_get_no_axe() {
    let warnings =
        |lines: &str| listed(parse(format!("4;1\nT;T;D;W\n1;1 35\n{lines}\n")).unwrap().warnings());
    for segment in ["Sc 1;1 right", "Pl 2;1 left"] {
        expect![[r#"
            3:1 walls or fences shut the start in, with no axe to cut them
            4:1 walls or fences keep the player from this axe, and he has no axe to cut them
            5:1 the goal "log" can't be met with what can be reached on this board
        "#]]
        .assert_eq(&warnings(&format!("S 2;1\nCel log\n{segment}")));
    }
    expect![[r#"
        5:1 the goal "water" can't be met with what can be reached on this board
    "#]]
    .assert_eq(&warnings("Wi 1;1\nCel water\nSc 3;1 right"));
    assert_eq!(warnings("S 1;1\nCel log\nSc 1;1 right"), "");
    assert_eq!(warnings("S 2;1\nCel log\nBr 1;1 right"), "");
    assert_eq!(warnings("Sc 2;1 right"), "");
}

#[test]
fn the_canonical_board_changes_only_with_what_is_played() {
    let canonical = |file: &str| parse(file).unwrap().canonical_board();
    // Databases hold hashes of this text, so it must never change.
    expect![[r#"
        osadnik 3 2 2,1 35
        TDWPZT
        bucket 3,2 1.5 75000 10.5
        fence 1,1 1,2 100000
        goal fence 2
        toolbox 1,2 4 100000 0"#]]
    .assert_eq(&canonical(CLEAN));
    let respelt = "# title: New\r\n3,2\nt;d;w\nP;Z;T\n2;1 35,0 kg\nCel fence 2\nPl 1;2 up\n\
                   Wi 3;2 10,5 q=75\nSk 1;2 q=100";
    assert_eq!(canonical(respelt), canonical(CLEAN));
    for (from, to) in
        [("D", "T"), (" 35", " 36"), ("10.5", "10"), ("75", "76"), ("Pl", "Sc"), ("ce 2", "ce 3")]
    {
        assert_ne!(canonical(&CLEAN.replace(from, to)), canonical(CLEAN), "{to}");
    }
}
