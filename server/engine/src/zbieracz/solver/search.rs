//! A best-first search that can be paused.
//!
//! If the search may rely on luck, each outcome of chance is a separate state. Otherwise a state is
//! the set of all games that the same moves can lead to.

use super::challenge::{Challenge, Tried, has_died};
use super::corridor::Corridor;
use super::facts::{self, Fact};
use super::novelty::Novelty;
use super::{Meter, Risks, Stopped};
use crate::Status;
use crate::zbieracz::{Move, Zbieracz};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::{cmp::Reverse, collections::BinaryHeap};

/// How many outcomes of one turn are tried, and how many games a state may hold.
const MAX_WAYS: usize = 256;
/// The memory used for each state besides its facts, including spare capacity.
const BYTES_PER_STATE: usize = 200;

#[derive(Clone, Copy)]
pub(super) enum Order {
    /// A*: the first line found is the shortest.
    Shortest { most_turns: usize },
    /// What is least like anything seen so far comes first.
    Novel,
    /// Like `Novel`, but it assumes that no bomb explodes on landing. That is far less work and
    /// misses no sure line, but a line that it finds may turn out to need luck.
    Guessing,
}

#[derive(PartialEq, Eq)]
pub(super) enum Outcome {
    Found(Vec<Move>),
    /// There is no such line.
    Exhausted,
    Paused,
    /// The budget ran out, or some turn had too many outcomes to try.
    GaveUp,
}

/// A way of getting to a state.
#[derive(Clone, Copy)]
struct Visit {
    state: u32,
    previous: u32,
    action: Move,
    turns: u32,
    lives: u32,
    is_expanded: bool,
}

/// A visit in a queue. The least comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    staleness: u16,
    progress: Reverse<u8>,
    /// A lower bound on the length of a line through this visit, and on the turns still to play.
    turns: (u32, u32),
    visit: u32,
}

