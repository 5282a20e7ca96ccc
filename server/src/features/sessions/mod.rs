//! Sessions: starting a game, joining one, and finding one again.

pub mod hosting;
mod queries;
pub mod saves;
#[cfg(test)]
mod tests;

pub use queries::Session;

use super::{
    Error, ErrorKind, Result,
    catalogue::LevelRef,
    drafts,
    results::{self, Finished},
};
use crate::{
    games::{GameKind, with_game},
    ids::{Invite, RoomId, SessionId},
    level::{Chain, LevelSummary, visible},
    protocol::{CloseReason, LevelInfo},
    resources::Use,
    room::{
        SEATS,
        stored::{Entry, Input, Progress, Seat},
    },
    runtime::{Effort, Node},
    store::{Bundle, Levels, NewRoom, RoomRow},
};
use hosting::unknown_invite;
use plansza_engine::{Clock, Game, PlayerId, Status, reason};
use queries::Seating;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;
use uuid::Uuid;

const NICKNAME_CHARACTERS: usize = 40;
/// What the rows of a new room take in the database, and those of a guest.
const ROOM_BYTES: usize = 2 << 10;
const SESSION_BYTES: usize = 1 << 10;

/// Give one of `level`, `draft` and `invite`.
#[derive(Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub struct NewSession {
    /// Starts a game on this published level.
    level: Option<String>,
    /// The level's pack; `default` if left out.
    pack: Option<String>,
    /// Starts a game on this draft.
    draft: Option<String>,
    /// Joins the game that this invite is to.
    invite: Option<String>,
    /// At most 40 characters.
    nickname: Option<String>,
    clock: Option<Clock>,
}

#[derive(Serialize, TS, ToSchema)]
pub struct Seated {
    id: SessionId,
    room: RoomId,
    invite: Invite,
}

/// It comes back without its invisible characters.
fn checked_nickname(text: &str) -> Result<String> {
    let nickname = visible(text);
    if nickname.chars().count() > NICKNAME_CHARACTERS || text.trim().contains(char::is_control) {
        return Err(reason!(
            "bad-nickname",
            "a nickname is at most {most} printable characters",
            most = NICKNAME_CHARACTERS
        )
        .into());
    }
    Ok(nickname)
}

/// Starts a game, or joins one.
pub async fn create(node: &Node, wanted: NewSession) -> Result<Seated> {
    let nickname = checked_nickname(&wanted.nickname.unwrap_or_default())?;
    let chain = match (wanted.level, wanted.draft, wanted.invite) {
        (Some(level), None, None) => {
            LevelRef::new(wanted.pack.as_deref(), &level)?.chain(node).await?
        }
        (None, Some(draft), None) => drafts::play(node, &draft).await?,
        (None, None, Some(invite)) => return join(node, &invite, nickname).await,
        _ => return Err(reason!("bad-start", "give one of level, draft and invite").into()),
    };
    let game = node.store.summary(chain.first().version).await?.game;
    let (host, clock) =
        (Seat::new(PlayerId::HOST, nickname.into()), wanted.clock.unwrap_or_default());
    with_game!(game, G => {
        let entry = Entry::<G>::first(chain.first(), clock, host, node.draw_luck());
        create_room(node, game, &chain, entry).await
    })
}

/// Stores a new room. Its host is the one player in `entry`.
async fn create_room<G: Game>(
    node: &Node,
    game: GameKind,
    chain: &Chain,
    entry: Entry<G>,
) -> Result<Seated> {
    let (id, invite, seat) = (RoomId(Uuid::new_v4()), Invite(Uuid::new_v4()), &entry.seats[0]);
    let host = Session::new(id, seat.player, seat.nickname.to_string());
    let (clock, restored) = (entry.opening.clock, entry.resumed.is_some());
    let effort =
        entry.resumed.as_ref().map_or(Effort::Quick, |it| Effort::for_file(it.get().len()));
    let pack = || Bundle::new(id, 1, &[&Input::Enter(Box::new(entry)).json()]);
    let entry = node.pool.requests.run(effort, pack).await?;
    node.resources.storage.spend(ROOM_BYTES + entry.inputs.len(), Use::bulk_if(restored))?;
    let _permit = node.pool.writes.permit().await?;
    let room = NewRoom { id, chain, game, clock, invite, host: host.player, entry, restored };
    queries::create_room(&node.store, &room, &host).await?;
    Ok(Seated { id: host.id, room: id, invite })
}

