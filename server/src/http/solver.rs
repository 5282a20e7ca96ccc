//! "Can it be won?"

use super::{
    Site,
    admin::Numbered,
    body::File,
    error::{Answer, HttpError},
    guard::{Admin, Caller},
    levels::{InPack, Named, Wanted},
    uploads::check_all,
};
use crate::{
    app::App,
    games::with_game,
    library::{Loaded, Shelf},
    table::{Film, Input, Table},
};
use axum::{
    Json,
    extract::{Query, State},
    http::StatusCode,
};
use plansza_engine::{Game, MAX_LEVEL_BYTES, PlayerId, Status, Verdict, reason};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::{sync::Arc, time::Instant};
use tokio::time::timeout;
use ts_rs::TS;
use utoipa::ToSchema;

/// How many seeds are tried to find one on which a lucky line wins.
const SEEDS: u64 = 512;

#[derive(Clone, Copy, Serialize, Deserialize, TS, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Finding {
    Winnable,
    Unwinnable,
    /// The search ran out of time or memory.
    Unknown,
}

/// The keys after `verdict` are there if it is `winnable`.
#[derive(Serialize, TS, ToSchema)]
#[ts(optional_fields)]
pub(super) struct Solved {
    verdict: Finding,
    /// The winning moves, as `plansza run` reads them.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs_luck: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs_death: Option<bool>,
    /// The line played out, as in a replay. Missing if it needs more luck than could be found.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "unknown[]", optional)]
    #[schema(value_type = Option<Vec<Object>>)]
    frames: Option<Vec<Box<RawValue>>>,
}

async fn solve<G: Game>(app: &App, level: Arc<Loaded<G>>) -> Answer<Solved> {
    let start = app.pool.requests.run_if(level.heavy, || Table::rehearsal(level.clone(), 0)).await;
    let verdict = app.solve(start.game(), PlayerId::HOST).await;
    let bare = |verdict| Solved {
        verdict,
        line: None,
        shortest: None,
        needs_luck: None,
        needs_death: None,
        frames: None,
    };
    let line = match verdict.ok_or_else(|| reason!("no-solver", "this game has no solver"))? {
        Verdict::Winnable(line) => line,
        Verdict::Unwinnable => return Ok(bare(Finding::Unwinnable)),
        Verdict::Unknown => return Ok(bare(Finding::Unknown)),
    };
    let play = |seed, wanted| {
        let mut film = Film::of_host(Table::rehearsal(level.clone(), seed), wanted);
        line.moves
            .iter()
            .try_for_each(|action| film.add(&Input::Move(PlayerId::HOST, action.clone())))
            .ok()?;
        (film.table().status() == Status::Won).then(|| film.finish().1)
    };
    let film = || {
        let began = Instant::now();
        let mut seeds = (0..SEEDS).take_while(|_| began.elapsed() < app.limits.solve_time);
        play(seeds.find(|seed| play(*seed, 0..0).is_some())?, 0..usize::MAX)
    };
    Ok(Solved {
        frames: app.pool.requests.run(film).await,
        shortest: Some(line.shortest),
        needs_luck: Some(line.needs_luck),
        needs_death: Some(line.needs_death),
        line: Some(line.script),
        verdict: Finding::Winnable,
    })
}

/// Search a level file for a winning line
#[utoipa::path(post, path = "/api/solve", tag = "workshop",
    request_body(content = String, content_type = "text/plain", description = "The level file"),
    responses((status = OK, description = "The verdict", body = Solved)))]
pub(super) async fn solve_file(
    State(site): State<Site>,
    caller: Caller,
    file: File<MAX_LEVEL_BYTES>,
) -> Answer<Json<Solved>> {
    site.guard.solves.take(caller)?;
    let app = &site.app;
    let busy = |_| {
        HttpError::new(
            StatusCode::TOO_MANY_REQUESTS,
            reason!("solver-busy", "the solver is busy; try again in a moment"),
        )
    };
    let _turn =
        timeout(2 * app.limits.solve_time, site.draft_searches.acquire()).await.map_err(busy)?;
    let (mut levels, _) =
        check_all(app, &[("untitled".into(), file.bytes.clone())], Shelf::<()>::default()).await?;
    let info = levels.remove(0).info;
    with_game!(info.game, G => {
        let level = app.pool.requests.run(|| Loaded::<G>::parse(info, &file.bytes)).await?;
        solve(app, Arc::new(level)).await.map(Json)
    })
}

/// Search a published level for a winning line, and keep the verdict
#[utoipa::path(post, path = "/api/levels/{name}/solve", tag = "admin", params(Named, InPack, Numbered), security(("admin" = [])),
    responses((status = OK, description = "The verdict", body = Solved)))]
pub(super) async fn solve_level(
    _: Admin,
    State(Site { app, .. }): State<Site>,
    wanted: Wanted,
    Query(Numbered { version }): Query<Numbered>,
) -> Answer<Json<Solved>> {
    let version = wanted.version(&app, version).await?;
    let solved = with_game!(app.store.level_info(version).await?.game, G => solve::<G>(&app, app.level(version).await?).await?);
    app.store.keep_verdict(version, &serde_json::json!(solved.verdict).to_string()).await?;
    Ok(Json(solved))
}
