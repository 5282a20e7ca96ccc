//! Claiming rooms. After a crash or a takeover, thousands are wanted at once, so the claims that
//! wait are made together, in one statement on one connection.

use crate::{
    ids::RoomId,
    protocol::CloseReason,
    store::{Claim, Log},
};
use std::{collections::HashMap, sync::Arc};
use tokio::sync::{mpsc, oneshot};

/// Few enough that a commit never waits long for the statement.
const AT_ONCE: usize = 500;

type Wanted = (RoomId, oneshot::Sender<Result<Claim, CloseReason>>);

pub(super) struct Claims(mpsc::UnboundedSender<Wanted>);

impl Claims {
    pub fn start(log: Arc<impl Log>) -> Self {
        let (sender, mut queue) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let mut wanted = Vec::new();
            while queue.recv_many(&mut wanted, AT_ONCE).await > 0 {
                claim_all(&*log, std::mem::take(&mut wanted)).await;
            }
        });
        Self(sender)
    }

    /// Takes the room from whoever had it.
    pub async fn claim(&self, room: RoomId) -> Result<Claim, CloseReason> {
        let (sender, claim) = oneshot::channel();
        let _ = self.0.send((room, sender));
        claim.await.unwrap_or(Err(CloseReason::NotSaved))
    }
}

/// If the statement fails, nobody is answered.
async fn claim_all(log: &impl Log, wanted: Vec<Wanted>) {
    let rooms: Vec<_> = wanted.iter().map(|(room, _)| *room).collect();
    let claims = match log.claim(&rooms).await {
        Ok(claims) => claims,
        Err(error) => return tracing::debug!(%error, "rooms could not be claimed"),
    };
    let mut claims: HashMap<_, _> =
        claims.into_iter().map(|claim| (claim.epoch.room, claim)).collect();
    for (room, sender) in wanted {
        let _ = sender.send(claims.remove(&room).ok_or(CloseReason::UnknownRoom));
    }
}
