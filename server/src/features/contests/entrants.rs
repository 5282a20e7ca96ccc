//! Entering a contest, and what its organiser does to one entrant.

use super::{
    Contest, ROW_BYTES, Row, digits, draw_code, lock,
    organising::{Organised, tell_rooms},
    races,
};
use crate::{
    features::{
        Error, ErrorKind, Result,
        admin_token::hash,
        profiles::{Profile, checked_nickname, pairing::unknown_code},
    },
    ids::EntrantId,
    resources::Use,
    runtime::Node,
    store::{Connection, give_seat, now, now_ms},
};
use plansza_engine::{PlayerId, reason};
use serde::Serialize;
use ts_rs::TS;
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;
use uuid::Uuid;

const MOST_ENTRANTS: i64 = 2000;
const HANDOVER_SECONDS: i64 = 600;

/// A code that moves one entry to whichever profile uses it. It works once.
#[derive(Serialize, TS, ToSchema)]
pub struct Handover {
    code: String,
    /// For how long it works.
    seconds: i64,
}

/// A nickname, and the key that is equal for all its spellings.
pub(super) struct EntryName {
    nickname: String,
    key: String,
}

impl EntryName {
    pub fn new(text: &str) -> Result<Self> {
        let nickname = checked_nickname(text)?;
        if nickname.is_empty() {
            return Err(reason!("nickname-needed", "an entrant needs a nickname").into());
        }
        // Going through upper case also makes "ß" equal to "ss".
        let folded = nickname.nfkc().collect::<String>().to_uppercase().to_lowercase();
        Ok(Self { key: Vec::from_iter(folded.split_whitespace()).join(" "), nickname })
    }

    async fn refuse_if_taken(
        &self,
        database: &mut Connection,
        code: &str,
        by_other_than: EntrantId,
    ) -> Result<()> {
        let query =
            sqlx::query("SELECT 1 FROM entrants WHERE contest = $1 AND name_key = $2 AND id <> $3");
        let query = query.bind(code).bind(&self.key).bind(by_other_than);
        if query.fetch_optional(database).await?.is_none() {
            return Ok(());
        }
        let reason =
            reason!("name-taken", "someone has entered as \"{name}\"", name = self.nickname);
        Err(ErrorKind::Conflict.because(reason))
    }
}

/// False if he had entered already. His entry then stays as it is.
pub async fn enter(
    node: &Node,
    contest: &Contest,
    profile: &Profile,
    nickname: Option<&str>,
) -> Result<bool> {
    if contest.entry_of(Some(profile.id)).is_some() {
        return Ok(false);
    }
    let name = EntryName::new(nickname.unwrap_or(&profile.nickname))?;
    let puzzles = match contest.row.race == 1 {
        true => Some(races::puzzles_for(node, contest, Some(profile.id)).await?),
        false => None,
    };
    node.resources.storage.spend(ROW_BYTES, Use::Play)?;
    let _permit = node.pool.writes.permit().await?;
    let mut transaction = node.store.begin().await?;
    let row = lock(&mut transaction, contest.code()).await?;
    if has_entered(&mut transaction, &row, profile).await? {
        return Ok(false);
    }
    refuse_unless_open(&mut transaction, &row, profile).await?;
    add(&mut transaction, &row, profile, name).await?;
    if let Some(puzzles) = puzzles {
        races::complete(&mut transaction, &row.code, &puzzles).await?;
    }
    transaction.commit().await?;
    Ok(true)
}

async fn has_entered(database: &mut Connection, row: &Row, profile: &Profile) -> Result<bool> {
    let query = sqlx::query("SELECT 1 FROM entrants WHERE profile = $1 AND contest = $2");
    Ok(query.bind(profile.id).bind(&row.code).fetch_optional(database).await?.is_some())
}

async fn refuse_unless_open(database: &mut Connection, row: &Row, profile: &Profile) -> Result<()> {
    row.refuse_if_ended()?;
    if row.locked == 1 {
        let reason = reason!("contest-locked", "this contest takes no more entrants");
        return Err(ErrorKind::Conflict.because(reason));
    }
    refuse_unwanted_bot(row, profile)?;
    let query = sqlx::query_scalar("SELECT count(*) FROM entrants WHERE contest = $1");
    let count: i64 = query.bind(&row.code).fetch_one(database).await?;
    if count >= MOST_ENTRANTS {
        let reason = reason!("contest-full", "a contest has at most {most} entrants", most = count);
        return Err(ErrorKind::Conflict.because(reason));
    }
    Ok(())
}

fn refuse_unwanted_bot(row: &Row, profile: &Profile) -> Result<()> {
    if profile.bot && row.bots == 0 {
        return Err(
            ErrorKind::Forbidden.because(reason!("no-bots", "bots may not enter this contest"))
        );
    }
    Ok(())
}

