//! What an organiser does to a contest as a whole.

use super::{Contest, ContestStatus, ROW_BYTES, Rules, begin, copies::chain_of, insert, lock};
use crate::{
    features::{ErrorKind, Result, catalogue::LevelRef, daily, drafts},
    ids::{ProfileId, VersionId},
    level::visible,
    resources::Use,
    room::stored::RoomRequest,
    runtime::Node,
    store::{self, Connection, Levels, insert_chain, now_ms, to_json},
};
use plansza_engine::reason;
use serde::Deserialize;
use std::{ops::RangeInclusive, sync::Arc, time::Duration};
use tokio::time::sleep;
use ts_rs::TS;
use utoipa::ToSchema;

const MOST_LEVELS: usize = 20;
const TITLE_CHARACTERS: usize = 80;
const SECONDS: RangeInclusive<u32> = 10..=31 * 24 * 60 * 60;
const COUNTDOWN: u32 = 5;
const LONGEST_COUNTDOWN: u32 = 24 * 60 * 60;
/// A node looks for requests twice a second, so this many pauses are enough for a healthy one.
const PAUSES_FOR_ROOMS: (usize, Duration) = (30, Duration::from_millis(50));

#[derive(Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub struct NewContest {
    /// At most 80 characters.
    title: Option<String>,
    /// From 1 to 20.
    levels: Vec<ChosenLevel>,
    /// From 10 seconds to 31 days.
    seconds: u32,
    /// True if left out.
    undo: Option<bool>,
    /// Whether bots may enter. False if left out.
    bots: Option<bool>,
}

#[derive(Deserialize, TS, ToSchema)]
#[serde(untagged)]
pub enum ChosenLevel {
    /// The current version of a level in a pack or on the shelf.
    Published { pack: Option<String>, name: String },
    /// The level on which a draft starts.
    Draft { draft: String },
    /// A level of one of the organiser's earlier contests, from 1.
    Reused { contest: String, number: usize },
}

#[derive(Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub struct ContestChanges {
    /// The new whole length. A running contest must still have time left afterwards.
    seconds: Option<u32>,
    locked: Option<bool>,
}

pub async fn create(node: &Node, organiser: ProfileId, wanted: NewContest) -> Result<String> {
    let title = visible(&wanted.title.unwrap_or_default());
    if title.chars().count() > TITLE_CHARACTERS {
        let most = TITLE_CHARACTERS;
        return Err(
            reason!("long-title", "a title has at most {most} characters", most = most).into()
        );
    }
    if !(1..=MOST_LEVELS).contains(&wanted.levels.len()) {
        let most = MOST_LEVELS;
        return Err(reason!("bad-levels", "choose from 1 to {most} levels", most = most).into());
    }
    let rules = Rules {
        organiser: Some(organiser),
        title,
        seconds: checked_length(wanted.seconds)?,
        undo: wanted.undo.unwrap_or(true),
        bots: wanted.bots.unwrap_or(false),
    };
    let mut versions = Vec::new();
    for level in wanted.levels {
        let version = version_of(node, organiser, level).await?;
        if versions.contains(&version) {
            return Err(reason!("level-twice", "one of the levels has been chosen twice").into());
        }
        if node.store.summary(version).await?.players.is_some_and(|players| players > 1) {
            let reason = reason!("level-not-solo", "one of the levels needs several players");
            return Err(reason.into());
        }
        versions.push(version);
    }
    node.resources.storage.spend(ROW_BYTES * (1 + versions.len()), Use::Play)?;
    let _permit = node.pool.writes.permit().await?;
    let mut transaction = node.store.begin().await?;
    let code = insert(&mut transaction, &rules).await?;
    add_levels(&mut transaction, &code, &versions).await?;
    transaction.commit().await?;
    Ok(code)
}

fn checked_length(seconds: u32) -> Result<u32> {
    if SECONDS.contains(&seconds) {
        return Ok(seconds);
    }
    Err(reason!("bad-length", "a contest lasts from 10 seconds to 31 days").into())
}

async fn version_of(node: &Node, organiser: ProfileId, level: ChosenLevel) -> Result<VersionId> {
    match level {
        ChosenLevel::Published { pack, name } => {
            let level = LevelRef::new(pack.as_deref(), &name)?;
            daily::refuse_until_over(level.day())?;
            Ok(level.chain(node).await?.first().version)
        }
        ChosenLevel::Draft { draft } => Ok(drafts::play(node, &draft).await?.first().version),
        ChosenLevel::Reused { contest, number } => {
            let earlier = super::find(node, &contest).await?;
            let earlier = earlier.filter(|earlier| earlier.is_organised_by(Some(organiser)));
            let earlier = earlier.ok_or_else(super::unknown_contest)?;
            let level = earlier.levels.get(number.wrapping_sub(1));
            Ok(level.ok_or_else(super::games::not_in_contest)?.version)
        }
    }
}

pub(super) async fn add_levels(
    database: &mut Connection,
    code: &str,
    versions: &[VersionId],
) -> store::Result<()> {
    for (number, &version) in (1_i64..).zip(versions) {
        let chain = insert_chain(database, &chain_of(version)).await?;
        let query = sqlx::query("INSERT INTO contest_levels VALUES ($1, $2, $3)");
        query.bind(code).bind(number).bind(chain).execute(&mut *database).await?;
    }
    Ok(())
}

