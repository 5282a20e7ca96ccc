//! A game as it is stored: only what differs from its level, with qualities as of its last turn.

use super::{
    LAST_TURN, MOVES_PER_TURN, Osadnik,
    achievements::{AimId, Goal},
    edges::{Between, Segment},
    item::{self, Item, ItemId, ItemState, MAX_ITEMS, MAX_NESTING},
    measure::{Mass, Quality},
    names::{Dir, Kind, Skill, Terrain},
    rulebook::RULEBOOK,
    seen::Seen,
    settler::Settler,
    view::{Fire, Lasting},
    year::{Body, Year},
};
use crate::{PlayerId, Pos, Reason, reason};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A bound on what a save may hold. A room has far fewer seats.
pub(super) const MAX_SETTLERS: usize = 64;

#[derive(Serialize, Deserialize)]
pub struct Saved {
    turn: u32,
    won: bool,
    /// The highest id given out so far.
    last_item: ItemId,
    settlers: Vec<SavedSettler>,
    cells: Vec<SavedCell>,
    piles: Vec<SavedPile>,
    edges: Vec<SavedEdge>,
    fires: Vec<Fire>,
    goals: Vec<Goal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    year: Option<Year>,
}

#[derive(Serialize, Deserialize)]
struct SavedSettler {
    player: PlayerId,
    at: Pos,
    away: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    unattended: bool,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    taken: BTreeMap<Kind, Mass>,
    moves_this_turn: u8,
    carried: Vec<ItemState>,
    practice: BTreeMap<Skill, u32>,
    effects: Vec<Lasting>,
    journal: BTreeSet<AimId>,
    #[serde(default, skip_serializing_if = "Seen::is_empty")]
    seen: Seen,
    #[serde(skip_serializing_if = "Option::is_none")]
    body: Option<Body>,
}

#[derive(Serialize, Deserialize)]
struct SavedCell {
    at: Pos,
    terrain: Terrain,
    /// The turn on which it grows into something else.
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<u32>,
}

/// Replaces what the level has on that cell.
#[derive(Serialize, Deserialize)]
struct SavedPile {
    at: Pos,
    items: Vec<ItemState>,
}

#[derive(Serialize, Deserialize)]
struct SavedEdge {
    between: Between,
    /// `None` where a segment of the level has been removed.
    segment: Option<SavedSegment>,
}

#[derive(Serialize, Deserialize)]
struct SavedSegment {
    kind: Kind,
    quality: Quality,
}

impl Saved {
    pub(super) fn of(game: &Osadnik) -> Self {
        let turn = game.turn;
        let settlers = game.settlers.iter().map(|settler| SavedSettler {
            player: settler.id,
            at: settler.at,
            away: settler.away,
            unattended: settler.unattended,
            taken: settler.taken.clone(),
            moves_this_turn: settler.moves,
            carried: ItemState::list(&settler.load, turn),
            practice: settler.practice.clone(),
            effects: settler.lasting(),
            journal: settler.achievements.clone(),
            seen: settler.seen.clone(),
            body: game.body(settler.id).copied(),
        });
        let cell = |(&at, &terrain)| SavedCell { at, terrain, until: game.growing.get(at) };
        let piles = game.ground.changes(turn);
        let edges = game.edges.changes(turn).map(|(between, segment)| SavedEdge {
            between,
            segment: segment.map(|it| SavedSegment { kind: it.kind, quality: it.quality(turn) }),
        });
        Self {
            turn,
            won: game.won,
            last_item: game.last_item,
            settlers: settlers.collect(),
            cells: game.board.changes().iter().map(cell).collect(),
            piles: piles
                .map(|(at, it)| SavedPile { at, items: ItemState::list(&it, turn) })
                .collect(),
            edges: edges.collect(),
            fires: game.fires(None),
            goals: game.goals.clone(),
            year: game.level.year.map(|_| game.year.clone()),
        }
    }

    /// Applies the saved state to a game that has just started.
    pub(super) fn restore(self, mut game: Osadnik) -> Result<Osadnik, Reason> {
        ensure(self.turn <= LAST_TURN, || out_of_range("turn"))?;
        ensure(self.last_item >= game.last_item, || out_of_range("last_item"))?;
        ensure(self.settlers.len() <= MAX_SETTLERS, || out_of_range("settlers"))?;
        (game.turn, game.won, game.last_item) = (self.turn, self.won, self.last_item);

        let mut restorer = Restorer { game, ids: BTreeSet::new(), replaced: BTreeSet::new() };
        restorer.cells(self.cells)?;
        restorer.edges(self.edges)?;
        restorer.fires(self.fires)?;
        restorer.piles(self.piles)?;
        let bodies = self.settlers.iter().map(|settler| settler.body).collect();
        self.settlers.into_iter().try_for_each(|settler| restorer.settler(settler))?;
        restorer.goals(self.goals)?;
        restorer.game.restore_year(self.year, bodies)?;
        ensure(restorer.game.item_count() <= MAX_ITEMS, || out_of_range("items"))?;
        Ok(restorer.game)
    }
}

