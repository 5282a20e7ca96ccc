//! A game that can be played: its state, its luck and its clock.

use crate::{Chance, Clock, Denied, Dice, Game, PlayerId, Status};
use std::sync::Arc;

/// A game together with the chance that decides its luck. Undo and save files keep the two together.
///
/// ```
/// use plansza_engine::{Dice, Game, Level, LevelText, PlayerId, Status, World, Zbieracz};
///
/// let text = LevelText::decode(b"2\n2\n!;E\nM;M\n").unwrap();
/// let level = <Zbieracz as Game>::Level::parse(&text).unwrap();
/// let mut world = World::<Zbieracz>::solo(level.into(), Dice::new(1));
/// let right = world.game.read_word(PlayerId::HOST, "r").unwrap();
/// world.step(PlayerId::HOST, &right, &mut Vec::new()).unwrap();
/// assert_eq!(world.game.status(), Status::Won);
/// ```
#[derive(Clone)]
pub struct World<G, C = Dice> {
    pub game: G,
    pub chance: C,
    clock: Clock,
}

impl<G: Game, C: Chance> World<G, C> {
    /// `clock` must be the one that the game was started or restored with.
    pub fn new(game: G, chance: C, clock: Clock) -> Self {
        Self { game, chance, clock }
    }

    /// The level's start, with [`PlayerId::HOST`] alone on it, playing turn by turn.
    pub fn solo(level: Arc<G::Level>, chance: C) -> Self {
        let mut game = G::start(level, Clock::Turns);
        game.join(PlayerId::HOST, G::Carry::default());
        Self::new(game, chance, Clock::Turns)
    }

    /// Makes one move, while the status is `Playing`. Under [`Clock::Turns`], the turns that the
    /// move takes then pass. A denied move changes nothing.
    pub fn step(
        &mut self,
        player: PlayerId,
        action: &G::Move,
        events: &mut Vec<G::Event>,
    ) -> Result<(), Denied> {
        let turns = self.game.act(player, action, &mut self.chance, events)?;
        if self.clock == Clock::Turns {
            self.game.advance(turns, &mut self.chance, events);
        }
        Ok(())
    }

    /// Lets one turn of the real-time clock pass. Does nothing once the game has ended.
    pub fn tick(&mut self, events: &mut Vec<G::Event>) {
        if self.game.status() == Status::Playing {
            self.game.advance(1, &mut self.chance, events);
        }
    }
}
