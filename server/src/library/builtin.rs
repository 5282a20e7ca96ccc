//! The packs that are built into the binary: each folder of `levels/`.

use super::{Checked, Name, Pack};
use crate::store::{Publisher, Result, Store};
use rust_embed::Embed;
use std::collections::BTreeMap;

#[derive(Embed)]
#[folder = "levels"]
struct Files;

/// The pack and name of a level's path. Deeper files, such as winning lines, are no levels.
fn level_at(path: &str) -> Option<(&str, Name)> {
    let (pack, file) = path.split_once('/').filter(|_| path.ends_with(".txt"))?;
    Some((pack, Name::new(file).ok()?))
}

pub fn is_builtin(pack: &str) -> bool {
    Files::iter().any(|path| path.split_once('/').is_some_and(|(folder, _)| folder == pack))
}

/// Brings the built-in packs up to this binary's, and leaves alone what an admin has changed.
pub async fn refresh_builtin(store: &Store) -> Result<()> {
    let mut packs = BTreeMap::<String, Vec<Checked>>::new();
    for path in Files::iter() {
        let (Some((pack, name)), Some(file)) = (level_at(&path), Files::get(&path)) else {
            continue;
        };
        let level = Checked::new(name, file.data.into_owned().into());
        packs.entry(pack.into()).or_default().push(level.expect("tests play every built-in level"));
    }
    for (pack, levels) in packs {
        let pack = Pack::new(Some(&pack)).expect("a folder's name is no path");
        store.publish(&pack, &levels, Publisher::Upgrade).await?;
    }
    Ok(())
}
