//! A copy of the game, in which the planner makes the moves that it means to make. There every try
//! succeeds, and nobody else moves.

use super::{
    chart::{Chart, Ways, beside, edge_of},
    step::Step,
    stop::{Planned, Stop},
};
use crate::{
    Chance, Clock, Game, PlayerId, Pos, Status,
    osadnik::{
        Osadnik,
        action::{Move, Verb},
        check::{CheckedMove, Spot},
        event::Event,
        item::{self, DECAY_TURNS, Item},
        measure::Mass,
        names::{Dir, Kind, Terrain},
        refusal::Refusal,
        rulebook::Recipe,
        settler::Settler,
    },
};
use std::{borrow::Cow, cell::Cell, rc::Rc};
use strum::VariantArray;

/// What one question to the planner may cost. The unit is about the time that a search for ways
/// spends on one cell.
const BUDGET: usize = 1_500_000;
/// In the same unit: checking or making a move, and looking at one item.
const MOVE_COST: usize = 150;
const ITEM_COST: usize = 4;
/// He takes this many more steps to keep clear of a wolf.
const DETOUR: usize = 6;

#[derive(Clone)]
pub(super) struct Rehearsal {
    /// The settler who plans is its first. Any other is a friend in view who has collapsed.
    pub game: Osadnik,
    pub chart: Chart,
    pub steps: Vec<Step>,
    /// The work that is being prepared. Each job is needed for the one before it.
    pub jobs: Vec<Job>,
    /// He fetches only what the next piece of work needs, because there may be no more.
    pub is_sparing: bool,
    /// The real game would allow a long wait.
    pub may_skip_turns: bool,
    /// From where he stands.
    ways: Option<Rc<Ways>>,
    /// Copies share it, so trying several plans costs no more than trying one.
    budget: Rc<Cell<usize>>,
}

/// A piece of work that is being prepared.
#[derive(Clone)]
pub(super) struct Job {
    pub recipe: Option<&'static Recipe>,
    /// Its tools and materials.
    pub needs: Vec<Kind>,
}

struct Lucky;

impl Chance for Lucky {
    fn happens(&mut self, _: u32, _: u32) -> bool {
        true
    }
}

impl Rehearsal {
    pub fn new(real: &Osadnik, player: PlayerId) -> Planned<Self> {
        let settler = real.settler(player).filter(|_| real.status() == Status::Playing);
        let settler = settler.ok_or(Refusal::NotPlaying)?;
        if settler.body.down.is_some() {
            return Err(Refusal::Collapsed.into());
        }
        let window = crate::Window::around(settler.at, real.size());
        let may_skip_turns = Spot::new(real, settler, &[]).check(&Move::wait(2)).is_ok();
        let (mut game, mut chart) = (real.clone(), Chart::new(real, settler));
        let fallen = real.settlers.iter().filter(|it| it.body.down.is_some());
        let fallen = fallen.filter(|friend| window.contains(friend.at));
        let fallen = fallen.map(|it| Settler { body: it.body, ..Settler::new(it.id, it.at) });
        game.settlers = std::iter::once(settler.clone()).chain(fallen).collect();
        game.year.animals.retain(|animal| window.contains(animal.at));
        game.clock = Clock::Turns;
        // He may borrow the tools of a friend who is long away, by the move that picks one up.
        for friend in real.unattended(player).filter(|friend| window.contains(friend.at)) {
            let tools = friend.load.iter().filter(|item| item.kind.is_tool()).cloned();
            game.ground.change(friend.at, game.turn, |pile| item::add_unmerged(pile, tools));
            chart.add_pile(friend.at);
        }
        let (steps, jobs, budget) = (Vec::new(), Vec::new(), Rc::new(Cell::new(BUDGET)));
        Ok(Self { game, chart, steps, jobs, is_sparing: false, may_skip_turns, ways: None, budget })
    }

    /// A copy, in which to try one of several plans.
    pub fn fork(&self) -> Planned<Self> {
        self.spend(self.chart.area() / 8 + ITEM_COST * self.game.things_in_play())?;
        Ok(self.clone())
    }

    pub fn spend(&self, cost: usize) -> Planned {
        let left = self.budget.get().checked_sub(cost);
        self.budget.set(left.unwrap_or(0));
        left.map(drop).ok_or(Stop::TooLong)
    }

    pub fn settler(&self) -> &Settler {
        &self.game.settlers[0]
    }

    pub fn at(&self) -> Pos {
        self.settler().at
    }

    /// How much more he can carry.
    pub fn room(&self) -> Mass {
        self.game.level.limit - item::weight(&self.settler().load)
    }

