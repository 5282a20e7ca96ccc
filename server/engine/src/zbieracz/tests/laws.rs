use super::boards::{Input, RandomBoard, TestGame, clocks, inputs, moves, random_boards, seeded};
use crate::zbieracz::event::{Event, Mover};
use crate::zbieracz::{Move, Zbieracz, cell::Cell, level::every_cell};
use crate::{Clock, Dice, Game, PlayerId, Pos, Sight, Status, Wish, view::patch};
use proptest::{collection::vec, prelude::*, sample::Index};
use serde_json::{Value, json};

const HOST: PlayerId = PlayerId::HOST;

fn small() -> impl Strategy<Value = RandomBoard> {
    random_boards(2..9, 2..9)
}

/// Larger than the window.
fn large() -> impl Strategy<Value = RandomBoard> {
    random_boards(26..34, 18..24)
}

/// All that a player is sent after a move.
fn frame(test: &mut TestGame, action: Move) -> (Value, Vec<Event>) {
    let before = test.world.game.view(HOST);
    let events = test.play(action);
    let after = test.world.game.view(HOST);
    let sight = Sight { before: before.window, after: after.window };
    let visible: Vec<_> =
        events.iter().filter_map(|event| Zbieracz::witness(event, HOST, sight)).collect();
    (json!([after.since(&before), visible]), events)
}

fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(entries) => entries.values_mut().flat_map(numbers).collect(),
        Value::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_same_inputs_give_the_same_game(board in small(), clock in clocks(), inputs in inputs()) {
        let [mut one, mut other] = [(); 2].map(|()| TestGame::new(&board.level(), clock));
        for input in inputs {
            prop_assert_eq!(one.apply(input), other.apply(input));
        }
        prop_assert_eq!(one.world.game.save(), other.world.game.save());
    }

    #[test]
    fn saving_and_restoring_changes_nothing(board in small(), clock in clocks(), inputs in inputs()) {
        let level = board.level();
        let [mut kept, mut restored] = [(); 2].map(|()| TestGame::new(&level, clock));
        for input in inputs {
            let saved = serde_json::from_value(json!(restored.world.game.save())).unwrap();
            restored.world.game = Zbieracz::restore(level.clone(), clock, saved).unwrap();
            prop_assert_eq!(kept.apply(input), restored.apply(input));
            prop_assert_eq!(kept.world.game.save(), restored.world.game.save());
        }
    }

    #[test]
    fn a_tampered_save_is_refused_or_plays_on(
        board in small(),
        clock in clocks(),
        inputs in inputs(),
        number in prop::sample::select(&[0, 1, 2, 5, 31, 1000, 65_535, u32::MAX - 1, u32::MAX][..]),
    ) {
        let level = board.level();
        let mut test = TestGame::new(&level, clock);
        inputs.iter().take(12).for_each(|&input| _ = test.apply(input));
        let mut saved = json!(test.world.game.save());
        for place in 0..numbers(&mut saved).len() {
            let mut tampered = saved.clone();
            *numbers(&mut tampered).swap_remove(place) = json!(number);
            let Ok(tampered) = serde_json::from_value(tampered) else { continue };
            let Ok(game) = Zbieracz::restore(level.clone(), clock, tampered) else { continue };
            test.world.game = game;
            for &input in inputs.iter().filter(|input| !matches!(input, Input::Join)).take(12) {
                test.apply(input);
                test.world.game.view(HOST);
            }
            prop_assert!(Zbieracz::restore(level.clone(), clock, test.world.game.save()).is_ok());
        }
    }

    #[test]
    fn nothing_is_unsupported_after_a_turn(board in small(), moves in vec(moves(), 1..60)) {
        let mut test = TestGame::new(&board.level(), Clock::Turns);
        for action in moves {
            test.play(action);
            let game = &test.world.game;
            if game.status != Status::Playing || game.turn == 0 {
                continue;
            }
            let collector = &game.collectors[0];
            let under = |at| game.board.size().offset(at, 0, 1).map(|below| game.board.get(below));
            // A respawn may have just cleared the cell he is in.
            let is_on_him = |at: Pos| Pos { row: at.row + 1, ..at } == collector.at;
            for at in every_cell(game.board.size()).filter(|&at| game.board.get(at).is_loose()) {
                prop_assert!(is_on_him(at) || under(at).is_some_and(|cell| cell != Cell::Plain));
            }
            for (index, at, _) in game.trolls.living() {
                let stands = under(at).is_some_and(|cell| !cell.is_open_to_trolls());
                let hovers = !game.layout.trolls[index].walks();
                prop_assert!(stands || hovers || is_on_him(at) && !collector.is_on_board());
            }
            let stands = under(collector.at).is_some_and(Cell::is_solid);
            prop_assert!(stands || collector.flies() || !collector.is_on_board());
        }
    }

    #[test]
    fn a_denied_move_changes_nothing(board in small(), clock in clocks(), inputs in inputs(), action in moves()) {
        let mut test = TestGame::new(&board.level(), clock);
        for input in inputs {
            test.apply(input);
            let (mut game, mut dice, mut events) = (test.world.game.clone(), Dice::new(1), Vec::new());
            if game.act(game.players()[0], &action, &mut dice, &mut events).is_err() {
                prop_assert_eq!((game.save(), dice, events), (test.world.game.save(), Dice::new(1), vec![]));
            }
        }
    }

    #[test]
    fn a_lone_player_loses_nothing_by_being_away(board in small(), moves in vec(moves(), 1..40)) {
        let mut test = TestGame::new(&board.level(), Clock::Turns);
        for action in moves {
            let (saved, view) = (test.world.game.save(), test.world.game.view(HOST));
            test.world.game.away(HOST);
            prop_assert!(test.world.game.figure(HOST).is_none_or(|figure| !figure.waiting));
            test.world.game.back(HOST);
            prop_assert!(test.world.game.save() == saved && test.world.game.view(HOST) == view);
            test.play(action);
        }
    }

    #[test]
    fn events_lead_a_collector_to_where_he_is(board in small(), moves in vec(moves(), 1..40)) {
        const HE: Mover = Mover::Collector { player: HOST };
        let mut test = TestGame::new(&board.level(), Clock::Turns);
        let mut at = test.world.game.layout.start;
        for action in moves {
            for event in test.play(action) {
                let (from, to) = match event {
                    Event::Step { who: HE, to } | Event::Respawn { at: to, .. } => (at, to),
                    Event::Jump { who: HE, path } => (path[0], path[path.len() - 1]),
                    Event::Fall { who: HE, from, to }
                    | Event::Teleport { who: HE, from: Some(from), to: Some(to) } => (from, to),
                    _ => continue,
                };
                prop_assert_eq!(std::mem::replace(&mut at, to), from);
            }
            prop_assert_eq!(at, test.world.game.collectors[0].at);
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_view_and_its_diffs_make_a_fresh_view(board in large(), clock in clocks(), inputs in inputs()) {
        let mut test = TestGame::new(&board.level(), clock);
        let mut before = test.world.game.view(HOST);
        let mut known = json!(before);
        for input in inputs {
            test.apply(input);
            let now = test.world.game.view(HOST);
            patch::<Zbieracz>(&mut known, &json!(now.since(&before)));
            prop_assert_eq!(&known, &json!(now));
            before = now;
        }
    }

    #[test]
    fn a_secret_shows_in_no_frame_until_it_is_revealed(
        board in prop_oneof![small(), large()],
        cell: Index,
        secrets in prop::sample::select(&[
            ["N(1)", "N(D)"], ["N(I)", "N(6)"], ["N(T(1,1))", "N(4)"], ["T(1,1)", "T(2,2)"],
        ][..]),
        moves in vec(moves(), 1..40),
    ) {
        let (width, height) = (board.0[0].len(), board.0.len());
        let (column, row) = (cell.index(width * height) % width, cell.index(width * height) / width);
        prop_assume!(board.0[row][column] != "!");
        let place = Pos::new(column as u16 + 1, row as u16 + 1);
        let mut tests = secrets.map(|secret| {
            let mut board = board.clone();
            board.0[row][column] = secret.into();
            // A troll shows where a teleport leads even by not using it.
            let has_teleport = secret.starts_with('T');
            let walkers = board.0.iter_mut().flatten().filter(|symbol| ["X", "Z"].contains(&symbol.as_str()));
            walkers.filter(|_| has_teleport).for_each(|symbol| *symbol = "Y".into());
            TestGame::new(&board.level(), Clock::Turns)
        });
        prop_assert!(tests[0].world.game.view(HOST) == tests[1].world.game.view(HOST));
        for action in moves {
            let [one, other] = tests.each_ref().map(|test| (test.world.game.forecast(HOST), test.world.game.walks(HOST)));
            prop_assert_eq!(one, other);
            for wish in [Wish::Move(action), Wish::To(place)] {
                prop_assert_eq!(tests[0].world.game.preview(HOST, &wish), tests[1].world.game.preview(HOST, &wish));
            }
            let [(one, events), (other, more)] = tests.each_mut().map(|test| frame(test, action));
            let touches = |event: &Event| match *event {
                Event::Reveal { at, .. } | Event::Teleport { from: Some(at), .. } => at == place,
                Event::Blast { ref cells, .. } => cells.contains(&place),
                _ => false,
            };
            if events.iter().chain(&more).any(touches) {
                break;
            }
            prop_assert_eq!(one, other);
        }
    }

    #[test]
    fn events_name_no_cell_out_of_sight(board in large(), moves in vec(moves(), 1..20)) {
        let mut test = TestGame::new(&board.level(), Clock::Turns);
        for action in moves {
            let before = test.world.game.window(HOST);
            let (frame, _) = frame(&mut test, action);
            let sight = Sight { before, after: test.world.game.window(HOST) };
            for value in frame[1].as_array().unwrap().iter().flat_map(|event| event.as_object().unwrap().values()) {
                let Some(items) = value.as_array().filter(|items| !items.is_empty()) else { continue };
                for cell in if items[0].is_array() { items } else { std::slice::from_ref(value) } {
                    prop_assert!(sight.contains(serde_json::from_value(json!([cell[0], cell[1]])).unwrap()));
                }
            }
        }
    }
}
