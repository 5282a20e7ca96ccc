//! A level that is no year plays exactly as it did in release 0.1.0.

use crate::play::*;
use plansza_engine::{Chance, Clock, Dice, Game, PlayerId};
use serde_json::Value;

/// The keys that were added since, and that change no rule.
const LATER_KEYS: [&str; 3] = ["absorbs", "absorbed", "seen"];

/// FNV-1a of the JSON, with its keys in order.
fn mix(hash: u64, value: &Value) -> u64 {
    let text = |hash, text: &str| {
        text.bytes()
            .fold(hash, |hash: u64, it| (hash ^ u64::from(it)).wrapping_mul(0x0100_0000_01b3))
    };
    match value {
        Value::Array(all) => all.iter().fold(text(hash, "["), mix),
        Value::Object(all) => {
            let mut keys: Vec<_> = all.keys().filter(|it| !LATER_KEYS.contains(&&***it)).collect();
            keys.sort();
            keys.into_iter().fold(hash, |hash, key| mix(text(hash, key), &all[key]))
        }
        plain => text(hash, &plain.to_string()),
    }
}

/// Of every view, event and save, while two players take open offers at random.
fn digest(file: &str, clock: Clock) -> u64 {
    let (mut play, mut dice, mut hash) = (Play::new(file, clock).seeded(7), Dice::new(8), 0);
    play.world.game.join(PlayerId(2), Default::default());
    for step in 0..500 {
        play.player = PlayerId(1 + step % 2);
        let view = play.view();
        let open = list(&view["you"]["offers"]).iter().filter_map(|it| it.get("move")).zip(1..);
        let picked = open.filter(|&(_, count)| dice.happens(1, count)).last().unwrap().0;
        play.send(picked.clone()).unwrap();
        if clock == Clock::Realtime {
            play.world.tick(&mut Vec::new());
        }
        hash = [view.clone(), play.save()].iter().chain(&play.events).fold(hash, mix);
    }
    hash
}

/// The numbers were printed by this test on the engine of the release. Never change them.
#[test]
fn random_play_gives_the_views_events_and_saves_that_the_release_gave() {
    let things =
        ["S q=9", "P", "Sk", "Kr", "Wi", "Fl", "Pn", "De*9", "Mi*2", "Es", "Sa", "Ru", "Br"];
    let workshop = file("PD WL", 30, &things);
    let wide = file(&["TDPZKRLGT"; 5].concat(), 35, &["S", "Ki", "Kr", "Wr", "Pl*3"]);
    let digests = [
        digest(EXAMPLE, Clock::Turns),
        digest(&workshop, Clock::Turns),
        digest(&workshop, Clock::Realtime),
        digest(&wide, Clock::Turns),
    ];
    assert_eq!(
        digests,
        [819449268632496165, 885252543639095642, 7333057511804945518, 6179497404511556008]
    );
}
