//! The task that owns a room. It gives the room one command at a time, and carries out the effects.

use super::{
    Effort, Node, Rebuilt,
    lease::Lease,
    outbox::Outbox,
    room_bill::RoomBill,
    rooms::{Inbox, Notice, Notices},
};
use crate::{
    games::with_game,
    ids::{ChainId, RoomId},
    protocol::CloseReason,
    resources::{Caller, Use},
    room::{Command, Commit, ConnectionId, Effects, Frame, Job, Room, Settings, Visitor},
    store::{self, Claim, Levels, Log, RoomRow, StoreError, damaged},
};
use futures_util::{FutureExt, future::OptionFuture};
use plansza_engine::{Game, Verdict};
use std::{
    panic::{AssertUnwindSafe, resume_unwind},
    sync::Arc,
    time::Duration,
};
use tokio::{
    task::JoinSet,
    time::{Instant, sleep_until},
};

/// A heavy room writes a snapshot once loading it without one would take about this long.
const SNAPSHOT_AFTER_WORK: Duration = Duration::from_millis(500);

struct RoomTask<G: Game, S> {
    node: Arc<Node<S>>,
    lease: Arc<Lease>,
    chain: ChainId,
    room: Room<G>,
    outboxes: Vec<(ConnectionId, Outbox)>,
    jobs: JoinSet<store::Result<Command<G>>>,
    /// The time that slow commands have taken since they last caused a snapshot.
    slow_work: Duration,
    bill: RoomBill,
}

impl<G: Game, S: Log + Levels> RoomTask<G, S> {
    /// Runs the room until it unloads. After an error, what it holds in memory must be dropped.
    async fn run(&mut self, notices: &mut Notices) -> Result<(), CloseReason> {
        let mut command = Command::Start;
        loop {
            let Effects { commit, frames, jobs, wake_at, unloaded } = self.handle(command).await?;
            // The journal sends the frames after it has saved the commit, or never.
            self.submit(commit, frames);
            if unloaded {
                return Ok(());
            }
            jobs.into_iter().for_each(|job| self.start_job(job));
            command = self.next_command(notices, wake_at.map(Instant::from_std)).await?;
        }
    }

    /// If the effects can't be paid for, they are dropped with the room. Nobody has seen them.
    async fn handle(&mut self, command: Command<G>) -> Result<Effects<G>, CloseReason> {
        let effort = self.effort(&command);
        let permit = self.node.pool.rooms.wait_for_permit(effort).await;
        let now = Instant::now();
        let effects = permit.run(|| self.room.handle(command, now.into_std()));
        let took = now.elapsed();
        if effort > Effort::Quick {
            self.slow_work += took;
        }
        if effort == Effort::Quick || self.bill.is_throttled {
            self.bill.pay_for_time(took, &self.node.resources);
        }
        self.bill.pay_for_memory(self.room.state().memory(), self.what_for())?;
        self.bill.pay_for_commit(&effects.commit, now, &self.node.resources)?;
        Ok(effects)
    }

    fn submit(&mut self, commit: Commit, frames: Vec<(ConnectionId, Frame)>) {
        let frames = self.find_outboxes(frames);
        // Under one lock, so that the progress is neither ahead of the journal nor behind it.
        let mut progress = self.lease.progress();
        *progress = self.room.progress().or(*progress);
        self.node.journal.submit(&self.lease, commit, frames);
    }

    fn effort(&self, command: &Command<G>) -> Effort {
        let least = match command {
            Command::LevelLoaded(_, level, _) => Effort::for_start(level),
            _ => Effort::light_if(self.bill.is_throttled || self.room.is_slow(command)),
        };
        least.max(Effort::for_state(self.room.state()))
    }

    fn what_for(&self) -> Use {
        Use::bulk_if(self.room.state().game().is_heavy())
    }

    /// A connection is forgotten with the frame that closes it.
    fn find_outboxes(&mut self, frames: Vec<(ConnectionId, Frame)>) -> Vec<(Outbox, Frame)> {
        let (memory, what_for) = (&self.node.resources.memory, self.what_for());
        let find = |(connection, mut frame)| {
            let index = self.outboxes.iter().position(|(id, _)| *id == connection)?;
            if let Err(exceeded) = self.outboxes[index].1.pay_for(&mut frame, memory, what_for) {
                frame = Frame::Close(exceeded.into());
            }
            let outbox = match frame {
                Frame::Close(_) => self.outboxes.swap_remove(index).1,
                _ => self.outboxes[index].1.clone(),
            };
            Some((outbox, frame))
        };
        frames.into_iter().filter_map(find).collect()
    }

    async fn next_command(
        &mut self,
        notices: &mut Notices,
        wake_at: Option<Instant>,
    ) -> Result<Command<G>, CloseReason> {
        let is_free = !self.room.is_waiting();
        if is_free && self.slow_work >= SNAPSHOT_AFTER_WORK {
            self.slow_work = Duration::ZERO;
            return Ok(Command::Snapshot);
        }
        let timer = OptionFuture::from(wake_at.map(sleep_until));
        tokio::select! {
            biased;
            Some(done) = self.jobs.join_next(), if !self.jobs.is_empty() => match done {
                Ok(result) => result.map_err(|error| close_reason(self.lease.epoch.room, error)),
                Err(error) if error.is_panic() => resume_unwind(error.into_panic()),
                Err(_) => Err(CloseReason::ShuttingDown),
            },
            notice = notices.recv(), if is_free => {
                self.command_for(notice.map_err(|_| CloseReason::Unavailable)?)
            }
            Some(()) = timer, if is_free => Ok(Command::Wake),
        }
    }

