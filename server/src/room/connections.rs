//! Players and watchers who connect and disconnect.

use super::{
    ConnectionId, Record, ReplyTo, Room, SharedResult, Visitor,
    audience::{Role, Update},
    stored::Input,
};
use crate::protocol::CloseReason;
use plansza_engine::{Game, PlayerId};

impl<G: Game> Room<G> {
    /// A room that has just been loaded has no connections, whatever its inputs say.
    pub(super) fn start(&mut self) {
        self.state.forget_nicknames();
        let here = self.state.seats().iter().filter(|seat| seat.here);
        for player in here.map(|seat| seat.player).collect::<Vec<_>>() {
            self.apply(Input::Away(player));
        }
        // The first release stored only the result of the player who ended a shared attempt.
        self.effects.commit.records.extend(SharedResult::records(&self.state));
        self.read_requests(None);
    }

    pub(super) fn connect(&mut self, connection: ConnectionId, visitor: Visitor) {
        match visitor {
            // A guest who joined through another node can be here before the request that seats him.
            Visitor::Player { player, .. } if self.state.seat(player).is_none() => {
                self.read_requests(Some(Box::new((connection, visitor))));
            }
            _ => self.admit(connection, visitor),
        }
    }

    /// Gives the connection its first view, or closes it.
    pub(super) fn admit(&mut self, connection: ConnectionId, visitor: Visitor) {
        let (Visitor::Player { changes, .. } | Visitor::Watcher { changes, .. }) = visitor;
        let role = match visitor {
            Visitor::Player { player, tab, reconnect, .. } => {
                self.take_seat(player, tab, reconnect)
            }
            Visitor::Watcher { .. } if self.audience.watchers() >= self.settings.most_watchers => {
                Err(CloseReason::TooManyWatchers)
            }
            Visitor::Watcher { follow, .. } => Ok(Role::Watcher(self.player_or_host(follow))),
        };
        match role {
            Ok(role) => {
                self.audience.add(connection, role, None);
                if changes {
                    self.audience.send_edits_to(connection);
                }
                self.show_presence();
            }
            Err(reason) => self.audience.close(connection, reason),
        }
    }

    fn take_seat(
        &mut self,
        player: PlayerId,
        tab: String,
        reconnect: bool,
    ) -> Result<Role, CloseReason> {
        let seat = self.state.seat(player).ok_or(CloseReason::Removed)?;
        if reconnect && seat.tab.as_ref().is_some_and(|last| *last != tab) {
            return Err(CloseReason::Replaced);
        }
        if let Some(older) = self.audience.connection_of(player) {
            self.audience.close(older, CloseReason::Replaced);
        }
        self.timers.reset_pause();
        self.apply(Input::Back(player, tab));
        Ok(Role::Player(player))
    }

    /// With a reason, it is the room that closes the connection.
    pub(super) fn disconnect(&mut self, connection: ConnectionId, reason: Option<CloseReason>) {
        let Some(role) = self.audience.remove(connection) else { return };
        if let Some(reason) = reason {
            self.audience.close(connection, reason);
        }
        if let Role::Player(player) = role {
            self.apply(Input::Away(player));
        }
        self.show_presence();
    }

    /// Lets a watcher see what another player sees. If there is no such player, that is the host.
    pub(super) fn follow(
        &mut self,
        connection: ConnectionId,
        player: Option<PlayerId>,
        reply_to: Option<ReplyTo>,
    ) {
        self.audience.change_role(connection, Role::Watcher(self.player_or_host(player)), reply_to);
        self.show(Update::Diff, None);
    }

    fn player_or_host(&self, player: Option<PlayerId>) -> PlayerId {
        player.filter(|player| self.state.seat(*player).is_some()).unwrap_or(self.state.host())
    }

    fn show_presence(&mut self) {
        let (players, watchers) = (self.audience.players(), self.audience.watchers());
        self.effects.commit.records.push(Record::Present { players, watchers });
        self.show(Update::Diff, None);
    }
}
