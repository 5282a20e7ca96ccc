//! The names of levels and packs.

use plansza_engine::{Reason, reason};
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
