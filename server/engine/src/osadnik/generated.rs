//! Generates the client's types and recipe book, and `docs/osadnik-recipes.md`.

use super::{
    achievements::{AimId, Goal},
    action::{Move, Verb},
    edges::Between,
    event::Event,
    item::{ItemId, ItemState, MAX_ITEMS},
    measure::{Mass, Quality},
    names::{Dir, Effect, Kind, Skill, Terrain},
    offers::Offer,
    planner::{Choice, Plan, PlanEdge, PlanStep, Task},
    rulebook::{Amount, Feat, FireUse, Form, RULEBOOK, Recipe, Spec},
    view::{Edge, Fire, Lasting, Lying, Proficiency, Scene, UnattendedLoad, You},
    year::{self, Milestone, Restores, numbers},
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
        Offer, You, Proficiency, Lasting, Scene, Lying, UnattendedLoad, Edge, Fire, Goal,
        Event, Spec, Form, Recipe, FireUse,
        Task, Plan, PlanStep, PlanEdge, Choice,
    ];
    let import = "\nimport type { PlayerId, Pos, Reason } from \"./engine\";\n";
    let mut types = types.replacen('\n', import, 1);
    types += &year::typescript();
    types += &union("A recipe of the book.", "RecipeId", RULEBOOK.recipes.iter().map(|it| &*it.id));
    types += &union("A move that is not a recipe.", "Deed", Verb::BUILT_IN.iter().map(|it| it.0));
    types += "\n/** What a move does. */\nexport type Verb = Deed | RecipeId;\n";
    types += &union("An entry of the journal.", "AimId", AimId::all().map(AimId::name));
    expect_file!["../../../../client-web/src/generated/osadnik.ts"].assert_eq(&types);
}

#[test]
fn generated_book_is_fresh() {
    let items = Kind::VARIANTS.iter().map(|kind| format!("\"{kind}\": {}", json!(kind.spec())));
    let recipes = RULEBOOK.recipes.iter().map(|recipe| json!(recipe).to_string());
    let terrain =
        Terrain::VARIANTS.iter().map(|it| format!("{}: \"{it}\"", char::from(it.symbol())));
    let aims = AimId::all().map(|aim| {
        let verbs = if let Feat::Do(verbs) = aim.feat() { verbs.as_slice() } else { &[] };
        format!("{}: {}", json!(aim), json!(verbs))
    });
    let year = [
        format!("day_turns: {}", numbers().calendar.day_turns),
        format!("season_days: {}", numbers().calendar.season_days),
        format!("dusk_turns: {}", numbers().calendar.dusk_turns),
        format!("smallest_house: {}", numbers().smallest_house),
        format!("largest_enclosure: {}", super::edges::LARGEST_ENCLOSURE),
        format!("fire_scares: {}", numbers().animals.fire_scares),
        format!("low: {}", numbers().body.low.points()),
    ];
    let (object, list) = (['{', '}'], ['[', ']']);
    let book = [
        "// Generated from the rulebook: UPDATE_EXPECT=1 cargo test generated\n".into(),
        "import type { AimId, Kind, Recipe, Spec, Terrain, Verb } from \"./osadnik\";\n".into(),
        format!("\n/** The most items in one world. */\nexport const MAX_ITEMS = {MAX_ITEMS};\n"),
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
            "ACHIEVEMENTS: Record<AimId, Verb[]>",
            object,
            aims.collect(),
        ),
        constant(
            "The journal in the order of a year.",
            "YEAR_AIMS: AimId[]",
            list,
            AimId::in_year_order().map(|aim| json!(aim).to_string()).collect(),
        ),
        constant(
            "The entries that only a year has. Any level may name `enclosure` as a goal.",
            "YEAR_ONLY_AIMS: AimId[]",
            list,
            AimId::all().filter(|aim| aim.is_of_year()).map(|aim| json!(aim).to_string()).collect(),
        ),
        constant(
            "The terrain that only a year has.",
            "YEAR_TERRAIN: Terrain[]",
            list,
            numbers().terrain.iter().map(|terrain| json!(terrain).to_string()).collect(),
        ),
        constant("The numbers of a year that a screen shows.", "YEAR", object, year.into()),
    ];
    expect_file!["../../../../client-web/src/generated/osadnik-book.ts"].assert_eq(&book.concat());
}

fn markdown_table(title: &str, lead: &str, columns: &str, rows: Vec<Vec<String>>) -> String {
    let rule = "|---".repeat(columns.split('|').count());
    let rows: String = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    format!("\n## {title}\n\n{lead}\n\n| {columns} |\n{rule}|\n{rows}")
}

fn listed<T: ToString>(things: impl IntoIterator<Item = T>) -> String {
    things.into_iter().map(|thing| thing.to_string()).collect::<Vec<_>>().join(", ")
}

fn amounts(amounts: &[Amount]) -> String {
    listed(amounts.iter().map(|&amount @ Amount { kg, kind }| match kind.is_divisible() {
        true => format!("{kg} kg {kind}"),
        false => format!("{} {kind}", amount.count()),
    }))
}

