//! Playing together: what a host may do, invites, and the rooms on the front page.

use super::{
    Site,
    body::Body,
    error::{Answer, HttpError},
    sessions::OfSession,
};
use crate::{
    app::App,
    ids::{Invite, RoomId, SessionId},
    library::LevelInfo,
    store::Session,
    table::host_only,
};
use axum::{
    Json,
    extract::{FromRequestParts, Path, State},
    http::{StatusCode, request::Parts},
};
use plansza_engine::{Clock, PlayerId, reason};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

const ROOMS_SHOWN: u32 = 50;

/// A route that takes this is for the session that started the game.
pub(super) struct Host(Session);

impl FromRequestParts<Site> for Host {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Answer<Self> {
        let session = Session::from_request_parts(request, site).await?;
        site.app
            .store
            .hosting(&session)
            .await?
            .ok_or_else(|| HttpError::new(StatusCode::FORBIDDEN, host_only()))?;
        Ok(Self(session))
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
    State(site): State<Site>,
    Host(host): Host,
) -> Answer<Json<NewInvite>> {
    Ok(Json(NewInvite { invite: site.app.store.replace_invite(host.room).await? }))
}

#[derive(Deserialize, TS, ToSchema)]
pub(super) struct Listing {
    listed: bool,
}

/// Put the room on the front page for anyone to watch, or take it off
#[utoipa::path(put, path = "/api/sessions/{id}/listed", tag = "hosting", params(OfSession), request_body = Listing,
    responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn list_room(
    State(site): State<Site>,
    Host(host): Host,
    Body(listing): Body<Listing>,
) -> Answer<StatusCode> {
    site.app.store.set_listed(host.room, listing.listed).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Remove a guest; his session ends
#[utoipa::path(delete, path = "/api/sessions/{id}/players/{player}", tag = "hosting",
    params(("id" = SessionId, Path), ("player" = PlayerId, Path)), responses((status = NO_CONTENT, description = "Removed")))]
pub(super) async fn remove_player(
    State(Site { app, .. }): State<Site>,
    Host(host): Host,
    Path((_, player)): Path<(String, PlayerId)>,
) -> Answer<StatusCode> {
    if player == host.player || !app.store.remove_guest(host.room, player).await? {
        return Err(HttpError::not_found(reason!("unknown-player", "this room has no such guest")));
    }
    app.rooms.nudge(host.room);
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct Invitation {
    level: LevelInfo,
    /// The host's nickname.
    host: String,
    seats_taken: usize,
}

pub(super) fn unknown_invite() -> HttpError {
    HttpError::not_found(reason!(
        "unknown-invite",
        "this invite is not valid, or has been replaced"
    ))
}

/// What an invite leads to
#[utoipa::path(get, path = "/api/invites/{invite}", tag = "hosting", params(("invite" = Invite, Path)),
    responses((status = OK, description = "The game", body = Invitation)))]
pub(super) async fn read_invite(
    State(Site { app, .. }): State<Site>,
    Path(invite): Path<String>,
) -> Answer<Json<Invitation>> {
    let invite = invite.parse().map_err(|_| unknown_invite())?;
    let (room, level) = app.store.invited_to(invite).await?.ok_or_else(unknown_invite)?;
    let nicknames = app.store.nicknames(room).await?;
    Ok(Json(Invitation {
        level,
        seats_taken: nicknames.len(),
        host: nicknames.into_iter().next().unwrap_or_default(),
    }))
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct RoomInfo {
    room: RoomId,
    level: LevelInfo,
    /// The host's nickname.
    host: String,
    clock: Clock,
    /// How many are connected.
    players: u32,
    watchers: u32,
}

pub(super) async fn rooms(app: &App, only_listed: bool, most: u32) -> Answer<Json<Vec<RoomInfo>>> {
    let rooms = app.store.live_rooms(only_listed, most).await?.into_iter().map(|room| RoomInfo {
        room: room.id,
        level: room.level,
        host: room.host,
        clock: room.clock,
        players: room.players,
        watchers: room.watchers,
    });
    Ok(Json(rooms.collect()))
}

/// The rooms whose hosts have listed them, while someone plays there
#[utoipa::path(get, path = "/api/rooms", tag = "hosting",
    responses((status = OK, description = "The fullest 50", body = Vec<RoomInfo>)))]
pub(super) async fn listed_rooms(State(site): State<Site>) -> Answer<Json<Vec<RoomInfo>>> {
    rooms(&site.app, true, ROOMS_SHOWN).await
}