    /// What lies on a cell of the chart.
    pub fn pile(&self, at: Pos) -> Planned<Cow<'_, [Item]>> {
        let pile = self.game.ground.pile(at, self.game.turn);
        self.spend(ITEM_COST * (4 + item::count(&pile)))?;
        Ok(pile)
    }

    pub fn ways(&mut self) -> Planned<Rc<Ways>> {
        if let Some(ways) = &self.ways {
            return Ok(ways.clone());
        }
        let ways = Rc::new(self.chart.ways_from(self.at()));
        self.spend(ways.cells.len() + self.chart.area() / 32)?;
        Ok(self.ways.insert(ways).clone())
    }

    pub fn distance(&mut self, to: Pos) -> Planned<Option<u32>> {
        let ways = self.ways()?;
        Ok(self.chart.distance(&ways, to))
    }

    /// The nearest cell that he can reach and that passes the test.
    pub fn nearest(&mut self, test: impl Fn(&Self, Pos) -> bool) -> Planned<Option<Pos>> {
        let ways = self.ways()?;
        let found = ways.cells.iter().position(|&at| test(self, at));
        self.spend(2 * found.unwrap_or(ways.cells.len()))?;
        Ok(found.map(|index| ways.cells[index]))
    }

    /// Asks something about what he has at hand.
    pub fn at_hand<T>(&self, ask: impl FnOnce(&Spot) -> T) -> Planned<T> {
        let pile = self.pile(self.at())?;
        self.spend(MOVE_COST + ITEM_COST * item::count(&self.settler().load))?;
        Ok(ask(&Spot::new(&self.game, self.settler(), &pile)))
    }

    /// Asks something about what he would have at hand on a cell of the chart.
    pub fn at_cell<T>(&self, at: Pos, ask: impl FnOnce(&Spot) -> T) -> Planned<T> {
        let (pile, there) = (self.pile(at)?, Settler { at, ..self.settler().clone() });
        self.spend(MOVE_COST + ITEM_COST * item::count(&there.load))?;
        Ok(ask(&Spot::new(&self.game, &there, &pile)))
    }

    pub fn can(&self, action: Move) -> Planned<bool> {
        self.at_hand(|spot| spot.check(&action).is_ok())
    }

    pub fn walk(&mut self, to: Pos) -> Planned {
        if to == self.at() {
            return Ok(());
        }
        let ways = self.ways()?;
        let way = self.chart.way(&ways, to).ok_or(Stop::NoWay)?;
        let detour = self.way_round_wolves(to)?.filter(|it| it.len() <= way.len() + DETOUR);
        for dir in detour.unwrap_or(way) {
            self.spend(MOVE_COST / 8)?;
            self.steps.push(Step::plain(self.at(), Move::towards(Verb::Go, dir)));
            self.game.settlers[0].at = beside(self.at(), dir);
            self.pass_turn();
        }
        self.ways = None;
        Ok(())
    }

    /// A way on which no wolf could bite him. Only on his first walk does he know where they are.
    fn way_round_wolves(&self, to: Pos) -> Planned<Option<Vec<Dir>>> {
        if !self.steps.is_empty() || self.game.wolves().next().is_none() {
            return Ok(None);
        }
        let mut chart = self.chart.clone();
        for wolf in self.game.wolves() {
            let in_reach = Dir::VARIANTS.iter().map(|&dir| beside(wolf, dir)).chain([wolf]);
            let avoided = in_reach.filter(|&at| at != to && at != self.at());
            avoided.for_each(|at| chart.set_terrain(at, Terrain::Water));
        }
        let ways = chart.ways_from(self.at());
        self.spend(ways.cells.len() + chart.area() / 8)?;
        Ok(chart.way(&ways, to))
    }

    pub fn play(&mut self, action: Move) -> Planned {
        let (step, checked) = self.at_hand(|spot| {
            let checked = spot.check(&action)?;
            Ok::<_, Refusal>((Step::checked(spot, action, &checked), checked))
        })??;
        self.steps.push(step);
        match checked {
            CheckedMove::Work(work) => {
                self.spend(MOVE_COST)?;
                match self.game.level.year {
                    Some(_) => {
                        self.game.work_in_year(0, &action, work, &mut Lucky, &mut Vec::new())
                    }
                    None => _ = self.game.work(0, &action, work, &mut Lucky, &mut Vec::new()),
                }
                self.chart_changes(action);
            }
            CheckedMove::Walk(to) if self.chart.is_land(to) => {
                (self.game.settlers[0].at, self.ways) = (to, None);
            }
            CheckedMove::Walk(_) => return Err(Stop::NoWay),
            CheckedMove::Wait(_) => {}
        }
        self.pass_turn();
        Ok(())
    }

    /// Counts the last `count` moves as pieces of the work that was ordered.
    pub fn count_last(&mut self, count: usize) {
        self.steps.iter_mut().rev().take(count).for_each(|step| step.counts = true);
    }

    fn chart_changes(&mut self, action: Move) {
        let at = self.at();
        self.chart.add_pile(at);
        if self.chart.terrain(at) != Some(self.game.board.get(at)) {
            self.chart.set_terrain(at, self.game.board.get(at));
            self.ways = None;
        }
        if let Some(edge) = action.dir.map(|dir| edge_of(at, dir)) {
            let standing = self.game.edges.get(edge, self.game.turn);
            self.chart.set_segment(edge, standing.map(|segment| segment.kind));
            self.ways = None;
        }
    }

    /// Fires burn down, plants grow and loads decay. Nothing else happens.
    fn pass_turn(&mut self) {
        let mut events = Vec::new();
        self.game.turn += 1;
        if self.game.turn.is_multiple_of(DECAY_TURNS) {
            self.game.decay_loads(&mut events);
        }
        self.game.run_timers(&mut events);
        for event in events {
            if let Event::Grew { at, terrain } = event {
                self.chart.set_terrain(at, terrain);
                self.ways = None;
            }
        }
    }
}
