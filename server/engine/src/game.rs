//! The one trait through which the server plays every game.

use crate::{
    Chance, Forecast, Keyed, Level, Order, Pos, Reason, Sight, View, Walks, sealed::Sealed,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{fmt::Debug, sync::Arc, time::Duration};
use ts_rs::TS;

/// After this time a player who is away no longer keeps the others from going on. The engine has no
/// clock, so the caller measures it and calls [`Game::long_away`].
pub const LONG_AWAY: Duration = Duration::from_secs(10);

/// The rules of one game, and the state of a level that is being played by them.
///
/// To play it, put it in a [`World`](crate::World), which calls [`act`](Self::act) and
/// [`advance`](Self::advance) as the clock requires.
/// Methods that take a player may assume that he has joined and not left.
pub trait Game: Sealed + Clone + Send + Sync + 'static {
    /// The game's name in routes, frames and files.
    const NAME: &'static str;
    /// The newest version of the rules. It is raised whenever the same inputs could give another
    /// game. Every older version can still be played: see [`set_rules`](Self::set_rules).
    const RULES: u32;
    /// How long a turn lasts in real time.
    const TICK: Duration;
    /// The code of the cells that frames leave out.
    const BLANK: u8;
    /// Whether a guest may restart the level while the host is [long away](Self::long_away).
    /// False where a restart would destroy what the host has built.
    const GUESTS_MAY_RESTART: bool = false;

    type Level: Level;
    type Move: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync;
    /// Something that happened, for the client to animate or tell.
    type Event: Serialize + Send + Sync;
    /// What a player takes along to the next level. The default is what a newcomer has.
    type Carry: Clone + Default + Serialize + DeserializeOwned + Send + Sync;
    /// What a player knows of himself: a frame's `you`.
    type You: Keyed;
    /// What he sees besides cells: further keys of a frame.
    type Scene: Keyed;
    /// All that differs from the level as written. Its JSON is a stored format.
    type Saved: Serialize + DeserializeOwned;
    /// Work that takes many moves.
    type Order: Order<Self>;

    /// The level as written, with nobody on it.
    fn start(level: Arc<Self::Level>, clock: Clock) -> Self;

    /// Plays by this version of the rules, from 1 to [`RULES`](Self::RULES). A game follows the
    /// newest unless this is called right after `start` or `restore`. The version is not saved.
    fn set_rules(&mut self, _version: u32) {}

    /// A new player, who is present. `carry` may come from a save file, so any value must be safe.
    fn join(&mut self, player: PlayerId, carry: Self::Carry);
    /// The player is gone for good.
    fn leave(&mut self, player: PlayerId);
    /// The player has lost his connection.
    fn away(&mut self, _player: PlayerId) {}
    /// The player has now been away for [`LONG_AWAY`]. This lasts until he is back.
    fn long_away(&mut self, _player: PlayerId) {}
    /// The player is connected again.
    fn back(&mut self, _player: PlayerId) {}

    /// Makes a move while the status is `Playing`, and gives the number of turns it takes.
    /// A denied move changes nothing, draws no chance and has no events.
    fn act(
        &mut self,
        player: PlayerId,
        action: &Self::Move,
        chance: &mut impl Chance,
        events: &mut Vec<Self::Event>,
    ) -> Result<u32, Denied>;

    /// Lets turns of the world pass. Does nothing once the game has ended.
    fn advance(&mut self, turns: u32, chance: &mut impl Chance, events: &mut Vec<Self::Event>);

    /// How many turns have passed on this level.
    fn turn(&self) -> u32;
    fn status(&self) -> Status;
    /// Those on this level, in the order they joined.
    fn players(&self) -> Vec<PlayerId>;
    /// What the player takes to the next level after a win, or nothing if he is out.
    fn carry(&self, player: PlayerId) -> Option<Self::Carry>;
    /// The points he earned on this level, in a game that ranks by points.
    fn points(&self, _player: PlayerId) -> Option<u32> {
        None
    }

    /// Whether the level has gems, and the players together have taken every one.
    fn has_all_gems(&self) -> bool {
        false
    }

    /// Whether one move, turn, view or save could take a millisecond or more. Cheap to ask.
    fn is_heavy(&self) -> bool;
    /// Roughly the bytes that this state and its players' views hold, besides the level that it
    /// shares with other games. Cheap to ask.
    fn memory(&self) -> usize;

    /// A player who has not joined, or is out, gets a view too.
    fn view(&self, player: PlayerId) -> View<Self>;
    /// How the others see the player; nothing while he is off the board.
    fn figure(&self, player: PlayerId) -> Option<Figure>;
    /// The part of an event that this player could see, if any.
    fn witness(event: &Self::Event, player: PlayerId, sight: Sight) -> Option<Self::Event>;
    /// Where a wish would lead, judged by visible cells alone. Empty if it can't be fulfilled.
    fn preview(&self, _player: PlayerId, _wish: &Wish<Self::Move>) -> Route<Self::Move> {
        Route { path: Vec::new(), moves: Vec::new() }
    }
    /// Where the next few moves would lead, judged by visible cells alone.
    fn forecast(&self, _player: PlayerId) -> Forecast<Self::Move> {
        Forecast::default()
    }
    /// The walks that [`preview`](Self::preview) would give, for every cell at once.
    fn walks(&self, _player: PlayerId) -> Walks<Self::Move> {
        Walks::default()
    }
    /// Whether an event that has just happened ends this player's held key, walk or repeat.
    fn stops_run(&self, _event: &Self::Event, _player: PlayerId) -> bool {
        false
    }

    fn save(&self) -> Self::Saved;
    /// Anyone can write a save, so this accepts only states that the rules can go on from.
    fn restore(level: Arc<Self::Level>, clock: Clock, saved: Self::Saved) -> Result<Self, Reason>;

    /// Splits a script into one word for each move, or says which word is not a move of this game.
    fn words(script: &str) -> Result<Vec<&str>, Reason>;
    /// The move that a word means just now, if it means any.
    fn read_word(&self, player: PlayerId, word: &str) -> Option<Self::Move>;
    /// Why a word means no move just now, if the rules give a reason.
    fn what_blocks(&self, _player: PlayerId, _word: &str) -> Option<Reason> {
        None
    }
    /// The whole state, secrets included, as `plansza run` prints it.
    fn reveal(&self, player: PlayerId) -> serde_json::Value;

    /// Searches for a win from here, for a player who is alone under [`Clock::Turns`].
    /// `None` in a game that has no solver.
    fn solve(&self, _player: PlayerId, _budget: Budget) -> Option<Verdict<Self::Move>> {
        None
    }
    /// Like [`solve`](Self::solve), for a line that also takes every diamond and ruby that is left.
    fn solve_with_all_gems(
        &self,
        _player: PlayerId,
        _budget: Budget,
    ) -> Option<Verdict<Self::Move>> {
        None
    }
    /// The state without what makes no difference to [`solve`](Self::solve), such as the score.
    /// Games on one level whose positions are equal get the same verdict.
    fn position(&self) -> Self::Saved {
        self.save()
    }
}

