//! What can be done to a cell that the player points at, or to one item.

use super::{
    chart::edge_of,
    rehearsal::Rehearsal,
    step::Step,
    stop::{Planned, Stop},
    task::{MOST_TIMES, Task},
};
use crate::{
    Pos, Reason,
    osadnik::{
        action::{Move, Verb},
        check::{Held, Place, Spot},
        item::ItemId,
        measure::Mass,
        names::{Dir, Kind, Terrain},
        offers::LONG_WAIT,
        rulebook::{Amount, FireUse, RULEBOOK, Recipe},
    },
};
use serde::Serialize;
use std::collections::BTreeSet;
use strum::VariantArray;
use ts_rs::TS;

/// No more containers than this get choices of their own.
const MOST_CONTAINERS: usize = 12;

/// An order that is offered for a cell or an item. It keeps its id and its place while it is blocked.
#[derive(Serialize, TS)]
#[ts(optional_fields)]
pub struct Choice {
    id: String,
    order: Task,
    #[serde(rename = "do")]
    #[ts(type = "Verb")]
    verb: Verb,
    /// What it is done to, unless it is a recipe.
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<Kind>,
    /// The container of a `put`.
    #[serde(skip_serializing_if = "Option::is_none")]
    into: Option<Kind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dir: Option<Dir>,
    /// The most that can be moved of something divisible. The order moves that much.
    #[serde(skip_serializing_if = "Option::is_none")]
    most: Option<Mass>,
    /// How many of these whole items can be moved. The order moves one, unless it is given `times`.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u32>,
    /// Its moves, with walking and fetching.
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<u32>,
    /// Of success at each try, between 0 and 1. Absent if it can't fail.
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
    /// What would be lost in the container that it fills.
    #[serde(skip_serializing_if = "Option::is_none")]
    absorbs: Option<Vec<Amount>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked: Option<Reason>,
}

impl Choice {
    fn new(id: impl Into<String>, action: Move, at: Pos) -> Self {
        let (id, order) = (id.into(), Task::Work { action, at, times: None });
        let (kind, into, most, count, turns, chance, absorbs, blocked) = Default::default();
        let Move { verb, dir, .. } = action;
        Self { id, order, verb, kind, into, dir, most, count, turns, chance, absorbs, blocked }
    }

    fn plain(verb: Verb, at: Pos) -> Self {
        Self::new(verb.name(), Move::new(verb), at)
    }

    fn on(id: impl Into<String>, verb: Verb, held: &Held, at: Pos) -> Self {
        Self { kind: Some(held.item.kind), ..Self::new(id, Move::with(verb, held.item.id), at) }
    }

    fn shift<'a>(id: String, spot: &Spot<'a>, held: &Held<'a>, to: Place<&Held<'a>>) -> Self {
        let (action, kind) = (to.move_of(held), held.item.kind);
        let room = spot.room_for(held, to);
        let most = kind.is_divisible().then(|| spot.mass_alike(held).min(room));
        let count = (spot.alike(held).count() as u64 + 1).min(room.0 / held.weight.0);
        let action = Move { kg: most.filter(|&most| most > Mass::ZERO), ..action };
        Self {
            kind: Some(kind),
            into: if let Place::Inside(container) = to { Some(container.item.kind) } else { None },
            most,
            count: most.is_none().then_some(count.min(MOST_TIMES.into()) as u32),
            ..Self::new(id, action, spot.settler.at)
        }
    }
}

