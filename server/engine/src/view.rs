//! What a player sees, and how one view differs from the last.

use crate::{Game, Status, Window};
use serde::{Serialize, Serializer, ser::SerializeMap};

/// All that one player may know. It has no place for a secret.
pub struct View<G: Game> {
    pub turn: u32,
    pub status: Status,
    pub window: Window,
    /// One ASCII code for each cell of the window, in reading order.
    pub(crate) cells: Vec<u8>,
    pub(crate) you: G::You,
    pub(crate) scene: G::Scene,
}

impl<G: Game> View<G> {
    /// The keys that turn `before` into this view.
    pub fn since<'a>(&'a self, before: &'a Self) -> impl Serialize + 'a {
        Diff { now: self, before, has_edits: false }
    }

    /// The same, with lists as edits and cells as a block where that is shorter.
    pub fn edits_since<'a>(&'a self, before: &'a Self) -> impl Serialize + 'a {
        Diff { now: self, before, has_edits: true }
    }

    /// The rectangle around these cells, as its first column and row, its width and its codes.
    /// Nothing, if the list is shorter.
    fn block_around(&self, cells: &[(u16, u16, char)]) -> Option<(u16, u16, usize, String)> {
        /// About the bytes of one entry in the list.
        const LISTED: usize = 11;
        let columns = || cells.iter().map(|cell| cell.0);
        let (left, rows) = (columns().min()?, cells.first()?.1..=cells.last()?.1);
        let width = usize::from(columns().max()? - left) + 1;
        let codes = rows.clone().flat_map(|row| &self.row_from(left, row).1[..width]);
        (width * rows.len() + LISTED < LISTED * cells.len())
            .then(|| (left, *rows.start(), width, codes.copied().map(char::from).collect()))
    }

    /// The turn is always sent.
    fn write_changes<M: SerializeMap>(
        &self,
        before: &Self,
        has_edits: bool,
        map: &mut M,
    ) -> Result<(), M::Error> {
        map.serialize_entry("turn", &self.turn)?;
        if self.status != before.status {
            map.serialize_entry("status", &self.status)?;
        }
        if self.window != before.window {
            map.serialize_entry("window", &self.window)?;
        }
        let cells = self.changed_cells(Some(before));
        match has_edits.then(|| self.block_around(&cells)).flatten() {
            Some(block) => map.serialize_entry("block", &block)?,
            None if cells.is_empty() => {}
            None => map.serialize_entry("cells", &cells)?,
        }
        if self.you != before.you {
            map.serialize_entry("you", &Diff { now: &self.you, before: &before.you, has_edits })?;
        }
        Diff { now: &self.scene, before: &before.scene, has_edits }.write(map)
    }

    /// The cells to send to a client that has `before`. It assumes that cells new to it are blank.
    fn changed_cells(&self, before: Option<&Self>) -> Vec<(u16, u16, char)> {
        let mut changed_cells = Vec::new();
        let [left, top, width, _] = self.window.into();
        for (row, codes) in (top..).zip(self.cells.chunks(width.into())) {
            let (skipped, known) = before.map_or((0, &[][..]), |before| before.row_from(left, row));
            // Most rows differ only where they have scrolled in.
            let kept = skipped.min(codes.len())..(skipped + known.len()).min(codes.len());
            let same = if known.starts_with(&codes[kept.clone()]) { kept } else { 0..0 };
            for at in (0..same.start).chain(same.end..codes.len()) {
                if codes[at] != *known.get(at.wrapping_sub(skipped)).unwrap_or(&G::BLANK) {
                    changed_cells.push((left + at as u16, row, char::from(codes[at])));
                }
            }
        }
        changed_cells
    }

    /// The part of a row in this view, from `column` on. Returns how many columns after `column`
    /// that part begins, and its codes.
    fn row_from(&self, column: u16, row: u16) -> (usize, &[u8]) {
        let [left, top, width, _] = self.window.into();
        let codes =
            self.cells.chunks(width.into()).nth(row.wrapping_sub(top).into()).unwrap_or_default();
        (
            left.saturating_sub(column).into(),
            codes.get(column.saturating_sub(left).into()..).unwrap_or_default(),
        )
    }
}

impl<G: Game> PartialEq for View<G> {
    fn eq(&self, other: &Self) -> bool {
        (self.turn, self.status, self.window) == (other.turn, other.status, other.window)
            && (&self.cells, &self.you, &self.scene) == (&other.cells, &other.you, &other.scene)
    }
}

