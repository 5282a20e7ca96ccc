//! The shelf: levels that players have published. Each is played and ranked as any other level, in
//! the pack `shelf` and with its ID as its name.
//!
//! Invariants: what is stored of a level never holds its author's name, which is read from his
//! profile. Every change begins with [`queries::next_revision`], so changes follow one another.

pub mod belongings;
mod browse;
mod file;
mod index;
mod opinions;
mod queries;
mod review;
mod submit;
mod tallies;

pub use browse::{Search, ShelfPage, browse, download, read, submissions_of};
pub(super) use file::uncredited;
pub use index::Sort;
pub use opinions::{Reports, dismiss_reports, report, reports, set_liked};
pub use queries::{ShelfLevel, ShelfStatus, Submission, Submissions};
pub use review::{approve, refuse, submissions_with};
pub use submit::{Submitted, submit, win_of_draft, withdraw};
#[cfg(test)]
pub use {
    opinions::{Report, Reported},
    queries::Credit,
};

use super::{Error, ErrorKind, Result, catalogue::LevelRef};
use crate::{
    ids::{ShelfId, VersionId},
    level::visible,
    limits::ShelfMode,
    runtime::Node,
    store::SHELF_PACK,
};
use plansza_engine::reason;

/// The most characters in the reason for a report or a refusal.
const REASON_CHARACTERS: usize = 500;

impl LevelRef {
    /// An admin may have a pack called `shelf` too. Its levels have ordinary names.
    pub fn shelf_id(&self) -> Option<ShelfId> {
        self.name.key().parse().ok().filter(|_| self.pack.as_str() == SHELF_PACK)
    }
}

/// The version that players get. Nothing, unless the level is on the shelf.
pub async fn live_version(node: &Node, id: ShelfId) -> Result<Option<VersionId>> {
    if node.limits.shelf == ShelfMode::Off {
        return Ok(None);
    }
    Ok(queries::state(&node.store.reader, id).await?.and_then(|level| level.live))
}

pub fn parse_id(text: &str) -> Result<ShelfId> {
    text.parse().map_err(|_| unknown())
}

fn unknown() -> Error {
    let reason = reason!("not-on-shelf", "this level is not on the shelf, or has been withdrawn");
    ErrorKind::NotFound.because(reason)
}

/// It comes back on one line, and without its invisible characters.
fn checked_reason(text: &str) -> Result<String> {
    let (text, most) = (visible(text), REASON_CHARACTERS);
    if !(1..=most).contains(&text.chars().count()) {
        let reason = reason!("bad-reason", "give a reason of 1 to {most} characters", most = most);
        return Err(reason.into());
    }
    Ok(text)
}

fn bad_page() -> Error {
    reason!("bad-page", "`after` must be the `next` of the page before").into()
}
