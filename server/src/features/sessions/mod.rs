//! Sessions: starting a game, joining one, and finding one again.

mod competing;
pub mod hosting;
mod queries;
pub mod saves;
#[cfg(test)]
mod tests;
mod year;

pub use queries::{Session, end_session};
pub use year::NewYear;

use super::{
    Error, ErrorKind, Result,
    catalogue::LevelRef,
    contests::games::{Admission, ContestGame},
    daily, drafts,
    profiles::{self, Profile},
    results::{self, Finished},
};
use crate::{
    games::{GameKind, with_game},
    ids::{Invite, ProfileId, RoomId, SessionId},
    level::{Chain, LevelSummary},
    protocol::{CloseReason, LevelInfo},
    resources::Use,
    room::{
        SEATS,
        stored::{Entry, Input, Progress, Seat, Terms},
    },
    runtime::{Effort, Node},
    store::{Bundle, Levels, NewRoom, RoomRow, delete_room},
};
use hosting::unknown_invite;
use plansza_engine::{Clock, Game, PlayerId, Status, reason};
use queries::Seating;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use ts_rs::TS;
use utoipa::ToSchema;
use uuid::Uuid;

/// What the rows of a new room take in the database, and those of a guest.
const ROOM_BYTES: usize = 2 << 10;
const SESSION_BYTES: usize = 1 << 10;

/// Give one of `level`, `draft`, `year` and `invite`.
#[derive(Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub struct NewSession {
    /// Starts a game on this published level.
    level: Option<String>,
    /// The level's pack; `default` if left out.
    pack: Option<String>,
    /// Starts a game on this draft.
    draft: Option<String>,
    /// Starts a year in the wild, on new land.
    year: Option<NewYear>,
    /// Joins the game that this invite is to.
    invite: Option<String>,
    /// At most 40 characters. With a profile, it becomes the profile's.
    nickname: Option<String>,
    clock: Option<Clock>,
    /// Decides all that is left to chance, as in `plansza run`. The game is then practice.
    seed: Option<u64>,
    /// The code of a contest that the profile has entered. `level` or `number` names its level.
    pub contest: Option<String>,
    /// Of a contest's level, from 1.
    number: Option<usize>,
    /// In a contest, gives his unfinished game of the level, if he has one.
    resume: Option<bool>,
}

#[derive(Serialize, TS, ToSchema)]
pub struct Seated {
    id: SessionId,
    room: RoomId,
    /// Missing in a contest.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    invite: Option<Invite>,
}

/// Who takes a new seat.
#[derive(Clone)]
enum Sitter {
    Entrant(Arc<Admission>),
    Profile(ProfileId),
    /// Someone without a profile.
    Named(String),
}

impl Sitter {
    /// A profile has one nickname, so giving another renames it.
    async fn new(node: &Node, profile: Option<&Profile>, nickname: &str) -> Result<Self> {
        let nickname = profiles::checked_nickname(nickname)?;
        let Some(profile) = profile else { return Ok(Self::Named(nickname)) };
        if !nickname.is_empty() && nickname != profile.nickname {
            profiles::rename(node, profile.id, &nickname).await?;
        }
        Ok(Self::Profile(profile.id))
    }
}

/// Starts a game, or joins one.
pub async fn create(node: &Node, wanted: NewSession, profile: Option<&Profile>) -> Result<Seated> {
    if let Some(code) = &wanted.contest {
        return competing::create(node, code, &wanted, profile).await;
    }
    let sitter = Sitter::new(node, profile, &wanted.nickname.unwrap_or_default()).await?;
    let chain = match (wanted.level, wanted.draft, wanted.year, wanted.invite) {
        (Some(level), None, None, None) => {
            LevelRef::new(wanted.pack.as_deref(), &level)?.chain(node).await?
        }
        (None, Some(draft), None, None) => drafts::play(node, &draft).await?,
        (None, None, Some(year), None) => year::chain(node, year).await?,
        (None, None, None, Some(invite)) => return join(node, &invite, sitter).await,
        _ => return Err(reason!("bad-start", "give one of level, draft, year and invite").into()),
    };
    let level = node.store.summary(chain.first().version).await?;
    let no_hints = daily::is_closed_to(node, &level, profile.map(|profile| profile.id)).await?;
    let terms = Terms { no_hints, ..wanted.seed.map(Terms::repeatable).unwrap_or_default() };
    start(node, &chain, wanted.clock.unwrap_or_default(), terms, sitter).await
}

async fn start(
    node: &Node,
    chain: &Chain,
    clock: Clock,
    terms: Terms,
    sitter: Sitter,
) -> Result<Seated> {
    let game = node.store.summary(chain.first().version).await?.game;
    let host = Seat::new(PlayerId::HOST, "".into());
    with_game!(game, G => {
        let mut entry = Entry::<G>::first(chain.first(), clock, host, node.draw_luck());
        entry.opening.terms = terms;
        create_room(node, game, chain, entry, sitter).await
    })
}

