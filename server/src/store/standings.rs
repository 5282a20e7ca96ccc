//! Counting a win in a contest's standings, in the commit that stores the win.

use super::{Connection, Result, now_ms};
use crate::ids::{EntrantId, ReplayId, RoomId};

/// Does nothing unless the room is an entrant's. An equal result does not replace an earlier one.
pub(super) async fn count_win(
    database: &mut Connection,
    room: RoomId,
    replay: ReplayId,
    turns: u32,
) -> Result<()> {
    let game = sqlx::query_as(
        "SELECT contest, entrant, number FROM contest_games WHERE room = $1 AND entrant IS NOT NULL",
    );
    let game: Option<(String, EntrantId, i64)> =
        game.bind(room).fetch_optional(&mut *database).await?;
    let Some((code, entrant, number)) = game else { return Ok(()) };

    let lock = sqlx::query("UPDATE contests SET revision = revision + 1 WHERE code = $1");
    lock.bind(&code).execute(&mut *database).await?;
    let best = sqlx::query(
        "UPDATE entrant_levels SET turns = $3, won_ms = $4, replay = $5
         WHERE entrant = $1 AND number = $2 AND (turns IS NULL OR turns > $3)",
    );
    let best = best.bind(entrant).bind(number).bind(i64::from(turns)).bind(now_ms()).bind(replay);
    best.execute(&mut *database).await?;
    let sums = sqlx::query(
        "UPDATE entrants SET on_level = nullif(on_level, $2),
            revision = (SELECT revision FROM contests WHERE code = $3),
            (won, turns, reached_ms) = (SELECT count(turns), sum(turns), max(won_ms)
                FROM entrant_levels WHERE entrant = $1)
         WHERE id = $1",
    );
    sums.bind(entrant).bind(number).bind(&code).execute(database).await?;
    Ok(())
}
