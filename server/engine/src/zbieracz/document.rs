//! Zbieracz's part of the editor's document: teleports' targets, surprises and the next level.

use super::{
    cell::Cell,
    parse::{ParsedLevel, Symbol, name_starting_with_hash},
    wire::TrollKind,
};
use crate::{
    LevelText, Pos, Size, Sketch,
    document::{Part, PrintedLine, Reading},
    sketch::{Detail, InSketch},
    text::{Line, is_quote, is_space, without_padding},
};
use std::collections::BTreeMap;

pub(super) struct CavePart {
    secrets: BTreeMap<Pos, Secret>,
    next: Option<String>,
}

/// What a file has in brackets after a cell's symbol.
#[derive(Clone, Copy)]
struct Secret {
    /// The symbol that a surprise hides.
    hides: Option<char>,
    /// Where a teleport leads.
    to: Option<Pos>,
}

impl Secret {
    fn of(symbol: Symbol) -> Option<Self> {
        let cell = symbol.cell();
        let hides = matches!(cell, Cell::Surprise(_)).then(|| cell.content().symbol());
        let to = if let Symbol::Teleport { to, .. } = symbol { Some(to) } else { None };
        (hides.is_some() || to.is_some()).then_some(Self { hides, to })
    }
}

impl Part for CavePart {
    const BLANK: char = '_';

    fn read(text: &LevelText) -> Option<Reading<'_, Self>> {
        let ParsedLevel { width, height, rows, next, name_line, .. } = ParsedLevel::read(text);
        let mut secrets = BTreeMap::new();
        for (written, row) in rows.iter().zip(1..) {
            for (cell, column) in written.cells.iter().zip(1..) {
                let secret = cell.symbol.and_then(Secret::of);
                secrets.extend(secret.map(|secret| (Pos::new(column, row), secret)));
            }
        }
        Some(Reading {
            size: Size { width: width?, height: height? },
            rows: rows
                .iter()
                .map(|row| row.cells.iter().map(|cell| cell.symbol.map(letter)).collect())
                .collect(),
            part: Self { secrets, next: next.map(|next| next.name) },
            sections: vec![name_line.into_iter().collect()],
        })
    }

    fn print_size(Size { width, height }: Size) -> Vec<String> {
        vec![width.to_string(), height.to_string()]
    }

    fn print_detail(&self, at: Pos, symbol: char) -> Option<String> {
        let Secret { hides, to } = *self.secrets.get(&at)?;
        match (symbol, hides, to) {
            ('T', _, Some(to)) => Some(format!("({to})")),
            ('N', Some('T'), Some(to)) => Some(format!("(T({to}))")),
            ('N', Some(hidden), _) => Some(format!("({hidden})")),
            _ => None,
        }
    }

    fn print_sections(&self) -> Vec<Vec<PrintedLine>> {
        // A quote in a name would end it early, and let a `#` start a comment.
        let name = self.next.as_deref().unwrap_or_default().replace('"', "");
        let name = without_padding(name.trim_matches(|c| is_space(c) || is_quote(c)));
        let mut text = format!("\"{name}\"");
        if name.starts_with('#') && name_starting_with_hash(Line::new(&text, 0), true).is_none() {
            // After a space, `#` can't be taken for a comment that a spreadsheet has quoted.
            text.insert(1, ' ');
        }
        vec![vec![PrintedLine { text, ..PrintedLine::default() }]]
    }
}

impl InSketch for CavePart {
    fn from_sketch(sketch: &Sketch) -> Self {
        let secret = |&Detail { at, hides, to, .. }| (at, Secret { hides, to });
        Self { secrets: sketch.details.iter().map(secret).collect(), next: sketch.next.clone() }
    }

    fn add_to(self, sketch: &mut Sketch) {
        let detail = |(at, Secret { hides, to })| Detail { at, hides, to, typed: None };
        sketch.details.extend(self.secrets.into_iter().map(detail));
        sketch.next = self.next;
    }
}

pub(super) fn letter(symbol: Symbol) -> char {
    match symbol {
        Symbol::Start => '!',
        Symbol::Troll(TrollKind::Eater) => 'X',
        Symbol::Troll(TrollKind::Killer) => 'Z',
        Symbol::Troll(TrollKind::Bomber) => 'Y',
        Symbol::Teleport { .. } | Symbol::Cell(_) => symbol.cell().symbol(),
    }
}
