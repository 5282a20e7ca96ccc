//! Checking one level file: the same for an upload, a draft, a save and `plansza check`.

use super::Name;
use crate::games::{GameKind, with_game};
use axum::body::Bytes;
use plansza_engine::{About, Game, Level, LevelText, NextLevel, Problem};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;
use utoipa::ToSchema;

/// What anyone may know of a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, ToSchema)]
pub struct LevelInfo {
    /// Null for a draft's or a save file's level.
    pub pack: Option<String>,
    pub name: String,
    /// Counts the uploads of this name, from 1.
    pub version: Option<u32>,
    pub game: GameKind,
    /// The name, if the file gives no title.
    pub title: String,
    pub title_pl: Option<String>,
    pub author: Option<String>,
    pub hint: Option<String>,
    pub hint_pl: Option<String>,
    /// The turns that a good solution takes.
    pub par: Option<u32>,
    /// How many players it is made for.
    pub players: Option<u32>,
    pub width: u16,
    pub height: u16,
}

/// A file that holds a playable level.
#[derive(Clone)]
pub struct Checked {
    pub name: Name,
    pub bytes: Bytes,
    pub digest: String,
    pub info: LevelInfo,
    pub next: Option<NextLevel>,
    /// Those of the file alone. A [`Shelf`](super::Shelf) knows the ones about its next level.
    pub warnings: Vec<Problem>,
}

#[derive(Debug)]
pub struct Unplayable {
    pub game: Option<GameKind>,
    pub errors: Vec<Problem>,
}

impl From<Problem> for Unplayable {
    fn from(error: Problem) -> Self {
        Self { game: None, errors: vec![error] }
    }
}

impl Checked {
    pub fn new(name: Name, bytes: Bytes) -> Result<Self, Unplayable> {
        let text = LevelText::decode(&bytes)?;
        let game = GameKind::of(&text)?;
        let (size, next, warnings) = with_game!(game, G => {
            let level = <G as Game>::Level::parse(&text).map_err(|errors| Unplayable { game: Some(game), errors })?;
            (level.size(), level.next().cloned(), level.warnings())
        });
        let About { title, title_pl, author, hint, hint_pl, par, players, .. } = text.about();
        let info = LevelInfo {
            pack: None,
            name: name.as_str().into(),
            version: None,
            game,
            title: title.unwrap_or_else(|| name.as_str().into()),
            title_pl,
            author,
            hint,
            hint_pl,
            par,
            players,
            width: size.width,
            height: size.height,
        };
        Ok(Self { name, digest: hex::encode(Sha256::digest(&bytes)), bytes, info, next, warnings })
    }
}

pub fn parse<G: Game>(file: &[u8]) -> Result<G::Level, Vec<Problem>> {
    G::Level::parse(&LevelText::decode(file).map_err(|error| vec![error])?)
}
