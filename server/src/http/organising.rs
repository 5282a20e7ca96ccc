//! The routes of a contest for its organiser.

use super::{
    Site,
    body::{Body, Download, OptionalBody},
    contests::{OfContest, answer, guess},
    error::{Answer, HttpError},
};
use crate::{
    features::{
        contests::{
            entrants::Handover,
            organising::{self, ContestChanges, NewContest, Organised},
            results::CsvOptions,
            unknown_contest,
            view::ContestView,
        },
        profiles::Profile,
    },
    ids::EntrantId,
};
use axum::{
    Json,
    extract::{FromRequestParts, Path, Query, State},
    http::{StatusCode, request::Parts},
    response::Response,
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

pub(super) fn routes() -> OpenApiRouter<Site> {
    OpenApiRouter::new()
        .routes(routes!(create_contest))
        .routes(routes!(change_contest, delete_contest))
        .routes(routes!(start_contest))
        .routes(routes!(end_contest))
        .routes(routes!(contest_results))
        .routes(routes!(rename_entrant, remove_entrant))
        .routes(routes!(hand_entry_over))
}

/// The contest that a route's `{code}` names, if the caller is its organiser.
impl FromRequestParts<Site> for Organised {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Answer<Self> {
        let profile = Profile::from_request_parts(request, site).await?;
        let Path(OfContest { code }) =
            Path::from_request_parts(request, site).await.map_err(|_| unknown_contest())?;
        site.guard.profiles.take()?;
        Ok(Self::new(guess(site, &code, Some(profile.id)).await?, profile.id)?)
    }
}

/// Make a contest, with the caller as its organiser
#[utoipa::path(post, path = "/api/contests", tag = "contests", security(("profile" = [])), request_body = NewContest,
    responses((status = CREATED, description = "The contest", body = ContestView)))]
async fn create_contest(
    State(site): State<Site>,
    profile: Profile,
    Body(wanted): Body<NewContest>,
) -> Answer<(StatusCode, Response)> {
    site.guard.sessions.take()?;
    let code = organising::create(&site.node, profile.id, wanted).await?;
    Ok((StatusCode::CREATED, answer(&site, &code, Some(profile.id)).await?))
}

/// Change the length, or lock the door
#[utoipa::path(patch, path = "/api/contests/{code}", tag = "contests", security(("profile" = [])),
    params(OfContest), request_body = ContestChanges,
    responses((status = OK, description = "The contest", body = ContestView)))]
async fn change_contest(
    State(site): State<Site>,
    contest: Organised,
    Body(changes): Body<ContestChanges>,
) -> Answer<Response> {
    contest.change(&site.node, changes).await?;
    answer(&site, contest.code(), contest.organiser()).await
}

/// Delete the contest with its results
#[utoipa::path(delete, path = "/api/contests/{code}", tag = "contests", security(("profile" = [])),
    params(OfContest), responses((status = NO_CONTENT, description = "Deleted")))]
async fn delete_contest(State(site): State<Site>, contest: Organised) -> Answer<StatusCode> {
    contest.delete(&site.node).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Default, Deserialize, ToSchema)]
struct ContestStart {
    /// In seconds; 5 if left out.
    countdown: Option<u32>,
}

/// Begin the countdown
#[utoipa::path(post, path = "/api/contests/{code}/start", tag = "contests", security(("profile" = [])),
    params(OfContest), request_body = Option<ContestStart>,
    responses((status = OK, description = "The contest", body = ContestView)))]
async fn start_contest(
    State(site): State<Site>,
    contest: Organised,
    OptionalBody(start): OptionalBody<ContestStart>,
) -> Answer<Response> {
    contest.start(&site.node, start.countdown).await?;
    answer(&site, contest.code(), contest.organiser()).await
}

/// End the contest now
#[utoipa::path(post, path = "/api/contests/{code}/end", tag = "contests", security(("profile" = [])),
    params(OfContest), responses((status = OK, description = "The contest", body = ContestView)))]
async fn end_contest(State(site): State<Site>, contest: Organised) -> Answer<Response> {
    contest.end(&site.node).await?;
    answer(&site, contest.code(), contest.organiser()).await
}

/// The standings, for a spreadsheet
#[utoipa::path(get, path = "/api/contests/{code}/results.csv", tag = "contests", security(("profile" = [])),
    params(OfContest, CsvOptions),
    responses((status = OK, description = "UTF-8 with a BOM", content_type = "text/csv", body = String)))]
async fn contest_results(
    State(site): State<Site>,
    contest: Organised,
    Query(options): Query<CsvOptions>,
) -> Answer<Download> {
    let bytes = contest.results(&site.node, options).await?.into();
    let name = format!("contest-{}", contest.code());
    Ok(Download { kind: "text/csv; charset=utf-8", name, ending: ".csv", bytes })
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct OfEntrant {
    #[param(value_type = EntrantId)]
    entrant: String,
}

#[derive(Deserialize, ToSchema)]
struct EntrantChanges {
    nickname: String,
}

/// Rename an entrant, in this contest alone
#[utoipa::path(patch, path = "/api/contests/{code}/entrants/{entrant}", tag = "contests", security(("profile" = [])),
    params(OfContest, OfEntrant), request_body = EntrantChanges, responses((status = NO_CONTENT, description = "Renamed")))]
async fn rename_entrant(
    State(site): State<Site>,
    contest: Organised,
    Path(OfEntrant { entrant }): Path<OfEntrant>,
    Body(changes): Body<EntrantChanges>,
) -> Answer<StatusCode> {
    contest.rename(&site.node, &entrant, &changes.nickname).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Remove an entrant with his results
#[utoipa::path(delete, path = "/api/contests/{code}/entrants/{entrant}", tag = "contests", security(("profile" = [])),
    params(OfContest, OfEntrant), responses((status = NO_CONTENT, description = "Removed")))]
async fn remove_entrant(
    State(site): State<Site>,
    contest: Organised,
    Path(OfEntrant { entrant }): Path<OfEntrant>,
) -> Answer<StatusCode> {
    contest.remove(&site.node, &entrant).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Get a code with which another device takes this entry over
#[utoipa::path(post, path = "/api/contests/{code}/entrants/{entrant}/handover", tag = "contests", security(("profile" = [])),
    params(OfContest, OfEntrant), responses((status = CREATED, description = "The code", body = Handover)))]
async fn hand_entry_over(
    State(site): State<Site>,
    contest: Organised,
    Path(OfEntrant { entrant }): Path<OfEntrant>,
) -> Answer<(StatusCode, Json<Handover>)> {
    Ok((StatusCode::CREATED, Json(contest.hand_over(&site.node, &entrant).await?)))
}
