//! Level files as pictures: what is drawn is what is read, and the author's comments stay.

use super::{Detail, Sketch};
use crate::osadnik::{PlacedGoal, PlacedItem, PlacedStart, PlacedYear, Setting};
use crate::{About, Game, Level, LevelText, Osadnik, Pos, Size, Zbieracz};
use expect_test::expect;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

type Cave = <Zbieracz as Game>::Level;
type Land = <Osadnik as Game>::Level;

const CAVE: &str = "# title: Cave\n4 # wide\n3\n# the top\n_;!;_;E # walk\nM;N(T(1,1));M;T(3,1)\n\
                    M;N(4);X;M # floor\n\"two.txt\" # then\n# the end\n";
const LAND: &str = "# title: Land\n3;2\nT;D;W # shore\nP;Z;T\n2;1 35 # here\n# tools\nSk 1;2\n\
                    Wi 3;2 10.5 q=75 # leaky\nPl 1;1 down\n# to win\nCel fence 2\nCel log\n";

fn text(file: impl AsRef<[u8]>) -> LevelText {
    LevelText::decode(file.as_ref()).unwrap()
}

fn drawn<L: Level>(file: &str, draw: impl FnOnce(&mut Sketch)) -> String {
    let mut sketch = L::sketch(&text(file)).unwrap();
    draw(&mut sketch);
    L::redraw(&text(file), &sketch).unwrap()
}

fn put(sketch: &mut Sketch, at: Pos, symbol: &str) {
    let index = usize::from((at.row - 1) * sketch.width + at.column - 1);
    sketch.cells.replace_range(index..=index, symbol);
    sketch.details.retain(|detail| detail.at != at);
}

/// The file as editors and spreadsheets save it.
fn forms(file: &str) -> Vec<LevelText> {
    let each_line = |change: &dyn Fn(&str) -> String| {
        let line = |line: &str| match line.split_once('#') {
            Some(("", _)) => format!("{line}\n"),
            Some((cells, comment)) => format!("{} #{comment}\n", change(cells.trim())),
            None => change(line) + "\n",
        };
        text(file.lines().map(line).collect::<String>())
    };
    let utf_16 = "\u{feff}".encode_utf16().chain(file.encode_utf16()).flat_map(u16::to_le_bytes);
    vec![
        text(file),
        text(file.trim_end()),
        text(format!("\u{feff}{}", file.replace('\n', "\r\n\r\n"))),
        text(utf_16.collect::<Vec<_>>()),
        text([b"# \xbf\xf3\xb3w\n", file.as_bytes()].concat()),
        text(format!("sep=;\n{file}")),
        text(file.replace('"', "")),
        text(file.replacen('"', "„", 1).replace('"', "”")),
        each_line(&|line| line.to_lowercase()),
        each_line(&|line| line.replace(';', " ; ").replace('(', " ( ")),
        each_line(&|line| format!("{line};;;")),
        each_line(&|line| line.replace(';', "\t")),
        each_line(&|line| line.replace(';', ",")),
        each_line(&|line| format!("\"{}\"", line.replace('"', "").replace(';', "\",\""))),
    ]
}

#[test]
fn an_untouched_file_comes_back_as_it_was() {
    fn check<L: Level>(file: &str) {
        for form in forms(file) {
            let sketch = L::sketch(&form).unwrap();
            assert_eq!(Some(&sketch), L::sketch(&text(file)).as_ref(), "{}", form.as_str());
            assert_eq!(L::redraw(&form, &sketch).unwrap(), form.as_str());
        }
    }
    check::<Cave>(CAVE);
    check::<Land>(LAND);
}

