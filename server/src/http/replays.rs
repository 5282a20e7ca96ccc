//! An ended attempt, played again from its inputs.

use super::{
    Site,
    error::{Answer, HttpError},
};
use crate::{
    app::App,
    games::with_game,
    ids::ReplayId,
    library::LevelInfo,
    store::{Replay, StoreError},
    table::{Film, Input, Table},
};
use axum::{
    Json,
    extract::{Path, Query, State},
    http::StatusCode,
};
use plansza_engine::{Clock, Game, PlayerId, Status, reason};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::{
    ops::Range,
    time::{Duration, Instant},
};
use ts_rs::TS;
use utoipa::{IntoParams, ToSchema};

const MOST_FRAMES: u32 = 1000;
/// Each request plays the whole attempt, to check its result, and may take this long.
const REPLAY_TIME: Duration = Duration::from_secs(10);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Span {
    /// The first frame wanted; 0, the opening, if left out.
    from: Option<u32>,
    /// How many are wanted; 500 if left out, and never more than 1,000 are sent.
    count: Option<u32>,
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct ReplayRange {
    level: LevelInfo,
    nickname: String,
    clock: Clock,
    status: Status,
    turns: i64,
    points: Option<i64>,
    ranked: bool,
    practice: bool,
    /// How many frames the whole replay has.
    total: usize,
    from: usize,
    /// As on the WebSocket. The first is a `view`, and so is any after an undo or a restart.
    #[ts(type = "unknown[]")]
    #[schema(value_type = Vec<Object>)]
    frames: Vec<Box<RawValue>>,
}

/// Some of a replay's frames: only what the player saw
#[utoipa::path(get, path = "/api/replays/{id}", tag = "levels", params(("id" = ReplayId, Path), Span),
    responses((status = OK, description = "The frames", body = ReplayRange)))]
pub(super) async fn read_replay(
    State(Site { app, .. }): State<Site>,
    Path(id): Path<String>,
    Query(Span { from, count }): Query<Span>,
) -> Answer<Json<ReplayRange>> {
    let unknown = || HttpError::not_found(reason!("unknown-replay", "there is no such replay"));
    let replay = app.store.replay(id.parse().map_err(|_| unknown())?).await?.ok_or_else(unknown)?;
    let from = from.unwrap_or(0) as usize;
    let wanted = from..from + count.unwrap_or(500).min(MOST_FRAMES) as usize;
    with_game!(app.store.level_info(replay.version).await?.game, G => play::<G>(&app, replay, wanted).await.map(Json))
}

async fn play<G: Game>(app: &App, replay: Replay, wanted: Range<usize>) -> Answer<ReplayRange> {
    let (first, last) = (replay.first_input as u64, replay.last_input as u64);
    // Even a room that was unloaded in good order may have inputs that are not folded yet.
    let lines = app.store.inputs(replay.room, first..=last, true).await?;
    if first + lines.len() as u64 != last + 1 {
        return Err(StoreError::Damaged("a replay's inputs are missing".into()).into());
    }
    let (level, from) = (app.level::<G>(replay.version).await?, wanted.start);
    let outdated = || {
        let reason = reason!(
            "replay-outdated",
            "this was played under older rules, and today's can't reproduce it"
        );
        HttpError::new(StatusCode::CONFLICT, reason)
    };
    let shoot = || {
        let mut inputs = Input::<G>::read_all(&lines).map_err(|_| outdated())?.into_iter();
        let Some(Input::Enter(entry)) = inputs.next() else { return Err(outdated()) };
        let table = Table::enter(first, *entry, level).map_err(|_| outdated())?;
        let (mut film, began) =
            (Film::new(table, PlayerId(replay.player as u32), wanted), Instant::now());
        for input in inputs {
            film.add(&input).map_err(|_| outdated())?;
            if began.elapsed() > REPLAY_TIME {
                return Err(reason!(
                    "replay-too-long",
                    "this attempt takes too long to play again"
                )
                .into());
            }
        }
        if film.table().checksum() == replay.checksum { Ok(film) } else { Err(outdated()) }
    };
    let film = app.pool.requests.run(shoot).await?;
    let table = film.table();
    let (level, clock, practice) =
        (table.level().info.clone(), table.opening().clock, table.is_practice());
    let (status, ranked, (total, frames)) = (replay.status(), replay.is_ranked(), film.finish());
    let Replay { nickname, turns, points, .. } = replay;
    Ok(ReplayRange {
        level,
        nickname,
        clock,
        status,
        turns,
        points,
        ranked,
        practice,
        total,
        from,
        frames,
    })
}
