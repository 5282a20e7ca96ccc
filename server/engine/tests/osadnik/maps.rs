//! The maps that ship with the game, played through.

use crate::{
    bot::{Bot, RULEBOOK, recipes},
    play::*,
};
use expect_test::expect_file;
use plansza_engine::{Game, Level, LevelText, Osadnik, Status, run};
use serde_json::json;
use std::{collections::BTreeSet, fs, sync::Arc};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels/osadnik");
/// The seed on which the kept lines were played.
const SEED: u64 = 0;
const VALLEY_CAMP: (u16, u16) = (60, 51);

fn map(name: &str) -> String {
    fs::read_to_string(format!("{FOLDER}/{name}.txt")).unwrap()
}

/// Compares the bot's moves with the kept line, and replays that.
fn replay(name: &str, bot: &Bot) -> Osadnik {
    let line: String = bot.script.chunks(10).map(|words| words.join(" ") + "\n").collect();
    expect_file![format!("{FOLDER}/lines/{name}.txt")].assert_eq(&line);
    run(Arc::new(parse(map(name)).unwrap()), &line, SEED).unwrap()
}

fn assert_won_within_par(name: &str, bot: &Bot) {
    let (game, about) =
        (replay(name, bot), LevelText::decode(map(name).as_bytes()).unwrap().about());
    assert_eq!(game.status(), Status::Won);
    assert!(Some(game.turn()) <= about.par, "it took {} turns", game.turn());
}

/// Three walls and a gate around a cell near the camp.
fn build_house(bot: &mut Bot, at: (u16, u16)) {
    for (kind, side) in [("wall", "up"), ("wall", "left"), ("gate", "down"), ("wall", "right")] {
        bot.make(&format!("make-{kind}")).does(&format!("take-{kind}"));
        bot.go(at).does(&format!("place-{kind}-{side}"));
    }
}

fn grow_tree(bot: &mut Bot, at: (u16, u16)) {
    bot.make("cut-sapling")
        .stock(1.0, "bucket")
        .stock(4.0, "water")
        .does("take-sapling take-bucket");
    bot.go(at).does("plant water-sapling wait-19 water-young-tree").go_home().does("drop-bucket");
}

#[test]
fn every_map_is_titled_and_has_no_warning() {
    for name in ["01-first-fence", "02-river-valley", "03-lakeside-village"] {
        let about = LevelText::decode(map(name).as_bytes()).unwrap().about();
        assert!(
            [about.title, about.title_pl, about.hint, about.hint_pl].iter().all(Option::is_some)
        );
        assert_eq!(parse(map(name)).unwrap().warnings(), [], "{name}");
    }
}

#[test]
fn the_first_fence_is_won() {
    let mut bot = Bot::new(&map("01-first-fence"), SEED, (7, 8));
    bot.does("take-axe go-right take-saw go-right take-toolbox go-right fell hew hew hew");
    while bot.play.here().matches("plank").count() < 12 {
        bot.does("saw");
    }
    bot.does("make-fence make-fence make-bucket take-fence take-fence take-bucket take-shavings:1");
    bot.does("go-right place-fence-right go-down place-fence-right go-down take-flint light-fire");
    bot.go((7, 9)).does("fill-water");
    assert_won_within_par("01-first-fence", &bot);
}

#[test]
fn the_village_is_won_even_alone() {
    let mut bot = Bot::new(&map("03-lakeside-village"), SEED, (23, 15));
    bot.does("take-toolbox go-left take-axe take-saw")
        .go((24, 13))
        .does("take-pickaxe take-hammer");
    bot.does("go-right take-flint take-bucket").go_home().does("drop-bucket");
    build_house(&mut bot, (22, 13));
    bot.make("forge-axe").make("brew-luck");
    assert_won_within_par("03-lakeside-village", &bot);
}

#[test]
fn every_achievement_is_earned_in_the_valley() {
    let mut bot = Bot::new(&map("02-river-valley"), SEED, VALLEY_CAMP);
    bot.does("take-axe take-saw take-toolbox")
        .make("make-fence")
        .does("place-fence-down demolish-down");
    let first_fence = bot.script.len();
    let first_tool = bot.make("forge-axe").script.len();
    // At five seconds a move for a newcomer, and three once he has the knack.
    assert!(first_fence * 5 < 4 * 60 && first_tool * 3 < 20 * 60, "{first_fence}, {first_tool}");

    bot.stock(1.0, "plank").make("burn-charcoal").does("feed-plank");
    build_house(&mut bot, (61, 50));
    grow_tree(bot.go_home(), (61, 49));
    bot.make("brew-wisdom").does("drink-wisdom").make("forge-steel-saw");
    bot.stock(1.0, "stone").does("repair-axe").make("brew-mastery");

    let journal = replay("02-river-valley", &bot).reveal(ME)["journal"].take();
    let aims: Vec<_> = list(&RULEBOOK["journal"]["aims"]).iter().map(|aim| &aim["id"]).collect();
    assert!(aims.len() >= 20);
    assert_eq!(journal, json!(aims));
}

#[test]
fn every_item_can_be_had_from_bare_hands() {
    let mut bot = Bot::new(&map("02-river-valley"), 7, VALLEY_CAMP);
    bot.make("forge-saw").make("forge-toolbox");
    let tending = ["plant", "water-sapling", "water-young-tree"];
    for id in recipes().iter().map(|recipe| text(&recipe["id"])).filter(|id| !tending.contains(id))
    {
        bot.make(id);
    }
    assert_eq!(bot.made, RULEBOOK["items"].as_object().unwrap().keys().cloned().collect());
}

#[test]
fn every_item_has_a_use() {
    let mut used = BTreeSet::from(["wall", "fence", "gate"]);
    for recipe in recipes() {
        used.extend([&recipe["tool"], &recipe["station"]].iter().filter_map(|kind| kind.as_str()));
        used.extend(list(&recipe["uses"]).iter().map(|amount| text(&amount[1])));
    }
    for (kind, item) in RULEBOOK["items"].as_object().unwrap() {
        let role = item["serves_as"].as_str().unwrap_or(kind);
        assert!(used.contains(role) || item.get("capacity").is_some(), "{kind}");
    }
}

#[test]
fn every_item_visibly_decays_and_every_tool_outlasts_ten_thousand_turns() {
    for (kind, item) in RULEBOOK["items"].as_object().unwrap() {
        let in_a_thousand_turns = 10.0 * number(&item["decay"]);
        assert!(in_a_thousand_turns >= 1.0, "{kind}");
        assert!(item.get("wear").is_none() || 10.0 * in_a_thousand_turns < 100.0, "{kind}");
    }
}
