//! The levels as a player browses them.

use super::{
    Site,
    error::{Answer, HttpError},
};
use crate::{
    app::App,
    games::with_game,
    ids::{ReplayId, VersionId},
    library::{LevelInfo, Name, Pack, Shelf, is_builtin},
    store::{Ranking, Replay},
    table::{Film, Table},
};
use axum::{
    Json,
    extract::{FromRequestParts, Path, Query, State},
    http::request::Parts,
};
use plansza_engine::reason;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use ts_rs::TS;
use utoipa::{IntoParams, ToSchema};

const SCORES_SHOWN: u32 = 100;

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

/// The level that a route's `{name}` and `?pack=` mean, whether or not it exists.
pub(super) struct Wanted {
    pub pack: Pack,
    pub name: Name,
}

impl FromRequestParts<Site> for Wanted {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Answer<Self> {
        let Path(Named { name }) =
            Path::from_request_parts(request, site).await.map_err(HttpError::bad_request)?;
        let Query(InPack { pack }) =
            Query::try_from_uri(&request.uri).map_err(HttpError::bad_request)?;
        Self::new(pack.as_deref(), &name)
    }
}

impl Wanted {
    pub fn new(pack: Option<&str>, name: &str) -> Answer<Self> {
        Ok(Self { pack: Pack::new(pack)?, name: Name::new(name)? })
    }

    /// The numbered version, or else the current one.
    pub async fn version(&self, app: &App, number: Option<u32>) -> Answer<VersionId> {
        app.store.find_version(&self.pack, &self.name, number).await?.ok_or_else(|| self.unknown())
    }

    pub fn unknown(&self) -> HttpError {
        let (name, pack) = (self.name.as_str(), self.pack.as_str());
        HttpError::not_found(reason!(
            "unknown-level",
            "there is no level \"{name}\" in the pack \"{pack}\"",
            name = name,
            pack = pack
        ))
    }
}

/// A pack's levels of today, with their versions.
pub(super) async fn shelf(app: &App, pack: &Pack) -> Answer<Shelf<Option<VersionId>>> {
    let mut shelf = Shelf::default();
    for level in app.store.current_levels(Some(pack)).await? {
        shelf.put(&level.info, level.next, Some(level.id));
    }
    Ok(shelf)
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct ListedLevel {
    #[serde(flatten)]
    level: LevelInfo,
    /// The name of the first level of its chain.
    campaign: String,
    /// Its place in that chain, from 1.
    stage: u32,
    builtin: bool,
}

/// The levels that can be played, by pack, each chain in its order
#[utoipa::path(get, path = "/api/levels", tag = "levels",
    params(("pack" = Option<String>, Query, min_length = 1, description = "Only this pack")),
    responses((status = OK, description = "The levels", body = Vec<ListedLevel>)))]
pub(super) async fn list_levels(
    State(site): State<Site>,
    Query(query): Query<InPack>,
) -> Answer<Json<Vec<ListedLevel>>> {
    let only = query.pack.map(|pack| Pack::new(Some(&pack))).transpose()?;
    let mut packs = BTreeMap::<_, Shelf<LevelInfo>>::new();
    for level in site.app.store.current_levels(only.as_ref()).await? {
        packs.entry(level.info.pack.clone().unwrap_or_default()).or_default().put(
            &level.info,
            level.next,
            level.info.clone(),
        );
    }
    let mut listed = Vec::new();
    for (pack, shelf) in packs {
        let builtin = is_builtin(&pack);
        for levels in shelf.campaigns() {
            listed.extend(levels.iter().zip(1..).map(|(&level, stage)| ListedLevel {
                level: level.clone(),
                campaign: levels[0].name.clone(),
                stage,
                builtin,
            }));
        }
    }
    Ok(Json(listed))
}

/// What a player sees as the level opens
#[utoipa::path(get, path = "/api/levels/{name}/picture", tag = "levels", params(Named, InPack),
    responses((status = OK, description = "A `view` frame", body = Object)))]
pub(super) async fn level_picture(
    State(Site { app, .. }): State<Site>,
    wanted: Wanted,
) -> Answer<Json<Box<RawValue>>> {
    let version = wanted.version(&app, None).await?;
    let (_, mut frames) = with_game!(app.store.level_info(version).await?.game, G => {
        let level = app.level::<G>(version).await?;
        let heavy = level.heavy;
        app.pool.requests.run_if(heavy, || Film::of_host(Table::rehearsal(level, 0), 0..1).finish()).await
    });
    Ok(Json(frames.remove(0)))
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct Scores {
    by_turns: Vec<Score>,
    /// Empty in a game that has no points.
    by_points: Vec<Score>,
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct Score {
    nickname: String,
    turns: i64,
    points: Option<i64>,
    replay: ReplayId,
    /// In Unix seconds.
    finished: i64,
}

/// The rankings of the level's current version
#[utoipa::path(get, path = "/api/levels/{name}/scores", tag = "levels", params(Named, InPack),
    responses((status = OK, description = "The best 100 of each", body = Scores)))]
pub(super) async fn level_scores(
    State(Site { app, .. }): State<Site>,
    wanted: Wanted,
) -> Answer<Json<Scores>> {
    let version = wanted.version(&app, None).await?;
    let scores = |replays: Vec<Replay>| {
        let score = |Replay { nickname, turns, points, id, finished, .. }| Score {
            nickname,
            turns,
            points,
            replay: id,
            finished,
        };
        replays.into_iter().map(score).collect()
    };
    Ok(Json(Scores {
        by_turns: scores(app.store.ranking(version, Ranking::FewestTurns, SCORES_SHOWN).await?),
        by_points: scores(app.store.ranking(version, Ranking::MostPoints, SCORES_SHOWN).await?),
    }))
}
