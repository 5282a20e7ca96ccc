//! Several players, and real time.

use crate::pictures::{HOST, Play, level};
use plansza_engine::{Clock, Denied, Game, PlayerId, Sight, Status, Zbieracz};
use serde_json::{Value, json};

const GUEST: PlayerId = PlayerId(2);

fn two(picture: &str) -> Play {
    Play::new(level(picture), Clock::Turns, 2)
}

fn real_time(picture: &str, players: u32) -> Play {
    Play::new(level(picture), Clock::Realtime, players)
}

fn is_waiting(play: &Play, player: PlayerId) -> bool {
    play.world.game.figure(player).unwrap().waiting
}

#[test]
fn each_has_his_own_score_and_any_move_is_a_turn_for_all() {
    let mut play = two("2 ! 1; M M M");
    play.moves(1, "r").moves(2, "l");
    assert_eq!([play.you(1, "score"), play.you(2, "score")], [100, 50]);
    assert_eq!(play.world.game.turn(), 2);
}

#[test]
fn collectors_share_a_cell_but_block_a_push() {
    let mut play = two("_ _ _; _ _ _; _ _ _; _ _ _; ! K _; M M M");
    play.moves(1, ".").moves(2, ".R");
    assert!(matches!(play.act(1, "r"), Err(Denied::Refused(why)) if why.code == "no-room-to-push"));
    play.world.game.away(GUEST);
    assert_eq!(play.moves(1, "r").row(5), "_ _ K");
}

#[test]
fn collectors_in_one_cell_fall_in_the_order_they_joined() {
    // The third blows up the wall that the other two stand on, and the diamond goes to the first.
    let picture = "D ! _; M B S; M M _; M M 1; M M M";
    let mut play = Play::new(level(picture), Clock::Turns, 3);
    play.moves(2, "r").moves(1, "r").moves(3, "l");
    assert_eq!([play.you(1, "score"), play.you(2, "score")], [100, 0]);
    assert_eq!(play.you(1, "at"), play.you(2, "at"));
}

#[test]
fn a_latecomer_appears_on_the_start_with_three_lives() {
    let mut play = Play::alone("! 4; M M");
    play.moves(1, "r").world.game.join(GUEST, Default::default());
    assert_eq!([play.you(2, "at"), play.you(2, "lives")], [json!([1, 1]), json!(3)]);
    assert_eq!(play.world.game.players(), [HOST, GUEST]);
}

#[test]
fn one_who_is_out_watches_and_the_game_is_lost_when_all_are() {
    let mut play = two("! _; M _");
    play.moves(1, "rrrr");
    assert_eq!((play.world.game.status(), play.world.game.figure(HOST)), (Status::Playing, None));
    assert_eq!([play.you(1, "out"), play.you(1, "at")], [json!(true), Value::Null]);
    assert!(matches!(play.act(1, "."), Err(Denied::Refused(why)) if why.code == "out-of-game"));
    assert_eq!(play.moves(2, "rrrr").world.game.status(), Status::Lost);
}

#[test]
fn the_game_is_lost_when_the_last_one_in_it_leaves() {
    let mut play = two("! _; M _");
    play.moves(1, "rrrr").world.game.leave(GUEST);
    assert_eq!(play.world.game.status(), Status::Lost);
}

#[test]
fn the_first_at_the_exit_takes_the_others_and_the_dead_pay_first() {
    let mut play = real_time("E ! _; M M _", 4);
    for _ in 0..3 {
        play.moves(3, "r").tick(1);
    }
    play.moves(2, "r").moves(3, "r").moves(1, "l");
    assert_eq!((play.world.game.status(), play.world.game.turn()), (Status::Won, 4));
    let lives =
        [1, 2, 3, 4].map(|player| json!(play.world.game.carry(PlayerId(player)))["lives"].as_u64());
    assert_eq!(lives, [Some(3), Some(2), None, Some(3)]);
}

#[test]
fn score_and_lives_go_on_to_the_next_level_but_powers_do_not() {
    let mut won = Play::alone("! 1 4 5 6 E; M M M M M M");
    let mut next = Play::new(level("!; M"), Clock::Turns, 0);
    next.world.game.join(HOST, won.moves(1, "rrrrr").world.game.carry(HOST).unwrap());
    let you = json!({"at": [1, 1], "score": 100, "lives": 4, "high_jump": false, "flight": 0, "out": false});
    assert_eq!((&next.view(1)["you"], next.world.game.points(HOST)), (&you, Some(0)));
}

#[test]
fn one_who_has_just_appeared_is_passed_by_until_a_move_that_is_not_refused() {
    let mut play = two("M Z ! _; M M M M");
    play.moves(2, "rl");
    assert_eq!((play.you(1, "lives"), is_waiting(&play, HOST)), (json!(3), true));

    let mut play = two("! M; _ M; M M");
    assert!(play.moves(2, ".").act(1, "r").is_err());
    assert_eq!((play.you(1, "at"), is_waiting(&play, HOST)), (json!([1, 1]), true));
    play.moves(1, ".");
    assert_eq!((play.you(1, "at"), is_waiting(&play, HOST)), (json!([1, 2]), false));
}

