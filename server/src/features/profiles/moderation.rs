//! What an admin can do to the person behind a name.

use super::{checked_nickname, erasure, tell_rooms, tell_rooms_of};
use crate::{
    features::{Error, ErrorKind, Result, contests, sessions, shelf},
    ids::{ProfileId, ReplayId, RoomId},
    room::stored::RoomRequest,
    runtime::Node,
    store::{
        Connection, add_request,
        records::{Holder, Vacancies, count_wins_in, delete_records, move_records, update_league},
    },
};
use plansza_engine::{PlayerId, reason};
use uuid::Uuid;

pub enum Person {
    Profile(ProfileId),
    /// He has no profile. As in the rankings, all such seats with this nickname count as his,
    /// unless it is empty. `seat` is the one at which he was seen, if its game is still kept.
    Named {
        nickname: String,
        seat: Option<(RoomId, PlayerId)>,
    },
}

fn unknown() -> Error {
    ErrorKind::NotFound.because(reason!("unknown-person", "there is no such person"))
}

impl Person {
    /// The query gives the profile that owns the row with this ID.
    async fn of_row(node: &Node, query: &'static str, id: &str) -> Result<Self> {
        let id = Uuid::parse_str(id).map_err(|_| unknown())?.to_string();
        let profile = sqlx::query_scalar(query).bind(id).fetch_optional(&node.store.reader).await?;
        profile.map(Self::Profile).ok_or_else(unknown)
    }

    pub async fn of_profile(node: &Node, id: &str) -> Result<Self> {
        Self::of_row(node, "SELECT id FROM profiles WHERE id = $1", id).await
    }

    pub async fn of_entrant(node: &Node, id: &str) -> Result<Self> {
        Self::of_row(node, "SELECT profile FROM entrants WHERE id = $1", id).await
    }

    pub async fn of_draft(node: &Node, id: &str) -> Result<Self> {
        Self::of_row(node, "SELECT profile FROM drafts WHERE id = $1 AND profile IS NOT NULL", id)
            .await
    }

    /// A guest who left a game under an earlier release has no row in `seats`, but is found too.
    pub async fn of_seat(node: &Node, room: &str, player: PlayerId) -> Result<Self> {
        let room: RoomId = room.parse().map_err(|_| unknown())?;
        let query = sqlx::query_as(
            "SELECT profile, coalesce(nickname, '') FROM rooms
             LEFT JOIN seats ON room = id AND player = $2 WHERE id = $1 AND last_player >= $2",
        );
        let query = query.bind(room).bind(i64::from(player.0));
        let (profile, nickname): (Option<ProfileId>, String) =
            query.fetch_optional(&node.store.reader).await?.ok_or_else(unknown)?;
        Ok(profile.map_or(Self::Named { nickname, seat: Some((room, player)) }, Self::Profile))
    }

    /// The owner of a replay or of a ranking's entry. With `player`, another player in that replay.
    pub async fn of_replay(node: &Node, id: &str, player: Option<PlayerId>) -> Result<Self> {
        let id: ReplayId = id.parse().map_err(|_| unknown())?;
        let query = sqlx::query_as("SELECT room, player FROM replays WHERE id = $1").bind(id);
        let seat: Option<(String, i64)> = query.fetch_optional(&node.store.reader).await?;
        if let Some((room, owner)) = seat {
            return Self::of_seat(node, &room, player.unwrap_or(PlayerId(owner as u32))).await;
        }
        let query =
            sqlx::query_scalar("SELECT holder FROM records WHERE replay = $1 AND room IS NULL");
        let holder: Option<String> = query.bind(id).fetch_optional(&node.store.reader).await?;
        let holder = holder.ok_or_else(unknown)?;
        match holder.strip_prefix('~') {
            Some(nickname) => Ok(Self::Named { nickname: nickname.into(), seat: None }),
            None => Self::of_profile(node, &holder).await,
        }
    }

    pub fn profile(&self) -> Option<ProfileId> {
        if let Self::Profile(id) = self { Some(*id) } else { None }
    }

    /// His nickname, and whether he is banned.
    pub async fn describe(&self, node: &Node) -> Result<(String, bool)> {
        match self {
            Self::Profile(id) => {
                let query = sqlx::query_as("SELECT nickname, banned FROM profiles WHERE id = $1");
                let row: Option<(String, i64)> =
                    query.bind(*id).fetch_optional(&node.store.reader).await?;
                row.map(|(nickname, banned)| (nickname, banned == 1)).ok_or_else(unknown)
            }
            Self::Named { nickname, .. } => Ok((nickname.clone(), false)),
        }
    }

    pub async fn rename(&self, node: &Node, new: &str) -> Result<()> {
        match self {
            Self::Profile(_) if self.describe(node).await?.1 => Err(super::banned()),
            Self::Profile(id) => {
                let mut transaction = node.store.begin_on_records().await?;
                contests::belongings::rename(&mut transaction, *id, &checked_nickname(new)?)
                    .await?;
                transaction.commit().await?;
                super::rename(node, *id, new).await
            }
            Self::Named { nickname, seat } => {
                rename_seats(node, nickname, *seat, &checked_nickname(new)?, Rankings::Stay).await
            }
        }
    }

