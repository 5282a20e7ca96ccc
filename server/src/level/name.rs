//! The names of levels and packs.

use super::visible::{first_invisible, visible};
use plansza_engine::{Reason, reason};
use std::cmp::Ordering;
use unicode_normalization::UnicodeNormalization;

const MOST_CHARACTERS: usize = 100;

/// A level's name: its file name, with or without `.txt`, in any letter case.
#[derive(Clone, Debug)]
pub struct Name {
    shown: String,
    key: String,
}

impl Name {
    pub fn new(text: &str) -> Result<Self, Reason> {
        let shown = checked(without_txt(text))?;
        Ok(Self { key: shown.to_lowercase(), shown })
    }

    /// The key of the level that this text would name.
    pub fn key_of(text: &str) -> String {
        without_txt(text).trim().nfc().collect::<String>().to_lowercase()
    }

    pub fn as_str(&self) -> &str {
        &self.shown
    }

    /// Equal for all spellings of one name.
    pub fn key(&self) -> &str {
        &self.key
    }
}

/// The order of keys and of packs' names: numbers count by their value, so `2` comes before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    alphanumeric_sort::compare_str(a, b)
}

/// Removes every `.txt` at the end, so that the result still names the same level.
fn without_txt(text: &str) -> &str {
    let mut text = text.trim();
    while let Some((stem, _)) =
        text.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("txt"))
    {
        text = stem.trim_end();
    }
    text
}

/// One author's or one campaign's levels. Its name is kept in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack(String);

impl Pack {
    pub fn new(text: Option<&str>) -> Result<Self, Reason> {
        Ok(Self(checked(text.unwrap_or("default"))?.to_lowercase()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Refuses a level's or pack's name with an invisible character. This is only for names that are
/// about to be stored: release 0.1.0 accepted such names, and its levels and saves must still open.
pub fn check_new_name(text: &str) -> Result<(), Reason> {
    // The name may be far too long, but that is reported where it is read.
    let text: String = without_txt(text).chars().take(4 * MOST_CHARACTERS).collect();
    // Control characters were never accepted, and have an error of their own.
    let Some(found) = first_invisible(&text).filter(|c| !c.is_control()) else { return Ok(()) };
    Err(reason!(
        "name-has-invisible",
        "the name \"{name}\" has the invisible character {character}; type the name again",
        name = visible(&text),
        character = format!("U+{:04X}", u32::from(found))
    ))
}

/// Composes accents, because macOS spells the `ó` of a file name as two characters.
fn checked(text: &str) -> Result<String, Reason> {
    let name: String = text.trim().nfc().collect();
    if name.is_empty() || name.chars().count() > MOST_CHARACTERS || name.contains(char::is_control)
    {
        let most = MOST_CHARACTERS;
        return Err(reason!("bad-name", "a name is 1 to {most} printable characters", most = most));
    }
    if name.contains(['/', '\\']) || name.chars().all(|c| c == '.') {
        return Err(reason!(
            "name-is-path",
            "\"{name}\" looks like a path; give a plain name",
            name = name
        ));
    }
    Ok(name)
}

#[test]
fn spellings_of_one_name_share_a_key() {
    for spelling in
        ["Żółta łąka", "żółta łąka.txt", " ŻÓŁTA ŁĄKA.TXT.txt ", "Z\u{307}o\u{301}łta ła\u{328}ka"]
    {
        assert_eq!(Name::new(spelling).unwrap().key(), "żółta łąka");
        assert_eq!(Name::key_of(spelling), "żółta łąka");
    }
    for path in ["../a", "a/b.txt", "C:\\a.txt", ".."] {
        assert_eq!(Name::new(path).unwrap_err().code, "name-is-path");
    }
}

/// Sorting may panic otherwise.
#[test]
fn the_natural_order_is_a_total_order() {
    let pieces = ["", "0", "1", "2", "-", "a", "ż"];
    let add = |names: Vec<String>, _| {
        names.iter().flat_map(|name| pieces.map(|piece| format!("{name}{piece}"))).collect()
    };
    let names: std::collections::BTreeSet<_> =
        (0..4).fold(vec![String::new()], add).into_iter().collect();
    let mut names = Vec::from_iter(names);
    names.sort_by(|a, b| natural_order(a, b));
    for (place, a) in names.iter().enumerate() {
        for b in &names[place + 1..] {
            assert!(natural_order(a, b).is_lt() && natural_order(b, a).is_gt(), "{a} {b}");
        }
    }
}
