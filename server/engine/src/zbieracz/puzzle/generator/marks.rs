//! What can be said of one turn, as a set of bits.

pub(super) type Marks = u32;

/// The collector dies, or a bomb lands and may explode.
pub(super) const RISK: Marks = 1;
/// It wins with every ruby taken.
pub(super) const ALL_GEMS: Marks = 1 << 1;
/// He starts something: he pushes, lights a fuse, sets off a bomb, or takes a stone's support.
pub(super) const DEED: Marks = 1 << 2;
pub(super) const PUSH: Marks = 1 << 3;
/// Something is pushed, falls or explodes, so this is more than walking.
pub(super) const MORE_THAN_WALKING: Marks = 1 << 4;

// The rest are tricks. `words.rs` says what each one is.
pub(super) const ROW_PUSH: Marks = 1 << 5;
pub(super) const STACK: Marks = 1 << 6;
pub(super) const PUSH_FROM_UNDER: Marks = 1 << 7;
pub(super) const TAKE_FROM_UNDER: Marks = 1 << 8;
pub(super) const ONTO_TROPHY: Marks = 1 << 9;
pub(super) const ONTO_DEVICE: Marks = 1 << 10;
pub(super) const ONTO_EXIT: Marks = 1 << 11;
pub(super) const INTO_ABYSS: Marks = 1 << 12;
pub(super) const DROP_TO_BLAST: Marks = 1 << 13;
pub(super) const FUSE: Marks = 1 << 14;
pub(super) const DETONATE: Marks = 1 << 15;
pub(super) const PUSH_BOMB: Marks = 1 << 16;
pub(super) const CHAIN: Marks = 1 << 17;
pub(super) const BLAST_STONE: Marks = 1 << 18;
pub(super) const BLAST_BRICK: Marks = 1 << 19;
pub(super) const FALL_AFTER_BLAST: Marks = 1 << 20;
pub(super) const USE_REGROWN: Marks = 1 << 21;
pub(super) const KILL_TROLL: Marks = 1 << 22;
pub(super) const TROLL_ON_STONE: Marks = 1 << 23;
pub(super) const TELEPORT: Marks = 1 << 24;
pub(super) const BLOCK_TELEPORT: Marks = 1 << 25;
pub(super) const HIGH_JUMP: Marks = 1 << 26;
pub(super) const PUSH_IN_FLIGHT: Marks = 1 << 27;
pub(super) const FLY: Marks = 1 << 28;
