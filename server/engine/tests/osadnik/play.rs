//! A game under test, played by offer ids and read as JSON.

use plansza_engine::{
    Chance, Clock, Denied, Dice, Game, Level, LevelText, Osadnik, PlayerId, Problem, World,
};
use serde_json::{Value, json};
use std::sync::Arc;

pub type Land = <Osadnik as Game>::Level;
pub const ME: PlayerId = PlayerId::HOST;

/// The example of the original task.
pub const EXAMPLE: &str = "10;5
W;W;W;P;T;T;T;T;T;T
W;W;P;P;T;T;D;D;D;T
W;W;P;T;T;T;D;D;D;T
W;P;T;T;Z;Z;T;D;D;T
P;T;T;Z;W;Z;T;D;T;T
6;3 35
S 5;3
P 6;2
Sk 6;3
";

pub fn parse(file: impl AsRef<[u8]>) -> Result<Land, Vec<Problem>> {
    Land::parse(&LevelText::decode(file.as_ref()).unwrap())
}

/// A level file from rows such as `"TD WP"`, with the player in the top left corner. Each of the
/// `things` lies there too unless it has a position, and `De*3` is three planks.
pub fn file(rows: &str, limit: u32, things: &[&str]) -> String {
    let rows: Vec<_> = rows.split(' ').collect();
    let mut file = format!("{};{}\n", rows[0].len(), rows.len());
    for row in rows {
        file += &(row.chars().map(String::from).collect::<Vec<_>>().join(";") + "\n");
    }
    file += &format!("1;1 {limit}\n");
    for thing in things {
        let (thing, count) = thing.split_once('*').unwrap_or((thing, "1"));
        let (code, extra) = thing.split_once(' ').unwrap_or((thing, ""));
        let at = if extra.contains(';') || code == "Cel" { "" } else { "1;1" };
        file += &format!("{code} {at} {extra}\n").repeat(count.parse().unwrap());
    }
    file
}

#[derive(Clone, PartialEq)]
pub enum Luck {
    Good,
    Bad,
    Rolled(Dice),
}

impl Chance for Luck {
    fn happens(&mut self, times: u32, out_of: u32) -> bool {
        match self {
            Self::Good => true,
            Self::Bad => false,
            Self::Rolled(dice) => dice.happens(times, out_of),
        }
    }
}

#[derive(Clone)]
pub struct Play {
    pub level: Arc<Land>,
    pub world: World<Osadnik, Luck>,
    clock: Clock,
    /// The player who makes the moves and gets the views.
    pub player: PlayerId,
    /// The events of the last move.
    pub events: Vec<Value>,
}

/// A game with a carry limit of 100 kg, in which every try succeeds.
pub fn on(rows: &str, things: &[&str]) -> Play {
    Play::new(&file(rows, 100, things), Clock::Turns)
}

impl Play {
    pub fn new(file: &str, clock: Clock) -> Self {
        let level = Arc::new(parse(file).unwrap());
        let mut game = Osadnik::start(level.clone(), clock);
        game.join(ME, Default::default());
        let world = World::new(game, Luck::Good, clock);
        Self { level, world, clock, player: ME, events: Vec::new() }
    }

    /// The same game, with luck decided by dice from now on.
    pub fn seeded(mut self, seed: u64) -> Self {
        self.world.chance = Luck::Rolled(Dice::new(seed));
        self
    }

    pub fn send(&mut self, action: Value) -> Result<(), Denied> {
        let (action, mut events) = (serde_json::from_value(action).unwrap(), Vec::new());
        let outcome = self.world.step(self.player, &action, &mut events);
        self.events = events.iter().map(|event| json!(event)).collect();
        outcome
    }

    /// Every move must be on offer.
    #[track_caller]
    pub fn does(&mut self, script: &str) -> &mut Self {
        for word in Osadnik::words(script).unwrap() {
            let Some(action) = self.world.game.read_word(self.player, word) else {
                panic!("{word} is not open among {}", self.you()["offers"]);
            };
            self.send(json!(action)).unwrap_or_else(|denied| panic!("{word}: {denied:?}"));
        }
        self
    }

