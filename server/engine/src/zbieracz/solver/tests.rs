//! The solver against a plain breadth-first search, which shares nothing with it but the rules.

use super::challenge::{Challenge, has_died};
use super::{Aim, Meter, solve};
use crate::zbieracz::tests::boards::{TestGame, moves, random_boards, seeded};
use crate::zbieracz::{Move, Zbieracz};
use crate::{Budget, Chance, Clock, Game, PlayerId, Status, Verdict, World};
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

/// Every game that a move can lead to, perhaps with repeats. Empty if the move is refused.
fn results(game: &Zbieracz, action: Move) -> Vec<Zbieracz> {
    let (mut games, mut number, mut most_drawn) = (Vec::new(), 0, 0);
    while number < 1 << most_drawn {
        let mut world = World::new(game.clone(), Bits { number, drawn: 0 }, Clock::Turns);
        if world.step(PlayerId::HOST, &action, &mut Vec::new()).is_ok() {
            games.push(world.game);
        }
        (number, most_drawn) = (number + 1, most_drawn.max(world.chance.drawn));
    }
    games
}

fn distinct(games: impl Iterator<Item = Zbieracz>) -> Vec<Zbieracz> {
    let mut known = HashSet::new();
    games.filter(|game| known.insert(serde_json::to_string(&game.save()).unwrap())).collect()
}

/// `Ok` has the fewest turns that win. `Err` has a number of turns in which no line wins.
fn breadth_first(game: &Zbieracz, aim: Aim) -> Result<usize, usize> {
    let is_won = |game: &Zbieracz| {
        game.status == Status::Won && (aim == Aim::Exit || game.gems == game.layout.gems)
    };
    let (mut games, mut turns, mut known) = (vec![game.clone()], 0, 0);
    while !games.iter().any(is_won) {
        known += games.len() + 1;
        if known > 500 {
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
    fn verdicts_agree_with_breadth_first_search(board in random_boards(2..8, 2..8), opening in vec(moves(), 0..12)) {
        let mut test = TestGame::new(&board.level(), Clock::Turns);
        for action in opening {
            if results(&test.world.game, action).iter().all(|game| game.status == Status::Playing) {
                test.play(action);
            }
        }
        let verdict = solve(&test.world.game, Aim::Exit, Budget { bytes: 8 << 20, go_on: &mut |states| states < 20_000 });
        let plain = breadth_first(&test.world.game, Aim::Exit);
        let Verdict::Winnable(solution) = verdict else {
            prop_assert!(plain.is_err(), "{verdict:?}, but it is won in {plain:?}");
            return Ok(());
        };
        if let Ok(fewest) = plain {
            prop_assert!(!solution.shortest || solution.moves.len() == fewest);
            prop_assert!(solution.shortest || solution.moves.len() > fewest);
        }
        let ends = ends(&test.world.game, &solution.moves);
        let [unhurt, hurt] = [false, true].map(|died| ends.contains(&(Status::Won, died)));
        prop_assert!(unhurt || hurt);
        prop_assert_eq!(solution.needs_luck, ends.iter().any(|&(status, _)| status != Status::Won));
        prop_assert_eq!(solution.needs_death, if solution.needs_luck { !unhurt } else { hurt });
    }

    #[test]
    fn lines_with_all_gems_agree_with_breadth_first_search(board in random_boards(2..7, 2..6)) {
        let game = TestGame::new(&board.level(), Clock::Turns).world.game;
        let verdict = solve(&game, Aim::AllGems, Budget { bytes: 8 << 20, go_on: &mut |states| states < 20_000 });
        let plain = breadth_first(&game, Aim::AllGems);
        let Verdict::Winnable(solution) = verdict else {
            prop_assert!(plain.is_err(), "{verdict:?}, but it is won in {plain:?}");
            return Ok(());
        };
        match plain {
            Ok(fewest) => prop_assert_eq!(solution.shortest, solution.moves.len() == fewest),
            Err(too_few) => prop_assert!(solution.moves.len() > too_few),
        }
        let play = |games: Vec<Zbieracz>, &action| distinct(games.iter().flat_map(|game| results(game, action)));
        let ends = solution.moves.iter().fold(vec![game], play);
        prop_assert!(ends.iter().any(|end| end.status == Status::Won && end.gems == end.layout.gems));
    }

    /// It follows that the distance is a lower bound, and that no line wins from a cell without
    /// one.
    #[test]
    fn no_turn_shortens_the_distance_by_more_than_one(board in random_boards(2..12, 2..14), line in vec(moves(), 1..80)) {
        let mut test = TestGame::new(&board.level(), Clock::Turns);
        let budget = Budget { bytes: 1 << 20, go_on: &mut |_| true };
        let challenge = Challenge::new(&test.world.game, Aim::Exit, &mut Meter::new(budget)).ok().unwrap();
        for action in line {
            let before = challenge.fewest_turns(&test.world.game, false).unwrap_or(usize::MAX);
            for action in Move::ALL {
                let mut tried = test.clone();
                tried.play(action);
                let after = match tried.world.game.status {
                    Status::Won => Some(0),
                    _ if has_died(&tried.world.game) => None,
                    _ => challenge.fewest_turns(&tried.world.game, false),
                };
                prop_assert!(after.is_none_or(|after| before <= after + 1));
            }
            test.play(action);
            if test.world.game.status != Status::Playing {
                break;
            }
        }
    }

    #[test]
    fn a_game_plays_on_the_same_from_its_facts(board in random_boards(2..9, 2..9), line in vec(moves(), 1..80)) {
        let mut test = TestGame::new(&board.level(), Clock::Turns);
        let budget = Budget { bytes: 1 << 20, go_on: &mut |_| true };
        let challenge = Challenge::new(&test.world.game, Aim::Exit, &mut Meter::new(budget)).ok().unwrap();
        let mut rebuilt = TestGame::new(&board.level(), Clock::Turns);
        rebuilt.world.game = challenge.root.clone();
        for action in line {
            test.play(action);
            rebuilt.play(action);
            let [real, made] = [&test, &rebuilt].map(|test| test.world.game.reveal(PlayerId::HOST));
            for key in ["status", "at", "lives", "high_jump", "flight", "trolls", "fuses"] {
                prop_assert_eq!(&real[key], &made[key]);
            }
            if test.world.game.turn > 0 && rebuilt.world.game.status == Status::Playing {
                let mut facts = Vec::new();
                super::facts::of(&rebuilt.world.game, &mut facts);
                rebuilt.world.game = challenge.game(&facts, rebuilt.world.game.collectors[0].lives);
            }
        }
    }
}
