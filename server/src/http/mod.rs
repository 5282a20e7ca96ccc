//! The HTTP side: routes, and what wraps them all.
//!
//! Invariant: logs and metrics name a route's pattern and never a path, because a path can hold a
//! session ID.

mod admin;
mod answers;
mod body;
mod client;
mod contests;
mod daily;
mod devices;
mod documents;
mod drain;
mod error;
mod guard;
mod health;
mod hosting;
mod identity;
mod levels;
mod listen;
mod moderation;
mod openapi;
mod organising;
mod packs;
mod page;
mod profiles;
mod sessions;
mod shelf;
mod socket;
#[cfg(test)]
mod tests;
mod workshop;

pub use guard::Guard;
pub use listen::listen;
pub use page::Presentation;

use crate::runtime::Node;
use axum::{
    Router,
    body::Bytes,
    extract::{MatchedPath, Request, State},
    http::{HeaderName, HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::Response,
    routing::get,
};
use listen::Peer;
use metrics_exporter_prometheus::PrometheusHandle;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};
use tower_http::{catch_panic::CatchPanicLayer, timeout::TimeoutLayer};
use utoipa_axum::{router::OpenApiRouter, routes};

/// The time for a whole request, its body included.
const REQUEST_TIME: Duration = Duration::from_secs(120);

const SAFETY_HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; \
         base-uri 'self'; form-action 'self'; manifest-src 'self'; font-src 'self'; frame-ancestors 'none'",
    ),
    // A page's address can hold a session ID.
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

#[derive(Clone)]
struct Site {
    node: Arc<Node>,
    guard: Arc<Guard>,
    metrics: PrometheusHandle,
    presentation: Arc<Presentation>,
}

fn api() -> OpenApiRouter<Site> {
    OpenApiRouter::new()
        .routes(routes!(levels::list_levels, admin::upload_levels))
        .routes(routes!(levels::read_level, admin::upload_level, admin::retire_level))
        .routes(routes!(levels::list_campaigns))
        .routes(routes!(levels::read_campaign))
        .routes(routes!(levels::level_picture))
        .routes(routes!(levels::level_scores))
        .routes(routes!(daily::read_daily))
        .routes(routes!(admin::level_source))
        .routes(routes!(admin::level_neighbours))
        .routes(routes!(admin::roll_back_level))
        .routes(routes!(admin::solve_level))
        .routes(routes!(sessions::create_session))
        .routes(routes!(sessions::read_session, sessions::leave_session))
        .routes(routes!(sessions::read_spoiler))
        .routes(routes!(hosting::replace_invite))
        .routes(routes!(hosting::list_room))
        .routes(routes!(hosting::remove_player))
        .routes(routes!(hosting::read_invite))
        .routes(routes!(hosting::listed_rooms))
        .routes(routes!(sessions::download_save))
        .routes(routes!(sessions::restore_save))
        .routes(routes!(levels::read_replay))
        .merge(profiles::routes())
        .merge(devices::routes())
        .merge(documents::routes())
        .merge(packs::routes())
        .merge(shelf::routes())
        .merge(moderation::routes())
        .merge(contests::routes())
        .merge(organising::routes())
        .routes(routes!(workshop::create_draft))
        .routes(routes!(workshop::read_draft))
        .routes(routes!(workshop::check_level))
        .routes(routes!(workshop::sketch_level))
        .routes(routes!(workshop::redraw_level))
        .routes(routes!(workshop::solve_file))
        .routes(routes!(admin::all_packs))
        .routes(routes!(admin::all_levels))
        .routes(routes!(admin::live_rooms))
        .routes(routes!(admin::close_room))
        .routes(routes!(admin::remove_score))
        .routes(routes!(health::health))
        .routes(routes!(health::metrics))
}

pub fn router(
    node: Arc<Node>,
    guard: Arc<Guard>,
    metrics: PrometheusHandle,
    presentation: Presentation,
) -> Router {
    let (api, description) = api().split_for_parts();
    let description =
        serde_json::to_vec(&openapi::complete(description)).expect("it is plain data");
    let description = ([(header::CONTENT_TYPE, "application/json")], Bytes::from(description));
    let site = Site { node, guard, metrics, presentation: presentation.into() };
    api.route("/api/openapi.json", get(|| async { description }))
        .layer(middleware::from_fn_with_state(site.clone(), answers::pay_for_answer))
        .layer(answers::compression())
        .merge(client::routes())
        .route("/ws/{room}", get(socket::upgrade))
        .layer(TimeoutLayer::with_status_code(StatusCode::SERVICE_UNAVAILABLE, REQUEST_TIME))
        .layer(CatchPanicLayer::new())
        .layer(middleware::from_fn_with_state(site.clone(), wrap))
        .with_state(site)
}

