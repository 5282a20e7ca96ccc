//! The routes of the shelf, for those who browse it and for authors.

use super::{
    Site,
    body::{Body, Download},
    error::{Answer, HttpError},
    guard::Upload,
    identity::{Owner, Viewer},
    packs::Paging,
};
use crate::{
    features::{
        profiles::Profile,
        shelf::{self, Search, ShelfLevel, ShelfPage, Sort, Submission, Submissions, Submitted},
    },
    games::GameKind,
    ids::{DraftId, ReplayId, ShelfId},
};
use axum::{
    Json,
    extract::{FromRequestParts, Path, Query, State},
    http::{StatusCode, request::Parts},
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

pub(super) fn routes() -> OpenApiRouter<Site> {
    OpenApiRouter::new()
        .routes(routes!(browse, submit))
        .routes(routes!(read, update, withdraw))
        .routes(routes!(download))
        .routes(routes!(like, unlike))
        .routes(routes!(report))
        .routes(routes!(own_levels))
        .routes(routes!(own_win))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct OnShelf {
    /// The level's ID, which is also its name.
    #[param(value_type = ShelfId)]
    id: String,
}

/// The level that a route's `{id}` names. There may be no such level.
impl FromRequestParts<Site> for ShelfId {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Answer<Self> {
        let Path(OnShelf { id }) =
            Path::from_request_parts(request, site).await.map_err(HttpError::bad_request)?;
        Ok(shelf::parse_id(&id)?)
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Browsing {
    /// Only this game's.
    #[param(inline)]
    #[serde(default, deserialize_with = "unless_empty")]
    game: Option<GameKind>,
    /// Words that must all be in a title or in the author's name. Letter case and accents don't count.
    search: Option<String>,
    /// `new` if left out.
    #[param(inline)]
    #[serde(default, deserialize_with = "unless_empty")]
    sort: Option<Sort>,
}

/// A form sends a field that was left empty as `game=`.
fn unless_empty<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    use serde::de::IntoDeserializer;
    let text = Some(String::deserialize(deserializer)?).filter(|text| !text.is_empty());
    text.map(|text| T::deserialize(text.into_deserializer())).transpose()
}

/// A page of the levels that players have published
#[utoipa::path(get, path = "/api/shelf", tag = "shelf", params(Browsing, Paging),
    responses((status = OK, description = "The levels", body = ShelfPage)))]
async fn browse(
    State(Site { node, .. }): State<Site>,
    Viewer(viewer): Viewer,
    Query(Browsing { game, search, sort }): Query<Browsing>,
    Query(page): Query<Paging>,
) -> Answer<Json<ShelfPage>> {
    let (words, sort) = (search.as_deref().unwrap_or_default(), sort.unwrap_or_default());
    let search = Search { game, words, sort, after: page.after(), most: page.most() };
    Ok(Json(shelf::browse(&node, search, viewer.map(|it| it.id)).await?))
}

/// One level on the shelf
#[utoipa::path(get, path = "/api/shelf/{id}", tag = "shelf", params(OnShelf),
    responses((status = OK, description = "The level", body = ShelfLevel)))]
async fn read(
    State(Site { node, .. }): State<Site>,
    Viewer(viewer): Viewer,
    id: ShelfId,
) -> Answer<Json<ShelfLevel>> {
    Ok(Json(shelf::read(&node, id, viewer.map(|it| it.id)).await?))
}

/// A level's file, with comments that credit it; its author gets the version that he sent last
#[utoipa::path(get, path = "/api/shelf/{id}/source", tag = "shelf", params(OnShelf),
    responses((status = OK, description = "The file", body = String, content_type = "text/plain")))]
async fn download(
    State(Site { node, .. }): State<Site>,
    Viewer(viewer): Viewer,
    id: ShelfId,
) -> Answer<Download> {
    let (name, text) = shelf::download(&node, id, viewer.map(|it| it.id)).await?;
    Ok(Download { kind: "text/plain; charset=utf-8", name, ending: ".txt", bytes: text.into() })
}

/// Submit a level that you have won
#[utoipa::path(post, path = "/api/shelf", tag = "shelf", security(("profile" = [])), request_body = Submitted,
    responses((status = CREATED, description = "It waits for review, or is published", body = Submission)))]
