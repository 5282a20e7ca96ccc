//! A table as it is stored, so that loading a room replays only the inputs since.

use super::{Ledger, Opening, Past, Table, World};
use crate::{ids::VersionId, library::Loaded};
use plansza_engine::Game;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::{borrow::Cow, sync::Arc};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Snapshot<'a, G: Game> {
    format: u32,
    rules: u32,
    opening: Cow<'a, Opening<G::Carry>>,
    ledger: Cow<'a, Ledger>,
    world: Box<RawValue>,
    past: Cow<'a, Past<G::Move>>,
}

impl<G: Game> Table<G> {
    pub fn snapshot(&self) -> Vec<u8> {
        let snapshot = Snapshot::<G> {
            format: FORMAT,
            rules: G::RULES,
            opening: Cow::Borrowed(&self.opening),
            ledger: Cow::Borrowed(&self.ledger),
            world: self.world.save(),
            past: Cow::Borrowed(&self.past),
        };
        serde_json::to_vec(&snapshot).expect("snapshots are plain data")
    }

    pub fn read_snapshot(json: &[u8]) -> Result<Snapshot<'static, G>, String> {
        let snapshot: Snapshot<G> =
            serde_json::from_slice(json).map_err(|error| error.to_string())?;
        if snapshot.format > FORMAT || snapshot.rules > G::RULES {
            return Err("the snapshot was written by a newer version".into());
        }
        Ok(snapshot)
    }
}

impl<G: Game> Snapshot<'_, G> {
    pub fn version(&self) -> VersionId {
        self.opening.link.version
    }

    pub fn restore(self, level: Arc<Loaded<G>>) -> Result<Table<G>, String> {
        let world =
            World::restore(&level, self.opening.clock, &self.world).map_err(|why| why.message)?;
        // Under other rules the remembered steps would lead somewhere the player has never been.
        let past = if self.rules == G::RULES { self.past.into_owned() } else { Past::default() };
        let (opening, ledger) = (self.opening.into_owned(), self.ledger.into_owned());
        Ok(Table { level, opening, world, past, ledger })
    }
}
