//! Tests behind the HAProxy and nginx configurations of `deploy/`, and on PostgreSQL.
//!
//! They need those programs, so a plain `cargo test` leaves them out. `tests/all` runs them, and so
//! does `cargo test --test hosting`.

#[path = "../server/harness/mod.rs"]
#[allow(unused_imports, reason = "each test binary uses its own part of the harness")]
mod harness;

mod crowd;
mod programs;

mod cluster;
mod failover;
mod line;
mod node_names;
mod proxy;
