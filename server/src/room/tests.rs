//! A room driven command by command, with no runtime, socket or database, and a clock of our own.

use super::{
    stored::{Entry, RoomRequest, Seat},
    *,
};
use crate::{
    ids::VersionId,
    level::{CheckedLevel, Name},
    protocol::WorldKeys,
};
use plansza_engine::{Budget, Clock, Osadnik, PlayerId, Zbieracz};
use serde_json::{Value, json};
use uuid::Uuid;

pub const CAVE: &str = "9\n7\n_;_;_;Y;_;K;_;Y;_\n_;_;_;_;_;3;_;_;_\n_;N(6);_;_;_;_;_;_;_\n_;_;_;_;_;_;_;_;_\n\
    4;!;I;_;B;D;X;T(2,1);Z\nM;M;S;S;M;S;M;M;M\nM;M;_;M;M;M;M;M;M\n";
pub const GLADE: &str = "3;2\nT;D;W\nP;T;D\n1;1 40\nS 1;1\nP 1;1\nSk 2;2\nWi 1;2 5 q=3\nKr 1;1\n";
const CORRIDOR: &str = "6\n2\n_;!;_;_;_;E\nM;M;M;M;M;M\n";

const SECOND: Duration = Duration::from_secs(1);
const LUCK: Luck = Luck { seed: 1, salt: Uuid::nil() };
const ADA: u64 = 1;
const WATCHER: u64 = 2;

pub fn loaded<G: Game>(file: &'static str) -> Arc<LoadedLevel<G>> {
    let checked = CheckedLevel::new(Name::new("level").unwrap(), file.into()).unwrap();
    LoadedLevel::parse(checked.summary, file.as_bytes()).unwrap().into()
}

fn link(place: u32, next_place: Option<u32>) -> Link {
    Link { place, version: VersionId(Uuid::nil()), next_place }
}

/// A room whose host, Ada, is connected, and all that has come out of it and was not yet looked at.
struct Driver<G: Game> {
    room: Room<G>,
    now: Instant,
    wake_at: Option<Instant>,
    seq: u64,
    inputs: Vec<String>,
    records: Vec<Record>,
    frames: Vec<(u64, Value)>,
    jobs: Vec<Job<G>>,
}

impl<G: Game> Driver<G> {
    fn new(file: &'static str, clock: Clock) -> Self {
        let entry =
            Entry::first(link(0, Some(1)), clock, Seat::new(PlayerId::HOST, "Ada".into()), LUCK);
        let state = RoomState::enter(1, entry, loaded(file)).unwrap();
        let settings =
            Settings { most_watchers: 1, pause_after: SECOND, unload_after: 60 * SECOND };
        let (inputs, records, frames, jobs) = Default::default();
        let (room, now) = (Room::new(state, 0, 1, settings), Instant::now());
        let mut driver = Self { room, now, wake_at: None, seq: 0, inputs, records, frames, jobs };
        driver.handle(Command::Start);
        assert!(matches!(driver.jobs.pop(), Some(Job::ReadRequests)));
        driver.handle(Command::RequestsRead(Vec::new(), Vec::new()));
        driver.sit(ADA, PlayerId::HOST);
        driver.inputs.clear();
        driver
    }

    fn handle(&mut self, command: Command<G>) {
        let Effects { commit, frames, jobs, wake_at, .. } = self.room.handle(command, self.now);
        self.inputs.extend(commit.inputs().map(|(_, json)| json.to_owned()));
        self.records.extend(commit.records);
        self.jobs.extend(jobs);
        self.wake_at = wake_at;
        self.frames.extend(frames.into_iter().map(|(to, frame)| match frame {
            Frame::News(json) | Frame::Reply(json, _) => {
                (to.0, serde_json::from_slice(&json).unwrap())
            }
            Frame::Close(reason) => (to.0, json!({"closed": reason.reason().code})),
        }));
    }

