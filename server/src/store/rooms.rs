//! Rooms: making one, owning one, and leaving errands for its owner.

use super::{
    Lease, NewChain, Result, Session, Store, admin::is_live, from_json, inputs::compress, now,
    to_json,
};
use crate::{
    games::GameKind,
    ids::{ChainId, Invite, RoomId, VersionId},
    library::LevelInfo,
    protocol::Farewell,
};
use plansza_engine::{Clock, PlayerId};
use serde::{Deserialize, Serialize};
use sqlx::AnyConnection;
use std::{collections::HashMap, sync::Arc};

pub struct NewRoom<'a> {
    pub chain: &'a NewChain,
    pub game: GameKind,
    pub clock: Clock,
    pub invite: Invite,
    pub host: &'a Session,
    /// The JSON of input 1, which enters the first level.
    pub entry: String,
    /// It comes from a save file, and so must not expire as an unplayed game would.
    pub restored: bool,
}

pub struct RoomRow {
    pub id: RoomId,
    pub game: GameKind,
    pub chain: ChainId,
    /// Some of its inputs may be in the journal, and in no snapshot.
    pub unfolded: bool,
}

/// A room that is loaded on a living node.
pub struct LiveRoom {
    pub id: RoomId,
    pub level: LevelInfo,
    pub clock: Clock,
    pub host: String,
    pub players: u32,
    pub watchers: u32,
}

/// A change that an HTTP route leaves to a room's owner. Those that wait are done in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Errand {
    /// A save file was made of the attempt that began with this input.
    Saved(u64),
    Remove(PlayerId),
    /// A guest has accepted the invite, under this nickname.
    Seat(PlayerId, String),
    /// Send everyone out of the room that has this epoch.
    Close(i64),
}

