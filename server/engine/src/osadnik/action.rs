//! Moves, and the ids by which offers and scripts name them.

use super::{
    item::ItemId,
    measure::{Mass, decimal},
    names::{Dir, Kind},
    rulebook::{RULEBOOK, Recipe, RecipeId},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use ts_rs::TS;

/// What a player does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Move {
    #[serde(rename = "do")]
    #[ts(type = "Verb")]
    pub(super) verb: Verb,
    /// What it is done to. A recipe takes it as the tool or material to prefer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) item: Option<ItemId>,
    /// The container of a `put`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) into: Option<ItemId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) dir: Option<Dir>,
    /// How much of a divisible item to take, drop, put or feed; if absent, all of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) kg: Option<Mass>,
    /// How long to wait; if absent, one turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) turns: Option<u32>,
}

impl Move {
    pub(super) const fn new(verb: Verb) -> Self {
        Self { verb, item: None, into: None, dir: None, kg: None, turns: None }
    }

    pub(super) fn towards(verb: Verb, dir: Dir) -> Self {
        Self { dir: Some(dir), ..Self::new(verb) }
    }

    pub(super) fn with(verb: Verb, item: ItemId) -> Self {
        Self { item: Some(item), ..Self::new(verb) }
    }

    pub(super) fn wait(turns: u32) -> Self {
        Self { turns: Some(turns), ..Self::new(Verb::Wait) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verb {
    Go,
    Wait,
    Take,
    Drop,
    Put,
    Pour,
    FillWater,
    FillSand,
    Place(Kind),
    Demolish,
    Repair,
    Feed,
    Sleep,
    Strike,
    Revive,
    Craft(RecipeId),
}

impl Verb {
    /// The verbs that are not recipes.
    pub(super) const BUILT_IN: [(&str, Self); 17] = [
        ("go", Self::Go),
        ("wait", Self::Wait),
        ("take", Self::Take),
        ("drop", Self::Drop),
        ("put", Self::Put),
        ("pour", Self::Pour),
        ("fill-water", Self::FillWater),
        ("fill-sand", Self::FillSand),
        ("place-wall", Self::Place(Kind::Wall)),
        ("place-fence", Self::Place(Kind::Fence)),
        ("place-gate", Self::Place(Kind::Gate)),
        ("demolish", Self::Demolish),
        ("repair", Self::Repair),
        ("feed", Self::Feed),
        ("sleep", Self::Sleep),
        ("strike", Self::Strike),
        ("revive", Self::Revive),
    ];

    pub(super) fn among(recipes: &[Recipe], name: &str) -> Option<Self> {
        let built_in = Self::BUILT_IN.iter().find(|(each, _)| *each == name);
        built_in.map(|&(_, verb)| verb).or_else(|| {
            let place = recipes.iter().position(|recipe| recipe.id == name)?;
            Some(Self::Craft(RecipeId(place)))
        })
    }

    fn named(name: &str) -> Option<Self> {
        Self::among(&RULEBOOK.recipes, name)
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Craft(id) => &id.recipe().id,
            _ => Self::BUILT_IN.iter().find(|(_, verb)| *verb == self).map_or("", |(name, _)| name),
        }
    }

    pub(super) fn takes_amount(self) -> bool {
        matches!(self, Self::Take | Self::Drop | Self::Put | Self::Feed)
    }

    fn takes_dir(self) -> bool {
        matches!(self, Self::Go | Self::Place(_) | Self::Demolish | Self::Repair)
    }
}

impl Serialize for Verb {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Verb {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::named(&name).ok_or_else(|| D::Error::custom("`do` names no move of Osadnik"))
    }
}

/// One word of a script.
pub(super) enum Word<'a> {
    Wait(u32),
    Offer { id: &'a str, kg: Option<Mass> },
}

impl<'a> Word<'a> {
    /// `None` if no offer could ever have this id.
    pub(super) fn read(word: &'a str) -> Option<Self> {
        if let Some(turns) = word.strip_prefix("wait-") {
            return turns.parse().ok().map(Self::Wait);
        }
        let (id, kg) = match word.split_once(':') {
            Some((id, kg)) => (id, Some(decimal(kg)?.into())),
            None => (word, None),
        };
        (is_offer_id(id) && id == id.to_lowercase()).then_some(Self::Offer { id, kg })
    }
}

fn is_offer_id(id: &str) -> bool {
    let is_kind = |name: &str| name.parse::<Kind>().is_ok();
    let is_pair = |names: &str, link: &str| {
        names.split_once(link).is_some_and(|(item, container)| is_kind(item) && is_kind(container))
    };
    if let Some(verb) = Verb::named(id) {
        return !verb.takes_amount() && !verb.takes_dir();
    }
    if let Some((verb, dir)) = id.rsplit_once('-')
        && dir.parse::<Dir>().is_ok()
    {
        return Verb::named(verb).is_some_and(Verb::takes_dir);
    }
    match id.split_once('-') {
        Some(("take", rest)) => is_kind(rest) || is_pair(rest, "-from-"),
        Some(("put", rest)) => is_pair(rest, "-in-"),
        Some(("drop" | "feed" | "repair", rest)) => is_kind(rest),
        _ => false,
    }
}
