//! Work on edges: placing segments, demolishing them, and repairs.

use super::{
    chart::{beside, edge_of, side_of},
    rehearsal::Rehearsal,
    stop::{Planned, Stop},
};
use crate::{
    Pos,
    osadnik::{
        action::{Move, Verb},
        edges::Between,
        item::{Item, ItemId},
        measure::Mass,
        names::{Dir, Kind},
        refusal::Refusal,
        rulebook::{Amount, RULEBOOK},
    },
};
use strum::VariantArray;

/// What is to be repaired.
#[derive(Clone, Copy)]
pub(super) enum Worn {
    Segment(Between),
    /// He carries it, or it lies on this cell.
    Item(ItemId, Kind, Option<Pos>),
}

impl Rehearsal {
    /// The nearer of the two cells beside an edge, and how far it is.
    fn nearer_side(&mut self, edge: Between) -> Planned<(u32, Pos)> {
        let ways = self.ways()?;
        let reached = |at| Some((self.chart.distance(&ways, at)?, at));
        [edge.0, edge.1].into_iter().filter_map(reached).min().ok_or(Stop::NoWay)
    }

    fn work_on_edge(&mut self, verb: Verb, edge: Between, side: Pos) -> Planned {
        self.walk(side)?;
        self.play(Move::towards(verb, side_of(edge, side)))
    }

    /// Places one of the segments that are listed: the gate, or else the nearest.
    pub fn fill_gap(&mut self, gaps: &[(Kind, Between)]) -> Planned {
        let &(kind, _) = gaps.first().ok_or(Stop::Done)?;
        let edges: Vec<_> = gaps.iter().filter(|gap| gap.0 == kind).map(|gap| gap.1).collect();
        let one = Amount::one(kind);
        self.job(None, [kind], |me| {
            let nearest = |me: &mut Self| {
                let mut sides = Vec::new();
                for &edge in &edges {
                    sides.push((me.nearer_side(edge)?, edge));
                }
                sides.into_iter().min().map(|((_, side), edge)| (side, edge)).ok_or(Stop::Done)
            };
            // He needs room for the wood too, so he makes several only if he can carry that as well.
            let fitting = (me.room().0 / one.kg.0).min(edges.len() as u64);
            if fitting > 1 && me.carried(kind) == Mass::ZERO && !me.is_sparing {
                nearest(me)?;
                me.fetch(Amount { kg: Mass(one.kg.0 * fitting), kind }, None)?;
            }
            let (side, edge) = nearest(me)?;
            me.fetch(one, Some(side))?;
            let side = if me.carried(kind) > Mass::ZERO { me.nearer_side(edge)?.1 } else { side };
            me.work_on_edge(Verb::Place(kind), edge, side)
        })
    }

    pub fn demolish(&mut self, edge: Between) -> Planned {
        self.chart.segment(edge).ok_or(Refusal::EdgeBare)?;
        self.job(None, [Kind::Axe], |me| me.carry_tool(Kind::Axe))?;
        let (_, side) = self.nearer_side(edge)?;
        self.work_on_edge(Verb::Demolish, edge, side)
    }

    pub fn repair(&mut self, worn: Worn) -> Planned {
        let (kind, site) = match worn {
            Worn::Item(_, kind, at) => (kind, at),
            Worn::Segment(edge) => {
                let kind = self.chart.segment(edge).ok_or(Refusal::EdgeBare)?;
                if !self.is_worn(edge) {
                    return Err(Refusal::NotWorn(kind).into());
                }
                (kind, Some(self.nearer_side(edge)?.1))
            }
        };
        let patch = kind.spec().mended_with.ok_or(Refusal::WrongItem(kind))?;
        self.job(None, [Kind::Toolbox, patch, kind], |me| {
            me.carry_tool(Kind::Toolbox)?;
            let site = match site {
                Some(site) => site,
                None => me.locate(Amount::one(patch))?,
            };
            me.fetch(Amount::one(patch), Some(site))?;
            me.carry_tool(Kind::Toolbox)?;
            match worn {
                Worn::Segment(edge) => me.work_on_edge(Verb::Repair, edge, site),
                Worn::Item(id, ..) => {
                    me.walk(site)?;
                    me.play(Move::with(Verb::Repair, id))
                }
            }
        })
    }

    pub fn is_worn(&self, edge: Between) -> bool {
        let turn = self.game.turn;
        let segment = self.chart.segment(edge).and_then(|_| self.game.edges.get(edge, turn));
        segment.is_some_and(|segment| segment.quality(turn) < RULEBOOK.work.repair.below)
    }

    /// The nearest thing that needs a repair for which he can get the material.
    pub fn find_worn(&mut self) -> Planned<Option<Worn>> {
        let (costs, turn) = (self.costs()?, self.game.turn);
        let can_mend = |kind: Kind| kind.spec().mended_with.and_then(|it| costs.kind(it)).is_some();
        let worn = |item: &Item| {
            let is_worn = item.quality(turn) < RULEBOOK.work.repair.below && can_mend(item.kind);
            is_worn.then_some((item.id, item.kind))
        };
        if let Some((id, kind)) = self.settler().load.iter().find_map(worn) {
            return Ok(Some(Worn::Item(id, kind, None)));
        }
        if let Some((at, (id, kind))) = self.find_lying(worn)? {
            return Ok(Some(Worn::Item(id, kind, Some(at))));
        }
        let edge = self.find_edge(|me, edge| can_mend(Kind::Wall) && me.is_worn(edge))?;
        Ok(edge.map(Worn::Segment))
    }

    /// The nearest edge between two cells of land that passes the test.
    pub fn find_edge(&mut self, test: impl Fn(&Self, Between) -> bool) -> Planned<Option<Between>> {
        let side = |me: &Self, at| {
            let dirs = Dir::VARIANTS.iter().filter(|&&dir| me.chart.is_land(beside(at, dir)));
            dirs.map(|&dir| edge_of(at, dir)).find(|&edge| test(me, edge))
        };
        let found = self.nearest(|me, at| side(me, at).is_some())?;
        Ok(found.and_then(|at| side(self, at)))
    }

    /// Whether no other segment touches the two cells beside an edge, so that it closes nothing in.
    pub fn stands_alone(&self, edge: Between) -> bool {
        let sides = [edge.0, edge.1].map(|at| Dir::VARIANTS.iter().map(move |&it| edge_of(at, it)));
        sides.into_iter().flatten().all(|it| it == edge || self.chart.segment(it).is_none())
    }
}
