//! One WebSocket: its `hello`, its limits, and passing messages to and from its room.

use super::{Site, listen::Peer};
use crate::{
    features::{daily, sessions},
    protocol::{CloseReason, Hello, ToClient, ToServer},
    resources::{Caller, Share, Use},
    room::{Frame, Visitor},
    runtime::{Connection, Node, Overflow},
};
use axum::{
    Extension,
    extract::{
        Path, State, WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket, close_code},
    },
    response::Response,
};
use bytes::Bytes;
use governor::{DefaultDirectRateLimiter, Quota};
use plansza_engine::{Reason, reason};
use std::{num::NonZeroU32, pin::pin, sync::Arc, time::Duration};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite;

/// With this many messages unanswered, the socket is not read. That bounds every queue behind it.
const MOST_UNANSWERED: usize = 32;
/// A peer that leaves this many pings in a row unanswered has gone.
const MOST_PINGS: u32 = 6;
/// Enough for a move or two. It is small because the library zeroes all of it before each read.
const READ_BYTES: usize = 128;
/// What a socket takes while its frames are small.
const SOCKET_BYTES: usize = 10 << 10;
/// No ordinary game has a larger frame.
const LARGE_FRAME: usize = 64 << 10;
const CLIENT_CHARACTERS: usize = 64;
/// How long a closing socket waits for the peer to take its last frames.
const LINGER: Duration = Duration::from_secs(1);

enum End {
    Close(CloseReason),
    /// The peer has closed the socket, or vanished.
    Gone,
    /// The peer has stopped reading.
    Stalled,
}

impl From<CloseReason> for End {
    fn from(reason: CloseReason) -> Self {
        Self::Close(reason)
    }
}

