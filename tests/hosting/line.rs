//! The line to PostgreSQL is slow, or goes silent without closing.

use crate::{harness::*, programs::*};
use serde_json::json;
use sqlx::{Connection, Executor};
use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

/// A proxy on loopback. It numbers its connections from 0.
struct Line {
    url: String,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    connections: AtomicUsize,
    /// Connections with a lower number pass nothing on.
    first_alive: AtomicUsize,
    /// Each piece of data waits this long.
    delay: Duration,
    /// After this many bytes in one direction, a connection stands still for this time, once.
    stall: Option<(usize, Duration)>,
}

impl Line {
    fn to(postgres: &Postgres, state: State) -> Self {
        let (mut url, state) = (reqwest::Url::parse(&postgres.url).unwrap(), Arc::new(state));
        let (port, listener) = (url.port().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        let line = Self { url: url.into(), state: state.clone() };
        thread::spawn(move || {
            for near in listener.incoming().map(Result::unwrap) {
                let far = TcpStream::connect(("127.0.0.1", port)).unwrap();
                let number = state.connections.fetch_add(1, SeqCst);
                for (from, to) in [(&near, &far), (&far, &near)] {
                    let (from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    let state = state.clone();
                    thread::spawn(move || state.pass_on(number, from, to));
                }
            }
        });
        line
    }

    /// As in a failover: the connections so far stay silent for ever, and new ones work.
    fn silence_old_connections(&self) {
        self.state.first_alive.store(self.state.connections.load(SeqCst), SeqCst);
    }

    fn silence_all_connections(&self) {
        self.state.first_alive.store(usize::MAX, SeqCst);
    }
}

impl State {
    fn pass_on(&self, number: usize, mut from: TcpStream, mut to: TcpStream) {
        let (mut buffer, mut passed, mut stall) = (vec![0; 64 << 10], 0, self.stall);
        let is_alive = || number >= self.first_alive.load(SeqCst);
        to.set_nodelay(true).unwrap();
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            passed += count;
            let stall = stall.take_if(|(after, _)| passed > *after);
            thread::sleep(stall.map_or(self.delay, |(_, time)| time));
            if is_alive() && to.write_all(&buffer[..count]).is_err() {
                break;
            }
        }
        if is_alive() {
            let _ = to.shutdown(Shutdown::Write);
        }
    }
}

async fn wait_for_health(node: &Api, status: u16) {
    eventually(&format!("/healthz said {status}"), async || {
        (node.get("/healthz").await.status == status).then_some(())
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_claim_whose_connection_goes_silent_is_given_up_and_the_next_one_works() {
    let postgres = Postgres::new();
    let line = Line::to(&postgres, State::default());
    let node = Server::with(&["--database", &line.url]).await;
    node.upload("level", &corridor()).await;
    let seat = node.seat(json!({"level": "level"})).await;

    let (mut holder, mut observer) = (postgres.connect().await, postgres.connect().await);
    let mut lock = holder.begin().await.unwrap();
    lock.execute("SELECT FROM rooms FOR UPDATE").await.unwrap();
    let fail_over = async {
        eventually("the claim waited", async || {
            let waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'";
            observer.fetch_optional(waiting).await.unwrap()
        })
        .await;
        line.silence_old_connections();
        lock.rollback().await.unwrap();
    };
    let (answer, ()) = tokio::join!(node.hello(&seat.room, json!({"session": seat.id})), fail_over);
    assert_eq!(answer.unwrap_err(), "not-saved");
    assert_eq!(node.sit(&seat).await.play("right").await["turn"], 1);
    wait_for_health(&node, 200).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn while_the_database_is_silent_everyone_is_told_so_and_afterwards_play_goes_on() {
    let postgres = Postgres::new();
    let line = Line::to(&postgres, State::default());
    let node = Server::with(&["--database", &line.url]).await;
    let (seat, mut ada) = node.play(&corridor()).await;
    ada.play("right").await;

    line.silence_all_connections();
    ada.send_move("right").await;
    let (closed, hello, levels, ()) = tokio::join!(
        ada.close_code(),
        node.hello(&seat.room, json!({"session": seat.id})),
        node.get("/api/levels"),
        wait_for_health(&node, 503),
    );
    assert_eq!([closed, hello.unwrap_err()], ["not-saved", "unavailable"]);
    levels.expect_error(503, "unavailable");

    line.silence_old_connections();
    wait_for_health(&node, 200).await;
    assert_eq!(node.sit(&seat).await.play("right").await["turn"], 2);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_large_database_is_copied_over_a_slow_line_that_stands_still_for_a_while() {
    let (source, target) = (Postgres::new(), Postgres::new());
    let mut node = Server::with(&["--database", &source.url]).await;
    let (seat, mut ada) = node.play(&corridor()).await;
    ada.play_line("rrrrr").await;
    let scores = node.get("/api/levels/level/scores").await.expect(200);
    node.terminate().await;
    // Far more than the buffers between the two hold, so the source has to wait for the target.
    let fill = "INSERT INTO removed_sessions SELECT repeat(md5(n::text), 4), id
        FROM rooms, generate_series(1, 200000) AS n";
    source.connect().await.execute(fill).await.unwrap();

    let (delay, stall) = (Duration::from_millis(1), Some((1 << 20, Duration::from_secs(6))));
    let line = Line::to(&target, State { delay, stall, ..State::default() });
    output_of(plansza().args(["copy", &line.url, "--database", &source.url]));

    let count = sqlx::query_scalar::<_, i64>("SELECT count(*) FROM removed_sessions");
    assert_eq!(count.fetch_one(&mut target.connect().await).await.unwrap(), 200_000);
    let node = Server::with(&["--database", &target.url]).await;
    assert_eq!(node.session(&seat).await["status"], "won");
    assert_eq!(node.get("/api/levels/level/scores").await.expect(200), scores);
}
