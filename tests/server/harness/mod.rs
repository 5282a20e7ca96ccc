//! The real binary, and clients that meet it as a player's or an admin's would.
#![allow(dead_code, reason = "each test binary uses its own part of the harness")]

mod api;
mod client;
mod events;
mod server;
mod shelf;

pub use api::{Api, Reply, Seat};
pub use client::Client;
#[allow(unused_imports, reason = "as above")]
pub use events::Events;
pub use server::{Server, TOKEN, plansza, query};
#[allow(unused_imports, reason = "as above")]
pub use shelf::titled;

use std::time::Duration;

/// Only a failing test ever waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A Zbieracz level from a picture, with one character a cell.
pub fn level(rows: &[&str], next: &str) -> String {
    let cells = |row: &&str| row.chars().map(String::from).collect::<Vec<_>>().join(";");
    let board: Vec<_> = rows.iter().map(cells).collect();
    format!("{}\n{}\n{}\n\"{next}\"\n", rows[0].len(), rows.len(), board.join("\n"))
}

/// Room to walk, jump and wait for ever. The start is at [3, 2].
pub fn corridor() -> String {
    level(&["________", "__!____E", "MMMMMMMM"], "")
}

/// Asks until there is an answer, for what the server does without telling anyone.
pub async fn eventually<T>(what: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    let poll = async {
        loop {
            match ask().await {
                Some(answer) => return answer,
                None => tokio::time::sleep(Duration::from_millis(20)).await,
            }
        }
    };
    tokio::time::timeout(PATIENCE, poll)
        .await
        .unwrap_or_else(|_| panic!("it never happened that {what}"))
}

/// The value under one key of each object in a list.
pub fn column(list: &serde_json::Value, key: &str) -> serde_json::Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}
