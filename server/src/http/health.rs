//! The routes for monitoring: health and metrics.

use super::{
    Site,
    error::{Answer, HttpError},
    guard::Admin,
};
use crate::protocol::CloseReason;
use axum::{Json, extract::State, http::StatusCode};
use serde::Serialize;
use std::time::Duration;
use tokio::time::timeout;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub(super) struct Health {
    /// Always `ok`; anything else is a 503 whose `code` says why.
    status: &'static str,
}

/// Whether moves can be saved
#[utoipa::path(get, path = "/healthz", tag = "operation", responses((status = OK, description = "Ready", body = Health)))]
pub(super) async fn health(State(Site { node, .. }): State<Site>) -> Answer<Json<Health>> {
    let is_failing = node.journal.is_failing() || node.store.is_silent();
    let trouble = match (node.stopping.is_cancelled(), is_failing) {
        (true, _) => CloseReason::ShuttingDown,
        (_, true) => CloseReason::NotSaved,
        _ => return Ok(Json(Health { status: "ok" })),
    };
    Err(HttpError::new(StatusCode::SERVICE_UNAVAILABLE, trouble.reason()))
}

/// This node's metrics, for Prometheus
#[utoipa::path(get, path = "/metrics", tag = "operation", security(("admin" = [])),
    responses((status = OK, description = "The text exposition format", body = String)))]
pub(super) async fn metrics(_: Admin, State(site): State<Site>) -> String {
    metrics::gauge!("plansza_rooms").set(site.node.rooms.count() as f64);
    metrics::gauge!("plansza_sockets").set(site.node.resources.sockets.taken() as f64);
    metrics::gauge!("plansza_held_bytes").set(site.node.resources.memory.taken() as f64);
    // The other metrics are most wanted when the database does not answer.
    if let Ok(Ok(bytes)) = timeout(Duration::from_secs(1), site.node.store.bytes_in_use()).await {
        metrics::gauge!("plansza_database_bytes").set(bytes as f64);
    }
    site.metrics.render()
}
