//! The routes for a person's own profile, and for the browser's cookie.

use super::{
    Site,
    body::{Body, Download, OptionalBody},
    error::Answer,
    identity::{Credentials, Owner, SetCookie},
    sessions::OfSession,
};
use crate::features::profiles::{
    self, NewProfile, Profile,
    adoption::{self, Adopted, Adoption},
    devices,
    me::{self, Me},
    pairing::{self, NewCode},
};
use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
};
use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

pub(super) fn routes() -> OpenApiRouter<Site> {
    OpenApiRouter::new()
        .routes(routes!(create_profile))
        .routes(routes!(read_me, change_me, erase_me))
        .routes(routes!(export_me))
        .routes(routes!(read_retention))
        .routes(routes!(adopt))
        .routes(routes!(list_game, hide_game))
        .routes(routes!(read_cookie, set_cookie, delete_cookie))
}

#[derive(Default, Deserialize, ToSchema)]
struct ProfileFields {
    /// At most 40 characters.
    nickname: Option<String>,
    /// A bot is ranked with other bots, and enters only contests that allow bots.
    bot: Option<bool>,
}

/// In seconds since something was last used.
#[derive(Serialize, TS, ToSchema)]
pub(super) struct Retention {
    /// A game without a move, and a profile that holds nothing.
    unplayed: u64,
    /// Null for ever.
    played: Option<u64>,
    /// A draft's link.
    drafts: u64,
    /// Records outlive their games.
    keeps_records: bool,
}

/// Make a profile; a browser that has none also gets its key as a cookie
#[utoipa::path(post, path = "/api/profiles", tag = "profiles", request_body = Option<ProfileFields>,
    responses((status = CREATED, description = "The profile, and its first device's key", body = NewProfile)))]
async fn create_profile(
    State(site): State<Site>,
    credentials: Credentials,
    OptionalBody(fields): OptionalBody<ProfileFields>,
) -> Answer<(StatusCode, SetCookie, Json<NewProfile>)> {
    site.guard.profiles.take()?;
    // Two tabs may ask at once, and the second must not sign the browser out of the first's profile.
    let has_profile = credentials.profile_of_cookie(&site).await?.is_some();
    let nickname = fields.nickname.unwrap_or_default();
    let profile =
        profiles::create(&site.node, &nickname, fields.bot == Some(true), &credentials.device_name)
            .await?;
    let cookie = credentials.set_cookie((!has_profile).then_some(&profile.key));
    Ok((StatusCode::CREATED, cookie, Json(profile)))
}

/// The profile, with its games and wins
#[utoipa::path(get, path = "/api/me", tag = "profiles", security(("profile" = [])),
    responses((status = OK, description = "The profile", body = Me)))]
async fn read_me(State(site): State<Site>, Owner(profile): Owner) -> Answer<Json<Me>> {
    Ok(Json(me::describe(&site.node, profile).await?))
}

/// Change the nickname, in every game, replay and ranking; or say whether it is a bot
#[utoipa::path(patch, path = "/api/me", tag = "profiles", security(("profile" = [])), request_body = ProfileFields,
    responses((status = OK, description = "The profile", body = Me)))]
async fn change_me(
    State(site): State<Site>,
    mut profile: Profile,
    Body(fields): Body<ProfileFields>,
) -> Answer<Json<Me>> {
    site.guard.profiles.take()?;
    if let Some(nickname) = fields.nickname {
        profile.nickname = profiles::checked_nickname(&nickname)?;
        profiles::rename(&site.node, profile.id, &nickname).await?;
    }
    if let Some(bot) = fields.bot.filter(|bot| *bot != profile.bot) {
        profile.bot = bot;
        profiles::set_bot(&site.node, profile.id, bot).await?;
    }
    Ok(Json(me::describe(&site.node, profile).await?))
}

/// Erase the profile with all that it has, and its nickname from other people's games
#[utoipa::path(delete, path = "/api/me", tag = "profiles", security(("profile" = [])),
    responses((status = NO_CONTENT, description = "Erased")))]
async fn erase_me(
    State(site): State<Site>,
    credentials: Credentials,
) -> Answer<(StatusCode, SetCookie, ())> {
    let profile = credentials.required_profile(&site).await?;
    site.guard.profiles.take()?;
    profiles::erase(&site.node, profile.id).await?;
    let cookie = credentials.set_cookie(credentials.bearer.is_none().then_some(""));
    Ok((StatusCode::NO_CONTENT, cookie, ()))
}

/// Download all that is stored about the profile
#[utoipa::path(get, path = "/api/me/export", tag = "profiles", security(("profile" = [])),
    responses((status = OK, description = "A JSON file", body = Object)))]
