//! Level files and the chains of them that games use. Neither changes once it is stored, except
//! that a version's `same_board` grows when later ones have the same board, and that an erased
//! author's name is removed.

use super::{
    Connection, Result, Store,
    batch::{ROWS_AT_ONCE, with_rows},
    damaged, from_json, now, to_json,
};
use crate::{
    games::GameKind,
    ids::{ChainId, VersionId},
    level::{Chain, CheckedLevel, LevelSummary, Link},
    resources::{MIB, Resources, Use},
    room::stored,
};
use serde::{Deserialize, Serialize};
use sqlx::{Row, any::AnyRow};
use tokio::time::{Instant, sleep};
use uuid::Uuid;

/// What a version's rows take besides its file and its JSON, and what a link's row takes.
const VERSION_BYTES: usize = 2 << 10;
const LINK_BYTES: usize = 400;
const LEVELS_AT_ONCE: usize = 50;

/// The JSON in the column `versions.info`. It is a stored format. A version keeps the meaning that
/// it was stored with, so a comment that a later release learns to read changes no stored game.
#[derive(Serialize, Deserialize)]
struct InfoColumn {
    pack: Option<String>,
    name: String,
    version: Option<u32>,
    game: GameKind,
    title: String,
    title_pl: Option<String>,
    author: Option<String>,
    hint: Option<String>,
    hint_pl: Option<String>,
    par: Option<u32>,
    players: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    best: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    theme: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    spoiler: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    spoiler_pl: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    free_undo: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_gems: bool,
    width: u16,
    height: u16,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    same_board: Vec<u32>,
}

/// Reads the column `versions.info`.
pub fn read_summary(info: &str) -> Result<LevelSummary> {
    let InfoColumn {
        pack,
        name,
        version,
        game,
        title,
        title_pl,
        author,
        hint,
        hint_pl,
        par,
        players,
        best,
        theme,
        spoiler,
        spoiler_pl,
        free_undo,
        has_gems,
        width,
        height,
        same_board,
    } = from_json(info)?;
    Ok(LevelSummary {
        pack,
        name,
        version,
        game,
        title,
        title_pl,
        author,
        hint,
        hint_pl,
        par,
        players,
        best,
        theme,
        spoiler,
        spoiler_pl,
        free_undo,
        has_gems,
        width,
        height,
        same_board,
    }
    // Release 0.1.0 stored the texts as they were sent.
    .cleaned())
}

pub(super) fn write_summary(summary: &LevelSummary) -> String {
    let LevelSummary {
        pack,
        name,
        version,
        game,
        title,
        title_pl,
        author,
        hint,
        hint_pl,
        par,
        players,
        best,
        theme,
        spoiler,
        spoiler_pl,
        free_undo,
        has_gems,
        width,
        height,
        same_board,
    } = summary.clone();
    to_json(&InfoColumn {
        pack,
        name,
        version,
        game,
        title,
        title_pl,
        author,
        hint,
        hint_pl,
        par,
        players,
        best,
        theme,
        spoiler,
        spoiler_pl,
        free_undo,
        has_gems,
        width,
        height,
        same_board,
    })
}

pub async fn insert_version(
    database: &mut Connection,
    id: VersionId,
    summary: &LevelSummary,
    level: &CheckedLevel,
) -> Result<()> {
    // Two strangers may store the same level at the same time.
    sqlx::query("INSERT INTO versions VALUES ($1, $2, $3, $4, $5, $6, $7, $8, NULL, $9) ON CONFLICT (id) DO NOTHING")
        .bind(id)
        .bind(summary.pack.as_deref())
        .bind(summary.pack.as_ref().map(|_| level.name.key()))
        .bind(summary.version.map(i64::from))
        .bind(&level.digest)
        .bind(write_summary(summary))
        .bind(to_json(&level.next))
        .bind(to_json(&level.warnings))
        .bind(now())
        .execute(&mut *database)
        .await?;
    let file = sqlx::query("INSERT INTO files VALUES ($1, $2) ON CONFLICT DO NOTHING");
    file.bind(id).bind(&*level.bytes).execute(database).await?;
    Ok(())
}

/// `file` is the version's file without the comment that names him.
pub async fn remove_author(
    database: &mut Connection,
    version: VersionId,
    summary: LevelSummary,
    file: &[u8],
) -> Result<()> {
    let info = write_summary(&LevelSummary { author: None, ..summary });
    let query = sqlx::query("UPDATE versions SET info = $2 WHERE id = $1");
    query.bind(version).bind(info).execute(&mut *database).await?;
    let query = sqlx::query("UPDATE files SET bytes = $2 WHERE version = $1");
    query.bind(version).bind(file).execute(database).await?;
    Ok(())
}

type NewLevel = (VersionId, CheckedLevel);

