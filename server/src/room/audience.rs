//! A room's connections, what each was last shown, and the frames that bring them up to date.

use super::{
    ConnectionId, Frame, ReplyTo, RoomState,
    stored::Input,
    view::{LiveKeys, PlayerView},
};
use crate::protocol::{CloseReason, ToClient};
use bytes::Bytes;
use plansza_engine::{Game, PlayerId, Pos};
use serde_json::value::RawValue;
use std::{cell::OnceCell, collections::BTreeSet};

pub(super) struct Audience<G: Game> {
    /// One for each player who is connected or watched.
    groups: Vec<ViewGroup<G>>,
    /// Connections that get their first view from the next `show`.
    newcomers: Vec<(ConnectionId, Role, Option<ReplyTo>)>,
    /// The connections that have asked for changes only.
    editing: BTreeSet<ConnectionId>,
    unshown_events: Vec<G::Event>,
    frames: Vec<(ConnectionId, Frame)>,
}

/// The connections that see what one player sees. They share one view, and so one diff.
struct ViewGroup<G: Game> {
    shown: PlayerView<G>,
    /// The diff that ended the previous level, until the next level is shown.
    finale: Option<Box<RawValue>>,
    player: Option<ConnectionId>,
    /// The round in which the player's run began, until something stops that run.
    run: Option<u32>,
    watchers: Vec<ConnectionId>,
}

/// Whose view a connection gets, and whether it may play.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Player(PlayerId),
    Watcher(PlayerId),
}

/// The kind of frame that tells of a change.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Update {
    View,
    Diff,
}

impl Update {
    pub fn after<G: Game>(input: &Input<G>) -> Self {
        if input.replaces_world() { Self::View } else { Self::Diff }
    }
}

/// A reply for the connection that sent the message, and news for any other.
fn frame(to: ConnectionId, json: Bytes, reply_to: Option<ReplyTo>) -> (ConnectionId, Frame) {
    match reply_to {
        Some(reply_to) if reply_to.connection == to => (to, Frame::Reply(json, reply_to.received)),
        _ => (to, Frame::News(json)),
    }
}

impl<G: Game> ViewGroup<G> {
    fn members(&self) -> impl Iterator<Item = (ConnectionId, Role)> {
        let player = self.player.map(|connection| (connection, Role::Player(self.shown.player)));
        let watchers = self.watchers.iter().map(|&each| (each, Role::Watcher(self.shown.player)));
        player.into_iter().chain(watchers)
    }
}

impl<G: Game> Audience<G> {
    pub fn new() -> Self {
        let (groups, newcomers, editing, unshown_events, frames) = Default::default();
        Self { groups, newcomers, editing, unshown_events, frames }
    }

    /// From now on, the connection's diffs hold only what has changed within a list.
    pub fn send_edits_to(&mut self, connection: ConnectionId) {
        self.editing.insert(connection);
    }

    /// Lets a watcher see what another player sees, from the next [`show`](Self::show).
    pub fn change_role(&mut self, connection: ConnectionId, role: Role, reply_to: Option<ReplyTo>) {
        self.leave_group(connection);
        self.add(connection, role, reply_to);
    }

    /// The connection gets its view from the next [`show`](Self::show).
    pub fn add(&mut self, connection: ConnectionId, role: Role, reply_to: Option<ReplyTo>) {
        self.newcomers.push((connection, role, reply_to));
    }

    pub fn remove(&mut self, connection: ConnectionId) -> Option<Role> {
        let role = self.role(connection);
        self.editing.remove(&connection);
        self.leave_group(connection);
        role
    }

    fn leave_group(&mut self, connection: ConnectionId) {
        self.newcomers.retain(|(newcomer, ..)| *newcomer != connection);
        self.groups.retain_mut(|group| {
            group.player.take_if(|player| *player == connection);
            group.watchers.retain(|watcher| *watcher != connection);
            group.members().next().is_some()
        });
    }

    /// Closes a connection, after the frames that it already has.
    pub fn close(&mut self, connection: ConnectionId, reason: CloseReason) {
        self.remove(connection);
        self.frames.push((connection, Frame::Close(reason)));
    }

    pub fn reply(&mut self, reply_to: ReplyTo, message: ToClient) {
        self.frames.push(frame(reply_to.connection, message.json(), Some(reply_to)));
    }

    /// The round in which this player's run began, or nothing if it has stopped.
    pub fn run(&self, player: PlayerId) -> Option<u32> {
        self.groups.iter().find(|group| group.shown.player == player)?.run
    }

    pub fn set_run(&mut self, player: PlayerId, round: Option<u32>) {
        if let Some(group) = self.groups.iter_mut().find(|group| group.shown.player == player) {
            group.run = round;
        }
    }

    pub fn unshown_events(&mut self) -> &mut Vec<G::Event> {
        &mut self.unshown_events
    }

    /// Keeps, for each group, the diff that has just ended this level.
    pub fn keep_finales(&mut self, state: &RoomState<G>, live: &LiveKeys) {
        let events = std::mem::take(&mut self.unshown_events);
        for group in &mut self.groups {
            let now = PlayerView::new(state, group.shown.player, live);
            group.finale = serde_json::value::to_raw_value(&now.since(&group.shown, &events)).ok();
        }
    }

