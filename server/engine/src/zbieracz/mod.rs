//! Zbieracz: a collector among stones, bombs and trolls.
//!
//! Invariant: nothing here scans the board during a turn. When a cell is emptied, the cell above it
//! is marked for settling. Anything that happens in a later turn waits in a queue.

mod blast;
mod cell;
mod clues;
mod collector;
mod document;
mod event;
mod gravity;
mod level;
mod moves;
mod parse;
mod preview;
mod puzzle;
mod save;
mod solver;
#[cfg(test)]
mod tests;
mod timers;
mod trolls;
mod turn;
mod view;
mod warnings;
mod wire;

use crate::board::Board;
use crate::{
    Budget, Chance, Clock, Denied, Figure, Forecast, Game, PlayerId, Pos, Reason, Route, Sight,
    Status, Verdict, View, Walks, Wish, reason,
};
use cell::Cell;
use collector::{Carry, Collector, Presence};
use event::{Event, Mover};
use gravity::Unsettled;
use level::{Layout, Level};
pub use puzzle::{Flaw, Inspection};
use solver::Aim;
use std::{sync::Arc, time::Duration};
use timers::Timers;
use trolls::Trolls;
use turn::Turn;
use wire::Move;

/// A game of Zbieracz on one level.
#[derive(Clone, Debug)]
pub struct Zbieracz {
    layout: Arc<Layout>,
    clock: Clock,
    /// The version of the rules.
    rules: u32,
    /// How many turns are over.
    turn: u32,
    status: Status,
    board: Board<Cell>,
    /// In the order they joined.
    collectors: Vec<Collector>,
    /// How many diamonds and rubies have been taken.
    gems: u32,
    trolls: Trolls,
    timers: Timers,
    unsettled: Unsettled,
}

impl Zbieracz {
    fn new(layout: Arc<Layout>, clock: Clock) -> Self {
        Self {
            clock,
            rules: Self::RULES,
            turn: 0,
            status: Status::Playing,
            board: layout.board.clone(),
            collectors: Vec::new(),
            gems: 0,
            trolls: Trolls::new(&layout.trolls),
            timers: Timers::default(),
            unsettled: Unsettled::as_written(),
            layout,
        }
    }

    /// The player's index in `collectors`.
    fn index_of(&self, player: PlayerId) -> Option<usize> {
        self.collectors.iter().position(|collector| collector.player == player)
    }

    fn collector(&self, player: PlayerId) -> Option<&Collector> {
        self.index_of(player).map(|index| &self.collectors[index])
    }

    /// One player, turn by turn. Nothing happens between his moves, so he never needs to wait.
    fn is_solo(&self) -> bool {
        self.clock == Clock::Turns && self.collectors.len() == 1
    }

    fn make_those_away_wait(&mut self) {
        if self.is_solo() {
            return;
        }
        for index in 0..self.collectors.len() {
            let collector @ &Collector { at, away, .. } = &self.collectors[index];
            if away && collector.is_on_board() {
                let holds = self.rules >= 2 && self.is_under_loose_thing(at);
                self.collectors[index].presence =
                    if holds { Presence::Holding } else { Presence::Waiting };
                self.unsettled.mark_above(at);
            }
        }
    }

    fn is_under_loose_thing(&self, at: Pos) -> bool {
        self.neighbour(at, moves::UP, Cell::is_loose).is_some()
    }

    fn are_all_out(&self) -> bool {
        !self.collectors.is_empty() && self.collectors.iter().all(Collector::is_out)
    }

    /// The cell so many columns and rows from `at`, if it is on the board and passes the test.
    fn neighbour(
        &self,
        at: Pos,
        (columns, rows): (i16, i16),
        test: impl Fn(Cell) -> bool,
    ) -> Option<Pos> {
        self.board.size().offset(at, columns, rows).filter(|&to| test(self.board.get(to)))
    }

    fn has_collector(&self, at: Pos) -> bool {
        self.collectors.iter().any(|collector| collector.is_in(at))
    }

    /// Whether a loose thing can be put there.
    fn is_vacant(&self, at: Pos) -> bool {
        self.board.get(at) == Cell::Plain && !self.has_collector(at) && !self.trolls.any_in(at)
    }
}

impl crate::sealed::Sealed for Zbieracz {}

impl Game for Zbieracz {
    const NAME: &'static str = "zbieracz";
    const RULES: u32 = 2;
    const TICK: Duration = Duration::from_millis(250);
    const BLANK: u8 = b'_';
    const GUESTS_MAY_RESTART: bool = true;

    type Level = Level;
    type Move = Move;
    type Event = Event;
    type Carry = Carry;
    type You = wire::You;
    type Scene = wire::Scene;
    type Saved = save::Saved;
    type Order = crate::order::NoOrder;

    fn start(level: Arc<Level>, clock: Clock) -> Self {
        Self::new(level.layout.clone(), clock)
    }

    fn set_rules(&mut self, version: u32) {
        self.rules = version;
    }

    fn join(&mut self, player: PlayerId, carry: Carry) {
        if self.index_of(player).is_none() {
            self.collectors.reserve_exact(1);
            self.collectors.push(Collector::new(player, self.layout.start, carry));
            self.make_those_away_wait();
        }
    }

