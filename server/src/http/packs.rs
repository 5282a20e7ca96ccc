//! The routes for packs: their list, their pages, and whether they are listed.

use super::{Site, body::Body, error::Answer, guard::Admin, hosting::Listing};
use crate::{
    features::catalogue::{self, ListedPack, Packs},
    level::Pack,
};
use axum::{
    Json,
    extract::{Path, Query, State},
    http::StatusCode,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

pub(super) fn routes() -> OpenApiRouter<Site> {
    OpenApiRouter::new()
        .routes(routes!(list_packs))
        .routes(routes!(read_pack))
        .routes(routes!(list_pack))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// The `next` of the page before.
    after: Option<String>,
    /// How many are wanted, from 1 to 100; 24 if left out.
    limit: Option<u32>,
}

impl Paging {
    pub fn after(&self) -> Option<&str> {
        self.after.as_deref().filter(|after| !after.is_empty())
    }

    pub fn most(&self) -> usize {
        self.limit.unwrap_or(24).clamp(1, 100) as usize
    }
}

/// A page of the listed packs that are not built in
#[utoipa::path(get, path = "/api/packs", tag = "levels", params(Paging),
    responses((status = OK, description = "The packs, by name", body = Packs)))]
async fn list_packs(
    State(Site { node, .. }): State<Site>,
    Query(page): Query<Paging>,
) -> Answer<Json<Packs>> {
    Ok(Json(catalogue::listed_packs(&node, page.after(), page.most()).await?))
}

/// One pack, listed or not
#[utoipa::path(get, path = "/api/packs/{name}", tag = "levels", params(("name" = String, Path)),
    responses((status = OK, description = "The pack", body = ListedPack)))]
async fn read_pack(
    State(Site { node, .. }): State<Site>,
    Path(name): Path<String>,
) -> Answer<Json<ListedPack>> {
    Ok(Json(catalogue::describe_pack(&node, &Pack::new(Some(&name))?).await?))
}

/// Put a pack in the public lists, or take it out; its links work either way
#[utoipa::path(put, path = "/api/packs/{name}/listed", tag = "admin", params(("name" = String, Path)), security(("admin" = [])),
    request_body = Listing, responses((status = NO_CONTENT, description = "Done")))]
async fn list_pack(
    _: Admin,
    State(Site { node, .. }): State<Site>,
    Path(name): Path<String>,
    Body(listing): Body<Listing>,
) -> Answer<StatusCode> {
    catalogue::set_listed(&node, &Pack::new(Some(&name))?, listing.listed).await?;
    Ok(StatusCode::NO_CONTENT)
}