    fn sit(&mut self, connection: u64, player: PlayerId) {
        let visitor = Visitor::Player {
            player,
            tab: connection.to_string(),
            reconnect: false,
            changes: false,
        };
        self.handle(Command::Connect(ConnectionId(connection), visitor));
    }

    fn watch(&mut self) {
        self.handle(Command::Connect(
            ConnectionId(WATCHER),
            Visitor::Watcher { follow: None, changes: false },
        ));
    }

    fn send(&mut self, connection: u64, message: Value) {
        let reply_to = ReplyTo { connection: ConnectionId(connection), received: self.now };
        self.handle(Command::Message(reply_to, serde_json::from_value(message).unwrap()));
    }

    fn play(&mut self, action: &str) {
        self.seq += 1;
        self.send(ADA, json!({"type": "move", "seq": self.seq, "move": action}));
    }

    /// Moves the clock forward, and wakes the room whenever it has asked for that.
    fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        while let Some(due) = self.wake_at.filter(|due| *due <= end) {
            self.now = due;
            self.handle(Command::Wake);
            if matches!(self.records.last(), Some(Record::Unloaded(_))) {
                break;
            }
        }
        self.now = end;
    }

    fn finish_search(&mut self) {
        let Some(Job::Search { game, player, .. }) = self.jobs.pop() else {
            panic!("no search runs")
        };
        let verdict = game.solve(player, Budget { bytes: 1 << 20, go_on: &mut |_| true });
        self.handle(Command::SearchEnded(verdict));
    }

    /// This key of each frame for the connection since the last call. Frames without it are skipped.
    fn take(&mut self, connection: u64, key: &str) -> Value {
        let own = self.frames.extract_if(.., |(to, _)| *to == connection);
        own.filter_map(|(_, frame)| frame.pointer(&format!("/{key}")).cloned()).collect()
    }
}

fn corridor(clock: Clock) -> Driver<Zbieracz> {
    let mut driver = Driver::new(CORRIDOR, clock);
    driver.frames.clear();
    driver
}

