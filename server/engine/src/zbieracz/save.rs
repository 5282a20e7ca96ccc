//! All that differs from the level as written, and the checks on reading it back.

use super::Zbieracz;
use super::cell::Cell;
use super::collector::{Collector, FLIGHT_TURNS, Presence};
use super::level::cell_at;
use super::moves::MAX_TELEPORTS;
use super::timers::FUSE_TURNS;
use super::trolls::Trolls;
use super::wire::Side;
use crate::{Clock, Pos, Reason, Size, Status, reason};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A bound on what a save may hold. A room has far fewer seats.
const MAX_COLLECTORS: usize = 64;

/// Its JSON is a stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    turn: u32,
    status: Status,
    collectors: Vec<Collector>,
    /// The first release did not count them, so its games count from where they are loaded.
    #[serde(default, skip_serializing_if = "is_zero")]
    gems: u32,
    /// In the order of the level file, with `null` for the dead.
    trolls: Vec<Option<SavedTroll>>,
    cells: Vec<Run<Cell>>,
    /// The turn in which each armed mine explodes.
    fuses: Vec<Run<u32>>,
    /// The turn in which each cell regrows, or 0 if it is only waiting for room.
    regrowth: Vec<Run<u32>>,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedTroll {
    at: Pos,
    facing: Side,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    teleports_used: Vec<Pos>,
}

/// Consecutive cells that have the same value: the first cell, the count, and the value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Run<T>(Pos, u32, T);

fn pack<T: Copy + Eq>(size: Size, cells: &BTreeMap<Pos, T>) -> Vec<Run<T>> {
    let mut runs: Vec<Run<T>> = Vec::new();
    for (&at, &value) in cells {
        match runs.last_mut() {
            Some(Run(first, count, same))
                if *same == value && size.index(*first) + *count as usize == size.index(at) =>
            {
                *count += 1;
            }
            _ => runs.push(Run(at, 1, value)),
        }
    }
    runs
}

/// Runs must be in order and on the board, so there are never more cells than it has.
fn unpack<T: Copy>(size: Size, runs: &[Run<T>]) -> Result<BTreeMap<Pos, T>, Reason> {
    let width = usize::from(size.width);
    let (mut cells, mut free) = (Vec::new(), 0);
    for &Run(first, count, value) in runs {
        let rest =
            size.contains(first).then(|| size.index(first)..width * usize::from(size.height));
        let Some(rest) = rest.filter(|rest| rest.start >= free && count as usize <= rest.len())
        else {
            return Err(impossible_cell(first));
        };
        free = rest.start + count as usize;

        cells.extend((rest.start..free).map(|index| (cell_at(size, index), value)));
    }
    Ok(cells.into_iter().collect())
}

impl Saved {
    pub(super) fn of(game: &Zbieracz) -> Self {
        let size = game.board.size();
        let mut trolls = vec![None; game.layout.trolls.len()];
        for (index, at, troll) in game.trolls.living() {
            let teleports_used = troll.teleports_used.clone();
            trolls[index] = Some(SavedTroll { at, facing: troll.facing, teleports_used });
        }
        Self {
            turn: game.turn,
            status: game.status,
            collectors: game.collectors.clone(),
            gems: game.gems,
            trolls,
            cells: pack(size, game.board.changes()),
            fuses: pack(size, &game.timers.fuses),
            regrowth: pack(size, &game.timers.regrowing().collect()),
        }
    }

    pub(super) fn without_scores(mut self) -> Self {
        self.gems = 0;
        for collector in &mut self.collectors {
            (collector.score, collector.points) = (0, 0);
        }
        self
    }

    /// Applies the saved state to a game that has just started.
    pub(super) fn restore(self, mut game: Zbieracz) -> Result<Zbieracz, Reason> {
        let size = game.board.size();
        (game.turn, game.status) = (self.turn, self.status);
        game.gems = self.gems.min(game.layout.gems);
        game.restore_cells(unpack(size, &self.cells)?, unpack(size, &self.regrowth)?)?;
        game.restore_fuses(unpack(size, &self.fuses)?)?;
        game.restore_trolls(self.trolls)?;
        game.restore_collectors(self.collectors)?;
        let fits = match game.status {
            Status::Playing => !game.are_all_out(),
            Status::Won => !game.layout.exits.is_empty() && game.turn > 0,
            Status::Lost => game.turn > 0,
        };
        if !fits {
            return Err(reason!(
                "saved-status-impossible",
                "the saved game can't have this status"
            ));
        }
        Ok(game)
    }
}

impl Zbieracz {
    /// Whether a timer of this duration, started by now, can end in `turn`.
    fn can_be_due(&self, turn: u32, duration: u32) -> bool {
        turn <= self.turn.saturating_add(1).saturating_add(duration)
    }

