//! What holds after every move of random play.

use crate::{play::*, saves::lived_in};
use plansza_engine::{Clock, Denied, Game, PlayerId, World};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use serde_json::{Value, json};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

const LIMIT: u32 = 30;

fn workshop(seed: u64) -> Play {
    let things = [
        "S q=4",
        "P",
        "Sk q=30",
        "Kr",
        "Wi q=2",
        "Wi 4",
        "Ku 20 q=0.5",
        "Fl*2",
        "Pn 30 q=40",
        "Be",
        "De*7",
        "Wr q=9",
        "Pi 3.14159 q=70",
        "Pi 2;1 1 q=13",
        "Pl q=1",
        "Mi*2",
        "Es",
        "Ka",
    ];
    let mut play = Play::new(&file("PD WL", LIMIT, &things), Clock::Turns).seeded(seed);
    play.world.game.join(PlayerId(2), Default::default());
    play.world.game.away(PlayerId(2));
    play
}

/// An open offer, perhaps with its item, container, amount or wait changed.
#[derive(Clone, Debug)]
struct Whim {
    offer: Index,
    item: Option<Index>,
    into: Option<Index>,
    milligrams: Option<u32>,
    turns: Option<u32>,
}

fn whims(most: usize) -> impl Strategy<Value = Vec<Whim>> {
    use proptest::option::weighted;
    let index = any::<Index>;
    let changes = (weighted(0.2, index()), weighted(0.3, index()), weighted(0.4, 0..3_000_000u32));
    let whim = (index(), changes, weighted(0.04, 2..400u32));
    let whim = whim.prop_map(|(offer, (item, into, milligrams), turns)| Whim {
        offer,
        item,
        into,
        milligrams,
        turns,
    });
    prop::collection::vec(whim, most / 2..most)
}

impl Whim {
    /// The move, and whether it is just as it was offered.
    fn action(&self, play: &Play) -> (Value, bool) {
        let (you, items) = (play.you(), play.items());
        let open: Vec<_> = list(&you["offers"]).iter().filter_map(|it| it.get("move")).collect();
        if self.turns.is_some() || open.is_empty() {
            return (json!({"do": "wait", "turns": self.turns}), false);
        }
        // By verb first, or stowing would crowd out all else.
        let verbs = Vec::from_iter(BTreeSet::from_iter(open.iter().map(|it| text(&it["do"]))));
        let verb = *self.offer.get(&verbs);
        let alike: Vec<_> = open.iter().filter(|it| it["do"] == verb).collect();
        let offered = *alike[self.offer.index(1 << 20) % alike.len()];
        let mut action = offered.clone();
        for (key, index) in [("item", self.item), ("into", self.into)] {
            if let Some(index) = index.filter(|_| action.get(key).is_some()) {
                action[key] = index.get(&items)["id"].clone();
            }
        }
        if let (Some(milligrams), "take" | "drop" | "put" | "feed") = (self.milligrams, verb) {
            action["kg"] = json!(f64::from(milligrams) / 1e6);
        }
        let is_as_offered = action == *offered;
        (action, is_as_offered)
    }
}

fn milligrams(kg: &Value) -> u64 {
    (number(kg) * 1e6).round() as u64
}

fn weight(items: &Value) -> u64 {
    flatten(items).iter().map(|item| milligrams(&item["mass"])).sum()
}

/// For each kind but water, its mass, and its quality weighted by mass.
fn stock(play: &Play) -> BTreeMap<String, (u64, u128)> {
    let mut stock = BTreeMap::<_, (u64, u128)>::new();
    for item in play.items().iter().filter(|item| item["kind"] != "water") {
        let (mass, quality) = (milligrams(&item["mass"]), milligrams(&item["quality"]));
        let entry = stock.entry(text(&item["kind"]).into()).or_default();
        *entry = (entry.0 + mass, entry.1 + u128::from(mass) * u128::from(quality));
    }
    stock
}

fn assert_sound(play: &Play) {
    let (items, state) = (play.items(), play.state());
    let ids: BTreeSet<_> = items.iter().map(|item| item["id"].as_u64()).collect();
    assert_eq!(ids.len(), items.len(), "an item is in two places");
    for item in &items {
        assert!(number(&item["mass"]) > 0.0 && (0.001..=100.0).contains(&number(&item["quality"])));
        assert!(weight(&item["contents"]) <= item.get("capacity").map_or(0, milligrams));
    }
    assert!(weight(&state["carried"]) <= milligrams(&state["limit"]));
    let mut loose = list(&state["carried"]).iter().chain(list(&state["ground"]));
    assert!(loose.all(|item| item["kind"] != "water"));
}

