//! The editor's two directions: from a level file to its picture, and back.

use super::{
    Site,
    body::File,
    error::{Answer, HttpError},
    levels::InPack,
    uploads::{CheckAs, CheckReport, check},
};
use crate::games::{GameKind, with_game};
use axum::{
    Json,
    extract::{Query, State},
};
use plansza_engine::{Game, Level, LevelText, MAX_LEVEL_BYTES, Problem, Sketch};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

/// The largest file, and its sketch.
const MAX_DRAWING_BYTES: usize = 4 * MAX_LEVEL_BYTES;

#[derive(Serialize, TS, ToSchema)]
pub(super) struct Sketched {
    /// The file, decoded, with `\n` between its lines.
    text: String,
    /// Null if the text is too broken to be drawn.
    sketch: Option<Sketch>,
    #[serde(flatten)]
    report: CheckReport,
}

#[derive(Deserialize, TS, ToSchema)]
pub(super) struct Drawing {
    game: GameKind,
    /// The file that was drawn on; empty for a new level.
    text: String,
    sketch: Sketch,
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct Redrawn {
    /// The file, with only those lines changed that had to be.
    text: String,
    #[serde(flatten)]
    report: CheckReport,
}

fn decode(file: &[u8]) -> Answer<LevelText> {
    LevelText::decode(file).map_err(|Problem { reason, .. }| HttpError::from(reason))
}

/// Read a level file as a picture, and check it
#[utoipa::path(post, path = "/api/sketch", tag = "workshop", params(InPack, CheckAs),
    request_body(content = String, content_type = "text/plain", description = "The level file"),
    responses((status = OK, description = "What was read, also if the level is not playable", body = Sketched)))]
pub(super) async fn sketch_level(
    State(Site { app, .. }): State<Site>,
    Query(pack): Query<InPack>,
    Query(name): Query<CheckAs>,
    file: File<MAX_LEVEL_BYTES>,
) -> Answer<Json<Sketched>> {
    let report = check(&app, pack, name, file.bytes.clone()).await?;
    let read = || {
        let text = decode(&file.bytes)?;
        let draw = |game| with_game!(game, G => <G as Game>::Level::sketch(&text));
        Ok(Json(Sketched {
            sketch: report.game.and_then(draw),
            text: text.as_str().into(),
            report,
        }))
    };
    app.pool.requests.run(read).await
}

/// Make a level file match a picture, keeping its comments, and check it
#[utoipa::path(post, path = "/api/redraw", tag = "workshop", params(InPack, CheckAs), request_body = Drawing,
    responses((status = OK, description = "The new file, also if the level is not playable", body = Redrawn)))]
pub(super) async fn redraw_level(
    State(Site { app, .. }): State<Site>,
    Query(pack): Query<InPack>,
    Query(name): Query<CheckAs>,
    body: File<MAX_DRAWING_BYTES>,
) -> Answer<Json<Redrawn>> {
    let write = || -> Answer<String> {
        let Drawing { game, text, sketch } = body.json()?;
        let text = decode(text.as_bytes())?;
        Ok(with_game!(game, G => <G as Game>::Level::redraw(&text, &sketch))?)
    };
    let text = app.pool.requests.run(write).await?;
    let report = check(&app, pack, name, text.clone().into()).await?;
    Ok(Json(Redrawn { text, report }))
}
