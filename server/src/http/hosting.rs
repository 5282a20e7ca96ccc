//! The routes for playing together: what a host may do, invites, and the rooms on the front page.

use super::{
    Site,
    body::Body,
    error::{Answer, HttpError},
    sessions::OfSession,
};
use crate::{
    features::sessions::{
        Session,
        hosting::{self, Host, Invitation, RoomInfo},
    },
    ids::{Invite, SessionId},
};
use axum::{
    Json,
    extract::{FromRequestParts, Path, State},
    http::{StatusCode, request::Parts},
};
use plansza_engine::PlayerId;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

const ROOMS_SHOWN: u32 = 50;

/// A route that takes this is only for the room's host.
impl FromRequestParts<Site> for Host {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Answer<Self> {
        let session = Session::from_request_parts(request, site).await?;
        Ok(Self::new(&site.node, session).await?)
    }
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct NewInvite {
    invite: Invite,
}

/// Replace the invite; those who have a seat keep it
#[utoipa::path(post, path = "/api/sessions/{id}/invite", tag = "hosting", params(OfSession),
    responses((status = OK, description = "The new invite", body = NewInvite)))]
pub(super) async fn replace_invite(
    State(Site { node, .. }): State<Site>,
    host: Host,
) -> Answer<Json<NewInvite>> {
    Ok(Json(NewInvite { invite: host.replace_invite(&node).await? }))
}

#[derive(Deserialize, TS, ToSchema)]
pub(super) struct Listing {
    pub listed: bool,
}

/// Put the room on the front page for anyone to watch, or take it off
#[utoipa::path(put, path = "/api/sessions/{id}/listed", tag = "hosting", params(OfSession), request_body = Listing,
    responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn list_room(
    State(Site { node, .. }): State<Site>,
    host: Host,
    Body(listing): Body<Listing>,
) -> Answer<StatusCode> {
    host.set_listed(&node, listing.listed).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Remove a guest; his session ends
#[utoipa::path(delete, path = "/api/sessions/{id}/players/{player}", tag = "hosting",
    params(("id" = SessionId, Path), ("player" = PlayerId, Path)), responses((status = NO_CONTENT, description = "Removed")))]
pub(super) async fn remove_player(
    State(Site { node, .. }): State<Site>,
    host: Host,
    Path((_, player)): Path<(String, PlayerId)>,
) -> Answer<StatusCode> {
    host.remove_guest(&node, player).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// What an invite leads to
#[utoipa::path(get, path = "/api/invites/{invite}", tag = "hosting", params(("invite" = Invite, Path)),
    responses((status = OK, description = "The game", body = Invitation)))]
pub(super) async fn read_invite(
    State(Site { node, .. }): State<Site>,
    Path(invite): Path<String>,
) -> Answer<Json<Invitation>> {
    Ok(Json(hosting::invitation(&node, &invite).await?))
}

/// The rooms whose hosts have listed them, while someone plays there
#[utoipa::path(get, path = "/api/rooms", tag = "hosting",
    responses((status = OK, description = "The fullest 50", body = Vec<RoomInfo>)))]
pub(super) async fn listed_rooms(
    State(Site { node, .. }): State<Site>,
) -> Answer<Json<Vec<RoomInfo>>> {
    Ok(Json(hosting::live_rooms(&node, true, ROOMS_SHOWN).await?))
}
