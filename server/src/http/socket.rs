//! One WebSocket: its `hello`, its limits, and the carrying of messages to and from its room.

use super::{Site, guard::Caller};
use crate::{
    app::App,
    protocol::{Farewell, Hello, ToClient, ToServer},
    room::{Frame, Mail, Rooms, Visit, Visitor},
};
use axum::{
    extract::{
        Path, State, WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket, close_code},
    },
    response::Response,
};
use governor::{DefaultDirectRateLimiter, Quota};
use plansza_engine::{Reason, reason};
use std::{num::NonZeroU32, pin::pin, sync::Arc, time::Duration};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite;

/// With so many messages unanswered, the socket is not read. That bounds every queue behind it.
const MOST_UNANSWERED: usize = 32;
/// A peer that leaves this many pings in a row unanswered has gone.
const MOST_PINGS: u32 = 6;
/// Room for a move or two. The WebSocket library zeroes all of it before each read.
const READ_BYTES: usize = 128;
const CLIENT_CHARACTERS: usize = 64;
/// How long a closing socket waits for the peer to take its last frames.
const LINGER: Duration = Duration::from_secs(1);

enum End {
    Farewell(Farewell),
    /// The peer has closed the socket, or vanished.
    Gone,
    /// The peer has stopped reading.
    Stalled,
}

impl From<Farewell> for End {
    fn from(why: Farewell) -> Self {
        Self::Farewell(why)
    }
}

