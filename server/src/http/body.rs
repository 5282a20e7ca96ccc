//! Bodies. A request's is read whatever its content type says, and only up to a stated size.

use super::{
    Site,
    error::{Answer, HttpError},
};
use axum::{
    body::Bytes,
    extract::{DefaultBodyLimit, FromRequest, Multipart, Request},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use plansza_engine::reason;
use serde::de::DeserializeOwned;
use tokio::sync::OwnedSemaphorePermit;

/// Bodies larger than this take turns, so that together they can't fill the memory.
const SMALL: usize = 256 << 10;
pub const LARGE_AT_ONCE: usize = 8;
const MAX_JSON: usize = 16 << 10;
const MAX_FILES_BYTES: usize = 64 << 20;

/// Refuses at once what is declared too large, and otherwise waits for a turn if need be.
async fn admit(
    request: &mut Request,
    site: &Site,
    most: usize,
) -> Answer<Option<OwnedSemaphorePermit>> {
    let declared = request
        .headers()
        .get(header::CONTENT_LENGTH)
        .and_then(|length| length.to_str().ok()?.parse().ok());
    if declared.is_some_and(|length: usize| length > most) {
        return Err(HttpError::too_large(most));
    }
    DefaultBodyLimit::max(most).apply(request);
    Ok(if declared.unwrap_or(most) > SMALL {
        site.large_bodies.clone().acquire_owned().await.ok()
    } else {
        None
    })
}

fn rejected(status: StatusCode, cause: String, most: usize) -> HttpError {
    if status == StatusCode::PAYLOAD_TOO_LARGE {
        HttpError::too_large(most)
    } else {
        HttpError::bad_request(cause)
    }
}

/// A body of at most `MOST` bytes. Bind it to a name, which keeps its turn until the route is done.
pub struct File<const MOST: usize> {
    pub bytes: Bytes,
    _turn: Option<OwnedSemaphorePermit>,
}

impl<const MOST: usize> FromRequest<Site> for File<MOST> {
    type Rejection = HttpError;

    async fn from_request(mut request: Request, site: &Site) -> Answer<Self> {
        let _turn = admit(&mut request, site, MOST).await?;
        let bytes = Bytes::from_request(request, site).await;
        Ok(Self {
            bytes: bytes.map_err(|error| rejected(error.status(), error.body_text(), MOST))?,
            _turn,
        })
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

/// The names and bytes of a form's `file` fields: at least one.
pub struct Files {
    pub files: Vec<(String, Bytes)>,
    _turn: Option<OwnedSemaphorePermit>,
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

    async fn from_request(mut request: Request, site: &Site) -> Answer<Self> {
        let _turn = admit(&mut request, site, MAX_FILES_BYTES).await?;
        let mut form =
            Multipart::from_request(request, site).await.map_err(HttpError::bad_request)?;
        let broken = |error: axum::extract::multipart::MultipartError| {
            rejected(error.status(), error.body_text(), MAX_FILES_BYTES)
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
        Ok(Self { files, _turn })
    }
}

/// A file for the browser to save.
pub struct Download {
    /// Its content type.
    pub kind: &'static str,
    pub name: String,
    pub ending: &'static str,
    pub bytes: Vec<u8>,
}

impl IntoResponse for Download {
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
