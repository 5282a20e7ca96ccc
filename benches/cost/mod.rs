//! What a request costs a server. It reads CPU time from /proc, so it needs Linux.

use crate::harness::Server;
use std::{
    fs,
    time::{Duration, Instant},
};

/// The server's CPU time for one run of `work`, after a first run that warms it up.
pub async fn cpu_milliseconds(server: &Server, work: impl AsyncFn()) -> f64 {
    work().await;
    let (before, began, mut count) = (cpu_seconds(server), Instant::now(), 0.0);
    while began.elapsed() < Duration::from_millis(1500) {
        work().await;
        count += 1.0;
    }
    (cpu_seconds(server) - before) * 1000.0 / count
}

fn cpu_seconds(server: &Server) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", server.pid().as_raw_nonzero())).unwrap();
    stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}