async fn wrap(State(site): State<Site>, mut request: Request, next: Next) -> Response {
    let route =
        request.extensions().get::<MatchedPath>().map_or("other", MatchedPath::as_str).to_owned();
    let (method, began) = (request.method().clone(), Instant::now());
    let peer: &Peer = request.extensions().get().expect("the listener has added it");
    let sender = site.guard.sender(peer.address, request.headers());
    request.extensions_mut().insert(sender);
    let answer = site.guard.caller(sender).pays_for(next.run(drain::drain_if_unread(request)));
    let mut response = error::as_problem(answer.await).await;
    for (name, value) in SAFETY_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    let (status, ms) = (response.status().as_u16(), began.elapsed().as_millis() as u64);
    // A method can be any word, of any length.
    let method = method.as_str().get(..16).unwrap_or(method.as_str());
    if status >= 400 && site.guard.may_log_a_refusal() {
        tracing::info!(%method, route, status, ms, "request");
    } else {
        tracing::debug!(%method, route, status, ms, "request");
    }
    metrics::counter!("plansza_requests_total", "route" => route, "status" => status.to_string())
        .increment(1);
    response
}

#[test]
fn generated_types_are_fresh() {
    use crate::{
        features::{catalogue, contests, drafts, editor, profiles, results, sessions},
        ids::*,
    };
    let types = plansza_engine::typescript![
        RoomId,
        SessionId,
        Invite,
        DraftId,
        error::ErrorBody,
        catalogue::FileReport,
        catalogue::Outcome,
        admin::Uploaded,
        catalogue::CheckReport,
        catalogue::ListedLevel,
        catalogue::Campaigns,
        catalogue::ListedCampaign,
        catalogue::Packs,
        catalogue::ListedPack,
        ShelfId,
        shelf::OwnWin,
        moderation::AdminPerson,
        moderation::PersonChange,
        crate::features::shelf::Sort,
        crate::features::shelf::ShelfPage,
        crate::features::shelf::ShelfLevel,
        crate::features::shelf::ShelfStatus,
        crate::features::shelf::Credit,
        crate::features::shelf::Submitted,
        crate::features::shelf::Submission,
        crate::features::shelf::Submissions,
        crate::features::shelf::Reports,
        crate::features::shelf::Reported,
        crate::features::shelf::Report,
        crate::features::moderation::Act,
        crate::features::moderation::AdminLog,
        crate::features::moderation::LoggedAct,
        crate::features::daily::Daily,
        results::Scores,
        results::Score,
        results::Overview,
        results::Bar,
        ProfileId,
        DeviceId,
        self::profiles::Retention,
        profiles::NewProfile,
        profiles::me::Me,
        profiles::me::OwnGame,
        profiles::me::OwnGameLevel,
        profiles::Win,
        profiles::devices::Device,
        profiles::pairing::NewCode,
        profiles::pairing::Pairing,
        profiles::pairing::Paired,
        profiles::adoption::Adoption,
        profiles::adoption::RememberedBest,
        profiles::adoption::Adopted,
        profiles::documents::ListedDocument,
        sessions::SeatOwner,
        sessions::NewSession,
        sessions::NewYear,
        sessions::Seated,
        sessions::SessionInfo,
        sessions::Spoiler,
        results::Finished,
        hosting::NewInvite,
        hosting::Listing,
        sessions::hosting::Invitation,
        sessions::hosting::RoomInfo,
        results::ReplayRange,
        drafts::Draft,
        drafts::NewDraft,
        editor::Sketched,
        editor::Drawing,
        editor::Redrawn,
        editor::Solved,
        editor::Finding,
        catalogue::AdminPacks,
        catalogue::AdminPack,
        catalogue::AdminLevel,
        catalogue::AdminVersion,
        catalogue::Neighbours,
        admin::RollBack,
        EntrantId,
        contests::ContestStatus,
        contests::view::ContestView,
        contests::view::Standing,
        contests::view::LevelStanding,
        contests::organising::NewContest,
        contests::organising::ChosenLevel,
        contests::entrants::Handover,
        contests::belongings::OwnContest,
        contests::games::ContestGame,
    ];
    let import = "import type { Clock, PlayerId, Problem, Sketch, Status } from \"./engine\";\n\
        import type { GameKind, LevelInfo, Medals, ReplayId } from \"./protocol\";\n\
        export type { GameKind, LevelInfo, ReplayId };\n";
    expect_test::expect_file!["../../../client-web/src/generated/server.ts"]
        .assert_eq(&format!("{import}{types}"));
}
