//! Erasing a person: from what is shown, and from what is stored.
//!
//! His games go first, in short transactions, and the profile last. So an erasure that was cut off
//! can be asked for again.

use super::{belongings, uploads};
use crate::{
    features::{ErrorKind, Result, sessions},
    ids::{ProfileId, RoomId},
    protocol::CloseReason,
    resources::MIB,
    room::stored::{RoomRequest, compress, decompress, without_nickname},
    runtime::{Effort, Node},
    store::{
        self, Connection, Log, PAUSE, WORK, add_request, ago, damaged, delete_room, now,
        records::{Vacancies, delete_records},
        to_json,
    },
};
use plansza_engine::PlayerId;
use sqlx::AssertSqlSafe;
use std::time::Instant;
use tokio::time::sleep;

/// How many seats or profiles are read at once.
const PAGE: i64 = 500;
/// How often an erasure begins again, if his other devices keep adding to the profile.
const PASSES: usize = 10;
/// The most that one bundle or snapshot takes while it is rewritten.
const REWRITING_BYTES: usize = 128 * MIB;

pub async fn erase(node: &Node, profile: ProfileId) -> Result<()> {
    for _ in 0..PASSES {
        erase_contents(node, profile).await?;
        let permit = node.pool.writes.permit().await?;
        let mut transaction = node.store.begin_on_records().await?;
        if delete_profile(&mut transaction, profile).await? {
            transaction.commit().await?;
            drop(permit);
            return Ok(node.store.purge().await?);
        }
    }
    Err(ErrorKind::Unavailable.because(CloseReason::Unavailable.reason()))
}

async fn erase_contents(node: &Node, profile: ProfileId) -> Result<()> {
    let permit = node.pool.writes.permit().await?;
    // Without this, deleting each game would look for the next best win among the others.
    let mut transaction = node.store.begin_on_records().await?;
    delete_records(&mut transaction, &profile.into()).await?;
    transaction.commit().await?;
    drop(permit);
    loop {
        let query = sqlx::query_as("SELECT room, player FROM seats WHERE profile = $1 LIMIT $2");
        let seats: Vec<(RoomId, i64)> =
            query.bind(profile).bind(PAGE).fetch_all(&node.store.browsing).await?;
        if seats.is_empty() {
            break;
        }
        let seats = seats.into_iter().map(|(room, player)| (room, PlayerId(player as u32)));
        erase_seats(node, &Vec::from_iter(seats)).await?;
    }
    let permit = node.pool.writes.permit().await?;
    let mut transaction = node.store.begin_on_records().await?;
    belongings::erase(&mut transaction, profile).await?;
    transaction.commit().await?;
    drop(permit);
    uploads::erase(node, profile).await
}

/// False if another of his devices has just added a game or a file. The transaction must then be
/// dropped.
async fn delete_profile(database: &mut Connection, profile: ProfileId) -> Result<bool> {
    delete_records(database, &profile.into()).await?;
    belongings::erase(database, profile).await?;
    let upload = sqlx::query("SELECT 1 FROM uploads WHERE profile = $1").bind(profile);
    if upload.fetch_optional(&mut *database).await?.is_some() {
        return Ok(false);
    }
    match sqlx::query("DELETE FROM profiles WHERE id = $1").bind(profile).execute(database).await {
        Err(sqlx::Error::Database(error)) if error.is_foreign_key_violation() => Ok(false),
        deleted => Ok(deleted.map(|_| true)?),
    }
}

/// A room in which nobody else has had a seat is deleted. Any other goes on without him.
pub(super) async fn erase_seats(node: &Node, mut seats: &[(RoomId, PlayerId)]) -> Result<()> {
    for &(room, player) in seats {
        let query = sqlx::query(
            "SELECT 1 FROM seats WHERE room = $1 AND player <> $2 AND NOT EXISTS
                (SELECT 1 FROM seats WHERE room = $1 AND player = $2 AND named_in_inputs = 0)",
        );
        let query = query.bind(room).bind(i64::from(player.0));
        if query.fetch_optional(&node.store.browsing).await?.is_some() {
            remove_nickname_from_inputs(node, room, player).await?;
        }
    }
    while !seats.is_empty() {
        let (_permit, mut done) = (node.pool.writes.permit().await?, Vec::new());
        let (mut transaction, began) = (node.store.begin_on_records().await?, Instant::now());
        while began.elapsed() < WORK
            && let Some(&(room, player)) = seats.split_off_first()
        {
            done.push((room, erase_seat(&mut transaction, room, player).await?));
        }
        transaction.commit().await?;
        for (room, outcome) in done {
            match outcome {
                Room::Deleted => node.rooms.forget_deleted(room),
                Room::GoesOn => node.rooms.check_requests(room),
            }
        }
        sleep(PAUSE).await;
    }
    Ok(())
}

enum Room {
    Deleted,
    GoesOn,
}