    fn restore_cells(
        &mut self,
        cells: BTreeMap<Pos, Cell>,
        regrowth: BTreeMap<Pos, u32>,
    ) -> Result<(), Reason> {
        for (at, cell) in cells {
            let written = self.board.written(at);
            let is_possible = if cell == Cell::Plain || cell.is_loose() {
                let lasts = written.blasted() == written && written != Cell::Plain;
                !lasts && (written.regrows_after().is_none() || regrowth.contains_key(&at))
            } else {
                let blasted = written.blasted();
                [written.content(), blasted].contains(&cell) || written.regrown() == Some(cell)
            };
            if !is_possible {
                return Err(impossible_cell(at));
            }
            self.board.set(at, cell);
            if cell.is_loose() {
                self.unsettled.mark(at);
            } else {
                self.unsettled.mark_above(at);
            }
        }
        for (at, turn) in regrowth {
            let cell = self.board.get(at);
            let duration = self.board.written(at).regrown().and_then(Cell::regrows_after);
            if !duration.is_some_and(|duration| self.can_be_due(turn, duration))
                || cell != Cell::Plain && !cell.is_loose()
            {
                return Err(impossible_timer(at));
            }
            self.timers.regrow_in(turn, at);
        }
        Ok(())
    }

    fn restore_fuses(&mut self, fuses: BTreeMap<Pos, u32>) -> Result<(), Reason> {
        for (&at, &turn) in &fuses {
            if self.board.get(at) != Cell::Mine
                || turn < self.turn
                || !self.can_be_due(turn, FUSE_TURNS)
            {
                return Err(impossible_timer(at));
            }
        }
        self.timers.fuses = fuses;
        Ok(())
    }

    fn restore_trolls(&mut self, saved: Vec<Option<SavedTroll>>) -> Result<(), Reason> {
        let impossible =
            || reason!("saved-trolls-impossible", "the saved trolls don't fit the level");
        if saved.len() != self.layout.trolls.len() {
            return Err(impossible());
        }
        let mut trolls = Trolls::new(&self.layout.trolls);
        for (index, (saved, start)) in saved.into_iter().zip(&self.layout.trolls).enumerate() {
            trolls.place(index, saved.as_ref().map(|troll| troll.at));
            let Some(SavedTroll { at, facing, teleports_used }) = saved else { continue };
            let is_possible = self.board.size().contains(at)
                && self.board.get(at).is_open_to_trolls()
                && (start.walks() || at == start.at)
                && self.can_have_used(&teleports_used);
            if !is_possible {
                return Err(impossible());
            }
            let troll = trolls.get_mut(index);
            (troll.facing, troll.teleports_used) = (facing, teleports_used);
            self.unsettled.mark(at);
        }
        self.trolls = trolls;
        Ok(())
    }

    fn restore_collectors(&mut self, collectors: Vec<Collector>) -> Result<(), Reason> {
        let mut players = BTreeSet::new();
        for collector in &collectors {
            let is_new = players.insert(collector.player) && players.len() <= MAX_COLLECTORS;
            if !is_new || !self.is_possible_collector(collector) {
                return Err(reason!(
                    "saved-collector-impossible",
                    "the saved state of player {player} is impossible",
                    player = collector.player.0
                ));
            }
        }
        self.collectors = collectors;
        Ok(())
    }

    fn is_possible_collector(&self, collector: &Collector) -> bool {
        self.board.size().contains(collector.at)
            && collector.points <= collector.score
            && collector
                .flies_until
                .is_none_or(|turn| turn >= self.turn && self.can_be_due(turn, FLIGHT_TURNS))
            && self.can_have_used(&collector.teleports_used)
            && match collector.presence {
                Presence::OnBoard => !self.board.get(collector.at).is_solid(),
                Presence::Waiting => true,
                Presence::Holding => self.is_under_loose_thing(collector.at),
                // Turn by turn, he can't move while dead, so no turn would pass to respawn him.
                Presence::Dead => self.clock == Clock::Realtime,
                Presence::Out => collector.lives == 0,
            }
    }

    fn can_have_used(&self, teleports: &[Pos]) -> bool {
        teleports.len() <= MAX_TELEPORTS
            && teleports.iter().all(|at| self.layout.teleports.contains_key(at))
    }
}

fn impossible_cell(at: Pos) -> Reason {
    reason!(
        "saved-cell-impossible",
        "the saved cell at {column},{row} doesn't fit the level",
        column = at.column,
        row = at.row
    )
}

fn impossible_timer(at: Pos) -> Reason {
    reason!(
        "saved-timer-impossible",
        "the saved timer at {column},{row} doesn't fit the level",
        column = at.column,
        row = at.row
    )
}
