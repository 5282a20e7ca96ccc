//! Plansza: a server for grid games. `docs/architecture.md` is the map.

mod cli;
mod features;
mod games;
mod http;
mod ids;
mod level;
mod limits;
mod protocol;
mod resources;
mod room;
mod runtime;
mod store;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    cli::run().unwrap_or_else(|error| {
        eprintln!("plansza: {error:#}");
        ExitCode::from(2)
    })
}
