use super::Sitter;
use crate::{
    features::{self, contests::games::ContestGame},
    ids::{Invite, ProfileId, RoomId, SessionId, VersionId},
    level::{LevelSummary, Name},
    room::{SEATS, stored::RoomRequest},
    store::{
        Connection, NewRoom, Result, Store, add_request, from_json, insert_room, is_live, now,
        now_ms, read_summary,
    },
};
use plansza_engine::{Clock, PlayerId};
use uuid::Uuid;

/// A player's secret ID, and the seat that it gives him.
#[derive(Clone, Debug)]
pub struct Session {
    pub id: SessionId,
    pub room: RoomId,
    pub player: PlayerId,
    pub nickname: String,
    pub profile: Option<ProfileId>,
    pub banned: bool,
    pub contest: Option<ContestGame>,
}

/// What only the host may know or change.
pub struct Hosting {
    pub invite: Invite,
    pub listed: bool,
}

pub enum Seating {
    Seated(SessionId, RoomId),
    Full,
    UnknownInvite,
}

async fn add_seat(
    database: &mut Connection,
    room: RoomId,
    player: PlayerId,
    sitter: &Sitter,
) -> Result<SessionId> {
    let (id, player) = (SessionId(Uuid::new_v4()), i64::from(player.0));
    let (profile, nickname) = match sitter {
        Sitter::Entrant(admission) => (Some(admission.profile), ""),
        Sitter::Profile(profile) => (Some(*profile), ""),
        Sitter::Named(nickname) => (None, nickname.as_str()),
    };
    let seat = sqlx::query(
        "INSERT INTO seats (room, player, profile, nickname, joined) VALUES ($1, $2, $3, $4, $5)",
    );
    let seat = seat.bind(room).bind(player).bind(profile).bind(nickname).bind(now_ms());
    seat.execute(&mut *database).await?;
    let session = sqlx::query("INSERT INTO sessions VALUES ($1, $2, $3, '')");
    session.bind(id).bind(room).bind(player).execute(database).await?;
    Ok(id)
}

pub async fn session(store: &Store, id: SessionId) -> Result<Option<Session>> {
    type Row = (RoomId, i64, String, Option<ProfileId>, i64, Option<String>, Option<i64>);
    let query = sqlx::query_as(
        "SELECT room, player, named_seats.nickname, profile, banned, contest, number
         FROM sessions JOIN named_seats USING (room, player) LEFT JOIN contest_games USING (room)
         WHERE id = $1",
    );
    let row: Option<Row> = query.bind(id).fetch_optional(&store.reader).await?;
    Ok(row.map(|(room, player, nickname, profile, banned, code, number)| Session {
        id,
        room,
        player: PlayerId(player as u32),
        nickname,
        profile,
        banned: banned == 1,
        contest: code.zip(number).map(|(code, number)| ContestGame { code, number }),
    }))
}

/// Nothing, unless the session is its room's host.
pub async fn hosting(store: &Store, session: &Session) -> Result<Option<Hosting>> {
    let query = sqlx::query_as("SELECT invite, listed FROM rooms WHERE id = $1 AND host = $2");
    let query = query.bind(session.room).bind(i64::from(session.player.0));
    let row: Option<(Invite, i64)> = query.fetch_optional(&store.reader).await?;
    Ok(row.map(|(invite, listed)| Hosting { invite, listed: listed == 1 }))
}

pub(super) async fn seat_guest(store: &Store, invite: Invite, sitter: &Sitter) -> Result<Seating> {
    let mut transaction = store.begin().await?;
    // The update also locks the room, so two guests can't both take its last seat.
    let query = sqlx::query_as(
        "UPDATE rooms SET last_player = last_player + 1, touched = $2 WHERE invite = $1 RETURNING id, last_player",
    );
    let rooms: Vec<(RoomId, i64)> =
        query.bind(invite).bind(now()).fetch_all(&mut *transaction).await?;
    let Some(&(room, player)) = rooms.first() else { return Ok(Seating::UnknownInvite) };

    let query = sqlx::query_scalar("SELECT count(*) FROM sessions WHERE room = $1");
    let taken: i64 = query.bind(room).fetch_one(&mut *transaction).await?;
    if taken >= i64::from(SEATS) {
        return Ok(Seating::Full);
    }
    let player = PlayerId(player as u32);
    let session = add_seat(&mut transaction, room, player, sitter).await?;
    add_request(&mut transaction, room, RoomRequest::Seat(player, String::new())).await?;
    transaction.commit().await?;
    Ok(Seating::Seated(session, room))
}