/// Makes the move alone, with no turn after it, and checks that mass changes only as the rules say.
fn assert_matter_is_kept(play: &Play, action: &Value) {
    let (mut after, typed) = (play.clone(), serde_json::from_value(action.clone()).unwrap());
    let World { game, chance, .. } = &mut after.world;
    let mut events = Vec::new();
    if game.act(after.player, &typed, chance, &mut events).is_err() {
        return;
    }
    after.events = events.iter().map(|event| json!(event)).collect();
    let (old, new) = (stock(play), stock(&after));
    let mass = |stock: &BTreeMap<_, (u64, u128)>| stock.values().map(|it| it.0).sum::<u64>();
    match text(&action["do"]) {
        "go" | "wait" | "take" | "drop" | "put" | "pour" => {
            assert!(old.keys().eq(new.keys()), "{action}");
            for (kind, (mass, quality)) in old {
                assert!(new[&kind].0 == mass && new[&kind].1 <= quality, "{action}: {kind}");
            }
        }
        "hew" | "saw" | "whittle" | "make-fence" | "make-wall" | "make-gate"
            if !after.saw("wore-out") =>
        {
            assert_eq!(mass(&new), mass(&old), "{action}");
        }
        "fell" | "cut-sapling" | "pick-mint" | "fill-sand" | "dig-sand" | "find-flint"
        | "demolish" => {}
        // The water in an elixir becomes part of its mass.
        "brew-luck" => assert!(mass(&new) <= mass(&old) + 500_000),
        _ => assert!(mass(&new) <= mass(&old), "{action}"),
    }
}

fn pointers(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Array(all) => {
            all.iter().enumerate().for_each(|(n, it)| pointers(it, format!("{path}/{n}"), found))
        }
        Value::Object(all) => {
            all.iter().for_each(|(key, it)| pointers(it, format!("{path}/{key}"), found))
        }
        _ => {}
    }
    found.push(path);
}

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2005);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn items_mass_and_quality_are_accounted_for(seed: u64, whims in whims(90)) {
        let mut play = workshop(seed);
        for whim in whims {
            let (action, _) = whim.action(&play);
            assert_matter_is_kept(&play, &action);
            _ = play.send(action);
            assert_sound(&play);
        }
    }

    #[test]
    fn an_open_offer_is_never_refused_and_a_refusal_changes_nothing(seed: u64, whims in whims(90)) {
        let mut play = workshop(seed);
        for whim in whims {
            let ((action, is_as_offered), before) = (whim.action(&play), play.clone());
            if let Err(Denied::Refused(reason)) = play.send(action) {
                prop_assert!(!is_as_offered, "{reason}");
                prop_assert_eq!((play.save(), play.events.len()), (before.save(), 0));
                prop_assert!(play.world.chance == before.world.chance);
            }
        }
    }

    #[test]
    fn a_long_wait_equals_as_many_short_ones(seed: u64, whims in whims(60), turns in 2..=1000usize) {
        let mut play = workshop(seed);
        for whim in whims {
            _ = play.send(Whim { turns: None, ..whim }.action(&play).0);
        }
        let mut slowly = play.clone();
        (0..turns).for_each(|_| slowly.send(json!({"do": "wait"})).unwrap());
        play.does(&format!("wait-{turns}"));
        prop_assert_eq!((play.save(), play.state()), (slowly.save(), slowly.state()));
    }

    #[test]
    fn saving_and_restoring_changes_nothing(seed: u64, whims in whims(90)) {
        let (mut play, mut twin) = (workshop(seed), workshop(seed));
        for whim in whims {
            let (action, _) = whim.action(&play);
            twin = twin.restored(twin.save()).unwrap();
            prop_assert_eq!(twin.send(action.clone()), play.send(action));
            prop_assert_eq!((twin.save(), twin.view(), &twin.events), (play.save(), play.view(), &play.events));
        }
    }
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn a_tampered_save_is_refused_or_plays_on(place: Index, with: Index, whims in whims(6)) {
        static PLAY: LazyLock<Play> = LazyLock::new(lived_in);
        let play = &*PLAY;
        let (mut saved, mut places) = (play.save(), Vec::new());
        pointers(&saved, String::new(), &mut places);
        let mut values = vec![json!(0), json!(-1), json!(3), json!(65535), json!(u32::MAX), json!(1e19), json!([])];
        values.extend(places.iter().step_by(5).filter_map(|it| saved.pointer(it)).cloned());
        *saved.pointer_mut(place.get::<String>(&places)).unwrap() = with.get(&values).clone();
        if let Ok(mut play) = play.restored(saved) {
            for whim in whims {
                _ = play.send(whim.action(&play).0);
            }
            assert_sound(&play);
            prop_assert!(play.restored(play.save()).is_ok());
        }
    }

    #[test]
    fn no_file_makes_the_parser_panic(place: Index, cut in 0..6usize, junk in "[-;,.=\t\n \"#0-9qTWSCelż]{0,8}") {
        let mut file = format!("{EXAMPLE}Wi 3;4 10,5 q=75\nPl 5;5 up\nCel fence 2\n");
        let from = place.index(file.len() - cut);
        file.replace_range(from..from + cut, &junk);
        if let Err(errors) = parse(&file) {
            prop_assert!(!errors.is_empty());
        }
    }
}
