//! How good a puzzle a cave is. Ideas earn points, and length earns none.

use super::Demands;
use super::cave::{Cave, Piece, ROW, Spot};
use super::family::{Family, RUBY};
use super::graph::{Deeds, Edge, Graph, Lines};
use super::marks::{DEED, MORE_THAN_WALKING, Marks, PUSH, PUSH_FROM_UNDER, RISK};
use super::model::{GONE, Model};
use super::tidiness::untidiness;
use super::words::TRICKS;
use crate::zbieracz::Move;
use crate::zbieracz::puzzle::random_play::LEANING;

/// A player may have to stand back from a lit mine for this many turns. No other waiting is allowed.
const MOST_WAITS_FOR_A_FUSE: usize = 2;

const POINTS_FOR_DOUBT: i32 = 8;
/// Pushing from under a pile is the cheapest way to more deeds. If it cost nothing, five puzzles in
/// six would be about it. It is free only in the family that is built around it.
const COST_OF_THE_COMMON_TRICK: i32 = 150;
/// Caves with fewer states are quicker to judge, so more of them can be tried.
const STATES_FOR_A_POINT: u16 = 150;
/// The tries with random keys, for each side.
const RANDOM_TRIES: usize = 60;
/// With this much doubt random keys hardly ever win, so only the final inspection tries them.
const DOUBT_THAT_STOPS_RANDOM_KEYS: u32 = 20;

/// The least that is of interest. Judging stops as soon as a cave falls short of it.
#[derive(Clone, Copy)]
pub(super) struct Bar {
    pub deeds: u8,
    pub points: i32,
    pub most_states: u16,
}

impl Bar {
    pub(super) const LOWEST: Self = Self { deeds: 1, points: i32::MIN, most_states: u16::MAX };
}

/// A cave that can be won, with what the judge has found out.
#[derive(Clone)]
pub(super) struct Judged {
    pub cave: Cave,
    pub points: i32,
    /// The fewest deeds of any winning line.
    pub deeds: u8,
    pub states: u16,
    /// The marks that every winning line has.
    pub needed: Marks,
    pub shortest: Vec<Move>,
    /// Whether it has all that its difficulty and its family demand.
    pub is_enough: bool,
}

/// One run of pushes in a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Push {
    /// Where the stone or bomb was when the level began.
    pub thing: Spot,
    pub action: Move,
}

pub(super) struct Judge {
    family: &'static Family,
    demands: Demands,
    graph: Graph,
    /// Whether a cave must have a gem. Without one it has half as many states, so gems come last.
    pub wants_gem: bool,
    /// The work done so far, in states.
    pub effort: u64,
}

impl Judge {
    pub(super) fn new(family: &'static Family, demands: Demands) -> Self {
        Self { family, demands, graph: Graph::default(), wants_gem: false, effort: 0 }
    }

    /// `None` if the cave is too large to explore.
    fn explore(&mut self, cave: &Cave, most: u16) -> Option<Model> {
        let model = Model::new(cave)?;
        let most = most
            .min(self.demands.most_states << cave.count(RUBY).min(1 + usize::from(self.wants_gem)));
        let is_complete = self.graph.explore(&model, most);
        self.effort += 30 + self.graph.states.len() as u64;
        is_complete.then_some(model)
    }

    fn is_furnished(&self, cave: &Cave) -> bool {
        self.family.pieces.iter().all(|(piece, counts)| cave.count(*piece) >= *counts.start())
            && (!self.wants_gem || cave.count(RUBY) > 0)
    }

    pub(super) fn is_unwinnable(&mut self, cave: &Cave) -> bool {
        self.explore(cave, u16::MAX).is_some() && self.graph.shortest(Lines::All).is_none()
    }

    /// Whether a blast can ever reach the ruby in this cell.
    pub(super) fn can_be_blasted(&mut self, cave: &Cave, ruby: Spot) -> bool {
        self.explore(cave, u16::MAX)
            .is_none_or(|model| self.graph.states.iter().any(|it| model.is_blasted(it, ruby)))
    }

    /// Judges a cave, after moving its exit if some other cell is harder to get to. `None` if it is
    /// no puzzle, or is below the bar.
    pub(super) fn with_best_exit(&mut self, mut cave: Cave, bar: Bar) -> Option<Judged> {
        let model = self.is_furnished(&cave).then(|| self.explore(&cave, bar.most_states))??;
        let deeds = self.graph.deeds(Lines::All);
        let now = deeds.simplest.as_ref().map(|&(_, deeds)| deeds);
        match self.hardest_floor(&cave, &deeds) {
            Some((hardest, at)) if hardest >= bar.deeds && now.is_none_or(|now| hardest > now) => {
                cave = cave.without_any(Piece::EXIT);
                cave.pieces.push((Piece::EXIT, at));
                self.judge(cave.arranged()?, bar)
            }
            _ => self.weigh(cave, &model, deeds, bar),
        }
    }

