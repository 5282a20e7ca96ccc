//! Carrying out a checked move.

use super::{
    Osadnik,
    action::Move,
    check::{Job, Place, Portion, Roll, Work},
    event::Event,
    item::{self, Item, ItemId, WornOut},
    measure::{Mass, Quality},
    names::Kind,
    rulebook::{Amount, FireUse, RULEBOOK, Recipe},
};
use crate::Chance;

/// One settler at work, with the pile on his cell taken out of the ground until he is done.
struct Worker<'a> {
    game: &'a mut Osadnik,
    index: usize,
    pile: Vec<Item>,
    made: Vec<Amount>,
    /// Events caused by the work, which go after the `Worked` event.
    later_events: Vec<Event>,
}

impl Osadnik {
    /// Returns whether it succeeded.
    pub(super) fn work(
        &mut self,
        index: usize,
        action: &Move,
        Work { job, target, roll, uses }: Work,
        chance: &mut impl Chance,
        events: &mut Vec<Event>,
    ) -> bool {
        let (player, at) = (self.settlers[index].id, self.settlers[index].at);
        let success = roll.as_ref().is_none_or(|it| chance.happens(it.chance.into(), 100));
        let pile = self.ground.pile(at, self.turn).into_owned();
        let mut worker =
            Worker { game: self, index, pile, made: Vec::new(), later_events: Vec::new() };
        if success {
            worker.use_up(&uses);
            worker.finish(&job);
        } else if let Job::Craft { recipe: Recipe { spoils: Some(spoils), .. }, quality } = job {
            worker.use_up(&uses);
            worker.produce(spoils, quality);
        }
        if let Some(roll) = roll {
            worker.wear_and_learn(&roll, success);
        }
        let Worker { pile, made, later_events, .. } = worker;
        self.ground.set(at, pile);

        let Move { verb, dir, .. } = *action;
        let absorbed = match &job {
            Job::Fill { absorbs, .. } if success && !absorbs.is_empty() => Some(absorbs.clone()),
            _ => None,
        };
        events.push(Event::Worked { player, at, verb, success, target, dir, made, absorbed });
        events.extend(later_events);
        let built = if let Job::Build { edge, .. } = job { Some(edge) } else { None };
        self.award_achievements(index, success.then_some(verb), built, events);
        success
    }

    fn new_id(&mut self) -> ItemId {
        self.last_item.0 += 1;
        self.last_item
    }

    pub(super) fn new_item(&mut self, Amount { kg, kind }: Amount, quality: Quality) -> Item {
        Item::new(self.new_id(), kind, kg, quality, self.turn)
    }
}