pub async fn invited_to(store: &Store, invite: Invite) -> Result<Option<RoomId>> {
    let query = sqlx::query_scalar("SELECT id FROM rooms WHERE invite = $1");
    Ok(query.bind(invite).fetch_optional(&store.reader).await?)
}

pub async fn replace_invite(store: &Store, room: RoomId) -> Result<Invite> {
    let invite = Invite(Uuid::new_v4());
    let query = sqlx::query("UPDATE rooms SET invite = $2 WHERE id = $1");
    query.bind(room).bind(invite).execute(&store.writer).await?;
    Ok(invite)
}

/// Says whether there was such a player.
pub async fn remove_guest(store: &Store, room: RoomId, player: PlayerId) -> Result<bool> {
    let mut transaction = store.begin().await?;
    let Some(id) = end_session(&mut transaction, room, player).await? else { return Ok(false) };
    let query = sqlx::query("INSERT INTO removed_sessions VALUES ($1, $2)");
    query.bind(id).bind(room).execute(&mut *transaction).await?;
    add_request(&mut transaction, room, RoomRequest::Remove(player)).await?;
    transaction.commit().await?;
    Ok(true)
}

pub async fn was_removed(store: &Store, id: SessionId) -> Result<bool> {
    let query = sqlx::query("SELECT 1 FROM removed_sessions WHERE id = $1");
    Ok(query.bind(id).fetch_optional(&store.reader).await?.is_some())
}

pub async fn leave(store: &Store, &Session { room, player, .. }: &Session) -> Result<()> {
    let mut transaction = store.begin().await?;
    if end_session(&mut transaction, room, player).await?.is_some() {
        add_request(&mut transaction, room, RoomRequest::Leave(player)).await?;
    }
    transaction.commit().await
}

/// Deletes a player's session and gives its ID. The player who has been there longest is then the
/// host. If nobody is left, the invite stops working.
pub async fn end_session(
    database: &mut Connection,
    room: RoomId,
    player: PlayerId,
) -> Result<Option<SessionId>> {
    // The update locks the room, so that nobody joins or leaves meanwhile.
    let query = sqlx::query("UPDATE rooms SET touched = $2 WHERE id = $1");
    query.bind(room).bind(now()).execute(&mut *database).await?;
    let query =
        sqlx::query_scalar("DELETE FROM sessions WHERE room = $1 AND player = $2 RETURNING id");
    let mut ended: Vec<SessionId> =
        query.bind(room).bind(i64::from(player.0)).fetch_all(&mut *database).await?;

    let query =
        sqlx::query_scalar("SELECT player FROM sessions WHERE room = $1 ORDER BY player LIMIT 1");
    let host: Option<i64> = query.bind(room).fetch_optional(&mut *database).await?;
    let update = match host {
        Some(host) => sqlx::query("UPDATE rooms SET host = $2 WHERE id = $1").bind(room).bind(host),
        None => sqlx::query("UPDATE rooms SET invite = $2, listed = 0 WHERE id = $1")
            .bind(room)
            .bind(Invite(Uuid::new_v4())),
    };
    update.execute(database).await?;
    Ok(ended.pop())
}

/// The published levels that have this name, in any pack.
pub async fn published_as(store: &Store, name: &Name) -> Result<Vec<(VersionId, LevelSummary)>> {
    let query = sqlx::query_as(
        "SELECT id, info FROM levels JOIN versions ON id = version
         WHERE levels.key = $1 AND retired = 0 ORDER BY by_admin, levels.pack LIMIT 100",
    );
    let rows: Vec<(VersionId, String)> = query.bind(name.key()).fetch_all(&store.reader).await?;
    rows.into_iter().map(|(version, info)| Ok((version, read_summary(&info)?))).collect()
}

