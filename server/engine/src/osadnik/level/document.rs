//! Osadnik's part of the editor's document: the start, the items and the goals.

use super::{
    entries::{Entry, GOAL_CODE, Start, Thing},
    parse::ParsedLevel,
};
use crate::{
    LevelText, Pos, Size, Sketch,
    document::{Part, PrintedLine, Reading},
    osadnik::names::{Dir, Kind, Terrain},
    sketch::InSketch,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(super) struct LandPart {
    start: Option<PlacedStart>,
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
pub(crate) struct PlacedGoal {
    /// An entry of the journal.
    pub aim: String,
    pub times: u32,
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
        let mut part = Self { start, items: Vec::new(), goals: Vec::new() };
        let (mut item_lines, mut goal_lines) = (Vec::new(), Vec::new());
        let mut lines = text.lines();
        for entry in entries {
            let line = lines.find(|line| line.number == entry.line)?;
            match entry.it {
                Entry::Thing(Thing { kind, at, kg, quality, side }) => {
                    let (kind, side) = (kind.to_string(), side.as_ref().map(Dir::to_string));
                    part.items.push(PlacedItem { kind, at, kg, quality, side });
                    item_lines.push(line);
                }
                Entry::Goal(goal) => {
                    part.goals.push(PlacedGoal { aim: goal.aim.name().into(), times: goal.times });
                    goal_lines.push(line);
                }
            }
        }
        let letter = |terrain: Terrain| char::from(terrain.symbol());
        let letters = |cells: &[Option<Terrain>]| cells.iter().map(|it| it.map(letter)).collect();
        Some(Reading {
            size: size?,
            rows: rows.iter().map(|row| letters(&row.cells)).collect(),
            part,
            sections: vec![start_line.into_iter().collect(), item_lines, goal_lines],
        })
    }

    fn print_size(Size { width, height }: Size) -> Vec<String> {
        vec![format!("{width};{height}")]
    }

    fn print_sections(&self) -> Vec<Vec<PrintedLine>> {
        vec![
            self.start.iter().map(PlacedStart::print).collect(),
            self.items.iter().map(PlacedItem::print).collect(),
            self.goals.iter().map(PlacedGoal::print).collect(),
        ]
    }
}

impl InSketch for LandPart {
    fn from_sketch(Sketch { start, items, goals, .. }: &Sketch) -> Self {
        Self { start: start.clone(), items: items.clone(), goals: goals.clone() }
    }

    fn add_to(self, sketch: &mut Sketch) {
        (sketch.start, sketch.items, sketch.goals) = (self.start, self.items, self.goals);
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
        let Self { aim, times } = self;
        let text = match times {
            1 => format!("{GOAL_CODE} {aim}"),
            _ => format!("{GOAL_CODE} {aim} {times}"),
        };
        PrintedLine { text, subject: aim.clone(), at: None }
    }
}
