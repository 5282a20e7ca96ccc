//! The routes with which an admin reviews levels, and acts against people, games and drafts. Each act
//! is logged.

use super::{
    Site,
    body::Body,
    error::{Answer, HttpError},
    guard::Admin,
    packs::Paging,
    shelf::OnShelf,
};
use crate::{
    features::{
        drafts,
        moderation::{self, Act, AdminLog},
        profiles::moderation::Person,
        sessions,
        shelf::{self, Reports, ShelfStatus, Submissions},
    },
    ids::{DraftId, ProfileId, RoomId, ShelfId},
    runtime::Node,
};
use axum::{
    Json,
    extract::{Path, Query, State},
    http::StatusCode,
};
use plansza_engine::PlayerId;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

pub(super) fn routes() -> OpenApiRouter<Site> {
    OpenApiRouter::new()
        .routes(routes!(submissions))
        .routes(routes!(approve))
        .routes(routes!(refuse))
        .routes(routes!(reports))
        .routes(routes!(dismiss_reports))
        .routes(routes!(read_person, change_person, erase_person))
        .routes(routes!(delete_game))
        .routes(routes!(delete_draft))
        .routes(routes!(read_log))
}

/// Logs an act that is done, and gives the answer to its request.
pub(super) async fn logged(node: &Node, act: Act, subject: String) -> Answer<StatusCode> {
    moderation::log(&node.store, act, subject).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct WithStatus {
    /// `waiting` if left out.
    #[param(inline)]
    status: Option<ShelfStatus>,
}

/// The review queue, the oldest first; or the submissions with another status, the newest first
#[utoipa::path(get, path = "/api/admin/shelf", tag = "moderation", params(WithStatus, Paging), security(("admin" = [])),
    responses((status = OK, description = "The submissions", body = Submissions)))]
async fn submissions(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    Query(WithStatus { status }): Query<WithStatus>,
    Query(page): Query<Paging>,
) -> Answer<Json<Submissions>> {
    let status = status.unwrap_or(ShelfStatus::Waiting);
    Ok(Json(shelf::submissions_with(&node, status, page.after(), page.most()).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Seen {
    /// The version that was reviewed. If the author has sent another since, the answer is 409.
    version: Option<u32>,
}

/// Put the latest version of a submitted level on the shelf
#[utoipa::path(post, path = "/api/shelf/{id}/approve", tag = "moderation", params(OnShelf, Seen), security(("admin" = [])),
    responses((status = NO_CONTENT, description = "Published")))]
async fn approve(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    id: ShelfId,
    Query(Seen { version }): Query<Seen>,
) -> Answer<StatusCode> {
    shelf::approve(&node, id, version).await?;
    logged(&node, Act::Approve, format!("shelf/{id}")).await
}

#[derive(Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub(super) struct Refusal {
    /// The author sees it. At most 500 characters.
    reason: String,
    /// Also take an earlier version off the shelf.
    whole: Option<bool>,
}

/// Turn the latest version of a level down; if it is on the shelf, that takes it off
#[utoipa::path(post, path = "/api/shelf/{id}/refuse", tag = "moderation", params(OnShelf), security(("admin" = [])),
    request_body = Refusal, responses((status = NO_CONTENT, description = "Turned down")))]
async fn refuse(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    id: ShelfId,
    Body(Refusal { reason, whole }): Body<Refusal>,
) -> Answer<StatusCode> {
    shelf::refuse(&node, id, &reason, whole == Some(true)).await?;
    logged(&node, Act::Refuse, format!("shelf/{id}")).await
}

/// The levels on the shelf that players have reported
#[utoipa::path(get, path = "/api/admin/reports", tag = "moderation", security(("admin" = [])),
    responses((status = OK, description = "The most reported first", body = Reports)))]
async fn reports(_: Admin, State(Site { node, .. }): State<Site>) -> Answer<Json<Reports>> {
    Ok(Json(shelf::reports(&node.store).await?))
}

/// Dismiss the reports about a level
#[utoipa::path(delete, path = "/api/shelf/{id}/reports", tag = "moderation", params(OnShelf), security(("admin" = [])),
    responses((status = NO_CONTENT, description = "Dismissed")))]
async fn dismiss_reports(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    id: ShelfId,
) -> Answer<StatusCode> {
    shelf::dismiss_reports(&node, id).await?;
    logged(&node, Act::DismissReports, format!("shelf/{id}")).await
}

/// Where the admin has seen a name. Give one of `profile`, `entrant`, `draft`, `replay` and `room`.
/// With `player`, it is another than the replay's owner or the room's host.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Sighting {
    profile: Option<String>,
    entrant: Option<String>,
    draft: Option<String>,
    replay: Option<String>,
    room: Option<String>,
    player: Option<u32>,
}