/// Stores a new room, and its host's session.
pub(super) async fn create_room(
    store: &Store,
    room: &NewRoom<'_>,
    host: &Sitter,
) -> features::Result<SessionId> {
    let mut transaction = store.begin().await?;
    insert_room(&mut transaction, room).await?;
    let session = add_seat(&mut transaction, room.id, room.host, host).await?;
    if let Sitter::Entrant(admission) = host {
        admission.add_game(&mut transaction, room.id).await?;
    }
    transaction.commit().await?;
    Ok(session)
}

/// Says whether it was done. It is not, if an admin has closed the room since `closed_before`.
pub async fn set_listed(
    store: &Store,
    room: RoomId,
    listed: bool,
    closed_before: i64,
) -> Result<bool> {
    let query = sqlx::query("UPDATE rooms SET listed = $2 WHERE id = $1 AND closed < $3");
    let query = query.bind(room).bind(i64::from(listed)).bind(closed_before);
    Ok(query.execute(&store.writer).await?.rows_affected() == 1)
}

pub async fn host_of(store: &Store, room: RoomId) -> Result<Option<PlayerId>> {
    let query = sqlx::query_scalar("SELECT host FROM rooms WHERE id = $1");
    let host: Option<i64> = query.bind(room).fetch_optional(&store.reader).await?;
    Ok(host.map(|host| PlayerId(host as u32)))
}

pub async fn mark_closed(store: &Store, room: RoomId) -> Result<()> {
    let query = sqlx::query("UPDATE rooms SET listed = 0, closed = $2 WHERE id = $1");
    query.bind(room).bind(now()).execute(&store.writer).await?;
    Ok(())
}

/// The room's epoch, if it is loaded on a living node.
pub async fn live_epoch(store: &Store, room: RoomId) -> Result<Option<i64>> {
    let (node, since) = store.living();
    let query =
        sqlx::query_scalar(concat!("SELECT epoch FROM rooms WHERE id = $3 AND ", is_live!()));
    Ok(query.bind(node).bind(since).bind(room).fetch_optional(&store.reader).await?)
}

/// A room that is loaded on a living node.
pub struct LiveRoom {
    pub id: RoomId,
    pub level: LevelSummary,
    pub clock: Clock,
    pub host: String,
    pub host_player: PlayerId,
    pub players: u32,
    pub watchers: u32,
}

/// The fullest first. A listed room counts only while a player is in it.
pub async fn live_rooms(store: &Store, only_listed: bool, most: u32) -> Result<Vec<LiveRoom>> {
    let (node, since) = store.living();
    let rows: Vec<(RoomId, String, String, String, i64, i64, i64)> = sqlx::query_as(concat!(
        "SELECT rooms.id, info, clock, nickname, host, players_here, watchers FROM rooms
         JOIN versions ON versions.id = version JOIN named_seats ON room = rooms.id AND player = host
         WHERE EXISTS (SELECT 1 FROM sessions WHERE room = rooms.id) AND listed >= $3 AND players_here >= $3 AND ",
        is_live!(),
        " ORDER BY players_here + watchers DESC, rooms.id LIMIT $4"
    ))
    .bind(node)
    .bind(since)
    .bind(i64::from(only_listed))
    .bind(i64::from(most))
    .fetch_all(&store.browsing)
    .await?;
    let mut rooms = Vec::new();
    for (id, info, clock, host, host_player, players, watchers) in rows {
        let (level, clock) = (read_summary(&info)?, from_json(&clock)?);
        let (players, watchers) = (players as u32, watchers as u32);
        rooms.push(LiveRoom {
            id,
            level,
            clock,
            host,
            host_player: PlayerId(host_player as u32),
            players,
            watchers,
        });
    }
    Ok(rooms)
}
