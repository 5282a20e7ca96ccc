//! One player, who paces to and fro. Like the web client, he reconnects and resends.

use super::{
    Run,
    target::{PATIENCE, Seat, Socket, heed_limits},
};
use crate::games::GameKind;
use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use plansza_engine::Status;
use serde::Deserialize;
use std::{collections::VecDeque, ops::Range, pin::pin, sync::Arc, time::Duration};
use tokio::time::{Instant, sleep, sleep_until, timeout, timeout_at};
use tokio_tungstenite::tungstenite::{self, Message, Utf8Bytes};

const RECONNECT_AFTER: Range<Duration> = Duration::from_millis(250)..Duration::from_secs(1);
/// The server reads no more than this many, so further ones wait here, and are late.
const MOST_UNANSWERED: usize = 32;

pub struct Player {
    run: Arc<Run>,
    seat: Seat,
    socket: Socket,
    game: GameKind,
    status: Status,
    /// The `seq` of the last move answered.
    ack: u64,
    /// When each later move was due, and its message.
    unanswered: VecDeque<(Instant, Utf8Bytes)>,
}

/// The little that a player reads of a frame.
#[derive(Deserialize)]
struct Frame<'a> {
    r#type: &'a str,
    ack: Option<u64>,
    game: Option<GameKind>,
    status: Option<Status>,
    code: Option<&'a str>,
}

/// Why a socket is of no more use: the server's code, or one of ours.
struct Cut(String);

impl From<tungstenite::Error> for Cut {
    fn from(_: tungstenite::Error) -> Self {
        Self("disconnected".into())
    }
}

/// When a player's moves are due.
struct Plan {
    next: Instant,
    end: Instant,
}

impl Player {
    /// Gives the player back, still connected. Fails only if the whole run should stop.
    pub async fn play(run: Arc<Run>, phase: Duration) -> Result<Self> {
        let mut player = {
            let _turn = run.arriving.acquire().await?;
            Box::pin(Self::arrive(run.clone())).await?
        };
        run.tally().seat();
        let began = player.await_start().await?;
        let mut plan = Plan { next: began + phase, end: began + run.length };
        match timeout_at(plan.end + PATIENCE, player.keep_playing(&mut plan)).await {
            Ok(result) => result?,
            Err(_) => run.tally().error("no-answer"),
        }
        Ok(player)
    }

    async fn arrive(run: Arc<Run>) -> Result<Self> {
        let seat = run.target.new_game().await?;
        let greeting = timeout(PATIENCE, greet(&run, &seat)).await.context("no view came")?;
        let (socket, view) = greeting.or_else(unseated)?;
        let Ok(Frame { ack: Some(ack), game: Some(game), status: Some(status), .. }) = read(&view)
        else {
            bail!("the first frame was not a view");
        };
        Ok(Self { run, seat, socket, game, status, ack, unanswered: VecDeque::new() })
    }

    /// Reads meanwhile, since the server drops a socket that ignores its pings.
    async fn await_start(&mut self) -> Result<Instant> {
        let mut began = self.run.began.subscribe();
        loop {
            if let Some(began) = *began.borrow_and_update() {
                return Ok(began);
            }
            tokio::select! {
                changed = began.changed() => changed?,
                text = receive(&mut self.socket) => text.and_then(|text| self.hear(&text)).or_else(unseated)?,
            }
        }
    }

    async fn keep_playing(&mut self, plan: &mut Plan) -> Result<()> {
        loop {
            match self.make_moves(plan).await {
                // There is no restart after a win.
                Ok(()) if self.status == Status::Won && plan.next < plan.end => {
                    *self = Box::pin(Self::arrive(self.run.clone())).await?;
                }
                Ok(()) => return Ok(()),
                Err(Cut(code)) => {
                    heed_limits(&code)?;
                    self.run.tally().error(&code);
                    while let Err(Cut(code)) = Box::pin(self.come_back()).await {
                        heed_limits(&code)?;
                    }
                }
            }
        }
    }

