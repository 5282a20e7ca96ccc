//! The chores that a server does by the clock.

use crate::{
    app::App,
    games::with_game,
    http::Guard,
    room,
    store::{Result, StoreError},
};
use metrics_exporter_prometheus::PrometheusHandle;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

const SECOND: Duration = Duration::from_secs(1);
/// The journal is folded when this node has added so many inputs, or any that are so old.
/// Folding writes a row for each active room, so doing it more often costs more per move.
const FOLD_AFTER_INPUTS: usize = 200_000;
const FOLD_AFTER: Duration = Duration::from_secs(30);

pub fn start(app: &Arc<App>, guard: Arc<Guard>, metrics: PrometheusHandle) {
    let tidy = async move |_: &App| {
        guard.tidy();
        metrics.run_upkeep();
        Ok(())
    };
    tokio::spawn(every(2 * SECOND, "tidying", app.clone(), tidy));
    tokio::spawn(fold(app.clone()));
    let limits = &app.limits;
    let shortest = limits
        .keep_unplayed
        .min(limits.keep_drafts)
        .min(limits.keep_played.unwrap_or(Duration::MAX));
    tokio::spawn(every((shortest / 2).clamp(SECOND, 600 * SECOND), "expiry", app.clone(), expire));
    if app.store.is_shared() {
        tokio::spawn(every(SECOND / 2, "polling", app.clone(), poll));
        tokio::spawn(every(2 * SECOND, "reporting", app.clone(), report));
    }
}

async fn every(
    period: Duration,
    name: &str,
    app: Arc<App>,
    mut chore: impl AsyncFnMut(&App) -> Result<()>,
) {
    let mut failing = false;
    while app.stopping.run_until_cancelled(tokio::time::sleep(period)).await.is_some() {
        let result = chore(&app).await;
        if let (Err(error), false) = (&result, failing) {
            tracing::warn!(chore = name, %error, "a chore failed, and will be tried again");
        }
        failing = result.is_err();
    }
}

async fn fold(app: Arc<App>) {
    // What a crash has left is folded first.
    let (mut unfolded, mut folded) = (FOLD_AFTER_INPUTS, Instant::now());
    let fold_if_due = async move |app: &App| {
        unfolded += app.journal.take_count();
        if unfolded >= FOLD_AFTER_INPUTS || (unfolded > 0 && folded.elapsed() >= FOLD_AFTER) {
            app.store.fold().await?;
            (unfolded, folded) = (0, Instant::now());
        }
        Ok(())
    };
    every(SECOND, "folding", app, fold_if_due).await;
}

/// An idle room writes nothing, so only this tells it of a takeover, or of another node's errand.
async fn poll(app: &App) -> Result<()> {
    app.store.check_leases(&app.rooms.leases()).await?;
    for room in app.store.rooms_with_errands().await? {
        app.rooms.nudge(room);
    }
    Ok(())
}

async fn report(app: &App) -> Result<()> {
    let result = app.store.report_alive().await;
    if result.is_err() {
        app.journal.report_failure().await;
    }
    result
}

async fn expire(app: &App) -> Result<()> {
    let (store, limits) = (&app.store, &app.limits);
    if let Some(age) = limits.keep_played {
        for room in store.rooms_untouched_for(age, true).await? {
            store.expire_room(room, age).await?;
        }
    }
    for room in store.rooms_untouched_for(limits.keep_unplayed, false).await? {
        let Some(row) = store.room(room).await? else { continue };
        // Asking once, here, spares every room a write at its first move.
        match with_game!(row.game, G => room::read::<G>(app, &row).await.map(|table| table.was_played()))
        {
            Ok(false) => store.expire_room(room, limits.keep_unplayed).await?,
            Ok(true) | Err(StoreError::Damaged(_)) => store.keep_room(room).await?,
            Err(error) => return Err(error),
        }
    }
    store.expire_drafts(limits.keep_drafts).await
}
