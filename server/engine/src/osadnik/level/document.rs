//! Osadnik's part of the editor's document: the start, the year, the items and the goals.

use super::{
    entries::{Entry, GOAL_CODE, Start, Thing, YEAR_CODE, YearLine},
    parse::ParsedLevel,
};
use crate::{
    LevelText, Pos, Size, Sketch,
    document::{Part, PrintedLine, Reading},
    osadnik::{
        achievements::{AimId, Goal},
        names::{Dir, Kind, Terrain},
        year::Setting,
    },
    sketch::InSketch,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(super) struct LandPart {
    start: Option<PlacedStart>,
    year: Option<PlacedYear>,
    items: Vec<PlacedItem>,
    goals: Vec<PlacedGoal>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SketchedStart))]
pub(crate) struct PlacedStart {
    #[cfg_attr(feature = "openapi", schema(value_type = [u16; 2]))]
    pub at: Pos,
    /// What a player can carry, in kg.
    pub limit: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SketchedItem))]
#[ts(optional_fields)]
pub(crate) struct PlacedItem {
    pub kind: String,
    #[cfg_attr(feature = "openapi", schema(value_type = [u16; 2]))]
    pub at: Pos,
    /// A container's capacity, or a divisible item's mass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kg: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quality: Option<f64>,
    /// The side of its cell on which a segment stands: `up`, `down`, `left` or `right`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SketchedGoal))]
#[ts(optional_fields)]
pub(crate) struct PlacedGoal {
    /// An entry of the journal.
    pub aim: String,
    pub times: u32,
    /// The fewest cells of a house or an enclosure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<u32>,
    /// A cell that the house or enclosure must hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<[u16; 2]>))]
    pub at: Option<Pos>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SketchedYear))]
#[ts(optional_fields)]
pub(crate) struct PlacedYear {
    #[ts(inline)]
    pub setting: Setting,
    /// The day of the year on which the game begins, if that is not the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub day: Option<u32>,
}

impl Part for LandPart {
    const BLANK: char = 'T';

    fn read(text: &LevelText) -> Option<Reading<'_, Self>> {
        let ParsedLevel { size, rows, start, start_line, entries, has_unread_entries, .. } =
            ParsedLevel::read(text);
        if has_unread_entries {
            return None;
        }
        let start =
            start.map(|start| start.it).map(|Start { at, limit }| PlacedStart { at, limit });
        let mut part = Self { start, year: None, items: Vec::new(), goals: Vec::new() };
        let (mut year_lines, mut item_lines, mut goal_lines) = (Vec::new(), Vec::new(), Vec::new());
        let mut lines = text.lines();
        for entry in entries {
            let line = lines.find(|line| line.number == entry.line)?;
            match entry.it {
                Entry::Thing(Thing { kind, at, kg, quality, side }) => {
                    let (kind, side) = (kind.to_string(), side.as_ref().map(Dir::to_string));
                    part.items.push(PlacedItem { kind, at, kg, quality, side });
                    item_lines.push(line);
                }
                Entry::Goal(Goal { aim, times, cells, at, .. }) => {
                    part.goals.push(PlacedGoal { aim: aim.name().into(), times, cells, at });
                    goal_lines.push(line);
                }
                Entry::Year(YearLine { setting, day }) => {
                    part.year.get_or_insert(PlacedYear { setting, day });
                    year_lines.push(line);
                }
            }
        }
        let letter = |terrain: Terrain| char::from(terrain.symbol());
        let letters = |cells: &[Option<Terrain>]| cells.iter().map(|it| it.map(letter)).collect();
        Some(Reading {
            size: size?,
            rows: rows.iter().map(|row| letters(&row.cells)).collect(),
            part,
            sections: vec![start_line.into_iter().collect(), year_lines, item_lines, goal_lines],
        })
    }

    fn print_size(Size { width, height }: Size) -> Vec<String> {
        vec![format!("{width};{height}")]
    }

    fn print_sections(&self) -> Vec<Vec<PrintedLine>> {
        vec![
            self.start.iter().map(PlacedStart::print).collect(),
            self.year.iter().map(PlacedYear::print).collect(),
            self.items.iter().map(PlacedItem::print).collect(),
            self.goals.iter().map(PlacedGoal::print).collect(),
        ]
    }
}

impl InSketch for LandPart {
    fn from_sketch(Sketch { start, year, items, goals, .. }: &Sketch) -> Self {
        Self {
            start: start.clone(),
            year: year.clone(),
            items: items.clone(),
            goals: goals.clone(),
        }
    }

    fn add_to(self, sketch: &mut Sketch) {
        (sketch.start, sketch.year) = (self.start, self.year);
        (sketch.items, sketch.goals) = (self.items, self.goals);
    }
}

impl PlacedStart {
    fn print(&self) -> PrintedLine {
        let text = format!("{};{} {}", self.at.column, self.at.row, self.limit);
        PrintedLine { text, subject: String::new(), at: Some(self.at) }
    }
}

impl PlacedItem {
    fn print(&self) -> PrintedLine {
        let Self { kind, at, kg, quality, side } = self;
        let code = kind.parse::<Kind>().ok().and_then(|kind| kind.spec().code.as_deref());
        let code = code.unwrap_or(kind);
        let mut words = vec![format!("{code} {};{}", at.column, at.row)];
        words.extend(kg.map(|kg| kg.to_string()));
        words.extend(quality.map(|quality| format!("q={quality}")));
        words.extend(side.clone());
        let subject = format!("{code} {}", side.as_deref().unwrap_or_default());
        PrintedLine { text: words.join(" "), subject, at: Some(*at) }
    }
}

impl PlacedGoal {
    fn print(&self) -> PrintedLine {
        let Self { aim, times, cells, at } = self;
        let mut words = vec![format!("{GOAL_CODE} {aim}")];
        if AimId::named(aim).is_some_and(AimId::has_size) {
            words.extend(cells.map(|cells| cells.to_string()));
            words.extend(at.map(|at| format!("{};{}", at.column, at.row)));
        } else if *times != 1 {
            words.push(times.to_string());
        }
        PrintedLine { text: words.join(" "), subject: aim.clone(), at: None }
    }
}

impl PlacedYear {
    fn print(&self) -> PrintedLine {
        let day = self.day.map(|day| format!(" {day}")).unwrap_or_default();
        PrintedLine { text: format!("{YEAR_CODE} {}{day}", self.setting), ..Default::default() }
    }
}
