//! The rulebook: `rulebook.toml` and `year/rulebook.toml`, with their names resolved to types, and
//! checked.

use super::{
    action::Verb,
    measure::{Mass, Quality},
    names::{Effect, Kind, Skill, Terrain},
    year::{Milestone, Numbers, Restores},
};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};
use strum::{EnumCount, VariantArray};
use ts_rs::TS;

pub(super) static RULEBOOK: LazyLock<Rulebook> = LazyLock::new(|| {
    Rulebook::load(include_str!("rulebook.toml"), include_str!("year/rulebook.toml"))
        .unwrap_or_else(|fault| panic!("rulebook.toml: {fault}"))
});

pub(super) struct Rulebook {
    pub work: Work,
    pub effects: BTreeMap<Effect, Potency>,
    pub growth: BTreeMap<Terrain, Growth>,
    /// In the order of [`Kind`].
    items: Vec<Spec>,
    pub recipes: Vec<Recipe>,
    pub aims: Vec<Aim>,
    pub year: Numbers,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Work {
    pub fails_at_best: u64,
    pub fails_at_worst: u64,
    pub bare_hands: Quality,
    pub spared_by_level: u64,
    pub practice: Practice,
    /// The practice that each level of a skill takes.
    pub levels: Vec<u32>,
    pub product: Shares,
    pub rubble: Mass,
    pub repair: Repair,
    pub fire: Burning,
}

#[derive(Deserialize)]
pub(super) struct Practice {
    pub success: u32,
    pub failure: u32,
}

#[derive(Deserialize)]
pub(super) struct Shares {
    pub material: u64,
    pub tool: u64,
    pub skill: u64,
}

#[derive(Deserialize)]
pub(super) struct Repair {
    pub below: Quality,
    pub adds: Quality,
}

#[derive(Deserialize)]
pub(super) struct Burning {
    pub lit_for: u32,
    pub longest: u32,
    pub armful: Mass,
}

#[derive(Deserialize)]
pub(super) struct Potency {
    pub turns: u32,
    pub power: u32,
}

#[derive(Deserialize)]
pub(super) struct Growth {
    pub turns: u32,
    pub into: Terrain,
}

/// What all items of a kind have in common.
#[derive(Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct Spec {
    /// Its name in a level file.
    pub code: Option<String>,
    /// For a divisible item this is only the default mass.
    pub mass: Mass,
    #[serde(default)]
    pub form: Form,
    /// The usual capacity of a container.
    pub capacity: Option<Mass>,
    /// Lost every 100 turns.
    pub decay: Quality,
    /// Lost by each use.
    #[serde(default)]
    pub wear: Quality,
    /// How much better it is than a common tool, in percent.
    #[serde(default)]
    pub grade: u8,
    /// Turns of fire for each kilogram.
    pub fuel: Option<u32>,
    pub serves_as: Option<Kind>,
    pub mended_with: Option<Kind>,
    /// Only a year in the wild has it.
    #[serde(default, skip_serializing_if = "is_false")]
    #[ts(as = "Option<bool>", optional)]
    pub year: bool,
    /// Boars eat it, and a chest in a house slows its decay.
    #[serde(default, skip_serializing_if = "is_false")]
    #[ts(as = "Option<bool>", optional)]
    pub food: bool,
    /// The health that a hit with it takes from an animal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub harm: Option<u8>,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

/// Pieces and heaps are divisible, and heaps of one kind merge.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Form {
    #[default]
    Whole,
    Piece,
    Heap,
}

impl Kind {
    pub(super) fn spec(self) -> &'static Spec {
        &RULEBOOK.items[self as usize]
    }

    pub(super) fn is_divisible(self) -> bool {
        self.spec().form != Form::Whole
    }

    pub(super) fn serves_as(self, tool: Self) -> bool {
        self == tool || self.spec().serves_as == Some(tool)
    }
}

/// One way of turning things into others.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct Recipe {
    #[ts(type = "RecipeId")]
    pub id: String,
    /// A recipe with no skill never fails.
    pub skill: Option<Skill>,
    #[serde(default)]
    pub level: u8,
    /// Must be carried.
    pub tool: Option<Kind>,
    /// Must be at hand.
    pub station: Option<Kind>,
    pub fire: Option<FireUse>,
    /// Where it can be done; if empty, anywhere.
    #[serde(default)]
    pub on: Vec<Terrain>,
    pub leaves: Option<Terrain>,
    /// Only what lies on the ground counts.
    #[serde(default)]
    pub from_ground: bool,
    #[serde(default)]
    pub uses: Vec<Amount>,
    #[serde(default)]
    pub gives: Vec<Amount>,
    /// What a failure turns the materials into. If there is no list, a failure keeps them.
    pub spoils: Option<Vec<Amount>>,
    pub grants: Option<Effect>,
    /// Only a year in the wild has it.
    #[serde(default, skip_serializing_if = "is_false")]
    #[ts(as = "Option<bool>", optional)]
    pub year: bool,
    /// It is refused in the winter of a year.
    #[serde(default, skip_serializing_if = "is_false")]
    #[ts(as = "Option<bool>", optional)]
    pub not_in_winter: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub restores: Option<Restores>,
    /// It ripens the crops that are at most this many cells away.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub ripens: Option<u16>,
}

