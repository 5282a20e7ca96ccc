//! Finds a winning line, or proves that there is none, by playing the real rules.
//!
//! Invariant: states are compared by all their facts, never by a hash alone. A state is skipped
//! only if another is at least as good, or if `Distances` shows that no exit can be reached from
//! it.

mod aim;
mod challenge;
mod corridor;
mod distances;
mod facts;
mod line;
mod novelty;
mod reach;
mod search;
#[cfg(test)]
mod tests;

use super::{Move, Zbieracz, puzzle};
use crate::{Budget, Solution, Status, Verdict};
pub(super) use aim::Aim;
use challenge::Challenge;
use corridor::Corridor;
use search::{Order, Outcome, Search};

/// The effort of each search, in turns played. Counting turns instead of time gives the same answer
/// on every machine.
const FIRST_TRY: usize = 150_000;
const QUICK_CHECK: usize = 500;
const SLICE: usize = 10_000;
const SEARCH_FOR_A_SURE_LINE: usize = 2_000_000;
const STRAIGHTENING: usize = 600_000;
const IMPROVEMENT: usize = 200_000;
/// The effort of proving a line the shortest on a board no larger than a puzzle's, where that
/// nearly always succeeds.
const PROOF_ON_A_SMALL_BOARD: usize = 3_000_000;

/// What a line may rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Risks {
    luck: bool,
    death: bool,
}

impl Risks {
    const NONE: Self = Self { luck: false, death: false };
    const ALL: Self = Self { luck: true, death: true };

    fn are_within(self, other: Self) -> bool {
        self.luck <= other.luck && self.death <= other.death
    }
}

/// The caller wants no more searching.
struct Stopped;

/// Counts the work, and asks the caller whether to go on.
struct Meter<'a> {
    budget: Budget<'a>,
    turns: usize,
    states: usize,
    /// The facts or cells handled since the caller was last asked.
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

pub(super) fn solve(game: &Zbieracz, aim: Aim, budget: Budget) -> Verdict<Move> {
    match game.status {
        Status::Won => return winnable(Line { moves: Vec::new(), risks: Risks::NONE }, true),
        Status::Lost => return Verdict::Unwinnable,
        Status::Playing if !game.is_solo() => return Verdict::Unknown,
        Status::Playing if game.layout.exits.is_empty() => return Verdict::Unwinnable,
        Status::Playing => {}
    }
    let mut meter = Meter::new(budget);
    let Ok(challenge) = Challenge::new(game, aim, &mut meter) else { return Verdict::Unknown };
    let mut solver = Solver { challenge: &challenge, meter };

    // Keep a short line with risks as a fallback, in case the search for a sure one runs out of
    // time.
    let quick = match solver.shortest(Risks::ALL, usize::MAX, SLICE) {
        Outcome::Found(moves) => solver.with_risks(moves),
        Outcome::Exhausted => return Verdict::Unwinnable,
        Outcome::Paused | Outcome::GaveUp => None,
    };
    let fewest_turns = quick.as_ref().map(|line| line.moves.len());
    let line = match quick {
        Some(line) if line.risks == Risks::NONE => line,
        risky => match solver.shortest(Risks::NONE, usize::MAX, FIRST_TRY) {
            Outcome::Found(moves) => Line { moves, risks: Risks::NONE },
            first_try => match solver.explore(first_try != Outcome::Exhausted, risky) {
                Ok(line) => solver.improved(line),
                Err(verdict) => return verdict,
            },
        },
    };
    if let Some(fewest_turns) = fewest_turns {
        let shortest = line.moves.len() == fewest_turns;
        return winnable(line, shortest);
    }
    let effort = if puzzle::fits(game.board.size()) { PROOF_ON_A_SMALL_BOARD } else { IMPROVEMENT };
    match solver.shortest(Risks::ALL, line.moves.len() - 1, effort) {
        Outcome::Exhausted => winnable(line, true),
        Outcome::Found(moves) => match solver.with_risks(moves) {
            Some(shortest) if shortest.risks.are_within(line.risks) => winnable(shortest, true),
            _ => winnable(line, false),
        },
        Outcome::Paused | Outcome::GaveUp => winnable(line, false),
    }
}

/// Whether a very short search proves that no line wins in this many turns. It runs whenever a level
/// is checked, so its cost is close to that of reading the file.
pub(super) fn clearly_needs_more_than(game: &Zbieracz, turns: u32) -> bool {
    let mut reports_left = 20;
    let mut go_on = |_| {
        reports_left -= 1;
        reports_left > 0
    };
    let budget = Budget { bytes: 16 << 20, go_on: &mut go_on };
    can_be_won(game, Aim::Exit, turns as usize, QUICK_CHECK, budget) == Some(false)
}

