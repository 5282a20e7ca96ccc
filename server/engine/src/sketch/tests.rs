//! Level files as pictures: what is drawn is what is read, and the author's comments stay.

use super::{Detail, Sketch, SketchedGoal, SketchedItem};
use crate::{Game, Level, LevelText, Osadnik, Pos, Zbieracz};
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

fn comments(file: &str) -> Vec<&str> {
    file.lines().filter_map(|line| Some(line.rsplit_once("# ")?.1)).collect()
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
        sketch.goals[1] = SketchedGoal { aim: "fire".into(), times: 1 };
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

/// Drawing `sketch` over any form of `file` gives that sketch, and keeps every comment.
fn check_drawing<L: Level>(file: &str, sketch: &Sketch) {
    for form in forms(file) {
        let written = L::redraw(&form, sketch).unwrap();
        assert_eq!(L::sketch(&text(&written)).as_ref(), Some(sketch), "{written}");
        assert_eq!(comments(&written), comments(form.as_str()), "{written}");
    }
}

fn board(symbols: &str) -> impl Strategy<Value = (u16, u16, String)> + use<> {
    let symbols = symbols.to_owned();
    (1..6u16, 1..6u16).prop_flat_map(move |(width, height)| {
        let cells = prop::string::string_regex(&format!("[{symbols}]{{{}}}", width * height));
        (Just(width), Just(height), cells.unwrap())
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::with_cases(100) })]

    #[test]
    fn any_cave_is_read_as_it_was_drawn(
        (width, height, cells) in board("_M!TNEXZY1K"),
        next in prop::option::of("#?[a-zż]{1,4}( #?2)?(\\.txt)?"),
    ) {
        let detail = |(symbol, index): (char, u16)| {
            let at = Pos::new(index % width + 1, index / width + 1);
            let hides = (symbol == 'N').then_some(['T', 'I', '3'][usize::from(index % 3)]);
            let to = (hides.unwrap_or(symbol) == 'T').then_some(Pos::new(index, 2));
            "TN".contains(symbol).then_some(Detail { at, hides, to, typed: None })
        };
        let details = cells.chars().zip(0..).filter_map(detail).collect();
        let old = Cave::sketch(&text(CAVE)).unwrap();
        check_drawing::<Cave>(CAVE, &Sketch { width, height, cells, details, next, ..old });
    }

    #[test]
    fn any_land_is_read_as_it_was_drawn(
        (width, height, cells) in board("TDPZWKRLGMN"),
        items in prop::collection::vec(0..4usize, 0..6),
        goals in prop::collection::vec(0..2usize, 0..4),
    ) {
        let mut old = Land::sketch(&text(LAND)).unwrap();
        let (kind, at) = ("sand".into(), Pos::new(1, 1));
        old.items.push(SketchedItem { kind, at, kg: Some(0.000001), quality: Some(0.5), side: None });
        let items = items.into_iter().map(|index| old.items[index].clone()).collect();
        let goals = goals.into_iter().map(|index| old.goals[index].clone()).collect();
        check_drawing::<Land>(LAND, &Sketch { width, height, cells, items, goals, ..old });
    }
}
