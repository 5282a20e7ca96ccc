//! Bots that play a year. They give the orders that a player can give, and read only his view.

use crate::{orders::order, play::*};
use plansza_engine::{Clock, Game, Osadnik, Setting, Status};
use serde_json::{Value, json};

const YEAR_TURNS: u32 = 3200;
const WINTER: u32 = 2400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bot {
    Idler,
    /// Eats what is wild, gathers more before winter, and keeps a fire. He builds and sows nothing.
    Forager,
    /// Fences a field, farms it, builds a house and stores the harvest.
    Farmer,
    /// A farmer who also forges a sickle.
    Smith,
    /// A farmer who also brews elixirs of growth.
    Herbalist,
    /// Presses the gold button, with nothing pinned.
    Newcomer,
}

/// How a bot's game went.
#[derive(Debug, Default)]
pub struct Outcome {
    pub turns: u32,
    /// Nothing if he saw the spring.
    pub cause: Option<String>,
    pub points: u32,
    /// The kilograms of grain that he has harvested.
    pub grain: f64,
    /// The turns that he spent on anything but waiting and sleeping.
    pub work: u32,
}

struct Life {
    play: Play,
    outcome: Outcome,
}

impl Bot {
    pub fn live(self, seed: u64, setting: Setting) -> Outcome {
        let play = Play::new(&Osadnik::generate_year(seed, setting), Clock::Turns).seeded(seed);
        let mut life = Life { play, outcome: Outcome::default() };
        while life.goes_on() {
            let has_moved = match self {
                Self::Idler => false,
                Self::Forager => life.forage(),
                Self::Farmer => life.pursue("spring"),
                Self::Smith => life.is_settled() && life.pursue("sickle") || life.pursue("spring"),
                Self::Herbalist => {
                    life.is_settled() && life.hasten_crops() || life.pursue("spring")
                }
                Self::Newcomer => life.obeys(json!({"task": "next"})),
            };
            if !has_moved {
                life.play.send(json!({"do": "wait", "turns": 10})).unwrap();
            }
        }
        let (game, turns) = (&life.play.world.game, life.play.turn());
        let cause = life.play.view()["year"]["cause"].as_str().map(String::from);
        let points = game.points(ME).unwrap();
        Outcome { turns, cause, points, ..life.outcome }
    }
}

impl Life {
    fn goes_on(&self) -> bool {
        self.play.world.game.status() == Status::Playing && self.play.turn() < YEAR_TURNS
    }

    /// Returns whether he made any move.
    fn obeys(&mut self, task: Value) -> bool {
        let (mut order, start) = (order(task), self.play.turn());
        while self.goes_on()
            && let Ok(action) = self.play.goes_on(&mut order)
        {
            let verb = text(&action["do"]);
            self.outcome.work += u32::from(!["wait", "sleep"].contains(&verb));
            let made = self.play.events.iter().flat_map(|event| list(&event["made"]));
            let grain = made.filter(|amount| amount["kind"] == "grain");
            self.outcome.grain += grain.map(|amount| number(&amount["kg"])).sum::<f64>();
        }
        self.play.turn() > start
    }

    fn pursue(&mut self, aim: &str) -> bool {
        self.obeys(json!({"task": "next", "aim": aim}))
    }

    fn make(&mut self, recipe: &str) -> bool {
        self.obeys(json!({"task": "make", "recipe": recipe}))
    }

    /// Whether the farm and the house need nothing of him just now.
    fn is_settled(&self) -> bool {
        let plan = self.play.plan(json!({"task": "next", "aim": "spring"}));
        let is_idle = list(&plan["steps"]).iter().all(|it| it["do"] == "wait");
        is_idle && plan["aim"] == "spring" && self.play.turn() < WINTER
    }

    fn hasten_crops(&mut self) -> bool {
        if !self.play.has_earned("remedy") {
            return self.pursue("remedy");
        }
        self.make("sprinkle-growth") || self.explore()
    }

    fn forage(&mut self) -> bool {
        let view = self.play.view();
        let (body, today) = (&view["you"]["body"], &view["year"]);
        let is_last_chance = today["day"] == 12;
        if today["phase"] != "day" {
            self.obeys(json!({"task": "sleep"}))
        } else if number(&body["warmth"]) < 50.0 && body["cooling"] == true {
            self.obeys(json!({"task": "work", "move": {"do": "feed"}, "at": view["you"]["at"]}))
        } else if number(&body["food"]) < if is_last_chance { 85.0 } else { 45.0 } {
            self.obeys(json!({"task": "eat"})) || today["season"] != "winter" && self.explore()
        } else if is_last_chance {
            (self.make("pick-berries") || self.make("catch-fish")) && {
                self.take_food();
                true
            }
        } else {
            false
        }
    }

    fn take_food(&mut self) {
        for word in ["take-berries", "take-fish"] {
            if self.goes_on() && self.play.world.game.read_word(ME, word).is_some() {
                self.play.does(word);
            }
        }
    }

    /// Walks to some cell in view.
    fn explore(&mut self) -> bool {
        let window: [u32; 4] = serde_json::from_value(self.play.view()["window"].take()).unwrap();
        let to = [0, 1].map(|axis| window[axis] + self.play.turn() * 7 % window[axis + 2]);
        self.obeys(json!({"task": "walk", "to": to}))
    }
}
