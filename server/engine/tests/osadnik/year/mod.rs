//! A year in the wild, rule by rule.

mod animals;
mod balance;
mod body;
mod bots;
mod calendar;
mod company;
mod files;
mod food;
mod orders;

use crate::play::{Play, list, number, text};
use plansza_engine::{Clock, Game, PlayerId};
use serde_json::{Value, json};

/// Four cells, with the start in the top left one and the gate below.
const HOUSE: &str = "Sc 11;8 up\nSc 12;8 up\nSc 12;8 right\nSc 12;9 right\nSc 12;9 down\n\
                     Br 11;9 down\nSc 11;9 left\nSc 11;8 left";
/// A turn of the first night in any season. The wolves of that night are due before it.
const NIGHT: u32 = 165;
const FRIEND: PlayerId = PlayerId(2);

/// 21 x 15 cells of grass, with the start in the middle, at 11,8. `year` is the rest of the `Rok`
/// line. A thing is a line of the file, a code that lies at the start, or a cell such as `J=12;8`.
fn meadow_file(year: &str, things: &[&str]) -> String {
    let (mut rows, mut lines) = (vec![vec!["T"; 21]; 15], String::new());
    for thing in things {
        match (thing.split_once('='), thing.contains(';') || thing.starts_with("Cel")) {
            (Some((symbol, at)), true) if symbol.len() == 1 => {
                let (column, row) = at.split_once(';').unwrap();
                let index = |place: &str| place.parse::<usize>().unwrap() - 1;
                rows[index(row)][index(column)] = symbol;
            }
            (_, true) => lines += &format!("{thing}\n"),
            (_, false) => {
                let (code, extra) = thing.split_once(' ').unwrap_or((thing, ""));
                lines += &format!("{code} 11;8 {extra}\n");
            }
        }
    }
    let rows: String = rows.iter().map(|row| row.join(";") + "\n").collect();
    format!("21;15\n{rows}11;8 60\nRok {year}\n{lines}")
}

fn meadow(year: &str, things: &[&str]) -> Play {
    Play::new(&meadow_file(year, things), Clock::Turns)
}

impl Play {
    /// The same game, with a change made to its save.
    #[track_caller]
    fn with(self, change: impl FnOnce(&mut Value)) -> Self {
        let mut saved = self.save();
        change(&mut saved);
        self.restored(saved).unwrap()
    }

    /// Nothing happens in the turns that are skipped, and no animal comes.
    #[track_caller]
    fn at_turn(self, turn: u32) -> Self {
        self.with(|saved| saved["turn"] = json!(turn))
    }

    /// Sets the first settler's health, food or warmth.
    #[track_caller]
    fn feeling(self, meter: &str, points: f64) -> Self {
        self.with(|saved| saved["settlers"][0]["body"][meter] = json!(points))
    }

    #[track_caller]
    fn meeting(self, species: &str, at: [u16; 2]) -> Self {
        self.with(|saved| {
            let animals = saved["year"]["animals"].as_array_mut().unwrap();
            animals.push(json!({
                "id": animals.len(), "species": species, "at": at, "health": 4, "pause": 1,
                "goal": [11, 8], "patience": 8,
            }));
        })
    }

    #[track_caller]
    fn with_fire(self, at: [u16; 2], turns: u32) -> Self {
        let until = self.turn() + turns;
        self.with(|saved| saved["fires"] = json!([{"at": at, "until": until}]))
    }

    fn with_friend(mut self) -> Self {
        self.world.game.join(FRIEND, Default::default());
        self
    }

    fn by(&mut self, player: PlayerId) -> &mut Self {
        self.player = player;
        self
    }

    fn turn(&self) -> u32 {
        self.world.game.turn()
    }

    /// The player's exact health, food or warmth.
    fn meter(&self, meter: &str) -> f64 {
        let saved = self.save();
        let mut settlers = list(&saved["settlers"]).iter();
        number(&settlers.find(|it| it["player"] == self.player.0).unwrap()["body"][meter])
    }

    /// What a meter gains by a move, to a thousandth.
    #[track_caller]
    fn gain(&mut self, meter: &str, script: &str) -> f64 {
        let before = self.meter(meter);
        ((self.does(script).meter(meter) - before) * 1000.0).round() / 1000.0
    }

    /// Waits for so many turns, or until the level ends. Gives all events, each with its `turn`.
    fn waits(&mut self, turns: u32) -> Vec<Value> {
        let (end, mut events) = (self.turn() + turns, Vec::new());
        while self.turn() < end && self.send(json!({"do": "wait"})).is_ok() {
            for mut event in self.events.clone() {
                event["turn"] = json!(self.turn());
                events.push(event);
            }
        }
        events
    }
}

/// Such as `"120 dusk, 140 night"`: the turn and one key of each event of a type.
fn story(events: &[Value], of_type: &str, key: &str) -> String {
    let told = events.iter().filter(|event| event["type"] == of_type);
    told.map(|it| format!("{} {}", it["turn"], text(&it[key]))).collect::<Vec<_>>().join(", ")
}

fn count(events: &[Value], of_type: &str) -> usize {
    events.iter().filter(|event| event["type"] == of_type).count()
}
