//! One player's game in a file that stands alone. `docs/saves.md` describes the format.

use super::{Entry, Opening, Seat, Table, not_on_level};
use crate::{games::GameKind, store::Link};
use plansza_engine::{Clock, Game, PlayerId, Reason, reason};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

const FORMAT: u64 = 1;
pub const MAX_SAVE_BYTES: usize = 32 << 20;
/// Leaves room to number every later guest.
const MAX_PLAYER: u32 = 1 << 30;

#[derive(Serialize, Deserialize)]
pub struct SaveFile {
    format: u64,
    pub game: GameKind,
    rules: u32,
    pub clock: Clock,
    pub player: PlayerId,
    pub nickname: String,
    stage: u32,
    /// What he brought to this level, for a restart.
    carry: serde_json::Value,
    world: Box<RawValue>,
    /// The level being played, then those still to play.
    pub levels: Vec<SavedLevel>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedLevel {
    pub name: String,
    pub source: String,
}

impl<G: Game> Table<G> {
    /// The game as this player would go on with it alone.
    pub fn save_file(&self, player: PlayerId, levels: Vec<SavedLevel>) -> Result<SaveFile, Reason> {
        let seat = self.seat(player).filter(|seat| seat.on_level);
        let seat = seat.ok_or_else(not_on_level)?;
        let mut world = self.world.clone();
        for other in world.game.players().into_iter().filter(|other| *other != player) {
            world.game.leave(other);
        }
        Ok(SaveFile {
            format: FORMAT,
            game: self.level.info.game,
            rules: G::RULES,
            clock: self.opening.clock,
            player,
            nickname: seat.nickname.to_string(),
            stage: self.opening.stage,
            carry: serde_json::json!(self.opening.carry(player)),
            world: world.save(),
            levels,
        })
    }
}

impl SaveFile {
    pub fn read(bytes: &[u8]) -> Result<Self, Reason> {
        #[derive(Deserialize)]
        struct Heading {
            format: u64,
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        // The format comes first, since a newer one may have any shape.
        let Heading { format } = serde_json::from_str(&text).map_err(damaged_save)?;
        if format > FORMAT {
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

    /// The input that puts the player back into his world. [`Table::enter`] checks that world.
    pub fn entry<G: Game>(self, link: Link, seat: Seat) -> Result<Entry<G>, Reason> {
        if self.rules > G::RULES {
            return Err(newer());
        }
        let carries =
            vec![(self.player, serde_json::from_value(self.carry).map_err(damaged_save)?)];
        let opening =
            Opening { stage: self.stage.max(1), carries, ..Opening::new(link, self.clock) };
        Ok(Entry { resumed: Some(self.world), ..Entry::new(opening, vec![seat]) })
    }
}

pub fn damaged_save(cause: impl ToString) -> Reason {
    let cause: String = cause.to_string().chars().take(200).collect();
    reason!("damaged-save", "this is no save file, or a damaged one: {cause}", cause = cause)
}

fn newer() -> Reason {
    reason!("newer-save", "this save file was made by a newer version of Plansza")
}
