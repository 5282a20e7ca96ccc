//! Levels in memory: their names, checking and parsing their files, and how they lead to one
//! another. Nothing here knows the database.

mod chain;
mod check;
mod medals;
mod name;
mod pack_index;
mod visible;

pub use chain::{Chain, Link, MAX_CHAIN};
pub use check::{CheckedLevel, LevelSummary, Unplayable};
#[cfg(test)]
pub use medals::Medal;
pub use medals::Medals;
pub use name::{Name, Pack, check_new_name, natural_order};
pub use pack_index::PackIndex;
pub use visible::visible;

use crate::resources::Share;
use plansza_engine::{Clock, Game, Level, LevelText, Problem, Reason};
use sha2::{Digest, Sha256};
use std::sync::Arc;

/// A level that is ready to play. All the rooms on it share one.
pub struct LoadedLevel<G: Game> {
    pub summary: LevelSummary,
    pub level: Arc<G::Level>,
    /// Even starting it could take a millisecond or more.
    pub heavy: bool,
    pub file_bytes: usize,
    pub file_digest: [u8; 32],
    /// In a server, the share of its memory that this takes.
    pub _memory: Option<Share>,
}

impl<G: Game> LoadedLevel<G> {
    /// For a file that has been checked. If it has errors all the same, this gives the first.
    pub fn parse(summary: LevelSummary, file: &[u8]) -> Result<Self, Reason> {
        let text = LevelText::decode(file).map_err(|problem| problem.reason)?;
        let first = |mut errors: Vec<Problem>| errors.swap_remove(0).reason;
        let level = Arc::new(G::Level::parse(&text).map_err(first)?);
        Ok(Self {
            summary,
            heavy: G::start(level.clone(), Clock::Turns).is_heavy(),
            level,
            file_bytes: file.len(),
            file_digest: Sha256::digest(file).into(),
            _memory: None,
        })
    }
}
