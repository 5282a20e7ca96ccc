//! The routes that add a device to a profile, and sign one out.

use super::{
    Site,
    body::OptionalBody,
    error::Answer,
    identity::{Credentials, Owner},
};
use crate::{
    features::profiles::{
        Profile,
        devices::{self, Device},
        pairing::{self, NewCode, Paired, Pairing, unknown_code},
    },
    ids::DeviceId,
};
use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

pub(super) fn routes() -> OpenApiRouter<Site> {
    OpenApiRouter::new()
        .routes(routes!(list_devices))
        .routes(routes!(sign_out_device))
        .routes(routes!(new_pairing_code))
        .routes(routes!(new_recovery_code))
        .routes(routes!(read_pairing, pair))
}

/// The profile's devices
#[utoipa::path(get, path = "/api/me/devices", tag = "profiles", security(("profile" = [])),
    responses((status = OK, description = "The oldest first", body = Vec<Device>)))]
async fn list_devices(
    State(Site { node, .. }): State<Site>,
    Owner(profile): Owner,
) -> Answer<Json<Vec<Device>>> {
    Ok(Json(devices::list(&node, profile.id).await?))
}

/// Sign a device out
#[utoipa::path(delete, path = "/api/me/devices/{id}", tag = "profiles", security(("profile" = [])),
    params(("id" = DeviceId, Path)), responses((status = NO_CONTENT, description = "Its key no longer works")))]
async fn sign_out_device(
    State(Site { node, .. }): State<Site>,
    Owner(profile): Owner,
    Path(device): Path<String>,
) -> Answer<StatusCode> {
    devices::sign_out(&node, profile.id, &device).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Get a short code that adds one device within ten minutes
#[utoipa::path(post, path = "/api/me/pairings", tag = "profiles", security(("profile" = [])),
    responses((status = CREATED, description = "The code", body = NewCode)))]
async fn new_pairing_code(
    State(site): State<Site>,
    profile: Profile,
) -> Answer<(StatusCode, Json<NewCode>)> {
    site.guard.profiles.take()?;
    Ok((
        StatusCode::CREATED,
        Json(pairing::new_pairing_code(&site.node, profile.id, Some(profile.device)).await?),
    ))
}

/// Get a long code that adds devices until it is replaced by another
#[utoipa::path(post, path = "/api/me/recovery", tag = "profiles", security(("profile" = [])),
    responses((status = CREATED, description = "The code", body = NewCode)))]
async fn new_recovery_code(
    State(site): State<Site>,
    profile: Profile,
) -> Answer<(StatusCode, Json<NewCode>)> {
    site.guard.profiles.take()?;
    Ok((StatusCode::CREATED, Json(pairing::new_recovery_code(&site.node, profile.id).await?)))
}

async fn guess(site: &Site, code: &str) -> Answer<Pairing> {
    let found = pairing::look_up(&site.node, code).await?;
    site.guard.codes.count(found.is_some())?;
    Ok(found.ok_or_else(unknown_code)?)
}

/// Whose a pairing or recovery code is; this does not use it up
#[utoipa::path(get, path = "/api/pairings/{code}", tag = "profiles", params(("code" = String, Path)),
    responses((status = OK, description = "The profile", body = Pairing)))]
async fn read_pairing(State(site): State<Site>, Path(code): Path<String>) -> Answer<Json<Pairing>> {
    Ok(Json(guess(&site, &code).await?))
}

#[derive(Default, Deserialize, ToSchema)]
struct PairingOptions {
    /// The caller's own profile becomes a part of the code's, with all its devices.
    #[serde(default)]
    merge: bool,
}

/// Use a pairing or recovery code
#[utoipa::path(post, path = "/api/pairings/{code}", tag = "profiles", params(("code" = String, Path)),
    request_body = Option<PairingOptions>,
    responses((status = CREATED, description = "The profile, and a new device's key", body = Paired)))]
async fn pair(
    State(site): State<Site>,
    Path(code): Path<String>,
    credentials: Credentials,
    OptionalBody(options): OptionalBody<PairingOptions>,
) -> Answer<(StatusCode, Json<Paired>)> {
    let merged = match options.merge {
        true => Some(credentials.required_profile(&site).await?),
        false => None,
    };
    guess(&site, &code).await?;
    site.guard.profiles.take()?;
    let paired =
        pairing::pair(&site.node, &code, &credentials.device_name, merged.as_ref()).await?;
    Ok((StatusCode::CREATED, Json(paired)))
}
