//! `plansza bench`: loads a server with players on real WebSockets, each in a room of his own.

mod player;
mod tally;
mod target;

use super::{play::seconds, say};
use crate::games::GameKind;
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use player::Player;
use reqwest::Url;
use std::{
    num::NonZeroU32,
    process::ExitCode,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};
use tally::Tally;
use target::Target;
use tokio::{
    sync::{Semaphore, watch},
    task::JoinSet,
    time::{Instant, interval},
};

/// How many players start their games at the same time.
const STARTING: usize = 32;
/// File descriptors besides the players' sockets.
const SPARE_FILES: u64 = 128;
const LONGEST_RUN: Duration = Duration::from_secs(7 * 24 * 3600);

#[derive(clap::Args)]
pub struct Bench {
    /// The server, such as http://127.0.0.1:8080; the games played stay in its database
    #[arg(value_parser = target::address)]
    url: Url,
    /// How many players, each in a room of his own
    #[arg(long, value_name = "N", default_value = "100")]
    rooms: NonZeroU32,
    /// How long they play
    #[arg(long, value_name = "N", default_value = "10", value_parser = length)]
    seconds: Duration,
    /// Moves per second from each player [default: a move as soon as the last is answered]
    #[arg(long, value_name = "N", value_parser = rate)]
    rate: Option<f64>,
    /// Play this game's first level
    #[arg(long, default_value = "zbieracz", conflicts_with = "level")]
    game: GameKind,
    /// Play this level
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The level's pack [default: "default" with --level, and otherwise a built-in one]
    #[arg(long, value_name = "NAME")]
    pack: Option<String>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

fn length(text: &str) -> Result<Duration> {
    let length = seconds(text)?;
    ensure!(!length.is_zero() && length <= LONGEST_RUN, "it must be above 0, and a week at most");
    Ok(length)
}

fn rate(text: &str) -> Result<f64> {
    let rate = text.parse()?;
    ensure!((0.001..=1000.0).contains(&rate), "it must be from 0.001 to 1000");
    Ok(rate)
}

/// What all the players share.
struct Run {
    target: Target,
    length: Duration,
    /// The time from one of a player's moves to the next. Nothing, when they play as fast as they can.
    period: Option<Duration>,
    starting: Semaphore,
    /// Set once everyone is seated.
    began: watch::Sender<Option<Instant>>,
    tally: Mutex<Tally>,
}

impl Run {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().expect("nothing panics while it counts")
    }
}

impl Bench {
    pub async fn run(self) -> Result<ExitCode> {
        let rooms = self.rooms.get();
        let files = u64::from(rooms) + SPARE_FILES;
        let allowed = rlimit::increase_nofile_limit(files)?;
        ensure!(
            allowed >= files,
            "{rooms} rooms need {files} open files, and the limit is {allowed}; see `ulimit -Hn`"
        );
        let run = Arc::new(Run {
            target: Target::find(self.url, self.game, self.pack, self.level).await?,
            length: self.seconds,
            period: self.rate.map(|rate| Duration::from_secs_f64(1.0 / rate)),
            starting: Semaphore::new(STARTING),
            began: watch::Sender::new(None),
            tally: Mutex::default(),
        });

        // Each player moves at a different time within the period, so that the moves do not all
        // come at once.
        let phase = |player| run.period.unwrap_or_default() * player / rooms;
        let players = (0..rooms).map(|player| Player::play(run.clone(), phase(player))).collect();
        let began = run_to_end(&run, rooms, players).await?;

        let report = run.tally().report(&run, rooms, self.rate, began);
        say(if self.json { serde_json::to_string(&report)? } else { report.to_string() });
        Ok(if report.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

/// Starts the clock once everyone is seated, and shows progress until all have finished.
async fn run_to_end(
    run: &Run,
    rooms: u32,
    mut players: JoinSet<Result<Player>>,
) -> Result<Instant> {
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{wide_bar} {msg}")?)
        .with_finish(ProgressFinish::AndClear);
    let (mut ticks, mut began) = (interval(Duration::from_millis(100)), None::<Instant>);
    // Nobody disconnects while others still play. Closing sockets would slow the last moves.
    let mut resting = Vec::new();
    loop {
        tokio::select! {
            finished = players.join_next() => match finished {
                Some(player) => resting.push(player??),
                None => return Ok(began.expect("nobody finishes before the start")),
            },
            _ = ticks.tick() => {
                let (seated, progress) = run.tally().progress();
                if let Some(began) = began {
                    bar.set_position(began.elapsed().as_millis() as u64);
                    bar.set_message(progress);
                } else if seated == rooms {
                    began = Some(Instant::now());
                    run.began.send_replace(began);
                    bar.set_length(run.length.as_millis() as u64);
                } else {
                    bar.set_length(rooms.into());
                    bar.set_position(seated.into());
                    bar.set_message(format!("{seated} of {rooms} seated"));
                }
            }
        }
    }
}