async fn join(node: &Node, invite: &str, nickname: String) -> Result<Seated> {
    let invite = invite.parse().map_err(|_| unknown_invite())?;
    node.resources.storage.spend(SESSION_BYTES, Use::Play)?;
    let _permit = node.pool.writes.permit().await?;
    match queries::seat_guest(&node.store, invite, nickname).await? {
        Seating::Seated(Session { id, room, .. }) => {
            node.rooms.check_requests(room);
            Ok(Seated { id, room, invite })
        }
        Seating::UnknownInvite => Err(unknown_invite()),
        Seating::Full => Err(ErrorKind::Conflict.because(reason!(
            "room-full",
            "all {seats} seats are taken",
            seats = SEATS
        ))),
    }
}

pub async fn find(node: &Node, id: &str) -> Result<Session> {
    look_up(node, id).await?.map_err(|why| ErrorKind::NotFound.because(why.reason()))
}

/// The session with this ID, or why there is none.
pub async fn look_up(node: &Node, id: &str) -> Result<std::result::Result<Session, CloseReason>> {
    let Ok(id) = id.parse() else { return Ok(Err(CloseReason::UnknownSession)) };
    Ok(match queries::session(&node.store, id).await? {
        Some(session) => Ok(session),
        None if queries::was_removed(&node.store, id).await? => Err(CloseReason::RemovedEarlier),
        None => Err(CloseReason::UnknownSession),
    })
}

/// The player leaves for good. His replays and results stay.
pub async fn leave(node: &Node, session: &Session) -> Result<()> {
    let _permit = node.pool.writes.permit().await?;
    queries::leave(&node.store, session).await?;
    node.rooms.check_requests(session.room);
    Ok(())
}

pub fn unknown_session() -> Error {
    ErrorKind::NotFound.because(CloseReason::UnknownSession.reason())
}

async fn room_of(node: &Node, session: &Session) -> Result<RoomRow> {
    node.store.room(session.room).await?.ok_or_else(unknown_session)
}

#[derive(Serialize, TS, ToSchema)]
pub struct SessionInfo {
    id: SessionId,
    room: RoomId,
    game: GameKind,
    clock: Clock,
    /// The name of the level being played.
    level: String,
    pack: Option<String>,
    about: LevelInfo,
    turn: u32,
    status: Status,
    practice: bool,
    player: PlayerId,
    nickname: String,
    host: bool,
    /// Null for a guest.
    invite: Option<Invite>,
    /// The host has put the room on the front page. False for a guest.
    listed: bool,
    /// The room's latest 200 ended attempts, the oldest first.
    finished: Vec<Finished>,
}

/// The idea of a level. Each text is null if the level has none.
#[derive(Serialize, TS, ToSchema)]
pub struct Spoiler {
    spoiler: Option<String>,
    spoiler_pl: Option<String>,
}

/// Of the level being played. Reading it does not make the attempt practice.
pub async fn spoiler(node: &Node, session: &Session) -> Result<Spoiler> {
    let progress = node.progress(session.room).await?.ok_or_else(unknown_session)?;
    let LevelSummary { spoiler, spoiler_pl, .. } = node.store.summary(progress.version).await?;
    Ok(Spoiler { spoiler, spoiler_pl })
}

pub async fn describe(node: &Node, session: Session) -> Result<SessionInfo> {
    let Progress { version, clock, turn, status, practice, .. } =
        node.progress(session.room).await?.ok_or_else(unknown_session)?;
    let about = LevelInfo::from(&node.store.summary(version).await?);
    let hosting = queries::hosting(&node.store, &session).await?;
    Ok(SessionInfo {
        id: session.id,
        room: session.room,
        game: about.game,
        clock,
        level: about.name.clone(),
        pack: about.pack.clone(),
        about,
        turn,
        status,
        practice,
        player: session.player,
        nickname: session.nickname,
        host: hosting.is_some(),
        invite: hosting.as_ref().map(|hosting| hosting.invite),
        listed: hosting.is_some_and(|hosting| hosting.listed),
        finished: results::finished_in(node, session.room, session.player).await?,
    })
}
