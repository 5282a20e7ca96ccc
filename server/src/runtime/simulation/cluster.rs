//! Two nodes on one log. A node that crashes or shuts down is replaced by a new one.

use super::{Run, faulty_log::FaultyLog};
use crate::{
    ids::RoomId,
    limits::Limits,
    room::stored::RoomRequest,
    runtime::{Node, upkeep},
    store::memory::MemoryLog,
};
use plansza_engine::Game;
use rand::{SeedableRng, rngs::StdRng};
use std::{
    sync::{Arc, LazyLock, Mutex},
    time::Duration,
};

static LIMITS: LazyLock<Limits> = LazyLock::new(|| Limits {
    unload_after: Duration::from_millis(300),
    pause_after: Duration::from_secs(2),
    ..Limits::default()
});

type SimulatedNode<G> = Arc<Node<FaultyLog<G>>>;

pub(super) struct Cluster<G: Game> {
    pub run: Arc<Run<G>>,
    nodes: Mutex<[Option<SimulatedNode<G>>; 2]>,
}

impl<G: Game> Node<FaultyLog<G>> {
    pub(super) fn crash(&self, what: &'static str) {
        self.store.run.count(what);
        self.store.crashed.cancel();
        self.stopping.cancel();
    }
}

impl<G: Game> Cluster<G> {
    pub fn start(run: Arc<Run<G>>) -> Arc<Self> {
        Arc::new(Self { run, nodes: Mutex::default() })
    }

    fn node(&self, index: usize) -> SimulatedNode<G> {
        let slot = &mut self.nodes.lock().unwrap()[index];
        slot.take_if(|node| node.store.crashed.is_cancelled() || node.stopping.is_cancelled());
        let start = || {
            let random = StdRng::seed_from_u64(self.run.pick(..u64::MAX));
            let node = Node::start(FaultyLog::new(self.run.clone()).into(), LIMITS.clone(), random);
            tokio::spawn(upkeep::keep_folding(node.clone()));
            tokio::spawn(upkeep::keep_polling(node.clone()));
            node
        };
        slot.get_or_insert_with(start).clone()
    }

    /// The node that a proxy sends a new socket to. While there are faults, it may be the wrong one.
    pub fn route(&self) -> SimulatedNode<G> {
        self.node(self.run.fault("socket goes to the other node", 4).into())
    }

    pub fn any_node(&self) -> SimulatedNode<G> {
        self.node((self.run.pick(0..3) == 0).into())
    }

    /// As an HTTP route does it, on a node that may not be the room's.
    pub fn request(&self, room: RoomId, request: RoomRequest) {
        self.run.data.add_request(room, request);
        self.any_node().rooms.check_requests(room);
    }

    pub fn fold_on_any_node(&self) {
        let node = self.any_node();
        tokio::spawn(async move { node.fold().await });
    }

    pub fn shut_down_any_node(&self) {
        let node = self.any_node();
        tokio::spawn(async move { node.shut_down().await });
    }

    /// Ends the nodes in either way. Gives a node without faults, for reading what they have stored.
    pub async fn stop(&self) -> Arc<Node<MemoryLog>> {
        for node in [self.node(0), self.node(1)] {
            match self.run.pick(0..2) {
                0 => node.crash("crash at the end"),
                _ => node.shut_down().await,
            }
        }
        Node::start(self.run.data.for_new_node().into(), LIMITS.clone(), StdRng::seed_from_u64(0))
    }
}
