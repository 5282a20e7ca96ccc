//! The balance of a year, as bots find it.

use super::bots::{Bot, Outcome};
use plansza_engine::Setting;
use std::{ops::Range, thread};

const SEEDS: Range<u64> = 0..50;

fn lives(bot: Bot, setting: Setting, seeds: Range<u64>) -> Vec<Outcome> {
    thread::scope(|scope| {
        let lives: Vec<_> =
            seeds.map(|seed| scope.spawn(move || bot.live(seed, setting))).collect();
        lives.into_iter().map(|life| life.join().unwrap()).collect()
    })
}

/// The percent of the lives that saw the spring.
fn springs(lives: &[Outcome]) -> usize {
    100 * lives.iter().filter(|it| it.cause.is_none()).count() / lives.len()
}

fn mean(lives: &[Outcome], of: fn(&Outcome) -> f64) -> f64 {
    lives.iter().map(of).sum::<f64>() / lives.len() as f64
}

#[test]
fn an_idler_lives_past_the_start_and_dies_within_three_days() {
    for setting in [Setting::Gentle, Setting::Hard] {
        for life in lives(Bot::Idler, setting, SEEDS) {
            assert!((100..=600).contains(&life.turns), "{setting}: {life:?}");
        }
    }
}

#[test]
fn a_forager_seldom_sees_the_spring() {
    let lives = lives(Bot::Forager, Setting::Gentle, SEEDS);
    assert!(springs(&lives) < 20, "{lives:?}");
    assert!(mean(&lives, |it| it.turns.into()) > 2400.0, "it is the winter that ends him");
}

#[test]
fn a_farmer_mostly_sees_the_spring() {
    let lives = lives(Bot::Farmer, Setting::Gentle, SEEDS);
    assert!(springs(&lives) > 80, "{lives:?}");
}

#[test]
fn metal_and_elixirs_give_more_grain_for_a_turn_of_work() {
    let [farmer, smith, herbalist] = [Bot::Farmer, Bot::Smith, Bot::Herbalist].map(|bot| {
        let lives = lives(bot, Setting::Gentle, 0..8);
        mean(&lives, |it| it.grain) / mean(&lives, |it| it.work.into())
    });
    assert!(smith > farmer && herbalist > farmer, "{farmer} {smith} {herbalist}");
}

#[test]
#[ignore = "it prints the table of docs/year.md, and takes minutes"]
fn table() {
    use Bot::*;
    for bot in [Idler, Forager, Farmer, Smith, Herbalist, Newcomer] {
        let [gentle, hard] = [Setting::Gentle, Setting::Hard].map(|it| lives(bot, it, SEEDS));
        let means: [fn(&Outcome) -> f64; 4] =
            [|it| it.turns.into(), |it| it.work.into(), |it| it.grain, |it| it.points.into()];
        let means = means.map(|of| format!("{:.0}", mean(&gentle, of))).join(" | ");
        println!("| {bot:?} | {}% | {}% | {means} |", springs(&gentle), springs(&hard));
    }
}
