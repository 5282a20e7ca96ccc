//! The kinds of puzzle. Each has its own pieces, a trick that it is built around, and a look.

use super::cave::Piece;
use super::marks::*;
use crate::zbieracz::cell::Cell;
use std::ops::RangeInclusive;

pub(super) struct Family {
    pub theme: &'static str,
    /// The pieces that it uses, and how many of each.
    pub pieces: &'static [(Piece, RangeInclusive<usize>)],
    /// A kind of piece that must matter: without it the puzzle is unwinnable, or simpler.
    pub special: Option<Piece>,
    /// Whether it has timers, trolls or blasts. Then a deed takes more thought, so fewer are demanded.
    pub is_intricate: bool,
    /// Every winning line must have one of these tricks.
    pub tricks: Marks,
    /// Whether the floor may have gaps.
    pub has_abyss: bool,
    /// The nouns of its titles, in English and Polish.
    pub nouns: [[&'static str; 2]; 4],
}

const STONE: Piece = Piece::Cell(Cell::Stone);
pub(super) const RUBY: Piece = Piece::Cell(Cell::Ruby);
const SAPPHIRE: Piece = Piece::Cell(Cell::Sapphire);
pub(super) const BRICK: Piece = Piece::Cell(Cell::BrickWall);
const BOMB: Piece = Piece::Cell(Cell::Bomb);
const MINE: Piece = Piece::Cell(Cell::Mine);
const DETONATOR: Piece = Piece::Cell(Cell::Detonator);
const TELEPORTER: Piece = Piece::Cell(Cell::Teleport);
const FLIGHT: Piece = Piece::Cell(Cell::Flight);
const SPRING: Piece = Piece::Cell(Cell::HighJump);

/// Seeds go through them in turn. Their number is not a multiple of seven, so that each falls on
/// every day of the week. Neighbours differ in their look.
pub(super) static FAMILIES: [Family; 11] = [
    Family {
        theme: "ruins",
        pieces: &[(STONE, 1..=3), (RUBY, 1..=3)],
        special: Some(RUBY),
        is_intricate: false,
        tricks: ONTO_TROPHY,
        has_abyss: false,
        nouns: [
            ["bridge", "Most"],
            ["balcony", "Balkon"],
            ["treasury", "Skarbiec"],
            ["gallery", "Galeria"],
        ],
    },
    Family {
        theme: "forge",
        pieces: &[(STONE, 1..=3), (MINE, 1..=2), (BRICK, 0..=3), (RUBY, 0..=1)],
        special: Some(MINE),
        is_intricate: true,
        tricks: DROP_TO_BLAST | ONTO_DEVICE | BLAST_BRICK,
        has_abyss: false,
        nouns: [
            ["anvil", "Kowadło"],
            ["hammer", "Młot"],
            ["forge", "Kuźnia"],
            ["chimney", "Komin"],
        ],
    },
    Family {
        theme: "glacier",
        pieces: &[(STONE, 2..=4), (RUBY, 0..=1)],
        special: None,
        is_intricate: false,
        tricks: ROW_PUSH | PUSH_FROM_UNDER,
        has_abyss: false,
        nouns: [
            ["larder", "Spiżarnia"],
            ["cellar", "Piwnica"],
            ["sledge", "Sanie"],
            ["storeroom", "Magazyn"],
        ],
    },
    Family {
        theme: "sky",
        pieces: &[(STONE, 1..=3), (TELEPORTER, 1..=1), (RUBY, 0..=2)],
        special: Some(TELEPORTER),
        is_intricate: false,
        tricks: TELEPORT,
        has_abyss: false,
        nouns: [
            ["shortcut", "Skrót"],
            ["lift", "Winda"],
            ["back door", "Furtka"],
            ["journey", "Podróż"],
        ],
    },
    Family {
        theme: "forest",
        pieces: &[(STONE, 1..=3), (Piece::Killer, 1..=1), (RUBY, 0..=2)],
        special: Some(Piece::Killer),
        is_intricate: true,
        tricks: KILL_TROLL | TROLL_ON_STONE,
        has_abyss: false,
        nouns: [
            ["neighbour", "Sąsiad"],
            ["guest", "Gość"],
            ["lodger", "Lokator"],
            ["watchman", "Stróż"],
        ],
    },
    Family {
        theme: "cave",
        pieces: &[(STONE, 0..=2), (DETONATOR, 1..=1), (BOMB, 1..=2), (BRICK, 0..=3), (RUBY, 0..=1)],
        special: Some(DETONATOR),
        is_intricate: true,
        tricks: DETONATE,
        has_abyss: false,
        nouns: [
            ["doorbell", "Dzwonek"],
            ["parcel", "Paczka"],
            ["button", "Guzik"],
            ["present", "Prezent"],
        ],
    },
    Family {
        theme: "ruins",
        pieces: &[(STONE, 1..=3), (SAPPHIRE, 1..=1), (RUBY, 0..=2)],
        special: Some(SAPPHIRE),
        is_intricate: true,
        tricks: TAKE_FROM_UNDER | ONTO_TROPHY,
        has_abyss: false,
        nouns: [
            ["hat", "Kapelusz"],
            ["shelf", "Półka"],
            ["column", "Kolumna"],
            ["vault", "Krypta"],
        ],
    },
    Family {
        theme: "sky",
        pieces: &[(STONE, 1..=3), (FLIGHT, 1..=1), (RUBY, 0..=1)],
        special: Some(FLIGHT),
        is_intricate: true,
        tricks: PUSH_IN_FLIGHT | FLY,
        has_abyss: true,
        nouns: [
            ["kite", "Latawiec"],
            ["feather", "Piórko"],
            ["attic", "Strych"],
            ["balloon", "Balon"],
        ],
    },
    Family {
        theme: "glacier",
        pieces: &[(STONE, 2..=4), (RUBY, 0..=2)],
        special: None,
        is_intricate: false,
        tricks: STACK,
        has_abyss: true,
        nouns: [
            ["staircase", "Schody"],
            ["tower", "Wieża"],
            ["crossing", "Przeprawa"],
            ["ladder", "Drabina"],
        ],
    },
    Family {
        theme: "forge",
        pieces: &[(STONE, 1..=3), (MINE, 1..=1), (BRICK, 0..=3), (BOMB, 0..=1), (RUBY, 0..=1)],
        special: Some(MINE),
        is_intricate: true,
        tricks: FUSE,
        has_abyss: false,
        nouns: [
            ["candle", "Świeca"],
            ["alarm clock", "Budzik"],
            ["kettle", "Czajnik"],
            ["stove", "Piec"],
        ],
    },
    Family {
        theme: "forest",
        pieces: &[(STONE, 1..=3), (SPRING, 1..=2), (RUBY, 0..=2)],
        special: Some(SPRING),
        is_intricate: false,
        tricks: HIGH_JUMP,
        has_abyss: true,
        nouns: [
            ["leap", "Skok"],
            ["nest", "Gniazdo"],
            ["swing", "Huśtawka"],
            ["lookout", "Czatownia"],
        ],
    },
];
