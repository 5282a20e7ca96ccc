//! Coming and going: players, watchers, and the errands that send them out.

use super::{
    Arrival, VisitId, Visitor,
    audience::{Asked, Onlooker, Part},
    load::input_for,
    task::{Room, Stop},
};
use crate::{
    protocol::Farewell,
    store::{Change, Errand},
    table::Input,
};
use plansza_engine::{Game, PlayerId};

impl<G: Game> Room<'_, G> {
    pub(super) async fn admit(
        &mut self,
        Arrival { visitor, outbox, welcome }: Arrival,
    ) -> Result<(), Stop> {
        let part = match visitor {
            Visitor::Player { player, client, reconnect } => {
                self.seat(player, client, reconnect).await?
            }
            Visitor::Watcher { .. } if self.audience.watchers() >= self.app.limits.watchers => {
                Err(Farewell::TooManyWatchers)
            }
            Visitor::Watcher { follow } => {
                self.extras.watchers += 1;
                Ok(Part::Watches(self.player_or_host(follow)))
            }
        };
        let visit = self.audience.new_visit();
        if let Ok(part) = part {
            self.show(false, None).await?;
            self.show_all_to(Onlooker { visit, outbox }, part, None).await;
            self.note_presence();
        }
        if welcome.send(part.map(|_| visit)).is_err() {
            self.part_with(visit, None).await?;
        }
        Ok(())
    }

    async fn seat(
        &mut self,
        player: PlayerId,
        client: String,
        reconnect: bool,
    ) -> Result<Result<Part, Farewell>, Stop> {
        // A guest can be here before the errand that seats him, if he joined through another node.
        if self.table.seat(player).is_none() {
            self.run_errands().await?;
        }
        let Some(seat) = self.table.seat(player) else { return Ok(Err(Farewell::Removed)) };
        if reconnect && seat.client.as_ref().is_some_and(|sitter| *sitter != client) {
            return Ok(Err(Farewell::Replaced));
        }
        if let Some(older) = self.audience.visit_of(player) {
            self.audience.dismiss(older, Farewell::Replaced);
        }
        self.idle_ticks = 0;
        self.note(Input::Back(player, client)).await;
        Ok(Ok(Part::Plays(player)))
    }

    async fn show_all_to(&mut self, onlooker: Onlooker, part: Part, asked: Option<Asked>) {
        let (app, heavy) = (self.app, self.is_heavy());
        app.pool
            .rooms
            .run_if(heavy, || self.audience.add(onlooker, part, &self.table, &self.extras, asked))
            .await;
    }

    fn player_or_host(&self, player: Option<PlayerId>) -> PlayerId {
        player.filter(|player| self.table.seat(*player).is_some()).unwrap_or(self.table.host())
    }

    /// Moves a watcher over to another player's view.
    pub(super) async fn follow(
        &mut self,
        visit: VisitId,
        player: Option<PlayerId>,
        asked: Option<Asked>,
    ) {
        if let Some(outbox) = self.audience.remove(visit) {
            self.show_all_to(
                Onlooker { visit, outbox },
                Part::Watches(self.player_or_host(player)),
                asked,
            )
            .await;
        }
    }

    /// Lets go of a socket: one that has closed, or one that is to be told `why`.
    pub(super) async fn part_with(
        &mut self,
        visit: VisitId,
        why: Option<Farewell>,
    ) -> Result<(), Stop> {
        let Some(part) = self.audience.part(visit) else { return Ok(()) };
        match why {
            Some(why) => self.audience.dismiss(visit, why),
            None => drop(self.audience.remove(visit)),
        }
        if let Part::Plays(player) = part {
            self.note(Input::Away(player)).await;
        }
        self.note_presence();
        self.show(false, None).await
    }

    fn note_presence(&mut self) {
        let (players, watchers) = (self.audience.players(), self.audience.watchers());
        self.extras.watchers = watchers;
        self.commit.changes.push(Change::Present { players, watchers });
    }

    /// Does what HTTP routes have asked for, on this node or another.
    pub(super) async fn run_errands(&mut self) -> Result<(), Stop> {
        let errands =
            self.app.store.errands(self.lease.room).await.map_err(|error| self.fail(error))?;
        let mut closed = false;
        for errand in errands {
            closed |= self.lease.is_closed_by(&errand);
            if let Errand::Remove(player) = errand {
                self.removals.push(errand.clone());
                self.send_out(player).await?;
            }
            if let Some(input) = input_for(&self.table, &errand, &self.removals) {
                self.note(input).await;
                self.forget_hint();
            }
            self.commit.changes.push(Change::Done(errand));
        }
        self.show(false, None).await?;
        if closed { Err(Stop::Unload(Farewell::Closed)) } else { Ok(()) }
    }

    async fn send_out(&mut self, player: PlayerId) -> Result<(), Stop> {
        if let Some(visit) = self.audience.visit_of(player) {
            self.part_with(visit, Some(Farewell::Removed)).await?;
        }
        for watcher in self.audience.watchers_of(player) {
            self.follow(watcher, None, None).await;
        }
        Ok(())
    }
}
