//! Osadnik: a settler fells, saws, builds, smelts and brews on a board seen from above.
//!
//! A move is first checked (`check`), which decides everything and changes nothing, and then
//! carried out (`work`). An offer is a move that was only checked. The numbers are in
//! `rulebook.toml`. A level may also ask for the rules of `year`.

mod achievements;
mod action;
mod check;
mod edges;
mod event;
#[cfg(test)]
mod generated;
mod ground;
mod item;
mod level;
mod measure;
mod names;
mod offers;
mod planner;
mod refusal;
mod rulebook;
mod save;
mod seen;
mod settler;
mod timers;
mod view;
mod walk;
mod work;
mod year;

use self::{
    achievements::Goal,
    action::{Move, Verb, Word},
    check::{CheckedMove, Spot},
    edges::Edges,
    event::Event,
    ground::Ground,
    item::{DECAY_TURNS, ItemId, WornOut},
    level::Land,
    names::Terrain,
    offers::Offer,
    refusal::Refusal,
    rulebook::RULEBOOK,
    save::Saved,
    settler::Settler,
    timers::Timers,
    year::Year,
};
pub(crate) use level::{PlacedGoal, PlacedItem, PlacedStart, PlacedYear};
pub use year::Setting;

use crate::{
    Chance, Clock, Denied, Figure, Forecast, Game, PlayerId, Pos, Reason, Route, Sight, Size,
    Status, View, Walks, Wish, board::Board, reason,
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, sync::Arc, time::Duration};

/// Time stops here, far enough from `u32::MAX` that any timer still fits.
const LAST_TURN: u32 = 4_000_000_000;
/// How many moves a settler can make in one turn of real time.
const MOVES_PER_TURN: u8 = 5;
/// A view or a save of this many things takes about a millisecond.
const HEAVY: usize = 3000;

/// A game of Osadnik on one level.
#[derive(Clone, Debug)]
pub struct Osadnik {
    level: Arc<Land>,
    clock: Clock,
    /// The version of the rules.
    rules: u32,
    turn: u32,
    won: bool,
    board: Board<Terrain>,
    ground: Ground,
    edges: Edges,
    fires: Timers,
    growing: Timers,
    goals: Vec<Goal>,
    /// In the order they joined.
    settlers: Vec<Settler>,
    last_item: ItemId,
    /// It never changes on a level that is no year.
    year: Year,
}

/// No level of Osadnik leads to another, so nothing is taken along.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct NoCarry {}

impl Osadnik {
    /// How many things a view or a save may have to go through.
    fn things_in_play(&self) -> usize {
        let changed = self.board.changes().len() + self.edges.touched() + self.ground.touched();
        self.level.crowd + changed + self.fires.by_cell().len() + self.carried_count()
    }

    fn size(&self) -> Size {
        self.board.size()
    }

    fn index_of(&self, player: PlayerId) -> Option<usize> {
        self.settlers.iter().position(|settler| settler.id == player)
    }

    fn settler(&self, player: PlayerId) -> Option<&Settler> {
        self.index_of(player).map(|index| &self.settlers[index])
    }

    fn settler_mut(&mut self, player: PlayerId) -> Option<&mut Settler> {
        self.settlers.iter_mut().find(|settler| settler.id == player)
    }

    /// Where a player is, if he can walk.
    fn walker(&self, player: PlayerId) -> Option<Pos> {
        self.settler(player).filter(|settler| settler.body.down.is_none()).map(|it| it.at)
    }

    /// The other settlers, whose loads this player may take from.
    fn unattended(&self, player: PlayerId) -> impl Iterator<Item = &Settler> {
        self.settlers.iter().filter(move |other| other.unattended && other.id != player)
    }

    fn carried_count(&self) -> usize {
        self.settlers.iter().map(|settler| item::count(&settler.load)).sum()
    }

    fn item_count(&self) -> usize {
        self.ground.count(self.turn) + self.carried_count()
    }

    /// Items on the ground decay lazily, when their pile is read. Carried items must decay on time,
    /// because a container that wears out spills on the cell where the settler is at that moment.
    fn decay_loads(&mut self, events: &mut Vec<Event>) {
        for settler in &mut self.settlers {
            let (player, mut worn_out) = (settler.id, WornOut::default());
            item::remove_worn_out(&mut settler.load, self.turn, &mut worn_out);
            let kinds = BTreeSet::from_iter(worn_out.gone);
            events.extend(kinds.into_iter().map(|kind| Event::WoreOut { player, kind }));
            if !worn_out.spilled.is_empty() {
                self.ground.change(settler.at, self.turn, |pile| {
                    item::add_unmerged(pile, worn_out.spilled)
                });
            }
        }
    }

