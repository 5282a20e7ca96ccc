//! Every state that a cave can get into, and the questions that the generator asks about them.

use super::marks::{ALL_GEMS, DEED, Marks, PUSH, RISK};
use super::model::{Fate, Model, State};
use crate::zbieracz::Move;
use crate::zbieracz::puzzle::random_play;
use indexmap::IndexSet;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use rustc_hash::FxBuildHasher;

/// Waiting is first, so that a line with a turn to spare shows it.
const MOVES: [Move; 6] =
    [Move::Wait, Move::Left, Move::Right, Move::Jump, Move::JumpLeft, Move::JumpRight];
/// Where a winning edge leads.
const WON: u16 = u16::MAX;
const NEVER: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: u16,
    to: u16,
    pub action: Move,
    pub marks: Marks,
}

impl Edge {
    /// The next state, unless the edge wins.
    pub(super) fn next(&self) -> Option<usize> {
        (self.to != WON).then_some(self.to.into())
    }
}

/// Which lines count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lines {
    /// Those with luck and deaths too.
    All,
    /// Those that take all gems with no risk.
    WithAllGems,
}

impl Lines {
    fn admit(self, edge: &Edge) -> bool {
        self == Self::All || edge.marks & RISK == 0 && (edge.to != WON || edge.marks & ALL_GEMS > 0)
    }
}

/// How few deeds lead to each state. Pushing on in one direction is one deed.
pub(super) struct Deeds {
    pub to_state: Vec<u8>,
    /// A winning line with the fewest deeds, and their number.
    pub simplest: Option<(Vec<Edge>, u8)>,
}

/// It is used again for each cave, so that its memory is allocated once.
#[derive(Default)]
pub(super) struct Graph {
    /// In the order of a breadth-first search.
    pub states: IndexSet<State, FxBuildHasher>,
    edges: Vec<Edge>,
    /// Where each state's edges begin.
    first_edges: Vec<u32>,
}

impl Graph {
    /// Returns whether all states were found, which means that there are no more than `most`.
    pub(super) fn explore(&mut self, model: &Model, most: u16) -> bool {
        self.states.clear();
        self.edges.clear();
        self.first_edges.clear();
        self.states.insert(model.first);
        let mut from = 0;
        while let Some(&state) = self.states.get_index(from.into()) {
            if self.states.len() > most.into() {
                return false;
            }
            self.first_edges.push(self.edges.len() as u32);
            let before = model.play(state);
            // For a flyer the three jumps are the same move.
            let last = MOVES.len() - if state.flies() { 2 } else { 0 };
            for &action in &MOVES[usize::from(!model.has_time)..last] {
                for bombs_explode in [false, true] {
                    let mut play = before.clone();
                    play.bombs_explode = bombs_explode;
                    let after = play.turn(action).then(|| play.state.sorted());
                    if let Some(after) = after.filter(|&after| after != state) {
                        let to = if play.fate == Fate::Won {
                            WON
                        } else {
                            self.states.insert_full(after).0 as u16
                        };
                        self.edges.push(Edge { from, to, action, marks: play.marks });
                    }
                    if !play.has_dropped_bomb {
                        break;
                    }
                }
            }
            from += 1;
        }
        self.first_edges.push(self.edges.len() as u32);
        true
    }

    pub(super) fn edges_of(&self, state: usize) -> &[Edge] {
        &self.edges[self.first_edges[state] as usize..self.first_edges[state + 1] as usize]
    }

    pub(super) fn shortest(&self, lines: Lines) -> Option<Vec<Edge>> {
        let (mut ways_in, mut queue, mut done) = (vec![None; self.states.len()], vec![0], 0);
        while let Some(&state) = queue.get(done) {
            for edge in self.edges_of(state).iter().filter(|edge| lines.admit(edge)) {
                let Some(next) = edge.next() else { return Some(line(&ways_in, edge)) };
                if next > 0 && ways_in[next].is_none() {
                    ways_in[next] = Some(edge);
                    queue.push(next);
                }
            }
            done += 1;
        }
        None
    }

