//! Removes invisible characters from text that other people will read.
//!
//! Such characters make a name look empty, make two names look the same, or reverse the text that
//! follows. Some of them are also a part of correct spelling, so those stay where they are needed.

use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{
        BinaryProperty, DefaultIgnorableCodePoint, Emoji, EnumeratedProperty, ExtendedPictographic,
        LineBreak, NoncharacterCodePoint, Script, VariationSelector,
    },
};

const ZERO_WIDTH_SPACE: char = '\u{200b}';
const NON_JOINER: char = '\u{200c}';
const JOINER: char = '\u{200d}';
const GRAPHEME_JOINER: char = '\u{34f}';
const MONGOLIAN_VOWEL_SEPARATOR: char = '\u{180e}';
const KEYCAP: char = '\u{20e3}';
/// The flag of a region, such as Scotland, is this flag, the region's code in tags, and an end tag.
const BLACK_FLAG: char = '\u{1f3f4}';
const END_TAG: char = '\u{e007f}';

/// The text without its invisible characters, on one line, and with no space at either end.
pub fn visible(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.trim().into();
    }
    let kept: String = characters(text).flatten().collect();
    kept.trim_matches(is_blank).into()
}

/// The first character that [`visible`] would remove, apart from ordinary spaces at the ends.
pub fn first_invisible(text: &str) -> Option<char> {
    let text = text.trim();
    let removed = characters(text).zip(text.chars()).find(|(kept, c)| *kept != Some(*c));
    let mut ends = text.chars().take(1).chain(text.chars().next_back());
    removed.map(|(_, c)| c).or_else(|| ends.find(|&c| is_blank(c)))
}

/// For each character: what is shown for it, or nothing if it is removed.
fn characters(text: &str) -> impl Iterator<Item = Option<char>> {
    let mut before = Before { character: ' ', base: ' ', flag_ends_at: 0 };
    text.char_indices().map(move |(at, c)| {
        let after = &text[at + c.len_utf8()..];
        let is_line_break =
            c.is_whitespace() && (c.is_control() || c == '\u{2028}' || c == '\u{2029}');
        let c = if is_line_break { ' ' } else { c };
        if !is_invisible(c) {
            before.base = if is_attached(c) { before.base } else { c };
        } else if at >= before.flag_ends_at && !before.needs(c, after.chars().next().unwrap_or(' '))
        {
            return None;
        }
        if c == BLACK_FLAG {
            before.flag_ends_at = at + c.len_utf8() + region_length(after);
        }
        before.character = c;
        Some(c)
    })
}

/// What has been kept so far.
struct Before {
    character: char,
    /// The last character that is not a mark on another.
    base: char,
    /// In bytes of the text.
    flag_ends_at: usize,
}

impl Before {
    /// Whether the invisible character `c` changes how its neighbours are drawn.
    fn needs(&self, c: char, next: char) -> bool {
        let Self { character: previous, base, .. } = *self;
        let is_repeated = is_invisible(previous) && !has::<VariationSelector>(previous);
        match c {
            _ if is_repeated => false,
            JOINER if has::<ExtendedPictographic>(next) => has::<ExtendedPictographic>(base),
            JOINER | NON_JOINER => is_shaped(base) || is_shaped(next),
            GRAPHEME_JOINER | MONGOLIAN_VOWEL_SEPARATOR => is_shaped(base),
            // Thai, Khmer and some others have no visible space between words.
            ZERO_WIDTH_SPACE => {
                [previous, next].map(property::<LineBreak>) == [LineBreak::ComplexContext; 2]
            }
            _ if !has::<VariationSelector>(c) || is_invisible(previous) => false,
            '\u{fe0e}' | '\u{fe0f}' => {
                has::<Emoji>(previous) && (!previous.is_ascii() || next == KEYCAP)
            }
            _ => is_shaped(base) || property::<Script>(base) == Script::Han,
        }
    }
}

/// The length in bytes of a region's code and its end tag, or 0 if the text starts with none.
fn region_length(text: &str) -> usize {
    let is_letter = |c: &char| matches!(c, '\u{e0030}'..='\u{e0039}' | '\u{e0061}'..='\u{e007a}');
    let letters = text.chars().take(8).take_while(is_letter).count();
    let is_code = (3..=7).contains(&letters) && text.chars().nth(letters) == Some(END_TAG);
    if is_code { (letters + 1) * END_TAG.len_utf8() } else { 0 }
}

