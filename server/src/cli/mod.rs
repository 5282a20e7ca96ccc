//! The command line. An error is one line on standard error, and exit status 2.

mod bench;
mod check;
mod database;
mod generate;
mod play;
mod serve;

use anyhow::Result;
use clap::{Parser, Subcommand};
use std::{
    io::Write,
    process::{ExitCode, Termination},
};

/// A server for grid games: open a link and play, and no move is ever lost.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Serve,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server (the default)
    Serve(Box<serve::Serve>),
    /// Show the errors and warnings of level files; exit 1 unless all are playable
    Check(check::Check),
    /// Play one level with no server, and print the end state as JSON
    Run(play::Run),
    /// Search for a winning line; exit 0 if one is found, 1 if there is none, 3 if that is unknown
    Solve(play::Solve),
    /// Print a level file that is made from a seed
    #[command(subcommand)]
    Generate(generate::Generate),
    /// Load a server over WebSocket, and report its speed; exit 1 if there were errors
    Bench(Box<bench::Bench>),
    /// Write a consistent copy of the database to a new SQLite file, while the server runs
    Backup(database::Backup),
    /// Copy a stopped server's database into an unused one, such as a new PostgreSQL database
    Copy(database::Copy),
    /// Issue a new admin token, which replaces the stored one at once
    Token(database::Database),
}

pub fn run() -> Result<ExitCode> {
    let cli = Cli::parse();
    match cli.command.unwrap_or(Command::Serve(Box::new(cli.serve))) {
        Command::Serve(serve) => block_on(serve.run()),
        Command::Check(check) => check.run(),
        Command::Run(run) => run.run(),
        Command::Solve(solve) => solve.run(),
        Command::Generate(generate) => generate.run(),
        Command::Bench(bench) => block_on(bench.run()),
        Command::Backup(backup) => block_on(backup.run()),
        Command::Copy(copy) => block_on(copy.run()),
        Command::Token(database) => block_on(database.issue_token()),
    }
}

fn block_on(command: impl Future<Output = Result<impl Termination>>) -> Result<ExitCode> {
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(command);
    // Nobody is waiting any more for the work that still runs in the pool.
    runtime.shutdown_background();
    result.map(Termination::report)
}

/// Prints a line. Unlike `println!`, it doesn't panic when the reader has gone, as `head` does.
fn say(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}
