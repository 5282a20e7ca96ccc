//! Medals: what a win without help earns.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

// The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    Won = 1,
    /// The win took every diamond and ruby.
    Gems = 2,
    /// It took no more turns than the level's `# best:`.
    Shortest = 4,
}

/// A set of medals. It is a list in JSON, and a number in a column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS, ToSchema)]
#[serde(from = "Vec<Medal>", into = "Vec<Medal>")]
#[ts(type = "Medal[]")]
#[schema(value_type = Vec<Medal>)]
pub struct Medals(u8);

impl Medals {
    /// `won`, and each of the other two if it is true.
    pub fn of_win(gems: bool, shortest: bool) -> Self {
        let others = [gems.then_some(Medal::Gems), shortest.then_some(Medal::Shortest)];
        others.into_iter().flatten().chain([Medal::Won]).collect::<Vec<_>>().into()
    }

    pub fn bits(self) -> i64 {
        self.0.into()
    }

    pub fn from_bits(bits: i64) -> Self {
        Self(bits as u8)
    }

    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }
}

impl From<Vec<Medal>> for Medals {
    fn from(medals: Vec<Medal>) -> Self {
        Self(medals.into_iter().fold(0, |bits, medal| bits | medal as u8))
    }
}

impl From<Medals> for Vec<Medal> {
    fn from(Medals(bits): Medals) -> Self {
        let all = [Medal::Won, Medal::Gems, Medal::Shortest];
        all.into_iter().filter(|&medal| bits & medal as u8 != 0).collect()
    }
}

#[test]
fn the_stored_numbers_are_pinned() {
    let json = |bits| serde_json::to_string(&Medals::from_bits(bits)).unwrap();
    assert_eq!([1, 2, 4].map(json), [r#"["won"]"#, r#"["gems"]"#, r#"["shortest"]"#]);
    assert_eq!(Medals::of_win(false, true).bits(), 5);
}
