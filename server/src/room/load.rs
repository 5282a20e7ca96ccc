//! Rebuilding a room's table from its snapshot and the inputs since.

use crate::{
    app::App,
    store::{Errand, Result, RoomRow, StoreError::Damaged},
    table::{Input, Table},
};
use plansza_engine::Game;

/// A snapshot of this many bytes, or a tail of this many inputs, is work for the pool.
const LONG_SNAPSHOT: usize = 64 << 10;
const LONG_TAIL: usize = 50;

/// The table as committed, and the last input that its snapshot holds.
/// A room that can't be rebuilt is an error, never a fresh world.
pub(super) async fn load<G: Game>(app: &App, room: &RoomRow) -> Result<(Table<G>, u64)> {
    let snapshot = app.store.snapshot(room.id).await?;
    let saved_input = snapshot.as_ref().map_or(0, |(last_input, _)| *last_input);
    let tail = app.store.inputs(room.id, saved_input + 1..=u64::MAX, room.unfolded).await?;
    let long = tail.len() > LONG_TAIL
        || snapshot
            .iter()
            .map(|(_, json)| json)
            .chain(&tail)
            .any(|json| json.len() > LONG_SNAPSHOT);
    let pool = &app.pool.rooms;

    let mut tail = pool.run_if(long, || Input::<G>::read_all(&tail)).await.map_err(Damaged)?;
    // Entering a level makes a whole new table, so nothing before the last entry matters.
    let entered = tail.iter().rposition(|input| matches!(input, Input::Enter(_)));
    let rest = tail.split_off(entered.map_or(0, |at| at + 1));
    let mut table = match (tail.pop(), snapshot) {
        (Some(Input::Enter(entry)), _) => {
            let (number, level) =
                (saved_input + tail.len() as u64 + 1, app.level(entry.opening.link.version).await?);
            let table =
                pool.run_if(long || level.heavy, || Table::enter(number, *entry, level)).await;
            table.map_err(|why| Damaged(why.message))?
        }
        (_, Some((_, json))) => {
            let snapshot = pool
                .run_if(long, || Table::<G>::read_snapshot(json.as_bytes()))
                .await
                .map_err(Damaged)?;
            let level = app.level(snapshot.version()).await?;
            pool.run_if(long || level.heavy, || snapshot.restore(level)).await.map_err(Damaged)?
        }
        (_, None) => {
            return Err(Damaged("the room has neither a snapshot nor a first input".into()));
        }
    };
    let heavy =
        !rest.is_empty() && (long || table.game().is_heavy() || rest.iter().any(Input::is_leap));
    pool.run_if(heavy, || rest.iter().for_each(|input| table.catch_up(input))).await;
    Ok((table, saved_input))
}

/// A copy of the table as committed, with its errands done, for an HTTP route. It takes no lease.
pub async fn read<G: Game>(app: &App, room: &RoomRow) -> Result<Table<G>> {
    // Errands come first: one that the owner does meanwhile is then among the inputs.
    let errands = app.store.errands(room.id).await?;
    let (mut table, _) = load(app, room).await?;
    for errand in &errands {
        if let Some(input) = input_for(&table, errand, &errands) {
            table.catch_up(&input);
        }
    }
    Ok(table)
}

/// The input that does an errand, if it is still to be done. A guest whose removal is among the
/// `known` errands is not seated.
pub(super) fn input_for<G: Game>(
    table: &Table<G>,
    errand: &Errand,
    known: &[Errand],
) -> Option<Input<G>> {
    match *errand {
        Errand::Saved(attempt) => {
            (attempt == table.first_input() && !table.is_practice()).then_some(Input::Saved)
        }
        Errand::Remove(player) => table.seat(player).map(|_| Input::Leave(player)),
        Errand::Seat(player, ref nickname) => {
            let is_due = table.seat(player).is_none() && !known.contains(&Errand::Remove(player));
            is_due.then(|| Input::Join(player, nickname.as_str().into()))
        }
        Errand::Close(_) => None,
    }
}