pub(super) async fn upgrade(
    State(site): State<Site>,
    caller: Caller,
    Path(room): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let Site { app, guard, .. } = site;
    let (slot, running) = (guard.socket_slot(caller, &app.limits), app.tasks.token());
    upgrade
        .read_buffer_size(READ_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(64 << 20)
        .max_message_size(app.limits.message_bytes)
        .max_frame_size(app.limits.message_bytes)
        .on_upgrade(move |socket| async move {
            let mut socket = Socket { socket, app };
            let Err(end) = match slot {
                Some(_) => socket.serve(&room).await,
                None => Err(Farewell::TooManySockets.into()),
            };
            drop(slot);
            match end {
                End::Farewell(why) => drop(timeout(LINGER, Box::pin(socket.close(why))).await),
                End::Stalled => {
                    metrics::counter!("plansza_stalled_sockets_total").increment(1);
                    tracing::warn!(room, "a client stopped reading, and was dropped");
                }
                End::Gone => {}
            }
            drop(running);
        })
}

struct Socket {
    socket: WebSocket,
    app: Arc<App>,
}

impl Socket {
    async fn serve(&mut self, room: &str) -> Result<std::convert::Infallible, End> {
        let (visit, mail) = Box::pin(self.enter(room)).await?;
        self.carry(visit, mail).await
    }

    async fn enter(&mut self, room: &str) -> Result<(Visit, Mail), End> {
        let app = self.app.clone();
        let hello =
            app.stopping.run_until_cancelled(timeout(app.limits.hello_time, self.hello())).await;
        let hello = hello.ok_or(Farewell::ShuttingDown)?.map_err(|_| Farewell::NoHello)??;
        let room = room.parse().map_err(|_| Farewell::UnknownRoom)?;
        let visitor = match hello.session {
            None => Visitor::Watcher { follow: hello.follow },
            Some(id) => {
                let session =
                    app.store.session(id.parse().map_err(|_| Farewell::UnknownSession)?).await;
                let session = session
                    .map_err(|_| Farewell::Unavailable)?
                    .filter(|session| session.room == room);
                let player = session.ok_or(Farewell::UnknownSession)?.player;
                let client =
                    hello.client.unwrap_or_default().chars().take(CLIENT_CHARACTERS).collect();
                Visitor::Player { player, client, reconnect: hello.reconnect }
            }
        };
        Ok(Rooms::enter(&app, room, visitor).await?)
    }

    async fn hello(&mut self) -> Result<Hello, End> {
        loop {
            match read(self.socket.recv().await)? {
                Some(Ok(ToServer::Hello(hello))) => return Ok(hello),
                Some(Ok(_)) => return Err(Farewell::NoHello.into()),
                Some(Err(reason)) => {
                    self.tell(ToClient::Error(reason)).await?;
                    return Err(Farewell::NoHello.into());
                }
                None => {}
            }
        }
    }

    async fn carry(
        &mut self,
        visit: Visit,
        mut mail: Mail,
    ) -> Result<std::convert::Infallible, End> {
        let limits = &self.app.limits;
        let burst = limits.moves_per_second.saturating_mul(NonZeroU32::MIN.saturating_add(1));
        let quota = Quota::per_second(limits.moves_per_second).allow_burst(burst);
        let pace = (!limits.no_rate_limits).then(|| DefaultDirectRateLimiter::direct(quota));
        let beat = (limits.pulse_time / 2).max(Duration::from_millis(10));
        let mut next_beat = pin!(sleep(beat));
        let (moves, answer_seconds) = (
            metrics::counter!("plansza_moves_total"),
            metrics::histogram!("plansza_answer_seconds"),
        );
        let (mut unanswered, mut spoke, mut silent_beats) = (0, false, 0);
        loop {
            tokio::select! {
                biased;
                frame = mail.next() => {
                    let text = match frame {
                        Frame::News(text) => text,
                        Frame::Reply(text, asked) => {
                            unanswered -= 1;
                            answer_seconds.record(asked.elapsed());
                            text
                        }
                        Frame::Farewell(why) => return Err(why.into()),
                        Frame::Overflow => return Err(End::Stalled),
                    };
                    spoke = true;
                    self.send(Message::Text(text)).await?;
                }
                received = self.socket.recv(), if unanswered < MOST_UNANSWERED => {
                    silent_beats = 0;
                    let Some(message) = read(received)? else { continue };
                    let in_pace = pace.as_ref().is_none_or(|pace| pace.check().is_ok());
                    match message {
                        _ if !in_pace => self.tell(ToClient::Error(reason!("too-fast", "too many messages; slow down"))).await?,
                        Err(reason) => self.tell(ToClient::Error(reason)).await?,
                        Ok(message) => {
                            moves.increment(matches!(message, ToServer::Move { .. }).into());
                            unanswered += 1;
                            visit.say(message);
                        }
                    }
                }
                () = &mut next_beat => {
                    next_beat.set(sleep(beat));
                    if !std::mem::take(&mut spoke) {
                        self.tell(ToClient::Pulse).await?;
                    }
                    // A background tab's timers may sleep, but its browser still answers a ping.
                    match silent_beats {
                        0 => {}
                        1..=MOST_PINGS => self.send(Message::Ping(Default::default())).await?,
                        _ => return Err(End::Gone),
                    }
                    silent_beats += 1;
                }
            }
        }
    }

    async fn tell(&mut self, message: ToClient) -> Result<(), End> {
        self.send(Message::Text(message.text())).await
    }

    async fn send(&mut self, message: Message) -> Result<(), End> {
        timeout(self.app.limits.stall_time, self.socket.send(message))
            .await
            .map_err(|_| End::Stalled)?
            .map_err(|_| End::Gone)
    }

    async fn close(&mut self, why: Farewell) -> Result<(), End> {
        let code = match why {
            Farewell::ShuttingDown => close_code::AWAY,
            Farewell::MessageTooLarge => close_code::SIZE,
            Farewell::NotSaved | Farewell::Unavailable | Farewell::Moved => close_code::AGAIN,
            _ => close_code::POLICY,
        };
        let reason = why.reason();
        let frame = CloseFrame { code, reason: reason.code.as_ref().into() };
        self.tell(ToClient::Error(reason)).await?;
        self.send(Message::Close(Some(frame))).await?;
        // Closing with input unread would reset the connection, and the peer might miss the reason.
        while let Some(Ok(_)) = self.socket.recv().await {}
        if why == Farewell::MessageTooLarge {
            sleep(LINGER).await;
        }
        Ok(())
    }
}

/// Nothing for a control frame, which the WebSocket library has dealt with.
fn read(
    received: Option<Result<Message, axum::Error>>,
) -> Result<Option<Result<ToServer, Reason>>, End> {
    let message =
        received.ok_or(End::Gone)?.map_err(|error| match error.into_inner().downcast_ref() {
            Some(tungstenite::Error::Capacity(_)) => Farewell::MessageTooLarge.into(),
            _ => End::Gone,
        })?;
    let message = match message {
        Message::Text(text) => serde_json::from_str(&text).map_err(|error| error.to_string()),
        Message::Binary(_) => Err("it is not text".into()),
        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => return Ok(None),
    };
    Ok(Some(message.map_err(crate::protocol::bad_message)))
}