/// What a recipe has to do with a fire on the settler's cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub(super) enum FireUse {
    Needs,
    Lights,
    Douses,
}

/// An amount of one kind of item. It is in kg even for items that can't be divided.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Amount {
    pub(super) kg: Mass,
    pub(super) kind: Kind,
}

impl Amount {
    pub(super) fn one(kind: Kind) -> Self {
        Self { kg: kind.spec().mass, kind }
    }

    /// The number of separate items in this amount.
    pub(super) fn count(self) -> u64 {
        if self.kind.is_divisible() { 1 } else { self.kg.0.div_ceil(self.kind.spec().mass.0) }
    }
}

/// A recipe's index in the rulebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RecipeId(pub(super) usize);

impl RecipeId {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..RULEBOOK.recipes.len()).map(Self)
    }

    pub(super) fn recipe(self) -> &'static Recipe {
        &RULEBOOK.recipes[self.0]
    }
}

/// An achievement, which players see as an entry of their journal.
pub(super) struct Aim {
    pub id: String,
    pub feat: Feat,
    /// Only a year in the wild has it, or a level that names it as a goal.
    pub year: bool,
}

pub(super) enum Feat {
    /// Succeeding at any of these.
    Do(Vec<Verb>),
    Carry(Kind),
    /// Reaching this level of any skill.
    Level(u8),
    /// Closing a house with a gate.
    House,
    /// Closing cells in with segments of any kind.
    Enclosure,
    Live(Milestone),
}

/// The rulebook as the file has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    work: Work,
    effects: BTreeMap<Effect, Potency>,
    growth: BTreeMap<Terrain, Growth>,
    items: BTreeMap<Kind, Spec>,
    recipes: Vec<Recipe>,
    journal: Achievements,
}

/// What a year in the wild adds to it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenYear {
    year: Numbers,
    growth: BTreeMap<Terrain, Growth>,
    items: BTreeMap<Kind, Spec>,
    recipes: Vec<Recipe>,
    journal: Achievements,
}

impl WrittenYear {
    fn add_to(self, book: &mut Written) -> Numbers {
        let Self { year, growth, items, recipes, journal } = self;
        book.growth.extend(growth);
        book.items.extend(items.into_iter().map(|(kind, it)| (kind, Spec { year: true, ..it })));
        book.recipes.extend(recipes.into_iter().map(|it| Recipe { year: true, ..it }));
        book.journal
            .aims
            .extend(journal.aims.into_iter().map(|it| WrittenAim { year: true, ..it }));
        year
    }
}

