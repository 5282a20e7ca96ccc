//! Taking, dropping and stowing items; filling and pouring containers.

use super::{Held, Job, Place, Plan, Planned, Spot, Work, expect};
use crate::osadnik::{
    item::DEEPEST,
    measure::{Mass, Quality},
    names::{Dir, Kind, Terrain},
    refusal::Refusal,
    table::Amount,
};
use strum::VariantArray;

impl<'a> Spot<'a> {
    pub fn shift(&self, held: &Held<'a>, kg: Option<Mass>, to: Place<&Held<'a>>) -> Planned {
        let (portion, kind) = (held.portion(kg)?, held.item.kind);
        let weight = portion.mass + (held.weight - held.item.mass);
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
        // The tighter bound is the one to tell, since taking that much less is then enough.
        match overflow {
            Some((container, by)) if by >= excess => return Err(Refusal::NoRoom { container, by }),
            _ if excess > Mass::ZERO => return Err(Refusal::TooHeavy { by: excess }),
            _ => {}
        }
        self.make_room(usize::from(portion.mass < held.item.mass), 0)?;
        Ok(Plan::Work(Job::Shift { portion, to }.on(Amount { kg: portion.mass, kind })))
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
        if self.outwards(container).count() + held.height > DEEPEST {
            return Err(Refusal::TooDeep);
        }
        let gains = |around: &&Held| !self.outwards(held).any(|old| old.is(around));
        let tightest = self.outwards(container).filter(gains).min_by_key(|around| around.room());
        let tightest = tightest.filter(|around| around.room() < weight);
        Ok(tightest.map(|around| (around.item.kind, weight - around.room())))
    }

    /// Plans with the chosen container, or else with the first that will do.
    pub(super) fn with_container(
        &self,
        chosen: Option<&Held<'a>>,
        plan: impl Fn(&Held<'a>) -> Planned,
    ) -> Planned {
        expect(chosen, |kind| kind.spec().capacity.is_some())?;
        if let Some(container) = chosen {
            return plan(container);
        }
        let mut plans = self.container_kinds().flat_map(|kind| self.all(kind)).map(plan);
        let first = plans.next().unwrap_or(Err(Refusal::NeedsContainer));
        first.or_else(|refusal| plans.find(Result::is_ok).unwrap_or(Err(refusal)))
    }

    pub fn pour(&self, container: &Held) -> Planned {
        if container.item.contents.is_empty() {
            return Err(Refusal::Empty(container.item.kind));
        }
        Ok(Plan::Work(Job::Pour(container.item.id).on(container.amount())))
    }

    /// For each side that has water beyond it, whether it is free of walls and fences.
    pub fn shores(&self) -> impl Iterator<Item = bool> {
        let edges = Dir::VARIANTS.iter().filter_map(|&dir| self.edge(dir).ok());
        edges
            .filter(|edge| self.game.board.get(edge.beyond(self.settler.at)) == Terrain::Water)
            .map(|edge| self.game.edges.barrier(edge, self.game.turn).is_none())
    }

    pub fn fill_water(&self, container: &Held) -> Planned {
        if !self.shores().any(|is_open| is_open) {
            return Err(Refusal::NoWaterNear);
        }
        self.fill(container, Kind::Water)
    }

    pub fn fill_sand(&self, container: &Held) -> Planned {
        if self.terrain() != Terrain::Sand {
            return Err(Refusal::NeedsTerrain(Terrain::Sand));
        }
        if !container.item.contents.is_empty() {
            return Err(Refusal::NotEmpty(container.item.kind));
        }
        self.fill(container, Kind::Sand)
    }

    fn fill(&self, container: &Held, kind: Kind) -> Planned {
        let item = container.item;
        if !container.is_loose() {
            return Err(Refusal::PackedAway(item.kind));
        }
        let (room, kg) = (container.room(), item.capacity.unwrap_or_default());
        if room == Mass::ZERO {
            return Err(Refusal::Full(item.kind));
        }
        self.make_room(1, usize::from(item.contents.iter().any(|item| item.kind.is_divisible())))?;
        let quality = Quality::clamped(u64::from(Quality::BEST.0) * room.0 / kg.0);
        let job = Job::Fill { container: item.id, with: Amount { kg, kind }, quality };
        let attempt = Some(self.attempt(None, &[container]));
        Ok(Plan::Work(Work { attempt, ..job.on(container.amount()) }))
    }
}