impl<G: Game> Serialize for View<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Whole<'a, You, Scene> {
            turn: u32,
            status: Status,
            window: Window,
            cells: Vec<(u16, u16, char)>,
            you: &'a You,
            #[serde(flatten)]
            scene: &'a Scene,
        }
        let Self { turn, status, window, ref you, ref scene, .. } = *self;
        Whole { turn, status, window, cells: self.changed_cells(None), you, scene }
            .serialize(serializer)
    }
}

struct Diff<'a, T> {
    now: &'a T,
    before: &'a T,
    has_edits: bool,
}

impl<G: Game> Keyed for View<G> {
    fn changed_keys<M: SerializeMap>(&self, before: &Self, map: &mut M) -> Result<(), M::Error> {
        self.write_changes(before, false, map)
    }

    fn edited_keys<M: SerializeMap>(&self, before: &Self, map: &mut M) -> Result<(), M::Error> {
        self.write_changes(before, true, map)
    }
}

impl<T: Keyed> Diff<'_, T> {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let write = if self.has_edits { T::edited_keys } else { T::changed_keys };
        write(self.now, self.before, map)
    }
}

impl<T: Keyed> Serialize for Diff<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.write(&mut map)?;
        map.end()
    }
}

/// A struct that diffs send key by key. An `Option` in it must skip `None` when serialized,
/// because in a diff `null` removes the key.
pub trait Keyed: Serialize + PartialEq + Send + Sync {
    fn changed_keys<M: SerializeMap>(&self, before: &Self, map: &mut M) -> Result<(), M::Error>;

    /// The same keys, for a client that can apply edits to a list.
    fn edited_keys<M: SerializeMap>(&self, before: &Self, map: &mut M) -> Result<(), M::Error> {
        self.changed_keys(before, map)
    }
}

/// Implements [`Keyed`]. It won't compile if a field is left out. A field that is marked `[]` is a
/// list that may be sent as edits.
#[doc(hidden)]
#[macro_export]
macro_rules! keyed {
    (@edited $now:expr, $before:expr) => { &$now };
    (@edited $now:expr, $before:expr, []) => { $crate::Edited { now: &$now, before: &$before } };
    ($type:ty { $($field:ident $([$($is_list:tt)?])?),* $(,)? }) => {
        impl $crate::Keyed for $type {
            fn changed_keys<M: serde::ser::SerializeMap>(
                &self,
                before: &Self,
                map: &mut M,
            ) -> Result<(), M::Error> {
                let Self { $($field),* } = self;
                $(if *$field != before.$field {
                    map.serialize_entry(stringify!($field), $field)?;
                })*
                Ok(())
            }

            fn edited_keys<M: serde::ser::SerializeMap>(
                &self,
                before: &Self,
                map: &mut M,
            ) -> Result<(), M::Error> {
                $(if self.$field != before.$field {
                    let value = $crate::keyed!(@edited self.$field, before.$field $(, [$($is_list)?])?);
                    map.serialize_entry(stringify!($field), &value)?;
                })*
                Ok(())
            }
        }
    };
}

/// Applies a diff to a view as the protocol tells a client to.
#[cfg(test)]
pub(crate) fn patch<G: Game>(view: &mut serde_json::Value, diff: &serde_json::Value) {
    use serde_json::{Value, json};
    use std::collections::BTreeMap;

    fn set(object: &mut Value, key: &str, value: &Value) {
        let object = object.as_object_mut().unwrap();
        if value.is_null() {
            object.remove(key)
        } else {
            object.insert(key.into(), value.clone())
        };
    }
    let mut cells = view["cells"].as_array().unwrap().clone();
    for (key, value) in diff.as_object().unwrap() {
        match key.as_str() {
            "cells" => cells.extend(value.as_array().unwrap().clone()),
            "you" => {
                value.as_object().unwrap().iter().for_each(|(k, v)| set(&mut view["you"], k, v))
            }
            _ => set(view, key, value),
        }
    }
    let [left, top, width, height]: [u16; 4] =
        serde_json::from_value(view["window"].clone()).unwrap();
    let cells: Vec<(u16, u16, char)> = serde_json::from_value(cells.into()).unwrap();
    let latest: BTreeMap<_, _> = cells.into_iter().map(|(c, r, code)| ((r, c), code)).collect();
    view["cells"] = latest
        .into_iter()
        .filter(|((r, c), _)| (left..left + width).contains(c) && (top..top + height).contains(r))
        .filter(|&(_, code)| code != char::from(G::BLANK))
        .map(|((r, c), code)| json!([c, r, code]))
        .collect();
}
