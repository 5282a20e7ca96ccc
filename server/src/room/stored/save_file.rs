//! Save files: one player's game, with all its levels. `docs/saves.md` describes the format.

use super::{Entry, Luck, Seat};
use crate::{games::GameKind, level::Link};
use plansza_engine::{Clock, Game, PlayerId, Reason, reason};
use serde::{Deserialize, Serialize};
use serde_json::{Number, value::RawValue};

pub const MAX_SAVE_BYTES: usize = 32 << 20;
/// A player's number must be below this, so that there are numbers left for later guests.
const MAX_PLAYER: u32 = 1 << 30;

#[derive(Serialize, Deserialize)]
pub struct SaveFile {
    pub(in crate::room) format: u64,
    pub game: GameKind,
    pub(in crate::room) rules: u32,
    pub clock: Clock,
    pub player: PlayerId,
    pub nickname: String,
    pub(in crate::room) stage: u32,
    /// What he brought to this level, for a restart.
    pub(in crate::room) carry: Box<RawValue>,
    pub(in crate::room) world: Box<RawValue>,
    /// The level being played, then those still to play.
    pub levels: Vec<SavedLevel>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedLevel {
    pub name: String,
    /// Where it was published. It decides between packs that hold the same file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pack: Option<String>,
    pub source: String,
}

/// The two numbers of the dice. The file has them twice: as numbers in its world, and as strings.
/// `jq`, JavaScript and many other programs round a 64-bit number when they reformat a file.
#[derive(Serialize, Deserialize)]
struct DiceAs<T> {
    state: T,
    increment: T,
}

/// A world whose dice may have been rounded.
#[derive(Serialize, Deserialize)]
struct WorldAs<'a, T> {
    dice: DiceAs<T>,
    #[serde(borrow)]
    state: &'a RawValue,
}

/// Release 0.1.0 did not write this key.
#[derive(Serialize, Deserialize)]
struct ExactDice {
    exact_dice: Option<DiceAs<String>>,
}

impl SaveFile {
    pub(in crate::room) const FORMAT: u64 = 1;

    pub fn read(bytes: &[u8]) -> Result<Self, Reason> {
        #[derive(Deserialize)]
        struct Heading {
            format: u64,
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        // The format is read first, because a newer format may have any other keys.
        let Heading { format } = serde_json::from_str(&text).map_err(damaged_save)?;
        if format > Self::FORMAT {
            return Err(newer());
        }
        let file: Self = serde_json::from_str(&text).map_err(damaged_save)?;
        match file {
            Self { format: 0, .. } => Err(damaged_save("there is no format 0")),
            Self { player: PlayerId(0 | MAX_PLAYER..), .. } => {
                Err(damaged_save("no player has that number"))
            }
            Self { ref levels, .. } if levels.is_empty() => Err(damaged_save("it holds no level")),
            file => {
                let ExactDice { exact_dice } = serde_json::from_str(&text).map_err(damaged_save)?;
                Ok(Self { world: as_written(&file.world, exact_dice)?, ..file })
            }
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        #[derive(Serialize)]
        struct Written<'a> {
            #[serde(flatten)]
            file: &'a SaveFile,
            #[serde(flatten)]
            dice: ExactDice,
        }
        let WorldAs::<u64> { dice: DiceAs { state, increment }, .. } =
            serde_json::from_str(self.world.get()).expect("a world has dice");
        let exact_dice =
            Some(DiceAs { state: state.to_string(), increment: increment.to_string() });
        let written = Written { file: self, dice: ExactDice { exact_dice } };
        let mut bytes = serde_json::to_vec_pretty(&written).expect("saves are plain data");
        bytes.push(b'\n');
        bytes
    }

    /// The input that puts the player back into his world. Entering checks that world.
    pub fn entry<G: Game>(self, link: Link, seat: Seat, luck: Luck) -> Result<Entry<G>, Reason> {
        if self.rules > G::RULES {
            return Err(newer());
        }
        let carry = serde_json::from_str(self.carry.get()).map_err(damaged_save)?;
        let mut entry = Entry::first(link, self.clock, seat, luck);
        entry.opening.rules = self.rules.max(1);
        entry.opening.stage = self.stage.max(1);
        entry.opening.carries = vec![(self.player, carry)];
        entry.resumed = Some(self.world);
        Ok(entry)
    }
}

/// Undoes what reformatting does to a world. It must be on one line, since it becomes a part of an
/// input, and inputs are stored one to a line.
fn as_written(world: &RawValue, exact: Option<DiceAs<String>>) -> Result<Box<RawValue>, Reason> {
    // A JSON string can't hold a line break, so this changes no value.
    let line: String = world.get().split(['\n', '\r']).map(str::trim_ascii).collect();
    let WorldAs::<Number> { dice, state } = serde_json::from_str(&line).map_err(damaged_save)?;
    let exact = exact.as_ref();
    let dice = DiceAs {
        state: unrounded(&dice.state, exact.map(|it| &*it.state))?,
        // The generator needs an odd increment, and a rounded one is even.
        increment: unrounded(&dice.increment, exact.map(|it| &*it.increment))? | 1,
    };
    serde_json::value::to_raw_value(&WorldAs { dice, state }).map_err(damaged_save)
}

/// The exact value, if `number` is that value after rounding. Otherwise, `number` itself.
fn unrounded(number: &Number, exact: Option<&str>) -> Result<u64, Reason> {
    let rounded = number.as_f64().filter(|it| (0.0..=u64::MAX as f64).contains(it));
    let rounded = rounded.ok_or_else(|| damaged_save("its dice are not 64-bit numbers"))?;
    let is_close = |exact: &u64| (*exact as f64 - rounded).abs() <= rounded * 1e-14;
    let exact = exact.and_then(|text| text.parse().ok()).filter(is_close);
    Ok(exact.or(number.as_u64()).unwrap_or(rounded as u64))
}

pub fn damaged_save(cause: impl ToString) -> Reason {
    let cause: String = cause.to_string().chars().take(200).collect();
    reason!("damaged-save", "this is no save file, or a damaged one: {cause}", cause = cause)
}

fn newer() -> Reason {
    reason!("newer-save", "this save file was made by a newer version of Plansza")
}
