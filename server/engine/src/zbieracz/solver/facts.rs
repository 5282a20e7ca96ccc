//! A game between two turns, cut down to what can decide whether it is won.

use crate::Pos;
use crate::zbieracz::Zbieracz;
use crate::zbieracz::cell::Cell;
use crate::zbieracz::trolls::BOMBING_PERIOD;
use crate::zbieracz::wire::Side;

/// Times are counted from now, so that equal states in different turns have equal facts. The
/// score is left out. Lives are compared separately, since having more is never worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Fact {
    /// The first fact of a game.
    Collector {
        at: Pos,
        high_jump: bool,
        flight: u8,
    },
    /// Only while a bomber lives.
    TurnsSinceBombing(u8),
    Troll {
        index: u16,
        at: Pos,
        facing: Side,
    },
    Cell(Pos, Cell),
    Fuse(Pos, u8),
    Regrowth(Pos, u8),
}

pub(super) fn of(game: &Zbieracz, facts: &mut Vec<Fact>) {
    let left = |turn: u32| turn.saturating_sub(game.turn) as u8;
    let collector = &game.collectors[0];
    let flight = collector.flies_until.map_or(0, left);
    facts.push(Fact::Collector { at: collector.at, high_jump: collector.high_jump, flight });
    let mut has_bomber = false;
    for (index, at, troll) in game.trolls.living() {
        has_bomber |= !game.layout.trolls[index].walks();
        facts.push(Fact::Troll { index: index as u16, at, facing: troll.facing });
    }
    if has_bomber {
        facts.push(Fact::TurnsSinceBombing((game.turn % BOMBING_PERIOD) as u8));
    }
    facts.extend(game.board.changes().iter().map(|(&at, &cell)| Fact::Cell(at, cell)));
    facts.extend(game.timers.fuses.iter().map(|(&at, &turn)| Fact::Fuse(at, left(turn))));
    let first_regrowth = facts.len();
    facts.extend(game.timers.regrowing().map(|(at, turn)| Fact::Regrowth(at, left(turn).max(1))));
    facts[first_regrowth..].sort_unstable();
}

/// Splits the facts of several games into one slice for each game.
pub(super) fn games(facts: &[Fact]) -> impl Iterator<Item = &[Fact]> {
    facts.chunk_by(|_, next| !matches!(next, Fact::Collector { .. }))
}

/// Adds the facts to a game in which nothing has changed and no troll lives.
pub(super) fn apply(facts: &[Fact], game: &mut Zbieracz) {
    game.turn = facts.iter().fold(0, |turn, fact| match *fact {
        Fact::TurnsSinceBombing(turns) => turns.into(),
        _ => turn,
    });
    let due = |left: u8| game.turn + u32::from(left);
    for &fact in facts {
        match fact {
            Fact::Collector { at, high_jump, flight } => {
                let collector = &mut game.collectors[0];
                (collector.at, collector.high_jump) = (at, high_jump);
                collector.flies_until = (flight > 0).then(|| due(flight));
            }
            Fact::TurnsSinceBombing(_) => {}
            Fact::Troll { index, at, facing } => {
                game.trolls.place(index.into(), Some(at));
                game.trolls.get_mut(index.into()).facing = facing;
            }
            Fact::Cell(at, cell) => game.board.set(at, cell),
            Fact::Fuse(at, left) => _ = game.timers.fuses.insert(at, due(left)),
            Fact::Regrowth(at, left) => game.timers.regrow_in(due(left), at),
        }
    }
    // After a turn everything is settled, except above a start cell that a respawn cleared.
    game.unsettled.mark_above(game.layout.start);
}