    fn run_timers(&mut self, events: &mut Vec<Event>) {
        while let Some(at) = self.fires.pop(self.turn) {
            events.push(Event::BurnedOut { at });
        }
        while let Some(at) = self.growing.pop(self.turn) {
            let terrain = RULEBOOK.growth[&self.board.get(at)].into;
            self.board.set(at, terrain);
            events.push(Event::Grew { at, terrain });
        }
        for settler in &mut self.settlers {
            let faded = settler.effects.extract_if(.., |_, until| *until <= self.turn);
            events.extend(faded.map(|(effect, _)| Event::Faded { player: settler.id, effect }));
            settler.moves = 0;
        }
    }
}

impl crate::sealed::Sealed for Osadnik {}

impl Game for Osadnik {
    const NAME: &'static str = "osadnik";
    const RULES: u32 = 2;
    const TICK: Duration = Duration::from_secs(1);
    const BLANK: u8 = Terrain::Grass.symbol();

    type Level = Land;
    type Move = Move;
    type Event = Event;
    type Carry = NoCarry;
    type You = view::You;
    type Scene = view::Scene;
    type Saved = Saved;
    type Order = planner::Order;

    fn start(level: Arc<Land>, clock: Clock) -> Self {
        Self {
            clock,
            rules: Self::RULES,
            turn: 0,
            won: false,
            board: level.board.clone(),
            ground: level.ground.clone(),
            edges: level.edges.clone(),
            fires: Timers::default(),
            growing: Timers::default(),
            goals: level.goals.clone(),
            settlers: Vec::new(),
            last_item: ItemId(level.ground.written_count() as u32),
            year: Year::default(),
            level,
        }
    }

    fn set_rules(&mut self, version: u32) {
        self.rules = version;
    }

    fn join(&mut self, player: PlayerId, _: NoCarry) {
        if self.index_of(player).is_none() {
            self.settlers.push(Settler::new(player, self.level.start));
        }
    }

    fn leave(&mut self, player: PlayerId) {
        if let Some(index) = self.index_of(player) {
            let Settler { at, load, .. } = self.settlers.remove(index);
            self.ground.change(at, self.turn, |pile| item::add_unmerged(pile, load));
            self.after_leaving();
        }
    }

    fn away(&mut self, player: PlayerId) {
        if let Some(settler) = self.settler_mut(player) {
            settler.away = true;
        }
    }

    fn long_away(&mut self, player: PlayerId) {
        if self.rules >= 2
            && let Some(settler) = self.settler_mut(player)
        {
            settler.unattended = settler.away;
        }
    }

    fn back(&mut self, player: PlayerId) {
        if let Some(settler) = self.settler_mut(player) {
            (settler.away, settler.unattended) = (false, false);
        }
    }

    fn act(
        &mut self,
        player: PlayerId,
        action: &Move,
        chance: &mut impl Chance,
        events: &mut Vec<Event>,
    ) -> Result<u32, Denied> {
        let index = self.index_of(player).filter(|_| self.status() == Status::Playing);
        let index = index.ok_or_else(|| Reason::from(Refusal::NotPlaying))?;
        let (settler, is_timed) = (&self.settlers[index], self.clock == Clock::Realtime);
        if is_timed && settler.moves >= MOVES_PER_TURN && self.turn < LAST_TURN {
            return Err(Denied::NotYet);
        }
        let pile = self.ground.pile(settler.at, self.turn);
        let checked = Spot::new(self, settler, &pile).check(action).map_err(Reason::from)?;

        let settler = &mut self.settlers[index];
        settler.moves += u8::from(is_timed);
        settler.taken.clear();
        settler.body.asleep = false;
        let (is_year, mut turns) = (self.level.year.is_some(), 1);
        match checked {
            CheckedMove::Wait(asked) => turns = asked,
            CheckedMove::Walk(to) => {
                let from = std::mem::replace(&mut settler.at, to);
                settler.seen.walked(from, to, self.board.size());
                events.push(Event::Walked { player, from, to });
            }
            CheckedMove::Work(work) if is_year => {
                self.work_in_year(index, action, work, chance, events);
            }
            CheckedMove::Work(work) => _ = self.work(index, action, work, chance, events),
        }
        Ok(if is_year && !is_timed { self.share_of(turns) } else { turns })
    }