fn item_row(&kind: &Kind) -> Vec<String> {
    let spec = kind.spec();
    let notes = [
        (spec.form == Form::Piece).then(|| "divisible".into()),
        (spec.form == Form::Heap).then(|| "divisible heap".into()),
        spec.capacity.map(|kg| format!("holds {kg} kg")),
        spec.serves_as.map(|tool| format!("serves as {tool}")),
        spec.fuel.map(|turns| format!("burns {turns} turns a kg")),
        spec.mended_with.map(|patch| format!("mended with {patch}")),
        spec.food.then(|| "food".into()),
        spec.harm.map(|harm| format!("harm {harm}")),
    ];
    vec![
        format!("`{kind}`"),
        listed(spec.code.iter().map(|code| format!("`{code}`"))),
        spec.mass.to_string(),
        f64::from(spec.decay).to_string(),
        listed(Some(f64::from(spec.wear)).filter(|&wear| wear > 0.0)),
        listed(notes.into_iter().flatten()),
    ]
}

fn recipe_row(recipe: &Recipe) -> Vec<String> {
    let fire = |role, text: &str| (recipe.fire == Some(role)).then(|| text.to_owned());
    let needs = [
        recipe.tool.map(|tool| tool.to_string()),
        recipe.station.map(|station| station.to_string()),
        fire(FireUse::Needs, "a fire"),
        (recipe.level > 0).then(|| format!("level {}", recipe.level)),
        recipe.not_in_winter.then(|| "not in winter".into()),
    ];
    let results = [
        Some(amounts(&recipe.gives)).filter(|gives| !gives.is_empty()),
        recipe.leaves.map(|terrain| format!("the cell becomes {terrain}")),
        recipe.grants.map(|effect| effect.to_string()),
        recipe.restores.map(|Restores { health, food, warmth }| {
            let gains = [(food, "food"), (warmth, "warmth"), (health, "health")];
            let gains = gains.into_iter().filter(|(gain, _)| gain.points() > 0);
            listed(gains.map(|(gain, meter)| format!("{meter} +{}", gain.points())))
        }),
        recipe.ripens.map(|cells| format!("crops up to {cells} cells away ripen")),
        fire(FireUse::Lights, "a fire"),
        fire(FireUse::Douses, "no more fire"),
    ];
    vec![
        format!("`{}`", recipe.id),
        listed(recipe.skill),
        listed(needs.into_iter().flatten()),
        listed(&recipe.on),
        amounts(&recipe.uses) + if recipe.from_ground { " on the ground" } else { "" },
        listed(results.into_iter().flatten()),
        listed(
            recipe
                .spoils
                .iter()
                .map(|it| if it.is_empty() { "nothing".into() } else { amounts(it) }),
        ),
    ]
}

fn aim_row(aim: AimId) -> Vec<String> {
    let feat = match aim.feat() {
        Feat::Do(verbs) => listed(verbs.iter().map(|verb| format!("`{}`", verb.name()))),
        Feat::Carry(kind) => format!("carrying any {kind}"),
        Feat::Level(level) => format!("level {level} of any skill"),
        Feat::House => "placing the segment that closes a house".into(),
        Feat::Enclosure => "placing the segment that closes an enclosure".into(),
        Feat::Live(Milestone::Dawn) => "being on his feet at dawn".into(),
        Feat::Live(Milestone::Spring) => "being on his feet when spring comes".into(),
        Feat::Live(Milestone::Store) => "getting food into a chest in a house".into(),
    };
    vec![format!("`{}`", aim.name()), feat]
}

#[test]
fn generated_manual_is_fresh() {
    const ITEM_COLUMNS: &str = "kind | code | kg | decay | wear | notes";
    const RECIPE_COLUMNS: &str = "id | skill | needs | on | uses | gives | a failure leaves";
    let items =
        |year| Kind::VARIANTS.iter().filter(|it| it.spec().year == year).map(item_row).collect();
    let recipes =
        |year| RULEBOOK.recipes.iter().filter(|it| it.year == year).map(recipe_row).collect();
    let aims = |year| AimId::all().filter(|it| it.is_of_year() == year).map(aim_row).collect();
    let page = [
        "# Osadnik's items and recipes\n\nThe rules are in [Osadnik](osadnik.md). This page is written \
         from the rulebook by\n`UPDATE_EXPECT=1 cargo test generated`.\n"
            .into(),
        markdown_table(
            "Items",
            "Decay is the quality lost every 100 turns, and wear the quality lost by each use. A level \
             file may\ngive another mass to a divisible item, and another capacity to a container.",
            ITEM_COLUMNS,
            items(false),
        ),
        markdown_table(
            "Recipes",
            "A recipe with no skill never fails. A failure keeps the materials, unless the last column \
             says\nwhat it makes of them.",
            RECIPE_COLUMNS,
            recipes(false),
        ),
        markdown_table(
            "Journal",
            "In the order in which they are suggested. As a goal, an entry that is earned by moves may \
             have a count.",
            "entry | earned by",
            aims(false),
        ),
        markdown_table(
            "Items of a year",
            "Only [a year in the wild](year.md) has these. Boars eat *food*, and a chest in a house slows \
             its decay.\n*Harm* is the health that a hit takes from an animal.",
            ITEM_COLUMNS,
            items(true),
        ),
        markdown_table(
            "Recipes of a year",
            "A meal or a remedy gives the points shown at quality 100, and half of them near 0.",
            RECIPE_COLUMNS,
            recipes(true),
        ),
        markdown_table(
            "Journal of a year",
            "Any level may name `enclosure` as a goal, and then has that entry.",
            "entry | earned by",
            aims(true),
        ),
    ];
    expect_file!["../../../../docs/osadnik-recipes.md"].assert_eq(&page.concat());
}
