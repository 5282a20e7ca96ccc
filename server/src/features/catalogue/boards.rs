//! Telling which versions of a level play the same, although their files differ.

use super::queries;
use crate::{
    games::{GameKind, with_game},
    ids::VersionId,
    level::{CheckedLevel, LevelSummary, Pack},
    store::{Connection, Levels, ROWS_AT_ONCE, Result, Store, add_board, insert_version},
};
use plansza_engine::{Game, Level, LevelText};
use sha2::{Digest, Sha256};
use uuid::Uuid;

/// A level that is about to be published.
pub struct Upload {
    pub level: CheckedLevel,
    pub board: String,
}

impl Upload {
    /// It parses the file.
    pub fn new(pack: &Pack, level: CheckedLevel) -> Self {
        Self { board: board_of(pack.as_str(), level.name.key(), &level.bytes), level }
    }

    /// Stores it as the level's next version, and gives that version's ID and number. The same bytes
    /// again make no new version. Call it in a transaction.
    pub async fn store(&self, database: &mut Connection, pack: &str) -> Result<(VersionId, u32)> {
        let Self { level, board } = self;
        let query =
            sqlx::query_as("SELECT id, number, digest FROM versions WHERE pack = $1 AND key = $2");
        let versions: Vec<(VersionId, i64, String)> =
            query.bind(pack).bind(level.name.key()).fetch_all(&mut *database).await?;
        if let Some(&(id, number, _)) = versions.iter().find(|(.., digest)| *digest == level.digest)
        {
            return Ok((id, number as u32));
        }
        let (id, number) = (VersionId(Uuid::new_v4()), versions.len() as u32 + 1);
        let summary = LevelSummary {
            pack: Some(pack.into()),
            version: Some(number),
            ..level.summary.clone()
        };
        insert_version(database, id, &summary, level).await?;
        add_board(database, id, board).await?;
        Ok((id, number))
    }
}

/// A hash that is stored, so it must never change. Levels of different names never share one.
pub fn board_of(pack: &str, key: &str, file: &[u8]) -> String {
    let canonical = || {
        let text = LevelText::decode(file).ok()?;
        with_game!(GameKind::of(&text).ok()?, G => {
            Some(format!("{}\n{}", G::NAME, <G as Game>::Level::parse(&text).ok()?.canonical_board()))
        })
    };
    let hash = Sha256::new().chain_update(format!("{pack}/{key}\n"));
    // A stored file that today's parser refuses shares its rankings with no other version.
    let hash = match canonical() {
        Some(board) => hash.chain_update(board),
        None => hash.chain_update(file),
    };
    hex::encode(&hash.finalize()[..16])
}

/// Release 0.1.0 stored no boards.
pub async fn add_missing_boards(store: &Store) -> Result<()> {
    for versions in queries::versions_without_board(store).await?.chunks(ROWS_AT_ONCE) {
        let mut boards = Vec::new();
        for (version, pack, key) in versions {
            boards.push((*version, board_of(pack, key, &store.file(*version).await?)));
        }
        let mut transaction = store.begin_long().await?;
        queries::lock_catalogue(store, &mut transaction).await?;
        for (version, board) in boards {
            add_board(&mut transaction, version, &board).await?;
        }
        transaction.commit().await?;
    }
    Ok(())
}