    fn leave(&mut self, player: PlayerId) {
        let Some(index) = self.index_of(player) else { return };
        self.unsettled.mark_above(self.collectors.remove(index).at);
        if self.status == Status::Playing && self.are_all_out() {
            self.status = Status::Lost;
        }
    }

    fn away(&mut self, player: PlayerId) {
        let Some(index) = self.index_of(player) else { return };
        self.collectors[index].away = true;
        self.make_those_away_wait();
    }

    fn back(&mut self, player: PlayerId) {
        let Some(index) = self.index_of(player) else { return };
        self.collectors[index].away = false;
    }

    fn act(
        &mut self,
        player: PlayerId,
        action: &Move,
        chance: &mut impl Chance,
        events: &mut Vec<Event>,
    ) -> Result<u32, Denied> {
        let index = self.index_of(player).filter(|&index| !self.collectors[index].is_out());
        let Some(index) = index.filter(|_| self.status == Status::Playing) else {
            return Err(reason!("out-of-game", "your game on this level is over").into());
        };
        let collector = &self.collectors[index];
        if collector.presence == Presence::Dead
            || self.clock == Clock::Realtime && collector.has_moved
        {
            return Err(Denied::NotYet);
        }
        Turn::new(self, chance, Some(events))
            .act(index, *action)
            .map_err(moves::Obstacle::reason)?;
        Ok(1)
    }

    fn advance(&mut self, turns: u32, chance: &mut impl Chance, events: &mut Vec<Event>) {
        for _ in 0..turns {
            if self.status != Status::Playing {
                break;
            }
            Turn::new(self, chance, Some(events)).advance();
        }
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn status(&self) -> Status {
        self.status
    }

    fn players(&self) -> Vec<PlayerId> {
        self.collectors.iter().map(|collector| collector.player).collect()
    }

    fn carry(&self, player: PlayerId) -> Option<Carry> {
        let collector = self.collector(player).filter(|collector| !collector.is_out())?;
        Some(Carry { score: collector.score, lives: collector.lives })
    }

    fn points(&self, player: PlayerId) -> Option<u32> {
        self.collector(player).map(|collector| collector.points)
    }

    fn has_all_gems(&self) -> bool {
        self.layout.gems > 0 && self.gems == self.layout.gems
    }

    fn is_heavy(&self) -> bool {
        // The cost is counted in cells visited. About 200,000 of them take a millisecond.
        self.layout.max_turn_cost + 100 * (self.board.changes().len() + self.timers.fuses.len())
            > 200_000
    }

    fn memory(&self) -> usize {
        // A changed cell may also be waiting to regrow.
        64 * (self.board.changes().len() + self.timers.fuses.len() + self.layout.trolls.len())
    }

    fn view(&self, player: PlayerId) -> View<Self> {
        view::of(self, player)
    }

    fn figure(&self, player: PlayerId) -> Option<Figure> {
        let collector = self.collector(player)?;
        let waiting = !collector.is_on_board() && !self.is_solo();
        Some(Figure { at: collector.drawn_at()?, waiting })
    }

    fn witness(event: &Event, player: PlayerId, sight: Sight) -> Option<Event> {
        event.witnessed(player, sight)
    }

    fn preview(&self, player: PlayerId, wish: &Wish<Move>) -> Route<Move> {
        preview::of(self, player, wish).unwrap_or(Route { path: Vec::new(), moves: Vec::new() })
    }

    fn forecast(&self, player: PlayerId) -> Forecast<Move> {
        preview::forecast(self, player).unwrap_or_default()
    }

    fn walks(&self, player: PlayerId) -> Walks<Move> {
        preview::walks(self, player).unwrap_or_default()
    }

    fn stops_run(&self, event: &Event, player: PlayerId) -> bool {
        matches!(
            event,
            Event::Death { who, .. } | Event::Teleport { who, .. }
                if *who == Mover::Collector { player }
        )
    }

    fn save(&self) -> save::Saved {
        save::Saved::of(self)
    }

    fn restore(level: Arc<Level>, clock: Clock, saved: save::Saved) -> Result<Self, Reason> {
        saved.restore(Self::start(level, clock))
    }

    fn words(script: &str) -> Result<Vec<&str>, Reason> {
        let letters = script.matches(|c: char| !c.is_whitespace());
        letters
            .map(|letter| match Move::from_letter(letter) {
                Some(_) => Ok(letter),
                None => Err(reason!(
                    "unknown-letter",
                    "\"{found}\" is not a move; the moves are l r u L R and .",
                    found = letter.escape_debug().to_string()
                )),
            })
            .collect()
    }

    fn read_word(&self, _player: PlayerId, word: &str) -> Option<Move> {
        Move::from_letter(word)
    }

    fn reveal(&self, player: PlayerId) -> serde_json::Value {
        view::revealed(self, player)
    }

    fn solve(&self, _player: PlayerId, budget: Budget) -> Option<Verdict<Move>> {
        Some(solver::solve(self, Aim::Exit, budget))
    }

    fn solve_with_all_gems(&self, _player: PlayerId, budget: Budget) -> Option<Verdict<Move>> {
        Some(solver::solve(self, Aim::AllGems, budget))
    }

    fn position(&self) -> Self::Saved {
        self.save().without_scores()
    }
}
