//! Reading a room's progress, without claiming the room and without a write at each move.

use super::Node;
use crate::{
    games::with_game,
    ids::RoomId,
    room::stored::{Progress, RoomRequest},
    store::{Log, Result, RoomRow},
};

impl Node {
    /// The committed progress, with the waiting requests applied. Nothing if there is no such room.
    ///
    /// A room that is loaded here has it in memory, and one that is not loaded has it in its row.
    /// The game is rebuilt only in the other cases: when another node owns the room, or once after
    /// a crash.
    pub async fn progress(&self, room: RoomId) -> Result<Option<Progress>> {
        let Some(stored) = self.store.progress(room).await? else { return Ok(None) };
        // Requests are read first. If the owner handles one meanwhile, its progress then shows that.
        let requests =
            if stored.has_requests { self.store.requests(room).await? } else { Vec::new() };
        let known = match stored.progress {
            Some(progress) => Some(progress),
            None => self.loaded_progress(room, stored.epoch).await,
        };
        if let Some(progress) = known.and_then(|known| requests.iter().try_fold(known, apply)) {
            return Ok(Some(progress));
        }
        let Some(row) = self.store.room(room).await? else { return Ok(None) };
        let progress = self.rebuild_progress(row).await?;
        if !stored.is_claimed
            && stored.progress.is_none()
            && let Err(error) = self.store.set_progress(room, stored.epoch, &progress).await
        {
            tracing::debug!(%room, %error, "a room's progress could not be stored");
        }
        Ok(Some(progress))
    }

    async fn loaded_progress(&self, room: RoomId, epoch: i64) -> Option<Progress> {
        let lease = self.rooms.lease(room).filter(|lease| lease.epoch.number == epoch)?;
        let progress = (*lease.progress())?;
        // Like a frame, it may be shown only once its commits are on disk.
        self.journal.flush().await;
        lease.is_held().then_some(progress)
    }

    pub(super) async fn rebuild_progress(&self, row: RoomRow) -> Result<Progress> {
        with_game!(row.game, G => Ok(self.read_state::<G>(row).await?.state.progress()))
    }
}

/// Gives `None` if the game must be rebuilt to know, because a player who leaves may end it.
fn apply(progress: Progress, request: &RoomRequest) -> Option<Progress> {
    match *request {
        RoomRequest::Saved(first_input) if first_input == progress.first_input => {
            Some(Progress { practice: true, ..progress })
        }
        RoomRequest::Saved(_)
        | RoomRequest::Seat(..)
        | RoomRequest::OccupantsChanged(_)
        | RoomRequest::Close(_) => Some(progress),
        RoomRequest::Remove(_) | RoomRequest::Leave(_) => None,
    }
}