    /// Returns when the plan has ended or the game is won, and every move has its answer.
    async fn make_moves(&mut self, plan: &mut Plan) -> Result<(), Cut> {
        let mut due = pin!(sleep_until(plan.next));
        loop {
            if self.run.period.is_none() {
                plan.next = Instant::now();
            }
            let goes_on = plan.next < plan.end && self.status != Status::Won;
            match (goes_on, self.unanswered.len(), self.run.period) {
                (false, 0, _) => return Ok(()),
                (true, 0, None) => self.make_move(plan.next).await?,
                (true, ..MOST_UNANSWERED, Some(period)) => tokio::select! {
                    biased;
                    text = receive(&mut self.socket) => self.hear(&text?)?,
                    () = &mut due => {
                        let was_due = plan.next;
                        plan.next += period;
                        due.as_mut().reset(plan.next);
                        self.make_move(was_due).await?;
                    }
                },
                _ => {
                    let text = receive(&mut self.socket).await?;
                    self.hear(&text)?;
                }
            }
        }
    }

    async fn make_move(&mut self, due: Instant) -> Result<(), Cut> {
        let seq = self.ack + self.unanswered.len() as u64 + 1;
        let action = match std::mem::replace(&mut self.status, Status::Playing) {
            Status::Lost => "\"restart\"",
            _ => self.game.paces()[seq as usize % 2],
        };
        let text = Utf8Bytes::from(format!(r#"{{"type":"move","seq":{seq},"move":{action}}}"#));
        self.unanswered.push_back((due, text.clone()));
        Ok(self.socket.send(Message::Text(text)).await?)
    }

    fn hear(&mut self, text: &str) -> Result<(), Cut> {
        let frame = read(text)?;
        self.status = frame.status.unwrap_or(self.status);
        // After a reconnection, one view answers all the moves that were made.
        while frame.ack.is_some_and(|ack| ack > self.ack) {
            let (due, _) = self.unanswered.pop_front().ok_or_else(|| Cut("wrong-ack".into()))?;
            self.ack += 1;
            self.run.tally().answer(due, text.len(), frame.r#type == "refused");
        }
        Ok(())
    }

    async fn come_back(&mut self) -> Result<(), Cut> {
        sleep(rand::random_range(RECONNECT_AFTER)).await;
        let view;
        (self.socket, view) = greet(&self.run, &self.seat).await?;
        if read(&view)?.ack < Some(self.ack) {
            self.run.tally().error("lost-move");
        }
        self.hear(&view)?;
        for (_, text) in &self.unanswered {
            self.socket.send(Message::Text(text.clone())).await?;
        }
        Ok(())
    }
}

/// A new socket, and the view that answers its `hello`.
async fn greet(run: &Run, seat: &Seat) -> Result<(Socket, Utf8Bytes), Cut> {
    let mut socket = run.target.connect(seat).await.map_err(|error| Cut(error.to_string()))?;
    socket.send(Message::text(format!(r#"{{"type":"hello","session":"{}"}}"#, seat.id))).await?;
    loop {
        let text = receive(&mut socket).await?;
        if read(&text)?.r#type == "view" {
            return Ok((socket, text));
        }
    }
}

async fn receive(socket: &mut Socket) -> Result<Utf8Bytes, Cut> {
    loop {
        let message = socket.next().await.ok_or(tungstenite::Error::ConnectionClosed)??;
        if let Message::Text(text) = message {
            return Ok(text);
        }
    }
}

fn read(text: &str) -> Result<Frame<'_>, Cut> {
    match serde_json::from_str(text).map_err(|_| Cut("bad-frame".into()))? {
        Frame { r#type: "error", code, .. } => Err(Cut(code.unwrap_or("error").into())),
        frame => Ok(frame),
    }
}

fn unseated<T>(Cut(code): Cut) -> Result<T> {
    heed_limits(&code)?;
    bail!("a player could not sit down: {code}")
}
