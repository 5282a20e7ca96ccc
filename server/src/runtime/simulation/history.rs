//! One room's history: every input that the log has accepted, and the game that they make. The
//! simulation's checks compare everything else with it.

use super::Run;
use crate::{
    ids::RoomId,
    level::{Chain, LoadedLevel},
    room::{
        RoomState,
        stored::{Entry, Input},
    },
    runtime::Node,
    store::{Log, memory::MemoryLog},
};
use plansza_engine::{Game, PlayerId, Pos, Status};
use serde_json::{Value, json};
use std::{collections::BTreeMap, sync::Arc};

/// The part of a player's view that is checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Moment {
    pub stage: u32,
    pub turn: u32,
    pub status: Status,
    pub at: Option<Pos>,
}

#[derive(Default)]
struct PlayerHistory {
    /// The move that he sent with each `seq`, from 1.
    sent: Vec<Value>,
    /// What he could see after each input, and the `seq` of his last move by then.
    moments: Vec<(u64, Moment)>,
}

pub(super) struct History<G: Game> {
    levels: Vec<Arc<LoadedLevel<G>>>,
    inputs: Vec<String>,
    pub state: RoomState<G>,
    players: BTreeMap<PlayerId, PlayerHistory>,
}

impl<G: Game> History<G> {
    pub fn new(chain: &Chain, entry: Entry<G>, json: String) -> Self {
        let levels = chain.new_levels().iter().map(|(_, level)| level);
        let levels: Vec<Arc<_>> = levels
            .map(|level| LoadedLevel::parse(level.summary.clone(), &level.bytes).unwrap().into())
            .collect();
        let state = RoomState::enter(1, entry, levels[0].clone()).unwrap();
        let mut history = Self { levels, inputs: vec![json], state, players: BTreeMap::new() };
        history.remember_moments();
        history
    }

    /// The moves that a player has sent. He adds each new one himself.
    pub fn sent(&mut self, player: PlayerId) -> &mut Vec<Value> {
        &mut self.players.entry(player).or_default().sent
    }

    /// Adds an input that the log has accepted, and says what kind it is.
    pub fn add(&mut self, number: u64, json: &str) -> &'static str {
        assert_eq!(number, self.inputs.len() as u64 + 1, "the room has two histories, or a gap");
        self.inputs.push(json.into());
        let input: Input<G> = serde_json::from_str(json).unwrap();
        let (kind, action) = match &input {
            Input::Enter(_) => ("next level", None),
            Input::Join(..) => ("guest joins", None),
            Input::Leave(_) => ("guest leaves", None),
            Input::Tick => ("tick", None),
            Input::Move(_, action) => ("move", Some(json!(action))),
            Input::Undo(_) => ("undo", Some(json!("undo"))),
            Input::Restart(_) => ("restart", Some(json!("restart"))),
            Input::Hint(_) => ("hint", Some(json!("hint"))),
            _ => ("other input", None),
        };
        if let Some(player) = input.mover() {
            let ack = self.state.seat(player).unwrap().ack;
            let sent = self.sent(player).get(ack as usize).expect("a move was made twice");
            assert!(
                action.is_none_or(|action| action == *sent),
                "a move was made twice or skipped"
            );
        }
        match input {
            Input::Enter(entry) => {
                let level = self.levels[entry.opening.link.place as usize].clone();
                self.state = RoomState::enter(number, *entry, level).unwrap();
            }
            input => self.state.apply(&input, &mut Vec::new()).expect("a stored input was denied"),
        }
        self.remember_moments();
        kind
    }

    fn remember_moments(&mut self) {
        let (game, stage) = (self.state.game(), self.state.attempt().stage);
        for seat in self.state.seats() {
            let at =
                seat.on_level.then(|| game.figure(seat.player)).flatten().map(|figure| figure.at);
            let moment = Moment { stage, turn: game.turn(), status: game.status(), at };
            self.players.entry(seat.player).or_default().moments.push((seat.ack, moment));
        }
    }

    /// Checks that what a client is shown has been saved already. With `ack`, it must be from the
    /// time when that was the player's last move.
    pub fn assert_saved(&self, player: PlayerId, ack: Option<u64>, shown: Moment) {
        let moments = self.players.get(&player).map_or(&[][..], |player| &player.moments);
        let fits = |&(acked, moment): &(u64, Moment)| {
            // A player who is off the board is still shown a place.
            ack.is_none_or(|ack| ack == acked)
                && Moment { at: moment.at.or(shown.at), ..moment } == shown
        };
        assert!(
            moments.iter().rev().any(fits),
            "{shown:?} with ack {ack:?} was shown but not saved"
        );
    }

    /// Checks that the log holds the move that a refusal answers.
    pub fn assert_answer_saved(&self, player: PlayerId, ack: u64) {
        let (acked, _) = self.players[&player].moments.last().unwrap();
        assert!(ack <= *acked, "the refusal of move {ack} was shown but not saved");
    }
}

/// After all folds, snapshots and crashes, the store must give the same inputs and the same game.
pub(super) async fn compare_with_store<G: Game>(
    run: &Run<G>,
    node: &Node<MemoryLog>,
    room: RoomId,
) {
    let inputs = node.store.inputs(room, 1..=u64::MAX, true).await.unwrap().unpack().unwrap();
    let requests = node.store.requests(room).await.unwrap();
    let loaded = node.read_state::<G>(node.store.room(room)).await.unwrap();
    run.history(room, |history| {
        assert_eq!(inputs, history.inputs, "the store has lost or changed inputs");
        history.state.apply_requests(&requests);
        assert_eq!(
            loaded.state.snapshot().json(),
            history.state.snapshot().json(),
            "another game was loaded"
        );
    });
}
