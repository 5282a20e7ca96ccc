//! A sketch as a program has sent it. One that was written against the first release knows only
//! some of the comments, and must not remove the others.

use plansza_engine::{About, LevelText, Sketch};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

#[derive(Deserialize)]
#[serde(try_from = "Box<RawValue>")]
pub struct SentSketch {
    sketch: Sketch,
    keys: Keys,
}

#[derive(Deserialize)]
struct Keys {
    #[serde(default)]
    about: BTreeMap<String, IgnoredAny>,
}

impl TryFrom<Box<RawValue>> for SentSketch {
    type Error = serde_json::Error;

    fn try_from(json: Box<RawValue>) -> serde_json::Result<Self> {
        let (sketch, keys) = (serde_json::from_str(json.get())?, serde_json::from_str(json.get())?);
        Ok(Self { sketch, keys })
    }
}

impl SentSketch {
    /// The sketch, in which each newer key that was left out has the value that the file gives.
    pub fn completed_from(self, text: &LevelText) -> Sketch {
        let (Self { mut sketch, keys }, written) = (self, text.about());
        macro_rules! keep {
            ($($key:ident),*) => {
                let About { $($key,)* .. } = written;
                $(if !keys.about.contains_key(stringify!($key)) {
                    sketch.about_mut().$key = $key;
                })*
            };
        }
        keep!(best, theme, spoiler, spoiler_pl, free_undo);
        sketch
    }
}
