//! Level files as people save them, cut into lines, cells and comments.
//!
//! Editors and spreadsheets add padding, quotes and other separators. This module removes them all,
//! so each game's parser sees only cells.

use crate::{Problem, Size, reason};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The size of the largest level file.
pub const MAX_LEVEL_BYTES: usize = 8 << 20;

/// If a line has several of these, the one that comes first in this list separates its cells.
const SEPARATORS: [char; 3] = [';', '\t', ','];
const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];

/// The decoded text of a level file, with `\n` between its lines.
#[derive(Clone, Debug)]
pub struct LevelText(String);

impl LevelText {
    pub fn decode(bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.len() > MAX_LEVEL_BYTES {
            let mib = MAX_LEVEL_BYTES >> 20;
            let reason = reason!("file-too-large", "the file is larger than {mib} MiB", mib = mib);
            return Err(Problem::new(1, 1, reason));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        Ok(Self(text.replace("\r\n", "\n").replace('\r', "\n")))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Reads `# title:` and the other comments that describe the level.
    pub fn about(&self) -> About {
        let mut about = About::default();
        self.notes().for_each(|note| about.set(&note.key, &note.value));
        about
    }

    /// The number of the first line that holds cells, and how many it holds. That tells the game.
    pub fn heading(&self) -> Option<(u32, usize)> {
        self.lines().next().map(|line| (line.number, line.cells().count()))
    }

    /// Every line, blank ones and comments too.
    pub(crate) fn all_lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.0.lines().zip(1..).map(|(text, number)| Line::new(text, number))
    }

    /// Each `# key: value` that has a line to itself.
    pub(crate) fn notes(&self) -> impl Iterator<Item = Note> {
        let commented = self.0.lines().zip(1..).filter(|(text, _)| text.contains('#'));
        commented.filter_map(|(text, number)| {
            let line = Line::new(text, number);
            let (key, value) = key_and_value(&line.comment().filter(|_| line.is_blank())?)?;
            Some(Note { line: number, key, value })
        })
    }

    /// The lines that hold cells.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.all_lines().filter(|line| !line.is_blank())
    }

    /// A problem about something that is missing at the end of the file.
    pub(crate) fn problem_at_end(&self, reason: crate::Reason) -> Problem {
        Problem::new(self.0.lines().count().max(1) as u32, 1, reason)
    }
}

/// A comment such as `# title: The cave`.
pub(crate) struct Note {
    pub line: u32,
    /// In lower case.
    pub key: String,
    pub value: String,
}

/// What a level's comments say about it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct About {
    pub title: Option<String>,
    pub title_pl: Option<String>,
    pub author: Option<String>,
    pub hint: Option<String>,
    pub hint_pl: Option<String>,
    /// The turns that a good solution takes.
    pub par: Option<u32>,
    /// How many players the level is made for.
    pub players: Option<u32>,
    /// The fewest turns in which the level can be won.
    pub best: Option<u32>,
    /// The name of the level's look.
    pub theme: Option<String>,
    /// The level's idea, which a player sees only if he asks for it.
    pub spoiler: Option<String>,
    pub spoiler_pl: Option<String>,
    /// The file says `# undo: free`.
    pub free_undo: bool,
}

impl About {
    /// Longer values are cut, since they are sent in every list of levels.
    const MAX_CHARACTERS: usize = 300;

    /// Each key with its value, in the order that they are written.
    pub(crate) fn notes(&self) -> [(&'static str, Option<String>); 12] {
        [
            ("title", self.title.clone()),
            ("title-pl", self.title_pl.clone()),
            ("author", self.author.clone()),
            ("hint", self.hint.clone()),
            ("hint-pl", self.hint_pl.clone()),
            ("par", self.par.map(|par| par.to_string())),
            ("players", self.players.map(|players| players.to_string())),
            ("best", self.best.map(|best| best.to_string())),
            ("theme", self.theme.clone()),
            ("undo", self.free_undo.then(|| "free".into())),
            ("spoiler", self.spoiler.clone()),
            ("spoiler-pl", self.spoiler_pl.clone()),
        ]
    }

    /// Whether this comment, on a line of its own, would set one of these values.
    pub(crate) fn is_note(comment: &str) -> bool {
        let is_known = |key| Self::default().notes().iter().any(|&(known, _)| known == key);
        key_and_value(comment).is_some_and(|(key, _)| is_known(key))
    }

    fn set(&mut self, key: &str, value: &str) {
        let field = match key {
            "title" => &mut self.title,
            "title-pl" => &mut self.title_pl,
            "author" => &mut self.author,
            "hint" => &mut self.hint,
            "hint-pl" => &mut self.hint_pl,
            "theme" => &mut self.theme,
            "spoiler" => &mut self.spoiler,
            "spoiler-pl" => &mut self.spoiler_pl,
            "undo" => return self.free_undo |= value.eq_ignore_ascii_case("free"),
            "best" => return self.best = self.best.or(value.parse().ok()),
            "par" => return self.par = self.par.or(value.parse().ok()),
            "players" => return self.players = self.players.or(value.parse().ok()),
            _ => return,
        };
        if field.is_none() && !value.is_empty() {
            *field = Some(value.chars().take(Self::MAX_CHARACTERS).collect());
        }
    }
}

fn key_and_value(comment: &str) -> Option<(String, String)> {
    let (key, value) = comment.split_once(':')?;
    Some((key.trim().to_lowercase(), value.trim().into()))
}

/// One line of a level file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub number: u32,
    text: &'a str,
    /// Where the comment's `#` is, or else the line's length.
    comment_at: usize,
}

