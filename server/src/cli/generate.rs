//! `plansza generate`: prints a level file that is made from a seed.

use super::say;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use plansza_engine::{Osadnik, Setting, Zbieracz};
use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Generate {
    /// A puzzle, such as the daily ones
    Zbieracz(Puzzle),
    /// The land of a year in the wild
    Osadnik(Year),
}

#[derive(clap::Args)]
pub struct Puzzle {
    /// The same seed and difficulty give the same file
    #[arg(long, value_name = "N")]
    seed: u64,
    /// From 1, a Monday's puzzle, to 7, a Sunday's
    #[arg(long, value_name = "D", default_value_t = 3, value_parser = difficulty)]
    difficulty: u8,
}

fn difficulty(text: &str) -> Result<u8, String> {
    let all = Zbieracz::DIFFICULTIES;
    let number = text.parse().ok().filter(|number| all.contains(number));
    number.ok_or_else(|| format!("a difficulty is from {} to {}", all.start(), all.end()))
}

impl Puzzle {
    fn file(self) -> Result<String> {
        let style = ProgressStyle::with_template("{wide_bar} {msg}, {elapsed}")?;
        let bar = ProgressBar::new(100).with_style(style);
        let file = Zbieracz::generate_puzzle(self.seed, self.difficulty, &mut |attempt, done| {
            if done != bar.position() {
                bar.set_message(format!("attempt {attempt}"));
                bar.set_position(done);
            }
        });
        bar.finish_and_clear();
        Ok(file)
    }
}

#[derive(clap::Args)]
pub struct Year {
    /// The same seed gives the same file
    #[arg(long, value_name = "N")]
    seed: u64,
    /// How dangerous the year is
    #[arg(long, value_name = "gentle|hard", default_value_t, value_parser = setting)]
    setting: Setting,
}

fn setting(text: &str) -> Result<Setting, &'static str> {
    text.parse().map_err(|_| "a year is gentle or hard")
}

impl Generate {
    pub fn run(self) -> Result<ExitCode> {
        let file = match self {
            Self::Zbieracz(puzzle) => puzzle.file()?,
            Self::Osadnik(Year { seed, setting }) => Osadnik::generate_year(seed, setting),
        };
        say(file.trim_end());
        Ok(ExitCode::SUCCESS)
    }
}