impl Rehearsal {
    pub fn choices(&mut self, at: Pos, item: Option<ItemId>) -> Planned<Vec<Choice>> {
        let terrain = self.chart.terrain(at).ok_or(Stop::NoWay)?;
        let mut choices = match item {
            Some(id) => self.at_cell(at, |spot| spot.find(id).map(|it| for_item(spot, it)))??,
            None => {
                let mut choices = self.for_year(at);
                let mut parts = [
                    self.at_cell(at, |spot| for_terrain(spot, terrain))?,
                    self.at_cell(at, for_pile)?,
                    self.at_cell(at, |spot| self.for_edges(spot))?,
                ];
                // On bare ground he most likely means what lies or stands there.
                if self.game.fires.get(at).is_none()
                    && matches!(terrain, Terrain::Grass | Terrain::Soil)
                {
                    parts.rotate_left(1);
                }
                choices.extend(parts.into_iter().flatten());
                if at == self.at() {
                    choices.push(Choice::plain(Verb::Wait, at));
                    choices.push(Choice::new(
                        format!("wait-{LONG_WAIT}"),
                        Move::wait(LONG_WAIT),
                        at,
                    ));
                }
                choices
            }
        };
        choices.retain(
            |it| !matches!(it.verb, Verb::Craft(id) if !self.game.level.knows(id.recipe())),
        );
        // Found once here, the ways serve every plan. If the budget ends, so do the figures.
        if self.ways().is_ok() {
            choices.iter_mut().for_each(|choice| self.rehearse(choice));
        }
        Ok(choices)
    }

    fn rehearse(&self, choice: &mut Choice) {
        let course = self.course(choice.order, 0, 1);
        match (course.steps.last(), course.stop) {
            (Some(Step { chance, absorbs, .. }), _) => {
                choice.turns = Some(course.steps.len() as u32);
                choice.chance = chance.map(|percent| f64::from(percent) / 100.0);
                choice.absorbs = Some(absorbs.clone()).filter(|lost| !lost.is_empty());
            }
            (None, Some(Stop::TooLong) | None) => {}
            (None, Some(stop)) => choice.blocked = Some(stop.into()),
        }
    }

    fn for_year(&self, at: Pos) -> Vec<Choice> {
        let (game, friends) = (&self.game, &self.game.settlers[1..]);
        let verbs = [
            (Verb::Revive, friends.iter().any(|friend| friend.at == at)),
            (Verb::Strike, game.year.animals.iter().any(|animal| animal.at == at)),
            (Verb::Sleep, game.level.year.is_some() && game.house(at).is_some()),
        ];
        verbs.into_iter().filter(|it| it.1).map(|(verb, _)| Choice::plain(verb, at)).collect()
    }

    fn for_edges(&self, spot: &Spot) -> Vec<Choice> {
        let (at, mut choices) = (spot.settler.at, Vec::new());
        for &dir in Dir::VARIANTS {
            let Some(beyond) = dir.of(at, self.game.size()) else { continue };
            let mut add = |verb: Verb, kind| {
                let id = format!("{}-{dir}", verb.name());
                choices.push(Choice { kind, ..Choice::new(id, Move::towards(verb, dir), at) });
            };
            if let standing @ Some(_) = self.chart.segment(edge_of(at, dir)) {
                add(Verb::Repair, standing);
                add(Verb::Demolish, standing);
            } else if self.chart.terrain(beyond).is_some() {
                let at_hand =
                    Kind::SEGMENTS.into_iter().filter(|&it| spot.all(it).next().is_some());
                at_hand.for_each(|kind| add(Verb::Place(kind), None));
            }
        }
        choices
    }
}

fn for_terrain(spot: &Spot, terrain: Terrain) -> Vec<Choice> {
    let (at, is_burning) = (spot.settler.at, spot.fire().is_some());
    let belongs_here = |recipe: &&Recipe| match recipe.fire {
        Some(FireUse::Douses) => is_burning,
        // What needs only the fire and one material.
        Some(FireUse::Needs) => is_burning && recipe.uses.len() == 1,
        _ => recipe.on.contains(&terrain) && !is_burning,
    };
    let mut choices = Vec::from_iter(is_burning.then(|| Choice::plain(Verb::Feed, at)));
    let recipes = RULEBOOK.recipes.iter().filter(belongs_here);
    choices.extend(recipes.map(|recipe| Choice::plain(recipe.verb(), at)));
    let filling = match terrain {
        Terrain::Water => Verb::FillWater,
        Terrain::Sand => Verb::FillSand,
        _ => return choices,
    };
    choices.push(Choice::plain(filling, at));
    // One that lies in the water can't be reached.
    let reachable = containers(spot).filter(|held| held.carried || terrain != Terrain::Water);
    choices.extend(reachable.map(|held| {
        Choice::on(format!("{}-{}", filling.name(), held.item.id.0), filling, held, at)
    }));
    choices
}

