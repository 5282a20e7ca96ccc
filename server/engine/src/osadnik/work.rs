//! Carrying out a plan.

use super::{
    Osadnik,
    action::Move,
    event::Event,
    item::{self, Item, ItemId, Swept},
    measure::{Mass, Quality},
    names::Kind,
    plan::{Attempt, Job, Place, Portion, Work},
    table::{Amount, FireUse, Recipe, TABLE},
};
use crate::Chance;

/// One settler at work, with the pile on his cell taken out of the ground until he is done.
struct Worker<'a> {
    game: &'a mut Osadnik,
    seat: usize,
    pile: Vec<Item>,
    made: Vec<Amount>,
    /// What comes of the work, to be told after the work itself.
    news: Vec<Event>,
}

impl Osadnik {
    pub(super) fn work(
        &mut self,
        seat: usize,
        action: &Move,
        Work { job, target, attempt, uses }: Work,
        chance: &mut impl Chance,
        events: &mut Vec<Event>,
    ) {
        let (player, at) = (self.settlers[seat].id, self.settlers[seat].at);
        let success = attempt.as_ref().is_none_or(|it| chance.happens(it.chance.into(), 100));
        let pile = self.ground.pile(at, self.turn).into_owned();
        let mut worker = Worker { game: self, seat, pile, made: Vec::new(), news: Vec::new() };
        if success {
            worker.use_up(&uses);
            worker.finish(&job);
        } else if let Job::Craft { recipe: Recipe { spoils: Some(spoils), .. }, quality } = job {
            worker.use_up(&uses);
            worker.produce(spoils, quality);
        }
        if let Some(attempt) = attempt {
            worker.wear_and_learn(&attempt, success);
        }
        let Worker { pile, made, news, .. } = worker;
        self.ground.set(at, pile);

        let Move { verb, dir, .. } = *action;
        events.push(Event::Worked { player, at, verb, success, target, dir, made });
        events.extend(news);
        let built = if let Job::Build { edge, .. } = job { Some(edge) } else { None };
        self.note_feats(seat, success.then_some(verb), built, events);
    }

    fn new_id(&mut self) -> ItemId {
        self.last_item.0 += 1;
        self.last_item
    }

    fn new_item(&mut self, Amount { kg, kind }: Amount, quality: Quality) -> Item {
        Item::new(self.new_id(), kind, kg, quality, self.turn)
    }
}

impl Worker<'_> {
    fn finish(&mut self, job: &Job) {
        let (turn, at) = (self.game.turn, self.game.settlers[self.seat].at);
        match *job {
            Job::Shift { portion, to } => {
                let item = self.detach(portion);
                self.put(item, to);
            }
            Job::Pour(container) => {
                let contents = self.item(container).spill();
                self.set_down(contents);
            }
            Job::Fill { container, with, quality } => self.fill(container, with, quality),
            Job::Craft { recipe, quality } => self.craft(recipe, quality),
            Job::Build { edge, segment } | Job::MendEdge { edge, segment } => {
                self.game.edges.set(edge, Some(segment));
            }
            Job::Demolish { edge, rubble } => {
                self.game.edges.set(edge, None);
                let shavings = Amount { kg: TABLE.work.rubble, kind: Kind::Shavings };
                self.produce(&[shavings], rubble);
                let beyond = self.game.new_item(shavings, rubble);
                self.game
                    .ground
                    .change(edge.beyond(at), turn, |pile| item::add(pile, beyond, turn));
            }
            Job::Mend { item, quality } => self.item(item).set_quality(quality, turn),
            Job::Feed { until } => self.game.fires.set(at, until),
        }
    }

    fn fill(&mut self, container: ItemId, with: Amount, quality: Quality) {
        let filling = self.game.new_item(with, quality);
        let old = std::mem::replace(&mut self.item(container).contents, vec![filling]);
        self.set_down(old.into_iter().filter(|item| !item.kind.is_divisible()));
        self.made.push(with);

        let settler = &self.game.settlers[self.seat];
        if item::weight(&settler.load) > self.game.level.limit {
            let player = settler.id;
            let (list, place) = self.locate(container);
            let container = list.remove(place);
            self.news.push(Event::SetDown { player, kind: container.kind });
            self.put(container, Place::Ground);
        }
    }

    fn craft(&mut self, recipe: &Recipe, quality: Quality) {
        self.produce(&recipe.gives, quality);
        let game = &mut *self.game;
        let settler = &mut game.settlers[self.seat];
        if let Some(terrain) = recipe.leaves {
            game.board.set(settler.at, terrain);
            if let Some(growth) = TABLE.growth.get(&terrain) {
                game.growing.set(settler.at, game.turn + growth.turns);
            }
        }
        match recipe.fire {
            Some(FireUse::Lights) => {
                game.fires.set(settler.at, game.turn + TABLE.work.fire.lit_for)
            }
            Some(FireUse::Douses) => game.fires.clear(settler.at),
            Some(FireUse::Needs) | None => {}
        }
        if let Some(effect) = recipe.grants {
            let turns = (TABLE.effects[&effect].turns * quality.0).div_ceil(Quality::BEST.0);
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
        item::consume(&mut self.game.settlers[self.seat].load, &portions, &mut spilled);
        item::consume(&mut self.pile, &portions, &mut spilled);
        self.set_down(spilled);
    }

    fn wear_and_learn(&mut self, attempt: &Attempt, success: bool) {
        let turn = self.game.turn;
        for &id in &attempt.wears {
            let tool = self.item(id);
            let left = tool.quality(turn).0.saturating_sub(tool.kind.spec().wear.0);
            tool.set_quality(Quality(left), turn);
        }
        let (settler, mut swept) = (&mut self.game.settlers[self.seat], Swept::default());
        item::sweep(&mut settler.load, turn, &mut swept);
        item::sweep(&mut self.pile, turn, &mut swept);
        let player = settler.id;
        self.news.extend(swept.gone.iter().map(|&kind| Event::WoreOut { player, kind }));
        if let Some(skill) = attempt.skill
            && let Some(level) = settler.learn(skill, success)
        {
            self.news.push(Event::Learned { player, skill, level });
        }
        self.set_down(swept.spilled);
    }

    fn locate(&mut self, id: ItemId) -> (&mut Vec<Item>, usize) {
        let load = &mut self.game.settlers[self.seat].load;
        let found = item::locate(load, id).or_else(|| item::locate(&mut self.pile, id));
        found.expect("a plan names only items that are at hand")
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
            Place::Load => &mut self.game.settlers[self.seat].load,
            Place::Ground => &mut self.pile,
        };
        item::add(list, item, turn);
    }

    /// Each item stays as it is, so that a chest of thousands empties at the cost of one sort.
    fn set_down(&mut self, items: impl IntoIterator<Item = Item>) {
        item::strew(&mut self.pile, items);
    }
}
