//! The statements of one commit: the journal's row, and the rooms' records.

use super::{
    Connection, Epoch, Result,
    batch::{ROWS_AT_ONCE, with_rows},
    inputs::journal_row,
    now,
    records::count_win,
    rooms::count_play,
    standings,
    tallies::tally,
    to_json,
};
use crate::{
    ids::RoomId,
    room::{Commit, Record, ReplayRecord, SharedResult, stored::RoomRequest},
};
use std::collections::HashMap;

pub(super) async fn append(database: &mut Connection, batch: &[(Epoch, &Commit)]) -> Result<()> {
    let row = journal_row(batch.iter().map(|(epoch, commit)| (epoch.room, *commit)));
    sqlx::query("INSERT INTO journal (lines) VALUES ($1)").bind(row).execute(database).await?;
    Ok(())
}

/// When many players connect or leave at once, other players' moves must not wait long. So the
/// records that this causes are written many to a statement. Of one room's snapshots, and of its
/// counts of who is present, only the last is written.
pub(super) async fn write_records(
    database: &mut Connection,
    batch: &[(Epoch, &Commit)],
) -> Result<()> {
    let (mut snapshots, mut present, mut unloaded) = (HashMap::new(), HashMap::new(), Vec::new());
    for &(Epoch { room, .. }, commit) in batch {
        for record in &commit.records {
            match record {
                Record::Snapshot { last_input, compressed } => {
                    snapshots.insert(room, (*last_input as i64, compressed));
                }
                Record::Present { players, watchers } => {
                    present.insert(room, (i64::from(*players), i64::from(*watchers)));
                }
                Record::Unloaded(progress) => unloaded.push((room, progress)),
                Record::Entered(version) => {
                    count_play(database, room, *version).await?;
                    let query = sqlx::query("UPDATE rooms SET version = $2 WHERE id = $1");
                    query.bind(room).bind(*version).execute(&mut *database).await?;
                }
                Record::Ended(replay) => insert_replay(database, room, replay).await?,
                Record::SharedResult(result) => insert_shared_result(database, result).await?,
                Record::Handled(request) => {
                    let query = sqlx::query("DELETE FROM errands WHERE room = $1 AND errand = $2");
                    query.bind(room).bind(to_json(request)).execute(&mut *database).await?;
                }
            }
        }
    }
    for rows in Vec::from_iter(snapshots).chunks(ROWS_AT_ONCE) {
        // Without a WHERE, SQLite would read the ON as part of a join.
        let sql = "INSERT INTO snapshots SELECT * FROM {rows} AS new WHERE true ON CONFLICT (room)
             DO UPDATE SET last_input = excluded.last_input, state = excluded.state";
        let mut query = with_rows(sql, rows.len(), 3);
        for &(room, (last_input, state)) in rows {
            query = query.bind(room).bind(last_input).bind(state);
        }
        query.execute(&mut *database).await?;
    }
    for rows in Vec::from_iter(present).chunks(ROWS_AT_ONCE) {
        let sql = "UPDATE rooms SET players_here = column2, watchers = column3
             FROM {rows} AS new WHERE id = column1";
        let mut query = with_rows(sql, rows.len(), 3);
        for &(room, (players, watchers)) in rows {
            query = query.bind(room).bind(players).bind(watchers);
        }
        query.execute(&mut *database).await?;
    }
    for rows in unloaded.chunks(ROWS_AT_ONCE) {
        let sql = "UPDATE rooms SET node = NULL, unloaded_epoch = epoch, touched = column2,
                progress = column3, progress_epoch = epoch,
                kept = CASE WHEN column4 = 1 THEN 1 ELSE kept END
             FROM {rows} AS new WHERE id = column1";
        let mut query = with_rows(sql, rows.len(), 4);
        for &(room, progress) in rows {
            query = query.bind(room).bind(now());
            query = query.bind(to_json(progress)).bind(i64::from(progress.played));
        }
        query.execute(&mut *database).await?;
    }
    Ok(())
}

/// An attempt is not ranked, and earns no medal, if a save file was made of it, even if the room
/// did not know that yet.
async fn insert_replay(
    database: &mut Connection,
    room: RoomId,
    replay: &ReplayRecord,
) -> Result<()> {
    let ending = &replay.ending;
    sqlx::query(
        "INSERT INTO replays (id, room, version, first_input, last_input, checksum, player, won,
            turns, points, ranked, medals, hinted, finished, nickname, profile)
         SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11 * unsaved, $12 * unsaved, $13, $14,
            coalesce(nickname, ''), profile
         FROM (SELECT 1 - count(*) AS unsaved FROM errands WHERE room = $2 AND errand = $15) AS asked
         LEFT JOIN seats ON room = $2 AND player = $7",
    )
    .bind(ending.replay)
    .bind(room)
    .bind(replay.version)
    .bind(replay.first_input as i64)
    .bind(ending.input as i64)
    .bind(&replay.checksum)
    .bind(i64::from(ending.player.0))
    .bind(i64::from(replay.won))
    .bind(i64::from(ending.turns))
    .bind(ending.points.map(i64::from))
    .bind(i64::from(ending.ranked))
    .bind(ending.medals.bits())
    .bind(i64::from(replay.hinted))
    .bind(now())
    .bind(to_json(&RoomRequest::Saved(replay.first_input)))
    .execute(&mut *database)
    .await?;
    if replay.won {
        count_win(database, ending.replay).await?;
        tally(database, room, replay.version, true).await?;
        standings::count_win(database, room, ending.replay, ending.turns).await?;
    }
    Ok(())
}

/// Someone who has been erased has no row in `seats`, and gets no result.
async fn insert_shared_result(database: &mut Connection, result: &SharedResult) -> Result<()> {
    let inserted = sqlx::query(
        "INSERT INTO replays (id, room, version, first_input, last_input, checksum, player, won,
            turns, points, ranked, medals, hinted, finished, nickname, profile)
         SELECT $2, seats.room, version, first_input, last_input, checksum, seats.player, won,
            turns, $4, 0, medals, hinted, finished, seats.nickname, seats.profile
         FROM replays JOIN seats ON seats.room = replays.room AND seats.player = $3
         WHERE id = $1 ON CONFLICT DO NOTHING",
    )
    .bind(result.ended_in)
    .bind(result.own.replay)
    .bind(i64::from(result.own.player.0))
    .bind(result.own.points.map(i64::from))
    .execute(&mut *database)
    .await?;
    if result.won && inserted.rows_affected() == 1 {
        count_win(database, result.own.replay).await?;
    }
    Ok(())
}

/// Whether the commit may change anyone's records.
pub(super) fn has_win(commit: &Commit) -> bool {
    commit.records.iter().any(|record| match record {
        Record::Ended(replay) => replay.won,
        Record::SharedResult(result) => result.won,
        _ => false,
    })
}
