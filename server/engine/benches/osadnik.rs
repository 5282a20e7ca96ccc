//! What a move costs on the largest level: 1000 x 1000 cells and 100,000 items, 1,000 of them in
//! the window. Each figure is a whole answer: the move, its turns, the next view and its diff.
//! In a year there are also eight settlers, and as many animals as can ever come.

use criterion::{BatchSize, Bencher, Criterion, criterion_group, criterion_main};
use plansza_engine::{Clock, Dice, Game, Level, LevelText, Osadnik, PlayerId, World};
use serde_json::json;
use std::{fmt::Write, sync::Arc};

const ME: PlayerId = PlayerId::HOST;
const CODES: [&str; 8] = ["S", "P", "De", "Be", "Pn", "Pi", "Wi", "Wr"];

/// The window's items lie within `spread` cells each way of the player.
fn largest_level(spread: usize) -> String {
    let mut file =
        format!("1000;1000\n{}500;500 50\n", ("T;D;P;Z;".repeat(250) + "\n").repeat(1000));
    // One place is left for what a move makes.
    for n in 0..99_999 {
        let (column, row) = if n < 1000 {
            (500 + n / 8 % spread, 500 + n / 8 / spread % spread)
        } else {
            (1 + n % 1000, 1 + n / 1000 * 4)
        };
        writeln!(file, "{} {column};{row}", CODES[n % CODES.len()]).unwrap();
    }
    file
}

fn parse(file: &str) -> <Osadnik as Game>::Level {
    Level::parse(&LevelText::decode(file.as_bytes()).unwrap()).unwrap()
}

fn answer(bencher: &mut Bencher, world: &World<Osadnik>, word: &str) {
    let (before, action) = (world.game.view(ME), world.game.read_word(ME, word).unwrap());
    let answer = |world: &mut World<Osadnik>| {
        world.step(ME, &action, &mut Vec::new()).unwrap();
        serde_json::to_string(&world.game.view(ME).since(&before))
    };
    bencher.iter_batched_ref(|| world.clone(), answer, BatchSize::LargeInput);
}

fn moves(criterion: &mut Criterion) {
    for (name, spread) in [("spread", 8), ("one cell", 1)] {
        let level = Arc::new(parse(&largest_level(spread)));
        let mut world = World::<Osadnik>::solo(level, Dice::new(0));
        let take = world.game.read_word(ME, "take-axe").unwrap();
        world.step(ME, &take, &mut Vec::new()).unwrap();

        let mut group = criterion.benchmark_group(format!("osadnik, {name}"));
        for word in ["go-right", "take-plank", "hew", "wait-1000"] {
            group.bench_function(word, |it| answer(it, &world, word));
        }
        group.bench_function("save", |it| it.iter(|| serde_json::to_string(&world.game.save())));
    }
}

/// The largest level as a hard year, with the largest house round the player and his items. Beside
/// it is the largest fenced field, full of wheat.
fn largest_year() -> String {
    let mut lines: Vec<_> = largest_level(8).lines().take(99_000).map(String::from).collect();
    for row in &mut lines[500..510] {
        row.replace_range(2 * 488..2 * 498, &"C;".repeat(10));
    }
    for (code, left) in [("Sc", 500), ("Pl", 489)] {
        for (column, row) in (left..left + 10).zip(500..) {
            lines.push(format!("{code} {column};500 up\n{code} {left};{row} left"));
            lines.push(format!("Br {column};509 down\n{code} {};{row} right", left + 9));
        }
    }
    lines.join("\n") + "\nRok hard 16\n"
}

fn year(criterion: &mut Criterion) {
    let level = Arc::new(parse(&largest_year()));
    // The seven friends stand apart, in the house or in the open, and the next move ends a turn.
    let scene = |turn: u32, (species, count): (&str, u16), friends_row: u16, are_asleep: bool| {
        let mut game = Osadnik::start(level.clone(), Clock::Turns);
        (1..=8).for_each(|player| game.join(PlayerId(player), Default::default()));
        let mut saved = json!(game.save());
        for friend in 1..8 {
            saved["settlers"][friend]["at"] = json!([500 + friend, friends_row]);
            saved["settlers"][friend]["body"]["asleep"] = json!(are_asleep);
        }
        let animal = |id| {
            json!({
                "id": id, "species": species, "at": [496 + id, 498], "health": 4, "pause": 1,
                "goal": [498, 502], "patience": 8,
            })
        };
        (saved["turn"], saved["year"]["moves"]) = (json!(turn), json!(7));
        saved["year"]["animals"] = (0..count).map(animal).collect();
        saved["fires"] = json!([{"at": [505, 505], "until": 300}]);
        let saved = serde_json::from_value(saved).unwrap();
        let game = Osadnik::restore(level.clone(), Clock::Turns, saved).unwrap();
        World::new(game, Dice::new(0), Clock::Turns)
    };
    let mut group = criterion.benchmark_group("osadnik, year");
    for (name, world, word) in [
        ("wolves come", scene(99, ("wolf", 0), 512, false), "go-right"),
        ("wolves at the walls", scene(110, ("wolf", 8), 505, false), "go-right"),
        ("wolves go round the house", scene(110, ("wolf", 8), 510, false), "go-right"),
        ("boars seek a meal", scene(60, ("boar", 4), 512, false), "go-right"),
        ("spring", scene(199, ("wolf", 8), 505, false), "go-right"),
        ("a night of 100 turns", scene(100, ("wolf", 8), 505, true), "sleep"),
    ] {
        group.bench_function(name, |it| answer(it, &world, word));
    }
}

fn parsing(criterion: &mut Criterion) {
    let (file, mut group) = (largest_level(8), criterion.benchmark_group("osadnik"));
    group.sample_size(10).bench_function("parse", |it| it.iter(|| parse(&file)));
}

criterion_group!(benches, moves, year, parsing);
criterion_main!(benches);