    /// The free cell on the ground that takes the most deeds to get to, up to the number demanded.
    fn hardest_floor(&self, cave: &Cave, deeds: &Deeds) -> Option<(u8, Spot)> {
        let mut to_cell = [u8::MAX; 256];
        for (state, &deeds) in self.graph.states.iter().zip(&deeds.to_state) {
            to_cell[usize::from(state.at)] = deeds.min(to_cell[usize::from(state.at)]);
        }
        let cells = cave.spots().map(|at| (to_cell[usize::from(at)], at));
        cells
            .filter(|&(deeds, at)| {
                deeds <= *self.demands.deeds.end()
                    && cave.is_wall(at + ROW)
                    && cave.piece_in(at).is_none()
            })
            .max()
    }

    pub(super) fn judge(&mut self, cave: Cave, bar: Bar) -> Option<Judged> {
        let model = self.is_furnished(&cave).then(|| self.explore(&cave, bar.most_states))??;
        let deeds = self.graph.deeds(Lines::All);
        self.weigh(cave, &model, deeds, bar)
    }

    fn weigh(&mut self, cave: Cave, model: &Model, deeds: Deeds, bar: Bar) -> Option<Judged> {
        let (simplest, deeds) = deeds.simplest.filter(|&(_, deeds)| deeds >= bar.deeds)?;
        let shortest = self.graph.shortest(Lines::All)?;
        if simplest.iter().chain(&shortest).any(|edge| edge.marks & RISK > 0)
            || self.is_idle(&shortest)
        {
            return None;
        }
        let for_gems =
            if cave.count(RUBY) > 0 { self.points_for_gems(deeds, shortest.len())? } else { 0 };

        let states = self.graph.states.len() as u16;
        let needed = self.graph.needed_marks();
        let has_own_trick = needed & self.family.tricks > 0;
        let uses_own_trick = simplest.iter().any(|edge| edge.marks & self.family.tricks > 0);
        let uses_common_trick =
            simplest.iter().any(|edge| edge.marks & PUSH_FROM_UNDER & !self.family.tricks > 0);
        let tricks = TRICKS.iter().filter(|trick| needed & trick.mark > 0);
        let for_tricks: i32 = tricks.take(self.demands.tricks).map(|trick| trick.worth).sum();

        let (most_deeds, most_doubt) = (*self.demands.deeds.end(), *self.demands.doubt.end());
        let walking = shortest.len().saturating_sub(12 + 4 * usize::from(deeds.min(most_deeds)));
        let mut points = 60 * (i32::from(most_deeds) - i32::from(deeds.abs_diff(most_deeds)))
            + 100 * (i32::from(has_own_trick) + i32::from(uses_own_trick))
            + for_tricks
            + points_for_pushes(
                &cave,
                &pushes(model, simplest.iter().map(|edge| edge.action)),
                most_deeds,
            )
            + for_gems
            - COST_OF_THE_COMMON_TRICK * i32::from(uses_common_trick)
            - 3 * walking as i32
            - i32::from(states / STATES_FOR_A_POINT)
            - untidiness(&cave);
        if points + POINTS_FOR_DOUBT * (most_doubt as i32) < bar.points {
            return None;
        }

        let can_win = self.graph.winnable_states();
        let doubt = self.doubt(&simplest, &can_win);
        points += POINTS_FOR_DOUBT * doubt.min(most_doubt) as i32;
        if points < bar.points {
            return None;
        }

        let mut is_enough = has_own_trick
            && needed & MORE_THAN_WALKING > 0
            && self.demands.deeds.contains(&deeds)
            && doubt >= *self.demands.doubt.start();
        if is_enough && doubt < DOUBT_THAT_STOPS_RANDOM_KEYS {
            self.effort += 5 * RANDOM_TRIES as u64;
            is_enough = LEANING
                .iter()
                .all(|keys| !self.graph.is_won_at_random(&can_win, keys, RANDOM_TRIES));
        }
        if !(has_own_trick && self.special_piece_matters(&cave, deeds)) {
            (points, is_enough) = (points - 120, false);
        }
        let shortest = shortest.iter().map(|edge| edge.action).collect();
        (points >= bar.points).then_some(Judged {
            cave,
            points,
            deeds,
            states,
            needed,
            shortest,
            is_enough,
        })
    }

    fn special_piece_matters(&mut self, cave: &Cave, deeds: u8) -> bool {
        let Some(special) = self.family.special else { return true };
        self.explore(&cave.without_any(special), u16::MAX).is_some()
            && self.graph.deeds(Lines::All).simplest.is_none_or(|(_, without)| without < deeds)
    }

