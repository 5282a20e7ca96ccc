//! Choosing what to work for: in a year his needs come first, and then the goals and the journal.

use super::{
    living::WANTING,
    rehearsal::Rehearsal,
    stop::{Planned, Stop},
    task::Course,
};
use crate::osadnik::{achievements::AimId, action::Verb, names::Kind, rulebook::Feat};

/// A meal is planned whole, if it takes no more moves than this.
const MEAL_MOVES: usize = 150;
/// With nothing to do, he waits for this many turns at a time.
const IDLE_TURNS: u32 = 30;

/// What a settler must see to before any other work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Need {
    Food,
    /// From the night, or from the cold.
    Shelter,
    Repair,
    /// He has no work until some time has passed.
    Patience,
}

impl Need {
    /// The entry of the journal that says best what it is for.
    fn aim(self) -> Option<AimId> {
        match self {
            Self::Food => AimId::named("meal"),
            Self::Shelter => AimId::named("dawn"),
            Self::Repair => AimId::named("repair"),
            Self::Patience => None,
        }
    }
}

impl Rehearsal {
    /// Works for the first of the open aims that he can get on with, or else explores.
    pub fn pursue(&self, pinned: Option<AimId>, enough: usize) -> Course {
        let (mut aims, is_year) = (self.open_aims(pinned), self.game.level.year.is_some());
        if is_year && (pinned.is_none() || !aims.is_empty()) {
            // Wolves come only when he would otherwise be in bed.
            let hunt = pinned.filter(|&aim| needs_wolves(aim) && self.game.is_evening());
            let hunt =
                hunt.map(|aim| Course { aim: Some(aim), ..self.once(|me| me.work_for(aim)) });
            if let Some(course) = hunt.and_then(Course::if_any).or_else(|| self.pressing()) {
                return course;
            }
        }
        // A goal of a year may only need time. He then uses it for the journal.
        if is_year && pinned.is_none() {
            let goals = aims.clone();
            aims.extend(self.open_entries().filter(|aim| !goals.contains(aim)));
        }
        let mut first_stop = None;
        for aim in aims {
            let work = |me: &mut Self, _| {
                if me.open_aims(Some(aim)).is_empty() { Err(Stop::Done) } else { me.work_for(aim) }
            };
            // In a year things move while he works, so he looks only one piece of work ahead.
            let course = self.repeat(if is_year { 1 } else { enough }, work);
            if !course.steps.is_empty() {
                return Course { aim: Some(aim), stop: None, ..course };
            }
            let stop = course.stop.unwrap_or(Stop::Done);
            first_stop = first_stop.or(Some((aim, stop)));
            if stop.needs_exploring()
                && !self.game.is_winter()
                && let Ok(mut me) = self.fork()
                && me.explore().unwrap_or(false)
            {
                return Course { steps: me.steps, aim: Some(aim), ..Course::default() };
            }
        }
        let (aim, stop) = first_stop.unzip();
        let idling = stop.filter(|stop| stop.needs_time()).and_then(|_| {
            Course { aim, need: Some(Need::Patience), ..self.once(Self::idle) }.if_any()
        });
        idling.unwrap_or(Course { aim, stop: stop.or(Some(Stop::Done)), ..Course::default() })
    }

    /// The plan for the first of his needs that he can see to.
    fn pressing(&self) -> Option<Course> {
        let (game, settler) = (&self.game, self.settler());
        let is_cold = settler.body.warmth.points() < WANTING;
        let fears_night =
            game.is_evening() && (game.has_wolves_tonight() || game.would_chill(settler, false));
        let plan = |need: Need, is_due: bool, course: &dyn Fn() -> Course| {
            let course = is_due.then(course)?.if_any()?;
            Some(Course { aim: need.aim(), need: Some(need), ..course })
        };
        let meal = || self.repeat(MEAL_MOVES, |me, eaten| me.eat(eaten == 0));
        plan(Need::Shelter, fears_night, &|| self.once(Self::spend_night))
            .or_else(|| {
                plan(Need::Shelter, is_cold && game.is_winter(), &|| self.once(Self::warm_up))
            })
            .or_else(|| plan(Need::Food, settler.body.food.points() < WANTING, &meal))
            .or_else(|| plan(Need::Repair, true, &|| self.once(Self::keep_up)))
    }

    /// Lets some time pass, at home if he has one.
    fn idle(&mut self) -> Planned {
        let day = self.game.today().ok_or(Stop::Done)?;
        if self.game.is_evening() {
            return self.spend_night();
        }
        let house = self.camp()?.house;
        if let Some((hearth, _)) = self.hearth(&house)? {
            self.walk(hearth)?;
        }
        self.wait_until(day.dusk.min(self.game.turn + IDLE_TURNS))
    }
}

/// Whether an entry is earned by a hunt, or with what a hunt gives.
fn needs_wolves(aim: AimId) -> bool {
    let Feat::Do(verbs) = aim.feat() else { return false };
    verbs.iter().any(|verb| match verb {
        Verb::Craft(id) => id.recipe().uses.iter().any(|amount| amount.kind == Kind::Pelt),
        verb => *verb == Verb::Strike,
    })
}

impl Course {
    /// Itself with more to follow, unless it has no moves.
    fn if_any(self) -> Option<Self> {
        (!self.steps.is_empty()).then_some(Self { stop: None, ..self })
    }
}