    fn command_for(&mut self, notice: Notice) -> Result<Command<G>, CloseReason> {
        Ok(match notice {
            Notice::Message(reply_to, message) => Command::Message(reply_to, message),
            Notice::Connect(connection, visitor, outbox) => {
                if let Visitor::Player { .. } = *visitor {
                    self.bill.player_connects(outbox.caller, &self.node.resources);
                }
                self.outboxes.push((connection, outbox));
                Command::Connect(connection, *visitor)
            }
            Notice::Disconnect(connection) => {
                self.outboxes.retain(|(id, _)| *id != connection);
                Command::Disconnect(connection)
            }
            Notice::CheckRequests => Command::CheckRequests,
            Notice::ShutDown => Command::Unload(CloseReason::ShuttingDown),
            Notice::LeaseLost(reason) => return Err(reason),
        })
    }

    fn start_job(&mut self, job: Job<G>) {
        let (node, room, chain) = (self.node.clone(), self.lease.epoch.room, self.chain);
        self.jobs.spawn(Caller::current().pays_for(async move {
            Ok(match job {
                Job::ReadRequests => {
                    // In this order, the occupants are at least as new as the requests.
                    let requests = node.store.requests(room).await?;
                    Command::RequestsRead(requests, node.store.occupants(room).await?)
                }
                Job::LoadLevel { place } => {
                    let link = node.store.links(chain).await?.get(place as usize).copied();
                    let link = link.ok_or_else(|| damaged("a chain is cut short"))?;
                    Command::LevelLoaded(link, node.level(link.version).await?, node.draw_luck())
                }
                Job::Search { level, game, player } => {
                    let verdict = node.search(&level, &game, player).await;
                    Command::SearchEnded(verdict.unwrap_or(Some(Verdict::Unknown)))
                }
            })
        }));
    }
}

/// Starts the task for a room. It claims the room, runs it, and cleans up however the room ends.
pub(super) fn spawn<S: Log + Levels>(node: &Arc<Node<S>>, room: RoomId) -> Inbox {
    let ((inbox, mut notices), node) = (Inbox::new(), node.clone());
    let own_inbox = inbox.clone();
    node.tasks.clone().spawn(Caller::current().pays_for(async move {
        let result = match node.claims.claim(room).await {
            Ok(claim) => own(&node, claim, own_inbox, &mut notices).await,
            Err(reason) => {
                if reason == CloseReason::NotSaved {
                    node.journal.report_failure().await;
                }
                Err(reason)
            }
        };
        node.rooms.remove(room);
        notices.close();
        // Those who still wait get no frame, and so try again, unless that would fail too.
        let is_for_all = !matches!(result, Err(CloseReason::Exceeded(_)));
        while let Ok(notice) = notices.recv().await {
            if let (Notice::Connect(.., outbox), Err(reason)) = (notice, result)
                && (is_for_all || outbox.caller == Caller::current())
            {
                outbox.send(Frame::Close(reason));
            }
        }
    }));
    inbox
}

/// Holds the room's lease. An error says why loading the room again at once would not help.
async fn own<S: Log + Levels>(
    node: &Arc<Node<S>>,
    Claim { row, epoch }: Claim,
    inbox: Inbox,
    notices: &mut Notices,
) -> Result<(), CloseReason> {
    let row = row.map_err(|error| close_reason(epoch.room, error))?;
    let lease = Lease::new(epoch, inbox);
    node.rooms.set_lease(&lease);
    // Boxed, so that a room takes the memory of its own game, and not that of the largest game.
    let life = with_game!(row.game, G => load_and_run::<G, S>(node, row, &lease, notices).boxed());
    let result = AssertUnwindSafe(life).catch_unwind().await.unwrap_or_else(|_| {
        tracing::error!(room = %row.id, "a room panicked, and will be reloaded");
        Err(CloseReason::Unavailable)
    });
    // The next load must find all that this one has submitted.
    node.journal.flush().await;
    if result.is_err() || !lease.is_held() {
        // Boxed, so that every room's task is not as large as this rare query.
        let _ = Box::pin(node.store.abandon(epoch)).await;
    }
    result
}

async fn load_and_run<G: Game, S: Log + Levels>(
    node: &Arc<Node<S>>,
    row: RoomRow,
    lease: &Arc<Lease>,
    notices: &mut Notices,
) -> Result<(), CloseReason> {
    // Boxed, so that the memory for loading is freed while the room runs.
    let Rebuilt { state, memory, snapshot_input, snapshot_bytes } =
        Box::pin(node.load_claimed::<G>(row)).await?;
    let settings = Settings {
        most_watchers: node.limits.watchers,
        pause_after: node.limits.pause_after,
        unload_after: node.limits.unload_after,
    };
    let mut task = RoomTask {
        node: node.clone(),
        lease: lease.clone(),
        chain: row.chain,
        room: Room::new(state, snapshot_input, lease.epoch.number, settings),
        outboxes: Vec::with_capacity(1),
        jobs: JoinSet::new(),
        slow_work: Duration::ZERO,
        bill: RoomBill::new(memory, snapshot_bytes),
    };
    let Err(reason) = task.run(notices).await else { return Ok(()) };
    drop(task.room);
    // Answers that the journal still holds are sent before the connections are closed.
    node.journal.flush().await;
    task.outboxes.iter().for_each(|(_, outbox)| outbox.send(Frame::Close(reason)));
    if lease.is_held() { Err(reason) } else { Ok(()) }
}

/// Logs why a room can't go on, and gives the reason that its connections are told.
pub(super) fn close_reason(room: RoomId, error: StoreError) -> CloseReason {
    let reason = match error {
        StoreError::Exceeded(exceeded) => return exceeded.into(),
        StoreError::Damaged(_) => CloseReason::DamagedRoom,
        StoreError::Database(_) => CloseReason::Unavailable,
    };
    tracing::error!(%room, %error, "a room could not be read");
    reason
}
