//! Level files as people save them, and as they get them wrong.

use crate::pictures::{Board, HOST, level, parse};
use expect_test::{Expect, expect};
use plansza_engine::{Game, Level, MAX_LEVEL_BYTES, Problem, Zbieracz, run};
use serde_json::Value;
use std::sync::Arc;

const CLEAN: &str = "4\n2\n!;N(T(4,1));X;T(1,1)\nM;N(I);M;E\n\"poziom 2.txt\"\n";

fn meaning(level: Board) -> (Option<String>, Value) {
    let next = level.next().map(|next| next.name.clone());
    (next, run::<Zbieracz>(Arc::new(level), "", 0).unwrap().reveal(HOST))
}

fn check_same(file: impl AsRef<[u8]>) {
    assert_eq!(parse(file).map(meaning), parse(CLEAN).map(meaning));
}

fn listed(problems: Vec<Problem>) -> String {
    let lines = problems.iter().map(|Problem { line, column, at, reason, .. }| {
        let at = at.map_or(String::new(), |at| format!(" at {at}"));
        format!("{line}:{column}{at} {}: {reason}\n", reason.code)
    });
    lines.collect()
}

fn check_errors(file: impl AsRef<[u8]>, expected: Expect) {
    expected.assert_eq(&listed(parse(file).unwrap_err()));
}

#[test]
fn a_clean_file_names_the_next_level() {
    let (next, start) = meaning(parse(CLEAN).unwrap());
    assert_eq!(next.as_deref(), Some("poziom 2.txt"));
    assert_eq!(start["board"], serde_json::json!(["_;N(T(4,1));_;T(1,1)", "M;N(I);M;E"]));
}

