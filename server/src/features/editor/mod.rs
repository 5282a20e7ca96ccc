//! What the level editor asks of the server: a file as a document, a document as a file, and
//! whether a level can be won. Nothing is stored.

mod sent_sketch;
mod solver;

pub use solver::{Finding, Solved, solve, solve_file};

use super::{
    Error, Result,
    catalogue::{CheckReport, Checker, LevelRef},
};
use crate::{
    games::{GameKind, with_game},
    runtime::{Effort, Node},
};
use bytes::Bytes;
use plansza_engine::{Game, Level, LevelText, Sketch};
use sent_sketch::SentSketch;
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
    #[ts(as = "Sketch")]
    #[schema(value_type = Sketch)]
    sketch: SentSketch,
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
    let permit = node.pool.requests.permit(Effort::for_file(file.len())).await?;
    let checker = Checker::new(node, level).await?;
    permit.run(|| {
        let (report, text) = (checker.check(file.clone()), decode(&file)?);
        let document = |game| with_game!(game, G => <G as Game>::Level::sketch(&text));
        Ok(Sketched { sketch: report.game.and_then(document), text: text.as_str().into(), report })
    })
}

/// Changes a file to match a document, and checks it as if it were published as `level`.
/// `read` parses a request of `size` bytes, which is slow too.
pub async fn write_document<E: From<Error>>(
    node: &Node,
    level: LevelRef,
    size: usize,
    read: impl FnOnce() -> std::result::Result<Drawing, E>,
) -> std::result::Result<Redrawn, E> {
    let permit = node.pool.requests.permit(Effort::for_file(size)).await.map_err(Error::from)?;
    let checker = Checker::new(node, level).await?;
    permit.run(|| {
        let Drawing { game, text, sketch } = read()?;
        let text = decode(text.as_bytes())?;
        let sketch = sketch.completed_from(&text);
        let text = with_game!(game, G => <G as Game>::Level::redraw(&text, &sketch));
        let text = text.map_err(Error::from)?;
        Ok(Redrawn { report: checker.check(text.clone().into()), text })
    })
}
