//! Save files, out and in.

use super::{
    Site,
    admin::download,
    body::File,
    error::{Answer, HttpError},
    guard::Caller,
    sessions::{Created, OfSession, Seated, checked_nickname, open_room, room_of},
    uploads::check_all,
};
use crate::{
    app::App,
    games::with_game,
    library::{Loaded, MAX_CHAIN, Shelf, nameless_chain},
    room,
    store::{Errand, Link, RoomRow, Session},
    table::{MAX_SAVE_BYTES, SaveFile, SavedLevel, Seat, Table, damaged_save},
};
use axum::{extract::State, http::HeaderName};
use plansza_engine::{Game, LevelText, reason};

type Download = ([(HeaderName, String); 2], Vec<u8>);

/// Download the game as a file; the attempt becomes practice
#[utoipa::path(get, path = "/api/sessions/{id}/save", tag = "sessions", params(OfSession),
    responses((status = OK, description = "The save file", body = Object)))]
pub(super) async fn download_save(
    State(Site { app, .. }): State<Site>,
    session: Session,
) -> Answer<Download> {
    let row = room_of(&app, &session).await?;
    with_game!(row.game, G => save::<G>(&app, &row, session).await)
}

async fn save<G: Game>(app: &App, row: &RoomRow, session: Session) -> Answer<Download> {
    let table = room::read::<G>(app, row).await?;
    let levels = levels_from(app, row, table.opening().link).await?;
    let write = || table.save_file(session.player, levels).map(|file| file.bytes());
    let bytes = app.pool.requests.run(write).await?;
    if bytes.len() > MAX_SAVE_BYTES {
        return Err(too_large());
    }
    // The file shows the level's secrets, so the mark is on disk before the file leaves.
    app.store.leave_errand(row.id, Errand::Saved(table.first_input())).await?;
    app.rooms.nudge(row.id);
    let stem = format!("{}-turn-{}", table.level().info.name, table.game().turn());
    Ok((download("application/json", &stem, ".plansza.json"), bytes))
}

/// This level and each that it leads to, once.
async fn levels_from(app: &App, row: &RoomRow, here: Link) -> Answer<Vec<SavedLevel>> {
    let links = app.store.links(row.chain).await?;
    let first = links
        .last()
        .and_then(|last| last.next_place)
        .filter(|ring| *ring < here.place)
        .unwrap_or(here.place);
    let (before, from_here) = links.split_at((here.place as usize).min(links.len()));
    let (mut levels, mut bytes) = (Vec::new(), 0);
    for link in from_here.iter().chain(before.iter().skip(first as usize)) {
        let file = app.store.level_file(link.version).await?;
        bytes += file.len();
        if bytes > MAX_SAVE_BYTES {
            return Err(too_large());
        }
        let source = LevelText::decode(&file).map_err(|problem| problem.reason)?.as_str().into();
        levels.push(SavedLevel { name: app.store.level_info(link.version).await?.name, source });
    }
    Ok(levels)
}

fn too_large() -> HttpError {
    let mib = MAX_SAVE_BYTES >> 20;
    reason!(
        "save-too-large",
        "this game would not fit in a save file of {mib} MiB; it is kept on the server",
        mib = mib
    )
    .into()
}

/// Restore a save file as a new session
#[utoipa::path(post, path = "/api/saves", tag = "sessions", request_body(content = Object, description = "The save file"),
    responses((status = CREATED, description = "The new seat", body = Seated)))]
pub(super) async fn restore_save(
    State(site): State<Site>,
    caller: Caller,
    body: File<MAX_SAVE_BYTES>,
) -> Answer<Created> {
    site.guard.uploads.take(caller)?;
    let app = &site.app;
    let mut file = app.pool.requests.run(|| SaveFile::read(&body.bytes)).await?;
    if file.levels.len() > MAX_CHAIN {
        return Err(damaged_save("it holds too many levels").into());
    }
    let sources: Vec<_> =
        file.levels.drain(..).map(|level| (level.name, level.source.into())).collect();
    let (levels, _) = check_all(app, &sources, Shelf::<()>::default()).await?;
    let first = levels[0].name.clone();
    let (chain, level) = nameless_chain(levels, Some(&first));
    if level.info.game != file.game {
        return Err(damaged_save("its level is of another game").into());
    }
    let (game, seat) =
        (file.game, Seat::new(file.player, checked_nickname(&file.nickname)?.into()));
    with_game!(game, G => {
        let check = || {
            let entry = file.entry::<G>(chain.first(), seat)?;
            Table::enter(1, entry.clone(), Loaded::parse(level.info, &level.bytes)?.into())?;
            Answer::Ok(entry)
        };
        open_room(app, game, &chain, app.pool.requests.run(check).await?).await
    })
}
