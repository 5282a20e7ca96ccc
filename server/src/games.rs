//! The list of games. The rest of the server reaches a game through `with_game!`.

use plansza_engine::{Game, LevelText, Problem, reason};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

/// Makes [`GameKind`] and `with_game!` from a list of the engine's games.
macro_rules! games {
    ($($game:ident { heading_cells: $cells:literal, bench_moves: $moves:expr $(,)? }),+ $(,)?) => {
        #[derive(
            Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema, clap::ValueEnum,
        )]
        #[serde(rename_all = "lowercase")]
        pub enum GameKind {
            $($game),+
        }

        impl GameKind {
            /// The game whose level files have this many cells in their first line.
            fn with_heading(cells: usize) -> Option<Self> {
                match cells {
                    $($cells => Some(Self::$game),)+
                    _ => None,
                }
            }

            /// The JSON of a step to the left and of one to the right, which `plansza bench` repeats.
            pub fn bench_moves(self) -> [&'static str; 2] {
                match self {
                    $(Self::$game => $moves),+
                }
            }
        }

        /// Evaluates an expression with `$G` standing for the game of that kind.
        macro_rules! with_game {
            ($kind:expr, $G:ident => $body:expr) => {
                match $kind {
                    $($crate::games::GameKind::$game => {
                        type $G = plansza_engine::$game;
                        $body
                    })+
                }
            };
        }
        pub(crate) use with_game;
    };
}

games! {
    Zbieracz { heading_cells: 1, bench_moves: [r#""left""#, r#""right""#] },
    Osadnik {
        heading_cells: 2,
        bench_moves: [r#"{"do":"go","dir":"left"}"#, r#"{"do":"go","dir":"right"}"#],
    },
}

impl GameKind {
    /// The game that a level file is for.
    pub fn of(text: &LevelText) -> Result<Self, Problem> {
        let Some((line, cells)) = text.heading() else {
            return Err(Problem::new(1, 1, reason!("empty-file", "the file holds no level")));
        };
        Self::with_heading(cells).ok_or_else(|| {
            let reason = reason!(
                "unknown-game",
                "a level starts with its width (Zbieracz), or with WIDTH;HEIGHT (Osadnik)"
            );
            Problem::new(line, 1, reason)
        })
    }

    pub fn name(self) -> &'static str {
        with_game!(self, G => G::NAME)
    }
}
