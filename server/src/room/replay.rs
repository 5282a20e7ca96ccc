//! An attempt played again, as the frames that one player saw.

use super::{
    Occupant, RoomState,
    audience::Update,
    stored::Input,
    view::{LiveKeys, PlayerView},
};
use plansza_engine::{Denied, Game, PlayerId};
use serde_json::value::RawValue;
use std::ops::Range;

/// Once the frames are this large, no more are built.
const MOST_BYTES: usize = 16 << 20;

/// Frame 0 is the level's start. While the player has a seat, each move, tick, undo and restart
/// adds one frame.
pub struct ReplayBuilder<G: Game> {
    state: RoomState<G>,
    player: PlayerId,
    keys: LiveKeys,
    /// Only these frames are built. The first of them is a view.
    wanted: Range<usize>,
    total: usize,
    /// For each round that was not undone: its first frame, and how many of its moves stand.
    rounds: Vec<(usize, usize)>,
    shown: Option<PlayerView<G>>,
    frames: Vec<Box<RawValue>>,
    bytes: usize,
}

impl<G: Game> ReplayBuilder<G> {
    pub fn new(state: RoomState<G>, player: PlayerId, wanted: Range<usize>) -> Self {
        Self::with_occupants(state, player, wanted, Vec::new())
    }

    /// The frames show these people's nicknames.
    pub fn with_occupants(
        state: RoomState<G>,
        player: PlayerId,
        wanted: Range<usize>,
        occupants: Vec<Occupant>,
    ) -> Self {
        let mut builder = Self {
            state,
            player,
            keys: LiveKeys { occupants: occupants.into(), ..LiveKeys::default() },
            wanted,
            total: 0,
            rounds: vec![(0, 0)],
            shown: None,
            frames: Vec::new(),
            bytes: 0,
        };
        builder.record(Update::View, &[]);
        builder
    }

    pub fn apply(&mut self, input: &Input<G>) -> Result<(), Denied> {
        let mut events = Vec::new();
        self.state.apply(input, &mut events)?;
        self.count_rounds(input);
        let joins = matches!(input, Input::Join(player, _) if *player == self.player);
        if joins || input.replaces_world() || matches!(input, Input::Move(..) | Input::Tick) {
            self.record(Update::after(input), &events);
        }
        Ok(())
    }

    fn count_rounds(&mut self, input: &Input<G>) {
        match (input, self.rounds.last_mut()) {
            (Input::Restart(_), _) => self.rounds.push((self.total, 0)),
            (Input::Move(..), Some((_, moves))) => *moves += 1,
            (Input::Undo(_), Some((_, 0))) => _ = self.rounds.pop(),
            (Input::Undo(_), Some((_, moves))) => *moves -= 1,
            _ => {}
        }
    }

    /// The frame at which the last round began.
    pub fn start(&self) -> usize {
        self.rounds.last().map_or(0, |&(first_frame, _)| first_frame)
    }

    fn record(&mut self, update: Update, events: &[G::Event]) {
        if self.state.seat(self.player).is_none() {
            return;
        }
        if self.wanted.contains(&self.total) && self.bytes < MOST_BYTES {
            let now = PlayerView::new(&self.state, self.player, &self.keys);
            let json = match (&self.shown, update) {
                (Some(before), Update::Diff) => now.since(before, events).frame(None),
                _ => now.frame(&self.state, None, None),
            };
            self.frames.push(serde_json::from_slice(&json).expect("frames are JSON"));
            self.bytes += json.len();
            self.shown = Some(now);
        }
        self.total += 1;
    }

    pub fn state(&self) -> &RoomState<G> {
        &self.state
    }

    /// How many frames the whole replay has, and the wanted ones, or the first of them that fit.
    pub fn finish(self) -> (usize, Vec<Box<RawValue>>) {
        (self.total, self.frames)
    }
}
