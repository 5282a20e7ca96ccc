//! What a player sees of himself and of the cells around him.

use super::{
    Osadnik,
    achievements::{AimId, Goal},
    check::Spot,
    edges::Between,
    item::{self, ItemState},
    measure::{Mass, Quality},
    names::{Effect, Kind, Skill},
    offers::{self, Offer},
    rulebook::{Amount, RULEBOOK},
    settler::Settler,
    year::{AnimalInView, BodyInView, Calendar, Resting},
};
use crate::{Game, Listed, PlayerId, Pos, Status, View, Window, keyed};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::borrow::Cow;
use ts_rs::TS;

/// A segment looks worn below this quality.
const WORN: Quality = Quality::points(50);

/// What a settler knows of himself.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct You {
    at: Pos,
    carried: Vec<ItemState>,
    /// What he carries weighs this much.
    load: Mass,
    /// The most that he can carry.
    limit: Mass,
    offers: Vec<Offer>,
    skills: Vec<Proficiency>,
    effects: Vec<Lasting>,
    /// His achievements.
    journal: Vec<AimId>,
    /// The next achievement to try for on this level.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    aim: Option<AimId>,
    /// What others took from his load while he was away. It is shown until his next move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    taken: Option<Vec<Amount>>,
    /// Only in a year.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    body: Option<BodyInView>,
}

keyed!(You { at, carried[], load, limit, offers[], skills[], effects, journal[], aim, taken, body });

/// How good a settler is at something.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Proficiency {
    skill: Skill,
    level: u8,
    /// The percent of the way to the next level; 100 at the last.
    progress: u32,
}

/// An elixir at work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Lasting {
    pub(super) effect: Effect,
    /// The turn on which it fades.
    pub(super) until: u32,
}

/// What is in the window besides terrain, and the level's goals.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Scene {
    ground: Vec<Lying>,
    edges: Vec<Edge>,
    fires: Vec<Fire>,
    goals: Vec<Goal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    unattended: Option<Vec<UnattendedLoad>>,
    /// Only in a year.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    year: Option<Calendar>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    animals: Option<Vec<AnimalInView>>,
    /// All who are asleep or down, also outside the window.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    resting: Option<Vec<Resting>>,
}

keyed!(Scene { ground[], edges[], fires[], goals, unattended, year, animals, resting });

/// The load of a settler who has been away for 10 seconds. Anyone on his cell may take from it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct UnattendedLoad {
    player: PlayerId,
    at: Pos,
    items: Vec<ItemState>,
}

/// An item on the ground.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Lying {
    at: Pos,
    #[serde(flatten)]
    item: ItemState,
}

/// A wall, fence or gate.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Edge {
    kind: Kind,
    between: Between,
    /// Present once its quality is below 50.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    worn: Option<bool>,
    /// In whole points, and only in a year.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    quality: Option<u32>,
}

/// A campfire.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Fire {
    pub(super) at: Pos,
    /// The turn on which it goes out, unless it is fed.
    pub(super) until: u32,
}

/// Implements [`Listed`] for entries that have no contents.
macro_rules! listed {
    ($($type:ty: $key:expr),* $(,)?) => {$(
        impl Listed for $type {
            type Inner = Self;

            fn key(&self) -> impl Ord {
                fn key_of<'a, Key>(it: &'a $type, key: impl Fn(&'a $type) -> Key) -> Key {
                    key(it)
                }
                key_of(self, $key)
            }
        }
    )*};
}

listed! {
    Offer: Offer::id,
    Proficiency: |it| it.skill,
    AimId: |it| it,
    Edge: |it| it.between,
    Fire: |it| it.at,
}

impl Listed for ItemState {
    type Inner = Self;

    fn key(&self) -> impl Ord {
        self.id
    }

    fn changed_contents<'a>(&'a self, before: &'a Self) -> Option<[&'a [Self]; 2]> {
        let itself = |it: &Self| (it.id, it.kind, it.mass, it.quality, it.capacity);
        let contents = [self.contents.as_deref()?, before.contents.as_deref()?];
        (itself(self) == itself(before)).then_some(contents)
    }
}

impl Listed for Lying {
    type Inner = ItemState;

    fn key(&self) -> impl Ord {
        (self.at, self.item.id)
    }

    fn changed_contents<'a>(&'a self, before: &'a Self) -> Option<[&'a [ItemState]; 2]> {
        self.item.changed_contents(&before.item).filter(|_| self.at == before.at)
    }
}

