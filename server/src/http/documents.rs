//! The routes for the editor's documents of a profile.

use super::{Site, body::File, error::Answer, identity::Owner};
use crate::features::profiles::{
    Profile,
    documents::{self, ListedDocument, MAX_DOCUMENT_BYTES},
};
use axum::{
    Json,
    extract::{Path, Query, State},
    http::{StatusCode, header},
    response::IntoResponse,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

pub(super) fn routes() -> OpenApiRouter<Site> {
    OpenApiRouter::new().routes(routes!(list_documents)).routes(routes!(
        read_document,
        write_document,
        delete_document
    ))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Expected {
    /// The stamp that the stored document must have.
    stamp: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Replacing {
    /// The new stamp.
    stamp: String,
    /// The stamp of the document that is replaced.
    over: Option<String>,
}

/// The editor's documents that the profile keeps
#[utoipa::path(get, path = "/api/me/documents", tag = "profiles", security(("profile" = [])),
    responses((status = OK, description = "The latest first", body = Vec<ListedDocument>)))]
async fn list_documents(
    State(Site { node, .. }): State<Site>,
    Owner(profile): Owner,
) -> Answer<Json<Vec<ListedDocument>>> {
    Ok(Json(documents::list(&node, profile.id).await?))
}

/// One document
#[utoipa::path(get, path = "/api/me/documents/{id}", tag = "profiles", security(("profile" = [])),
    params(("id" = String, Path), Expected), responses((status = OK, description = "Its JSON", body = Object)))]
async fn read_document(
    State(Site { node, .. }): State<Site>,
    Owner(profile): Owner,
    Path(id): Path<String>,
    Query(Expected { stamp }): Query<Expected>,
) -> Answer<impl IntoResponse> {
    let json = documents::read(&node, profile.id, &id, stamp.as_deref()).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], json))
}

/// Store a document, unless another device has changed it
#[utoipa::path(put, path = "/api/me/documents/{id}", tag = "profiles", security(("profile" = [])),
    params(("id" = String, Path), Replacing), request_body(content = Object, description = "Any JSON"),
    responses((status = NO_CONTENT, description = "Stored")))]
async fn write_document(
    State(Site { node, .. }): State<Site>,
    profile: Profile,
    Path(id): Path<String>,
    Query(Replacing { stamp, over }): Query<Replacing>,
    body: File<MAX_DOCUMENT_BYTES>,
) -> Answer<StatusCode> {
    documents::write(&node, profile.id, &id, (&stamp, over.as_deref()), &body.bytes).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Delete a document, unless another device has changed it
#[utoipa::path(delete, path = "/api/me/documents/{id}", tag = "profiles", security(("profile" = [])),
    params(("id" = String, Path), Expected), responses((status = NO_CONTENT, description = "It is gone")))]
async fn delete_document(
    State(Site { node, .. }): State<Site>,
    Owner(profile): Owner,
    Path(id): Path<String>,
    Query(Expected { stamp }): Query<Expected>,
) -> Answer<StatusCode> {
    documents::delete(&node, profile.id, &id, stamp.as_deref()).await?;
    Ok(StatusCode::NO_CONTENT)
}