pub(super) async fn upgrade(
    State(site): State<Site>,
    Extension(peer): Extension<Peer>,
    Path(room): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let (node, caller) = (site.node, Caller::current());
    let (running, resources) = (node.tasks.token(), &node.resources);
    let admitted =
        (resources.sockets.take(1, Use::Play), resources.memory.take(SOCKET_BYTES, Use::Play));
    upgrade
        .read_buffer_size(READ_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(64 << 20)
        .max_message_size(node.limits.message_bytes)
        .max_frame_size(node.limits.message_bytes)
        .on_upgrade(move |socket| {
            caller.pays_for(async move {
                let mut socket = Socket { socket, node, memory: None };
                let Err(end) = match admitted {
                    (Ok(_slot), Ok(memory)) => {
                        socket.memory = Some(memory);
                        socket.serve(&room).await
                    }
                    (Err(_), _) => Err(CloseReason::TooManySockets.into()),
                    (_, Err(exceeded)) => Err(End::Close(exceeded.into())),
                };
                match end {
                    // Boxed, so that an open socket does not hold the memory for closing.
                    End::Close(reason) => {
                        drop(timeout(LINGER, Box::pin(socket.close(reason))).await)
                    }
                    End::Stalled => {
                        metrics::counter!("plansza_stalled_sockets_total").increment(1);
                        tracing::warn!(room, "a client stopped reading, and was dropped");
                    }
                    End::Gone => {}
                }
                drop((socket, peer.connection, running));
            })
        })
}

struct Socket {
    socket: WebSocket,
    node: Arc<Node>,
    /// Nothing, if the socket is only being refused.
    memory: Option<Share>,
}

impl Socket {
    async fn serve(&mut self, room: &str) -> Result<std::convert::Infallible, End> {
        // Boxed, so that the memory for the greeting is freed while the socket is open.
        let connection = Box::pin(self.connect(room)).await?;
        self.relay(connection).await
    }

    /// Reads the `hello`, connects to the room, and sends the first view.
    async fn connect(&mut self, room: &str) -> Result<Connection, End> {
        let node = self.node.clone();
        let hello =
            node.stopping.run_until_cancelled(timeout(node.limits.hello_time, self.hello())).await;
        let hello = hello.ok_or(CloseReason::ShuttingDown)?.map_err(|_| CloseReason::NoHello)??;
        let room = room.parse().map_err(|_| CloseReason::UnknownRoom)?;
        let visitor = match hello.session {
            None => {
                let may_watch = daily::may_watch(&node, room, hello.own_session.as_deref()).await;
                if !may_watch.map_err(|_| CloseReason::Unavailable)? {
                    return Err(CloseReason::SolveItFirst.into());
                }
                Visitor::Watcher { follow: hello.follow, changes: hello.changes }
            }
            Some(id) => {
                let found = sessions::look_up(&node, &id).await;
                let session = found.unwrap_or(Err(CloseReason::Unavailable))?;
                if session.room != room {
                    return Err(CloseReason::UnknownSession.into());
                }
                let tab: String =
                    hello.client.unwrap_or_default().chars().take(CLIENT_CHARACTERS).collect();
                // His coming is an input, with a text of his own that may not compress.
                node.resources
                    .storage
                    .spend(tab.len() + 32, Use::Play)
                    .map_err(CloseReason::from)?;
                let Hello { reconnect, changes, .. } = hello;
                Visitor::Player { player: session.player, tab, reconnect, changes }
            }
        };
        let (connection, view) = node.connect(room, visitor).await?;
        self.send_json(view).await?;
        Ok(connection)
    }

    async fn hello(&mut self) -> Result<Hello, End> {
        loop {
            match read(self.socket.recv().await)? {
                Some(Ok(ToServer::Hello(hello))) => return Ok(hello),
                Some(Ok(_)) => return Err(CloseReason::NoHello.into()),
                Some(Err(reason)) => {
                    self.send_message(ToClient::Error(reason)).await?;
                    return Err(CloseReason::NoHello.into());
                }
                None => {}
            }
        }
    }

    async fn relay(&mut self, mut connection: Connection) -> Result<std::convert::Infallible, End> {
        let limits = &self.node.limits;
        let burst = limits.moves_per_second.saturating_mul(NonZeroU32::MIN.saturating_add(1));
        let quota = Quota::per_second(limits.moves_per_second).allow_burst(burst);
        let rate_limit = (!limits.no_rate_limits).then(|| DefaultDirectRateLimiter::direct(quota));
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
                frame = connection.next_frame() => {
                    let json = match frame.map_err(|Overflow| End::Stalled)? {
                        Frame::News(json) => json,
                        Frame::Reply(json, received) => {
                            unanswered -= 1;
                            answer_seconds.record(received.elapsed());
                            json
                        }
                        Frame::Close(reason) => return Err(reason.into()),
                    };
                    spoke = true;
                    self.send_json(json).await?;
                }
                received = self.socket.recv(), if unanswered < MOST_UNANSWERED => {
                    silent_beats = 0;
                    let Some(message) = read(received)? else { continue };
                    let is_allowed = rate_limit.as_ref().is_none_or(|rate_limit| rate_limit.check().is_ok());
                    match message {
                        _ if !is_allowed => self.send_message(ToClient::Error(reason!("too-fast", "too many messages; slow down"))).await?,
                        Err(reason) => self.send_message(ToClient::Error(reason)).await?,
                        Ok(message) => {
                            moves.increment(matches!(message, ToServer::Move { .. }).into());
                            unanswered += 1;
                            connection.send(message);
                        }
                    }
                }
                () = &mut next_beat => {
                    next_beat.set(sleep(beat));
                    if !std::mem::take(&mut spoke) {
                        self.send_message(ToClient::Pulse).await?;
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

    async fn send_message(&mut self, message: ToClient<'_>) -> Result<(), End> {
        self.send_json(message.json()).await
    }

    async fn send_json(&mut self, json: Bytes) -> Result<(), End> {
        // The library copies the frame into a buffer, and that buffer never gets smaller.
        let needed = SOCKET_BYTES / 2 + 2 * json.len();
        if let Some(memory) = self.memory.as_mut().filter(|memory| memory.amount() < needed) {
            let what_for = Use::bulk_if(json.len() > LARGE_FRAME);
            memory.resize(needed, what_for).map_err(CloseReason::from)?;
        }
        self.send(Message::Text(json.try_into().expect("JSON is UTF-8"))).await
    }

    async fn send(&mut self, message: Message) -> Result<(), End> {
        timeout(self.node.limits.stall_time, self.socket.send(message))
            .await
            .map_err(|_| End::Stalled)?
            .map_err(|_| End::Gone)
    }

    async fn close(&mut self, reason: CloseReason) -> Result<(), End> {
        let code = match reason {
            CloseReason::ShuttingDown => close_code::AWAY,
            CloseReason::MessageTooLarge => close_code::SIZE,
            CloseReason::NotSaved
            | CloseReason::Unavailable
            | CloseReason::Moved
            | CloseReason::Exceeded(_) => close_code::AGAIN,
            _ => close_code::POLICY,
        };
        let error = reason.reason();
        let frame = CloseFrame { code, reason: error.code.as_ref().into() };
        self.send_message(ToClient::Error(error)).await?;
        self.send(Message::Close(Some(frame))).await?;
        // Closing with input unread would reset the connection, and the peer might miss the reason.
        while let Some(Ok(_)) = self.socket.recv().await {}
        if reason == CloseReason::MessageTooLarge {
            sleep(LINGER).await;
        }
        Ok(())
    }
}

/// Gives `None` for a ping, pong or close, which the WebSocket library has dealt with.
fn read(
    received: Option<Result<Message, axum::Error>>,
) -> Result<Option<Result<ToServer, Reason>>, End> {
    let message =
        received.ok_or(End::Gone)?.map_err(|error| match error.into_inner().downcast_ref() {
            Some(tungstenite::Error::Capacity(_)) => CloseReason::MessageTooLarge.into(),
            _ => End::Gone,
        })?;
    let message = match message {
        Message::Text(text) => serde_json::from_str(&text).map_err(|error| error.to_string()),
        Message::Binary(_) => Err("it is not text".into()),
        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => return Ok(None),
    };
    Ok(Some(message.map_err(crate::protocol::bad_message)))
}
