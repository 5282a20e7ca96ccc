//! Attempts that have ended, and the rankings made of them.

use super::{Errand, Result, Store, from_json, to_json};
use crate::{
    ids::{ReplayId, RoomId, VersionId},
    library::LevelInfo,
    table::Table,
};
use plansza_engine::{Game, Status};
use sqlx::{AnyConnection, FromRow};

/// Which of a room's inputs make up an attempt, and what came of them.
#[derive(FromRow)]
pub struct Replay {
    pub id: ReplayId,
    pub room: RoomId,
    pub version: VersionId,
    pub first_input: i64,
    pub last_input: i64,
    pub checksum: String,
    pub player: i64,
    pub nickname: String,
    won: i64,
    pub turns: i64,
    pub points: Option<i64>,
    ranked: i64,
    pub finished: i64,
}

#[derive(Clone, Copy)]
pub enum Ranking {
    FewestTurns,
    MostPoints,
}

impl Replay {
    /// The record of an attempt that has just ended, if the table's last input ended one.
    pub fn of<G: Game>(room: RoomId, table: &Table<G>) -> Option<Self> {
        let ending = table.ending().filter(|ending| ending.input == table.last_input())?;
        Some(Self {
            id: ending.result.replay,
            room,
            version: table.opening().link.version,
            first_input: table.first_input() as i64,
            last_input: ending.input as i64,
            checksum: table.checksum(),
            player: ending.player.0.into(),
            nickname: table
                .seat(ending.player)
                .map(|seat| seat.nickname.to_string())
                .unwrap_or_default(),
            won: (table.status() == Status::Won).into(),
            turns: ending.result.turns.into(),
            points: ending.result.points.map(i64::from),
            ranked: ending.result.ranked.into(),
            finished: super::now(),
        })
    }

    pub fn status(&self) -> Status {
        if self.won == 1 { Status::Won } else { Status::Lost }
    }

    pub fn is_ranked(&self) -> bool {
        self.ranked == 1
    }

    /// A save file that the room has not yet heard of keeps the attempt off the rankings too.
    pub(super) async fn insert(&self, database: &mut AnyConnection) -> Result<()> {
        sqlx::query(
            "INSERT INTO replays VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11,
                CASE WHEN EXISTS (SELECT 1 FROM errands WHERE room = $2 AND errand = $14) THEN 0 ELSE $12 END, $13)",
        )
        .bind(self.id)
        .bind(self.room)
        .bind(self.version)
        .bind(self.first_input)
        .bind(self.last_input)
        .bind(&self.checksum)
        .bind(self.player)
        .bind(&self.nickname)
        .bind(self.won)
        .bind(self.turns)
        .bind(self.points)
        .bind(self.ranked)
        .bind(self.finished)
        .bind(to_json(&Errand::Saved(self.first_input as u64)))
        .execute(database)
        .await?;
        Ok(())
    }
}

impl Store {
    pub async fn replay(&self, id: ReplayId) -> Result<Option<Replay>> {
        Ok(sqlx::query_as("SELECT * FROM replays WHERE id = $1")
            .bind(id)
            .fetch_optional(&self.reader)
            .await?)
    }

    /// A room's latest ended attempts, the oldest first.
    pub async fn replays_of(&self, room: RoomId, most: u32) -> Result<Vec<(Replay, LevelInfo)>> {
        #[derive(FromRow)]
        struct Row {
            #[sqlx(flatten)]
            replay: Replay,
            info: String,
        }
        let query = sqlx::query_as(
            "SELECT replays.*, info FROM replays JOIN versions ON versions.id = version
             WHERE room = $1 ORDER BY last_input DESC LIMIT $2",
        );
        let rows: Vec<Row> = query.bind(room).bind(i64::from(most)).fetch_all(&self.reader).await?;
        rows.into_iter().rev().map(|row| Ok((row.replay, from_json(&row.info)?))).collect()
    }

    /// The best first; among equals, the earlier.
    pub async fn ranking(&self, version: VersionId, by: Ranking, most: u32) -> Result<Vec<Replay>> {
        let query = sqlx::query_as(match by {
            Ranking::FewestTurns => {
                "SELECT * FROM replays WHERE version = $1 AND ranked = 1
                 ORDER BY turns, coalesce(points, 0) DESC, finished, id LIMIT $2"
            }
            Ranking::MostPoints => {
                "SELECT * FROM replays WHERE version = $1 AND ranked = 1 AND points IS NOT NULL
                 ORDER BY points DESC, turns, finished, id LIMIT $2"
            }
        });
        Ok(query.bind(version).bind(i64::from(most)).fetch_all(&self.reader).await?)
    }

    /// Says whether it was ranked.
    pub async fn unrank(&self, id: ReplayId) -> Result<bool> {
        let query = sqlx::query("UPDATE replays SET ranked = 0 WHERE id = $1 AND ranked = 1");
        Ok(query.bind(id).execute(&self.writer).await?.rows_affected() == 1)
    }
}
