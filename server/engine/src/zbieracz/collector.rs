//! A player's figure, and what he owns.

use super::event::Mover;
use crate::{PlayerId, Pos};
use serde::{Deserialize, Serialize};

pub(super) const FLIGHT_TURNS: u32 = 20;

/// What a player takes along to the next level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carry {
    pub(super) score: u32,
    pub(super) lives: u32,
}

impl Default for Carry {
    fn default() -> Self {
        Self { score: 0, lives: 3 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Presence {
    OnBoard,
    /// He has just appeared or been away. The rules ignore him until he moves.
    Waiting,
    /// Waiting, but he still holds up the loose thing that was on his head when he went away.
    /// Since version 2 of the rules.
    Holding,
    /// He died in this turn, and respawns at its end.
    Dead,
    Out,
}

/// Its JSON is part of a save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Collector {
    pub player: PlayerId,
    /// Where he is, or where he died.
    pub at: Pos,
    pub presence: Presence,
    pub score: u32,
    /// The part of his score that he earned on this level, not counting regrown sapphires.
    pub points: u32,
    pub lives: u32,
    pub high_jump: bool,
    /// The turn in which his flight ends.
    pub flies_until: Option<u32>,
    pub away: bool,
    /// Whether he has made his move in this turn.
    pub has_moved: bool,
    /// The teleports that he has used in this turn.
    pub teleports_used: Vec<Pos>,
}

impl Collector {
    pub(super) fn new(player: PlayerId, at: Pos, Carry { score, lives }: Carry) -> Self {
        Self {
            player,
            at,
            presence: Presence::Waiting,
            score,
            points: 0,
            lives,
            high_jump: false,
            flies_until: None,
            away: false,
            has_moved: false,
            teleports_used: Vec::new(),
        }
    }

    pub(super) fn mover(&self) -> Mover {
        Mover::Collector { player: self.player }
    }

    pub(super) fn is_on_board(&self) -> bool {
        self.presence == Presence::OnBoard
    }

    pub(super) fn is_in(&self, cell: Pos) -> bool {
        self.at == cell && self.is_on_board()
    }

    /// Where he is drawn.
    pub(super) fn drawn_at(&self) -> Option<Pos> {
        matches!(self.presence, Presence::OnBoard | Presence::Waiting | Presence::Holding)
            .then_some(self.at)
    }

    /// Whether a loose thing in this cell rests on his head.
    pub(super) fn holds_up(&self, thing: Pos) -> bool {
        (self.at.column, self.at.row - 1) == (thing.column, thing.row)
            && matches!(self.presence, Presence::OnBoard | Presence::Holding)
    }

    pub(super) fn is_out(&self) -> bool {
        self.presence == Presence::Out
    }

    pub(super) fn flies(&self) -> bool {
        self.flies_until.is_some()
    }

    pub(super) fn earn(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
        self.points = self.points.saturating_add(points);
    }
}
