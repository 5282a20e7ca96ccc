//! The balance of a year, as bots find it.

use super::bots::{Bot, Outcome};
use plansza_engine::Setting;

#[test]
#[ignore]
fn tune() {
    let var = |name: &str, or: &str| std::env::var(name).unwrap_or(or.into());
    let seeds = var("SEEDS", "0..8");
    let (from, to) = seeds.split_once("..").unwrap();
    let setting = if var("HARD", "") == "" { Setting::Gentle } else { Setting::Hard };
    for bot in [Bot::Idler, Bot::Forager, Bot::Farmer, Bot::Smith, Bot::Herbalist, Bot::Newcomer] {
        if var("BOTS", "Farmer").contains(&format!("{bot:?}")) {
            for seed in from.parse::<u64>().unwrap()..to.parse().unwrap() {
                let began = std::time::Instant::now();
                let it: Outcome = bot.live(seed, setting, var("YEARS", "1").parse().unwrap());
                println!("{bot:?} {seed} {it:?} {:?}", began.elapsed());
            }
        }
    }
}
