//! The limits that are times, or that need several addresses. The real routes run over a pipe in
//! memory, and the test moves the clock forward.

use super::{Guard, listen::serve_connection, router};
use crate::{
    features::{catalogue::refresh_builtin, sessions},
    limits::Limits,
    resources::{Caller, Use},
    runtime::Node,
    store::tests::{TestDatabase, sqlite},
};
use futures_util::{SinkExt, StreamExt};
use metrics_exporter_prometheus::PrometheusBuilder;
use serde_json::{Value, json};
use std::{net::IpAddr, sync::Arc, time::Duration};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex},
    time::{Instant, advance, pause, resume},
};
use tokio_tungstenite::{WebSocketStream, client_async, tungstenite::Message};

type Socket = WebSocketStream<DuplexStream>;

struct Server {
    node: Arc<Node>,
    guard: Arc<Guard>,
    router: axum::Router,
    /// The answer that started a game.
    seat: Value,
    /// Where the next connection comes from.
    address: IpAddr,
    _database: TestDatabase,
}

impl Server {
    async fn start() -> Self {
        let (database, limits) = (sqlite().await, Limits::default());
        refresh_builtin(&database).await.unwrap();
        let guard = Arc::new(Guard::new(&limits, Vec::new(), None, ""));
        let node = Node::start(database.store.clone(), limits, rand::make_rng());
        let metrics = PrometheusBuilder::new().build_recorder().handle();
        let presentation = super::Presentation { site_name: "Plansza".into(), public_url: None };
        let router = router(node.clone(), guard.clone(), metrics, presentation);
        let wanted = json!({"pack": "osadnik", "level": "02-river-valley"});
        let seat =
            sessions::create(&node, serde_json::from_value(wanted).unwrap(), None).await.unwrap();
        Self {
            node,
            guard,
            router,
            seat: json!(seat),
            address: [192, 0, 2, 1].into(),
            _database: database,
        }
    }

    /// A connection that holds this many bytes on their way in each direction.
    fn pipe(&self, bytes: usize) -> DuplexStream {
        let (client, server) = duplex(bytes);
        serve_connection(&self.node, &self.guard, &self.router, server, self.address);
        client
    }

    async fn socket(&self, bytes: usize) -> Socket {
        let url = format!("ws://test/ws/{}", self.seat["room"].as_str().unwrap());
        client_async(url, self.pipe(bytes)).await.unwrap().0
    }

    async fn sit(&self) -> Socket {
        let mut socket = self.socket(1 << 20).await;
        send(&mut socket, json!({"type": "hello", "session": self.seat["id"]})).await;
        assert_eq!(next(&mut socket).await["type"], "view");
        socket
    }
}

async fn send(socket: &mut Socket, message: Value) {
    socket.send(Message::text(message.to_string())).await.unwrap();
}

async fn next(socket: &mut Socket) -> Value {
    loop {
        if let Message::Text(text) = socket.next().await.unwrap().unwrap() {
            return serde_json::from_str(&text).unwrap();
        }
    }
}

/// Waits until a frame gives this number of watchers.
async fn wait_for_watchers(socket: &mut Socket, count: u32) {
    while next(socket).await["watchers"] != count {}
}

/// The clock stands still only for the jump, because the database works in real time.
async fn jump(time: Duration) {
    pause();
    advance(time).await;
    resume();
}

#[tokio::test]
async fn a_socket_without_a_hello_is_closed_in_time() {
    let server = Server::start().await;
    let began = Instant::now();
    let mut socket = server.socket(4096).await;
    pause();
    assert_eq!(next(&mut socket).await["code"], "no-hello");
    assert!(began.elapsed() >= server.node.limits.hello_time);
}

#[tokio::test]
async fn a_request_whose_headers_never_end_is_dropped_in_time() {
    let server = Server::start().await;
    let (began, mut pipe, mut answer) = (Instant::now(), server.pipe(4096), String::new());
    pipe.write_all(b"GET /healthz HTTP/1.1\r\nHost: test\r\n").await.unwrap();
    pause();
    pipe.read_to_string(&mut answer).await.unwrap();
    assert_eq!(answer, "");
    assert!(began.elapsed() >= server.node.limits.header_time);
}

#[tokio::test]
async fn an_idle_socket_gets_pulses_for_as_long_as_it_answers_pings() {
    let server = Server::start().await;
    let (mut socket, pulse_time) = (server.sit().await, server.node.limits.pulse_time);
    pause();
    for _ in 0..50 {
        let began = Instant::now();
        assert_eq!(next(&mut socket).await, json!({"type": "pulse"}));
        assert!(began.elapsed() <= pulse_time + Duration::from_millis(10));
    }
    // Reading the bytes past the WebSocket library leaves the pings unanswered.
    let began = Instant::now();
    socket.get_mut().read_to_end(&mut Vec::new()).await.unwrap();
    assert!((2 * pulse_time..5 * pulse_time).contains(&began.elapsed()));
}

#[tokio::test]
async fn a_client_that_stops_reading_is_dropped_while_its_room_plays_on() {
    let server = Server::start().await;
    let mut ada = server.sit().await;
    // The view alone is more than his pipe holds.
    let mut deaf = server.socket(512).await;
    send(&mut deaf, json!({"type": "hello"})).await;
    wait_for_watchers(&mut ada, 1).await;
    send(&mut ada, json!({"type": "move", "seq": 1, "move": "restart"})).await;
    let answer = next(&mut ada).await;
    assert_eq!([&answer["ack"], &answer["watchers"]], [1, 1]);
    jump(server.node.limits.stall_time + Duration::from_millis(10)).await;
    tokio::time::timeout(Duration::from_secs(30), wait_for_watchers(&mut ada, 0)).await.unwrap();
}

#[tokio::test]
async fn a_watcher_who_has_used_up_his_share_does_not_end_the_game() {
    let mut server = Server::start().await;
    let mut watcher = server.socket(1 << 20).await;
    send(&mut watcher, json!({"type": "hello"})).await;
    assert_eq!(next(&mut watcher).await["type"], "view");
    let storage = &server.node.resources.storage;
    let use_up = async {
        for bytes in [1 << 20, 1 << 10, 1] {
            while storage.spend(bytes, Use::Play).is_ok() {}
        }
    };
    Caller::at(server.address).pays_for(use_up).await;

    let mut refused = server.socket(1 << 20).await;
    send(&mut refused, json!({"type": "hello", "session": server.seat["id"]})).await;
    assert_eq!(next(&mut refused).await["code"], "daily-storage-limit");
    server.address = [192, 0, 2, 2].into();
    let mut ada = server.sit().await;
    for seq in 1..100 {
        let action = json!({"do": "wait", "turns": 1});
        send(&mut ada, json!({"type": "move", "seq": seq, "move": action})).await;
        assert_eq!(next(&mut ada).await["ack"], seq);
    }
}
