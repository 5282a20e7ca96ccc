//! The checks that every puzzle must pass, whether it was designed or generated.

use super::{LARGEST, fits, random_play};
use crate::board::Board;
use crate::zbieracz::cell::Cell;
use crate::zbieracz::level::{Layout, Level, every_cell};
use crate::zbieracz::solver::{self, Aim};
use crate::zbieracz::{Carry, Move, Zbieracz};
use crate::{
    Budget, Clock, Game, Level as _, LevelText, PlayerId, Pos, Problem, Solution, Verdict,
};
use std::{fmt, sync::Arc};

/// The bounds of each search. They are counted, so that every machine gives the same answer.
const MOST_STATES: usize = 1_000_000;
const MOST_BYTES: usize = 512 << 20;

/// Random keys must win fewer of a thousand tries than this.
const TOO_MANY_RANDOM_WINS: u32 = 20;

const REQUIRED_COMMENTS: [&str; 8] =
    ["title", "title-pl", "spoiler", "spoiler-pl", "theme", "best", "undo", "key"];

/// What the solver has found out about a puzzle.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Inspection {
    /// The solver's line, as `plansza run` reads it.
    pub line: Option<String>,
    /// Its line that takes every diamond and ruby.
    pub line_with_all_gems: Option<String>,
    /// Whether some line wins that pushes nothing, drops no stone and blows nothing up. A few
    /// puzzles of a pack may be like that, so it is not a flaw.
    pub can_be_walked: bool,
    /// How many of a thousand tries are won by 300 random keys that lean to one side.
    pub random_wins: u32,
    /// Empty for a sound puzzle.
    pub flaws: Vec<Flaw>,
}

/// Why a level is not a sound puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    TooLarge,
    /// One of the level's warnings.
    Warning(String),
    MissingComment(&'static str),
    /// A `# key:` or `# lure:` has a word that is not the cell of a piece.
    NotAPiece(String),
    UndoIsNotFree,
    Hidden(Pos),
    NoSureLine,
    NotProvenShortest,
    WrongBest {
        best: usize,
    },
    NoGems,
    NoSureLineWithAllGems,
    KeyIsNotNeeded,
    WonByRandomKeys,
    Clutter(Pos),
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => write!(f, "it is larger than {} x {}", LARGEST.width, LARGEST.height),
            Self::Warning(message) => write!(f, "{message}"),
            Self::MissingComment(key) => write!(f, "it has no \"# {key}:\""),
            Self::NotAPiece(word) => write!(f, "\"{word}\" is not the column and row of a piece"),
            Self::UndoIsNotFree => write!(f, "undo is not free"),
            Self::Hidden(at) => write!(f, "the cell at {at} hides something"),
            Self::NoSureLine => write!(f, "no line was found that needs no luck and no death"),
            Self::NotProvenShortest => write!(
                f,
                "its line is not proven the shortest; luck or a death may give a shorter one"
            ),
            Self::WrongBest { best } => write!(f, "its best is {best}"),
            Self::NoGems => write!(f, "it has no diamond or ruby"),
            Self::NoSureLineWithAllGems => {
                write!(f, "no line was found that takes all gems with no luck and no death")
            }
            Self::KeyIsNotNeeded => write!(f, "it is not proven unwinnable without its key"),
            Self::WonByRandomKeys => write!(f, "random keys win it too often"),
            Self::Clutter(at) => {
                write!(f, "the piece at {at} has no part, and is not named as a lure")
            }
        }
    }
}

impl Zbieracz {
    /// Holds a level file to the standard of the built-in puzzles. This may take seconds.
    pub fn inspect_puzzle(text: &LevelText) -> Result<Inspection, Vec<Problem>> {
        let level = Level::parse(text)?;
        let mut inspector = Inspector { text, level: &level, found: Inspection::default() };
        if fits(level.size()) {
            inspector.check_file();
            inspector.check_play();
        } else {
            inspector.found.flaws.push(Flaw::TooLarge);
        }
        Ok(inspector.found)
    }
}

struct Inspector<'a> {
    text: &'a LevelText,
    level: &'a Level,
    found: Inspection,
}

