//! Clients, which do as `docs/protocol.md` says, over sockets that may be cut.

use super::{Run, cluster::Cluster, history::Moment};
use crate::{
    ids::RoomId,
    protocol::CloseReason,
    room::{Frame, Visitor},
    runtime::Connection,
};
use plansza_engine::{Game, PlayerId, Pos, Status};
use serde::Deserialize;
use serde_json::json;
use std::{sync::Arc, time::Duration};
use tokio::time::{Instant, sleep_until};

const MOST_UNANSWERED: u64 = 3;

/// The keys of a frame that a client reads.
#[derive(Deserialize)]
struct Received {
    r#type: String,
    ack: Option<u64>,
    code: Option<String>,
    level: Option<Level>,
    turn: Option<u32>,
    status: Option<Status>,
    you: Option<You>,
}

#[derive(Deserialize)]
struct Level {
    stage: u32,
}

#[derive(Deserialize)]
struct You {
    at: Option<Pos>,
}

struct Client<G: Game> {
    run: Arc<Run<G>>,
    room: RoomId,
    player: PlayerId,
    moment: Moment,
    /// The `seq` of the last move that he knows to be answered.
    answered: u64,
    /// His last move. It is the first that he makes after the faults have stopped.
    last_seq: Option<u64>,
}

/// Plays until a move made after the faults is answered, or until the host removes him.
pub(super) async fn play<G: Game>(cluster: Arc<Cluster<G>>, room: RoomId, player: PlayerId) {
    let mut client = Client::new(cluster.run.clone(), room, player);
    let visitor = Visitor::Player { player, tab: "tab".into(), reconnect: true, changes: false };
    loop {
        let node = cluster.route();
        let visit = async {
            let (connection, view) = node.connect(room, visitor.clone()).await?;
            client.play(connection, &view).await
        };
        let end = tokio::select! {
            biased;
            () = node.store.crashed.cancelled() => Err(CloseReason::Unavailable),
            end = visit => end,
        };
        match end {
            Ok(()) | Err(CloseReason::Removed) => return,
            Err(reason) => assert_may_reconnect(reason),
        }
        cluster.run.pause(10..500).await;
    }
}

/// Watches the host for a second at most.
pub(super) async fn watch<G: Game>(cluster: Arc<Cluster<G>>, room: RoomId) {
    let (mut client, node) =
        (Client::new(cluster.run.clone(), room, PlayerId::HOST), cluster.route());
    let visit = async {
        let (mut connection, view) =
            node.connect(room, Visitor::Watcher { follow: None, changes: false }).await?;
        client.receive(&view);
        loop {
            client.receive(&next_json(&mut connection).await?);
        }
    };
    tokio::select! {
        biased;
        () = node.store.crashed.cancelled() => {}
        () = cluster.run.pause(0..1000) => {}
        Err::<(), _>(reason) = visit => assert_may_reconnect(reason),
    }
}

fn assert_may_reconnect(reason: CloseReason) {
    use CloseReason::*;
    assert!(matches!(reason, NotSaved | Unavailable | Moved | ShuttingDown | Closed), "{reason:?}");
}

async fn next_json(connection: &mut Connection) -> Result<bytes::Bytes, CloseReason> {
    match connection.next_frame().await.expect("this client reads every frame") {
        Frame::News(json) | Frame::Reply(json, _) => Ok(json),
        Frame::Close(reason) => Err(reason),
    }
}

impl<G: Game> Client<G> {
    fn new(run: Arc<Run<G>>, room: RoomId, player: PlayerId) -> Self {
        let moment = Moment { stage: 0, turn: 0, status: Status::Playing, at: None };
        Self { run, room, player, moment, answered: 0, last_seq: None }
    }

    async fn play(&mut self, mut connection: Connection, view: &[u8]) -> Result<(), CloseReason> {
        let (known, ack) = (self.answered, self.receive(view).expect("a player's view has an ack"));
        assert!(ack >= known, "move {known} was answered, and then lost");
        // He resends every move whose answer he did not get, even if the view says that it was made.
        (known + 1..=self.sent()).for_each(|seq| self.send(&connection, seq));
        let mut next_move = Instant::now();
        while self.last_seq.is_none_or(|last| self.answered < last) {
            let may_move = self.last_seq.is_none() && self.sent() < self.answered + MOST_UNANSWERED;
            tokio::select! {
                biased;
                json = next_json(&mut connection) => drop(self.receive(&json?)),
                () = sleep_until(next_move), if may_move => {
                    self.make_move(&connection);
                    // Often several moves are on their way at once.
                    next_move = Instant::now() + Duration::from_millis(self.run.pick(0..3) * self.run.pick(0..300));
                }
            }
            if self.run.fault("socket is cut", 40) {
                return Err(CloseReason::Unavailable);
            }
        }
        Ok(())
    }

    fn sent(&self) -> u64 {
        self.run.history(self.room, |history| history.sent(self.player).len() as u64)
    }

    fn make_move(&mut self, connection: &Connection) {
        let words = self.run.script.words;
        let (word, roll) =
            (words[self.run.pick(0..words.len() as u64) as usize], self.run.pick(0..30));
        self.run.history(self.room, |history| {
            let game = history.state.game();
            let is_on_level = game.players().contains(&self.player);
            let action =
                match (roll, is_on_level.then(|| game.read_word(self.player, word)).flatten()) {
                    (0, _) => json!("hint"),
                    (1, _) => json!("restart"),
                    (2..5, _) | (_, None) => json!("undo"),
                    (_, Some(action)) => json!(action),
                };
            history.sent(self.player).push(action);
        });
        let seq = self.sent();
        self.last_seq = self.run.is_calm().then_some(seq);
        self.send(connection, seq);
        if self.run.fault("move is resent", 10) {
            self.send(connection, self.run.pick(1..=seq));
        }
    }

    fn send(&self, connection: &Connection, seq: u64) {
        let action = self
            .run
            .history(self.room, |history| history.sent(self.player)[seq as usize - 1].clone());
        let message = json!({"type": "move", "seq": seq, "move": action});
        connection.send(serde_json::from_value(message).unwrap());
    }

    /// Checks a frame against the room's history, and gives its `ack`.
    fn receive(&mut self, json: &[u8]) -> Option<u64> {
        let frame: Received = serde_json::from_slice(json).unwrap();
        let Moment { stage, status, at, .. } = self.moment;
        match (frame.r#type.as_str(), frame.turn) {
            ("view" | "diff", Some(turn)) => {
                self.moment = Moment {
                    stage: frame.level.map_or(stage, |level| level.stage),
                    turn,
                    status: frame.status.unwrap_or(status),
                    at: frame.you.and_then(|you| you.at).or(at),
                };
                self.run.history(self.room, |history| {
                    history.assert_saved(self.player, frame.ack, self.moment)
                });
            }
            ("refused", _) => {
                self.run.history(self.room, |history| {
                    history.assert_answer_saved(self.player, frame.ack.unwrap())
                });
                if frame.code.as_deref() == Some("duplicate") {
                    self.run.count("duplicate");
                }
            }
            ("error", _) => panic!("a client got the error {:?}", frame.code),
            _ => {}
        }
        self.answered = self.answered.max(frame.ack.unwrap_or(0));
        frame.ack
    }
}
