//! Why a feature refused or failed.

use super::catalogue::FileReport;
use crate::{protocol::CloseReason, store::StoreError};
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
    /// A limit is reached. It may work later.
    Busy,
    /// The database can't be reached.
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

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        tracing::error!(%error, "a request failed");
        match error {
            StoreError::Database(_) => {
                ErrorKind::Unavailable.because(CloseReason::Unavailable.reason())
            }
            StoreError::Damaged(_) => ErrorKind::Damaged.because(CloseReason::DamagedRoom.reason()),
        }
    }
}
