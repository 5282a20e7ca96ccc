//! The routes that need the admin token.

use super::{
    Site,
    body::{Body, Download, File, Files, FilesForm},
    error::Answer,
    guard::Admin,
    levels::{InPack, Named},
    moderation::logged,
};
use crate::{
    features::{
        catalogue::{
            self, AdminLevel, AdminPacks, FileReport, LevelRef, Neighbours, Outcome, Part,
        },
        editor::Solved,
        moderation::Act,
        results,
        sessions::hosting::{self, RoomInfo},
    },
    ids::{ReplayId, RoomId},
    level::Pack,
    store::Levels,
};
use axum::{
    Json,
    extract::{Path, Query, State},
    http::StatusCode,
};
use plansza_engine::MAX_LEVEL_BYTES;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::{IntoParams, ToSchema};

const ROOMS_SHOWN: u32 = 1000;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Replace {
    /// With `false`, replacing a level with other bytes, or bringing back a retired one, is a 409
    /// and nothing is stored.
    replace: Option<bool>,
}

fn status_of(reports: &[FileReport]) -> StatusCode {
    let is_new = |report: &FileReport| report.outcome == Some(Outcome::Created);
    if reports.iter().any(is_new) { StatusCode::CREATED } else { StatusCode::OK }
}

/// Publish one level
#[utoipa::path(put, path = "/api/levels/{name}", tag = "admin", params(Named, InPack, Replace), security(("admin" = [])),
    request_body(content = String, content_type = "text/plain", description = "The level file"),
    responses((status = CREATED, description = "A new level", body = FileReport),
        (status = OK, description = "A new version, or the same bytes again", body = FileReport)))]
pub(super) async fn upload_level(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    level: LevelRef,
    Query(Replace { replace }): Query<Replace>,
    file: File<MAX_LEVEL_BYTES>,
) -> Answer<(StatusCode, Json<FileReport>)> {
    let files = [(level.name.as_str().to_owned(), file.bytes.clone())];
    let mut reports =
        catalogue::publish(&node, &level.pack, &files, replace.unwrap_or(true)).await?;
    Ok((status_of(&reports), Json(reports.remove(0))))
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct Uploaded {
    files: Vec<FileReport>,
}

/// Publish many levels, all or none
#[utoipa::path(post, path = "/api/levels", tag = "admin", params(InPack, Replace), security(("admin" = [])),
    request_body(content = FilesForm, content_type = "multipart/form-data"),
    responses((status = CREATED, description = "At least one level is new", body = Uploaded),
        (status = OK, description = "All had been there", body = Uploaded)))]
pub(super) async fn upload_levels(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    Query(InPack { pack }): Query<InPack>,
    Query(Replace { replace }): Query<Replace>,
    form: Files,
) -> Answer<(StatusCode, Json<Uploaded>)> {
    let pack = Pack::new(pack.as_deref())?;
    let files = catalogue::publish(&node, &pack, &form.files, replace.unwrap_or(true)).await?;
    Ok((status_of(&files), Json(Uploaded { files })))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Numbered {
    /// The version's number; the current one if left out.
    version: Option<u32>,
}

/// A level's file, byte for byte as it was uploaded
#[utoipa::path(get, path = "/api/levels/{name}/source", tag = "admin", params(Named, InPack, Numbered), security(("admin" = [])),
    responses((status = OK, description = "The file", body = String, content_type = "text/plain")))]
pub(super) async fn level_source(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    level: LevelRef,
    Query(Numbered { version }): Query<Numbered>,
) -> Answer<Download> {
    let bytes = node.store.file(level.version(&node, version).await?).await?.into();
    Ok(Download { kind: "text/plain", name: level.name.as_str().into(), ending: ".txt", bytes })
}

/// Search a published level for a winning line, and keep the verdict
#[utoipa::path(post, path = "/api/levels/{name}/solve", tag = "admin", params(Named, InPack, Numbered), security(("admin" = [])),
    responses((status = OK, description = "The verdict", body = Solved)))]
pub(super) async fn solve_level(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    level: LevelRef,
    Query(Numbered { version }): Query<Numbered>,
) -> Answer<Json<Solved>> {
    Ok(Json(catalogue::solve(&node, &level, version).await?))
}

