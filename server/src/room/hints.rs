//! Hints: the next move of a winning line. While the solver searches, only the moves of the player
//! who asked are held, and the room goes on with everything else. A game that has orders answers at
//! once, with the next move towards its goals.

use super::{Job, Room, stored::Input};
use crate::protocol::{AnyMove, Hint};
use plansza_engine::{Denied, Game, Order, PlayerId, Verdict, reason};
use serde::Serialize;
use std::collections::VecDeque;

pub(super) struct Hints<Move> {
    search: Search<Move>,
    /// Frames show the hint from its answer until the next move.
    is_shown: bool,
}

/// What the solver has said about the world as it is now.
enum Search<Move> {
    NotAsked,
    Running,
    /// The world has changed since the search began, so its result will be thrown away.
    Outdated,
    /// The line is kept while the player follows it, so that following hints never goes in circles.
    Winnable(VecDeque<Move>),
    Unwinnable,
    NothingFound,
}

impl<Move: PartialEq + Serialize> Hints<Move> {
    pub fn new() -> Self {
        Self { search: Search::NotAsked, is_shown: false }
    }

    pub fn shown(&self) -> Option<Hint> {
        match &self.search {
            _ if !self.is_shown => None,
            Search::Winnable(line) => Some(Hint::Winnable { next: AnyMove::new(line.front()?) }),
            _ => Some(Hint::Unwinnable),
        }
    }

    pub fn after_move<G: Game<Move = Move>>(&mut self, made: &Input<G>) {
        match (&mut self.search, made) {
            (Search::Winnable(line), Input::Move(_, action))
                if line.len() > 1 && line[0] == *action =>
            {
                line.pop_front();
                self.is_shown = false;
            }
            _ => self.forget(),
        }
    }

    pub fn forget(&mut self) {
        self.is_shown = false;
        self.search = match self.search {
            Search::Running | Search::Outdated => Search::Outdated,
            _ => Search::NotAsked,
        };
    }
}

impl<G: Game> Room<G> {
    /// It is `NotYet` until the solver has answered.
    pub(super) fn give_hint(&mut self, player: PlayerId) -> Result<(), Denied> {
        self.state.allow_hint()?;
        if let Some(order) = G::Order::for_hints() {
            let action = self.orders.pick_hint(self.state.game(), player, order);
            self.hints.search =
                action.map_or(Search::NothingFound, |it| Search::Winnable([it].into()));
        }
        match self.hints.search {
            Search::NotAsked => {
                self.hints.search = Search::Running;
                let (level, game) = (self.state.level().clone(), self.state.game().clone().into());
                self.effects.jobs.push(Job::Search { level, game, player });
                Err(Denied::NotYet)
            }
            Search::Running | Search::Outdated => Err(Denied::NotYet),
            Search::NothingFound => {
                self.hints.forget();
                Err(reason!("no-hint", "no hint could be found").into())
            }
            Search::Winnable(_) | Search::Unwinnable => {
                self.hints.is_shown = true;
                self.try_apply(&Input::Hint(player))
            }
        }
    }

    pub(super) fn end_search(&mut self, verdict: Option<Verdict<G::Move>>) {
        self.hints.search = match verdict {
            _ if matches!(self.hints.search, Search::Outdated) => Search::NotAsked,
            // A line that needs luck can go wrong at any move, so only its first move is kept.
            Some(Verdict::Winnable(line)) if line.needs_luck => {
                Search::Winnable(line.moves.into_iter().take(1).collect())
            }
            Some(Verdict::Winnable(line)) => Search::Winnable(line.moves.into()),
            Some(Verdict::Unwinnable) => Search::Unwinnable,
            Some(Verdict::Unknown) | None => Search::NothingFound,
        };
        self.retry_held_moves();
    }
}
