//! What one player sees of a room, as a `view` or as a `diff`.

use super::{Occupant, RoomState, state::Ending, stored::Undo};
use crate::protocol::{
    DiffFrame, Hint, LevelResult, Place, Player, RoomKeys, Stage, ToClient, ViewFrame,
};
use bytes::Bytes;
use plansza_engine::{Game, Keyed, OrderProgress, PlayerId, Pos, Sight, View, Window};
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::value::RawValue;
use std::sync::Arc;

pub(super) struct PlayerView<G: Game> {
    pub player: PlayerId,
    world: View<G>,
    room: RoomKeys,
    round: Option<u32>,
}

/// The keys of a frame that a room's state does not give. A replay has only the occupants.
#[derive(Default)]
pub(super) struct LiveKeys {
    pub occupants: Arc<[Occupant]>,
    pub round: Option<u32>,
    pub watchers: u32,
    pub paused: bool,
    pub hint: Option<Hint>,
    pub orders: Vec<(PlayerId, OrderProgress)>,
    pub restarted_by: Option<PlayerId>,
    pub guests_can_restart: bool,
}

impl<G: Game> PlayerView<G> {
    pub fn new(state: &RoomState<G>, player: PlayerId, live: &LiveKeys) -> Self {
        let world = state.game().view(player);
        let players = state.seats().iter().map(|seat| {
            let figure = seat.on_level.then(|| state.game().figure(seat.player)).flatten();
            let other = figure.filter(|_| seat.player != player);
            let occupant = live.occupants.iter().find(|occupant| occupant.player == seat.player);
            Player {
                id: seat.player,
                nickname: occupant.map_or(&seat.nickname, |it| &it.nickname).clone(),
                colour: seat.colour,
                here: seat.here,
                place: other.map(|figure| place(figure.at, world.window)).unwrap_or_default(),
                waiting: figure.is_some_and(|figure| figure.waiting),
                out: figure.is_none() && state.is_out(seat),
            }
        });
        let result =
            |Ending { player: owner, replay, turns, points, ranked, medals, .. }| LevelResult {
                replay,
                turns,
                points,
                ranked,
                medals,
                player: (owner != player).then_some(owner),
            };
        let room = RoomKeys {
            players: players.collect(),
            watchers: live.watchers,
            practice: state.attempt().practice,
            can_undo: state.can_undo(),
            paused: live.paused,
            hint: live.hint.clone(),
            order: live.orders.iter().find(|(owner, _)| *owner == player).map(|&(_, order)| order),
            result: state.result_of(player).map(result),
            restarted_by: live.restarted_by,
            guests_can_restart: live.guests_can_restart.then_some(true),
            no_undo: (state.attempt().terms.undo == Undo::Off).then_some(true),
            no_hints: state.attempt().terms.no_hints.then_some(true),
        };
        Self { player, world, room, round: live.round }
    }

    /// As much of a cell's position as this player may know.
    pub fn place(&self, at: Pos) -> Place {
        place(at, self.world.window)
    }

    /// The `view` frame. `finale` is the diff that ended the previous level.
    pub fn frame(
        &self,
        state: &RoomState<G>,
        ack: Option<u64>,
        finale: Option<&RawValue>,
    ) -> Bytes {
        let (summary, attempt) = (&state.level().summary, state.attempt());
        let last = attempt.link.next_place.is_none();
        let view = ViewFrame {
            ack,
            game: summary.game,
            clock: attempt.clock,
            level: Stage { info: summary.into(), stage: attempt.stage, last },
            me: self.player,
            round: self.round,
            world: &self.world,
            room: &self.room,
            finale,
        };
        ToClient::<_, ()>::View(Box::new(view)).json()
    }

    pub fn since<'a>(&'a self, before: &'a Self, events: &[G::Event]) -> Diff<'a, G> {
        let sight = Sight { before: before.world.window, after: self.world.window };
        let events = events.iter().filter_map(|event| G::witness(event, self.player, sight));
        Diff { now: self, before, events: events.collect() }
    }
}

fn place(at: Pos, window: Window) -> Place {
    if window.contains(at) {
        return Place { at: Some(at), towards: None };
    }
    let [left, top, width, height] = window.into();
    let side = |value, first, length| i8::from(value >= first + length) - i8::from(value < first);
    Place { at: None, towards: Some((side(at.column, left, width), side(at.row, top, height))) }
}

/// The keys that differ between two views, and the events that the player could witness.
pub(super) struct Diff<'a, G: Game> {
    now: &'a PlayerView<G>,
    before: &'a PlayerView<G>,
    events: Vec<G::Event>,
}

impl<G: Game> Diff<'_, G> {
    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
            && self.now.world == self.before.world
            && self.now.room == self.before.room
    }

    pub fn frame(&self, ack: Option<u64>) -> Bytes {
        ToClient::<(), _>::Diff(DiffFrame { ack, changes: self }).json()
    }

    /// For a client that has asked for changes only.
    pub fn frame_of_edits(&self, ack: Option<u64>) -> Bytes {
        ToClient::<(), _>::Diff(DiffFrame { ack, changes: Edits(self) }).json()
    }

    fn write_events<M: SerializeMap>(&self, mut map: M) -> Result<M::Ok, M::Error> {
        if !self.events.is_empty() {
            map.serialize_entry("events", &self.events)?;
        }
        map.end()
    }
}

struct Edits<'a, G: Game>(&'a Diff<'a, G>);

impl<G: Game> Serialize for Edits<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Diff { now, before, .. }, mut map) = (self.0, serializer.serialize_map(None)?);
        now.world.edited_keys(&before.world, &mut map)?;
        now.room.edited_keys(&before.room, &mut map)?;
        self.0.write_events(map)
    }
}

impl<G: Game> Serialize for Diff<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.now.world.changed_keys(&self.before.world, &mut map)?;
        self.now.room.changed_keys(&self.before.room, &mut map)?;
        self.write_events(map)
    }
}
