//! Races: five-minute contests of two friends. A race has no organiser, so neither of them learns
//! anything that the other does not.

use super::{
    Contest, ContestStatus, ROW_BYTES, Rules, begin,
    entrants::{self, EntryName},
    insert, lock, not_entrant,
    organising::add_levels,
};
use crate::{
    features::{ErrorKind, Result, profiles::Profile},
    ids::{EntrantId, ProfileId, VersionId},
    resources::Use,
    runtime::Node,
    store::{Connection, now_ms},
};
use plansza_engine::reason;
use rand::seq::SliceRandom;
use uuid::Uuid;

const PACK: &str = "zbieracz-puzzles";
const PUZZLES: usize = 5;
const COUNTDOWN: u32 = 5;
/// For how long a runner counts as present after he has said that he is ready.
const READY_MS: i64 = 8000;

fn rules() -> Rules {
    Rules { organiser: None, title: String::new(), seconds: 300, undo: true, bots: true }
}

/// Makes a race with its first runner, and gives its code.
pub async fn create(node: &Node, profile: &Profile, nickname: Option<&str>) -> Result<String> {
    let name = EntryName::new(nickname.unwrap_or(&profile.nickname))?;
    node.resources.storage.spend(ROW_BYTES * (2 + PUZZLES), Use::Play)?;
    let _permit = node.pool.writes.permit().await?;
    let mut transaction = node.store.begin().await?;
    let code = insert(&mut transaction, &rules()).await?;
    let row = lock(&mut transaction, &code).await?;
    entrants::add(&mut transaction, &row, profile, name).await?;
    transaction.commit().await?;
    Ok(code)
}

/// Puzzles for the runners of this race and a newcomer, the easiest first. Those that one of them
/// has solved come only when there are not enough others.
pub(super) async fn puzzles_for(
    node: &Node,
    race: &Contest,
    newcomer: Option<ProfileId>,
) -> Result<Vec<VersionId>> {
    let mut runners = race.entrants.iter().map(|entrant| entrant.profile).chain(newcomer);
    let query = sqlx::query_as(
        "SELECT version, key, (SELECT count(*) FROM records
            WHERE holder IN ($2, $3) AND records.board = boards.board)
         FROM levels JOIN boards USING (version) WHERE pack = $1 AND retired = 0 LIMIT 1000",
    );
    let query = query.bind(PACK).bind(runners.next()).bind(runners.next());
    let mut puzzles: Vec<(VersionId, String, i64)> = query.fetch_all(&node.store.browsing).await?;
    if puzzles.is_empty() {
        let reason = reason!("no-puzzles", "this server has no puzzles for a race");
        return Err(ErrorKind::Conflict.because(reason));
    }
    // A puzzle is named CHAPTER-NUMBER-TITLE, and those of a chapter get harder.
    let hardness = |name: &str| name.split('-').nth(1).and_then(|number| number.parse::<u8>().ok());
    let was_in_race = |version| race.levels.iter().any(|level| level.version == version);
    puzzles.shuffle(&mut rand::rng());
    puzzles.sort_by_key(|(version, name, solved)| {
        (*solved > 0, was_in_race(*version), hardness(name))
    });
    Ok(puzzles.into_iter().take(PUZZLES).map(|(version, ..)| version).collect())
}

/// Once both runners are known, the race gets its puzzles and its door is locked.
pub(super) async fn complete(
    database: &mut Connection,
    code: &str,
    puzzles: &[VersionId],
) -> Result<()> {
    add_levels(database, code, puzzles).await?;
    let query = sqlx::query("UPDATE contests SET locked = 1 WHERE code = $1");
    query.bind(code).execute(database).await?;
    Ok(())
}

/// The countdown begins when both runners have said this within a few seconds of each other. So a
/// link can be opened hours later, and the race never starts without one of them.
pub async fn say_ready(node: &Node, race: &Contest, profile: ProfileId) -> Result<()> {
    let own =
        race.entry_of(Some(profile)).filter(|_| race.row.race == 1).ok_or_else(not_entrant)?;
    let _permit = node.pool.writes.permit().await?;
    let mut transaction = node.store.begin().await?;
    lock(&mut transaction, race.code()).await?;
    let query = sqlx::query("UPDATE entrants SET ready_ms = $2 WHERE id = $1");
    query.bind(own.1.id).bind(now_ms()).execute(&mut *transaction).await?;
    let query = sqlx::query("SELECT 1 FROM entrants WHERE contest = $1 AND ready_ms > $2");
    let ready =
        query.bind(race.code()).bind(now_ms() - READY_MS).fetch_all(&mut *transaction).await?;
    if ready.len() == 2 {
        begin(&mut transaction, race.code(), COUNTDOWN).await?;
    }
    Ok(transaction.commit().await?)
}

/// The code of the next race of the same two runners. Whoever asks first makes it.
pub async fn rematch(node: &Node, race: &Contest, profile: ProfileId) -> Result<String> {
    race.entry_of(Some(profile)).filter(|_| race.row.race == 1).ok_or_else(not_entrant)?;
    if race.row.status() != ContestStatus::Ended || race.entrants.len() < 2 {
        let reason = reason!("no-rematch", "a rematch follows a race of two that has ended");
        return Err(ErrorKind::Conflict.because(reason));
    }
    let puzzles = puzzles_for(node, race, None).await?;
    node.resources.storage.spend(ROW_BYTES * (3 + PUZZLES), Use::Play)?;
    let _permit = node.pool.writes.permit().await?;
    let mut transaction = node.store.begin().await?;
    if let Some(code) = lock(&mut transaction, race.code()).await?.rematch {
        return Ok(code);
    }
    let code = insert(&mut transaction, &rules()).await?;
    for runner in &race.entrants {
        let query = sqlx::query(
            "INSERT INTO entrants (id, contest, profile, nickname, name_key, bot, joined_ms, revision)
             SELECT $2, $3, profile, nickname, name_key, bot, $4, 1 FROM entrants WHERE id = $1",
        );
        let query =
            query.bind(runner.id).bind(EntrantId(Uuid::new_v4())).bind(&code).bind(now_ms());
        query.execute(&mut *transaction).await?;
    }
    complete(&mut transaction, &code, &puzzles).await?;
    let query = sqlx::query("UPDATE contests SET rematch = $2 WHERE code = $1");
    query.bind(race.code()).bind(&code).execute(&mut *transaction).await?;
    transaction.commit().await?;
    Ok(code)
}