struct Restorer {
    game: Osadnik,
    ids: BTreeSet<ItemId>,
    /// The cells whose piles the save replaces.
    replaced: BTreeSet<Pos>,
}

impl Restorer {
    fn on_board(&self, at: Pos) -> Result<(), Reason> {
        ensure(self.game.size().contains(at), || {
            reason!("save-cell-off-board", "the cell {at} is off the board", at = at.to_string())
        })
    }

    /// The cells, each of which must be on the board and listed once.
    fn places(&self, places: impl Iterator<Item = Pos>) -> Result<BTreeSet<Pos>, Reason> {
        let mut listed = BTreeSet::new();
        for at in places {
            self.on_board(at)?;
            ensure(listed.insert(at), || {
                reason!("save-cell-twice", "the cell {at} is listed twice", at = at.to_string())
            })?;
        }
        Ok(listed)
    }

    /// Whether a running timer that lasts at most `longest` turns can end in turn `until`.
    fn is_due(&self, until: u32, longest: u32) -> bool {
        self.game.turn < until && until <= self.game.turn + longest
    }

    fn cells(&mut self, cells: Vec<SavedCell>) -> Result<(), Reason> {
        self.places(cells.iter().map(|cell| cell.at))?;
        for SavedCell { at, terrain, until } in cells {
            let is_timed = match (RULEBOOK.growth.get(&terrain), until) {
                (Some(growth), Some(until)) => {
                    self.is_due(until, self.game.after_growing(growth.turns) - self.game.turn)
                }
                (growth, until) => growth.is_none() && until.is_none(),
            };
            let was_water = self.game.board.written(at) == Terrain::Water;
            let is_known = self.game.level.year.is_some() || !terrain.is_of_year();
            ensure(is_timed && is_known && was_water == (terrain == Terrain::Water), || {
                let at = at.to_string();
                reason!("save-bad-terrain", "the terrain at {at} can't be as it is saved", at = at)
            })?;
            self.game.board.set(at, terrain);
            if let Some(until) = until {
                self.game.growing.set(at, until);
            }
        }
        Ok(())
    }

    fn edges(&mut self, edges: Vec<SavedEdge>) -> Result<(), Reason> {
        let mut listed = BTreeSet::new();
        for SavedEdge { between, segment } in edges {
            self.on_board(between.0)?;
            let side = |dir| Between::side(between.0, dir, self.game.size());
            let is_edge = [side(Dir::Right), side(Dir::Down)].contains(&Some(between));
            let is_sound =
                |it: &SavedSegment| Kind::SEGMENTS.contains(&it.kind) && it.quality.is_valid();
            ensure(
                is_edge && listed.insert(between) && segment.as_ref().is_none_or(is_sound),
                || {
                    let at = between.0.to_string();
                    reason!("save-bad-edge", "the wall or fence at {at} can't stand there", at = at)
                },
            )?;
            let segment = segment.map(|it| Segment::new(it.kind, it.quality, self.game.turn));
            self.game.edges.set(between, segment);
        }
        Ok(())
    }

    fn fires(&mut self, fires: Vec<Fire>) -> Result<(), Reason> {
        self.places(fires.iter().map(|fire| fire.at))?;
        for Fire { at, until } in fires {
            let is_dry = self.game.board.get(at) != Terrain::Water;
            ensure(is_dry && self.is_due(until, RULEBOOK.work.fire.longest), || {
                reason!("save-bad-fire", "the fire at {at} can't be burning", at = at.to_string())
            })?;
            self.game.fires.set(at, until);
        }
        Ok(())
    }

    fn piles(&mut self, piles: Vec<SavedPile>) -> Result<(), Reason> {
        self.replaced = self.places(piles.iter().map(|pile| pile.at))?;
        for SavedPile { at, items } in piles {
            let items = self.items(items, 0)?;
            self.game.ground.set(at, items);
        }
        Ok(())
    }