/// A player's number in his room. It is public, and never reused there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PlayerId(pub u32);

impl PlayerId {
    /// The one who started the game.
    pub const HOST: Self = Self(1);
}

/// What makes time pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub enum Clock {
    #[default]
    Turns,
    Realtime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub enum Status {
    Playing,
    Won,
    Lost,
}

/// Why a move was not made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Denied {
    Refused(Reason),
    /// In real time only: offer it again after the next turn.
    NotYet,
}

impl From<Reason> for Denied {
    fn from(reason: Reason) -> Self {
        Self::Refused(reason)
    }
}

/// A player on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure {
    pub at: Pos,
    /// The rules ignore him for now, and he is drawn faintly.
    pub waiting: bool,
}

/// What a player is thinking of doing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Wish<Move> {
    /// Making this move.
    Move(Move),
    /// Walking to this cell.
    To(Pos),
}

/// The cells that a wish leads through, after the player's own, and the moves that fulfil it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Route<Move> {
    pub path: Vec<Pos>,
    pub moves: Vec<Move>,
}

/// The bounds of a search. The engine has no clock, so the caller enforces a time limit.
pub struct Budget<'a> {
    /// Roughly the most memory that the search may hold.
    pub bytes: usize,
    /// Called every few milliseconds with the number of states so far. `false` stops the search.
    pub go_on: &'a mut dyn FnMut(usize) -> bool,
}

/// What a search found out.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict<Move> {
    Winnable(Solution<Move>),
    /// Every move was tried with every outcome of chance.
    Unwinnable,
    /// The budget ran out.
    Unknown,
}

/// A winning line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution<Move> {
    pub moves: Vec<Move>,
    /// The same moves, as `plansza run` reads them.
    pub script: String,
    /// It is proven that no line wins in fewer turns.
    pub shortest: bool,
    /// The line wins only with some outcomes of chance.
    pub needs_luck: bool,
    /// The line costs a life.
    pub needs_death: bool,
}
