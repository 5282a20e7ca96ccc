//! Osadnik, through the same trait and the same JSON that the server uses.

mod bot;
mod containers;
mod crafts;
mod files;
mod forecasts;
mod frames;
mod laws;
mod manual;
mod maps;
mod odds;
mod orders;
mod play;
mod released;
mod saves;
mod source;
mod together;
mod year;
