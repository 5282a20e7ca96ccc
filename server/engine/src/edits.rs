//! How one list differs from an earlier one, for clients that have asked for changes only.

use serde::{Serialize, Serializer, ser::SerializeMap};
use std::collections::BTreeMap;

/// An entry of a list that can be sent as edits.
#[doc(hidden)]
pub trait Listed: Serialize + PartialEq {
    /// The entries of its `contents`. An entry that has none names its own type.
    type Inner: Listed;

    /// Finds the entry again after it has changed. It need not be unique.
    fn key(&self) -> impl Ord;

    /// Its `contents` now and before, if nothing else of it has changed.
    fn changed_contents<'a>(&'a self, _before: &'a Self) -> Option<[&'a [Self::Inner]; 2]> {
        None
    }
}

/// The list `now`, written as `{"edit": [...]}` on the list `before`, or whole if it keeps nothing.
#[doc(hidden)]
pub struct Edited<'a, T> {
    pub now: &'a [T],
    pub before: &'a [T],
}

/// The edits go through the old list from its start. What is left after the last one is kept.
#[derive(Serialize)]
#[serde(untagged, bound = "")]
enum Edit<'a, T: Listed> {
    /// Keeps so many entries, or drops them if it is negative.
    Pass(isize),
    Insert(&'a T),
    /// Keeps one entry, with other `contents`.
    Refill([Edited<'a, T::Inner>; 1]),
}

impl<'a, T: Listed> Edited<'a, T> {
    /// Nothing, if no entry is kept.
    fn edits(&self) -> Option<Vec<Edit<'a, T>>> {
        let (now, before) = (self.now, self.before);
        let is_same = |(new, old): &(&T, &T)| new == old;
        let head = now.iter().zip(before).take_while(is_same).count();
        let (now, before) = (&now[head..], &before[head..]);
        let tail = now.iter().rev().zip(before.iter().rev()).take_while(is_same).count();
        let (now, before) = (&now[..now.len() - tail], &before[..before.len() - tail]);

        let places: BTreeMap<_, _> =
            before.iter().zip(0..).map(|(old, at)| (old.key(), at)).collect();
        let (mut edits, mut passed, mut kept) = (Vec::new(), 0, head + tail);
        pass(&mut edits, head.cast_signed());
        for new in now {
            let place = places.get(&new.key()).copied().filter(|&place: &usize| place >= passed);
            let reuse = place.and_then(|place| match &before[place] {
                old if old == new => Some((place, None)),
                old => Some((place, Some(new.changed_contents(old)?))),
            });
            let Some((place, contents)) = reuse else {
                edits.push(Edit::Insert(new));
                continue;
            };
            pass(&mut edits, -(place - passed).cast_signed());
            match contents {
                Some([now, before]) => edits.push(Edit::Refill([Edited { now, before }])),
                None => pass(&mut edits, 1),
            }
            (passed, kept) = (place + 1, kept + 1);
        }
        pass(&mut edits, -(before.len() - passed).cast_signed());
        (kept > 0).then_some(edits)
    }
}

fn pass<T: Listed>(edits: &mut Vec<Edit<T>>, count: isize) {
    match edits.last_mut() {
        _ if count == 0 => {}
        Some(Edit::Pass(last)) if last.signum() == count.signum() => *last += count,
        _ => edits.push(Edit::Pass(count)),
    }
}

impl<T: Listed> Serialize for Edited<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some(edits) = self.edits() else { return self.now.serialize(serializer) };
        let mut map = serializer.serialize_map(Some(1))?;
        map.serialize_entry("edit", &edits)?;
        map.end()
    }
}
