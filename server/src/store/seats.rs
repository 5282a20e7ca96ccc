//! Who has had a seat in a room, and under what nickname.

use super::{
    Connection, Result, Store,
    records::{Vacancies, count_all_wins, count_wins_in},
};
use crate::{
    ids::{ProfileId, RoomId},
    room::Occupant,
};
use plansza_engine::PlayerId;
use sqlx::Executor;
use std::time::{Duration, Instant, SystemTime};

impl Store {
    /// With `and_former`, also those who have left, up to a number that no real room reaches.
    pub async fn occupants_of(&self, room: RoomId, and_former: bool) -> Result<Vec<Occupant>> {
        let query = sqlx::query_as(match and_former {
            true => {
                "SELECT player, nickname, banned, CAST(NULL AS BIGINT) FROM named_seats WHERE room = $1
                 ORDER BY player LIMIT 1000"
            }
            false => {
                "SELECT player, named_seats.nickname, banned,
                    (SELECT closes_ms FROM closing_times WHERE room = $1)
                 FROM sessions JOIN named_seats USING (room, player) WHERE room = $1 ORDER BY player"
            }
        });
        let rows: Vec<(i64, String, i64, Option<i64>)> =
            query.bind(room).fetch_all(&self.reader).await?;
        let occupant =
            |(player, nickname, banned, closes_ms): (i64, String, i64, Option<i64>)| Occupant {
                player: PlayerId(player as u32),
                nickname: nickname.into(),
                banned: banned == 1,
                closes: closes_ms.map(instant_of),
            };
        Ok(rows.into_iter().map(occupant).collect())
    }

    /// Releases before 0.2 stored neither seats nor records. Every version must have its board.
    pub async fn add_missing_seats_and_records(&self) -> Result<()> {
        let mut transaction = self.begin_long().await?;
        self.lock_records(&mut transaction).await?;
        let mark = "INSERT INTO settings VALUES ('seats-filled', '') ON CONFLICT DO NOTHING";
        if transaction.execute(mark).await?.rows_affected() == 0 {
            return Ok(());
        }
        for table in ["sessions", "replays"] {
            let insert = format!(
                "INSERT INTO seats (room, player, nickname, joined, named_in_inputs)
                 SELECT room, player, nickname, 0, 1 FROM {table} WHERE true ON CONFLICT DO NOTHING"
            );
            transaction.execute(sqlx::AssertSqlSafe(insert)).await?;
        }
        transaction.execute("UPDATE sessions SET nickname = '' WHERE nickname <> ''").await?;
        count_all_wins(&mut transaction).await?;
        transaction.commit().await
    }
}

/// Makes a seat this profile's, with its results. The records must be locked.
pub async fn give_seat(
    database: &mut Connection,
    room: RoomId,
    player: PlayerId,
    profile: ProfileId,
) -> Result<()> {
    let vacancies = Vacancies::of_room(database, room).await?;
    for statement in [
        "UPDATE seats SET profile = $3, nickname = '' WHERE room = $1 AND player = $2",
        "UPDATE replays SET profile = $3, nickname = '' WHERE room = $1 AND player = $2",
    ] {
        let query = sqlx::query(statement).bind(room).bind(i64::from(player.0)).bind(profile);
        query.execute(&mut *database).await?;
    }
    vacancies.fill(database).await?;
    count_wins_in(database, room).await
}

fn instant_of(unix_ms: i64) -> Instant {
    let (now, time) = (Instant::now(), Duration::from_millis(unix_ms as u64));
    match (SystemTime::UNIX_EPOCH + time).elapsed() {
        Ok(ago) => now.checked_sub(ago).unwrap_or(now),
        Err(ahead) => now + ahead.duration(),
    }
}
