//! The routes with which a player browses levels, rankings and replays.

use super::{
    Site,
    error::{Answer, HttpError},
};
use crate::{
    features::{
        catalogue::{self, LevelRef, ListedLevel},
        results::{self, ReplayRange, Scores},
    },
    ids::ReplayId,
    level::Pack,
};
use axum::{
    Json,
    extract::{FromRequestParts, Path, Query, State},
    http::request::Parts,
};
use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::IntoParams;

const MOST_FRAMES: u32 = 1000;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct InPack {
    /// The pack; `default` if left out.
    #[param(min_length = 1)]
    pub pack: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct Named {
    /// The level's file name, with or without `.txt`, in any letter case.
    name: String,
}

/// The level that a route's `{name}` and `?pack=` mean.
impl FromRequestParts<Site> for LevelRef {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Answer<Self> {
        let Path(Named { name }) =
            Path::from_request_parts(request, site).await.map_err(HttpError::bad_request)?;
        let Query(InPack { pack }) =
            Query::try_from_uri(&request.uri).map_err(HttpError::bad_request)?;
        Ok(Self::new(pack.as_deref(), &name)?)
    }
}

/// The levels that can be played, by pack, each chain in its order
#[utoipa::path(get, path = "/api/levels", tag = "levels",
    params(("pack" = Option<String>, Query, min_length = 1, description = "Only this pack")),
    responses((status = OK, description = "The levels", body = Vec<ListedLevel>)))]
pub(super) async fn list_levels(
    State(Site { node, .. }): State<Site>,
    Query(query): Query<InPack>,
) -> Answer<Json<Vec<ListedLevel>>> {
    let only = query.pack.map(|pack| Pack::new(Some(&pack))).transpose()?;
    Ok(Json(catalogue::list(&node, only.as_ref()).await?))
}

/// What a player sees as the level opens
#[utoipa::path(get, path = "/api/levels/{name}/picture", tag = "levels", params(Named, InPack),
    responses((status = OK, description = "A `view` frame", body = Object)))]
pub(super) async fn level_picture(
    State(Site { node, .. }): State<Site>,
    level: LevelRef,
) -> Answer<Json<Box<RawValue>>> {
    Ok(Json(catalogue::picture(&node, &level).await?))
}

/// The rankings of the level's current version
#[utoipa::path(get, path = "/api/levels/{name}/scores", tag = "levels", params(Named, InPack),
    responses((status = OK, description = "The best 100 of each", body = Scores)))]
pub(super) async fn level_scores(
    State(Site { node, .. }): State<Site>,
    level: LevelRef,
) -> Answer<Json<Scores>> {
    Ok(Json(results::scores(&node, &level).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Span {
    /// The first frame wanted; 0, the opening, if left out.
    from: Option<u32>,
    /// How many are wanted; 500 if left out, and never more than 1,000 are sent.
    count: Option<u32>,
}

/// Some of a replay's frames: only what the player saw
#[utoipa::path(get, path = "/api/replays/{id}", tag = "levels", params(("id" = ReplayId, Path), Span),
    responses((status = OK, description = "The frames", body = ReplayRange)))]
pub(super) async fn read_replay(
    State(Site { node, .. }): State<Site>,
    Path(id): Path<String>,
    Query(Span { from, count }): Query<Span>,
) -> Answer<Json<ReplayRange>> {
    let from = from.unwrap_or(0) as usize;
    let wanted = from..from + count.unwrap_or(500).min(MOST_FRAMES) as usize;
    Ok(Json(results::replay(&node, &id, wanted).await?))
}
