//! Zbieracz, played through the engine's public face.

#[macro_use]
mod pictures;

mod blasts;
mod campaign;
mod chance;
mod clues;
mod forecasts;
mod frames;
mod gravity;
mod level_files;
mod limits;
mod moves;
mod puzzles;
mod saves;
mod solver;
mod teleports;
mod together;
mod trolls;
