//! The built-in levels, and the lines that win them.

use crate::pictures::{Board, HOST, Play, parse};
use plansza_engine::{About, Budget, Clock, Dice, Game, Level, LevelText, Status, Verdict};
use std::{fs, path::Path, sync::Arc};

struct Shipped {
    name: String,
    text: String,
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
            text,
        }
    };
    names.into_iter().map(read).collect()
}

/// In a line for several players, a digit says who makes the moves after it.
fn check_line(Shipped { name, about, level, line, .. }: &Shipped) {
    for seed in 0..20 {
        let mut play = Play::new(level.clone(), Clock::Turns, about.players.unwrap_or(1));
        play.world.chance = Dice::new(seed);
        let mut player = HOST.0;
        for letter in line.matches(|c: char| !c.is_whitespace()) {
            if let Ok(number) = letter.parse() {
                player = number;
                continue;
            }
            let events = play.act(player, letter).unwrap_or_else(|why| panic!("{name}: {why:?}"));
            assert!(
                events.as_array().unwrap().iter().all(|event| event["type"] != "respawn"),
                "{name}"
            );
        }
        assert_eq!(play.world.game.status(), Status::Won, "{name}");
        assert!(play.world.game.turn() <= about.par.unwrap(), "{name}");
    }
}

#[test]
fn each_pack_is_one_chain_of_described_levels_with_no_warnings() {
    for levels in [pack("zbieracz"), pack("zbieracz-duo")] {
        for (index, Shipped { name, about, level, .. }) in levels.iter().enumerate() {
            let help = about.hint.as_ref().or(about.spoiler.as_ref());
            let help_pl = about.hint_pl.as_ref().or(about.spoiler_pl.as_ref());
            let texts = [about.title.as_ref(), about.title_pl.as_ref(), help, help_pl];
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
    pack("zbieracz").iter().chain(&pack("zbieracz-duo")).for_each(check_line);
}

#[test]
fn the_puzzles_are_five_chains_of_eight_and_each_line_is_a_best_one() {
    let puzzles = pack("zbieracz-puzzles");
    let themes: Vec<_> =
        puzzles.chunks(8).map(|it| it[0].about.theme.as_deref().unwrap()).collect();
    assert_eq!(themes, ["ruins", "glacier", "forge", "forest", "sky"]);
    for chapter in puzzles.chunks(8) {
        assert_eq!(chapter.len(), 8);
        for (index, Shipped { name, about, level, line, .. }) in chapter.iter().enumerate() {
            assert_eq!(about.theme, chapter[0].about.theme, "{name}");
            assert_eq!(
                level.next().map(|next| &next.name),
                chapter.get(index + 1).map(|next| &next.name)
            );
            let mut play = Play::new(level.clone(), Clock::Turns, 1);
            let game = &play.moves(HOST.0, line.trim()).world.game;
            assert_eq!((game.status(), Some(game.turn())), (Status::Won, about.best), "{name}");
        }
    }
}

#[test]
fn the_campaign_has_every_symbol_and_three_large_levels() {
    let levels = pack("zbieracz");
    let rows = levels
        .iter()
        .flat_map(|level| level.text.lines())
        .filter(|line| !line.starts_with(['#', '"']));
    let cells: Vec<_> =
        rows.filter(|line| line.contains(';')).flat_map(|row| row.split(';')).collect();
    for symbol in "MSKBIDETN123456XZY".chars() {
        assert!(cells.iter().any(|cell| cell.starts_with(symbol)), "{symbol}");
    }
    let sizes = levels.iter().map(|shipped| shipped.level.size());
    assert!(
        levels.len() >= 15
            && sizes.filter(|size| size.width >= 50 && size.height >= 30).count() >= 3
    );
}

#[test]
fn the_solver_wins_each_level_with_no_luck_and_no_death() {
    for Shipped { name, level, .. } in pack("zbieracz") {
        let budget = Budget { bytes: 256 << 20, go_on: &mut |states| states < 300_000 };
        let mut play = Play::new(level, Clock::Turns, 1);
        let Some(Verdict::Winnable(line)) = play.world.game.solve(HOST, budget) else {
            panic!("{name}")
        };
        assert!(!line.needs_luck && !line.needs_death, "{name}");
        assert_eq!(play.moves(HOST.0, &line.script).world.game.status(), Status::Won, "{name}");
    }
}

#[test]
fn the_levels_for_two_cannot_be_won_alone() {
    let levels = pack("zbieracz-duo");
    assert_eq!(levels.len(), 8);
    for (index, Shipped { name, mut text, .. }) in levels.into_iter().enumerate() {
        if index < 2 {
            // These are large. Their diamonds and sapphires hold nothing up, and only multiply the states.
            text = text.replace(";1", ";_").replace(";3", ";_");
        }
        let level = parse(text).unwrap();
        let budget = Budget { bytes: 256 << 20, go_on: &mut |_| true };
        let verdict = Play::new(Arc::new(level), Clock::Turns, 1).world.game.solve(HOST, budget);
        assert_eq!(verdict, Some(Verdict::Unwinnable), "{name}");
    }
}
