//! Who may sit in which room. The room hears of each change through an errand.

use super::{Errand, Result, Store, from_json, rooms::leave_errand};
use crate::{
    ids::{Invite, RoomId, SessionId},
    library::LevelInfo,
    table::SEATS,
};
use plansza_engine::PlayerId;
use sqlx::AnyConnection;
use uuid::Uuid;

#[derive(Clone, Debug)]
pub struct Session {
    pub id: SessionId,
    pub room: RoomId,
    pub player: PlayerId,
    pub nickname: String,
}

/// What only the host may know or change.
pub struct Hosting {
    pub invite: Invite,
    pub listed: bool,
}

pub enum Seating {
    Seated(Session),
    Full,
    UnknownInvite,
}

impl Session {
    pub fn new(room: RoomId, player: PlayerId, nickname: String) -> Self {
        Self { id: SessionId(Uuid::new_v4()), room, player, nickname }
    }

    pub(super) async fn insert(&self, database: &mut AnyConnection) -> Result<()> {
        let query = sqlx::query("INSERT INTO sessions VALUES ($1, $2, $3, $4)")
            .bind(self.id)
            .bind(self.room);
        query.bind(i64::from(self.player.0)).bind(&self.nickname).execute(database).await?;
        Ok(())
    }
}

impl Store {
    pub async fn session(&self, id: SessionId) -> Result<Option<Session>> {
        let query = sqlx::query_as("SELECT room, player, nickname FROM sessions WHERE id = $1");
        let row: Option<(RoomId, i64, String)> =
            query.bind(id).fetch_optional(&self.reader).await?;
        Ok(row.map(|(room, player, nickname)| Session {
            id,
            room,
            player: PlayerId(player as u32),
            nickname,
        }))
    }

    /// Nothing, unless the session is its room's host.
    pub async fn hosting(&self, session: &Session) -> Result<Option<Hosting>> {
        let query = sqlx::query_as("SELECT invite, listed FROM rooms WHERE id = $1 AND host = $2");
        let query = query.bind(session.room).bind(i64::from(session.player.0));
        let row: Option<(Invite, i64)> = query.fetch_optional(&self.reader).await?;
        Ok(row.map(|(invite, listed)| Hosting { invite, listed: listed == 1 }))
    }

    pub async fn seat_guest(&self, invite: Invite, nickname: String) -> Result<Seating> {
        let mut transaction = self.begin().await?;
        // The update also locks the room, so two guests can't both take its last seat.
        let query = sqlx::query_as(
            "UPDATE rooms SET last_player = last_player + 1, touched = $2 WHERE invite = $1 RETURNING id, last_player",
        );
        let rooms: Vec<(RoomId, i64)> =
            query.bind(invite).bind(super::now()).fetch_all(&mut *transaction).await?;
        let Some(&(room, player)) = rooms.first() else { return Ok(Seating::UnknownInvite) };

        let query = sqlx::query_scalar("SELECT count(*) FROM sessions WHERE room = $1");
        let taken: i64 = query.bind(room).fetch_one(&mut *transaction).await?;
        if taken >= i64::from(SEATS) {
            return Ok(Seating::Full);
        }
        let session = Session::new(room, PlayerId(player as u32), nickname);
        session.insert(&mut transaction).await?;
        leave_errand(
            &mut transaction,
            room,
            Errand::Seat(session.player, session.nickname.clone()),
        )
        .await?;
        transaction.commit().await?;
        Ok(Seating::Seated(session))
    }

    /// Of everyone who has a seat, the host's first.
    pub async fn nicknames(&self, room: RoomId) -> Result<Vec<String>> {
        let query =
            sqlx::query_scalar("SELECT nickname FROM sessions WHERE room = $1 ORDER BY player");
        Ok(query.bind(room).fetch_all(&self.reader).await?)
    }

    /// The room that an invite leads to, and the level being played there.
    pub async fn invited_to(&self, invite: Invite) -> Result<Option<(RoomId, LevelInfo)>> {
        let query = sqlx::query_as(
            "SELECT rooms.id, info FROM rooms JOIN versions ON versions.id = version WHERE invite = $1",
        );
        let row: Option<(RoomId, String)> = query.bind(invite).fetch_optional(&self.reader).await?;
        row.map(|(room, info)| Ok((room, from_json(&info)?))).transpose()
    }

    pub async fn replace_invite(&self, room: RoomId) -> Result<Invite> {
        let invite = Invite(Uuid::new_v4());
        let query = sqlx::query("UPDATE rooms SET invite = $2 WHERE id = $1");
        query.bind(room).bind(invite).execute(&self.writer).await?;
        Ok(invite)
    }

    /// Says whether there was such a player.
    pub async fn remove_guest(&self, room: RoomId, player: PlayerId) -> Result<bool> {
        let mut transaction = self.begin().await?;
        let query = sqlx::query("DELETE FROM sessions WHERE room = $1 AND player = $2");
        if query
            .bind(room)
            .bind(i64::from(player.0))
            .execute(&mut *transaction)
            .await?
            .rows_affected()
            == 0
        {
            return Ok(false);
        }
        leave_errand(&mut transaction, room, Errand::Remove(player)).await?;
        transaction.commit().await?;
        Ok(true)
    }
}