async fn export_me(
    State(site): State<Site>,
    Owner(profile): Owner,
) -> Answer<Download<axum::body::Body>> {
    site.guard.profiles.take()?;
    let parts = profiles::export(site.node, profile).await?;
    // An error cuts the connection, so no client takes a part of the file for all of it.
    let bytes = axum::body::Body::from_stream(parts.map_err(|error| error.reason.message));
    Ok(Download {
        kind: "application/json",
        name: "plansza-profile".into(),
        ending: ".json",
        bytes,
    })
}

/// Take over games that have no owner, and the stars that a browser remembers
#[utoipa::path(post, path = "/api/me/adoptions", tag = "profiles", security(("profile" = [])), request_body = Adoption,
    responses((status = OK, description = "How many were taken over", body = Adopted)))]
async fn adopt(
    State(site): State<Site>,
    profile: Profile,
    Body(wanted): Body<Adoption>,
) -> Answer<Json<Adopted>> {
    site.guard.profiles.take()?;
    Ok(Json(adoption::adopt(&site.node, profile.id, wanted).await?))
}

/// Put one of the profile's games back on its list
#[utoipa::path(put, path = "/api/me/games/{id}", tag = "profiles", security(("profile" = [])), params(OfSession),
    responses((status = NO_CONTENT, description = "Done")))]
async fn list_game(
    State(Site { node, .. }): State<Site>,
    profile: Profile,
    Path(id): Path<String>,
) -> Answer<StatusCode> {
    me::set_hidden(&node, profile.id, &id, false).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Take a game off the profile's list; its ID still opens it
#[utoipa::path(delete, path = "/api/me/games/{id}", tag = "profiles", security(("profile" = [])), params(OfSession),
    responses((status = NO_CONTENT, description = "Done")))]
async fn hide_game(
    State(Site { node, .. }): State<Site>,
    profile: Profile,
    Path(id): Path<String>,
) -> Answer<StatusCode> {
    me::set_hidden(&node, profile.id, &id, true).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The profile that the browser's cookie opens; this also renews the cookie
#[utoipa::path(get, path = "/api/cookie", tag = "profiles",
    responses((status = OK, description = "Null if there is none", body = Option<Me>)))]
async fn read_cookie(
    State(site): State<Site>,
    credentials: Credentials,
) -> Answer<(SetCookie, Json<Option<Me>>)> {
    let Some(profile) = credentials.profile_of_cookie(&site).await? else {
        return Ok((credentials.set_cookie(None), Json(None)));
    };
    let me = me::describe(&site.node, profile).await?;
    Ok((credentials.set_cookie(credentials.cookie.as_deref()), Json(Some(me))))
}

/// For how long this server keeps what
#[utoipa::path(get, path = "/api/retention", tag = "profiles",
    responses((status = OK, description = "The times", body = Retention)))]
async fn read_retention(State(Site { node, .. }): State<Site>) -> Json<Retention> {
    Json(Retention {
        unplayed: node.limits.keep_unplayed.as_secs(),
        played: node.limits.keep_played.map(|time| time.as_secs()),
        drafts: node.limits.keep_drafts.as_secs(),
        keeps_records: node.limits.keep_records,
    })
}

/// Store the request's key in the browser's cookie; the key that was there is signed out
#[utoipa::path(put, path = "/api/cookie", tag = "profiles", security(("profile" = [])),
    responses((status = NO_CONTENT, description = "The answer sets the cookie")))]
async fn set_cookie(
    State(site): State<Site>,
    credentials: Credentials,
) -> Answer<(StatusCode, SetCookie, ())> {
    credentials.require_own_origin()?;
    let new = credentials.required_profile(&site).await?;
    let old = credentials.profile_of_cookie(&site).await?;
    if let Some(old) = old.filter(|old| old.device != new.device) {
        devices::sign_out(&site.node, old.id, &old.device.to_string()).await?;
    }
    Ok((StatusCode::NO_CONTENT, credentials.set_cookie(credentials.bearer.as_deref()), ()))
}

/// Sign this browser out, and delete its cookie
#[utoipa::path(delete, path = "/api/cookie", tag = "profiles",
    responses((status = OK, description = "A pairing code that undoes it, or null", body = Option<NewCode>)))]
async fn delete_cookie(
    State(site): State<Site>,
    credentials: Credentials,
) -> Answer<(SetCookie, Json<Option<NewCode>>)> {
    credentials.require_own_origin()?;
    let mut way_back = None;
    if let Some(old) = credentials.profile_of_cookie(&site).await? {
        devices::sign_out(&site.node, old.id, &old.device.to_string()).await?;
        if !old.banned {
            // Signing out must work even when nothing more can be stored.
            way_back = pairing::new_pairing_code(&site.node, old.id, None).await.ok();
        }
    }
    Ok((credentials.set_cookie(Some("")), Json(way_back)))
}
