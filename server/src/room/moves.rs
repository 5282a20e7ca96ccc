//! What a room does with the messages of its connections.

use super::{
    ReplyTo, Room,
    audience::{Role, Update},
    orders::run_stopped,
    stored::Input,
};
use crate::protocol::{
    AnyMove, AnyOrder, CloseReason, ForecastFrame, Preview, ToClient, ToServer, bad_message,
};
use plansza_engine::{Denied, Game, Order, PlayerId, Reason, Route, Wish, reason};
use serde::Deserialize;

/// A move as it was received.
pub(super) struct PlayerMove {
    reply_to: ReplyTo,
    seq: u64,
    action: AnyMove,
    round: Option<u32>,
    continues: bool,
}

impl<G: Game> Room<G> {
    pub(super) fn handle_message(&mut self, reply_to: ReplyTo, message: ToServer) {
        // A connection that has been closed may still have messages on the way.
        let Some(role) = self.audience.role(reply_to.connection) else { return };
        match (role, message) {
            (Role::Player(_), ToServer::Move { seq, action, round, continues }) => {
                self.timers.reset_pause();
                self.handle_move(PlayerMove { reply_to, seq, action, round, continues });
            }
            (Role::Player(player), ToServer::Preview(wish)) => self.preview(reply_to, player, wish),
            (Role::Player(player), ToServer::Forecast { walks }) => {
                let game = self.state.game();
                let frame =
                    ForecastFrame::new(game.forecast(player), walks.then(|| game.walks(player)));
                self.audience.reply(reply_to, ToClient::Forecast(Box::new(frame)));
            }
            (Role::Player(player), ToServer::Plan { order }) => self.plan(reply_to, player, order),
            (Role::Player(player), ToServer::Choices { at, item }) => {
                let choices = G::Order::choices(self.state.game(), player, at, item);
                self.audience.reply(reply_to, ToClient::Choices { at, item, choices });
            }
            (Role::Player(player), ToServer::Ping { at }) => {
                if !self.audience.ping(player, at, reply_to) {
                    let reason = reason!("out-of-sight", "that cell is outside your window");
                    self.send_error(reply_to, reason);
                }
            }
            (Role::Player(player), ToServer::Say { phrase }) => {
                self.audience.tell_all(ToClient::Said { player, phrase }, reply_to);
            }
            (Role::Player(_), ToServer::Hello(_) | ToServer::Follow { .. }) => {
                self.send_error(reply_to, bad_message("a seated player can't send that"));
            }
            (Role::Watcher(_), ToServer::Follow { player }) => {
                self.follow(reply_to.connection, Some(player), Some(reply_to));
            }
            (Role::Watcher(_), _) => {
                self.send_error(reply_to, reason!("watch-only", "a watcher can only watch"));
            }
        }
    }

    /// Makes a move, refuses it, or holds it for later.
    fn handle_move(&mut self, sent: PlayerMove) {
        let PlayerMove { reply_to, seq, ref action, .. } = sent;
        let connection = reply_to.connection;
        let Some(Role::Player(player)) = self.audience.role(connection) else { return };
        // One player's moves are answered in order.
        if self.is_waiting()
            || self.held_moves.iter().any(|held| held.reply_to.connection == connection)
        {
            return self.held_moves.push_back(sent);
        }
        let ack = self.state.seat(player).map_or(0, |seat| seat.ack);
        if seq <= ack {
            let reason = reason!("duplicate", "that move has been answered before");
            return self.refuse(reply_to, seq, reason);
        }
        if seq > ack + 1 {
            return self.disconnect(connection, Some(CloseReason::OutOfOrder));
        }
        let input = match action.order().map(G::Order::deserialize) {
            Some(order) => order.ok().map(|order| self.move_of_order(player, order, &sent)),
            None => read_move(self.state.game(), player, action)
                .map(|input| self.check_intent(player, &sent).and(input)),
        };
        let Some(input) = input else { return self.send_error(reply_to, unknown_move()) };
        let made = match self.check_time(player, reply_to).and(input) {
            Ok(input) => self.make_move(input),
            Err(reason) => Err(reason.into()),
        };
        match made {
            Ok(update) => self.show(update, Some(reply_to)),
            Err(Denied::NotYet) => self.held_moves.push_back(sent),
            Err(Denied::Refused(reason)) => {
                self.apply(Input::Refusal(player));
                self.audience.set_run(player, None);
                self.refuse(reply_to, seq, reason);
                // Even a refused move starts a paused clock.
                self.show(Update::Diff, None);
            }
        }
    }

