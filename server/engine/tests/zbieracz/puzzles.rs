//! The standard for puzzles, and the built-in ones held to it.

use crate::pictures::parse;
use plansza_engine::{Flaw, Inspection, Level, LevelText, Pos, Zbieracz};
use std::{collections::BTreeSet, fs, path::Path, thread};

/// The name and text of each level file, in order.
fn files(pack: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../levels").join(pack);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: std::path::PathBuf| {
        (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(&path).unwrap())
    };
    let mut files: Vec<_> = paths.filter(|path| path.is_file()).map(read).collect();
    files.sort();
    files
}

fn text(file: &str) -> LevelText {
    LevelText::decode(file.as_bytes()).unwrap()
}

fn inspect(file: &str) -> Inspection {
    Zbieracz::inspect_puzzle(&text(file)).unwrap()
}

#[test]
fn every_built_in_puzzle_is_sound() {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    for pack in ["zbieracz-puzzles", "zbieracz-daily"] {
        let files = files(pack);
        let inspections: Vec<_> = thread::scope(|scope| {
            let share = |first| {
                let own = files.iter().skip(first).step_by(threads);
                scope.spawn(|| own.map(|(name, file)| (name, inspect(file))).collect::<Vec<_>>())
            };
            let shares: Vec<_> = (0..threads).map(share).collect();
            shares.into_iter().flat_map(|share| share.join().unwrap()).collect()
        });
        let flaws = inspections
            .iter()
            .flat_map(|(name, it)| it.flaws.iter().map(move |flaw| format!("{name}: {flaw}")));
        assert_eq!(flaws.collect::<Vec<_>>(), [""; 0], "{pack}");
        let walked: Vec<_> =
            inspections.iter().filter(|(_, it)| it.can_be_walked).map(|(name, _)| name).collect();
        assert!(!files.is_empty() && walked.len() * 5 <= files.len(), "{pack}: {walked:?}");
    }
}

#[test]
fn the_daily_puzzles_all_differ_and_grow_through_the_week() {
    let files = files("zbieracz-daily");
    let mut turns_by_weekday = [0; 7];
    for ((name, file), index) in files.iter().zip(0..) {
        let (seed, weekday) = (index + 1, index % 7);
        assert_eq!(*name, format!("{seed:03}.txt"));
        let command =
            format!("# plansza generate zbieracz --seed {seed} --difficulty {}", weekday + 1);
        assert_eq!(file.lines().next(), Some(&*command));
        // Only whole weeks are compared.
        turns_by_weekday[weekday] += text(file).about().best.filter(|_| index < 364).unwrap_or(0);
    }
    assert!(turns_by_weekday.is_sorted(), "{turns_by_weekday:?}");
    let distinct = |of: fn(&str) -> String| {
        files.iter().map(|(_, file)| of(file)).collect::<BTreeSet<_>>().len()
    };
    assert_eq!(distinct(|file| parse(file).unwrap().canonical_board()), 366);
    assert_eq!(distinct(|file| text(file).about().title.unwrap()), 366);
    assert_eq!(distinct(|file| text(file).about().title_pl.unwrap()), 366);
}

const SOUND: &str = "\
# title: Stairs
# title-pl: Schody
# spoiler: Make room first.
# spoiler-pl: Najpierw zrób miejsce.
# theme: glacier
# best: 13
# undo: free
# key: 5,7
9
8
M;M;M;M;M;M;M;M;M
M;_;_;_;_;_;_;E;M
M;_;1;_;_;_;_;M;M
M;_;K;!;_;_;_;M;M
M;M;M;M;_;_;_;M;M
M;M;M;M;_;_;_;M;M
M;M;_;_;K;_;_;M;M
M;M;_;M;M;M;M;M;M
\"\"
";

#[test]
fn each_flaw_is_found() {
    assert_eq!(inspect(SOUND).flaws, []);
    let flaws = |changes: &[(&str, &str)]| {
        let file = changes.iter().fold(SOUND.to_owned(), |file, (old, new)| {
            assert!(file.contains(old), "{old}");
            file.replacen(old, new, 1)
        });
        inspect(&file).flaws
    };
    assert_eq!(flaws(&[("# theme: glacier", "# theme:")]), [Flaw::MissingComment("theme")]);
    assert_eq!(flaws(&[("undo: free", "undo: no")]), [Flaw::UndoIsNotFree]);
    assert_eq!(flaws(&[("best: 13", "best: 14")]), [Flaw::WrongBest { best: 13 }]);
    assert!(flaws(&[(";1;", ";N(1);")]).contains(&Flaw::Hidden(Pos::new(3, 3))));
    assert_eq!(flaws(&[(";1;", ";_;")]), [Flaw::NoGems]);
    assert_eq!(flaws(&[("key: 5,7", "key: 3,3")]), [Flaw::KeyIsNotNeeded]);
    for word in ["1,1", "0,0", "40,2", "5;7"] {
        assert_eq!(flaws(&[("5,7", word)]), [Flaw::NotAPiece(word.into())]);
    }
    assert_eq!(
        flaws(&[("_;E", "M;E"), ("1;_;_;_;_", "1;_;_;_;M")]),
        [Flaw::Warning("this board can't be won within its best of 13".into()), Flaw::NoSureLine]
    );
    assert_eq!(flaws(&[("M;M;_;_;K", "2;M;_;_;K")]), [Flaw::NoSureLineWithAllGems]);

    let needless_life = ("M;_;_;_;_", "M;4;_;_;_");
    assert_eq!(flaws(&[needless_life]), [Flaw::Clutter(Pos::new(2, 2))]);
    assert_eq!(flaws(&[needless_life, ("# key", "# lure: 2,2\n# key")]), []);

    let wide = format!("17\n2\n!;{}E\n{}M\n\"\"", "_;".repeat(15), "M;".repeat(16));
    assert_eq!(inspect(&wide).flaws, [Flaw::TooLarge]);
}

#[test]
fn a_plain_walk_is_found_out() {
    let corridor = inspect("4\n2\n!;1;_;E\nM;M;M;M\n\"\"");
    assert!(corridor.can_be_walked && corridor.flaws.contains(&Flaw::WonByRandomKeys));
    assert!(!inspect(SOUND).can_be_walked);
}

#[test]
fn a_best_that_luck_can_beat_is_a_flaw() {
    // If the bomb explodes as it lands, the bricks over the nearer exit are gone.
    let rows = [
        "_;_;_;_;_;_;_;E",
        "_;_;_;_;_;_;_;M",
        "_;_;_;_;_;_;_;M",
        "_;_;_;_;_;_;_;M",
        "!;B;_;_;_;_;_;M",
        "M;M;_;M;M;M;M;M",
        "M;M;S;M;M;M;M;M",
        "M;M;E;M;M;M;M;M",
    ];
    let flaws = inspect(&format!("8\n8\n{}\n\"\"", rows.join("\n"))).flaws;
    assert!(flaws.contains(&Flaw::NotProvenShortest), "{flaws:?}");
}
