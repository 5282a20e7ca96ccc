//! The packs that are built into the binary: each folder of `levels/`.

use super::{
    boards::{Upload, add_missing_boards},
    queries::{self, Publisher},
};
use crate::{
    features::daily,
    level::{CheckedLevel, Name, Pack},
    store::{Result, Store},
};
use bytes::Bytes;
use rust_embed::Embed;
use std::collections::BTreeMap;

#[derive(Embed)]
#[folder = "levels"]
struct Files;

/// The pack and name of a level's path. Deeper files, such as winning lines, are not levels, and
/// the stock of daily puzzles is no pack.
fn level_at(path: &str) -> Option<(&str, Name)> {
    let (pack, file) = path.split_once('/').filter(|_| path.ends_with(".txt"))?;
    Some((pack, Name::new(file).ok()?)).filter(|_| pack != daily::PACK)
}

pub fn builtin_file(path: &str) -> Option<Bytes> {
    Some(Files::get(path)?.data.into_owned().into())
}

pub(super) fn is_builtin(pack: &str) -> bool {
    Files::iter().any(|path| path.split_once('/').is_some_and(|(folder, _)| folder == pack))
}

/// Publishes this binary's built-in levels, except those that an admin has changed. It first
/// completes what an older release has stored.
pub async fn refresh_builtin(store: &Store) -> Result<()> {
    add_missing_boards(store).await?;
    store.add_missing_seats_and_records().await?;
    let mut packs = BTreeMap::<String, Vec<CheckedLevel>>::new();
    for path in Files::iter() {
        let (Some((pack, name)), Some(file)) = (level_at(&path), builtin_file(&path)) else {
            continue;
        };
        let level = CheckedLevel::new(name, file);
        packs.entry(pack.into()).or_default().push(level.expect("tests play every built-in level"));
    }
    for (pack, levels) in packs {
        let pack = Pack::new(Some(&pack)).expect("a folder's name is no path");
        let levels: Vec<_> = levels.into_iter().map(|level| Upload::new(&pack, level)).collect();
        queries::publish(store, &pack, &levels, Publisher::Upgrade).await?;
    }
    Ok(())
}