    /// Gives the kind of frame that tells of it.
    fn make_move(&mut self, input: Input<G>) -> Result<Update, Denied> {
        if let Input::Hint(player) = input {
            self.give_hint(player)?;
        } else {
            self.try_apply(&input)?;
            self.hints.after_move(&input);
        }
        Ok(Update::after(&input))
    }

    /// A move that `continues` is the next of the order that the player has given. Any other gives
    /// this order. The order itself judges what stops it, so no run is checked.
    fn move_of_order(
        &mut self,
        player: PlayerId,
        order: G::Order,
        sent: &PlayerMove,
    ) -> Result<Input<G>, Reason> {
        self.check_round(sent)?;
        self.state.require_playing()?;
        if !sent.continues {
            self.audience.set_run(player, None);
            self.orders.give(player, order);
        }
        Ok(Input::Move(player, self.orders.pick(self.state.game(), player)?))
    }

    fn check_time(&self, player: PlayerId, reply_to: ReplyTo) -> Result<(), Reason> {
        let occupant = self.occupants.iter().find(|occupant| occupant.player == player);
        if occupant.and_then(|it| it.closes).is_some_and(|closes| closes <= reply_to.received) {
            return Err(contest_over());
        }
        Ok(())
    }

    fn check_round(&self, sent: &PlayerMove) -> Result<(), Reason> {
        if sent.round.is_some_and(|meant| meant != self.state.round()) {
            return Err(reason!("stale", "that move was made for another round"));
        }
        Ok(())
    }

    /// Refuses a move that was sent before the player saw something that would have stopped him.
    /// Every move that does not continue a run begins one.
    fn check_intent(&mut self, player: PlayerId, sent: &PlayerMove) -> Result<(), Reason> {
        self.check_round(sent)?;
        let round = self.state.round();
        if !sent.continues {
            self.audience.set_run(player, Some(round));
        } else if self.audience.run(player) != Some(round) {
            return Err(run_stopped());
        }
        Ok(())
    }

    pub(super) fn retry_held_moves(&mut self) {
        for held in std::mem::take(&mut self.held_moves) {
            self.handle_move(held);
        }
    }

    fn preview(&mut self, reply_to: ReplyTo, player: PlayerId, wish: Wish<AnyMove>) {
        let wish = match wish {
            Wish::To(cell) => Wish::To(cell),
            Wish::Move(action) => match action.read::<G>() {
                Some(action) => Wish::Move(action),
                None => return self.send_error(reply_to, unknown_move()),
            },
        };
        let game = self.state.game();
        let route = if game.players().contains(&player) {
            game.preview(player, &wish)
        } else {
            Route { path: Vec::new(), moves: Vec::new() }
        };
        self.audience.reply(reply_to, ToClient::Preview(Preview::new(wish, route)));
    }

    fn plan(&mut self, reply_to: ReplyTo, player: PlayerId, order: AnyOrder) {
        match G::Order::deserialize(&order.0) {
            Ok(read) => {
                let plan = read.plan(self.state.game(), player);
                self.audience.reply(reply_to, ToClient::Plan { order, plan });
            }
            Err(cause) => self.send_error(reply_to, bad_message(cause)),
        }
    }

    fn refuse(&mut self, reply_to: ReplyTo, ack: u64, reason: Reason) {
        self.audience.reply(reply_to, ToClient::Refused { ack, reason });
    }

    fn send_error(&mut self, reply_to: ReplyTo, reason: Reason) {
        self.audience.reply(reply_to, ToClient::Error(reason));
    }
}

/// Nothing if the game has no such move. A word that means no move just now is refused.
fn read_move<G: Game>(
    game: &G,
    player: PlayerId,
    action: &AnyMove,
) -> Option<Result<Input<G>, Reason>> {
    let action = match (action.word(), action.read::<G>()) {
        (Some("undo"), _) => return Some(Ok(Input::Undo(player))),
        (Some("restart"), _) => return Some(Ok(Input::Restart(player))),
        (Some("hint"), _) => return Some(Ok(Input::Hint(player))),
        (_, Some(action)) => Some(action),
        (_, None) => game.read_word(player, action.script_word()?),
    };
    let not_offered = || reason!("not-offered", "that word means no move just now");
    Some(action.map(|action| Input::Move(player, action)).ok_or_else(not_offered))
}

/// Undo and restart build a whole world, which can be slow even where a move is quick. So can the
/// planning of an order.
pub(super) fn is_slow<G: Game>(action: &AnyMove) -> bool {
    match action.word() {
        Some("undo" | "restart") => true,
        Some("hint") => G::Order::for_hints().is_some(),
        _ => action.order().is_some(),
    }
}

pub fn contest_over() -> Reason {
    reason!("contest-over", "the contest has closed")
}

fn unknown_move() -> Reason {
    reason!("unknown-move", "this game has no such move")
}