/// Stores a new room. Its host is the one player in `entry`.
async fn create_room<G: Game>(
    node: &Node,
    game: GameKind,
    chain: &Chain,
    entry: Entry<G>,
    sitter: Sitter,
) -> Result<Seated> {
    let (id, invite, host) =
        (RoomId(Uuid::new_v4()), Invite(Uuid::new_v4()), entry.seats[0].player);
    let (clock, restored) = (entry.opening.clock, entry.resumed.is_some());
    let practice = entry.opening.terms.practice;
    let effort =
        entry.resumed.as_ref().map_or(Effort::Quick, |it| Effort::for_file(it.get().len()));
    let pack = || Bundle::new(id, 1, &[&Input::Enter(Box::new(entry)).json()]);
    let entry = node.pool.requests.run(effort, pack).await?;
    node.resources.storage.spend(ROOM_BYTES + entry.inputs.len(), Use::bulk_if(restored))?;
    let _permit = node.pool.writes.permit().await?;
    let room = NewRoom { id, chain, game, clock, invite, host, entry, restored, practice };
    let session = queries::create_room(&node.store, &room, &sitter).await?;
    let invite = (!matches!(sitter, Sitter::Entrant(_))).then_some(invite);
    Ok(Seated { id: session, room: id, invite })
}

async fn join(node: &Node, invite: &str, sitter: Sitter) -> Result<Seated> {
    let invite = invite.parse().map_err(|_| unknown_invite())?;
    node.resources.storage.spend(SESSION_BYTES, Use::Play)?;
    let _permit = node.pool.writes.permit().await?;
    match queries::seat_guest(&node.store, invite, &sitter).await? {
        Seating::Seated(id, room) => {
            node.rooms.check_requests(room);
            Ok(Seated { id, room, invite: Some(invite) })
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
    look_up(node, id).await?.map_err(|why| match why {
        CloseReason::Banned => profiles::banned(),
        _ => ErrorKind::NotFound.because(why.reason()),
    })
}

/// The session with this ID, or why there is none.
pub async fn look_up(node: &Node, id: &str) -> Result<std::result::Result<Session, CloseReason>> {
    let Ok(id) = id.parse() else { return Ok(Err(CloseReason::UnknownSession)) };
    Ok(match queries::session(&node.store, id).await? {
        Some(Session { banned: true, .. }) => Err(CloseReason::Banned),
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

/// Deletes a game with its sessions, replays and records, even while it is being played.
pub async fn delete_game(node: &Node, room: &str) -> Result<()> {
    let unknown = || ErrorKind::NotFound.because(CloseReason::UnknownRoom.reason());
    let room = room.parse().map_err(|_| unknown())?;
    node.store.room(room).await?.ok_or_else(unknown)?;
    let mut transaction = node.store.begin_on_records().await?;
    delete_room(&mut transaction, room).await?;
    transaction.commit().await?;
    node.rooms.forget_deleted(room);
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
    owner: SeatOwner,
    host: bool,
    /// Null for a guest, and in a contest.
    invite: Option<Invite>,
    /// The host has put the room on the front page. False for a guest.
    listed: bool,
    /// The room's latest 200 ended attempts, the oldest first.
    finished: Vec<Finished>,
    contest: Option<ContestGame>,
}

/// The idea of a level. Each text is null if the level has none.
#[derive(Serialize, TS, ToSchema)]
pub struct Spoiler {
    spoiler: Option<String>,
    spoiler_pl: Option<String>,
}

/// Of the level being played. Reading it does not make the attempt practice.
pub async fn spoiler(node: &Node, session: &Session) -> Result<Spoiler> {
    session.refuse_in_contest()?;
    let progress = node.progress(session.room).await?.ok_or_else(unknown_session)?;
    let LevelSummary { spoiler, spoiler_pl, .. } = node.store.summary(progress.version).await?;
    Ok(Spoiler { spoiler, spoiler_pl })
}

/// Whose profile a seat belongs to, as the one who asks may know it.
#[derive(Serialize, TS, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum SeatOwner {
    You,
    Another,
    Nobody,
}

pub async fn describe(
    node: &Node,
    session: Session,
    viewer: Option<ProfileId>,
) -> Result<SessionInfo> {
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
        owner: match session.profile {
            None => SeatOwner::Nobody,
            owner if owner == viewer => SeatOwner::You,
            Some(_) => SeatOwner::Another,
        },
        host: hosting.is_some(),
        invite: hosting
            .as_ref()
            .filter(|_| session.contest.is_none())
            .map(|hosting| hosting.invite),
        listed: hosting.is_some_and(|hosting| hosting.listed),
        finished: results::finished_in(node, session.room, session.player).await?,
        contest: session.contest,
    })
}
