//! Checking one level file: the same for an upload, a draft, a save and `plansza check`.

use super::{Name, visible};
use crate::games::{GameKind, with_game};
use bytes::Bytes;
use plansza_engine::{About, Game, Level, LevelText, NextLevel, Problem};
use sha2::{Digest, Sha256};

/// What is known of a level without parsing its file again.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelSummary {
    /// A draft's or a save file's level has no pack.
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
    /// The numbers of the level's other versions that play the same.
    pub same_board: Vec<u32>,
}

impl LevelSummary {
    /// Removes the invisible characters from the texts that players see.
    pub fn cleaned(self) -> Self {
        let clean = |text: &str| Some(visible(text)).filter(|text| !text.is_empty());
        let title = clean(&self.title).or_else(|| clean(&self.name)).unwrap_or_else(|| "?".into());
        let [title_pl, author, hint, hint_pl] =
            [self.title_pl, self.author, self.hint, self.hint_pl].map(|text| clean(&text?));
        Self { title, title_pl, author, hint, hint_pl, ..self }
    }
}

/// A file that holds a playable level.
#[derive(Clone)]
pub struct CheckedLevel {
    pub name: Name,
    pub bytes: Bytes,
    pub digest: String,
    pub summary: LevelSummary,
    pub next: Option<NextLevel>,
    /// Only those about the file itself. A [`PackIndex`](super::PackIndex) adds any about its next level.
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

impl CheckedLevel {
    pub fn new(name: Name, bytes: Bytes) -> Result<Self, Unplayable> {
        let text = LevelText::decode(&bytes)?;
        let game = GameKind::of(&text)?;
        let (size, next, warnings) = with_game!(game, G => {
            let level = <G as Game>::Level::parse(&text).map_err(|errors| Unplayable { game: Some(game), errors })?;
            (level.size(), level.next().cloned(), level.warnings())
        });
        let About { title, title_pl, author, hint, hint_pl, par, players, .. } = text.about();
        let summary = LevelSummary {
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
            same_board: Vec::new(),
        };
        Ok(Self {
            name,
            digest: hex::encode(Sha256::digest(&bytes)),
            bytes,
            summary: summary.cleaned(),
            next,
            warnings,
        })
    }
}
