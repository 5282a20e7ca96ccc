//! The list of games. Nothing else in the server names one.

use plansza_engine::{Game, LevelText, Problem, reason};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    Zbieracz,
    Osadnik,
}

/// Evaluates an expression with `$G` standing for the game of that kind.
macro_rules! with_game {
    ($kind:expr, $G:ident => $body:expr) => {
        match $kind {
            $crate::games::GameKind::Zbieracz => {
                type $G = plansza_engine::Zbieracz;
                $body
            }
            $crate::games::GameKind::Osadnik => {
                type $G = plansza_engine::Osadnik;
                $body
            }
        }
    };
}
pub(crate) use with_game;

impl GameKind {
    /// A level file starts with one number for Zbieracz, and two for Osadnik.
    pub fn of(text: &LevelText) -> Result<Self, Problem> {
        match text.heading() {
            Some((_, 1)) => Ok(Self::Zbieracz),
            Some((_, 2)) => Ok(Self::Osadnik),
            Some((line, _)) => Err(Problem::new(
                line,
                1,
                reason!(
                    "unknown-game",
                    "a level starts with its width (Zbieracz), or with WIDTH;HEIGHT (Osadnik)"
                ),
            )),
            None => Err(Problem::new(1, 1, reason!("empty-file", "the file holds no level"))),
        }
    }

    /// The JSON of a step to the left and of one to the right, which `plansza bench` repeats.
    pub fn paces(self) -> [&'static str; 2] {
        match self {
            Self::Zbieracz => [r#""left""#, r#""right""#],
            Self::Osadnik => [r#"{"do":"go","dir":"left"}"#, r#"{"do":"go","dir":"right"}"#],
        }
    }

    pub fn name(self) -> &'static str {
        with_game!(self, G => G::NAME)
    }
}