pub(super) struct Search<'a> {
    challenge: &'a Challenge,
    risks: Risks,
    most_turns: usize,
    novelty: Option<Novelty>,
    /// The latest visit to each state. State 0 and visit 0 are the root, which has no facts.
    states: IndexMap<Box<[Fact]>, u32, FxBuildHasher>,
    visits: Vec<Visit>,
    /// One queue for each measure of staleness, used alternately. A* needs only the first.
    queues: [BinaryHeap<Reverse<Queued>>; 2],
    expansions: usize,
    is_guessing: bool,
    corridor: Option<Corridor>,
    scratch: Vec<Fact>,
    bytes_left: usize,
    skipped_some: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(challenge: &'a Challenge, risks: Risks, order: Order, bytes: usize) -> Self {
        let (most_turns, novelty) = match order {
            Order::Shortest { most_turns } => (most_turns, None),
            Order::Novel | Order::Guessing => (usize::MAX, Some(Novelty::within(bytes / 8))),
        };
        let root = Queued { staleness: 0, progress: Reverse(0), turns: (0, 0), visit: 0 };
        let lives = challenge.root.collectors[0].lives;
        let can_win = challenge
            .fewest_turns(&challenge.root, risks.death)
            .is_some_and(|turns| turns <= most_turns);
        Self {
            challenge,
            risks,
            most_turns,
            states: IndexMap::from_iter([(Box::default(), 0)]),
            visits: vec![Visit {
                state: 0,
                previous: 0,
                action: Move::Wait,
                turns: 0,
                lives,
                is_expanded: false,
            }],
            queues: [(); 2].map(|()| can_win.then_some(Reverse(root)).into_iter().collect()),
            expansions: 0,
            corridor: None,
            is_guessing: matches!(order, Order::Guessing),
            scratch: Vec::new(),
            bytes_left: bytes.saturating_sub(novelty.as_ref().map_or(0, Novelty::bytes)),
            novelty,
            skipped_some: false,
        }
    }

    /// Limits the search to a corridor, and assumes that no bomb explodes on landing.
    pub(super) fn along(self, corridor: Corridor) -> Self {
        Self { corridor: Some(corridor), is_guessing: true, ..self }
    }

    /// Searches until about `effort` more turns have been played.
    pub(super) fn run(&mut self, effort: usize, meter: &mut Meter) -> Outcome {
        let pause = meter.turns.saturating_add(effort);
        while meter.turns < pause {
            let Some(visit) = self.next() else {
                return if self.skipped_some { Outcome::GaveUp } else { Outcome::Exhausted };
            };
            match self.expand(visit, meter) {
                // One of the outcomes that were skipped might have won sooner.
                Ok(Some(_)) if self.skipped_some && self.risks.luck && self.novelty.is_none() => {
                    return Outcome::GaveUp;
                }
                Ok(Some(last)) => return Outcome::Found(self.line(visit, last)),
                Ok(None) if self.bytes_left > 0 => {}
                Ok(None) | Err(Stopped) => return Outcome::GaveUp,
            }
        }
        Outcome::Paused
    }

    fn next(&mut self) -> Option<u32> {
        self.expansions += 1;
        // Both hold every visit, so the search is over when either is empty.
        let queue = &mut self.queues[if self.novelty.is_some() { self.expansions % 2 } else { 0 }];
        let is_new =
            |visit: &u32| !std::mem::replace(&mut self.visits[*visit as usize].is_expanded, true);
        std::iter::from_fn(|| queue.pop()).map(|Reverse(queued)| queued.visit).find(is_new)
    }

    /// Tries every move, and returns one that wins, if any does.
    fn expand(&mut self, visit: u32, meter: &mut Meter) -> Result<Option<Move>, Stopped> {
        let (challenge, Visit { state, lives, .. }) = (self.challenge, self.visits[visit as usize]);
        let games: Vec<_> = match self.states.get_index(state as usize) {
            Some((state, _)) if visit > 0 => {
                facts::games(state).map(|facts| challenge.game(facts, lives)).collect()
            }
            _ => vec![challenge.root.clone()],
        };
        let most_ways = MAX_WAYS.min(challenge.games_in(self.bytes_left / games.len()));

        let mut results = Vec::new();
        'moves: for action in Move::ALL {
            results.clear();
            for game in &games {
                match challenge.play(game, action, most_ways, meter, |after| results.push(after))? {
                    Tried::Refused => continue 'moves,
                    Tried::EveryWay => {}
                    Tried::SomeWays if self.risks.luck => self.skipped_some = true,
                    Tried::SomeWays => {
                        self.skipped_some = true;
                        continue 'moves;
                    }
                }
            }
            if self.is_guessing && !results.iter().any(has_died) {
                results.truncate(1);
            }
            let together = if self.risks.luck { 1 } else { results.len() };
            for games in results.chunks(together) {
                if games.iter().all(|game| game.status == Status::Won) {
                    return Ok(Some(action));
                }
                meter.states += usize::from(self.consider(games, visit, action).is_some());
            }
        }
        Ok(None)
    }

    /// Queues a visit, unless it is hopeless or no better than an earlier one.
    fn consider(&mut self, games: &[Zbieracz], previous: u32, action: Move) -> Option<()> {
        let turns = self.visits[previous as usize].turns + 1;
        let (mut left, mut lives) = (0, u32::MAX);
        self.scratch.clear();
        for game in games.iter().filter(|game| game.status != Status::Won) {
            if game.status == Status::Lost || has_died(game) && !self.risks.death {
                return None;
            }
            left = left.max(self.challenge.fewest_turns(game, self.risks.death)?);
            lives = lives.min(game.collectors[0].lives);
            facts::of(game, &mut self.scratch);
        }
        if turns as usize + left > self.most_turns {
            return None;
        }
        if games.len() > 1 {
            let mut distinct: Vec<_> = facts::games(&self.scratch).collect();
            distinct.sort_unstable();
            distinct.dedup();
            if distinct.len() > MAX_WAYS {
                self.skipped_some = true;
                return None;
            }
            self.scratch = distinct.concat();
        }

        let visit = self.visits.len() as u32;
        let state = match self.states.get_full_mut(&self.scratch[..]) {
            Some((state, _, latest)) => {
                let earlier = self.visits[*latest as usize];
                let is_sooner = self.novelty.is_none() && turns < earlier.turns;
                (is_sooner || lives > earlier.lives).then(|| *latest = visit)?;
                state
            }
            None if self
                .corridor
                .as_mut()
                .is_some_and(|corridor| !corridor.admits(self.challenge, &self.scratch)) =>
            {
                return None;
            }
            None => self.states.insert_full(self.scratch[..].into(), visit).0,
        };
        self.bytes_left =
            self.bytes_left.saturating_sub(BYTES_PER_STATE + size_of_val(&self.scratch[..]));
        self.visits.push(Visit {
            state: state as u32,
            previous,
            action,
            turns,
            lives,
            is_expanded: false,
        });
        let turns = (turns + left as u32, left as u32);
        let Some(novelty) = &mut self.novelty else {
            self.queues[0].push(Reverse(Queued {
                staleness: 0,
                progress: Reverse(0),
                turns,
                visit,
            }));
            return Some(());
        };
        let progress = self.challenge.progress(&games[0]);
        for (queue, staleness) in
            self.queues.iter_mut().zip(novelty.staleness(self.challenge, &self.scratch, progress))
        {
            queue.push(Reverse(Queued { staleness, progress: Reverse(progress), turns, visit }));
        }
        Some(())
    }

    fn line(&self, mut visit: u32, last: Move) -> Vec<Move> {
        let mut moves = vec![last];
        while visit > 0 {
            let Visit { previous, action, .. } = self.visits[visit as usize];
            moves.push(action);
            visit = previous;
        }
        moves.reverse();
        moves
    }
}
