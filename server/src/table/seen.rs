//! What one player sees of a table, and the frames that tell it.

use super::Table;
use crate::protocol::{Hint, Place, Player, RoomKeys, Stage, ToClient, ViewKeys};
use plansza_engine::{Game, Keyed, PlayerId, Pos, Sight, View, Window};
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::value::RawValue;

pub struct Seen<G: Game> {
    pub player: PlayerId,
    view: View<G>,
    room: RoomKeys,
}

/// What a live room adds to a table. It is shown, but never stored.
#[derive(Default)]
pub struct Extras {
    pub watchers: u32,
    pub paused: bool,
    pub hint: Option<Hint>,
}

impl<G: Game> Seen<G> {
    pub fn new(table: &Table<G>, player: PlayerId, extras: &Extras) -> Self {
        let view = table.game().view(player);
        let players = table.seats().iter().map(|seat| {
            let figure = seat.on_level.then(|| table.game().figure(seat.player)).flatten();
            let other = figure.filter(|_| seat.player != player);
            Player {
                id: seat.player,
                nickname: seat.nickname.clone(),
                colour: seat.colour,
                here: seat.here,
                place: other.map(|figure| place(figure.at, view.window)).unwrap_or_default(),
                waiting: figure.is_some_and(|figure| figure.waiting),
            }
        });
        let room = RoomKeys {
            players: players.collect(),
            watchers: extras.watchers,
            practice: table.is_practice(),
            can_undo: table.can_undo(),
            paused: extras.paused,
            hint: extras.hint.clone(),
            result: table.ending().map(|ending| ending.result),
        };
        Self { player, view, room }
    }

    /// How a cell's position may be told to this player.
    pub fn place(&self, at: Pos) -> Place {
        place(at, self.view.window)
    }

    /// The `view` frame. `finale` is the change that ended the level before.
    pub fn whole(&self, table: &Table<G>, ack: Option<u64>, finale: Option<&RawValue>) -> String {
        #[derive(Serialize)]
        #[serde(bound = "")]
        struct Keys<'a, G: Game> {
            #[serde(flatten)]
            own: ViewKeys,
            #[serde(flatten)]
            view: &'a View<G>,
            #[serde(flatten)]
            room: &'a RoomKeys,
            #[serde(skip_serializing_if = "Option::is_none")]
            finale: Option<&'a RawValue>,
        }
        let (info, opening) = (table.level().info.clone(), table.opening());
        let last = opening.link.next_place.is_none();
        let own = ViewKeys {
            game: info.game,
            clock: opening.clock,
            level: Stage { info, stage: opening.stage, last },
            me: self.player,
        };
        ToClient::View { ack, keys: Keys { own, view: &self.view, room: &self.room, finale } }
            .json()
    }

    pub fn since<'a>(&'a self, before: &'a Self, events: &[G::Event]) -> Change<'a, G> {
        let sight = Sight { before: before.view.window, after: self.view.window };
        let events = events.iter().filter_map(|event| G::witness(event, self.player, sight));
        Change { now: self, before, events: events.collect() }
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

/// The keys of a `diff` frame.
pub struct Change<'a, G: Game> {
    now: &'a Seen<G>,
    before: &'a Seen<G>,
    events: Vec<G::Event>,
}

impl<G: Game> Change<'_, G> {
    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
            && self.now.view == self.before.view
            && self.now.room == self.before.room
    }

    pub fn frame(&self, ack: Option<u64>) -> String {
        ToClient::Diff { ack, keys: self }.json()
    }
}

impl<G: Game> Serialize for Change<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.now.view.changed_keys(&self.before.view, &mut map)?;
        self.now.room.changed_keys(&self.before.room, &mut map)?;
        if !self.events.is_empty() {
            map.serialize_entry("events", &self.events)?;
        }
        map.end()
    }
}
