//! Making one profile of two.

use super::{belongings, devices};
use crate::{
    features::Result,
    ids::ProfileId,
    store::{
        Connection,
        records::{move_records, update_league},
    },
};

/// `from` is deleted. Its nickname and its recovery code stay only if `into` has none. The records
/// must be locked.
pub(super) async fn merge(
    database: &mut Connection,
    from: ProfileId,
    into: ProfileId,
) -> Result<()> {
    for statement in [
        "UPDATE profiles SET nickname = coalesce((SELECT nickname FROM profiles WHERE id = $1), '')
         WHERE id = $2 AND nickname = ''",
        "UPDATE replays SET profile = $2
         WHERE profile = $1 AND room IN (SELECT room FROM seats WHERE profile = $1)",
        "UPDATE seats SET profile = $2 WHERE profile = $1",
        "UPDATE pairings SET profile = $2 WHERE profile = $1 AND expires IS NULL
            AND NOT EXISTS (SELECT 1 FROM pairings WHERE profile = $2 AND expires IS NULL)",
    ] {
        sqlx::query(statement).bind(from).bind(into).execute(&mut *database).await?;
    }
    move_records(database, &from.into(), &into.into()).await?;
    update_league(database, into).await?;
    devices::move_all(database, from, into).await?;
    belongings::merge(database, from, into).await?;
    sqlx::query("DELETE FROM profiles WHERE id = $1").bind(from).execute(database).await?;
    Ok(())
}
