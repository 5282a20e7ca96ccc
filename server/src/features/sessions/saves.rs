//! Making a save file of a game, and starting a game from one.

use super::{Seated, Session, checked_nickname, create_room, queries, room_of};
use crate::{
    features::{Error, Result, catalogue::check_all},
    games::with_game,
    ids::{ChainId, VersionId},
    level::{Chain, CheckedLevel, LevelSummary, Link, LoadedLevel, MAX_CHAIN, PackIndex},
    room::{
        RoomState,
        stored::{MAX_SAVE_BYTES, RoomRequest, SaveFile, SavedLevel, Seat, damaged_save},
    },
    runtime::Node,
    store::{Levels, RoomRow},
};
use plansza_engine::{Game, LevelText, reason};
use std::collections::HashMap;

pub struct Download {
    /// The file's name, without an ending.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The attempt becomes practice.
pub async fn download(node: &Node, session: &Session) -> Result<Download> {
    let row = room_of(node, session).await?;
    with_game!(row.game, G => write::<G>(node, row, session).await)
}

async fn write<G: Game>(node: &Node, row: RoomRow, session: &Session) -> Result<Download> {
    let state = node.read_state::<G>(row).await?;
    let levels = levels_from(node, row.chain, state.attempt().link).await?;
    let write = || state.save_file(session.player, levels).map(|file| file.bytes());
    let bytes = node.pool.requests.run(write).await?;
    if bytes.len() > MAX_SAVE_BYTES {
        return Err(too_large());
    }
    // The file shows the level's secrets, so the request is on disk before the file is sent.
    node.store.add_request(row.id, RoomRequest::Saved(state.attempt().first_input)).await?;
    node.rooms.check_requests(row.id);
    let name = format!("{}-turn-{}", state.level().summary.name, state.game().turn());
    Ok(Download { name, bytes })
}

/// This level and each that it leads to, once.
async fn levels_from(node: &Node, chain: ChainId, here: Link) -> Result<Vec<SavedLevel>> {
    let links = node.store.links(chain).await?;
    let first = links
        .last()
        .and_then(|last| last.next_place)
        .filter(|ring| *ring < here.place)
        .unwrap_or(here.place);
    let (before, from_here) = links.split_at((here.place as usize).min(links.len()));
    let (mut levels, mut bytes) = (Vec::new(), 0);
    for link in from_here.iter().chain(before.iter().skip(first as usize)) {
        let file = node.store.file(link.version).await?;
        bytes += file.len();
        if bytes > MAX_SAVE_BYTES {
            return Err(too_large());
        }
        let source = LevelText::decode(&file).map_err(|problem| problem.reason)?.as_str().into();
        let LevelSummary { name, pack, .. } = node.store.summary(link.version).await?;
        levels.push(SavedLevel { name, pack, source });
    }
    Ok(levels)
}

fn too_large() -> Error {
    let mib = MAX_SAVE_BYTES >> 20;
    reason!(
        "save-too-large",
        "this game would not fit in a save file of {mib} MiB; it is kept on the server",
        mib = mib
    )
    .into()
}

/// Starts a new game from a save file.
pub async fn restore(node: &Node, bytes: &[u8]) -> Result<Seated> {
    let mut file = node.pool.requests.run(|| SaveFile::read(bytes)).await?;
    if file.levels.len() > MAX_CHAIN {
        return Err(damaged_save("it holds too many levels").into());
    }
    let packs: HashMap<_, _> =
        file.levels.iter().map(|level| (level.name.clone(), level.pack.clone())).collect();
    let sources: Vec<_> =
        file.levels.drain(..).map(|level| (level.name, level.source.into())).collect();
    let (levels, _) = check_all(node, &sources, PackIndex::<()>::default()).await?;
    let first = levels[0].name.clone();
    let (mut chain, level) = Chain::of_files(levels, Some(&first));
    if level.summary.game != file.game {
        return Err(damaged_save("its level is of another game").into());
    }
    // The first level stays a private copy: its state comes from the file, and not from play.
    let mut published = Vec::new();
    for (copy, later) in &chain.new_levels()[1..] {
        let pack = packs.get(later.name.as_str()).cloned().flatten();
        let version = published_version(node, later, pack).await?;
        published.extend(version.map(|version| (*copy, version)));
    }
    published.into_iter().for_each(|(copy, version)| chain.use_stored(copy, version));
    let (game, seat) =
        (file.game, Seat::new(file.player, checked_nickname(&file.nickname)?.into()));
    with_game!(game, G => {
        let check = || -> Result<_> {
            let entry = file.entry::<G>(chain.first(), seat, node.draw_luck())?;
            let level = LoadedLevel::parse(level.summary, &level.bytes)?;
            RoomState::enter(1, entry.clone(), level.into())?;
            Ok(entry)
        };
        create_room(node, game, &chain, node.pool.requests.run(check).await?).await
    })
}

/// The published level with the same name and text, if there is one. Wins there count as usual.
async fn published_version(
    node: &Node,
    level: &CheckedLevel,
    preferred_pack: Option<String>,
) -> Result<Option<VersionId>> {
    let mut candidates = queries::published_as(&node.store, &level.name).await?;
    candidates.sort_by_key(|(_, summary)| summary.pack != preferred_pack);
    for (version, summary) in candidates {
        if (LevelSummary { pack: None, version: None, same_board: Vec::new(), ..summary })
            != level.summary
        {
            continue;
        }
        // A save file holds text, so the bytes differ if the published file has another encoding.
        let file = node.store.file(version).await?;
        let is_same = || LevelText::decode(&file).is_ok_and(|text| text.as_str() == level.bytes);
        if node.pool.requests.run(is_same).await {
            return Ok(Some(version));
        }
    }
    Ok(None)
}
