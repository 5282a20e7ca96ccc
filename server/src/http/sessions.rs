//! The routes that start a game, find it again, and save it as a file.

use super::{
    Site,
    body::{Body, Download, File},
    error::{Answer, HttpError},
    guard::Upload,
    identity::{Viewer, no_profile},
};
use crate::{
    features::sessions::{
        self, NewSession, Seated, Session, SessionInfo, Spoiler, saves, unknown_session,
    },
    ids::SessionId,
    room::stored::MAX_SAVE_BYTES,
};
use axum::{
    Json,
    extract::{FromRequestParts, Path, State},
    http::{Method, StatusCode, request::Parts},
};
use serde::Deserialize;
use utoipa::IntoParams;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct OfSession {
    /// The session's ID.
    #[param(value_type = SessionId)]
    id: String,
}

/// The session that a route's `{id}` names.
impl FromRequestParts<Site> for Session {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Answer<Self> {
        let Path(OfSession { id }) =
            Path::from_request_parts(request, site).await.map_err(|_| unknown_session())?;
        Ok(sessions::find(&site.node, &id).await?)
    }
}

/// Start a game, or join one
#[utoipa::path(post, path = "/api/sessions", tag = "sessions", request_body = NewSession,
    responses((status = CREATED, description = "The new seat", body = Seated)))]
pub(super) async fn create_session(
    State(site): State<Site>,
    viewer: Viewer,
    Body(wanted): Body<NewSession>,
) -> Answer<(StatusCode, Json<Seated>)> {
    site.guard.sessions.take()?;
    let profile = viewer.unless_banned()?;
    if wanted.contest.is_some() && profile.is_none() {
        return Err(no_profile());
    }
    Ok((StatusCode::CREATED, Json(sessions::create(&site.node, wanted, profile.as_ref()).await?)))
}

/// A session, and how its game stands
#[utoipa::path(get, path = "/api/sessions/{id}", tag = "sessions", params(OfSession),
    responses((status = OK, description = "The session", body = SessionInfo)))]
pub(super) async fn read_session(
    State(Site { node, .. }): State<Site>,
    Viewer(viewer): Viewer,
    session: Session,
) -> Answer<Json<SessionInfo>> {
    Ok(Json(sessions::describe(&node, session, viewer.map(|profile| profile.id)).await?))
}

/// The idea of the level being played; reading it costs neither medals nor ranking
#[utoipa::path(get, path = "/api/sessions/{id}/spoiler", tag = "sessions", params(OfSession),
    responses((status = OK, description = "The spoiler", body = Spoiler)))]
pub(super) async fn read_spoiler(
    State(Site { node, .. }): State<Site>,
    session: Session,
) -> Answer<Json<Spoiler>> {
    Ok(Json(sessions::spoiler(&node, &session).await?))
}

/// Leave the game for good; if the player was the host, the next one is
#[utoipa::path(delete, path = "/api/sessions/{id}", tag = "sessions", params(OfSession),
    responses((status = NO_CONTENT, description = "The session has ended")))]
pub(super) async fn leave_session(
    State(Site { node, .. }): State<Site>,
    session: Session,
) -> Answer<StatusCode> {
    sessions::leave(&node, &session).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Download the game as a file; the attempt becomes practice
#[utoipa::path(get, path = "/api/sessions/{id}/save", tag = "sessions", params(OfSession),
    responses((status = OK, description = "The save file", body = Object)))]
pub(super) async fn download_save(
    State(Site { node, .. }): State<Site>,
    method: Method,
    session: Session,
) -> Answer<Download> {
    let saves::Download { name, bytes, attempt } = saves::write(&node, &session).await?;
    // The answer to `HEAD` has no body, so it gives no secret away.
    if method != Method::HEAD {
        saves::mark_as_practice(&node, &session, attempt).await?;
    }
    Ok(Download { kind: "application/json", name, ending: ".plansza.json", bytes })
}

/// Restore a save file as a new session
#[utoipa::path(post, path = "/api/saves", tag = "sessions", request_body(content = Object, description = "The save file"),
    responses((status = CREATED, description = "The new seat", body = Seated)))]
pub(super) async fn restore_save(
    State(site): State<Site>,
    _: Upload,
    viewer: Viewer,
    body: File<MAX_SAVE_BYTES>,
) -> Answer<(StatusCode, Json<Seated>)> {
    let profile = viewer.unless_banned()?;
    Ok((
        StatusCode::CREATED,
        Json(saves::restore(&site.node, &body.bytes, profile.as_ref()).await?),
    ))
}
