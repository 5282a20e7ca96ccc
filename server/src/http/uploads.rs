//! Checking level files, and publishing them.

use super::{
    Site,
    body::{File, Files, FilesForm},
    error::{Answer, HttpError},
    guard::Admin,
    levels::{InPack, Named, Wanted, shelf},
};
use crate::{
    app::App,
    games::GameKind,
    library::{Checked, Name, Pack, Shelf, Unplayable},
    store::{Outcome, Publisher},
};
use axum::{
    Json,
    body::Bytes,
    extract::{Query, State},
    http::StatusCode,
};
use plansza_engine::{MAX_LEVEL_BYTES, Problem, reason};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use ts_rs::TS;
use utoipa::{IntoParams, ToSchema};

/// What was found in one level file, and what became of it.
#[derive(Debug, Serialize, TS, ToSchema)]
pub struct FileReport {
    pub name: String,
    /// Null if the file does not tell.
    pub game: Option<GameKind>,
    /// Null unless the file was published.
    version: Option<u32>,
    outcome: Option<Outcome>,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

impl FileReport {
    /// `shelf` holds the level, among the others of its pack.
    pub fn playable<T>(level: &Checked, shelf: &Shelf<T>) -> Self {
        let warnings = shelf.warnings(level.name.key(), &level.warnings);
        Self {
            warnings,
            ..Self::unplayable(
                level.name.as_str(),
                Unplayable { game: Some(level.info.game), errors: Vec::new() },
            )
        }
    }

    pub fn unplayable(name: &str, Unplayable { game, errors }: Unplayable) -> Self {
        Self { name: name.into(), game, version: None, outcome: None, errors, warnings: Vec::new() }
    }
}

/// Checks files that are to join the levels on `shelf`. It is an error unless all are playable.
pub(super) async fn check_all<T: Default>(
    app: &App,
    files: &[(String, Bytes)],
    mut shelf: Shelf<T>,
) -> Answer<(Vec<Checked>, Vec<FileReport>)> {
    let mut keys = BTreeSet::new();
    let mut check = |name: &str, bytes: &Bytes| {
        let name = Name::new(name).map_err(|reason| Problem::new(1, 1, reason))?;
        if !keys.insert(name.key().to_owned()) {
            let reason = reason!(
                "name-twice",
                "another of these files is also called \"{name}\"",
                name = name.as_str()
            );
            return Err(Problem::new(1, 1, reason).into());
        }
        Checked::new(name, bytes.clone())
    };
    let (mut levels, mut reports) = (Vec::new(), Vec::new());
    let check_files = || {
        let checked: Vec<_> = files.iter().map(|(name, bytes)| check(name, bytes)).collect();
        checked
            .iter()
            .flatten()
            .for_each(|level| shelf.put(&level.info, level.next.clone(), T::default()));
        for (checked, (name, _)) in checked.into_iter().zip(files) {
            match checked {
                Ok(level) => {
                    reports.push(FileReport::playable(&level, &shelf));
                    levels.push(level);
                }
                Err(found) => reports.push(FileReport::unplayable(
                    Name::new(name).as_ref().map_or(name, Name::as_str),
                    found,
                )),
            }
        }
    };
    app.pool.requests.run(check_files).await;

    let Some(bad) = reports.iter().find(|report| !report.errors.is_empty()) else {
        return Ok((levels, reports));
    };
    let too_large = files.iter().any(|(_, bytes)| bytes.len() > MAX_LEVEL_BYTES);
    let status =
        if too_large { StatusCode::PAYLOAD_TOO_LARGE } else { StatusCode::UNPROCESSABLE_ENTITY };
    let name: String = bad.name.chars().take(100).collect();
    let reason = reason!("bad-level", "\"{name}\" is not a playable level", name = name);
    Err(HttpError::new(status, reason).with_errors(bad.errors.clone()).with_files(reports))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Replace {
    /// With `false`, replacing a level with other bytes is a 409 and nothing is stored.
    replace: Option<bool>,
}

async fn publish(
    app: &App,
    pack: &Pack,
    files: &[(String, Bytes)],
    Replace { replace }: Replace,
) -> Answer<(StatusCode, Vec<FileReport>)> {
    let (levels, mut reports) = check_all(app, files, shelf(app, pack).await?).await?;
    let replace = replace.unwrap_or(true);
    let outcomes = app.store.publish(pack, &levels, Publisher::Admin { replace }).await?;
    let has = |wanted| outcomes.iter().any(|(outcome, _)| *outcome == wanted);
    let held_back = !replace && has(Outcome::Updated);
    for (report, (outcome, version)) in reports.iter_mut().zip(&outcomes) {
        (report.outcome, report.version) = (Some(*outcome), Some(*version).filter(|_| !held_back));
    }
    if held_back {
        let reason = reason!("level-exists", "that would replace a level; nothing was stored");
        return Err(HttpError::new(StatusCode::CONFLICT, reason).with_files(reports));
    }
    tracing::info!(pack = ?pack.as_str(), files = reports.len(), "levels were published");
    Ok((if has(Outcome::Created) { StatusCode::CREATED } else { StatusCode::OK }, reports))
}

/// Publish one level
#[utoipa::path(put, path = "/api/levels/{name}", tag = "admin", params(Named, InPack, Replace), security(("admin" = [])),
    request_body(content = String, content_type = "text/plain", description = "The level file"),
    responses((status = CREATED, description = "A new level", body = FileReport),
        (status = OK, description = "A new version, or the same bytes again", body = FileReport)))]
