//! A player who reads the rulebook, and brings whatever a recipe needs to his camp.

use crate::play::*;
use plansza_engine::{Clock, Game, Pos, Wish};
use serde_json::{Value, json};
use std::{collections::BTreeSet, sync::LazyLock};

pub static RULEBOOK: LazyLock<Value> =
    LazyLock::new(|| toml::from_str(include_str!("../../src/osadnik/rulebook.toml")).unwrap());

pub struct Bot {
    pub play: Play,
    /// On sand, beside water.
    camp: Pos,
    /// His moves so far, as `plansza run` reads them.
    pub script: Vec<String>,
    /// Every kind he has made.
    pub made: BTreeSet<String>,
}

pub fn recipes() -> &'static [Value] {
    list(&RULEBOOK["recipes"])
}

fn serves_as(kind: &str, tool: &str) -> bool {
    kind == tool || RULEBOOK["items"][kind]["serves_as"] == tool
}

fn amounts(amounts: &Value) -> impl Iterator<Item = (f64, &str)> {
    list(amounts).iter().map(|amount| (number(&amount[0]), text(&amount[1])))
}

impl Bot {
    pub fn new(file: &str, seed: u64, camp: (u16, u16)) -> Self {
        let play = Play::new(file, Clock::Turns).seeded(seed);
        Self { play, camp: camp.into(), script: Vec::new(), made: BTreeSet::new() }
    }

    /// Tries each move until it succeeds.
    #[track_caller]
    pub fn does(&mut self, script: &str) -> &mut Self {
        script.split_whitespace().for_each(|word| while !self.tries(word) {});
        self
    }

    #[track_caller]
    fn tries(&mut self, word: &str) -> bool {
        assert!(self.script.len() < 5000, "he is going round in circles");
        self.script.push(word.into());
        let events = &self.play.does(word).events;
        let made = events.iter().flat_map(|event| list(&event["made"]));
        self.made.extend(made.map(|amount| text(&amount["kind"]).into()));
        events.iter().all(|event| event["success"] != false)
    }

    fn can(&self, word: &str) -> bool {
        self.play.world.game.read_word(ME, word).is_some()
    }

    pub fn does_all(&mut self, word: &str) -> &mut Self {
        while self.can(word) {
            self.does(word);
        }
        self
    }

    fn at(&self) -> Pos {
        self.play.world.game.figure(ME).unwrap().at
    }

    pub fn go(&mut self, to: impl Into<Pos>) -> &mut Self {
        let to = to.into();
        for step in self.play.world.game.preview(ME, &Wish::To(to)).moves {
            self.does(&format!("go-{}", text(&json!(step)["dir"])));
        }
        assert_eq!(self.at(), to);
        self
    }

    pub fn go_home(&mut self) -> &mut Self {
        self.go(self.camp)
    }

    fn nearest(&self, terrain: &str) -> Pos {
        let symbols = json!({"tree": "D", "sand": "P", "soil": "Z", "rock": "K", "ore": "R", "mint": "L", "mushrooms": "G"});
        let view = self.play.view();
        let cells = list(&view["cells"]).iter().filter(|cell| cell[2] == symbols[terrain]);
        let cells = cells.map(|cell| Pos::new(number(&cell[0]) as u16, number(&cell[1]) as u16));
        let steps = |&to: &Pos| self.play.world.game.preview(ME, &Wish::To(to)).path.len();
        let reachable = cells.filter(|to| *to == self.at() || steps(to) > 0);
        reachable.min_by_key(steps).unwrap_or_else(|| panic!("no {terrain} is in sight"))
    }

    fn at_hand(&self) -> Vec<Value> {
        let view = self.play.view();
        let here = list(&view["ground"]).iter().filter(|item| item["at"] == view["you"]["at"]);
        flatten(&here.chain(list(&view["you"]["carried"])).cloned().collect())
    }

    fn has(&self, amount: f64, kind: &str) -> bool {
        let is_divisible = RULEBOOK["items"][kind].get("form").is_some();
        let items = self.at_hand().into_iter().filter(|item| item["kind"] == kind);
        items.map(|item| if is_divisible { number(&item["mass"]) } else { 1.0 }).sum::<f64>()
            >= amount
    }

    /// Takes one step towards what a recipe needs, or reports that nothing is lacking.
    fn is_ready(&mut self, recipe: &Value) -> bool {
        let you = self.play.you();
        let carries =
            |tool: &&str| list(&you["carried"]).iter().any(|it| serves_as(text(&it["kind"]), tool));
        let station = recipe["station"].as_str().map(|station| (1.0, station));
        let mut needs = station.into_iter().chain(amounts(&recipe["uses"]));
        let skill = list(&you["skills"]).iter().find(|it| it["skill"] == recipe["skill"]);
        let view = self.play.view();
        let fire = view["fires"][0]["until"].as_f64().map(|until| until - number(&view["turn"]));

        if let Some(tool) = recipe["tool"].as_str().filter(|tool| !carries(tool)) {
            let at_hand = self.at_hand();
            match at_hand.iter().find(|item| serves_as(text(&item["kind"]), tool)) {
                Some(item) => _ = self.does(&format!("take-{}", text(&item["kind"]))),
                None => self.obtain(tool),
            }
        } else if skill.is_some_and(|skill| skill["level"].as_u64() < recipe["level"].as_u64()) {
            self.make(if recipe["skill"] == "smithing" { "smelt-iron" } else { "cut-sapling" });
        } else if let Some((_, kind)) = needs.find(|&(amount, kind)| !self.has(amount, kind)) {
            self.obtain(kind);
        } else if recipe["fire"] == "lights"
            && let Some(left) = fire
        {
            self.does(&format!("wait-{left}"));
        } else if recipe.get("fire").is_some_and(|role| role != "lights") && fire.is_none() {
            self.make("light-fire");
        } else {
            return true;
        }
        false
    }

    pub fn stock(&mut self, amount: f64, kind: &str) -> &mut Self {
        while !self.has(amount, kind) {
            self.obtain(kind);
        }
        self
    }

    fn obtain(&mut self, kind: &str) {
        if kind != "water" {
            let gives_it = |recipe: &&Value| {
                recipe["gives"][0][1].as_str().is_some_and(|it| serves_as(it, kind))
            };
            self.make(text(&recipes().iter().find(gives_it).unwrap()["id"]));
        } else if self.can("fill-water") {
            self.tries("fill-water");
        } else {
            self.obtain(if self.has(1.0, "toolbox") { "bucket" } else { "flask" });
        }
    }

    /// Follows a recipe once with success, and ends in camp with what it gave.
    pub fn make(&mut self, id: &str) -> &mut Self {
        let (recipe, camp) = (recipes().iter().find(|it| it["id"] == id).unwrap(), self.camp);
        loop {
            while !self.go_home().is_ready(recipe) {}
            let elsewhere =
                recipe["on"][0].as_str().filter(|_| !list(&recipe["on"]).contains(&json!("sand")));
            let site = elsewhere.map_or(camp, |terrain| self.nearest(terrain));
            if site == camp {
                if self.tries(id) {
                    return self;
                }
                continue;
            }
            // While he is there, he gathers for later too.
            let gathered = (0..4).filter(|_| self.go(site).can(id) && self.tries(id)).count();
            let kind = text(&recipe["gives"][0][1]);
            self.does_all(&format!("take-{kind}")).go_home().does_all(&format!("drop-{kind}"));
            if gathered > 0 {
                return self;
            }
        }
    }
}
