//! An entrant's games: which level he may play, on what terms, and noting that he has opened it.

use super::{ContestStatus, copies::chain_of, find, lock, not_entrant};
use crate::{
    features::{Error, ErrorKind, Result},
    ids::{EntrantId, ProfileId, RoomId, SessionId},
    level::{Chain, Name, Pack},
    room::stored::Terms,
    runtime::Node,
    store::{Connection, now_ms},
};
use plansza_engine::reason;
use serde::Serialize;
use ts_rs::TS;
use utoipa::ToSchema;

/// How a request names one of a contest's levels.
pub enum WantedLevel<'a> {
    /// From 1.
    Number(usize),
    Named {
        pack: Option<&'a str>,
        name: &'a str,
    },
}

/// An entrant's right to play one level just now.
pub struct Admission {
    pub chain: Chain,
    pub terms: Terms,
    pub profile: ProfileId,
    code: String,
    entrant: EntrantId,
    number: i64,
    latest_room: Option<RoomId>,
}

/// The contest that a game belongs to.
#[derive(Clone, Debug, Serialize, TS, ToSchema)]
pub struct ContestGame {
    pub code: String,
    /// Of its level in the contest, from 1.
    pub number: i64,
}

pub(super) fn not_in_contest() -> Error {
    ErrorKind::NotFound.because(reason!("not-in-contest", "the contest has no such level"))
}

pub async fn admit(
    node: &Node,
    code: &str,
    profile: Option<ProfileId>,
    wanted: WantedLevel<'_>,
) -> Result<Admission> {
    // A wrong code gets the same answer as a right one, so that this can't be used for guessing.
    let contest = find(node, code).await?.ok_or_else(not_entrant)?;
    let (_, entrant) = contest.entry_of(profile).ok_or_else(not_entrant)?;
    contest.row.refuse_if_ended()?;
    if contest.row.status() == ContestStatus::Lobby {
        let reason = reason!("contest-not-started", "the contest has not started yet");
        return Err(ErrorKind::Conflict.because(reason));
    }
    let index = match wanted {
        WantedLevel::Number(number) => Some(number.wrapping_sub(1)),
        WantedLevel::Named { pack, name } => {
            let (in_pack, key) = (Pack::new(pack)?, Name::key_of(name));
            contest.levels.iter().map(|level| &level.summary).position(|level| {
                let has_pack =
                    level.pack.as_deref().map_or(pack.is_none(), |it| it == in_pack.as_str());
                has_pack && Name::key_of(&level.name) == key
            })
        }
    };
    let index = index.filter(|index| *index < contest.levels.len()).ok_or_else(not_in_contest)?;
    let seed = contest.row.seed.cast_unsigned().wrapping_add(index as u64);
    Ok(Admission {
        chain: chain_of(contest.levels[index].version),
        terms: Terms::competing(seed, contest.row.undo == 1),
        profile: entrant.profile,
        code: contest.row.code.clone(),
        entrant: entrant.id,
        number: index as i64 + 1,
        latest_room: entrant.opened(index + 1).and_then(|opened| opened.room),
    })
}

impl Admission {
    /// Goes back to his latest game of the level, unless he has won it or left it.
    pub async fn resume(&self, node: &Node) -> Result<Option<(SessionId, RoomId)>> {
        let Some(room) = self.latest_room else { return Ok(None) };
        let query = sqlx::query_scalar(
            "SELECT id FROM sessions WHERE room = $1
             AND NOT EXISTS (SELECT 1 FROM replays WHERE room = $1 AND won = 1)",
        );
        let found = query.bind(room).fetch_optional(&node.store.reader).await?;
        let Some(session) = found else { return Ok(None) };
        let _permit = node.pool.writes.permit().await?;
        let mut transaction = node.store.begin().await?;
        self.note_opening(&mut transaction).await?;
        transaction.commit().await?;
        Ok(Some((session, room)))
    }

    /// Call it in the transaction that stores the new room.
    pub async fn add_game(&self, database: &mut Connection, room: RoomId) -> Result<()> {
        self.note_opening(database).await?;
        let game = sqlx::query("INSERT INTO contest_games VALUES ($1, $2, $3, $4)");
        let game = game.bind(room).bind(&self.code).bind(self.number).bind(self.entrant);
        game.execute(&mut *database).await?;
        let level = sqlx::query(
            "INSERT INTO entrant_levels (entrant, number, room) VALUES ($1, $2, $3)
             ON CONFLICT (entrant, number) DO UPDATE SET room = $3",
        );
        level.bind(self.entrant).bind(self.number).bind(room).execute(database).await?;
        Ok(())
    }

    async fn note_opening(&self, database: &mut Connection) -> Result<()> {
        let row = lock(database, &self.code).await?;
        let query = sqlx::query(
            "UPDATE entrants SET revision = $4, on_level = $2,
                on_since_ms = CASE WHEN on_level = $2 THEN on_since_ms ELSE $3 END WHERE id = $1",
        );
        let query = query.bind(self.entrant).bind(self.number).bind(now_ms()).bind(row.revision);
        let is_removed = query.execute(database).await?.rows_affected() == 0;
        if is_removed { Err(not_entrant()) } else { Ok(()) }
    }
}