    fn settler(&mut self, saved: SavedSettler) -> Result<(), Reason> {
        let (id, at, player) = (saved.player, saved.at, saved.player.0);
        ensure(self.game.settler(id).is_none(), || {
            reason!("save-settler-twice", "player {player} is there twice", player = player)
        })?;
        self.on_board(at)?;
        ensure(self.game.board.get(at) != Terrain::Water, || {
            reason!("save-settler-in-water", "player {player} stands in water", player = player)
        })?;
        let load = self.items(saved.carried, 0)?;
        ensure(item::weight(&load) <= self.game.level.limit, || {
            reason!("save-overloaded", "player {player} carries more than he can", player = player)
        })?;
        let SavedSettler {
            away, unattended, taken, moves_this_turn: moves, practice, effects, ..
        } = saved;
        ensure(away || !unattended, || out_of_range("unattended"))?;
        ensure(moves <= MOVES_PER_TURN, || out_of_range("moves_this_turn"))?;
        let most = Settler::most_practice();
        ensure(practice.values().all(|&points| points <= most), || out_of_range("practice"))?;
        let lasts = |it: &Lasting| self.is_due(it.until, RULEBOOK.effects[&it.effect].turns);
        ensure(effects.iter().all(lasts), || out_of_range("effects"))?;
        let effects = effects.into_iter().map(|it| (it.effect, it.until)).collect();
        let (achievements, seen) = (saved.journal, saved.seen);
        ensure(seen.fits(self.game.size()), || out_of_range("seen"))?;
        self.game.settlers.push(Settler {
            id,
            at,
            away,
            unattended,
            taken,
            moves,
            load,
            practice,
            effects,
            achievements,
            seen,
            body: Body::default(),
        });
        Ok(())
    }

    /// `depth` is how many containers are around them.
    fn items(&mut self, saved: Vec<ItemState>, depth: usize) -> Result<Vec<Item>, Reason> {
        let items = saved.into_iter().map(|item| self.item(item, depth));
        let mut items = items.collect::<Result<Vec<_>, _>>()?;
        items.sort_by_key(|item| item.id);
        Ok(items)
    }

    fn item(&mut self, saved: ItemState, depth: usize) -> Result<Item, Reason> {
        let ItemState { id, kind, mass, quality, capacity, contents, stored } = saved;
        let (item, spec, turn) = (id.0, kind.spec(), self.game.turn);
        let origin = self.game.ground.origin(id);
        let lies_untouched =
            origin.is_some_and(|(home, it)| !self.replaced.contains(&home) && !it.is_gone(turn));
        ensure(self.ids.insert(id) && !lies_untouched, || {
            reason!("save-item-twice", "item {item} is in two places", item = item)
        })?;
        let contents = contents.unwrap_or_default();
        let checks = [
            ("id", ItemId(0) < id && id <= self.game.last_item),
            ("kind", origin.is_none_or(|(_, written)| written.kind == kind)),
            ("mass", if kind.is_divisible() { mass.is_valid() } else { mass == spec.mass }),
            ("quality", quality.is_valid()),
            ("capacity", capacity.map(|kg| kg.is_valid()) == spec.capacity.map(|_| true)),
            ("contents", capacity.is_some() || contents.is_empty()),
            ("kind", self.game.level.year.is_some() || !spec.year),
            ("stored", stored.is_none_or(|stored| stored && spec.food)),
        ];
        if let Some((key, _)) = checks.into_iter().find(|&(_, passes)| !passes) {
            return Err(reason!(
                "save-bad-item",
                "item {item} has an impossible {key}",
                item = item,
                key = key
            ));
        }
        ensure(kind != Kind::Water || depth > 0, || {
            reason!("save-loose-water", "item {item} is water in no container", item = item)
        })?;
        ensure(capacity.is_none() || depth < MAX_NESTING, || {
            reason!("save-too-deep", "containers nest more than {most} deep", most = MAX_NESTING)
        })?;
        let contents = self.items(contents, depth + 1)?;
        ensure(item::weight(&contents) <= capacity.unwrap_or_default(), || {
            reason!("save-overfull", "item {item} holds more than its capacity", item = item)
        })?;
        let mut item = Item { capacity, contents, ..Item::new(id, kind, mass, quality, turn) };
        item.set_stored(stored.is_some(), turn);
        Ok(item)
    }

    fn goals(&mut self, goals: Vec<Goal>) -> Result<(), Reason> {
        let asked = |goal: &Goal| (goal.aim, goal.times, goal.cells, goal.at);
        let are_the_levels = goals.iter().map(asked).eq(self.game.goals.iter().map(asked));
        let are_possible = goals.iter().all(|goal| goal.done <= goal.times);
        self.game.goals = goals;
        ensure(
            are_the_levels && are_possible && (!self.game.won || self.game.goals_are_met()),
            || {
                reason!(
                    "save-bad-goals",
                    "the saved goals don't agree with the level or the outcome"
                )
            },
        )
    }
}

fn ensure(holds: bool, otherwise: impl FnOnce() -> Reason) -> Result<(), Reason> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

fn out_of_range(key: &str) -> Reason {
    reason!("save-out-of-range", "\"{key}\" is out of range", key = key)
}
