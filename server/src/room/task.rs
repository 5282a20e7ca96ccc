//! A loaded room's life: its loop, its clock, and the way from an input to a commit.

use super::{
    Command, Commands,
    audience::{Asked, Audience},
    farewell,
    load::load,
    moves::Offered,
};
use crate::{
    app::App,
    ids::ChainId,
    protocol::Farewell,
    store::{Change, Commit, Errand, Lease, Replay, RoomRow, StoreError},
    table::{Extras, Input, Table},
};
use plansza_engine::{Clock, Denied, Game, PlayerId, Status};
use std::{collections::VecDeque, ops::Range, pin::pin, sync::Arc, time::Duration};
use tokio::time::{Instant, sleep};

/// A snapshot is due after so many inputs: a range, so that rooms which began together spread out.
const SNAPSHOT_AFTER: Range<u64> = 300..700;
/// Or, in a heavy room, once replaying the inputs since the last would take this long.
const SNAPSHOT_AFTER_WORK: Duration = Duration::from_millis(500);

pub(super) struct Room<'a, G: Game> {
    pub app: &'a App,
    pub lease: Arc<Lease>,
    chain: ChainId,
    pub table: Table<G>,
    pub audience: Audience<G>,
    pub extras: Extras,
    /// What has happened since the audience was last shown.
    events: Vec<G::Event>,
    pub commit: Commit,
    /// Real-time moves that must wait for the next turn.
    pub waiting: VecDeque<Offered>,
    /// The rest of the line that the last hint began, while the player keeps to it.
    pub advice: VecDeque<G::Move>,
    /// Remembered, because the errand that seated such a guest may still be read again.
    pub removals: Vec<Errand>,
    /// Ticks since anyone moved or sat down.
    pub idle_ticks: u32,
    saved_input: u64,
    snapshot_due: u64,
    unsaved_work: Duration,
}

/// Why a room stops.
pub(super) enum Stop {
    /// It is sound, and leaves a snapshot.
    Unload(Farewell),
    /// What it holds in memory can't be trusted, and is dropped.
    Fail(Farewell),
}

/// What the room's one timer is set for.
#[derive(Clone, Copy, PartialEq)]
enum Alarm {
    Off,
    Tick,
    Unload,
}

/// Fails only if the room can't be loaded.
pub(super) async fn run<G: Game>(
    app: &App,
    row: RoomRow,
    lease: Arc<Lease>,
    commands: &mut Commands,
) -> Result<(), Farewell> {
    let (table, saved_input) =
        Box::pin(load::<G>(app, &row)).await.map_err(|error| farewell(row.id, error))?;
    let mut room = Room {
        app,
        lease,
        chain: row.chain,
        table,
        audience: Audience::new(),
        extras: Extras::default(),
        events: Vec::new(),
        commit: Commit::default(),
        waiting: VecDeque::new(),
        advice: VecDeque::new(),
        removals: Vec::new(),
        idle_ticks: 0,
        saved_input,
        snapshot_due: saved_input + rand::random_range(SNAPSHOT_AFTER),
        unsaved_work: Duration::ZERO,
    };
    let Err(stop) = room.serve(commands).await;
    match stop {
        Stop::Unload(why) => Box::pin(room.unload(why)).await,
        Stop::Fail(why) => {
            // Answers that are already with the journal writer go out before the farewell.
            app.journal.flush().await;
            room.audience.dismiss_all(why);
            if why == Farewell::DamagedRoom {
                return Err(why);
            }
        }
    }
    Ok(())
}

