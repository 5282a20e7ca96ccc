//! What a move costs on the largest level: 1000 x 1000 cells and 100,000 items, 1,000 of them in
//! the window. Each figure is a whole answer: the move, its turns, the next view and its diff.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use plansza_engine::{Dice, Game, Level, LevelText, Osadnik, PlayerId, World};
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

fn moves(criterion: &mut Criterion) {
    for (name, spread) in [("spread", 8), ("one cell", 1)] {
        let level = Arc::new(parse(&largest_level(spread)));
        let mut world = World::<Osadnik>::solo(level, Dice::new(0));
        let take = world.game.read_word(ME, "take-axe").unwrap();
        world.step(ME, &take, &mut Vec::new()).unwrap();
        let before = world.game.view(ME);

        let mut group = criterion.benchmark_group(format!("osadnik, {name}"));
        for word in ["go-right", "take-plank", "hew", "wait-1000"] {
            let action = world.game.read_word(ME, word).unwrap();
            let answer = |world: &mut World<Osadnik>| {
                world.step(ME, &action, &mut Vec::new()).unwrap();
                serde_json::to_string(&world.game.view(ME).since(&before))
            };
            group.bench_function(word, |it| {
                it.iter_batched_ref(|| world.clone(), answer, BatchSize::LargeInput)
            });
        }
        group.bench_function("save", |it| it.iter(|| serde_json::to_string(&world.game.save())));
    }
}

fn parsing(criterion: &mut Criterion) {
    let (file, mut group) = (largest_level(8), criterion.benchmark_group("osadnik"));
    group.sample_size(10).bench_function("parse", |it| it.iter(|| parse(&file)));
}

criterion_group!(benches, moves, parsing);
criterion_main!(benches);
