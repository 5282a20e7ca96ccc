use crate::{
    ids::{ReplayId, RoomId, VersionId},
    level::LevelSummary,
    store::{Result, Store, read_summary},
};
use plansza_engine::{PlayerId, Status};
use sqlx::FromRow;

/// Which of a room's inputs make up an attempt, and what came of them.
#[derive(FromRow)]
pub struct ReplayRow {
    pub id: ReplayId,
    pub room: RoomId,
    pub version: VersionId,
    pub first_input: i64,
    pub last_input: i64,
    pub checksum: String,
    pub player: i64,
    won: i64,
    pub turns: i64,
    pub points: Option<i64>,
    ranked: i64,
    pub medals: i64,
    pub hinted: i64,
}

impl ReplayRow {
    pub fn status(&self) -> Status {
        if self.won == 1 { Status::Won } else { Status::Lost }
    }

    pub fn is_ranked(&self) -> bool {
        self.ranked == 1
    }
}

pub async fn replay(store: &Store, id: ReplayId) -> Result<Option<ReplayRow>> {
    Ok(sqlx::query_as("SELECT * FROM replays WHERE id = $1")
        .bind(id)
        .fetch_optional(&store.reader)
        .await?)
}

/// A room's latest ended attempts, the oldest first. Each has a row for every player who was on the
/// level. This gives `player`'s row, or another if he has none.
pub async fn replays_of(
    store: &Store,
    room: RoomId,
    player: PlayerId,
    most: u32,
) -> Result<Vec<(ReplayRow, LevelSummary)>> {
    #[derive(FromRow)]
    struct Row {
        #[sqlx(flatten)]
        replay: ReplayRow,
        info: String,
    }
    let query = sqlx::query_as(
        "SELECT replays.*, info FROM replays JOIN versions ON versions.id = version
         WHERE room = $1 AND replays.id = (
             SELECT id FROM replays AS same WHERE room = $1 AND last_input = replays.last_input
             ORDER BY player <> $3, player LIMIT 1)
         ORDER BY last_input DESC LIMIT $2",
    );
    let query = query.bind(room).bind(i64::from(most)).bind(i64::from(player.0));
    let rows: Vec<Row> = query.fetch_all(&store.reader).await?;
    rows.into_iter().rev().map(|row| Ok((row.replay, read_summary(&row.info)?))).collect()
}

#[cfg(test)]
#[tokio::test]
async fn a_shared_attempt_is_listed_once_for_each_player() {
    use crate::{
        room::{Record, tests::records_of_a_shared_win},
        store::{Log, tests::*},
    };
    on_each_database(async |store| {
        let room = store.new_room().await;
        let guest =
            sqlx::query("INSERT INTO seats (room, player, nickname, joined) VALUES ($1, 2, '', 0)");
        guest.bind(room).execute(&store.writer).await.unwrap();
        let version = value(store, "SELECT id FROM versions").await;
        let epoch = store.claim(&[room]).await.unwrap()[0].epoch;
        let mut records = records_of_a_shared_win();
        let Record::Ended(replay) = &mut records[0] else { unreachable!() };
        replay.version = version;
        // A room stores the guest's result again whenever it is loaded.
        records.extend(records_of_a_shared_win().pop());
        store.commit(&[(epoch, &commit_of(2, records))]).await.unwrap();

        for (player, owner, points) in [(1, 1, 0), (2, 2, 50), (3, 1, 0)] {
            let rows = replays_of(store, room, PlayerId(player), 10).await.unwrap();
            let rows: Vec<_> = rows.iter().map(|(row, _)| (row.player, row.points)).collect();
            assert_eq!(rows, [(owner, Some(points))]);
        }
    })
    .await;
}