pub(super) async fn upload_level(
    _: Admin,
    State(site): State<Site>,
    wanted: Wanted,
    Query(replace): Query<Replace>,
    file: File<MAX_LEVEL_BYTES>,
) -> Answer<(StatusCode, Json<FileReport>)> {
    let files = [(wanted.name.as_str().to_owned(), file.bytes.clone())];
    let (status, mut reports) = publish(&site.app, &wanted.pack, &files, replace).await?;
    Ok((status, Json(reports.remove(0))))
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct Uploaded {
    files: Vec<FileReport>,
}

/// Publish many levels, all or none
#[utoipa::path(post, path = "/api/levels", tag = "admin", params(InPack, Replace), security(("admin" = [])),
    request_body(content = FilesForm, content_type = "multipart/form-data"),
    responses((status = CREATED, description = "At least one level is new", body = Uploaded),
        (status = OK, description = "All had been there", body = Uploaded)))]
pub(super) async fn upload_levels(
    _: Admin,
    State(site): State<Site>,
    Query(InPack { pack }): Query<InPack>,
    Query(replace): Query<Replace>,
    form: Files,
) -> Answer<(StatusCode, Json<Uploaded>)> {
    let (status, files) =
        publish(&site.app, &Pack::new(pack.as_deref())?, &form.files, replace).await?;
    Ok((status, Json(Uploaded { files })))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct CheckAs {
    /// The name it would be published under, for finding rings of levels.
    #[param(min_length = 1)]
    name: Option<String>,
}

#[derive(Serialize, TS, ToSchema)]
pub(super) struct CheckReport {
    pub game: Option<GameKind>,
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
}

/// The errors and warnings that an upload would give
#[utoipa::path(post, path = "/api/check", tag = "workshop", params(InPack, CheckAs),
    request_body(content = String, content_type = "text/plain", description = "The level file"),
    responses((status = OK, description = "What was found, also if the level is not playable", body = CheckReport)))]
pub(super) async fn check_level(
    State(Site { app, .. }): State<Site>,
    Query(pack): Query<InPack>,
    Query(name): Query<CheckAs>,
    file: File<MAX_LEVEL_BYTES>,
) -> Answer<Json<CheckReport>> {
    check(&app, pack, name, file.bytes.clone()).await.map(Json)
}

pub(super) async fn check(
    app: &App,
    InPack { pack }: InPack,
    CheckAs { name }: CheckAs,
    file: Bytes,
) -> Answer<CheckReport> {
    let Wanted { pack, name } =
        Wanted::new(pack.as_deref(), name.as_deref().unwrap_or("untitled"))?;
    let mut shelf = shelf(app, &pack).await?;
    let FileReport { game, errors, warnings, .. } =
        match app.pool.requests.run(|| Checked::new(name, file)).await {
            Ok(level) => {
                shelf.put(&level.info, level.next.clone(), None);
                FileReport::playable(&level, &shelf)
            }
            Err(found) => FileReport::unplayable("", found),
        };
    Ok(CheckReport { game, errors, warnings })
}
