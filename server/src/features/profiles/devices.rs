//! Devices: each browser or script has a key of its own to a profile.

use super::Profile;
use crate::{
    features::{ErrorKind, Result, admin_token::hash},
    ids::{DeviceId, ProfileId},
    runtime::Node,
    store::{Connection, now},
};
use plansza_engine::reason;
use serde::Serialize;
use sqlx::FromRow;
use ts_rs::TS;
use utoipa::ToSchema;
use uuid::Uuid;

/// It tells a key from the admin token, which scripts may send to any route.
const KEY_PREFIX: &str = "plansza-key-";
/// One more signs out the device that was used longest ago.
const MOST_DEVICES: i64 = 50;
/// In seconds. When a device was last seen is written no more often than this.
const SEEN_PRECISION: i64 = 3600;

#[derive(Serialize, TS, ToSchema, FromRow)]
pub struct Device {
    id: DeviceId,
    /// Its browser and system, such as "Firefox, Android". Empty if neither is known.
    name: String,
    /// In Unix seconds.
    created: i64,
    /// In Unix seconds, to within an hour.
    seen: i64,
}

pub fn is_key(text: &str) -> bool {
    text.starts_with(KEY_PREFIX)
}

/// Nothing if the key is unknown, or its device has been signed out.
pub async fn profile_of(node: &Node, key: &str) -> Result<Option<Profile>> {
    let query = sqlx::query_as(
        "SELECT profile, nickname, banned, bot, devices.id, seen
         FROM devices JOIN profiles ON profiles.id = profile WHERE key_hash = $1",
    );
    let row: Option<(ProfileId, String, i64, i64, DeviceId, i64)> =
        query.bind(hash(key)).fetch_optional(&node.store.reader).await?;
    let Some((id, nickname, banned, bot, device, seen)) = row else { return Ok(None) };
    if now() - seen > SEEN_PRECISION {
        let query = sqlx::query("UPDATE devices SET seen = $2 WHERE id = $1");
        // A full disk must not keep anyone from reading.
        let _ = query.bind(device).bind(now()).execute(&node.store.writer).await;
    }
    Ok(Some(Profile { id, nickname, banned: banned == 1, bot: bot == 1, device }))
}

/// Gives the new device's key.
pub(super) async fn add(
    database: &mut Connection,
    profile: ProfileId,
    name: &str,
) -> Result<String> {
    let key = format!("{KEY_PREFIX}{}", hex::encode(rand::random::<[u8; 24]>()));
    keep_latest(database, profile, MOST_DEVICES - 1).await?;
    let query = sqlx::query("INSERT INTO devices VALUES ($1, $2, $3, $4, $5, $5)");
    let query = query.bind(DeviceId(Uuid::new_v4())).bind(profile).bind(hash(&key));
    query.bind(name).bind(now()).execute(database).await?;
    Ok(key)
}

pub(super) async fn move_all(
    database: &mut Connection,
    from: ProfileId,
    into: ProfileId,
) -> Result<()> {
    let query = sqlx::query("UPDATE devices SET profile = $2 WHERE profile = $1");
    query.bind(from).bind(into).execute(&mut *database).await?;
    keep_latest(database, into, MOST_DEVICES).await
}

async fn keep_latest(database: &mut Connection, profile: ProfileId, most: i64) -> Result<()> {
    let query = sqlx::query(
        "DELETE FROM devices WHERE profile = $1 AND id NOT IN
            (SELECT id FROM devices WHERE profile = $1 ORDER BY seen DESC LIMIT $2)",
    );
    query.bind(profile).bind(most).execute(database).await?;
    Ok(())
}

/// The oldest first.
pub async fn list(node: &Node, profile: ProfileId) -> Result<Vec<Device>> {
    let query = sqlx::query_as(
        "SELECT id, name, created, seen FROM devices WHERE profile = $1 ORDER BY created, id",
    );
    Ok(query.bind(profile).fetch_all(&node.store.reader).await?)
}

/// Its key stops working, and so do the pairing codes that it asked for.
pub async fn sign_out(node: &Node, profile: ProfileId, device: &str) -> Result<()> {
    let unknown = || {
        ErrorKind::NotFound.because(reason!("unknown-device", "this profile has no such device"))
    };
    let device: DeviceId = device.parse().map_err(|_| unknown())?;
    let _permit = node.pool.writes.permit().await?;
    let query = sqlx::query("DELETE FROM devices WHERE profile = $1 AND id = $2");
    let deleted = query.bind(profile).bind(device).execute(&node.store.writer).await?;
    if deleted.rows_affected() == 1 { Ok(()) } else { Err(unknown()) }
}

/// Only these few words of a `User-Agent` are stored. Browsers also name those they descend from,
/// so the order matters.
pub fn name_of(user_agent: &str) -> String {
    let browsers = [
        ("Edg", "Edge"),
        ("OPR/", "Opera"),
        ("SamsungBrowser", "Samsung Internet"),
        ("Firefox", "Firefox"),
        ("FxiOS", "Firefox"),
        ("Chrome", "Chrome"),
        ("CriOS", "Chrome"),
        ("Safari", "Safari"),
    ];
    let systems = [
        ("Android", "Android"),
        ("iPhone", "iPhone"),
        ("iPad", "iPad"),
        ("CrOS", "ChromeOS"),
        ("Windows", "Windows"),
        ("Macintosh", "Mac"),
        ("Linux", "Linux"),
    ];
    let find = |words: &[(&str, &'static str)]| {
        words.iter().find(|(word, _)| user_agent.contains(word)).map(|(_, name)| *name)
    };
    Vec::from_iter(find(&browsers).into_iter().chain(find(&systems))).join(", ")
}