#[test]
fn line_ends_and_encodings_make_no_difference() {
    check_same(CLEAN.replace('\n', "\r\n"));
    check_same(CLEAN.replace('\n', "\r"));
    check_same(CLEAN.trim_end());
    check_same(format!("\u{feff}{CLEAN}"));
    let units = || "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16());
    check_same(units().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    check_same(units().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    check_same([b"# Za\xbf\xf3\xb3\xe6\n", CLEAN.as_bytes()].concat());
}

#[test]
fn blank_lines_comments_spaces_and_case_make_no_difference() {
    check_same(CLEAN.replace('\n', "\n\n \t\n# a comment; M\n"));
    check_same(CLEAN.replace('\n', " # a comment\n"));
    check_same(CLEAN.replace(';', " ;\t").replace('(', " ( ").replace(',', " , "));
    check_same(CLEAN.to_lowercase());
    check_same(CLEAN.replace('\n', ";\n"));
}

#[test]
fn the_name_may_have_curly_quotes_or_none() {
    for name in ["“poziom 2.txt”", "„poziom 2.txt”", "'poziom 2.txt'", "poziom 2.txt"] {
        check_same(CLEAN.replace("\"poziom 2.txt\"", name));
    }
}

#[test]
fn half_a_pair_of_quotes_does_not_swallow_a_comment() {
    for name in ["\"poziom 2.txt # next", "poziom 2.txt\" # next"] {
        check_same(CLEAN.replace("\"poziom 2.txt\"", name));
    }
}

#[test]
fn the_last_line_may_be_missing() {
    for end in ["", "\n", "\n\"\"", "\n“”\n", "\n\"\"\"\"\"\";;\n"] {
        assert_eq!(parse(format!("1\n2\n!\nM{end}")).unwrap().next(), None);
    }
}

#[test]
fn a_name_may_look_like_a_symbol() {
    for file in ["1\n1\n!\n\"2\"", "2\n1\n!;_\n2"] {
        assert_eq!(parse(file).unwrap().next().unwrap().name, "2");
    }
}

#[test]
fn a_spreadsheets_export_makes_no_difference() {
    check_same("4;;;\n2;;;\n!;N(T(4,1));X;T(1,1)\nM;N(I);M;E\n\"\"\"poziom 2.txt\"\"\";;;\n;;;\n");
    check_same("4,,,\n2,,,\n!,\"N(T(4,1))\",X,\"T(1,1)\"\nM,N(I),M,E\npoziom 2.txt,,,\n");
    check_same(CLEAN.replace(';', "\t"));
    check_same(CLEAN.replace(';', ","));
    check_same(
        "\"4\";\"\"\n\"2\"\n\"!\";\"N(T(4,1))\";\"X\";\"T(1,1)\"\n\"M\";\"N(I)\";\"M\";\"E\"\n\"poziom 2.txt\"",
    );
    check_same("4,\n2,\n\"!;N(T(4\",\"1));X;T(1\",\"1)\"\nM;N(I);M;E,\npoziom 2.txt,\n");
}

#[test]
fn all_errors_come_at_once() {
    let file = "# ż\n3\n5\n!; Q;!\nM;M\nT(9,1);T(1);N(K)\nM;;M;M\n\"next.txt\"\nM;M;M";
    check_errors(
        file,
        expect![[r#"
        4:4 at 2,1 unknown-symbol: "Q" is not a symbol
        4:6 at 3,1 second-start: the board already has a start, at 1,1
        5:3 wrong-row-length: row 2 has 2 cells, but the width is 3
        6:1 at 1,3 teleport-off-board: this teleport leads off the board, which runs from 1,1 to 3,5
        6:8 at 2,3 bad-teleport: a teleport is written T(column,row), not "T(1)"
        6:13 at 3,3 bad-surprise: a surprise is written N(x), where x is 1 to 6, I, D or a teleport, not "N(K)"
        7:3 at 2,4 empty-cell: this cell is empty; a plain cell is written _
        7:6 wrong-row-length: row 4 has 4 cells, but the width is 3
        9:1 wrong-row-count: the board has 4 rows, but the height is 5
        9:1 text-after-end: nothing may follow the next level's name
    "#]],
    );
}

#[test]
fn a_missing_part_is_named() {
    check_errors(
        "# only a comment",
        expect![[r#"
        1:1 no-size: the file must begin with the width and the height
    "#]],
    );
    check_errors(
        "2\n!;M\nM;M",
        expect![[r#"
        2:1 bad-size: a width or height is a whole number from 1 to 1000, not "!;M"
    "#]],
    );
    check_errors(
        "two\n0\n_;_\n\"\"",
        expect![[r#"
        1:1 bad-size: a width or height is a whole number from 1 to 1000, not "two"
        2:1 bad-size: a width or height is a whole number from 1 to 1000, not "0"
        3:1 no-start: the board has no start; mark one cell with !
    "#]],
    );
    check_errors(
        "2\n2\n",
        expect![[r#"
        2:1 wrong-row-count: the board has 0 rows, but the height is 2
    "#]],
    );
}

#[test]
fn a_row_too_many_is_not_taken_for_a_name() {
    check_errors(
        "2\n1\n!;_\nM;M\n\"\"",
        expect![[r#"
        4:1 wrong-row-count: the board has 2 rows, but the height is 1
    "#]],
    );
    check_errors(
        "1\n1\n!\nM\n\"\"",
        expect![[r#"
        4:1 wrong-row-count: the board has 2 rows, but the height is 1
    "#]],
    );
}

#[test]
fn a_name_that_is_not_utf_8_is_refused() {
    check_errors(
        b"1\n1\n!\n\"g\xf3ra.txt\"",
        expect![[r#"
        4:2 not-utf-8: this is not UTF-8 text; save the file as UTF-8
    "#]],
    );
}

#[test]
fn a_file_past_a_limit_is_refused() {
    check_errors(
        "1001\n99999999999\nQ",
        expect![[r#"
        1:1 bad-size: a width or height is a whole number from 1 to 1000, not "1001"
        2:1 bad-size: a width or height is a whole number from 1 to 1000, not "99999999999"
    "#]],
    );
    check_errors(
        vec![b'\n'; MAX_LEVEL_BYTES + 1],
        expect![[r#"
        1:1 file-too-large: the file is larger than 8 MiB
    "#]],
    );
    let trolls = |last| format!("1000\n2\n{}\n!;{last};{}", "X;".repeat(1000), "_;".repeat(998));
    assert!(parse(trolls("_")).is_ok());
    check_errors(
        trolls("Y"),
        expect![[r#"
        4:3 at 2,2 too-many-trolls: a level may have at most 1000 trolls
    "#]],
    );
    assert_eq!(parse(format!("1\n1\n{}", "Q;M\n".repeat(5000))).unwrap_err().len(), 1001);
}

#[test]
fn likely_mistakes_are_warnings() {
    let warnings = level("! K T(4,1) M X Y; _ K M M _ _; _ _ M M M M").warnings();
    expect![[r#"
        3:1 no-exit: the level has no exit, so it can't be won
        3:1 at 1,1 start-over-abyss: from the start, a collector falls into the abyss
        3:3 at 2,1 falls-at-start: this falls on the first turn
        3:5 at 3,1 teleport-into-wall: this teleport leads into the wall at 4,1
        3:14 at 5,1 falls-at-start: this falls on the first turn
        4:3 at 2,2 falls-at-start: this falls on the first turn
    "#]]
    .assert_eq(&listed(warnings));
    assert_eq!(level("K _ B; ! T(3,1) 1; _ E _; M M M").warnings().len(), 1);
    assert_eq!(level("K _ B; ! T(3,1) 1; M E _").warnings(), []);
}

#[test]
fn a_teleport_to_itself_and_a_par_that_can_not_be_met_are_warnings() {
    let warnings = |about: &str, row: &str| {
        listed(parse(format!("{about}\n5\n2\n{row}\nM;M;M;M;M\n")).unwrap().warnings())
    };
    expect![[r#"
        4:5 at 3,1 teleport-to-itself: this teleport leads to its own cell
        4:12 at 4,1 teleport-to-itself: this teleport leads to its own cell
    "#]]
    .assert_eq(&warnings("", "!;_;T(3,1);N(T(4,1));E"));
    expect![[r#"
        2:1 par-too-low: this board can't be won within its par of 3
    "#]]
    .assert_eq(&warnings("# title: Far\n# par: 3", "!;_;_;_;E"));
    expect![[r#"
        2:1 best-too-low: this board can't be won within its best of 1
    "#]]
    .assert_eq(&warnings("# par: 9\n# best: 1", "!;_;_;_;E"));
    assert_eq!(warnings("# par: 4\n# best: 4", "!;_;_;_;E"), "");
    assert_eq!(warnings("# par: 1", "!;T(5,1);_;_;E"), "");
    assert_eq!(warnings("# par: 3\n# players: 2", "!;_;_;_;E"), "");
}

#[test]
fn a_next_level_may_start_with_a_hash() {
    let read = |board: &str, ending: &str| {
        let level = parse(format!("{board}{ending}\n")).unwrap();
        (level.next().map(|next| next.name.clone()), listed(level.warnings()))
    };
    let (plain, all_quoted) = ("2\n2\n!;E\nM;M\n", "2\n2\n\"!\";\"E\"\n\"M\";\"M\"\n");
    for ending in [r##""#2.txt""##, "„#2.txt” # then", r##""""#2.txt""";;"##, "# end\n'#2.txt'"]
    {
        for board in [plain, all_quoted] {
            assert_eq!(read(board, ending), (Some("#2.txt".into()), String::new()), "{ending}");
        }
    }
    for name in ["a#2.txt", "level #2", "one # two"] {
        assert_eq!(read(plain, &format!("\"{name}\" # then")).0.as_deref(), Some(name));
    }
    assert_eq!(read(plain, r##""#2""##).0.as_deref(), Some("#2"));
    assert_eq!(read(plain, "\"#old.txt\"\n\"new.txt\"").0.as_deref(), Some("new.txt"));

    // These are comments, which a spreadsheet has quoted.
    for (board, ending) in [
        (plain, r##""# one; two""##),
        (plain, r##""#title: a.txt""##),
        (all_quoted, r##""# the end";"""##),
        (plain, "#2.txt\n\"\""),
    ] {
        assert_eq!(read(board, ending), (None, String::new()), "{ending}");
    }
    expect![[r##"
        5:1 name-in-comment: this line is a comment; to lead on to "#2.txt", put that name in double quotes
    "##]]
    .assert_eq(&read(plain, "#2.txt").1);
}

#[test]
fn the_canonical_board_changes_only_with_what_is_played() {
    let canonical = |file: &str| parse(file).unwrap().canonical_board();
    // Databases hold hashes of this text, so it must never change.
    assert_eq!(canonical(CLEAN), "zbieracz 4 2 1,1\n_NT_TMNIME\nT 2,1 4,1\nT 4,1 1,1\nX 3,1");
    let respelt = format!("# title: New\r\n{}", CLEAN.to_lowercase().replace("poziom", "level"));
    assert_eq!(canonical(&respelt), canonical(CLEAN));
    for (from, to) in [("N(I)", "N(1)"), ("X", "Z"), ("T(1,1)", "T(2,1)"), ("M;E", "E;M")] {
        assert_ne!(canonical(&CLEAN.replace(from, to)), canonical(CLEAN), "{to}");
    }
}
