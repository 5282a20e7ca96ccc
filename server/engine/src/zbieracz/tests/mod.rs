//! Laws that hold on any board. The rules themselves are shown in the crate's `tests/zbieracz`.

pub(super) mod boards;
mod laws;
