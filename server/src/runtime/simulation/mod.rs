//! Real rooms, room tasks, journal writers and folds on two nodes, under a virtual clock and
//! thousands of seeded faults. Only the database and the sockets are stand-ins.
//!
//! `PLANSZA_SEEDS=17..18` runs the seed that failed, and `PLANSZA_SEEDS=0..100000` runs many.

mod cluster;
mod faulty_log;
mod history;
mod player;

use crate::{
    ids::RoomId,
    level::{Chain, CheckedLevel, Name},
    room::{
        stored::{Entry, Input, Luck, RoomRequest, Seat},
        tests::GLADE,
    },
    store::{Bundle, memory::MemoryLog},
};
use cluster::Cluster;
use history::History;
use plansza_engine::{Clock, Game, Osadnik, PlayerId, Zbieracz};
use rand::{RngExt, SeedableRng, distr::uniform::SampleRange, rngs::StdRng};
use std::{
    cell::Cell,
    collections::BTreeMap,
    ops::Range,
    panic,
    sync::{Arc, LazyLock, Mutex, MutexGuard, Once},
    time::Duration,
};
use tokio::{task::JoinSet, time::timeout};
use uuid::Uuid;

const SEEDS: Range<u64> = 0..2000;
/// Once the faults have stopped, every player must get an answer to a new move within this time.
const RECOVERY_TIME: Duration = Duration::from_secs(120);

/// How often each thing happened.
type Counts = BTreeMap<&'static str, u64>;

/// A game's levels, and the moves to choose from, as `plansza run` writes them.
struct Script {
    chain: Chain,
    words: &'static [&'static str],
}

/// Two levels that lead to each other, with a mine, a bomber and a hole that can kill the player.
static ZBIERACZ: LazyLock<Script> = LazyLock::new(|| Script {
    chain: chain(&[
        ("a", "5\n3\n_;_;Y;_;_\n_;!;I;1;E\n_;M;S;M;M\n\"b\"\n"),
        ("b", "4\n3\n_;B;_;_\n_;!;_;E\n_;M;M;M\n\"a\"\n"),
    ]),
    words: &["r", "r", "r", "r", "l", "u", "."],
});
static OSADNIK: LazyLock<Script> = LazyLock::new(|| Script {
    chain: chain(&[("glade", GLADE)]),
    words: &["go-right", "go-left", "go-down", "go-up", "take-axe", "fell", "hew", "wait"],
});