async fn not_yet_stored<'a>(
    database: &mut Connection,
    levels: &'a [NewLevel],
) -> Result<Vec<&'a NewLevel>> {
    let mut missing = Vec::new();
    for some in levels.chunks(ROWS_AT_ONCE) {
        let sql = "SELECT id FROM versions JOIN {rows} AS wanted ON id = column1";
        let query = some.iter().fold(with_rows(sql, some.len(), 1), |query, it| query.bind(it.0));
        let stored: Vec<VersionId> =
            query.try_map(|row: AnyRow| row.try_get(0)).fetch_all(&mut *database).await?;
        missing.extend(some.iter().filter(|(version, _)| !stored.contains(version)));
    }
    Ok(missing)
}

async fn insert_new_levels(database: &mut Connection, levels: &[&NewLevel]) -> Result<()> {
    for (version, level) in levels {
        insert_version(database, *version, &level.summary, level).await?;
    }
    Ok(())
}

impl Store {
    /// Stores a stranger's levels before the chain that needs them, and counts them against his
    /// share. It takes many short transactions with pauses, so that moves are saved in between.
    /// Levels that end up in no chain are deleted with the expired drafts.
    pub async fn store_new_levels(&self, chain: &Chain, resources: &Resources) -> Result<()> {
        let missing = not_yet_stored(&mut self.reader.acquire().await?, chain.new_levels()).await?;
        let size = |(_, level): &&NewLevel| {
            let json = write_summary(&level.summary).len() + to_json(&level.warnings).len();
            VERSION_BYTES + json + level.bytes.len()
        };
        let bytes = missing.iter().map(size).sum::<usize>() + LINK_BYTES * chain.links().len();
        resources.storage.spend(bytes, Use::Bulk)?;
        let mut rest = missing.as_slice();
        while !rest.is_empty() {
            let mut sum = 0;
            let fit = rest.iter().take(LEVELS_AT_ONCE).take_while(|(_, level)| {
                sum += level.bytes.len();
                sum <= MIB
            });
            let some = rest.split_off(..fit.count().max(1)).unwrap_or_default();
            let (mut transaction, began) = (self.begin().await?, Instant::now());
            insert_new_levels(&mut transaction, some).await?;
            transaction.commit().await?;
            if !rest.is_empty() {
                sleep(2 * began.elapsed()).await;
            }
        }
        Ok(())
    }
}

/// Stores the chain, unless an equal one is stored already. Equal chains have the same ID.
pub async fn insert_chain(database: &mut Connection, chain: &Chain) -> Result<ChainId> {
    let links: Vec<stored::Link> = chain.links().iter().map(|&link| link.into()).collect();
    let id = ChainId(Uuid::new_v5(&Uuid::nil(), to_json(&links).as_bytes()));
    let query = sqlx::query("INSERT INTO chains VALUES ($1) ON CONFLICT DO NOTHING");
    if query.bind(id).execute(&mut *database).await?.rows_affected() == 0 {
        return Ok(id);
    }
    // They have been stored beforehand, but may have expired since.
    let missing = not_yet_stored(database, chain.new_levels()).await?;
    insert_new_levels(database, &missing).await?;
    for some in links.chunks(ROWS_AT_ONCE) {
        let mut query = with_rows("INSERT INTO links SELECT * FROM {rows} AS new", some.len(), 4);
        for link in some {
            let (place, next_place) = (i64::from(link.place), link.next_place.map(i64::from));
            query = query.bind(id).bind(place).bind(link.version).bind(next_place);
        }
        query.execute(&mut *database).await?;
    }
    Ok(id)
}

/// Where rooms get their levels from.
pub trait Levels {
    fn summary(&self, version: VersionId) -> impl Future<Output = Result<LevelSummary>> + Send;

    fn file(&self, version: VersionId) -> impl Future<Output = Result<Vec<u8>>> + Send;

    /// A chain's links, by place. There is at least one.
    fn links(&self, chain: ChainId) -> impl Future<Output = Result<Vec<Link>>> + Send;
}

impl Levels for Store {
    async fn summary(&self, version: VersionId) -> Result<LevelSummary> {
        let query = sqlx::query_scalar("SELECT info FROM versions WHERE id = $1");
        let info: Option<String> = query.bind(version).fetch_optional(&self.reader).await?;
        read_summary(&info.ok_or_else(|| damaged("a level's version is missing"))?)
    }

    async fn file(&self, version: VersionId) -> Result<Vec<u8>> {
        let query = sqlx::query_scalar("SELECT bytes FROM files WHERE version = $1");
        let file = query.bind(version).fetch_optional(&self.reader).await?;
        file.ok_or_else(|| damaged("a level's file is missing"))
    }

    async fn links(&self, chain: ChainId) -> Result<Vec<Link>> {
        let query =
            sqlx::query_as("SELECT version, next_place FROM links WHERE chain = $1 ORDER BY place");
        let rows: Vec<(VersionId, Option<i64>)> = query.bind(chain).fetch_all(&self.reader).await?;
        let link = |(place, (version, next)): (u32, (_, Option<i64>))| Link {
            place,
            version,
            next_place: next.map(|next| next as u32),
        };
        if rows.is_empty() {
            return Err(damaged("a chain has no links"));
        }
        Ok((0..).zip(rows).map(link).collect())
    }
}
