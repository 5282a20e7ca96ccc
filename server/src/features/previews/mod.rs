//! What a chat or a forum shows of a link that is pasted there: a title, a line and a picture.
//!
//! Invariant: a preview holds no secret and no player's name, since other services keep it. Its
//! picture is always a level's opening view, and is found by the level's version and not by the link.

mod picture;

pub use picture::picture;

use super::{Result, catalogue::LevelRef, drafts};
use crate::{
    ids::{Invite, ReplayId, RoomId, VersionId},
    level::{LevelSummary, Pack},
    runtime::Node,
    store::{self, Levels},
};
use sqlx::{Any, Encode, Type};

/// What a link leads to, with the parts of its path as they came.
pub enum Linked<'a> {
    Level { pack: &'a str, name: &'a str },
    Pack(&'a str),
    Draft(&'a str),
    Replay(&'a str),
    Invite(&'a str),
    Room(&'a str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    English,
    Polish,
}

pub struct Preview {
    pub title: String,
    pub description: String,
    /// The level whose [`picture`] goes with it.
    pub version: VersionId,
}

/// Nothing, or an error, if the link leads nowhere.
pub async fn preview(
    node: &Node,
    linked: Linked<'_>,
    language: Language,
) -> Result<Option<Preview>> {
    let Some(version) = version_of(node, &linked).await? else { return Ok(None) };
    let LevelSummary { game, title, title_pl, width, height, .. } =
        node.store.summary(version).await?;
    let say = |english, polish| if language == Language::Polish { polish } else { english };
    let title = title_pl.filter(|_| language == Language::Polish).unwrap_or(title);
    let title = match linked {
        Linked::Level { .. } | Linked::Draft(_) => title,
        Linked::Pack(name) => name.into(),
        Linked::Replay(_) => format!("{}: {title}", say("Replay", "Powtórka")),
        Linked::Invite(_) => format!("{}: {title}", say("Join the game", "Dołącz do gry")),
        Linked::Room(_) => format!("{}: {title}", say("Watch the game", "Oglądaj grę")),
    };
    let promise = say("In your browser, with no account.", "W przeglądarce, bez konta.");
    let description = format!("{game:?}, {width} × {height}. {promise}");
    Ok(Some(Preview { title, description, version }))
}

/// It reads a row or two, and never plays a game again.
async fn version_of(node: &Node, linked: &Linked<'_>) -> Result<Option<VersionId>> {
    Ok(match *linked {
        Linked::Level { pack, name } => {
            Some(LevelRef::new(Some(pack), name)?.version(node, None).await?)
        }
        Linked::Pack(name) => {
            super::catalogue::first_version(node, &Pack::new(Some(name))?).await?
        }
        Linked::Draft(id) => Some(drafts::find(node, id).await?.1.first().version),
        Linked::Replay(id) => {
            select::<ReplayId>(node, "SELECT version FROM replays WHERE id = $1", id).await?
        }
        Linked::Invite(id) => {
            select::<Invite>(node, "SELECT version FROM rooms WHERE invite = $1", id).await?
        }
        Linked::Room(id) => {
            select::<RoomId>(node, "SELECT version FROM rooms WHERE id = $1", id).await?
        }
    })
}

async fn select<Id>(node: &Node, sql: &'static str, id: &str) -> store::Result<Option<VersionId>>
where
    Id: std::str::FromStr + for<'q> Encode<'q, Any> + Type<Any>,
{
    let Ok(id) = id.parse::<Id>() else { return Ok(None) };
    Ok(sqlx::query_scalar(sql).bind(id).fetch_optional(&node.store.browsing).await?)
}
