//! What an admin does besides uploading.

use super::{
    Site,
    body::Body,
    error::{Answer, HttpError},
    guard::Admin,
    hosting::{RoomInfo, rooms},
    levels::{InPack, Named, Wanted},
    solver::Finding,
};
use crate::{
    ids::{ReplayId, RoomId},
    library::{LevelInfo, Name, Shelf, is_builtin},
    protocol::Farewell,
    store::StoredVersion,
};
use axum::{
    Json,
    extract::{Path, Query, State},
    http::{HeaderName, StatusCode, header},
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use plansza_engine::{Problem, reason};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;
use utoipa::{IntoParams, ToSchema};

const ROOMS_SHOWN: u32 = 1000;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Numbered {
    /// The version's number; the current one if left out.
    pub version: Option<u32>,
}

/// The headers of a file to download.
pub(super) fn download(kind: &str, stem: &str, ending: &str) -> [(HeaderName, String); 2] {
    let plain: String =
        stem.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
    let exact = utf8_percent_encode(stem, NON_ALPHANUMERIC);
    let disposition =
        format!("attachment; filename=\"{plain}{ending}\"; filename*=UTF-8''{exact}{ending}");
    [(header::CONTENT_TYPE, kind.into()), (header::CONTENT_DISPOSITION, disposition)]
}

/// A level's file, byte for byte as it was uploaded
#[utoipa::path(get, path = "/api/levels/{name}/source", tag = "admin", params(Named, InPack, Numbered), security(("admin" = [])),
    responses((status = OK, description = "The file", body = String, content_type = "text/plain")))]
pub(super) async fn level_source(
    _: Admin,
    State(Site { app, .. }): State<Site>,
    wanted: Wanted,
    Query(Numbered { version }): Query<Numbered>,
) -> Answer<([(HeaderName, String); 2], Vec<u8>)> {
    let file = app.store.level_file(wanted.version(&app, version).await?).await?;
    Ok((download("text/plain", wanted.name.as_str(), ".txt"), file))
}

/// Retire a level; games on it go on
#[utoipa::path(delete, path = "/api/levels/{name}", tag = "admin", params(Named, InPack), security(("admin" = [])),
    responses((status = NO_CONTENT, description = "Retired")))]
pub(super) async fn retire_level(
    _: Admin,
    State(site): State<Site>,
    wanted: Wanted,
) -> Answer<StatusCode> {
    if site.app.store.retire(&wanted.pack, &wanted.name).await? {
        Ok(StatusCode::NO_CONTENT)
    } else {
        Err(wanted.unknown())
    }
}

#[derive(Deserialize, TS, ToSchema)]
pub(super) struct RollBack {
    version: u32,
}

/// Make a version the current one; this also brings back a retired level
#[utoipa::path(put, path = "/api/levels/{name}/current", tag = "admin", params(Named, InPack), security(("admin" = [])),
    request_body = RollBack, responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn roll_back_level(
    _: Admin,
    State(Site { app, .. }): State<Site>,
    wanted: Wanted,
    Body(RollBack { version }): Body<RollBack>,
) -> Answer<StatusCode> {
    app.store
        .make_current(&wanted.pack, &wanted.name, wanted.version(&app, Some(version)).await?)
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct AdminLevel {
    pack: String,
    name: String,
    builtin: bool,
    retired: bool,
    /// The number of the version that new games get.
    current: u32,
    /// The newest first.
    versions: Vec<AdminVersion>,
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct AdminVersion {
    level: LevelInfo,
    /// In Unix seconds.
    uploaded: i64,
    warnings: Vec<Problem>,
    /// Null until the solver has been run on it.
    verdict: Option<Finding>,
    plays: i64,
    wins: i64,
}

/// Every level, retired ones too, with all its versions
#[utoipa::path(get, path = "/api/admin/levels", tag = "admin", security(("admin" = [])),
    responses((status = OK, description = "The levels, by pack and name", body = Vec<AdminLevel>)))]
pub(super) async fn all_levels(
    _: Admin,
    State(Site { app, .. }): State<Site>,
) -> Answer<Json<Vec<AdminLevel>>> {
    let mut shelves = BTreeMap::<_, Shelf<()>>::new();
    for level in app.store.current_levels(None).await? {
        shelves.entry(level.info.pack.clone()).or_default().put(&level.info, level.next, ());
    }
    let version = |stored: &StoredVersion| AdminVersion {
        level: stored.info.clone(),
        uploaded: stored.uploaded,
        warnings: match shelves.get(&stored.info.pack).filter(|_| stored.is_current) {
            Some(shelf) => shelf.warnings(&Name::key_of(&stored.info.name), &stored.warnings),
            None => stored.warnings.clone(),
        },
        verdict: stored.verdict.as_deref().and_then(|verdict| serde_json::from_str(verdict).ok()),
        plays: stored.plays,
        wins: stored.wins,
    };
    let level = |versions: &[StoredVersion]| {
        let current = versions.iter().find(|version| version.is_current)?;
        let pack = current.info.pack.clone()?;
        Some(AdminLevel {
            builtin: is_builtin(&pack),
            pack,
            name: current.info.name.clone(),
            retired: current.retired,
            current: current.info.version?,
            versions: versions.iter().map(version).collect(),
        })
    };
    let stored = app.store.all_versions().await?;
    // Each level's versions count down to 1.
    Ok(Json(
        stored.split_inclusive(|stored| stored.info.version == Some(1)).filter_map(level).collect(),
    ))
}

/// The rooms that are loaded, on any node
#[utoipa::path(get, path = "/api/admin/rooms", tag = "admin", security(("admin" = [])),
    responses((status = OK, description = "The fullest 1,000", body = Vec<RoomInfo>)))]
pub(super) async fn live_rooms(_: Admin, State(site): State<Site>) -> Answer<Json<Vec<RoomInfo>>> {
    rooms(&site.app, false, ROOMS_SHOWN).await
}

/// Send everyone out of a room and take it off the front page; the game is kept
#[utoipa::path(post, path = "/api/admin/rooms/{room}/close", tag = "admin", params(("room" = RoomId, Path)), security(("admin" = [])),
    responses((status = NO_CONTENT, description = "The room is closing")))]
pub(super) async fn close_room(
    _: Admin,
    State(Site { app, .. }): State<Site>,
    Path(room): Path<String>,
) -> Answer<StatusCode> {
    match room.parse() {
        Ok(room) if app.store.close_room(room).await? => {
            app.rooms.nudge(room);
            Ok(StatusCode::NO_CONTENT)
        }
        _ => Err(HttpError::not_found(Farewell::UnknownRoom.reason())),
    }
}

/// Take an entry off the rankings; its replay stays
#[utoipa::path(delete, path = "/api/scores/{replay}", tag = "admin", params(("replay" = ReplayId, Path)), security(("admin" = [])),
    responses((status = NO_CONTENT, description = "Removed")))]
pub(super) async fn remove_score(
    _: Admin,
    State(site): State<Site>,
    Path(replay): Path<String>,
) -> Answer<StatusCode> {
    match replay.parse() {
        Ok(replay) if site.app.store.unrank(replay).await? => Ok(StatusCode::NO_CONTENT),
        _ => Err(HttpError::not_found(reason!("unknown-score", "the rankings have no such entry"))),
    }
}