impl Worker<'_> {
    fn finish(&mut self, job: &Job) {
        let (turn, at) = (self.game.turn, self.game.settlers[self.index].at);
        match *job {
            Job::Shift { ref portions, owner, to } => {
                for &portion in portions {
                    let item = self.detach(portion);
                    if let Some(owner) = owner.and_then(|owner| self.game.settler_mut(owner)) {
                        let taken = owner.taken.entry(item.kind).or_default();
                        *taken = *taken + item.mass;
                    }
                    self.put(item, to);
                }
            }
            Job::Pour(container) => {
                let contents = self.item(container).spill();
                self.set_down(contents);
            }
            Job::Fill { container, with, quality, .. } => self.fill(container, with, quality),
            Job::Craft { recipe, quality } => self.craft(recipe, quality),
            Job::Build { edge, segment } | Job::MendEdge { edge, segment } => {
                self.game.edges.set(edge, Some(segment));
            }
            Job::Demolish { edge, rubble } => {
                self.game.edges.set(edge, None);
                let shavings = Amount { kg: RULEBOOK.work.rubble, kind: Kind::Shavings };
                self.produce(&[shavings], rubble);
                let beyond = self.game.new_item(shavings, rubble);
                self.game
                    .ground
                    .change(edge.beyond(at), turn, |pile| item::add(pile, beyond, turn));
            }
            Job::Mend { item, quality } => self.item(item).set_quality(quality, turn),
            Job::Feed { until } => self.game.fires.set(at, until),
            // These change no item at hand. `work_in_year` finishes them.
            Job::Year(_) => {}
        }
    }

    fn fill(&mut self, container: ItemId, with: Amount, quality: Quality) {
        let filling = self.game.new_item(with, quality);
        let old = std::mem::replace(&mut self.item(container).contents, vec![filling]);
        self.set_down(old.into_iter().filter(|item| !item.kind.is_divisible()));
        self.made.push(with);

        let settler = &self.game.settlers[self.index];
        if item::weight(&settler.load) > self.game.level.limit {
            let player = settler.id;
            let (list, place) = self.locate(container);
            let container = list.remove(place);
            self.later_events.push(Event::SetDown { player, kind: container.kind });
            self.put(container, Place::Ground);
        }
    }

    fn craft(&mut self, recipe: &Recipe, quality: Quality) {
        self.produce(&recipe.gives, quality);
        let game = &mut *self.game;
        if let Some(terrain) = recipe.leaves {
            let at = game.settlers[self.index].at;
            game.board.set(at, terrain);
            if let Some(growth) = RULEBOOK.growth.get(&terrain) {
                game.growing.set(at, game.after_growing(growth.turns));
            }
        }
        let settler = &mut game.settlers[self.index];
        match recipe.fire {
            Some(FireUse::Lights) => {
                game.fires.set(settler.at, game.turn + RULEBOOK.work.fire.lit_for)
            }
            Some(FireUse::Douses) => game.fires.clear(settler.at),
            Some(FireUse::Needs) | None => {}
        }
        if let Some(effect) = recipe.grants {
            let turns = (RULEBOOK.effects[&effect].turns * quality.0).div_ceil(Quality::BEST.0);
            let until = settler.effects.entry(effect).or_default();
            *until = (*until).max(game.turn + turns);
        }
    }

    fn produce(&mut self, amounts: &[Amount], quality: Quality) {
        for &amount in amounts {
            let each = Amount { kg: Mass(amount.kg.0 / amount.count()), ..amount };
            for _ in 0..amount.count() {
                let item = self.game.new_item(each, quality);
                self.put(item, Place::Ground);
            }
        }
        self.made.extend(amounts);
    }

    fn use_up(&mut self, portions: &[Portion]) {
        if portions.is_empty() {
            return;
        }
        let portions = portions.iter().map(|portion| (portion.item, portion.mass)).collect();
        let mut spilled = Vec::new();
        item::consume(&mut self.game.settlers[self.index].load, &portions, &mut spilled);
        item::consume(&mut self.pile, &portions, &mut spilled);
        self.set_down(spilled);
    }

    fn wear_and_learn(&mut self, roll: &Roll, success: bool) {
        let turn = self.game.turn;
        for &id in &roll.wears {
            let tool = self.item(id);
            let left = tool.quality(turn).0.saturating_sub(tool.kind.spec().wear.0);
            tool.set_quality(Quality(left), turn);
        }
        let (settler, mut worn_out) = (&mut self.game.settlers[self.index], WornOut::default());
        item::remove_worn_out(&mut settler.load, turn, &mut worn_out);
        item::remove_worn_out(&mut self.pile, turn, &mut worn_out);
        let player = settler.id;
        self.later_events.extend(worn_out.gone.iter().map(|&kind| Event::WoreOut { player, kind }));
        if let Some(skill) = roll.skill
            && let Some(level) = settler.learn(skill, success)
        {
            self.later_events.push(Event::Learned { player, skill, level });
        }
        self.set_down(worn_out.spilled);
    }

    fn locate(&mut self, id: ItemId) -> (&mut Vec<Item>, usize) {
        let loads = self.game.settlers.iter_mut().enumerate();
        let loads = loads.filter(|(index, settler)| *index == self.index || settler.unattended);
        let mut lists = loads.map(|(_, settler)| &mut settler.load).chain([&mut self.pile]);
        let found = lists.find_map(|items| item::locate(items, id));
        found.expect("a checked move names only items that are at hand")
    }

    fn item(&mut self, id: ItemId) -> &mut Item {
        let (list, place) = self.locate(id);
        &mut list[place]
    }

    fn detach(&mut self, Portion { item, mass }: Portion) -> Item {
        let (list, place) = self.locate(item);
        if list[place].mass == mass {
            return list.remove(place);
        }
        list[place].mass = list[place].mass - mass;
        let rest = list[place].clone();
        Item { id: self.game.new_id(), mass, ..rest }
    }

    fn put(&mut self, item: Item, to: Place) {
        let turn = self.game.turn;
        let list = match to {
            Place::Inside(container) => &mut self.item(container).contents,
            _ if item.kind == Kind::Water => return,
            Place::Load => &mut self.game.settlers[self.index].load,
            Place::Ground => &mut self.pile,
        };
        item::add(list, item, turn);
    }

    /// Heaps are not merged here, so that emptying a chest of thousands of items costs one sort.
    fn set_down(&mut self, items: impl IntoIterator<Item = Item>) {
        item::add_unmerged(&mut self.pile, items);
    }
}