impl<G: Game> Room<'_, G> {
    async fn serve(&mut self, commands: &mut Commands) -> Result<std::convert::Infallible, Stop> {
        Box::pin(self.wake_up()).await?;
        let (mut alarm, mut timer) = (Alarm::Off, pin!(sleep(Duration::ZERO)));
        loop {
            self.submit();
            if alarm != self.alarm() {
                alarm = self.alarm();
                let delay =
                    if alarm == Alarm::Unload { self.app.limits.unload_after } else { G::TICK };
                timer.as_mut().reset(Instant::now() + delay);
            }
            tokio::select! {
                command = commands.recv() => match command.map_err(|_| Stop::Fail(Farewell::Unavailable))? {
                    Command::Said { visit, message, at } => self.hear(Asked { visit, at }, message).await?,
                    Command::Arrive(arrival) => Box::pin(self.admit(*arrival)).await?,
                    Command::Depart(visit) => Box::pin(self.part_with(visit, None)).await?,
                    Command::Nudge => Box::pin(self.run_errands()).await?,
                    Command::Stop(stop) => return Err(stop),
                },
                () = &mut timer, if alarm != Alarm::Off => {
                    if alarm == Alarm::Unload {
                        return Err(Stop::Unload(Farewell::Unavailable));
                    }
                    Box::pin(self.tick()).await?;
                    // A late tick is not made up for.
                    let next = timer.deadline() + G::TICK;
                    timer.as_mut().reset(if next > Instant::now() { next } else { Instant::now() + G::TICK });
                }
            }
        }
    }

    /// A room wakes with everyone away, and finishes what it was cut off in.
    async fn wake_up(&mut self) -> Result<(), Stop> {
        let here: Vec<PlayerId> =
            self.table.seats().iter().filter(|seat| seat.here).map(|seat| seat.player).collect();
        for player in here {
            self.note(Input::Away(player)).await;
        }
        self.run_errands().await
    }

    async fn unload(&mut self, why: Farewell) {
        for visit in self.audience.visits() {
            self.audience.dismiss(visit, why);
        }
        if self.saved_input < self.table.last_input() {
            self.app.pool.rooms.run_if(self.is_heavy(), || self.snapshot()).await;
        }
        self.commit.changes.push(Change::Unloaded);
        self.submit();
    }

    fn alarm(&self) -> Alarm {
        if self.audience.is_empty() {
            Alarm::Unload
        } else if self.clock_runs() || !self.waiting.is_empty() {
            Alarm::Tick
        } else {
            Alarm::Off
        }
    }

    fn has_clock(&self) -> bool {
        self.table.opening().clock == Clock::Realtime && self.table.status() == Status::Playing
    }

    fn clock_runs(&self) -> bool {
        self.has_clock()
            && self.table.seats().iter().any(|seat| seat.here)
            && G::TICK * self.idle_ticks < self.app.limits.pause_after
    }

    async fn tick(&mut self) -> Result<(), Stop> {
        if self.clock_runs() {
            self.idle_ticks += 1;
            self.note(Input::Tick).await;
            self.show(false, None).await?;
        }
        for offered in std::mem::take(&mut self.waiting) {
            self.offer(offered).await?;
        }
        Ok(())
    }

    pub fn is_heavy(&self) -> bool {
        self.table.game().is_heavy()
    }

    /// Applies an input and adds it to the next commit, unless it is denied.
    pub async fn take(&mut self, input: &Input<G>) -> Result<(), Denied> {
        let heavy = self.is_heavy() || input.is_leap();
        let apply = || {
            let began = heavy.then(Instant::now);
            self.table.apply(input, &mut self.events)?;
            self.unsaved_work += began.map_or(Duration::ZERO, |began| began.elapsed());
            Ok::<_, Denied>(())
        };
        self.app.pool.rooms.run_if(heavy, apply).await?;
        self.commit.add_input(&self.lease, self.table.last_input(), &input.json());
        let replay = Replay::of(self.lease.room, &self.table);
        self.commit.changes.extend(replay.map(|replay| Change::Ended(Box::new(replay))));
        Ok(())
    }

    /// Takes an input of a kind that is never denied.
    pub async fn note(&mut self, input: Input<G>) {
        self.take(&input).await.expect("only a move can be denied");
    }

    /// Tells everyone what the inputs since the last showing have done, going on to the next level
    /// if they won this one.
    pub async fn show(&mut self, mut whole: bool, asked: Option<Asked>) -> Result<(), Stop> {
        if let Some(place) = self.table.next_place() {
            Box::pin(self.enter_level(place)).await.map_err(|error| self.fail(error))?;
            whole = true;
        }
        self.extras.paused = self.has_clock() && !self.clock_runs();
        let (app, heavy) = (self.app, self.is_heavy() || self.events.len() > 1000);
        let show = || {
            self.audience.show(&self.table, &self.extras, &self.events, whole, asked);
            self.events.clear();
            self.events.shrink_to(16);
            self.snapshot_if_due();
        };
        app.pool.rooms.run_if(heavy, show).await;
        Ok(())
    }

    async fn enter_level(&mut self, place: u32) -> Result<(), StoreError> {
        let links = self.app.store.links(self.chain).await?;
        let link =
            *links.get(place as usize).ok_or(StoreError::Damaged("a chain is cut short".into()))?;
        let (app, level) = (self.app, self.app.level::<G>(link.version).await?);
        let heavy = level.heavy || self.is_heavy();
        let enter = || {
            self.audience.keep_finales(
                &self.table,
                &self.extras,
                &std::mem::take(&mut self.events),
            );
            let (number, entry) = (self.table.last_input() + 1, self.table.entry_to(link));
            self.commit.add_input(
                &self.lease,
                number,
                &Input::Enter(Box::new(entry.clone())).json(),
            );
            Table::enter(number, entry, level).map_err(|why| StoreError::Damaged(why.message))
        };
        self.table = app.pool.rooms.run_if(heavy, enter).await?;
        self.commit.changes.push(Change::Entered(link.version));
        self.advice.clear();
        Ok(())
    }

    fn snapshot_if_due(&mut self) {
        if self.table.last_input() >= self.snapshot_due || self.unsaved_work >= SNAPSHOT_AFTER_WORK
        {
            self.snapshot();
        }
    }

    fn snapshot(&mut self) {
        self.saved_input = self.table.last_input();
        self.snapshot_due = self.saved_input + rand::random_range(SNAPSHOT_AFTER);
        self.unsaved_work = Duration::ZERO;
        self.commit.changes.push(Change::snapshot(self.saved_input, &self.table.snapshot()));
    }

    /// Hands the inputs to the journal writer, with the frames that must wait for them.
    fn submit(&mut self) {
        let post = self.audience.take_post();
        if post.is_some() || !self.commit.is_empty() {
            let send = || post.into_iter().for_each(|send| send());
            self.app.journal.submit(&self.lease, std::mem::take(&mut self.commit), send);
        }
    }

    pub fn fail(&self, error: StoreError) -> Stop {
        Stop::Fail(farewell(self.lease.room, error))
    }
}
