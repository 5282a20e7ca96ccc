//! The route of the daily puzzle.

use super::{Site, error::Answer, identity::Viewer};
use crate::features::daily::{self, Daily};
use axum::{
    Json,
    extract::{Path, State},
};

/// The puzzle of a day that has begun somewhere on Earth, and the caller's streak
#[utoipa::path(get, path = "/api/daily/{date}", tag = "levels",
    params(("date" = String, Path, format = Date, description = "As YYYY-MM-DD")),
    responses((status = OK, description = "The puzzle", body = Daily)))]
pub(super) async fn read_daily(
    State(Site { node, .. }): State<Site>,
    Viewer(viewer): Viewer,
    Path(date): Path<String>,
) -> Answer<Json<Daily>> {
    Ok(Json(daily::describe(&node, &date, viewer.map(|profile| profile.id)).await?))
}
