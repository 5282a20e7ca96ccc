//! Playing a level file with no server: `plansza run` and `plansza solve`.

use super::{
    check::{read_level, render},
    say,
};
use crate::{
    games::with_game,
    level::{CheckedLevel, LoadedLevel},
};
use annotate_snippets::Level;
use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use plansza_engine::{Budget, Dice, Game, PlayerId, Reason, Solution, Verdict, World};
use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
    time::{Duration, Instant},
};

#[derive(clap::Args)]
pub struct Run {
    file: PathBuf,
    /// Zbieracz: letters of "lruLR."; Osadnik: offer ids, with spaces between
    #[arg(long, default_value = "", allow_hyphen_values = true)]
    moves: String,
    /// Decides all that is left to chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print a line after each move: the state, or the refusal
    #[arg(long)]
    trace: bool,
}

#[derive(clap::Args)]
pub struct Solve {
    file: PathBuf,
    /// Look for a line that takes every diamond and ruby
    #[arg(long)]
    all_gems: bool,
    /// Give up after this long
    #[arg(long, value_name = "N", default_value = "30", value_parser = seconds)]
    seconds: Duration,
    /// Give up when the search holds about this many MiB
    #[arg(long, value_name = "N", default_value_t = 1024)]
    memory: u32,
}

pub(super) fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

fn playable(path: &Path) -> Result<CheckedLevel> {
    let (bytes, level) = read_level(path);
    level.map_err(|found| {
        let errors = found.errors.iter().map(|error| (Level::ERROR, error));
        render(path, &bytes, errors, std::io::stderr().is_terminal())
            .iter()
            .for_each(|error| eprintln!("{error}"));
        anyhow!("{} is not a valid level", path.display())
    })
}

fn parsed<G: Game>(level: CheckedLevel) -> Result<Arc<G::Level>> {
    Ok(LoadedLevel::<G>::parse(level.summary, &level.bytes)?.level)
}

impl Run {
    pub fn run(self) -> Result<ExitCode> {
        let level = playable(&self.file)?;
        with_game!(level.summary.game, G => self.play::<G>(parsed::<G>(level)?))
    }

    fn play<G: Game>(&self, level: Arc<G::Level>) -> Result<ExitCode> {
        let report = |outcome: Result<&G, Reason>| match outcome {
            _ if !self.trace => {}
            Ok(game) => say(game.reveal(PlayerId::HOST)),
            Err(reason) => say(serde_json::json!({ "refused": reason })),
        };
        let game = plansza_engine::trace(level, &self.moves, self.seed, report)
            .context("can't read the moves")?;
        if !self.trace {
            say(game.reveal(PlayerId::HOST));
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl Solve {
    pub fn run(self) -> Result<ExitCode> {
        let level = playable(&self.file)?;
        with_game!(level.summary.game, G => {
            self.search(&World::<G>::solo(parsed::<G>(level)?, Dice::new(0)).game)
        })
    }

    fn search<G: Game>(&self, game: &G) -> Result<ExitCode> {
        let bar = ProgressBar::new(self.seconds.as_millis() as u64)
            .with_style(ProgressStyle::with_template("{wide_bar} {msg}")?);
        let began = Instant::now();
        let go_on = &mut |states| {
            bar.set_position(began.elapsed().as_millis() as u64);
            bar.set_message(format!("{states} states"));
            began.elapsed() < self.seconds
        };
        let solve = if self.all_gems { G::solve_with_all_gems } else { G::solve };
        let verdict =
            solve(game, PlayerId::HOST, Budget { bytes: (self.memory as usize) << 20, go_on });
        bar.finish_and_clear();
        let (lines, status) = match verdict.with_context(|| format!("{} has no solver", G::NAME))? {
            Verdict::Winnable(line) => (describe(&line), 0),
            Verdict::Unwinnable => ("unwinnable".into(), 1),
            Verdict::Unknown => ("unknown".into(), 3),
        };
        say(lines);
        Ok(ExitCode::from(status))
    }
}

fn describe<Move>(line: &Solution<Move>) -> String {
    let yes = |fact| if fact { "yes" } else { "no" };
    format!(
        "{}\nmoves: {}\nshortest: {}\nneeds luck: {}\nneeds a death: {}",
        line.script,
        line.moves.len(),
        if line.shortest { "yes" } else { "not proven" },
        yes(line.needs_luck),
        yes(line.needs_death),
    )
}
