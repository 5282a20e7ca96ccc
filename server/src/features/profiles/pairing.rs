//! Codes that add a device to a profile. A pairing code is short, works once and soon expires. A
//! recovery code is long, and works until it is replaced.

use super::{Profile, ROW_BYTES, banned, devices, merge::merge, pay_for_rewriting, tell_rooms_of};
use crate::{
    features::{Error, ErrorKind, Result, admin_token::hash},
    ids::{DeviceId, ProfileId},
    resources::Use,
    runtime::Node,
    store::now,
};
use plansza_engine::reason;
use serde::Serialize;
use ts_rs::TS;
use utoipa::ToSchema;

/// It has no 0, O, 1, I or L, which are easily taken for each other, and no U.
const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTVWXYZ";
const PAIRING_LENGTH: usize = 9;
const RECOVERY_LENGTH: usize = 27;
const PAIRING_SECONDS: i64 = 600;
/// How many pairing codes of one profile work at a time.
const MOST_CODES: i64 = 5;

#[derive(Serialize, TS, ToSchema)]
pub struct NewCode {
    /// Letter case, spaces and dashes don't matter when it is used.
    code: String,
    /// For how many seconds it works. Null for a recovery code.
    seconds: Option<i64>,
}

/// What a code leads to.
#[derive(Serialize, TS, ToSchema)]
pub struct Pairing {
    id: ProfileId,
    nickname: String,
    games: i64,
    wins: i64,
}

#[derive(Serialize, TS, ToSchema)]
pub struct Paired {
    id: ProfileId,
    /// The new device's. After a merge there is none, since the caller's key now opens this profile.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    key: Option<String>,
}

fn draw_code(length: usize) -> String {
    (0..length).map(|_| char::from(ALPHABET[rand::random_range(0..ALPHABET.len())])).collect()
}

fn hash_of(code: &str) -> String {
    hash(&code.replace(|c: char| !c.is_alphanumeric(), "").to_uppercase())
}

pub fn unknown_code() -> Error {
    let reason = reason!("unknown-code", "this code is wrong, has been used, or has expired");
    ErrorKind::NotFound.because(reason)
}

/// It stops working if the device that asked for it is signed out.
pub async fn new_pairing_code(
    node: &Node,
    profile: ProfileId,
    asked_by: Option<DeviceId>,
) -> Result<NewCode> {
    let code = draw_code(PAIRING_LENGTH);
    node.resources.storage.spend(ROW_BYTES / 4, Use::Play)?;
    let _permit = node.pool.writes.permit().await?;
    let mut transaction = node.store.begin().await?;
    let older = sqlx::query(
        "DELETE FROM pairings WHERE profile = $1 AND expires IS NOT NULL AND code_hash NOT IN
            (SELECT code_hash FROM pairings WHERE profile = $1 AND expires IS NOT NULL
             ORDER BY expires DESC LIMIT $2)",
    );
    older.bind(profile).bind(MOST_CODES - 1).execute(&mut *transaction).await?;
    let query = sqlx::query("INSERT INTO pairings VALUES ($1, $2, $3, $4)");
    let query = query.bind(hash_of(&code)).bind(profile).bind(asked_by);
    query.bind(now() + PAIRING_SECONDS).execute(&mut *transaction).await?;
    transaction.commit().await?;
    Ok(NewCode { code, seconds: Some(PAIRING_SECONDS) })
}

/// The earlier one stops working.
pub async fn new_recovery_code(node: &Node, profile: ProfileId) -> Result<NewCode> {
    let code = draw_code(RECOVERY_LENGTH);
    let _permit = node.pool.writes.permit().await?;
    let mut transaction = node.store.begin().await?;
    let older = sqlx::query("DELETE FROM pairings WHERE profile = $1 AND expires IS NULL");
    older.bind(profile).execute(&mut *transaction).await?;
    let query = sqlx::query("INSERT INTO pairings (code_hash, profile) VALUES ($1, $2)");
    query.bind(hash_of(&code)).bind(profile).execute(&mut *transaction).await?;
    transaction.commit().await?;
    Ok(NewCode { code, seconds: None })
}

/// This does not use the code up. Nothing, if it is wrong.
pub async fn look_up(node: &Node, code: &str) -> Result<Option<Pairing>> {
    let query = sqlx::query_as(
        "SELECT id, nickname,
            (SELECT count(*) FROM seats WHERE profile = id AND hidden = 0),
            (SELECT count(DISTINCT board) FROM records WHERE holder = id)
         FROM pairings JOIN profiles ON id = profile
         WHERE code_hash = $1 AND (expires IS NULL OR expires > $2)",
    );
    let row = query.bind(hash_of(code)).bind(now()).fetch_optional(&node.store.browsing).await?;
    Ok(row.map(|(id, nickname, games, wins)| Pairing { id, nickname, games, wins }))
}

/// Uses the code. All that `merged` has passes to the code's profile, with its devices. Without
/// `merged`, the code's profile gets a new device.
pub async fn pair(
    node: &Node,
    code: &str,
    device_name: &str,
    merged: Option<&Profile>,
) -> Result<Paired> {
    match merged {
        Some(profile) if profile.banned => return Err(banned()),
        Some(profile) => pay_for_rewriting(node, profile.id).await?,
        None => {}
    }
    node.resources.storage.spend(ROW_BYTES, Use::Play)?;
    let permit = node.pool.writes.permit().await?;
    // Under this lock, only one of two requests with the same code finds it.
    let mut transaction = node.store.begin_on_records().await?;
    let query = sqlx::query_scalar(
        "SELECT profile FROM pairings WHERE code_hash = $1 AND (expires IS NULL OR expires > $2)",
    );
    let found = query.bind(hash_of(code)).bind(now()).fetch_optional(&mut *transaction).await?;
    let id: ProfileId = found.ok_or_else(unknown_code)?;
    let used = sqlx::query("DELETE FROM pairings WHERE code_hash = $1 AND expires IS NOT NULL");
    used.bind(hash_of(code)).execute(&mut *transaction).await?;
    let Some(merged) = merged else {
        let key = devices::add(&mut transaction, id, device_name).await?;
        transaction.commit().await?;
        return Ok(Paired { id, key: Some(key) });
    };
    if merged.id != id {
        merge(&mut transaction, merged.id, id).await?;
    }
    transaction.commit().await?;
    drop(permit);
    tell_rooms_of(node, id).await?;
    Ok(Paired { id, key: None })
}