async fn erase_seat(database: &mut Connection, room: RoomId, player: PlayerId) -> Result<Room> {
    let had_session = sessions::end_session(database, room, player).await?.is_some();
    let others = sqlx::query("SELECT 1 FROM seats WHERE room = $1 AND player <> $2");
    let others = others.bind(room).bind(i64::from(player.0)).fetch_optional(&mut *database).await?;
    if others.is_none() {
        delete_room(database, room).await?;
        return Ok(Room::Deleted);
    }
    if had_session {
        add_request(database, room, RoomRequest::Leave(player)).await?;
    }
    let vacancies = Vacancies::of_room(database, room).await?;
    for statement in [
        // Release 0.1.0 stored one replay for all the players of an attempt. Such a one must stay.
        "DELETE FROM replays WHERE room = $1 AND player = $2 AND (ranked = 1
            OR EXISTS (SELECT 1 FROM seats WHERE room = $1 AND player = $2 AND named_in_inputs = 0)
            OR EXISTS (SELECT 1 FROM replays AS other
                WHERE room = $1 AND last_input = replays.last_input AND player <> $2))",
        "UPDATE replays SET profile = NULL, nickname = '' WHERE room = $1 AND player = $2",
        "DELETE FROM seats WHERE room = $1 AND player = $2",
    ] {
        sqlx::query(statement).bind(room).bind(i64::from(player.0)).execute(&mut *database).await?;
    }
    vacancies.fill(database).await?;
    Ok(Room::GoesOn)
}

/// For a seat from an earlier release. No room writes a nickname any more, so this can run beside
/// the room's owner.
pub(super) async fn remove_nickname_from_inputs(
    node: &Node,
    room: RoomId,
    player: PlayerId,
) -> Result<()> {
    let store = &node.store;
    node.fold().await?;
    let rewrite = async |compressed: Vec<u8>, is_one_value: bool| -> Result<Option<Vec<u8>>> {
        let work = || rewritten(&compressed, is_one_value, player);
        Ok(node.pool.requests.run(Effort::Heavy(REWRITING_BYTES), work).await??)
    };
    let query = sqlx::query_as("SELECT first_input, last_input FROM bundles WHERE room = $1");
    let bundles: Vec<(i64, i64)> = query.bind(room).fetch_all(&store.browsing).await?;
    for (first, last) in bundles {
        let its = "room = $1 AND first_input = $2 AND last_input = $3";
        let read =
            sqlx::query_scalar(AssertSqlSafe(format!("SELECT inputs FROM bundles WHERE {its}")));
        let old = read.bind(room).bind(first).bind(last).fetch_one(&store.browsing).await?;
        if let Some(new) = rewrite(old, first == last).await? {
            let write =
                sqlx::query(AssertSqlSafe(format!("UPDATE bundles SET inputs = $4 WHERE {its}")));
            write.bind(room).bind(first).bind(last).bind(new).execute(&store.writer).await?;
        }
    }
    if let Some((last, old)) = store.snapshot(room).await?
        && let Some(new) = rewrite(old, true).await?
    {
        let write =
            sqlx::query("UPDATE snapshots SET state = $3 WHERE room = $1 AND last_input = $2");
        write.bind(room).bind(last as i64).bind(new).execute(&store.writer).await?;
    }
    for request in store.requests(room).await? {
        if matches!(&request, RoomRequest::Seat(guest, name) if *guest == player && !name.is_empty())
        {
            let write =
                sqlx::query("UPDATE errands SET errand = $3 WHERE room = $1 AND errand = $2");
            let new = to_json(&RoomRequest::Seat(player, String::new()));
            write.bind(room).bind(to_json(&request)).bind(new).execute(&store.writer).await?;
        }
    }
    Ok(())
}

/// Nothing, if the nickname is not there. Unless it is one value, the text has one on each line.
fn rewritten(
    compressed: &[u8],
    is_one_value: bool,
    player: PlayerId,
) -> store::Result<Option<Vec<u8>>> {
    let old = decompress(compressed).map_err(damaged)?;
    let new = match is_one_value {
        true => without_nickname(&old, player),
        false => {
            let line = |line: &str| without_nickname(line, player).unwrap_or_else(|| line.into());
            Some(Vec::from_iter(old.lines().map(line)).join("\n")).filter(|new| *new != old)
        }
    };
    Ok(new.as_deref().map(compress))
}

/// Deletes the pairing codes that have expired, and the profiles that hold nothing and have not
/// been used within `--keep-unplayed`.
pub async fn expire(node: &Node) -> store::Result<()> {
    let (store, since) = (&node.store, ago(node.limits.keep_unplayed));
    let codes = sqlx::query("DELETE FROM pairings WHERE expires <= $1");
    codes.bind(now()).execute(&store.writer).await?;
    let find = format!(
        "SELECT id FROM profiles WHERE banned = 0 AND created < $1 AND {}
            AND NOT EXISTS (SELECT 1 FROM devices WHERE profile = profiles.id AND seen >= $1)",
        belongings::has_none()
    );
    loop {
        let page = sqlx::query_scalar(AssertSqlSafe(format!("{find} LIMIT {PAGE}")));
        let page: Vec<ProfileId> = page.bind(since).fetch_all(&store.browsing).await?;
        for some in page.chunks(20) {
            let mut transaction = store.begin_on_records().await?;
            for &profile in some {
                let delete = format!("DELETE FROM profiles WHERE id IN ({find} AND id = $2)");
                let delete = sqlx::query(AssertSqlSafe(delete)).bind(since).bind(profile);
                delete.execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
            sleep(PAUSE).await;
        }
        if page.len() < PAGE as usize {
            return Ok(());
        }
    }
}
