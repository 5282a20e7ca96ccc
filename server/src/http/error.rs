//! Every HTTP error is `application/problem+json`, with a stable `code`.

use crate::{
    features::{self, ErrorKind, catalogue::FileReport},
    protocol::CloseReason,
    resources::Exceeded,
    store::StoreError,
};
use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use plansza_engine::{Problem, Reason, reason};
use serde::Serialize;
use ts_rs::TS;
use utoipa::ToSchema;

pub const PROBLEM_JSON: &str = "application/problem+json";

pub type Answer<T> = Result<T, HttpError>;

#[derive(Debug)]
pub struct HttpError(Box<ErrorBody>);

#[derive(Debug, Serialize, TS, ToSchema)]
pub struct ErrorBody {
    status: u16,
    title: &'static str,
    /// The same as `message`, under the name that RFC 9457 gives it.
    detail: String,
    #[serde(flatten)]
    reason: Reason,
    /// What is wrong with the level file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    errors: Option<Vec<Problem>>,
    /// What became, or would have become, of each file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    files: Option<Vec<FileReport>>,
}

impl HttpError {
    pub fn new(status: StatusCode, reason: Reason) -> Self {
        let (title, detail) =
            (status.canonical_reason().unwrap_or_default(), reason.message.clone());
        Self(Box::new(ErrorBody {
            status: status.as_u16(),
            title,
            detail,
            reason,
            errors: None,
            files: None,
        }))
    }

    pub fn not_found(reason: Reason) -> Self {
        Self::new(StatusCode::NOT_FOUND, reason)
    }

    pub fn bad_request(cause: impl ToString) -> Self {
        let cause: String = cause.to_string().chars().take(300).collect();
        Self::new(
            StatusCode::BAD_REQUEST,
            reason!("bad-request", "the request was not understood: {cause}", cause = cause),
        )
    }

    pub fn too_large(bytes: usize) -> Self {
        let kib = bytes >> 10;
        Self::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            reason!("too-large", "that is larger than the limit of {kib} KiB", kib = kib),
        )
    }
}

impl From<features::Error> for HttpError {
    fn from(features::Error { kind, reason, files }: features::Error) -> Self {
        let status = match kind {
            ErrorKind::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorKind::NotFound => StatusCode::NOT_FOUND,
            ErrorKind::Forbidden => StatusCode::FORBIDDEN,
            ErrorKind::Conflict => StatusCode::CONFLICT,
            ErrorKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorKind::Busy => StatusCode::TOO_MANY_REQUESTS,
            ErrorKind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            ErrorKind::Damaged => StatusCode::INTERNAL_SERVER_ERROR,
        };
        let mut error = Self::new(status, *reason);
        let first_bad = files.iter().flatten().find(|file| !file.errors.is_empty());
        error.0.errors = first_bad.map(|file| file.errors.clone());
        error.0.files = files;
        error
    }
}

impl From<Reason> for HttpError {
    fn from(reason: Reason) -> Self {
        features::Error::from(reason).into()
    }
}

impl From<Exceeded> for HttpError {
    fn from(exceeded: Exceeded) -> Self {
        features::Error::from(exceeded).into()
    }
}

impl From<StoreError> for HttpError {
    fn from(error: StoreError) -> Self {
        features::Error::from(error).into()
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.0.status).unwrap_or_default();
        let mut response =
            (status, [(header::CONTENT_TYPE, PROBLEM_JSON)], Json(self.0)).into_response();
        let advice = match status {
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer")),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                Some((header::RETRY_AFTER, "5"))
            }
            _ => None,
        };
        response
            .headers_mut()
            .extend(advice.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }
}

/// Turns the plain-text errors of axum and its layers into errors of our kind.
pub async fn as_problem(response: Response) -> Response {
    let status = response.status();
    let kind = response.headers().get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    let is_explained =
        kind.is_some_and(|kind| kind == PROBLEM_JSON || kind.starts_with("text/html"));
    if status.as_u16() < 400 || is_explained {
        return response;
    }
    let allow = response.headers().get(header::ALLOW).cloned();
    let error = match status {
        StatusCode::NOT_FOUND => {
            HttpError::not_found(reason!("not-found", "there is nothing at this address"))
        }
        StatusCode::METHOD_NOT_ALLOWED => {
            HttpError::new(status, reason!("wrong-method", "this route takes other methods"))
        }
        _ if status.is_server_error() => HttpError::new(status, CloseReason::Unavailable.reason()),
        _ => {
            let cause = axum::body::to_bytes(response.into_body(), 4096).await.unwrap_or_default();
            HttpError::bad_request(String::from_utf8_lossy(&cause))
        }
    };
    let mut response = error.into_response();
    response.headers_mut().extend(allow.map(|allow| (header::ALLOW, allow)));
    response
}