/// Whether any line wins in this many turns, with luck and deaths allowed. `None` if the effort or
/// the budget runs out first.
pub(super) fn can_be_won(
    game: &Zbieracz,
    aim: Aim,
    turns: usize,
    effort: usize,
    budget: Budget,
) -> Option<bool> {
    let mut meter = Meter::new(budget);
    let challenge = Challenge::new(game, aim, &mut meter).ok()?;
    match (Solver { challenge: &challenge, meter }).shortest(Risks::ALL, turns, effort) {
        Outcome::Found(_) => Some(true),
        Outcome::Exhausted => Some(false),
        Outcome::Paused | Outcome::GaveUp => None,
    }
}

/// Whether these moves win with no death, however the bombs land.
pub(super) fn surely_wins(game: &Zbieracz, aim: Aim, moves: &[Move], budget: Budget) -> bool {
    let mut meter = Meter::new(budget);
    let risks =
        Challenge::new(game, aim, &mut meter).and_then(|it| line::risks(&it, moves, &mut meter));
    matches!(risks, Ok(Risks::NONE))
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
    challenge: &'a Challenge,
    meter: Meter<'b>,
}

impl Solver<'_, '_> {
    fn shortest(&mut self, risks: Risks, most_turns: usize, effort: usize) -> Outcome {
        let order = Order::Shortest { most_turns };
        Search::new(self.challenge, risks, order, self.meter.budget.bytes)
            .run(effort, &mut self.meter)
    }

    /// Alternates between a search for a sure line and one for any line, since either may never
    /// end.
    fn explore(
        &mut self,
        may_be_sure: bool,
        mut risky: Option<Line>,
    ) -> Result<Line, Verdict<Move>> {
        let (challenge, bytes) = (self.challenge, self.meter.budget.bytes);
        let share = if may_be_sure { bytes / 3 * 2 } else { 0 };
        let mut sure =
            may_be_sure.then(|| Search::new(challenge, Risks::NONE, Order::Guessing, share));
        let mut any = risky
            .is_none()
            .then(|| Search::new(challenge, Risks::ALL, Order::Novel, bytes - share));
        let mut deadline =
            if risky.is_some() { self.meter.turns + SEARCH_FOR_A_SURE_LINE } else { usize::MAX };
        while (sure.is_some() || any.is_some()) && self.meter.turns < deadline {
            let found = match sure.as_mut().map(|search| search.run(4 * SLICE, &mut self.meter)) {
                Some(Outcome::Found(moves)) => {
                    // In case the guess was wrong.
                    sure = Some(Search::new(challenge, Risks::NONE, Order::Novel, share));
                    moves
                }
                Some(Outcome::Exhausted | Outcome::GaveUp) => {
                    sure = None;
                    continue;
                }
                Some(Outcome::Paused) | None => {
                    match any.as_mut().map(|search| search.run(SLICE, &mut self.meter)) {
                        Some(Outcome::Found(moves)) => moves,
                        Some(Outcome::Exhausted) => return Err(Verdict::Unwinnable),
                        Some(Outcome::GaveUp) => {
                            any = None;
                            continue;
                        }
                        Some(Outcome::Paused) | None => continue,
                    }
                }
            };
            let Some(line) = self.with_risks(found) else { break };
            if line.risks == Risks::NONE {
                return Ok(line);
            }
            (any, risky) = (None, risky.or(Some(line)));
            deadline = deadline.min(self.meter.turns + SEARCH_FOR_A_SURE_LINE);
        }
        risky.ok_or(Verdict::Unknown)
    }

    /// Works out what a line relies on. `None` if the budget runs out first.
    fn with_risks(&mut self, moves: Vec<Move>) -> Option<Line> {
        Some(Line { risks: line::risks(self.challenge, &moves, &mut self.meter).ok()?, moves })
    }

    /// A shorter line that stays close to this one, if there is any.
    fn straightened(&mut self, moves: &[Move]) -> Option<Line> {
        let corridor = Corridor::around(self.challenge, moves, &mut self.meter).ok()?;
        let order = Order::Shortest { most_turns: moves.len() - 1 };
        let search = Search::new(self.challenge, Risks::NONE, order, self.meter.budget.bytes);
        match search.along(corridor).run(STRAIGHTENING, &mut self.meter) {
            Outcome::Found(moves) => self.with_risks(moves),
            _ => None,
        }
    }

    /// A line with fewer risks or turns if a short search finds one, and otherwise the same line.
    fn improved(&mut self, mut line: Line) -> Line {
        if line.risks == Risks::ALL {
            for risks in [Risks { luck: false, death: true }, Risks { luck: true, death: false }] {
                let mut search =
                    Search::new(self.challenge, risks, Order::Novel, self.meter.budget.bytes);
                if let Outcome::Found(moves) = search.run(IMPROVEMENT, &mut self.meter) {
                    line = self.with_risks(moves).unwrap_or(line);
                    break;
                }
            }
        }
        if line.risks == Risks::NONE {
            line = self
                .straightened(&line.moves)
                .filter(|shorter| shorter.risks == Risks::NONE)
                .unwrap_or(line);
        } else if let Outcome::Found(moves) =
            self.shortest(line.risks, line.moves.len() - 1, IMPROVEMENT)
        {
            line = self.with_risks(moves).unwrap_or(line);
        }
        line
    }
}
