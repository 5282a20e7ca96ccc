//! The bodies of requests and downloads. A request's body is read whatever its content type says,
//! and only up to a stated size.

use super::{
    Site,
    error::{Answer, HttpError},
};
use crate::resources::{Exceeded, Share, Use};
use axum::{
    BoxError,
    body::{Bytes, HttpBody},
    extract::{DefaultBodyLimit, FromRequest, Multipart, Request, multipart::MultipartError},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::StreamExt;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use plansza_engine::reason;
use serde::de::DeserializeOwned;
use std::sync::{Arc, Mutex};

const MAX_JSON: usize = 16 << 10;
pub const MAX_FILES_BYTES: usize = 64 << 20;

/// The body takes its share of the memory as it arrives, so a slow sender holds only what he has sent.
async fn read(body: axum::body::Body, site: &Site, most: usize) -> Answer<Bytes> {
    let declared = body.size_hint().exact().map(|length| length as usize);
    if declared.is_some_and(|length| length > most) {
        return Err(HttpError::too_large(most));
    }
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
    let mut memory = site.node.resources.memory.take(0, Use::Play)?;
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(HttpError::bad_request)?;
        let length = bytes.len() + chunk.len();
        if length > most {
            return Err(HttpError::too_large(most));
        }
        if length > bytes.capacity() {
            let capacity = (2 * length).min(declared.unwrap_or(most)).max(length);
            memory.resize(capacity, Use::bulk_if(capacity > MAX_JSON))?;
            bytes.reserve_exact(capacity - bytes.len());
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(memory.kept_by(bytes.into()))
}

/// A body of at most `MOST` bytes.
pub struct File<const MOST: usize> {
    pub bytes: Bytes,
}

impl<const MOST: usize> FromRequest<Site> for File<MOST> {
    type Rejection = HttpError;

    async fn from_request(request: Request, site: &Site) -> Answer<Self> {
        Ok(Self { bytes: read(request.into_body(), site, MOST).await? })
    }
}

impl<const MOST: usize> File<MOST> {
    pub fn json<T: DeserializeOwned>(&self) -> Answer<T> {
        serde_json::from_slice(&self.bytes).map_err(HttpError::bad_request)
    }
}

/// A small JSON body.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Site> for Body<T> {
    type Rejection = HttpError;

    async fn from_request(request: Request, site: &Site) -> Answer<Self> {
        File::<MAX_JSON>::from_request(request, site).await?.json().map(Self)
    }
}

/// A small JSON body, which may be left out.
pub struct OptionalBody<T>(pub T);

impl<T: DeserializeOwned + Default> FromRequest<Site> for OptionalBody<T> {
    type Rejection = HttpError;

    async fn from_request(request: Request, site: &Site) -> Answer<Self> {
        let body = File::<MAX_JSON>::from_request(request, site).await?;
        Ok(Self(if body.bytes.is_empty() { T::default() } else { body.json()? }))
    }
}

/// The share that a form has taken so far, or why it could take no more.
type FormMemory = Arc<Mutex<Result<Share, Exceeded>>>;

/// The names and bytes of a form's `file` fields: at least one.
pub struct Files {
    pub files: Vec<(String, Bytes)>,
    _memory: FormMemory,
}

/// One or more level files, each under its file name.
#[derive(serde::Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FilesForm {
    #[expect(dead_code, reason = "it only describes the form")]
    #[schema(value_type = Vec<String>, format = Binary, min_items = 1)]
    file: (),
}

impl FromRequest<Site> for Files {
    type Rejection = HttpError;

    async fn from_request(request: Request, site: &Site) -> Answer<Self> {
        if request.body().size_hint().lower() > MAX_FILES_BYTES as u64 {
            return Err(HttpError::too_large(MAX_FILES_BYTES));
        }
        let memory = Arc::new(Mutex::new(Ok(site.node.resources.memory.take(0, Use::Play)?)));
        let mut request = request.map(|body| paid_for(body, memory.clone()));
        DefaultBodyLimit::max(MAX_FILES_BYTES).apply(&mut request);
        let mut form =
            Multipart::from_request(request, site).await.map_err(HttpError::bad_request)?;
        let broken = |error: MultipartError| match (memory.lock().as_deref(), error.status()) {
            (Ok(Err(exceeded)), _) => HttpError::from(*exceeded),
            (_, StatusCode::PAYLOAD_TOO_LARGE) => HttpError::too_large(MAX_FILES_BYTES),
            _ => HttpError::bad_request(error.body_text()),
        };
        let mut files = Vec::new();
        while let Some(field) = form.next_field().await.map_err(broken)? {
            if field.name() != Some("file") {
                return Err(HttpError::bad_request(
                    "the form has a field that is not called \"file\"",
                ));
            }
            if files.len() == crate::level::MAX_CHAIN {
                let reason = reason!(
                    "too-many-files",
                    "at most {most} files can go at once",
                    most = files.len()
                );
                return Err(HttpError::new(StatusCode::PAYLOAD_TOO_LARGE, reason));
            }
            files.push((
                field.file_name().unwrap_or_default().to_owned(),
                field.bytes().await.map_err(broken)?,
            ));
        }
        if files.is_empty() {
            return Err(HttpError::bad_request("the form has no \"file\" field"));
        }
        Ok(Self { files, _memory: memory })
    }
}

/// The body is counted on its way into the parser, which can hold any amount of it.
fn paid_for(body: axum::body::Body, memory: FormMemory) -> axum::body::Body {
    axum::body::Body::from_stream(body.into_data_stream().map(move |chunk| {
        let (chunk, mut memory) = (chunk?, memory.lock().expect("nothing panics while it counts"));
        let share = memory.as_mut().map_err(|exceeded| *exceeded)?;
        // The parser's buffers grow by doubling.
        let needed = share.amount() + 2 * chunk.len();
        let paid = share.resize(needed, Use::bulk_if(needed > 2 * MAX_JSON));
        paid.inspect_err(|exceeded| *memory = Err(*exceeded))?;
        Ok::<_, BoxError>(chunk)
    }))
}

/// A file for the browser to save.
pub struct Download<B = Bytes> {
    /// Its content type.
    pub kind: &'static str,
    pub name: String,
    pub ending: &'static str,
    pub bytes: B,
}

impl<B: IntoResponse> IntoResponse for Download<B> {
    fn into_response(self) -> Response {
        let Self { kind, name, ending, bytes } = self;
        let plain: String =
            name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
        let exact = utf8_percent_encode(&name, NON_ALPHANUMERIC);
        let disposition =
            format!("attachment; filename=\"{plain}{ending}\"; filename*=UTF-8''{exact}{ending}");
        ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &disposition)], bytes)
            .into_response()
    }
}
