//! The routes with which a player browses levels, rankings and replays.

use super::{
    Site, answers,
    error::{Answer, HttpError},
    identity::Viewer,
};
use crate::{
    features::{
        catalogue::{self, Campaigns, LevelRef, ListedLevel, Listing, Selection},
        results::{self, ReplayRange, Scores},
    },
    games::GameKind,
    ids::ReplayId,
    level::Pack,
};
use axum::{
    Json,
    extract::{FromRequestParts, Path, Query, State},
    http::{HeaderMap, request::Parts},
    response::Response,
};
use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::IntoParams;

const MOST_FRAMES: u32 = 1000;
const MOST_LISTED: u32 = 100;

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
    headers: HeaderMap,
) -> Answer<Response> {
    let only = query.pack.map(|pack| Pack::new(Some(&pack))).transpose()?;
    let Listing { json, gzipped } = catalogue::list(&node, only.as_ref()).await?;
    Ok(answers::shared(&headers, "application/json", json, || gzipped))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct CampaignPage {
    /// Only this game's.
    #[param(inline)]
    game: Option<GameKind>,
    /// Only this pack's, listed or not.
    #[param(min_length = 1)]
    pack: Option<String>,
    /// With `true`, only the built-in ones.
    builtin: Option<bool>,
    /// The `next` of the page before.
    after: Option<String>,
    /// How many are wanted, from 1 to 100; 20 if left out.
    limit: Option<u32>,
}

/// A page of the campaigns: the built-in ones first, and then by pack and name
#[utoipa::path(get, path = "/api/campaigns", tag = "levels", params(CampaignPage),
    responses((status = OK, description = "The campaigns, each with its first levels", body = Campaigns)))]
pub(super) async fn list_campaigns(
    State(Site { node, .. }): State<Site>,
    Query(CampaignPage { game, pack, builtin, after, limit }): Query<CampaignPage>,
) -> Answer<Json<Campaigns>> {
    let most = limit.unwrap_or(20).clamp(1, MOST_LISTED) as usize;
    let pack = pack.map(|pack| Pack::new(Some(&pack))).transpose()?;
    let selection = Selection { game, pack, only_builtin: builtin == Some(true) };
    Ok(Json(catalogue::campaigns(&node, selection, after.as_deref(), most).await?))
}

/// The whole campaign that this level is in
#[utoipa::path(get, path = "/api/campaigns/{name}", tag = "levels", params(Named, InPack),
    responses((status = OK, description = "Its levels, in order", body = Vec<ListedLevel>)))]
pub(super) async fn read_campaign(
    State(Site { node, .. }): State<Site>,
    level: LevelRef,
) -> Answer<Json<Vec<ListedLevel>>> {
    Ok(Json(catalogue::campaign(&node, &level).await?))
}

/// One level that can be played
#[utoipa::path(get, path = "/api/levels/{name}", tag = "levels", params(Named, InPack),
    responses((status = OK, description = "The level", body = ListedLevel)))]
pub(super) async fn read_level(
    State(Site { node, .. }): State<Site>,
    level: LevelRef,
) -> Answer<Json<ListedLevel>> {
    Ok(Json(catalogue::describe(&node, &level).await?))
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

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Top {
    /// How many of each ranking are wanted, from 1 to 100; 100 if left out.
    limit: Option<u32>,
    /// The rankings of bots, in place of those of people.
    #[serde(default)]
    bots: bool,
}

/// The rankings of the level's current board
#[utoipa::path(get, path = "/api/levels/{name}/scores", tag = "levels", params(Named, InPack, Top),
    responses((status = OK, description = "The best of each", body = Scores)))]
pub(super) async fn level_scores(
    State(Site { node, .. }): State<Site>,
    level: LevelRef,
    Viewer(viewer): Viewer,
    Query(Top { limit, bots }): Query<Top>,
) -> Answer<Json<Scores>> {
    let most = limit.unwrap_or(MOST_LISTED).clamp(1, MOST_LISTED);
    Ok(Json(results::scores(&node, &level, most, bots, viewer.map(|profile| profile.id)).await?))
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
    Viewer(viewer): Viewer,
    Path(id): Path<String>,
    Query(Span { from, count }): Query<Span>,
) -> Answer<Json<ReplayRange>> {
    let from = from.unwrap_or(0) as usize;
    let wanted = from..from + count.unwrap_or(500).min(MOST_FRAMES) as usize;
    Ok(Json(results::replay(&node, &id, wanted, viewer.map(|profile| profile.id)).await?))
}
