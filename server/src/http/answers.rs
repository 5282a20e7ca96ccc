//! The bodies of answers: their compression, and the memory that they hold while they are sent.

use super::{
    Site,
    error::{Answer, HttpError},
};
use crate::resources::Use;
use axum::{
    Extension,
    body::{Body, Bytes, HttpBody},
    extract::{Request, State},
    http::{Extensions, HeaderMap, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use tower_http::{
    CompressionLevel,
    compression::{CompressionLayer, Predicate},
};

/// An answer that fits one packet gains nothing by compression.
const PACKET_BYTES: usize = 1400;
const COMPRESSOR_BYTES: usize = 300 << 10;
/// No page of an ordinary game needs a larger answer.
const LARGE_ANSWER: usize = 256 << 10;

/// Marks an answer whose bytes stay in memory whether or not it is being sent.
#[derive(Clone)]
struct Shared;

/// Marks an answer whose share of the memory includes a compressor.
#[derive(Clone)]
struct MayCompress;

/// An answer holds a share of the memory until it has been sent, however slowly it is read.
pub(super) async fn pay_for_answer(
    State(site): State<Site>,
    request: Request,
    next: Next,
) -> Answer<Response> {
    let response = next.run(request).await;
    let size = response.body().size_hint().lower() as usize;
    if size <= PACKET_BYTES || response.extensions().get::<Shared>().is_some() {
        return Ok(response);
    }
    let ((mut head, body), memory) = (response.into_parts(), &site.node.resources.memory);
    let share = match memory.take(size + COMPRESSOR_BYTES, Use::Bulk) {
        Ok(share) => {
            head.extensions.insert(MayCompress);
            share
        }
        Err(_) => memory.take(size, Use::bulk_if(size > LARGE_ANSWER))?,
    };
    let bytes = axum::body::to_bytes(body, size).await.map_err(HttpError::bad_request)?;
    Ok(Response::from_parts(head, Body::from(share.kept_by(bytes))))
}

pub(super) fn compression() -> CompressionLayer<impl Predicate> {
    CompressionLayer::new().quality(CompressionLevel::Fastest).compress_when(
        |_, _, _: &HeaderMap, extensions: &Extensions| extensions.get::<MayCompress>().is_some(),
    )
}

/// An answer that is the same for everyone, and is compressed only once.
pub(super) fn shared(
    request: &HeaderMap,
    kind: &str,
    plain: Bytes,
    gzipped: impl FnOnce() -> Bytes,
) -> Response {
    let (encoding, body) =
        if takes_gzip(request) { (Some("gzip"), gzipped()) } else { (None, plain) };
    let always = [(header::CONTENT_TYPE, kind), (header::VARY, "accept-encoding")];
    let encoding = encoding.map(|name| [(header::CONTENT_ENCODING, name)]);
    (always, encoding, Extension(Shared), body).into_response()
}

fn takes_gzip(headers: &HeaderMap) -> bool {
    let lists = headers.get_all(header::ACCEPT_ENCODING).iter().flat_map(|value| value.to_str());
    lists.flat_map(|list| list.split(',')).any(|entry| {
        let (name, weight) = entry.split_once(';').unwrap_or((entry, "q=1"));
        let weight = weight.trim().get(2..).and_then(|number| number.parse::<f32>().ok());
        name.trim().eq_ignore_ascii_case("gzip") && weight.is_some_and(|weight| weight > 0.0)
    })
}
