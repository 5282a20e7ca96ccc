//! `plansza generate`: prints a level file that is made from a seed.

use super::say;
use anyhow::Result;
use plansza_engine::{Osadnik, Setting};
use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Generate {
    /// The land of a year in the wild
    Osadnik(Year),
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
            Self::Osadnik(Year { seed, setting }) => Osadnik::generate_year(seed, setting),
        };
        say(file.trim_end());
        Ok(ExitCode::SUCCESS)
    }
}
