//! The model against the real rules.

use super::cave::{Cave, pos};
use super::changes::Changer;
use super::family::FAMILIES;
use super::graph::{Edge, Graph};
use super::marks::Marks;
use super::model::{Fate, GONE, Model};
use super::words::TRICKS;
use crate::zbieracz::{Move, Zbieracz};
use crate::{Chance, Level, LevelText, PlayerId, Status, World};

struct Always(bool);

impl Chance for Always {
    fn happens(&mut self, _times: u32, _out_of: u32) -> bool {
        self.0
    }
}

/// Plays the moves both ways, and compares after each. Returns all the marks that they earned.
fn compare(cave: &Cave, model: &Model, moves: &[Move], bombs_explode: bool) -> Marks {
    let file = cave.print();
    let level = Level::parse(&LevelText::decode(file.as_bytes()).unwrap()).unwrap();
    let mut world = World::<Zbieracz, _>::solo(std::sync::Arc::new(level), Always(bombs_explode));
    world.game.collectors[0].lives = u32::MAX;

    let (mut state, mut marks, mut script) = (model.first, 0, String::new());
    for &action in moves {
        script += action.letter();
        let mut play = model.play(state);
        play.bombs_explode = bombs_explode;
        let is_made = world.step(PlayerId::HOST, &action, &mut Vec::new()).is_ok();
        assert_eq!(play.turn(action), is_made, "{file}{script}");
        (state, marks) = (play.state.sorted(), marks | play.marks);

        let game = &world.game;
        assert_eq!(play.fate == Fate::Won, game.status == Status::Won, "{file}{script}");
        assert_eq!(pos(state.at), game.collectors[0].at, "{file}{script}");
        let troll = game.trolls.living().next().map(|(_, at, _)| at);
        assert_eq!((state.troll != GONE).then(|| pos(state.troll)), troll, "{file}{script}");
        let grid = model.play(state).grid;
        let is_same = |at| grid[usize::from(at)].symbol() == game.board.get(pos(at)).symbol();
        assert!(cave.spots().all(is_same), "{file}{script}");
        if play.fate == Fate::Won {
            break;
        }
    }
    marks
}

/// The shortest way to a turn that has one of these marks. Random moves seldom find the rare ones.
fn way_to(graph: &Graph, marks: Marks) -> Vec<Move> {
    let edges = || (0..graph.states.len()).flat_map(|state| graph.edges_of(state));
    let before =
        |edge: &&Edge| edges().find(|it| edge.from > 0 && it.next() == Some(edge.from.into()));
    let backwards = std::iter::successors(edges().find(|edge| edge.marks & marks > 0), before);
    backwards.map(|edge| edge.action).collect::<Vec<_>>().into_iter().rev().collect()
}

#[test]
fn the_model_plays_as_the_real_rules_do() {
    let mut untried = TRICKS.iter().fold(0, |all, trick| all | trick.mark);
    let mut graph = Graph::default();
    for (seed, family) in (0..50_000).zip(FAMILIES.iter().cycle()) {
        // Later seeds only look for the rarest tricks.
        if seed >= 3000 && untried == 0 {
            break;
        }
        let mut changer = Changer::new(seed, 0, family);
        let Some(mut cave) = changer.new_cave(8, 8) else { continue };
        for _ in 0..30 {
            cave = changer.changed(&cave).unwrap_or(cave);
        }
        let Some(model) = Model::new(&cave) else { continue };
        let mut moves = Vec::new();
        if untried > 0 && graph.explore(&model, 3000) {
            moves = way_to(&graph, untried);
        }
        moves.extend((0..100).map(|_| Move::ALL[changer.below(8) % 6]));
        untried &= !compare(&cave, &model, &moves, seed % 2 == 0);
    }
    assert_eq!(untried, 0, "some tricks never came up: {untried:b}");
}
