//! Doing what HTTP routes have requested, on this node or on another.

use super::{
    ConnectionId, Job, Occupant, Record, Room, RoomState, Visitor, Wait,
    audience::Update,
    stored::{Input, RoomRequest},
};
use crate::protocol::CloseReason;
use plansza_engine::{Game, PlayerId};

pub(super) struct Requests {
    /// A request to close the room counts only if it names this epoch.
    epoch: i64,
    /// A request can be read again until its deletion is committed. So the room remembers whom it
    /// has removed, and does not seat him a second time.
    removals: Vec<RoomRequest>,
}

impl Requests {
    pub fn new(epoch: i64) -> Self {
        Self { epoch, removals: Vec::new() }
    }
}

impl<G: Game> Room<G> {
    /// `guest` is admitted after the requests have been handled.
    pub(super) fn read_requests(&mut self, guest: Option<Box<(ConnectionId, Visitor)>>) {
        self.waiting_for = Some(Wait::Requests { guest });
        self.effects.jobs.push(Job::ReadRequests);
    }

    pub(super) fn handle_requests(&mut self, requests: Vec<RoomRequest>, occupants: Vec<Occupant>) {
        let Some(Wait::Requests { guest }) = self.waiting_for.take() else { return };
        // One who is going has no session any more, but the others see him go under his name.
        let is_going = |&&Occupant { player, .. }: &&Occupant| {
            requests.contains(&RoomRequest::Leave(player))
                || requests.contains(&RoomRequest::Remove(player))
        };
        let going = self.occupants.iter().filter(is_going).cloned();
        self.occupants = occupants.into_iter().chain(going).collect();
        for banned in self.occupants.clone().iter().filter(|occupant| occupant.banned) {
            if let Some(connection) = self.audience.connection_of(banned.player) {
                self.disconnect(connection, Some(CloseReason::Banned));
            }
        }
        let must_close = requests.contains(&RoomRequest::Close(self.requests.epoch));
        for request in requests {
            let unseated = match request {
                RoomRequest::Remove(player) => Some((player, CloseReason::Removed)),
                RoomRequest::Leave(player) => Some((player, CloseReason::Left)),
                _ => None,
            };
            if let Some((player, reason)) = unseated {
                self.requests.removals.push(request.clone());
                self.close_connections_to(player, reason);
            }
            if let Some(input) = self.state.input_for(&request, &self.requests.removals) {
                self.apply(input);
                self.hints.forget();
            }
            self.effects.commit.records.push(Record::Handled(request));
        }
        self.show(Update::Diff, None);
        if let Some((connection, visitor)) = guest.map(|guest| *guest) {
            self.admit(connection, visitor);
        }
        if must_close {
            self.unload(CloseReason::Closed);
        }
    }

    /// Before a player loses his seat, his connection is closed and his watchers go to another.
    fn close_connections_to(&mut self, player: PlayerId, reason: CloseReason) {
        if let Some(connection) = self.audience.connection_of(player) {
            self.disconnect(connection, Some(reason));
        }
        let other = self.state.seats().iter().map(|seat| seat.player).find(|each| *each != player);
        for watcher in self.audience.watchers_of(player) {
            self.follow(watcher, other, None);
        }
    }
}

impl<G: Game> RoomState<G> {
    /// Brings a copy of a room's state up to date with the requests that wait for its owner.
    pub fn apply_requests(&mut self, requests: &[RoomRequest]) {
        for request in requests {
            if let Some(input) = self.input_for(request, requests) {
                self.apply_stored(&input);
            }
        }
    }

    /// The input that fulfils a request, unless nothing is left to do. A guest is not seated if his
    /// removal is among the `known` requests.
    fn input_for(&self, request: &RoomRequest, known: &[RoomRequest]) -> Option<Input<G>> {
        let attempt = self.attempt();
        match *request {
            RoomRequest::Saved(first_input) => {
                (first_input == attempt.first_input && !attempt.practice).then_some(Input::Saved)
            }
            RoomRequest::Remove(player) | RoomRequest::Leave(player) => {
                // A room always has a seat. The last one stays, though no session leads to it.
                self.seat(player).filter(|_| self.seats().len() > 1).map(|_| Input::Leave(player))
            }
            RoomRequest::Seat(player, _) => {
                let is_new =
                    self.seat(player).is_none() && !known.iter().any(|each| each.unseats(player));
                is_new.then(|| Input::Join(player, "".into()))
            }
            RoomRequest::OccupantsChanged(_) | RoomRequest::Close(_) => None,
        }
    }
}