#[derive(Deserialize)]
struct Achievements {
    aims: Vec<WrittenAim>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenAim {
    id: String,
    r#do: Option<Vec<String>>,
    carry: Option<Kind>,
    level: Option<u8>,
    #[serde(default)]
    house: bool,
    #[serde(default)]
    enclosure: bool,
    live: Option<Milestone>,
    #[serde(skip)]
    year: bool,
}

impl Rulebook {
    fn load(text: &str, year_text: &str) -> Result<Self, String> {
        let mut book: Written = toml::from_str(text).map_err(|error| error.to_string())?;
        let year: WrittenYear = toml::from_str(year_text).map_err(|error| error.to_string())?;
        let year = year.add_to(&mut book);
        let Written { work, effects, growth, items, mut recipes, journal } = book;
        if let Some(kind) = Kind::VARIANTS.iter().find(|kind| !items.contains_key(kind)) {
            return Err(format!("{kind} is missing"));
        }
        if effects.len() != Effect::COUNT {
            return Err("an effect is missing".into());
        }
        if let Some((kind, _)) = items.iter().find(|(_, spec)| !spec.is_sound()) {
            return Err(format!("{kind} must have a mass and must decay"));
        }
        let codes = items.values().filter_map(|spec| spec.code.as_ref());
        distinct(codes.map(|code| code.to_lowercase()))?;
        let verbs = Verb::BUILT_IN.iter().map(|(name, _)| name.to_string());
        distinct(verbs.chain(recipes.iter().map(|recipe| recipe.id.clone())))?;
        distinct(journal.aims.iter().map(|aim| aim.id.clone()))?;
        year.check(|kind| {
            Some(&items[&kind]).filter(|it| it.form == Form::Whole).map(|it| it.mass)
        })?;
        let is_unknown = |name: &&String| journal.aims.iter().all(|aim| aim.id != **name);
        if let Some(name) = year.journal.iter().find(is_unknown) {
            return Err(format!("the journal has no {name}"));
        }

        for recipe in &mut recipes {
            recipe.weigh(&items).map_err(|fault| format!("{} {fault}", recipe.id))?;
        }
        let aims = journal.aims.into_iter().map(|aim| aim.resolve(&recipes));
        let aims = aims.collect::<Result<_, _>>()?;
        let items = items.into_values().collect();
        Ok(Self { work, effects, growth, items, recipes, aims, year })
    }
}

fn distinct(mut names: impl Iterator<Item = String>) -> Result<(), String> {
    let mut listed = BTreeSet::new();
    let twice = names.find(|name| !listed.insert(name.clone()));
    twice.map_or(Ok(()), |name| Err(format!("{name} is there twice")))
}

impl Spec {
    fn is_sound(&self) -> bool {
        self.mass.is_valid() && self.decay.is_valid()
    }
}

impl Recipe {
    /// Turns counts into masses, and checks that only recipes on terrain create matter.
    fn weigh(&mut self, items: &BTreeMap<Kind, Spec>) -> Result<(), &'static str> {
        let spoils = self.spoils.iter_mut().flatten();
        for amount in self.uses.iter_mut().chain(&mut self.gives).chain(spoils) {
            let spec = &items[&amount.kind];
            if spec.form == Form::Whole {
                if !amount.kg.0.is_multiple_of(Mass::KG) {
                    return Err("divides a whole item");
                }
                amount.kg = Mass(amount.kg.0 / Mass::KG * spec.mass.0);
            }
        }
        let total = |amounts: &[Amount]| amounts.iter().map(|amount| amount.kg).sum::<Mass>();
        let most = total(&self.gives).max(self.spoils.as_deref().map_or(Mass::ZERO, total));
        let from_terrain = self.uses.is_empty() && !self.on.is_empty();
        if most > total(&self.uses) && !from_terrain {
            return Err("gives more matter than it uses");
        }
        Ok(())
    }
}

impl WrittenAim {
    fn resolve(self, recipes: &[Recipe]) -> Result<Aim, String> {
        let verb = |name: &String| Verb::among(recipes, name).ok_or(format!("no move is {name}"));
        let verbs = self.r#do.map(|names| names.iter().map(verb).collect::<Result<_, _>>());
        let feats = [
            verbs.transpose()?.map(Feat::Do),
            self.carry.map(Feat::Carry),
            self.level.map(Feat::Level),
            self.house.then_some(Feat::House),
            self.enclosure.then_some(Feat::Enclosure),
            self.live.map(Feat::Live),
        ];
        let mut feats = feats.into_iter().flatten();
        match (feats.next(), feats.next()) {
            (Some(feat), None) => Ok(Aim { id: self.id, feat, year: self.year }),
            _ => Err(format!("the aim {} needs exactly one feat", self.id)),
        }
    }
}

#[test]
fn a_mistake_in_the_rulebook_is_named_on_load() {
    for (right, wrong, fault) in [
        (r#"[[48, "log"]]"#, r#"[[48, "lug"]]"#, "unknown variant `lug`"),
        (r#"[[12, "beam"]]"#, r#"[[13, "beam"]]"#, "hew gives more matter than it uses"),
        (r#"[[5, "plank"]]"#, r#"[[5.5, "plank"]]"#, "make-fence divides a whole item"),
        (r#"code = "Ki""#, r#"code = "SK""#, "sk is there twice"),
        (r#"do = ["hew"]"#, r#"do = ["hue"]"#, "no move is hue"),
        ("mass = 48, form = \"piece\", decay = 0.6", "mass = 48, decay = 0", "log must"),
        (r#""axe", "berries""#, r#""axe", "berry""#, "the journal has no berry"),
        ("[60, 40, 70, 100]", "[60, 40, 70, 190]", "a night does not fit its day"),
        ("pace = 2", "pace = 0", "an animal takes no time"),
    ] {
        let files = [include_str!("rulebook.toml"), include_str!("year/rulebook.toml")];
        let [text, year] = files.map(|text| text.replace(right, wrong));
        let found = Rulebook::load(&text, &year).err().unwrap_or_default();
        assert!(found.contains(fault), "{wrong}: {found}");
    }
}
