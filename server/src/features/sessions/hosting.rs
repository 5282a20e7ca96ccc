//! Playing together: what a host may do, invites, and the lists of rooms that are being played.

use super::{Session, queries};
use crate::{
    features::{Error, ErrorKind, Result, daily},
    ids::{Invite, RoomId},
    protocol::{CloseReason, LevelInfo},
    room::{
        SEATS, host_only,
        stored::{Progress, RoomRequest},
    },
    runtime::Node,
    store::{Levels, Log, now},
};
use plansza_engine::{Clock, PlayerId, Status, reason};
use serde::Serialize;
use ts_rs::TS;
use utoipa::ToSchema;

/// How long a room that an admin has closed can't be listed.
const UNLISTED_HOURS: i64 = 24;

/// A session that is known to be its room's host.
pub struct Host(Session);

impl Host {
    pub async fn new(node: &Node, session: Session) -> Result<Self> {
        session.refuse_in_contest()?;
        match queries::hosting(&node.store, &session).await? {
            Some(_) => Ok(Self(session)),
            None => Err(ErrorKind::Forbidden.because(host_only())),
        }
    }

    pub async fn replace_invite(&self, node: &Node) -> Result<Invite> {
        let _permit = node.pool.writes.permit().await?;
        Ok(queries::replace_invite(&node.store, self.0.room).await?)
    }

    pub async fn set_listed(&self, node: &Node, listed: bool) -> Result<()> {
        if listed {
            daily::refuse_room_until_over(node, self.0.room).await?;
        }
        let _permit = node.pool.writes.permit().await?;
        let closed_before = if listed { now() - UNLISTED_HOURS * 3600 } else { i64::MAX };
        if queries::set_listed(&node.store, self.0.room, listed, closed_before).await? {
            return Ok(());
        }
        Err(ErrorKind::Conflict.because(reason!(
            "closed-by-admin",
            "an admin has closed this room, so it can't be listed for {hours} hours",
            hours = UNLISTED_HOURS
        )))
    }

    pub async fn remove_guest(&self, node: &Node, guest: PlayerId) -> Result<()> {
        let Session { room, player, .. } = self.0;
        let _permit = node.pool.writes.permit().await?;
        if guest == player || !queries::remove_guest(&node.store, room, guest).await? {
            let reason = reason!("unknown-player", "this room has no such guest");
            return Err(ErrorKind::NotFound.because(reason));
        }
        node.rooms.check_requests(room);
        Ok(())
    }
}

#[derive(Serialize, TS, ToSchema)]
pub struct Invitation {
    room: RoomId,
    level: LevelInfo,
    clock: Clock,
    /// A game that is won is over. One that is lost can be restarted by anyone in it.
    status: Status,
    /// The host's nickname.
    host: String,
    seats_taken: usize,
    seats: u8,
}

pub(super) fn unknown_invite() -> Error {
    let reason = reason!("unknown-invite", "this invite is not valid, or has been replaced");
    ErrorKind::NotFound.because(reason)
}

pub async fn invitation(node: &Node, invite: &str) -> Result<Invitation> {
    let invite = invite.parse().map_err(|_| unknown_invite())?;
    let room = queries::invited_to(&node.store, invite).await?.ok_or_else(unknown_invite)?;
    let Progress { version, clock, status, .. } =
        node.progress(room).await?.ok_or_else(unknown_invite)?;
    let level = (&node.store.summary(version).await?).into();
    let occupants = node.store.occupants(room).await?;
    Ok(Invitation {
        room,
        level,
        clock,
        status,
        seats: SEATS,
        seats_taken: occupants.len(),
        host: occupants.first().map(|host| host.nickname.to_string()).unwrap_or_default(),
    })
}

#[derive(Serialize, TS, ToSchema)]
pub struct RoomInfo {
    room: RoomId,
    level: LevelInfo,
    /// The host's nickname.
    host: String,
    host_player: PlayerId,
    clock: Clock,
    /// How many are connected.
    players: u32,
    watchers: u32,
}

/// The rooms that are loaded on any node, the fullest first.
pub async fn live_rooms(node: &Node, only_listed: bool, most: u32) -> Result<Vec<RoomInfo>> {
    let rooms = queries::live_rooms(&node.store, only_listed, most).await?;
    let rooms = rooms.into_iter().map(|room| RoomInfo {
        room: room.id,
        level: (&room.level).into(),
        host: room.host,
        host_player: room.host_player,
        clock: room.clock,
        players: room.players,
        watchers: room.watchers,
    });
    Ok(rooms.collect())
}

/// Takes a loaded room off the front page, and asks its owner to close all its connections.
pub async fn close_room(node: &Node, room: &str) -> Result<RoomId> {
    let unknown = || ErrorKind::NotFound.because(CloseReason::UnknownRoom.reason());
    let room = room.parse().map_err(|_| unknown())?;
    let epoch = queries::live_epoch(&node.store, room).await?.ok_or_else(unknown)?;
    queries::mark_closed(&node.store, room).await?;
    node.store.add_request(room, RoomRequest::Close(epoch)).await?;
    node.rooms.check_requests(room);
    Ok(room)
}

pub async fn host_of(node: &Node, room: &str) -> Result<PlayerId> {
    let unknown = || ErrorKind::NotFound.because(CloseReason::UnknownRoom.reason());
    queries::host_of(&node.store, room.parse().map_err(|_| unknown())?).await?.ok_or_else(unknown)
}
