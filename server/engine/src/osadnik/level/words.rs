//! The lines below the board, which mix spaces, separators and decimal commas.
//!
//! `Wi 3;4 10,5 q=75` comes back from a spreadsheet as `Wi 3,"4 10,5 q=75"`, so cutting it into
//! cells would not do. It is cut into names and numbers instead.

use crate::text::{Cell, Line, is_quote, is_space};

/// More than any valid line has.
const MAX_WORDS: usize = 16;

pub(super) fn is_name(word: &Cell) -> bool {
    word.text.starts_with(char::is_alphabetic)
}

pub(super) fn words(line: Line<'_>) -> Vec<Cell<'_>> {
    let whole = line.whole();
    // In a line with no semicolon, the commas after the column and the row are separators.
    let mut plain_numbers = if whole.text.contains(';') { 0 } else { 2u8 };
    let (mut words, mut rest, mut column) = (Vec::new(), whole.text, whole.column);
    while words.len() < MAX_WORDS {
        let from_word = rest.trim_start_matches(is_gap);
        column += rest[..rest.len() - from_word.len()].chars().count() as u32;
        let Some(first) = from_word.chars().next() else { break };
        let length = if first.is_alphabetic() {
            from_word.find(|c: char| !c.is_alphabetic())
        } else {
            let length = number_length(from_word, plain_numbers == 0);
            plain_numbers = plain_numbers.saturating_sub(1);
            length
        };
        let (text, after) = from_word.split_at(length.unwrap_or(from_word.len()));
        words.push(Cell { text, line: whole.line, column });
        (rest, column) = (after, column + text.chars().count() as u32);
    }
    words
}

fn is_gap(c: char) -> bool {
    is_space(c) || is_quote(c) || matches!(c, ';' | ',' | '=')
}

fn number_length(text: &str, comma_is_decimal: bool) -> Option<usize> {
    let ends = |&(at, c): &(usize, char)| {
        let is_decimal = comma_is_decimal
            && c == ','
            && text[at + 1..].starts_with(|next: char| next.is_ascii_digit());
        c.is_alphabetic() || is_gap(c) && !is_decimal
    };
    text.char_indices().find(ends).map(|(at, _)| at)
}
