//! Checking one level file: the same for an upload, a draft, a save and `plansza check`.

use super::{Medals, Name, visible};
use crate::games::{GameKind, with_game};
use bytes::Bytes;
use plansza_engine::{Game, Level, LevelText, NextLevel, Problem};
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
    /// The fewest turns in which it can be won.
    pub best: Option<u32>,
    pub theme: Option<String>,
    /// It is sent only to a player who asks for it.
    pub spoiler: Option<String>,
    pub spoiler_pl: Option<String>,
    /// Undo does not make an attempt practice.
    pub free_undo: bool,
    pub has_gems: bool,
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
        let [theme, spoiler, spoiler_pl] =
            [self.theme, self.spoiler, self.spoiler_pl].map(|text| clean(&text?));
        Self { title, title_pl, author, hint, hint_pl, theme, spoiler, spoiler_pl, ..self }
    }

    /// The medals that can be earned on it.
    pub fn medals(&self) -> Medals {
        Medals::of_win(self.has_gems, self.best.is_some())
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
        let (size, has_gems, next, warnings) = with_game!(game, G => {
            let level = <G as Game>::Level::parse(&text).map_err(|errors| Unplayable { game: Some(game), errors })?;
            (level.size(), level.has_gems(), level.next().cloned(), level.warnings())
        });
        let about = text.about();
        let summary = LevelSummary {
            pack: None,
            name: name.as_str().into(),
            version: None,
            game,
            title: about.title.unwrap_or_else(|| name.as_str().into()),
            title_pl: about.title_pl,
            author: about.author,
            hint: about.hint,
            hint_pl: about.hint_pl,
            par: about.par,
            players: about.players,
            best: about.best,
            theme: about.theme,
            spoiler: about.spoiler,
            spoiler_pl: about.spoiler_pl,
            free_undo: about.free_undo,
            has_gems,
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