    /// Whether the line waits, or comes back to a place with nothing changed.
    fn is_idle(&self, line: &[Edge]) -> bool {
        let states: Vec<_> =
            line.iter().map(|edge| self.graph.states[usize::from(edge.from)]).collect();
        let is_repeat = |&turn: &usize| {
            let now = &states[turn];
            states[..turn].iter().any(|it| {
                it.at == now.at
                    && it.layout() == now.layout()
                    && it.has_lit_fuse() == now.has_lit_fuse()
                    && (it.troll == GONE) == (now.troll == GONE)
            })
        };
        let (for_a_fuse, other): (Vec<_>, Vec<_>) =
            (0..states.len()).filter(is_repeat).partition(|&turn| states[turn].has_lit_fuse());
        let waits = line.iter().filter(|edge| edge.action == Move::Wait).count();
        !other.is_empty() || for_a_fuse.len().max(waits) > MOST_WAITS_FOR_A_FUSE
    }

    /// Taking all gems should be a harder puzzle, not only a longer walk. `None` if it can't be
    /// done, or only by waiting.
    fn points_for_gems(&self, deeds: u8, turns: usize) -> Option<i32> {
        let line = self.graph.shortest(Lines::WithAllGems).filter(|line| !self.is_idle(line))?;
        let (_, with_gems) = self.graph.deeds(Lines::WithAllGems).simplest?;
        let for_deeds = [0, 45, 70, 90][usize::from(with_gems.saturating_sub(deeds).min(3))];
        let for_detour = match line.len() - turns {
            detour @ 1.. if self.wants_gem => 30 + 3 * detour.min(6) as i32,
            _ => 0,
        };
        Some(for_deeds + for_detour)
    }

    /// How unlikely he is to stay on a winning path, if at each stage of this line he picks one of
    /// the possible changes to the board at random. It is in quarters of a bit: 4 means one chance
    /// in two, and 8 one in four.
    fn doubt(&self, line: &[Edge], can_win: &[bool]) -> u32 {
        let layout = |state: usize| self.graph.states[state].layout();
        let mut stages: Vec<_> = line.iter().map(|edge| layout(edge.from.into())).collect();
        stages.dedup();
        let mut choices = vec![Vec::new(); stages.len()];
        for state in (0..can_win.len()).filter(|&state| can_win[state]) {
            let now = layout(state);
            let Some(stage) = stages.iter().position(|&it| it == now) else { continue };
            let edges =
                self.graph.edges_of(state).iter().filter(|edge| edge.marks & (DEED | RISK) == DEED);
            for choice in edges.filter_map(Edge::next).map(|next| (layout(next), can_win[next])) {
                if !choices[stage].contains(&choice) {
                    choices[stage].push(choice);
                }
            }
        }
        let doubt = |choices: &Vec<(_, bool)>| {
            let good = choices.iter().filter(|&&(_, can_win)| can_win).count();
            (choices.len().max(1).pow(4) / good.max(1).pow(4)).ilog2()
        };
        choices.iter().map(doubt).sum()
    }
}

/// The runs of pushes that these moves make.
pub(super) fn pushes(model: &Model, moves: impl Iterator<Item = Move>) -> Vec<Push> {
    let (mut state, mut pushes, mut last) = (model.first, Vec::new(), None);
    for action in moves {
        let mut play = model.play(state);
        play.turn(action);
        let ahead = if action == Move::Left { state.at - 1 } else { state.at + 1 };
        let slot = state.loose.iter().position(|&at| at == ahead && play.marks & PUSH > 0);
        let push = slot.map(|slot| Push { thing: model.first.loose[slot], action });
        pushes.extend(push.filter(|_| push != last));
        (state, last) = (play.state, push);
    }
    pushes
}

/// A push is less obvious if it goes away from the exit, turns a stone back, or returns to a stone
/// that he had left. One that only goes on with the last is no new idea.
fn points_for_pushes(cave: &Cave, pushes: &[Push], most_deeds: u8) -> i32 {
    let exit = cave.find(Piece::EXIT).unwrap_or_default();
    let (mut away, mut turned, mut returned, mut repeated) = (0, 0, 0, 0);
    for (index, push) in pushes.iter().enumerate() {
        let earlier = pushes[..index].iter().rposition(|it| it.thing == push.thing);
        away += i32::from(
            earlier.is_none() && (push.action == Move::Left) == (exit % ROW > push.thing % ROW),
        );
        let Some(earlier) = earlier else { continue };
        turned += i32::from(pushes[earlier].action != push.action);
        returned += i32::from(earlier + 1 < index);
        repeated += i32::from(earlier + 1 == index && pushes[earlier] == *push);
    }
    let most = i32::from(most_deeds) / 2;
    15 * away.min(2) + 20 * turned.min(most) + 20 * returned.min(most) - 35 * repeated
}
