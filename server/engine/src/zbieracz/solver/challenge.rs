//! The game to be solved, and every way that a move in it can turn out.

use super::aim::Aim;
use super::distances::Distances;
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

pub(super) struct Challenge {
    /// Where the search begins. It may be unsettled, so it is never cut down to facts.
    pub root: Zbieracz,
    /// The level as written with no trolls, to which facts are added.
    blank: Zbieracz,
    /// `None` if it doesn't fit the memory budget.
    distances: Option<Distances>,
    aim: Aim,
    /// The cells whose gems must be taken, in reading order.
    wanted: Vec<Pos>,
}

/// Whether a move was made, and whether all of its outcomes were tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tried {
    Refused,
    EveryWay,
    SomeWays,
}

impl Challenge {
    pub(super) fn new(game: &Zbieracz, aim: Aim, meter: &mut Meter) -> Result<Self, Stopped> {
        let mut root = game.clone();
        let (size, wanted) = (game.board.size(), aim.wanted(game));
        let (mut distances, mut written) = (None, game.layout.board.clone());
        if Distances::fits(size, meter.budget.bytes) {
            let reach = Reach::of(game, meter)?;
            distances = Some(Distances::new(game, &reach, &wanted, meter)?);
            written = without_idle_gems(&mut root, &reach, &wanted);
        }

        let mut blank = Zbieracz::new(game.layout.clone(), game.clock);
        (blank.board, blank.unsettled) = (written, Unsettled::default());
        blank.collectors.clone_from(&game.collectors);
        blank.collectors[0].presence = Presence::Waiting;
        blank.collectors[0].teleports_used.clear();
        for troll in 0..game.layout.trolls.len() {
            blank.trolls.place(troll, None);
        }
        Ok(Self { root, blank, distances, aim, wanted })
    }

    pub(super) fn game(&self, facts: &[Fact], lives: u32) -> Zbieracz {
        let mut game = self.blank.clone();
        game.collectors[0].lives = lives;
        facts::apply(facts, &mut game);
        game
    }

    /// How many whole games fit in `bytes`, in the worst case.
    pub(super) fn games_in(&self, bytes: usize) -> usize {
        let parts = self.root.board.changes().len() + self.root.layout.max_turn_cost / 100;
        (bytes / (1024 + 64 * parts)).max(1)
    }

    /// Whether a changed cell is anything but an unwanted gem that was taken, revealed or spoilt.
    pub(super) fn is_more_than_a_gem(&self, at: Pos, cell: Cell) -> bool {
        cell.is_loose()
            || !self.blank.board.written(at).is_gem()
            || self.wanted.binary_search(&at).is_ok()
    }

    /// A lower bound on the turns needed to win. `None` if no line can win.
    pub(super) fn fewest_turns(&self, game: &Zbieracz, may_die: bool) -> Option<usize> {
        let Some(distances) = &self.distances else { return Some(1) };
        let collector = &game.collectors[0];
        let by_way_of = |gem| {
            let direct = distances.turns(
                game.origin(collector),
                collector.high_jump,
                collector.flies(),
                gem,
            );
            let afresh = distances.turns(game.layout.start, false, false, gem).filter(|_| may_die);
            direct.into_iter().chain(afresh.map(|turns| turns + 1)).min()
        };
        self.gems_left(game)
            .try_fold(by_way_of(None)?, |most, gem| Some(most.max(by_way_of(Some(gem))?)))
    }

    /// The index in `wanted` of each gem that is still on the board.
    fn gems_left(&self, game: &Zbieracz) -> impl Iterator<Item = usize> {
        (0..self.wanted.len()).filter(|&gem| game.board.get(self.wanted[gem]).is_diamond_or_ruby())
    }

    /// How many of the obstacles on the best-case route have been cleared, and wanted gems taken.
    pub(super) fn progress(&self, game: &Zbieracz) -> u8 {
        let obstacles = self.distances.iter().flat_map(|distances| &distances.obstacles);
        let cleared = obstacles.filter(|&&at| !game.board.get(at).is_solid()).count();
        (cleared + self.wanted.len() - self.gems_left(game).count()).try_into().unwrap_or(u8::MAX)
    }

    /// Plays a turn once for each outcome of chance, up to `most_ways` times, and passes each
    /// result to `then`. In the first outcome no bomb explodes on landing. A game in which the aim
    /// is missed counts as lost.
    pub(super) fn play(
        &self,
        game: &Zbieracz,
        action: Move,
        most_ways: usize,
        meter: &mut Meter,
        mut then: impl FnMut(Zbieracz),
    ) -> Result<Tried, Stopped> {
        let mut outcomes = EveryOutcome::default();
        for _ in 0..most_ways {
            meter.turns += 1;
            let parts = game.board.changes().len() + self.wanted.len();
            meter.spend(20 + parts + game.layout.max_turn_cost / 100)?;
            let (mut after, mut events) = (game.clone(), Vec::new());
            let watched = (self.aim != Aim::Exit).then_some(&mut events);
            let mut turn = Turn::new(&mut after, &mut outcomes, watched);
            if turn.act(0, action).is_err() {
                return Ok(Tried::Refused);
            }
            if !turn.is_won() {
                turn.advance();
            }
            let leaves_gems =
                after.status == Status::Won && self.gems_left(&after).next().is_some();
            if leaves_gems || self.aim.is_missed(game, &events) {
                after.status = Status::Lost;
            }
            then(after);
            if !outcomes.advance() {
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

/// Removes the unwanted gems that no troll or loose thing can ever touch, since each would double
/// the number of states. Returns the level's original board without them.
fn without_idle_gems(game: &mut Zbieracz, reach: &Reach, wanted: &[Pos]) -> Board<Cell> {
    let size = game.board.size();
    let is_idle = |at| {
        game.board.written(at).is_gem()
            && reach.is_untouched(at)
            && wanted.binary_search(&at).is_err()
    };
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
struct EveryOutcome {
    results: Vec<bool>,
    drawn: usize,
}

impl EveryOutcome {
    fn advance(&mut self) -> bool {
        self.drawn = 0;
        while self.results.pop_if(|happened| *happened).is_some() {}
        self.results.last_mut().map(|happens| *happens = true).is_some()
    }
}

impl Chance for EveryOutcome {
    fn happens(&mut self, _times: u32, _out_of: u32) -> bool {
        if self.drawn == self.results.len() {
            self.results.push(false);
        }
        self.drawn += 1;
        self.results[self.drawn - 1]
    }
}