impl Sighting {
    /// The owner of the name, and what the log calls him.
    async fn person(self, node: &Node) -> Answer<(Person, String)> {
        let player = self.player.map(PlayerId);
        let (person, subject) =
            match [self.profile, self.entrant, self.draft, self.replay, self.room] {
                [Some(id), None, None, None, None] => {
                    (Person::of_profile(node, &id).await?, String::new())
                }
                [None, Some(id), None, None, None] => {
                    (Person::of_entrant(node, &id).await?, String::new())
                }
                [None, None, Some(id), None, None] => {
                    (Person::of_draft(node, &id).await?, String::new())
                }
                [None, None, None, Some(id), None] => {
                    (Person::of_replay(node, &id, player).await?, format!("replay/{id}"))
                }
                [None, None, None, None, Some(room)] => {
                    let player = match player {
                        Some(player) => player,
                        None => sessions::hosting::host_of(node, &room).await?,
                    };
                    (
                        Person::of_seat(node, &room, player).await?,
                        format!("room/{room}/{}", player.0),
                    )
                }
                _ => {
                    return Err(HttpError::bad_request(
                        "give one of profile, entrant, draft, replay and room",
                    ));
                }
            };
        let subject = person.profile().map_or(subject, |id| format!("profile/{id}"));
        Ok((person, subject))
    }
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct AdminPerson {
    nickname: String,
    /// Null if he plays without one. A ban can't keep him out then.
    profile: Option<ProfileId>,
    banned: bool,
}

/// The owner of a name
#[utoipa::path(get, path = "/api/admin/person", tag = "moderation", params(Sighting), security(("admin" = [])),
    responses((status = OK, description = "The person", body = AdminPerson)))]
async fn read_person(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    Query(sighting): Query<Sighting>,
) -> Answer<Json<AdminPerson>> {
    let (person, _) = sighting.person(&node).await?;
    let (nickname, banned) = person.describe(&node).await?;
    Ok(Json(AdminPerson { nickname, profile: person.profile(), banned }))
}

#[derive(Deserialize, TS, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum PersonChange {
    Nickname(String),
    Banned(bool),
}

/// Rename the owner of a name, or ban him, or lift his ban
#[utoipa::path(patch, path = "/api/admin/person", tag = "moderation", params(Sighting), security(("admin" = [])),
    request_body = PersonChange, responses((status = NO_CONTENT, description = "Done")))]
async fn change_person(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    Query(sighting): Query<Sighting>,
    Body(change): Body<PersonChange>,
) -> Answer<StatusCode> {
    let (person, subject) = sighting.person(&node).await?;
    let act = match change {
        PersonChange::Nickname(nickname) => {
            person.rename(&node, &nickname).await?;
            Act::Rename
        }
        PersonChange::Banned(banned) => {
            person.set_banned(&node, banned).await?;
            if banned { Act::Ban } else { Act::Unban }
        }
    };
    logged(&node, act, subject).await
}

/// Erase the owner of a name, as he could himself
#[utoipa::path(delete, path = "/api/admin/person", tag = "moderation", params(Sighting), security(("admin" = [])),
    responses((status = NO_CONTENT, description = "Erased")))]
async fn erase_person(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    Query(sighting): Query<Sighting>,
) -> Answer<StatusCode> {
    let (person, subject) = sighting.person(&node).await?;
    person.erase(&node).await?;
    logged(&node, Act::Erase, subject).await
}

/// Delete a game, with its sessions and replays
#[utoipa::path(delete, path = "/api/admin/rooms/{room}", tag = "moderation", params(("room" = RoomId, Path)), security(("admin" = [])),
    responses((status = NO_CONTENT, description = "Deleted")))]
async fn delete_game(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    Path(room): Path<String>,
) -> Answer<StatusCode> {
    sessions::delete_game(&node, &room).await?;
    logged(&node, Act::DeleteGame, format!("room/{room}")).await
}

/// Delete a draft's link; games on it go on
#[utoipa::path(delete, path = "/api/drafts/{id}", tag = "moderation", params(("id" = DraftId, Path)), security(("admin" = [])),
    responses((status = NO_CONTENT, description = "Deleted")))]
async fn delete_draft(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    Path(id): Path<String>,
) -> Answer<StatusCode> {
    let id = drafts::delete(&node, &id).await?;
    logged(&node, Act::DeleteDraft, format!("draft/{id}")).await
}

/// What admins have done, the latest first
#[utoipa::path(get, path = "/api/admin/log", tag = "moderation", params(Paging), security(("admin" = [])),
    responses((status = OK, description = "The acts", body = AdminLog)))]
async fn read_log(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    Query(page): Query<Paging>,
) -> Answer<Json<AdminLog>> {
    let after = page.after().map(str::parse).transpose().map_err(HttpError::bad_request)?;
    Ok(Json(moderation::read_log(&node.store, after, page.most()).await?))
}
