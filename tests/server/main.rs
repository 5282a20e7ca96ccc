//! Tests of the real binary, over real sockets and a real database.

mod harness;

mod bench;
mod browsing;
mod commands;
mod contests;
mod daily;
mod database;
mod docs;
mod durability;
mod floors;
mod levels;
mod limits;
mod medals;
mod moderation;
mod orders;
mod playing;
mod practice;
mod previews;
mod privacy;
mod profiles;
mod rankings;
mod released;
mod rights;
mod saves;
mod shelf;
mod sketches;
mod slow_line;
mod starting;
mod strangers;
mod together;
