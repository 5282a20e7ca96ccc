//! The routes for anyone who makes a level: checks, the editor's documents, the solver, and drafts.

use super::{
    Site,
    body::{File, Files, FilesForm},
    error::Answer,
    guard::Upload,
    identity::Viewer,
    levels::InPack,
};
use crate::{
    features::{
        catalogue::{self, CheckReport, LevelRef},
        drafts::{self, Draft, NewDraft},
        editor::{self, Drawing, Redrawn, Sketched, Solved},
    },
    ids::DraftId,
};
use axum::{
    Json,
    extract::{Path, Query, State},
    http::StatusCode,
};
use plansza_engine::MAX_LEVEL_BYTES;
use serde::Deserialize;
use utoipa::IntoParams;

/// The largest file, together with its document.
const MAX_DRAWING_BYTES: usize = 4 * MAX_LEVEL_BYTES;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct CheckAs {
    /// The name it would be published under, for finding rings of levels.
    #[param(min_length = 1)]
    name: Option<String>,
}

impl CheckAs {
    fn in_pack(self, InPack { pack }: InPack) -> Answer<LevelRef> {
        Ok(LevelRef::new(pack.as_deref(), self.name.as_deref().unwrap_or("untitled"))?)
    }
}

/// The errors and warnings that an upload would give
#[utoipa::path(post, path = "/api/check", tag = "workshop", params(InPack, CheckAs),
    request_body(content = String, content_type = "text/plain", description = "The level file"),
    responses((status = OK, description = "What was found, also if the level is not playable", body = CheckReport)))]
pub(super) async fn check_level(
    State(Site { node, .. }): State<Site>,
    Query(pack): Query<InPack>,
    Query(name): Query<CheckAs>,
    file: File<MAX_LEVEL_BYTES>,
) -> Answer<Json<CheckReport>> {
    Ok(Json(catalogue::check(&node, name.in_pack(pack)?, file.bytes.clone()).await?))
}

/// Read a level file as a picture, and check it
#[utoipa::path(post, path = "/api/sketch", tag = "workshop", params(InPack, CheckAs),
    request_body(content = String, content_type = "text/plain", description = "The level file"),
    responses((status = OK, description = "What was read, also if the level is not playable", body = Sketched)))]
pub(super) async fn sketch_level(
    State(Site { node, .. }): State<Site>,
    Query(pack): Query<InPack>,
    Query(name): Query<CheckAs>,
    file: File<MAX_LEVEL_BYTES>,
) -> Answer<Json<Sketched>> {
    Ok(Json(editor::read_document(&node, name.in_pack(pack)?, file.bytes.clone()).await?))
}

/// Make a level file match a picture, keeping its comments, and check it
#[utoipa::path(post, path = "/api/redraw", tag = "workshop", params(InPack, CheckAs), request_body = Drawing,
    responses((status = OK, description = "The new file, also if the level is not playable", body = Redrawn)))]
pub(super) async fn redraw_level(
    State(Site { node, .. }): State<Site>,
    Query(pack): Query<InPack>,
    Query(name): Query<CheckAs>,
    body: File<MAX_DRAWING_BYTES>,
) -> Answer<Json<Redrawn>> {
    let (level, read) = (name.in_pack(pack)?, || body.json());
    Ok(Json(editor::write_document(&node, level, body.bytes.len(), read).await?))
}

/// Search a level file for a winning line
#[utoipa::path(post, path = "/api/solve", tag = "workshop",
    request_body(content = String, content_type = "text/plain", description = "The level file"),
    responses((status = OK, description = "The verdict", body = Solved)))]
pub(super) async fn solve_file(
    State(site): State<Site>,
    file: File<MAX_LEVEL_BYTES>,
) -> Answer<Json<Solved>> {
    site.guard.solves.take()?;
    Ok(Json(editor::solve_file(&site.node, file.bytes.clone()).await?))
}

/// Put up a level, or a chain of them, without publishing it
#[utoipa::path(post, path = "/api/drafts", tag = "workshop",
    request_body(content = FilesForm, content_type = "multipart/form-data"),
    responses((status = CREATED, description = "The draft, which starts where the longest chain does", body = NewDraft)))]
pub(super) async fn create_draft(
    State(site): State<Site>,
    _: Upload,
    viewer: Viewer,
    form: Files,
) -> Answer<(StatusCode, Json<NewDraft>)> {
    let owner = viewer.unless_banned()?.map(|profile| profile.id);
    Ok((StatusCode::CREATED, Json(drafts::create(&site.node, &form.files, owner).await?)))
}

/// What a draft's link leads to
#[utoipa::path(get, path = "/api/drafts/{id}", tag = "workshop", params(("id" = DraftId, Path)),
    responses((status = OK, description = "The draft", body = Draft)))]
pub(super) async fn read_draft(
    State(Site { node, .. }): State<Site>,
    Path(id): Path<String>,
) -> Answer<Json<Draft>> {
    Ok(Json(drafts::read(&node, &id).await?))
}