impl<'a> Line<'a> {
    /// A `#` after a cell starts a comment even inside quotes, since a spreadsheet may quote the two
    /// together.
    pub(crate) fn new(text: &'a str, number: u32) -> Self {
        let line = Self { number, text, comment_at: text.find('#').unwrap_or(text.len()) };
        if line.is_blank() { line.as_name() } else { line }
    }

    /// The line read as a name, which may have a `#` inside its quotes: `"level#2.txt"`.
    pub(crate) fn as_name(self) -> Self {
        let (text, mut quoted, mut previous) = (self.text, false, ' ');
        let last_quote = text.rfind(QUOTES).unwrap_or_default();
        let comment = text.char_indices().find(|&(at, c)| {
            // A spreadsheet may quote a whole comment, or a quoted name together with its comment.
            let follows_quote = || QUOTES.contains(&previous) || text[..at].ends_with("\"\" ");
            let starts_comment = c == '#' && (!quoted || at > last_quote || follows_quote());
            quoted ^= QUOTES.contains(&c);
            previous = c;
            starts_comment
        });
        Self { comment_at: comment.map_or(text.len(), |(at, _)| at), ..self }
    }

    pub(crate) fn is_blank(self) -> bool {
        // Excel begins an export with `sep=;` when asked to.
        matches!(self.whole().text, "" | "sep=")
    }

    pub(crate) fn is_quoted(self) -> bool {
        self.text.trim_start_matches(is_space).starts_with(is_quote)
    }

    /// Whether the line is just a pair of quotes.
    pub(crate) fn is_empty_name(self) -> bool {
        self.is_blank() && self.text[..self.comment_at].matches(is_quote).count() >= 2
    }

    /// The line read another way: a `#` right after its opening quote does not start a comment.
    pub(crate) fn with_quoted_hash(self) -> Option<Self> {
        let (before, rest) = self.text.split_at(self.comment_at);
        if !self.is_blank()
            || !before.ends_with(is_quote)
            || before.matches(is_quote).count() % 2 == 0
        {
            return None;
        }
        let closing = self.comment_at + rest.find(QUOTES).or_else(|| rest.rfind(is_quote))?;
        let comment_at = self.text[closing..].find('#').map_or(self.text.len(), |at| closing + at);
        Some(Self { comment_at, ..self })
    }

    /// What follows the `#`, without a spreadsheet's padding and quoting.
    pub(crate) fn comment(self) -> Option<String> {
        let (before, comment) = self.text.split_at(self.comment_at);
        let comment = comment.strip_prefix('#')?.trim_end_matches(is_padding);
        if before.matches('"').count() % 2 == 0 {
            return Some(comment.to_owned());
        }
        let mut cell = comment;
        while let Some(rest) = cell.strip_suffix("\"\"").and_then(|it| it.strip_suffix(SEPARATORS))
        {
            cell = rest;
        }
        Some(cell.strip_suffix('"').map_or(comment.into(), |inside| inside.replace("\"\"", "\"")))
    }

    /// The line as one cell: without its comment, padding and outer quotes.
    pub(crate) fn whole(self) -> Cell<'a> {
        let content = &self.text[..self.comment_at];
        self.cell(0, content.trim_end_matches(|c| is_padding(c) || is_quote(c)))
    }

    /// The cells, trimmed and unquoted. Empty ones at the end are padding, and are left out.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell<'a>> {
        let content =
            self.text[..self.comment_at].trim_end_matches(|c| is_padding(c) || is_quote(c));
        let start = content.len() - content.trim_start_matches(is_space).len();
        let mut cuts = Cuts::new(&content[start..]);
        let mut column = self.text[..start].chars().count() as u32;
        std::iter::from_fn(move || {
            let piece = cuts.next()?;
            let cell = self.cell(column, piece);
            column += piece.chars().count() as u32 + 1;
            Some(cell)
        })
    }

    fn cell(self, columns_before: u32, piece: &'a str) -> Cell<'a> {
        let is_wrapping = |c| is_space(c) || is_quote(c);
        let text = piece.trim_start_matches(is_wrapping);
        let skipped = piece[..piece.len() - text.len()].chars().count() as u32;
        let column = columns_before + skipped + 1;
        Cell { text: text.trim_end_matches(is_wrapping), line: self.number, column }
    }
}

