//! What the players have measured, and the report made of it.

use super::Run;
use hdrhistogram::Histogram;
use serde::Serialize;
use std::{collections::BTreeMap, fmt};
use tokio::time::Instant;

pub struct Tally {
    seated: u32,
    /// In microseconds, from when each move was due to its answer.
    latencies: Histogram<u64>,
    last_answer: Instant,
    bytes: u64,
    refused: u64,
    errors: BTreeMap<String, u64>,
}

#[derive(Serialize)]
pub struct Report {
    pack: String,
    level: String,
    rooms: u32,
    /// Null when the players played as fast as they could.
    rate: Option<f64>,
    /// Longer than was asked for, if answers came late.
    seconds: f64,
    /// Those answered, refused ones included.
    moves: u64,
    refused: u64,
    moves_per_second: f64,
    bytes_per_answer: f64,
    latency_ms: Latency,
    errors: u64,
    errors_by_code: BTreeMap<String, u64>,
}

#[derive(Serialize)]
struct Latency {
    p50: f64,
    p90: f64,
    p99: f64,
    p999: f64,
    max: f64,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            seated: 0,
            latencies: Histogram::new(3).expect("three digits are allowed"),
            last_answer: Instant::now(),
            bytes: 0,
            refused: 0,
            errors: BTreeMap::new(),
        }
    }
}

impl Tally {
    pub fn seat(&mut self) {
        self.seated += 1;
    }

    pub fn answer(&mut self, due: Instant, bytes: usize, refused: bool) {
        self.last_answer = Instant::now();
        self.latencies += (self.last_answer - due).as_micros() as u64;
        self.bytes += bytes as u64;
        self.refused += u64::from(refused);
    }

    pub fn error(&mut self, code: &str) {
        *self.errors.entry(code.into()).or_default() += 1;
    }

    /// How many are seated, and a few words on their play so far.
    pub fn progress(&self) -> (u32, String) {
        let (moves, errors) = (self.latencies.len(), self.errors.values().sum::<u64>());
        (self.seated, format!("{moves} moves, {errors} errors"))
    }

    pub(super) fn report(
        &self,
        run: &Run,
        rooms: u32,
        rate: Option<f64>,
        began: Instant,
    ) -> Report {
        let ms = |quantile| self.latencies.value_at_quantile(quantile) as f64 / 1000.0;
        let (moves, seconds) =
            (self.latencies.len(), run.length.max(self.last_answer - began).as_secs_f64());
        Report {
            pack: run.target.pack.clone(),
            level: run.target.level.clone(),
            rooms,
            rate,
            seconds,
            moves,
            refused: self.refused,
            moves_per_second: moves as f64 / seconds,
            bytes_per_answer: self.bytes as f64 / moves.max(1) as f64,
            latency_ms: Latency {
                p50: ms(0.5),
                p90: ms(0.9),
                p99: ms(0.99),
                p999: ms(0.999),
                max: ms(1.0),
            },
            errors: self.errors.values().sum(),
            errors_by_code: self.errors.clone(),
        }
    }
}

impl Report {
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pack, level, rooms, seconds, moves, refused, errors, .. } = self;
        let Latency { p50, p90, p99, p999, max } = self.latency_ms;
        let pace = self.rate.map_or("flat out".into(), |rate| format!("{rate} moves/s each"));
        writeln!(f, "rooms    {rooms} on {pack}/{level}, {pace}, for {seconds:.1} s")?;
        writeln!(
            f,
            "moves    {moves}, or {:.0} a second; {refused} refused",
            self.moves_per_second
        )?;
        writeln!(
            f,
            "latency  p50 {p50:.1}, p90 {p90:.1}, p99 {p99:.1}, p99.9 {p999:.1}, max {max:.1} ms"
        )?;
        writeln!(f, "answers  {:.0} bytes on average", self.bytes_per_answer)?;
        write!(f, "errors   {errors}")?;
        self.errors_by_code.iter().try_for_each(|(code, count)| write!(f, "\n  {code}: {count}"))
    }
}