/// A contest whose organiser is known to be the caller.
pub struct Organised(pub(super) Arc<Contest>);

impl Organised {
    pub fn new(contest: Arc<Contest>, caller: ProfileId) -> Result<Self> {
        if contest.is_organised_by(Some(caller)) {
            return Ok(Self(contest));
        }
        let reason = reason!("organiser-only", "only the contest's organiser can do that");
        Err(ErrorKind::Forbidden.because(reason))
    }

    pub fn code(&self) -> &str {
        self.0.code()
    }

    pub fn organiser(&self) -> Option<ProfileId> {
        self.0.row.organiser
    }

    /// Asking again changes nothing.
    pub async fn start(&self, node: &Node, countdown: Option<u32>) -> Result<()> {
        let countdown = countdown.unwrap_or(COUNTDOWN);
        if countdown > LONGEST_COUNTDOWN {
            return Err(reason!("long-countdown", "a countdown lasts at most one day").into());
        }
        let _permit = node.pool.writes.permit().await?;
        let mut transaction = node.store.begin().await?;
        lock(&mut transaction, self.code()).await?.refuse_if_ended()?;
        begin(&mut transaction, self.code(), countdown).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn change(&self, node: &Node, changes: ContestChanges) -> Result<()> {
        let permit = node.pool.writes.permit().await?;
        let mut transaction = node.store.begin().await?;
        let row = lock(&mut transaction, self.code()).await?;
        row.refuse_if_ended()?;
        let seconds =
            changes.seconds.map(checked_length).transpose()?.map_or(row.seconds, i64::from);
        let ends_ms = row.starts_ms.map(|starts_ms| starts_ms + seconds * 1000);
        if ends_ms.is_some_and(|ends_ms| ends_ms <= now_ms()) {
            return Err(reason!("time-passed", "more time than that has passed already").into());
        }
        let query = sqlx::query(
            "UPDATE contests SET seconds = $2, ends_ms = $3, locked = $4 WHERE code = $1",
        );
        let query = query.bind(self.code()).bind(seconds).bind(ends_ms);
        query.bind(changes.locked.map_or(row.locked, i64::from)).execute(&mut *transaction).await?;
        transaction.commit().await?;
        drop(permit);
        if ends_ms == row.ends_ms { Ok(()) } else { tell_rooms(node, self.code(), None).await }
    }

    /// Asking again changes nothing.
    pub async fn end(&self, node: &Node) -> Result<()> {
        let permit = node.pool.writes.permit().await?;
        let mut transaction = node.store.begin().await?;
        let row = lock(&mut transaction, self.code()).await?;
        let status = row.status();
        if status != ContestStatus::Ended {
            let query =
                sqlx::query("UPDATE contests SET starts_ms = $2, ends_ms = $3 WHERE code = $1");
            let starts_ms = row.starts_ms.filter(|_| status == ContestStatus::Running);
            query
                .bind(self.code())
                .bind(starts_ms)
                .bind(now_ms())
                .execute(&mut *transaction)
                .await?;
        }
        transaction.commit().await?;
        drop(permit);
        tell_rooms(node, self.code(), None).await
    }

    /// Its entrants keep their games, but those take no more moves.
    pub async fn delete(&self, node: &Node) -> Result<()> {
        self.end(node).await?;
        let _permit = node.pool.writes.permit().await?;
        let query = sqlx::query("DELETE FROM contests WHERE code = $1").bind(self.code());
        query.execute(&node.store.writer).await?;
        Ok(())
    }
}

/// Asks the contest's loaded rooms to read their closing times and nicknames again, and waits a
/// moment for those on other nodes. Call it after the change is committed. `only` picks the rooms of
/// one entrant, or with an empty text those of the removed entrants.
pub(super) async fn tell_rooms(node: &Node, code: &str, only: Option<String>) -> Result<()> {
    let request = to_json(&RoomRequest::OccupantsChanged(rand::random()));
    let permit = node.pool.writes.permit().await?;
    let query = sqlx::query_scalar(
        "INSERT INTO errands SELECT room, $2 FROM contest_games JOIN rooms ON id = room
         WHERE contest = $1 AND node IS NOT NULL AND $3 IN ('all', coalesce(entrant, ''))
         ON CONFLICT DO NOTHING RETURNING room",
    );
    let query = query.bind(code).bind(&request).bind(only.as_deref().unwrap_or("all"));
    for room in query.fetch_all(&node.store.writer).await? {
        node.rooms.check_requests(room);
    }
    drop(permit);
    let (pauses, pause) = PAUSES_FOR_ROOMS;
    for _ in (0..pauses).take_while(|_| node.store.is_shared()) {
        let waiting = sqlx::query("SELECT 1 FROM errands WHERE errand = $1 LIMIT 1").bind(&request);
        if waiting.fetch_optional(&node.store.browsing).await?.is_none() {
            break;
        }
        sleep(pause).await;
    }
    Ok(())
}
