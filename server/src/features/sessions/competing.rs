//! The games of contests.

use super::{NewSession, Seated, Session, Sitter, start};
use crate::{
    features::{
        ErrorKind, Result,
        contests::games::{WantedLevel, admit},
        profiles::Profile,
    },
    room::switched_off,
    runtime::Node,
};
use plansza_engine::{Clock, reason};
use std::sync::Arc;

pub(super) async fn create(
    node: &Node,
    code: &str,
    wanted: &NewSession,
    profile: Option<&Profile>,
) -> Result<Seated> {
    let is_plain = matches!(
        wanted,
        NewSession {
            draft: None,
            year: None,
            invite: None,
            seed: None,
            clock: None | Some(Clock::Turns),
            ..
        }
    );
    let level = match (wanted.level.as_deref(), wanted.number) {
        (Some(name), None) if is_plain => WantedLevel::Named { pack: wanted.pack.as_deref(), name },
        (None, Some(number)) if is_plain => WantedLevel::Number(number),
        _ => {
            return Err(reason!(
                "bad-contest-game",
                "a contest's game needs a level or a number, and takes no clock, seed or invite"
            )
            .into());
        }
    };
    let admission = Arc::new(admit(node, code, profile.map(|profile| profile.id), level).await?);
    if wanted.resume == Some(true)
        && let Some((id, room)) = admission.resume(node).await?
    {
        return Ok(Seated { id, room, invite: None });
    }
    let sitter = Sitter::Entrant(admission.clone());
    start(node, &admission.chain, Clock::Turns, admission.terms, sitter).await
}

impl Session {
    /// For what would help him, or bring others in: spoilers, save files, invites and listing.
    pub(super) fn refuse_in_contest(&self) -> Result<()> {
        match self.contest {
            Some(_) => Err(ErrorKind::Forbidden.because(switched_off())),
            None => Ok(()),
        }
    }
}
