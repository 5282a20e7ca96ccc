//! Save files: one player's game, with all its levels. `docs/saves.md` describes the format.

use super::{Entry, Luck, Seat};
use crate::{games::GameKind, level::Link};
use plansza_engine::{Clock, Game, PlayerId, Reason, reason};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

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
    pub(in crate::room) carry: serde_json::Value,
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
            file => Ok(file),
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec_pretty(self).expect("saves are plain data");
        bytes.push(b'\n');
        bytes
    }

    /// The input that puts the player back into his world. Entering checks that world.
    pub fn entry<G: Game>(self, link: Link, seat: Seat, luck: Luck) -> Result<Entry<G>, Reason> {
        if self.rules > G::RULES {
            return Err(newer());
        }
        let carry = serde_json::from_value(self.carry).map_err(damaged_save)?;
        let mut entry = Entry::first(link, self.clock, seat, luck);
        entry.opening.rules = self.rules.max(1);
        entry.opening.stage = self.stage.max(1);
        entry.opening.carries = vec![(self.player, carry)];
        entry.resumed = Some(self.world);
        Ok(entry)
    }
}

pub fn damaged_save(cause: impl ToString) -> Reason {
    let cause: String = cause.to_string().chars().take(200).collect();
    reason!("damaged-save", "this is no save file, or a damaged one: {cause}", cause = cause)
}

fn newer() -> Reason {
    reason!("newer-save", "this save file was made by a newer version of Plansza")
}
