//! Placing and demolishing segments, and repairs.

use super::{Checked, CheckedMove, Held, Job, Spot, Work, expect};
use crate::osadnik::{
    edges::Segment,
    measure::Quality,
    names::{Dir, Kind, Skill},
    refusal::Refusal,
    rulebook::{Amount, RULEBOOK},
};

impl Spot<'_> {
    pub(super) fn place(&self, kind: Kind, dir: Dir, chosen: Option<&Held>) -> Checked {
        expect(chosen, |chosen| chosen == kind)?;
        let held = chosen.or(self.all(kind).next()).ok_or(Refusal::NeedsMore(Amount::one(kind)))?;
        let edge = self.edge(dir)?;
        if let Some(segment) = self.game.edges.get(edge, self.game.turn) {
            return Err(Refusal::EdgeTaken(segment.kind));
        }
        let segment = Segment::new(kind, self.quality(held), self.game.turn);
        let work = Job::Build { edge, segment }.on(held.amount());
        Ok(CheckedMove::Work(Work { uses: vec![held.whole()], ..work }))
    }

    pub(super) fn demolish(&self, dir: Dir, chosen: Option<&Held>) -> Checked {
        let (edge, segment) = self.segment(dir)?;
        expect(chosen, |kind| kind.serves_as(Kind::Axe))?;
        let roll = Some(self.roll(Some(Skill::Woodcutting), &[self.tool(Kind::Axe, chosen)?]));
        self.check_item_limit(2, 0)?;
        let job = Job::Demolish { edge, rubble: segment.quality(self.game.turn) };
        Ok(CheckedMove::Work(Work { roll, ..job.on(Amount::one(segment.kind)) }))
    }

    pub fn repair(&self, held: &Held) -> Checked {
        let item = held.item.id;
        self.mend(held.item.kind, self.quality(held), |quality| Job::Mend { item, quality })
    }

    pub(super) fn repair_edge(&self, dir: Dir) -> Checked {
        let ((edge, old), turn) = (self.segment(dir)?, self.game.turn);
        let job = |quality| Job::MendEdge { edge, segment: Segment::new(old.kind, quality, turn) };
        self.mend(old.kind, old.quality(turn), job)
    }

    fn mend(&self, kind: Kind, quality: Quality, job: impl FnOnce(Quality) -> Job) -> Checked {
        let repair = &RULEBOOK.work.repair;
        let patch = kind.spec().mended_with.ok_or(Refusal::WrongItem(kind))?;
        if quality >= repair.below {
            return Err(Refusal::NotWorn(kind));
        }
        let toolbox = self.tool(Kind::Toolbox, None)?;
        let patch = self.all(patch).next().ok_or(Refusal::NeedsMore(Amount::one(patch)))?;
        let roll = Some(self.roll(Some(Skill::Carpentry), &[toolbox]));
        let work = job(Quality::clamped((quality.0 + repair.adds.0).into())).on(Amount::one(kind));
        Ok(CheckedMove::Work(Work { roll, uses: vec![patch.whole()], ..work }))
    }
}
