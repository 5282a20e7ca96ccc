//! Taking, dropping and stowing items; filling and pouring containers.

use super::{Checked, CheckedMove, Held, Job, Place, Spot, Work, expect};
use crate::osadnik::{
    action::{Move, Verb},
    item::MAX_NESTING,
    measure::{Mass, Quality},
    names::{Dir, Kind, Terrain},
    refusal::Refusal,
    rulebook::Amount,
};
use std::collections::BTreeMap;
use strum::VariantArray;

impl Place<&Held<'_>> {
    /// The move that brings all of an item here.
    pub(in crate::osadnik) fn move_of(self, held: &Held) -> Move {
        match self {
            Self::Load => Move::with(Verb::Take, held.item.id),
            Self::Ground => Move::with(Verb::Drop, held.item.id),
            Self::Inside(into) => {
                Move { into: Some(into.item.id), ..Move::with(Verb::Put, held.item.id) }
            }
        }
    }
}

impl<'a> Spot<'a> {
    pub fn shift(&self, held: &Held<'a>, kg: Option<Mass>, to: Place<&Held<'a>>) -> Checked {
        let (portions, kind) = (self.portions(held, kg)?, held.item.kind);
        let mass = kg.unwrap_or(held.item.mass);
        let weight = mass + (held.weight - held.item.mass);
        let (to, is_lifted, overflow) = match to {
            Place::Load if kind == Kind::Water => return Err(Refusal::NeedsContainer),
            Place::Load if held.carried && held.is_loose() => {
                return Err(Refusal::AlreadyThere(kind));
            }
            Place::Ground if !held.carried && held.is_loose() => {
                return Err(Refusal::AlreadyThere(kind));
            }
            Place::Load => (Place::Load, !held.carried, None),
            Place::Ground => (Place::Ground, false, None),
            Place::Inside(container) => {
                let overflow = self.overflow(held, weight, container)?;
                (Place::Inside(container.item.id), container.carried && !held.carried, overflow)
            }
        };
        let excess =
            if is_lifted { self.load + weight - self.game.level.limit } else { Mass::ZERO };
        // Report the larger excess, so that moving that much less satisfies both limits.
        match overflow {
            Some((container, by)) if by >= excess => return Err(Refusal::NoRoom { container, by }),
            _ if excess > Mass::ZERO => return Err(Refusal::TooHeavy { by: excess }),
            _ => {}
        }
        self.check_item_limit(usize::from(mass != held.item.mass), 0)?;
        let job = Job::Shift { portions, owner: held.owner, to };
        Ok(CheckedMove::Work(job.on(Amount { kg: mass, kind })))
    }

    /// The greatest weight that could be moved from where an item is to that place.
    pub fn room_for(&self, held: &Held<'a>, to: Place<&Held<'a>>) -> Mass {
        let (is_lifted, room) = match to {
            Place::Load => (!held.carried, Mass::MOST),
            Place::Ground => (false, Mass::MOST),
            Place::Inside(container) => {
                let tightest = self.tightest(held, container);
                (
                    container.carried && !held.carried,
                    tightest.map_or(Mass::MOST, Held::free_capacity),
                )
            }
        };
        if is_lifted { room.min(self.game.level.limit - self.load) } else { room }
    }

    /// Of the containers that would grow heavier, the one with the least room.
    fn tightest<'s>(&'s self, held: &'s Held<'a>, container: &'s Held<'a>) -> Option<&'s Held<'a>> {
        let gains = |around: &&Held| !self.outwards(held).any(|old| old.is(around));
        self.outwards(container).filter(gains).min_by_key(|around| around.free_capacity())
    }

    /// Which container would overflow most, and by how much, if `held` were put into `container`.
    fn overflow(
        &self,
        held: &Held<'a>,
        weight: Mass,
        container: &Held<'a>,
    ) -> Result<Option<(Kind, Mass)>, Refusal> {
        if container.item.capacity.is_none() {
            return Err(Refusal::WrongItem(container.item.kind));
        }
        if self.outwards(container).any(|around| around.is(held)) {
            return Err(Refusal::IntoItself);
        }
        if self.container_of(held).is_some_and(|around| around.is(container)) {
            return Err(Refusal::AlreadyThere(held.item.kind));
        }
        if self.outwards(container).count() + held.height > MAX_NESTING {
            return Err(Refusal::TooDeep);
        }
        let tightest =
            self.tightest(held, container).filter(|around| around.free_capacity() < weight);
        Ok(tightest.map(|around| (around.item.kind, weight - around.free_capacity())))
    }

    /// Checks the move with the chosen container, or else with the first that will do.
    pub(super) fn with_container(
        &self,
        chosen: Option<&Held<'a>>,
        check: impl Fn(&Held<'a>) -> Checked,
    ) -> Checked {
        expect(chosen, |kind| kind.spec().capacity.is_some())?;
        if let Some(container) = chosen {
            return check(container);
        }
        let mut results = self.container_kinds().flat_map(|kind| self.all(kind)).map(check);
        let first = results.next().unwrap_or(Err(Refusal::NeedsContainer));
        first.or_else(|refusal| results.find(Result::is_ok).unwrap_or(Err(refusal)))
    }

    pub fn pour(&self, container: &Held) -> Checked {
        if container.item.contents.is_empty() {
            return Err(Refusal::Empty(container.item.kind));
        }
        Ok(CheckedMove::Work(Job::Pour(container.item.id).on(container.amount())))
    }

    /// For each side that has water beyond it, whether it is free of walls and fences.
    pub fn shores(&self) -> impl Iterator<Item = bool> {
        let edges = Dir::VARIANTS.iter().filter_map(|&dir| self.edge(dir).ok());
        edges
            .filter(|edge| self.game.board.get(edge.beyond(self.settler.at)) == Terrain::Water)
            .map(|edge| self.game.edges.barrier(edge, self.game.turn).is_none())
    }

    pub fn fill_water(&self, container: &Held) -> Checked {
        if !self.shores().any(|is_open| is_open) {
            return Err(Refusal::NoWaterNear);
        }
        self.fill(container, Kind::Water)
    }

    pub fn fill_sand(&self, container: &Held) -> Checked {
        if self.terrain() != Terrain::Sand {
            return Err(Refusal::NeedsTerrain(Terrain::Sand));
        }
        if !container.item.contents.is_empty() {
            return Err(Refusal::NotEmpty(container.item.kind));
        }
        self.fill(container, Kind::Sand)
    }

    fn fill(&self, container: &Held, kind: Kind) -> Checked {
        let item = container.item;
        if !container.is_loose() {
            return Err(Refusal::PackedAway(item.kind));
        }
        let (free, kg) = (container.free_capacity(), item.capacity.unwrap_or_default());
        if free == Mass::ZERO {
            return Err(Refusal::Full(item.kind));
        }
        self.check_item_limit(
            1,
            usize::from(item.contents.iter().any(|item| item.kind.is_divisible())),
        )?;
        let quality = Quality::clamped(u64::from(Quality::BEST.0) * free.0 / kg.0);
        let mut lost = BTreeMap::<Kind, Mass>::new();
        for it in item.contents.iter().filter(|it| it.kind.is_divisible() && it.kind != kind) {
            let mass = lost.entry(it.kind).or_default();
            *mass = *mass + it.mass;
        }
        let absorbs = lost.into_iter().map(|(kind, kg)| Amount { kg, kind }).collect();
        let job = Job::Fill { container: item.id, with: Amount { kg, kind }, quality, absorbs };
        let roll = Some(self.roll(None, &[container]));
        Ok(CheckedMove::Work(Work { roll, ..job.on(container.amount()) }))
    }
}
