//! What a person is told of his own profile.

use super::{
    Profile, belongings,
    wins::{Win, wins},
};
use crate::{
    features::{Result, sessions::unknown_session},
    games::GameKind,
    ids::{DeviceId, ProfileId, RoomId, SessionId},
    level::LevelSummary,
    room::stored::Progress,
    runtime::Node,
    store::{from_json, now_ms, read_summary},
};
use plansza_engine::Status;
use serde::Serialize;
use sqlx::AssertSqlSafe;
use ts_rs::TS;
use utoipa::ToSchema;

/// Of the games that he began last, those that he opened last are listed.
const GAMES_SEARCHED: i64 = 1000;
const GAMES_LISTED: i64 = 100;
/// Asking a room how it stands can mean rebuilding its game, so only this many are asked.
const ROOMS_ASKED: usize = 8;

#[derive(Serialize, TS, ToSchema)]
pub struct Me {
    id: ProfileId,
    nickname: String,
    banned: bool,
    /// It has said that it is a program, and is ranked with other bots.
    bot: bool,
    /// The device that asked. It keeps its ID when its profile is merged into another.
    device: DeviceId,
    /// He has asked for a recovery code.
    has_recovery: bool,
    /// It holds nothing: no game, win, level, like or contest.
    is_empty: bool,
    /// The latest 100 that he has opened, except those of contests that have closed.
    games: Vec<OwnGame>,
    wins: Vec<Win>,
}

#[derive(Serialize, TS, ToSchema)]
pub struct OwnGame {
    id: SessionId,
    room: RoomId,
    game: GameKind,
    level: OwnGameLevel,
    turn: u32,
    status: Status,
    /// When it was last opened or left, in Unix seconds.
    last: i64,
}

#[derive(Serialize, TS, ToSchema)]
pub struct OwnGameLevel {
    pack: Option<String>,
    name: String,
    title: String,
    title_pl: Option<String>,
}

pub async fn describe(node: &Node, profile: Profile) -> Result<Me> {
    let Profile { id, nickname, banned, bot, device } = profile;
    let recovery = sqlx::query("SELECT 1 FROM pairings WHERE profile = $1 AND expires IS NULL");
    let has_recovery = recovery.bind(id).fetch_optional(&node.store.reader).await?.is_some();
    let is_empty = is_empty(node, id).await?;
    let (games, wins) = (games(node, id).await?, wins(node, id).await?);
    Ok(Me { id, nickname, banned, bot, device, has_recovery, is_empty, games, wins })
}

pub async fn is_empty(node: &Node, profile: ProfileId) -> Result<bool> {
    let query = format!("SELECT 1 FROM profiles WHERE id = $1 AND {}", belongings::has_none());
    let query = sqlx::query(AssertSqlSafe(query)).bind(profile);
    Ok(query.fetch_optional(&node.store.reader).await?.is_some())
}

async fn games(node: &Node, profile: ProfileId) -> Result<Vec<OwnGame>> {
    let query = sqlx::query_as(
        "SELECT sessions.id, rooms.id, info, touched, coalesce(progress, ''),
            epoch - coalesce(progress_epoch, -1)
         FROM (SELECT room, player, joined FROM seats WHERE profile = $1 AND hidden = 0
            ORDER BY joined DESC LIMIT $2) AS own
         JOIN sessions USING (room, player) JOIN rooms ON rooms.id = own.room
         JOIN versions ON versions.id = version
         WHERE NOT EXISTS (SELECT 1 FROM closing_times WHERE room = own.room AND closes_ms <= $4)
         ORDER BY touched DESC, joined DESC LIMIT $3",
    );
    let query = query.bind(profile).bind(GAMES_SEARCHED).bind(GAMES_LISTED).bind(now_ms());
    let rows: Vec<(SessionId, RoomId, String, i64, String, i64)> =
        query.fetch_all(&node.store.browsing).await?;
    let (mut games, mut asked) = (Vec::new(), 0);
    for (id, room, info, last, stored, epochs_since) in rows {
        let mut progress: Option<Progress> = from_json(&stored).ok();
        if epochs_since > 0 && asked < ROOMS_ASKED {
            asked += 1;
            // One damaged room must not hide his other games.
            progress = node.progress(room).await.ok().flatten().or(progress);
        }
        let (turn, status) = progress.map_or((0, Status::Playing), |it| (it.turn, it.status));
        let LevelSummary { game, pack, name, title, title_pl, .. } = read_summary(&info)?;
        let level = OwnGameLevel { pack, name, title, title_pl };
        games.push(OwnGame { id, room, game, level, turn, status, last });
    }
    Ok(games)
}

/// Takes a game off his list, or puts it back. It stays his either way.
pub async fn set_hidden(
    node: &Node,
    profile: ProfileId,
    session: &str,
    hidden: bool,
) -> Result<()> {
    let session: SessionId = session.parse().map_err(|_| unknown_session())?;
    let _permit = node.pool.writes.permit().await?;
    let query = sqlx::query(
        "UPDATE seats SET hidden = $3
         WHERE (room, player) IN (SELECT room, player FROM sessions WHERE id = $2) AND profile = $1",
    );
    let query = query.bind(profile).bind(session).bind(i64::from(hidden));
    let changed = query.execute(&node.store.writer).await?.rows_affected();
    if changed == 1 { Ok(()) } else { Err(unknown_session()) }
}