    #[track_caller]
    pub fn fails(&mut self, word: &str) -> &mut Self {
        let luck = std::mem::replace(&mut self.world.chance, Luck::Bad);
        self.does(word).world.chance = luck;
        assert_eq!(self.events[0]["success"], false);
        self
    }

    /// The code of the refusal, which must have changed nothing.
    #[track_caller]
    pub fn refusal(&mut self, action: Value) -> String {
        let before = self.save();
        let Err(Denied::Refused(reason)) = self.send(action) else { panic!("it was not refused") };
        assert_eq!((self.save(), self.events.len()), (before, 0));
        reason.code.into()
    }

    pub fn view(&self) -> Value {
        json!(self.world.game.view(self.player))
    }

    pub fn you(&self) -> Value {
        self.view()["you"].take()
    }

    pub fn state(&self) -> Value {
        self.world.game.reveal(self.player)
    }

    pub fn save(&self) -> Value {
        json!(self.world.game.save())
    }

    pub fn restored(&self, saved: Value) -> Result<Self, String> {
        let saved = serde_json::from_str(&saved.to_string()).map_err(|error| error.to_string())?;
        let game = Osadnik::restore(self.level.clone(), self.clock, saved);
        let mut play = self.clone();
        play.world.game = game.map_err(|reason| reason.code)?;
        Ok(play)
    }

    /// The first offer with this id, or null.
    pub fn offer(&self, id: &str) -> Value {
        list(&self.you()["offers"]).iter().find(|it| it["id"] == id).cloned().unwrap_or_default()
    }

    pub fn blocked(&self, id: &str) -> String {
        self.offer(id)["blocked"]["message"].as_str().unwrap_or("not blocked").into()
    }

    /// Such as `"axe 2, bucket 1.5 [water 10]"`.
    pub fn carried(&self) -> String {
        picture(list(&self.you()["carried"]))
    }

    /// What lies on the player's cell.
    pub fn here(&self) -> String {
        self.lying_at(self.you()["at"].take())
    }

    pub fn lying_at(&self, at: Value) -> String {
        let mut ground = list(&self.state()["ground"]).to_vec();
        ground.retain(|item| item["at"] == at);
        picture(&ground)
    }

    /// Every item of the world, with those in containers.
    pub fn items(&self) -> Vec<Value> {
        let mut items = flatten(&self.state()["ground"]);
        for player in self.world.game.players() {
            items.extend(flatten(&json!(self.world.game.view(player))["you"]["carried"]));
        }
        items
    }

    /// The oldest item of a kind.
    #[track_caller]
    pub fn item(&self, kind: &str) -> Value {
        let items = self.items().into_iter().filter(|item| item["kind"] == kind);
        items.min_by_key(|item| item["id"].as_u64()).expect("there is no such item")
    }

    #[track_caller]
    pub fn id(&self, kind: &str) -> Value {
        self.item(kind)["id"].take()
    }

    #[track_caller]
    pub fn quality(&self, kind: &str) -> f64 {
        number(&self.item(kind)["quality"])
    }

    pub fn board(&self) -> String {
        let rows = self.state()["board"].take();
        list(&rows).iter().map(|row| text(row).replace(';', "")).collect::<Vec<_>>().join(" ")
    }

    pub fn saw(&self, event: &str) -> bool {
        self.events.iter().any(|each| each["type"] == event)
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

pub fn flatten(items: &Value) -> Vec<Value> {
    let with_contents = |item: &Value| [vec![item.clone()], flatten(&item["contents"])].concat();
    list(items).iter().flat_map(with_contents).collect()
}

fn picture(items: &[Value]) -> String {
    let one = |item: &Value| {
        let itself = format!("{} {}", text(&item["kind"]), number(&item["mass"]));
        match list(&item["contents"]) {
            [] => itself,
            contents => format!("{itself} [{}]", picture(contents)),
        }
    };
    items.iter().map(one).collect::<Vec<_>>().join(", ")
}
