//! The JSON in which the editor's document is sent. Its keys are released, so they never change.
//!
//! A game's part of the document travels in keys of that game's own. A new game whose files hold
//! only a size and cells needs no key. Any other adds one optional key here, which is left out when
//! it is empty, and lists that key's types in `generated_types_are_fresh` in `lib.rs`.

#[cfg(test)]
mod tests;

use crate::{
    About, LevelText, Pos, Reason, Size,
    document::{LevelDocument, Part},
    osadnik::{PlacedGoal, PlacedItem, PlacedStart, PlacedYear},
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What can be drawn of a level file, which need not be playable. A game ignores the keys of other
/// games.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Sketch {
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 1000))]
    width: u16,
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 1000))]
    height: u16,
    /// One symbol for each cell, in reading order, without its brackets. `?` could not be read.
    cells: String,
    pub(crate) details: Vec<Detail>,
    /// Osadnik's start.
    pub(crate) start: Option<PlacedStart>,
    /// Present if a level of Osadnik is a year in the wild.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub(crate) year: Option<PlacedYear>,
    /// Osadnik's items.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub(crate) items: Vec<PlacedItem>,
    /// Osadnik's goals.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub(crate) goals: Vec<PlacedGoal>,
    about: About,
    /// Zbieracz's next level.
    pub(crate) next: Option<String>,
}

/// More about a cell than its symbol says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[ts(optional_fields)]
pub(crate) struct Detail {
    #[cfg_attr(feature = "openapi", schema(value_type = [u16; 2]))]
    pub at: Pos,
    /// The symbol that a surprise of Zbieracz hides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hides: Option<char>,
    /// Where a teleport of Zbieracz leads.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<[u16; 2]>))]
    pub to: Option<Pos>,
    /// The text that could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub typed: Option<String>,
}

/// Which keys of a sketch carry a game's part.
pub(crate) trait InSketch: Part {
    fn from_sketch(sketch: &Sketch) -> Self;

    fn add_to(self, sketch: &mut Sketch);
}

impl Sketch {
    /// What the file's comments are to say about the level.
    pub fn about_mut(&mut self) -> &mut About {
        &mut self.about
    }

    pub(crate) fn read<P: InSketch>(text: &LevelText) -> Option<Self> {
        let LevelDocument { size, cells, unreadable, about, part } = LevelDocument::read(text)?;
        let detail = |(at, typed)| Detail { at, hides: None, to: None, typed: Some(typed) };
        let details = unreadable.into_iter().map(detail).collect();
        let Size { width, height } = size;
        let mut sketch = Self { width, height, cells, details, about, ..Self::default() };
        P::add_to(part, &mut sketch);
        Some(sketch)
    }

    pub(crate) fn write_over<P: InSketch>(&self, text: &LevelText) -> Result<String, Reason> {
        let unreadable = self.details.iter().filter_map(|it| Some((it.at, it.typed.clone()?)));
        let document = LevelDocument {
            size: Size { width: self.width, height: self.height },
            cells: self.cells.clone(),
            unreadable: unreadable.collect(),
            about: self.about.clone(),
            part: P::from_sketch(self),
        };
        document.write_over(text)
    }
}
