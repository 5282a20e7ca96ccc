//! One player, who steps left and right. Like the web client, he reconnects and resends.

use super::{
    Run,
    target::{PATIENCE, Seat, Socket, fail_on_limit},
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

/// The few keys of a frame that a player reads.
#[derive(Deserialize)]
struct Frame<'a> {
    r#type: &'a str,
    ack: Option<u64>,
    game: Option<GameKind>,
    status: Option<Status>,
    code: Option<&'a str>,
}

/// Why a socket can no longer be used: an error code from the server, or from this command.
struct Disconnected(String);

impl From<tungstenite::Error> for Disconnected {
    fn from(_: tungstenite::Error) -> Self {
        Self("disconnected".into())
    }
}

/// When a player's moves are due.
struct Schedule {
    next: Instant,
    end: Instant,
}

impl Player {
    /// Returns the player, still connected. Fails only if the whole run should stop.
    pub async fn play(run: Arc<Run>, phase: Duration) -> Result<Self> {
        let mut player = {
            let _permit = run.starting.acquire().await?;
            // Boxed here and below, so that a player who only moves holds no memory for connecting.
            Box::pin(Self::start_game(run.clone())).await?
        };
        run.tally().seat();
        let began = player.await_start().await?;
        let mut schedule = Schedule { next: began + phase, end: began + run.length };
        match timeout_at(schedule.end + PATIENCE, player.keep_playing(&mut schedule)).await {
            Ok(result) => result?,
            Err(_) => run.tally().error("no-answer"),
        }
        Ok(player)
    }

    async fn start_game(run: Arc<Run>) -> Result<Self> {
        let seat = run.target.new_game().await?;
        let greeting = timeout(PATIENCE, send_hello(&run, &seat)).await.context("no view came")?;
        let (socket, view) = greeting.or_else(fail_to_start)?;
        let Ok(Frame { ack: Some(ack), game: Some(game), status: Some(status), .. }) = read(&view)
        else {
            bail!("the first frame was not a view");
        };
        Ok(Self { run, seat, socket, game, status, ack, unanswered: VecDeque::new() })
    }

    /// Keeps reading while it waits, since the server drops a socket that ignores its pings.
    async fn await_start(&mut self) -> Result<Instant> {
        let mut began = self.run.began.subscribe();
        loop {
            if let Some(began) = *began.borrow_and_update() {
                return Ok(began);
            }
            tokio::select! {
                changed = began.changed() => changed?,
                text = receive(&mut self.socket) => text.and_then(|text| self.handle_frame(&text)).or_else(fail_to_start)?,
            }
        }
    }

    async fn keep_playing(&mut self, schedule: &mut Schedule) -> Result<()> {
        loop {
            match self.make_moves(schedule).await {
                // There is no restart after a win.
                Ok(()) if self.status == Status::Won && schedule.next < schedule.end => {
                    *self = Box::pin(Self::start_game(self.run.clone())).await?;
                }
                Ok(()) => return Ok(()),
                Err(Disconnected(code)) => {
                    fail_on_limit(&code)?;
                    self.run.tally().error(&code);
                    while let Err(Disconnected(code)) = Box::pin(self.reconnect()).await {
                        fail_on_limit(&code)?;
                    }
                }
            }
        }
    }

    /// Returns when the schedule has ended or the game is won, and every move has its answer.
    async fn make_moves(&mut self, schedule: &mut Schedule) -> Result<(), Disconnected> {
        let mut due = pin!(sleep_until(schedule.next));
        loop {
            if self.run.period.is_none() {
                schedule.next = Instant::now();
            }
            let goes_on = schedule.next < schedule.end && self.status != Status::Won;
            match (goes_on, self.unanswered.len(), self.run.period) {
                (false, 0, _) => return Ok(()),
                (true, 0, None) => self.make_move(schedule.next).await?,
                (true, ..MOST_UNANSWERED, Some(period)) => tokio::select! {
                    biased;
                    text = receive(&mut self.socket) => self.handle_frame(&text?)?,
                    () = &mut due => {
                        let was_due = schedule.next;
                        schedule.next += period;
                        due.as_mut().reset(schedule.next);
                        self.make_move(was_due).await?;
                    }
                },
                _ => {
                    let text = receive(&mut self.socket).await?;
                    self.handle_frame(&text)?;
                }
            }
        }
    }

    async fn make_move(&mut self, due: Instant) -> Result<(), Disconnected> {
        let seq = self.ack + self.unanswered.len() as u64 + 1;
        let action = match std::mem::replace(&mut self.status, Status::Playing) {
            Status::Lost => "\"restart\"",
            _ => self.game.bench_moves()[seq as usize % 2],
        };
        let text = Utf8Bytes::from(format!(r#"{{"type":"move","seq":{seq},"move":{action}}}"#));
        self.unanswered.push_back((due, text.clone()));
        Ok(self.socket.send(Message::Text(text)).await?)
    }

    fn handle_frame(&mut self, text: &str) -> Result<(), Disconnected> {
        let frame = read(text)?;
        self.status = frame.status.unwrap_or(self.status);
        // After a reconnection, one view answers all the moves that were made.
        while frame.ack.is_some_and(|ack| ack > self.ack) {
            let (due, _) =
                self.unanswered.pop_front().ok_or_else(|| Disconnected("wrong-ack".into()))?;
            self.ack += 1;
            self.run.tally().answer(due, text.len(), frame.r#type == "refused");
        }
        Ok(())
    }

    async fn reconnect(&mut self) -> Result<(), Disconnected> {
        sleep(rand::random_range(RECONNECT_AFTER)).await;
        let view;
        (self.socket, view) = send_hello(&self.run, &self.seat).await?;
        if read(&view)?.ack < Some(self.ack) {
            self.run.tally().error("lost-move");
        }
        self.handle_frame(&view)?;
        for (_, text) in &self.unanswered {
            self.socket.send(Message::Text(text.clone())).await?;
        }
        Ok(())
    }
}

/// A new socket, and the view that answers its `hello`.
async fn send_hello(run: &Run, seat: &Seat) -> Result<(Socket, Utf8Bytes), Disconnected> {
    let mut socket =
        run.target.connect(seat).await.map_err(|error| Disconnected(error.to_string()))?;
    socket.send(Message::text(format!(r#"{{"type":"hello","session":"{}"}}"#, seat.id))).await?;
    loop {
        let text = receive(&mut socket).await?;
        if read(&text)?.r#type == "view" {
            return Ok((socket, text));
        }
    }
}

async fn receive(socket: &mut Socket) -> Result<Utf8Bytes, Disconnected> {
    loop {
        let message = socket.next().await.ok_or(tungstenite::Error::ConnectionClosed)??;
        if let Message::Text(text) = message {
            return Ok(text);
        }
    }
}

fn read(text: &str) -> Result<Frame<'_>, Disconnected> {
    match serde_json::from_str(text).map_err(|_| Disconnected("bad-frame".into()))? {
        Frame { r#type: "error", code, .. } => Err(Disconnected(code.unwrap_or("error").into())),
        frame => Ok(frame),
    }
}

fn fail_to_start<T>(Disconnected(code): Disconnected) -> Result<T> {
    fail_on_limit(&code)?;
    bail!("a player could not sit down: {code}")
}