    fn advance(&mut self, turns: u32, _: &mut impl Chance, events: &mut Vec<Event>) {
        if let Some(setup) = self.level.year {
            return self.advance_year(setup, turns, events);
        }
        let end = self.turn.saturating_add(turns).min(LAST_TURN);
        while self.turn < end && !self.won {
            // The move that meets the last goal takes its turn too, and the game ends with that.
            self.won = self.goals_are_met();
            let next_decay = (self.turn + 1).next_multiple_of(DECAY_TURNS);
            self.turn = if self.won { self.turn + 1 } else { end.min(next_decay) };
            if self.turn == next_decay {
                self.decay_loads(events);
            }
            self.run_timers(events);
            events.extend(self.won.then_some(Event::Won));
        }
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn status(&self) -> Status {
        match self.year.lost {
            _ if self.won => Status::Won,
            Some(_) => Status::Lost,
            None => Status::Playing,
        }
    }

    fn players(&self) -> Vec<PlayerId> {
        self.settlers.iter().map(|settler| settler.id).collect()
    }

    fn carry(&self, player: PlayerId) -> Option<NoCarry> {
        self.index_of(player).map(|_| NoCarry {})
    }

    fn points(&self, _: PlayerId) -> Option<u32> {
        self.level.year.map(|_| self.year.points)
    }

    fn is_heavy(&self) -> bool {
        self.things_in_play() > HEAVY
    }

    fn memory(&self) -> usize {
        // Each thing may be held once here, and once in each settler's view.
        let seen: usize = self.settlers.iter().map(|settler| settler.seen.run_count()).sum();
        128 * self.things_in_play() * (1 + self.settlers.len()) + 16 * seen
    }

    fn view(&self, player: PlayerId) -> View<Self> {
        self.view_of(player)
    }

    fn figure(&self, player: PlayerId) -> Option<Figure> {
        self.settler(player).map(|settler| Figure { at: settler.at, waiting: settler.away })
    }

    fn witness(event: &Event, player: PlayerId, sight: Sight) -> Option<Event> {
        event.is_visible_to(player, sight).then(|| event.clone())
    }

    fn preview(&self, player: PlayerId, wish: &Wish<Move>) -> Route<Move> {
        let steps: Vec<(Pos, Move)> = match (self.walker(player), wish) {
            (Some(at), &Wish::To(to)) => self.walk(at, to),
            (Some(at), &Wish::Move(action @ Move { verb: Verb::Go, dir: Some(dir), .. })) => {
                self.step(at, dir).map(|to| (to, action)).into_iter().collect()
            }
            _ => Vec::new(),
        };
        let (path, moves) = steps.into_iter().unzip();
        Route { path, moves }
    }

    fn forecast(&self, player: PlayerId) -> Forecast<Move> {
        self.walker(player).map(|at| self.forecast_from(at)).unwrap_or_default()
    }

    fn walks(&self, player: PlayerId) -> Walks<Move> {
        self.walker(player).map(|at| self.walks_from(at)).unwrap_or_default()
    }

    fn stops_run(&self, event: &Event, player: PlayerId) -> bool {
        match *event {
            Event::WoreOut { player: owner, .. } => owner == player,
            Event::BurnedOut { at } => self.settler(player).is_some_and(|settler| {
                settler.at == at || self.level.year.is_some() && self.warms(at, settler.at)
            }),
            Event::Year(ref event) => event.alarms(player),
            _ => false,
        }
    }

    fn save(&self) -> Saved {
        Saved::of(self)
    }

    fn restore(level: Arc<Land>, clock: Clock, saved: Saved) -> Result<Self, Reason> {
        saved.restore(Self::start(level, clock))
    }

    fn words(script: &str) -> Result<Vec<&str>, Reason> {
        let unknown = |word: &str| {
            let word: String = word.chars().take(40).collect();
            reason!("unknown-offer", "\"{word}\" is no move of Osadnik", word = word)
        };
        let words = script.split_whitespace();
        words.map(|word| Word::read(word).map(|_| word).ok_or_else(|| unknown(word))).collect()
    }

    fn read_word(&self, player: PlayerId, word: &str) -> Option<Move> {
        match Word::read(word)? {
            Word::Wait(turns) => Some(Move::wait(turns)),
            Word::Offer { id: wanted, kg } => {
                self.offers(player).into_iter().find_map(|offer| match offer {
                    Offer::Open { id, action, .. } if id == wanted => {
                        Some(Move { kg: kg.or(action.kg), ..action })
                    }
                    _ => None,
                })
            }
        }
    }

    fn what_blocks(&self, player: PlayerId, word: &str) -> Option<Reason> {
        let Word::Offer { id: wanted, .. } = Word::read(word)? else { return None };
        self.offers(player).into_iter().find_map(|offer| match offer {
            Offer::Blocked { id, blocked } if id == wanted => Some(blocked),
            _ => None,
        })
    }

    fn reveal(&self, player: PlayerId) -> serde_json::Value {
        self.whole_state(player)
    }
}
