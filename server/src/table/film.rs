//! An attempt played again, as the frames that one player saw.

use super::{Extras, Input, Seen, Table};
use plansza_engine::{Denied, Game, PlayerId};
use serde_json::value::RawValue;
use std::ops::Range;

/// Frame 0 is the opening, and each move, tick, undo or restart that the player sat through adds one.
pub struct Film<G: Game> {
    table: Table<G>,
    player: PlayerId,
    /// Only these frames are made; the first of them is a whole view.
    wanted: Range<usize>,
    length: usize,
    seen: Option<Seen<G>>,
    frames: Vec<Box<RawValue>>,
}

impl<G: Game> Film<G> {
    pub fn new(table: Table<G>, player: PlayerId, wanted: Range<usize>) -> Self {
        let mut film = Self { table, player, wanted, length: 0, seen: None, frames: Vec::new() };
        film.shoot(true, &[]);
        film
    }

    pub fn of_host(table: Table<G>, wanted: Range<usize>) -> Self {
        let host = table.host();
        Self::new(table, host, wanted)
    }

    pub fn add(&mut self, input: &Input<G>) -> Result<(), Denied> {
        let mut events = Vec::new();
        self.table.apply(input, &mut events)?;
        let arrives = matches!(input, Input::Join(player, _) if *player == self.player);
        if arrives || input.is_leap() || matches!(input, Input::Move(..) | Input::Tick) {
            self.shoot(input.is_leap(), &events);
        }
        Ok(())
    }

    fn shoot(&mut self, whole: bool, events: &[G::Event]) {
        if self.table.seat(self.player).is_none() {
            return;
        }
        if self.wanted.contains(&self.length) {
            let now = Seen::new(&self.table, self.player, &Extras::default());
            let frame = match &self.seen {
                Some(before) if !whole => now.since(before, events).frame(None),
                _ => now.whole(&self.table, None, None),
            };
            self.frames.push(RawValue::from_string(frame).expect("frames are JSON"));
            self.seen = Some(now);
        }
        self.length += 1;
    }

    pub fn table(&self) -> &Table<G> {
        &self.table
    }

    /// How many frames there are in all, and the wanted ones.
    pub fn finish(self) -> (usize, Vec<Box<RawValue>>) {
        (self.length, self.frames)
    }
}
