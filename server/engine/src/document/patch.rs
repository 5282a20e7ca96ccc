//! Changes some lines of a level file, and leaves the rest as the author typed them.

use super::pairing::Pairs;
use crate::{
    About, LevelText,
    text::{Line, without_padding},
};
use std::collections::BTreeMap;

pub(super) struct Patch<'a> {
    text: &'a LevelText,
    /// By line number. Line 0 stands for the start of the file.
    changes: BTreeMap<u32, LineChange>,
    /// The line after which the next new line goes.
    position: u32,
}

#[derive(Default)]
struct LineChange {
    /// The lines that replace this one. `None` keeps it.
    replacement: Option<Vec<String>>,
    added_after: Vec<String>,
}

impl<'a> Patch<'a> {
    pub(super) fn new(text: &'a LevelText) -> Self {
        Self { text, changes: BTreeMap::new(), position: text.as_str().lines().count() as u32 }
    }

    fn change(&mut self, line: u32) -> &mut LineChange {
        self.changes.entry(line).or_default()
    }

    /// Updates `# title:` and the other comments that describe the level.
    pub(super) fn set_about(&mut self, about: &About) {
        let notes: Vec<_> = self.text.notes().collect();
        let mut previous = 0;
        for ((key, value), (_, old)) in about.notes().into_iter().zip(self.text.about().notes()) {
            let mut lines = notes.iter().filter(|note| note.key == key).map(|note| note.line);
            let first = lines.next();
            previous = first.unwrap_or(previous);
            let value = value.as_deref().map(without_padding).filter(|value| !value.is_empty());
            if value == old.as_deref() {
                continue;
            }
            match (first, value.map(|value| format!("# {key}: {value}"))) {
                (None, note) => self.change(previous).added_after.extend(note),
                (Some(line), Some(note)) => self.change(line).replacement = Some(vec![note]),
                // Remove every line with this key, or a second title would replace the first.
                (Some(first), None) => {
                    for line in lines.chain([first]) {
                        self.change(line).replacement = Some(Vec::new());
                    }
                }
            }
        }
    }

    /// Turns `lines` into `new`. `meanings` is what each of them says, as the printer would write
    /// it; a line without one is always rewritten.
    ///
    /// A line that is changed or removed keeps its comment. An added line goes right after the line
    /// before it, so it never separates a comment from the line under that comment.
    pub(super) fn section(
        &mut self,
        lines: &[Line],
        meanings: &[String],
        pairs: Pairs,
        new: &[String],
    ) {
        let mut written = 0;
        for (old, (&line, becomes)) in lines.iter().zip(pairs).enumerate() {
            if let Some(index) = becomes {
                self.change(self.position).added_after.extend_from_slice(&new[written..index]);
                written = index + 1;
            }
            let text = becomes.map(|index| new[index].as_str());
            if text.is_none() || text != meanings.get(old).map(String::as_str) {
                self.change(line.number).replacement = Some(with_comment(text, line));
            }
            self.position = line.number;
        }
        self.change(self.position).added_after.extend_from_slice(&new[written..]);
    }

    /// Leaves these lines as they are. New lines go after them.
    pub(super) fn skip(&mut self, lines: &[Line]) {
        self.position = lines.last().map_or(self.position, |line| line.number);
    }

    pub(super) fn finish(mut self) -> String {
        let source = self.text.as_str();
        let mut file = String::with_capacity(source.len());
        let kept_lines = [None].into_iter().chain(source.lines().map(Some));
        for (kept, number) in kept_lines.zip(0..) {
            let LineChange { replacement, added_after } =
                self.changes.remove(&number).unwrap_or_default();
            let kept = kept.filter(|_| replacement.is_none());
            file.extend(kept.into_iter().flat_map(|line| [line, "\n"]));
            for line in replacement.into_iter().flatten().chain(added_after) {
                file += &line.replace(['\n', '\r'], " ");
                file.push('\n');
            }
        }
        if !source.is_empty() && !source.ends_with('\n') {
            file.pop();
        }
        file
    }
}

/// New cells, or none, followed by the comment of the old line.
fn with_comment(cells: Option<&str>, old: Line) -> Vec<String> {
    let Some(comment) = old.comment() else { return cells.map(String::from).into_iter().collect() };
    // On a line with no cells, a comment such as `title: x` would become the level's title.
    let mark = if About::is_note(&comment) { "##" } else { "#" };
    vec![match cells {
        Some(cells) if !Line::new(cells, 0).is_blank() => format!("{cells} #{comment}"),
        Some(blank) => format!("{blank} {mark}{comment}"),
        None => format!("{mark}{comment}"),
    }]
}