    /// Brings every connection up to date. The frame for `reply_to` is the answer to his move.
    pub fn show(
        &mut self,
        state: &RoomState<G>,
        live: &LiveKeys,
        update: Update,
        reply_to: Option<ReplyTo>,
    ) {
        for group in &mut self.groups {
            let now = PlayerView::new(state, group.shown.player, live);
            let (diff, finale) =
                (now.since(&group.shown, &self.unshown_events), group.finale.take());
            let json = |to, ack| match update {
                Update::View => now.frame(state, ack, finale.as_deref()),
                Update::Diff if self.editing.contains(&to) => diff.frame_of_edits(ack),
                Update::Diff => diff.frame(ack),
            };
            let forms = [OnceCell::new(), OnceCell::new()];
            let news = |to| {
                let build = || (update == Update::View || !diff.is_empty()).then(|| json(to, None));
                forms[usize::from(self.editing.contains(&to))].get_or_init(build).clone()
            };
            if let Some(player) = group.player {
                let is_answer = reply_to.is_some_and(|reply_to| reply_to.connection == player);
                let json = if is_answer || update == Update::View {
                    Some(json(player, state.seat(now.player).map(|seat| seat.ack)))
                } else {
                    news(player)
                };
                self.frames.extend(json.map(|json| frame(player, json, reply_to)));
            }
            for &watcher in &group.watchers {
                self.frames.extend(news(watcher).map(|json| frame(watcher, json, None)));
            }
            let stops_run = |event| state.game().stops_run(event, now.player);
            group.run.take_if(|_| self.unshown_events.iter().any(stops_run));
            group.shown = now;
        }
        self.unshown_events.clear();
        self.unshown_events.shrink_to(16);
        for (connection, role, reply_to) in std::mem::take(&mut self.newcomers) {
            let view = self.join_group(connection, role, state, live);
            self.frames.push(frame(connection, view, reply_to));
        }
    }

    /// Gives the connection's first view.
    fn join_group(
        &mut self,
        connection: ConnectionId,
        role: Role,
        state: &RoomState<G>,
        live: &LiveKeys,
    ) -> Bytes {
        let (Role::Player(player) | Role::Watcher(player)) = role;
        let known = self.groups.iter().position(|group| group.shown.player == player);
        let index = known.unwrap_or_else(|| {
            let shown = PlayerView::new(state, player, live);
            // Most rooms never have a second group.
            self.groups.reserve_exact(1);
            self.groups.push(ViewGroup {
                shown,
                finale: None,
                player: None,
                run: None,
                watchers: Vec::new(),
            });
            self.groups.len() - 1
        });
        let group = &mut self.groups[index];
        let ack = match role {
            Role::Player(_) => {
                (group.player, group.run) = (Some(connection), None);
                state.seat(player).map(|seat| seat.ack)
            }
            Role::Watcher(_) => {
                group.watchers.push(connection);
                None
            }
        };
        group.shown.frame(state, ack, None)
    }

    /// Shows everyone where a player points. False if he can't see that cell himself.
    pub fn ping(&mut self, player: PlayerId, at: Pos, reply_to: ReplyTo) -> bool {
        let mut own = self.groups.iter().filter(|group| group.shown.player == player);
        if !own.any(|group| group.shown.place(at).at.is_some()) {
            return false;
        }
        for group in &self.groups {
            let message: ToClient = ToClient::Ping { player, place: group.shown.place(at) };
            let json = message.json();
            self.frames
                .extend(group.members().map(|(to, _)| frame(to, json.clone(), Some(reply_to))));
        }
        true
    }

    /// Sends one message to every connection that has a view.
    pub fn tell_all(&mut self, message: ToClient, reply_to: ReplyTo) {
        let (json, members) = (message.json(), self.groups.iter().flat_map(ViewGroup::members));
        self.frames.extend(members.map(|(to, _)| frame(to, json.clone(), Some(reply_to))));
    }

    pub fn take_frames(&mut self) -> Vec<(ConnectionId, Frame)> {
        std::mem::take(&mut self.frames)
    }

    fn members(&self) -> impl Iterator<Item = (ConnectionId, Role)> {
        let newcomers = self.newcomers.iter().map(|&(connection, role, _)| (connection, role));
        self.groups.iter().flat_map(ViewGroup::members).chain(newcomers)
    }

    fn with_role(&self, wanted: Role) -> impl Iterator<Item = ConnectionId> {
        self.members().filter(move |(_, role)| *role == wanted).map(|(connection, _)| connection)
    }

    pub fn role(&self, connection: ConnectionId) -> Option<Role> {
        self.members().find(|(member, _)| *member == connection).map(|(_, role)| role)
    }

    /// The connection that has this player's seat.
    pub fn connection_of(&self, player: PlayerId) -> Option<ConnectionId> {
        self.with_role(Role::Player(player)).next()
    }

    pub fn watchers_of(&self, player: PlayerId) -> Vec<ConnectionId> {
        self.with_role(Role::Watcher(player)).collect()
    }

    pub fn connections(&self) -> Vec<ConnectionId> {
        self.members().map(|(connection, _)| connection).collect()
    }

    pub fn players(&self) -> u32 {
        self.members().filter(|(_, role)| matches!(role, Role::Player(_))).count() as u32
    }

    pub fn watchers(&self) -> u32 {
        self.members().filter(|(_, role)| matches!(role, Role::Watcher(_))).count() as u32
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty() && self.newcomers.is_empty()
    }
}
