//! Profiles: one person on any number of devices, with no password. `docs/profiles.md` describes
//! them.
//!
//! Invariant: a nickname is stored in one place, the profile, or else with the seat of someone who
//! has none. Keys and codes are stored only as hashes.

pub mod adoption;
mod belongings;
pub mod devices;
pub mod documents;
mod erasure;
mod export;
pub mod me;
mod merge;
pub mod moderation;
pub mod pairing;
mod uploads;
mod wins;

pub use erasure::{erase, expire};
pub use export::export;
#[cfg(test)]
pub use wins::Win;

use super::{Error, ErrorKind, Result};
use crate::{
    ids::{DeviceId, ProfileId, RoomId},
    level::visible,
    protocol::CloseReason,
    resources::Use,
    room::stored::RoomRequest,
    runtime::Node,
    store::{self, Store, now},
};
use plansza_engine::reason;
use serde::Serialize;
use ts_rs::TS;
use utoipa::ToSchema;
use uuid::Uuid;

const NICKNAME_CHARACTERS: usize = 40;
/// What the rows of a profile take in the database, and those of a device or a code.
const ROW_BYTES: usize = 1 << 10;

/// The profile whose key a request came with.
pub struct Profile {
    pub id: ProfileId,
    pub nickname: String,
    pub banned: bool,
    pub bot: bool,
    pub device: DeviceId,
}

#[derive(Serialize, TS, ToSchema)]
pub struct NewProfile {
    id: ProfileId,
    /// Secret. It is never shown again.
    pub key: String,
}

/// It comes back without its invisible characters.
pub fn checked_nickname(text: &str) -> Result<String> {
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

pub fn banned() -> Error {
    ErrorKind::Forbidden.because(CloseReason::Banned.reason())
}

pub async fn create(
    node: &Node,
    nickname: &str,
    bot: bool,
    device_name: &str,
) -> Result<NewProfile> {
    let (id, nickname) = (ProfileId(Uuid::new_v4()), checked_nickname(nickname)?);
    node.resources.storage.spend(ROW_BYTES, Use::Play)?;
    let _permit = node.pool.writes.permit().await?;
    let mut transaction = node.store.begin().await?;
    let query =
        sqlx::query("INSERT INTO profiles (id, nickname, created, bot) VALUES ($1, $2, $3, $4)");
    query
        .bind(id)
        .bind(nickname)
        .bind(now())
        .bind(i64::from(bot))
        .execute(&mut *transaction)
        .await?;
    let key = devices::add(&mut transaction, id, device_name).await?;
    transaction.commit().await?;
    Ok(NewProfile { id, key })
}

/// Changes his nickname in every game, replay and ranking.
pub async fn rename(node: &Node, profile: ProfileId, nickname: &str) -> Result<()> {
    let nickname = checked_nickname(nickname)?;
    let _permit = node.pool.writes.permit().await?;
    let mut transaction = node.store.begin().await?;
    let query = sqlx::query("UPDATE profiles SET nickname = $2 WHERE id = $1 AND banned = 0");
    query.bind(profile).bind(nickname).execute(&mut *transaction).await?;
    super::shelf::belongings::renamed(&mut transaction, profile).await?;
    transaction.commit().await?;
    tell_rooms_of(node, profile).await
}

/// Moves all his results to the bots' rankings, or back.
pub async fn set_bot(node: &Node, profile: ProfileId, bot: bool) -> Result<()> {
    pay_for_rewriting(node, profile).await?;
    let _permit = node.pool.writes.permit().await?;
    let mut transaction = node.store.begin_on_records().await?;
    let query = sqlx::query("UPDATE profiles SET bot = $2 WHERE id = $1");
    query.bind(profile).bind(i64::from(bot)).execute(&mut *transaction).await?;
    store::records::update_league(&mut transaction, profile).await?;
    Ok(transaction.commit().await?)
}

/// A merge, or a move to other rankings, writes the profile's rows again. That counts as storing
/// them, since otherwise one address could keep the database busy with a large profile for ever.
async fn pay_for_rewriting(node: &Node, profile: ProfileId) -> Result<()> {
    let query = sqlx::query_scalar(
        "SELECT CAST($2 * ((SELECT count(*) FROM records WHERE holder = $1)
                + (SELECT count(*) FROM seats WHERE profile = $1))
            + (SELECT coalesce(sum(length(content)), 0) FROM documents WHERE profile = $1) AS BIGINT)",
    );
    let query = query.bind(profile).bind(ROW_BYTES as i64);
    let bytes: i64 = query.fetch_one(&node.store.browsing).await?;
    Ok(node.resources.storage.spend(bytes as usize, Use::Bulk)?)
}

/// Call it after the change is committed. A room that is loaded later then reads it by itself.
async fn tell_rooms_of(node: &Node, profile: ProfileId) -> Result<()> {
    let query = sqlx::query_scalar(
        "SELECT DISTINCT id FROM seats JOIN rooms ON id = room WHERE profile = $1 AND node IS NOT NULL",
    );
    tell_rooms(node, query.bind(profile).fetch_all(&node.store.browsing).await?).await
}

/// Asks rooms to read their occupants again.
async fn tell_rooms(node: &Node, rooms: Vec<RoomId>) -> Result<()> {
    for room in rooms {
        let request = store::to_json(&RoomRequest::OccupantsChanged(rand::random()));
        let query = sqlx::query(
            "INSERT INTO errands SELECT id, $2 FROM rooms WHERE id = $1 AND node IS NOT NULL
             ON CONFLICT DO NOTHING",
        );
        query.bind(room).bind(request).execute(&node.store.writer).await?;
        node.rooms.check_requests(room);
    }
    Ok(())
}

/// A random word that all the nodes of one server share, and no other server has.
pub async fn site_id(store: &Store) -> store::Result<String> {
    let insert = sqlx::query("INSERT INTO settings VALUES ('site-id', $1) ON CONFLICT DO NOTHING");
    insert.bind(hex::encode(rand::random::<[u8; 4]>())).execute(&store.writer).await?;
    let select = sqlx::query_scalar("SELECT value FROM settings WHERE name = 'site-id'");
    Ok(select.fetch_one(&store.writer).await?)
}
