//! What the level editor asks of the server: a file as a document, a document as a file, and
//! whether a level can be won. Nothing is stored.

mod solver;

pub use solver::{Finding, Solved, solve, solve_file};

use super::{
    Result,
    catalogue::{self, CheckReport, LevelRef},
};
use crate::{
    games::{GameKind, with_game},
    runtime::Node,
};
use bytes::Bytes;
use plansza_engine::{Game, Level, LevelText, Sketch};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

#[derive(Serialize, TS, ToSchema)]
pub struct Sketched {
    /// The file, decoded, with `\n` between its lines.
    text: String,
    /// Null if the text is too broken to be drawn.
    sketch: Option<Sketch>,
    #[serde(flatten)]
    report: CheckReport,
}

#[derive(Deserialize, TS, ToSchema)]
pub struct Drawing {
    game: GameKind,
    /// The file that was drawn on; empty for a new level.
    text: String,
    sketch: Sketch,
}

#[derive(Serialize, TS, ToSchema)]
pub struct Redrawn {
    /// The file, with only those lines changed that had to be.
    text: String,
    #[serde(flatten)]
    report: CheckReport,
}

fn decode(file: &[u8]) -> Result<LevelText> {
    Ok(LevelText::decode(file).map_err(|problem| problem.reason)?)
}

/// Reads a file as a document, and checks it as if it were published as `level`.
pub async fn read_document(node: &Node, level: LevelRef, file: Bytes) -> Result<Sketched> {
    let report = catalogue::check(node, level, file.clone()).await?;
    let read = || {
        let text = decode(&file)?;
        let document = |game| with_game!(game, G => <G as Game>::Level::sketch(&text));
        Ok(Sketched { sketch: report.game.and_then(document), text: text.as_str().into(), report })
    };
    node.pool.requests.run(read).await
}

/// Changes a file to match a document, and checks it as if it were published as `level`.
pub async fn write_document(node: &Node, level: LevelRef, drawing: Drawing) -> Result<Redrawn> {
    let Drawing { game, text, sketch } = drawing;
    let write = || -> Result<String> {
        let text = decode(text.as_bytes())?;
        Ok(with_game!(game, G => <G as Game>::Level::redraw(&text, &sketch))?)
    };
    let text = node.pool.requests.run(write).await?;
    let report = catalogue::check(node, level, text.clone().into()).await?;
    Ok(Redrawn { text, report })
}
