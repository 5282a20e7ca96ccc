//! Starting a game, joining one, and finding one again.

use super::{
    Site,
    body::Body,
    drafts::find_draft,
    error::{Answer, HttpError},
    guard::Caller,
    hosting::unknown_invite,
    levels::{Wanted, shelf},
};
use crate::{
    app::App,
    games::{GameKind, with_game},
    ids::{Invite, ReplayId, RoomId, SessionId},
    library::LevelInfo,
    protocol::Farewell,
    room,
    store::{NewChain, NewRoom, RoomRow, Seating, Session},
    table::{Entry, Input, Opening, SEATS, Seat},
};
use axum::{
    Json,
    extract::{FromRequestParts, Path, State},
    http::{StatusCode, request::Parts},
};
use plansza_engine::{Clock, Game, PlayerId, Reason, Status, reason};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

const NICKNAME_CHARACTERS: usize = 40;
const FINISHED_SHOWN: u32 = 200;

/// Give one of `level`, `draft` and `invite`.
#[derive(Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub(super) struct NewSession {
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
pub(super) struct Seated {
    id: SessionId,
    room: RoomId,
    invite: Invite,
}

pub(super) type Created = (StatusCode, Json<Seated>);

fn created(session: &Session, invite: Invite) -> Created {
    (StatusCode::CREATED, Json(Seated { id: session.id, room: session.room, invite }))
}

pub(super) fn checked_nickname(text: &str) -> Result<String, Reason> {
    if text.trim().chars().count() > NICKNAME_CHARACTERS || text.trim().contains(char::is_control) {
        return Err(reason!(
            "bad-nickname",
            "a nickname is at most {most} printable characters",
            most = NICKNAME_CHARACTERS
        ));
    }
    Ok(text.trim().into())
}

/// Start a game, or join one
#[utoipa::path(post, path = "/api/sessions", tag = "sessions", request_body = NewSession,
    responses((status = CREATED, description = "The new seat", body = Seated)))]
pub(super) async fn create_session(
    State(site): State<Site>,
    caller: Caller,
    Body(wish): Body<NewSession>,
) -> Answer<Created> {
    site.guard.sessions.take(caller)?;
    let (app, nickname) = (&site.app, checked_nickname(&wish.nickname.unwrap_or_default())?);
    let chain = match (wish.level, wish.draft, wish.invite) {
        (Some(level), None, None) => {
            let wanted = Wanted::new(wish.pack.as_deref(), &level)?;
            let links =
                shelf(app, &wanted.pack).await?.links(wanted.name.key(), |version| *version);
            if links.is_empty() {
                return Err(wanted.unknown());
            }
            NewChain::new(links, Vec::new())
        }
        (None, Some(draft), None) => {
            let (id, chain) = find_draft(app, &draft).await?;
            app.store.touch_draft(id).await?;
            chain
        }
        (None, None, Some(invite)) => return join(app, &invite, nickname).await,
        _ => return Err(reason!("bad-start", "give one of level, draft and invite").into()),
    };
    let game = app.store.level_info(chain.first().version).await?.game;
    let seats = vec![Seat::new(PlayerId::HOST, nickname.into())];
    with_game!(game, G => {
        let entry = Entry::<G>::new(Opening::new(chain.first(), wish.clock.unwrap_or_default()), seats);
        open_room(app, game, &chain, entry).await
    })
}

/// Stores a new room, whose host is the one whom `entry` seats.
pub(super) async fn open_room<G: Game>(
    app: &App,
    game: GameKind,
    chain: &NewChain,
    entry: Entry<G>,
) -> Answer<Created> {
    let (invite, seat) = (Invite(Uuid::new_v4()), &entry.seats[0]);
    let host = Session::new(RoomId(Uuid::new_v4()), seat.player, seat.nickname.to_string());
    let (clock, restored) = (entry.opening.clock, entry.resumed.is_some());
    let entry = app.pool.requests.run_if(restored, || Input::Enter(Box::new(entry)).json()).await;
    app.store
        .create_room(NewRoom { chain, game, clock, invite, host: &host, entry, restored })
        .await?;
    Ok(created(&host, invite))
}

async fn join(app: &App, invite: &str, nickname: String) -> Answer<Created> {
    let invite = invite.parse().map_err(|_| unknown_invite())?;
    match app.store.seat_guest(invite, nickname).await? {
        Seating::Seated(session) => {
            app.rooms.nudge(session.room);
            Ok(created(&session, invite))
        }
        Seating::UnknownInvite => Err(unknown_invite()),
        Seating::Full => Err(HttpError::new(
            StatusCode::CONFLICT,
            reason!("room-full", "all {seats} seats are taken", seats = SEATS),
        )),
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct OfSession {
    /// The session's ID.
    #[param(value_type = SessionId)]
    id: String,
}

/// The session that a route's `{id}` names.
impl FromRequestParts<Site> for Session {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Answer<Self> {
        let Path(OfSession { id }) =
            Path::from_request_parts(request, site).await.map_err(|_| unknown_session())?;
        site.app
            .store
            .session(id.parse().map_err(|_| unknown_session())?)
            .await?
            .ok_or_else(unknown_session)
    }
}

fn unknown_session() -> HttpError {
    HttpError::not_found(Farewell::UnknownSession.reason())
}

pub(super) async fn room_of(app: &App, session: &Session) -> Answer<RoomRow> {
    app.store.room(session.room).await?.ok_or_else(unknown_session)
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct SessionInfo {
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

#[derive(Serialize, TS, ToSchema)]
pub(super) struct Finished {
    replay: ReplayId,
    level: LevelInfo,
    status: Status,
    turns: i64,
    points: Option<i64>,
    ranked: bool,
}

/// A session, and how its game stands
#[utoipa::path(get, path = "/api/sessions/{id}", tag = "sessions", params(OfSession),
    responses((status = OK, description = "The session", body = SessionInfo)))]
pub(super) async fn read_session(
    State(Site { app, .. }): State<Site>,
    session: Session,
) -> Answer<Json<SessionInfo>> {
    let row = room_of(&app, &session).await?;
    let (about, clock, turn, status, practice) = with_game!(row.game, G => {
        let table = room::read::<G>(&app, &row).await?;
        (table.level().info.clone(), table.opening().clock, table.game().turn(), table.status(), table.is_practice())
    });
    let hosting = app.store.hosting(&session).await?;
    let finished =
        app.store.replays_of(row.id, FINISHED_SHOWN).await?.into_iter().map(|(replay, level)| {
            Finished {
                replay: replay.id,
                level,
                status: replay.status(),
                turns: replay.turns,
                points: replay.points,
                ranked: replay.is_ranked(),
            }
        });
    Ok(Json(SessionInfo {
        id: session.id,
        room: row.id,
        game: row.game,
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
        finished: finished.collect(),
    }))
}
