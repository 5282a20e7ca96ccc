//! What the solver says of boards that are made to mislead it.

use crate::pictures::{HOST, Play, level, painted};
use plansza_engine::{Budget, Clock, Game, Verdict};
use serde_json::json;

fn verdict(play: &Play, bytes: usize, most_states: usize) -> String {
    match play
        .world
        .game
        .solve(HOST, Budget { bytes, go_on: &mut |states| states < most_states })
        .unwrap()
    {
        Verdict::Winnable(line) => {
            let marks = [
                (line.shortest, " shortest"),
                (line.needs_luck, " luck"),
                (line.needs_death, " death"),
            ];
            marks
                .iter()
                .filter(|(holds, _)| *holds)
                .fold(line.script, |text, (_, mark)| text + mark)
        }
        other => format!("{other:?}"),
    }
}

fn solved(picture: &str) -> String {
    verdict(&Play::alone(picture), 64 << 20, 1_000_000)
}

#[test]
fn it_finds_the_shortest_line_from_any_turn() {
    let mut play = Play::alone("! _ _ E; M M M M");
    assert_eq!(verdict(&play, 1 << 20, 100), "rrr shortest");
    assert_eq!(verdict(play.moves(1, "r"), 1 << 20, 100), "rr shortest");
}

#[test]
fn the_original_example_is_unwinnable() {
    let example = "
        Z _ _ _ _ E
        M M M M M M
        _ _ K ! _ _
        _ _ K K _ N(D)
        _ _ K K K M
        _ _ S S S B
        3 _ S B B B
        2 _ S B _ _
        1 _ S B _ T(4,1)";
    assert_eq!(solved(example), "Unwinnable");
}

#[test]
fn it_waits_for_a_fuse_and_for_a_bomber() {
    let line = solved("! _ I S E; M M M M M");
    assert_eq!(line.strip_suffix("rrrr shortest").map(str::len), Some(2 + 5), "{line}");
    assert!(solved("M M Y M; ! _ _ M; M M _ M; M M S M; M M E M").ends_with("shortest luck"));
}

#[test]
fn it_says_when_only_luck_wins() {
    assert_eq!(solved("! B _ M; M M _ M; M M S M; M M E M"), "rr shortest luck");
}

#[test]
fn it_prefers_a_longer_line_to_a_lucky_one() {
    assert_eq!(
        solved("E _ _ _ ! B _ M; M M M M M M _ M; M M M M M M S M; M M M M M M E M"),
        "llll"
    );
}

#[test]
fn a_bomb_that_makes_no_difference_is_not_luck() {
    assert_eq!(solved("! E M B; M M M _; M M M M"), "r shortest");
}

#[test]
fn it_says_when_only_a_death_wins_and_minds_the_lives_left() {
    let picture = "_ ! D B S E; _ M M M M M";
    assert_eq!(solved(picture), "rrrrr shortest death");
    assert_eq!(verdict(Play::alone(picture).moves(1, "lll"), 1 << 20, 100_000), "Unwinnable");
}

#[test]
fn with_too_many_ways_for_bombs_to_land_it_proves_nothing() {
    let hail = |goal: &'static str| {
        painted(40, 3, move |column, row| {
            match (column, row) {
                (1, 2) => "!",
                (2, 2) => goal,
                (3, 2) => "E",
                (1..=5, _) | (_, 3) => "M",
                (_, 1) if column % 2 == 0 => "B",
                (_, _) if column % 2 == 1 => "M",
                _ => "_",
            }
            .into()
        })
    };
    assert_eq!(verdict(&Play::alone(&hail("K")), 64 << 20, 2000), "Unknown");
    assert!(verdict(&Play::alone(&hail("_")), 64 << 20, 2000).starts_with("rr"));
}

#[test]
fn a_short_risky_line_is_given_when_time_runs_out_on_a_sure_one() {
    let picture = "
        _    _ _ _    _    N(3) _
        Z    K _ N(3) N(3) _    N(3)
        N(3) K _ Z    _    N(3) _
        K    _ K N(3) Z    Z    _
        Z    K ! _    K    _    E
        M    K M M    M    M    Z";
    assert!(verdict(&Play::alone(picture), 8 << 20, 3000).ends_with("shortest death"));
}

#[test]
fn endless_lives_do_not_make_the_search_endless() {
    let mut play = Play::new(level("_ ! K E; _ M M M"), Clock::Turns, 0);
    play.world
        .game
        .join(HOST, serde_json::from_value(json!({"score": 0, "lives": u32::MAX})).unwrap());
    assert_eq!(verdict(&play, 1 << 20, 1000), "Unwinnable");
}

#[test]
fn it_says_unknown_when_time_or_memory_runs_out() {
    // A stone that can't be pushed hides the exit, and trolls and gems make endless states.
    let play = Play::alone(&painted(30, 7, |column, row| {
        match (column, row) {
            (_, 7) | (29 | 30, 1..=5) => "M",
            (29, 6) => "K",
            (30, 6) => "E",
            (1, 6) => "!",
            (9 | 20, 6) => "X",
            (_, 3) => "3",
            _ => "_",
        }
        .into()
    }));
    assert_eq!(verdict(&play, 1 << 30, 2000), "Unknown");
    assert_eq!(verdict(&play, 1 << 18, usize::MAX), "Unknown");
}

#[test]
fn with_all_gems_it_turns_back_for_diamonds_and_rubies_only() {
    let with_all_gems = |picture| {
        let budget = Budget { bytes: 64 << 20, go_on: &mut |_| true };
        match Play::alone(picture).world.game.solve_with_all_gems(HOST, budget).unwrap() {
            Verdict::Winnable(line) => line.script,
            other => format!("{other:?}"),
        }
    };
    assert_eq!(with_all_gems("3 1 N(2) ! E; M M M M M"), "llrrr");
    assert_eq!(with_all_gems("! E 2; M M M"), "Unwinnable");
    // The only way out blows up the diamond, and the sapphire that is left does not count.
    let blast = "M M M M 1 M; ! D _ _ B E; M M M M M M";
    assert_eq!(
        (solved(blast), with_all_gems(blast)),
        ("rrrrr shortest".into(), "Unwinnable".into())
    );
}
