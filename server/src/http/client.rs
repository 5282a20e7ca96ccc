//! The web client, which `build.rs` has built into the binary.

use super::{Site, answers, page};
use axum::{
    Router,
    extract::State,
    http::{HeaderMap, Method, StatusCode, Uri, header},
    response::{Html, IntoResponse, Response},
    routing::get,
};
use bytes::Bytes;
use flate2::{Compression, read::GzEncoder};
use rust_embed::{Embed, EmbeddedFile};
use std::{borrow::Cow, collections::BTreeMap, io::Read, sync::Mutex};

#[derive(Embed)]
#[folder = "$OUT_DIR/client"]
struct Files;

const PAGES: &[&str] = &[
    "/",
    "/play/{session}",
    "/watch/{room}",
    "/join/{invite}",
    "/replay/{id}",
    "/level/{pack}/{name}",
    "/shelf",
    "/shelf/mine",
    "/packs",
    "/pack/{name}",
    "/puzzles",
    "/puzzles/{chapter}",
    "/daily",
    "/daily/{date}",
    "/draft/{id}",
    "/me",
    "/pair",
    "/privacy",
    "/contest",
    "/contest/{code}",
    "/contest/{code}/{entrant}/{number}",
    "/organise",
    "/organise/{code}",
    "/editor",
    "/admin",
    "/admin/person",
];

pub(super) fn routes() -> Router<Site> {
    PAGES
        .iter()
        .fold(Router::new(), |router, path| router.route(path, get(page)))
        .route("/manifest.webmanifest", get(page::manifest))
        .route("/pictures/{file}", get(page::picture))
        .fallback(asset)
}

fn file(path: &str) -> Option<EmbeddedFile> {
    // Lets someone who works on the client see a change without rebuilding the server.
    #[cfg(debug_assertions)]
    if let Some(folder) = std::env::var_os("PLANSZA_CLIENT_DIR").filter(|_| !path.contains("..")) {
        return rust_embed::utils::read_file_from_fs(&std::path::Path::new(&folder).join(path))
            .ok();
    }
    Files::get(path)
}

/// The page finds everything through its `<base>`. That is relative, so any sub-path works.
async fn page(
    State(site): State<Site>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Html<String>, StatusCode> {
    let index = file("index.html").ok_or(StatusCode::NOT_FOUND)?;
    let up = "../".repeat(uri.path().matches('/').count() - 1);
    let (base, head) = (format!("<base href=\"./{up}"), page::head(&site, &uri, &headers).await);
    let html = String::from_utf8_lossy(&index.data).replacen("<base href=\"./", &base, 1);
    Ok(Html(html.replacen("<title>Plansza</title>", &head, 1)))
}

async fn asset(
    site: State<Site>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, StatusCode> {
    let path = uri.path().trim_start_matches('/');
    let Some(file) = file(path).filter(|_| method.is_safe()) else {
        // A person who has mistyped an address gets the client, which says so in his language.
        let accepts = headers.get(header::ACCEPT).and_then(|accepts| accepts.to_str().ok());
        let wants_page = method.is_safe() && accepts.is_some_and(|it| it.contains("text/html"));
        if wants_page && !path.starts_with("api/") {
            return Ok((StatusCode::NOT_FOUND, page(site, uri, headers).await?).into_response());
        }
        return Err(StatusCode::NOT_FOUND);
    };
    // The names under assets/ hold a hash of their content.
    let keep = if path.starts_with("assets/") {
        "public, max-age=31536000, immutable"
    } else {
        "no-cache"
    };
    let tag = format!("W/\"{}\"", hex::encode(&file.metadata.sha256_hash()[..8]));
    let caching = [(header::CACHE_CONTROL, keep), (header::ETAG, tag.as_str())];
    if headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    let plain = match &file.data {
        Cow::Borrowed(embedded) => Bytes::from_static(embedded),
        Cow::Owned(read) => read.clone().into(),
    };
    let answer = answers::shared(&headers, file.metadata.mimetype(), plain, || compressed(&file));
    Ok((caching, answer).into_response())
}

/// Each file is compressed once, since that costs a hundred times more than sending it.
fn compressed(file: &EmbeddedFile) -> Bytes {
    static BY_HASH: Mutex<BTreeMap<[u8; 32], Bytes>> = Mutex::new(BTreeMap::new());
    let compress = || {
        let mut bytes = Vec::new();
        let mut encoder = GzEncoder::new(&*file.data, Compression::default());
        encoder.read_to_end(&mut bytes).expect("reading from memory can't fail");
        bytes.into()
    };
    let mut by_hash = BY_HASH.lock().expect("nothing panics while it compresses");
    by_hash.entry(file.metadata.sha256_hash()).or_insert_with(compress).clone()
}
