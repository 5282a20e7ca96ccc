//! Why something was turned down, in a form that a client can word in any language.

use serde::{Deserialize, Serialize};
use std::{borrow::Cow, collections::BTreeMap, fmt};
use ts_rs::TS;

/// A stable code, the values that belong in its sentence, and that sentence in English.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Reason {
    pub code: Cow<'static, str>,
    #[ts(type = "Record<string, string | number>")]
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub args: BTreeMap<Cow<'static, str>, serde_json::Value>,
    pub message: String,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Reason {}

/// Makes a [`Reason`], whose arguments are both kept and put into the message.
///
/// ```
/// let reason = plansza_engine::reason!("room-full", "all {seats} seats are taken", seats = 8);
/// assert_eq!(reason.message, "all 8 seats are taken");
/// assert_eq!(reason.args["seats"], 8);
/// ```
#[macro_export]
macro_rules! reason {
    ($code:literal, $message:literal $(, $name:ident = $value:expr)* $(,)?) => {{
        $(let $name = &$value;)*
        $crate::Reason {
            code: $code.into(),
            args: [$((stringify!($name).into(), serde_json::json!($name))),*].into(),
            message: format!($message $(, $name = $name)*),
        }
    }};
}
