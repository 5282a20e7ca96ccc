//! Making a save file of a game, and starting a game from one.

use super::{Seated, Session, Sitter, create_room, queries, room_of};
use crate::{
    features::{
        Error, Result,
        catalogue::check_all,
        profiles::{Profile, me::is_empty},
    },
    games::with_game,
    ids::{ChainId, VersionId},
    level::{Chain, CheckedLevel, LevelSummary, Link, LoadedLevel, MAX_CHAIN, PackIndex},
    resources::{Share, Use},
    room::{
        RoomState,
        stored::{MAX_SAVE_BYTES, RoomRequest, SaveFile, SavedLevel, Seat, damaged_save},
    },
    runtime::{Effort, Node, Rebuilt},
    store::{Levels, RoomRow},
};
use bytes::Bytes;
use plansza_engine::{Game, LevelText, reason};
use std::collections::HashMap;

/// No ordinary game needs a larger save file.
const LARGE_SAVE: usize = 1 << 20;

pub struct Download {
    /// The file's name, without an ending.
    pub name: String,
    pub bytes: Bytes,
    /// The number of the input that began the attempt.
    pub attempt: u64,
}

/// The file shows the level's secrets, so this must be done before the file is sent.
pub async fn mark_as_practice(node: &Node, session: &Session, attempt: u64) -> Result<()> {
    let _permit = node.pool.writes.permit().await?;
    node.store.add_request(session.room, RoomRequest::Saved(attempt)).await?;
    node.rooms.check_requests(session.room);
    Ok(())
}

pub async fn write(node: &Node, session: &Session) -> Result<Download> {
    session.refuse_in_contest()?;
    let row = room_of(node, session).await?;
    with_game!(row.game, G => write_for::<G>(node, row, session).await)
}

async fn write_for<G: Game>(node: &Node, row: RoomRow, session: &Session) -> Result<Download> {
    let Rebuilt { state, mut memory, .. } = node.read_state::<G>(row).await?;
    let levels = levels_from(node, row.chain, state.attempt().link, &mut memory).await?;
    let size = levels.iter().map(|level| level.source.len()).sum::<usize>() + state.memory();
    let effort = if size > LARGE_SAVE { Effort::Heavy(8 * size) } else { Effort::Light };
    let write = || {
        state.save_file(session.player, levels).map(|mut file| {
            file.nickname = session.nickname.clone();
            file.bytes()
        })
    };
    let bytes = node.pool.requests.run(effort, write).await??;
    memory.resize(bytes.len(), Use::bulk_if(size > LARGE_SAVE))?;
    if bytes.len() > MAX_SAVE_BYTES {
        return Err(too_large());
    }
    let name = format!("{}-turn-{}", state.level().summary.name, state.game().turn());
    Ok(Download { name, bytes: memory.kept_by(bytes.into()), attempt: state.attempt().first_input })
}

/// This level and each that it leads to, once. `memory` grows by what they take.
async fn levels_from(
    node: &Node,
    chain: ChainId,
    here: Link,
    memory: &mut Share,
) -> Result<Vec<SavedLevel>> {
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
        memory.resize(memory.amount() + file.len(), Use::bulk_if(bytes > LARGE_SAVE))?;
        let effort = Effort::light_if(file.len() > LARGE_SAVE);
        let decode = || LevelText::decode(&file).map(|text| text.as_str().into());
        let source = node.pool.requests.run(effort, decode).await?.map_err(|it| it.reason)?;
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
pub async fn restore(node: &Node, bytes: &[u8], profile: Option<&Profile>) -> Result<Seated> {
    // What is read from the file is about as large as the file.
    let _memory =
        node.resources.memory.take(2 * bytes.len(), Use::bulk_if(bytes.len() > LARGE_SAVE))?;
    let mut file =
        node.pool.requests.run(Effort::for_file(bytes.len()), || SaveFile::read(bytes)).await??;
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
    let (game, seat) = (file.game, Seat::new(file.player, "".into()));
    // The file may be a friend's, so only a newcomer with no nickname takes the one that it has.
    let is_newcomer = match profile {
        Some(profile) => profile.nickname.is_empty() && is_empty(node, profile.id).await?,
        None => true,
    };
    let nickname = if is_newcomer { file.nickname.clone() } else { String::new() };
    with_game!(game, G => {
        let check = || -> Result<_> {
            let entry = file.entry::<G>(chain.first(), seat, node.draw_luck())?;
            let level = LoadedLevel::parse(level.summary, &level.bytes)?;
            RoomState::enter(1, entry.clone(), level.into())?;
            Ok(entry)
        };
        let entry = node.pool.requests.run(Effort::for_file(bytes.len()), check).await??;
        node.store.store_new_levels(&chain, &node.resources).await?;
        let sitter = Sitter::new(node, profile, &nickname).await?;
        create_room(node, game, &chain, entry, sitter).await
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
        // This only spares reading most files. An older release may have stored fewer keys.
        let outline = |it: &LevelSummary| (it.name.clone(), it.title.clone(), it.width, it.height);
        if outline(&summary) != outline(&level.summary) {
            continue;
        }
        // A save file holds text, so the bytes differ if the published file has another encoding.
        let file = node.store.file(version).await?;
        let is_same = || LevelText::decode(&file).is_ok_and(|text| text.as_str() == level.bytes);
        if node.pool.requests.run(Effort::light_if(file.len() > LARGE_SAVE), is_same).await? {
            return Ok(Some(version));
        }
    }
    Ok(None)
}