fn is_invisible(c: char) -> bool {
    // Unicode leaves the three annotation marks out of the property, but fonts don't draw them.
    c.is_control()
        || has::<DefaultIgnorableCodePoint>(c)
        || has::<NoncharacterCodePoint>(c)
        || matches!(c, '\u{fff9}'..='\u{fffb}')
}

/// Spaces, the empty Braille cell and the empty note head.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{2800}' | '\u{1d159}')
}

/// Combining marks and skin tones.
fn is_attached(c: char) -> bool {
    property::<Script>(c) == Script::Inherited || property::<LineBreak>(c) == LineBreak::EModifier
}

/// Whether the character's script may use joiners. It lists those that don't, so that no rare
/// script loses them.
fn is_shaped(c: char) -> bool {
    use Script as S;
    let alphabets = [S::Latin, S::Greek, S::Cyrillic];
    let east_asian = [S::Han, S::Hiragana, S::Katakana, S::Hangul];
    let none = [S::Common, S::Inherited, S::Unknown, S::Braille];
    let script = property::<Script>(c);
    !(alphabets.contains(&script) || east_asian.contains(&script) || none.contains(&script))
}

fn has<P: BinaryProperty>(c: char) -> bool {
    CodePointSetData::new::<P>().contains(c)
}

fn property<P: EnumeratedProperty>(c: char) -> P {
    CodePointMapData::<P>::new().get(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn real_writing_is_kept_as_it_is() {
        for text in [
            "Żółta łąka",
            "Z\u{307}o\u{301}łta  ła\u{328}ka",
            "Nguye\u{302}\u{303}n",
            "علی\u{200c}رضا",
            "ه\u{200d}.ش",
            "יְרוּשָׁלַ\u{34f}ִם",
            "क्\u{200d}ष क्\u{200c}ष",
            "র\u{200d}্যাব",
            "ශ්\u{200d}රී",
            "അവന്\u{200d}",
            "ᠬᠠᠷ\u{180e}ᠠ ᠭ\u{180b}ᠠ",
            "ភាសា\u{200b}ខ្មែរ",
            "葛\u{e0100}城\u{3000}太郎",
            "\u{600}١٢",
            "❤\u{fe0f} 1\u{fe0f}\u{20e3} 🇵🇱",
            "👩🏽\u{200d}💻 👨\u{200d}👩\u{200d}👧 🏳\u{fe0f}\u{200d}🌈 🏃\u{200d}♀\u{fe0f}",
            "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
        ] {
            assert_eq!((visible(text).as_str(), first_invisible(text)), (text, None));
        }
    }

    #[test]
    fn no_invisible_character_stays_alone_or_in_a_latin_name() {
        let ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>().iter_ranges();
        let others = ['\0', '\u{1b}', '\u{9b}', '\u{fff9}', '\u{fdd0}', '\u{ffff}'];
        for c in ignorable.flatten().filter_map(char::from_u32).chain(others) {
            assert_eq!(visible(&format!("{c} {c}{c}")), "", "{c:?}");
            let name = format!("{c}O{c}la 1{c}ż{c}");
            assert_eq!((visible(&name).as_str(), first_invisible(&name)), ("Ola 1ż", Some(c)));
        }
    }

    #[test]
    fn a_script_keeps_only_what_it_needs() {
        for (text, shown) in [
            ("علی\u{200c}\u{200c}\u{200c}رضا\u{202e}", "علی\u{200c}رضا"),
            ("\u{2067}שלום\u{200f}", "שלום"),
            ("😀\u{200d}a😀\u{fe0f}\u{fe0f}\u{e0101}", "😀a😀\u{fe0f}"),
            ("🏴\u{e0068}\u{e0069}", "🏴"),
            ("\u{2800}\u{3164}\u{a0}", ""),
            ("one\u{2028}two\tthree", "one two three"),
        ] {
            assert_eq!(visible(text), shown);
            assert!(first_invisible(text).is_some(), "{text:?}");
        }
    }
}