#[test]
fn a_move_gives_its_input_and_its_answer_together() {
    let mut room = corridor(Clock::Turns);
    room.play("right");
    assert_eq!(room.inputs, [r#"{"move":[1,"right"]}"#]);
    assert_eq!(room.take(ADA, "ack"), json!([1]));
    assert_eq!(room.wake_at, None);
}

#[test]
fn a_win_and_the_next_level_come_in_one_commit() {
    let mut room = corridor(Clock::Turns);
    (0..4).for_each(|_| room.play("right"));
    assert!(room.room.is_waiting());
    assert!(matches!(room.jobs[..], [Job::LoadLevel { place: 1 }]));
    assert_eq!((room.inputs.len(), room.take(ADA, "ack")), (3, json!([1, 2, 3])));

    room.handle(Command::LevelLoaded(link(1, None), loaded(CORRIDOR), LUCK));
    assert!(room.inputs.len() == 5 && room.inputs[4].starts_with(r#"{"enter""#));
    let (_, view) = room.frames.pop().unwrap();
    assert_eq!([&view["ack"], &view["level"]["stage"]], [4, 2]);
    assert_eq!(view["finale"]["status"], "won");
}

#[test]
fn a_hint_holds_up_only_the_moves_of_the_one_who_asked() {
    let mut room = corridor(Clock::Turns);
    room.play("hint");
    room.play("left");
    assert!(!room.room.is_waiting());
    room.watch();
    assert_eq!(room.take(WATCHER, "type"), json!(["view"]));
    room.send(ADA, json!({"type": "preview", "move": "right"}));
    assert_eq!(room.take(ADA, "type"), json!(["diff", "preview"]));

    room.finish_search();
    let answers: Vec<_> =
        room.frames.iter().filter(|(to, _)| *to == ADA).map(|(_, frame)| frame).collect();
    assert_eq!([&answers[0]["ack"], &answers[1]["ack"]], [1, 2]);
    assert_eq!(answers[0]["hint"]["verdict"], "winnable");
    assert_eq!(answers[1].get("hint"), Some(&Value::Null));
}

#[test]
fn a_search_of_an_earlier_world_gives_no_hint() {
    let mut room = corridor(Clock::Turns);
    room.play("hint");
    // Another tab takes the seat, and walks up to the exit.
    room.sit(3, PlayerId::HOST);
    for (seq, action) in (1..).zip(["right", "right", "right", "hint"]) {
        room.send(3, json!({"type": "move", "seq": seq, "move": action}));
    }
    assert_eq!(room.jobs.len(), 1, "a room runs one search at a time");
    room.finish_search();
    assert_eq!(room.take(3, "hint"), json!([]));
    room.finish_search();
    assert_eq!(room.take(3, "hint"), json!([{"verdict": "winnable", "move": "right"}]));
}

#[test]
fn moves_held_behind_a_hint_go_on_after_a_change_of_level() {
    let mut room = corridor(Clock::Turns);
    ["hint", "right", "right", "right", "right", "wait"]
        .into_iter()
        .for_each(|action| room.play(action));
    room.finish_search();
    room.handle(Command::LevelLoaded(link(1, None), loaded(CORRIDOR), LUCK));
    assert_eq!(room.take(ADA, "ack"), json!([1, 2, 3, 4, 5, 6]));
}

#[test]
fn a_hint_is_given_though_its_search_ends_while_the_room_reads_its_requests() {
    let mut room = corridor(Clock::Turns);
    room.play("hint");
    room.play("right");
    room.handle(Command::CheckRequests);
    assert!(matches!(room.jobs.pop(), Some(Job::ReadRequests)));
    room.finish_search();
    room.handle(Command::RequestsRead(Vec::new(), Vec::new()));
    assert_eq!(room.take(ADA, "ack"), json!([1, 2]));
}

#[test]
fn following_hints_takes_one_search() {
    let mut room = corridor(Clock::Turns);
    room.play("hint");
    room.finish_search();
    let hinted = room.take(ADA, "hint/move");
    room.play(hinted[0].as_str().unwrap());
    room.play("hint");
    assert!(room.jobs.is_empty());
    assert_eq!(room.take(ADA, "hint/verdict"), json!(["winnable"]));
}

#[test]
fn real_time_takes_one_move_a_turn_and_stops_when_nobody_moves() {
    let mut room = corridor(Clock::Realtime);
    ["right", "right", "left"].into_iter().for_each(|action| room.play(action));
    assert_eq!(room.take(ADA, "ack"), json!([1]));
    for seq in [2, 3] {
        room.wait(Zbieracz::TICK);
        assert_eq!(room.take(ADA, "ack"), json!([seq]));
    }
    room.wait(10 * SECOND);
    assert_eq!(room.take(ADA, "paused"), json!([true]));
    assert_eq!((room.room.state.game().turn(), room.wake_at), (4, None));

    room.play("undo");
    assert_eq!(room.frames[0].1["code"], "solo-only");
    assert_eq!(room.take(ADA, "paused"), json!([false]));
    room.wait(Zbieracz::TICK);
    assert_eq!(room.take(ADA, "turn"), json!([5]));
}

#[test]
fn ticks_that_were_missed_are_not_added_later() {
    let mut room = corridor(Clock::Realtime);
    room.now += 3 * Zbieracz::TICK;
    room.handle(Command::Wake);
    assert_eq!(room.inputs, [r#""tick""#]);
    assert_eq!(room.wake_at, Some(room.now + Zbieracz::TICK));
}

#[test]
fn a_watcher_does_not_keep_the_clock_running() {
    let mut room = corridor(Clock::Realtime);
    room.watch();
    room.wait(Zbieracz::TICK);
    room.handle(Command::Disconnect(ConnectionId(ADA)));
    room.wait(SECOND / 2);
    assert_eq!(room.take(WATCHER, "paused"), json!([false, true]));
    room.sit(3, PlayerId::HOST);
    assert_eq!([&room.frames.last().unwrap().1["turn"]], [1]);
    assert_eq!(room.take(WATCHER, "paused"), json!([false]));
}

#[test]
fn an_empty_room_unloads_in_time_and_leaves_a_snapshot() {
    let mut room = corridor(Clock::Turns);
    room.play("right");
    room.wait(600 * SECOND);
    room.handle(Command::Disconnect(ConnectionId(ADA)));
    room.records.clear();
    room.wait(59 * SECOND);
    assert!(room.records.is_empty());
    room.wait(SECOND);
    let last = room.room.state.last_input();
    assert!(matches!(
        room.records[..],
        [Record::Snapshot { last_input, .. }, Record::Unloaded(_)] if last_input == last
    ));
}

#[test]
fn a_guest_may_connect_before_the_room_has_read_of_him() {
    let mut room = corridor(Clock::Turns);
    let seat = RoomRequest::Seat(PlayerId(2), "Bo".into());
    room.sit(3, PlayerId(2));
    assert!(matches!(room.jobs.pop(), Some(Job::ReadRequests)));
    room.handle(Command::RequestsRead(vec![seat.clone()], Vec::new()));
    assert_eq!(room.take(3, "me"), json!([2]));

    room.handle(Command::CheckRequests);
    room.handle(Command::RequestsRead(vec![RoomRequest::Remove(PlayerId(2))], Vec::new()));
    assert_eq!(room.take(3, "closed"), json!(["removed"]));
    // The request that seated him is read again, because its deletion is not committed yet.
    room.sit(4, PlayerId(2));
    room.handle(Command::RequestsRead(vec![seat], Vec::new()));
    assert_eq!(room.take(4, "closed"), json!(["removed"]));
}

const BO: u64 = 3;
const GUEST: PlayerId = PlayerId(2);

impl<G: Game> Driver<G> {
    fn request(&mut self, requests: &[RoomRequest]) {
        self.handle(Command::CheckRequests);
        self.handle(Command::RequestsRead(requests.to_vec(), Vec::new()));
    }

    /// Bo joins and connects.
    fn with_guest(mut self) -> Self {
        self.request(&[RoomRequest::Seat(GUEST, "Bo".into())]);
        self.sit(BO, GUEST);
        self.frames.clear();
        self
    }

    /// Makes Bo's next move, and gives the code of its refusal, or null.
    fn guest_plays(&mut self, action: impl Into<Value>) -> Value {
        let seq = self.room.state.seat(GUEST).unwrap().ack + 1;
        self.send(BO, json!({"type": "move", "seq": seq, "move": action.into()}));
        let answer = self.frames.iter().rfind(|(to, frame)| *to == BO && frame["ack"] == seq);
        answer.unwrap().1["code"].clone()
    }

    /// Loads the room again from a snapshot, as after a restart of the server.
    fn reload(&mut self) {
        let (state, settings) = (&self.room.state, self.room.settings);
        let snapshot = stored::Snapshot::read(&state.snapshot().json()).unwrap();
        let state = RoomState::restore(snapshot, state.level().clone()).unwrap();
        self.room = Room::new(state, 0, 2, settings);
        self.handle(Command::Start);
        self.handle(Command::RequestsRead(Vec::new(), Vec::new()));
    }
}

/// What a room saves of a level that Ada wins after Bo has taken a ruby.
pub fn records_of_a_shared_win() -> Vec<Record> {
    let mut room = Driver::<Zbieracz>::new("3\n2\n2;!;E\nM;M;M\n", Clock::Turns).with_guest();
    room.guest_plays("left");
    room.play("right");
    room.handle(Command::LevelLoaded(link(1, None), loaded(CORRIDOR), LUCK));
    room.records.retain(|record| matches!(record, Record::Ended(_) | Record::SharedResult(_)));
    room.records
}

#[test]
fn a_guest_can_restart_only_while_the_host_has_been_away_for_ten_seconds() {
    let mut room = corridor(Clock::Turns).with_guest();
    room.handle(Command::Disconnect(ConnectionId(ADA)));
    room.wait(9 * SECOND);
    assert_eq!(room.guest_plays("restart"), "host-only");
    room.wait(SECOND);
    assert_eq!(room.inputs.last().unwrap(), r#"{"longaway":1}"#);
    assert_eq!(room.take(BO, "guests_can_restart"), json!([true]));
    assert_eq!(room.guest_plays("restart"), Value::Null);

    room.sit(4, PlayerId::HOST);
    assert_eq!(room.take(4, "restarted_by"), json!([2]));
    assert_eq!(room.guest_plays("restart"), "host-only");
}

#[test]
fn an_absence_is_counted_and_remembered_across_a_restart_of_the_server() {
    let mut room = corridor(Clock::Turns).with_guest();
    room.reload();
    room.sit(BO, GUEST);
    assert_eq!(room.guest_plays("restart"), "host-only");
    room.wait(10 * SECOND);
    room.reload();
    room.sit(BO, GUEST);
    assert_eq!(room.guest_plays("restart"), Value::Null);
}

#[test]
fn in_osadnik_a_guest_gets_the_absent_hosts_tools_but_never_a_restart() {
    let mut room = Driver::<Osadnik>::new(GLADE, Clock::Turns).with_guest();
    let take_axe = json!({"do": "take", "item": 1});
    room.send(ADA, json!({"type": "move", "seq": 1, "move": take_axe}));
    room.handle(Command::Disconnect(ConnectionId(ADA)));
    assert_eq!(room.guest_plays(take_axe.clone()), "not-at-hand");
    room.wait(10 * SECOND);
    assert_eq!(room.guest_plays("restart"), "host-only");
    assert_eq!(room.guest_plays(take_axe), Value::Null);
    room.reload();
    room.sit(4, PlayerId::HOST);
    assert_eq!(room.take(4, "you/taken/0/kind"), json!(["axe"]));
}

#[test]
fn a_guest_who_joins_as_the_host_leaves_becomes_the_host() {
    let mut room = corridor(Clock::Turns);
    room.watch();
    let mut requests = [RoomRequest::Leave(PlayerId::HOST), RoomRequest::Seat(GUEST, "Bo".into())];
    requests.sort();
    room.request(&requests);
    assert_eq!(room.take(ADA, "closed"), json!(["left"]));
    assert_eq!((room.room.state.host(), room.take(WATCHER, "me")), (GUEST, json!([1, 2])));
}

#[test]
fn a_set_phrase_reaches_everyone_and_is_not_stored() {
    let mut room = corridor(Clock::Turns).with_guest();
    room.watch();
    room.inputs.clear();
    room.send(BO, json!({"type": "say", "phrase": "thanks"}));
    room.send(WATCHER, json!({"type": "say", "phrase": "go"}));
    for connection in [ADA, BO, WATCHER] {
        assert_eq!(room.take(connection, "phrase"), json!(["thanks"]));
    }
    assert!(room.inputs.is_empty());
}

#[test]
fn loading_a_shared_game_that_has_ended_stores_the_others_results_again() {
    let mut room = Driver::<Zbieracz>::new("2\n1\n!;_\n", Clock::Turns).with_guest();
    for _ in 0..4 {
        room.play("wait");
        room.guest_plays("wait");
    }
    room.records.clear();
    room.reload();
    let shared = room.records.iter().filter_map(|record| match record {
        Record::SharedResult(result) => Some(result.own.player),
        _ => None,
    });
    assert_eq!(shared.collect::<Vec<_>>(), [PlayerId::HOST]);
}

#[test]
fn the_generated_world_keys_describe_what_both_games_send() {
    let views = [
        Driver::<Zbieracz>::new(CAVE, Clock::Turns).frames.remove(0).1,
        Driver::<Osadnik>::new(GLADE, Clock::Turns).frames.remove(0).1,
    ];
    for view in views {
        serde_json::from_value::<WorldKeys>(view).unwrap();
    }
}
