//! Orders, carried out as a room does it.

use crate::play::{Play, file, list, on, text};
use plansza_engine::{Clock, Game, Order, Osadnik, PlayerId, Status};
use serde_json::{Value, json};

type Work = <Osadnik as Game>::Order;

pub fn map(name: &str, seed: u64) -> Play {
    let path = format!("{}/../../levels/osadnik/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    Play::new(&std::fs::read_to_string(path).unwrap(), Clock::Turns).seeded(seed)
}

pub fn order(json: Value) -> Work {
    serde_json::from_value(json).unwrap()
}

impl Play {
    /// Makes one move of an order, or gives the code of the reason why there is none.
    #[track_caller]
    pub fn goes_on(&mut self, order: &mut Work) -> Result<Value, String> {
        let action = order.next_move(&self.world.game, self.player).map_err(|it| it.code)?;
        let mut events = Vec::new();
        let made = self.world.step(self.player, &action, &mut events);
        made.unwrap_or_else(|denied| panic!("{action:?}: {denied:?}"));
        order.moved(self.player, &events);
        order.notice(&self.world.game, self.player, &events);
        self.events = events.iter().map(|event| json!(event)).collect();
        Ok(json!(action))
    }

    /// Gives its moves, and the code with which it ended.
    #[track_caller]
    pub fn obeys(&mut self, task: Value) -> (Vec<Value>, String) {
        let (mut order, mut moves) = (order(task.clone()), Vec::new());
        while self.world.game.status() == Status::Playing {
            match self.goes_on(&mut order) {
                Ok(action) => moves.push(action),
                Err(code) => return (moves, code),
            }
            assert!(moves.len() < 5000, "{task} never ends: {:?}", &moves[4960..]);
        }
        (moves, "game-over".into())
    }

    #[track_caller]
    pub fn completes(&mut self, task: Value) -> Vec<Value> {
        let (moves, code) = self.obeys(task.clone());
        assert_eq!(code, "order-done", "{task} after {} moves", moves.len());
        moves
    }

    pub fn plan(&self, task: Value) -> Value {
        order(task).plan(&self.world.game, self.player)
    }

    pub fn choices(&self, column: u16, row: u16, item: Option<&Value>) -> Vec<Value> {
        let item = item.and_then(Value::as_u64).map(|id| id as u32);
        list(&Work::choices(&self.world.game, self.player, (column, row).into(), item)).to_vec()
    }

    pub fn has_earned(&self, aim: &str) -> bool {
        list(&self.you()["journal"]).contains(&json!(aim))
    }

    fn count(&self, kind: &str) -> usize {
        self.items().iter().filter(|item| item["kind"] == kind).count()
    }
}

fn make(recipe: &str, times: u32) -> Value {
    json!({"task": "make", "recipe": recipe, "times": times})
}

fn work_of(plan: &Value) -> String {
    let step = |step: &Value| format!("{} {}", text(&step["do"]), step["times"]);
    list(&plan["steps"]).iter().map(step).collect::<Vec<_>>().join(", ")
}

fn ids(choices: &[Value]) -> String {
    choices.iter().map(|choice| text(&choice["id"])).collect::<Vec<_>>().join(" ")
}

fn journal() -> Vec<String> {
    let book = include_str!("../../src/osadnik/rulebook.toml");
    let aims =
        book.lines().filter_map(|line| line.strip_prefix("    { id = \"")?.split('"').next());
    aims.map(String::from).collect()
}

#[test]
fn a_plan_says_what_an_order_takes_and_changes_nothing() {
    let mut play = on("TTD", &["S", "P 2;1", "Be 2;1 3"]);
    let (before, plan) = (play.save(), play.plan(make("saw", 8)));
    assert_eq!(play.save(), before);
    assert_eq!(work_of(&plan), "fell 1, hew 2, saw 8");
    assert_eq!((&plan["done"], &plan["stop"]), (&json!(8), &Value::Null));
    assert_eq!(plan["turns"], play.completes(make("saw", 8)).len());
    assert_eq!(play.count("plank"), 8);
}

#[test]
fn failed_tries_are_made_good() {
    for seed in 0..20 {
        let mut play = on("TDDD", &["S q=40", "P q=40"]).seeded(seed);
        let moves = play.completes(make("saw", 8));
        assert_eq!(play.count("plank"), 8);
        assert!(moves.iter().filter(|it| it["do"] == "saw").count() > 8 || seed > 0);
    }
}

#[test]
fn an_order_does_what_it_can_and_names_what_is_lacking() {
    let mut play = on("TT", &["S", "P", "Be 2;1 7.2"]);
    let plan = play.plan(make("saw", 8));
    assert_eq!((&plan["done"], &plan["total"]), (&json!(3), &json!(8)));
    assert_eq!(plan["uses"], json!([{"kind": "beam", "kg": 7.2}]));
    assert_eq!(plan["stop"]["args"], json!({"terrain": "tree"}));
    assert_eq!(play.obeys(make("saw", 8)).1, "order-lacks-terrain");
    assert_eq!(play.count("plank"), 3);

    let stop = on("TD", &["S"]).plan(make("saw", 1))["stop"].take();
    assert_eq!((&stop["code"], &stop["args"]), (&json!("order-lacks"), &json!({"kind": "saw"})));
    for times in [0, 101] {
        assert_eq!(play.obeys(make("saw", times)), (vec![], "bad-order".into()));
    }
}

#[test]
fn from_bare_hands_he_forges_an_axe() {
    let mut play =
        Play::new(&file("TDDDD KRZPW TDDDD", 35, &["P 3;3", "Sk"]), Clock::Turns).seeded(1);
    play.completes(make("forge-axe", 1));
    assert_eq!(play.count("axe"), 1);
}

#[test]
fn an_outline_becomes_a_house_with_one_gate() {
    let house = json!({"task": "build", "kind": "wall", "from": [7, 4], "to": [5, 3]});
    for seed in 0..5 {
        let mut play = map("01-first-fence", seed);
        let plan = play.plan(house.clone());
        assert_eq!(list(&plan["edges"]).len(), 10);
        assert_eq!(plan["edges"][0], json!({"kind": "gate", "between": [[6, 4], [6, 5]]}));
        play.completes(house.clone());
        let standing = play.view()["edges"].take();
        assert!(list(&plan["edges"]).iter().all(|edge| list(&standing).contains(edge)));
        assert!(play.has_earned("house"));
        assert_eq!(play.completes(house.clone()).len(), 0);
    }
    let refusal = |from: [u16; 2], to: [u16; 2]| {
        let task = json!({"task": "build", "kind": "wall", "from": from, "to": to});
        map("01-first-fence", 0).obeys(task).1
    };
    assert_eq!(refusal([1, 1], [2, 2]), "board-ends");
    assert_eq!(refusal([0, 0], [0, 0]), "board-ends");
    assert_eq!(refusal([2, 2], [65535, 3]), "bad-order");
    assert_eq!(refusal([10, 5], [12, 6]), "edge-taken");
}

#[test]
fn the_first_map_is_won_with_fences_in_the_gaps() {
    for seed in 0..30 {
        let mut play = map("01-first-fence", seed);
        let moves = play.obeys(json!({"task": "pursue"})).0;
        assert_eq!(play.world.game.status(), Status::Won, "seed {seed}");
        assert!(moves.len() < 90, "seed {seed} took {}", moves.len());
        let standing = play.view()["edges"].take();
        for row in [5, 6] {
            assert!(list(&standing).iter().any(|it| it["between"] == json!([[9, row], [10, row]])));
        }
    }
}

#[test]
fn the_gold_button_alone_wins_the_maps_that_have_goals() {
    for (name, seed) in [("01-first-fence", 1), ("01-first-fence", 2), ("03-lakeside-village", 3)] {
        let mut play = map(name, seed);
        let mut presses = 0;
        while play.world.game.status() == Status::Playing {
            let (moves, code) = play.obeys(json!({"task": "next"}));
            presses += 1;
            assert!(!moves.is_empty() && presses < 200, "{name}: {code} at press {presses}");
        }
    }
}

#[test]
fn each_entry_of_the_journal_is_reached_by_pinning_it() {
    let journal = journal();
    assert!(journal.len() >= 32);
    for (seed, aim) in journal.iter().enumerate().filter(|(_, aim)| *aim != "enclosure") {
        for task in ["pursue", "next"] {
            let mut play = map("02-river-valley", seed as u64);
            for presses in 0.. {
                if play.completes(json!({"task": task, "aim": aim})).is_empty() {
                    break;
                }
                assert!(presses < 300, "{aim} is never reached");
            }
            assert!(play.has_earned(aim), "{aim} by {task}");
        }
    }
}

#[test]
fn he_uses_only_cells_that_he_has_seen_and_remembers_them() {
    let row = format!("{}R", "T".repeat(39));
    let mut play = Play::new(&file(&row, 35, &["Ki", "S 40;1"]), Clock::Turns);
    let bare = Play::new(&file(&"T".repeat(40), 35, &["Ki"]), Clock::Turns);
    for task in [
        make("mine-ore", 1),
        json!({"task": "next", "aim": "ore"}),
        json!({"task": "walk", "to": [40, 1]}),
    ] {
        assert_eq!(play.plan(task.clone()), bare.plan(task));
    }
    assert_eq!(play.choices(40, 1, None), [] as [Value; 0]);
    assert_eq!(play.obeys(make("mine-ore", 1)).1, "order-lacks-terrain");

    play.does(&"go-right ".repeat(28)).completes(json!({"task": "walk", "to": [1, 1]}));
    let mut restored = play.restored(play.save()).unwrap();
    restored.completes(make("mine-ore", 1));
    assert_eq!(restored.here(), "axe 2, ore 4");

    let mut saved = play.save();
    saved["settlers"][0]["seen"] = json!([[[1, 1], 41]]);
    assert_eq!(play.restored(saved).err().unwrap(), "save-out-of-range");
}

#[test]
fn nothing_that_is_needed_is_spent() {
    let mut play = on("TTW", &["Wi", "De*2", "We", "Kr", "Wr", "Pn 2;1"]);
    play.completes(json!({"task": "pursue", "aim": "stoker"}));
    assert_eq!((play.count("bucket"), play.count("plank"), play.count("charcoal")), (1, 2, 1));
    assert_eq!(play.item("log")["mass"], 44.0);

    let mut play = on("TW", &["Wi", "Ru", "De*2", "Sk"]);
    play.does("put-ore-in-bucket").completes(json!({"task": "pursue", "aim": "water"}));
    assert_eq!((play.count("ore"), play.count("bucket")), (1, 2));

    let mut play = on("TW", &["Em", "Wi", "Kr", "Wr", "Mi*2"]);
    assert_eq!(play.obeys(make("brew-luck", 1)).0.len(), 0, "an elixir is not drunk for its flask");
}

#[test]
fn friends_share_one_outline_on_either_clock() {
    let house = json!({"task": "build", "kind": "wall", "from": [24, 10], "to": [26, 11]});
    for clock in [Clock::Turns, Clock::Realtime] {
        let level = include_str!("../../../../levels/osadnik/03-lakeside-village.txt");
        let mut play = Play::new(level, clock).seeded(5);
        play.world.game.join(PlayerId(2), Default::default());
        let mut orders = [order(house.clone()), order(house.clone())];
        for round in 0.. {
            let made = [0, 1].map(|index| {
                play.player = PlayerId(index as u32 + 1);
                play.goes_on(&mut orders[index])
            });
            if made.iter().all(Result::is_err) {
                assert_eq!(made.map(Result::unwrap_err), ["order-done", "order-done"]);
                break;
            }
            if clock == Clock::Realtime && round % 5 == 4 {
                play.world.tick(&mut Vec::new());
            }
            assert!(round < 600);
        }
        assert_eq!(list(&play.state()["edges"]).len(), 10);
        assert!(orders.iter().all(|order| order.progress().done > 0));
    }
}

#[test]
fn a_cell_offers_what_can_be_done_to_it_from_afar() {
    let mut play = on("TTDW TTTT", &["S"]);
    let tree = play.choices(3, 1, None);
    assert_eq!(ids(&tree), "fell cut-sapling");
    assert_eq!((&tree[0]["turns"], &tree[0]["chance"]), (&json!(4), &json!(0.95)));
    play.completes(tree[0]["order"].clone());
    assert_eq!(play.here(), "log 48");
    assert_eq!(play.choices(4, 1, None)[0]["blocked"]["code"], "order-lacks");

    let mut play = on("TTK TTK", &["S", "Sk", "Pl 3;2 left q=50", "De 3;2*3"]);
    let cell = play.choices(3, 2, None);
    let expected = "find-flint light-fire gather-stone quarry take-plank make-fence make-wall make-gate make-bucket make-chest repair-left demolish-left";
    assert_eq!(ids(&cell), expected);
    assert_eq!((&cell[11]["kind"], &cell[4]["count"]), (&json!("fence"), &json!(3)));
    play.completes(cell[10]["order"].clone());
    let mut both = cell[4]["order"].clone();
    both["move"]["item"] = play.id("plank");
    both["times"] = json!(2);
    play.completes(both);
    assert_eq!(play.carried(), "toolbox 4, plank 2, plank 2");
}

#[test]
fn each_container_is_a_choice_of_its_own() {
    let mut play = on("TW", &["Ku", "Ku", "Ru 12"]);
    let choices = play.choices(1, 1, Some(&play.id("ore")));
    assert_eq!(ids(&choices), "take put-in-1 put-in-2");
    play.completes(choices[2]["order"].clone());
    assert_eq!(play.here(), "chest 10, chest 10 [ore 12]");

    let absorbs = |id: u32| {
        let choices = play.choices(1, 1, Some(&json!(id)));
        choices.into_iter().find(|it| it["id"] == "fill-water").unwrap()["absorbs"].take()
    };
    assert_eq!([absorbs(1), absorbs(2)], [Value::Null, json!([{"kind": "ore", "kg": 12.0}])]);
}

#[test]
fn a_gate_never_opens_onto_water() {
    let mut play = on("TTTT TTTT TWWT TTTT", &["Pl*5", "Br"]);
    let gate = [[2, 2], [2, 3]];
    play.completes(
        json!({"task": "build", "kind": "fence", "from": [2, 2], "to": [3, 2], "gate": gate}),
    );
    let edges = play.view()["edges"].take();
    let gate = list(&edges).iter().find(|edge| edge["kind"] == "gate").unwrap();
    assert_eq!((list(&edges).len(), &gate["between"]), (6, &json!([[3, 2], [4, 2]])));
}