fn chain(files: &[(&str, &'static str)]) -> Chain {
    let check = |&(name, file): &(_, &'static str)| {
        CheckedLevel::new(Name::new(name).unwrap(), file.into())
    };
    Chain::of_files(files.iter().map(check).map(Result::unwrap).collect(), None).0
}

/// What all the parts of one run share.
struct Run<G: Game> {
    script: &'static Script,
    data: MemoryLog,
    shared: Mutex<Shared<G>>,
}

struct Shared<G: Game> {
    random: StdRng,
    faults_have_stopped: bool,
    histories: BTreeMap<RoomId, History<G>>,
    counts: Counts,
}

impl<G: Game> Run<G> {
    fn shared(&self) -> MutexGuard<'_, Shared<G>> {
        self.shared.lock().unwrap()
    }

    fn pick(&self, range: impl SampleRange<u64>) -> u64 {
        self.shared().random.random_range(range)
    }

    fn count(&self, what: &'static str) {
        *self.shared().counts.entry(what).or_default() += 1;
    }

    fn is_calm(&self) -> bool {
        self.shared().faults_have_stopped
    }

    /// Whether this fault happens now. It does so once in `tries`, until the faults stop.
    fn fault(&self, what: &'static str, tries: u64) -> bool {
        let happens = !self.is_calm() && self.pick(0..tries) == 0;
        happens.then(|| self.count(what)).is_some()
    }

    async fn pause(&self, milliseconds: Range<u64>) {
        tokio::time::sleep(Duration::from_millis(self.pick(milliseconds))).await;
    }

    fn history<T>(&self, room: RoomId, work: impl FnOnce(&mut History<G>) -> T) -> T {
        work(self.shared().histories.get_mut(&room).unwrap())
    }

    fn create_room(&self) -> RoomId {
        let room = RoomId(Uuid::from_u128(self.pick(..u64::MAX).into()));
        let clock = [Clock::Turns, Clock::Turns, Clock::Realtime][self.pick(0..3) as usize];
        let luck = Luck { seed: self.pick(..u64::MAX), salt: room.0 };
        let host = Seat::new(PlayerId::HOST, "".into());
        let entry = Entry::<G>::first(self.script.chain.first(), clock, host, luck);
        let json = Input::Enter(Box::new(entry.clone())).json();
        self.data.add_room(&self.script.chain, Bundle::new(room, 1, &[&json]));
        self.shared().histories.insert(room, History::new(&self.script.chain, entry, json));
        room
    }
}

/// Plays for a few virtual seconds under faults, then without them, and checks what is stored.
async fn simulate<G: Game>(script: &'static Script, seed: u64) -> Counts {
    let (histories, counts, random) = (BTreeMap::new(), Counts::new(), StdRng::seed_from_u64(seed));
    let shared = Shared { random, faults_have_stopped: false, histories, counts }.into();
    let run = Arc::new(Run::<G> { script, data: MemoryLog::default(), shared });
    let cluster = Cluster::start(run.clone());
    let rooms: Vec<_> = (0..run.pick(1..3)).map(|_| run.create_room()).collect();
    let mut players = JoinSet::new();
    for &room in &rooms {
        players.spawn(player::play(cluster.clone(), room, PlayerId::HOST));
    }

    for guest in (2..).map(PlayerId).take(run.pick(4..12) as usize) {
        run.pause(0..600).await;
        let room = rooms[run.pick(0..rooms.len() as u64) as usize];
        match run.pick(0..12) {
            0 | 1 if guest.0 < 6 => {
                cluster.request(room, RoomRequest::Seat(guest, "guest".into()));
                players.spawn(player::play(cluster.clone(), room, guest));
            }
            2 => cluster.request(room, RoomRequest::Remove(PlayerId(run.pick(2..6) as u32))),
            3 => cluster.request(room, RoomRequest::Close(run.pick(1..4) as i64)),
            4 => drop(players.spawn(player::watch(cluster.clone(), room))),
            5 => cluster.any_node().crash("crash at any time"),
            6 => cluster.shut_down_any_node(),
            _ => cluster.fold_on_any_node(),
        }
    }

    run.shared().faults_have_stopped = true;
    timeout(RECOVERY_TIME, players.join_all()).await.expect("a room can't be played again");
    let reader = cluster.stop().await;
    for room in rooms {
        history::compare_with_store(&run, &reader, room).await;
    }
    std::mem::take(&mut run.shared().counts)
}

thread_local! {
    /// A node survives a panic, so a bug could go unnoticed. Planted panics skip the hook.
    static HAS_PANICKED: Cell<bool> = const { Cell::new(false) };
}

fn run_seed(seed: u64) -> Counts {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            HAS_PANICKED.set(true);
            print(info);
        }));
    });
    let counts = panic::catch_unwind(|| {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_time().start_paused(true).build().unwrap();
        match seed % 4 {
            0 => runtime.block_on(simulate::<Osadnik>(&OSADNIK, seed)),
            _ => runtime.block_on(simulate::<Zbieracz>(&ZBIERACZ, seed)),
        }
    });
    let failed = HAS_PANICKED.replace(false);
    assert!(!failed, "seed {seed} failed; to repeat it: PLANSZA_SEEDS={seed}..{}", seed + 1);
    counts.unwrap()
}

/// Runs the seeds on every core.
fn run_seeds(seeds: Range<u64>) -> Counts {
    let (seeds, total) = (Mutex::new(seeds), Mutex::new(Counts::new()));
    let work = || {
        for seed in std::iter::from_fn(|| seeds.lock().unwrap().next()) {
            for (what, count) in run_seed(seed) {
                *total.lock().unwrap().entry(what).or_default() += count;
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            scope.spawn(work);
        }
    });
    total.into_inner().unwrap()
}

#[test]
fn under_faults_nothing_shown_is_lost_no_move_is_made_twice_and_play_resumes() {
    if let Ok(chosen) = std::env::var("PLANSZA_SEEDS") {
        let (first, end) = chosen.split_once("..").expect("write PLANSZA_SEEDS as 0..100");
        return println!("{:#?}", run_seeds(first.parse().unwrap()..end.parse().unwrap()));
    }
    let counts = run_seeds(SEEDS);
    // A simulation in which one of these never happened would prove nothing about it.
    for what in [
        "commit fails",
        "commit succeeds unheard",
        "commit hangs",
        "commit lands late",
        "crash at any time",
        "crash in a commit",
        "crash in a fold",
        "stale commit",
        "room panics",
        "socket is cut",
        "move is resent",
        "duplicate",
        "move",
        "tick",
        "undo",
        "restart",
        "hint",
        "guest joins",
        "guest leaves",
        "next level",
        "snapshot",
    ] {
        assert!(counts.get(what) > Some(&20), "too few of {what:?} in {counts:#?}");
    }
}

#[test]
fn a_seed_always_gives_the_same_run() {
    for seed in 0..20 {
        assert_eq!(run_seed(seed), run_seed(seed), "seed {seed}");
    }
}
