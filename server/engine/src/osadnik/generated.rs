//! The client's types and its recipe book, written from the Rust types and the data table.

use super::{
    action::{Move, Verb},
    edges::Between,
    event::Event,
    item::{ItemId, ItemState},
    journal::{AimId, Goal},
    measure::{Mass, Quality},
    names::{Dir, Effect, Kind, Skill, Terrain},
    offers::Offer,
    table::{Amount, Feat, FireUse, Form, Recipe, Spec, TABLE},
    view::{Edge, Fire, Lasting, Lying, Proficiency, Scene, You},
};
use crate::typescript;
use expect_test::expect_file;
use serde_json::json;
use strum::VariantArray;

fn union<'a>(comment: &str, name: &str, members: impl Iterator<Item = &'a str>) -> String {
    let members: Vec<_> = members.map(|member| format!("{member:?}")).collect();
    format!("\n/** {comment} */\nexport type {name} = {};\n", members.join(" | "))
}

fn constant(comment: &str, declaration: &str, brackets: [char; 2], rows: Vec<String>) -> String {
    let [open, close] = brackets;
    let rows: String = rows.iter().map(|row| format!("  {row},\n")).collect();
    format!("\n/** {comment} */\nexport const {declaration} = {open}\n{rows}{close};\n")
}

#[test]
fn generated_types_are_fresh() {
    #[rustfmt::skip]
    let types = typescript![
        Mass, Quality, Kind, Terrain, Skill, Effect, Dir, ItemId, ItemState, Amount, Between, Move,
        Offer, You, Proficiency, Lasting, Scene, Lying, Edge, Fire, Goal, Event,
        Spec, Form, Recipe, FireUse,
    ];
    let import = "\nimport type { PlayerId, Pos, Reason } from \"./engine\";\n";
    let mut types = types.replacen('\n', import, 1);
    types += &union("A recipe of the book.", "RecipeId", TABLE.recipes.iter().map(|it| &*it.id));
    types += &union("A move that is no recipe.", "Deed", Verb::BUILT_IN.iter().map(|it| it.0));
    types += "\n/** What a move does. */\nexport type Verb = Deed | RecipeId;\n";
    types += &union("An entry of the journal.", "AimId", AimId::all().map(AimId::name));
    expect_file!["../../../../client-web/src/generated/osadnik.ts"].assert_eq(&types);
}

#[test]
fn generated_book_is_fresh() {
    let items = Kind::VARIANTS.iter().map(|kind| format!("\"{kind}\": {}", json!(kind.spec())));
    let recipes = TABLE.recipes.iter().map(|recipe| json!(recipe).to_string());
    let terrain =
        Terrain::VARIANTS.iter().map(|it| format!("{}: \"{it}\"", char::from(it.symbol())));
    let aims = AimId::all().map(|aim| {
        let verbs = if let Feat::Do(verbs) = aim.feat() { verbs.as_slice() } else { &[] };
        format!("{}: {}", json!(aim), json!(verbs))
    });
    let (object, list) = (['{', '}'], ['[', ']']);
    let book = [
        "// Generated from the data table: UPDATE_EXPECT=1 cargo test generated\n".into(),
        "import type { AimId, Kind, Recipe, Spec, Terrain, Verb } from \"./osadnik\";\n".into(),
        constant("Every kind of item.", "ITEMS: Record<Kind, Spec>", object, items.collect()),
        constant("Every recipe.", "RECIPES: Recipe[]", list, recipes.collect()),
        constant(
            "Terrain by its symbol.",
            "TERRAIN: Record<string, Terrain>",
            object,
            terrain.collect(),
        ),
        constant(
            "The journal in its order, with the moves that earn each entry.",
            "JOURNAL: Record<AimId, Verb[]>",
            object,
            aims.collect(),
        ),
    ];
    expect_file!["../../../../client-web/src/generated/osadnik-book.ts"].assert_eq(&book.concat());
}
