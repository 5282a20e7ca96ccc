//! Why a feature refused or failed.

use super::catalogue::FileReport;
use crate::{protocol::CloseReason, resources::Exceeded, store::StoreError};
use plansza_engine::Reason;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub struct Error {
    pub kind: ErrorKind,
    pub reason: Box<Reason>,
    /// For an upload: what became of each file, or would have.
    pub files: Option<Vec<FileReport>>,
}

#[derive(Clone, Copy, Debug)]
pub enum ErrorKind {
    /// The request was understood, but its content is wrong.
    Invalid,
    NotFound,
    Forbidden,
    /// It is not possible as things are now.
    Conflict,
    TooLarge,
    /// The caller has reached a limit. It may work later.
    Busy,
    /// The database can't be reached, or the whole server has reached a limit.
    Unavailable,
    /// What is stored can't be read.
    Damaged,
}

impl ErrorKind {
    pub fn because(self, reason: Reason) -> Error {
        Error { kind: self, reason: Box::new(reason), files: None }
    }
}

impl From<Reason> for Error {
    fn from(reason: Reason) -> Self {
        ErrorKind::Invalid.because(reason)
    }
}

impl From<Exceeded> for Error {
    fn from(exceeded: Exceeded) -> Self {
        let kind = if exceeded.of_address { ErrorKind::Busy } else { ErrorKind::Unavailable };
        kind.because(exceeded.reason())
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        StoreError::from(error).into()
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        let (kind, reason) = match error {
            StoreError::Exceeded(exceeded) => return exceeded.into(),
            StoreError::Database(_) => (ErrorKind::Unavailable, CloseReason::Unavailable),
            StoreError::Damaged(_) => (ErrorKind::Damaged, CloseReason::DamagedRoom),
        };
        tracing::error!(%error, "a request failed");
        kind.because(reason.reason())
    }
}
