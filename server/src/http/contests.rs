//! The routes of a contest for its entrants, and for anyone else who has its code.

use super::{
    Site,
    body::OptionalBody,
    error::{Answer, HttpError},
    identity::{Owner, Viewer},
};
use crate::{
    features::{
        contests::{
            self, Contest,
            belongings::{self, OwnContest},
            entrants,
            feed::Feed,
            races, unknown_contest,
            view::ContestView,
        },
        profiles::{Profile, pairing::unknown_code},
    },
    ids::ProfileId,
    protocol::CloseReason,
    resources::{Caller, Use},
};
use axum::{
    Json,
    extract::{Path, State},
    http::{StatusCode, header},
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use std::{convert::Infallible, sync::Arc, time::Duration};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

/// A stream ends before its connection would be closed, and the follower's key is checked again.
const STREAM_TIME: Duration = Duration::from_secs(100);
/// No class needs a larger message.
const LARGE_MESSAGE: usize = 256 << 10;

pub(super) fn routes() -> OpenApiRouter<Site> {
    OpenApiRouter::new()
        .routes(routes!(read_contest))
        .routes(routes!(follow_contest))
        .routes(routes!(enter_contest))
        .routes(routes!(own_contests))
        .routes(routes!(create_race))
        .routes(routes!(ready_to_race))
        .routes(routes!(rematch))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct OfContest {
    /// Spaces and dashes in it don't matter.
    pub code: String,
}

/// For its organiser and entrants the code is no guess. So wrong guesses from their address, such
/// as a classmate's, don't keep them out.
pub(super) async fn guess(
    site: &Site,
    code: &str,
    viewer: Option<ProfileId>,
) -> Answer<Arc<Contest>> {
    let found = contests::find(&site.node, code).await?;
    if !found.as_ref().is_some_and(|contest| contest.has_member(viewer)) {
        site.guard.codes.count_once(code, found.is_some())?;
    }
    Ok(found.ok_or_else(unknown_contest)?)
}

/// The whole contest as it is now.
pub(super) async fn answer(site: &Site, code: &str, viewer: Option<ProfileId>) -> Answer<Response> {
    let contest = guess(site, code, viewer).await?;
    let json = contest.json(&site.node, viewer, usize::MAX).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response())
}

/// A contest, with all its standings
#[utoipa::path(get, path = "/api/contests/{code}", tag = "contests", params(OfContest),
    responses((status = OK, description = "The contest", body = ContestView)))]
async fn read_contest(
    State(site): State<Site>,
    Path(OfContest { code }): Path<OfContest>,
    Viewer(viewer): Viewer,
) -> Answer<Response> {
    answer(&site, &code, viewer.map(|profile| profile.id)).await
}

/// The contest now and after each change, for 100 seconds; only the organiser gets more than ten standings
#[utoipa::path(get, path = "/api/contests/{code}/events", tag = "contests", params(OfContest),
    responses((status = OK, description = "Server-sent events", content_type = "text/event-stream", body = String)))]
async fn follow_contest(
    State(site): State<Site>,
    Path(OfContest { code }): Path<OfContest>,
    Viewer(viewer): Viewer,
) -> Answer<Response> {
    let (node, viewer) = (site.node.clone(), viewer.map(|profile| profile.id));
    let feed = Feed::new(&node, &*guess(&site, &code, viewer).await?, viewer);
    let too_many =
        |_| HttpError::new(StatusCode::TOO_MANY_REQUESTS, CloseReason::TooManySockets.reason());
    let slot = node.resources.sockets.take(1, Use::Play).map_err(too_many)?;
    let memory = node.resources.memory.take(0, Use::Play)?;
    let pulse = KeepAlive::new()
        .interval((node.limits.pulse_time / 2).max(Duration::from_millis(10)))
        .event(Event::default().event("pulse").data("{}"));
    let end = tokio::time::timeout(STREAM_TIME, node.stopping.clone().cancelled_owned());

    // After an error the stream just ends. The follower then asks again, and is told what is wrong.
    let caller = Caller::current();
    let events =
        stream::unfold((node, feed, memory, slot), move |(node, mut feed, mut memory, slot)| {
            caller.pays_for(async move {
                let json = feed.next(&node).await.ok()?;
                memory.resize(2 * json.len(), Use::bulk_if(json.len() > LARGE_MESSAGE)).ok()?;
                Some((Ok::<_, Infallible>(Event::default().data(json)), (node, feed, memory, slot)))
            })
        });
    // Without this header, nginx holds the events back until its buffer is full.
    let unbuffered = [("x-accel-buffering", "no")];
    Ok((unbuffered, Sse::new(events.take_until(end)).keep_alive(pulse)).into_response())
}

