//! A room's own row, and the requests that wait for its owner.

use super::{
    Bundle, Connection, Result, Store, from_json, insert_chain, now, records::Vacancies,
    tallies::tally, to_json,
};
use crate::{
    games::GameKind,
    ids::{ChainId, Invite, RoomId, VersionId},
    level::Chain,
    room::stored::{Progress, RoomRequest},
};
use plansza_engine::{Clock, PlayerId};

pub struct NewRoom<'a> {
    pub id: RoomId,
    pub chain: &'a Chain,
    pub game: GameKind,
    pub clock: Clock,
    pub invite: Invite,
    pub host: PlayerId,
    /// Input 1, which enters the first level.
    pub entry: Bundle,
    /// It comes from a save file, so it must not expire as an unplayed game does.
    pub restored: bool,
    pub practice: bool,
}

#[derive(Clone, Copy)]
pub struct RoomRow {
    pub id: RoomId,
    pub game: GameKind,
    pub chain: ChainId,
    /// Some of its inputs may be only in the journal, and not in its snapshot or in a bundle.
    pub unfolded: bool,
}

/// What a room's row says of its progress.
pub struct StoredProgress {
    pub epoch: i64,
    /// A node has claimed the room and has not released it, so it may still write.
    pub is_claimed: bool,
    /// Nothing, unless it was stored in this epoch.
    pub progress: Option<Progress>,
    pub has_requests: bool,
}

impl Store {
    pub async fn progress(&self, room: RoomId) -> Result<Option<StoredProgress>> {
        let query = sqlx::query_as(
            "SELECT epoch, node, CASE WHEN progress_epoch = epoch THEN progress ELSE '' END,
                (SELECT count(*) FROM errands WHERE room = $1) FROM rooms WHERE id = $1",
        );
        let row: Option<(i64, Option<String>, Option<String>, i64)> =
            query.bind(room).fetch_optional(&self.reader).await?;
        Ok(row.map(|(epoch, node, progress, requests)| StoredProgress {
            epoch,
            is_claimed: node.is_some(),
            progress: progress.and_then(|json| from_json(&json).ok()),
            has_requests: requests > 0,
        }))
    }

    /// For a room that nobody had claimed in this epoch while its progress was worked out.
    pub async fn set_progress(&self, room: RoomId, epoch: i64, progress: &Progress) -> Result<()> {
        let query = sqlx::query(
            "UPDATE rooms SET progress = $3, progress_epoch = $2 WHERE id = $1 AND epoch = $2",
        );
        query.bind(room).bind(epoch).bind(to_json(progress)).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn room(&self, id: RoomId) -> Result<Option<RoomRow>> {
        let query =
            sqlx::query_as("SELECT game, chain, epoch - unloaded_epoch FROM rooms WHERE id = $1");
        let row: Option<(String, ChainId, i64)> =
            query.bind(id).fetch_optional(&self.reader).await?;
        let Some((game, chain, open_epochs)) = row else { return Ok(None) };
        Ok(Some(RoomRow { id, game: from_json(&game)?, chain, unfolded: open_epochs > 0 }))
    }

    pub async fn add_request(&self, room: RoomId, request: RoomRequest) -> Result<()> {
        add_request(&mut self.writer.acquire().await?, room, request).await
    }
}

/// Call it in a transaction.
pub async fn insert_room(database: &mut Connection, room: &NewRoom<'_>) -> Result<()> {
    let (chain, version) = (insert_chain(database, room.chain).await?, room.chain.first().version);
    sqlx::query(
        "INSERT INTO rooms (id, game, clock, chain, version, invite, host, last_player, kept, touched,
            progress, progress_epoch, restored)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $7, $8, $9, $10, 0, $8)",
    )
    .bind(room.id)
    .bind(to_json(&room.game))
    .bind(to_json(&room.clock))
    .bind(chain)
    .bind(version)
    .bind(room.invite)
    .bind(i64::from(room.host.0))
    .bind(i64::from(room.restored))
    .bind(now())
    .bind((!room.restored).then(|| to_json(&Progress::at_start(version, room.clock, room.practice))))
    .execute(&mut *database)
    .await?;
    let entry = sqlx::query("INSERT INTO bundles VALUES ($1, 1, 1, $2)");
    entry.bind(room.id).bind(&room.entry.inputs).execute(&mut *database).await?;
    count_play(database, room.id, version).await
}

/// Deletes a room with its sessions, replays and records. The records must be locked.
pub async fn delete_room(database: &mut Connection, room: RoomId) -> Result<()> {
    let vacancies = Vacancies::of_room(database, room).await?;
    sqlx::query("DELETE FROM rooms WHERE id = $1").bind(room).execute(&mut *database).await?;
    vacancies.fill(database).await
}

/// The table of requests is called `errands`.
pub async fn add_request(
    database: &mut Connection,
    room: RoomId,
    request: RoomRequest,
) -> Result<()> {
    let query = sqlx::query("INSERT INTO errands VALUES ($1, $2) ON CONFLICT DO NOTHING");
    query.bind(room).bind(to_json(&request)).execute(database).await?;
    Ok(())
}

pub(super) async fn count_play(
    database: &mut Connection,
    room: RoomId,
    version: VersionId,
) -> Result<()> {
    let query = sqlx::query("INSERT INTO plays VALUES ($1, $2) ON CONFLICT DO NOTHING");
    if query.bind(room).bind(version).execute(&mut *database).await?.rows_affected() == 1 {
        tally(database, room, version, false).await?;
    }
    Ok(())
}
