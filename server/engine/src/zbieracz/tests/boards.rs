//! Small random boards, and random things to do on them.

use crate::zbieracz::{Level, Move, Zbieracz, event::Event};
use crate::{Clock, Dice, Game, Level as _, LevelText, PlayerId, Status, World};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use std::{ops::Range, sync::Arc};

const SYMBOLS: [&str; 30] = [
    "M", "M", "M", "M", "S", "S", "K", "K", "B", "B", "I", "D", "1", "2", "3", "4", "5", "6", "X",
    "Z", "Y", "T", "T", "N(1)", "N(3)", "N(5)", "N(6)", "N(I)", "N(D)", "N(T)",
];

/// A fixed seed and a number of cases, which `PROPTEST_CASES` overrides.
pub(in crate::zbieracz) fn seeded(cases: u32) -> ProptestConfig {
    let config = ProptestConfig { cases, failure_persistence: None, ..ProptestConfig::default() };
    ProptestConfig { rng_seed: RngSeed::Fixed(2005), ..config }
}

#[derive(Clone, Debug)]
pub(in crate::zbieracz) struct RandomBoard(pub Vec<Vec<String>>);

impl RandomBoard {
    pub(in crate::zbieracz) fn level(&self) -> Arc<Level> {
        let rows: Vec<_> = self.0.iter().map(|row| row.join(";")).collect();
        let file = format!("{}\n{}\n{}", self.0[0].len(), rows.len(), rows.join("\n"));
        Arc::new(Level::parse(&LevelText::decode(file.as_bytes()).unwrap()).unwrap())
    }
}

/// Each has one exit, mostly a floor, and a random choice of the other symbols.
pub(in crate::zbieracz) fn random_boards(
    widths: Range<usize>,
    heights: Range<usize>,
) -> impl Strategy<Value = RandomBoard> {
    let palettes = vec(select(&SYMBOLS[..]), 2..12);
    (widths, heights, 15..70, palettes).prop_flat_map(|(width, height, density, palette)| {
        let cell = (0..100, select(palette), 1..=width, 1..=height);
        let cells = vec(cell, width * height);
        let area = width * (height - 1);
        (cells, 0..area, 1..area).prop_map(move |(cells, start, to_exit)| {
            let symbols =
                cells.iter().enumerate().map(|(index, &(roll, symbol, column, row))| match index {
                    _ if index == start => "!".into(),
                    _ if index == (start + to_exit) % area => "E".into(),
                    _ if index >= area && roll > 15 => "M".into(),
                    _ if roll > density => "_".into(),
                    _ => symbol.replace('T', &format!("T({column},{row})")),
                });
            RandomBoard(symbols.collect::<Vec<_>>().chunks(width).map(<[_]>::to_vec).collect())
        })
    })
}

pub(in crate::zbieracz) fn moves() -> impl Strategy<Value = Move> {
    select(&Move::ALL[..])
}

/// The numbers are indices into the current list of players, and wrap around.
#[derive(Clone, Copy, Debug)]
pub(super) enum Input {
    Move(usize, Move),
    Tick,
    Join,
    Leave(usize),
    Away(usize),
}

pub(super) fn inputs() -> impl Strategy<Value = Vec<Input>> {
    let input = prop_oneof![
        40 => (0..4usize, moves()).prop_map(|(player, action)| Input::Move(player, action)),
        15 => Just(Input::Tick),
        1 => Just(Input::Join),
        1 => (0..4usize).prop_map(Input::Leave),
        1 => (0..4usize).prop_map(Input::Away),
    ];
    vec(input, 1..80)
}

pub(super) fn clocks() -> impl Strategy<Value = Clock> {
    select(&[Clock::Turns, Clock::Realtime][..])
}

/// A game that takes the same kinds of input as in a room.
#[derive(Clone)]
pub(in crate::zbieracz) struct TestGame {
    pub world: World<Zbieracz>,
    joined: u32,
}

impl TestGame {
    pub(in crate::zbieracz) fn new(level: &Arc<Level>, clock: Clock) -> Self {
        let world = World::new(Zbieracz::start(level.clone(), clock), Dice::new(7), clock);
        let mut test = Self { world, joined: 0 };
        test.apply(Input::Join);
        test
    }

    pub(in crate::zbieracz) fn play(&mut self, action: Move) -> Vec<Event> {
        self.apply(Input::Move(0, action))
    }

    pub(super) fn apply(&mut self, input: Input) -> Vec<Event> {
        let (world, mut events) = (&mut self.world, Vec::new());
        let players = world.game.players();
        let player = |place: usize| players[place % players.len()];
        match input {
            _ if world.game.status() != Status::Playing => {}
            Input::Join => {
                self.joined += 1;
                world.game.join(PlayerId(self.joined), Default::default());
            }
            Input::Leave(place) if players.len() > 1 => world.game.leave(player(place)),
            Input::Away(place) => world.game.away(player(place)),
            Input::Tick if world.game.clock == Clock::Realtime => world.tick(&mut events),
            Input::Move(place, action) => _ = world.step(player(place), &action, &mut events),
            Input::Leave(_) | Input::Tick => {}
        }
        events
    }
}