impl Inspector<'_> {
    fn check_file(&mut self) {
        let warnings = self.level.warnings().into_iter();
        self.found.flaws.extend(warnings.map(|it| Flaw::Warning(it.reason.to_string())));
        for key in REQUIRED_COMMENTS {
            self.require(self.comment(key).is_some(), Flaw::MissingComment(key));
        }
        self.require(self.comment("undo").is_none_or(|undo| undo == "free"), Flaw::UndoIsNotFree);

        let board = &self.level.layout.board;
        for at in every_cell(board.size()) {
            self.require(!matches!(board.written(at), Cell::Surprise(_)), Flaw::Hidden(at));
        }
        self.require(self.level.layout.gems > 0, Flaw::NoGems);
    }

    fn check_play(&mut self) {
        let game = self.game_without(&[]);
        let Some(line) = sure_line(&game, Aim::Exit) else {
            return self.found.flaws.push(Flaw::NoSureLine);
        };
        let best = line.moves.len();
        self.require(line.shortest, Flaw::NotProvenShortest);
        self.require(
            self.comment("best").is_none_or(|it| it.parse() == Ok(best)),
            Flaw::WrongBest { best },
        );

        let with_all_gems = sure_line(&game, Aim::AllGems);
        self.require(with_all_gems.is_some(), Flaw::NoSureLineWithAllGems);

        let key = self.named_pieces("key");
        if !key.is_empty() {
            let is_needed =
                can_be_won(&self.game_without(&key), Aim::Exit, usize::MAX) == Some(false);
            self.require(is_needed, Flaw::KeyIsNotNeeded);
        }

        let excused = [key, self.named_pieces("lure")].concat();
        for at in every_cell(self.level.size()) {
            if self.may_be_clutter(at) && !excused.contains(&at) {
                self.require(self.has_a_part(at, &line, with_all_gems.as_ref()), Flaw::Clutter(at));
            }
        }

        self.found.can_be_walked = can_be_won(&game, Aim::Walking, usize::MAX) != Some(false);
        self.found.random_wins = random_play::wins_in_a_thousand(&game);
        self.require(self.found.random_wins < TOO_MANY_RANDOM_WINS, Flaw::WonByRandomKeys);
        self.found.line = Some(line.script);
        self.found.line_with_all_gems = with_all_gems.map(|line| line.script);
    }

    /// A piece has a part if one of the lines fails without it, or if it stands in the way of a
    /// shorter one.
    fn has_a_part(
        &self,
        at: Pos,
        line: &Solution<Move>,
        with_all_gems: Option<&Solution<Move>>,
    ) -> bool {
        let game = self.game_without(&[at]);
        let lines =
            || [(Aim::Exit, line)].into_iter().chain(with_all_gems.map(|it| (Aim::AllGems, it)));
        lines().any(|(aim, line)| {
            !bounded(|budget| solver::surely_wins(&game, aim, &line.moves, budget))
        }) || lines().any(|(aim, line)| can_be_won(&game, aim, line.moves.len() - 1) == Some(true))
    }

    /// Walls are the ground, and every diamond and ruby counts for a medal.
    fn may_be_clutter(&self, at: Pos) -> bool {
        let cell = self.level.layout.board.written(at);
        self.is_piece(at) && !matches!(cell, Cell::BrickWall | Cell::Diamond | Cell::Ruby)
    }

    fn is_piece(&self, at: Pos) -> bool {
        let Layout { board, trolls, .. } = &*self.level.layout;
        !matches!(board.written(at), Cell::Plain | Cell::EternalWall | Cell::Exit)
            || trolls.iter().any(|troll| troll.at == at)
    }

    /// The cells in a comment such as `# key: 7,4 8,4`.
    fn named_pieces(&mut self, key: &str) -> Vec<Pos> {
        let mut pieces = Vec::new();
        for word in self.comment(key).unwrap_or_default().split_whitespace() {
            let at = word
                .split_once(',')
                .and_then(|(column, row)| Some(Pos::new(column.parse().ok()?, row.parse().ok()?)));
            match at.filter(|&at| self.level.size().contains(at) && self.is_piece(at)) {
                Some(at) => pieces.push(at),
                None => self.found.flaws.push(Flaw::NotAPiece(word.into())),
            }
        }
        pieces
    }

    /// The level's start with these pieces taken away. A brick wall is taken away by making it
    /// eternal.
    fn game_without(&self, pieces: &[Pos]) -> Zbieracz {
        let Layout { board, start, teleports, trolls, .. } = &*self.level.layout;
        let cells = every_cell(board.size()).map(|at| match board.written(at) {
            cell if !pieces.contains(&at) => cell,
            Cell::BrickWall => Cell::EternalWall,
            _ => Cell::Plain,
        });
        let mut teleports = teleports.clone();
        teleports.retain(|at, _| !pieces.contains(at));
        let trolls = trolls.iter().filter(|troll| !pieces.contains(&troll.at));
        let trolls: Vec<_> = trolls.map(|troll| (troll.at, troll.kind)).collect();
        let layout =
            Layout::new(Board::new(board.size(), cells.collect()), *start, teleports, &trolls);
        let mut game = Zbieracz::new(Arc::new(layout), Clock::Turns);
        game.join(PlayerId::HOST, Carry::default());
        game
    }

    fn comment(&self, key: &str) -> Option<String> {
        self.text
            .notes()
            .find(|note| note.key == key && !note.value.is_empty())
            .map(|note| note.value)
    }

    fn require(&mut self, holds: bool, flaw: Flaw) {
        self.found.flaws.extend((!holds).then_some(flaw));
    }
}

fn bounded<T>(search: impl FnOnce(Budget) -> T) -> T {
    search(Budget { bytes: MOST_BYTES, go_on: &mut |states| states < MOST_STATES })
}

fn sure_line(game: &Zbieracz, aim: Aim) -> Option<Solution<Move>> {
    match bounded(|budget| solver::solve(game, aim, budget)) {
        Verdict::Winnable(line) if !line.needs_luck && !line.needs_death => Some(line),
        _ => None,
    }
}

fn can_be_won(game: &Zbieracz, aim: Aim, turns: usize) -> Option<bool> {
    bounded(|budget| solver::can_be_won(game, aim, turns, usize::MAX, budget))
}