#[test]
fn one_who_is_away_holds_up_what_was_on_his_head_until_he_moves_off() {
    let mut play = two("_ _ K; ! _ 1; M M M");
    play.moves(1, "rr").world.game.away(HOST);
    assert_eq!(play.moves(2, "..").row(1), "_ _ K");
    play.world.game.back(HOST);
    play.world.game.away(HOST);
    assert_eq!(play.moves(2, ".").row(1), "_ _ K");
    play.world.game.back(HOST);
    assert!(is_waiting(&play, HOST));
    assert_eq!(play.moves(1, ".").row(1), "_ _ K");
    assert_eq!(play.moves(1, "l").row(2), "_ _ K");
}

#[test]
fn one_who_is_away_holds_up_nothing_that_comes_later() {
    // The host takes the diamond from under the second stone, and the guest pushes both along.
    let mut play = two("T(4,2) ! K K _; M M M 1 M; M M M M M");
    play.moves(1, "l").world.game.away(HOST);
    play.moves(2, "r");
    assert_eq!([play.row(1), play.row(2)], ["T(4,2) _ _ _ K", "M M M K M"]);
}

#[test]
fn what_he_holds_up_falls_when_he_leaves_for_good() {
    let mut play = two("_ _ K; ! _ 1; M M M");
    play.moves(1, "rr").world.game.away(HOST);
    play.moves(2, ".").world.game.leave(HOST);
    assert_eq!(play.moves(2, ".").row(2), "_ _ K");
}

#[test]
fn everyone_is_told_of_a_death_but_not_where_if_it_is_out_of_sight() {
    let far_apart = format!("T(40,1) ! {}; M M {}", "_ ".repeat(38), "_ ".repeat(38));
    let (mut play, mut events) = (two(&far_apart), Vec::new());
    let left = play.world.game.read_word(HOST, "l").unwrap();
    play.world.step(HOST, &left, &mut events).unwrap();
    let window = play.world.game.view(GUEST).window;
    let sight = Sight { before: window, after: window };
    let mut told = events.iter().filter_map(|event| Zbieracz::witness(event, GUEST, sight));
    let death = json!({"type": "death", "player": 1, "cause": "abyss"});
    assert!(told.any(|event| json!(event) == death));
}

#[test]
fn under_rules_1_one_who_is_away_holds_nothing_up_and_then_moves_from_the_start() {
    let mut play = two("_ _ K; ! _ 1; M M M");
    play.world.game.set_rules(1);
    play.moves(1, "rr").world.game.away(HOST);
    assert_eq!(play.moves(2, ".").row(2), "_ _ K");
    play.world.game.back(HOST);
    assert!(is_waiting(&play, HOST));
    play.moves(1, "r");
    assert_eq!([play.you(1, "at"), play.you(1, "lives")], [json!([2, 2]), json!(3)]);
}

#[test]
fn a_lone_player_who_is_away_starts_to_wait_when_another_joins() {
    let mut play = Play::alone("! _; M M");
    play.moves(1, "r").world.game.away(HOST);
    assert!(!is_waiting(&play, HOST));
    play.world.game.join(GUEST, Default::default());
    assert!(is_waiting(&play, HOST));
}

#[test]
fn flight_runs_out_while_he_waits() {
    let mut play = two("! 6; M _");
    play.moves(1, "r").world.game.away(HOST);
    play.moves(2, "25.");
    assert_eq!([play.you(1, "at"), play.you(1, "flight")], [json!([2, 1]), json!(0)]);
}

#[test]
fn in_real_time_each_has_one_move_a_turn() {
    let mut play = real_time("! _ _; M M M", 2);
    assert!(matches!(play.act(1, "l"), Err(Denied::Refused(_))));
    play.moves(1, "r").moves(2, "r");
    assert_eq!((play.act(1, "r"), play.world.game.turn()), (Err(Denied::NotYet), 0));
    assert_eq!(play.tick(1).moves(1, "r").you(1, "at"), json!([3, 1]));
}

#[test]
fn in_real_time_a_dead_players_move_waits_for_the_next_turn() {
    let mut play = real_time("D ! _ _; M M B M; M M M M", 2);
    play.moves(1, "r").tick(1).moves(2, "l");
    assert_eq!((play.act(1, "r"), play.world.game.figure(HOST)), (Err(Denied::NotYet), None));
    assert_eq!(play.tick(1).moves(1, ".").you(1, "lives"), 2);
}

#[test]
fn in_real_time_the_world_goes_on_with_no_move() {
    let mut play = real_time("! I _ K; M M M _; M M M M", 1);
    assert_eq!(play.tick(1).row(2), "M M M K");
    assert_eq!(play.moves(1, "r").view(1)["fuses"], json!([[2, 1, 5]]));
    assert_eq!(play.tick(5).view(1)["fuses"], json!([[2, 1, 1]]));
    assert_eq!(play.tick(1).you(1, "lives"), 2);
}