async fn submit(
    State(Site { node, .. }): State<Site>,
    author: Profile,
    _: Upload,
    Body(submitted): Body<Submitted>,
) -> Answer<(StatusCode, Json<Submission>)> {
    Ok((StatusCode::CREATED, Json(shelf::submit(&node, author.id, None, submitted).await?)))
}

/// Submit a new version of your level; the old one stays on the shelf until that is approved
#[utoipa::path(put, path = "/api/shelf/{id}", tag = "shelf", params(OnShelf), security(("profile" = [])),
    request_body = Submitted, responses((status = OK, description = "It waits for review, or is published", body = Submission)))]
async fn update(
    State(Site { node, .. }): State<Site>,
    author: Profile,
    id: ShelfId,
    _: Upload,
    Body(submitted): Body<Submitted>,
) -> Answer<Json<Submission>> {
    Ok(Json(shelf::submit(&node, author.id, Some(id), submitted).await?))
}

/// Withdraw your level; games on it go on
#[utoipa::path(delete, path = "/api/shelf/{id}", tag = "shelf", params(OnShelf), security(("profile" = [])),
    responses((status = NO_CONTENT, description = "Withdrawn")))]
async fn withdraw(
    State(Site { node, .. }): State<Site>,
    Owner(author): Owner,
    id: ShelfId,
) -> Answer<StatusCode> {
    shelf::withdraw(&node, author.id, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The levels that you have submitted, the newest first
#[utoipa::path(get, path = "/api/me/shelf", tag = "shelf", params(Paging), security(("profile" = [])),
    responses((status = OK, description = "The levels, and what has become of them", body = Submissions)))]
async fn own_levels(
    State(Site { node, .. }): State<Site>,
    Owner(author): Owner,
    Query(page): Query<Paging>,
) -> Answer<Json<Submissions>> {
    Ok(Json(shelf::submissions_of(&node, author.id, page.after(), page.most()).await?))
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct OwnWin {
    /// Null if you have none.
    replay: Option<ReplayId>,
}

/// Your win of a draft with the same board as this one, with which it can be submitted
#[utoipa::path(get, path = "/api/drafts/{id}/win", tag = "shelf", params(("id" = DraftId, Path)), security(("profile" = [])),
    responses((status = OK, description = "The win, if there is one", body = OwnWin)))]
async fn own_win(
    State(Site { node, .. }): State<Site>,
    author: Profile,
    Path(draft): Path<String>,
) -> Answer<Json<OwnWin>> {
    Ok(Json(OwnWin { replay: shelf::win_of_draft(&node, author.id, &draft).await? }))
}

/// Like a level
#[utoipa::path(put, path = "/api/shelf/{id}/like", tag = "shelf", params(OnShelf), security(("profile" = [])),
    responses((status = NO_CONTENT, description = "You like it")))]
async fn like(
    State(Site { node, .. }): State<Site>,
    profile: Profile,
    id: ShelfId,
) -> Answer<StatusCode> {
    shelf::set_liked(&node, profile.id, id, true).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Take your like back
#[utoipa::path(delete, path = "/api/shelf/{id}/like", tag = "shelf", params(OnShelf), security(("profile" = [])),
    responses((status = NO_CONTENT, description = "You don't like it")))]
async fn unlike(
    State(Site { node, .. }): State<Site>,
    profile: Profile,
    id: ShelfId,
) -> Answer<StatusCode> {
    shelf::set_liked(&node, profile.id, id, false).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, TS, ToSchema)]
pub(super) struct Complaint {
    /// What is wrong with the level, in at most 500 characters.
    reason: String,
}

/// Report a level to the admin
#[utoipa::path(post, path = "/api/shelf/{id}/reports", tag = "shelf", params(OnShelf), security(("profile" = [])),
    request_body = Complaint, responses((status = NO_CONTENT, description = "Reported")))]
async fn report(
    State(Site { node, .. }): State<Site>,
    profile: Profile,
    id: ShelfId,
    Body(Complaint { reason }): Body<Complaint>,
) -> Answer<StatusCode> {
    shelf::report(&node, profile.id, id, &reason).await?;
    Ok(StatusCode::NO_CONTENT)
}