fn for_pile(spot: &Spot) -> Vec<Choice> {
    let unattended = spot.unattended().map(|held| held.item.kind);
    let mut choices = Vec::new();
    for kind in BTreeSet::from_iter(spot.kinds().chain(unattended)) {
        let mut all = spot.all(kind).chain(spot.unattended().filter(|it| it.item.kind == kind));
        if let Some(held) = all.find(|held| !held.carried && held.is_loose()) {
            choices.push(Choice::shift(format!("take-{kind}"), spot, held, Place::Load));
        }
    }
    let filled = containers(spot).filter(|held| !held.carried && !held.item.contents.is_empty());
    choices.extend(filled.map(|held| {
        Choice::on(format!("pour-{}", held.item.id.0), Verb::Pour, held, spot.settler.at)
    }));
    let is_lying = |kind| spot.all(kind).any(|held| !held.carried);
    let works_it = |recipe: &&Recipe| {
        let is_plain = recipe.tool.is_some() && recipe.fire.is_none() && recipe.on.is_empty();
        (is_plain || recipe.food() > 0) && matches!(recipe.uses[..], [only] if is_lying(only.kind))
    };
    let recipes = RULEBOOK.recipes.iter().filter(works_it);
    choices.extend(recipes.map(|recipe| Choice::plain(recipe.verb(), spot.settler.at)));
    choices
}

fn for_item<'a>(spot: &Spot<'a>, held: &Held<'a>) -> Vec<Choice> {
    let (at, kind) = (spot.settler.at, held.item.kind);
    let is_consumed_by = |recipe: &&Recipe| {
        matches!(recipe.uses[..], [only] if only.kind == kind) && recipe.is_used_on_oneself()
    };
    let mut choices = Vec::new();
    if kind != Kind::Water && !(held.carried && held.is_loose()) {
        choices.push(Choice::shift("take".into(), spot, held, Place::Load));
    }
    if held.carried {
        choices.push(Choice::shift("drop".into(), spot, held, Place::Ground));
    }
    let consuming = RULEBOOK.recipes.iter().filter(is_consumed_by);
    choices.extend(consuming.map(|recipe| Choice::plain(recipe.verb(), at)));
    for &dir in Dir::VARIANTS.iter().filter(|_| Kind::SEGMENTS.contains(&kind)) {
        choices.push(Choice::new(
            format!("place-{kind}-{dir}"),
            Move::towards(Verb::Place(kind), dir),
            at,
        ));
    }
    let is_around = |it: &Held| spot.container_of(held).is_some_and(|around| around.is(it));
    for container in containers(spot).filter(|it| !it.is(held) && !is_around(it)) {
        let id = format!("put-in-{}", container.item.id.0);
        choices.push(Choice::shift(id, spot, held, Place::Inside(container)));
    }
    let verbs = [
        (Verb::Pour, held.item.capacity.is_some()),
        (Verb::FillWater, held.item.capacity.is_some() && spot.shores().next().is_some()),
        (Verb::FillSand, held.item.capacity.is_some() && spot.terrain() == Terrain::Sand),
        (Verb::Repair, kind.spec().mended_with.is_some()),
    ];
    let verbs = verbs.into_iter().filter(|&(_, applies)| applies);
    choices.extend(verbs.map(|(verb, _)| Choice::on(verb.name(), verb, held, at)));
    if spot.fire().is_some() && kind.spec().fuel.is_some() {
        let action = spot.feeding(held);
        choices.push(Choice { kind: Some(kind), ..Choice::new("feed", action, at) });
    }
    choices
}

/// Those at hand that are in no other, oldest first.
fn containers<'s, 'a>(spot: &'s Spot<'a>) -> impl Iterator<Item = &'s Held<'a>> {
    let all = spot.container_kinds().flat_map(|kind| spot.all(kind));
    let mut loose: Vec<_> = all.filter(|held| held.is_loose()).collect();
    loose.sort_by_key(|held| held.item.id);
    loose.into_iter().take(MOST_CONTAINERS)
}
