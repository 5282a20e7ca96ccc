//! Levels that anyone may put up to try and share. They are in no pack, and are never ranked.

use super::{
    Site,
    body::{Files, FilesForm},
    error::{Answer, HttpError},
    guard::Caller,
    uploads::{FileReport, check_all},
};
use crate::{
    app::App,
    ids::DraftId,
    library::{LevelInfo, Shelf, nameless_chain},
    store::NewChain,
};
use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
};
use plansza_engine::reason;
use serde::Serialize;
use ts_rs::TS;
use utoipa::ToSchema;

#[derive(Serialize, TS, ToSchema)]
pub(super) struct Draft {
    id: DraftId,
    /// Where a game on it starts.
    level: LevelInfo,
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct NewDraft {
    #[serde(flatten)]
    draft: Draft,
    files: Vec<FileReport>,
}

/// Put up a level, or a chain of them, without publishing it
#[utoipa::path(post, path = "/api/drafts", tag = "workshop",
    request_body(content = FilesForm, content_type = "multipart/form-data"),
    responses((status = CREATED, description = "The draft, which starts where the longest chain does", body = NewDraft)))]
pub(super) async fn create_draft(
    State(site): State<Site>,
    caller: Caller,
    form: Files,
) -> Answer<(StatusCode, Json<NewDraft>)> {
    site.guard.uploads.take(caller)?;
    let (levels, files) = check_all(&site.app, &form.files, Shelf::<()>::default()).await?;
    let (chain, first) = nameless_chain(levels, None);
    let draft = Draft { id: site.app.store.create_draft(&chain).await?, level: first.info };
    Ok((StatusCode::CREATED, Json(NewDraft { draft, files })))
}

/// What a draft's link leads to
#[utoipa::path(get, path = "/api/drafts/{id}", tag = "workshop", params(("id" = DraftId, Path)),
    responses((status = OK, description = "The draft", body = Draft)))]
pub(super) async fn read_draft(
    State(Site { app, .. }): State<Site>,
    Path(id): Path<String>,
) -> Answer<Json<Draft>> {
    let (id, chain) = find_draft(&app, &id).await?;
    Ok(Json(Draft { id, level: app.store.level_info(chain.first().version).await? }))
}

pub(super) async fn find_draft(app: &App, id: &str) -> Answer<(DraftId, NewChain)> {
    let unknown = || {
        HttpError::not_found(reason!("unknown-draft", "there is no such draft, or it has expired"))
    };
    let id = id.parse().map_err(|_| unknown())?;
    Ok((id, app.store.draft(id).await?.ok_or_else(unknown)?))
}
