//! The log of what admins have done to players, games and levels.

use crate::store::{Result, Store, from_json, to_json};
use serde::{Deserialize, Serialize};
use std::{fmt::Display, time::SystemTime};
use ts_rs::TS;
use utoipa::ToSchema;

/// Its JSON is a stored format.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Act {
    Approve,
    Refuse,
    DismissReports,
    Rename,
    Ban,
    Unban,
    Erase,
    RemoveScore,
    CloseRoom,
    DeleteGame,
    DeleteDraft,
}

#[derive(Serialize, TS, ToSchema)]
pub struct AdminLog {
    acts: Vec<LoggedAct>,
    /// The `after` of the next page. Null on the last.
    next: Option<String>,
}

#[derive(Serialize, TS, ToSchema)]
pub struct LoggedAct {
    /// In Unix seconds.
    time: i64,
    act: Act,
    /// `shelf/ID`, `profile/ID`, `replay/ID`, `room/ID`, `room/ID/PLAYER` or `draft/ID`.
    subject: String,
}

/// Call it once the act is done. `subject` must hold no name, since the log outlives an erasure.
pub async fn log(store: &Store, act: Act, subject: impl Display) -> Result<()> {
    let subject = subject.to_string();
    tracing::info!(?act, ?subject, "an admin has acted");
    let mut number = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |it| it.as_micros() as i64);
    loop {
        let query = sqlx::query("INSERT INTO admin_log VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
        let query = query.bind(number).bind(to_json(&act)).bind(&subject);
        if query.execute(&store.writer).await?.rows_affected() == 1 {
            return Ok(());
        }
        number += 1;
    }
}

/// The latest first.
pub async fn read_log(store: &Store, after: Option<i64>, most: usize) -> Result<AdminLog> {
    let query = sqlx::query_as(
        "SELECT number, act, subject FROM admin_log WHERE number < $1 ORDER BY number DESC LIMIT $2",
    );
    let query = query.bind(after.unwrap_or(i64::MAX)).bind(most as i64 + 1);
    let rows: Vec<(i64, String, String)> = query.fetch_all(&store.browsing).await?;
    let next = rows.get(most).map(|_| rows[most - 1].0.to_string());
    let read = |(number, act, subject): (i64, String, _)| {
        Ok(LoggedAct { time: number / 1_000_000, act: from_json(&act)?, subject })
    };
    Ok(AdminLog { acts: rows.into_iter().take(most).map(read).collect::<Result<_>>()?, next })
}
