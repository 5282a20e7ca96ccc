//! The game to be solved, and every way that a move in it can turn out.

use super::chart::Chart;
use super::facts::{self, Fact};
use super::reach::Reach;
use super::{Meter, Stopped};
use crate::board::Board;
use crate::zbieracz::cell::Cell;
use crate::zbieracz::collector::Presence;
use crate::zbieracz::gravity::Unsettled;
use crate::zbieracz::level::every_cell;
use crate::zbieracz::timers::Timers;
use crate::zbieracz::turn::Turn;
use crate::zbieracz::{Move, Zbieracz};
use crate::{Chance, Pos, Status};

pub(super) struct World {
    /// Where the search begins. It may be unsettled, so it is never cut down to facts.
    pub root: Zbieracz,
    /// The level as written with no trolls, to which facts are added.
    blank: Zbieracz,
    /// Nothing, if the budget can't hold it.
    chart: Option<Chart>,
}

/// What came of trying a move in every way that chance can fall.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tried {
    Refused,
    EveryWay,
    SomeWays,
}

impl World {
    pub(super) fn new(game: &Zbieracz, meter: &mut Meter) -> Result<Self, Stopped> {
        let mut root = game.clone();
        let size = game.board.size();
        let (mut chart, mut written) = (None, game.plan.board.clone());
        if Chart::fits(size, meter.budget.bytes) {
            let reach = Reach::of(game, meter)?;
            chart = Some(Chart::new(game, &reach, meter)?);
            written = without_idle_gems(&mut root, &reach);
        }

        let mut blank = Zbieracz::new(game.plan.clone(), game.clock);
        (blank.board, blank.unsettled) = (written, Unsettled::default());
        blank.collectors.clone_from(&game.collectors);
        blank.collectors[0].presence = Presence::Waiting;
        blank.collectors[0].teleports_used.clear();
        for troll in 0..game.plan.trolls.len() {
            blank.trolls.place(troll, None);
        }
        Ok(Self { root, blank, chart })
    }

    pub(super) fn game(&self, facts: &[Fact], lives: u32) -> Zbieracz {
        let mut game = self.blank.clone();
        game.collectors[0].lives = lives;
        facts::apply(facts, &mut game);
        game
    }

    /// How many whole games so much memory holds, if each turn changes all that it can.
    pub(super) fn games_in(&self, bytes: usize) -> usize {
        let parts = self.root.board.changes().len() + self.root.plan.longest_turn / 100;
        (bytes / (1024 + 64 * parts)).max(1)
    }

    /// Whether a changed cell is anything but a gem that was taken, revealed or spoilt.
    pub(super) fn is_more_than_a_gem(&self, at: Pos, cell: Cell) -> bool {
        cell.is_loose() || !self.blank.board.written(at).is_gem()
    }

    /// No line wins in fewer turns than this. Nothing, if none wins at all.
    pub(super) fn fewest_turns(&self, game: &Zbieracz, may_die: bool) -> Option<usize> {
        let Some(chart) = &self.chart else { return Some(1) };
        let collector = &game.collectors[0];
        let direct = chart.turns(game.origin(collector), collector.high_jump, collector.flies());
        let afresh = chart.turns(game.plan.start, false, false).filter(|_| may_die);
        direct.into_iter().chain(afresh.map(|turns| turns + 1)).min()
    }

    /// How many of the chart's obstacles are out of the way.
    pub(super) fn progress(&self, game: &Zbieracz) -> u8 {
        let obstacles = self.chart.iter().flat_map(|chart| &chart.obstacles);
        obstacles.filter(|&&at| !game.board.get(at).is_solid()).count() as u8
    }

    /// Plays a turn in at most so many ways, and hands over the game after each. In the first, no
    /// bomb explodes on landing.
    pub(super) fn play(
        &self,
        game: &Zbieracz,
        action: Move,
        most_ways: usize,
        meter: &mut Meter,
        mut then: impl FnMut(Zbieracz),
    ) -> Result<Tried, Stopped> {
        let mut tosses = Tosses::default();
        for _ in 0..most_ways {
            meter.turns += 1;
            meter.spend(20 + game.board.changes().len() + game.plan.longest_turn / 100)?;
            let mut after = game.clone();
            let mut turn = Turn::new(&mut after, &mut tosses, None);
            if turn.act(0, action).is_err() {
                return Ok(Tried::Refused);
            }
            if !turn.is_won() {
                turn.advance();
            }
            then(after);
            if !tosses.turn_to_next() {
                return Ok(Tried::EveryWay);
            }
        }
        Ok(Tried::SomeWays)
    }
}

/// Whether the turn that has just been played killed the collector.
pub(super) fn has_died(game: &Zbieracz) -> bool {
    game.status == Status::Lost || !game.collectors[0].is_on_board()
}

/// Removes the gems that no troll or loose thing can ever touch, since each would double the number
/// of states. Gives the level as written without them.
fn without_idle_gems(game: &mut Zbieracz, reach: &Reach) -> Board<Cell> {
    let size = game.board.size();
    let is_idle = |at| game.board.written(at).is_gem() && reach.is_untouched(at);
    let cells = every_cell(size).map(|at| match game.board.written(at) {
        _ if is_idle(at) => Cell::Plain,
        // Then a sapphire that has grown back is no change.
        Cell::Sapphire => Cell::RegrownSapphire,
        cell => cell,
    });
    let written = Board::new(size, cells.collect());

    let (mut board, mut timers) = (written.clone(), Timers::default());
    for (&at, &cell) in game.board.changes().iter().filter(|&(&at, _)| !is_idle(at)) {
        board.set(at, cell);
    }
    for (at, turn) in game.timers.regrowing().filter(|&(at, _)| !is_idle(at)) {
        timers.regrow_in(turn, at);
    }
    timers.fuses = std::mem::take(&mut game.timers.fuses);
    (game.board, game.timers) = (board, timers);
    written
}

/// A chance that goes through every sequence of results in turn, like an odometer.
#[derive(Default)]
struct Tosses {
    results: Vec<bool>,
    drawn: usize,
}

impl Tosses {
    fn turn_to_next(&mut self) -> bool {
        self.drawn = 0;
        while self.results.pop_if(|happened| *happened).is_some() {}
        self.results.last_mut().map(|happens| *happens = true).is_some()
    }
}

impl Chance for Tosses {
    fn happens(&mut self, _times: u32, _out_of: u32) -> bool {
        if self.drawn == self.results.len() {
            self.results.push(false);
        }
        self.drawn += 1;
        self.results[self.drawn - 1]
    }
}
