//! The messages of `/ws/{room}`. `docs/protocol.md` is their manual, and the client's types are
//! generated from them.

mod close;
mod keys;

pub use close::CloseReason;
pub use keys::{
    DiffFrame, Hint, LevelInfo, LevelResult, Place, Player, RoomKeys, Stage, ViewFrame, WorldKeys,
};

use bytes::Bytes;
use plansza_engine::{Forecast, Game, PlayerId, Pos, Reason, Route, Walks, Wish, reason};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum ToServer {
    /// Takes a seat, or starts watching.
    Hello(Hello),
    /// Makes a move.
    Move {
        seq: u64,
        #[serde(rename = "move")]
        action: AnyMove,
        /// The round that the player saw when he made the move. In any other it is refused.
        #[ts(optional)]
        round: Option<u32>,
        /// The move goes on with a held key, a walk or a repeat. It is refused if that has stopped.
        #[serde(default)]
        #[ts(as = "Option<bool>", optional)]
        continues: bool,
    },
    /// Asks where the next few moves would lead, and with `walks` also for the way to every cell.
    Forecast {
        #[serde(default)]
        #[ts(as = "Option<bool>", optional)]
        walks: bool,
    },
    /// Asks where a move or a walk would lead.
    Preview(Wish<AnyMove>),
    /// Asks what an order would take.
    Plan { order: AnyOrder },
    /// Asks what can be ordered for a cell, or for one item there or in the player's load.
    Choices {
        at: Pos,
        #[ts(optional)]
        item: Option<u32>,
    },
    /// Points at a cell.
    Ping { at: Pos },
    /// Sends a set phrase to everyone in the room.
    Say { phrase: Phrase },
    /// Watches another player.
    Follow { player: PlayerId },
}

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Hello {
    pub session: Option<String>,
    /// Tells one browser tab from another.
    pub client: Option<String>,
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub reconnect: bool,
    pub follow: Option<PlayerId>,
    /// Any session of a watcher's own. It lets him watch a daily puzzle that his profile has solved.
    pub own_session: Option<String>,
    /// Asks for diffs that hold only what has changed within a list.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub changes: bool,
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "lowercase")]
#[ts(concrete(World = WorldKeys, Changes = ()))]
pub enum ToClient<'a, World = (), Changes = ()> {
    /// Replaces everything the player can see.
    View(Box<ViewFrame<'a, World>>),
    /// Applies on top of the previous view or diff.
    Diff(DiffFrame<Changes>),
    /// That move changed nothing.
    Refused {
        ack: u64,
        #[serde(flatten)]
        reason: Reason,
    },
    /// Where a move or a walk would lead.
    Preview(Preview),
    /// Where the next few moves would lead.
    Forecast(Box<ForecastFrame>),
    /// The order again, and what it would take.
    Plan {
        order: AnyOrder,
        #[ts(type = "unknown")]
        plan: Value,
    },
    /// The cell and the item again, and what can be ordered for them.
    Choices {
        at: Pos,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        item: Option<u32>,
        #[ts(type = "unknown[]")]
        choices: Value,
    },
    /// Someone points at a cell.
    Ping {
        player: PlayerId,
        #[serde(flatten)]
        place: Place,
    },
    /// Someone sends a set phrase.
    Said { player: PlayerId, phrase: Phrase },
    /// The message was not understood, or the socket is about to close.
    Error(Reason),
    /// The server is still there.
    Pulse,
}

impl<World: Serialize, Changes: Serialize> ToClient<'_, World, Changes> {
    pub fn json(&self) -> Bytes {
        let mut json = Vec::with_capacity(320);
        serde_json::to_writer(&mut json, self).expect("frames are plain data");
        json.into()
    }
}

/// What players can say to one another. There is no free text, so nothing needs moderating.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Phrase {
    Wait,
    Go,
    Help,
    Sorry,
    Thanks,
}

/// A move of any game. Only the room knows which moves its game has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct AnyMove(#[ts(type = "unknown")] Value);

impl AnyMove {
    pub fn new(action: &impl Serialize) -> Self {
        Self(serde_json::json!(action))
    }

    pub fn read<G: Game>(&self) -> Option<G::Move> {
        G::Move::deserialize(&self.0).ok()
    }

    /// The moves that every game has are sent as a word, or as `{"do": word}`.
    pub fn word(&self) -> Option<&str> {
        self.0.get("do").unwrap_or(&self.0).as_str()
    }

    /// `{"word": word}` stands for whatever move that word of a script means when its turn comes.
    pub fn script_word(&self) -> Option<&str> {
        self.0.get("word")?.as_str()
    }

    /// `{"order": order}` stands for the move that the order picks when its turn comes.
    pub fn order(&self) -> Option<&Value> {
        self.0.get("order")
    }
}

/// An order of any game.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct AnyOrder(#[ts(type = "unknown")] pub Value);

/// The wish again, and its route.
#[derive(Serialize, TS)]
pub struct Preview {
    #[serde(flatten)]
    wish: Wish<AnyMove>,
    #[serde(flatten)]
    route: Route<AnyMove>,
}

impl Preview {
    pub fn new<Move: Serialize>(wish: Wish<Move>, Route { path, moves }: Route<Move>) -> Self {
        let wish = match wish {
            Wish::Move(action) => Wish::Move(AnyMove::new(&action)),
            Wish::To(cell) => Wish::To(cell),
        };
        Self { wish, route: Route { path, moves: moves.iter().map(AnyMove::new).collect() } }
    }
}

#[derive(Serialize, TS)]
pub struct ForecastFrame {
    #[serde(flatten)]
    forecast: Forecast<AnyMove>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    walks: Option<Walks<AnyMove>>,
}

impl ForecastFrame {
    pub fn new<Move: Serialize>(forecast: Forecast<Move>, walks: Option<Walks<Move>>) -> Self {
        let any = |action| AnyMove::new(&action);
        Self { forecast: forecast.map_moves(any), walks: walks.map(|walks| walks.map_moves(any)) }
    }
}

pub fn bad_message(cause: impl ToString) -> Reason {
    let cause: String = cause.to_string().chars().take(200).collect();
    reason!("bad-message", "the message was not understood: {cause}", cause = cause)
}

#[test]
fn generated_types_are_fresh() {
    let types = plansza_engine::typescript![
        crate::games::GameKind,
        crate::ids::ReplayId,
        crate::level::Medal,
        crate::level::Medals,
        ToServer,
        Hello,
        ToClient<WorldKeys>,
        Phrase,
        AnyMove,
        AnyOrder,
        Preview,
        ForecastFrame,
        ViewFrame<WorldKeys>,
        DiffFrame<()>,
        WorldKeys,
        RoomKeys,
        Stage,
        LevelInfo,
        Player,
        Place,
        Hint,
        LevelResult,
    ];
    let import = "import type { Clock, OrderProgress, PlayerId, Pos, Reason, Status, Transition, Walks, Window, Wish } from \"./engine\";\n";
    expect_test::expect_file!["../../../client-web/src/generated/protocol.ts"]
        .assert_eq(&format!("{import}{types}"));
}
