//! Finds a winning line, or proves that there is none, by playing the real rules.
//!
//! Invariant: states are told apart by all their facts and never by a hash alone, and none is
//! passed over unless another is as good or the chart shows that it can't win.

mod chart;
mod facts;
mod line;
mod novelty;
mod reach;
mod search;
#[cfg(test)]
mod tests;
mod world;

use super::{Move, Zbieracz};
use crate::{Budget, Solution, Status, Verdict};
use search::{Order, Outcome, Search};
use world::World;

/// Efforts, in turns played. They are counts, so that an answer doesn't depend on the machine.
const FIRST_TRY: usize = 150_000;
const SLICE: usize = 10_000;
const HOPE_OF_A_SURE_LINE: usize = 2_000_000;
const IMPROVEMENT: usize = 300_000;

/// What a line may rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Risks {
    luck: bool,
    death: bool,
}

impl Risks {
    const NONE: Self = Self { luck: false, death: false };
    const ALL: Self = Self { luck: true, death: true };
}

/// The caller wants no more searching.
struct Stopped;

/// Counts the work, and asks the caller whether to go on.
struct Meter<'a> {
    budget: Budget<'a>,
    turns: usize,
    states: usize,
    /// Since the caller was last asked, in facts or cells handled.
    unreported: usize,
    stopped: bool,
}

impl<'a> Meter<'a> {
    fn new(budget: Budget<'a>) -> Self {
        Self { budget, turns: 0, states: 0, unreported: 0, stopped: false }
    }

    fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        self.unreported += work;
        if !self.stopped && self.unreported > 10_000 {
            self.unreported = 0;
            self.stopped = !(self.budget.go_on)(self.states);
        }
        if self.stopped { Err(Stopped) } else { Ok(()) }
    }
}

struct Line {
    moves: Vec<Move>,
    risks: Risks,
}

pub(super) fn solve(game: &Zbieracz, budget: Budget) -> Verdict<Move> {
    match game.status {
        Status::Won => return winnable(Line { moves: Vec::new(), risks: Risks::NONE }, true),
        Status::Lost => return Verdict::Unwinnable,
        Status::Playing if !game.is_solitaire() => return Verdict::Unknown,
        Status::Playing if game.plan.exits.is_empty() => return Verdict::Unwinnable,
        Status::Playing => {}
    }
    let mut meter = Meter::new(budget);
    let Ok(world) = World::new(game, &mut meter) else { return Verdict::Unknown };
    let mut solver = Solver { world: &world, meter };

    let mut line = match solver.shortest(Risks::NONE, usize::MAX, FIRST_TRY) {
        Outcome::Found(moves) => Line { moves, risks: Risks::NONE },
        first_try => match solver.explore(first_try == Outcome::Paused) {
            Ok(line) => solver.improved(line),
            Err(verdict) => return verdict,
        },
    };
    let shortest = match solver.shortest(Risks::ALL, line.moves.len() - 1, IMPROVEMENT) {
        Outcome::Exhausted => true,
        Outcome::Found(moves) => {
            let shorter = solver.judged(moves);
            let is_as_safe =
                shorter.risks.luck <= line.risks.luck && shorter.risks.death <= line.risks.death;
            if is_as_safe {
                line = shorter;
            }
            is_as_safe
        }
        Outcome::Paused | Outcome::GaveUp => false,
    };
    winnable(line, shortest)
}

fn winnable(Line { moves, risks }: Line, shortest: bool) -> Verdict<Move> {
    let script = moves.iter().map(|action| action.letter()).collect();
    Verdict::Winnable(Solution {
        moves,
        script,
        shortest,
        needs_luck: risks.luck,
        needs_death: risks.death,
    })
}

struct Solver<'a, 'b> {
    world: &'a World,
    meter: Meter<'b>,
}

impl Solver<'_, '_> {
    fn shortest(&mut self, risks: Risks, most_turns: usize, effort: usize) -> Outcome {
        let order = Order::Shortest { most_turns };
        Search::new(self.world, risks, order, self.meter.budget.bytes).run(effort, &mut self.meter)
    }

    /// Looks for a sure line and for any line by turns, since either search may never end.
    fn explore(&mut self, may_be_sure: bool) -> Result<Line, Verdict<Move>> {
        let bytes = self.meter.budget.bytes;
        let share = if may_be_sure { bytes / 3 * 2 } else { 0 };
        let mut sure =
            may_be_sure.then(|| Search::new(self.world, Risks::NONE, Order::Novel, share));
        let mut any = Some(Search::new(self.world, Risks::ALL, Order::Novel, bytes - share));
        let (mut risky, mut deadline) = (None, usize::MAX);
        while (sure.is_some() || any.is_some()) && self.meter.turns < deadline {
            match sure.as_mut().map(|search| search.run(4 * SLICE, &mut self.meter)) {
                Some(Outcome::Found(moves)) => return Ok(Line { moves, risks: Risks::NONE }),
                Some(Outcome::Exhausted | Outcome::GaveUp) => sure = None,
                Some(Outcome::Paused) | None => {}
            }
            match any.as_mut().map(|search| search.run(SLICE, &mut self.meter)) {
                Some(Outcome::Found(moves)) => {
                    let line = self.judged(moves);
                    if line.risks == Risks::NONE {
                        return Ok(line);
                    }
                    (any, risky) = (None, Some(line));
                    deadline = self.meter.turns + HOPE_OF_A_SURE_LINE;
                }
                Some(Outcome::Exhausted) => return Err(Verdict::Unwinnable),
                Some(Outcome::GaveUp) => any = None,
                Some(Outcome::Paused) | None => {}
            }
        }
        risky.ok_or(Verdict::Unknown)
    }

    fn judged(&mut self, moves: Vec<Move>) -> Line {
        Line { risks: line::risks(self.world, &moves, &mut self.meter), moves }
    }

    /// With fewer risks or fewer turns, if a modest effort finds such a line.
    fn improved(&mut self, mut line: Line) -> Line {
        if line.risks == Risks::ALL {
            for risks in [Risks { luck: false, death: true }, Risks { luck: true, death: false }] {
                let mut search =
                    Search::new(self.world, risks, Order::Novel, self.meter.budget.bytes);
                if let Outcome::Found(moves) = search.run(IMPROVEMENT, &mut self.meter) {
                    line = self.judged(moves);
                    break;
                }
            }
        }
        if line.risks == Risks::NONE {
            line::trim(self.world, &mut line.moves, IMPROVEMENT, &mut self.meter);
        } else if let Outcome::Found(moves) =
            self.shortest(line.risks, line.moves.len() - 1, IMPROVEMENT)
        {
            line = self.judged(moves);
        }
        line
    }
}
