//! The built-in levels, and the lines that win them.

use crate::pictures::{Board, HOST, Room, parse};
use plansza_engine::{About, Clock, Dice, Game, Level, LevelText, Status};
use std::{fs, path::Path, sync::Arc};

struct Shipped {
    name: String,
    about: About,
    level: Arc<Board>,
    line: String,
}

fn pack(name: &str) -> Vec<Shipped> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../levels").join(name);
    let names = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.filter(|name| name.ends_with(".txt")).collect();
    names.sort();
    let read = |name: String| {
        let text = fs::read_to_string(folder.join(&name)).unwrap();
        Shipped {
            about: LevelText::decode(text.as_bytes()).unwrap().about(),
            level: Arc::new(parse(&text).unwrap()),
            line: fs::read_to_string(folder.join("lines").join(&name)).unwrap(),
            name,
        }
    };
    names.into_iter().map(read).collect()
}

/// In a line for several players, a digit says who makes the moves after it.
fn check_line(Shipped { name, about, level, line, .. }: &Shipped) {
    for seed in 0..20 {
        let mut room = Room::new(level.clone(), Clock::Turns, about.players.unwrap_or(1));
        room.dice = Dice::new(seed);
        let mut player = HOST.0;
        for letter in line.matches(|c: char| !c.is_whitespace()) {
            if let Ok(number) = letter.parse() {
                player = number;
                continue;
            }
            let events = room.act(player, letter).unwrap_or_else(|why| panic!("{name}: {why:?}"));
            assert!(
                events.as_array().unwrap().iter().all(|event| event["type"] != "respawn"),
                "{name}"
            );
        }
        assert_eq!(room.game.status(), Status::Won, "{name}");
        assert!(room.game.turn() <= about.par.unwrap(), "{name}");
    }
}

#[test]
fn each_pack_is_one_chain_of_described_levels_with_no_warnings() {
    for levels in [pack("zbieracz")] {
        for (index, Shipped { name, about, level, .. }) in levels.iter().enumerate() {
            let texts = [&about.title, &about.title_pl, &about.hint, &about.hint_pl];
            assert!(texts.iter().all(|text| text.is_some()), "{name}");
            assert_eq!(level.warnings(), [], "{name}");
            assert_eq!(
                level.next().map(|next| &next.name),
                levels.get(index + 1).map(|next| &next.name)
            );
        }
    }
}

#[test]
fn each_line_wins_within_par_with_no_death_on_any_seed() {
    pack("zbieracz").iter().for_each(check_line);
}
