//! Taking a nickname out of what earlier releases stored. They kept nicknames in inputs and
//! snapshots; today those places are left empty.

use plansza_engine::PlayerId;
use serde_json::value::{RawValue, to_raw_value};
use std::collections::BTreeMap;

/// Its values are not parsed, so a game's own data stays as it is, byte for byte.
type Object = BTreeMap<String, Box<RawValue>>;

/// An input's or a snapshot's JSON without the player's nickname. Nothing, if it does not hold it.
pub fn without_nickname(json: &str, player: PlayerId) -> Option<String> {
    let mut outer: Object = serde_json::from_str(json).ok()?;
    if let Some(join) = outer.get_mut("join") {
        let (who, nickname): (PlayerId, String) = serde_json::from_str(join.get()).ok()?;
        (who == player && !nickname.is_empty()).then_some(())?;
        *join = to_raw_value(&(who, "")).ok()?;
    } else {
        let (_, part) = outer.iter_mut().find(|(key, _)| *key == "enter" || *key == "ledger")?;
        let mut inner: Object = serde_json::from_str(part.get()).ok()?;
        let mut seats: Vec<super::Seat> = serde_json::from_str(inner.get("seats")?.get()).ok()?;
        let is_his = |seat: &&mut super::Seat| seat.player == player && !seat.nickname.is_empty();
        seats.iter_mut().find(is_his)?.nickname = "".into();
        inner.insert("seats".into(), to_raw_value(&seats).ok()?);
        *part = to_raw_value(&inner).ok()?;
    }
    serde_json::to_string(&outer).ok()
}
