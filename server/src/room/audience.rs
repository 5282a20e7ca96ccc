//! The sockets in a room, and what each was last shown.

use super::{Frame, Outbox, VisitId};
use crate::{
    protocol::{Farewell, ToClient},
    table::{Extras, Seen, Table},
};
use axum::extract::ws::Utf8Bytes;
use plansza_engine::{Game, PlayerId, Pos};
use serde_json::value::RawValue;
use std::{cell::LazyCell, time::Instant};

pub(super) struct Audience<G: Game> {
    /// One for each player who is connected or watched.
    circles: Vec<Circle<G>>,
    /// Frames that wait for the room's next commit.
    post: Vec<(Outbox, Frame)>,
    visits: u64,
}

/// All who see through one player's eyes. They share one view, and so one diff.
struct Circle<G: Game> {
    seen: Seen<G>,
    /// How the level before ended, until the next one is shown.
    finale: Option<Box<RawValue>>,
    player: Option<Onlooker>,
    watchers: Vec<Onlooker>,
}

pub(super) struct Onlooker {
    pub visit: VisitId,
    pub outbox: Outbox,
}

/// A message that is owed a reply.
#[derive(Clone, Copy)]
pub(super) struct Asked {
    pub visit: VisitId,
    pub at: Instant,
}

/// Whose view a socket gets, and whether it may play.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Plays(PlayerId),
    Watches(PlayerId),
}

impl Onlooker {
    /// A reply if it is he who asked, and otherwise news.
    fn frame(&self, text: Utf8Bytes, asked: Option<Asked>) -> (Outbox, Frame) {
        let frame = match asked {
            Some(asked) if asked.visit == self.visit => Frame::Reply(text, asked.at),
            _ => Frame::News(text),
        };
        (self.outbox.clone(), frame)
    }
}

impl<G: Game> Circle<G> {
    fn onlookers(&self) -> impl Iterator<Item = &Onlooker> {
        self.player.iter().chain(&self.watchers)
    }
}

impl<G: Game> Audience<G> {
    pub fn new() -> Self {
        Self { circles: Vec::new(), post: Vec::new(), visits: 0 }
    }

    pub fn new_visit(&mut self) -> VisitId {
        self.visits += 1;
        VisitId(self.visits)
    }

    /// Gives the socket a whole view. The others must have been shown the table as it is.
    pub fn add(
        &mut self,
        onlooker: Onlooker,
        part: Part,
        table: &Table<G>,
        extras: &Extras,
        asked: Option<Asked>,
    ) {
        let (Part::Plays(player) | Part::Watches(player)) = part;
        let at =
            self.circles.iter().position(|circle| circle.seen.player == player).unwrap_or_else(
                || {
                    let seen = Seen::new(table, player, extras);
                    self.circles.reserve_exact(1);
                    self.circles.push(Circle {
                        seen,
                        finale: None,
                        player: None,
                        watchers: Vec::new(),
                    });
                    self.circles.len() - 1
                },
            );
        let circle = &mut self.circles[at];
        let ack =
            table.seat(player).map(|seat| seat.ack).filter(|_| matches!(part, Part::Plays(_)));
        self.post.push(onlooker.frame(circle.seen.whole(table, ack, None).into(), asked));
        match part {
            Part::Plays(_) => circle.player = Some(onlooker),
            Part::Watches(_) => circle.watchers.push(onlooker),
        }
    }

    pub fn remove(&mut self, visit: VisitId) -> Option<Outbox> {
        let gone = self.circles.iter_mut().find_map(|circle| {
            let watcher = circle.watchers.iter().position(|watcher| watcher.visit == visit);
            let watcher = watcher.map(|at| circle.watchers.swap_remove(at));
            watcher.or_else(|| circle.player.take_if(|player| player.visit == visit))
        });
        self.circles.retain(|circle| circle.onlookers().next().is_some());
        gone.map(|onlooker| onlooker.outbox)
    }

    /// Closes a socket once the frames before this one have gone out.
    pub fn dismiss(&mut self, visit: VisitId, why: Farewell) {
        if let Some(outbox) = self.remove(visit) {
            self.post.push((outbox, Frame::Farewell(why)));
        }
    }

    /// Closes every socket without waiting for a commit, and drops the frames that were.
    pub fn dismiss_all(&mut self, why: Farewell) {
        self.post.clear();
        for circle in self.circles.drain(..) {
            circle.onlookers().for_each(|onlooker| onlooker.outbox.put(Frame::Farewell(why)));
        }
    }

