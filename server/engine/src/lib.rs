//! The rules of Plansza's games, and nothing else.
//!
//! Invariant: the rules never see a clock, socket or database, so a level, a seed and a list of
//! inputs always give the same game. Hence no floats in state, and no iteration over a randomly
//! ordered map.

mod board;
mod chance;
mod document;
mod edits;
mod forecast;
mod game;
mod grid;
mod level;
mod order;
mod osadnik;
mod reason;
mod script;
mod sketch;
mod text;
mod view;
mod world;
mod zbieracz;

pub use chance::{Chance, Dice};
#[doc(hidden)]
pub use edits::{Edited, Listed};
pub use forecast::{Forecast, Transition, Walks};
pub use game::{
    Budget, Clock, Denied, Figure, Game, LONG_AWAY, PlayerId, Route, Solution, Status, Verdict,
    Wish,
};
pub use grid::{Pos, Sight, Size, Window};
pub use level::{Level, NextLevel, Problem};
pub use order::{Order, OrderProgress};
pub use osadnik::{Osadnik, Setting};
pub use reason::Reason;
pub use script::{run, trace};
pub use sketch::Sketch;
pub use text::{About, LevelText, MAX_LEVEL_BYTES};
pub use view::{Keyed, View};
pub use world::World;
pub use zbieracz::{Flaw, Inspection, Zbieracz};

mod sealed {
    /// Only this crate implements its traits, so that they can grow without breaking anyone.
    pub trait Sealed {}
}

/// The TypeScript declarations of the listed types, with their comments.
#[doc(hidden)]
#[macro_export]
macro_rules! typescript {
    ($($type:ty),* $(,)?) => {{
        let config = ts_rs::Config::new().with_large_int("number");
        let mut text = String::from("// Generated from the Rust types: UPDATE_EXPECT=1 cargo test generated\n");
        $(
            let comment = <$type as ts_rs::TS>::docs().unwrap_or_default();
            text += &format!("\n{comment}export {}\n", <$type as ts_rs::TS>::decl(&config));
        )*
        text
    }};
}

#[test]
fn generated_types_are_fresh() {
    use osadnik::{PlacedGoal, PlacedItem, PlacedStart, PlacedYear};
    use sketch::Detail;
    let types = typescript![
        Pos,
        Window,
        PlayerId,
        Clock,
        Status,
        Reason,
        Forecast<()>,
        Transition,
        Walks<()>,
        Wish<()>,
        Route<()>,
        OrderProgress,
        Problem,
        About,
        Sketch,
        Detail,
        PlacedStart,
        PlacedYear,
        PlacedItem,
        PlacedGoal
    ];
    expect_test::expect_file!["../../../client-web/src/generated/engine.ts"].assert_eq(&types);
}