impl Osadnik {
    /// A player who is not in the game gets the view from the start cell.
    fn viewer(&self, player: PlayerId) -> Cow<'_, Settler> {
        let stand_in = || Cow::Owned(Settler::new(player, self.level.start));
        self.settler(player).map_or_else(stand_in, Cow::Borrowed)
    }

    pub(super) fn offers(&self, player: PlayerId) -> Vec<Offer> {
        let settler = self.settler(player).filter(|_| self.status() == Status::Playing);
        let Some(settler) = settler else { return Vec::new() };
        offers::offers(&Spot::new(self, settler, &self.ground.pile(settler.at, self.turn)))
    }

    pub(super) fn view_of(&self, player: PlayerId) -> View<Self> {
        let settler = self.viewer(player);
        let window = Window::around(settler.at, self.size());
        let cells = self.board.codes(window);
        let (you, scene) = (self.you(&settler), self.scene(player, Some(window)));
        View { turn: self.turn, status: self.status(), window, cells, you, scene }
    }

    fn you(&self, settler: &Settler) -> You {
        You {
            at: settler.at,
            carried: ItemState::list(&settler.load, self.turn),
            load: item::weight(&settler.load),
            limit: self.level.limit,
            offers: self.offers(settler.id),
            skills: self.level.skills().map(|skill| proficiency(settler, skill)).collect(),
            effects: settler.lasting(),
            journal: settler.achievements.iter().copied().collect(),
            aim: self.level.aims.iter().copied().find(|aim| !settler.achievements.contains(aim)),
            taken: unless_empty(settler.taken_amounts()),
            body: self.body_in_view(settler),
        }
    }

    /// The scene in a window, or on the whole board if there is no window.
    fn scene(&self, player: PlayerId, window: Option<Window>) -> Scene {
        let (turn, mut ground) = (self.turn, Vec::new());
        for at in self.ground.cells(window) {
            let pile = self.ground.pile(at, turn);
            ground.extend(pile.iter().map(|item| Lying { at, item: ItemState::of(item, turn) }));
        }
        let edges = self.edges.standing(window, turn).into_iter().map(|(between, segment)| {
            let worn = (segment.quality(turn) < WORN).then_some(true);
            let quality = self.level.year.map(|_| segment.quality(turn).whole());
            Edge { kind: segment.kind, between, worn, quality }
        });
        let is_visible = |other: &&Settler| {
            !other.load.is_empty() && window.is_none_or(|window| window.contains(other.at))
        };
        let unattended = self.unattended(player).filter(is_visible).map(|other| UnattendedLoad {
            player: other.id,
            at: other.at,
            items: ItemState::list(&other.load, turn),
        });
        Scene {
            ground,
            edges: edges.collect(),
            fires: self.fires(window),
            goals: self.goals.clone(),
            unattended: unless_empty(unattended.collect()),
            year: self.calendar(),
            animals: unless_empty(self.animals_in(window)),
            resting: unless_empty(self.resting()),
        }
    }

    pub(super) fn fires(&self, window: Option<Window>) -> Vec<Fire> {
        let (fires, fire) = (self.fires.by_cell(), |(&at, &until)| Fire { at, until });
        match window {
            Some(window) => window.rows().flat_map(|row| fires.range(row)).map(fire).collect(),
            None => fires.iter().map(fire).collect(),
        }
    }

    pub(super) fn whole_state(&self, player: PlayerId) -> serde_json::Value {
        #[derive(Serialize)]
        struct Whole {
            #[serde(flatten)]
            you: You,
            #[serde(flatten)]
            scene: Scene,
        }
        let row = |row| {
            let symbol = |column| char::from(self.board.get(Pos::new(column, row)).symbol());
            let symbols = (1..=self.size().width).flat_map(|column| [';', symbol(column)]);
            symbols.skip(1).collect::<String>()
        };
        let mut state =
            json!(Whole { you: self.you(&self.viewer(player)), scene: self.scene(player, None) });
        state["turn"] = json!(self.turn);
        state["status"] = json!(self.status());
        state["board"] = (1..=self.size().height).map(row).collect();
        state
    }
}

impl Settler {
    pub(super) fn lasting(&self) -> Vec<Lasting> {
        self.effects.iter().map(|(&effect, &until)| Lasting { effect, until }).collect()
    }
}

fn unless_empty<T>(list: Vec<T>) -> Option<Vec<T>> {
    (!list.is_empty()).then_some(list)
}

fn proficiency(settler: &Settler, skill: Skill) -> Proficiency {
    let (level, levels) = (settler.level(skill), &RULEBOOK.work.levels);
    let from = level.checked_sub(1).map_or(0, |reached| levels[usize::from(reached)]);
    let next = levels.get(usize::from(level));
    let progress = next.map_or(100, |next| 100 * (settler.practice(skill) - from) / (next - from));
    Proficiency { skill, level, progress }
}
