//! Osadnik's files as sketches: the board, the start, the items and the goals.

use super::{
    draft::Draft,
    entries::{Entry, GOAL_CODE, Start, Thing},
    words::{is_name, words},
};
use crate::{
    LevelText,
    osadnik::names::{Kind, Terrain},
    sketch::{Notation, Sketch, SketchedGoal, SketchedItem, SketchedStart, Traced},
};

const SIZE_LINES: usize = 1;

impl Notation for Draft {
    fn trace(text: &LevelText) -> Option<Traced> {
        let Self { size, rows, start, entries, .. } = Self::read(text);
        let letter = |terrain: Terrain| char::from(terrain.symbol());
        let letters: Vec<Vec<_>> =
            rows.iter().map(|row| row.cells.iter().map(|it| it.map(letter)).collect()).collect();
        let mut traced =
            Traced::board(text, (size?, SIZE_LINES), &letters, letter(Terrain::Grass))?;
        let sketch = &mut traced.sketch;
        sketch.start = start.map(|start| {
            let Start { at, limit } = start.it;
            SketchedStart { at, limit: limit.into() }
        });
        // A new start takes the place of one that could not be read.
        let start_line = text.lines().nth(SIZE_LINES + rows.len());
        let start_line = start_line.filter(|&line| !words(line).first().is_some_and(is_name));

        let (mut item_lines, mut goal_lines) = (Vec::new(), Vec::new());
        for entry in entries {
            match entry.it {
                Entry::Thing(thing) => {
                    sketch.items.push(thing.into());
                    item_lines.push(entry.line);
                }
                Entry::Goal(goal) => {
                    sketch
                        .goals
                        .push(SketchedGoal { aim: goal.aim.name().into(), times: goal.times });
                    goal_lines.push(entry.line);
                }
            }
        }
        let start_lines = start_line.map(|line| line.number).into_iter().collect();
        traced.sections.extend([start_lines, item_lines, goal_lines]);
        Some(traced)
    }

    fn print(sketch: &Sketch) -> Vec<Vec<String>> {
        let mut board = vec![format!("{};{}", sketch.width, sketch.height)];
        board.extend(sketch.rows(|symbol, _| symbol.into()));
        let start = |it: &SketchedStart| format!("{};{} {}", it.at.column, it.at.row, it.limit);
        let goal = |SketchedGoal { aim, times }: &SketchedGoal| match times {
            1 => format!("{GOAL_CODE} {aim}"),
            _ => format!("{GOAL_CODE} {aim} {times}"),
        };
        vec![
            board,
            sketch.start.iter().map(start).collect(),
            sketch.items.iter().map(item_line).collect(),
            sketch.goals.iter().map(goal).collect(),
        ]
    }
}

impl From<Thing> for SketchedItem {
    fn from(Thing { kind, at, kg, quality, side }: Thing) -> Self {
        Self {
            kind: kind.to_string(),
            at,
            kg: kg.map(f64::from),
            quality: quality.map(f64::from),
            side: side.map(|side| side.to_string()),
        }
    }
}

fn item_line(SketchedItem { kind, at, kg, quality, side }: &SketchedItem) -> String {
    let code = kind.parse::<Kind>().ok().and_then(|kind| kind.spec().code.as_deref());
    let mut words = vec![format!("{} {};{}", code.unwrap_or(kind), at.column, at.row)];
    words.extend(kg.map(|kg| kg.to_string()));
    words.extend(quality.map(|quality| format!("q={quality}")));
    words.extend(side.clone());
    words.join(" ")
}
