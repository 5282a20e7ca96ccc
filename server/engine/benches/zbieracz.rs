//! What a move costs: on an ordinary board, on the largest, and on the worst.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use plansza_engine::{Dice, Game, Level, LevelText, PlayerId, Sight, View, World, Zbieracz};
use std::{hint::black_box, sync::Arc};

const HOST: PlayerId = PlayerId::HOST;

fn file(width: u16, height: u16, symbol: impl Fn(u16, u16) -> String) -> String {
    let row = |row| (1..=width).map(|column| symbol(column, row)).collect::<Vec<_>>().join(";");
    format!("{width}\n{height}\n{}", (1..=height).map(row).collect::<Vec<_>>().join("\n"))
}

fn parse(file: &str) -> <Zbieracz as Game>::Level {
    Level::parse(&LevelText::decode(file.as_bytes()).unwrap()).unwrap()
}

/// Does all that the server asks of the engine for one move.
struct Answerer {
    world: World<Zbieracz>,
    view: View<Zbieracz>,
    frame: Vec<u8>,
}

impl Answerer {
    fn new(level: &Arc<<Zbieracz as Game>::Level>) -> Self {
        let world = World::<Zbieracz>::solo(level.clone(), Dice::new(1));
        Self { view: world.game.view(HOST), world, frame: Vec::new() }
    }

    fn answer(&mut self, letter: &str) {
        let (action, mut events) = (self.world.game.read_word(HOST, letter).unwrap(), Vec::new());
        self.world.step(HOST, &action, &mut events).unwrap();
        let view = self.world.game.view(HOST);
        let sight = Sight { before: self.view.window, after: view.window };
        let visible: Vec<_> =
            events.iter().filter_map(|event| Zbieracz::witness(event, HOST, sight)).collect();
        self.frame.clear();
        serde_json::to_writer(&mut self.frame, &(view.since(&self.view), visible)).unwrap();
        black_box(&self.frame);
        self.view = view;
    }
}

/// A floor to walk on, and two trolls that move every turn.
fn corridor(width: u16, height: u16) -> String {
    file(width, height, |column, row| {
        match (column, row) {
            (26, 16) => "!",
            (22, 18) => "X",
            (29, 18) => "Z",
            (_, 17 | 19) | (17 | 35, 18) => "M",
            _ => "_",
        }
        .into()
    })
}

fn a_move(criterion: &mut Criterion) {
    for (width, height) in [(50, 30), (1000, 1000)] {
        let mut answerer = Answerer::new(&Arc::new(parse(&corridor(width, height))));
        let mut letters = ["l", "r"].into_iter().cycle();
        criterion.bench_function(&format!("zbieracz/move/{width}x{height}"), |bencher| {
            bencher.iter(|| answerer.answer(letters.next().unwrap()));
        });
    }
}

/// The largest board, with a start and a detonator in one corner and a floor.
fn largest(rest: impl Fn(u16, u16) -> String) -> String {
    file(1000, 1000, |column, row| match (column, row) {
        (1, 1) => "!".into(),
        (2, 1) => "D".into(),
        (1..=3, 1 | 2) | (_, 1000) => "M".into(),
        _ => rest(column, row),
    })
}

fn the_worst_turns(criterion: &mut Criterion) {
    let bombs = largest(|_, _| "B".into());
    let stones = largest(|_, row| if row <= 500 { "K" } else { "_" }.into());
    let trolls = largest(|column, row| match row {
        3 => "Z".into(),
        999 => format!("T({},4)", column % 1000 + 1),
        _ => "_".into(),
    });
    let mut group = criterion.benchmark_group("zbieracz/worst");
    group.sample_size(10);
    group.bench_function("parse a million cells", |bencher| bencher.iter(|| parse(&bombs)));
    for (name, file) in [
        ("a million bombs in one chain", &bombs),
        ("half a million stones falling", &stones),
        ("1,000 trolls in teleport loops", &trolls),
    ] {
        let level = Arc::new(parse(file));
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(
                || Answerer::new(&level),
                |answerer| answerer.answer("r"),
                BatchSize::PerIteration,
            );
        });
    }
    group.finish();
}

criterion_group!(benches, a_move, the_worst_turns);
criterion_main!(benches);
