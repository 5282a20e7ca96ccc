//! Rooms: one task owns each, so no lock guards a game.
//!
//! A move travels one way: socket, room, engine, journal, socket.

mod audience;
mod load;
mod moves;
mod outbox;
mod seats;
mod task;

pub use load::read;
pub use outbox::{Frame, Mail, Outbox};

use crate::{
    app::App,
    games::with_game,
    ids::RoomId,
    protocol::{Farewell, ToServer},
    store::{Lease, StoreError},
};
use futures_channel::mpsc;
use futures_util::FutureExt;
use plansza_engine::PlayerId;
use std::{
    collections::HashMap,
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex, MutexGuard},
    time::Instant,
};
use task::Stop;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

/// The rooms that this node has loaded, or is loading.
#[derive(Default)]
pub struct Rooms(Mutex<HashMap<RoomId, Door>>);

struct Door {
    inbox: Inbox,
    /// There once the room has been claimed.
    lease: Option<Arc<Lease>>,
}

/// Bounded by its senders: a socket has only so many messages unanswered. Tokio's channels keep
/// blocks of 32 slots, which in thousands of rooms cost memory and a cache miss for every move.
#[derive(Clone)]
struct Inbox(mpsc::UnboundedSender<Command>);
type Commands = mpsc::UnboundedReceiver<Command>;

impl Inbox {
    /// A room that has gone needs no command.
    fn put(&self, command: Command) {
        let _ = self.0.unbounded_send(command);
    }
}

/// Tells one socket from another in a room.
#[derive(Clone, Copy, PartialEq, Eq)]
struct VisitId(u64);

enum Command {
    Arrive(Box<Arrival>),
    Said {
        visit: VisitId,
        message: ToServer,
        at: Instant,
    },
    Depart(VisitId),
    /// An HTTP route has left an errand.
    Nudge,
    Stop(Stop),
}

struct Arrival {
    visitor: Visitor,
    outbox: Outbox,
    welcome: oneshot::Sender<Result<VisitId, Farewell>>,
}

#[derive(Clone)]
pub enum Visitor {
    Player { player: PlayerId, client: String, reconnect: bool },
    Watcher { follow: Option<PlayerId> },
}

/// A socket's stay in a room. Dropping it leaves the room, so every way out frees the seat.
pub struct Visit {
    id: VisitId,
    inbox: Inbox,
}

impl Visit {
    /// If the room has gone, its farewell is on the way.
    pub fn say(&self, message: ToServer) {
        self.inbox.put(Command::Said { visit: self.id, message, at: Instant::now() });
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.inbox.put(Command::Depart(self.id));
    }
}

impl Rooms {
    fn doors(&self) -> MutexGuard<'_, HashMap<RoomId, Door>> {
        self.0.lock().expect("nothing panics while it holds the doors")
    }

    /// Loads the room if need be, and lets the visitor in.
    pub async fn enter(
        app: &Arc<App>,
        room: RoomId,
        visitor: Visitor,
    ) -> Result<(Visit, Mail), Farewell> {
        // A room that is just unloading drops the arrival, and the next try loads it anew.
        for _ in 0..3 {
            if app.stopping.is_cancelled() {
                return Err(Farewell::ShuttingDown);
            }
            let inbox = app
                .rooms
                .doors()
                .entry(room)
                .or_insert_with(|| Self::open(app, room))
                .inbox
                .clone();
            let ((outbox, mail), (welcome, welcomed)) = (Outbox::new(), oneshot::channel());
            let arrival = Arrival { visitor: visitor.clone(), outbox, welcome };
            inbox.put(Command::Arrive(Box::new(arrival)));
            if let Ok(answer) = welcomed.await {
                return answer.map(|id| (Visit { id, inbox }, mail));
            }
        }
        Err(Farewell::Unavailable)
    }

    fn open(app: &Arc<App>, room: RoomId) -> Door {
        let (inbox, commands) = mpsc::unbounded();
        app.tasks.spawn(keeper(app.clone(), room, commands));
        Door { inbox: Inbox(inbox), lease: None }
    }

    /// Has the room look for errands, if it is here, before any message that comes later.
    pub fn nudge(&self, room: RoomId) {
        if let Some(door) = self.doors().get(&room) {
            door.inbox.put(Command::Nudge);
        }
    }

    pub fn leases(&self) -> Vec<Arc<Lease>> {
        self.doors().values().filter_map(|door| door.lease.clone()).collect()
    }

    pub fn count(&self) -> usize {
        self.doors().len()
    }
}

/// Sees a room through from its claim to its last commit, whatever becomes of it.
async fn keeper(app: Arc<App>, room: RoomId, mut commands: Commands) {
    let life = AssertUnwindSafe(live(&app, room, &mut commands)).catch_unwind().await;
    let life = life.unwrap_or_else(|_| {
        tracing::error!(%room, "a room panicked, and will be reloaded");
        Err(Farewell::Unavailable)
    });
    // The next load must find all that this one has committed.
    app.journal.flush().await;
    let lease = app.rooms.doors().get(&room).and_then(|door| door.lease.clone());
    if let Some(lease) = lease.filter(|lease| life.is_err() || !lease.is_held()) {
        let _ = Box::pin(app.store.abandon(&lease)).await;
    }
    app.rooms.doors().remove(&room);
    commands.close();
    while let Ok(command) = commands.recv().await {
        if let (Command::Arrive(arrival), Err(why)) = (command, life) {
            let _ = arrival.welcome.send(Err(why));
        }
    }
}

async fn live(app: &App, room: RoomId, commands: &mut Commands) -> Result<(), Farewell> {
    let (row, lease) = match Box::pin(app.store.claim(room)).await {
        Ok(claimed) => claimed.ok_or(Farewell::UnknownRoom)?,
        Err(error @ StoreError::Damaged(_)) => return Err(farewell(room, error)),
        Err(error) => {
            tracing::debug!(%room, %error, "a room could not be claimed");
            app.journal.report_failure().await;
            return Err(Farewell::NotSaved);
        }
    };
    let stopping = app.stopping.child_token();
    let _ends_the_lookout = stopping.clone().drop_guard();
    if let Some(door) = app.rooms.doors().get_mut(&room) {
        door.lease = Some(lease.clone());
        tokio::spawn(lookout(lease.clone(), stopping, door.inbox.clone()));
    }
    with_game!(row.game, G => Box::pin(task::run::<G>(app, row, lease, commands)).await)
}

/// Tells a room when it must stop. The room itself would have to look at every move.
async fn lookout(lease: Arc<Lease>, stopping: CancellationToken, inbox: Inbox) {
    let stop = tokio::select! {
        why = lease.lost() => Stop::Fail(why),
        () = stopping.cancelled() => Stop::Unload(Farewell::ShuttingDown),
    };
    inbox.put(Command::Stop(stop));
}

/// Logs why a room can't go on, and gives what its sockets are told.
fn farewell(room: RoomId, error: StoreError) -> Farewell {
    tracing::error!(%room, %error, "a room could not be read");
    match error {
        StoreError::Damaged(_) => Farewell::DamagedRoom,
        StoreError::Database(_) => Farewell::Unavailable,
    }
}
