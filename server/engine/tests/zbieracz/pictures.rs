//! Boards as pictures: the file's symbols, with spaces between them.

use plansza_engine::{
    Clock, Denied, Dice, Game, Level, LevelText, PlayerId, Problem, Sight, World, Zbieracz, run,
};
use serde_json::{Value, json};
use std::{collections::BTreeSet, sync::Arc};

pub type Board = <Zbieracz as Game>::Level;
pub const HOST: PlayerId = PlayerId::HOST;

/// Each rule is `name: moves => end, pictures`. In the moves, `19.` is 19 waits. The end names what
/// differs from a score of 0, 3 lives and a game still going on. The first picture is the level,
/// and the others are all the boards that chance can leave. There `@` is the collector, and a digit
/// after `I` is the turns left on that mine.
macro_rules! rules {
    ($($name:ident: $moves:literal => $end:literal, $pictures:literal;)*) => {$(
        #[test]
        fn $name() {
            crate::pictures::check($moves, $end, $pictures);
        }
    )*};
}

pub fn check(moves: &str, end: &str, pictures: &str) {
    let rows: Vec<Vec<_>> = pictures.trim().lines().map(|line| line.split('|').collect()).collect();
    let picture = |index: usize| {
        let rows =
            rows.iter().map(|row| row[index].split_whitespace().collect::<Vec<_>>().join(" "));
        rows.collect::<Vec<_>>().join("\n")
    };
    let expected: BTreeSet<_> =
        (1..rows[0].len()).map(|index| (end.to_owned(), picture(index))).collect();
    let ends = (0..24).map(|seed| {
        run::<Zbieracz>(level(&picture(0)), &spelled(moves), seed).unwrap().reveal(HOST)
    });
    assert_eq!(ends.map(|end| (summary(&end), drawn(&end))).collect::<BTreeSet<_>>(), expected);
}

fn spelled(moves: &str) -> String {
    let waits = |word: &str| Some(".".repeat(word.strip_suffix('.')?.parse().ok()?));
    moves.split(' ').map(|word| waits(word).unwrap_or_else(|| word.into())).collect()
}

fn summary(end: &Value) -> String {
    let mut parts = vec![format!("turn {}", end["turn"])];
    parts.extend(end["status"].as_str().filter(|&status| status != "playing").map(String::from));
    parts.extend((end["score"] != 0).then(|| format!("score {}", end["score"])));
    parts.extend((end["lives"] != 3).then(|| format!("lives {}", end["lives"])));
    parts.join(", ")
}

fn drawn(end: &Value) -> String {
    let marks = |key: &str, at: &Value| -> String {
        let here =
            end[key].as_array().unwrap().iter().filter(|mark| json!([mark[0], mark[1]]) == *at);
        here.map(|mark| mark[2].to_string().replace('"', "")).collect()
    };
    let rows = end["board"].as_array().unwrap().iter().zip(1..).map(|(cells, row)| {
        let cells = cells.as_str().unwrap().split(';').zip(1..).map(|(symbol, column)| {
            let at = json!([column, row]);
            let inside = if end["at"] == at { "@" } else { "" }.to_owned() + &marks("trolls", &at);
            let symbol = if symbol == "_" && !inside.is_empty() { "" } else { symbol };
            inside + symbol + &marks("fuses", &at)
        });
        cells.collect::<Vec<_>>().join(" ")
    });
    rows.collect::<Vec<_>>().join("\n")
}

pub fn parse(file: impl AsRef<[u8]>) -> Result<Board, Vec<Problem>> {
    Board::parse(&LevelText::decode(file.as_ref()).map_err(|problem| vec![problem])?)
}

/// In a picture, a semicolon may stand for a line's end.
pub fn level(picture: &str) -> Arc<Board> {
    let rows: Vec<Vec<_>> =
        picture.trim().split(['\n', ';']).map(|row| row.split_whitespace().collect()).collect();
    let board: Vec<_> = rows.iter().map(|row| row.join(";")).collect();
    Arc::new(
        parse(format!("{}\n{}\n{}\n\"\"", rows[0].len(), rows.len(), board.join("\n"))).unwrap(),
    )
}

/// A picture of a board too large to draw.
pub fn painted(width: u16, height: u16, symbol: impl Fn(u16, u16) -> String) -> String {
    let row = |row| (1..=width).map(|column| symbol(column, row)).collect::<Vec<_>>().join(" ");
    (1..=height).map(row).collect::<Vec<_>>().join("\n")
}

/// A game under test. Players are numbered from 1.
pub struct Play {
    pub world: World<Zbieracz>,
}

impl Play {
    pub fn new(level: Arc<Board>, clock: Clock, players: u32) -> Self {
        let mut game = Zbieracz::start(level, clock);
        (1..=players).for_each(|player| game.join(PlayerId(player), Default::default()));
        Self { world: World::new(game, Dice::new(0), clock) }
    }

    pub fn alone(picture: &str) -> Self {
        Self::new(level(picture), Clock::Turns, 1)
    }

    /// Gives the events that the player is sent.
    pub fn act(&mut self, player: u32, letter: &str) -> Result<Value, Denied> {
        let (player, mut events) = (PlayerId(player), Vec::new());
        let before = self.world.game.view(player).window;
        let action = self.world.game.read_word(player, letter).unwrap();
        self.world.step(player, &action, &mut events)?;
        let sight = Sight { before, after: self.world.game.view(player).window };
        Ok(events
            .iter()
            .filter_map(|event| Zbieracz::witness(event, player, sight))
            .map(|event| json!(event))
            .collect())
    }

    /// None of the moves may be denied.
    pub fn moves(&mut self, player: u32, moves: &str) -> &mut Self {
        for letter in Zbieracz::words(&spelled(moves)).unwrap() {
            self.act(player, letter).unwrap();
        }
        self
    }

    pub fn tick(&mut self, turns: u32) -> &mut Self {
        (0..turns).for_each(|_| self.world.tick(&mut Vec::new()));
        self
    }

    pub fn view(&self, player: u32) -> Value {
        json!(self.world.game.view(PlayerId(player)))
    }

    pub fn you(&self, player: u32, key: &str) -> Value {
        self.view(player)["you"][key].clone()
    }

    pub fn row(&self, row: usize) -> String {
        self.world.game.reveal(HOST)["board"][row - 1].as_str().unwrap().replace(';', " ")
    }
}
