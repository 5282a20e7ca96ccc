//! The comments that credit a level. A download gets them, and a submission loses them.

use crate::ids::ShelfId;
use plansza_engine::LevelText;

const BASED_ON: &str = "based-on:";

/// The file without its author's name, and the level that it says it is a remix of. If it has no
/// title, it gets this one.
pub fn uncredited(text: &LevelText, title: &str) -> (String, Option<ShelfId>) {
    let (mut kept, mut based_on) = (String::new(), None);
    if text.about().title.is_none() {
        kept = format!("# title: {title}\n");
    }
    for line in text.as_str().lines() {
        // The engine knows all the ways in which a spreadsheet writes a comment.
        let alone = line.contains('#').then(|| LevelText::decode(line.as_bytes()).ok()).flatten();
        let comment = alone.filter(|alone| alone.heading().is_none());
        let original = comment.as_ref().and_then(|comment| original_in(comment.as_str()));
        based_on = based_on.or(original);
        if original.is_none() && comment.is_none_or(|comment| comment.about().author.is_none()) {
            kept.extend([line, "\n"]);
        }
    }
    (kept, based_on)
}

fn original_in(comment: &str) -> Option<ShelfId> {
    let comment = comment.to_lowercase();
    let value = comment.split_once(BASED_ON)?.1.trim_start();
    value.split(|c: char| !c.is_ascii_hexdigit() && c != '-').next()?.parse().ok()
}

/// Whatever is made of this file and submitted is a remix of the level.
pub fn credited(file: &[u8], id: ShelfId, author: Option<&str>) -> String {
    let author = author.map(|author| format!("# author: {author}\n")).unwrap_or_default();
    format!("{author}# {BASED_ON} {id}\n{}", String::from_utf8_lossy(file))
}

#[test]
fn credits_are_found_however_the_file_was_saved() {
    let id = ShelfId(uuid::Uuid::from_u128(0xabc));
    let clean = "# title: Cave\n# a note\n2\n1\n!;E # author: not a note\n\"\"\n";
    for saved in [
        credited(clean.as_bytes(), id, Some("Żaneta")),
        format!("\u{feff}#AUTHOR:Ola;;\r\n# Based-On:  {id};;\r\n{}", clean.replace('\n', "\r\n")),
        format!("{clean}\"# author: Ola, 3b\",,\n\"# based-on: {id}\",,"),
    ] {
        let text = LevelText::decode(saved.as_bytes()).unwrap();
        assert_eq!(uncredited(&text, "unused"), (clean.into(), Some(id)), "{saved}");
    }
    let untitled = LevelText::decode(b"1\n1\n!\n").unwrap();
    assert_eq!(uncredited(&untitled, "cave"), ("# title: cave\n1\n1\n!\n".into(), None));
}
