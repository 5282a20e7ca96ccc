//! Plansza: a server for grid games. `docs/architecture.md` is the map.

mod app;
mod cli;
mod games;
mod http;
mod ids;
mod library;
mod limits;
mod pool;
mod protocol;
mod room;
mod store;
mod table;
mod upkeep;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    cli::run().unwrap_or_else(|error| {
        eprintln!("plansza: {error:#}");
        ExitCode::from(2)
    })
}