impl Store {
    pub async fn create_room(&self, room: NewRoom<'_>) -> Result<()> {
        let mut transaction = self.begin().await?;
        let (id, version) = (room.host.room, room.chain.first().version);
        room.chain.insert(&mut transaction).await?;
        sqlx::query(
            "INSERT INTO rooms (id, game, clock, chain, version, invite, host, last_player, kept, touched)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $7, $8, $9)",
        )
        .bind(id)
        .bind(to_json(&room.game))
        .bind(to_json(&room.clock))
        .bind(room.chain.id)
        .bind(version)
        .bind(room.invite)
        .bind(i64::from(room.host.player.0))
        .bind(i64::from(room.restored))
        .bind(now())
        .execute(&mut *transaction)
        .await?;
        let entry = sqlx::query("INSERT INTO bundles VALUES ($1, 1, 1, $2)");
        entry.bind(id).bind(compress(room.entry.as_bytes())).execute(&mut *transaction).await?;
        room.host.insert(&mut transaction).await?;
        count_play(&mut transaction, id, version).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn room(&self, id: RoomId) -> Result<Option<RoomRow>> {
        let query =
            sqlx::query_as("SELECT game, chain, epoch - unloaded_epoch FROM rooms WHERE id = $1");
        let row: Option<(String, ChainId, i64)> =
            query.bind(id).fetch_optional(&self.reader).await?;
        let Some((game, chain, open_epochs)) = row else { return Ok(None) };
        Ok(Some(RoomRow { id, game: from_json(&game)?, chain, unfolded: open_epochs > 0 }))
    }

    /// Takes the room from whoever had it. All that he committed is then in the bundles.
    pub async fn claim(&self, id: RoomId) -> Result<Option<(RoomRow, Arc<Lease>)>> {
        let turn = self.claims.acquire().await;
        let rows: Vec<(String, ChainId, i64, i64)> = sqlx::query_as(
            "UPDATE rooms SET epoch = epoch + 1, node = $2, players_here = 0, watchers = 0, touched = $3
             WHERE id = $1 RETURNING game, chain, epoch, unloaded_epoch",
        )
        .bind(id)
        .bind(self.node)
        .bind(now())
        // Fetching one row would not wait for the commit, or see it fail.
        .fetch_all(&self.writer)
        .await?;
        drop(turn);
        let Some((game, chain, epoch, unloaded_epoch)) = rows.into_iter().next() else {
            return Ok(None);
        };
        if unloaded_epoch + 1 < epoch {
            self.fold().await?;
        }
        Ok(Some((
            RoomRow { id, game: from_json(&game)?, chain, unfolded: false },
            Lease::new(id, epoch),
        )))
    }

    /// Notes that a room which failed is no longer loaded, without vouching for its snapshot.
    pub async fn abandon(&self, lease: &Lease) -> Result<()> {
        let query = sqlx::query("UPDATE rooms SET node = NULL WHERE id = $1 AND epoch = $2");
        query.bind(lease.room).bind(lease.epoch).execute(&self.writer).await?;
        Ok(())
    }

    /// Loses each lease whose room another node has claimed.
    pub async fn check_leases(&self, leases: &[Arc<Lease>]) -> Result<()> {
        fence(&mut *self.reader.acquire().await?, leases, false).await
    }

    pub async fn leave_errand(&self, room: RoomId, errand: Errand) -> Result<()> {
        leave_errand(&mut *self.writer.acquire().await?, room, errand).await
    }

    pub async fn errands(&self, room: RoomId) -> Result<Vec<Errand>> {
        let query = sqlx::query_scalar("SELECT errand FROM errands WHERE room = $1");
        let errands: Vec<String> = query.bind(room).fetch_all(&self.reader).await?;
        let mut errands: Vec<_> =
            errands.iter().map(|errand| from_json(errand)).collect::<Result<_>>()?;
        errands.sort();
        Ok(errands)
    }

    /// The rooms of this node for which errands wait.
    pub async fn rooms_with_errands(&self) -> Result<Vec<RoomId>> {
        let query = sqlx::query_scalar(
            "SELECT DISTINCT room FROM errands JOIN rooms ON id = room WHERE node = $1",
        );
        Ok(query.bind(self.node).fetch_all(&self.reader).await?)
    }

    /// Asks the room's owner to send everyone out. Says whether it has one.
    pub async fn close_room(&self, room: RoomId) -> Result<bool> {
        let (node, since) = self.living();
        let query =
            sqlx::query_scalar(concat!("SELECT epoch FROM rooms WHERE id = $3 AND ", is_live!()));
        let epoch = query.bind(node).bind(since).bind(room).fetch_optional(&self.reader).await?;
        let Some(epoch) = epoch else { return Ok(false) };
        self.set_listed(room, false).await?;
        self.leave_errand(room, Errand::Close(epoch)).await?;
        Ok(true)
    }

    pub async fn set_listed(&self, room: RoomId, listed: bool) -> Result<()> {
        let query = sqlx::query("UPDATE rooms SET listed = $2 WHERE id = $1");
        query.bind(room).bind(i64::from(listed)).execute(&self.writer).await?;
        Ok(())
    }

    /// The fullest first. A listed room counts only while a player is in it.
    pub async fn live_rooms(&self, only_listed: bool, most: u32) -> Result<Vec<LiveRoom>> {
        let (node, since) = self.living();
        let rows: Vec<(RoomId, String, String, String, i64, i64)> = sqlx::query_as(concat!(
            "SELECT rooms.id, info, clock, nickname, players_here, watchers FROM rooms
             JOIN versions ON versions.id = version JOIN sessions ON room = rooms.id AND player = host
             WHERE listed >= $3 AND players_here >= $3 AND ",
            is_live!(),
            " ORDER BY players_here + watchers DESC, rooms.id LIMIT $4"
        ))
        .bind(node)
        .bind(since)
        .bind(i64::from(only_listed))
        .bind(i64::from(most))
        .fetch_all(&self.reader)
        .await?;
        let mut rooms = Vec::new();
        for (id, info, clock, host, players, watchers) in rows {
            let (level, clock) = (from_json(&info)?, from_json(&clock)?);
            rooms.push(LiveRoom {
                id,
                level,
                clock,
                host,
                players: players as u32,
                watchers: watchers as u32,
            });
        }
        Ok(rooms)
    }
}

impl Lease {
    /// Whether this errand asks the present owner, not an earlier one, to close the room.
    pub fn is_closed_by(&self, errand: &Errand) -> bool {
        *errand == Errand::Close(self.epoch)
    }
}

/// Loses the stale ones among the leases. With `lock`, no room can be claimed until the commit.
/// PostgreSQL only.
pub(super) async fn fence(
    database: &mut AnyConnection,
    leases: &[Arc<Lease>],
    lock: bool,
) -> Result<()> {
    macro_rules! epochs {
        ($lock:literal) => {
            concat!("SELECT id, epoch FROM rooms WHERE id = ANY (string_to_array($1, ',')) ", $lock)
        };
    }
    let rooms: Vec<_> = leases.iter().map(|lease| lease.room.to_string()).collect();
    let query =
        sqlx::query_as(if lock { epochs!("ORDER BY id FOR NO KEY UPDATE") } else { epochs!("") });
    let epochs: Vec<(RoomId, i64)> = query.bind(rooms.join(",")).fetch_all(database).await?;
    let epochs = HashMap::<_, _>::from_iter(epochs);
    let stale = leases.iter().filter(|lease| epochs.get(&lease.room) != Some(&lease.epoch));
    stale.for_each(|lease| lease.lose(Farewell::Moved));
    Ok(())
}

pub(super) async fn leave_errand(
    database: &mut AnyConnection,
    room: RoomId,
    errand: Errand,
) -> Result<()> {
    let query = sqlx::query("INSERT INTO errands VALUES ($1, $2) ON CONFLICT DO NOTHING");
    query.bind(room).bind(to_json(&errand)).execute(database).await?;
    Ok(())
}

pub(super) async fn count_play(
    database: &mut AnyConnection,
    room: RoomId,
    version: VersionId,
) -> Result<()> {
    let query = sqlx::query("INSERT INTO plays VALUES ($1, $2) ON CONFLICT DO NOTHING");
    query.bind(room).bind(version).execute(database).await?;
    Ok(())
}