/// The levels that lead to a level, and the one that it leads to
#[utoipa::path(get, path = "/api/levels/{name}/neighbours", tag = "admin", params(Named, InPack), security(("admin" = [])),
    responses((status = OK, description = "Their names", body = Neighbours)))]
pub(super) async fn level_neighbours(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    level: LevelRef,
) -> Answer<Json<Neighbours>> {
    Ok(Json(catalogue::neighbours(&node, &level).await?))
}

/// Retire a level; games on it go on
#[utoipa::path(delete, path = "/api/levels/{name}", tag = "admin", params(Named, InPack), security(("admin" = [])),
    responses((status = NO_CONTENT, description = "Retired")))]
pub(super) async fn retire_level(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    level: LevelRef,
) -> Answer<StatusCode> {
    catalogue::retire(&node, &level).await?;
    Ok(StatusCode::NO_CONTENT)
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
    State(Site { node, .. }): State<Site>,
    level: LevelRef,
    Body(RollBack { version }): Body<RollBack>,
) -> Answer<StatusCode> {
    catalogue::roll_back(&node, &level, version).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Page {
    /// Only levels with this text in their `PACK/NAME` or in a title, in any letter case.
    search: Option<String>,
    /// The last entry of the page before: `PACK` for packs, and `PACK/NAME` for levels.
    after: Option<String>,
    /// How many are wanted, at least 1; all if left out.
    limit: Option<u32>,
}

impl Page {
    fn part(&self) -> Part<'_> {
        let most = self.limit.unwrap_or(u32::MAX).max(1) as usize;
        Part { search: self.search.as_deref().unwrap_or(""), after: self.after.as_deref(), most }
    }
}

/// The packs, with how many levels each has
#[utoipa::path(get, path = "/api/admin/packs", tag = "admin", params(Page), security(("admin" = [])),
    responses((status = OK, description = "The packs, by name", body = AdminPacks)))]
pub(super) async fn all_packs(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    Query(page): Query<Page>,
) -> Answer<Json<AdminPacks>> {
    Ok(Json(catalogue::packs(&node, page.part()).await?))
}

/// Every level, retired ones too, with all its versions
#[utoipa::path(get, path = "/api/admin/levels", tag = "admin", security(("admin" = [])),
    params(("pack" = Option<String>, Query, min_length = 1, description = "Only this pack"), Page),
    responses((status = OK, description = "The levels, by pack and name", body = Vec<AdminLevel>)))]
pub(super) async fn all_levels(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    Query(InPack { pack }): Query<InPack>,
    Query(page): Query<Page>,
) -> Answer<Json<Vec<AdminLevel>>> {
    let only = pack.map(|pack| Pack::new(Some(&pack))).transpose()?;
    Ok(Json(catalogue::all_levels(&node, only.as_ref(), page.part()).await?))
}

/// The rooms that are loaded, on any node
#[utoipa::path(get, path = "/api/admin/rooms", tag = "admin", security(("admin" = [])),
    responses((status = OK, description = "The fullest 1,000", body = Vec<RoomInfo>)))]
pub(super) async fn live_rooms(
    _: Admin,
    State(Site { node, .. }): State<Site>,
) -> Answer<Json<Vec<RoomInfo>>> {
    Ok(Json(hosting::live_rooms(&node, false, ROOMS_SHOWN).await?))
}

/// Send everyone out of a room and keep it off the front page for a day; the game is kept
#[utoipa::path(post, path = "/api/admin/rooms/{room}/close", tag = "admin", params(("room" = RoomId, Path)), security(("admin" = [])),
    responses((status = NO_CONTENT, description = "The room is closing")))]
pub(super) async fn close_room(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    Path(room): Path<String>,
) -> Answer<StatusCode> {
    let room = hosting::close_room(&node, &room).await?;
    logged(&node, Act::CloseRoom, format!("room/{room}")).await
}

/// Take an entry off the rankings; its replay stays
#[utoipa::path(delete, path = "/api/scores/{replay}", tag = "admin", params(("replay" = ReplayId, Path)), security(("admin" = [])),
    responses((status = NO_CONTENT, description = "Removed")))]
pub(super) async fn remove_score(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    Path(replay): Path<String>,
) -> Answer<StatusCode> {
    results::unrank(&node, &replay).await?;
    logged(&node, Act::RemoveScore, format!("replay/{replay}")).await
}
