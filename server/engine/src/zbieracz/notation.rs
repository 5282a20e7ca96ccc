//! Zbieracz's files as sketches: the board, then the next level's name.

use super::{
    cell::Cell,
    draft::{Draft, Symbol},
    wire::TrollKind,
};
use crate::{
    LevelText, Pos, Size,
    sketch::{Detail, Notation, Sketch, Traced},
};

const SIZE_LINES: usize = 2;

impl Notation for Draft {
    fn trace(text: &LevelText) -> Option<Traced> {
        let Self { width, height, rows, next, .. } = Self::read(text);
        let size = Size { width: width?, height: height? };
        let letters: Vec<Vec<_>> = rows
            .iter()
            .map(|row| row.cells.iter().map(|cell| cell.symbol.map(letter)).collect())
            .collect();
        let mut traced = Traced::board(text, (size, SIZE_LINES), &letters, Cell::Plain.symbol())?;
        for (written, row) in rows.iter().zip(1..) {
            let cells = written.cells.iter().zip(1..);
            let details =
                cells.filter_map(|(it, column)| detail(it.symbol?, Pos::new(column, row)));
            traced.sketch.details.extend(details);
        }
        traced.sketch.next = next.map(|next| next.name);

        // `""` holds no cell, but it is where the name goes.
        let last_row = traced.sections[0].last().copied().unwrap_or_default();
        let below = || text.all_lines().skip(last_row as usize);
        let empty_name = || below().find(|line| line.is_empty_name());
        let name = below().find(|line| !line.is_blank()).or_else(empty_name);
        traced.sections.push(name.map(|line| line.number).into_iter().collect());
        Some(traced)
    }

    fn print(sketch: &Sketch) -> Vec<Vec<String>> {
        let mut board = vec![sketch.width.to_string(), sketch.height.to_string()];
        board.extend(sketch.rows(|symbol, detail| match (symbol, detail.hides, detail.to) {
            ('T', _, Some(to)) => format!("T({to})"),
            ('N', Some('T'), Some(to)) => format!("N(T({to}))"),
            ('N', Some(hidden), _) => format!("N({hidden})"),
            _ => symbol.into(),
        }));
        let next = sketch.next.as_deref().unwrap_or_default();
        // Right after a quote, `#` would start a comment.
        let gap = if next.starts_with('#') { " " } else { "" };
        vec![board, vec![format!("\"{gap}{next}\"")]]
    }
}

fn letter(symbol: Symbol) -> char {
    match symbol {
        Symbol::Start => '!',
        Symbol::Troll(TrollKind::Eater) => 'X',
        Symbol::Troll(TrollKind::Killer) => 'Z',
        Symbol::Troll(TrollKind::Bomber) => 'Y',
        Symbol::Teleport { .. } | Symbol::Cell(_) => symbol.cell().symbol(),
    }
}

fn detail(symbol: Symbol, at: Pos) -> Option<Detail> {
    let cell = symbol.cell();
    let hides = matches!(cell, Cell::Surprise(_)).then(|| cell.content().symbol());
    let to = if let Symbol::Teleport { to, .. } = symbol { Some(to) } else { None };
    (hides.is_some() || to.is_some()).then_some(Detail { at, hides, to, typed: None })
}
