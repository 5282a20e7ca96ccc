//! What the routes do. Each feature has its own folder, with its logic, its queries, and the JSON
//! that it sends. None of them knows HTTP.
//!
//! Invariant: a feature reads committed state, and never claims a room. To change a room, it
//! stores a request for the room's owner.

pub mod admin_token;
pub mod catalogue;
pub mod contests;
pub mod daily;
pub mod drafts;
pub mod editor;
mod error;
pub mod moderation;
pub mod previews;
pub mod profiles;
pub mod results;
pub mod sessions;
pub mod shelf;

pub use error::{Error, ErrorKind, Result};