/// Cuts a line at its separator, but not inside brackets, and not inside quotes at a tab or comma.
/// A semicolon always cuts, because a spreadsheet set to commas quotes a whole row as one cell.
struct Cuts<'a> {
    rest: Option<&'a str>,
    separator: char,
}

impl<'a> Cuts<'a> {
    fn new(line: &'a str) -> Self {
        let separator = SEPARATORS.into_iter().find(|&each| Self::find(line, each).is_some());
        Self {
            rest: Some(line).filter(|line| !line.is_empty()),
            separator: separator.unwrap_or(';'),
        }
    }

    fn find(text: &str, separator: char) -> Option<usize> {
        let (mut brackets, mut quoted) = (0u32, false);
        text.find(|c| {
            match c {
                '(' => brackets += 1,
                ')' => brackets = brackets.saturating_sub(1),
                '"' => quoted = !quoted,
                _ => {}
            }
            c == separator && (c == ';' || brackets == 0 && !quoted)
        })
    }
}

impl<'a> Iterator for Cuts<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest?;
        let end = Self::find(rest, self.separator);
        self.rest = end.map(|end| &rest[end + 1..]);
        Some(&rest[..end.unwrap_or(rest.len())])
    }
}

/// A piece of a line, and where in the file it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell<'a> {
    pub text: &'a str,
    pub line: u32,
    pub column: u32,
}

impl Cell<'_> {
    pub(crate) fn problem(self, reason: crate::Reason) -> Problem {
        if self.text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
            let reason = reason!("not-utf-8", "this is not UTF-8 text; save the file as UTF-8");
            return Problem::new(self.line, self.column, reason);
        }
        Problem::new(self.line, self.column, reason)
    }

    /// The text, short enough to quote in a message.
    pub(crate) fn excerpt(self) -> String {
        self.text.chars().take(40).flat_map(char::escape_debug).collect()
    }

    /// Reads a board's width or height.
    pub(crate) fn side(self) -> Result<u16, Problem> {
        let side = self.text.parse().ok().filter(|side| (1..=Size::MAX_SIDE).contains(side));
        side.ok_or_else(|| {
            self.problem(reason!(
                "bad-size",
                "a width or height is a whole number from 1 to {most}, not \"{found}\"",
                most = Size::MAX_SIDE,
                found = self.excerpt()
            ))
        })
    }
}

/// White space, and the invisible marks that copying and old editors leave behind.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The text as it is read from a comment or a name, whose last separators count as padding.
pub(crate) fn without_padding(text: &str) -> &str {
    text.trim_start_matches(is_space).trim_end_matches(is_padding)
}

fn is_padding(c: char) -> bool {
    is_space(c) || SEPARATORS.contains(&c)
}

pub(crate) fn is_quote(c: char) -> bool {
    QUOTES.contains(&c) || matches!(c, '\'' | '‘' | '’')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(line: &str) -> Vec<(&str, u32)> {
        Line::new(line, 1).cells().map(|cell| (cell.text, cell.column)).collect()
    }

    #[test]
    fn cells_know_their_columns() {
        assert_eq!(cells(" ż ; T(4,1);;M;; # end"), [("ż", 2), ("T(4,1)", 6), ("", 13), ("M", 14)]);
    }

    #[test]
    fn a_spreadsheet_may_quote_pad_and_change_the_separator() {
        for line in
            ["M;T(4,1)", "M\tT(4,1)\t\t", "M,T(4,1),,", r#""M","T(4,1)","""#, r#""M;T(4,1)","#]
        {
            let texts: Vec<_> = cells(line).into_iter().map(|(text, _)| text).collect();
            assert_eq!(texts, ["M", "T(4,1)"], "{line}");
        }
    }

    #[test]
    fn a_known_key_with_another_meaning_is_an_ordinary_comment() {
        let about = |text: &str| LevelText::decode(text.as_bytes()).unwrap().about();
        assert_eq!(about("# best: played with a friend\n# undo: never\n"), About::default());
        assert_eq!(
            about("# best: so far\n#Best: 31;;\n# UNDO: Free\n"),
            About { best: Some(31), free_undo: true, ..About::default() }
        );
    }

    #[test]
    fn comments_carry_the_title_through_a_spreadsheet() {
        let text = "\"# Title: One; \"\"two\"\"\";;;\r\n#par: 12,,\r\n\"a#b.txt\" # author: no\r\n";
        let text = LevelText::decode(text.as_bytes()).unwrap();
        let expected =
            About { title: Some("One; \"two\"".into()), par: Some(12), ..About::default() };
        assert_eq!(text.about(), expected);
        assert_eq!(
            text.lines().map(|line| line.as_name().whole().text).collect::<Vec<_>>(),
            ["a#b.txt"]
        );
    }
}