    pub(super) fn deeds(&self, lines: Lines) -> Deeds {
        let (mut to_state, mut ways_in) =
            (vec![NEVER; self.states.len()], vec![None; self.states.len()]);
        let (mut win, mut to_win) = (None, NEVER);
        to_state[0] = 0;
        // The states after this many deeds, and those after one more.
        let (mut deeds, mut queues) = (0, [vec![0], Vec::new()]);
        while !queues[0].is_empty() && deeds < NEVER - 1 {
            let mut done = 0;
            while let Some(&state) = queues[0].get(done) {
                done += 1;
                let edges = if to_state[state] == deeds { self.edges_of(state) } else { &[] };
                for first in edges {
                    let more = u8::from(first.marks & DEED > 0);
                    let run = std::iter::successors(Some(first), |edge| self.next_push(edge));
                    for edge in run.take_while(|edge| lines.admit(edge)) {
                        match edge.next() {
                            None if deeds + more < to_win => {
                                (win, to_win) = (Some(edge), deeds + more)
                            }
                            Some(next) if deeds + more < to_state[next] => {
                                (to_state[next], ways_in[next]) = (deeds + more, Some(edge));
                                queues[usize::from(more)].push(next);
                            }
                            _ => {}
                        }
                    }
                }
            }
            (deeds, queues) = (deeds + 1, [std::mem::take(&mut queues[1]), Vec::new()]);
        }
        Deeds { to_state, simplest: win.map(|last| (line(&ways_in, last), to_win)) }
    }

    /// The edge that goes on with this one's push.
    fn next_push(&self, edge: &Edge) -> Option<&Edge> {
        let next = edge.next().filter(|_| edge.marks & (PUSH | RISK) == PUSH)?;
        self.edges_of(next).iter().find(|it| it.action == edge.action && it.marks & PUSH > 0)
    }

    /// The marks that every winning line has.
    pub(super) fn needed_marks(&self) -> Marks {
        let (mut needed, mut to_win) = (vec![Marks::MAX; self.states.len()], Marks::MAX);
        needed[0] = 0;
        let mut is_stale = vec![true; self.states.len()];
        while let Some(first) = is_stale.iter().position(|&it| it) {
            for state in first..self.states.len() {
                if !std::mem::take(&mut is_stale[state]) {
                    continue;
                }
                for edge in self.edges_of(state) {
                    let marks = needed[state] | edge.marks;
                    match edge.next() {
                        None => to_win &= marks,
                        Some(next) if needed[next] & !marks > 0 => {
                            (needed[next], is_stale[next]) = (needed[next] & marks, true);
                        }
                        Some(_) => {}
                    }
                }
            }
        }
        to_win
    }

    /// For each state, whether a line without risks wins from it.
    pub(super) fn winnable_states(&self) -> Vec<bool> {
        let (mut can_win, mut has_changed) = (vec![false; self.states.len()], true);
        while std::mem::take(&mut has_changed) {
            for state in (0..self.states.len()).rev() {
                let wins = |edge: &Edge| {
                    edge.marks & RISK == 0 && edge.next().is_none_or(|next| can_win[next])
                };
                if !can_win[state] && self.edges_of(state).iter().any(wins) {
                    (can_win[state], has_changed) = (true, true);
                }
            }
        }
        can_win
    }

    /// Whether any of these tries is won by random keys that lean to one side.
    pub(super) fn is_won_at_random(
        &self,
        can_win: &[bool],
        keys: &[Move; 10],
        tries: usize,
    ) -> bool {
        let mut fingers = Pcg32::seed_from_u64(0);
        let is_won = |_| {
            let mut state = 0;
            for _ in 0..random_play::MOVES {
                let action = keys[fingers.next_u32() as usize % keys.len()];
                match self.edges_of(state).iter().find(|edge| edge.action == action).map(Edge::next)
                {
                    Some(None) => return true,
                    Some(Some(next)) if !can_win[next] => return false,
                    Some(Some(next)) => state = next,
                    None => {}
                }
            }
            false
        };
        (0..tries).any(is_won)
    }
}

fn line(ways_in: &[Option<&Edge>], last: &Edge) -> Vec<Edge> {
    let backwards = std::iter::successors(Some(last), |edge| ways_in[usize::from(edge.from)]);
    let mut line: Vec<_> = backwards.copied().collect();
    line.reverse();
    line
}