#[test]
fn a_spreadsheet_may_quote_a_cell_together_with_its_comment() {
    fn check<L: Level>(file: &str) {
        let quoted = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\""));
        let each_cell = |line: &str| line.split(';').map(quoted).collect::<Vec<_>>().join(";");
        let exports: [&dyn Fn(&str) -> String; 3] =
            [&each_cell, &|line| each_cell(line) + r#";"";"""#, &quoted];
        for export in exports {
            let form: String = file.lines().map(|line| export(line) + "\n").collect();
            assert!(L::parse(&text(&form)).is_ok(), "{form}");
            assert_eq!(L::sketch(&text(&form)), L::sketch(&text(file)), "{form}");
            let redrawn = drawn::<L>(&form, |sketch| put(sketch, Pos::new(1, 1), "K"));
            let row = redrawn.lines().find(|line| line.starts_with("K;")).unwrap();
            assert!(row.ends_with("E # walk") || row.ends_with("W # shore"), "{redrawn}");
        }
    }
    check::<Cave>(CAVE);
    check::<Land>(LAND);
}

#[test]
fn a_sketch_on_a_blank_page_gives_a_clean_file() {
    let cave = Cave::redraw(&text(""), &Cave::sketch(&text(CAVE)).unwrap()).unwrap();
    let land = Land::redraw(&text("# mine\n"), &Land::sketch(&text(LAND)).unwrap()).unwrap();
    expect![[r##"
        # title: Cave
        4
        3
        _;!;_;E
        M;N(T(1,1));M;T(3,1)
        M;N(4);X;M
        "two.txt"
        # title: Land
        # mine
        3;2
        T;D;W
        P;Z;T
        2;1 35
        Sk 1;2
        Wi 3;2 10.5 q=75
        Pl 1;1 down
        Cel fence 2
        Cel log
    "##]]
    .assert_eq(&(cave + &land));
}

#[test]
fn only_the_lines_that_were_drawn_on_change() {
    let file = "# by me\n3\n3\n_ ; ! ; e # top\nm,m,m # middle\nm\tm\tm\n\"\" # last\n";
    let file = drawn::<Cave>(file, |sketch| {
        put(sketch, Pos::new(2, 2), "K");
        sketch.about.hint = Some("Two\nlines".into());
        sketch.next = Some("dalej.txt".into());
    });
    expect![[r##"
        # hint: Two lines
        # by me
        3
        3
        _ ; ! ; e # top
        M;K;M # middle
        m	m	m
        "dalej.txt" # last
    "##]]
    .assert_eq(&file);
}

#[test]
fn comments_stay_with_their_rows_and_items() {
    let taller = drawn::<Cave>("2\n2\n!;E # walk\n# the floor\nM;M\n", |sketch| {
        (sketch.height, sketch.cells) = (3, format!("__{}", sketch.cells));
    });
    let emptier = drawn::<Land>(LAND, |sketch| {
        sketch.items.remove(0);
        sketch.about.title = None;
        sketch.goals[1] = PlacedGoal { aim: "fire".into(), times: 1, cells: None, at: None };
    });
    expect![[r#"
        2
        3
        _;_
        !;E # walk
        # the floor
        M;M
        3;2
        T;D;W # shore
        P;Z;T
        2;1 35 # here
        # tools
        Wi 3;2 10.5 q=75 # leaky
        Pl 1;1 down
        # to win
        Cel fence 2
        Cel fire
    "#]]
    .assert_eq(&(taller + &emptier));
}

#[test]
fn the_comment_of_a_removed_line_does_not_become_the_title() {
    let file = drawn::<Land>("1;1\nT\n1;1 5\nS 1;1 # title: axe\n", |sketch| sketch.items.clear());
    assert_eq!(file, "1;1\nT\n1;1 5\n## title: axe\n");
}

#[test]
fn what_could_not_be_read_is_drawn_around_and_kept() {
    let ragged = "3\n3\n!;Q(1)\nM;M;M;E\n";
    assert_eq!(Cave::sketch(&text(ragged)).unwrap().cells, "!?__MMME____");
    assert_eq!(drawn::<Cave>(ragged, |_| {}), ragged);
    let mended = drawn::<Cave>(ragged, |sketch| put(sketch, Pos::new(1, 3), "S"));
    assert_eq!(mended, "4\n3\n!;Q(1);_;_\nM;M;M;E\nS;_;_;_\n");

    let land = drawn::<Land>("2;1\nT;T\n1;x # start\nXy 1;1\n", |sketch| {
        sketch.start = Land::sketch(&text(LAND)).unwrap().start;
    });
    assert_eq!(land, "2;1\nT;T\n2;1 35 # start\nXy 1;1\n");
}

#[test]
fn a_text_with_no_size_or_a_sketch_with_no_shape_is_refused() {
    let sketch = Cave::sketch(&text(CAVE)).unwrap();
    for file in ["wide\n3\n", "1001\n1\n", LAND] {
        assert_eq!(Cave::sketch(&text(file)), None);
        assert_eq!(Cave::redraw(&text(file), &sketch).unwrap_err().code, "not-drawable");
    }
    for cells in ["", "_!_EMMMMMMM#", "_!_EMMMMMMż"] {
        let sketch = Sketch { cells: cells.into(), ..sketch.clone() };
        assert_eq!(Cave::redraw(&text(CAVE), &sketch).unwrap_err().code, "bad-sketch");
    }
}

fn board(symbols: &str) -> impl Strategy<Value = (u16, u16, String)> + use<> {
    let symbols = symbols.to_owned();
    (1..6u16, 1..6u16).prop_flat_map(move |(width, height)| {
        let cells = prop::string::string_regex(&format!("[{symbols}]{{{}}}", width * height));
        (Just(width), Just(height), cells.unwrap())
    })
}

/// The sketch on a board of another size, moved as the editor moves it. `anchor` is in halves.
fn resized(old: &Sketch, (width, height): (u16, u16), anchor: (i16, i16), blank: char) -> Sketch {
    let across = (width as i16 - old.width as i16) * anchor.0 / 2;
    let down = (height as i16 - old.height as i16) * anchor.1 / 2;
    let moved = |at| Size { width, height }.offset(at, across, down);
    let cells = String::from(blank).repeat(usize::from(width * height));
    let mut new = Sketch { width, height, cells, ..old.clone() };
    for (symbol, index) in old.cells.chars().zip(0..) {
        if let Some(at) = moved(Pos::new(index % old.width + 1, index / old.width + 1)) {
            put(&mut new, at, &symbol.to_string());
        }
    }
    let details = old.details.iter().filter_map(|it| {
        let to = it.to.map(|to| moved(to).unwrap_or(Pos::new(0, 0)));
        Some(Detail { at: moved(it.at)?, to, ..it.clone() })
    });
    new.details = details.collect();
    let items =
        old.items.iter().filter_map(|it| Some(PlacedItem { at: moved(it.at)?, ..it.clone() }));
    new.items = items.collect();
    if let Some(start) = &mut new.start {
        start.at = moved(start.at).unwrap_or(Pos::new(1, 1));
    }
    new
}

/// The cells of the line that has this comment beside it. They are empty if the line was removed.
fn beside<'a>(file: &'a str, comment: &str) -> &'a str {
    let mut lines = file.lines().filter_map(|line| line.strip_suffix(comment));
    lines.next().unwrap().trim()
}

#[test]
fn every_resize_leaves_each_comment_with_its_line() {
    const CAVE: &str =
        "3 # w\n4 # h\n_;_;_ # 1\n1;!;T(2,2) # 2\n# over 3\n2;K;3 # 3\nM;S;B # 4\n\"\" # n\n";
    const LAND: &str = "3;4 # s\nT;T;T # 1\nT;T;T # 2\n# over 3\nT;T;T # 3\nT;T;T # 4\n2;2 35 # start\n\
                        S 1;1 # a\nS 2;2 # b\nS 2;3 # c\nS 3;4 # d\nP 2;3 # e\nCel log # goal\n";
    fn check<L: Level>(file: &str, size: (u16, u16), anchor: (i16, i16), blank: char) -> String {
        let written = drawn::<L>(file, |sketch| *sketch = resized(sketch, size, anchor, blank));
        let (lines, down) = (text(&written), (size.1 as i16 - 4) * anchor.1 / 2);
        let rows: Vec<_> = lines.lines().skip(if blank == '_' { 2 } else { 1 }).collect();
        for row in 1..=4 {
            let expected = Some(row + down).filter(|row| (1..=size.1 as i16).contains(row));
            let found = rows.iter().position(|it| it.comment() == Some(format!(" {row}")));
            assert_eq!(found.map(|it| it as i16 + 1), expected, "{size:?} {anchor:?}\n{written}");
        }
        assert!(
            written.split_once("# over 3\n").unwrap().1.lines().next().unwrap().ends_with("# 3")
        );
        written
    }
    for size in [(2, 3), (3, 2), (3, 5), (4, 5), (5, 3), (2, 6), (6, 8), (5, 4)] {
        for anchor in (0..9).map(|it| (it % 3, it / 3)) {
            let cave = check::<Cave>(CAVE, size, anchor, '_');
            let sides = [beside(&cave, "# w"), beside(&cave, "# h"), beside(&cave, "# n")];
            assert_eq!(sides, [&size.0.to_string(), &size.1.to_string(), "\"\""]);

            let land = check::<Land>(LAND, size, anchor, 'T');
            let (across, down) =
                ((size.0 as i16 - 3) * anchor.0 / 2, (size.1 as i16 - 4) * anchor.1 / 2);
            for (comment, code, at) in [
                ("# a", "S", (1, 1)),
                ("# b", "S", (2, 2)),
                ("# d", "S", (3, 4)),
                ("# e", "P", (2, 3)),
            ] {
                let at = Size { width: size.0, height: size.1 }.offset(at.into(), across, down);
                let expected = at.map(|at| format!("{code} {};{}", at.column, at.row));
                assert_eq!(beside(&land, comment), expected.unwrap_or_default(), "{land}");
            }
            assert_eq!(beside(&land, "# goal"), "Cel log");
        }
    }
}

#[test]
fn a_row_added_in_the_middle_or_an_item_replaced_takes_no_other_lines_comment() {
    let cave = drawn::<Cave>("1\n3\n! # a\nK # b\nM # c\n", |sketch| {
        (sketch.height, sketch.cells) = (4, "!1KM".into());
    });
    assert_eq!(cave, "1\n4\n! # a\n1\nK # b\nM # c\n");
    let land = drawn::<Land>("1;1\nT\n1;1 5\nS 1;1 # axe\nP 1;1 # saw\n", |sketch| {
        sketch.items.rotate_left(1);
        (sketch.items[0].quality, sketch.items[1].kind) = (Some(5.0), "log".into());
    });
    assert_eq!(land, "1;1\nT\n1;1 5\n# axe\nP 1;1 q=5 # saw\nPn 1;1\n");
}

#[test]
fn a_value_that_was_out_of_range_leaves_no_trace() {
    let mut sketch = Land::sketch(&text(LAND)).unwrap();
    (sketch.goals[0].times, sketch.items[0].quality) = (0, Some(150.0));
    let bad = text(Land::redraw(&text(LAND), &sketch).unwrap());
    let codes: Vec<_> =
        Land::parse(&bad).unwrap_err().into_iter().map(|it| it.reason.code).collect();
    assert_eq!(codes, ["bad-quality", "bad-goal-count"]);
    assert_eq!(Land::redraw(&bad, &Land::sketch(&text(LAND)).unwrap()).unwrap(), LAND);
}

/// Whatever the editor's fields let an author type.
fn number() -> impl Strategy<Value = f64> {
    prop::sample::select(vec![0.0, 0.000_000_1, 0.5, 1.0, 35.123_456_7, 100.0, 150.0, 1e7, 1e19])
}

fn place() -> impl Strategy<Value = Pos> {
    (0..7u16, 0..7u16).prop_map(Pos::from)
}

fn about() -> impl Strategy<Value = About> {
    let line = || prop::option::of("[a-zż#\":]([a-z #\";,:]{0,6}[a-z#\":])?");
    let turns = || prop::option::of(0..9u32);
    (line(), line(), line(), turns(), turns(), any::<bool>()).prop_map(
        |(title, hint, spoiler, par, best, free_undo)| About {
            title,
            hint,
            par,
            best,
            spoiler,
            free_undo,
            ..About::default()
        },
    )
}

fn any_cave() -> impl Strategy<Value = Sketch> {
    let next = "#?([a-zż#M1 ;,]{0,4}\\.txt|[a-d#][c-d #]{0,3}[a-d])|a{250,260}";
    (board("_M!TNEXZY1K"), prop::option::of(next), about()).prop_map(
        |((width, height, cells), next, about)| {
            let detail = |(symbol, index): (char, u16)| {
                let at = Pos::new(index % width + 1, index / width + 1);
                let hides = (symbol == 'N').then_some(['T', 'I', '3'][usize::from(index % 3)]);
                let to = (hides.unwrap_or(symbol) == 'T').then_some(Pos::new(index, 2));
                "TN".contains(symbol).then_some(Detail { at, hides, to, typed: None })
            };
            let details = cells.chars().zip(0..).filter_map(detail).collect();
            let next = next.map(|name| name.trim().to_owned());
            Sketch { width, height, cells, details, next, about, ..Sketch::default() }
        },
    )
}

fn any_land() -> impl Strategy<Value = Sketch> {
    let kinds = vec![("axe", None), ("bucket", None), ("sand", None), ("wall", Some("left"))];
    let item = (
        prop::sample::select(kinds),
        place(),
        prop::option::of(number()),
        prop::option::of(number()),
    )
        .prop_map(|((kind, side), at, kg, quality)| PlacedItem {
            kind: kind.into(),
            at,
            kg,
            quality,
            side: side.map(String::from),
        });
    let aims = prop::sample::select(vec!["log", "fence", "axe"]);
    let goal = (aims, prop::sample::select(vec![0, 1, 20, 999_999_999]))
        .prop_map(|(aim, times)| PlacedGoal { aim: aim.into(), times, cells: None, at: None });
    let sized = (prop::option::of(2..200u32), prop::option::of(place()))
        .prop_map(|(cells, at)| PlacedGoal { aim: "enclosure".into(), times: 1, cells, at });
    let goal = prop_oneof![goal, sized];
    let year =
        (prop::sample::select(vec![Setting::Gentle, Setting::Hard]), prop::option::of(0..20u32))
            .prop_map(|(setting, day)| PlacedYear { setting, day });
    let lists = (prop::collection::vec(item, 0..5), prop::collection::vec(goal, 0..3));
    (board("TDPZWKRLGMNJC"), (place(), number()), prop::option::of(year), lists, about()).prop_map(
        |((width, height, cells), (at, limit), year, (items, goals), about)| {
            let start = Some(PlacedStart { at, limit });
            Sketch { width, height, cells, start, year, items, goals, about, ..Sketch::default() }
        },
    )
}

/// The law: after any edits, the file says what the picture shows. It has the same errors as a new
/// file of that picture, and every comment of the author's is still in it.
fn check_edits<L: Level>(file: &str, edits: &[Sketch]) {
    let errors = |file: &LevelText| {
        let errors = L::parse(file).err().unwrap_or_default();
        errors.into_iter().map(|error| error.reason.code).collect::<Vec<_>>()
    };
    let comments = |file: &LevelText| {
        let comments = file
            .all_lines()
            .filter_map(|line| line.with_quoted_hash().unwrap_or(line.as_name()).comment());
        comments.filter(|comment| !About::is_note(comment)).collect::<Vec<_>>()
    };
    for form in forms(file) {
        let mut file = form.clone();
        for sketch in edits {
            file = text(L::redraw(&file, sketch).unwrap());
            let new_file = text(L::redraw(&text(""), sketch).unwrap());
            assert_eq!(L::sketch(&file).as_ref(), Some(sketch), "{}", file.as_str());
            assert_eq!(errors(&file), errors(&new_file), "{}", file.as_str());
            assert_eq!(comments(&file), comments(&form), "{}", file.as_str());
        }
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::with_cases(200) })]

    #[test]
    fn after_any_edits_a_cave_says_what_the_picture_shows(edits in prop::collection::vec(any_cave(), 1..5)) {
        check_edits::<Cave>(CAVE, &edits);
    }

    #[test]
    fn after_any_edits_a_land_says_what_the_picture_shows(edits in prop::collection::vec(any_land(), 1..5)) {
        check_edits::<Land>(LAND, &edits);
    }
}
