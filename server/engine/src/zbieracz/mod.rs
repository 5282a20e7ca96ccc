//! Zbieracz: a collector among stones, bombs and trolls.

mod event;
mod wire;
