//! Changing some lines of a level file, and leaving the rest as the author typed them.

use crate::{About, LevelText, text::Line};
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Patch<'a> {
    text: &'a LevelText,
    /// By line number. Line 0 is what comes before the file.
    changes: BTreeMap<u32, Change>,
    /// The line after which a section that the file lacks belongs.
    reached: u32,
}

#[derive(Default)]
struct Change {
    before: Vec<String>,
    fate: Fate,
    after: Vec<String>,
}

#[derive(Default)]
enum Fate {
    #[default]
    Kept,
    /// These cells, or none, take the place of the line's own. Its comment stays.
    Cells(Option<String>),
    /// This line, or none, takes the place of the whole line.
    Line(Option<String>),
}

impl<'a> Patch<'a> {
    pub(super) fn new(text: &'a LevelText) -> Self {
        let reached = text.all_lines().count() as u32;
        Self { text, changes: BTreeMap::new(), reached }
    }

    fn at(&mut self, line: u32) -> &mut Change {
        self.changes.entry(line).or_default()
    }

    /// Makes the `# title:` comments and their like say this.
    pub(super) fn describe(&mut self, about: &About) {
        let notes: Vec<_> =
            self.text.all_lines().filter_map(|line| Some((line.number, line.note()?.0))).collect();
        let mut previous = 0;
        for ((key, value), (_, old)) in about.notes().into_iter().zip(self.text.about().notes()) {
            let mut lines = notes.iter().filter(|(_, it)| it == key).map(|&(line, _)| line);
            let first = lines.next();
            previous = first.unwrap_or(previous);
            let value = value.filter(|value| !value.trim().is_empty());
            if value == old {
                continue;
            }
            let note = value.map(|value| format!("# {key}: {}", value.trim()));
            match (first, note) {
                (None, note) => self.at(previous).after.extend(note),
                (Some(line), Some(note)) => self.at(line).fate = Fate::Line(Some(note)),
                // A second title would take the place of the first.
                (Some(line), None) => {
                    lines.chain([line]).for_each(|line| self.at(line).fate = Fate::Line(None));
                }
            }
        }
    }

    /// Makes the numbered lines, which meant `was`, mean `lines`. Where lines were only added,
    /// only removed or only changed, each of the others stays beside its comments.
    pub(super) fn section(&mut self, numbers: &[u32], was: &[String], lines: &[String]) {
        self.reached = numbers.last().copied().unwrap_or(self.reached);
        if was == lines {
            return;
        }
        let (old, new): (BTreeSet<_>, BTreeSet<_>) = (was.iter().collect(), lines.iter().collect());
        let mut rest = lines;
        for (place, &number) in numbers.iter().enumerate() {
            let (meant, places) = (was.get(place), numbers.len() - place);
            while rest.len() > places && meant.is_some_and(|it| *it != rest[0] && new.contains(it))
            {
                self.at(number).before.push(rest[0].clone());
                rest = &rest[1..];
            }
            match rest {
                [line, later @ ..] if meant == Some(line) => rest = later,
                [line, later @ ..] if rest.len() >= places || !old.contains(line) => {
                    self.at(number).fate = Fate::Cells(Some(line.clone()));
                    rest = later;
                }
                _ => self.at(number).fate = Fate::Cells(None),
            }
        }
        self.at(self.reached).after.extend_from_slice(rest);
    }

    pub(super) fn finish(mut self) -> String {
        let source = self.text.as_str();
        let mut file = String::with_capacity(source.len());
        let mut write = |line: &str| {
            file += line;
            file.push('\n');
        };
        let one_line = |text: String| text.replace(['\n', '\r'], " ");
        let opening = self.changes.remove(&0).unwrap_or_default().after;
        opening.into_iter().for_each(|line| write(&one_line(line)));
        for (line, typed) in self.text.all_lines().zip(source.lines()) {
            let Change { before, fate, after } =
                self.changes.remove(&line.number).unwrap_or_default();
            let own = match fate {
                Fate::Kept => Some(typed.to_owned()),
                Fate::Cells(cells) => with_comment(cells, line),
                Fate::Line(line) => line,
            };
            before.into_iter().chain(own).chain(after).for_each(|line| write(&one_line(line)));
        }
        if !source.is_empty() && !source.ends_with('\n') {
            file.pop();
        }
        file
    }
}

fn with_comment(cells: Option<String>, line: Line) -> Option<String> {
    let Some(comment) = line.comment() else { return cells };
    // On a line with no cells, `title:` and its like would start to count.
    let mark = if About::is_note(&comment) { "##" } else { "#" };
    Some(match cells {
        Some(cells) if !Line::new(&cells, 0).is_blank() => format!("{cells} #{comment}"),
        Some(blank) => format!("{blank} {mark}{comment}"),
        None => format!("{mark}{comment}"),
    })
}
