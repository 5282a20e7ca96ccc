//! The solver against a plain breadth-first search, which shares nothing with it but the rules.

use super::world::{World, has_died};
use super::{Meter, solve};
use crate::zbieracz::tests::boards::{Table, moves, seeded, sketches};
use crate::zbieracz::{Move, Zbieracz};
use crate::{Budget, Chance, Clock, Game, PlayerId, Status, Verdict};
use proptest::{collection::vec, prelude::*};
use std::collections::HashSet;

/// Gives the bits of a number, from the lowest.
struct Bits {
    number: u32,
    drawn: u32,
}

impl Chance for Bits {
    fn happens(&mut self, _times: u32, _out_of: u32) -> bool {
        self.drawn += 1;
        self.number >> (self.drawn - 1) & 1 == 1
    }
}

/// Every game that a move can lead to, some of them more than once. None, if it is refused.
fn results(game: &Zbieracz, action: Move) -> Vec<Zbieracz> {
    let (mut games, mut number, mut most_drawn) = (Vec::new(), 0, 0);
    while number < 1 << most_drawn {
        let (mut game, mut bits) = (game.clone(), Bits { number, drawn: 0 });
        if game.act(PlayerId::HOST, &action, &mut bits, &mut Vec::new()).is_ok() {
            game.advance(1, &mut bits, &mut Vec::new());
            games.push(game);
        }
        (number, most_drawn) = (number + 1, most_drawn.max(bits.drawn));
    }
    games
}

fn distinct(games: impl Iterator<Item = Zbieracz>) -> Vec<Zbieracz> {
    let mut seen = HashSet::new();
    games.filter(|game| seen.insert(serde_json::to_string(&game.save()).unwrap())).collect()
}

/// The fewest turns that win, or else how many turns are certain not to.
fn breadth_first(game: &Zbieracz) -> Result<usize, usize> {
    let (mut games, mut turns, mut seen) = (vec![game.clone()], 0, 0);
    while games.iter().all(|game| game.status != Status::Won) {
        seen += games.len() + 1;
        if seen > 500 {
            return Err(turns);
        }
        games = distinct(
            games.iter().flat_map(|game| Move::ALL.map(|action| results(game, action))).flatten(),
        );
        turns += 1;
    }
    Ok(turns)
}

/// Every end of a line, and whether it came after a death.
fn ends(game: &Zbieracz, line: &[Move]) -> HashSet<(Status, bool)> {
    let (mut unhurt, mut hurt) = (vec![game.clone()], Vec::new());
    for &action in line {
        let play = |game: Zbieracz| match results(&game, action) {
            refused if refused.is_empty() => vec![(false, game)],
            games => games.into_iter().map(|game| (has_died(&game), game)).collect(),
        };
        let (dead, alive): (Vec<_>, Vec<_>) =
            unhurt.into_iter().flat_map(play).partition(|(died, _)| *died);
        hurt = distinct(hurt.into_iter().flat_map(play).chain(dead).map(|(_, game)| game));
        unhurt = distinct(alive.into_iter().map(|(_, game)| game));
    }
    let unhurt = unhurt.iter().map(|game| (game.status, false));
    unhurt.chain(hurt.iter().map(|game| (game.status, true))).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn verdicts_agree_with_breadth_first_search(sketch in sketches(2..8, 2..8), opening in vec(moves(), 0..12)) {
        let mut table = Table::new(&sketch.level(), Clock::Turns);
        for action in opening {
            if results(&table.game, action).iter().all(|game| game.status == Status::Playing) {
                table.play(action);
            }
        }
        let verdict = solve(&table.game, Budget { bytes: 8 << 20, go_on: &mut |states| states < 20_000 });
        let plain = breadth_first(&table.game);
        let Verdict::Winnable(solution) = verdict else {
            prop_assert!(plain.is_err(), "{verdict:?}, but it is won in {plain:?}");
            return Ok(());
        };
        if let Ok(fewest) = plain {
            prop_assert!(!solution.shortest || solution.moves.len() == fewest);
            prop_assert!(solution.shortest || solution.moves.len() > fewest);
        }
        let ends = ends(&table.game, &solution.moves);
        let [unhurt, hurt] = [false, true].map(|died| ends.contains(&(Status::Won, died)));
        prop_assert!(unhurt || hurt);
        prop_assert_eq!(solution.needs_luck, ends.iter().any(|&(status, _)| status != Status::Won));
        prop_assert_eq!(solution.needs_death, if solution.needs_luck { !unhurt } else { hurt });
    }

    /// So no line is shorter than the chart says, and none wins from where it says none does.
    #[test]
    fn no_turn_gains_more_than_one_on_the_chart(sketch in sketches(2..12, 2..14), line in vec(moves(), 1..80)) {
        let mut table = Table::new(&sketch.level(), Clock::Turns);
        let budget = Budget { bytes: 1 << 20, go_on: &mut |_| true };
        let world = World::new(&table.game, &mut Meter::new(budget)).ok().unwrap();
        for action in line {
            let before = world.fewest_turns(&table.game, false).unwrap_or(usize::MAX);
            for action in Move::ALL {
                let mut tried = table.clone();
                tried.play(action);
                let after = match tried.game.status {
                    Status::Won => Some(0),
                    _ if has_died(&tried.game) => None,
                    _ => world.fewest_turns(&tried.game, false),
                };
                prop_assert!(after.is_none_or(|after| before <= after + 1));
            }
            table.play(action);
            if table.game.status != Status::Playing {
                break;
            }
        }
    }

    #[test]
    fn a_game_plays_on_the_same_from_its_facts(sketch in sketches(2..9, 2..9), line in vec(moves(), 1..80)) {
        let mut table = Table::new(&sketch.level(), Clock::Turns);
        let budget = Budget { bytes: 1 << 20, go_on: &mut |_| true };
        let world = World::new(&table.game, &mut Meter::new(budget)).ok().unwrap();
        let mut rebuilt = Table::new(&sketch.level(), Clock::Turns);
        rebuilt.game = world.root.clone();
        for action in line {
            table.play(action);
            rebuilt.play(action);
            let [real, made] = [&table, &rebuilt].map(|table| table.game.reveal(PlayerId::HOST));
            for key in ["status", "at", "lives", "high_jump", "flight", "trolls", "fuses"] {
                prop_assert_eq!(&real[key], &made[key]);
            }
            if table.game.turn > 0 && rebuilt.game.status == Status::Playing {
                let mut facts = Vec::new();
                super::facts::of(&rebuilt.game, &mut facts);
                rebuilt.game = world.game(&facts, rebuilt.game.collectors[0].lives);
            }
        }
    }
}
