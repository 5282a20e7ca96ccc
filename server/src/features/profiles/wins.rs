//! A profile's best win of each board, from which the client shows stars and medals.

use crate::{
    features::Result,
    ids::{ProfileId, ReplayId},
    level::{LevelSummary, Medals},
    resources::Use,
    runtime::{Effort, Node},
    store::read_summary,
};
use serde::Serialize;
use sqlx::FromRow;
use ts_rs::TS;
use utoipa::ToSchema;

/// The latest are sent. A daily puzzle for ten years is well below this.
const MOST_WINS: i64 = 5000;
/// More rows than this are read by a worker.
const FEW_ROWS: usize = 100;

#[derive(Serialize, TS, ToSchema)]
pub struct Win {
    pack: String,
    name: String,
    version: Option<u32>,
    /// The other versions that play the same.
    same_board: Vec<u32>,
    turns: i64,
    points: Option<i64>,
    ranked: bool,
    /// It was made with hints.
    hinted: bool,
    /// Null if the game is no longer kept, or if only a browser remembered the win.
    replay: Option<ReplayId>,
    /// Of all his wins of this board.
    medals: Medals,
    /// When he first won it, in Unix seconds. Null if only a browser remembered the win.
    first_won: Option<i64>,
}

#[derive(FromRow)]
struct Row {
    board: String,
    kind: String,
    info: String,
    turns: i64,
    points: Option<i64>,
    ranked: i64,
    hinted: i64,
    replay: Option<ReplayId>,
    medals: i64,
    first_won: i64,
}

pub(super) async fn wins(node: &Node, profile: ProfileId) -> Result<Vec<Win>> {
    let query = sqlx::query_as(
        "SELECT board, kind, info, turns, points, ranked, hinted, medals, first_won,
            CASE WHEN room IS NOT NULL THEN replay END AS replay
         FROM records JOIN versions ON id = version
         WHERE holder = $1 AND kind IN ('best', 'remembered') ORDER BY finished DESC LIMIT $2",
    );
    let query = query.bind(profile).bind(MOST_WINS);
    let mut rows: Vec<Row> = query.fetch_all(&node.store.browsing).await?;
    let effort = Effort::light_if(rows.len() > FEW_ROWS);
    let bytes = rows.iter().map(|row| size_of::<Row>() + row.info.len()).sum();
    let _memory = node.resources.memory.take(bytes, Use::bulk_if(rows.len() > FEW_ROWS))?;
    let read = || {
        rows.sort_by(|a, b| (&a.board, &a.kind).cmp(&(&b.board, &b.kind)));
        rows.chunk_by(|a, b| a.board == b.board).map(win).collect()
    };
    node.pool.requests.run(effort, read).await?
}

/// Of one board's rows: the proven one first, and a remembered one, which counts if it is shorter.
fn win(rows: &[Row]) -> Result<Win> {
    let proven = rows.iter().find(|row| row.kind == "best");
    let best = rows.iter().min_by_key(|row| row.turns).expect("a group is never empty");
    let LevelSummary { pack, name, version, same_board, .. } = read_summary(&best.info)?;
    Ok(Win {
        pack: pack.unwrap_or_default(),
        name,
        version,
        same_board,
        turns: best.turns,
        points: best.points,
        ranked: best.ranked == 1,
        hinted: best.hinted == 1,
        replay: best.replay,
        medals: Medals::from_bits(proven.map_or(0, |row| row.medals)),
        first_won: proven.map(|row| row.first_won),
    })
}