pub(super) async fn add(
    database: &mut Connection,
    row: &Row,
    profile: &Profile,
    name: EntryName,
) -> Result<()> {
    let id = EntrantId(Uuid::new_v4());
    name.refuse_if_taken(database, &row.code, id).await?;
    let query = sqlx::query(
        "INSERT INTO entrants (id, contest, profile, nickname, name_key, bot, joined_ms, revision)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
    );
    let query = query.bind(id).bind(&row.code).bind(profile.id).bind(name.nickname).bind(name.key);
    query.bind(i64::from(profile.bot)).bind(now_ms()).bind(row.revision).execute(database).await?;
    Ok(())
}

/// The entry that a handover code is for, if the code is right. This does not use the code up.
pub async fn handed_over(node: &Node, contest: &Contest, code: &str) -> Result<Option<EntrantId>> {
    let query = sqlx::query_scalar(
        "SELECT id FROM entrants WHERE contest = $1 AND handover_hash = $2 AND handover_expires > $3",
    );
    let query = query.bind(contest.code()).bind(hash(&digits(code))).bind(now());
    Ok(query.fetch_optional(&node.store.browsing).await?)
}

/// Moves the entry to this profile, even in a locked or ended contest. The latest game and the best
/// win of each level come along, and nothing else of the profile that had it.
pub async fn take_over(
    node: &Node,
    contest: &Contest,
    profile: &Profile,
    code: &str,
) -> Result<()> {
    refuse_unwanted_bot(&contest.row, profile)?;
    let _permit = node.pool.writes.permit().await?;
    let mut transaction = node.store.begin_on_records().await?;
    let row = lock(&mut transaction, contest.code()).await?;
    if has_entered(&mut transaction, &row, profile).await? {
        let reason = reason!("already-entered", "this profile has an entry of its own");
        return Err(ErrorKind::Conflict.because(reason));
    }
    let query = sqlx::query_scalar(
        "UPDATE entrants SET profile = $3, revision = $4, handover_hash = NULL
         WHERE contest = $1 AND handover_hash = $2 RETURNING id",
    );
    let query = query.bind(&row.code).bind(hash(&digits(code))).bind(profile.id).bind(row.revision);
    let entrant: Option<EntrantId> = query.fetch_all(&mut *transaction).await?.pop();
    let games = sqlx::query_scalar(
        "SELECT room FROM entrant_levels WHERE entrant = $1
         UNION SELECT replays.room FROM entrant_levels JOIN replays ON id = replay WHERE entrant = $1",
    );
    for room in games.bind(entrant.ok_or_else(unknown_code)?).fetch_all(&mut *transaction).await? {
        give_seat(&mut transaction, room, PlayerId::HOST, profile.id).await?;
    }
    Ok(transaction.commit().await?)
}

fn unknown_entrant() -> Error {
    ErrorKind::NotFound.because(reason!("unknown-entrant", "this contest has no such entrant"))
}

impl Organised {
    fn entrant(&self, id: &str) -> Result<EntrantId> {
        let is_ours = |id: &EntrantId| self.0.entrants.iter().any(|entrant| entrant.id == *id);
        id.parse().ok().filter(is_ours).ok_or_else(unknown_entrant)
    }

    /// His profile keeps its own nickname.
    pub async fn rename(&self, node: &Node, entrant: &str, nickname: &str) -> Result<()> {
        let (id, name) = (self.entrant(entrant)?, EntryName::new(nickname)?);
        let permit = node.pool.writes.permit().await?;
        let mut transaction = node.store.begin().await?;
        let row = lock(&mut transaction, self.code()).await?;
        name.refuse_if_taken(&mut transaction, &row.code, id).await?;
        let query = sqlx::query(
            "UPDATE entrants SET nickname = $2, name_key = $3, revision = $4 WHERE id = $1",
        );
        let query = query.bind(id).bind(name.nickname).bind(name.key).bind(row.revision);
        query.execute(&mut *transaction).await?;
        transaction.commit().await?;
        drop(permit);
        tell_rooms(node, self.code(), Some(id.to_string())).await
    }

    /// His results go, and his games take no more moves. Only a locked door keeps him out.
    pub async fn remove(&self, node: &Node, entrant: &str) -> Result<()> {
        let id = self.entrant(entrant)?;
        let permit = node.pool.writes.permit().await?;
        let mut transaction = node.store.begin().await?;
        lock(&mut transaction, self.code()).await?;
        sqlx::query("DELETE FROM entrants WHERE id = $1")
            .bind(id)
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await?;
        drop(permit);
        tell_rooms(node, self.code(), Some(String::new())).await
    }

    /// The entrant's earlier code stops working.
    pub async fn hand_over(&self, node: &Node, entrant: &str) -> Result<Handover> {
        let (id, code) = (self.entrant(entrant)?, draw_code());
        let _permit = node.pool.writes.permit().await?;
        let query = sqlx::query(
            "UPDATE entrants SET handover_hash = $2, handover_expires = $3 WHERE id = $1",
        );
        let query = query.bind(id).bind(hash(&code)).bind(now() + HANDOVER_SECONDS);
        query.execute(&node.store.writer).await?;
        Ok(Handover { code, seconds: HANDOVER_SECONDS })
    }
}