    pub fn reply(&mut self, asked: Asked, message: Utf8Bytes) {
        let mut onlookers = self.circles.iter().flat_map(Circle::onlookers);
        if let Some(onlooker) = onlookers.find(|onlooker| onlooker.visit == asked.visit) {
            self.post.push(onlooker.frame(message, Some(asked)));
        }
    }

    /// Keeps, for each circle, how this level has just ended.
    pub fn keep_finales(&mut self, table: &Table<G>, extras: &Extras, events: &[G::Event]) {
        for circle in &mut self.circles {
            let now = Seen::new(table, circle.seen.player, extras);
            circle.finale = serde_json::value::to_raw_value(&now.since(&circle.seen, events)).ok();
        }
    }

    /// Brings everyone up to date, with diffs or with `whole` views. The frame that goes to the
    /// player who `asked` is the answer to his move.
    pub fn show(
        &mut self,
        table: &Table<G>,
        extras: &Extras,
        events: &[G::Event],
        whole: bool,
        asked: Option<Asked>,
    ) {
        for circle in &mut self.circles {
            let now = Seen::new(table, circle.seen.player, extras);
            let (change, finale) = (now.since(&circle.seen, events), circle.finale.take());
            let text = |ack| -> Utf8Bytes {
                if whole { now.whole(table, ack, finale.as_deref()) } else { change.frame(ack) }
                    .into()
            };
            let ack = table.seat(now.player).map(|seat| seat.ack);
            let news = LazyCell::new(|| (whole || !change.is_empty()).then(|| text(None)));
            if let Some(player) = &circle.player {
                let has_ack = whole || asked.is_some_and(|asked| asked.visit == player.visit);
                let text = if has_ack { Some(text(ack)) } else { news.clone() };
                self.post.extend(text.map(|text| player.frame(text, asked)));
            }
            for watcher in &circle.watchers {
                self.post.extend(news.clone().map(|text| watcher.frame(text, None)));
            }
            drop(news);
            circle.seen = now;
        }
    }

    /// Shows everyone where a player points, if he can see that cell himself.
    pub fn ping(&mut self, player: PlayerId, at: Pos, asked: Asked) -> bool {
        let sees =
            |circle: &Circle<G>| circle.seen.player == player && circle.seen.place(at).at.is_some();
        if !self.circles.iter().any(sees) {
            return false;
        }
        for circle in &self.circles {
            let text = ToClient::<()>::Ping { player, place: circle.seen.place(at) }.text();
            self.post.extend(
                circle.onlookers().map(|onlooker| onlooker.frame(text.clone(), Some(asked))),
            );
        }
        true
    }

    /// What to do once the room's next commit is on disk.
    pub fn take_post(&mut self) -> Option<impl FnOnce() + Send + Sync + use<G>> {
        let post = Some(std::mem::take(&mut self.post)).filter(|post| !post.is_empty())?;
        Some(|| post.into_iter().for_each(|(outbox, frame)| outbox.put(frame)))
    }

    pub fn part(&self, visit: VisitId) -> Option<Part> {
        self.circles.iter().find_map(|circle| match &circle.player {
            Some(player) if player.visit == visit => Some(Part::Plays(circle.seen.player)),
            _ => circle
                .watchers
                .iter()
                .any(|each| each.visit == visit)
                .then_some(Part::Watches(circle.seen.player)),
        })
    }

    /// The socket that has this player's seat.
    pub fn visit_of(&self, player: PlayerId) -> Option<VisitId> {
        Some(
            self.circles.iter().find(|circle| circle.seen.player == player)?.player.as_ref()?.visit,
        )
    }

    pub fn watchers_of(&self, player: PlayerId) -> Vec<VisitId> {
        let circles = self.circles.iter().filter(|circle| circle.seen.player == player);
        circles.flat_map(|circle| &circle.watchers).map(|watcher| watcher.visit).collect()
    }

    pub fn visits(&self) -> Vec<VisitId> {
        self.circles.iter().flat_map(Circle::onlookers).map(|onlooker| onlooker.visit).collect()
    }

    pub fn players(&self) -> u32 {
        self.circles.iter().filter(|circle| circle.player.is_some()).count() as u32
    }

    pub fn watchers(&self) -> u32 {
        self.circles.iter().map(|circle| circle.watchers.len() as u32).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.circles.is_empty()
    }
}