#[derive(Default, Deserialize, ToSchema)]
struct NewEntrant {
    /// The profile's, if left out.
    nickname: Option<String>,
    /// A code from the organiser, which gives the caller an existing entry.
    handover: Option<String>,
}

/// Enter a contest, or take an entry over
#[utoipa::path(post, path = "/api/contests/{code}/entrants", tag = "contests", security(("profile" = [])),
    params(OfContest), request_body = Option<NewEntrant>,
    responses((status = CREATED, description = "The contest, with the entry as `you`", body = ContestView),
        (status = OK, description = "The profile had entered already", body = ContestView)))]
async fn enter_contest(
    State(site): State<Site>,
    Path(OfContest { code }): Path<OfContest>,
    profile: Profile,
    OptionalBody(entry): OptionalBody<NewEntrant>,
) -> Answer<(StatusCode, Response)> {
    site.guard.profiles.take()?;
    let (node, contest) = (&site.node, guess(&site, &code, Some(profile.id)).await?);
    let is_new = match entry.handover {
        None => entrants::enter(node, &contest, &profile, entry.nickname.as_deref()).await?,
        Some(handover) => {
            let found = entrants::handed_over(node, &contest, &handover).await?;
            site.guard.codes.count(found.is_some())?;
            found.ok_or_else(unknown_code)?;
            entrants::take_over(node, &contest, &profile, &handover).await?;
            true
        }
    };
    let status = if is_new { StatusCode::CREATED } else { StatusCode::OK };
    Ok((status, answer(&site, &code, Some(profile.id)).await?))
}

/// The latest 100 contests that the profile has organised or entered
#[utoipa::path(get, path = "/api/me/contests", tag = "contests", security(("profile" = [])),
    responses((status = OK, description = "The newest first", body = Vec<OwnContest>)))]
async fn own_contests(
    State(Site { node, .. }): State<Site>,
    Owner(profile): Owner,
) -> Answer<Json<Vec<OwnContest>>> {
    Ok(Json(belongings::list(&node, profile.id).await?))
}

#[derive(Default, Deserialize, ToSchema)]
struct NewRace {
    /// The profile's, if left out.
    nickname: Option<String>,
}

/// Make a race, which one friend can enter
#[utoipa::path(post, path = "/api/races", tag = "contests", security(("profile" = [])), request_body = Option<NewRace>,
    responses((status = CREATED, description = "The race", body = ContestView)))]
async fn create_race(
    State(site): State<Site>,
    profile: Profile,
    OptionalBody(race): OptionalBody<NewRace>,
) -> Answer<(StatusCode, Response)> {
    site.guard.sessions.take()?;
    let code = races::create(&site.node, &profile, race.nickname.as_deref()).await?;
    Ok((StatusCode::CREATED, answer(&site, &code, Some(profile.id)).await?))
}

/// Say that a runner is ready; the race starts once both have said so within 8 seconds
#[utoipa::path(post, path = "/api/contests/{code}/ready", tag = "contests", security(("profile" = [])),
    params(OfContest), responses((status = NO_CONTENT, description = "Noted")))]
async fn ready_to_race(
    State(site): State<Site>,
    Path(OfContest { code }): Path<OfContest>,
    profile: Profile,
) -> Answer<StatusCode> {
    site.guard.profiles.take()?;
    races::say_ready(&site.node, &*guess(&site, &code, Some(profile.id)).await?, profile.id)
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Make the next race of the same two runners, unless the other has made it
#[utoipa::path(post, path = "/api/contests/{code}/rematch", tag = "contests", security(("profile" = [])),
    params(OfContest), responses((status = OK, description = "The next race", body = ContestView)))]
async fn rematch(
    State(site): State<Site>,
    Path(OfContest { code }): Path<OfContest>,
    profile: Profile,
) -> Answer<Response> {
    site.guard.sessions.take()?;
    let race = guess(&site, &code, Some(profile.id)).await?;
    answer(&site, &races::rematch(&site.node, &race, profile.id).await?, Some(profile.id)).await
}