    /// He loses his nickname and his places in the rankings, and can't play. A profile's games and
    /// places come back when the ban is lifted. Someone without one can't be kept out: only the
    /// session of this seat ends.
    pub async fn set_banned(&self, node: &Node, banned: bool) -> Result<()> {
        match self {
            Self::Profile(id) => set_banned(node, *id, banned).await,
            Self::Named { .. } if !banned => Ok(()),
            Self::Named { nickname, seat } => {
                rename_seats(node, nickname, *seat, "", Rankings::Go).await?;
                let Some((room, player)) = *seat else { return Ok(()) };
                let mut transaction = node.store.begin().await?;
                if sessions::end_session(&mut transaction, room, player).await?.is_some() {
                    add_request(&mut transaction, room, RoomRequest::Remove(player)).await?;
                }
                transaction.commit().await?;
                node.rooms.check_requests(room);
                Ok(())
            }
        }
    }

    /// Without a profile, only this seat is erased. Other games under the nickname may be other
    /// people's, so they only lose the nickname and their places in the rankings.
    pub async fn erase(&self, node: &Node) -> Result<()> {
        match self {
            Self::Profile(id) => {
                // Otherwise he could keep the erasure from ending, by starting ever new games.
                set_banned(node, *id, true).await?;
                erasure::erase(node, *id).await
            }
            Self::Named { nickname, seat } => {
                rename_seats(node, nickname, *seat, "", Rankings::Go).await?;
                erasure::erase_seats(node, seat.as_slice()).await?;
                Ok(node.store.purge().await?)
            }
        }
    }
}

async fn set_banned(node: &Node, profile: ProfileId, banned: bool) -> Result<()> {
    let statements: &[_] = match banned {
        true => &[
            "UPDATE profiles SET banned = 1, nickname = '' WHERE id = $1",
            "DELETE FROM pairings WHERE profile = $1",
            "UPDATE rooms SET listed = 0
             WHERE listed = 1 AND (id, host) IN (SELECT room, player FROM seats WHERE profile = $1)",
        ],
        false => &[
            "UPDATE profiles SET banned = 0 WHERE id = $1",
        ],
    };
    let mut transaction = node.store.begin_on_records().await?;
    for statement in statements {
        sqlx::query(*statement).bind(profile).execute(&mut *transaction).await?;
    }
    update_league(&mut transaction, profile).await?;
    if banned {
        shelf::belongings::banned(&mut transaction, profile).await?;
        contests::belongings::rename(&mut transaction, profile, "").await?;
    }
    transaction.commit().await?;
    tell_rooms_of(node, profile).await
}

#[derive(Clone, Copy, PartialEq)]
enum Rankings {
    Stay,
    Go,
}

async fn rename_seats(
    node: &Node,
    old: &str,
    seen_at: Option<(RoomId, PlayerId)>,
    new: &str,
    rankings: Rankings,
) -> Result<()> {
    let query = sqlx::query_as(
        "SELECT room, player, named_in_inputs FROM seats WHERE nickname = $1 AND nickname <> ''",
    );
    let rows: Vec<(RoomId, i64, i64)> = query.bind(old).fetch_all(&node.store.browsing).await?;
    let mut seats = Vec::from_iter(rows.into_iter().map(|(room, player, named_in_inputs)| {
        (room, PlayerId(player as u32), named_in_inputs == 1)
    }));
    if old.is_empty() {
        seats.extend(seen_at.map(|(room, player)| (room, player, true)));
    } else if rankings == Rankings::Stay {
        let mut transaction = node.store.begin_on_records().await?;
        move_records(&mut transaction, &Holder::named(old), &Holder::named(new)).await?;
        transaction.commit().await?;
    }
    for (room, player, named_in_inputs) in seats {
        if named_in_inputs {
            erasure::remove_nickname_from_inputs(node, room, player).await?;
        }
        let mut transaction = node.store.begin_on_records().await?;
        rename_seat(&mut transaction, room, player, new, rankings).await?;
        transaction.commit().await?;
        tell_rooms(node, vec![room]).await?;
    }
    if !old.is_empty() && old != new {
        let mut transaction = node.store.begin_on_records().await?;
        delete_records(&mut transaction, &Holder::named(old)).await?;
        transaction.commit().await?;
    }
    Ok(())
}

async fn rename_seat(
    database: &mut Connection,
    room: RoomId,
    player: PlayerId,
    nickname: &str,
    rankings: Rankings,
) -> Result<()> {
    let vacancies = Vacancies::of_room(database, room).await?;
    let player = i64::from(player.0);
    let seat = sqlx::query("UPDATE seats SET nickname = $3 WHERE room = $1 AND player = $2");
    seat.bind(room).bind(player).bind(nickname).execute(&mut *database).await?;
    let replays = sqlx::query(
        "UPDATE replays SET nickname = $3, ranked = ranked * $4 WHERE room = $1 AND player = $2",
    );
    let replays = replays.bind(room).bind(player).bind(nickname);
    replays.bind(i64::from(rankings == Rankings::Stay)).execute(&mut *database).await?;
    vacancies.fill(database).await?;
    Ok(count_wins_in(database, room).await?)
}
