//! What a room does with the messages of those who are in it.

use super::{
    audience::{Asked, Part},
    task::{Room, Stop},
};
use crate::{
    protocol::{Farewell, Hint, ToClient, ToServer, bad_message},
    table::Input,
};
use plansza_engine::{Denied, Game, PlayerId, Reason, Route, Verdict, Wish, reason};
use serde::Serialize;
use serde_json::Value;

/// A move as it came in.
pub(super) struct Offered {
    asked: Asked,
    seq: u64,
    action: Value,
}

impl<G: Game> Room<'_, G> {
    /// Every message gets one reply, or else the socket is closed.
    pub(super) async fn hear(&mut self, asked: Asked, message: ToServer) -> Result<(), Stop> {
        // A socket that has been replaced may still have messages on the way.
        let Some(part) = self.audience.part(asked.visit) else { return Ok(()) };
        match (part, message) {
            (Part::Plays(_), ToServer::Move { seq, r#move: action }) => {
                self.idle_ticks = 0;
                self.offer(Offered { asked, seq, action }).await?;
            }
            (Part::Plays(player), ToServer::Preview(wish)) => {
                Box::pin(self.preview(asked, player, wish)).await
            }
            (Part::Plays(player), ToServer::Ping { at }) => {
                if !self.audience.ping(player, at, asked) {
                    self.object(asked, reason!("out-of-sight", "that cell is outside your window"));
                }
            }
            (Part::Watches(_), ToServer::Follow { player }) => {
                Box::pin(self.follow(asked.visit, Some(player), Some(asked))).await;
            }
            (Part::Watches(_), _) => {
                self.object(asked, reason!("watch-only", "a watcher can only watch"))
            }
            (Part::Plays(_), ToServer::Hello(_) | ToServer::Follow { .. }) => {
                self.object(asked, bad_message("a seated player can't send that"));
            }
        }
        Ok(())
    }

    /// Makes a move, refuses it, or keeps it for the next turn.
    pub(super) async fn offer(&mut self, offered: Offered) -> Result<(), Stop> {
        let Offered { asked, seq, ref action } = offered;
        let Some(Part::Plays(player)) = self.audience.part(asked.visit) else { return Ok(()) };
        if self.waiting.iter().any(|earlier| earlier.asked.visit == asked.visit) {
            self.waiting.push_back(offered);
            return Ok(());
        }
        let ack = self.table.seat(player).map_or(0, |seat| seat.ack);
        if seq <= ack {
            self.refuse(asked, seq, reason!("duplicate", "that move has been answered before"));
            return Ok(());
        }
        if seq > ack + 1 {
            return Box::pin(self.part_with(asked.visit, Some(Farewell::OutOfOrder))).await;
        }
        let Some(input) = read_move::<G>(player, action) else {
            self.object(asked, unknown_move());
            return Ok(());
        };
        let taken = match input {
            Input::Hint(_) => Box::pin(self.hint(player)).await,
            _ => self.take(&input).await.inspect(|()| self.keep_to_advice(&input)),
        };
        match taken {
            Ok(()) => self.show(input.is_leap(), Some(asked)).await?,
            Err(Denied::NotYet) => self.waiting.push_back(offered),
            Err(Denied::Refused(reason)) => {
                Box::pin(self.note(Input::Refusal(player))).await;
                self.refuse(asked, seq, reason);
                // It may have started a paused clock, or made a snapshot due.
                Box::pin(self.show(false, None)).await?;
            }
        }
        Ok(())
    }

    /// Hints keep to one line while the player does, so following them always gets somewhere.
    async fn hint(&mut self, player: PlayerId) -> Result<(), Denied> {
        self.table.allow_hint()?;
        if self.advice.is_empty() {
            match self.app.solve(self.table.game(), player).await {
                // A line that needs luck may go astray at any move, so only its first is kept.
                Some(Verdict::Winnable(line)) if line.needs_luck => {
                    self.advice = line.moves.into_iter().take(1).collect()
                }
                Some(Verdict::Winnable(line)) => self.advice = line.moves.into(),
                Some(Verdict::Unwinnable) => {}
                Some(Verdict::Unknown) | None => {
                    return Err(reason!("no-hint", "no hint could be found").into());
                }
            }
        }
        let next = self.advice.front().map(|next| Hint::Winnable { next: serde_json::json!(next) });
        self.extras.hint = Some(next.unwrap_or(Hint::Unwinnable));
        self.take(&Input::Hint(player)).await
    }

    fn keep_to_advice(&mut self, made: &Input<G>) {
        match made {
            Input::Move(_, action) if self.advice.front() == Some(action) => {
                self.advice.pop_front();
                self.extras.hint = None;
            }
            _ => self.forget_hint(),
        }
    }

    pub(super) fn forget_hint(&mut self) {
        self.advice.clear();
        self.extras.hint = None;
    }

    async fn preview(&mut self, asked: Asked, player: PlayerId, wish: Wish<Value>) {
        #[derive(Serialize)]
        struct Keys<Move> {
            #[serde(flatten)]
            wish: Wish<Move>,
            #[serde(flatten)]
            route: Route<Move>,
        }
        let wish = match wish {
            Wish::To(cell) => Wish::To(cell),
            Wish::Move(action) => match serde_json::from_value(action) {
                Ok(action) => Wish::Move(action),
                Err(_) => return self.object(asked, unknown_move()),
            },
        };
        let game = self.table.game();
        let route = match game.players().contains(&player) {
            true => {
                self.app.pool.rooms.run_if(game.is_heavy(), || game.preview(player, &wish)).await
            }
            false => Route { path: Vec::new(), moves: Vec::new() },
        };
        self.audience.reply(asked, ToClient::Preview(Keys { wish, route }).text());
    }

    fn refuse(&mut self, asked: Asked, ack: u64, reason: Reason) {
        self.audience.reply(asked, ToClient::<()>::Refused { ack, reason }.text());
    }

    fn object(&mut self, asked: Asked, reason: Reason) {
        self.audience.reply(asked, ToClient::<()>::Error(reason).text());
    }
}

/// The moves that every game has come as a word, or as `{"do": word}`.
fn read_move<G: Game>(player: PlayerId, action: &Value) -> Option<Input<G>> {
    Some(match action.get("do").unwrap_or(action).as_str() {
        Some("undo") => Input::Undo(player),
        Some("restart") => Input::Restart(player),
        Some("hint") => Input::Hint(player),
        _ => Input::Move(player, serde::Deserialize::deserialize(action).ok()?),
    })
}

fn unknown_move() -> Reason {
    reason!("unknown-move", "this game has no such move")
}
