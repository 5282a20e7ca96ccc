//! One move of a plan.

use super::chart::beside;
use crate::{
    Pos,
    osadnik::{
        action::{Move, Verb},
        check::{CheckedMove, Held, Spot},
        names::Kind,
        rulebook::Amount,
    },
};

#[derive(Clone, Debug)]
pub(super) struct Step {
    /// Where he stands when he makes it.
    pub at: Pos,
    pub action: Move,
    /// What its `item` is. An item that is yet to be made may get another id than it got in the plan.
    pub item: Option<Likeness>,
    /// Of success, in percent.
    pub chance: Option<u8>,
    pub uses: Vec<Amount>,
    pub absorbs: Vec<Amount>,
    /// It is one of the pieces of work that the order counts.
    pub counts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Likeness {
    pub kind: Kind,
    carried: bool,
    is_empty: bool,
}

impl Likeness {
    fn of(held: &Held) -> Self {
        let is_empty = held.item.contents.is_empty();
        Self { kind: held.item.kind, carried: held.carried, is_empty }
    }
}

impl Step {
    pub fn plain(at: Pos, action: Move) -> Self {
        let (uses, absorbs) = Default::default();
        Self { at, action, item: None, chance: None, uses, absorbs, counts: false }
    }

    pub fn checked(spot: &Spot, action: Move, checked: &CheckedMove) -> Self {
        let portions = if let CheckedMove::Work(work) = checked { &work.uses[..] } else { &[] };
        let used = portions.iter().filter_map(|portion| {
            Some(Amount { kg: portion.mass, kind: spot.find(portion.item).ok()?.item.kind })
        });
        Self {
            item: action.item.and_then(|id| spot.find(id).ok()).map(Likeness::of),
            chance: checked.chance(),
            uses: used.collect(),
            absorbs: checked.absorbs().to_vec(),
            ..Self::plain(spot.settler.at, action)
        }
    }

    /// Whether it makes or changes something, unlike walking, waiting and carrying.
    pub fn is_work(&self) -> bool {
        !matches!(self.action.verb, Verb::Go | Verb::Wait | Verb::Take | Verb::Drop | Verb::Put)
    }

    /// Where he stands after it.
    pub fn end(&self) -> Pos {
        let dir = self.action.dir.filter(|_| self.action.verb == Verb::Go);
        dir.map_or(self.at, |dir| beside(self.at, dir))
    }

    /// The move as it can be made in the real game, if it still can.
    pub fn in_reality(&self, spot: &Spot) -> Option<Move> {
        let is_as_planned = |action: &Move| {
            spot.check(action).is_ok_and(|checked| checked.absorbs().len() <= self.absorbs.len())
        };
        if spot.settler.at != self.at {
            return None;
        }
        let Some(likeness) = self.item else { return Some(self.action).filter(is_as_planned) };
        let alike = spot.all(likeness.kind).chain(spot.unattended());
        let mut alike: Vec<_> = alike.filter(|held| Likeness::of(held) == likeness).collect();
        alike.sort_by_key(|held| Some(held.item.id) != self.action.item);
        let moves = alike.iter().map(|held| Move { item: Some(held.item.id), ..self.action });
        moves.take(8).find(is_as_planned)
    }
}
