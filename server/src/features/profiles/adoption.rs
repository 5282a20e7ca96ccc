//! Taking into a profile what a browser remembers from before it had one.

use super::tell_rooms;
use crate::{
    features::{ErrorKind, Result},
    ids::{ProfileId, RoomId, SessionId},
    level::{Name, Pack},
    resources::Use,
    runtime::Node,
    store::{Connection, give_seat, now, records::upsert_records},
};
use plansza_engine::{PlayerId, reason};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

/// In each list of one request.
const MOST: usize = 50;
const RECORD_BYTES: usize = 600;

#[derive(Deserialize, TS, ToSchema)]
pub struct Adoption {
    /// A session's ID proves that the game is his. One that has an owner is skipped.
    #[serde(default)]
    sessions: Vec<String>,
    /// Nothing proves these, so they give stars, but no medal and no place in a ranking.
    #[serde(default)]
    bests: Vec<RememberedBest>,
}

#[derive(Deserialize, TS, ToSchema)]
pub struct RememberedBest {
    pack: String,
    name: String,
    version: u32,
    turns: u32,
}

/// How many of each were adopted.
#[derive(Default, Serialize, TS, ToSchema)]
pub struct Adopted {
    sessions: u32,
    bests: u32,
}

pub async fn adopt(node: &Node, profile: ProfileId, wanted: Adoption) -> Result<Adopted> {
    if wanted.sessions.len().max(wanted.bests.len()) > MOST {
        let reason = reason!("too-many-items", "a list takes at most {most} items", most = MOST);
        return Err(ErrorKind::TooLarge.because(reason));
    }
    node.resources.storage.spend(wanted.bests.len() * RECORD_BYTES, Use::Play)?;
    let (_permit, mut adopted) = (node.pool.writes.permit().await?, Adopted::default());
    for session in wanted.sessions.iter().filter_map(|id| id.parse().ok()) {
        let mut transaction = node.store.begin_on_records().await?;
        if let Some(room) = adopt_seat(&mut transaction, profile, session).await? {
            transaction.commit().await?;
            tell_rooms(node, vec![room]).await?;
            adopted.sessions += 1;
        }
    }
    let mut transaction = node.store.begin_on_records().await?;
    for best in &wanted.bests {
        adopted.bests += u32::from(remember(&mut transaction, profile, best).await?);
    }
    transaction.commit().await?;
    Ok(adopted)
}

/// Gives the session's room, if the seat had no owner.
async fn adopt_seat(
    database: &mut Connection,
    profile: ProfileId,
    session: SessionId,
) -> Result<Option<RoomId>> {
    let query = sqlx::query_as(
        "SELECT room, player, seats.nickname FROM sessions JOIN seats USING (room, player)
         WHERE id = $1 AND profile IS NULL",
    );
    let seat: Option<(RoomId, i64, String)> =
        query.bind(session).fetch_optional(&mut *database).await?;
    let Some((room, player, nickname)) = seat else { return Ok(None) };
    let query = sqlx::query("UPDATE profiles SET nickname = $2 WHERE id = $1 AND nickname = ''");
    query.bind(profile).bind(crate::level::visible(&nickname)).execute(&mut *database).await?;
    give_seat(database, room, PlayerId(player as u32), profile).await?;
    Ok(Some(room))
}

/// Says whether there is such a level.
async fn remember(
    database: &mut Connection,
    profile: ProfileId,
    best: &RememberedBest,
) -> Result<bool> {
    let (Ok(pack), Ok(name)) = (Pack::new(Some(&best.pack)), Name::new(&best.name)) else {
        return Ok(false);
    };
    let query = upsert_records(
        "SELECT $1, board, 'remembered', 'people', $5, id, NULL, NULL, $5, NULL, 0, 0, $6, 0, $6
         FROM versions JOIN boards ON version = id WHERE pack = $2 AND key = $3 AND number = $4",
    );
    let query = query.bind(profile).bind(pack.as_str()).bind(name.key());
    let query = query.bind(i64::from(best.version)).bind(i64::from(best.turns)).bind(now());
    Ok(query.execute(database).await?.rows_affected() == 1)
}
